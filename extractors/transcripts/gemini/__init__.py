"""Reads Gemini CLI: chat files in JSONL or the older single JSON, and stream-json output."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path, PurePosixPath

from extractors.errors import BadInputError
from extractors.events import MAIN, Session
from extractors.transcripts.builder import SessionBuilder
from extractors.transcripts.common.calls import PATH_KEYS, CallIds
from extractors.transcripts.common.families import Member, families, stream_transcripts
from extractors.transcripts.common.fields import Json, absolute, between, first_string, mapping, mappings, string, texts
from extractors.transcripts.common.finish import finish, unreadable_as_gap
from extractors.transcripts.files import HEAD_BYTES, HEAD_RECORDS, Head
from extractors.transcripts.gemini.chat import Chat, messages_of
from extractors.transcripts.gemini.stream import read_stream
from extractors.transcripts.model import Reader, Transcript
from extractors.transcripts.records import read_records

HARNESS = "gemini-cli"


class GeminiReader(Reader):
    skill_marks = (b"activate_skill", b"SKILL.md")

    def sniff(self, head: Head) -> bool:
        return (b'"sessionId"' in head.data or b'"init"' in head.data) and any(map(_is_header, head.records))

    def stores(self, home: Path, environ: Mapping[str, str]) -> list[Path]:
        return [Path(environ.get("GEMINI_CLI_HOME") or home) / ".gemini" / "tmp"]

    def group(self, files: Sequence[Path]) -> list[Transcript]:
        chats: list[Member] = []
        streams: list[Member] = []
        for path in files:
            header = _header(path)
            name = first_string(header, "sessionId", "session_id") or path.stem
            parent = path.absolute().parent.name if header.get("kind") == "subagent" else ""
            (streams if "type" in header else chats).append(Member(name, path, parent))
        # Resuming an older chat copies it to JSONL and leaves the JSON file behind.
        current = {chat.path for chat in chats}
        chats = [chat for chat in chats if chat.path.with_name(chat.path.name + "l") not in current]
        nearby = [
            Member(path.stem, path, chat.id)
            for chat in chats
            if chat.id.replace("-", "").isalnum()
            for path in sorted((chat.path.parent / chat.id).glob("*.json*"))
            if path not in current
        ]
        found = [
            Transcript.of(HARNESS, main.id, [main.path, *(child.path for child in rest)])
            for main, *rest in families(chats, nearby)
        ]
        return found + stream_transcripts(HARNESS, streams, (chat.id for chat in chats))

    def read(self, transcript: Transcript) -> Session:
        builder, ids = SessionBuilder(transcript), CallIds()
        header = _header(Path(transcript.path))
        if "type" in header:
            read_stream(builder, chain.from_iterable(builder.records(path, Json) for path in transcript.files))
            return finish(builder)
        messages = messages_of(builder, builder.records(transcript.path, Json))
        builder.session.cwd = _project(Path(transcript.path), header, messages)
        Chat(builder, MAIN, ids).take_all(messages)
        for path in map(Path, transcript.files[1:]):
            with unreadable_as_gap(builder):
                agent = string(_header(path).get("sessionId")) or path.stem
                Chat(builder, agent, ids).take_all(messages_of(builder, builder.records(path, Json)))
        return finish(builder)


def _is_header(row: Json) -> bool:
    return ("sessionId" in row and "projectHash" in row) or (row.get("type") == "init" and "session_id" in row)


def _header(path: Path) -> Json:
    with suppress(BadInputError):  # Reading the rest gives the message.
        return next(filter(_is_header, islice(read_records(path, Json, buffering=HEAD_BYTES), HEAD_RECORDS)), {})
    return {}


def _project(path: Path, header: Json, messages: list[Json]) -> str:
    """The working directory. A chat file names it only in passing, and older ones keep just its hash."""
    for folder in path.absolute().parents[1:3]:
        with suppress(OSError):
            return absolute((folder / ".project_root").read_text("utf-8", errors="replace").strip())
    opening = "".join(texts(messages[0].get("content"))) if messages else ""
    if opening.startswith("<session_context>") and (listed := between(opening, "Workspace Directories:**\n  - ", "\n")):
        return absolute(listed)
    calls = [call for message in messages for call in mappings(message.get("toolCalls"))]
    for call in calls:
        asked, resolved = (first_string(mapping(call.get(key)), *PATH_KEYS) for key in ("args", "resultDisplay"))
        if asked and absolute(resolved).endswith(f"/{absolute(asked)}"):
            return absolute(resolved).removesuffix(f"/{absolute(asked)}")
    named = {first_string(mapping(call.get(key)), *PATH_KEYS) for call in calls for key in ("args", "resultDisplay")}
    folders = {str(folder) for name in named for folder in PurePosixPath(name[:4096]).parents}
    wanted = header.get("projectHash")
    return next((folder for folder in folders if hashlib.sha256(folder.encode()).hexdigest() == wanted), "")


reader = GeminiReader()
