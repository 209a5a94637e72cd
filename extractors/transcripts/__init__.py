"""Finds transcripts and reads them into the event model, with one reader per harness."""

from __future__ import annotations

from extractors.events import Session
from extractors.transcripts.builder import EmptySessionError
from extractors.transcripts.copies import link_copies, mark_inherited, summary_or_blank
from extractors.transcripts.discovery import find_transcripts, store_paths, stored_transcripts
from extractors.transcripts.model import Summary, Transcript
from extractors.transcripts.registry import HARNESSES, reader_for

__all__ = [
    "HARNESSES",
    "EmptySessionError",
    "Summary",
    "Transcript",
    "find_transcripts",
    "link_copies",
    "may_hold_skill",
    "offered_skills",
    "read_session",
    "store_paths",
    "stored_transcripts",
    "summarize",
]


def read_session(transcript: Transcript) -> Session:
    """The whole session. Raises `BadInputError`, or its subclass `EmptySessionError` when there are no steps."""
    session = reader_for(transcript.harness).read(transcript)
    mark_inherited(session, transcript.earlier)
    return session


def summarize(transcript: Transcript) -> Summary:
    """The session's working directory and times, without a full read. Blank for a file that cannot be read."""
    return summary_or_blank(transcript)


def may_hold_skill(transcript: Transcript) -> bool:
    """False only when a search of the raw bytes proves that no skill was loaded."""
    return reader_for(transcript.harness).may_hold_skill(transcript)


def offered_skills(transcript: Transcript) -> list[str]:
    """`Session.offered`, without a full read where the harness allows."""
    return reader_for(transcript.harness).offered_skills(transcript)
