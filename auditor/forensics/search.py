"""Searches many transcripts. A first pass finds the runs that match; only those shown are described."""

from __future__ import annotations

import shlex
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from auditor.batch import Failure, map_transcripts
from auditor.discovery import Found, discover
from auditor.selection import Selection
from extractors.errors import BadInputError
from extractors.events import MAIN, Session, Step
from extractors.transcripts import EmptySessionError, Transcript, read_session
from extractors.transcripts.files import Head, holds_any
from judges.forensics.filters import StepFilter
from reports.forensics.model import SessionList, SessionRow
from reports.forensics.views import Views


class Hit(NamedTuple):
    ended: str
    agent: str


@dataclass(frozen=True, slots=True)
class Search:
    selection: Selection
    steps: StepFilter
    subagents: bool = False
    """Give each subagent a row too. Its steps count in its session's row either way."""

    def hits(self, session: Session) -> list[Hit]:
        if not self.selection.admits(session):
            return []
        hits = []
        for agent in (MAIN, *(session.agents if self.subagents else ())):
            steps = _steps_of(session, agent)
            if steps and self.steps.search(steps, session.cwd) is not None:
                hits.append(Hit(next((step.time for step in reversed(steps) if step.time), ""), agent))
        return hits

    def row(self, session: Session, agent: str, chosen_by: list[str]) -> SessionRow:
        steps = _steps_of(session, agent)
        flags = ["--agent", agent] if agent != MAIN else []
        if self.steps.path is not None:
            flags += ["--file", self.steps.path]
        elif self.steps.text is not None:
            flags += ["--grep", self.steps.text]
        elif self.steps.errors:
            flags.append("--errors")
        following = shlex.join(["adhere", "timeline", *chosen_by, *flags])
        return Views(session).row(agent, steps, self.steps.search(steps, session.cwd) or [], following)


def find_runs(
    search: Search, limit: int, workers: int | None, warn: Callable[[str], None]
) -> tuple[SessionList, Found]:
    """The newest `limit` runs that match. Raises `BadInputError` if no transcript in a PATH could be read."""
    found = discover(search.selection)
    hits: list[tuple[Hit, Transcript]] = []
    failures = []
    work = partial(_hits_in, search, search.steps.marks())
    for transcript, result in map_transcripts(work, found.transcripts, workers=workers, progress="Searching"):
        if isinstance(result, Failure):
            failures.append(result)
        else:
            hits += [(hit, transcript) for hit in result]
    if search.selection.paths and failures and len(failures) == len(found.transcripts):
        raise BadInputError(str(failures[0]))
    for failure in found.failures + failures:
        warn(str(failure))
    hits.sort(key=lambda pair: pair[0].ended, reverse=True)
    shown: dict[Transcript, list[str]] = {}
    for hit, transcript in hits[:limit]:
        shown.setdefault(transcript, []).append(hit.agent)
    rows: list[SessionRow] = []
    for _, described in map_transcripts(partial(_rows_in, search, shown), list(shown), workers=workers):
        if isinstance(described, Failure):
            warn(str(described))
        else:
            rows += described
    return SessionList(len(hits), sorted(rows, key=lambda row: row.ended or "", reverse=True)), found


def _steps_of(session: Session, agent: str) -> list[Step]:
    return session.steps if agent == MAIN else [step for step in session.steps if step.agent == agent]


def _is_database(transcript: Transcript) -> bool:
    return Head(Path(transcript.path)).is_sqlite


def _hits_in(search: Search, marks: list[bytes], transcript: Transcript) -> list[Hit]:
    # A database's text may be split across pages, or still be in its write-ahead log.
    if marks and not _is_database(transcript) and not any(holds_any(file, marks) for file in transcript.files):
        return []
    try:
        return search.hits(read_session(transcript))
    except EmptySessionError:
        if Path(transcript.path) in search.selection.paths and not _is_database(transcript):
            raise
        return []


def _rows_in(search: Search, shown: dict[Transcript, list[str]], transcript: Transcript) -> list[SessionRow]:
    session = read_session(transcript)
    chosen_by = ["--session", session.id]
    if search.selection.paths:
        chosen_by = [transcript.path, *(chosen_by if _is_database(transcript) else [])]
    return [search.row(session, agent, chosen_by) for agent in shown[transcript]]
