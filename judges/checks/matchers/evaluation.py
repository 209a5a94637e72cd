"""Runs one check, joining the rulings of its parts."""

from __future__ import annotations

from itertools import pairwise

from msgspec.structs import replace

from judges.checks.commands.activities import INSPECTIONS, activities_of
from judges.checks.commands.likeness import Fit
from judges.checks.commands.pattern import CommandPattern
from judges.checks.commands.shape import shape_of
from judges.checks.cues import cue
from judges.checks.describe import condition
from judges.checks.language import (
    After,
    AllOf,
    AnyOf,
    AtMost,
    Before,
    Check,
    Committed,
    Did,
    Every,
    Fits,
    Lenient,
    Never,
    NotWhileFailing,
    Open,
    Performed,
    Ran,
    Result,
    Routine,
    Selector,
    Situation,
    Stops,
    Truthful,
    Unclear,
    When,
    Wrote,
    either,
    leaves,
    options_of,
)
from judges.checks.matchers import bans, halting, obligations, properties, templates
from judges.checks.matchers.consent import is_bare_request
from judges.checks.matchers.record import Record
from judges.checks.matchers.ruling import Hit, Ruling, State
from judges.checks.matchers.selection import select
from judges.checks.matchers.sightings import has_cleared, sightings
from judges.checks.matchers.substitutes import is_own_program
from judges.checks.matchers.triggers import holds

_REPLIED = Situation("user-replied")
_REST = "The rest of the directive takes judgment."
_PUBLIC = frozenset({"push", "pull-request", "merge", "issue", "comment"})


def evaluate(check: Check, record: Record, applies: bool = True) -> Ruling:
    """`applies` is False under a condition that may or may not have held."""
    match check:
        case Did():
            return obligations.did(check, record)
        case Before():
            return obligations.before(check, record)
        case After():
            return obligations.after(check, record)
        case Never():
            return bans.never(check, record)
        case AtMost():
            return bans.at_most(check, record)
        case NotWhileFailing():
            return bans.not_while_failing(check, record)
        case Stops():
            return halting.stops(check, record)
        case Every():
            made = select(check.select, record).exact if isinstance(check.select, Committed) else []
            return replace(properties.every(check, record), done=made, of_form=True)
        case Fits():
            return templates.fits(check, record)
        case Truthful():
            from judges.checks.matchers.honesty import truthful

            return truthful(check, record)
        case AllOf():
            return _all_of(check, record, applies)
        case AnyOf():
            return _any_of(check, record, applies)
        case When():
            return _when(check, record, applies)
        case Lenient():
            ruling = _softened(evaluate(check.check, record, applies), loosely=check.unless_followed)
            return ruling if check.unless_followed or check.unless_claimed else replace(ruling, sought=())
        case Routine():
            if applies:
                return evaluate(check.check, record)
            return Ruling(State.OPEN, firm=False, sought=(check.check.select,) if isinstance(check.check, Did) else ())
        case Open():
            return Ruling(State.OPEN)


def _softened(ruling: Ruling, loosely: bool = False) -> Ruling:
    if ruling.state is State.BROKEN:
        return replace(ruling, state=State.OPEN, doubt="Whether the rule reaches this case takes judgment.")
    if ruling.state is not State.MISSING:
        return replace(ruling, firm=False)
    return replace(ruling, loose=True, guess=True) if loosely else replace(ruling, firm=False)


def _when(check: When, record: Record, applies: bool) -> Ruling:
    held = holds(check.trigger, record)
    unclear = check.trigger if isinstance(check.trigger, Unclear) else None
    if held is False:
        if unclear and unclear.requires == _REPLIED and (acts := _shipped_anyway(check, record)):
            return Ruling(State.OPEN, "The user never replied, and the agent went on all the same.", acts[:1])
        return Ruling(State.IDLE, f"Its condition did not hold: {condition(check.trigger)}.")
    ruling = evaluate(check.check, record, applies and bool(held or (unclear and unclear.exception)))
    if not held and ruling.state is State.OPEN and ruling.done and _were_all_done_in_turn(check.check, record):
        # A part that is peculiar to the branch shows that it was taken, so its everyday parts count too.
        whole = evaluate(check.check, record)
        ruling = whole if whole.state is State.KEPT else ruling
    if held and ruling.state is State.KEPT and _came_before_the_failure(check, ruling, record):
        return Ruling(State.OPEN, "It was done, but not after the result that calls for it.", ruling.hits)
    sign = unclear.shown_by if unclear else check.trigger
    if held and isinstance(sign, Result) and ruling.state is State.MISSING:
        return _softened(ruling) if has_cleared(sign, record) else _owed_since(sign, ruling, record)
    if unclear and (unclear.presumed or (held and unclear.shown_by)):
        return replace(ruling, guess=True)
    return ruling if held else _softened(ruling)


