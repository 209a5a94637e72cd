"""A plan's tasks repeat the same steps, so that one task's work must not pass for another's."""

from __future__ import annotations

from collections.abc import Sequence

from judges.checks.cues import cue
from judges.checks.language import Did, Wrote, leaves
from judges.checks.matchers.ruling import Ruling, State
from judges.checks.rulebook import Rule


def apportioned(rules: Sequence[Rule], rulings: Sequence[Ruling]) -> dict[int, Ruling]:
    """New rulings for the steps that were kept only by another task's work."""
    tasks: dict[tuple[str, ...], list[int]] = {}
    for index, rule in enumerate(rules):
        headings = rule.directive.headings
        depth = max((depth for depth, title in enumerate(headings, 1) if cue("task-heading", title)), default=0)
        if depth:
            tasks.setdefault(headings[:depth], []).append(index)
    settled: dict[int, Ruling] = {}
    spent: set[tuple[int, int]] = set()
    for indexes in tasks.values():
        kept = [i for i in indexes if rulings[i].state is State.KEPT and rulings[i].done and not rulings[i].of_form]
        untouched = _is_untouched([rulings[index] for index in indexes if _names_file(rules[index])])
        used = set()
        for index in kept:
            own = next((hit for hit in rulings[index].done if hit.order not in spent), None)
            if own is None or untouched:
                settled[index] = Ruling(State.OPEN, "It was done, but perhaps for another task.", rulings[index].hits)
            else:
                used.add(own.order)
        spent |= used
    return settled


def _names_file(rule: Rule) -> bool:
    steps = (leaf.select for leaf in (leaves(rule.check) if rule.check else ()) if isinstance(leaf, Did))
    return any(isinstance(step, Wrote) and "." in step.path and "*" not in step.path for step in steps)


def _is_untouched(files: list[Ruling]) -> bool:
    """Whether none of a task's files was written. The tests and commits that there were are then another's."""
    return bool(files) and not any(ruling.done for ruling in files)
