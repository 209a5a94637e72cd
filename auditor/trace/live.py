"""Records an edit as it happens, from a `PostToolUse` hook event."""

from __future__ import annotations

import os
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from msgspec import structs

from auditor.config import load_config
from auditor.selection import recorded_time
from auditor.trace.recorder import Places, Skipped, active_skills
from auditor.trace.repository import Repository
from auditor.trace.store import Store
from extractors.errors import BadInputError
from extractors.events import CallKind, Session, Step
from extractors.transcripts import find_transcripts, read_session
from extractors.transcripts.hook_events import read_tool_event
from judges.attribution.changes import Replay, is_authored, locate
from judges.attribution.exclusions import Exclusions
from reports.attribution.records import Circumstances, build_record, record_id

# The agent waits for the hook. Backfill adds the step and skill of a longer session later.
LONGEST_TRANSCRIPT = 30_000_000


def capture(event: dict[str, Any]) -> None:
    """Write the record of this call, if it changed a file. Prints nothing; a fault is raised for the caller to log."""
    brief = read_tool_event(event)
    if brief is None or not os.path.isdir(brief.cwd):
        return
    (step,) = brief.steps
    call = step.call
    if call is None or not any(is_authored(call, effect) for effect in call.effects):
        return
    session = _recorded_session(brief)
    repository = Repository.around(Path(brief.cwd))
    if not repository.in_git and session.cwd and Path(brief.cwd).is_relative_to(session.cwd):
        # The event's folder follows the agent's `cd`.
        repository = Repository.around(Path(session.cwd))
    store = Store(repository.root)
    if store.holds(record_id(session.id, call.id)):
        return
    places = Places.of(repository, Exclusions(load_config(repository.root).trace_exclude))
    head = repository.head()

    def committed(path: str, _: Step) -> str | None:
        found = places.find(path)
        return repository.text_at(head.id, found[1]) if head and found else None

    changes = Replay(committed).changes(step)
    for change in changes:
        if (
            call.kind is CallKind.EDIT
            and (change.inferred or not change.located)
            and (found := places.find(change.path))
        ):
            locate(change, Repository(Path(os.path.realpath(found[0]))).text_of(found[1]) or "")
    if admitted := places.admit(changes, Skipped()):
        around = _place_in(session, step, Circumstances(datetime.now(UTC), "hook", head, repository.branch()))
        store.add(build_record(session, step, admitted, around))


def _recorded_session(brief: Session) -> Session:
    with suppress(BadInputError, OSError):
        for transcript in find_transcripts(Path(brief.path)) if os.path.isfile(brief.path) else ():
            if transcript.size <= LONGEST_TRANSCRIPT:
                return read_session(transcript)
    return structs.replace(brief, steps=[])


def _place_in(session: Session, step: Step, around: Circumstances) -> Circumstances:
    """Give the step its number and model, and find its skill. The call may not have reached the transcript yet."""
    assert step.call is not None
    recorded = next((each for each in reversed(session.steps) if each.call and each.call.id == step.call.id), None)
    nearest = recorded or next((each for each in reversed(session.steps) if each.agent == step.agent), None)
    if nearest is None:
        return around
    if recorded:
        step.number, step.model = recorded.number, recorded.model or step.model
        around = replace(around, time=recorded_time(recorded.time) or around.time)
    if skill := active_skills(session).get(nearest.number):
        around = replace(around, skill=skill[0], skill_guessed=skill[1] or recorded is None)
    return around
