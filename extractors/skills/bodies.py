"""A skill's text: cleaned of what the harness added, read from disk, and grouped into versions."""

from __future__ import annotations

import hashlib
import re
from functools import lru_cache
from pathlib import Path

from extractors.directives import MAX_CHARACTERS
from extractors.directives.frontmatter import FrontMatter, front_matter, source_lines
from extractors.errors import BadInputError
from extractors.lazy import lazy_pattern
from extractors.skills.model import Activation
from extractors.transcripts.files import open_utf8

ARGUMENTS = "\nARGUMENTS: "
_PLACEHOLDER = lazy_pattern(r"\$(?:ARGUMENTS(?:\[\d+\])?|\d\b|\{CLAUDE_(?:SKILL_DIR|SESSION_ID)\})")
_LIVE_VALUE = lazy_pattern(r"[-*\s]{0,8}(?:Current|Recent|Staged|Unstaged|Changed|Today's) [\w '`()/-]{2,60}:", re.I)
_LIST_NUMBER = lazy_pattern(r"\n {0,12}\d{1,3}\. ")
_HEADING = lazy_pattern(r"#{1,6} ")


@lru_cache(maxsize=128)
def split_front_matter(text: str) -> tuple[FrontMatter, str]:
    """The front matter, and the body with plain newlines and no blank lines around it."""
    matter = front_matter(text) if text[:20].lstrip("\ufeff \r\n").startswith("---") else FrontMatter()
    if matter.body_line > 1 or "\r" in text:
        text = "\n".join(source_lines(text)[matter.body_line - 1 :])
    return matter, text.lstrip("\ufeff\n").rstrip()


def split_arguments(body: str, known: str = "") -> tuple[str, str | None]:
    """The body without a trailing `ARGUMENTS:` block, and that block's text if there is one."""
    start = body.rfind(ARGUMENTS + known.strip()) if known.strip() else -1
    if start < 0:
        start = body.rfind("\n" + ARGUMENTS)
        # A block that headings or a closing fence follow is part of the author's text.
        if start < 0 or (not known and re.search(r"\n#{1,6} |\n```", body[start:])):
            return body, None
    return body[:start].rstrip(), body[start:].lstrip().removeprefix(ARGUMENTS.lstrip()).strip()


def read_text_file(path: str | Path) -> str:
    limit = 4 * MAX_CHARACTERS
    with open_utf8(path) as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise BadInputError(f"{path}: over the limit of {MAX_CHARACTERS:,} characters")
    if b"\0" in data:
        raise BadInputError(f"{path}: a binary file, not text")
    return data.decode(errors="replace")


def read_skill_file(path: str | Path) -> tuple[str, str]:
    """The name and body of a SKILL.md, a command file or a skill's folder."""
    path = Path(path)
    path = path / "SKILL.md" if path.is_dir() else path
    matter, body = split_front_matter(read_text_file(path))
    if not body:
        raise BadInputError(f"{path}: the file has no text to audit against")
    fallback = path.resolve().parent.name if path.name.lower() == "skill.md" else path.stem
    return skill_name(matter, fallback), body


def skill_name(matter: FrontMatter, fallback: str) -> str:
    """The declared name, unless it is a title that no harness would load the skill by."""
    return matter.name if matter.name and " " not in matter.name else fallback or matter.name or "unknown"


def version_of(activation: Activation) -> str:
    """Equal for texts that differ only in arguments, folder or injected command output, as far as those show."""
    body = activation.body
    if not body:
        return "unknown"
    places = tuple(value for value in (activation.directory, activation.session.id) if len(value) > 8 and value in body)
    return _version(body, places, activation.arguments.strip() if activation.arguments_inline else "")


@lru_cache(maxsize=512)
def _version(body: str, places: tuple[str, ...], arguments: str) -> str:
    # A list's numbers would be mistaken for a numeric argument.
    text = _LIST_NUMBER.sub("\n", body)
    for place in places:
        text = text.replace(place, "")
    text = _without_arguments(text, arguments)
    text = _without_live_values(_PLACEHOLDER.sub("", text))
    return hashlib.sha256("".join(text.split()).encode(errors="replace")).hexdigest()[:8]


def _without_arguments(text: str, arguments: str) -> str:
    words = arguments.split()
    if len(words) > 1:
        text = text.replace(arguments, "")
    # Skills number only their first few arguments, and a plain word met often is the author's own.
    for word in words if len(words) <= 4 else ():
        alone = re.compile(rf"(?<![\w-]){re.escape(word)}(?![\w-])")
        if not word.isalpha() or len(alone.findall(text)) == 1:
            text = alone.sub("", text)
    return text


def _without_live_values(text: str) -> str:
    """Drop what follows labels such as `Current branch:`; under a Context heading, up to the next heading."""
    kept, in_context, dropping = [], False, False
    for line in text.split("\n"):
        if line.startswith("#") and _HEADING.match(line):
            in_context, dropping = "context" in line.lower(), False
        if ":" in line and (label := _LIVE_VALUE.match(line)):
            kept.append(label[0])
            dropping = in_context
        elif not dropping:
            kept.append(line)
    return "\n".join(kept)
