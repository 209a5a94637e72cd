"""Which sessions a command is about."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from extractors.errors import BadInputError

if TYPE_CHECKING:
    from extractors.events import Session

_SECONDS = {"m": 60, "h": 3600, "d": 86400, "w": 7 * 86400}


class Selection(Struct, frozen=True):
    paths: tuple[Path, ...] = ()
    """Transcripts, databases or folders. Without any, the harnesses' own stores are searched."""
    sessions: tuple[str, ...] = ()
    """Ids, or their beginnings."""
    since: datetime | None = None
    """Inclusive."""
    until: datetime | None = None
    """Exclusive."""
    project: Path | None = None
    all_projects: bool = False
    harnesses: tuple[str, ...] = ()
    models: tuple[str, ...] = ()
    """Parts of a model's name, in any case."""

    @property
    def windowed(self) -> bool:
        return self.since is not None or self.until is not None

    def admits(self, session: Session) -> bool:
        """The filters that need the session's content: it was active in the window, and used the model."""
        if self.windowed and not self.overlaps(session.started, session.ended):
            return False
        return not self.models or self.has_model({step.model for step in session.steps if step.model})

    def overlaps(self, started: str | None, ended: str | None) -> bool:
        """Whether a stretch of time meets the window. What has no recorded time stays in."""
        first, last = recorded_time(started), recorded_time(ended)
        if self.since and last and last < self.since:
            return False
        return not (self.until and first and first >= self.until)

    def covers(self, time: str | None) -> bool:
        """Whether one step's time is in the window."""
        return not self.windowed or self.overlaps(time, time)

    def has_model(self, names: Iterable[str]) -> bool:
        return not self.models or any(part.lower() in name.lower() for name in names for part in self.models)


def parse_time(text: str, now: datetime | None = None) -> datetime:
    """An age (`90m`, `36h`, `7d`, `2w`), or an ISO 8601 date or time, local unless it names a zone."""
    try:
        if age := re.fullmatch(r"(\d+(?:\.\d+)?)([mhdw])", text.strip().lower()):
            return (now or datetime.now(UTC)) - timedelta(seconds=float(age[1]) * _SECONDS[age[2]])
        return datetime.fromisoformat(text.strip()).astimezone(UTC)
    except (ValueError, OverflowError, OSError):
        raise BadInputError(f"{text!r} is not a time: write an age such as 36h, 7d or 2w, or 2026-01-31") from None


def split_session_arguments(values: Iterable[str]) -> tuple[tuple[str, ...], tuple[Path, ...]]:
    """`--session` takes an id or a transcript's path: the ids, and the paths."""
    ids, paths = [], []
    for value in values:
        if not value.strip():
            raise BadInputError("--session needs an id, or its beginning")
        if os.path.isfile(value) or "/" in value or os.sep in value:
            paths.append(Path(value))
        else:
            ids.append(value)
    return tuple(ids), tuple(paths)


def recorded_time(text: str | None) -> datetime | None:
    try:
        time = datetime.fromisoformat(text or "")
    except ValueError:
        return None
    return time if time.tzinfo else time.replace(tzinfo=UTC)
