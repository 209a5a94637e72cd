"""Which sessions and which stretch of time `adhere bash` looks at."""

from __future__ import annotations

import os
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from msgspec.structs import replace

from auditor.discovery import Found, discover
from auditor.habits.claude_home import job_transcript
from auditor.selection import Selection
from extractors.errors import BadInputError
from extractors.transcripts import find_transcripts
from reports.habits.model import Window


@dataclass(frozen=True, slots=True)
class Choice:
    selection: Selection
    found: Found
    notices: list[str]

    @property
    def one_session(self) -> bool:
        """The user named a session, and not a place that happens to hold only one."""
        paths = self.selection.paths
        named = self.selection.sessions or (len(paths) == 1 and os.path.isfile(paths[0]))
        return bool(named) and len(self.found.transcripts) == 1

    @property
    def project(self) -> str | None:
        return str(self.found.project.root) if self.found.project else None

    @property
    def window(self) -> Window:
        since, until = self.selection.since, self.selection.until
        days = round(((until or datetime.now(UTC)) - since) / timedelta(days=1), 2) if since else None
        return Window(days, *(time.isoformat(timespec="seconds") if time else None for time in (since, until)))

    def why_empty(self, what: str) -> str:
        found = self.found
        where = f" for {found.project.root}" if found.project else ""
        hints = ["widen the window with --since"] if self.selection.windowed else []
        hints += ["look in every project with --all-projects"] if found.elsewhere else []
        when = " in the window" if self.selection.windowed else ""
        return f"No {what} were found{where}{when}" + (f"; {', or '.join(hints)}." if hints else ".")


def choose(selection: Selection, default_days: int) -> Choice:
    notices = []
    if not selection.paths and len(selection.sessions) == 1 and (linked := job_transcript(selection.sessions[0])):
        notices.append(f"{selection.sessions[0]} is a background job; reading its transcript, {linked}")
        selection = replace(selection, paths=(linked,), sessions=())
    if not (selection.paths or selection.sessions or selection.since):
        end = selection.until or datetime.now(UTC)
        earliest_end = datetime.min.replace(tzinfo=UTC) + timedelta(days=default_days + 2)
        selection = replace(selection, since=max(end, earliest_end) - timedelta(days=default_days))
    return Choice(selection, discover(selection), notices)


def protect_transcripts(*outputs: Path | None) -> None:
    """`--json x.jsonl` is an easy slip, and must not cost the user a session."""
    for output in outputs:
        try:
            is_transcript = output is not None and os.path.isfile(output) and bool(find_transcripts(output))
        except BadInputError:
            continue
        if is_transcript:
            raise BadInputError(f"{output}: it is a transcript, so it will not be overwritten")
