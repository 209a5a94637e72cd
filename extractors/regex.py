"""Regular expressions for the tables of cue words, which are large, and most of which one run needs only once.

PCRE2 compiles them, and searches a long text, several times as fast as `re`. Write them in the syntax that the two
share, since `re` takes over wherever PCRE2 refuses a text.
"""

from __future__ import annotations

import re
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import Any, TypeVar

import pcre2

T = TypeVar("T")

_FLAGS = {re.I.value: pcre2.I.value, re.A.value: pcre2.A.value, re.M.value: pcre2.M.value, re.S.value: pcre2.S.value}
_ASCII = re.ASCII.value
# A lone surrogate, or a text that exhausts the stack of PCRE2's machine code.
_REFUSED = (UnicodeEncodeError, pcre2.LibraryError)
# The binding counts characters from the start of the text for each match, so many matches in a long text are quadratic.
_LONG = 2000
# The mark that follows an emoji such as the warning sign. To PCRE2 it is a letter.
_EMOJI_MARK = "\ufe0f"
_LETTER_CLASSES = (r"\w", r"\W", r"\b", r"\B")
_match, _NO_CALLOUT = pcre2._cy.match, pcre2._EMPTY_MATCH_CONTEXT


class Regex:
    """Compiled on first use. Its methods are those of `re.Pattern`."""

    def __init__(self, source: str, flags: int = 0) -> None:
        self.source, self.flags = source, int(flags)
        self._asks_for_letters = not self.flags & _ASCII and any(kind in source for kind in _LETTER_CLASSES)
        # Not a cached property, which is slower to read than a plain attribute.
        self._quick: Any = None

    def _compile(self) -> Any:
        flags = sum(theirs for ours, theirs in _FLAGS.items() if self.flags & ours)
        pattern = pcre2.compile(self.source, flags, jit=False)
        with suppress(pcre2.LibraryError):  # Some systems forbid making machine code.
            pattern.jit_compile()
        self._quick = pattern
        return pattern

    @cached_property
    def _sure(self) -> re.Pattern[str]:
        return re.compile(self.source, self.flags)

    def _either(self, text: str, use: Callable[[re.Pattern[str]], T]) -> T:
        if len(text) <= _LONG and not (self._asks_for_letters and _EMOJI_MARK in text):
            try:
                return use(self._quick or self._compile())
            except _REFUSED:
                pass
        return use(self._sure)

    def search(self, text: str, start: int = 0, end: int = sys.maxsize) -> re.Match[str] | None:
        length = len(text)
        if start or end < length or (self._asks_for_letters and _EMOJI_MARK in text):
            return self._either(text, lambda pattern: pattern.search(text, start, end))
        pattern = self._quick or self._compile()
        try:
            # Straight to the binding, whose own `search` spends three quarters of its time checking arguments.
            data, offset, options = _match(pattern._pcre2_code, text, length, 0, _NO_CALLOUT)
        except _REFUSED:
            return self._sure.search(text)
        return data and pcre2.Match(data, pattern, text, 0, length, offset, options)  # type: ignore[no-any-return]

    def match(self, text: str) -> re.Match[str] | None:
        return self._either(text, lambda pattern: pattern.match(text))

    def fullmatch(self, text: str, start: int = 0, end: int = sys.maxsize) -> re.Match[str] | None:
        return self._either(text, lambda pattern: pattern.fullmatch(text, start, end))

    def finditer(self, text: str, start: int = 0) -> list[re.Match[str]]:
        return self._either(text, lambda pattern: list(pattern.finditer(text, start)))

    def findall(self, text: str) -> list[str]:
        return self._either(text, lambda pattern: pattern.findall(text)) if self.search(text) else []

    def split(self, text: str) -> list[str]:
        return self._either(text, lambda pattern: pattern.split(text)) if self.search(text) else [text]

    def sub(self, new: str | Callable[[re.Match[str]], str], text: str, count: int = 0) -> str:
        """A string is taken as it stands: the two engines spell a reference to a group differently."""
        if not self.search(text):
            return text
        replace = (lambda _: new) if isinstance(new, str) else new
        return self._either(text, lambda pattern: pattern.sub(replace, text, count))
