"""Puts PowerShell's statements together as the bash skeleton that runs in the same way."""

from __future__ import annotations

from extractors.shell.powershell.words import Parts, variable_name
from extractors.shell.tokens import Expansion, Program, RawWord, Unit


class Statement(Unit):
    cmdlet: str = ""
    """For a counterpart, the name as written."""
    body: Program | None = None
    """For a call of a function, what it runs."""
    stops: bool = False
    """If it fails, the line ends."""


def unknown_status(stops: bool = False) -> Statement:
    return Statement(["test"], source="{", stops=stops)


def unknown_value(*programs: Program) -> Expansion:
    return Expansion("@(…)", True, programs=programs)


def assigned(name: str, parts: Parts, source: str = "") -> Unit:
    prefix = variable_name(name) + "="
    if not prefix.isascii() or not prefix[:-1].isidentifier():
        prefix = "_="
    return Unit([RawWord(prefix, [prefix, *parts])], source=source)


def add(program: Program, unit: Unit, joiner: str = ";") -> None:
    program.units[len(program.skeleton)] = unit
    program.skeleton += ("c", joiner)


def extend(program: Program, other: Program) -> None:
    program.units.update({len(program.skeleton) + index: unit for index, unit in other.units.items()})
    program.skeleton += other.skeleton


def perhaps(body: Program) -> Program:
    """A branch whose condition is not followed. Unlike in bash, passing it over does not clear a failure."""
    program = Program()
    for keyword, part in (("if", None), ("then", body), ("else", None)):
        _add_keyword(program, keyword)
        _add_body(program, part)
    _add_keyword(program, "fi")
    program.skeleton.append(";")
    return program


def repeated(body: Program) -> Program:
    program = Program()
    for keyword, part in (("while", None), ("do", body)):
        _add_keyword(program, keyword)
        _add_body(program, part)
    _add_keyword(program, "done")
    program.skeleton.append(";")
    return program


def early_end(may_succeed: bool) -> Program:
    """A place at which the line may have ended, with a failure or with any status."""
    program = Program()
    add(program, Unit(["exit", "?"], source="{") if may_succeed else unknown_status(stops=True))
    return perhaps(program) if may_succeed else program


def _add_body(program: Program, body: Program | None) -> None:
    if body and body.skeleton:
        extend(program, body)
    else:
        add(program, unknown_status())


def _add_keyword(program: Program, keyword: str) -> None:
    program.units[len(program.skeleton)] = Unit()
    program.skeleton.append(keyword)
