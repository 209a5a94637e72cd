"""Scans a line for Windows' `cmd /c`: programs, redirects and the usual built-ins, but no `if`, `for` or brackets."""

from __future__ import annotations

import re

from extractors.shell.tokens import Expansion, Program, RawRedirect, RawWord, Token, Unit
from extractors.shell.words import ScanError
from extractors.shell.wrappers import names

_WORD = r'(?:"[^"\n]*+"?|\^.|[^\s"^&|<>])++'
_TOKEN = re.compile(rf"[ \t]*+(?:(&&|\|\||[&|]|\Z)|(\d?)(>>|>&|>|<)[ \t]*+({_WORD})|({_WORD}))")
_VERBATIM_WORD = re.compile(r'(?:"[^"]*+"?|[^\s"])++')
_QUOTING = re.compile(r'"([^"]*+)"?|\^(.)')
_VARIABLE = re.compile(r"(%[A-Za-z_][\w()]*+(?::[^%]{0,80})?%|![A-Za-z_]\w*+!)")
_SWITCHES = re.compile(r"(?i)(?:/-?[a-z](?::\S*+)?)++")
_COUNTERPARTS = {
    name: program
    for program, written in {
        "rm": "del erase rd rmdir",
        "mkdir": "md mkdir",
        "cp": "copy",
        "mv": "move",
        "cd": "cd chdir",
        "pushd": "pushd",
        "cat": "type",
        "ls": "dir",
    }.items()
    for name in written.split()
}
_NOT_FOLLOWED = names("if for start ren rename mklink xcopy robocopy")


class Scanner:
    def __init__(self) -> None:
        self.is_plain = True
        """It holds nothing but ordinary programs."""

    def scan(self, text: str) -> Program:
        """Raises `ScanError` for what is not followed."""
        program = Program()
        words: list[RawWord] = []
        redirects: list[RawRedirect] = []
        start = position = 0
        while True:
            if not (token := _TOKEN.match(text, position)):
                raise ScanError
            joiner, descriptor, arrow, target, word = token.groups()
            position = token.end()
            if word and not words and word.lower() == "rem":
                position = len(text)
            elif word:
                words.append(_word(word))
            elif arrow:
                path = "/dev/null" if target.lower() == "nul" else _path(_word(target))
                redirects.append(RawRedirect(arrow, descriptor, path))
            else:
                if words:
                    source = text[start : token.start()].strip()
                    program.units[len(program.skeleton)] = Unit(self._command(words), redirects, source)
                    program.skeleton += ("c", ";" if joiner in ("&", "") else joiner)
                if not joiner:
                    return program
                words, redirects, start = [], [], position

    def _command(self, words: list[RawWord]) -> list[Token]:
        if len(words) > 1 and words[0].source.lower() == "call":
            words = words[1:]
        name = words[0].source.lower().removeprefix("@")
        if name in _NOT_FOLLOWED or name.startswith("("):
            raise ScanError
        if name == "set":
            return [":"]
        if name == "echo" or name.startswith("echo."):
            # It prints its quotes and its spaces as they stand.
            return ["printf", "%b", *words[1:]]
        if name not in _COUNTERPARTS:
            return [_path(word) if word is words[0] or word.source[0] != '"' else word for word in words]
        self.is_plain = False
        switches = "".join(word.source.lower() for word in words if _SWITCHES.fullmatch(word.source))
        paths = [_path(word) for word in words[1:] if not _SWITCHES.fullmatch(word.source)]
        if name in ("cd", "chdir") and not paths:
            return ["pwd"]
        if ("/s" in switches and name in ("del", "erase")) or (name in ("copy", "move") and len(paths) != 2):
            raise ScanError
        flags = ["-r", *["-f"] * ("/q" in switches)] if "/s" in switches and name in ("rd", "rmdir") else []
        return [_COUNTERPARTS[name], *flags, *paths]


def words_in(text: str) -> list[RawWord]:
    """The arguments after PowerShell's `--%`, which knows only quotes and `%NAME%`."""
    return [RawWord(word, _parts(word.replace('"', ""))) for word in _VERBATIM_WORD.findall(text)]


def _word(source: str) -> RawWord:
    return RawWord(source, _parts(_QUOTING.sub(lambda match: match[1] or match[2] or "", source)))


def _parts(text: str) -> list[str | Expansion]:
    return [Expansion(piece, True) if index % 2 else piece for index, piece in enumerate(_VARIABLE.split(text))]


def _path(word: RawWord) -> RawWord:
    parts = [part.replace("\\", "/") if isinstance(part, str) else part for part in word.parts]
    return RawWord(word.source.replace("\\", "/"), parts)
