"""Reads opencode 1 and 2: the SQLite store, exports and the output of `opencode run --format json`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from extractors.errors import BadInputError
from extractors.events import MAIN, Session
from extractors.transcripts.builder import SessionBuilder
from extractors.transcripts.common.calls import CallIds
from extractors.transcripts.common.families import Member, families, stream_transcripts
from extractors.transcripts.common.fields import Json, absolute, mapping, string, utc_time
from extractors.transcripts.common.finish import finish, unreadable_as_gap
from extractors.transcripts.files import Head
from extractors.transcripts.model import Reader, Summary, Transcript
from extractors.transcripts.opencode import files as documents
from extractors.transcripts.opencode.conversation import Conversation
from extractors.transcripts.opencode.database import Database, StoredSession, open_database

HARNESS = "opencode"
_TYPICAL_MESSAGE_BYTES = 8 << 10
_AGENT_IN_TITLE = re.compile(r"\(@([^\s()]+) subagent\)$")


class OpencodeReader(Reader):
    skill_marks = (b"skill", b"SKILL")

    def sniff(self, head: Head) -> bool:
        if head.is_sqlite:
            try:
                with open_database(head.path) as database:
                    return database.is_opencode
            except BadInputError:
                if head.path.name.startswith(HARNESS):
                    raise
                return False
        if "id" in documents.export_info(head):
            return True
        return any(mark in head.data for mark in (b'"info"', b'"sessionID"', b'"projectID"')) and any(
            documents.is_export(row) or documents.is_stream_event(row) or documents.is_stored_session(row, head.path)
            for row in head.records
        )

    def stores(self, home: Path, environ: Mapping[str, str]) -> list[Path]:
        folder = Path(environ.get("XDG_DATA_HOME") or home / ".local" / "share") / "opencode"
        if chosen := environ.get("OPENCODE_DB"):
            return [folder / chosen]
        return [folder / "opencode.db", *sorted(folder.glob("opencode-*.db")), folder / "storage" / "session"]

    def group(self, files: Sequence[Path]) -> list[Transcript]:
        databases = [path for path in files if Head(path).is_sqlite]
        found: list[Transcript] = []
        in_database: set[str] = set()
        for path in databases:
            with open_database(path) as database:
                sessions = {session.id: session for session in database.sessions()}
            in_database.update(sessions)
            members = [Member(session.id, path, session.parent) for session in sessions.values()]
            found += [_handle(path, [sessions[member.id] for member in family]) for family in families(members)]
        exports, streams = _members(path for path in files if path not in databases)
        exports = [member for member in exports if member.id not in in_database]
        nearby, _ = _members(sorted(_nearby(exports) - set(files)))
        for family in families(exports, nearby):
            found.append(Transcript.of(HARNESS, family[0].id, [member.path for member in family]))
        return found + stream_transcripts(HARNESS, streams, in_database | {member.id for member in exports})

    def may_hold_skill(self, transcript: Transcript) -> bool:
        # A database's bytes hold other sessions too, and the early store keeps messages in other files.
        return (
            not transcript.path.endswith((".json", ".jsonl"))
            or _in_early_store(transcript)
            or super().may_hold_skill(transcript)
        )

    def summarize(self, transcript: Transcript) -> Summary:
        if not Head(Path(transcript.path)).is_sqlite:
            record = documents.opening_record(Path(transcript.path))
            whole = super().summarize(transcript)
            created = utc_time(mapping(mapping(record.get("info") or record).get("time")).get("created"))
            return Summary(whole.cwd, max(created or "", whole.started or "") or None, whole.ended, whole.lineage)
        with open_database(transcript.path) as database:
            stored = _stored(database, transcript)
            lineage = (f"{database.first_message_time(stored)}:{stored.directory}",)
        return Summary(absolute(stored.directory), utc_time(stored.created), utc_time(transcript.mtime * 1000), lineage)

    def read(self, transcript: Transcript) -> Session:
        builder = SessionBuilder(transcript)
        if Head(Path(transcript.path)).is_sqlite:
            with open_database(transcript.path) as database:
                _read_stored(builder, database, _stored(database, transcript))
        else:
            ids = CallIds()
            _read_agent(builder, *documents.read_document(builder, Path(transcript.path)), ids)
            for path in transcript.files[1:]:
                with unreadable_as_gap(builder):
                    _read_agent(builder, *documents.read_document(builder, Path(path)), ids)
        return finish(builder)


def _in_early_store(transcript: Transcript) -> bool:
    return Path(transcript.path).absolute().parent.parent.name == "session"


def _handle(path: Path, family: list[StoredSession]) -> Transcript:
    """The time and size are the session's own, so that work on another session does not change them."""
    updated = max(session.updated for session in family) / 1000
    size = sum(session.messages for session in family) * _TYPICAL_MESSAGE_BYTES
    return Transcript(HARNESS, str(path), family[0].id, (str(path),), updated, size)


def _members(paths: Iterable[Path]) -> tuple[list[Member], list[Member]]:
    """The exports and the printed runs among these files."""
    exports, streams = [], []
    for path in paths:
        with suppress(BadInputError):
            record = documents.opening_record(path)
            info = mapping(record.get("info")) or record
            if documents.is_stream_event(record):
                streams.append(Member(string(record["sessionID"]) or path.stem, path))
            elif record:
                exports.append(Member(string(info.get("id")) or path.stem, path, string(info.get("parentID"))))
    return exports, streams


def _nearby(exports: Sequence[Member]) -> set[Path]:
    folders = {member.path.parent for member in exports}
    return {
        path for folder in folders for pattern in ("ses_*.json", "subagents/*.json") for path in folder.glob(pattern)
    }


def _stored(database: Database, transcript: Transcript) -> StoredSession:
    if (stored := database.session(transcript.id)) is None:
        raise BadInputError(f"{transcript.path}: session {transcript.id} is no longer in the database")
    return stored


def _read_stored(builder: SessionBuilder, database: Database, main: StoredSession) -> None:
    ids, family = CallIds(), [main]
    for stored in family:
        info = {"id": stored.id, "parentID": stored.parent, "directory": stored.directory, "version": stored.version}
        _read_agent(builder, info, database.messages(stored), ids)
        family += [child for child in database.children(stored.id) if child.id != main.id]
    builder.session.instructions = database.instructions(main.id)
    builder.session.offered = database.offered_skills(main.id) or builder.session.offered
    if database.damaged_rows:
        builder.warn(f"{database.damaged_rows} rows of the database are damaged, so steps may be missing", gap=True)


def _read_agent(builder: SessionBuilder, info: Json, messages: Iterable[Json], ids: CallIds) -> None:
    session, name, parent = builder.session, string(info.get("id")), string(info.get("parentID"))
    cwd = absolute(string(info.get("directory") or mapping(info.get("location")).get("directory")))
    if name in ("", session.id):
        name, session.cwd, session.harness_version = MAIN, cwd, string(info.get("version")) or None
    else:
        agent, titled = builder.agent(name), _AGENT_IN_TITLE.search(string(info.get("title")))
        agent.type = string(info.get("agent")) or (titled[1] if titled else "")
        agent.parent = MAIN if parent == session.id else parent
    conversation = Conversation(builder, name, cwd, ids)
    for message in messages:
        conversation.take(message)


reader = OpencodeReader()
