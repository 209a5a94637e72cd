"""Lays the store's records over the repository's files as they are today."""

from __future__ import annotations

import os
from collections.abc import Sequence
from datetime import datetime

from auditor.trace.repository import FOLDER, Rename, Repository
from extractors.errors import BadInputError
from extractors.redaction import excerpt
from judges.attribution.blame import Edit, blame
from judges.attribution.diff import ADDED, CONTEXT, KEPT, Hunk, split_lines
from judges.attribution.exclusions import Exclusions
from judges.attribution.marks import marks_of
from reports.attribution import views
from reports.attribution.dialects import Contribution, Entry
from reports.attribution.records import timestamp
from reports.attribution.results import Blame, Compliance, Excluded, Listing, Stats
from reports.attribution.views import Owner, Owners


class Survey:
    def __init__(self, repository: Repository, entries: Sequence[Entry], exclusions: Exclusions) -> None:
        """`entries` are oldest first."""
        self._repository = repository
        self._entries = entries
        self._exclusions = exclusions
        self._histories = _histories(repository, entries)
        self._paths = {id(each): path for path, history in self._histories.items() for _, each in history}

    def find(self, path: str, since: datetime | None, until: datetime | None) -> Listing:
        """The records of a file, under its former names too, or of a folder. An empty path means all."""

        def is_wanted(each: Contribution) -> bool:
            return not path or any(f"{name}/".startswith(path + "/") for name in (each.path, self._path_today(each)))

        rows = [
            views.record_row(entry, wanted)
            for entry in self._between(since, until)
            if (wanted := list(filter(is_wanted, entry.contributions)))
        ]
        return Listing(len(rows), rows)

    def blame(self, path: str) -> Blame:
        if self._exclusions.covers(path):
            raise BadInputError(f"{path}: the path is excluded, so nothing is recorded about it")
        text = self._repository.text_of(path)
        if text is None:
            exists = os.path.lexists(self._repository.root / path)
            raise BadInputError(f"{path}: {'it is not a text file under 8 MB' if exists else 'no such file'}")
        return views.blame_view(path, text, self._owners(path, text), len(self._histories.get(path, ())))

    def stats(self, since: datetime | None, until: datetime | None) -> Stats:
        return views.stats(self._between(since, until), self._recorded_files(), self._path_today)

    def report(self, since: datetime | None, until: datetime | None) -> Compliance:
        recorded = self._recorded_files()
        present = [path for path in self._repository.files() if not path.startswith(FOLDER + "/")]
        admitted = [path for path in present if not self._exclusions.covers(path)]
        others = (self._repository.text_of(path) for path in admitted if path not in recorded)
        sizes = [len(split_lines(text)) for text in others if text is not None]
        blamed = [recorded[path] for path in admitted if path in recorded]
        head = self._repository.head()
        named = sorted(excerpt(path) for path in self._histories if self._exclusions.covers(path))
        return Compliance(
            repository=self._repository.root.name,
            revision=head.id if head else None,
            since=timestamp(since) if since else None,
            until=timestamp(until) if until else None,
            text_files=len(blamed) + len(sizes),
            lines=views.count_lines(blamed, unrecorded=sum(sizes)),
            totals=views.stats(self._between(since, until), recorded, self._path_today),
            exclusions=Excluded(list(self._exclusions.patterns), len(present) - len(admitted), named),
        )

    def _between(self, since: datetime | None, until: datetime | None) -> list[Entry]:
        return [entry for entry in self._entries if (since or entry.time) <= entry.time <= (until or entry.time)]

    def _path_today(self, contribution: Contribution) -> str:
        return self._paths[id(contribution)]

    def _recorded_files(self) -> dict[str, Owners]:
        texts = (
            (path, self._repository.text_of(path)) for path in self._histories if not self._exclusions.covers(path)
        )
        return {path: self._owners(path, text) for path, text in texts if text is not None}

    def _owners(self, path: str, text: str) -> Owners:
        history = self._histories.get(path, [])
        origins = blame(split_lines(text), [self._edit(*pair) for pair in history])
        owners = {origin: Owner(*history[origin.edit], origin.altered) for origin in set(origins) if origin}
        # Only an agent's line becomes `mixed`; who altered another is not known.
        kept = {origin: owner for origin, owner in owners.items() if not owner.altered or owner.contributor == "mixed"}
        return [kept.get(origin) if origin else None for origin in origins]

    def _edit(self, entry: Entry, each: Contribution) -> Edit:
        if entry.dialect == "adhere":
            only_moved = each.moved_from is not None and not each.hunks
            return Edit(each.hunks, complete=only_moved or not each.file_level)
        # The older dialects' ranges are known to be wrong, and do not hold at their revision.
        if entry.dialect == "standard" and entry.revision and each.ranges:
            marks = marks_of(split_lines(self._repository.text_at(entry.revision, each.path) or ""))
            hunks = [_hunk_at(marks, start, end) for start, end in sorted(each.ranges) if end <= len(marks)]
            return Edit(hunks, complete=len(hunks) == len(each.ranges))
        return Edit((), complete=False)


def _hunk_at(marks: list[str], start: int, end: int) -> Hunk:
    numbers = range(max(start - CONTEXT, 1), min(end + CONTEXT, len(marks)) + 1)
    return Hunk(numbers[0], [(ADDED if start <= number <= end else KEPT) + marks[number - 1] for number in numbers])


def _histories(repository: Repository, entries: Sequence[Entry]) -> dict[str, list[tuple[Entry, Contribution]]]:
    """What was done to each file, oldest first, under the name that it has today."""
    pairs = [(entry, each) for entry in entries for each in entry.contributions]
    renames = [Rename(each.moved_from, each.path, entry.time) for entry, each in pairs if each.moved_from]
    moves = {(rename.old, rename.new) for rename in renames}
    if any(not os.path.lexists(repository.root / path) for path in {each.path for _, each in pairs}):
        since = entries[0].time
        renames += (each for each in reversed(repository.renames(since)) if (each.old, each.new) not in moves)
    renames.sort(key=lambda rename: rename.time)
    # Going back in time, each rename says what became of the file that had the old name until then.
    became: dict[str, str] = {}
    histories: dict[str, list[tuple[Entry, Contribution]]] = {}
    for entry, each in reversed(pairs):
        while renames and renames[-1].time >= entry.time:
            rename = renames.pop()
            if os.path.lexists(repository.root / (name := became.get(rename.new, rename.new))):
                became[rename.old] = name
        histories.setdefault(became.get(each.path, each.path), []).append((entry, each))
    return {path: history[::-1] for path, history in histories.items()}
