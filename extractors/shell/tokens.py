"""What the scanner finds in a command line, before any expansion."""

from __future__ import annotations

from msgspec import Struct, field


class Expansion(Struct):
    """A `$…`, backtick or process substitution inside a word."""

    source: str
    quoted: bool
    variable: str = ""
    """The name, for a plain `$NAME` or `${NAME}`."""
    programs: tuple[Program, ...] = ()
    """The command substitution that this is, or those nested in it."""


class RawWord(Struct):
    source: str
    parts: list[str | Expansion]


Token = str | RawWord
"""A word. One with no quoting and no expansion is just its text."""


class RawRedirect(Struct):
    operator: str
    descriptor: str
    target: Token


class Unit(Struct):
    """A simple command, or a keyword with the words and redirects that belong to it."""

    words: list[Token] = field(default_factory=list)
    redirects: list[RawRedirect] = field(default_factory=list)
    source: str = ""
    negated: bool = False


class Program(Struct):
    """`skeleton` is bash with each simple command cut down to `c`; `units` is keyed by its index."""

    skeleton: list[str] = field(default_factory=list)
    units: dict[int, Unit] = field(default_factory=dict)


def source_of(token: Token) -> str:
    return token if isinstance(token, str) else token.source
