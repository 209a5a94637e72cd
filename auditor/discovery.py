"""From a selection to the transcripts that may belong to it, without reading their steps."""

from __future__ import annotations

import heapq
import os
import re
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from auditor.batch import Failure
from auditor.project import Project
from auditor.selection import Selection, recorded_time
from extractors.errors import BadInputError
from extractors.transcripts import HARNESSES, Transcript, find_transcripts, stored_transcripts, summarize

CANDIDATES_SHOWN = 6


class Found(Struct):
    transcripts: list[Transcript] = []
    """Newest first. `Selection.admits` has the last word on each, once it is read."""
    failures: list[Failure] = []
    """Files that could not be opened, and PATHs that are no transcripts."""
    project: Project | None = None
    """The project that the search was limited to."""
    elsewhere: int = 0
    """Sessions left out because they belong to other projects."""


def discover(selection: Selection) -> Found:
    """Raises `BadInputError` when no PATH is usable, or when an id names no session or several."""
    found = candidates(selection)
    inside = [each for each in found.transcripts if belongs(each, found.project)]
    found.elsewhere, found.transcripts = len(found.transcripts) - len(inside), inside
    return found


def candidates(selection: Selection) -> Found:
    """`discover` without the project filter, for a caller that will take only the start of `latest_first`."""
    harnesses = sorted({_harness_named(name) for name in selection.harnesses})
    found = _in_paths(selection.paths) if selection.paths else _in_stores(harnesses)
    transcripts = [each for each in found.transcripts if not harnesses or each.harness in harnesses]
    if selection.project:
        found.project = Project.at(selection.project)
    elif not (selection.paths or selection.sessions or selection.all_projects):
        found.project = Project.around(Path.cwd())
    if selection.sessions:
        transcripts = _with_ids(transcripts, selection.sessions)
    if selection.since:
        # A file last written before the window holds nothing from inside it.
        earliest = selection.since.timestamp()
        transcripts = [each for each in transcripts if not 0 < each.mtime < earliest]
    found.transcripts = sorted(transcripts, key=lambda each: (-each.mtime, each.path, each.id))
    return found


def latest_first(found: Found, *, in_stores: bool = True) -> Iterator[Transcript]:
    """The project's candidates by their last recorded step, counting the others in `found.elsewhere`.

    A file's time is only an upper bound on that, since copying, restoring or renaming a session moves it.
    In a store it still spares opening the files that are too old to come next. Elsewhere it can be anything.
    """
    waiting: list[tuple[float, int, Transcript]] = []
    for position, transcript in enumerate(found.transcripts):
        while in_stores and waiting and -waiting[0][0] >= transcript.mtime:
            yield heapq.heappop(waiting)[2]
        summary = summarize(transcript)
        if found.project and not found.project.holds(summary.cwd):
            found.elsewhere += 1
            continue
        ended = recorded_time(summary.ended)
        heapq.heappush(waiting, (-(ended.timestamp() if ended else transcript.mtime), position, transcript))
    yield from (transcript for _, _, transcript in sorted(waiting))


def belongs(transcript: Transcript, project: Project | None) -> bool:
    return project is None or project.holds(summarize(transcript).cwd)


def _in_stores(harnesses: list[str]) -> Found:
    unreadable: list[str] = []
    transcripts = stored_transcripts(harnesses, warnings=unreadable)
    return Found(transcripts, [_failure(message) for message in unreadable])


def _in_paths(paths: tuple[Path, ...]) -> Found:
    distinct: dict[tuple[str, str], Transcript] = {}
    unusable: list[str] = []
    unreadable: list[str] = []
    for path in paths:
        try:
            for transcript in find_transcripts(path, unreadable):
                place = os.path.realpath(transcript.path) if len(paths) > 1 else transcript.path
                distinct.setdefault((place, transcript.id), transcript)
        except BadInputError as error:
            unusable.append(str(error) + _meant(path))
    if len(unusable) == len(paths):
        raise BadInputError("; ".join(unusable[:CANDIDATES_SHOWN]))
    return Found(list(distinct.values()), [_failure(message) for message in unusable + unreadable])


def _meant(path: Path) -> str:
    """What to type instead, for a PATH that looks like a skill or a session's id."""
    if path.name.lower() == "skill.md":
        return ". For a skill's own text, use `adhere directives`"
    if re.fullmatch(r"[0-9a-f][0-9a-f-]{3,}|ses_\w+", str(path)) and not os.path.lexists(path):
        return f". For a session's id, use --session {path}"
    return ""


def _failure(message: str) -> Failure:
    path, _, cause = message.partition(": ")
    return Failure(path, cause)


def _with_ids(transcripts: list[Transcript], prefixes: tuple[str, ...]) -> list[Transcript]:
    known = {each.id for each in transcripts}
    wanted = set()
    for prefix in prefixes:
        matches = [prefix] if prefix in known else sorted(each for each in known if each.startswith(prefix))
        if not matches:
            raise BadInputError(f"no session's id begins with {prefix!r}; `adhere sessions` lists them")
        if len(matches) > 1:
            shown = ", ".join(matches[:CANDIDATES_SHOWN]) + (", ..." if len(matches) > CANDIDATES_SHOWN else "")
            raise BadInputError(f"{len(matches)} sessions have an id that begins with {prefix!r}: {shown}")
        wanted.add(matches[0])
    return [each for each in transcripts if each.id in wanted]


def _harness_named(name: str) -> str:
    """A harness's full name, from any beginning that only it has."""
    matches = [known for known in HARNESSES if known.startswith(name.lower())]
    if name.lower() in matches:
        return name.lower()
    if len(matches) != 1:
        raise BadInputError(f"{name!r} is not a harness: choose from {', '.join(HARNESSES)}")
    return matches[0]
