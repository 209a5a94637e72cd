"""The files that a patch changes, where the command line holds the patch."""

from __future__ import annotations

import re

from extractors.events import Action, FileEffect
from extractors.shell.model import Command
from extractors.shell.paths import resolve
from extractors.transcripts.common.patches import patch_effects, update_effects

_FILE_HEADER = re.compile(r"^--- (?:a/([^\t\n]+)|/dev/null).*\n\+\+\+ (?:b/([^\t\n]+)|/dev/null).*\n(?=@@)", re.M)
# Any other option may reverse the patch, or change which paths it reaches.
_PLAIN_OPTIONS = ("--index", "--3way", "-3", "--recount", "--verbose", "-v", "--unidiff-zero", "-p1", "-")


def patched_by(command: Command, cwd: str) -> list[FileEffect]:
    """The effects of `apply_patch` or `git apply`; empty if the line does not show them."""
    if command.program == "apply_patch":
        return patch_effects(command.args[0] if command.args else command.stdin or "", cwd)
    effects = _diff_effects(command.stdin or "", cwd)
    if all(arg in _PLAIN_OPTIONS or arg.startswith(("--whitespace=", "--ignore-")) for arg in command.args[1:]):
        return effects
    return [FileEffect(Action.POSSIBLE_WRITE, effect.path) for effect in effects]


def _diff_effects(diff: str, cwd: str) -> list[FileEffect]:
    pieces = _FILE_HEADER.split(diff)
    effects: list[FileEffect] = []
    for old, new, body in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
        changes = body.partition("\ndiff --git ")[0].rstrip("\n") + "\n"
        if old and new:
            effects += update_effects(resolve(old, cwd), changes, resolve(new, cwd) if new != old else "")
        elif old:
            effects.append(FileEffect(Action.DELETE, resolve(old, cwd)))
        elif new:
            (added,) = update_effects(resolve(new, cwd), changes)
            effects.append(FileEffect(Action.WRITE, added.path, text=added.text, whole=True, created=True))
    return effects
