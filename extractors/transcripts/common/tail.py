"""When a JSONL transcript ends, without reading all of it."""

from __future__ import annotations

import os

from extractors.transcripts.common.fields import Json, mapping, utc_time
from extractors.transcripts.records import decode_json, read_records

_TAIL_BYTES = 32 << 10


def last_timestamp(path: str) -> str | None:
    """The `timestamp` of the last row that has one."""
    try:
        with open(path, "rb") as file:
            file.seek(max(0, file.seek(0, os.SEEK_END) - _TAIL_BYTES))
            lines = file.read().split(b"\n")
    except OSError:
        lines = []  # Reading it below gives the message.
    for line in reversed(lines):
        if line.startswith(b"{") and (time := utc_time(mapping(decode_json(line)).get("timestamp"))):
            return time
    # The file is compressed, in another encoding, or ends in one very long row.
    last = None
    for row in read_records(path, Json):
        last = row.get("timestamp") or last
    return utc_time(last)
