"""File effects of the `*** Begin Patch` format that GPT models write, in whichever harness."""

from __future__ import annotations

import re

from extractors.events import Action, FileEffect
from extractors.transcripts.common.fields import absolute

_FILE_HEADER = re.compile(r"^\*\*\* (Add|Update|Delete) File: (.+)\n?", re.MULTILINE)
_MOVE = "*** Move to: "


def patch_effects(patch: str, cwd: str) -> list[FileEffect]:
    pieces = _FILE_HEADER.split(patch.replace("\r\n", "\n"))
    effects: list[FileEffect] = []
    deleted: dict[str, FileEffect] = {}
    for verb, name, body in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
        path = absolute(name.strip(), cwd)
        body = f"\n{body}".partition("\n*** End Patch")[0][1:]
        if verb == "Delete":
            deleted[path] = FileEffect(Action.DELETE, path)
            effects.append(deleted[path])
        elif verb == "Add" and (rewrite := deleted.pop(path, None)):
            # This is how the format replaces a whole file.
            rewrite.action, rewrite.text, rewrite.whole, rewrite.created = Action.WRITE, _marked(body, "+"), True, False
        elif verb == "Add":
            effects.append(FileEffect(Action.WRITE, path, text=_marked(body, "+"), whole=True, created=True))
        else:
            destination = ""
            if body.startswith(_MOVE):
                line, _, body = body.partition("\n")
                destination = absolute(line.removeprefix(_MOVE).strip(), cwd)
            effects += update_effects(path, body.replace("*** End of File", "").rstrip("\n") + "\n", destination)
    return effects


def update_effects(path: str, changes: str, destination: str = "") -> list[FileEffect]:
    """The effects of these hunks on a file, which may also be renamed."""
    write = FileEffect(Action.WRITE, destination or path, created=bool(destination))
    write.patch = changes
    write.text, write.replaced = _marked(changes, "+"), _marked(changes, "-")
    return [FileEffect(Action.MOVE, path), write] if destination else [write]


def hunks(diff: str) -> str | None:
    """A unified diff without its file headers."""
    start = f"\n{diff}".find("\n@@")
    return diff[start:] if start >= 0 else None


def _marked(changes: str, sign: str) -> str:
    return "".join(f"{line[1:]}\n" for line in changes.split("\n") if line.startswith(sign))
