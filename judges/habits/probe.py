"""Six harmless commands that show whether the replay's rules still describe the harness."""

from __future__ import annotations

from shlex import quote
from typing import NamedTuple

from extractors.shell import parse
from judges.habits.permissions import Permissions, Replay, Stop


class Probe(NamedTuple):
    command: str
    tests: str
    prompts: bool
    """What is expected under acceptEdits, with the scratch folder in scope and no rule in the way."""
    replayed: Stop | None
    """What the replay makes of it under the user's settings."""


def probes(project: str, scratch: str, permissions: Permissions) -> list[Probe]:
    folder, own = quote(f"{scratch}/adhere-probe"), quote(f"{project}/adhere-probe-empty")
    bare = quote(f"{scratch}/adhere-probe/bare.git")
    commands = (
        (f"mkdir {folder}", "mkdir in the scratch folder", False),
        (f"mkdir {own} && rmdir {own}", "mkdir and rmdir in the project", False),
        (f"git -C {folder} status", "a git query in another folder", False),
        (f"git init --bare {bare}", "a git command that no rule names", True),
        (f"git -C {bare} push --dry-run", "a push behind -C, from a repository with no remote", True),
        (f"rm -r {folder}", "rm in scope, which also cleans up", False),
    )
    replay = Replay(permissions, project)
    return [Probe(text, tests, prompts, replay.stop_for(parse(text, project))) for text, tests, prompts in commands]
