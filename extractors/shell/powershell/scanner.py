"""Scans PowerShell statements into the `Program` that the bash scanner would give for the same work."""

from __future__ import annotations

import re

from extractors.shell.powershell.cmdlets import Argument, counterpart, is_cmdlet, joined, may_write
from extractors.shell.powershell.words import WordScanner, as_path_if_one, literal, variable_name, with_slashes
from extractors.shell.tokens import Expansion, Program, RawRedirect, RawWord, Token, Unit
from extractors.shell.words import MAX_DEPTH, ScanError

MAX_WORDS = 20_000

_SPACE = re.compile(r"(?:[^\S\n]++|`\n|<#.*?#>|#[^\n]*+)*+", re.DOTALL)
_BLANK = re.compile(r"(?:[\s;]++|`\n|<#.*?#>|#[^\n]*+)*+", re.DOTALL)
_KEYWORD = re.compile(
    r"(?i)(?:(if|elseif|while|for|foreach|switch)(?:\s++-\w++)*+\s*+(?=\()|(else|do|try|finally)\s*+(?=\{)"
    r"|(catch|function|filter|class)\b[^{}\n;]{0,200}+\s*+(?=\{))"
)
_LOOP_VARIABLE = re.compile(r"(?i)\s*+\$(\w++)\s++in\b")
_BODY = re.compile(r"\s*+\{")
_ASSIGNMENT = re.compile(r"(?:\[[\w.\[\]]{1,80}\])?\$([\w:]++)([.\[][^\s=]{0,200}+)?[ \t]*+([-+*/]?)=\s*+")
_EXPRESSION = re.compile(r"""['"$(@\[{!,-]|\d++(?![\w-])""")
_CALL_OPERATOR = re.compile(r"&(?!&)[ \t]*+")
_JOINER = re.compile(r"(&&|\|\||\|)\s*+")
_END = re.compile(r"[;\n|&)}]|\Z")
_COMMA = re.compile(r"[ \t]*+,\s*+")
_REDIRECT = re.compile(r"([1-6*]?)(>>?)(?:&([12])|[ \t]*+)")
_WRITING_METHOD = re.compile(
    r"(?i)(?:\.|::)(?:Write(?!Line)|AppendAll|AppendText|Delete|Move|Copy|Create|Save|Extract|Download|OpenWrite)\w*+\("
    r"|StreamWriter"
)
_FILE_NAME = re.compile(r"[\w~.:/\\*@+ -]{1,300}")
_CLOSERS = {"(": ")", "{": "}"}
# Prints something that the line does not show.
_UNKNOWN_OUTPUT: list[Token] = ["printf", "%b"]
_IMPLIED = "Write-Output"


