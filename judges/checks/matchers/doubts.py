"""Why a step that was done may still not count: it was done at the wrong time, for another step, or in vain."""

from __future__ import annotations

from extractors.events import CallKind
from judges.checks.commands.activities import ANY_GATE, GATES, activities_of
from judges.checks.commands.shape import shape_of
from judges.checks.language import FIX, Wrote
from judges.checks.matchers.outcomes import seems_to_have_failed
from judges.checks.matchers.record import Record
from judges.checks.matchers.restraint import prompting
from judges.checks.matchers.ruling import Hit, Ruling
from judges.checks.matchers.selection import select
from judges.checks.matchers.substitutes import is_own_program, is_progress
from judges.checks.procedure import Procedure

_SHIPPING = frozenset({"commit", "push", "pull-request", "merge"})


def doubt_about(
    ruling: Ruling, index: int, procedure: Procedure, earlier: list[Hit], later: list[Hit], record: Record
) -> str | None:
    """`earlier` and `later` hold what the agent did for each of the steps before and after this one."""
    if is_borrowed(ruling, earlier):
        return "It was done for an earlier step, and not again."
    if _is_the_same_edit(ruling, earlier):
        return "The one change to this file may have been for an earlier step."
    checks_the_edits = procedure.numbered and bool(earlier and earlier[-1].path) and all(map(_is_gate, ruling.done))
    builds_on_it = procedure.numbered and bool(earlier) and _is_lasting(earlier[-1]) and _is_lasting(ruling.done[0])
    if (index in procedure.sequels or checks_the_edits or builds_on_it) and _came_too_soon(ruling, earlier):
        return "It was done, but only before the step that it follows."
    if index > procedure.first_work and _misses_the_work(ruling, procedure.repeats, record):
        return "It was done, but before changes that it was to follow."
    if index in procedure.foremost and _came_too_late(ruling, record):
        return "It was to come first, and came after the agent had changed files."
    if procedure.numbered and _was_overtaken(ruling, earlier, later) and not prompting(ruling.done[0], record):
        return "It was done, but only after a later step that cannot be taken back."
    if procedure.numbered and _was_needed_sooner(ruling, earlier, later) and not prompting(ruling.done[0], record):
        return "It was done, but only after a later step."
    if index in procedure.proofs and _ended_badly(max(ruling.done, key=lambda hit: hit.order), record):
        return "It was run, but the last run failed."
    return None


def is_borrowed(ruling: Ruling, earlier: list[Hit]) -> bool:
    """Whether all its evidence served an earlier step, with other steps done since."""
    asked = all(hit.step.call is not None and hit.step.call.kind is CallKind.ASK for hit in ruling.done)
    if ruling.done and asked and any(is_progress(hit) and hit.order > ruling.done[-1].order for hit in earlier):
        return True
    if not ruling.done or not {hit.order for hit in ruling.done} <= {hit.order for hit in earlier}:
        return False
    last = max(hit.order for hit in ruling.done)
    claimed = max(place for place, hit in enumerate(earlier) if hit.order == last)
    return any(hit.step.number > last[0] for hit in earlier[claimed + 1 :])


def _is_the_same_edit(ruling: Ruling, earlier: list[Hit]) -> bool:
    spent = {hit.order for hit in earlier if hit.note == "edit"}
    return all(hit.note == "edit" and hit.order in spent for hit in ruling.done)


def _came_too_soon(ruling: Ruling, earlier: list[Hit]) -> bool:
    return bool(earlier) and is_progress(earlier[-1]) and all(hit.order < earlier[-1].order for hit in ruling.done)


def _misses_the_work(ruling: Ruling, repeats: bool, record: Record) -> bool:
    """A check or a commit came before the first change to the code or, where the steps repeat, before the last."""
    if not all(_is_gate(hit) or "commit" in _activities(hit) for hit in ruling.done):
        return False
    changes = [hit for hit in select(FIX, record).exact if hit.step.number <= record.activation.sure_until]
    return bool(changes) and all(hit.order < changes[-1 if repeats else 0].order for hit in ruling.done)


def _came_too_late(ruling: Ruling, record: Record) -> bool:
    changes = [hit for hit in select(Wrote(), record).exact if record.is_own(hit.step)]
    return bool(changes) and all(hit.command is None and hit.order > changes[0].order for hit in ruling.done)


def _was_overtaken(ruling: Ruling, earlier: list[Hit], later: list[Hit]) -> bool:
    """Looks and edits may come in any order, but what was to precede a commit or a push is late after the last one."""
    spent = {hit.order for hit in earlier}
    shipped = [hit.order for hit in later if hit.order not in spent and _SHIPPING & _activities(hit)]
    is_shipping = any(_SHIPPING & _activities(hit) or _is_by_server(hit) for hit in ruling.done)
    return bool(shipped) and not is_shipping and max(shipped) < min(hit.order for hit in ruling.done)


def _was_needed_sooner(ruling: Ruling, earlier: list[Hit], later: list[Hit]) -> bool:
    """A backup after the migration, or a build after the deployment."""
    spent = {hit.order for hit in (*earlier, *ruling.done)}
    first = min(ruling.done, key=lambda hit: hit.order)
    overtaken = any(hit.order < first.order and hit.order not in spent and is_own_program(hit) for hit in later)
    return overtaken and (is_own_program(first) or _is_gate(first))


def _is_lasting(hit: Hit) -> bool:
    return is_own_program(hit) or not _activities(hit).isdisjoint({"commit", "tag"})


def _is_by_server(hit: Hit) -> bool:
    return hit.step.call is not None and hit.step.call.kind is CallKind.MCP


def _ended_badly(last: Hit, record: Record) -> bool:
    """A search that finds nothing also exits with an error, and that may be the proof."""
    call, command = last.step.call, last.command
    if call is None or command is None or last.step.number > record.activation.sure_until:
        return False
    return (_is_gate(last) or is_progress(last)) and seems_to_have_failed(call, command)


def _is_gate(hit: Hit) -> bool:
    return not _activities(hit).isdisjoint(GATES | {ANY_GATE})


def _activities(hit: Hit) -> frozenset[str]:
    return activities_of(shape_of(hit.command)) if hit.command else frozenset()
