"""Builds Agent Trace 0.1.0 records. They are plain data, since a hook cannot wait for pydantic to load."""

from __future__ import annotations

import re
import uuid
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from extractors.events import MAIN, Session, Step
from extractors.redaction import excerpt
from judges.attribution.changes import Change
from judges.attribution.marks import content_hash, marked

Record = dict[str, Any]

VERSION = "0.1.0"
OWN_KEY = "dev.adhere"
OWN_SCHEMA = 1
LONGEST_MODEL_ID = 250
_ID_SPACE = uuid.uuid5(uuid.NAMESPACE_DNS, OWN_KEY)
_PROVIDERS = {
    "claude-": "anthropic",
    "gpt-": "openai",
    "o1": "openai",
    "o3": "openai",
    "o4": "openai",
    "gemini-": "google",
}
# Readers add this to tell two files of one session apart.
_COPY_SUFFIX = re.compile(r"~[0-9a-f]{6}$")


@dataclass(frozen=True, slots=True)
class Revision:
    id: str
    source: str
    """`head` (asked at the time), `reflog`, `date` (the last commit before the edit) or `later` (the first after)."""


@dataclass(frozen=True, slots=True)
class Circumstances:
    """What a record says of a call that the call itself does not."""

    time: datetime
    captured: str
    """`hook` or `backfill`."""
    revision: Revision | None = None
    branch: str | None = None
    skill: str | None = None
    skill_guessed: bool = False


def record_id(session: str, call: str) -> str:
    session = _COPY_SUFFIX.sub("", session)
    return str(uuid.uuid5(_ID_SPACE, f"{session}\n{call}".encode("utf-8", "replace").decode()))


def model_id(model: str | None) -> str | None:
    if not model or model.startswith("<"):
        return None
    provider = next((name for prefix, name in _PROVIDERS.items() if model.startswith(prefix)), None)
    name = _label(f"{provider}/{model}" if provider and "/" not in model else model, LONGEST_MODEL_ID + 1)
    return name if name and len(name) <= LONGEST_MODEL_ID else None


def timestamp(time: datetime) -> str:
    return time.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def build_record(session: Session, step: Step, changes: Sequence[Change], around: Circumstances) -> Record:
    """The record of one call, whose changes have paths from the repository's root."""
    assert step.call is not None
    contributor = _present(type="ai", model_id=model_id(step.model))
    own = _present(
        schema=OWN_SCHEMA,
        captured=around.captured,
        session=_label(session.id),
        call=_label(step.call.id),
        step=step.number,
        agent=step.agent != MAIN and _label(step.agent),
        tool_used=_label(step.call.tool),
        skill=_label(around.skill),
        skill_guessed=around.skill_guessed,
        branch=_label(around.branch),
        revision_source=around.revision and around.revision.source,
        files={change.path: _details(change) for change in changes},
    )
    return _present(
        version=VERSION,
        id=record_id(session.id, step.call.id),
        timestamp=timestamp(around.time),
        vcs=around.revision and {"type": "git", "revision": around.revision.id},
        tool=_present(name=session.harness, version=_label(session.harness_version)),
        files=[
            {"path": change.path, "conversations": [{"contributor": contributor, "ranges": _ranges(change)}]}
            for change in changes
        ],
        metadata={OWN_KEY: own},
    )


def _ranges(change: Change) -> list[Record]:
    return [
        {"start_line": start, "end_line": start + len(lines) - 1, "content_hash": content_hash(lines)}
        for hunk in (change.hunks if change.located else ())
        for start, lines in hunk.added_runs()
    ]


def _details(change: Change) -> Record:
    return _present(
        file_level=not change.located,
        inferred=change.inferred,
        deleted=change.deleted,
        moved_from=change.moved_from,
        hunks=[{"line": hunk.start, "marks": " ".join(marked(hunk).lines)} for hunk in change.hunks],
    )


def _label(text: str | None, limit: int = 200) -> str | None:
    return text and excerpt(text, limit)


def _present(**fields: Any) -> Record:
    """The schema allows no null."""
    return {name: value for name, value in fields.items() if value}
