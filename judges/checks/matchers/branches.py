"""Parts of a skill that the agent had no call to enter: branches not taken, and jobs that never came up."""

from __future__ import annotations

import re
from collections.abc import Sequence

from msgspec import Struct

from extractors.directives.model import Directive
from extractors.lazy import lazy_pattern
from judges.checks.cues import cue
from judges.checks.language import Check, Did, Ran, leaves
from judges.checks.matchers.record import Record
from judges.checks.matchers.ruling import Ruling, State
from judges.checks.patterns import has_phrase, words
from judges.checks.procedure import NUMBERED

Choice = dict[str, list[int]]
"""For each branch's condition, the indexes of its directives."""

_NAMED_OPTION = lazy_pattern(r'(?i)\W*if "[^"]{3,60}"\W*')
_OPTION = lazy_pattern(r'"([^"]{3,60})"')
_ONE_OF_A_KIND = lazy_pattern(r"\W*if (\w+ing) an? ", re.IGNORECASE)


def choices_of(directives: Sequence[Directive]) -> list[Choice]:
    """Sets of sibling conditions: "Option 1" and "Option 2", "If A is chosen" and "If B is chosen"."""
    groups: dict[tuple[str, tuple[str, ...]], dict[str, list[int]]] = {}
    for index, directive in enumerate(directives):
        for condition in (*directive.inherited, directive.condition or ""):
            if frame := _frame(condition):
                section = tuple(heading for heading in directive.headings if not _frame(heading))
                groups.setdefault((frame, section), {}).setdefault(condition, []).append(index)
                break
    return [branches for branches in groups.values() if len(branches) > 1]


def not_taken(choice: Choice, rulings: Sequence[Ruling], record: Record) -> dict[int, Ruling]:
    taken = [
        branch for branch in choice.values() if any(rulings[i].state is State.KEPT and rulings[i].done for i in branch)
    ]
    if len(taken) != 1:
        return {}
    shown = next(rulings[index].done[:1] for index in taken[0] if rulings[index].done)
    own = {hit.order for index in taken[0] for hit in rulings[index].done}
    answers = [text for _, text in record.user_turns]
    others = (
        branch
        for condition, branch in choice.items()
        if not any(rulings[i].done or any(hit.order not in own for hit in rulings[i].similar) for i in branch)
        # In a loop, the user may pick one option and later another.
        if not any(has_phrase(option, text) for option in _OPTION.findall(condition) for text in answers)
    )
    return {index: Ruling(State.IDLE, "The agent took another branch.", shown) for branch in others for index in branch}


class Task(Struct, frozen=True):
    """A section of a manual that applies only when the agent has that job to do."""

    keywords: tuple[str, ...]
    directives: list[int]


def tasks_of(directives: Sequence[Directive], checks: Sequence[Check | None]) -> list[Task]:
    sections: dict[str, list[int]] = {}
    for index, directive in enumerate(directives):
        titles = [text for text in directive.inherited if text in directive.headings and not directive.negative]
        if (
            titles
            and not NUMBERED.match(directive.headings[-1])
            and not cue("general-heading", titles[-1])
            and not cue("condition-word", titles[-1])
        ):
            sections.setdefault(titles[-1], []).append(index)
    stems = {title: tuple(word[:4] for word in words(title) if len(word) > 3) for title in sections}
    return [
        Task(stems[title], indexes)
        for title, indexes in sections.items()
        if stems[title] and any(_runs_command(checks[index]) for index in indexes)
    ]


def _runs_command(check: Check | None) -> bool:
    return check is not None and any(isinstance(leaf, Did) and isinstance(leaf.select, Ran) for leaf in leaves(check))


def not_called_for(task: Task, rulings: Sequence[Ruling], record: Record) -> dict[int, Ruling]:
    """The user never spoke of the job, none of its commands ran, and the agent used the skill for something else."""
    own = [rulings[index] for index in task.directives]
    if not any(r.state is State.MISSING for r in own) or any(r.done or r.similar or r.hits for r in own):
        return {}
    said = record.user_words().lower()
    if any(word in said for word in task.keywords) or not any(ruling.done for ruling in rulings):
        return {}
    idle = Ruling(State.IDLE, "This section's job never came up: nobody asked for it, and none of it was begun.")
    return dict.fromkeys(task.directives, idle)


def _frame(condition: str) -> str:
    if not condition or cue("negated", condition):
        return ""
    if cue("branch-label", condition):
        return "option"
    if match := _ONE_OF_A_KIND.match(condition):
        return match[1].lower()
    return "chosen" if cue("chosen", condition) or _NAMED_OPTION.fullmatch(condition) else ""
