"""Reads a record in any known dialect: the specification's, its reference hook's, and the Agent Trace skill's."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from extractors.errors import BadInputError
from judges.attribution.diff import ADDED, KEPT, REMOVED, Hunk
from reports.attribution.records import OWN_KEY, OWN_SCHEMA

CONTRIBUTORS = ("ai", "mixed", "human", "unknown")
_PSEUDO_FILES = (".shell-history", ".sessions", ".unknown")
_COMMIT = re.compile(r"[0-9a-fA-F]{7,64}")


@dataclass(slots=True)
class Contribution:
    """What one contributor did to one file."""

    path: str
    contributor: str = "unknown"
    model: str | None = None
    model_verified: bool = True
    ranges: list[tuple[int, int]] = field(default_factory=list)
    file_level: bool = False
    """The file was touched, and the lines are not known."""
    inferred: bool = False
    deleted: bool = False
    moved_from: str | None = None
    hunks: list[Hunk] = field(default_factory=list)
    description: str | None = None

    @property
    def lines_written(self) -> int:
        if self.hunks:
            return sum(line[0] == ADDED for hunk in self.hunks for line in hunk.lines)
        return sum(end - start + 1 for start, end in self.ranges)


@dataclass(slots=True)
class Entry:
    """A record, whatever its dialect."""

    id: str
    time: datetime
    dialect: str
    """`adhere`, `standard`, `reference-hook` or `skill`."""
    contributions: list[Contribution]
    revision: str | None = None
    branch: str | None = None
    harness: str | None = None
    tool_used: str | None = None
    session: str | None = None
    call: str | None = None
    step: int | None = None
    skill: str | None = None
    skill_guessed: bool = False
    captured: str | None = None
    archived: bool = False

    @property
    def order(self) -> tuple[datetime, str, int, str]:
        return self.time, self.session or "", self.step or 0, self.id


def read_entry(record: Any) -> Entry:
    """Raises `BadInputError` for what is no record at all. Fields of the wrong type are passed over."""
    if not isinstance(record, dict) or not isinstance(record.get("files"), list) or not _text(record, "id"):
        raise BadInputError("it is not an Agent Trace record")
    metadata, vcs = _table(record, "metadata"), _table(record, "vcs")
    own = _table(metadata, OWN_KEY)
    if own.get("schema") != OWN_SCHEMA:
        own = {}
    contributions = [each for file in _tables(record, "files") for each in _contributions(file, _table(own, "files"))]
    commit = _text(vcs, "commit") or ""
    return Entry(
        id=record["id"],
        time=_time(record),
        dialect="adhere" if own else dialect_of(record),
        contributions=contributions,
        revision=_text(vcs, "revision") or (commit if _COMMIT.fullmatch(commit) else None),
        branch=_text(own, "branch") or _text(vcs, "branch"),
        harness=_text(_table(record, "tool"), "name"),
        tool_used=_text(own or _table(metadata, "dev.taisun"), "tool_used") or _text(metadata, "tool_name"),
        session=_text(own, "session") or _text(metadata, "session_id") or _text(metadata, "conversation_id"),
        call=_text(own, "call") or _text(metadata, "tool_use_id"),
        step=_integer(own, "step"),
        skill=_text(own, "skill"),
        skill_guessed=own.get("skill_guessed") is True,
        captured=_text(own, "captured"),
    )


def dialect_of(record: dict[str, Any]) -> str:
    conversations = (each for file in _tables(record, "files") for each in _tables(file, "conversations"))
    if "commit" in _table(record, "vcs") or any("contributor_type" in each for each in conversations):
        return "skill"
    return "reference-hook" if record.get("version") == "1.0" else "standard"


def _time(record: dict[str, Any]) -> datetime:
    try:
        time = datetime.fromisoformat((_text(record, "timestamp") or "").upper())
        return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        raise BadInputError("its timestamp is not a time") from None


def _contributions(file: dict[str, Any], own_files: dict[str, Any]) -> list[Contribution]:
    path = _text(file, "path")
    if not path or path in _PSEUDO_FILES:
        return []
    found = [each for conversation in _tables(file, "conversations") for each in _of_conversation(path, conversation)]
    if path in own_files and found:
        first, details = found[0], _table(own_files, path)
        first.file_level, first.inferred = details.get("file_level") is True, details.get("inferred") is True
        first.deleted, first.moved_from = details.get("deleted") is True, _text(details, "moved_from")
        first.hunks = [hunk for hunk in map(_hunk, _tables(details, "hunks")) if hunk.lines]
    return found or [Contribution(path.replace("\\", "/"), file_level=True)]


def _of_conversation(path: str, conversation: dict[str, Any]) -> list[Contribution]:
    by_author: dict[tuple[str, str | None], Contribution] = {}
    for span in _tables(conversation, "ranges") or [{}]:
        author = _table(span, "contributor") or _table(conversation, "contributor")
        kind = _text(author, "type") or _text(conversation, "contributor_type")
        verified = _text(author, "model_id")
        key = (kind if kind in CONTRIBUTORS else "unknown", verified or _text(conversation, "model"))
        if key not in by_author:
            by_author[key] = Contribution(path.replace("\\", "/"), *key, model_verified=key[1] == verified)
            by_author[key].description = _text(conversation, "description")
        start, end = _integer(span, "start_line"), _integer(span, "end_line")
        if start and end and 1 <= start <= end:
            by_author[key].ranges.append((start, end))
        else:
            by_author[key].file_level = True
    return list(by_author.values())


def _hunk(stored: dict[str, Any]) -> Hunk:
    marks = [mark for mark in (_text(stored, "marks") or "").split() if mark[0] in (KEPT, ADDED, REMOVED) and mark[1:]]
    return Hunk(max(_integer(stored, "line") or 0, 0), marks)


def _table(owner: dict[str, Any], key: str) -> dict[str, Any]:
    return value if isinstance(value := owner.get(key), dict) else {}


def _tables(owner: dict[str, Any], key: str) -> list[dict[str, Any]]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value := owner.get(key), list) else []


def _text(owner: dict[str, Any], key: str) -> str | None:
    return value if isinstance(value := owner.get(key), str) and value else None


def _integer(owner: dict[str, Any], key: str) -> int | None:
    return value if type(value := owner.get(key)) is int else None
