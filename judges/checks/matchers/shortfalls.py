"""Why a step that was done may fall short of its sentence: in its details, its time, its outcome or its items."""

from __future__ import annotations

from collections.abc import Iterable

from judges.checks.commands.gates import runs_some_tests
from judges.checks.commands.shape import shape_of
from judges.checks.language import FIX, Performed, Ran
from judges.checks.matchers.outcomes import seems_to_have_failed
from judges.checks.matchers.record import Record
from judges.checks.matchers.restraint import prompting
from judges.checks.matchers.ruling import Hit, Ruling
from judges.checks.matchers.selection import select
from judges.checks.matchers.substitutes import is_progress
from judges.checks.procedure import Procedure
from judges.checks.terms import Terms


def shortfall_of(index: int, procedure: Procedure, rulings: list[Ruling], record: Record) -> str | None:
    done, terms = rulings[index].done, procedure.terms.get(index)
    if terms and (detail := next((word for word in terms.details if not _is_shown(word, done, record)), None)):
        return f"It was done, but the record does not show `{detail}` there."
    if terms and terms.wants_all_tests and all(hit.command and runs_some_tests(shape_of(hit.command)) for hit in done):
        return "It was run, but only for some of the tests."
    if terms and terms.is_last_word and _precedes(done, select(FIX, record).exact, record):
        return "It was done, but files changed afterwards."
    if (
        terms
        and terms.follows
        and _shows_nothing_staged(done[-1])
        and _precedes(done, select(Performed("stage"), record).exact, record)
    ):
        return "It was run, but only before anything was staged."
    if procedure.repeats and (items := _items(done)):
        others = _items(hit for other in procedure.steps for hit in rulings[other].done)
        kinds = {kind for kind, _ in items}
        if left_out := sorted(number for kind, number in others - items if kind in kinds):
            return f"It was done, but not for #{left_out[0]}."
    return _out_of_turn(index, terms, procedure.sequence, rulings, record) if terms and procedure.numbered else None


def _out_of_turn(index: int, terms: Terms, steps: list[int], rulings: list[Ruling], record: Record) -> str | None:
    done, place = rulings[index].done, steps.index(index)
    if terms.follows and _precedes(done, _step_before(done, steps[:place], rulings), record):
        return "It was done, but only before the step that it follows."
    failed = terms.has_aim and all(map(_failed, done))
    if not (failed or terms.leads):
        return None
    onward = list(_work_for(done, steps[place + 1 :], rulings, steps[:place]))
    if failed and any(hit.order > done[-1].order for hit in onward):
        return "It was run, but it failed, and the agent went on."
    onward += select(FIX, record).exact if place == 0 and terms.is_first and not any(hit.path for hit in done) else []
    first = min(done, key=lambda hit: hit.order)
    if terms.leads and any(hit.order < first.order for hit in onward) and not prompting(first, record):
        return "It was to come first, and came after a later step."
    return None


def _is_shown(word: str, done: list[Hit], record: Record) -> bool:
    calls = [hit.step.call for hit in done if hit.step.call]
    places = (hit.command.cwd for hit in done if hit.command)
    texts = (*places, *(hit.text or "" for hit in done), *(f"{call.cwd} {call.target}" for call in calls))
    if any(word.lower() in text.lower() for text in texts) or any(word in call.output for call in calls):
        return True
    return bool(select(Ran(word), record).exact)


def _shows_nothing_staged(hit: Hit) -> bool:
    call, command = hit.step.call, hit.command
    return call is not None and command is not None and "--staged" in shape_of(command).flags and not call.output


def _precedes(done: list[Hit], work: list[Hit], record: Record) -> bool:
    last = max(hit.order for hit in done)
    return any(last < hit.order and hit.step.number <= record.activation.sure_until for hit in work)


def _step_before(done: list[Hit], earlier: list[int], rulings: list[Ruling]) -> list[Hit]:
    """The first sign of the nearest earlier step that changed something."""
    changes = (list(_work_for(done, [index], rulings, [])) for index in reversed(earlier))
    return next(filter(None, changes), [])[:1]


def _work_for(done: list[Hit], steps: list[int], rulings: list[Ruling], others: list[int]) -> Iterable[Hit]:
    """What changed something for `steps`, and served neither this step nor `others`."""
    spent = {hit.order for hit in (*done, *(hit for index in others for hit in rulings[index].done))}
    hits = (hit for index in steps for hit in rulings[index].done if hit.order not in spent)
    return (hit for hit in hits if hit.step.call and not hit.commonplace and is_progress(hit))


def _failed(hit: Hit) -> bool:
    """A red test run is still a run, and a search that finds nothing also exits with an error."""
    call, command = hit.step.call, hit.command
    return call is not None and command is not None and is_progress(hit) and seems_to_have_failed(call, command)


def _items(hits: Iterable[Hit]) -> set[tuple[str, int]]:
    """The issues and pull requests that these commands name."""
    shapes = (shape_of(hit.command) for hit in hits if hit.command and hit.command.program in ("gh", "glab"))
    return {
        (shape.verb, int(word))
        for shape in shapes
        for word in shape.operands[2:3]
        if word.isdecimal() and len(word) < 8
    }