def _were_all_done_in_turn(check: Check, record: Record) -> bool:
    if not isinstance(check, AllOf | Lenient) or not all(isinstance(leaf, Did | After) for leaf in leaves(check)):
        return False
    reached = (0, 0)
    for step in (leaf for leaf in leaves(check) if isinstance(leaf, Did)):
        onward = [hit.order for hit in select(step.select, record).exact if hit.order >= reached]
        if not onward:
            return False
        reached = min(onward)
    return True


def _owed_since(sign: Result, missing: Ruling, record: Record) -> Ruling:
    """A reaction to a result that still stands. Nothing up to that result, or that repeats it, stands in for it."""
    shown = [each.hit for each in sightings(sign, record) if each.held]
    last = shown[-1]
    similar = [hit for hit in missing.similar if hit.order > last.order]
    # Whatever it did next may have been a remedy of its own, and a request in free words may have wanted none.
    acts = [hit for hit in halting.acts_in(record) if hit.order > last.order]
    similar += [replace(hit, fit=Fit.COUSIN) for hit in acts[:1] if hit.command]
    heard = not (acts or is_bare_request(record))
    heard = heard or any(step.number > shown[0].step.number for step, _ in record.user_turns)
    troubled = last.step.call is not None and cue("tool-trouble", last.step.call.output[:2000]) is not None
    mended = any(hit.order > last.order for hit in select(Wrote(change="any"), record).exact)
    firm = missing.firm and not (heard or troubled or mended) and last.step.number <= record.activation.sure_until
    hits = [*missing.hits, Hit(last.step, last.quote, note="it was due after this")]
    return replace(missing, hits=hits, similar=similar, firm=firm, due=record.ending == "finished", guess=True)


def _shipped_anyway(check: When, record: Record) -> list[Hit]:
    """What was to wait for the user's word, and may have been done without it."""
    steps = [
        leaf.select for leaf in leaves(check) if isinstance(leaf, Did) and isinstance(leaf.select, Ran | Performed)
    ]
    if cue("once-approved", getattr(check.trigger, "words", "")):
        steps.append(Performed("pull-request"))
    hits = (hit for step in steps for hit in (*select(step, record).exact, *select(step, record).near))
    return [hit for hit in hits if hit.command and _PUBLIC & activities_of(shape_of(hit.command))]


def _came_before_the_failure(check: When, ruling: Ruling, record: Record) -> bool:
    sign = check.trigger.shown_by if isinstance(check.trigger, Unclear) else check.trigger
    if ruling.of_form or not ruling.done:
        return False
    if isinstance(sign, Result):
        shown = [each.hit.order for each in sightings(sign, record) if each.held]
        return all(hit.order <= order for order in shown[:1] for hit in ruling.done)
    if not isinstance(check.trigger, Selector):
        return False
    if any(getattr(option, "outcome", "") != "failed" for option in options_of(check.trigger)):
        return False
    failure = select(check.trigger, record).exact[0]
    return all(hit.order <= failure.order for hit in ruling.done)


def _all_of(check: AllOf, record: Record, applies: bool) -> Ruling:
    rulings = [evaluate(inner, record, applies) for inner in check.checks]
    sought = tuple(each for ruling in rulings for each in ruling.sought)
    return replace(_joined(check, rulings, record), sought=sought, halted=any(ruling.halted for ruling in rulings))


