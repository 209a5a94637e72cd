"""What the agent did for a skill's other directives, and so which similar steps may stand in for an omitted one."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

from extractors.directives.cues.table import words
from extractors.events import CallKind
from judges.checks.commands.activities import ANY_GATE, GATES, INSPECTIONS, activities_of
from judges.checks.commands.likeness import Fit
from judges.checks.commands.shape import shape_of
from judges.checks.matchers.record import is_waiting
from judges.checks.matchers.ruling import Hit, Ruling, State

_LOOKING = words("show list ls get view status info describe search find query logs --help --version")


class Claims:
    """The steps that a skill's directives account for. One that was done for another line does not excuse this one."""

    def __init__(self, rulings: Sequence[Ruling]) -> None:
        self._rulings = rulings

    @cached_property
    def _first(self) -> set[tuple[int, int]]:
        return {ruling.done[0].order for ruling in self._rulings if ruling.done and not ruling.done[0].commonplace}

    @cached_property
    def _all(self) -> set[tuple[int, int]]:
        return {hit.order for ruling in self._rulings for hit in ruling.done if not hit.commonplace}

    @cached_property
    def steps(self) -> set[int]:
        return {number for number, _ in self._all}

    @cached_property
    def signs(self) -> dict[int, tuple[int, int]]:
        """For each directive that the agent visibly carried out, where it first did."""
        done = (
            (index, ruling.done[0]) for index, ruling in enumerate(self._rulings) if ruling.done and not ruling.of_form
        )
        return {index: hit.order for index, hit in done if not hit.commonplace}

    @cached_property
    def _left_out(self) -> int:
        missing = (ruling for ruling in self._rulings if ruling.state is State.MISSING)
        return sum(ruling.firm and not (ruling.similar or ruling.done) for ruling in missing)

    def share_done(self, index: int) -> float:
        """Of the skill's other steps that a program can see, required or not, the share that the agent did."""
        own = self._rulings[index]
        done = self._counts[0] - bool(own.done)
        missing = self._counts[1] - (own.state is State.MISSING and not own.done)
        return done / (done + missing) if missing > 0 else 1.0

    @cached_property
    def _counts(self) -> tuple[int, int]:
        done = sum(bool(ruling.done) for ruling in self._rulings)
        return done, sum(ruling.state is State.MISSING and not ruling.done for ruling in self._rulings)

    def has(self, order: tuple[int, int]) -> bool:
        return order in self._all

    def is_followed(self, index: int) -> bool:
        """Whether, apart from this directive, the agent worked through the skill, and did not just pick a recipe."""
        others = [other for other in self.signs if other != index]
        between = bool(others) and others[0] < index < others[-1]
        return len({self.signs[other] for other in others}) >= max(2 if between else 3, 2 * self._left_out)

    def substitutes(self, ruling: Ruling, later: list[Hit]) -> list[Hit]:
        """`later` holds what the agent did for the later steps of the procedure."""
        if not ruling.firm:
            return ruling.similar
        acted = min((hit.order for hit in later if hit.command and not only_looks(hit)), default=None)

        def is_spent(hit: Hit) -> bool:
            if hit.order in (self._all if hit.fit is Fit.COUSIN else self._first if hit.fit is Fit.PEER else ()):
                return True
            # A question or a look-up is too late once the work that it informs has been done.
            if (hit.step.call is not None and hit.fit >= Fit.NEAR) or not only_looks(hit):
                return False
            queries = hit.step.call is None or (hit.command is not None and hit.command.program in ("gh", "glab"))
            return (queries and hit.order in self._all) or (acted is not None and hit.order > acted)

        return [hit for hit in ruling.similar if not is_spent(hit)]


def only_looks(hit: Hit) -> bool:
    if hit.command is not None:
        shape = shape_of(hit.command)
        if activities := activities_of(shape):
            return bool(activities & INSPECTIONS)
        return shape.program == "git" or bool(_LOOKING & {*shape.operands[:3], *shape.flags})
    if hit.step.call is None:
        return is_waiting(hit.step.text)
    return hit.step.call.kind in (CallKind.READ, CallKind.SEARCH, CallKind.TODO)


def is_progress(hit: Hit) -> bool:
    """Looks and test runs happen at any point of the work, so they do not show how far it has come."""
    routine = hit.command is not None and activities_of(shape_of(hit.command)) & (GATES | {ANY_GATE})
    return not routine and not only_looks(hit)


def is_own_program(hit: Hit) -> bool:
    """A command that does no kind of work that is known to be harmless in any order."""
    command = hit.command
    return command is not None and is_progress(hit) and not activities_of(shape_of(command)) and command.program != "gh"
