"""The runs that `timeline` and `claims` are about."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from auditor.discovery import candidates, latest_first
from auditor.selection import Selection
from extractors.errors import BadInputError
from extractors.events import Session
from extractors.transcripts import EmptySessionError, read_session


def chosen_runs(selection: Selection, latest: bool, warn: Callable[[str], None]) -> Iterator[Session]:
    """Every session that a PATH, an id or a window names; otherwise, or with `latest`, only the newest.

    Raises `BadInputError` when there is none.
    """
    found = candidates(selection)
    for failure in found.failures:
        warn(str(failure))
    only_one = latest or not (selection.paths or selection.sessions or selection.windowed)
    any_found = False
    for transcript in latest_first(found, in_stores=not selection.paths):
        try:
            session = read_session(transcript)
        except BadInputError as error:
            if len(found.transcripts) == 1 and (selection.paths or selection.sessions):
                raise
            if selection.paths or not isinstance(error, EmptySessionError):
                warn(str(error))
            continue
        if selection.admits(session):
            any_found = True
            for warning in session.warnings:
                warn(f"{session.id}: {warning}")
            yield session
            if only_one:
                return
    if not any_found:
        place = f" for {found.project.root}" if found.project else ""
        raise BadInputError(f"no such run is recorded{place}: give a PATH, or see `adhere sessions --all-projects`")
