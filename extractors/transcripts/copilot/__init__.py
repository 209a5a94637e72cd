"""Reads Copilot CLI's `events.jsonl`, and the same events as printed by `--output-format json`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from extractors.errors import BadInputError
from extractors.events import Session
from extractors.transcripts.builder import SessionBuilder
from extractors.transcripts.common.fields import Json, absolute, mapping, string, utc_time
from extractors.transcripts.common.finish import finish
from extractors.transcripts.common.tail import last_timestamp
from extractors.transcripts.copilot.log import EventLog
from extractors.transcripts.files import HEAD_BYTES, HEAD_RECORDS, Head
from extractors.transcripts.model import Reader, Summary, Transcript
from extractors.transcripts.records import read_records

HARNESS = "copilot-cli"
_TELLING_EVENTS = ("session.start", "user.message", "assistant.message", "tool.execution_start")


class CopilotReader(Reader):
    skill_marks = (b"skill.invoked", b"skill-context", b"SKILL.md")

    def sniff(self, head: Head) -> bool:
        return b'"data"' in head.data and any(
            row.get("type") in _TELLING_EVENTS and isinstance(row.get("data"), dict) for row in head.records
        )

    def stores(self, home: Path, environ: Mapping[str, str]) -> list[Path]:
        if chosen := environ.get("COPILOT_HOME"):
            return [Path(chosen) / "session-state"]
        moved = [Path(environ[name]) for name in ("XDG_STATE_HOME", "XDG_CONFIG_HOME") if environ.get(name)]
        return [root / ".copilot" / "session-state" for root in (home, *moved)]

    def group(self, files: Sequence[Path]) -> list[Transcript]:
        return [Transcript.of(HARNESS, _session_id(path), [path]) for path in files]

    def summarize(self, transcript: Transcript) -> Summary:
        start = _start(Path(transcript.path))
        cwd = absolute(string(mapping(mapping(start.get("data")).get("context")).get("cwd")))
        lineage = tuple(filter(None, (transcript.id, string(start.get("id")))))
        return Summary(cwd, utc_time(start.get("timestamp")), last_timestamp(transcript.path), lineage)

    def read(self, transcript: Transcript) -> Session:
        builder = SessionBuilder(transcript)
        log = EventLog(builder)
        for event in builder.records(transcript.path, Json):
            log.take(event)
        return finish(builder)


def _start(path: Path) -> Json:
    with suppress(BadInputError):  # Reading the rest gives the message.
        rows = islice(read_records(path, Json, buffering=HEAD_BYTES), HEAD_RECORDS)
        return next((row for row in rows if row.get("type") == "session.start"), {})
    return {}


def _session_id(path: Path) -> str:
    named = path.absolute().parent.name if path.stem == "events" else path.stem
    return string(mapping(_start(path).get("data")).get("sessionId")) or named


reader = CopilotReader()
