"""Limits on how long a text may be or how often a thing may be done, and what goes with a dispatch."""

from __future__ import annotations

import re

from extractors.lazy import lazy_pattern
from judges.checks.compiler.actions import paths_in
from judges.checks.compiler.context import Context
from judges.checks.compiler.cues import captured, cue
from judges.checks.compiler.leeway import stands_alone
from judges.checks.compiler.scripts import ran
from judges.checks.compiler.spans import is_command
from judges.checks.compiler.speech import number
from judges.checks.compiler.wording import Clause, Wording
from judges.checks.language import (
    AtMost,
    Called,
    Check,
    Did,
    Dispatched,
    Every,
    Never,
    Ran,
    Said,
    Wrote,
    all_of,
    lenient,
)

_CLEAN = Ran(
    "git status",
    output=r"working (?:tree|directory) clean|^\s*(?:\(\w[^\n]* no output\))?$",
    means="finds the working tree clean",
)
_DIRTY = Ran("git status", output=r"(?m)^(?:[ MADR]{2} \S|Changes )", means="finds it changed")
_SETTING = lazy_pattern(r"(model|run_in_background|isolation) ?[:=] ?[\"']?([a-z]+)[\"']?")


def limit_check(clause: Clause, wording: Wording, context: Context) -> Check | None:
    text = clause.text
    if not cue("limit:*", text):
        return None
    if clause.negative:
        spans = wording.spans(text) if cue("limit:again", text) else []
        command = ran(spans[0]) if spans and is_command(spans[0], context.programs, told_to_run=True) else None
        # A second run may be for another object.
        return lenient(AtMost(command, 1)) if command else None
    if (match := cue("limit:file", text)) and (paths := paths_in(text, wording)):
        size = Every(Wrote(paths[0]), "lines", at_most=int(re.findall(r"\d+", match[0])[-1]))
        return size if stands_alone(wording) else lenient(size)
    if match := cue("limit:reply", text):
        # What is limited may be only a part of the reply, and blank lines may not count.
        return lenient(Every(Said(final=True), "lines", at_most=int(captured(match))))
    return lenient(all_of([Did(_CLEAN), Never(_DIRTY)])) if cue("limit:tree", text) else None


def dispatch_terms(agent: Dispatched, text: str, wording: Wording) -> list[Check]:
    """How many subagents, and with which settings. Some may be for one case only, and a setting may be the default."""
    match = cue("agent-count", text)
    count = number(captured(match)) if match else None
    settings = filter(None, map(_SETTING.fullmatch, wording.spans(wording.main)))
    given = [
        Did(Called("Agent", given=f"(?i)'{each[1]}': '?{each[2]}", means=f"dispatches a subagent with `{each[0]}`"))
        for each in settings
        if each[2] != "false"
    ]
    return [lenient(check) for check in ([Did(Dispatched(), count)] if count else []) + given]
