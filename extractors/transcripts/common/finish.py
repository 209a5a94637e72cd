"""The last steps of reading, which are the same for every harness."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from extractors.errors import BadInputError
from extractors.events import Action, CallKind, FileEffect, Outcome, Session
from extractors.transcripts.builder import SessionBuilder


def finish(builder: SessionBuilder) -> Session:
    session = builder.build()
    unrecorded = 0
    for step in session.steps:
        if (call := step.call) is None:
            continue
        if call.kind is CallKind.SUBAGENT:
            if agent := session.agents.get(call.subagent or ""):
                agent.type = agent.type or call.target
            ran = call.outcome in (Outcome.OK, Outcome.BACKGROUND)
            unrecorded += ran and (agent is None or not builder.steps_of(agent.id))
        elif call.outcome is Outcome.NO_RESULT and call.kind is not CallKind.SHELL:
            changes = (effect for effect in call.recorded if effect.action is not Action.READ)
            call.recorded = [FileEffect(Action.POSSIBLE_WRITE, effect.path) for effect in changes]
    if unrecorded:
        builder.warn(f"the record lacks the steps of {unrecorded} subagent{'s' * (unrecorded > 1)}")
    return session


@contextmanager
def unreadable_as_gap(builder: SessionBuilder) -> Iterator[None]:
    """A subagent's file that cannot be read does not cost the whole session."""
    try:
        yield
    except BadInputError as error:
        builder.warn(str(error), gap=True)
