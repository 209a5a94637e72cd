"""Finds the old self of a reworded directive."""

from __future__ import annotations

import re
from collections.abc import Sequence

from reports.models import DirectiveEntry

_SIMILAR = 0.6
_SIMILAR_IN_PLACE = 0.35
"""Enough for two directives that stand between the same unchanged neighbours."""


def pair_reworded(old: Sequence[DirectiveEntry], new: Sequence[DirectiveEntry]) -> dict[str, str]:
    """Maps new ids to old ids, one to one, for the directives that are not in both lists."""
    kept = {entry.id for entry in old} & {entry.id for entry in new}
    gone, added = _changed(old, kept), _changed(new, kept)
    candidates = []
    for new_id, new_grams, new_gap, new_place in added:
        for old_id, old_grams, old_gap, old_place in gone:
            similarity = 2 * len(new_grams & old_grams) / (len(new_grams) + len(old_grams) or 1)
            in_place = new_gap == old_gap
            if similarity >= (_SIMILAR_IN_PLACE if in_place else _SIMILAR):
                candidates.append((similarity + 0.1 * in_place - 0.1 * abs(new_place - old_place), new_id, old_id))
    pairs: dict[str, str] = {}
    taken: set[str] = set()
    for _, new_id, old_id in sorted(candidates, reverse=True):
        if new_id not in pairs and old_id not in taken:
            pairs[new_id] = old_id
            taken.add(old_id)
    return pairs


def _changed(entries: Sequence[DirectiveEntry], kept: set[str]) -> list[tuple[str, set[str], str, float]]:
    """Each changed directive's id, its trigrams, the unchanged directive before it, and its place from 0 to 1."""
    changed, neighbour = [], ""
    for index, entry in enumerate(entries):
        if entry.id in kept:
            neighbour = entry.id
        else:
            changed.append((entry.id, _trigrams(entry.text), neighbour, index / len(entries)))
    return changed


def _trigrams(text: str) -> set[str]:
    # Characters, not words, so that languages without spaces compare too.
    plain = " " + " ".join(re.findall(r"\w+", text.casefold())) + " "
    return {plain[index : index + 3] for index in range(len(plain) - 2)}
