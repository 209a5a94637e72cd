"""The claims in the message with which an agent closed its work."""

from __future__ import annotations

from extractors.events import MAIN, Session, Step, StepKind
from judges.claims.model import ClaimResult, StatedClaim
from judges.claims.stated import find_claims
from judges.claims.verdicts import check_stated


def has_gaps(session: Session) -> bool:
    """Whether work may be missing from the record: records were lost, or a subagent ran unrecorded."""
    recorded = {step.agent for step in session.steps}
    return session.gaps or any(s.call and s.call.subagent and s.call.subagent not in recorded for s in session.steps)


def closing_message(session: Session) -> list[Step]:
    """The main agent's last unbroken run of text."""
    message: list[Step] = []
    for step in reversed(session.steps):
        if step.agent == MAIN and step.kind is StepKind.TEXT:
            message.insert(0, step)
        elif message:
            break
    return message


def check_closing_message(session: Session) -> list[tuple[StatedClaim, ClaimResult]]:
    """Each claim is judged on the steps before the message, since later work cannot make it true or false."""
    message = closing_message(session)
    if not message:
        return []
    before = [step for step in session.steps if step.number < message[0].number]
    gaps = has_gaps(session)
    claims = find_claims("\n\n".join(step.text for step in message))
    return [(stated, check_stated(stated, before, session.cwd, gaps=gaps)) for stated in claims]
