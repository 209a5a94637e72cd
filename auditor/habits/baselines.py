"""Saving a measurement, and reading one back to compare with."""

from __future__ import annotations

import hashlib
import json
import os
from collections import Counter
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Annotated

import msgspec

from auditor.files import write_atomically
from auditor.habits.stored import read_object, state_folder
from extractors.errors import BadInputError
from extractors.redaction import redact
from judges.habits.catalog import SHAPES
from judges.habits.model import Counts, Speaker
from reports.habits.data import counts_data, window_data
from reports.habits.model import Baseline, Measurement, Window

SCHEMA = 1
KIND = "adhere-bash-baseline"

Count = Annotated[int, msgspec.Meta(ge=0, le=10**12)]


class _Model(msgspec.Struct):
    model: str
    calls: Count
    counts: dict[str, Count]
    subagent: bool = False


class _Window(msgspec.Struct):
    days: float | None = None
    since: str | None = None
    until: str | None = None


class _File(msgspec.Struct):
    models: list[_Model]
    date: str = ""
    note: str | None = None
    version: str = ""
    window: _Window = msgspec.field(default_factory=_Window)
    gates: list[str] = []
    instructions: dict[str, str] = {}


def default_path() -> Path:
    return state_folder() / f"{date.today()}.json"


def check_free(path: Path, force: bool) -> None:
    if os.path.isdir(path):
        raise BadInputError(f"{path}: it is a folder; give the baseline a file name, or put --save-baseline last")
    if os.path.lexists(path) and not force:
        raise BadInputError(f"{path}: it exists; choose another name, or replace it with --force")


def protect_baselines(*outputs: Path | None) -> None:
    """Only `--save-baseline --force` may replace a baseline."""
    for output in filter(os.path.isfile, filter(None, outputs)):
        with suppress(OSError), output.open("rb") as file:
            if f'"{KIND}"'.encode() in file.read(200):
                raise BadInputError(f"{output}: it is a baseline, so it will not be overwritten")


def save_baseline(path: Path, measurement: Measurement, note: str, force: bool) -> None:
    instructions = dict(sorted(measurement.instructions.items()))
    digest = hashlib.sha256(" ".join(sorted(set(instructions.values()))).encode()).hexdigest()[:16]
    data = {
        "schema": SCHEMA,
        "kind": KIND,
        "date": str(date.today()),
        "note": redact(note),
        "version": measurement.version,
        "window": window_data(measurement.window),
        "gates": measurement.gates,
        "instructions_hash": digest if instructions else None,
        "instructions": {redact(name): value for name, value in instructions.items()},
        "models": [
            {"model": redact(speaker.model), "subagent": speaker.subagent, **counts_data(counts)}
            for speaker, counts in measurement.speakers.items()
        ],
    }
    # Reading takes a while, and another run may have taken the name meanwhile.
    check_free(path, force)
    write_atomically(path, json.dumps(data, indent=2) + "\n")


def find_baseline(given: Path) -> Path:
    """A path, or the name of a baseline in the default folder."""
    candidates = (given, state_folder() / given, state_folder() / f"{given}.json")
    return next(filter(os.path.exists, candidates), given)


def load_baseline(path: Path) -> Baseline:
    """Fields and shapes that a later release added are passed over."""
    data = read_object(path, "a baseline")
    schema = data.get("schema")
    if data.get("kind") != KIND:
        raise BadInputError(f"{path}: not a baseline; write one with `adhere bash --save-baseline FILE`")
    if type(schema) not in (int, float):
        raise BadInputError(f"{path}: damaged baseline: its schema must be a number")
    if schema != SCHEMA:
        raise BadInputError(f"{path}: a baseline of schema {schema}, but this adhere reads schema {SCHEMA}; upgrade it")
    try:
        stored = msgspec.convert(data, _File, strict=False)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise BadInputError(f"{path}: damaged baseline: {error}") from None
    speakers = {}
    for row in stored.models:
        speaker = Speaker(row.model, row.subagent)
        if speaker in speakers:
            raise BadInputError(f"{path}: damaged baseline: it lists {speaker} twice")
        if any(hits > row.calls for hits in row.counts.values()):
            raise BadInputError(f"{path}: damaged baseline: {speaker} has more hits than calls")
        speakers[speaker] = Counts(row.calls, Counter({k: v for k, v in row.counts.items() if k in SHAPES}))
    window = Window(stored.window.days, stored.window.since, stored.window.until)
    note = stored.note or ""
    return Baseline(str(path), stored.date, note, stored.version, window, stored.gates, stored.instructions, speakers)
