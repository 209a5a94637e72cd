"""The shapes in which opencode delivers a skill."""

from __future__ import annotations

import posixpath
import re

from extractors.events import Load
from extractors.transcripts.common.fields import absolute, between
from extractors.transcripts.common.skill_text import skill_body

WRAPPER = '<skill_content name="'
_BASE_DIRECTORY = "\n\nBase directory for this skill: "
_BOILERPLATE = "Relative paths in this skill"
_OLD_HEADING = re.compile(r"## Skill: ([^\n]+)\n\n\*\*Base directory\*\*: ([^\n]*)\n")
_CUT_NOTICE = re.compile(r"\n(?:\.\.\.\d+ (?:bytes|lines) truncated\.\.\.\n|\[showing lines \d+-\d+ of \d+;)")


def wrapped_skill(text: str, how: str, name: str = "") -> Load:
    """The skill tool's text. A long one is cut, and loses the base directory that follows the body."""
    directory, is_cut = "", False
    if text.startswith(WRAPPER):
        name = between(text, WRAPPER, '"') or name
        is_cut = not text.rstrip().endswith("</skill_content>")
        text = text.partition("\n")[2]
        if text.startswith("# Skill: "):
            text = text.partition("\n")[2]
        body, found, footer = text.rpartition(_BASE_DIRECTORY)
        if found and _BOILERPLATE in footer:
            text, directory, is_cut = body, footer.partition("\n")[0], False
        else:
            text = text.rstrip().removesuffix("</skill_content>")
    elif heading := _OLD_HEADING.match(text):
        name, directory, text = heading[1], heading[2], text[heading.end() :]
    if not directory and (notice := _CUT_NOTICE.search(text)):
        text, is_cut = text[: notice.start()], True
    return Load(name, skill_body(text), how, absolute(directory), partial=is_cut)


def command_skill(prompt: str) -> Load | None:
    """A skill run as a command is an ordinary prompt, known only by the two lines after its body."""
    body, found, footer = prompt.rpartition(_BASE_DIRECTORY)
    place, _, rest = footer.partition("\n")
    if not found or not rest.startswith(_BOILERPLATE) or WRAPPER in body:
        return None
    directory = absolute(place.strip())
    return Load(posixpath.basename(directory), skill_body(body), "command", directory, rest.partition("\n")[2].strip())
