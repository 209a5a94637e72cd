"""Reading the JSON files that people write or keep: where they live, and one-line errors."""

from __future__ import annotations

import json
import os
import sys
from pathlib import Path
from typing import Any

from extractors.errors import BadInputError

MAX_BYTES = 16 << 20


def state_folder() -> Path:
    return _folder("XDG_STATE_HOME", "LOCALAPPDATA", ".local/state")


def config_folder() -> Path:
    return _folder("XDG_CONFIG_HOME", "APPDATA", ".config")


def _folder(variable: str, on_windows: str, under_home: str) -> Path:
    # Not platformdirs: on macOS it would choose ~/Library, where nobody keeps files to edit.
    chosen = os.environ.get(variable) or (os.environ.get(on_windows) if sys.platform == "win32" else None)
    return Path(chosen or Path.home() / under_home) / "adhere"


def read_object(path: Path, what: str) -> dict[str, Any]:
    """The JSON object in a file. `what` names the file's purpose in a message, as in "a baseline"."""
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadInputError(f"{path}: cannot be read: {error.strerror or error}") from None
    if len(raw) > MAX_BYTES:
        raise BadInputError(f"{path}: too large to be {what}")
    # PowerShell's `>` writes UTF-16.
    text = raw.decode(json.detect_encoding(raw), "replace")
    if not text.strip():
        raise BadInputError(f"{path}: the file is empty, so it is not {what}")
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        raise BadInputError(f"{path}: not valid JSON at line {error.lineno}, column {error.colno}") from None
    except (RecursionError, ValueError):
        raise BadInputError(f"{path}: nested too deeply, or holds too long a number, to be {what}") from None
    if not isinstance(data, dict):
        raise BadInputError(f"{path}: not {what}, which is a JSON object")
    return data
