"""Replays each main session's calls against the settings of its project."""

from __future__ import annotations

import os
import tempfile
from pathlib import Path

from auditor.habits.claude_home import load_permissions, settings_files
from auditor.habits.measure import record_of, script_of, shell_calls
from auditor.selection import Selection
from extractors.events import MAIN, Session
from judges.habits.permissions import ACCEPT_EDITS, MODES, Replay, SessionReplay
from judges.habits.probe import Probe, probes


def replay(selection: Selection, settings: tuple[Path, ...], mode: str | None, session: Session) -> SessionReplay:
    files = settings or settings_files(session.cwd)
    mode = mode or next((known for known in MODES if known == session.permission_mode), ACCEPT_EDITS)
    rules = Replay(load_permissions(files), session.cwd, mode)
    replayed = SessionReplay(session.id, session.cwd, mode, tuple(map(str, files)))
    for step, call, segment in shell_calls(session, selection):
        if step.agent != MAIN:
            continue
        if (script := script_of(session, call)) is None:
            replayed.unmeasured += 1
            continue
        replayed.calls += 1
        if stop := rules.stop_for(script):
            replayed.stops.append((record_of(session, step, call, segment), stop))
    return replayed


def probes_for(project: Path, settings: tuple[Path, ...]) -> list[Probe]:
    permissions = load_permissions(settings or settings_files(str(project)))
    in_scope = (os.path.expanduser(folder) for folder in permissions.directories)
    scratch = next(filter(os.path.isabs, in_scope), None) or tempfile.gettempdir()
    return probes(project.as_posix(), Path(scratch).as_posix(), permissions)
