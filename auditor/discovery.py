"""From a selection to the transcripts that may belong to it, without reading their steps."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from pathlib import Path

from auditor.batch import Failure
from auditor.project import Project
from auditor.selection import Selection
from extractors.errors import BadInputError
from extractors.transcripts import HARNESSES, Transcript, find_transcripts, stored_transcripts

CANDIDATES_SHOWN = 6


@dataclass(slots=True)
class Found:
    transcripts: list[Transcript] = field(default_factory=list)
    """Newest first. `Selection.admits` has the last word on each, once it is read."""
    failures: list[Failure] = field(default_factory=list)
    """The PATHs that could not be used, when others could."""
    project: Project | None = None
    """The project that the search was limited to."""
    elsewhere: int = 0
    """Sessions left out because they belong to other projects."""


def discover(selection: Selection) -> Found:
    """Raises `BadInputError` when no PATH is usable, or when an id names no session or several."""
    harnesses = {_harness_named(name) for name in selection.harnesses}
    found = _in_paths(selection.paths) if selection.paths else Found(list(stored_transcripts()))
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
        transcripts = [each for each in transcripts if each.mtime >= earliest]
    if found.project:
        inside = [each for each in transcripts if found.project.holds(each.cwd)]
        found.elsewhere, transcripts = len(transcripts) - len(inside), inside
    found.transcripts = sorted(transcripts, key=lambda each: (-each.mtime, str(each.path), each.id))
    return found


def _in_paths(paths: tuple[Path, ...]) -> Found:
    found = Found()
    distinct: dict[tuple[str, str], Transcript] = {}
    for path in paths:
        try:
            for transcript in find_transcripts(path):
                place = os.path.realpath(transcript.path) if len(paths) > 1 else str(transcript.path)
                distinct.setdefault((place, transcript.id), transcript)
        except BadInputError as error:
            found.failures.append(Failure(str(path), str(error).removeprefix(f"{path}: ")))
    if len(found.failures) == len(paths):
        raise BadInputError("; ".join(map(str, found.failures[:CANDIDATES_SHOWN])))
    found.transcripts = list(distinct.values())
    return found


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
