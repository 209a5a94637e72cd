"""Whether a parsed command is the one that a claim or a rule names. A mention is never a use."""

from __future__ import annotations

import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct

from extractors.errors import BadInputError
from extractors.shell import parse
from extractors.shell.model import Command
from extractors.shell.wrappers import base_name, is_python, names

_PACKAGE_VALUED = names("--prefix -w --workspace --filter -F -C --dir --cwd")
# Options that take a value and may stand before a subcommand.
_VALUED = {
    **dict.fromkeys(("npm", "yarn", "bun", "turbo"), _PACKAGE_VALUED),
    "pnpm": _PACKAGE_VALUED - {"-w"},
    **dict.fromkeys(("make", "gmake", "just"), names("-C -f --directory --file --justfile")),
    **dict.fromkeys(("docker", "docker-compose", "podman"), names("-f --file -p --project-name --context --profile")),
    **dict.fromkeys(("kubectl", "helm"), names("-n --namespace --context --kubeconfig")),
    **dict.fromkeys(("mvn", "mvnw", "gradle", "gradlew"), names("-f -pl -p -P")),
    "gh": names("-R --repo"),
    "go": names("-C"),
    "cargo": names("--manifest-path"),
    "aws": names("--profile --region"),
}
_SCRIPT_RUNNERS = names("npm pnpm yarn bun mise turbo")
_INTERPRETERS = names("python bash sh zsh node ruby perl php tsx source .")
_LOCAL_TOOLS = names("jest vitest mocha eslint prettier tsc biome playwright turbo next vite oxlint")
_BUNDLERS = names("git rm cp mv ls grep rg sed tar curl chmod mkdir ln docker pytest")
_ALIASES = {"py.test": "pytest", "pip3": "pip", "gmake": "make"}
_NPM_ALIASES = {"t": "test", "i": "install"}


class Invocation(NamedTuple):
    program: str
    path: str
    args: tuple[str, ...]
    operands: tuple[str, ...]


def invocations(command: Command) -> list[Invocation]:
    """The command, and then what it starts by name: the script of `bash x.sh`, the tool of `pnpm vitest`."""
    outer = _invocation(command.program, command.path, command.args)
    if not outer.operands or outer.operands[0] not in outer.args:
        return [outer]
    first = outer.operands[0]
    position = outer.args.index(first)
    runs_script = outer.program in _INTERPRETERS and not {"-c", "-lc", "-e", "-n"}.intersection(outer.args[:position])
    if runs_script or (outer.program in _SCRIPT_RUNNERS and first in _LOCAL_TOOLS):
        return [outer, _invocation(base_name(first), first, outer.args[position + 1 :])]
    return [outer]


def _invocation(program: str, path: str, args: tuple[str, ...]) -> Invocation:
    program = "python" if is_python(program) else _ALIASES.get(program, program)
    valued = _VALUED.get(program, frozenset())
    operands = [
        arg
        for previous, arg in zip(("", *args), args, strict=False)
        if not arg.startswith("-") and previous not in valued and not (program == "cargo" and arg.startswith("+"))
    ]
    if program in _SCRIPT_RUNNERS and len(operands) > 1 and operands[0] in ("run", "run-script"):
        del operands[0]
    elif program in ("npm", "pnpm") and operands:
        operands[0] = _NPM_ALIASES.get(operands[0], operands[0])
    return Invocation(program, path, args, tuple(operands))


def _plain(word: str) -> str:
    return word.removeprefix("./").rstrip("/") or word


class CommandPattern(Struct, frozen=True):
    """A program, its leading operands, and flags that may stand anywhere."""

    program: str
    operands: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()
    values: tuple[tuple[str, str], ...] = ()
    """Each plain word that follows a flag, with that flag: it may be the flag's value rather than an operand."""
    sudo: bool = False

    def matches(self, command: Command) -> bool:
        if self.sudo and "sudo" not in command.wrappers:
            return False
        if command.wrappers and not self.flags and " ".join((self.program, *self.operands)) in command.wrappers:
            return True
        return any(self._fits(invocation) for invocation in invocations(command))

    def _fits(self, invocation: Invocation) -> bool:
        if invocation.program != self.program or not all(_has_flag(invocation, flag) for flag in self.flags):
            return False
        args = invocation.args
        wanted, given = list(self.operands), [_plain(operand) for operand in invocation.operands]
        for flag, value in self.values:
            if value in wanted and ((flag, value) in pairwise(args) or f"{flag}={value}" in args):
                wanted.remove(value)
                if value in given:
                    given.remove(value)
        return given[: len(wanted)] == wanted


def _has_flag(invocation: Invocation, flag: str) -> bool:
    args = invocation.args
    if flag in args or (flag.startswith("--") and any(arg.startswith(flag + "=") for arg in args)):
        return True
    if invocation.program not in _BUNDLERS or not flag[1:].isalpha():
        return False
    return set(flag[1:]) <= {letter for arg in args if re.fullmatch(r"-[A-Za-z]{1,5}", arg) for letter in arg[1:]}


@lru_cache(maxsize=1024)
def command_pattern(text: str) -> CommandPattern:
    """The pattern for one written command, such as `git push --force`. Raises BadInputError for anything else."""
    script = parse(text)
    commands = [stage for pipeline in script.root.pipelines for stage in pipeline.stages]
    commands = [stage for stage in commands if len(commands) == 1 or getattr(stage, "program", "") != "cd"]
    if script.unparsed or len(commands) != 1 or not isinstance(commands[0], Command) or not commands[0].program:
        raise BadInputError(f"{text!r} is not one command: name a program and, if you like, its arguments")
    command = commands[0]
    invocation = _invocation(command.program, command.path, command.args)
    args = invocation.args
    return CommandPattern(
        invocation.program,
        tuple(_plain(operand) for operand in invocation.operands),
        tuple(arg for arg in args if arg.startswith("-") and arg != "--"),
        tuple((a, b) for a, b in pairwise(args) if a.startswith("-") and not b.startswith("-")),
        "sudo" in command.wrappers,
    )
