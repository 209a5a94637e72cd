"""The skill that teaches an agent to answer from adhere's output, and where each harness looks for it."""

from __future__ import annotations

import os
from pathlib import Path

from auditor.changes import Change, read_if_present
from auditor.hooks.settings import claude_folder
from extractors.errors import BadInputError

NAME = "adhere"
_PROJECT_FOLDERS = {"claude-code": ".claude", "codex": ".agents", "opencode": ".opencode"}
HARNESSES = tuple(_PROJECT_FOLDERS)
_OUR_MARK = b"installed-by: adhere"


def bundled() -> bytes:
    return Path(__file__).with_name("SKILL.md").read_bytes()


def skill_file(harness: str, project: Path | None) -> Path:
    """In the project, or else in the user's own folder."""
    if project is not None:
        folder = project / _PROJECT_FOLDERS[harness]
    elif harness == "claude-code":
        folder = claude_folder()
    elif harness == "opencode":
        folder = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config") / "opencode"
    else:
        folder = Path.home() / _PROJECT_FOLDERS[harness]
    return folder / "skills" / NAME / "SKILL.md"


def is_outdated(path: Path) -> bool:
    text = read_if_present(path) or b""
    return _OUR_MARK in text and text.splitlines() != bundled().splitlines()


def plan(path: Path, *, remove: bool = False) -> Change:
    old = read_if_present(path)
    if old is not None and _OUR_MARK not in old:
        raise BadInputError(f"{path}: adhere did not write this file, and leaves it alone")
    return Change(path, old, None if remove else bundled())
