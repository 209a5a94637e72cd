"""The commands that a code span or a code block tells the agent to run."""

from __future__ import annotations

import re
import shlex
from functools import lru_cache
from itertools import combinations

from msgspec import Struct

from extractors.directives.cues.table import words
from extractors.directives.model import CodeBlock
from extractors.lazy import lazy_pattern
from extractors.shell.model import BlockKind, Command
from judges.checks.commands.activities import GATES, activities_of
from judges.checks.commands.pattern import BLANK, CommandPattern
from judges.checks.commands.shape import operations_in, shape_of
from judges.checks.commands.variance import names_a_choice
from judges.checks.commands.vocabulary import PACKAGE_RUNNERS
from judges.checks.compiler.context import SHELLS, Context, commands_in
from judges.checks.compiler.cues import cue
from judges.checks.compiler.spans import is_command, is_path
from judges.checks.language import (
    TEMPORARY,
    After,
    Check,
    Did,
    Performed,
    Ran,
    Read,
    Selector,
    Wrote,
    all_of,
    any_of,
    either,
    lenient,
    loose,
)

_PLUMBING = words("""
    echo printf cd pushd popd export set unset true false exit return test [ [[ : mkdir source . sleep read local
    mktemp pwd date command which type basename dirname trap wait shift declare touch break continue eval setopt
    shopt alias exec
""")
_FILTERS = words("""
    grep egrep rg head tail jq sed awk sort uniq wc cut tr tee cat less column xargs
""")
_HOSTS = words("bash sh zsh cmd pwsh powershell")
_RUNS_TEXT = words("-c -lc -ic /c -command")
_ECOSYSTEMS = (
    PACKAGE_RUNNERS | {"tsc", "eslint", "jest", "vitest"},
    {"pytest", "pip", "poetry", "uv", "ruff", "mypy", "pyright"},
    {"cargo"},
    {"go"},
    {"mvn", "gradle"},
    {"dotnet"},
    {"bundle", "rspec"},
)
_RIVALS = tuple(map(words, ("patch minor major", "dev staging preview prod production", "ios android")))
_PLATFORM = lazy_pattern(r"(?i)\b(?:macos|mac|linux|ubuntu|debian|fedora|windows|wsl)\b")
_FILE_HEADER = lazy_pattern(r"#!|# ?[~.\w-]*/[\w./-]+\n")
_STACK = lazy_pattern(r"(?im)^# ?(node(?:\.?js)?|python|go|rust|ruby|java|php|\.net|flutter|android|ios)\b")
_SETTING = lazy_pattern(r"(?im)# *(?!expect|output|step|note|return|result|prints?)([a-z]+) ?[:=] ?([\w-]+) *$")
_SETTINGS = lazy_pattern(r"^(?:\w+=\S* )+")
_TAG = lazy_pattern(r"--tags\b| \W?v(?:[\dX]|__ANY__)")
_ASIDE = lazy_pattern(r"#.*")


class Steps(Struct):
    """What a script asks for: each entry of `required` is a set of alternatives."""

    required: list[list[Selector]] = []
    branches: list[Selector] = []
    commands: list[Command] = []


@lru_cache(maxsize=1024)
def steps_in(text: str) -> Steps:
    steps = Steps()
    commands = commands_in(text)
    for place, command in enumerate(commands):
        is_own_function = f"{command.program}() " in text
        selector = None if is_own_function else _selector(command, "mktemp" in text)
        # For `bash -c "make docs"`, the step is what the inner shell is to run.
        if selector is None or (_is_host(command) and any(each.pipeline.block.owner is command for each in commands)):
            continue
        steps.commands.append(command)
        guarded = command.pipeline.before == "&&" and place and commands[place - 1].program in ("[", "[[", "test")
        if guarded or any(block.kind in (BlockKind.BRANCH, BlockKind.CONDITION) for block in command.enclosing()):
            steps.branches.append(selector)
        elif command.pipeline.before == "||" and steps.required:
            steps.required[-1].append(selector)
        else:
            steps.required.append([selector])
    return steps


def ran(span: str) -> Ran | None:
    """The span as one command, exactly as written."""
    span = span.removeprefix("$ ")
    return Ran(span) if CommandPattern.of(span) is not None else None


def is_script(block: CodeBlock, context: Context) -> bool:
    if _FILE_HEADER.match(block.text):
        return False  # A file to be written.
    if block.language.lower() in SHELLS:
        return True
    lines = [
        line.strip()
        for line in block.text.replace("\\\n", " ").split("\n")
        if line.strip() and not line.lstrip().startswith("#")
    ]
    commands = [
        is_command(_SETTINGS.sub("", line), context.programs) and ": " not in line[:30]
        for line in lines
        if not line.startswith("-")
    ]
    return block.language in ("", "text") and bool(commands) and commands[0] and sum(commands) > len(commands) / 2


