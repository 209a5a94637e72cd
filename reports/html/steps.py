"""Which of a session's steps the page embeds."""

from __future__ import annotations

from typing import NamedTuple

from msgspec.structs import replace

from extractors.events import StepKind
from reports.models import SessionReport, TimelineStep


class Detail(NamedTuple):
    whole_up_to: int
    """The largest number of sessions whose timelines are embedded as they are."""
    neighbours: int
    characters: int


DETAILS = (Detail(50, 2, 600), Detail(0, 1, 160), Detail(0, 0, 0))
"""Tried in turn until the page is small enough."""


def excerpt(session: SessionReport, detail: Detail) -> list[TimelineStep]:
    """The steps that something links to, the neighbours of the evidence, and every load and compaction."""
    wanted: set[int | None] = set()
    for activation in session.activations:
        wanted.add(activation.load_step)
        wanted.update(reference.step for reference in activation.references)
        for finding in activation.findings:
            wanted.update(finding.searched or ())
            for evidence in finding.evidence:
                wanted.update(range(evidence.step - detail.neighbours, evidence.step + detail.neighbours + 1))
    return [
        _shortened(step, detail.characters)
        for step in session.timeline
        if step.step in wanted or step.kind in (StepKind.LOAD, StepKind.COMPACTION)
    ]


def _shortened(step: TimelineStep, limit: int) -> TimelineStep:
    long = {name: text for name in ("text", "output") if len(text := getattr(step, name)) > limit}
    return replace(step, **{name: f"{text[:limit]}…" for name, text in long.items()}) if long else step
