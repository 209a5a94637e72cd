"""The expectations file: a JSON map from shape to direction."""

from __future__ import annotations

import difflib
import os
from pathlib import Path

from auditor.habits.stored import config_folder, read_object
from extractors.errors import BadInputError
from judges.habits.catalog import SHAPES
from judges.habits.expectations import Direction

SCHEMA = 1
"""A file that names no `schema` is of this one."""


def default_expectations() -> Path | None:
    path = config_folder() / "expectations.json"
    return path if os.path.exists(path) else None


def load_expectations(path: Path) -> dict[str, Direction]:
    data = read_object(path, "a map of expectations")
    if data.get("kind"):
        raise BadInputError(f"{path}: not a map of expectations; give a baseline to --compare")
    if (schema := data.pop("schema", SCHEMA)) != SCHEMA:
        raise BadInputError(f"{path}: it is of schema {schema!r:.20}, but this adhere reads schema {SCHEMA}")
    known = {shape.lower(): shape for shape in SHAPES}
    expected = {}
    for name, value in data.items():
        if (shape := known.get(name.strip().lower())) is None:
            close = difflib.get_close_matches(name[:40], SHAPES, n=1)
            hint = f"did you mean {close[0]!r}?" if close else "`adhere bash --expectations example` prints a start"
            raise BadInputError(f"{path}: {name!r:.60} is not a shape; {hint}")
        try:
            expected[shape] = Direction(str(value).strip().lower())
        except ValueError:
            raise BadInputError(f"{path}: {shape}: write down, not-up or zero, not {value!r:.40}") from None
    return expected
