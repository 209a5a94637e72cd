"""Uses of a shell utility that the harness tool which a skill prescribes in its place cannot stand in for."""

from __future__ import annotations

from functools import lru_cache

from extractors.directives.cues.table import words
from extractors.lazy import lazy_pattern
from extractors.shell.model import Command
from judges.checks.commands.shape import Shape

_READERS = words("cat head tail sed awk")
_WRITERS = words("cat sed awk echo printf perl")
_FINDS_NAMES = words("-name -iname -path -ipath -type -maxdepth -mindepth -not -o -print -prune")
_TOOL = lazy_pattern(r"(?<![-.] )(?<!^)\b(?:Read|Write|Edit|Glob)\b")


def is_beyond_the_tool(shape: Shape, command: Command, skill: str) -> bool:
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
