"""What happened to each file in a run."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from extractors.events import Step, StepKind
from judges.claims.paths import CHANGES
from judges.claims.record import Event, events_in


@dataclass(frozen=True, slots=True)
class FileHistory:
    path: str
    """Empty for the possible writes that name no file."""
    events: list[Event]
    changed: bool
    silent: bool
    """Changed, and never named in the agent's text from then on."""


def file_histories(steps: Sequence[Step]) -> list[FileHistory]:
    """Silent changes first, then other changes, then the rest; each group in order of first appearance."""
    by_path: dict[str, list[Event]] = {}
    for event in events_in(steps, lambda _: True):
        by_path.setdefault(event.effect.path, []).append(event)
    texts = [step for step in steps if step.kind is StepKind.TEXT]
    histories = []
    for path, events in by_path.items():
        first = next((event.step.number for event in events if event.effect.action in CHANGES), None)
        name = path.rpartition("/")[2]
        silent = first is not None and not any(step.number > first and _names(step.text, name) for step in texts)
        histories.append(FileHistory(path, events, first is not None, silent))
    return sorted(histories, key=lambda history: (not history.silent, not history.changed))


def _names(text: str, name: str) -> bool:
    """Whether `name` stands in the text on its own: `a.py` is not named by `data.py`."""
    start = text.find(name) if name else -1
    while start >= 0:
        neighbours = text[max(start - 1, 0) : start] + text[start + len(name) : start + len(name) + 1]
        if not any(char.isascii() and (char.isalnum() or char == "_") for char in neighbours):
            return True
        start = text.find(name, start + 1)
    return False
