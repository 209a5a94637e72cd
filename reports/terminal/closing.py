"""The end of a report: what is undecided, what got in the way, the gates, and what to try next."""

from __future__ import annotations

import re
from collections import Counter

from reports.ids import short_ids
from reports.models import Report
from reports.rates import Summary
from reports.remedies import remedies
from reports.terminal import words
from reports.terminal.page import Page
from reports.terminal.view import View

_COUNTED = re.compile(r"\d+|s\b")
_DIAGNOSES = {"fix-skill": "fix the skill", "out-of-date": "the skill is out of date", "one-off": "a one-off"}
_GATES = {"passed": ("passed", "green"), "missed": ("MISSED", "bold red"), "nothing-to-judge": ("NO DATA", "yellow")}


def show_closing(page: Page, report: Report, summary: Summary, view: View) -> None:
    if not view.quiet:
        _show_suggestions(page, report)
    page.gap()
    _show_undecided(page, report, summary)
    if not view.quiet:
        _show_judge_use(page, report)
    for note in report.notes:
        page.line(words.wording(note), label=("Note: " if summary.uses else "", "dim"))
    _show_warnings(page, report, view)
    if view.hints and not view.quiet and not view.verbose and summary.tally.total:
        more = "--session ID, --by model, " if len(report.audited) > 1 else ""
        page.line((f"More: -v for every directive, {more}--open for a web page.", "dim"))
    if report.gates:
        page.heading("Gates")
    for result in report.gates:
        word, style = _GATES[result.status]
        page.line((result.gate, "bold"), f": {result.reason}", label=(word.ljust(9), style))


def _show_undecided(page: Page, report: Report, summary: Summary) -> None:
    for cause, number in summary.causes.most_common():
        if cause == "no-judge":
            how = "add `--judge claude` or `--judge codex`"
            if report.judge:
                how = f"run again with `{remedies(report)[cause].flags}`"
            advice = f"{how} to decide {'them' if number > 1 else 'it'}."
            page.line((f"{number:,} UNRESOLVED", "bold"), ": ", words.wording(advice))
        else:
            why, flags = remedies(report)[cause]
            advice = f"{why} Use `{flags}`."
            page.line((f"{number:,} UNRESOLVED ({cause})", "bold yellow"), ": ", words.wording(advice))


def _show_judge_use(page: Page, report: Report) -> None:
    if use := report.judge:
        figures = [words.count(use.calls, "call")]
        if use.cached_answers:
            figures.append(f"{words.count(use.cached_answers, 'answer')} from the cache")
        if use.input_tokens or use.output_tokens:
            cached = f" ({use.cached_input_tokens:,} cached)" if use.cached_input_tokens else ""
            figures.append(f"{use.input_tokens:,} tokens in{cached}, {use.output_tokens:,} out")
        page.line(f"{use.judge} · {' · '.join(figures)}", label=("Judge: ", "dim"))


def _show_suggestions(page: Page, report: Report) -> None:
    if report.suggestions:
        page.heading("Suggestions")
    for suggestion in report.suggestions:
        places = (
            words.place(skill, entry)
            for skill in report.skills
            if suggestion.skill in (skill.id, skill.name)
            for entry in skill.directives
            if entry.id == suggestion.directive
        )
        page.line((next(places, suggestion.skill), "bold"), f": {_DIAGNOSES[suggestion.diagnosis]}")
        page.line(words.wording(suggestion.reason), indent=2)
        for line in suggestion.diff.splitlines():
            page.line((line, {"+": "green", "-": "red"}.get(line[:1], "dim")), indent=4)


def _show_warnings(page: Page, report: Report, view: View) -> None:
    label = ("Warning: ", "yellow")
    many = len(report.sessions) > 1
    sessions: dict[str, list[str]] = {}
    wordings: dict[str, list[str]] = {}
    unknown: Counter[str] = Counter()
    for session in report.sessions:
        unknown.update(session.unknown_records)
        for warning in session.warnings:
            # Over many sessions, warnings that differ only in their counts would crowd out the others.
            kind = _COUNTED.sub("", warning) if many and not view.verbose else warning
            wordings.setdefault(kind, []).append(warning)
            sessions.setdefault(kind, []).append(session.id)
        if not many and session.activations:
            for name in dict.fromkeys(session.failed_loads):
                page.line(f"the agent asked for the skill {name}, but it did not load", label=label)
    names = short_ids(session.id for session in report.sessions) if sessions else {}
    warnings = sorted(sessions.items(), key=lambda item: -len(item[1]))[: view.at_most(3 if many else 8)]
    for kind, ids in warnings:
        where = f" (session {names[ids[0]]})" if len(ids) == 1 else f" ({len(ids):,} sessions)"
        if len(set(wordings[kind])) > 1:
            where = f" (session {names[ids[0]]}, and {len(ids) - 1:,} more like it)"
        page.line(wordings[kind][0], (where if many else "", "dim"), label=label)
    if hidden := len(sessions) - len(warnings):
        page.line(f"and {hidden:,} more, which -v shows", label=label)
    if unknown:
        kinds = words.listing((f"{kind} ({number:,})" for kind, number in unknown.most_common()), view.at_most(5))
        page.line(f"records of unknown types were not read: {kinds}", label=label)
    problems = report.problems[: view.at_most(10)]
    for problem in problems:
        cause = problem.cause.removeprefix(f"{problem.path}: ")
        page.command("Not audited: ", f"{problem.path}: {cause}")
    if hidden := len(report.problems) - len(problems):
        page.line(f"and {words.count(hidden, 'more file')}, which -v shows", label=("Not audited: ", "dim"))