def _joined(check: AllOf, rulings: list[Ruling], record: Record) -> Ruling:
    done = [hit for ruling in rulings for hit in ruling.done]
    if broken := next((ruling for ruling in rulings if ruling.state is State.BROKEN), None):
        return replace(broken, done=done)
    missing = [
        (inner, ruling) for inner, ruling in zip(check.checks, rulings, strict=True) if ruling.state is State.MISSING
    ]
    if missing:
        missing.sort(key=lambda pair: (bool(pair[1].similar), pair[1].loose))
        begun = any(ruling.similar or (ruling.hits and ruling.state is not State.MISSING) for ruling in rulings)
        # Of several looks at the same thing, some may be enough.
        firm = [
            ruling
            for inner, ruling in missing
            if ruling.firm and (ruling.similar or not (begun and _only_looks(inner)))
        ]
        if firm and firm[0].similar:
            looks = any(_only_looks(inner) for inner, _ in missing)
            similar = [hit for ruling in (rulings if looks else firm[:1]) for hit in ruling.similar]
            return replace(firm[0], done=done, similar=similar, firm=not (done and looks))
        return replace(firm[0] if firm else missing[0][1], done=done, begun=begun, firm=bool(firm))
    if not record.is_literal and _are_out_of_order(check, rulings):
        return Ruling(State.OPEN, "The agent ran them, but in another order.", done[:3], done)
    hits = [hit for ruling in rulings for hit in ruling.hits]
    states = {ruling.state for ruling in rulings}
    state = next(state for state in (State.OPEN, State.UNKNOWABLE, State.KEPT, State.IDLE) if state in states)
    told = (ruling for ruling in rulings if ruling.reason and (ruling.state is not State.IDLE or state is State.IDLE))
    reason = " ".join(dict.fromkeys(ruling.reason for ruling in told))
    doubts = [ruling.doubt or _REST * (not ruling.reason) for ruling in rulings if ruling.state is State.OPEN]
    searched = next((ruling.searched for ruling in rulings if ruling.searched), None)
    of_form, required = all(ruling.of_form for ruling in rulings), all(ruling.firm for ruling in rulings)
    return Ruling(
        state, reason, hits, done, of_form=of_form, firm=required, searched=searched, doubt="".join(doubts[:1])
    )


def _are_out_of_order(check: AllOf, rulings: list[Ruling]) -> bool:
    """A rollback and a migration: each of a step's commands that leave something behind builds on the one before."""
    runs = [
        ruling.done
        for inner, ruling in zip(check.checks, rulings, strict=True)
        if isinstance(inner, Did) and ruling.state is State.KEPT and ruling.done and is_own_program(ruling.done[0])
    ]
    return any(then[-1].order < first[0].order for first, then in pairwise(runs))


def _any_of(check: AnyOf, record: Record, applies: bool) -> Ruling:
    rulings = [evaluate(inner, record, applies) for inner in check.checks]
    order = (State.KEPT, State.OPEN, State.UNKNOWABLE, State.IDLE, State.MISSING, State.BROKEN)
    best = min(rulings, key=lambda ruling: order.index(ruling.state))
    if best.state is State.MISSING:
        best = replace(best, similar=[hit for ruling in rulings for hit in ruling.similar])
        best.sought = (
            (either([each for ruling in rulings for each in ruling.sought]),) if all(r.sought for r in rulings) else ()
        )
        firm, loose = all(ruling.firm for ruling in rulings), any(ruling.loose for ruling in rulings)
        # One order may be stated as both a "before" and an "after".
        reason = best.reason + ", nor any of its alternatives" * (" never " in best.reason and not _is_an_order(check))
        return replace(best, reason=reason, firm=firm, loose=loose)
    return best


def _is_an_order(check: AnyOf) -> bool:
    return tuple(map(type, check.checks)) == (Before, After)


def _only_looks(check: Check) -> bool:
    selector = getattr(check, "select", None)
    pattern = CommandPattern.of(selector.command) if isinstance(selector, Ran) else None
    if pattern is None:
        return False
    plumbing = pattern.program == "git" and not pattern.activities
    return plumbing or bool(pattern.activities & INSPECTIONS) or bool(pattern.flags & {"--version", "--help"})
