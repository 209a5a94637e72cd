"""A handle on one recorded session, and what a harness's reader must provide."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec import Struct

from extractors.events import Session
from extractors.transcripts.files import Head, holds_any


class Transcript(Struct, frozen=True):
    """Where one main session is stored. Cheap to make, hashable and picklable."""

    harness: str
    path: str
    """The main file, or the database."""
    id: str
    """Unique among the harness's transcripts; `Session.id` is the same."""
    files: tuple[str, ...] = ()
    """Every file that reading it opens: the main file first, then its subagents'."""
    mtime: float = 0.0
    size: int = 0
    earlier: tuple[Transcript, ...] = ()
    """Sessions that this one may have copied steps from; set by `link_copies`."""

    @classmethod
    def of(cls, harness: str, session_id: str, files: Sequence[Path]) -> Transcript:
        """A handle on these files, the main one first."""
        mtime, size = 0.0, 0
        for file in files:
            try:
                status = file.stat()
            except OSError:
                continue  # Reading it gives the message.
            mtime, size = max(mtime, status.st_mtime), size + status.st_size
        return cls(harness, str(files[0]), session_id, tuple(map(str, files)), mtime, size)


class Summary(Struct, frozen=True):
    """What can be known about a session without reading all of it."""

    cwd: str = ""
    started: str | None = None
    ended: str | None = None
    lineage: tuple[str, ...] = ()
    """Sessions that share one of these marks may share steps: the first step's key, a fork's origin, its own id."""


class Reader(ABC):
    """One harness's formats. Its module exposes an instance as `reader`."""

    skill_marks: tuple[bytes, ...] = ()
    """A transcript that holds none of these loaded no skill. Empty means that bytes cannot tell."""

    @abstractmethod
    def sniff(self, head: Head) -> bool:
        """Whether this file is a main or subagent transcript of this harness, told by its content."""

    @abstractmethod
    def stores(self, home: Path, environ: Mapping[str, str]) -> list[Path]:
        """The folders or databases where the harness keeps its sessions, whether or not they exist."""

    @abstractmethod
    def group(self, files: Sequence[Path]) -> list[Transcript]:
        """One handle per main session among these sniffed files.

        A main file's subagents are looked up on disk, since the user may have named the main file alone.
        A subagent's file whose parent is not among `files` is a transcript of its own.
        """

    @abstractmethod
    def read(self, transcript: Transcript) -> Session:
        """The whole session, made with a `SessionBuilder`."""

    def summarize(self, transcript: Transcript) -> Summary:
        """Override this with something cheaper than a full read."""
        session = self.read(transcript)
        first_key = next((step.key for step in session.steps if step.key), None)
        return Summary(session.cwd, session.started, session.ended, (first_key,) if first_key else ())

    def may_hold_skill(self, transcript: Transcript) -> bool:
        return not self.skill_marks or any(holds_any(file, self.skill_marks) for file in transcript.files)

    def offered_skills(self, transcript: Transcript) -> list[str]:
        return self.read(transcript).offered
