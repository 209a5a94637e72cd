"""Scanning of one word: quotes, escapes and expansions."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from typing import Self

from extractors.lazy import lazy_pattern
from extractors.shell.tokens import Expansion, Program, RawWord

MAX_DEPTH = 24

_BARE = lazy_pattern(r"""[^ \t\r\n;&|<>()'"\\$`]+""")
_ONLY_QUOTED = lazy_pattern(r"""(?:"[^"\\$`]*+"|'[^']*+')(?=[ \t\n;&|)]|\Z)""")
_IN_QUOTES = lazy_pattern(r'[^"\\$`]+')
_IN_HEREDOC = lazy_pattern(r"[^\\$`]+")
_VARIABLE = lazy_pattern(r"\$(?:([A-Za-z_][A-Za-z0-9_]*)|\{([A-Za-z_][A-Za-z0-9_]*)\}|[0-9?$!#@*-])")
_ANSI_STRING = lazy_pattern(r"\$'((?:[^'\\]++|\\.)*+)'", re.DOTALL)
_BACKTICKS = lazy_pattern(r"`((?:[^`\\]++|\\.)*+)`", re.DOTALL)
_IN_BRACKETS = lazy_pattern(r"""[(){}'"\\$`]|(?<![^ \t\n])#""")
_ESCAPE = lazy_pattern(r"\\(x[0-9a-fA-F]{2}|.)", re.DOTALL)
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r", "e": "\x1b", "\\": "\\", "'": "'", '"': '"'}


class ScanError(Exception):
    """The text is not bash, or is nested too deeply."""


def unescape(text: str) -> str:
    """Apply the backslash escapes of `$'…'`, `printf` and `echo -e`."""
    return _ESCAPE.sub(lambda m: chr(int(m[1][1:], 16)) if len(m[1]) == 3 else _ESCAPED.get(m[1], m[0]), text)


class WordScanner(ABC):
    def __init__(self, text: str, depth: int = 0) -> None:
        self.text = text
        self.position = 0
        self.depth = depth

    @abstractmethod
    def scan(self, program: Program, nested: bool = False) -> Program:
        """Fill `program` up to the end of the text or, if `nested`, the closing parenthesis."""

    def descend(self) -> None:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise ScanError

    def over(self, text: str) -> Self:
        scanner = type(self)(text, self.depth)
        scanner.descend()
        return scanner

    def word(self) -> RawWord:
        text, start = self.text, self.position
        if literal := _ONLY_QUOTED.match(text, start):
            self.position = literal.end()
            return RawWord(literal[0], [literal[0][1:-1]])
        parts: list[str | Expansion] = []
        while self.position < len(text):
            at = self.position
            char = text[at]
            if bare := _BARE.match(text, at):
                parts.append(bare[0])
                self.position = bare.end()
            elif char == "'":
                parts.append(self._single_quoted())
            elif char == '"':
                self.position += 1
                parts.extend(self.quoted())
            elif char == "\\":
                parts.append(text[at + 1 : at + 2].replace("\n", ""))
                self.position += 2
            elif char in "$`":
                parts.append(self._expansion(quoted=False))
            elif char in "<>" and text.startswith("(", at + 1):
                parts.append(self._substitution(quoted=False))
            elif char == "(" and at > start and text[at - 1] in "=?*+@!":
                # An array or an extended glob.
                parts.append(self.bracketed(at, "(", ")"))
            else:
                break
        if self.position == start:
            raise ScanError
        return RawWord(text[start : self.position], parts)

    def quoted(self, heredoc: bool = False) -> list[str | Expansion]:
        """The inside of double quotes, or the whole body of an unquoted heredoc."""
        text = self.text
        plain, escapable = (_IN_HEREDOC, "$`\\\n") if heredoc else (_IN_QUOTES, '$`\\\n"')
        parts: list[str | Expansion] = [""]
        while self.position < len(text):
            at = self.position
            if run := plain.match(text, at):
                parts.append(run[0])
                self.position = run.end()
            elif text[at] == '"':
                self.position += 1
                return parts
            elif text[at] == "\\":
                escaped = text[at + 1 : at + 2]
                parts.append(escaped.replace("\n", "") if escaped in escapable else "\\" + escaped)
                self.position += 2
            else:
                parts.append(self._expansion(quoted=True))
        if not heredoc:
            raise ScanError
        return parts

    def bracketed(self, start: int, opener: str, closer: str, quoted: bool = False) -> Expansion:
        """Arithmetic, an array or `${…}`: data, except for the substitutions inside."""
        self.descend()
        text, level = self.text, 0
        is_array = text.startswith("=(", start - 1)
        inner: list[str | Expansion] = []
        while found := _IN_BRACKETS.search(text, self.position):
            char, self.position = found[0], found.start()
            if char in "$`":
                inner.append(self._expansion(quoted=True))
            elif char == "'" and not quoted:
                self._single_quoted()
            elif char == '"':
                self.position += 1
                inner.extend(self.quoted())
            elif char == "#" and is_array:
                self.position = max(text.find("\n", self.position), self.position + 1)
            else:
                self.position += 2 if char == "\\" else 1
                level += (char == opener) - (char == closer)
                if char == closer and level == 0:
                    self.depth -= 1
                    programs = tuple(p for part in inner if isinstance(part, Expansion) for p in part.programs)
                    return Expansion(text[start : self.position], quoted, programs=programs)
        raise ScanError

    def _single_quoted(self) -> str:
        start = self.position + 1
        end = self.text.find("'", start)
        if end < 0:
            raise ScanError
        self.position = end + 1
        return self.text[start:end]

    def _substitution(self, quoted: bool) -> Expansion:
        start = self.position
        self.position += 2
        self.descend()
        program = self.scan(Program(), nested=True)
        self.depth -= 1
        return Expansion(self.text[start : self.position], quoted, programs=(program,))

    def _expansion(self, quoted: bool) -> str | Expansion:
        text, start = self.text, self.position
        if text[start] == "`":
            if not (ticks := _BACKTICKS.match(text, start)):
                raise ScanError
            self.position = ticks.end()
            program = self.over(re.sub(r"\\([`$\\])", r"\1", ticks[1])).scan(Program())
            return Expansion(ticks[0], quoted, programs=(program,))
        if variable := _VARIABLE.match(text, start):
            self.position = variable.end()
            return Expansion(variable[0], quoted, variable[1] or variable[2] or "")
        if not quoted and (ansi := _ANSI_STRING.match(text, start)):
            self.position = ansi.end()
            return unescape(ansi[1])
        if text.startswith("$(", start) and not text.startswith("$((", start):
            return self._substitution(quoted)
        self.position += 1
        if text.startswith("$((", start):
            return self.bracketed(start, "(", ")", quoted)
        if text.startswith("${", start):
            return self.bracketed(start, "{", "}", quoted)
        return "" if not quoted and text.startswith('$"', start) else "$"
