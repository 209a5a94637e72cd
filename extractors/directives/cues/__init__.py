"""Cue words, one table per language. English cues apply to all text, because mixed-language files are common."""

from __future__ import annotations

import re
from functools import cache, lru_cache

from extractors.directives.cues import chinese, english, japanese
from extractors.directives.cues.table import CODE, QUOTE, Cue
from extractors.regex import Regex

__all__ = ["CODE", "QUOTE", "Cue", "find", "has", "has_cjk", "pattern"]

_SMALL = 50
_KANA_OR_HAN = Regex("[\u3040-\u30ff\u4e00-\u9fff]")


@cache
def pattern(source: str) -> Regex | re.Pattern[str]:
    """A small pattern is quick to compile either way, and `re` costs less for each use."""
    return re.compile(source) if len(source) < _SMALL else Regex(source)


def has_cjk(text: str) -> bool:
    return not text.isascii() and _KANA_OR_HAN.search(text) is not None


def find(cue: Cue, plain: str) -> re.Match[str] | None:
    """The first match of a cue in plain, lower-case text."""
    if has_cjk(plain):
        for table in (chinese.CUES, japanese.CUES):
            if cue in table and (match := pattern(table[cue]).search(plain)):
                return match
    return pattern(english.CUES[cue]).search(plain)


@lru_cache(maxsize=8192)
def has(cue: Cue, plain: str) -> bool:
    return find(cue, plain) is not None
