"""Which rollout files belong together: a thread, the threads it was forked from, and its subagents."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import islice
from pathlib import Path

from extractors.errors import BadInputError
from extractors.transcripts.common.families import Member, families, stream_transcripts
from extractors.transcripts.common.fields import Json, absolute, first_string, integer, mapping, string, utc_time
from extractors.transcripts.files import HEAD_BYTES, HEAD_RECORDS
from extractors.transcripts.model import Transcript
from extractors.transcripts.records import read_records

HARNESS = "codex"
STORE_FOLDERS = ("sessions", "archived_sessions")
STREAM_EVENTS = ("thread.started", "item.started", "item.completed")
_ROLLOUTS = "rollout-*.jsonl*"
_DAYS_SEARCHED = 14


@dataclass(frozen=True, slots=True)
class Header:
    """A file's `session_meta`."""

    path: Path
    id: str
    is_stream: bool = False
    cwd: str = ""
    started: str | None = None
    version: str = ""
    branch: str = ""
    parent: str = ""
    role: str = ""
    is_internal: bool = False
    """A thread that Codex runs for itself, such as the reviewer of approval requests."""
    forked_from: str = ""
    base: str = ""
    """The thread whose file holds this one's earlier history."""
    base_end: int | None = None
    own_start: int = 0
    """The first ordinal that a subagent did not copy from its parent."""


def read_header(path: Path) -> Header:
    for row in islice(read_records(path, Json, buffering=HEAD_BYTES), HEAD_RECORDS):
        if row.get("type") in STREAM_EVENTS:
            return Header(path, string(row.get("thread_id")) or path.stem, is_stream=True)
        if row.get("type") == "session_meta" or ("type" not in row and "id" in row):
            return _header(path, mapping(row.get("payload")) or row)
    return Header(path, _id_in_name(path))


def _header(path: Path, meta: Json) -> Header:
    source = mapping(mapping(meta.get("source")).get("subagent"))
    spawn, base = mapping(source.get("thread_spawn")), mapping(meta.get("history_base"))
    return Header(
        path,
        string(meta.get("id")) or _id_in_name(path),
        cwd=absolute(string(meta.get("cwd"))),
        started=utc_time(meta.get("timestamp")),
        version=string(meta.get("cli_version")),
        branch=string(mapping(meta.get("git")).get("branch")),
        parent=string(meta.get("parent_thread_id") or spawn.get("parent_thread_id")),
        role=first_string(meta, "agent_role", "agent_type") or string(spawn.get("agent_role")),
        is_internal="other" in source,
        forked_from=string(meta.get("forked_from_id")),
        base=string(base.get("thread_id")),
        base_end=integer(base.get("end_ordinal_exclusive")),
        own_start=integer(meta.get("subagent_history_start_ordinal")) or 0,
    )


def _id_in_name(path: Path) -> str:
    return path.name.partition(".jsonl")[0][-36:]


def headers(paths: Sequence[Path]) -> Iterator[Header]:
    for path in paths:
        try:
            yield read_header(path)
        except BadInputError:
            yield Header(path, _id_in_name(path))  # Reading it gives the message.


def group(files: Sequence[Path]) -> list[Transcript]:
    named = list(headers(files))
    threads = [header for header in named if not header.is_stream]
    nearby = list(headers(sorted(_nearby(threads) - set(files))))
    by_id = {header.id: header for header in (*nearby, *threads)}
    internal = {header.path for header in by_id.values() if header.is_internal}
    by_path = {header.path: header for header in threads}
    found = []
    for main, *children in families(_members(threads), _members(nearby)):
        paths = [main.path, *_bases(by_path[main.path], by_id)]
        paths += [child.path for child in children if child.path not in internal]
        found.append(Transcript.of(HARNESS, main.id, paths))
    streams = _members([header for header in named if header.is_stream])
    return found + stream_transcripts(HARNESS, streams, (header.id for header in threads))


def _members(threads: Sequence[Header]) -> list[Member]:
    return [Member(header.id, header.path, header.parent) for header in threads]


def _nearby(threads: Sequence[Header]) -> set[Path]:
    """A subagent's file is in the folder of the day on which it started, which may be after its parent's."""
    folders = {header.path.parent for header in threads}
    for folder in list(folders):
        with suppress(ValueError, OverflowError):
            full = folder.absolute()
            year, month, day = map(int, full.parts[-3:])
            later = (date(year, month, day) + timedelta(days) for days in range(1, _DAYS_SEARCHED))
            root = folder.parents[2] if len(folder.parts) > 3 else full.parents[2]
            folders.update(root / f"{when:%Y/%m/%d}" for when in later)
    return {path for folder in folders for path in folder.glob(_ROLLOUTS)}


def _bases(header: Header, known: dict[str, Header]) -> list[Path]:
    paths: list[Path] = []
    while header.base and (base := known.get(header.base) or _find_in_store(header.base, header.path)):
        if base.path in paths:
            break
        paths.append(base.path)
        header = base
    return paths


def _find_in_store(thread_id: str, beside: Path) -> Header | None:
    home = next((folder.parent for folder in beside.absolute().parents if folder.name in STORE_FOLDERS), None)
    paths = (path for name in STORE_FOLDERS for path in (home / name).rglob(_ROLLOUTS)) if home else ()
    return next(headers([path for path in paths if _id_in_name(path) == thread_id]), None)
