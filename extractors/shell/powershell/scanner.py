"""Scans PowerShell statements into the `Program` that the bash scanner would give for the same work."""

from __future__ import annotations

import re

from extractors.shell.powershell.expressions import ASSIGNS, STARTS_EXPRESSION
from extractors.shell.powershell.pipelines import PipelineScanner
from extractors.shell.powershell.program import add, assigned, early_end, extend, perhaps, repeated, unknown_value
from extractors.shell.powershell.words import BLANK, GAP, SPACE, Parts
from extractors.shell.tokens import Expansion, Program, RawWord, Unit
from extractors.shell.words import ScanError

_KEYWORD = re.compile(
    rf"(?is)(?::\w++\s++)?(?:(if|elseif|while|until|for|foreach){GAP.pattern}(?=\()"
    rf"|(else|do|try|finally|begin|process|end){GAP.pattern}(?=\{{)"
    r"|(switch)(?:\s++-(?!f)\w++)*+\s*+(?:(?=\()|-f\w*+\s++[^{\n]{1,300}+(?=\{))"
    r"|(catch|trap|class|enum)(?![\w.-])[^{}\n;#]{0,200}+"
    rf"{GAP.pattern}(?=\{{))"
)
_FUNCTION = re.compile(r"(?i)(?:function|filter)\s++(?:\w++:)?([\w.-]++)\s*+(?=[({])")
_PARAMETERS = re.compile(r"(?i)(?:\[CmdletBinding\([^()]{0,200}\)\]\s*+)?param\s*+(?=\()")
_USING = re.compile(r"(?i)using\s++(?:namespace|module|assembly)\s[^;\n]*+")
_JUMP = re.compile(r"(?i)(exit|throw|return|break|continue)(?![^\s;(){}])")
_LOOP_VARIABLE = re.compile(r"(?i)\s*+\$(\w++)\s++in\b")
_BODY = re.compile(rf"{GAP.pattern}\{{", re.DOTALL)
_CATCH = re.compile(rf"(?is){GAP.pattern}catch\b")
_END = re.compile(r"[;\n)}]|\Z")
_TARGET = re.compile(r"(?:\[[\w.]{1,80}\]\s*+)?\$\{?([\w:]++)\}?")
_VARIABLE = re.compile(r"\$\{?([\w:]++)")
_STEPPED = re.compile(r"\$([\w:]++)(?:\+\+|--)|(?:\+\+|--)\$([\w:]++)")
_STATUS = re.compile(r"\d++(?=\s*+(?:[;\n)}]|\Z))")
_LOOPS = ("while", "for", "foreach", "do")


