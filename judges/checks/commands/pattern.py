"""A command as a skill writes it."""

from __future__ import annotations

import re
from functools import lru_cache
from itertools import pairwise

from msgspec import Struct

from extractors.directives.cues.table import words
from extractors.lazy import lazy_pattern
from extractors.shell import parse
from extractors.shell.model import Command
from judges.checks.commands.activities import (
    INSPECTIONS,
    activities_of,
    posts,
)
from judges.checks.commands.likeness import forge_likeness
from judges.checks.commands.shape import Shape, shape_of
from judges.checks.commands.vocabulary import MANY_TASKS, PACKAGE_RUNNERS, twins_of

BLANK = "__ANY__"
"""Stands for a placeholder while a pattern goes through the shell parser."""
_PLACEHOLDER = lazy_pattern(
    r"\$\{[^{}\n]{1,80}\}|\{\{[^{}\n]{1,80}\}\}|\{[\w][\w .:/|-]{0,60}\}|(?<!<)<[^\W\d][^<>\n]{0,80}(?<! )>"
    r"|\$[A-Za-z_]\w*|\$\d|(?<![\w./])\.\.\.(?![\w./])|…"
)
_OPTIONAL = lazy_pattern(r"(?<= )\[(?! )[^\[\]\n'\"]{1,60}(?<! )\](?=\s|$)")
_SUBCOMMAND = lazy_pattern(r"[a-z+][a-z0-9:+._-]*")
_NAME = lazy_pattern(r"(?:--)?[a-z][a-z0-9.-]*")
NO_SUBCOMMANDS = words("""
    ls cat grep rg find rm cp mv sed awk head tail pytest mypy tsc eslint black curl wget jq date mkdir touch chmod
    echo cd tree wc which open kill pkill sleep diff pyright prettier python node chown
""")
FINAL_VERBS = words("""
    add create new get list show view search find install remove delete rm open read write set init start stop send
    build deploy check validate explain query update edit clone checkout apply describe logs
""")
_SWITCHES = words("--user --global --quiet --verbose --debug --silent --no-pager --no-color --offline --no-daemon")
_GRADLE_TASK = lazy_pattern(r"(?::?[\w-]+:)*:?[a-z][A-Za-z]+")
_DEEPER_VERBS = FINAL_VERBS | words("fix clean tidy download vendor accept reject review prepare generate migrate")
RUN_SCRIPTS = words("node turbo nx")
_GIT_GROUPS = frozenset({"worktree", "stash", "remote", "submodule", "bisect", "lfs"})


def blanked(text: str) -> str:
    return _PLACEHOLDER.sub(BLANK, _OPTIONAL.sub("", text))


