"""Which folder a word names on the recorded machine, and whether it is the session's own repository."""

from __future__ import annotations

import re
from functools import lru_cache

from extractors.shell.model import Word
from extractors.shell.paths import home_of, is_absolute, resolve
from extractors.shell.state import written_path

LONGEST_PATH = 4096

_WORKTREE = re.compile(r"(.+?)/\.claude/worktrees/[^/]+")
_MOUNTED_DRIVE = re.compile(r"(?:/mnt|/cygdrive)?/([A-Za-z])(?=/|$)")
_GLOB = re.compile(r"[*?\[]")
_QUOTED = re.compile(r"""'[^']*+'|"[^"]*+"|\\.""")


class Places:
    def __init__(self, root: str, cwd: str) -> None:
        """`root` is where the session began, and `cwd` is where this call did."""
        root, cwd = resolve(root or cwd), resolve(cwd or root)
        self.home = home_of(cwd) if home_of(cwd) != "~" else home_of(root)
        roots = [root] if root else []
        for folder in (root, cwd):
            if worktree := _WORKTREE.match(folder):
                roots += [worktree[0], worktree[1]]
        self.roots = frozenset(map(comparable, roots))

    def locate(self, word: Word, cwd: str, globs: bool = False) -> str | None:
        """The absolute path that `word` names from `cwd`, or None if the record does not show it."""
        path = written_path(word)
        if word.pattern is not None or len(cwd) > LONGEST_PATH or (not globs and _has_glob(word)):
            return None
        if path.startswith("~") and word.raw.startswith(("'~", '"~', "\\~")):
            path = "./" + path
        elif path.startswith("~") and (self.home == "~" or path[1:2] not in ("", "/")):
            return None
        return resolve(path, cwd, self.home) if cwd or is_absolute(path) else None

    def is_own(self, path: str) -> bool:
        return comparable(path) in self.roots


@lru_cache(maxsize=256)
def places_of(root: str, cwd: str) -> Places:
    return Places(root, cwd)


def comparable(path: str) -> str:
    """One spelling for a resolved path. A Windows drive has four, and ignores case."""
    if mounted := _MOUNTED_DRIVE.match(path):
        path = f"{mounted[1]}:{path[mounted.end() :]}"
    return path.lower() if path[1:2] == ":" else path


def _has_glob(word: Word) -> bool:
    return bool(_GLOB.search(word.value) and _GLOB.search(_QUOTED.sub("", word.raw)))
