"""A project: a git repository with all its worktrees, or else a plain folder."""

from __future__ import annotations

import os
from pathlib import Path

from msgspec import Struct


class Project(Struct, frozen=True):
    root: Path
    folders: tuple[str, ...]
    """The root and the other worktrees, in the form that `holds` compares."""

    @classmethod
    def around(cls, folder: Path) -> Project:
        """The repository that encloses `folder`."""
        folder = Path(os.path.abspath(folder))
        return cls.at(git_root(folder) or folder)

    @classmethod
    def at(cls, folder: Path) -> Project:
        """`folder` itself and, if it is in a repository, the same place in every worktree."""
        folder = Path(os.path.abspath(folder))
        places = [folder]
        if root := git_root(folder):
            places += [worktree / folder.relative_to(root) for worktree in _worktrees(root)]
        spellings = {_comparable(text) for place in places for text in (str(place), os.path.realpath(place))}
        return cls(folder, tuple(sorted(spellings)))

    def holds(self, cwd: str) -> bool:
        return bool(cwd) and _comparable(cwd).startswith(self.folders)


def git_root(folder: Path) -> Path | None:
    return next((place for place in (folder, *folder.parents) if os.path.exists(place / ".git")), None)


def _worktrees(root: Path) -> list[Path]:
    """Read from git's own files: starting git would double the time of a small audit's search."""
    common = root / ".git"
    if pointer := _first_line(common).removeprefix("gitdir:").strip():
        private = root / pointer
        common = Path(os.path.normpath(private / _first_line(private / "commondir")))
    found = [common.parent] if common.name == ".git" else []
    for record in sorted(common.glob("worktrees/*/gitdir")):
        if pointer := _first_line(record):
            found.append(Path(os.path.normpath(record.parent / pointer)).parent)
    return found


def _first_line(path: Path) -> str:
    try:
        with path.open(encoding="utf-8", errors="replace") as lines:
            return lines.readline(4096).strip()
    except OSError:
        return ""


def _comparable(folder: str) -> str:
    return os.path.normcase(folder).replace("\\", "/").rstrip("/") + "/"
