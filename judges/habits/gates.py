"""Gates: the commands whose exit status is their whole point."""

from __future__ import annotations

from collections.abc import Sequence

from extractors.shell.model import Command
from extractors.shell.options import read_options
from extractors.shell.wrappers import names

_ALWAYS = names("pytest mypy pyright ruff tsc eslint tox nox")
_VERBS = {"pre-commit": "run", "npm": "test", "cargo": "test", "go": "test"}
_TARGETS = names("test check lint")
_VALUED = names("-C -f -I -w --directory --file --makefile --prefix --workspace --manifest-path")
_QUESTIONS = names("--help -h --version")


class Gates:
    def __init__(self, extra: Sequence[str] = ()) -> None:
        """`extra` holds the user's own, such as `just ci`. Raises `BadInputError` for one that is no command."""
        self._extra = []
        if extra:
            from judges.claims.matching import command_pattern

            self._extra = [command_pattern(text) for text in extra]

    def holds(self, command: Command) -> bool:
        named = _is_built_in(command) or any(pattern.matches(command) for pattern in self._extra)
        return named and _QUESTIONS.isdisjoint(command.args)


def _is_built_in(command: Command) -> bool:
    program, args = command.program, command.args
    if program != "make" and program not in _VERBS:
        return program in _ALWAYS
    operands = [args[index] for index in read_options(args, _VALUED).operands]
    if program == "make":
        # A number belongs to `-j`.
        targets = {operand for operand in operands if "=" not in operand and not operand.isdigit()}
        return not targets or not targets.isdisjoint(_TARGETS)
    verbs = [operand for operand in operands if not operand.startswith("+")]
    return verbs[:1] == [_VERBS[program]] or (program == "npm" and verbs[:2] == ["run", "test"])
