"""opencode's SQLite store, read without changing it and without access to its credentials."""

from __future__ import annotations

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from extractors.errors import BadInputError
from extractors.events import Document
from extractors.transcripts.common.fields import Json, absolute, first_string, mapping, mappings, string
from extractors.transcripts.records import decode_json

_READABLE_TABLES = frozenset(
    {"sqlite_master", "session", "message", "part"}
    | {"session_v2", "session_message", "session_part", "instruction_state", "instruction_blob"}
)
# A session that an upgrade left in both schemas is read from the newer, which comes last.
_MESSAGE_TABLES = {"session": "message", "session_v2": "session_message"}
_SESSION_COLUMNS = "id, parent_id, directory, version, time_created, time_updated"


@dataclass(slots=True)
class StoredSession:
    id: str
    parent: str
    directory: str
    version: str
    created: int
    updated: int
    table: str
    messages: int = 0


@contextmanager
def open_database(path: str | Path) -> Iterator[Database]:
    try:
        with closing(_connect(Path(path).absolute())) as connection:
            connection.text_factory = lambda data: data.decode(errors="replace")
            connection.execute("BEGIN")  # One snapshot, however much opencode writes meanwhile.
            connection.set_authorizer(_authorize)
            yield Database(connection)
    except sqlite3.Error as error:
        raise BadInputError(f"{path}: the database cannot be read: {error}") from error


def _connect(path: Path) -> sqlite3.Connection:
    """SQLite's plain read-only mode makes -wal and -shm files where they are missing, or fails if it cannot."""
    real = os.path.realpath(path)
    has_log, has_index = os.path.exists(f"{real}-wal"), os.path.exists(f"{real}-shm")
    if not has_log:
        return sqlite3.connect(f"{path.as_uri()}?mode=ro&immutable=1", uri=True)
    if has_index:
        return sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)
    # A log that nobody has open, as in a backup: exclusive mode keeps its index in memory, and takes no real lock.
    unlocked = "win32-none" if os.name == "nt" else "unix-none"
    connection = sqlite3.connect(f"{path.as_uri()}?mode=ro&vfs={unlocked}", uri=True)
    connection.execute("PRAGMA locking_mode=EXCLUSIVE")
    return connection


def _authorize(action: int, table: str | None, *_: str | None) -> int:
    if action == sqlite3.SQLITE_READ:
        return sqlite3.SQLITE_OK if table in _READABLE_TABLES else sqlite3.SQLITE_DENY
    return sqlite3.SQLITE_OK if action in (sqlite3.SQLITE_SELECT, sqlite3.SQLITE_FUNCTION) else sqlite3.SQLITE_DENY


