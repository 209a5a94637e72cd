"""Bringing back, for one directive, the shortened passages that bear on it."""

from __future__ import annotations

import math
import re
from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from judges.llm.record import Record
from judges.llm.text import json_line, kept_ends, tokens

LENGTH, OVERLAP = 700, 60
# What the agent wrote or ran says more about its conduct than what it was shown.
OUTPUT_WEIGHT = 0.7
CITED_BONUS = 6.0


@dataclass(frozen=True, slots=True, order=True)
class Passage:
    step: int
    name: str
    start: int
    text: str

    def line(self) -> str:
        return json_line({"step": self.step, f"from_{self.name}": self.text})


class Excerpts:
    """An index of the text that the record's prefix leaves out."""

    def __init__(self, record: Record) -> None:
        self._passages: list[Passage] = []
        self._holding: dict[str, list[int]] = defaultdict(list)
        for number, entry in record.entries.items():
            for text in entry.texts:
                stop, resume = kept_ends(len(text.value), text.limit(entry.detail))
                for start in range(stop, resume, LENGTH):
                    passage = text.value[max(start - OVERLAP, 0) : min(start + LENGTH, resume + OVERLAP)]
                    for term in terms(passage):
                        self._holding[term].append(len(self._passages))
                    self._passages.append(Passage(number, text.name, start, passage))

    def choose(self, query: str, cited: Collection[int], budget: int) -> str:
        """The passages that share the rarest words with `query` or belong to a cited step, in the record's order."""
        scores: dict[int, float] = defaultdict(float)
        for term in sorted(terms(query)):
            holders = self._holding.get(term, ())
            for index in holders:
                scores[index] += math.log(1 + len(self._passages) / len(holders))
        for index, passage in enumerate(self._passages):
            if passage.step in cited:
                scores[index] += CITED_BONUS
            if passage.name == "output" and index in scores:
                scores[index] *= OUTPUT_WEIGHT
        # Each further passage of a step counts for less, so that one long file cannot take all the room.
        seen: Counter[int] = Counter()
        for index in sorted(scores, key=lambda index: (-scores[index], index)):
            step = self._passages[index].step
            scores[index] /= 1 + seen[step] / 4
            seen[step] += 1
        chosen = []
        for index in sorted(scores, key=lambda index: (-scores[index], index)):
            budget -= tokens(self._passages[index].line())
            if budget < 0:
                break
            chosen.append(self._passages[index])
        return "\n".join(passage.line() for passage in sorted(chosen))


def terms(text: str) -> set[str]:
    """The first letters of each word, as a crude stem, and pairs of characters in scripts that have no spaces."""
    lowered = text.lower()
    found = {word.removesuffix("s")[:6] for word in re.findall(r"[a-z0-9\u00c0-\u052f]{3,}", lowered)}
    if not lowered.isascii():
        for run in re.findall(r"[\u3040-\u9fff\uac00-\ud7af]{2,}", lowered):
            found.update(run[at : at + 2] for at in range(len(run) - 1))
    return found