class Scanner(PipelineScanner):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self._tries = 0
        self._errors_stop = False

    def block(self, closer: str = "") -> Program:
        program = Program()
        self.descend()
        endings: list[str] = []
        while self.take(BLANK) and self.text[self.position : self.position + 1] != closer:
            if endings:
                extend(program, early_end(may_succeed="0" in endings or "?" in endings))
            exits, commands = len(self.exits), self.commands
            self._statement(program)
            endings = self.exits[exits:] + ["1"] * (self._errors_stop and self.commands > commands)
        self.position += 1
        self.depth -= 1
        return program

    def bracketed(self, opener: str) -> tuple[Program, ...]:
        self.is_plain = False
        if opener == "@{":
            return self._table()
        program = perhaps(self.block("}")) if opener == "{" else self.block(")")
        return (program,) if program.skeleton else ()

    def _table(self) -> tuple[Program, ...]:
        """A key is no command, but a value may be."""
        programs: list[Program] = []
        self.descend()
        while self.take(BLANK) and not self.text.startswith("}", self.position):
            programs += self.skim()
            if not self.take(ASSIGNS):
                raise ScanError
            commands, value = self.commands, self._value()
            if self.commands > commands:
                programs.append(value)
        self.position += 1
        self.depth -= 1
        return tuple(programs)

    def _value(self) -> Program:
        program = Program()
        self.descend()
        self.take(GAP)
        self._statement(program)
        self.depth -= 1
        return program

    def _statement(self, program: Program) -> None:
        if keyword := self.take(_KEYWORD):
            self._compound(keyword[keyword.lastindex or 0].lower(), program)
        elif function := self.take(_FUNCTION):
            self._function(function[1])
        elif self.take(_PARAMETERS):
            self._parameters(program)
        elif jump := self.take(_JUMP):
            self._jump(jump, program)
        elif self.take(_USING):
            self.is_plain = False
        elif STARTS_EXPRESSION.match(self.text, self.position):
            self._expression_or_assignment(program)
        else:
            self.pipelines(program)

    def _compound(self, keyword: str, program: Program) -> None:
        """Conditions are not followed: each body may have run."""
        self.is_plain = False
        if self.text.startswith("(", self.position):
            self.position += 1
            if variable := self.take(_LOOP_VARIABLE):
                _forget(program, variable[1])
            if (header := self.block(")")).skeleton:
                add(program, assigned("_", [unknown_value(perhaps(header) if keyword == "elseif" else header)]))
        if not self.take(_BODY):
            return
        if keyword == "switch":
            add(program, assigned("_", [unknown_value(*self.skim("}"))]))
        elif keyword in ("class", "enum"):
            self.skim("}")
            self.may_write |= keyword == "class"
        elif keyword == "try":
            self._try(program)
        elif keyword == "finally":
            extend(program, self.block("}"))
        else:
            extend(program, (repeated if keyword in _LOOPS else perhaps)(self.block("}")))

    def _try(self, program: Program) -> None:
        self._tries += 1
        body = self.block("}")
        self._tries -= 1
        # An error that is caught skips the rest of the body, and the line goes on.
        may_skip = body.skeleton.count(";") > 1 and _CATCH.match(self.text, self.position)
        extend(program, perhaps(body) if may_skip else body)

    def _function(self, name: str) -> None:
        self.is_plain = False
        body = Program()
        if self.text.startswith("(", self.position):
            self._parameters(body)
        if not self.take(_BODY):
            raise ScanError
        extend(body, self.block("}"))
        self.functions[name.lower()] = perhaps(body)

    def _parameters(self, program: Program) -> None:
        self.is_plain = False
        start = self.position = self.position + 1
        if defaults := self.skim(")"):
            add(program, assigned("_", [unknown_value(*map(perhaps, defaults))]))
        _forget(program, *_VARIABLE.findall(self.text, start, self.position))

    def _jump(self, match: re.Match[str], program: Program) -> None:
        keyword, jump = match[1].lower(), Program()
        self.take(SPACE)
        status = "1" if keyword == "throw" else "0" if keyword == "exit" else "?"
        if keyword in ("break", "continue"):
            self.skim()
        elif keyword == "exit" and (number := self.take(_STATUS)):
            status = number[0]
        elif not _END.match(self.text, self.position):
            add(program, assigned("_", [unknown_value(self._value())]))
            status = "?" if keyword == "exit" else status
        keyword = "exit" if keyword == "throw" else keyword
        # Inside brackets, it ends more than the subshell that stands for them.
        self.exits += [status] if keyword == "exit" and self.depth > 1 else []
        add(jump, Unit([keyword, status], source=self.text[match.start() : self.position].strip()))
        extend(program, perhaps(jump) if self._tries else jump)

    def _expression_or_assignment(self, program: Program) -> None:
        start = self.position
        programs = self.skim()
        written = self.text[start : self.position].strip()
        if not (operator := self.take(ASSIGNS)):
            self.pipelines(program, self.expression(start, programs))
            _forget(program, *(after or before for after, before in _STEPPED.findall(written)))
        elif not operator[1] and (target := _TARGET.fullmatch(written)):
            self._assignment(target[1], start, program)
        else:
            value = unknown_value(*programs, self._value())
            _forget(program, *_VARIABLE.findall(written))
            add(program, assigned("_", [value], self.text[start : self.position].strip()))

    def _assignment(self, name: str, start: int, program: Program) -> None:
        self.take(GAP)
        is_block = self.text.startswith("{", self.position)
        value = self._value()
        source = self.text[start : self.position].strip()
        parts: Parts = [Expansion("$(…)", True, programs=(value,))] if value.skeleton else [unknown_value()]
        first = value.units.get(0)
        if is_block:
            # It runs only where it is called, which may be in a way that is not followed.
            self.functions["$" + name.lower()], self.may_write = value, True
            parts = [unknown_value()]
        elif len(value.units) == 1 and first and first.words[0] == "echo" and len(first.words) == 2:
            text: Parts = word.parts if isinstance(word := first.words[1], RawWord) else [word]
            if not first.redirects and not any(isinstance(part, Expansion) and part.programs for part in text):
                parts = text
        if name.lower().endswith("erroractionpreference"):
            self._errors_stop |= "stop" in source.lower()
        add(program, assigned(name, parts, source))


def _forget(program: Program, *names: str) -> None:
    for name in names:
        add(program, assigned(name, [unknown_value()]))
