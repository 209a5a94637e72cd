"""Cuts a skill's body out of what a harness delivered."""

from __future__ import annotations

import posixpath
import re

from extractors.transcripts.common.fields import absolute

_FRONT_MATTER_END = re.compile(r"^---[ \t]*\r?$", re.MULTILINE)
_FRONT_MATTER_START = re.compile(r"---[ \t]*\r?\n(?=(?:[ \t]*(?:#.*)?\r?\n){0,20}[\w\"'-]+[ \t]*:)")


def skill_body(text: str) -> str:
    """The text without its front matter and the blank lines around it."""
    text = text.lstrip("\ufeff\r\n")
    if (start := _FRONT_MATTER_START.match(text)) and (end := _FRONT_MATTER_END.search(text, start.end())):
        text = text[end.end() :]
    return text.lstrip("\r\n").rstrip()


def skill_directory(skill_file: str) -> str:
    return posixpath.dirname(absolute(skill_file))