class Scanner(WordScanner):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.cmdlets: dict[tuple[str, str], str] = {}
        """For the source and the program of each counterpart, the cmdlet as written."""
        self.is_plain = True
        """It holds nothing but ordinary programs."""
        self.may_write = False
        """A part that was not understood may have changed files."""
        self.paths: dict[str, None] = {}
        """The words that such a part may have been given as paths."""
        self._depth = self._words = 0

    def block(self, closer: str = "", program: Program | None = None) -> Program:
        program = program or Program()
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise ScanError
        while self.take(_BLANK) and self.text[self.position : self.position + 1] != closer:
            self._statement(program)
        self.position += 1
        self._depth -= 1
        return program

    def bracketed(self, opener: str) -> tuple[Program, ...]:
        self.is_plain = False
        program = Program()
        if opener == "{":
            self._branch(program)
        else:
            self.block(_CLOSERS[opener[-1]], program)
        return (program,) if program.skeleton and opener != "@{" else ()

    def _statement(self, program: Program) -> None:
        if keyword := self.take(_KEYWORD):
            self._compound(keyword[keyword.lastindex or 0].lower(), program)
        elif assignment := self.take(_ASSIGNMENT):
            self._assignment(assignment, program)
        else:
            self._pipelines(program)

    def _compound(self, keyword: str, program: Program) -> None:
        """Conditions and loops are not followed: each body is a branch that may have run."""
        self.is_plain = False
        if self.text.startswith("(", self.position):
            self.position += 1
            if variable := self.take(_LOOP_VARIABLE):
                _add(program, _assigned(variable[1], [Expansion("$_", True)], variable[0].strip()), ";")
            header = Program()
            self.block(")", header)
            if header.skeleton:
                _add(program, _assigned("_", [Expansion("@(…)", True, programs=(header,))], ""), ";")
        if not self.take(_BODY):
            return
        if keyword in ("try", "finally"):
            self.block("}", program)
        elif keyword in ("switch", "function", "filter", "class"):
            self.block("}")
            self.may_write = True
        else:
            self._branch(program)

    def _branch(self, program: Program) -> None:
        _add_symbol(program, "if")
        _add(program, Unit(["test"], source="{"), ";")
        _add_symbol(program, "then")
        length = len(program.skeleton)
        if len(self.block("}", program).skeleton) == length:
            _add(program, Unit([":"]), ";")
        _add_symbol(program, "fi")
        program.skeleton.append(";")

    def _assignment(self, match: re.Match[str], program: Program) -> None:
        value = Program()
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise ScanError
        self._statement(value)
        self._depth -= 1
        source = self.text[match.start() : self.position].strip()
        is_whole = not match[2] and not match[3]
        parts: list[str | Expansion] = [Expansion("$(…)" if is_whole else "@(…)", True, programs=(value,))]
        first = value.units.get(0)
        if is_whole and len(value.units) == 1 and first and first.words[0] == "echo" and len(first.words) == 2:
            parts = word.parts if isinstance(word := first.words[1], RawWord) else [word]
        _add(program, _assigned(match[1], parts if value.skeleton else [Expansion("$_", True)], source), ";")

    def _pipelines(self, program: Program) -> None:
        feeder: Unit | None = None
        while True:
            unit = self._command(feeder)
            joiner = match[1] if (match := self.take(_JOINER)) else ";"
            _add(program, unit, joiner)
            if joiner == ";":
                break
            feeder = unit if joiner == "|" else None
        if unit.words[0] in ("test", "mkdir") and not unit.redirects:
            # Unlike their counterparts these print, and `Test-Path` succeeds whatever it finds.
            _add(program, Unit(_UNKNOWN_OUTPUT, source=unit.source), ";")
            self.cmdlets[unit.source, "printf"] = _IMPLIED

    def _command(self, feeder: Unit | None) -> Unit:
        self.take(_BLANK)
        start = self.position
        is_expression = not self.take(_CALL_OPERATOR) and _EXPRESSION.match(self.text, start) is not None
        arguments, redirects, end = self._arguments()
        if not arguments:
            raise ScanError
        unit = Unit([], redirects, self.text[start:end])
        words = [joined(argument) for argument in arguments]
        name, is_unknown = "" if is_expression else literal(words[0]) or "", False
        if is_expression:
            self._expression(unit, words)
        elif name in ("then", "do", "fi", "done"):
            raise ScanError
        elif found := counterpart(name, arguments[1:], feeder):
            unit.words, unit.redirects = found.words, found.redirects + redirects
            self.cmdlets[unit.source, str(found.words[found.words[0] == "xargs"])] = name
        else:
            unit.words = [as_path_if_one(word) for word in words]
            is_unknown = may_write(name)
        self.is_plain &= not (is_unknown or is_cmdlet(name))
        self.may_write |= is_unknown
        # A listing may feed a later command with the files to change.
        for word in words[1:] if is_unknown or unit.words[0] in ("ls", "find") else ():
            self._note_path(literal(word) or "")
        return unit

    def _expression(self, unit: Unit, words: list[RawWord]) -> None:
        first = words[0]
        is_text = first.source.startswith(("'", '"', "@'", '@"')) and first.source.endswith(("'", '"', "@"))
        is_variable = len(first.parts) == 1 and isinstance(first.parts[0], Expansion) and first.parts[0].variable
        unit.words = ["echo", first] if len(words) == 1 and (is_text or is_variable) else [*_UNKNOWN_OUTPUT, *words]
        self.cmdlets[unit.source, str(unit.words[0])] = _IMPLIED
        self.is_plain &= len(words) == 1 and is_text
        self.may_write |= unit.words[0] != "echo" and _WRITING_METHOD.search(unit.source) is not None

    def _arguments(self) -> tuple[list[Argument], list[RawRedirect], int]:
        """The words and redirects of one command, and where the last ends."""
        arguments: list[Argument] = []
        redirects: list[RawRedirect] = []
        end = self.position
        while self.take(_SPACE) and not _END.match(self.text, self.position):
            if match := self.take(_REDIRECT):
                redirects.append(self._redirect(*match.groups()))
            elif self.take(_COMMA):
                if arguments:
                    arguments[-1].append(self._word())
            else:
                arguments.append([self._word()])
            end = self.position
        return arguments, redirects, end

    def _redirect(self, stream: str, arrow: str, merged: str | None) -> RawRedirect:
        if merged:
            return RawRedirect(">&", "2" if stream == "*" else stream, merged)
        word = self._word()
        target = "/dev/null" if word.source.lower() in ("$null", "nul") else with_slashes(word)
        return RawRedirect("&" + arrow, "", target) if stream == "*" else RawRedirect(arrow, stream, target)

    def _word(self) -> RawWord:
        self._words += 1
        if self._words > MAX_WORDS:
            raise ScanError
        word = self.word()
        if (text := literal(word)) and any(mark in text for mark in "./\\") and word.source[0] in "'\"":
            self._note_path(text)
        return word

    def _note_path(self, text: str) -> None:
        if _FILE_NAME.fullmatch(text) and text[0] != "-":
            self.paths[text.replace("\\", "/")] = None


def _assigned(name: str, parts: list[str | Expansion], source: str) -> Unit:
    prefix = variable_name(name) + "="
    if not prefix.isascii() or not prefix[:-1].isidentifier():
        prefix = "_="
    return Unit([RawWord(prefix, [prefix, *parts])], source=source)


def _add(program: Program, unit: Unit, joiner: str) -> None:
    program.units[len(program.skeleton)] = unit
    program.skeleton += ("c", joiner)


def _add_symbol(program: Program, keyword: str) -> None:
    program.units[len(program.skeleton)] = Unit()
    program.skeleton.append(keyword)
