"""The turn that a Stop or SubagentStop event ends."""

from __future__ import annotations

import os
import time
from dataclasses import dataclass, replace
from pathlib import Path

from msgspec import structs

from auditor.hooks.runner import Event, text_field
from extractors.errors import BadInputError
from extractors.events import MAIN, Session, Step, StepKind
from extractors.transcripts import EmptySessionError, find_transcripts, may_hold_skill, read_session

FLUSH_SECONDS = 0.25


@dataclass(frozen=True, slots=True)
class Turn:
    session: Session
    agent: str
    start: int
    """The step of the prompt that opened it."""
    last_words: str
    helpers_running: bool
    """Background work that the record does not hold yet is still under way."""

    def closed(self) -> Turn | None:
        """The turn with its closing message, where only the event holds that."""
        steps = self.session.steps
        if not self.last_words or steps[-1].agent != self.agent or _closes(steps[-1]):
            return None
        closing = Step(StepKind.TEXT, self.last_words, len(steps) + 1, self.agent)
        return replace(self, session=structs.replace(self.session, steps=[*steps, closing]))

    def covers(self, agent: str, last_step: int) -> bool:
        """Whether an activation was at work in this turn. Its parent's skills are not a subagent's to answer for."""
        return self.agent in (MAIN, agent) and last_step >= self.start


def turn_of(event: Event) -> Turn | None:
    """None when no skill can have been active."""
    agent = MAIN
    if event.get("hook_event_name") == "SubagentStop":
        # Compaction ends with this event too, and has no type.
        if not event.get("agent_type"):
            return None
        agent = text_field(event, "agent_id")
    path = Path(os.path.expanduser(text_field(event, "transcript_path")))
    session = _read(path)
    if session and (own := _conversation(session, agent)) and not _closes(own[-1]):
        # The harness writes its transcript in batches, so the closing message can arrive after the event.
        time.sleep(FLUSH_SECONDS)
        session = _read(path)
    if session is None or not (own := _conversation(session, agent)):
        return None
    last_words = own[-1].text if _closes(own[-1]) else str(event.get("last_assistant_message") or "")
    return Turn(session, agent, _opening(own), last_words, _has_running_helpers(event))


def _closes(step: Step) -> bool:
    return step.kind is StepKind.TEXT and not step.midway


def _read(path: Path) -> Session | None:
    if path.is_dir():
        raise BadInputError(f"{path}: a folder, not a transcript")
    transcript = find_transcripts(path)[-1]
    try:
        return read_session(transcript) if may_hold_skill(transcript) else None
    except EmptySessionError:
        return None


def _conversation(session: Session, agent: str) -> list[Step]:
    kinds = (StepKind.PROMPT, StepKind.TEXT, StepKind.CALL)
    return [step for step in session.steps if step.agent == agent and step.kind in kinds]


def _opening(own: list[Step]) -> int:
    """Neither a hook's feedback nor words typed while the agent works open a turn."""
    for index in range(len(own) - 1, 0, -1):
        step, previous = own[index], own[index - 1]
        had_stopped = previous.kind is StepKind.TEXT or previous.interrupted
        if step.kind is StepKind.PROMPT and step.origin != "hook" and had_stopped:
            return step.number
    return 0


def _has_running_helpers(event: Event) -> bool:
    """A background shell command is in the record from its start, and a server may never end."""
    tasks = event.get("background_tasks")
    return isinstance(tasks, list) and any(
        not isinstance(task, dict) or (task.get("type") != "shell" and task.get("id") != event.get("agent_id", ""))
        for task in tasks
    )
