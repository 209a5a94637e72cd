"""The permission-prompt replay and the probe, for a terminal or a pipe."""

from __future__ import annotations

from rich.console import Console

from extractors.redaction import excerpt
from judges.habits.probe import Probe
from reports.habits.model import SESSIONS_SHOWN, Replayed, sample
from reports.habits.words import Citations, count, folder_name, percent, scope, tally
from reports.terminal.page import Page

REASONS_SHOWN = 40
_MEANINGS = {
    "ask": "an ask rule matches",
    "deny": "a deny rule matches",
    "env-prefix": "a leading assignment defeats the allow rules",
    "read-outscope": "reads a path outside the scope",
    "redirect": "redirects outside the scope, or in a call with cd",
    "cd+git": "cd and git in one call",
    "mode-outscope": "changes a file outside the scope, or in a call with cd",
}


def show_replay(console: Console, replayed: Replayed, samples: int) -> None:
    page = Page(console)
    citations = Citations(page, (session.id for session in replayed.sessions))
    calls, prompts = replayed.calls, replayed.prompts
    headline = f"{prompts:,} of {count(calls, 'shell call')} would prompt ({percent(prompts, calls)})"
    page.line((headline, "bold"), f" in {count(len(replayed.sessions), 'main session')}")
    if details := scope(replayed.window, replayed.project):
        page.line((" · ".join(details), "dim"))
    if replayed.refused:
        page.line(f"{replayed.refused:,} more would be refused with no prompt.")
    if replayed.unmeasured:
        page.line((f"{replayed.unmeasured:,} more are unmeasured", "yellow"), " (PowerShell or unparseable).")
    page.line("An estimate from today's settings, since an approved prompt leaves no record.")
    page.line(", ".join(replayed.settings) or "none were found, so no rule applies", label=("Settings: ", "dim"))

    largest = sorted(replayed.sessions, key=lambda session: (-session.calls, session.id))[:SESSIONS_SHOWN]
    page.heading("Sessions" if len(largest) == len(replayed.sessions) else f"The {len(largest)} largest sessions")
    rows = [
        (
            citations.ids[each.id],
            folder_name(each.project),
            each.mode,
            f"{each.calls:,}",
            tally(each.prompts, each.calls),
        )
        for each in largest
    ]
    page.table(("session", "project", "mode", "calls", "prompts"), rows, left=3)

    reasons = list(replayed.reasons().items())
    if reasons:
        page.heading("Each call's first reason", ("unmatched: no allow rule covers that program", "dim"))
    digits = len(f"{calls:,}")
    for (reason, asks), stops in reasons[:REASONS_SHOWN]:
        notes = (_MEANINGS.get(reason.partition(":")[0]), None if asks else "refused with no prompt")
        figures = f"{len(stops):>{digits},} {percent(len(stops), calls):>4}  "
        page.line((excerpt(reason, 80), "bold"), ("  " + "; ".join(filter(None, notes)), "dim"), label=figures)
        for call, stop in sample(stops, samples, lambda pair: pair[0].command):
            citations.cite(call, stop.mark[:40])
    if rest := reasons[REASONS_SHOWN:]:
        hidden = count(sum(len(stops) for _, stops in rest), "call")
        page.line((f"{count(len(rest), 'rarer reason')} ({hidden}) are in --format json.", "dim"))
    page.show()


def show_probes(console: Console, probes: list[Probe]) -> None:
    page = Page(console)
    page.line(
        "Ask the agent to run each command as a call of its own, in acceptEdits mode, and note which ones prompt."
        " A surprise means that --permissions misjudges your version of the harness. adhere runs none of them."
    )
    for number, probe in enumerate(probes, 1):
        page.gap()
        expected = ("prompt", "yellow") if probe.prompts else ("no prompt", "green")
        page.line(expected, (f"  {probe.tests}", "dim"), label=f"{number}. ")
        page.command("   ", probe.command)
        if (stop := probe.replayed) is None and probe.prompts:
            page.line("Your settings allow it, so expect no prompt.", indent=3)
        elif stop and not (probe.prompts and stop.prompts):
            outcome = "a prompt" if stop.prompts else "a refusal"
            hint = ": add the scratch folder to additionalDirectories" if stop.reason == "mode-outscope" else ""
            page.line(f"With your settings, expect {outcome} ({excerpt(stop.reason, 80)}){hint}.", indent=3)
    page.show()
