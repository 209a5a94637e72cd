"""The sentences that limit a side file away from its pointer, where a text need not name the file again."""

from __future__ import annotations

import re
from functools import lru_cache

from extractors.lazy import lazy_pattern
from extractors.skills.cues import cue
from extractors.skills.mentions import Mention
from extractors.skills.surroundings import block_at, blocks_of, sentences_of

NEAR = 4
"""For this many blocks after a pointer, "it" may still mean the file."""
REACH = 32
"""The most characters between a word for the file and one that limits it."""
_FILE = lazy_pattern(r"(?<![\w.-])[\w.-]{1,100}\.(?:md|markdown|mdx)\b", re.ASCII)
_CODE = lazy_pattern(r"`[^`]*`")
_NUMBER = lazy_pattern(r"^[\W\d_]+")
_MOST_HEADINGS = 200


@lru_cache(maxsize=256)
def limits_on(body: str, mentions: tuple[Mention, ...], path: str, text: str) -> tuple[int, ...]:
    """The lines of `body` that speak of the file at `path`, whose own text is `text`, and hold some of it back."""
    name, blocks = path.rpartition("/")[2], blocks_of(body)
    pointers = {block_at(blocks, mention.line) for mention in mentions}
    titles, start = _titles(name, text), min(pointer.line for pointer in pointers)
    lines, near = [], 0
    for block in (block for block in blocks if block.kind != "code"):
        near = NEAR + 1 if block in pointers else 0 if _FILE.search(block.text) else near - 1
        names = ["document", *["rules"] * (block.line >= start), *["aforesaid"] * (near > 0)]
        if any(_limits(each, name, titles, names) for each in sentences_of(block.text.replace("*", ""))):
            lines.append(block.line)
    return tuple(lines)


def is_waived_by(words: str, path: str, text: str) -> bool:
    """Whether the user's words hold back some of the file."""
    if not cue("holds_back").search(words):
        return False
    name = path.rpartition("/")[2]
    sentences = (sentence for line in words.split("\n") for sentence in sentences_of(line))
    return any(_limits(sentence, name, _titles(name, text), ["document", "rules"]) for sentence in sentences)


def _limits(sentence: str, name: str, titles: tuple[str, ...], cues: list[str]) -> bool:
    """Whether a word of limit stands close to one for the file. `cues` are the tables of such words."""
    files = _FILE.findall(sentence)
    if files and name not in files:
        return False
    words = _CODE.sub("¤", sentence)
    limits = [match.span() for match in cue("holds_back").finditer(words)]
    if not limits or files:
        return bool(limits)
    places = [match.span() for each in cues for match in cue(each).finditer(words)]
    places += [(at, at + len(title)) for title in titles if (at := words.find(title, 1)) > 0]
    return any(max(start - last, first - end) <= REACH for start, end in limits for first, last in places)


@lru_cache(maxsize=64)
def _titles(name: str, text: str) -> tuple[str, ...]:
    """What else the file or a part of it may be called: its headings, and its name without the ending."""
    headings = (_NUMBER.sub("", block.text) for block in blocks_of(text) if block.kind == "heading")
    titles = [title for title in headings if len(title.encode()) > 3][:_MOST_HEADINGS]
    stem = name.rpartition(".")[0]
    spaced = stem.replace("-", " ").replace("_", " ")
    # One word alone is too common.
    return (*titles, stem, spaced) if spaced != stem else (*titles, f"{stem} file", f"{stem} notes")
