"""What led to a step. What the harness recorded and what a rule infers are never merged."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from extractors.events import Action, Call, Outcome, Step, StepKind
from judges.claims.paths import CHANGES
from judges.claims.record import Event, events_in
from judges.forensics.filters import has_failed

MAX_LATER = 10
RETRY_WINDOW = 3


class Link(NamedTuple):
    rule: str
    step: Step
    path: str = ""


@dataclass(frozen=True, slots=True)
class Causes:
    recorded: list[Link]
    inferred: list[Link]
    later: list[Event]
    """The first later effects on the same files."""


def explain(step: Step, steps: Sequence[Step]) -> Causes:
    before = [other for other in steps if other.number < step.number]
    own = [event.effect for event in events_in([step], lambda effect: bool(effect.path))]
    paths = dict.fromkeys(effect.path for effect in own)
    events = list(events_in(steps, lambda effect: effect.path in paths))
    earlier = [event for event in events if event.step.number < step.number]
    inferred = list(_retry(step, before))
    for path in paths:
        written = any(effect.path == path and effect.action is Action.WRITE for effect in own)
        inferred += _file_links(step, path, written, [event for event in earlier if event.effect.path == path])
        name = path.rpartition("/")[2]
        if seen := next((other for other in reversed(before) if other.call and name in other.call.output), None):
            inferred.append(Link("target-seen-in-output", seen, path))
    later = [event for event in events if event.step.number > step.number]
    return Causes(list(_recorded(step, steps)), inferred, later[:MAX_LATER])


def _recorded(step: Step, steps: Sequence[Step]) -> Iterator[Link]:
    own = [other for other in steps if other.agent == step.agent]
    if step.call and step.call.outcome is not Outcome.NO_RESULT:
        yield Link("call->result", step)
    if step.call and step.message:
        said = (other for other in own if other.kind is StepKind.TEXT and other.message == step.message)
        yield from (Link("stated-reason", other) for other in said)
    prompts = [other for other in steps if other.kind is StepKind.PROMPT and other.number < step.number]
    if prompts := [other for other in prompts if other.agent == step.agent or other.origin == "user"]:
        yield Link("after-prompt", prompts[-1])


def _file_links(step: Step, path: str, written: bool, earlier: list[Event]) -> Iterator[Link]:
    if changes := [event for event in earlier if event.effect.action in CHANGES]:
        yield Link("prior-write", changes[-1].step, path)
    if written:
        reads = [event for event in earlier if event.effect.action is Action.READ]
        yield Link("read-before-write", reads[-1].step, path) if reads else Link("unread-write", step, path)


def _retry(step: Step, before: list[Step]) -> Iterator[Link]:
    calls = [(other, other.call) for other in before if other.call and other.agent == step.agent]
    succeeded: list[Call] = []
    for other, call in reversed(calls[-RETRY_WINDOW:] if step.call else []):
        if call.outcome is Outcome.OK:
            succeeded.append(call)
        elif has_failed(other) and not any((ok.tool, ok.target) == (call.tool, call.target) for ok in succeeded):
            yield Link("retry-after-failure", other)
            return
