"""The orders around a directive: the one that its condition is about, and those that a stop would cut off."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from extractors.directives.model import Directive
from judges.checks.compiler.cues import cue
from judges.checks.compiler.demands import demanded
from judges.checks.language import Check, Did, Ran, leaves
from judges.checks.procedure import is_always_owed

_MOST_BETWEEN = 4
_MOST_AHEAD = 24


class Order(NamedTuple):
    directive: Directive
    check: Check | None

    @property
    def run(self) -> Ran | None:
        """Its command, if that is all that it asks for."""
        found = list(leaves(self.check)) if self.check else []
        only = found[0] if len(found) == 1 else None
        return only.select if isinstance(only, Did) and isinstance(only.select, Ran) else None


class Neighbours:
    def __init__(self, directives: Sequence[Directive], checks: Sequence[Check | None]) -> None:
        self._all = [Order(*pair) for pair in zip(directives, checks, strict=True)]
        self._places = {directive.id: index for index, directive in enumerate(directives)}

    def before(self, directive: Directive) -> Order | None:
        """The unconditional order that this directive, or the conditions beside it, follow on from."""
        index = self._places[directive.id]
        for place in reversed(range(max(index - _MOST_BETWEEN, 0), index)):
            earlier = self._all[place].directive
            is_within = earlier.position == directive.position[: len(earlier.position)]
            if earlier.headings != directive.headings or not (is_within or _is_next(directive, earlier)):
                return None
            if earlier.condition is None and len(earlier.inherited) <= len(directive.inherited) - (
                not directive.condition
            ):
                return None if cue("also-looks", earlier.text) else self._all[place]
            # "If that fails", after a remedy, is about the remedy.
            if not is_within or " that " in f"{directive.condition} ":
                return None
        return None

    def commands_after(self, directive: Directive) -> list[Ran]:
        """What the later steps of its procedure run, whatever the case."""
        index = self._places[directive.id]
        found: list[Ran] = []
        for later, check in self._all[index + 1 : index + _MOST_AHEAD] if directive.position else ():
            if not later.position or later.position[:1] < directive.position[:1]:
                break
            is_plain = later.condition is None and set(later.inherited) <= set(directive.inherited[:-1])
            if check and is_plain and later.position[:1] > directive.position[:1] and not is_always_owed(later):
                found += [each for each in demanded(check) if isinstance(each, Ran)]
        return found


def _is_next(directive: Directive, earlier: Directive) -> bool:
    """A numbered item of its own, straight after the other."""
    *outer, number = directive.position or (0,)
    return earlier.position == (*outer, number - 1)
