"""Turns the calls of a session into records for one repository."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from auditor.project import Project
from auditor.trace.repository import Repository
from extractors.events import Session
from extractors.redaction import redact
from extractors.shell.paths import resolve
from judges.attribution.changes import Change
from judges.attribution.exclusions import Exclusions

_WORKTREE_FOLDERS = (".claude/worktrees/", ".worktrees/")


@dataclass(slots=True)
class Skipped:
    """Counts of changes to a file."""

    excluded: int = 0
    outside: int = 0


@dataclass(frozen=True, slots=True)
class Places:
    """Maps the paths in a transcript to paths from the repository's root."""

    root: Path
    folders: tuple[str, ...]
    """Each spelling of the root and its worktrees, the longest first, since one may lie inside another."""
    exclusions: Exclusions = field(default_factory=Exclusions)
    branch: str | None = None
    """The session's, after which a worktree is often named."""

    @classmethod
    def of(cls, repository: Repository, exclusions: Exclusions, recorded_roots: Sequence[str] = ()) -> Places:
        others = (os.path.normcase(resolve(folder)).replace("\\", "/").rstrip("/") + "/" for folder in recorded_roots)
        folders = {*Project.at(repository.root).folders, *others}
        return cls(repository.root, tuple(sorted(folders, key=len, reverse=True)), exclusions)

    def find(self, path: str) -> tuple[str, str] | None:
        """The folder that holds a recorded path, and the path from there."""
        for spelling in _spellings(path):
            comparable = os.path.normcase(spelling).replace("\\", "/")
            if folder := next((folder for folder in self.folders if comparable.startswith(folder)), None):
                inner = spelling[len(folder) :]
                # git forgets a worktree once it is removed.
                if (nested := self._worktree_in(inner)) and not os.path.exists(folder + nested):
                    return folder + nested, inner[len(nested) :]
                return folder, inner
        return None

    def admit(self, changes: Sequence[Change], skipped: Skipped) -> list[Change]:
        """The changes that may be recorded, with paths from the root."""
        admitted = []
        for change in changes:
            if (found := self.find(change.path)) is None:
                skipped.outside += 1
            elif self._is_sensitive(path := found[1]):
                skipped.excluded += 1
            elif change.located or not os.path.isdir(self.root / path):
                source = self.find(change.moved_from) if change.moved_from else None
                moved_from = source[1] if source and not self._is_sensitive(source[1]) else None
                admitted.append(replace(change, path=path, moved_from=moved_from))
        return admitted

    def _worktree_in(self, path: str) -> str | None:
        for parent in _WORKTREE_FOLDERS:
            if path.startswith(parent):
                if self.branch and path.startswith(named := f"{parent}{self.branch}/"):
                    return named
                return path[: path.find("/", len(parent)) + 1]
        return None

    def _is_sensitive(self, path: str) -> bool:
        return self.exclusions.covers(path) or redact(path) != path


def active_skills(session: Session) -> dict[int, tuple[str, bool]]:
    """For each step in a skill's scope, the innermost skill, and whether it is in scope only by a guess."""
    from extractors.skills import recover

    active: dict[int, tuple[str, bool]] = {}
    for activation in recover(session):
        for step in activation.steps:
            guessed = step.number > activation.sure_until
            if not guessed or active.get(step.number, ("", True))[1]:
                active[step.number] = (activation.name, guessed)
    return active


def _spellings(path: str) -> Iterator[str]:
    yield path
    if os.path.isabs(path) and path.isprintable():
        yield os.path.realpath(path).replace("\\", "/")
