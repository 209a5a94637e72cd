"""The harnesses that adhere reads. A reader is imported when a file first needs it."""

from __future__ import annotations

from functools import cache
from importlib import import_module

from extractors.errors import BadInputError
from extractors.transcripts.model import Reader

# Files are sniffed in this order.
READERS = {
    "claude-code": "extractors.transcripts.claude",
    "codex": "extractors.transcripts.codex",
    "opencode": "extractors.transcripts.opencode",
    "gemini-cli": "extractors.transcripts.gemini",
    "copilot-cli": "extractors.transcripts.copilot",
    "pi": "extractors.transcripts.pi",
}
HARNESSES = tuple(READERS)


@cache
def reader_for(harness: str) -> Reader:
    if harness not in READERS:
        raise BadInputError(f"unknown harness {harness!r}; choose from {', '.join(HARNESSES)}")
    reader: Reader = import_module(READERS[harness]).reader
    return reader
