"""Compares the text that was loaded with the file on disk today."""

from __future__ import annotations

import os
from pathlib import Path

from msgspec import Struct

from auditor.skill_files import read_skill_text
from extractors.errors import BadInputError
from extractors.lazy import lazy_pattern
from extractors.redaction import redact
from reports.models import Skill

# What a harness fills in while it loads a skill: injected command output, arguments and variables.
_FILLED_IN = lazy_pattern(r"```![^`]*```|!`[^`\n]*`|\$\{\w+\}|\$\w+(?:\[\d+\])?")


class OnDisk(Struct, frozen=True):
    differs: bool
    line_offset: int | None
    """Known only while the file still holds the loaded text."""


def on_disk(skill: Skill, path: str) -> OnDisk | None:
    """None when there is no file to compare."""
    # The record names the place, and merely opening a network path can send credentials to its host.
    if not (skill.body and os.path.isabs(path)) or path.startswith(("//", "\\\\")) or not os.path.isfile(path):
        return None
    try:
        text = read_skill_text(Path(path))
    except BadInputError:
        return None
    same = could_render(redact(text.body), skill.body)
    same_lines = same and text.body.strip().count("\n") == skill.body.strip().count("\n")
    return OnDisk(not same, text.line_offset if same_lines else None)


def could_render(template: str, loaded: str) -> bool:
    """Whether filling in the template's placeholders can give the loaded text, whitespace aside."""
    first, *rest = ("".join(part.split()) for part in _FILLED_IN.split(template))
    text = "".join(loaded.split())
    if not rest:
        return text == first
    if not text.startswith(first):
        return False
    position = len(first)
    for part in rest[:-1]:
        if (found := text.find(part, position)) < 0:
            return False
        position = found + len(part)
    return text.endswith(rest[-1], position)
