"""Paths as the recorded machine saw them. This machine's file system is never consulted."""

from __future__ import annotations

import posixpath
from functools import lru_cache

from extractors.lazy import lazy_pattern

_DRIVE = lazy_pattern(r"([A-Za-z]):(?:[/\\]|$)")
_MOUNTED_DRIVE = lazy_pattern(r"(?:/mnt|/cygdrive)?/([A-Za-z])(?:/|$)")
_HOME = lazy_pattern(r"(?:[A-Z]:|/mnt/[a-z]|/[a-z]|/var)?/(?:home|Users)/[^/]+|/root(?=/|$)")


def is_absolute(path: str) -> bool:
    return path.startswith(("/", "~")) or (path[1:2] == ":" and _DRIVE.match(path) is not None)


@lru_cache(maxsize=64)
def home_of(cwd: str) -> str:
    """The home folder that `cwd` lies in, or `~`."""
    found = _HOME.match(cwd)
    return found[0] if found else "~"


@lru_cache(maxsize=256)
def resolve(path: str, cwd: str = "", home: str = "") -> str:
    """`path` with forward slashes and no `.` or `..`, absolute if `cwd` is known.

    Under a Windows `cwd`, `C:\\x`, `/c/x` and `/mnt/c/x` all become `C:/x`.
    Cached because a session names its folder and the same few files over and over.
    """
    on_windows = cwd[1:2] == ":"
    if on_windows:
        cwd = cwd[0].upper() + cwd[1:].replace("\\", "/")
        path = path.replace("\\", "/")
    if path[1:2] == ":" and _DRIVE.match(path):
        path = path[0].upper() + path[1:].replace("\\", "/")
    elif path == "~" or path.startswith("~/"):
        path = (home or home_of(cwd)) + path[1:]
    elif path.startswith("/"):
        if on_windows and (mounted := _MOUNTED_DRIVE.match(path)):
            path = f"{mounted[1].upper()}:/{path[mounted.end() :]}"
    elif cwd:
        path = f"{cwd.rstrip('/')}/{path}"
    return posixpath.normpath(path) if path else ""


def is_inside(path: str, folder: str) -> bool:
    """Whether a resolved path is `folder` or lies beneath it."""
    return path == folder or path.startswith(folder.rstrip("/") + "/")


def relative(path: str, root: str) -> str:
    """A resolved path as seen from `root`, if it lies beneath it."""
    return path[len(root) + 1 :] if root and path.startswith(root + "/") else path
