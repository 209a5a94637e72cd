"""Finds a project's adhere.toml and gives its settings."""

from __future__ import annotations

import os
from pathlib import Path

from msgspec import Struct

from auditor.overrides import Override
from auditor.project import git_root

FILE_NAME = "adhere.toml"


class Config(Struct, frozen=True):
    folder: Path
    """Where the file is or would be. Review marks are kept beside it."""
    path: Path | None = None
    overrides: tuple[Override, ...] = ()
    judge: object = None
    """As written; `JudgeSettings.resolve` checks it."""
    shell_gates: tuple[str, ...] = ()
    trace_exclude: tuple[str, ...] = ()


def load_config(start: Path | None = None, file: Path | None = None) -> Config:
    """The settings in `file`, else in the nearest adhere.toml at or above `start` (the current folder)."""
    folder = Path(os.path.abspath(start or "."))
    nearest = (place / FILE_NAME for place in (folder, *folder.parents))
    path = file or next((each for each in nearest if os.path.isfile(each)), None)
    if path is None:
        return Config(git_root(folder) or folder)
    from auditor.config_file import read_config

    return read_config(path)
