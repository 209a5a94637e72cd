"""Short digests that stand for lines, so that a record can be replayed without holding any content.

A mark is 8 hex digits for the line without its white space, then 2 for its first word and 2 for its last.
A blank or trivial line has a dot and up to 4 digits. Stored records depend on this exact form.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from hashlib import blake2s, sha256
from zlib import crc32

from extractors.redaction import redact
from judges.attribution.diff import Hunk

_WORD = re.compile(r"\w+")
_FILLERS = frozenset({"else", "end", "fi", "done", "esac", "then", "do", "try", "pass", "break", "continue", "return"})


def marks_of(lines: Sequence[str]) -> list[str]:
    return [_mark(line) for line in _without_secrets(lines)]


def marked(hunk: Hunk) -> Hunk:
    marks = marks_of([line[1:] for line in hunk.lines])
    return Hunk(hunk.start, [line[0] + mark for line, mark in zip(hunk.lines, marks, strict=True)])


def content_hash(lines: Sequence[str]) -> str:
    """Lines are stripped first, because harnesses change the indentation in the diffs that they keep."""
    text = "\n".join(line.strip() for line in _without_secrets(lines))
    return "sha256:" + sha256(_encoded(text)).hexdigest()


def is_telling(mark: str) -> bool:
    """Whether the line says enough to count as evidence."""
    return not mark.startswith(".")


def resemble(first: str, second: str) -> bool:
    """Whether two lines begin or end with the same word."""
    return is_telling(first) and is_telling(second) and (first[8:10] == second[8:10] or first[10:] == second[10:])


def _without_secrets(lines: Sequence[str]) -> Sequence[str]:
    """A digest would let someone test guesses at a password."""
    text = "\n".join(lines)
    return lines if redact(text) == text else [redact(line) for line in lines]


def _mark(line: str) -> str:
    dense = "".join(line.split()).removeprefix("\ufeff")
    if not dense:
        return "."
    digest = blake2s(_encoded(dense), digest_size=4).hexdigest()
    words = _WORD.findall(line)
    if not words or (len(words) == 1 and words[0] in _FILLERS):
        return "." + digest[:4]
    return f"{digest}{crc32(_encoded(words[0])) & 255:02x}{crc32(_encoded(words[-1])) & 255:02x}"


def _encoded(text: str) -> bytes:
    return text.encode("utf-8", "replace")
