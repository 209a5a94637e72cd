"""Ties today's lines to the edits that wrote them.

Edits are undone one by one, newest first, starting from today's file. A line belongs to the first edit that
takes it out, which is its last writer, and each older edit is looked for in the file as that edit left it.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from judges.attribution.alignment import Alignment, align, moved_blocks
from judges.attribution.diff import ADDED, KEPT, REMOVED, Hunk
from judges.attribution.marks import is_telling, marks_of


@dataclass(frozen=True, slots=True)
class Edit:
    hunks: Sequence[Hunk]
    """With marks for lines."""
    complete: bool = True
    """The hunks show all that the edit did."""


@dataclass(frozen=True, slots=True)
class Origin:
    edit: int
    """An index into the edits."""
    altered: bool = False
    """The line has since been changed, and not by any of the edits."""


def blame(lines: Sequence[str], edits: Sequence[Edit]) -> list[Origin | None]:
    """For each line, where it came from; None where nothing shows that. `edits` are oldest first."""
    past = _Past(lines, edits)
    may_be_altered = True
    for number in reversed(range(len(edits))):
        # What an edit of unknown extent may have changed cannot be put down to someone else.
        may_be_altered &= edits[number].complete
        for hunk in reversed(edits[number].hunks):
            past.undo(hunk, number, may_be_altered)
    return past.origins


class _Past:
    """The file as it was at some earlier time."""

    def __init__(self, lines: Sequence[str], edits: Sequence[Edit]) -> None:
        self.marks = marks_of(lines)
        self.today: list[int | None] = list(range(len(lines)))
        """For each line, its index in today's file if it has lasted."""
        self.origins: list[Origin | None] = [None] * len(lines)
        self.edited = {line[1:] for edit in edits for hunk in edit.hunks for line in hunk.lines if line[0] != KEPT}

    def undo(self, hunk: Hunk, edit: int, may_be_altered: bool) -> None:
        found = align(hunk, self.marks)
        if not found.same and not found.altered:
            return
        added = [index for index, line in enumerate(_without(hunk, REMOVED)) if line[0] == ADDED]
        written = {found.same[index]: Origin(edit) for index in added if index in found.same}
        written |= dict.fromkeys(self._moved(hunk, found), Origin(edit))
        for index in added if may_be_altered else ():
            place = found.altered.get(index)
            # A line that some edit wrote or replaced has been put back, not altered.
            if place is not None and is_telling(self.marks[place]) and self.marks[place] not in self.edited:
                written.setdefault(place, Origin(edit, altered=True))
        for place, origin in written.items():
            if (line := self.today[place]) is not None:
                self.origins[line] = origin
        self._rewind(hunk, found.altered | found.same, set(written))

    def _moved(self, hunk: Hunk, found: Alignment) -> list[int]:
        """Within a file that the edit made, a block that now stands elsewhere is still the edit's."""
        if len(found.same) == len(hunk.lines) or hunk.start != 1 or any(line[0] != ADDED for line in hunk.lines):
            return []
        taken = set(found.same.values())
        lost = ["" if index in found.same else mark for index, mark in enumerate(hunk.after)]
        free = [" " if place in taken else mark for place, mark in enumerate(self.marks)]
        return [place for _, place in moved_blocks(lost, free)]

    def _rewind(self, hunk: Hunk, places: dict[int, int], written: set[int]) -> None:
        """Takes the written lines out, and puts the removed ones back."""
        restored: dict[int, list[str]] = {}
        index, place = 0, min(places.values())
        for line in hunk.lines:
            if line[0] == REMOVED:
                restored.setdefault(place, []).append(line[1:])
            else:
                place = places[index] + 1 if index in places else place
                index += 1
        touched = written | restored.keys()
        if not touched:
            return
        low, high = min(touched), max(touched) + 1
        stretch: list[tuple[str, int | None]] = []
        for place in range(low, high):
            stretch += ((mark, None) for mark in restored.get(place, ()))
            if place not in written and place < len(self.marks):
                stretch.append((self.marks[place], self.today[place]))
        self.marks[low:high] = [mark for mark, _ in stretch]
        self.today[low:high] = [line for _, line in stretch]


def _without(hunk: Hunk, sign: str) -> list[str]:
    return [line for line in hunk.lines if line[0] != sign]
