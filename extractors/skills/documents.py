"""Texts other than skills that bind an agent: its definition, instruction files, a workflow or a plan."""

from __future__ import annotations

import os
import re
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from extractors.errors import BadInputError
from extractors.events import Session
from extractors.lazy import lazy_pattern
from extractors.shell.paths import relative, resolve
from extractors.skills.bodies import read_text_file, split_front_matter
from extractors.skills.model import Activation, Source
from extractors.skills.scope import steps_under
from extractors.transcripts.conventions import conventions_of

FROM_DISK = "The record lacks this text, so it was read from {path}, which may have changed since the session."
_IMPORT = lazy_pattern(r"(?<!\S)@([\w./~-]{1,200}\.md)\b")
_CODE = lazy_pattern(r"(?s)```.*?(?:```|\Z)|~~~.*?(?:~~~|\Z)|<!--.*?(?:-->|\Z)|`[^`\n]*`|\n\n {4}[^\n]*")
_DEEPEST_IMPORT = 5
_MOST_FILES = 100


def agent_activations(session: Session, from_disk: bool = False) -> list[Activation]:
    """Each subagent under its own definition: the recorded one, or else with `from_disk` today's."""
    starts: dict[str, int] = {}
    for step in session.steps if session.agents else ():
        starts.setdefault(step.agent, step.number - 1)
    on_disk: dict[str, tuple[Path, str] | None] = {}
    found = []
    for agent_id, start in starts.items():
        if (agent := session.agents.get(agent_id)) is None:
            continue
        text, how, notes = agent.definition or "", "record", []
        if not text and from_disk and agent.type:
            if agent.type not in on_disk:
                on_disk[agent.type] = _definition_on_disk(session, agent.type)
            if stored := on_disk[agent.type]:
                text, how, notes = stored[1], "disk", [FROM_DISK.format(path=stored[0])]
        matter, body = split_front_matter(text)
        if body:
            steps = steps_under(session, agent_id, start)
            activation = Activation(agent.type or agent_id, body, session, "agent", how, agent_id, start, steps)
            activation.sure_until, activation.notes = steps[-1].number, notes
            activation.allowed_tools = matter.allowed_tools
            found.append(activation)
    return found


def instruction_activations(session: Session, from_disk: bool = True) -> list[Activation]:
    """CLAUDE.md and its like, as recorded; if none is, with `from_disk`, those that the harness would read today."""
    found = []
    for document in session.instructions:
        activation = _standing(session, _label(document.path, session), document.text, "instructions", "record")
        if document.after and document.after.number:
            activation.load_step = activation.sure_until = document.after.number
            activation.steps = steps_under(session, document.after.agent, activation.load_step)
            activation.agent = document.after.agent
            activation.notes.append("This file governs only its own folder.")
        found.append(activation)
    for path in _with_imports(_instructions_on_disk(session), session) if from_disk and not found else ():
        with suppress(BadInputError):
            activation = _standing(session, _label(str(path), session), read_text_file(path), "instructions", "disk")
            activation.notes.append(FROM_DISK.format(path=path))
            found.append(activation)
    return [activation for activation in found if activation.body]


def file_activation(session: Session, path: str | Path, source: Source = "workflow") -> Activation:
    """A procedure or a plan that the user says binds the whole session."""
    activation = _standing(session, Path(path).name, read_text_file(path), source, "disk")
    if not activation.body:
        raise BadInputError(f"{path}: the file has no text to audit against")
    return activation


def _standing(session: Session, name: str, text: str, source: Source, how: str) -> Activation:
    body = split_front_matter(text)[1]
    return Activation(name, body, session, source, how, steps=list(session.steps), sure_until=len(session.steps))


def _label(path: str, session: Session) -> str:
    return relative(resolve(path), resolve(session.cwd))


def _project_folders(session: Session) -> list[Path]:
    """The working directory and its parents, up to the repository's root."""
    cwd = Path(session.cwd)
    if not cwd.is_absolute() or not os.path.isdir(cwd):
        return []
    folders = [cwd, *cwd.parents]
    root = next((index for index, folder in enumerate(folders) if os.path.exists(folder / ".git")), 0)
    return folders[: root + 1]


def _roots(pattern: str, session: Session) -> list[Path]:
    """A session whose project is not on this machine did not run under this user's settings either."""
    folders = _project_folders(session)
    return [Path.home()] if folders and pattern.startswith("~/") else folders


def _instructions_on_disk(session: Session) -> Iterator[Path]:
    for names in conventions_of(session.harness).instructions:
        for root in reversed(_roots(names[0], session)):
            paths = (root / name.removeprefix("~/") for name in names)
            if path := next(filter(os.path.isfile, paths), None):
                yield path


def _with_imports(paths: Iterable[Path], session: Session) -> Iterator[Path]:
    """Each file, and the Markdown files that it brings in with `@path`."""
    queue = deque((path, 0) for path in paths)
    seen: set[str] = set()
    while queue and len(seen) < _MOST_FILES:
        path, depth = queue.popleft()
        if (real := os.path.realpath(path)) in seen or not os.path.isfile(path):
            continue
        seen.add(real)
        yield path
        if conventions_of(session.harness).imports and depth < _DEEPEST_IMPORT:
            with suppress(BadInputError):
                names = _IMPORT.findall(_CODE.sub("", read_text_file(path)))
                places = (os.path.normpath(path.parent / os.path.expanduser(name)) for name in names)
                queue += ((Path(place), depth + 1) for place in places)


def _definition_on_disk(session: Session, agent_type: str) -> tuple[Path, str] | None:
    plugin, _, name = agent_type.rpartition(":")
    if not re.fullmatch(r"[\w-]*", plugin):
        return None
    for pattern in conventions_of(session.harness).agents:
        if bool(plugin) != ("{plugin}" in pattern):
            continue
        for root in _roots(pattern, session):
            for path in sorted(root.glob(pattern.format(plugin=plugin).removeprefix("~/")), reverse=True):
                with suppress(BadInputError, ValueError):
                    declared, text = _definition(path)
                    if name in (declared, path.name.partition(".")[0]):
                        return path, text
    return None


def _definition(path: Path) -> tuple[str | None, str]:
    text = read_text_file(path)
    if path.suffix != ".toml":
        return split_front_matter(text)[0].name, text
    import tomllib

    table = tomllib.loads(text)
    return table.get("name"), str(table.get("developer_instructions") or "")
