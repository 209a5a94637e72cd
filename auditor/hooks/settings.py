"""Our entries in a Claude Code settings file."""

from __future__ import annotations

import copy
import json
import os
import shlex
from collections.abc import Collection, Iterator
from pathlib import Path, PureWindowsPath
from typing import Any

from auditor.changes import Change, read_if_present
from auditor.hooks.json_text import with_member
from extractors.errors import BadInputError

# hook: {event: matcher}
WIRING: dict[str, dict[str, str | None]] = {
    "stop": {"Stop": None, "SubagentStop": None},
    "prompt": {"UserPromptSubmit": None},
    "trace": {"PostToolUse": "Edit|Write|MultiEdit|NotebookEdit|Bash"},
}
TIMEOUT_SECONDS = 30

Hooks = dict[str, list[dict[str, Any]]]


def claude_folder() -> Path:
    return Path(os.environ.get("CLAUDE_CONFIG_DIR") or Path.home() / ".claude")


def settings_files(project: Path) -> dict[str, Path]:
    return {
        "project": project / ".claude" / "settings.json",
        "local": project / ".claude" / "settings.local.json",
        "user": claude_folder() / "settings.json",
    }


def installed(path: Path) -> dict[str, str]:
    """The command of each of our hooks in this file."""
    _, hooks = _parse(path, read_if_present(path))
    return {name: entry["command"] for name in WIRING for _, _, entry in _entries(hooks, name)}


def plan_install(path: Path, names: Collection[str], program: str, *, nudge: bool) -> Change:
    old = read_if_present(path)
    text, hooks = _parse(path, old)
    wanted = copy.deepcopy(hooks)
    for name in filter(names.__contains__, WIRING):
        command = f"{program} hook {name}" + (" --nudge" if nudge and name == "stop" else "")
        present = set()
        for event, _, entry in _entries(wanted, name):
            entry["command"] = command
            present.add(event)
        for event, matcher in WIRING[name].items():
            if event not in present:
                entries = [{"type": "command", "command": command, "timeout": TIMEOUT_SECONDS}]
                wanted.setdefault(event, []).append({**({"matcher": matcher} if matcher else {}), "hooks": entries})
    return Change(path, old, old if wanted == hooks else _encode(path, text, wanted))


def plan_uninstall(path: Path, names: Collection[str]) -> Change:
    old = read_if_present(path)
    text, hooks = _parse(path, old)
    ours = [found for name in set(names) for found in _entries(hooks, name)]
    for event, group, entry in ours:
        group["hooks"].remove(entry)
        if not group["hooks"]:
            hooks[event] = [other for other in hooks[event] if other is not group]
        if not hooks[event]:
            del hooks[event]
    return Change(path, old, _encode(path, text, hooks) if ours else old)


def _entries(hooks: Hooks, name: str) -> Iterator[tuple[str, dict[str, Any], dict[str, Any]]]:
    """Each entry that runs this hook of ours, with its event and its group."""
    for event in WIRING[name]:
        for group in hooks.get(event, ()):
            for entry in group.get("hooks", ()):
                if isinstance(entry, dict) and _hook_run_by(entry.get("command")) == name:
                    yield event, group, entry


def _hook_run_by(command: object) -> str | None:
    """A line that wraps adhere, or does more than run it, is its author's own."""
    try:
        words = shlex.split(command) if isinstance(command, str) else []
    except ValueError:
        return None
    if words[1:4] == ["-P", "-m", "auditor"]:
        words[:4] = ["adhere"]
    match words:
        case [program, "hook", name] | [program, "hook", name, "--nudge"] if PureWindowsPath(program).stem == "adhere":
            return name
    return None


def _parse(path: Path, data: bytes | None) -> tuple[str, Hooks]:
    def refusal(cause: str) -> BadInputError:
        return BadInputError(f"{path}: {cause}; mend it first, since adhere will not change a file it cannot follow")

    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        members: dict[str, Any] = {}
        for key, value in pairs:
            if key in members:
                raise refusal(f"the key {key!r} is there twice")
            members[key] = value
        return members

    try:
        text = data.decode() if data and data.strip() else "{}\n"
        settings = json.loads(text.removeprefix("\ufeff"), object_pairs_hook=without_repeats)
    except UnicodeDecodeError:
        raise refusal("not UTF-8 text") from None
    except json.JSONDecodeError as error:
        raise refusal(f"not valid JSON at line {error.lineno}, column {error.colno}: {error.msg}") from None
    except (ValueError, RecursionError):
        raise refusal("too large a number, or nested too deeply") from None
    if not isinstance(settings, dict):
        raise refusal("not a JSON object")
    hooks = {} if settings.get("hooks") is None else settings["hooks"]
    if not isinstance(hooks, dict):
        raise refusal('"hooks" is not an object')
    for event in (event for events in WIRING.values() for event in events):
        groups = hooks.get(event, [])
        if not isinstance(groups, list) or not all(_is_group(group) for group in groups):
            raise refusal(f'hooks.{event} is not a list of objects that each hold a list of "hooks"')
    return text, hooks


def _is_group(group: object) -> bool:
    return isinstance(group, dict) and isinstance(group.get("hooks", []), list)


def _encode(path: Path, text: str, hooks: Hooks) -> bytes:
    try:
        # A lone surrogate goes back to the escape that it was read from.
        return with_member(text, "hooks", hooks or None).encode("utf-8", "backslashreplace")
    except ValueError:
        raise BadInputError(f'{path}: "hooks" holds a number that JSON cannot express') from None
