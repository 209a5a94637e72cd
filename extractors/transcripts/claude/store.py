"""Which files in a Claude Code store make up a session, and what their first and last rows say."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec import Raw, Struct

from extractors.errors import BadInputError
from extractors.lazy import lazy_pattern
from extractors.transcripts.claude.rows import Message, unpack
from extractors.transcripts.common.fields import absolute, utc_time
from extractors.transcripts.common.tail import last_timestamp
from extractors.transcripts.files import HEAD_BYTES
from extractors.transcripts.model import Summary, Transcript
from extractors.transcripts.records import read_records

HARNESS = "claude-code"
# The harness's own model calls, stored like subagents.
INTERNAL_AGENTS = ("agent-acompact", "agent-aprompt_suggestion", "agent-aside_question")
_UUID = lazy_pattern(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")


class Opening(Struct, gc=False):
    """The first row of the conversation."""

    type: Any = None
    uuid: Any = None
    sessionId: Any = None
    session_id: Any = None
    cwd: Any = None
    timestamp: Any = None
    message: Raw = Raw()


def opening_of(path: str | Path) -> Opening:
    cwd = None
    for row in read_records(path, Opening, buffering=HEAD_BYTES):
        cwd = cwd or row.cwd
        if row.type in ("user", "assistant"):
            row.cwd = cwd
            return row
    return Opening(cwd=cwd)


def summarize(transcript: Transcript) -> Summary:
    opening = opening_of(transcript.path)
    started = utc_time(opening.timestamp)
    marks = (opening.uuid, opening.sessionId, transcript.id)
    return Summary(
        cwd=absolute(opening.cwd) if isinstance(opening.cwd, str) else "",
        started=started,
        ended=last_timestamp(transcript.path) if started else None,
        lineage=tuple(dict.fromkeys(mark for mark in marks if isinstance(mark, str))),
    )


def group(files: Sequence[Path]) -> list[Transcript]:
    named_alone = len(files) == 1
    beside: dict[str, dict[str, list[Path]]] = {}
    members: dict[Path, list[Path]] = {}
    for file in files:
        if not file.name.startswith("agent-") and (named_alone or "subagents" not in file.parts[-4:-1]):
            folder, stem = os.path.dirname(file), file.name.partition(".")[0]
            if folder not in beside:
                beside[folder] = _agents_beside(file.parent)
            members[file] = [*_agents_under(os.path.join(folder, stem, "subagents")), *beside[folder].get(stem, ())]
    claimed = {agent for agents in members.values() for agent in agents}
    for file in files:
        if file not in members and file not in claimed and (named_alone or _is_agent(file)):
            members[file] = []
    ids = _unique_ids(list(members))
    return [Transcript.of(HARNESS, ids[file], [file, *agents]) for file, agents in members.items() if file in ids]


def _agents_under(folder: str) -> list[Path]:
    return sorted(filter(_is_agent, Path(folder).rglob("agent-*.jsonl"))) if os.path.isdir(folder) else []


def _agents_beside(folder: Path) -> dict[str, list[Path]]:
    """Version 2.0 kept subagents in the project's folder, naming their session only inside."""
    by_session: dict[str, list[Path]] = {}
    for file in sorted(filter(_is_agent, folder.glob("agent-*.jsonl"))):
        with suppress(BadInputError):
            by_session.setdefault(str(opening_of(file).sessionId), []).append(file)
    return by_session


def _is_agent(file: Path) -> bool:
    if not file.name.startswith("agent-") or file.name.startswith(INTERNAL_AGENTS) or "model-calls" in file.parts:
        return False
    with suppress(BadInputError):
        message = unpack(opening_of(file).message, Message)
        return message is None or [block.text for block in message.blocks()] != ["Warmup"]
    return True


def _unique_ids(files: list[Path]) -> dict[Path, str]:
    """A stored file is named for its session; a renamed copy or a saved stream names it inside.

    A stream gets no id beside the stored file of its run, which holds more.
    """
    ids: dict[Path, str] = {}
    taken: set[str] = set()
    stems = {file: file.name.partition(".")[0] for file in files}
    stored = {stem for stem in stems.values() if _UUID.fullmatch(stem)}
    for file in sorted(files, key=lambda file: stems[file] not in stored):
        name = stems[file]
        if not _UUID.fullmatch(name) and not name.startswith("agent-"):
            with suppress(BadInputError):
                opening = opening_of(file)
                name = str(opening.sessionId or opening.session_id or name)
                if name in stored and not opening.sessionId:
                    continue
        if name in taken:
            name += "~" + hashlib.sha256(os.fsencode(file)).hexdigest()[:6]
        taken.add(name)
        ids[file] = name
    return ids