class CommandPattern(Struct, frozen=True, cache_hash=True):
    program: str
    words: tuple[str, ...]
    """The subcommand."""
    details: tuple[str, ...]
    """Other operands, with `*` for placeholders."""
    flags: frozenset[str]
    activities: frozenset[str]
    wrappers: tuple[str, ...] = ()
    strict_details: tuple[str, ...] = ()
    """The other operands with their placeholders still marked, since `git add *` is not `git add <file>`."""
    fields: frozenset[str] = frozenset()
    later_words: tuple[str, ...] = ()
    """Details that may go on naming the subcommand: `hash` in `acme migrate --env local hash`."""
    values: frozenset[tuple[str, str]] = frozenset()
    settings: tuple[str, ...] = ()
    """The assignments before it."""
    is_script: bool = False
    renamed: tuple[str, ...] = ()
    """Words of the skill's that go by another name here: `pnpm` in `pnpm prisma`, `upgrade` in `yarn upgrade`."""
    path: str = ""
    """The program as the skill writes it."""
    written: tuple[str, ...] = ()
    """Its assignments and arguments as the skill writes them."""

    @staticmethod
    @lru_cache(maxsize=4096)
    def of(text: str) -> CommandPattern | None:
        commands = parse(blanked(text), "").commands
        outer = max(commands, key=lambda command: len(command.text), default=None)
        return None if outer is None or BLANK in outer.program else CommandPattern._from(outer)

    @staticmethod
    def _from(command: Command) -> CommandPattern:
        shape = shape_of(command)
        depth = 0 if shape.program in NO_SUBCOMMANDS else _depth(shape)
        leading = [word for word in command.args if word != "run"]
        count = 0
        while count < min(depth, len(shape.operands)) and _SUBCOMMAND.fullmatch(shape.operands[count]):
            # A word after a flag may be that flag's value, and a word with an extension is a file.
            position = leading.index(shape.operands[count]) if shape.operands[count] in leading else 0
            after_flag = position > 0 and _may_take_value(leading[position - 1])
            is_file = shape.program != "mix" and re.search(r"\.\w{1,4}$|\.$", shape.operands[count])
            if shape.program != "git" and (after_flag or is_file):
                break
            count += 1
        details = tuple(word.replace(BLANK, "*") for word in shape.operands[count:])
        flags = frozenset(flag for flag in shape.flags if BLANK not in flag)
        written = (command.program, *command.args)
        usual = {shape.program, *shape.operands, *shape.flags, *(value for _, value in shape.values)}
        return CommandPattern(
            program=shape.program,
            words=shape.operands[:count],
            details=details,
            flags=flags,
            activities=activities_of(shape),
            wrappers=command.wrappers,
            strict_details=shape.operands[count:],
            fields=frozenset(field for field in shape.fields if field.isalpha()),
            later_words=_later_words(shape, leading, count, depth),
            values=frozenset(pair for pair in shape.values if BLANK not in pair[1]),
            settings=command.assignments,
            is_script=shape.is_script,
            renamed=tuple(
                word for word in written[:4] if word not in usual and _NAME.fullmatch(word) and word != "run"
            ),
            path=command.path,
            written=(*command.assignments, *command.args),
        )

    @property
    def is_bare(self) -> bool:
        return not (self.words or self.flags or self.details)

    def has_its_words(self, shape: Shape) -> bool:
        if self.program in MANY_TASKS:
            return set(self.words) <= {*shape.operands, *_tasks(shape)}
        return shape.operands[: len(self.words)] == self.words

    def beyond_its_words(self, shape: Shape) -> tuple[str, ...]:
        if self.program in MANY_TASKS:
            return tuple(word for word in dict.fromkeys((*shape.operands, *_tasks(shape))) if word not in self.words)
        return shape.operands[len(self.words) :]

    def has_its_values(self, shape: Shape, flags: frozenset[str] | None = None) -> bool:
        wanted = (pair for pair in self.values if flags is None or pair[0] in flags)
        return all(pair in shape.values or pair[1] in shape.operands for pair in wanted)

    def is_twin(self, shape: Shape) -> bool:
        """The same subcommand or script by another program, or git's other name for it."""
        if self.program in PACKAGE_RUNNERS and shape.program in RUN_SCRIPTS:
            return any(word.endswith(self.words[:1]) for word in shape.operands)
        if self.program in PACKAGE_RUNNERS:
            return (shape.program,) == self.words and {*self.details} <= {"*", *shape.operands}
        if self.program == "git":
            return (
                shape.program == "git"
                and self.words[:1] != shape.operands[:1]
                and _undoes(self.words, self.flags) == _undoes(shape.operands, shape.flags) != ""
            )
        is_twin = shape.program in twins_of(self.program)
        return is_twin and bool(self.words) and set(self.words) <= set(shape.operands)

    def may_be_sent_by(self, shape: Shape) -> bool:
        """Whether a request to the code host's API may do what this subcommand of `gh` does."""
        if self.program != "gh" or self.words[:1] == ("api",) or self.activities & INSPECTIONS:
            return False
        if self.activities:
            return self.activities <= activities_of(shape)
        writes = posts(shape) or ("--method" in shape.flags and ("--method", "GET") not in shape.values)
        return writes and activities_of(shape) == {"forge"} and bool(forge_likeness(self.words, shape))


def _depth(shape: Shape) -> int:
    """How many operands name the subcommand. What follows its verb is a sample value."""
    if shape.program == "git":
        return 2 if shape.verb in _GIT_GROUPS else 1
    if shape.program in PACKAGE_RUNNERS | {"make", "cargo", "go", "pip", "ruff"}:
        return 1
    return next((n for n, word in enumerate(shape.operands[:3], 1) if word in FINAL_VERBS), 2)


def _undoes(operands: tuple[str, ...], flags: frozenset[str]) -> str:
    if operands[:1] == ("restore",):
        return "staging" if "--staged" in flags else "edits"
    if operands[:1] == ("reset",) and not flags:
        return "staging"
    return "edits" if operands[:1] == ("checkout",) and "--" in flags else ""


def _tasks(shape: Shape) -> list[str]:
    """Gradle's tasks without their project."""
    return [word.rpartition(":")[2] for word in shape.operands] if shape.program == "gradle" else []


def _may_take_value(word: str) -> bool:
    return word.startswith("-") and "=" not in word and word not in _SWITCHES


def _later_words(shape: Shape, args: list[str], count: int, depth: int) -> tuple[str, ...]:
    rest = shape.operands[count:]
    if shape.program == "git" or not rest:
        return ()
    if count == depth:
        if shape.program == "make":
            return tuple(word for word in rest if _SUBCOMMAND.fullmatch(word))
        is_group = shape.program in PACKAGE_RUNNERS | {"cargo", "go"} and shape.verb not in FINAL_VERBS
        return rest[:1] if is_group and rest[0] in _DEEPER_VERBS else ()
    if shape.program == "gradle":
        return tuple(task.rpartition(":")[2] for task in rest if _GRADLE_TASK.fullmatch(task))[:1]
    values = {word for flag, word in pairwise(args) if _may_take_value(flag)}
    word = next((word for word in rest if word not in values), "")
    return (word,) if rest[0] in values and word.replace("-", "").isalpha() and word.islower() else ()
