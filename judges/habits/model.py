"""Measured shell calls, and their counts."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec import Struct


class Speaker(NamedTuple):
    """Who made a call. A model's work as a subagent is counted apart, since other instructions bind it."""

    model: str
    subagent: bool

    def __str__(self) -> str:
        return f"{self.model} (subagents)" if self.subagent else self.model


class ShellCall(Struct, gc=False):
    """Its texts are as recorded, so whoever shows them must redact them."""

    id: str
    session: str
    step: int
    command: str
    model: str
    subagent: bool
    time: str | None
    outcome: str
    denied_by: str | None
    result: str
    """The start of the result; kept only for a denied call, or when every call is to be listed."""
    segment: int
    """How many compactions came before it."""
    unmeasured: str | None = None
    """`powershell` or `unparseable`."""
    shapes: dict[str, str] = {}
    """Each shape, with the opening of the first command that has it."""
    parts: tuple[tuple[str, str], ...] = ()
    """Pairs of a shape and one of its subdivisions."""


class Rerun(Struct, gc=False):
    session: str
    command: str
    first_step: int
    first_cut: str
    step: int
    cut: str | None


@dataclass(slots=True)
class SessionCalls:
    id: str
    harness: str
    project: str
    path: str
    calls: list[ShellCall] = field(default_factory=list)
    reruns: list[Rerun] = field(default_factory=list)
    compactions: list[int] = field(default_factory=list)
    """The step of each compaction of the main agent."""
    instructions: dict[str, str] = field(default_factory=dict)
    """A hash of each instruction file, by path."""
    gaps: bool = False


@dataclass(slots=True)
class Counts:
    calls: int = 0
    """The measured calls, which every rate is a share of."""
    shapes: Counter[str] = field(default_factory=Counter)
    parts: Counter[tuple[str, str]] = field(default_factory=Counter)
    unmeasured: Counter[str] = field(default_factory=Counter)

    @classmethod
    def of(cls, calls: Iterable[ShellCall]) -> Counts:
        calls = list(calls)
        unmeasured = Counter(call.unmeasured for call in calls if call.unmeasured)
        shapes = Counter([shape for call in calls for shape in call.shapes])
        parts = Counter([part for call in calls for part in call.parts])
        return cls(len(calls) - unmeasured.total(), shapes, parts, unmeasured)

    def rate(self, shape: str) -> float | None:
        return self.shapes[shape] / self.calls if self.calls else None


def counts_by_speaker(calls: Iterable[ShellCall]) -> dict[Speaker, Counts]:
    """The busiest first."""
    groups: dict[tuple[str, bool], list[ShellCall]] = {}
    for call in calls:
        groups.setdefault((call.model, call.subagent), []).append(call)
    return {Speaker(*key): Counts.of(groups[key]) for key in sorted(groups, key=lambda key: (-len(groups[key]), key))}
