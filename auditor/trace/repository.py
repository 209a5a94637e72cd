"""The repository that records are about: its root, its files, and what git knows of its past."""

from __future__ import annotations

import os
import re
import subprocess
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from auditor.project import git_root
from reports.attribution.records import Revision

FOLDER = ".agent-trace"
LARGEST_FILE = 8_000_000
GIT_SECONDS = 60
_COMMIT = re.compile(r"[0-9a-fA-F]{7,64}")
_REFLOG_LINE = re.compile(r"^([0-9a-f]+) \S*@\{(\d+)\}$", re.MULTILINE)
# A git hook sets these, and they would point every command at the hook's repository.
_REDIRECTS = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR")


@dataclass(frozen=True, slots=True)
class Rename:
    old: str
    new: str
    time: datetime


class Repository:
    """A git work tree, or a plain folder. Where git is missing or refuses, it knows nothing of the past."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.in_git = os.path.exists(root / ".git")
        self._reflog: list[tuple[int, str]] | None = None
        self._commits: dict[str | None, list[tuple[int, str]]] = {}

    @classmethod
    def around(cls, folder: Path) -> Repository:
        folder = Path(os.path.realpath(folder))
        with_store = (place for place in (folder, *folder.parents) if os.path.isdir(place / FOLDER))
        return cls(git_root(folder) or next(with_store, folder))

    def head(self) -> Revision | None:
        commit = self._ask("rev-parse", "--verify", "--quiet", "HEAD").strip()
        return Revision(commit, "head") if commit else None

    def branch(self) -> str | None:
        return self._ask("symbolic-ref", "--quiet", "--short", "HEAD").strip() or None

    def revision_at(self, time: datetime, branch: str | None) -> Revision | None:
        """What was checked out at `time`, as nearly as can still be told."""
        if self._reflog is None:
            lines = _REFLOG_LINE.findall(self._ask("log", "--walk-reflogs", "--date=unix", "--format=%H %gd", "HEAD"))
            self._reflog = sorted(((int(when), commit) for commit, when in reversed(lines)), key=_when)
        if index := bisect_right(self._reflog, time.timestamp(), key=_when):
            return Revision(self._reflog[index - 1][1], "reflog")
        return self.revision_by_date(time, branch)

    def revision_by_date(self, time: datetime, branch: str | None) -> Revision | None:
        commits = self._commits_on(branch) or self._commits_on(None)
        if index := bisect_right(commits, time.timestamp(), key=_when):
            return Revision(commits[index - 1][1], "date")
        return Revision(commits[0][1], "later") if commits else None

    def text_at(self, revision: str, path: str) -> str | None:
        if not _COMMIT.fullmatch(revision):
            return None
        return _as_text(self._run("cat-file", "blob", f"{revision}:{path}"))

    def text_of(self, path: str) -> str | None:
        """Today's content. None for what is gone, binary, huge, a link, or outside the root."""
        try:
            file = os.path.normpath(self.root / path)
            if os.path.realpath(file) != file or not Path(file).is_relative_to(self.root) or not os.path.isfile(file):
                return None
            with open(file, "rb") as stream:
                return _as_text(stream.read(LARGEST_FILE + 1))
        except (OSError, ValueError):
            return None

    def files(self) -> list[str]:
        """Every file that git does not ignore."""
        if listed := self._ask("ls-files", "-z", "--cached", "--others", "--exclude-standard"):
            return sorted(set(listed.split("\0")) - {""})
        found = []
        for folder, folders, names in os.walk(self.root):
            folders[:] = [name for name in folders if name not in (".git", "node_modules", FOLDER)]
            found += [Path(folder, name).relative_to(self.root).as_posix() for name in names]
        return sorted(found)

    def renames(self, since: datetime) -> list[Rename]:
        """Committed and staged renames."""
        options = ("-z", "--find-renames", "--diff-filter=R", "--name-status")
        log = self._ask("log", f"--since={since:%Y-%m-%dT%H:%M:%SZ}", "--format=%ct", *options)
        return [*_renames_in(log), *_renames_in(self._ask("diff", "--cached", *options))]

    def _commits_on(self, branch: str | None) -> list[tuple[int, str]]:
        if branch not in self._commits:
            reference = f"refs/heads/{branch}" if branch else "HEAD"
            lines = self._ask("rev-list", "--first-parent", "--timestamp", reference, "--").splitlines()
            commits = [(int(when), commit) for when, _, commit in (line.partition(" ") for line in reversed(lines))]
            self._commits[branch] = sorted(commits, key=_when)
        return self._commits[branch]

    def _ask(self, *arguments: str) -> str:
        return os.fsdecode(self._run(*arguments) or b"")

    def _run(self, *arguments: str) -> bytes | None:
        if not self.in_git:
            return None
        environment = {name: value for name, value in os.environ.items() if name not in _REDIRECTS}
        try:
            return subprocess.run(
                ["git", "-C", str(self.root), "-c", "log.showSignature=false", *arguments],
                stdin=subprocess.DEVNULL,
                capture_output=True,
                env=environment,
                timeout=GIT_SECONDS,
                check=True,
            ).stdout
        except (OSError, ValueError, subprocess.SubprocessError):
            return None


def _when(commit: tuple[int, str]) -> int:
    return commit[0]


def _as_text(data: bytes | None) -> str | None:
    if data is None or len(data) > LARGEST_FILE or b"\0" in data[:8000]:
        return None
    return data.decode("utf-8", "replace")


def _renames_in(listing: str) -> Iterator[Rename]:
    time = datetime.now(UTC)
    fields = iter(listing.split("\0"))
    for field in fields:
        if field.strip().isdigit():
            # A commit's time is cut to the second.
            time = datetime.fromtimestamp(int(field) + 1, UTC)
        elif field.strip().startswith("R"):
            yield Rename(next(fields, ""), next(fields, ""), time)
