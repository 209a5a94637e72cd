"""How often `adhere trace blame` is right, on simulated histories of this project's own source files.

Agents and a person take turns to insert, copy, delete, replace and alter lines. Only the agents' edits are
recorded, and the true origin of every line is tracked beside them. Run: python benchmarks/attribution.py
"""

from __future__ import annotations

import random
from collections import Counter
from pathlib import Path

from judges.attribution.blame import Edit, blame
from judges.attribution.diff import hunks_between, matching_lines, split_lines
from judges.attribution.marks import is_telling, marked, marks_of

HISTORIES = 500
TURNS = 20
Origin = int | str


def edited(lines: list[str], sources: list[list[str]], chance: random.Random) -> list[str]:
    place, size = chance.randrange(len(lines) + 1), chance.randint(1, 8)
    kind = chance.choice(["insert", "insert", "copy", "delete", "replace"])
    source = lines if kind == "copy" else chance.choice(sources)
    start = chance.randrange(max(len(source), 1))
    added = [] if kind == "delete" else source[start : start + size]
    return lines[:place] + added + lines[place + (chance.randint(1, 4) if kind in ("delete", "replace") else 0) :]


def outcomes(sources: list[list[str]], chance: random.Random, by_person: float) -> Counter[tuple[str, str]]:
    lines = list(chance.choice(sources))
    truth: list[Origin] = ["person"] * len(lines)
    edits: list[Edit] = []
    for turn in range(TURNS):
        is_person = chance.random() < by_person
        if is_person and chance.random() < 0.4:
            place = chance.choice([index for index, mark in enumerate(marks_of(lines)) if is_telling(mark)])
            lines[place] += f"  # note {turn}"
            truth[place] = "person" if truth[place] == "person" else "altered"
            continue
        after = edited(lines, sources, chance)
        kept = {new: truth[old] for old, new in matching_lines(lines, after)}
        truth = [kept.get(index, "person" if is_person else len(edits)) for index in range(len(after))]
        if not is_person:
            edits.append(Edit([marked(hunk) for hunk in hunks_between(lines, after)]))
        lines = after
    counts: Counter[tuple[str, str]] = Counter()
    for real, found, mark in zip(truth, blame(lines, edits), marks_of(lines), strict=True):
        if is_telling(mark):
            said = "unknown" if not found else "mixed" if found.altered else "ai"
            wrong_edit = found and said == "ai" and isinstance(real, int) and real != found.edit
            counts["agent" if isinstance(real, int) else real, "ai, wrong edit" if wrong_edit else said] += 1
    return counts


def main() -> None:
    files = sorted(Path(__file__).parent.parent.glob("extractors/**/*.py"))
    sources = [lines for file in files if len(lines := split_lines(file.read_text(encoding="utf-8"))) > 60]
    for by_person in (0.0, 0.4):
        chance = random.Random(1)
        counts = sum((outcomes(sources, chance, by_person) for _ in range(HISTORIES)), Counter())
        print(f"{by_person:.0%} of turns by a person")
        for (real, said), number in sorted(counts.items()):
            total = sum(each for (other, _), each in counts.items() if other == real)
            print(f"  {real:8} blamed as {said:15} {number:7,}  {number / total:7.2%}")


if __name__ == "__main__":
    main()
