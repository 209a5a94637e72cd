"""Passes over an expression. It is data, except for the code in its brackets and strings."""

from __future__ import annotations

import re

from extractors.shell.powershell.program import perhaps
from extractors.shell.powershell.words import QUOTES, SPACE, WordScanner
from extractors.shell.tokens import Expansion, Program
from extractors.shell.words import ScanError

STARTS_EXPRESSION = re.compile(
    rf"(?i)[{QUOTES}$(@\[{{!,+–-]"
    r"|(?:0x[\da-f]++|(?:\d++(?:\.\d++)?|\.\d++)(?:e[+-]?\d++)?)[dl]?(?:[kmgtp]b)?(?![\w\\]|[.-][a-z])"
)
ASSIGNS = re.compile(r"([-+*/%]|\?\?)?=")
_END = re.compile(rf"[;|&)}}]|[1-6*]?>|{ASSIGNS.pattern}|\Z")
_OPERATOR = re.compile(r"(?i)(-and\b|-or\b|\?\?|\?(?![.\[]))|[-–][a-z]++|[-+*/%,.:!?]")
_NAME = re.compile(r"(?:\w|`\d)++")
_STEP = re.compile(r"\+\+|--(?!\w)")


class ExpressionScanner(WordScanner):
    def skim(self, closer: str = "") -> list[Program]:
        """The code in the expression that starts here, or in all that stands before `closer`."""
        self.descend()
        text, programs = self.text, list[Program]()
        is_open = is_guarded = False
        name_end = -1
        while self.take(SPACE):
            self.count_word()
            at = self.position
            char = text[at : at + 1]
            if closer and char == closer:
                self.position += 1
                break
            if not closer and (_END.match(text, at) or (char == "\n" and not is_open)):
                break
            found: list[Program] = []
            if char == "\n" or (closer and char in ("=", ";")):
                self.position += 1
            elif char == "[" or (char == "(" and at == name_end):
                # A type, an index, or the arguments of a method or an attribute: a bare word is no command there.
                self.position += 1
                found, is_open = self.skim("]" if char == "[" else ")"), False
            elif self.take(_STEP):
                is_open = False
            elif operator := self.take(_OPERATOR):
                is_open, is_guarded = True, is_guarded or bool(operator[1])
            elif self.take(_NAME):
                name_end, is_open = self.position, False
            elif parts := self.value():
                found = [each for part in parts if isinstance(part, Expansion) for each in part.programs]
                is_open = False
            else:
                raise ScanError
            programs += map(perhaps, found) if is_guarded else found
        self.depth -= 1
        return programs
