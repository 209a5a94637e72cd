"""A short cut for the usual command line: literal words and redirects, joined by `&&`, `||`, `|`, `;` or newlines.

Such a line needs no scanning, expansion or grammar, and is read in a third of the time.
"""

from __future__ import annotations

from extractors.lazy import lazy_pattern
from extractors.shell.model import Redirect, Word
from extractors.shell.scanner import KEYWORDS
from extractors.shell.state import DECLARATIONS

LONGEST = 3000

_WORD = r"""(?:[^\s;&|<>(){}'"\\$`#]++|'[^']*+'|"(?:[^"\\$`]++|\\[^$`"\\\n])*+")++"""
_COMMAND = lazy_pattern(
    rf"(?:[ \t\n]++|#[^\n]*+)*+(({_WORD}(?:(?:[ \t]++(?:\\\n[ \t]*+)?){_WORD}(?!>))*+)"
    r"((?:[ \t]++[12]?(?:>>|>&|>) ?[\w./-]++)*+))[ \t]*+(&&|\|\|?|[;\n]|\Z)[ \t\n]*+"
)
_WORDS = lazy_pattern(_WORD)
_QUOTED = lazy_pattern(r"""'([^']*)'|"([^"]*)\"""")
_REDIRECTS = lazy_pattern(r"([12]?)(>>|>&|>) ?([\w./-]+)")
_SPECIAL = KEYWORDS | DECLARATIONS | {"time"}

Simple = tuple[str, list[Word], tuple[Redirect, ...], str]
"""A command's source, words and redirects, and the operator after it."""


def simple_commands(text: str) -> list[Simple] | None:
    """None for a line that needs the full parser."""
    commands: list[Simple] = []
    position, end, operator = 0, len(text), ""
    while position < end <= LONGEST:
        if (match := _COMMAND.match(text, position)) is None:
            return None
        source, written, redirected, operator = match.groups()
        if '"' in written or "'" in written or "\\" in written:
            words = [Word(raw, _unquoted(raw) if '"' in raw or "'" in raw else raw) for raw in _WORDS.findall(written)]
        else:
            words = [Word(raw, raw) for raw in written.split()]
        if words[0].value in _SPECIAL or "=" in words[0].raw:
            return None
        position = match.end()
        operator = ";" if operator == "\n" else operator
        redirects = _redirects(redirected) if redirected else ()
        commands.append((source, words, redirects, operator if position < end else ""))
    return commands if commands and operator in ("", ";") else None


def _unquoted(raw: str) -> str:
    if raw[0] == raw[-1] and raw[0] in "'\"" and raw.count(raw[0]) == 2:
        return raw[1:-1]
    return _QUOTED.sub(lambda match: match[1] or match[2] or "", raw)


def _redirects(text: str) -> tuple[Redirect, ...]:
    return tuple(
        [Redirect(arrow, Word(path, path), descriptor) for descriptor, arrow, path in _REDIRECTS.findall(text)]
    )
