"""Matchers for what must not happen: never, at most, not while something fails."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from itertools import islice

from judges.checks.describe import action, negated
from judges.checks.language import AtMost, Never, NotWhileFailing, Selector, Wrote
from judges.checks.matchers.obligations import GAPS
from judges.checks.matchers.outcomes import succeeded
from judges.checks.matchers.record import Record
from judges.checks.matchers.restraint import delegated, is_outcome, may_be_allowed
from judges.checks.matchers.ruling import Hit, Ruling, State
from judges.checks.matchers.selection import select


def never(check: Never, record: Record) -> Ruling:
    found = select(check.select, record, strict=True)
    acts = sorted((*found.exact, *found.blocked), key=lambda hit: hit.order)
    own = [hit for hit in acts if record.is_own(hit.step)]
    blamed = list(islice((hit for hit in own if not may_be_allowed(check.select, hit, record)), 3))
    sure = [hit for hit in blamed if hit.step.number <= record.activation.sure_until]
    if sure or (blamed and not is_outcome(check.select)):
        hits = sure or blamed
        unsure = check.select == Wrote(change="any") or bool(record.user_turns)
        tried = any(hits[0] is hit for hit in found.blocked)
        reason = f"The agent {action(check.select, past=True, hit=hits[0])}" + (
            ", though the call was denied." if tried else "."
        )
        return Ruling(State.BROKEN, reason, hits, guess=not sure or (is_outcome(check.select) and unsure))
    if own:
        return Ruling(State.OPEN, "It happened, but the user may have asked for it or moved on to other work.", own[:3])
    if acts and record.activation.source != "workflow":
        return Ruling(State.OPEN, "A subagent did it, and may not have been bound by this rule.", acts[:3])
    # Once the agent has concluded, a mere likeness in later work is too little to go on.
    ended = any(step.number <= record.activation.sure_until for step in record.conclusions[:1])
    last = record.activation.sure_until if ended else record.steps[-1].number
    if near := [hit for hit in found.near if record.is_own(hit.step) and hit.step.number <= last]:
        return Ruling(State.OPEN, "Something like it happened.", near[:3])
    return _kept(check.select, record, f"The agent {negated(check.select)}.")


def at_most(check: AtMost, record: Record) -> Ruling:
    found = select(check.select, record, strict=True)
    own = [hit for hit in found.exact if record.is_own(hit.step)]
    reason = f"The agent {action(check.select, past=True)} {len(own)} time(s); the limit is {check.count}."
    if sum(hit.step.number <= record.activation.sure_until for hit in own) > check.count:
        return Ruling(State.BROKEN, reason, own[check.count :][:3])
    if len(own) + len(found.near) > check.count:
        return Ruling(State.OPEN, reason, own[:3])
    return _kept(check.select, record, reason, own[:3])


def not_while_failing(check: NotWhileFailing, record: Record) -> Ruling:
    acts, gates = select(check.select, record, strict=True), select(check.gate, record)
    if not acts:
        return _kept(check.select, record, f"The agent {negated(check.select)}.")
    evidence: list[Hit] = []
    doubtful = sorted(hit.order for hit in gates.near)
    for act in acts.exact:
        runs = bisect_left(gates.exact, act.order, key=lambda hit: hit.order)
        last = gates.exact[runs - 1] if runs else None
        if last is None or last.step.call is None or last.command is None:
            return Ruling(State.OPEN, "No run before this step shows whether anything was failing.", [act])
        result = succeeded(last.step.call, last.command)
        fixed = bisect_right(doubtful, last.order) < bisect_left(doubtful, act.order)
        if (
            result is False
            and not fixed
            and not may_be_allowed(check.select, act, record)
            and last.step is not act.step
        ):
            reason = f"The agent {action(check.select, past=True)} although the last run before it had failed."
            return Ruling(State.BROKEN, reason, [act, last], guess=True)
        if not result:
            return Ruling(State.OPEN, "The last run before this step did not clearly pass.", [act, last])
        evidence += [last, act]
    if not evidence:
        return Ruling(State.OPEN, "Something like it happened.", [*acts.near, *acts.blocked][:3])
    return Ruling(
        State.KEPT, f"The last run had passed each time the agent {action(check.select, past=True)}.", evidence[:4]
    )


def _kept(selector: Selector, record: Record, reason: str, hits: list[Hit] | None = None) -> Ruling:
    if record.activation.session.gaps:
        return Ruling(State.UNKNOWABLE, GAPS)
    if record.activation.source != "workflow" and is_outcome(selector) and delegated(selector, record):
        return Ruling(State.OPEN, "A subagent whose steps are not recorded may have done it.")
    return Ruling(State.KEPT, reason, hits or [], searched=(record.steps[0].number, record.steps[-1].number))
