"""opencode sessions in JSON files: exports, the output of `opencode run`, and the store of early releases."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from extractors.errors import BadInputError
from extractors.transcripts.builder import SessionBuilder
from extractors.transcripts.common.fields import Json, mapping, mappings, string
from extractors.transcripts.files import HEAD_BYTES, Head, open_utf8
from extractors.transcripts.records import MAX_RECORD_BYTES, decode_json, read_records

STREAM_EVENTS = ("step_start", "step_finish", "text", "reasoning", "tool_use", "error")
_EXPORT_START = re.compile(r'\s*\{\s*"info"\s*:\s*')
_MESSAGES_NEXT = re.compile(r'\s*,\s*"messages"\s*:\s*\[')


def is_export(record: Json) -> bool:
    return "id" in mapping(record.get("info")) and isinstance(record.get("messages"), list)


def is_stream_event(record: Json) -> bool:
    return record.get("type") in STREAM_EVENTS and "sessionID" in record


def is_stored_session(record: Json, path: Path) -> bool:
    """Early releases kept `storage/session/<project>/<id>.json`, with messages and parts in folders beside it."""
    return path.stem == record.get("id") and "projectID" in record and path.absolute().parent.parent.name == "session"


def export_info(head: Head) -> Json:
    """An export's `info`, taken from its first bytes so that megabytes of messages need no parsing."""
    text = head.data.decode(errors="replace")
    if start := _EXPORT_START.match(text):
        with suppress(ValueError, RecursionError):
            end = json.JSONDecoder().raw_decode(text, start.end())[1]
            if _MESSAGES_NEXT.match(text, end):
                return mapping(decode_json(text[start.end() : end]))
    return {}


def opening_record(path: Path) -> Json:
    """The first record that names the session; of an export, perhaps without its messages."""
    if "id" in (info := export_info(Head(path))):
        return {"info": info, "messages": []}
    records = read_records(path, Json, buffering=HEAD_BYTES)
    return next((row for row in records if is_export(row) or is_stream_event(row) or is_stored_session(row, path)), {})


def read_document(builder: SessionBuilder, path: Path) -> tuple[Json, list[Json]]:
    """A session's `info` and messages."""
    with open_utf8(path) as stream:
        # An export is pretty-printed, which is slow to read line by line.
        whole = decode_json(stream.read(MAX_RECORD_BYTES)) if path.suffix == ".json" else None
    records = [whole] if isinstance(whole, dict) else list(builder.records(path, Json))
    if not any(map(is_stream_event, records)) and not any(
        is_export(row) or is_stored_session(row, path) for row in records
    ):
        raise BadInputError(f"{path}: the export is cut short or damaged; export the session again")
    for record in records:
        if is_export(record):
            return record["info"], mappings(record["messages"])
        if is_stored_session(record, path):
            return record, list(_stored_messages(builder, path))
    builder.warn("the output of `opencode run` lacks the prompt, skills run as commands and subagents' work")
    return {}, _printed_messages(builder, records)


def _stored_messages(builder: SessionBuilder, session_file: Path) -> Iterator[Json]:
    storage = session_file.absolute().parents[2]
    for file in sorted((storage / "message" / session_file.stem).glob("*.json")):
        part_files = sorted((storage / "part" / file.stem).glob("*.json"))
        for info in builder.records(file, Json):
            yield {"info": info, "parts": [part for path in part_files for part in builder.records(path, Json)]}


def _printed_messages(builder: SessionBuilder, events: list[Json]) -> list[Json]:
    messages: dict[str, Json] = {}
    for event in events:
        if event.get("type") not in STREAM_EVENTS:
            builder.unknown(event.get("type"))
        elif part := mapping(event.get("part")):
            name = string(part.get("messageID"))
            info = {"id": name, "role": "assistant", "time": {"created": event.get("timestamp")}}
            messages.setdefault(name, {"info": info, "parts": []})["parts"].append(part)
    return list(messages.values())
