"""Scans PowerShell's pipelines: commands with their arguments and redirects, and expressions in their place."""

from __future__ import annotations

import re

from extractors.shell.cmd import words_in
from extractors.shell.powershell.cmdlets import Argument, counterpart, full_name, is_cmdlet, joined, may_write
from extractors.shell.powershell.expressions import STARTS_EXPRESSION, ExpressionScanner
from extractors.shell.powershell.program import Statement, add, unknown_status
from extractors.shell.powershell.words import BLANK, GAP, SPACE, as_path_if_one, literal, with_slashes
from extractors.shell.tokens import Expansion, Program, RawRedirect, RawWord, Token, Unit
from extractors.shell.words import ScanError

_CALL_OPERATOR = re.compile(r"&(?!&)[ \t]*+")
_JOINER = re.compile(rf"&&|\|\||{GAP.pattern}\|(?!\|)", re.DOTALL)
_END = re.compile(r"[;\n|&)}]|\Z")
_COMMA = re.compile(rf",{GAP.pattern}", re.DOTALL)
_REDIRECT = re.compile(r"([1-6*]?)(>>?)(?:&([12])|[ \t]*+)")
_VERBATIM = re.compile(r'--%(?!\S)((?:"[^"\n]*+"?|(?!&&)[^"|\n])*+)')
_WRITING_METHOD = re.compile(
    r"(?i)(?:\.|::)(?:Write(?!Line)|AppendAll|AppendText|Delete|Move|Copy|Create|Save|Extract|Download|OpenWrite)\w*+\("
    r"|StreamWriter|FileStream|File\]::(?:Open|Replace)\("
)
_WRITING_MEMBER = re.compile(r"(?i)(?:%|foreach(?:-object)?) ++(?:-m\w*+ ++)?(?:Delete|MoveTo|CopyTo)\b")
_STOPS_ON_ERROR = re.compile(r"(?i)-(?:ea|errora\w*+)[ :]++['\"]?(?:stop|1)\b")
# Windows ignores case, but a skill that names `MSBuild` would not find `msbuild`.
_USUAL_PROGRAM = re.compile(r"(?i)(?:git|gh|np[mx]|node|python3?|pip|pytest|dotnet|docker|pwsh|wsl)(?:\.exe|\.cmd)?")
# Prints something that the line does not show.
_UNKNOWN_OUTPUT: list[Token] = ["printf", "%b"]
_IMPLIED = "Write-Output"


class PipelineScanner(ExpressionScanner):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.functions: dict[str, Program] = {}
        self.commands = 0
        """How many have been found so far."""
        self.exits: list[str] = []
        """For each place at which the line may end early, its status then; `?` if that is not known."""

    def pipelines(self, program: Program, unit: Statement | None = None) -> None:
        """`unit` is the first stage, if that has been read."""
        unit = unit or self._stage(None)
        while True:
            joiner = match[0][-2:] if (match := self.take(_JOINER)) else ";"
            joiner = joiner if joiner in ("&&", "||", ";") else "|"
            if unit.cmdlet.lower() == "write-host" and (joiner == "|" or unit.redirects):
                unit.words[:1] = _UNKNOWN_OUTPUT  # Its text goes to the screen alone.
            if unit.words[0] == "printf" and joiner in ("&&", "||"):
                add(program, unit)
                unit = unknown_status()
            add(program, unit, joiner)
            if joiner == ";":
                break
            unit = self._stage(unit if joiner == "|" else None)
        if unit.words[0] in ("test", "mkdir") and not unit.redirects:
            # Unlike their counterparts these print, and `Test-Path` succeeds whatever it finds.
            add(program, Statement([*_UNKNOWN_OUTPUT], source=unit.source, cmdlet=_IMPLIED))

    def expression(self, start: int, programs: list[Program]) -> Statement:
        """The stage for the expression that was skimmed from `start` to here."""
        source = self.text[start : self.position].strip()
        value = self.lone_value(start)
        arguments, redirects, end = self._arguments()
        if arguments or not source:
            raise ScanError
        unit = Statement([], redirects, self.text[start:end].strip(), cmdlet=_IMPLIED)
        if value:
            unit.words = ["echo", value]
        else:
            unit.words = [*_UNKNOWN_OUTPUT, RawWord(source, [Expansion(f"@({source})", True, "", tuple(programs))])]
            self.may_write |= _WRITING_METHOD.search(source) is not None
        self.is_plain &= value is not None and source[0] != "$"
        return unit

    def _stage(self, feeder: Unit | None) -> Statement:
        self.take(BLANK)
        start = self.position
        if not self.take(_CALL_OPERATOR) and STARTS_EXPRESSION.match(self.text, start):
            return self.expression(start, self.skim())
        arguments, redirects, end = self._arguments()
        if not arguments:
            raise ScanError
        self.commands += 1
        unit = Statement([], redirects, self.text[start:end])
        self._name_command(unit, arguments, feeder)
        self.may_write |= _WRITING_MEMBER.match(unit.source) is not None
        self.exits += ["1"] if _STOPS_ON_ERROR.search(unit.source) else []
        return unit

    def _name_command(self, unit: Statement, arguments: list[Argument], feeder: Unit | None) -> None:
        words = [joined(argument) for argument in arguments]
        name, is_unknown = literal(words[0]) or "", False
        if name in ("then", "do", "fi", "done"):
            raise ScanError
        if name.lower().startswith("microsoft.powershell."):
            name = name.rpartition("\\")[2]
        unit.body = self.functions.get((name or words[0].source).lower())
        if name in ("exit", "return", "throw"):
            # After `&&` or `||` it is no keyword, but a program that is not found.
            unit.words, unit.cmdlet, self.is_plain = ["false"], name, False
        elif unit.body is None and (found := counterpart(name, arguments[1:], feeder)):
            unit.words, unit.redirects, unit.cmdlet = found.words, found.redirects + unit.redirects, name
        else:
            unit.words = [as_path_if_one(word) for word in words]
            name = full_name(name, words[1:])
            if _USUAL_PROGRAM.fullmatch(name):
                name = name.lower()
            if name and name != literal(words[0]):
                unit.words[0] = name
            is_unknown = unit.body is None and may_write(name)
        self.is_plain &= not (is_unknown or is_cmdlet(name))
        self.may_write |= is_unknown
        # A listing may feed a later command with the files to change.
        for word in words[1:] if is_unknown or unit.words[0] in ("ls", "find") else ():
            self.note_path(literal(word) or "")

    def _arguments(self) -> tuple[list[Argument], list[RawRedirect], int]:
        """The words and redirects of one command, and where the last ends."""
        arguments: list[Argument] = []
        redirects: list[RawRedirect] = []
        end = self.position
        while self.take(SPACE) and not _END.match(self.text, self.position):
            if match := self.take(_REDIRECT):
                redirects.append(self._redirect(*match.groups()))
            elif match := self.take(_VERBATIM):
                arguments += ([word] for word in words_in(match[1]))
            elif self.take(_COMMA):
                if arguments:
                    arguments[-1].append(self.word())
            else:
                arguments.append([self.word()])
            end = self.position
        return arguments, redirects, end

    def _redirect(self, stream: str, arrow: str, merged: str | None) -> RawRedirect:
        if merged:
            return RawRedirect(">&", "2" if stream == "*" else stream, merged)
        word = self.word()
        target = "/dev/null" if word.source.lower() in ("$null", "nul") else with_slashes(word)
        return RawRedirect("&" + arrow, "", target) if stream == "*" else RawRedirect(arrow, stream, target)
