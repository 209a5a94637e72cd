"""What `adhere bash` reads from Claude Code besides transcripts: its settings and its background jobs."""

from __future__ import annotations

import os
import re
from contextlib import suppress
from pathlib import Path

from auditor.habits.stored import read_object
from extractors.errors import BadInputError
from judges.habits.permissions import Permissions

HARNESS = "claude-code"
_LISTS = ("allow", "ask", "deny", "additionalDirectories")


def claude_home() -> Path:
    return Path(os.environ.get("CLAUDE_CONFIG_DIR") or Path.home() / ".claude").expanduser()


def job_transcript(session: str) -> Path | None:
    """Where a background job's steps really are, if `session` is a job's id and they lie under another."""
    if re.match(r"[\w-]{8}", session):
        with suppress(BadInputError):
            path = read_object(claude_home() / "jobs" / session[:8] / "state.json", "a job").get("linkScanPath")
            if isinstance(path, str) and os.path.isfile(path) and not Path(path).name.startswith(session[:8]):
                return Path(path)
    return None


def settings_files(project: str) -> tuple[Path, ...]:
    """Those of the user's, the project's and the local settings that exist."""
    shared = [Path(project, ".claude", name) for name in ("settings.json", "settings.local.json")]
    files = (claude_home() / "settings.json", *(shared if os.path.isabs(project) else ()))
    return tuple(dict.fromkeys(filter(os.path.isfile, files)))


def load_permissions(files: tuple[Path, ...]) -> Permissions:
    return sum(map(_permissions_in, files), Permissions())


def _permissions_in(path: Path) -> Permissions:
    table = read_object(path, "a settings file").get("permissions") or {}
    if not isinstance(table, dict):
        raise BadInputError(f"{path}: permissions must be an object")
    lists = []
    for name in _LISTS:
        rules = table.get(name) or []
        if not isinstance(rules, list) or not all(isinstance(rule, str) for rule in rules):
            raise BadInputError(f"{path}: permissions.{name} must be a list of strings")
        lists.append(tuple(rule.strip() for rule in rules))
    return Permissions(*lists)
