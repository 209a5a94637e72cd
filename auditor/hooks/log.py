"""The hooks' log: one redacted line for each fault."""

from __future__ import annotations

import os
import time
import traceback
from pathlib import Path

import click

from auditor.hooks.state import state_folder
from extractors.errors import AdhereError
from extractors.redaction import excerpt

MAX_BYTES = 256_000
LINE_LENGTH = 600


def log_path() -> Path:
    return state_folder() / "hooks.log"


def append(hook: str, error: BaseException) -> None:
    path = log_path()
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.is_file() and path.stat().st_size > MAX_BYTES:
        path.replace(path.with_suffix(".log.1"))
    now = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
    with path.open("a", encoding="utf-8") as log:
        log.write(f"{now} {hook}: {excerpt(_cause(error), LINE_LENGTH)}\n")


def last_fault() -> str | None:
    try:
        lines = log_path().read_text(encoding="utf-8", errors="replace").splitlines()
    except OSError:
        return None
    return excerpt(lines[-1], LINE_LENGTH) if lines else None


def _cause(error: BaseException) -> str:
    if isinstance(error, click.ClickException):
        return error.format_message()
    if isinstance(error, AdhereError | OSError):
        return str(error)
    frames = traceback.extract_tb(error.__traceback__)[-3:]
    places = " < ".join(f"{os.path.basename(frame.filename)}:{frame.lineno}" for frame in reversed(frames))
    return f"{type(error).__name__} at {places}: {error}"
