"""What an act can tell under a condition that no program decides: only one peculiar to a branch shows it was taken."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

from extractors.directives.model import Directive
from judges.checks.commands.activities import GATES, INSPECTIONS
from judges.checks.commands.pattern import CommandPattern
from judges.checks.compiler.demands import Demands, demanded
from judges.checks.compiler.neighbours import Neighbours
from judges.checks.language import (
    After,
    Asked,
    Before,
    Called,
    Check,
    Did,
    Dispatched,
    Every,
    Fits,
    Never,
    Open,
    Performed,
    Ran,
    Routine,
    Said,
    Selector,
    UsedSkill,
    Wrote,
    either,
    leaves,
    options_of,
    rewritten,
)
from judges.checks.patterns import path_glob

_ROUTINE = INSPECTIONS | GATES | {"stage", "commit", "todo"}
_MOST_BRANCHES = 200


class Branches:
    """The directives that stand under each inherited condition, and what they demand."""

    def __init__(self, directives: Sequence[Directive], checks: Sequence[Check | None]) -> None:
        self.neighbours = Neighbours(directives, checks)
        self._pairs = [(directive, check) for directive, check in zip(directives, checks, strict=True) if check]
        self.demands = Demands(selector for _, check in self._pairs for selector in set(demanded(check)))
        self._signs: dict[str, list[tuple[Directive, Selector]]] = {}

    def sign_of(self, condition: str, asking: Directive) -> Selector | None:
        """The acts that only the other steps under this condition call for."""
        if condition not in self._signs:
            self._signs[condition] = self._peculiar(condition) if len(self._signs) < _MOST_BRANCHES else []
        signs = [sign for directive, sign in self._signs[condition] if directive is not asking]
        return either(signs[:8]) if signs else None

    def _peculiar(self, condition: str) -> list[tuple[Directive, Selector]]:
        members = self._members.get(condition, ())
        if len(members) < 2:
            return []
        outside = Demands(self.demands - Demands(selector for _, check in members for selector in set(demanded(check))))
        return [
            (directive, selector)
            for directive, check in members
            for selector in demanded(check)
            if (isinstance(selector, Ran | UsedSkill | Dispatched | Called) or _is_new_document(selector))
            and not outside[selector]
            if _is_unusual(selector, outside) and not _does_common_work(selector)
        ]

    @cached_property
    def _members(self) -> dict[str, list[tuple[Directive, Check]]]:
        members: dict[str, list[tuple[Directive, Check]]] = {}
        for directive, check in self._pairs:
            for condition in filter(None, (*directive.inherited, directive.condition)):
                members.setdefault(condition, []).append((directive, check))
        return members


def only_telling(check: Check, demands: Demands, *, provable: bool) -> Check:
    """Without what the agent might have done anyway. If the record can show the condition, that waits for it."""

    def tells(leaf: Check) -> bool:
        if isinstance(leaf, Did | Before | After):
            return all(_is_peculiar(selector, demands) for selector in options_of(leaf.select))
        if isinstance(leaf, Never):
            # That a common act never happened says little where the ban may not have applied.
            return all(isinstance(selector, Ran | Performed | Said) for selector in options_of(leaf.select))
        return isinstance(leaf, Fits | Every | Open)

    shows_itself = any(isinstance(leaf, Did) and tells(leaf) for leaf in leaves(check))

    def told(leaf: Check) -> Check:
        waits = provable or isinstance(leaf, Did) or (shows_itself and isinstance(leaf, After))
        return leaf if tells(leaf) else Routine(leaf) if waits else Open()

    kept = rewritten(check, told)
    return Open() if all(isinstance(leaf, Open) for leaf in leaves(kept)) else kept


def _is_peculiar(selector: Selector, demands: Demands) -> bool:
    counted = isinstance(selector, Asked | Dispatched | UsedSkill)
    return _is_unusual(selector, demands) and (counted or demands[selector] == 1)


def _is_unusual(selector: Selector, demands: Demands) -> bool:
    if isinstance(selector, Performed):
        return selector.activity not in _ROUTINE
    if isinstance(selector, Ran):
        pattern = CommandPattern.of(selector.command)
        if pattern is None or any(rival.flags >= pattern.flags for rival in demands.rivals(selector, pattern)):
            return False
        return not pattern.activities & _ROUTINE or bool(pattern.flags and pattern.details)
    if isinstance(selector, Said):
        return selector.pattern is None or "`" in selector.means  # Any reply may hold a link or a hash.
    if isinstance(selector, Asked):
        return bool(selector.question)
    return not isinstance(selector, Dispatched) or selector.agent != "*"


def _is_new_document(selector: Selector) -> bool:
    """A document at a path of the skill's own pattern is written for no other reason."""
    return (
        isinstance(selector, Wrote)
        and "/" in (glob := path_glob(selector.path))
        and "*" in glob
        and glob.endswith(".md")
    )


def _does_common_work(selector: Selector) -> bool:
    """An agent looks things up, and pushes, for reasons of its own."""
    pattern = CommandPattern.of(selector.command) if isinstance(selector, Ran) else None
    return pattern is not None and (pattern.program == "git" or bool(pattern.activities & _ROUTINE))
