"""The `.agent-trace` folder: one record a file, older ones in `archive/`."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Any

from auditor.files import write_atomically
from auditor.trace.repository import FOLDER
from extractors.errors import BadInputError
from reports.attribution.dialects import Entry, read_entry
from reports.attribution.records import Record

_SUFFIXES = (".json", ".jsonl")


@dataclass(slots=True)
class Stored:
    """One record as it was found, or the reason why it could not be read."""

    file: Path
    line: int | None = None
    data: Any = None
    problem: str | None = None

    def place(self, start: Path) -> str:
        name = self.file.relative_to(start) if self.file.is_relative_to(start) else self.file
        return f"{name.as_posix()}:{self.line}" if self.line else name.as_posix()


class Store:
    def __init__(self, root: Path, warn: Callable[[str], None] = lambda _: None) -> None:
        self.root = root
        self.current = root / FOLDER / "traces"
        self.archived = root / FOLDER / "archive"
        self._warn = warn

    def files(self, include_archive: bool) -> list[Path]:
        # The specification's reference hook appends to one file.
        log = self.root / FOLDER / "traces.jsonl"
        found = record_files(self.current) + ([log] if log.is_file() else [])
        return found + (record_files(self.archived) if include_archive else [])

    def read(self, include_archive: bool) -> Iterator[tuple[Stored, Entry]]:
        """Every readable record. The others are reported."""
        for file in self.files(include_archive):
            archived = include_archive and file.is_relative_to(self.archived)
            for stored in read_records(file):
                try:
                    if stored.problem:
                        raise BadInputError(stored.problem)
                    entry = read_entry(stored.data)
                except BadInputError as error:
                    self._warn(f"{stored.place(self.root)}: skipped, because {error}")
                    continue
                entry.archived = archived
                yield stored, entry

    def entries(self, include_archive: bool) -> list[Entry]:
        """The records that name a file, each once, oldest first."""
        distinct: dict[str, Entry] = {}
        for _, entry in self.read(include_archive):
            if entry.contributions:
                distinct.setdefault(entry.id, entry)
        return sorted(distinct.values(), key=lambda entry: entry.order)

    def holds(self, record_id: str) -> bool:
        """Goes by file names, so that a hook need not read the store."""
        for folder in (self.current, self.archived):
            for name in os.listdir(folder) if folder.is_dir() else ():
                if f"_{record_id[:8]}" in name and name.endswith(".json") and _has_id(folder / name, record_id):
                    return True
        return False

    def add(self, record: Record) -> None:
        day, record_id = record["timestamp"][:10], record["id"]
        file = self.current / f"{day}_{record_id[:8]}.json"
        if os.path.lexists(file) and not _has_id(file, record_id):
            file = self.current / f"{day}_{record_id}.json"
        self.write(file, record, durable=False)

    def write(self, file: Path, record: Record, durable: bool = True) -> None:
        if not Path(os.path.realpath(file)).is_relative_to(os.path.realpath(self.root / FOLDER)):
            raise BadInputError(f"{file}: a link leads out of {FOLDER}, so it will not be written")
        write_atomically(file, json.dumps(record, ensure_ascii=False, indent=2) + "\n", durable=durable)

    def archive(self, before: datetime) -> tuple[int, int]:
        """Move the files whose records are all older than `before`. Returns the records moved, and those left."""
        times: dict[Path, list[datetime]] = {}
        for stored, entry in self.read(include_archive=False):
            times.setdefault(stored.file, []).append(entry.time)
        moved = 0
        for file, held in times.items():
            if max(held) < before:
                self.archived.mkdir(parents=True, exist_ok=True)
                names = (f"{file.stem}.{number}{file.suffix}" if number else file.name for number in count())
                file.rename(next(self.archived / name for name in names if not os.path.lexists(self.archived / name)))
                moved += len(held)
        return moved, sum(map(len, times.values())) - moved


def record_files(folder: Path) -> list[Path]:
    return [
        Path(place, name)
        for place, _, names in sorted(os.walk(folder))
        for name in sorted(names)
        if name.endswith(_SUFFIXES) and not name.startswith("._")
    ]


def read_records(file: Path) -> Iterator[Stored]:
    try:
        # Opening a pipe would wait for ever.
        data = file.read_bytes() if file.is_file() else None
    except OSError as error:
        yield Stored(file, problem=f"it cannot be read ({error.strerror})")
        return
    if data is None:
        yield Stored(file, problem="it is not a file")
    elif file.suffix == ".jsonl":
        yield from (_decoded(file, number, line) for number, line in enumerate(data.split(b"\n"), 1) if line.strip())
    else:
        yield _decoded(file, None, data)


def _decoded(file: Path, line: int | None, data: bytes) -> Stored:
    try:
        return Stored(file, line, json.loads(data))
    except (ValueError, RecursionError):
        return Stored(file, line, problem="it is not JSON")


def _has_id(file: Path, record_id: str) -> bool:
    return any(isinstance(each.data, dict) and each.data.get("id") == record_id for each in read_records(file))
