"""Builds records from transcripts that are already on disk."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import lru_cache, partial
from pathlib import Path

from auditor.batch import Failure, map_transcripts
from auditor.discovery import discover
from auditor.selection import Selection, recorded_time
from auditor.trace.recorder import Places, Skipped, active_skills
from auditor.trace.repository import Repository
from auditor.trace.store import Store, Stored
from extractors.errors import BadInputError
from extractors.events import Session, Step
from extractors.redaction import redact
from extractors.transcripts import EmptySessionError, Transcript, link_copies, read_session
from judges.attribution.changes import Replay
from reports.attribution.dialects import Entry, read_entry
from reports.attribution.records import OWN_KEY, Circumstances, Record, Revision, build_record
from reports.attribution.results import Backfilled

# What a hook may have been too early to see.
_SETTLED_LATER = ("step", "skill", "skill_guessed")


@dataclass(slots=True)
class _Harvest:
    cwd: str
    records: list[Record] = field(default_factory=list)
    skipped: Skipped = field(default_factory=Skipped)


def backfill(
    places: Places, selection: Selection, workers: int | None, dry_run: bool, warn: Callable[[str], None]
) -> Backfilled:
    found = discover(selection)
    for failure in found.failures:
        warn(str(failure))
    ledger = _Ledger(Store(places.root, warn), dry_run)
    result = ledger.result
    failures: list[Failure] = []
    elsewhere: Counter[str] = Counter()
    _checkout.cache_clear()
    work = partial(_harvest, places, selection)
    for _, harvest in map_transcripts(work, link_copies(found.transcripts), workers=workers, progress="Reading"):
        if isinstance(harvest, Failure):
            failures.append(harvest)
        elif harvest is not None:
            result.sessions += 1
            result.excluded += harvest.skipped.excluded
            result.outside += harvest.skipped.outside
            if harvest.skipped.outside and harvest.cwd and not places.find(harvest.cwd + "/."):
                elsewhere[harvest.cwd] += harvest.skipped.outside
            for record in harvest.records:
                ledger.take(record)
    if selection.paths and failures and len(failures) == len(found.transcripts):
        raise BadInputError(str(failures[0]))
    for failure in failures:
        warn(str(failure))
    result.other_folders = {redact(folder): changes for folder, changes in elsewhere.most_common(5)}
    return result


class _Ledger:
    """Adds to the store what it lacks."""

    def __init__(self, store: Store, dry_run: bool) -> None:
        self.result = Backfilled(dry_run=dry_run)
        self._store = store
        self._seen: set[object] = set()
        self._from_hook: dict[str, Stored] = {}
        self._paths: set[str] = set()
        for stored, entry in store.read(include_archive=True):
            self._seen.update(_identities(entry))
            if entry.captured == "hook" and stored.line is None:
                self._from_hook[entry.id] = stored

    def take(self, record: Record) -> None:
        entry = read_entry(record)
        if not self._seen.isdisjoint(_identities(entry)):
            self.result.already_recorded += 1
            if stored := self._from_hook.pop(entry.id, None):
                self._complete(stored, record)
            return
        if not self.result.dry_run:
            self._store.add(record)
        self._seen.update(_identities(entry))
        self._paths.update(each.path for each in entry.contributions)
        self.result.added += 1
        self.result.files = len(self._paths)
        self.result.lines += sum(each.lines_written for each in entry.contributions)
        self.result.file_level += any(each.file_level for each in entry.contributions)

    def _complete(self, stored: Stored, record: Record) -> None:
        early, settled = stored.data["metadata"][OWN_KEY], record["metadata"][OWN_KEY]
        if all(early.get(key) == settled.get(key) for key in _SETTLED_LATER):
            return
        for key in _SETTLED_LATER:
            early.pop(key, None)
        early.update({key: settled[key] for key in _SETTLED_LATER if key in settled})
        self.result.completed += 1
        if not self.result.dry_run:
            self._store.write(stored.file, stored.data)


def _identities(entry: Entry) -> list[object]:
    """A fork repeats its parent's calls under another session id, and may outlive the parent's transcript."""
    if entry.dialect != "adhere":
        return [entry.id]
    return [entry.id, (entry.call, entry.time, *(each.path for each in entry.contributions))]


def _harvest(places: Places, selection: Selection, transcript: Transcript) -> _Harvest | None:
    try:
        session = read_session(transcript)
    except EmptySessionError:
        if Path(transcript.path) in selection.paths and not transcript.path.endswith(".db"):
            raise
        return None
    if not selection.admits(session):
        return None
    harvest = _Harvest(session.cwd)
    places = replace(places, branch=session.branch)
    past = _Past(places, session, recorded_time(session.started) or datetime.fromtimestamp(transcript.mtime, UTC))
    replay = Replay(past.committed)
    skills = None
    for step in session.steps:
        past.time = recorded_time(step.time) or past.time
        changes = replay.changes(step)
        if not changes or step.inherited or not selection.covers(step.time):
            continue
        if admitted := places.admit(changes, harvest.skipped):
            skills = active_skills(session) if skills is None else skills
            revision = next(filter(None, (past.revision(change.path) for change in changes)), None)
            around = Circumstances(past.time, "backfill", revision, session.branch)
            if skill := skills.get(step.number):
                around = replace(around, skill=skill[0], skill_guessed=skill[1])
            harvest.records.append(build_record(session, step, admitted, around))
    return harvest


@dataclass(slots=True)
class _Past:
    """What git says of the moment that the replay has reached."""

    places: Places
    session: Session
    time: datetime

    def revision(self, path: str) -> Revision | None:
        if (found := self.places.find(path)) is None:
            return None
        if (checkout := _checkout(Path(found[0]))).in_git:
            return checkout.revision_at(self.time, self.session.branch)
        # The root's reflog says nothing of another clone, or of a worktree that is gone.
        return _checkout(self.places.root).revision_by_date(self.time, self.session.branch)

    def committed(self, path: str, _: Step) -> str | None:
        found, revision = self.places.find(path), self.revision(path)
        if found is None or revision is None or revision.source == "later":
            return None
        return _checkout(self.places.root).text_at(revision.id, found[1])


_checkout = lru_cache(maxsize=64)(Repository)
