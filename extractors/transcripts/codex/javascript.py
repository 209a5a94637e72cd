"""Finds the tool calls in a code-mode script, without running it."""

from __future__ import annotations

import re
from dataclasses import dataclass

from extractors.transcripts.common.fields import Json

_TOKEN = re.compile(
    r"""//[^\n]*|/\*.*?(?:\*/|\Z)
    |"(?:[^"\\\n]++|\\.)*+"?|'(?:[^'\\\n]++|\\.)*+'?|`(?:[^`\\]++|\\.)*+`?
    |[\w$]+|=>|&&|\|\||\?[?.]|\S""",
    re.DOTALL | re.VERBOSE,
)
_ESCAPE = re.compile(r"\\(?:u\{([0-9a-fA-F]{1,5})\}|u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|(.))", re.DOTALL)
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f", "v": "\v", "0": "\0", "\n": ""}
_BRANCHING = frozenset({"if", "for", "while", "switch", "catch", "function", "=>", "?", "&&", "||", "exit", "return"})
_OPENING, _CLOSING = frozenset("([{"), frozenset(")]}")
_LONGEST_ARGUMENT = 2000


@dataclass(slots=True)
class Invocation:
    tool: str
    given: Json
    """The arguments that are written out; computed ones are left out."""
    certain: bool
    """No branch or loop comes before it, so it ran once unless the script failed first."""


def invocations(code: str) -> list[Invocation]:
    tokens = [token for token in _TOKEN.findall(code) if not token.startswith(("//", "/*"))] + [""] * 5
    constants: Json = {}
    found: list[Invocation] = []
    certain = True
    for index, token in enumerate(tokens):
        if token in _BRANCHING:
            certain = False
        elif token == "const" and tokens[index + 2] == "=":
            constants[tokens[index + 1]] = _literal(tokens, index + 3, constants)
        elif token == "tools" and tokens[index + 1] == "." and tokens[index + 3] == "(":
            found.append(Invocation(tokens[index + 2], _argument(tokens, index + 4, constants), certain))
    return found


def _argument(tokens: list[str], start: int, constants: Json) -> Json:
    if tokens[start] != "{":
        value = _literal(tokens, start, constants)
        return {} if value is None else {"input": value}
    given: Json = {}
    depth = 0
    for index in range(start, min(start + _LONGEST_ARGUMENT, len(tokens) - 4)):
        token = tokens[index]
        depth += (token in _OPENING) - (token in _CLOSING)
        if depth == 0:
            break
        if depth == 1 and token in ("{", ","):
            key, has_value = tokens[index + 1].strip("\"'"), tokens[index + 2] == ":"
            value = _literal(tokens, index + 3, constants) if has_value else constants.get(key)
            if value is not None:
                given[key] = value
    return given


def _literal(tokens: list[str], index: int, constants: Json) -> object:
    """The value at `index`, if it is a whole expression that needs no evaluation."""
    token = tokens[index]
    if tokens[index + 1] in ("+", "-", "*", ".", "[", "(", "?", "??", "?.", "||", "&&"):
        return None
    if len(token) > 1 and token[0] in "\"'`" and token[-1] == token[0]:
        return None if token[0] == "`" and "${" in token.replace("\\$", "") else unescape(token[1:-1])
    return int(token) if token.isdecimal() and len(token) < 16 else constants.get(token)


def unescape(text: str) -> str:
    """The value of a JavaScript or JSON string's contents."""
    if "\\" not in text:
        return text
    # The round trip joins surrogate pairs and replaces lone ones.
    return _ESCAPE.sub(_character, text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _character(escape: re.Match[str]) -> str:
    digits = escape[1] or escape[2] or escape[3]
    return chr(int(digits, 16)) if digits else _ESCAPED.get(escape[4], escape[4])
