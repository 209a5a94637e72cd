"""Scanning of one PowerShell word: quotes, here-strings, variables and brackets."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod

from extractors.shell.tokens import Expansion, Program, RawWord
from extractors.shell.words import ScanError

Parts = list[str | Expansion]

_BARE = re.compile(r"""[^\s;&|<>(){},'"`$]++""")
_SINGLE_QUOTED = re.compile(r"'((?:[^']++|'')*+)'")
_HERE_STRING = re.compile(r"""@(['"])[ \t]*+(?=\n)""")
_IN_QUOTES = re.compile(r'[^"`$]++')
_VARIABLE = re.compile(r"\$(?:\{([^{}\n]++)\}|((?i:env:|script:|global:)?\w++|\?))")
_PATH = re.compile(r"[\w .:~*()@+\[\]-]*+(?:\\[\w .*()@+\[\]-]*+)++")
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r", "0": "\0"}
_SAME_AS = {"home": "HOME", "env:userprofile": "HOME", "pwd": "PWD", "env:temp": "TMPDIR", "env:tmp": "TMPDIR"}


def literal(word: RawWord) -> str | None:
    texts = [part for part in word.parts if isinstance(part, str)]
    return "".join(texts) if len(texts) == len(word.parts) else None


def with_slashes(word: RawWord) -> RawWord:
    parts = [part.replace("\\", "/") if isinstance(part, str) else part for part in word.parts]
    return RawWord(word.source.replace("\\", "/"), parts)


def as_path_if_one(word: RawWord) -> RawWord:
    """A message or a quoted regular expression keeps its backslashes."""
    text = "".join(part if isinstance(part, str) else "x" for part in word.parts)
    is_path = "\\" in text and (word.source[0] not in "'\"@" or _PATH.fullmatch(text))
    return with_slashes(word) if is_path else word


def variable_name(written: str) -> str:
    """The name in bash. PowerShell ignores case."""
    name = written.lower()
    if name.startswith("env:"):
        return _SAME_AS.get(name) or name[4:].upper()
    return _SAME_AS.get(name) or name.rpartition(":")[2]


class WordScanner(ABC):
    def __init__(self, text: str) -> None:
        self.text = text
        self.position = 0

    @abstractmethod
    def bracketed(self, opener: str) -> tuple[Program, ...]:
        """The code from here, just after `opener`, to its closing bracket."""

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self.text, self.position):
            self.position = match.end()
        return match

    def word(self) -> RawWord:
        text, start = self.text, self.position
        parts = self._here_string(here[1]) if (here := self.take(_HERE_STRING)) else self._parts()
        if self.position == start:
            raise ScanError
        return RawWord(text[start : self.position], parts)

    def _parts(self) -> Parts:
        text, start = self.text, self.position
        parts: Parts = []
        while (at := self.position) < len(text):
            if text.startswith(("(", "$("), at) or (at == start and text.startswith(("{", "@{", "@("), at)):
                parts.append(self._group())
            elif match := self.take(_BARE):
                parts.append(match[0])
            elif match := self.take(_SINGLE_QUOTED):
                parts.append(match[1].replace("''", "'"))
            elif text[at] == '"':
                self.position += 1
                parts += self._quoted()
            elif text[at] == "$":
                parts.append(self._variable())
            elif text[at] == "`" and text[at + 1 : at + 2] != "\n":
                parts.append(self._escape())
            else:
                break
        if parts[1:] and text[start] in "$(" and isinstance(parts[1], str) and parts[1].startswith((".", "[")):
            # A member or an index, whose value is not known even where the variable's is.
            programs = tuple(each for part in parts if isinstance(part, Expansion) for each in part.programs)
            return [Expansion(f"@({text[start : self.position]})", True, programs=programs)]
        return parts

    def _here_string(self, quote: str) -> Parts:
        start, end = self.position + 1, self.text.find(f"\n{quote}@", self.position)
        if end < 0:
            raise ScanError
        self.position = start
        parts: Parts = [self.text[start:end]] if quote == "'" else self._quoted(end)
        self.position = end + 3
        return parts

    def _quoted(self, end: int | None = None) -> Parts:
        """The inside of double quotes, or of a here-string that stops at `end`."""
        text, stop = self.text, len(self.text) if end is None else end
        parts: Parts = [""]
        while (at := self.position) < stop:
            if run := _IN_QUOTES.match(text, at, stop):
                parts.append(run[0])
                self.position = run.end()
            elif text[at] == "`":
                parts.append(self._escape())
            elif text[at] == "$":
                parts.append(self._group() if text.startswith("$(", at) else self._variable())
            elif end is None and not text.startswith('""', at):
                self.position += 1
                return parts
            else:
                parts.append('"')
                self.position += 2 if end is None else 1
        if end is None:
            raise ScanError
        return parts

    def _escape(self) -> str:
        self.position += 2
        char = self.text[self.position - 1 : self.position]
        return _ESCAPED.get(char, char)

    def _variable(self) -> str | Expansion:
        if match := self.take(_VARIABLE):
            return Expansion(match[0], True, variable_name(match[1] or match[2]))
        self.position += 1
        return "$"

    def _group(self) -> Expansion:
        start = self.position
        self.position += 2 if self.text[start] in "$@" else 1
        programs = self.bracketed(self.text[start : self.position])
        source = self.text[start : self.position]
        # The builder takes a value only from what is written as `$(…)`.
        return Expansion("$" + source if source[0] == "(" else source, True, programs=programs)
