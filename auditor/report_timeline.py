"""The steps that a report shows beside its findings."""

from __future__ import annotations

from collections.abc import Iterable

from extractors.events import Session, Step, StepKind
from extractors.redaction import excerpt, redact
from judges.findings import Verdict
from reports.models import ActivationReport, TimelineStep

# A longer session is shown by its cited steps, even when it is audited alone.
WHOLE_STEPS = 5000
NEIGHBOURS = 1
LANDMARKS = (StepKind.LOAD, StepKind.COMPACTION)
CITED_STEPS = 40
WHOLE_TEXT, WHOLE_OUTPUT = 2000, 1200
CITED_TEXT, CITED_OUTPUT = 400, 200
NEIGHBOUR_TEXT = 160
# How far past a cut to look, so that a secret which straddles it is still recognised.
LOOKAHEAD = 4200


def timeline_of(session: Session, activations: list[ActivationReport], *, whole: bool) -> list[TimelineStep]:
    """Every step, or only the steps that FAILs cite, with their neighbours, the loads and the compactions."""
    if not activations:
        return []
    if whole and len(session.steps) <= WHOLE_STEPS:
        return [_shown(step, WHOLE_TEXT, WHOLE_OUTPUT) for step in session.steps]
    cited = list(dict.fromkeys(_cited(activations)))[: None if whole else CITED_STEPS]
    near = {number + offset for number in cited for offset in range(-NEIGHBOURS, NEIGHBOURS + 1)}
    near.update(step.number for step in session.steps if step.kind in LANDMARKS)
    limits = dict.fromkeys(near, (NEIGHBOUR_TEXT, 0)) | dict.fromkeys(cited, (CITED_TEXT, CITED_OUTPUT))
    numbers = sorted(number for number in limits if 1 <= number <= len(session.steps))
    return [_shown(session.steps[number - 1], *limits[number]) for number in numbers]


def _cited(activations: list[ActivationReport]) -> Iterable[int]:
    for activation in activations:
        for finding in activation.findings:
            if finding.verdict is Verdict.FAIL:
                yield from (evidence.step for evidence in finding.evidence)


def _shown(step: Step, text_limit: int, output_limit: int) -> TimelineStep:
    shown = TimelineStep(step=step.number, kind=step.kind.value, agent=step.agent, time=step.time)
    if call := step.call:
        shown.tool, shown.outcome = excerpt(call.tool, 100), call.outcome.value
        shown.call_kind = call.kind.value
        shown.text = _shortened(call.target, text_limit)
        shown.output = _shortened(call.output, output_limit) if output_limit else ""
    else:
        shown.text = _shortened(step.load.name if step.load else step.text, text_limit)
    return shown


def _shortened(text: str, limit: int) -> str:
    """Like `excerpt`, but it keeps the lines."""
    head = redact(text[: limit + LOOKAHEAD]).strip()
    if len(text) > limit + LOOKAHEAD:
        # The window may end inside a secret, too early for it to be recognised.
        head = (head.rsplit(None, 1) or [""])[0]
    elif len(head) <= limit:
        return head
    return head[:limit].rstrip() + "…"