def script_check(blocks: list[CodeBlock], introduction: str) -> Check | None:
    """Every command of the blocks, or any one of them where they offer a choice."""
    scripts = [steps_in(block.text) for block in blocks]
    required = [either(options) for steps in scripts for options in steps.required]
    branches = [selector for steps in scripts for selector in steps.branches]
    if not required:
        return lenient(Did(either(branches))) if branches else None
    comments = " ".join(comment for block in blocks for comment in _ASIDE.findall(block.text))
    commands = [command for steps in scripts for command in steps.commands]
    if len(required) > 1 and (
        _is_menu(commands)
        or cue("alternative", f"{introduction} {_own_line_comments(blocks)}")
        or len(set(_PLATFORM.findall(comments))) > 1
        or len({stack for block in blocks for stack in _STACK.findall(block.text)}) > 1
    ):
        return any_of([Did(selector) for selector in required])
    checks: list[Check] = [Did(selector) for selector in required]
    if (
        cue("case-comment", comments)
        or _are_cases(blocks)
        or _are_rivals(commands)
        or len(set(_PLATFORM.findall(comments))) > 1
    ):
        return all_of([lenient(check) for check in checks])
    if cue("hedge", comments):
        sure = [] if cue("either-way", comments) else _unhedged(blocks)
        return all_of([(loose if selector in sure else lenient)(Did(selector)) for selector in required])
    return loose(all_of(checks)) if len(checks) > 1 and len(blocks) > 1 else all_of(checks)


def blank_gate(script: str) -> list[Check]:
    """A line such as `<test command>` stands for the project's own, to be run after the commands above it."""
    blank = cue("blank-for-a-gate", script)
    if blank is None:
        return []
    gate, above = Performed((blank[1] or "test").lower()), steps_in(script[: blank.start()]).required
    return [lenient(After(gate, either(above[-1])) if above else Did(gate))]


def _are_cases(blocks: list[CodeBlock]) -> bool:
    """Comments such as `# level: unit` and `# level: load` give one setting different values."""
    settings = {setting for block in blocks for setting in _SETTING.findall(block.text)}
    return len(settings) > len({name for name, _ in settings})


def _are_rivals(commands: list[Command]) -> bool:
    """Two commands differ only in a choice such as `patch` or `minor`, or `staging` or `production`."""
    lines = [{part for word in command.words for part in re.split("[:=]", word.value)} for command in commands[:12]]
    return any(len(a ^ b) == 2 and a ^ b <= rivals for a, b in combinations(lines, 2) for rivals in _RIVALS)


def _unhedged(blocks: list[CodeBlock]) -> list[Selector]:
    """The commands that stand, between blank lines, under a comment of their own that sets no condition."""
    groups = (group for block in blocks for group in re.split(r"\n\s*\n", block.text) if group.startswith("#"))
    plain = (group for group in groups if not cue("hedge", " ".join(_ASIDE.findall(group))))
    return [either(options) for group in plain for options in steps_in(group).required]


def written(command: Command) -> str:
    """The command on one line, with `…` for each placeholder and each long value."""
    settings = filter(names_a_choice, command.assignments if command.program not in ("git", "gh") else ())
    values = (*settings, *(word.value for word in command.words))
    return " ".join(_quoted(_shortened(value).replace(BLANK, "…")) for value in values)


def _shortened(value: str) -> str:
    if operations := operations_in(value):
        return "query=query …" if operations == ["query"] else f"query=mutation {operations[0]}(input …)"
    if len(value) > 90 and re.fullmatch(r"[\w./~-]+/[\w-]+\.\w+", value):
        return "…/" + "/".join(value.split("/")[-2:])
    return "…" if len(value) > 90 or "\n" in value or "$(" in value else value


def _quoted(word: str) -> str:
    return word if re.fullmatch(r"[\w…@%+=:,./*~^-]+", word) else shlex.quote(word)


def _own_line_comments(blocks: list[CodeBlock]) -> str:
    lines = (line.strip() for block in blocks for line in block.text.split("\n"))
    return " ".join(line[:24] for line in lines if line.startswith("#"))


def _selector(command: Command, makes_temporary: bool) -> Selector | None:
    program = shape_of(command).program if command.program == "test" else command.program
    target = next((redirect.target.value for redirect in command.redirects if redirect.writes_file), "")
    if program in ("cat", "tee") and command.stdin is not None:
        path = (target or "".join(command.args[-1:])).replace(BLANK, "*")
        if path == "*" and makes_temporary:
            return Wrote(TEMPORARY)
        return Wrote(path) if is_path(path) else None
    if not re.fullmatch(r"[a-z][\w.+-]*", program) or program in _PLUMBING or (command.stage and program in _FILTERS):
        return None
    if re.fullmatch(r"/[\w:-]+", command.words[0].value):
        return None  # A slash command, which no shell runs.
    owner = command.pipeline.block.owner
    if isinstance(owner, Command) and owner.program and owner.program not in _PLUMBING and not _is_host(owner):
        return None
    if program == "cat":
        path = "".join(command.args[:1]).replace(BLANK, "*")
        return Read(path) if is_path(path) else None
    return ran(written(command))


def _is_host(command: Command) -> bool:
    return command.program in _HOSTS and not _RUNS_TEXT.isdisjoint(arg.lower() for arg in command.args)


def _is_menu(commands: list[Command]) -> bool:
    """One command a language, or several forms of one command, of which the agent picks the one that fits."""
    shapes = [shape_of(command) for command in commands]
    programs = {shape.program for shape in shapes}
    if sum(bool(programs & ecosystem) for ecosystem in _ECOSYSTEMS) > 1 or len(programs & PACKAGE_RUNNERS) > 1:
        return any(activities_of(shape) & (GATES | {"install"}) for shape in shapes)
    pushes_tag = any(
        shape.verb == "push" and _TAG.search(command.text) for shape, command in zip(shapes, commands, strict=True)
    )
    return len({(shape.program, shape.operands[:2]) for shape in shapes}) == 1 and not pushes_tag
