"""Scanning of one PowerShell word: quotes, here-strings, variables and brackets."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod

from extractors.shell.tokens import Expansion, Program, RawWord
from extractors.shell.words import MAX_DEPTH, ScanError

Parts = list[str | Expansion]

MAX_WORDS = 20_000

# PowerShell takes typographic quotes for plain ones.
_SINGLE, _DOUBLE = "'‘’‚‛", '"“”„'
QUOTES = _SINGLE + _DOUBLE
SPACE = re.compile(r"(?:[^\S\n]++|`\n|<#.*?#>|#[^\n]*+)*+", re.DOTALL)
GAP = re.compile(r"(?:\s++|`\n|<#.*?#>|#[^\n]*+)*+", re.DOTALL)
BLANK = re.compile(r"(?:[\s;]++|`\n|<#.*?#>|#[^\n]*+)*+", re.DOTALL)

# Inside a word, `>` is no redirect.
_BARE = re.compile(rf"(?:[^\s;&|<(){{}},{QUOTES}`$]++|<(?![<#]))++")
_SINGLE_QUOTED = re.compile(rf"[{_SINGLE}]((?:[^{_SINGLE}]++|[{_SINGLE}]{{2}})*+)[{_SINGLE}]")
_DOUBLED = re.compile(rf"[{_SINGLE}]([{_SINGLE}])")
_HERE_STRING = re.compile(r"""@(['"])[ \t]*+(?=\n)""")
_IN_QUOTES = re.compile(rf"[^{_DOUBLE}`$]++")
_VARIABLE = re.compile(r"\$(?:\{([^{}\n]++)\}|((?i:env:|script:|global:|local:|using:)?\w++|[?$^]))")
_SPLAT = re.compile(r"@\w++(?![^\s;|&)}])")
_MEMBER = re.compile(r"\.[A-Za-z_]|\[")
_PATH = re.compile(r"[\w .:~*()@+\[\]-]*+(?:\\[\w .*()@+\[\]-]*+)++")
_FILE_NAME = re.compile(r"[\w~.:/\\*@+ -]{1,300}")
_CODE_POINT = re.compile(r"`u\{((?i:10[\da-f]{4}|(?!0?d[89a-f][\da-f]{2}\})[\da-f]{1,5}))\}")
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r", "0": "\0", "a": "\a", "b": "\b", "e": "\x1b", "f": "\f", "v": "\v"}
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
    is_path = "\\" in text and (word.source[0] not in QUOTES + "@" or _PATH.fullmatch(text))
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
        self.position = self.depth = 0
        self.is_plain = True
        """It holds nothing but ordinary programs."""
        self.may_write = False
        """A part that was not understood may have changed files."""
        self.paths: dict[str, None] = {}
        """The words that such a part may have been given as paths."""
        self._words = 0
        self._latest = (-1, RawWord("", []))

    @abstractmethod
    def bracketed(self, opener: str) -> tuple[Program, ...]:
        """The code from here, just after `opener`, to its closing bracket."""

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self.text, self.position):
            self.position = match.end()
        return match

    def descend(self) -> None:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise ScanError

    def count_word(self) -> None:
        self._words += 1
        if self._words > MAX_WORDS:
            raise ScanError

    def note_path(self, text: str) -> None:
        if _FILE_NAME.fullmatch(text) and text[0] != "-":
            self.paths[text.replace("\\", "/")] = None

    def value(self) -> Parts:
        """The string, variable or brackets that start here, if any do."""
        text, start = self.text, self.position
        parts: Parts
        if here := self.take(_HERE_STRING):
            parts = self._here_string(here[1])
        elif text.startswith(("(", "$(", "{", "@{", "@("), start):
            return [self._group()]
        elif match := self.take(_SINGLE_QUOTED):
            parts = [_DOUBLED.sub(r"\1", match[1])]
        elif text.startswith(tuple(_DOUBLE), start):
            self.position += 1
            parts = self._quoted()
        elif text.startswith("$", start):
            parts = [self._variable()]
        else:
            return []
        word = RawWord(text[start : self.position], parts)
        self._latest = start, word
        if (known := literal(word)) and any(mark in known for mark in "./\\"):
            self.note_path(known)
        return parts

    def lone_value(self, start: int) -> RawWord | None:
        """The string or variable that is all that has been read since `start`."""
        at, word = self._latest
        rest = SPACE.match(self.text, at + len(word.source)) if at == start else None
        return word if rest and rest.end() == self.position else None

    def word(self) -> RawWord:
        """An argument of a command."""
        self.count_word()
        text, start = self.text, self.position
        if self.take(_SPLAT):
            self.is_plain = False
            return RawWord(text[start : self.position], [Expansion(text[start : self.position], True)])
        parts = self.value()
        is_member = bool(parts) and _MEMBER.match(text, self.position) is not None
        # A word that starts with a string or with brackets ends with them.
        has_ended = bool(parts) and not is_member and text[start] in QUOTES + "({@"
        if not has_ended and not text.startswith(("<", ">"), start):
            parts = parts + self._rest_of_word()
        if self.position == start:
            raise ScanError
        source = text[start : self.position]
        if is_member:
            # Its value is not known even where the variable's is.
            programs = tuple(each for part in parts if isinstance(part, Expansion) for each in part.programs)
            parts = [Expansion(f"@({source})", True, programs=programs)]
        return RawWord(source, parts)

    def _rest_of_word(self) -> Parts:
        text = self.text
        parts: Parts = []
        while (at := self.position) < len(text):
            if match := self.take(_BARE):
                parts.append(match[0])
                self.is_plain &= ">" not in match[0]
            elif text[at] == "`" and text[at + 1 : at + 2] != "\n":
                parts.append(self._escape())
            elif text[at] != "{" and (value := self.value()):
                parts += value
            else:
                break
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
            elif end is None and not text.startswith(tuple(_DOUBLE), at + 1):
                self.position += 1
                return parts
            else:
                self.position += 2 if end is None else 1
                parts.append(text[self.position - 1])
        if end is None:
            raise ScanError
        return parts

    def _escape(self) -> str:
        if point := self.take(_CODE_POINT):
            return chr(int(point[1], 16))
        self.position += 2
        char = self.text[self.position - 1 : self.position]
        return _ESCAPED.get(char, char)

    def _variable(self) -> str | Expansion:
        if match := self.take(_VARIABLE):
            # `$?` is true or false here, and must not pass for bash's.
            return Expansion("${?}" if match[2] == "?" else match[0], True, variable_name(match[1] or match[2]))
        self.position += 1
        return "$"

    def _group(self) -> Expansion:
        start = self.position
        self.position += 2 if self.text[start] in "$@" else 1
        programs = self.bracketed(self.text[start : self.position])
        source = self.text[start : self.position]
        # The builder takes a value only from what is written as `$(…)`.
        return Expansion("$" + source if source[0] == "(" else source, True, programs=programs)