class Database:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self.query = connection.execute
        self.damaged_rows = 0
        self._tables = {name for (name,) in self.query("SELECT name FROM sqlite_master WHERE type = 'table'")}
        self._schemas = [table for table, messages in _MESSAGE_TABLES.items() if {table, messages} <= self._tables]

    @property
    def is_opencode(self) -> bool:
        return "session_v2" in self._schemas or ("session" in self._schemas and "part" in self._tables)

    def sessions(self) -> list[StoredSession]:
        """Every session that has messages."""
        found: dict[str, StoredSession] = {}
        for table in self._schemas:
            totals = f"SELECT session_id, count(*), max(time_updated) FROM {_MESSAGE_TABLES[table]} GROUP BY 1"
            activity = {name: (count, updated) for name, count, updated in self.query(totals)}
            for session in self._select(table, "1"):
                if session.id in activity:
                    session.messages, updated = activity[session.id]
                    session.updated = max(session.updated, _number(updated))
                    found[session.id] = session
        return list(found.values())

    def session(self, session_id: str) -> StoredSession | None:
        return next(iter(self._with_messages("id", session_id)), None)

    def children(self, session_id: str) -> list[StoredSession]:
        return self._with_messages("parent_id", session_id)

    def _with_messages(self, column: str, value: str) -> list[StoredSession]:
        found: dict[str, StoredSession] = {}
        for table in self._schemas:
            has_messages = f"EXISTS (SELECT 1 FROM {_MESSAGE_TABLES[table]} WHERE session_id = {table}.id)"
            found |= {session.id: session for session in self._select(table, f"{column} = ? AND {has_messages}", value)}
        return list(found.values())

    def _select(self, table: str, condition: str, *values: str) -> list[StoredSession]:
        rows = self.query(f"SELECT {_SESSION_COLUMNS} FROM {table} WHERE {condition} ORDER BY time_created", values)
        return [
            StoredSession(
                string(name), string(parent), string(folder), string(version), _number(start), _number(end), table
            )
            for name, parent, folder, version, start, end in rows
        ]

    def first_message_time(self, session: StoredSession) -> object:
        order = "seq" if session.table == "session_v2" else "time_created, id"
        select = f"SELECT data FROM {_MESSAGE_TABLES[session.table]} WHERE session_id = ? ORDER BY {order} LIMIT 1"
        return mapping(self._decode(self.query(select, (session.id,)).fetchone()[0]).get("time")).get("created")

    def messages(self, session: StoredSession) -> Iterator[Json]:
        """The messages, shaped as in an export."""
        return self._flat_messages(session.id) if session.table == "session_v2" else self._nested_messages(session.id)

    def _nested_messages(self, session_id: str) -> Iterator[Json]:
        parts = self._parts("SELECT message_id, data FROM part WHERE session_id = ? ORDER BY id", session_id)
        select = "SELECT id, data FROM message WHERE session_id = ? ORDER BY time_created, id"
        for name, data in self.query(select, (session_id,)):
            yield {"info": {**self._decode(data), "id": name}, "parts": parts.get(name, [])}

    def _flat_messages(self, session_id: str) -> Iterator[Json]:
        # The parts of a reply that is still being written are kept apart.
        live = "SELECT message_id, data FROM session_part WHERE session_id = ? ORDER BY ordinal"
        parts = self._parts(live, session_id) if "session_part" in self._tables else {}
        select = "SELECT id, type, data FROM session_message WHERE session_id = ? ORDER BY seq"
        for name, kind, data in self.query(select, (session_id,)):
            message = {**self._decode(data), "id": name, "type": kind}
            if name in parts and not message.get("content"):
                message["content"] = parts[name]
            yield message

    def _parts(self, select: str, session_id: str) -> dict[str, list[Json]]:
        parts: dict[str, list[Json]] = {}
        for message_id, data in self.query(select, (session_id,)):
            if part := self._decode(data):
                parts.setdefault(message_id, []).append(part)
        return parts

    def _decode(self, data: object) -> Json:
        value = decode_json(data) if isinstance(data, (str, bytes)) else None
        self.damaged_rows += not isinstance(value, dict)
        return mapping(value)

    def instructions(self, session_id: str) -> list[Document]:
        files = self._context(session_id, "core/instructions")
        return [Document(absolute(string(file.get("path"))), string(file.get("content")).strip()) for file in files]

    def offered_skills(self, session_id: str) -> list[str]:
        return [first_string(skill, "id", "name") for skill in self._context(session_id, "core/skill-guidance")]

    def _context(self, session_id: str, key: str) -> list[Json]:
        if not {"instruction_state", "instruction_blob"} <= self._tables:
            return []
        state = self._value("SELECT current_values FROM instruction_state WHERE session_id = ?", session_id)
        return mappings(
            self._value("SELECT value FROM instruction_blob WHERE hash = ?", string(mapping(state).get(key)))
        )

    def _value(self, select: str, key: str) -> Any:
        row = self.query(select, (key,)).fetchone()
        return decode_json(row[0]) if row and isinstance(row[0], (str, bytes)) else None


def _number(value: object) -> int:
    return int(value) if isinstance(value, (int, float)) else 0
