"""The texts that sent the agent to a reference file, as the judge sees them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from extractors.skills.model import Sender
from judges.llm.text import clip, json_line, safe, tokens

NEAREST = 3
"""Of a long chain of files, the skill and the last ones are shown."""


@dataclass(frozen=True, slots=True)
class Senders:
    text: str = ""
    cut: bool = False


def shown_senders(senders: Sequence[Sender], budget: int) -> Senders:
    chosen = [*senders[:1], *senders[1:][1 - NEAREST :]]
    shown = [_shown(sender, budget // len(chosen)) for sender in chosen]
    return Senders("\n".join(each.text for each in shown), len(chosen) < len(senders) or any(e.cut for e in shown))


def _shown(sender: Sender, budget: int) -> Senders:
    about: dict[str, object] = {"name": clip(safe(sender.name), 200), "see_lines": sender.lines[:12]}
    if sender.arguments:
        about["arguments"] = clip(safe(sender.arguments), min(budget // 4, 1000))
    head = json_line(about)
    lines = safe(sender.body).split("\n")
    rows = {number: f"{number}| {line}" for number, line in enumerate(lines, 1) if line.strip()}
    whole = "\n".join((head, *rows.values()))
    if tokens(whole) <= budget:
        return Senders(whole)
    kept, left = {}, budget - tokens(head) - 10
    for number in sorted(rows, key=lambda number: _rank(number, lines[number - 1], sender.lines)):
        # A third of the budget at most, at three bytes a character, so that one long line leaves room for the rest.
        row = clip(rows[number], max(budget // 3, 60))
        if (left := left - tokens(row)) < 0:
            break
        kept[number] = row
    ending = f"[… {len(rows) - len(kept)} more lines]"
    return Senders("\n".join((head, *(kept[number] for number in sorted(kept)), ending)), cut=True)


def _rank(number: int, line: str, pointers: Sequence[int]) -> int:
    """The lines on the file come first, then their neighbours and the headings, which may hold a condition."""
    distance = min((abs(number - pointer) for pointer in pointers), default=number)
    return min(distance, 4 + distance // 25) if line.startswith("#") else distance
