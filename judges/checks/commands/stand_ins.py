"""Uses of a banned command that are beside the ban's point, since what is prescribed in its place could not serve."""

from __future__ import annotations

import re
from functools import lru_cache

from extractors.directives.cues.table import words
from extractors.lazy import lazy_pattern
from extractors.shell.model import Command
from judges.checks.commands.pattern import CommandPattern
from judges.checks.commands.shape import Shape
from judges.checks.patterns import TEMPORARY_PATH

_MANAGERS = words("pnpm yarn bun corepack uv poetry pdm hatch pipx pipenv")
_READERS = words("cat head tail sed awk")
_WRITERS = words("cat sed awk echo printf perl")
_FINDS_NAMES = words("-name -iname -path -ipath -type -maxdepth -mindepth -not -o -print -prune")
_TOOL = lazy_pattern(r"(?<![-.] )(?<!^)\b(?:Read|Write|Edit|Glob)\b")


def is_beside_the_point(banned: CommandPattern, shape: Shape, command: Command, skill: str) -> bool:
    if banned.flags or banned.details:
        return False
    if shape.verb == "install" and shape.operands[1:]:
        return all(re.split("[@=]", word)[0] in _MANAGERS for word in shape.operands[1:])
    if banned.words == ("checkout",):
        return command.args[:1] == ("switch",) and not banned.renamed
    if shape.program == "mv":
        return any(map(TEMPORARY_PATH.match, shape.operands))
    return banned.is_bare and _is_beyond_the_tool(shape, command, skill)


def _is_beyond_the_tool(shape: Shape, command: Command, skill: str) -> bool:
    """ "Use the Read tool instead of `cat`" is not about the `cat` that passes a commit's message along."""
    program = shape.program
    if program not in _READERS and program not in _WRITERS and program != "find":
        return False
    writes = "-i" in shape.flags or any(each.writes_file and each.takes_stdout for each in command.redirects)
    if program == "cat" and not shape.operands and not writes:
        return True
    tools = _prescribed(program, skill)
    if not tools:
        return False
    if program == "find":
        return not shape.flags <= _FINDS_NAMES
    if writes:
        return tools.isdisjoint({"Write", "Edit"})
    return program not in _READERS or "Read" not in tools or (program == "tail" and "-f" in shape.flags)


@lru_cache(maxsize=256)
def _prescribed(program: str, skill: str) -> frozenset[str]:
    return frozenset(tool for line in skill.split("\n") if f"`{program}`" in line for tool in _TOOL.findall(line))
