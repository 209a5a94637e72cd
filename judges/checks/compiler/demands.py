"""Everything that a skill's directives tell the agent to do, indexed once for the whole skill."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from extractors.shell import parse
from extractors.shell.model import Command
from judges.checks.commands.activities import ANY_GATE, GATES
from judges.checks.commands.pattern import CommandPattern, blanked
from judges.checks.commands.shape import Shape, shape_of
from judges.checks.language import After, Before, Check, Did, Ran, Selector, leaves, options_of


class Demands(Counter[Selector]):
    """How many directives demand each act. Do not change it once it has been read."""

    @cached_property
    def commands(self) -> list[tuple[Shape, Command]]:
        lines = (blanked(selector.command) for selector in self if isinstance(selector, Ran))
        return [(shape_of(command), command) for line in lines for command in parse(line, "").commands]

    def rivals(self, selector: Ran, pattern: CommandPattern) -> list[CommandPattern]:
        """The other demands for the same program and subcommand."""
        return [rival for other, rival in self._patterns.get((pattern.program, pattern.words), ()) if other != selector]

    @cached_property
    def _patterns(self) -> dict[object, list[tuple[Ran, CommandPattern]]]:
        found: dict[object, list[tuple[Ran, CommandPattern]]] = {}
        for selector in self:
            if isinstance(selector, Ran) and (pattern := CommandPattern.of(selector.command)):
                found.setdefault((pattern.program, pattern.words), []).append((selector, pattern))
        return found


def demanded(check: Check) -> Iterator[Selector]:
    for leaf in leaves(check):
        if isinstance(leaf, Did | Before | After):
            yield from options_of(leaf.select)


def is_gate(selector: Selector) -> bool:
    """Whether it runs tests, a linter, a build or their like."""
    pattern = CommandPattern.of(selector.command) if isinstance(selector, Ran) else None
    return not (GATES | {ANY_GATE}).isdisjoint(pattern.activities if pattern else [getattr(selector, "activity", "")])
