"""Finds the lines that a hunk left behind in a file that may have changed since. All lines are marks."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from judges.attribution.diff import ADDED, KEPT, REMOVED, Hunk, Pair, matching_lines, occurrences
from judges.attribution.marks import is_telling, resemble

_COMMON = 20
"""A line that occurs more often than this says nothing about where a hunk is."""
_REACH = 200
_DRIFT = 5
_SMALL_GAP = 3
_WIDEST_GAP = 400


@dataclass(slots=True)
class Alignment:
    """From an index in `Hunk.after` to an index in the file."""

    same: dict[int, int] = field(default_factory=dict)
    altered: dict[int, int] = field(default_factory=dict)


def align(hunk: Hunk, lines: list[str]) -> Alignment:
    """Empty when the file shows too little of the hunk."""
    image = hunk.after
    if not any(map(is_telling, image)):
        return Alignment()
    places = list(occurrences(image, lines))
    if places:
        if len(places) > 1 and not hunk.start:
            return Alignment()
        place = min(places, key=lambda place: abs(place + 1 - hunk.start))
        if abs(place + 1 - hunk.start) <= _DRIFT or not _is_undone(hunk, lines, place):
            return Alignment({index: place + index for index in range(len(image))})
    if _is_undone(hunk, lines):
        return Alignment()
    pairs = _partial_match(hunk, image, lines)
    return Alignment(dict(pairs), dict(_altered(image, lines, pairs)))


def moved_blocks(lost: list[str], free: list[str]) -> Iterator[Pair]:
    """Stretches of a hunk's missing lines that stand elsewhere. Lines that are out of play are "" and " "."""
    for run in _runs(matching_lines(lost, free)):
        if _weight(run, lost) >= 3:
            yield from run


def _is_undone(hunk: Hunk, lines: list[str], rival: int | None = None) -> bool:
    """The file reads as it did before the hunk: the edit was reverted, or made on another branch."""
    before = hunk.before
    if not any(map(is_telling, before)):
        return False
    # Context on one side only is there whether or not the addition is.
    if not (hunk.lines[0][0] == hunk.lines[-1][0] == KEPT or any(line[0] == REMOVED for line in hunk.lines)):
        return False
    places = occurrences(before, lines)
    if rival is None:
        return next(places, None) is not None
    distance = abs(rival + 1 - hunk.start)
    elsewhere = (place for place in places if not rival <= place < rival + len(hunk.lines))
    return bool(hunk.start) and any(abs(place + 1 - hunk.start) < distance for place in elsewhere)


def _partial_match(hunk: Hunk, image: list[str], lines: list[str]) -> list[Pair]:
    shift = _likeliest_shift(image, lines, hunk.start - 1)
    if shift is None:
        return []
    signs = [line[0] for line in hunk.lines if line[0] != REMOVED]
    whole = hunk.start == 1 and KEPT not in signs
    low, high = (0, len(lines)) if whole else (max(shift - _REACH, 0), shift + len(image) + _REACH)
    pairs = [(index, low + place) for index, place in matching_lines(image, lines[low:high])]
    pairs = _trusted([run for run in _runs(pairs) if _weight(run, image)], image, shift)
    weight = _weight(pairs, image)
    if weight < 2 and not (hunk.start and abs(shift + 1 - hunk.start) <= _DRIFT):
        return []
    telling = [index for index, mark in enumerate(image) if is_telling(mark)]
    context = {index for index in telling if signs[index] != ADDED}
    # Part of the added text, far from its context, may be the code that the agent copied from.
    if context and context.isdisjoint(index for index, _ in pairs) and weight < len(telling) - len(context):
        return []
    return pairs


def _likeliest_shift(image: list[str], lines: list[str], expected: int) -> int | None:
    wanted = set(filter(is_telling, image))
    places: dict[str, list[int]] = defaultdict(list)
    for place, mark in enumerate(lines):
        if mark in wanted:
            places[mark].append(place)
    votes: Counter[int] = Counter()
    for index, mark in enumerate(image):
        if len(found := places.get(mark, ())) <= _COMMON:
            for place in found:
                votes[place - index] += _COMMON // len(found)
    return max(votes, key=lambda shift: (votes[shift], -abs(shift - expected)), default=None)


def _trusted(runs: list[list[Pair]], image: list[str], shift: int) -> list[Pair]:
    """Drops a lone matching line that lies outside the solid blocks and out of step with them."""
    solid = [run[0] for run in runs if _weight(run, image) > 1]
    shifts = [shift, *(place - index for index, place in solid[:1] + solid[-1:])]
    pairs = []
    for run in runs:
        index, place = run[0]
        if (solid and solid[0] <= run[0] <= solid[-1]) or any(abs(place - index - each) <= _DRIFT for each in shifts):
            pairs += run
    return pairs


def _altered(image: list[str], lines: list[str], pairs: list[Pair]) -> Iterator[Pair]:
    """Lines that stand where a line of the hunk stood, and differ from it."""
    if not pairs:
        if len(image) == len(lines) <= _SMALL_GAP:
            yield from _resembling(image, lines, range(len(image)), range(len(lines)))
        return
    index, place = pairs[0]
    yield from _resembling(image, lines, range(index)[::-1], range(max(place - index - _SMALL_GAP, 0), place)[::-1])
    for next_index, next_place in pairs[1:]:
        ours, theirs = range(index + 1, next_index), range(place + 1, next_place)
        if ours and theirs:
            found = list(_resembling(image, lines, ours, theirs))
            in_step = all(i - index == j - place for i, j in found)
            yield from zip(ours, theirs, strict=True) if len(ours) == len(theirs) <= _SMALL_GAP and in_step else found
        index, place = next_index, next_place
    end = min(place + len(image) - index + _SMALL_GAP, len(lines))
    yield from _resembling(image, lines, range(index + 1, len(image)), range(place + 1, end))


def _resembling(image: list[str], lines: list[str], ours: range, theirs: range) -> Iterator[Pair]:
    if len(ours) * len(theirs) > _WIDEST_GAP:
        return
    for index in ours:
        found = next((step for step, place in enumerate(theirs) if resemble(image[index], lines[place])), None)
        if found is not None:
            yield index, theirs[found]
            theirs = theirs[found + 1 :]


def _runs(pairs: list[Pair]) -> list[list[Pair]]:
    runs: list[list[Pair]] = []
    for index, place in pairs:
        if not runs or runs[-1][-1] != (index - 1, place - 1):
            runs.append([])
        runs[-1].append((index, place))
    return runs


def _weight(pairs: Sequence[Pair], image: list[str]) -> int:
    return sum(is_telling(image[index]) for index, _ in pairs)
