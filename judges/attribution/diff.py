"""Hunks of a file's changes: read from a patch, computed from two texts, and applied."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

KEPT, ADDED, REMOVED = "=", "+", "-"
CONTEXT = 3
_HEADER = re.compile(r"@@ -\d{1,9}(?:,\d{1,9})? \+(\d{1,9})(?:,(\d{1,9}))? @@")
# difflib is quadratic, so it only sees what lies between lines that occur once on each side.
_LARGEST_PRODUCT = 1_000_000

Pair = tuple[int, int]


@dataclass(slots=True)
class Hunk:
    start: int
    """Where it begins in the changed file, from 1; 0 when that is not known."""
    lines: list[str]
    """Each begins with `KEPT`, `ADDED` or `REMOVED`."""

    @property
    def before(self) -> list[str]:
        return [line[1:] for line in self.lines if line[0] != ADDED]

    @property
    def after(self) -> list[str]:
        return [line[1:] for line in self.lines if line[0] != REMOVED]

    def added_runs(self) -> Iterator[tuple[int, list[str]]]:
        """Each stretch of added lines, with the number of its first line."""
        run: list[str] = []
        number = self.start
        for line in self.lines:
            if line[0] == ADDED:
                run.append(line[1:])
            elif line[0] == KEPT and run:
                yield number - len(run), run
                run = []
            number += line[0] != REMOVED
        if run:
            yield number - len(run), run


def split_lines(text: str) -> list[str]:
    """Lines as git counts them: `str.splitlines` would also break at form feeds and the like."""
    return text.replace("\r\n", "\n").removesuffix("\n").split("\n") if text else []


def parse_patch(patch: str) -> list[Hunk]:
    """The hunks of a unified diff, or of a patch whose `@@` lines carry no numbers."""
    hunks: list[Hunk] = []
    room: int | None = None
    for line in split_lines(patch):
        if line.startswith("@@"):
            header = _HEADER.match(line)
            hunks.append(Hunk(max(int(header[1]), 1) if header else 0, []))
            room = int(header[2] or 1) if header else None
        elif (sign := line[:1]) == REMOVED or (sign in (ADDED, " ", "") and room != 0):
            if not hunks:
                hunks.append(Hunk(0, []))
            hunks[-1].lines.append(line if sign.strip() else KEPT + line[1:])
            if room and sign != REMOVED:
                room -= 1
    return [hunk for hunk in hunks if any(line[0] != KEPT for line in hunk.lines)]


def hunks_between(before: Sequence[str], after: Sequence[str]) -> list[Hunk]:
    hunks: list[Hunk] = []
    old = new = 0
    kept: list[str] = []
    for next_old, next_new in (*matching_lines(before, after), (len(before), len(after))):
        if next_old > old or next_new > new:
            if not hunks or len(kept) > 2 * CONTEXT:
                if hunks:
                    hunks[-1].lines += kept[:CONTEXT]
                kept = kept[-CONTEXT:]
                hunks.append(Hunk(new - len(kept) + 1, []))
            hunks[-1].lines += kept
            hunks[-1].lines += (REMOVED + line for line in before[old:next_old])
            hunks[-1].lines += (ADDED + line for line in after[new:next_new])
            kept = []
        if next_new < len(after):
            kept.append(KEPT + after[next_new])
        old, new = next_old + 1, next_new + 1
    if hunks:
        hunks[-1].lines += kept[:CONTEXT]
    return hunks


def apply_hunks(lines: list[str], hunks: Sequence[Hunk]) -> list[str] | None:
    """`lines` after these hunks; None if one of them fits nowhere, or in several places."""
    bare = [line.strip() for line in lines]
    result: list[str] = []
    done = 0
    for hunk in hunks:
        before = [line.strip() for line in hunk.before]
        places = [place for place in occurrences(before, bare) if place >= done]
        if hunk.start:
            places = [place for place in places if len(result) + place - done == hunk.start - 1]
        if len(places) != 1:
            return None
        result += lines[done : places[0]]
        done = places[0]
        for line in hunk.lines:
            if line[0] != REMOVED:
                result.append(lines[done] if line[0] == KEPT else line[1:])
            done += line[0] != ADDED
    return result + lines[done:]


def occurrences(block: list[str], lines: list[str]) -> Iterator[int]:
    """Every index at which `lines` holds `block`."""
    if not block:
        return
    key = max(range(len(block)), key=lambda index: len(block[index]))
    found, end = key - 1, len(lines) - len(block) + key + 1
    while found + 1 < end:
        try:
            found = lines.index(block[key], found + 1, end)
        except ValueError:
            return
        if lines[found - key : found - key + len(block)] == block:
            yield found - key


def matching_lines(left: Sequence[str], right: Sequence[str]) -> list[Pair]:
    """The indexes of equal lines, rising on both sides (a patience diff)."""
    pairs: list[Pair] = []
    waiting = [(0, len(left), 0, len(right))]
    while waiting:
        low, high, first, last = waiting.pop()
        while low < high and first < last and left[low] == right[first]:
            pairs.append((low, first))
            low, first = low + 1, first + 1
        while low < high and first < last and left[high - 1] == right[last - 1]:
            high, last = high - 1, last - 1
            pairs.append((high, last))
        if low == high or first == last:
            continue
        ours, theirs = left[low:high], right[first:last]
        if anchors := [(low + i, first + j) for i, j in _rising(_unique_pairs(ours, theirs))]:
            pairs += anchors
            for i, j in (*anchors, (high, last)):
                waiting.append((low, i, first, j))
                low, first = i + 1, j + 1
        elif len(ours) * len(theirs) <= _LARGEST_PRODUCT:
            for i, j, size in SequenceMatcher(None, ours, theirs).get_matching_blocks():
                pairs += ((low + i + step, first + j + step) for step in range(size))
        else:
            pairs += ((low + i, first + i) for i in range(min(len(ours), len(theirs))) if ours[i] == theirs[i])
    return sorted(pairs)


def _unique_pairs(left: Sequence[str], right: Sequence[str]) -> list[Pair]:
    on_left, on_right = Counter(left), Counter(right)
    places = {line: index for index, line in enumerate(right) if on_right[line] == 1}
    return [(index, places[line]) for index, line in enumerate(left) if on_left[line] == 1 and line in places]


def _rising(pairs: list[Pair]) -> list[Pair]:
    """The longest subsequence whose right-hand indexes rise."""
    tails: list[int] = []
    heights = []
    for _, right in pairs:
        height = bisect_left(tails, right)
        tails[height : height + 1] = [right]
        heights.append(height)
    chosen: list[Pair] = []
    for pair, height in zip(reversed(pairs), reversed(heights), strict=True):
        if height == len(tails) - len(chosen) - 1:
            chosen.append(pair)
    return chosen[::-1]
