"""A SKILL.md, or any other Markdown procedure, read from disk."""

from __future__ import annotations

import os
from pathlib import Path

from msgspec import Struct

from extractors.directives.frontmatter import source_lines
from extractors.errors import BadInputError
from extractors.skills.bodies import read_text_file, skill_name, split_front_matter
from extractors.transcripts.discovery import NEVER_SEARCHED

SKILL_FILE = "SKILL.md"


class SkillText(Struct, frozen=True):
    name: str
    folder_name: str
    """The name that its place gives it, which some harnesses prefer to the front matter's."""
    text: str
    body: str
    """Without the front matter."""
    line_offset: int
    """The lines that come before the body."""


def read_skill_text(path: Path) -> SkillText:
    text = "\n".join(source_lines(read_text_file(path)))
    if not text.strip():
        raise BadInputError(f"{path}: the file is empty")
    matter, body = split_front_matter(text)
    place = Path(os.path.abspath(path))
    folder_name = place.parent.name if place.name.lower() == SKILL_FILE.lower() else place.stem
    offset = text.rstrip().count("\n") - body.count("\n")
    return SkillText(skill_name(matter, folder_name), folder_name, text, body, offset)


def skill_files_in(path: Path) -> list[Path]:
    """The file itself, or every SKILL.md under a folder."""
    if not path.is_dir():
        return [path]
    found = []
    for parent, folders, names in os.walk(path):
        folders[:] = sorted(name for name in folders if name not in NEVER_SEARCHED)
        found += [Path(parent, SKILL_FILE)] if SKILL_FILE in names else []
    if not found:
        raise BadInputError(f"{path}: no {SKILL_FILE} in this folder")
    return found
