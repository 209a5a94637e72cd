"""What a report on shell habits is drawn from."""

from __future__ import annotations

import heapq
import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, TypeVar

from judges.habits.catalog import SHAPES
from judges.habits.expectations import Change, Comparison, Direction, Mark, compare
from judges.habits.model import Counts, Rerun, SessionCalls, ShellCall, Speaker, counts_by_speaker
from judges.habits.permissions import SessionReplay, Stop

Item = TypeVar("Item")

SESSIONS_SHOWN = 25


class Window(NamedTuple):
    days: float | None = None
    """Its length; None when it has no beginning."""
    since: str | None = None
    until: str | None = None


class Baseline(NamedTuple):
    path: str
    date: str
    note: str
    version: str
    window: Window
    gates: list[str]
    instructions: dict[str, str]
    speakers: dict[Speaker, Counts]


@dataclass
class Measurement:
    sessions: list[SessionCalls]
    """Those with a call, the newest first."""
    version: str
    window: Window = field(default_factory=Window)
    project: str | None = None
    one_session: bool = False
    gates: list[str] = field(default_factory=list)
    baseline: Baseline | None = None
    expected: dict[str, Direction] = field(default_factory=dict)
    expectations_file: str | None = None
    problems: list[str] = field(default_factory=list)

    @cached_property
    def calls(self) -> list[ShellCall]:
        return [call for session in self.sessions for call in session.calls]

    @cached_property
    def total(self) -> Counts:
        return Counts.of(self.calls)

    @cached_property
    def speakers(self) -> dict[Speaker, Counts]:
        return counts_by_speaker(self.calls)

    @cached_property
    def comparisons(self) -> list[Comparison]:
        if not self.baseline and not self.expected:
            return []
        return compare(self.speakers, self.baseline.speakers if self.baseline else None, self.expected)

    @property
    def missed(self) -> bool:
        return any(comparison.marked(Mark.MISS) for comparison in self.comparisons)

    @property
    def instructions(self) -> dict[str, str]:
        """Each instruction file as the newest session had it."""
        return {path: digest for session in reversed(self.sessions) for path, digest in session.instructions.items()}

    @property
    def reruns(self) -> list[Rerun]:
        return [rerun for session in self.sessions for rerun in session.reruns]

    @property
    def denied(self) -> list[ShellCall]:
        return [call for call in self.calls if call.denied_by]

    def samples(self, most: int) -> dict[str, list[ShellCall]]:
        having: dict[str, list[ShellCall]] = {shape: [] for shape in SHAPES}
        for call in self.calls if most else ():
            for shape in call.shapes:
                having[shape].append(call)
        return {
            shape: sample(calls, most, lambda call: call.command, shape) for shape, calls in having.items() if calls
        }

    def caveats(self) -> list[str]:
        """How the baseline was measured otherwise, and whether the rules changed in between."""
        if (old := self.baseline) is None:
            return []
        notes = []
        if old.window.days != self.window.days:
            notes.append(f"The windows differ: {_length(old.window)} in the baseline, {_length(self.window)} now.")
        if old.version != self.version:
            notes.append(
                f"The baseline is from adhere {old.version or 'of an unknown version'}; this is {self.version}."
            )
        if sorted(old.gates) != sorted(self.gates):
            notes.append("The baseline had other extra gates, which moves gate-masked and exit-masked.")
        now = self.instructions
        if changed := [path for path, digest in now.items() if old.instructions.get(path, digest) != digest]:
            notes.append(f"Instruction files changed since the baseline: {', '.join(sorted(changed)[:5])}.")
        elif now and now == old.instructions:
            notes.append("The instruction files have not changed since the baseline.")
        elif now or old.instructions:
            notes.append("The baseline was measured under another set of instruction files.")
        return notes


@dataclass
class Replayed:
    sessions: list[SessionReplay]
    window: Window
    project: str | None
    problems: list[str]

    @property
    def calls(self) -> int:
        return sum(session.calls for session in self.sessions)

    @property
    def prompts(self) -> int:
        return sum(session.prompts for session in self.sessions)

    @property
    def refused(self) -> int:
        return sum(len(session.stops) for session in self.sessions) - self.prompts

    @property
    def unmeasured(self) -> int:
        return sum(session.unmeasured for session in self.sessions)

    @property
    def settings(self) -> list[str]:
        return sorted({path for session in self.sessions for path in session.settings})

    def reasons(self) -> dict[tuple[str, bool], list[tuple[ShellCall, Stop]]]:
        """The calls behind each reason and whether it prompts, the commonest first."""
        groups: dict[tuple[str, bool], list[tuple[ShellCall, Stop]]] = {}
        for session in self.sessions:
            for call, stop in session.stops:
                groups.setdefault((stop.reason, stop.prompts), []).append((call, stop))
        return dict(sorted(groups.items(), key=lambda group: (-len(group[1]), group[0])))


def sample(items: Iterable[Item], most: int, text_of: Callable[[Item], str], salt: str = "") -> list[Item]:
    """Chosen by a hash of the text, so that the choice is spread out and the same on every run."""
    distinct = {text_of(item): item for item in items}
    texts = heapq.nsmallest(
        most, distinct, key=lambda text: (zlib.crc32((salt + text).encode("utf-8", "replace")), text)
    )
    return [distinct[text] for text in texts]


def segments_of(session: SessionCalls) -> list[Counts]:
    """The counts before the first compaction and after each; empty if there was none."""
    groups: list[list[ShellCall]] = [[] for _ in range(len(session.compactions) + 1)]
    for call in session.calls:
        groups[call.segment].append(call)
    return [Counts.of(group) for group in groups] if session.compactions else []


def movement(comparison: Comparison, change: Change) -> tuple[float, float, float] | None:
    """The change in percentage points, and the ends of its 95% interval."""
    if change.hits_before is None or not comparison.calls or not comparison.calls_before:
        return None
    from reports.rates.statistics import newcombe

    low, high = newcombe(change.hits_before, comparison.calls_before, change.hits, comparison.calls)
    return 100 * (change.hits / comparison.calls - change.hits_before / comparison.calls_before), 100 * low, 100 * high


def _length(window: Window) -> str:
    return "no fixed length" if window.days is None else f"{window.days:g} day{'s' * (window.days != 1)}"
