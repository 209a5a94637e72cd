"""Replays a call against Claude Code's permission rules. An approved prompt leaves no record, so this estimates."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from extractors.shell.model import BlockKind, Command, Compound, Script, Word
from extractors.shell.paths import is_inside, resolve
from extractors.shell.wrappers import base_name, names, skip_options
from judges.habits.arguments import named_files
from judges.habits.model import ShellCall
from judges.habits.places import Places, comparable

ACCEPT_EDITS = "acceptEdits"
MODES = ("default", ACCEPT_EDITS, "plan", "auto", "dontAsk", "bypassPermissions")

_STRIPPED = names("timeout time nice nohup stdbuf command builtin noglob")
_WRAPPER_VALUED = names("-k --kill-after -s --signal -n --adjustment -f -i -o -e")
_INERT = names(
    ": true false test [ [[ (( printf set unset export local declare read shift exit return break continue wait"
)
_READERS = names("ls cat head tail grep find wc diff stat du cd")
_PATHLESS = names("echo pwd which")
_GIT_READERS = names("status log diff show blame grep ls-files rev-parse")
_EDITORS = names("mkdir touch rm rmdir mv cp sed")
_ARGUMENTS = (BlockKind.SHELL, BlockKind.EVAL, BlockKind.EXEC)
_FROM_FIRST_GLOB = re.compile(r"(?<![^/])[^/*?\[{]*+[*?\[{].*", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Permissions:
    """The `permissions` of settings files, as written there."""

    allow: tuple[str, ...] = ()
    ask: tuple[str, ...] = ()
    deny: tuple[str, ...] = ()
    directories: tuple[str, ...] = ()

    def __add__(self, other: Permissions) -> Permissions:
        return Permissions(
            self.allow + other.allow, self.ask + other.ask, self.deny + other.deny, self.directories + other.directories
        )


class Stop(NamedTuple):
    """Why a call would not simply run."""

    reason: str
    prompts: bool
    """False when it would be refused with no prompt."""
    mark: str
    """The command that is to blame."""


@dataclass(slots=True)
class SessionReplay:
    id: str
    project: str
    mode: str
    settings: tuple[str, ...]
    calls: int = 0
    unmeasured: int = 0
    stops: list[tuple[ShellCall, Stop]] = field(default_factory=list)

    @property
    def prompts(self) -> int:
        return sum(stop.prompts for _, stop in self.stops)


class Replay:
    def __init__(self, permissions: Permissions, project: str, mode: str = ACCEPT_EDITS) -> None:
        self._allow, self._ask, self._deny = map(_bash_rules, (permissions.allow, permissions.ask, permissions.deny))
        self._mode = mode
        self._places = Places(project, project)
        folders = (project, *permissions.directories, *_read_roots(permissions.allow))
        self._scope = [comparable(resolve(folder, resolve(project), self._places.home)) for folder in folders if folder]

    def stop_for(self, script: Script) -> Stop | None:
        """The first reason, or None if the call would run unasked."""
        commands = [each for each in script.commands if not any(b.kind in _ARGUMENTS for b in each.enclosing())]
        for command in commands:
            if rule := _matching(self._deny, _stripped(command.words)):
                return Stop(f"deny:{rule}", False, command.text)
        programs = {command.program for command in commands}
        only_rules_ask = self._mode in ("auto", "bypassPermissions")
        for command in commands:
            words = _stripped(command.words)
            if rule := _matching(self._ask, words):
                reason: str | None = f"ask:{rule}"
            else:
                reason = None if only_rules_ask else self._reason(command, words, programs)
            if reason:
                return Stop(reason, self._mode != "dontAsk", command.text)
        return None

    def _reason(self, command: Command, words: Sequence[Word], programs: set[str]) -> str | None:
        program = base_name(words[0].value) if words else ""
        has_cd = "cd" in programs
        if command.assignments and words:
            return "env-prefix"
        if _matching(self._allow, words):
            return self._read_reason(program, words, command.cwd)
        if any(has_cd or not self._may_write(target, command.cwd) for target in _redirect_targets(command)):
            return "redirect"
        if not program or program in _INERT:
            return None
        reads_git = program == "git" and not _GIT_READERS.isdisjoint(command.args[:1])
        if (program == "cd" and "git" in programs) or (reads_git and has_cd):
            return "cd+git"
        if reads_git or program in _READERS or program in _PATHLESS:
            return self._read_reason(program, words, command.cwd)
        if program in _EDITORS and self._mode == ACCEPT_EDITS:
            in_scope = all(self._may_write(word, command.cwd) for word in named_files(program, words[1:]))
            return None if in_scope and not has_cd else "mode-outscope"
        return f"unmatched:{program}"

    def _read_reason(self, program: str, words: Sequence[Word], cwd: str) -> str | None:
        for word in named_files(program, words[1:]) if program in _READERS else ():
            path = self._places.locate(word, cwd, globs=True)
            if path and path != "/dev/null" and not self._in_scope(path):
                return "read-outscope"
        return None

    def _may_write(self, word: Word, cwd: str) -> bool:
        if "$" in word.raw or "`" in word.raw:
            return False
        path = self._places.locate(word, cwd)
        return path is not None and self._in_scope(path)

    def _in_scope(self, path: str) -> bool:
        return any(is_inside(comparable(path), folder) for folder in self._scope)


def _redirect_targets(command: Command) -> list[Word]:
    owners = (block.owner for block in command.enclosing() if isinstance(block.owner, Compound))
    redirects = (*command.redirects, *(redirect for owner in owners for redirect in owner.redirects))
    return [each.target for each in redirects if each.writes_file and each.target.value != "/dev/null"]


def _stripped(words: Sequence[Word]) -> Sequence[Word]:
    """Without the wrappers that the harness looks through, which are fewer than those that the parser does."""
    values = [word.value for word in words]
    start = 0
    while start < len(values) and values[start] in _STRIPPED:
        inner = skip_options(values, start + 1, _WRAPPER_VALUED) + (values[start] == "timeout")
        if inner >= len(values) or values[start : start + 2] == ["command", "-v"]:
            break
        start = inner
    return words[start:]


def _bash_rules(rules: Iterable[str]) -> list[tuple[str, list[list[str]]]]:
    """Each rule for Bash, with the patterns that it stands for, cut at their wildcards."""
    found = []
    for rule in rules:
        if rule == "Bash" or (rule.startswith("Bash(") and rule.endswith(")")):
            body = rule[5:-1] or "*"
            patterns = (body[:-2], body[:-2] + " *") if body.endswith(":*") else (body,)
            found.append((rule, [pattern.split("*") for pattern in patterns]))
    return found


def _matching(rules: list[tuple[str, list[list[str]]]], words: Sequence[Word]) -> str | None:
    if not rules or not words:
        return None
    texts = {" ".join(word.raw for word in words), " ".join(word.value for word in words)}
    return next((rule for rule, patterns in rules if any(_fits(p, text) for p in patterns for text in texts)), None)


def _fits(pieces: list[str], text: str) -> bool:
    if len(pieces) == 1:
        return text == pieces[0]
    if not text.startswith(pieces[0]):
        return False
    position = len(pieces[0])
    for piece in pieces[1:-1]:
        if (position := text.find(piece, position)) < 0:
            return False
        position += len(piece)
    return text.endswith(pieces[-1], position)


def _read_roots(rules: Iterable[str]) -> list[str]:
    """In a rule, `//x` is absolute and `/x` lies in the project."""
    paths = (_FROM_FIRST_GLOB.sub("", rule[5:-1]) for rule in rules if rule.startswith("Read(") and rule.endswith(")"))
    return [path[1:] if path.startswith("/") else path for path in paths]
