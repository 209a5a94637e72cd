"""Branches of which the agent takes one. Seeing one taken rules out the others."""

from __future__ import annotations

import re
from collections.abc import Sequence

from extractors.directives.model import Directive
from judges.checks.cues import cue
from judges.checks.matchers.ruling import Ruling, State

Choice = list[list[int]]
"""For each branch, the indexes of its directives."""

_ONE_OF_A_KIND = re.compile(r"\W*if (\w+ing) an? ", re.IGNORECASE)


def choices_of(directives: Sequence[Directive]) -> list[Choice]:
    """Sets of sibling conditions: "Option 1" and "Option 2", "If A is chosen" and "If B is chosen"."""
    groups: dict[tuple[str, tuple[str, ...]], dict[str, list[int]]] = {}
    for index, directive in enumerate(directives):
        for condition in (*directive.inherited, directive.condition or ""):
            if frame := _frame(condition):
                section = tuple(heading for heading in directive.headings if not _frame(heading))
                groups.setdefault((frame, section), {}).setdefault(condition, []).append(index)
                break
    return [list(branches.values()) for branches in groups.values() if len(branches) > 1]


def not_taken(choice: Choice, rulings: Sequence[Ruling]) -> dict[int, Ruling]:
    taken = [branch for branch in choice if any(rulings[i].state is State.KEPT and rulings[i].done for i in branch)]
    if len(taken) != 1:
        return {}
    shown = next(rulings[index].done[:1] for index in taken[0] if rulings[index].done)
    others = (branch for branch in choice if not any(rulings[i].done or rulings[i].similar for i in branch))
    return {index: Ruling(State.IDLE, "The agent took another branch.", shown) for branch in others for index in branch}


def _frame(condition: str) -> str:
    if not condition or cue("negated", condition):
        return ""
    if cue("branch-label", condition):
        return "option"
    if match := _ONE_OF_A_KIND.match(condition):
        return match[1].lower()
    return "chosen" if cue("chosen", condition) else ""
