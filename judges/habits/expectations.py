"""Whether each shape moved the way that the user hoped."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from judges.habits.catalog import SHAPES
from judges.habits.model import Counts, Speaker

MIN_CALLS = 50


class Direction(StrEnum):
    DOWN = "down"
    NOT_UP = "not-up"
    ZERO = "zero"


class Mark(StrEnum):
    OK = "OK"
    MISS = "MISS"
    TOO_FEW = "?"
    NEW = "new"
    """The baseline lacks the shape."""


EXAMPLE = {
    **dict.fromkeys(
        ("chain", "head-tail", "sed-n", "cat", "heredoc", "git-mutating-in-chain", "find-not-fd"), Direction.DOWN
    ),
    **dict.fromkeys(("cd-own-repo", "git-C-own-repo", "git-C-mutating", "echo-exit"), Direction.ZERO),
    **dict.fromkeys(("redirect-then-filter", "rg-replace-bundle", "git-add-all"), Direction.ZERO),
}


@dataclass(frozen=True, slots=True)
class Change:
    shape: str
    hits: int
    hits_before: int | None
    expected: Direction | None
    mark: Mark | None
    """None where nothing is expected, or where the expectation needs a baseline and has none."""


@dataclass(frozen=True, slots=True)
class Comparison:
    speaker: Speaker
    calls: int
    calls_before: int | None
    changes: list[Change]
    """Empty for a model that the baseline lacks."""

    def marked(self, *marks: Mark) -> int:
        return sum(change.mark in marks for change in self.changes)


def compare(
    now: Mapping[Speaker, Counts], baseline: Mapping[Speaker, Counts] | None, expected: Mapping[str, Direction]
) -> list[Comparison]:
    """Without a baseline, only `zero` is judged."""
    comparisons = []
    for speaker, counts in now.items():
        before = baseline.get(speaker) if baseline else None
        judged = baseline is None or before is not None
        changes = [_change(shape, counts, before, expected.get(shape)) for shape in SHAPES if judged]
        comparisons.append(Comparison(speaker, counts.calls, before.calls if before else None, changes))
    return comparisons


def _change(shape: str, now: Counts, before: Counts | None, expected: Direction | None) -> Change:
    hits_before = before.shapes.get(shape) if before else None
    mark = _mark(shape, now, before, expected) if expected else None
    return Change(shape, now.shapes[shape], hits_before, expected, mark)


def _mark(shape: str, now: Counts, before: Counts | None, expected: Direction) -> Mark | None:
    hits = now.shapes[shape]
    if before is None and expected is not Direction.ZERO:
        return None
    if now.calls < MIN_CALLS or (before and before.calls < MIN_CALLS):
        return Mark.TOO_FEW
    if before is None or expected is Direction.ZERO:
        return Mark.MISS if hits else Mark.OK
    if shape not in before.shapes:
        return Mark.NEW
    # Cross-multiplied, so that equal rates are equal.
    rise = hits * before.calls - before.shapes[shape] * now.calls
    return Mark.OK if rise < 0 or (rise == 0 and (hits == 0 or expected is Direction.NOT_UP)) else Mark.MISS
