"""Reads Codex: rollout files in direct and code mode, and the output of `codex exec --json`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path

from extractors.events import MAIN, Session
from extractors.transcripts.builder import SessionBuilder
from extractors.transcripts.codex import rollouts
from extractors.transcripts.codex.rollouts import Header, read_header
from extractors.transcripts.codex.stream import read_stream
from extractors.transcripts.codex.thread import Thread
from extractors.transcripts.common.calls import CallIds
from extractors.transcripts.common.fields import Json, integer
from extractors.transcripts.common.finish import finish, unreadable_as_gap
from extractors.transcripts.common.tail import last_timestamp
from extractors.transcripts.files import Head
from extractors.transcripts.model import Reader, Summary, Transcript

_MARKS = (b'"session_meta"', b'"response_item"', b'"thread.started"', b'"item.completed"', b'"record_type"')


class CodexReader(Reader):
    skill_marks = (b"SKILL.md", b"<skill>")

    def sniff(self, head: Head) -> bool:
        return any(mark in head.data for mark in _MARKS) and any(map(_is_codex_row, head.records))

    def stores(self, home: Path, environ: Mapping[str, str]) -> list[Path]:
        root = Path(environ.get("CODEX_HOME") or home / ".codex")
        return [root / name for name in rollouts.STORE_FOLDERS]

    def group(self, files: Sequence[Path]) -> list[Transcript]:
        return rollouts.group(files)

    def summarize(self, transcript: Transcript) -> Summary:
        header = read_header(Path(transcript.path))
        lineage = tuple(filter(None, (header.id, header.base, header.forked_from)))
        return Summary(header.cwd, header.started, last_timestamp(transcript.path), lineage)

    def read(self, transcript: Transcript) -> Session:
        builder = SessionBuilder(transcript)
        main, *others = rollouts.headers([Path(path) for path in transcript.files])
        if main.is_stream:
            read_stream(builder, transcript.files)
            return finish(builder)
        session, ids = builder.session, CallIds()
        session.cwd, session.harness_version, session.branch = main.cwd, main.version or None, main.branch or None
        history = _history(builder, main, {header.id: header for header in others})
        _read_thread(builder, MAIN, history, ids)
        earlier = {header.id for header, _ in history}
        for child in others:
            if child.id not in earlier:
                with unreadable_as_gap(builder):
                    _read_subagent(builder, child, child.parent if child.parent not in ("", main.id) else MAIN, ids)
        return finish(builder)


def _is_codex_row(row: Json) -> bool:
    if row.get("type") in ("session_meta", "response_item"):
        return isinstance(row.get("payload"), dict)
    return row.get("type") in rollouts.STREAM_EVENTS or row == {"record_type": "state"}


def _history(builder: SessionBuilder, main: Header, known: dict[str, Header]) -> list[tuple[Header, int | None]]:
    """The files that hold a thread, oldest first, each with the ordinal at which the next one takes over."""
    history: list[tuple[Header, int | None]] = [(main, None)]
    while (fork := history[0][0]).base:
        if (base := known.pop(fork.base, None)) is None:
            builder.warn(f"forked from thread {fork.base}, whose file holds its start and was not found", gap=True)
            break
        history.insert(0, (base, fork.base_end))
    return history


def _read_thread(builder: SessionBuilder, agent: str, files: list[tuple[Header, int | None]], ids: CallIds) -> None:
    thread = Thread(builder, agent, ids)
    for header, end in files:
        for index, row in enumerate(builder.records(header.path, Json)):
            ordinal = integer(row.get("ordinal")) or index
            if index == 0 or (ordinal >= header.own_start and (end is None or ordinal < end)):
                thread.take(row)
    thread.finish()


def _read_subagent(builder: SessionBuilder, child: Header, parent: str, ids: CallIds) -> None:
    agent = builder.agent(child.id)
    agent.type, agent.parent = child.role, parent
    _read_thread(builder, child.id, [(child, None)], ids)
    if child.forked_from and not child.own_start:
        # Older files do not say where the copy of the parent's history ends.
        copied = {step.key for step in builder.steps_of(parent)}
        steps = builder.steps_of(child.id)
        last_copy = max((index for index, step in enumerate(steps) if step.key in copied), default=-1)
        del steps[: last_copy + 1]


reader = CodexReader()
