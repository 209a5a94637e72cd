"""The words that the compiler and the matchers look for: one table of regular expressions a language.

In a table, `§` stands for a code span and `¶` for a quotation; neither may stand inside `[...]`. Matching ignores
case. The name `do:*` stands for every cue whose name starts with `do:`.
"""

from __future__ import annotations

import re
from functools import cache

from extractors.lazy import lazy_pattern
from extractors.regex import Regex
from judges.checks.cues import english
from judges.checks.patterns import is_cjk

SPAN = "[\ue000-\ue0ff]"
_OTHER_LETTERS = Regex("[à-öø-ɏ¿¡α-ωА-я\u0590-\u0e7f\u1e00-\u1eff\uac00-\ud7af]")
_PUNCTUATION = lazy_pattern(r"(\\[^W]|\[(?:\\.|[^\]\\])*\])|\\W")
"""`\\W`, where it is in no character class."""
_TRANSLATION = "[（(][\u3040-\u9fff]{1,12}[）)]"
QUOTE = "[\ue100-\ue1ff]"


def _all_tables() -> tuple[dict[str, str], ...]:
    from judges.checks.cues import chinese, japanese

    return english.CUES, chinese.CUES, japanese.CUES


@cache
def _compiled(name: str, cjk: bool) -> Regex:
    tables = _all_tables() if cjk else (english.CUES,)
    family = name.removesuffix("*")
    names = [name] if family == name else sorted({key for table in tables for key in table if key.startswith(family)})
    source = "|".join(f"(?:{table[key]})" for key in names for table in tables if key in table) or "(?!)"
    if cjk:
        source = source.replace(r"\W*$", rf"(?:\W*{_TRANSLATION})?\W*$")
        # To an ASCII `\W`, a Chinese or Japanese letter is punctuation, and a cue would skip half a sentence.
        source = _PUNCTUATION.sub(lambda match: match[1] or "[^\\w\u3040-\u9fff]", source)
    # ASCII word boundaries let English cues match beside Chinese and Japanese, which have no spaces.
    return Regex(source.replace("§", SPAN).replace("¶", QUOTE), re.IGNORECASE | re.ASCII)


def cue(name: str, text: str) -> re.Match[str] | None:
    return _compiled(name, not text.isascii() and is_cjk(text)).search(text)


def without(name: str, text: str, mark: str = " ") -> str:
    return _compiled(name, is_cjk(text)).sub(mark, text)


def split_at(name: str, text: str) -> tuple[str, ...]:
    return tuple(_compiled(name, is_cjk(text)).split(text))


def plain_words(name: str) -> list[str]:
    """The alternatives, in every language, of a cue that is only a list of words."""
    return english.CUES[name].split("|") if name in english.CUES else []


def captured(match: re.Match[str]) -> str:
    """The first group that took part, whichever language matched."""
    return next((group for group in match.groups() if group), "")


def is_foreign(text: str) -> bool:
    """Whether the text is in a language that has no table, so that a missing cue proves nothing."""
    if not text.isascii() and _OTHER_LETTERS.search(text):
        return True
    return not is_cjk(text) and cue("foreign-word", text) is not None
