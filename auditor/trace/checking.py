"""Validates stored records."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from pathlib import Path

from auditor.trace.store import read_records, record_files
from extractors.errors import BadInputError
from reports.attribution.dialects import dialect_of
from reports.attribution.results import Fault, Validation
from reports.attribution.validation import faults_in


def files_in(paths: Iterable[Path]) -> Iterator[Path]:
    for path in paths:
        if not path.exists():
            raise BadInputError(f"{path}: no such file or folder")
        yield from record_files(path) if path.is_dir() else [path]


def validate(files: Iterable[Path]) -> Validation:
    result = Validation()
    here = Path.cwd()
    for stored in (stored for file in dict.fromkeys(files) for stored in read_records(file)):
        faults = [("record", stored.problem.removeprefix("it "))] if stored.problem else faults_in(stored.data)
        result.records += 1
        if faults:
            result.invalid += 1
            result.older_dialects += isinstance(stored.data, dict) and dialect_of(stored.data) != "standard"
            result.faults += (Fault(stored.place(here), *fault) for fault in faults)
    return result
