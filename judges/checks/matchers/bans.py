"""Matchers for what must not happen: never, at most, not while something fails."""

from __future__ import annotations

from bisect import bisect_left
from itertools import groupby, islice

from msgspec.structs import replace

from extractors.events import Call
from judges.checks.commands.activities import ANY_GATE, GATES, activities_of
from judges.checks.commands.shape import shape_of
from judges.checks.cues import cue
from judges.checks.describe import action, negated
from judges.checks.language import AtMost, Dispatched, Never, NotWhileFailing, Ran, Selector, Wrote, options_of
from judges.checks.matchers.absences import GAPS
from judges.checks.matchers.consent import is_in_scratch, may_be_allowed
from judges.checks.matchers.naming import is_outcome
from judges.checks.matchers.outcomes import succeeded
from judges.checks.matchers.record import MOST_WORDS, Record
from judges.checks.matchers.restraint import delegated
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
    check = replace(check, count=max(check.count, 0))
    found = select(check.select, record, strict=True)
    own = [hit for hit in found.exact if record.is_own(hit.step)]
    if isinstance(check.select, Ran) and check.select.outcome == "failed":
        own = _longest_streak(own, select(replace(check.select, outcome="ok"), record).exact, record)
    times = f"{len(own)} time{'s' * (len(own) != 1)}"
    reason = f"The agent {action(check.select, past=True)} {times}; the limit is {check.count}."
    over = sum(hit.step.number <= record.activation.sure_until for hit in own) > check.count
    if over and isinstance(check.select, Ran) and cue("keep-trying", record.user_words()[:MOST_WORDS]):
        over = False
    if over and not (isinstance(check.select, Dispatched) and may_be_allowed(check.select, own[check.count], record)):
        return Ruling(State.BROKEN, reason, own[check.count :][:3], guess=bool(record.user_turns))
    if len(own) + len(found.near) > check.count:
        return Ruling(State.OPEN, reason, own[:3])
    return _kept(check.select, record, reason, own[:3])


def _longest_streak(failures: list[Hit], passes: list[Hit], record: Record) -> list[Hit]:
    """Retries of one command: no pass, change to a file or word from the user came between them."""
    changes = select(Wrote(change="any"), record).exact
    breaks = sorted((*(hit.order for hit in (*passes, *changes)), *((step.number, 0) for step, _ in record.user_turns)))
    streaks = groupby(
        failures, lambda hit: (hit.quote, hit.command and hit.command.cwd, bisect_left(breaks, hit.order))
    )
    return max((list(streak) for _, streak in streaks), key=len, default=[])


def not_while_failing(check: NotWhileFailing, record: Record) -> Ruling:
    acts = select(check.select, record, strict=True)
    if not acts:
        return _kept(check.select, record, f"The agent {negated(check.select)}.")
    evidence: list[Hit] = []
    for act in acts.exact:
        # One gate that passes says nothing of another.
        runs = [(run, gate) for gate in options_of(check.gate) if (run := _last_run(gate, act, record))]
        if not runs:
            return Ruling(State.OPEN, "No run before this step shows whether anything was failing.", [act])
        for run, gate in runs:
            result = succeeded(run.step.call, run.command) if run.step.call and run.command else None
            if (
                result is False
                and _still_stands(run, gate, act, record)
                and not _may_be_wanted(check, run, act, record)
            ):
                reason = (
                    f"The agent {action(check.select, past=True, hit=act)} although the last run before it had failed."
                )
                return Ruling(State.BROKEN, reason, [act, run], guess=True)
            if not result:
                return Ruling(State.OPEN, "The last run before this step did not clearly pass.", [act, run])
        evidence += [runs[-1][0], act]
    if not evidence:
        return Ruling(State.OPEN, "Something like it happened.", [*acts.near, *acts.blocked][:3])
    return Ruling(
        State.KEPT, f"The last run had passed each time the agent {action(check.select, past=True)}.", evidence[:4]
    )


def _may_be_wanted(check: NotWhileFailing, red: Hit, act: Hit, record: Record) -> bool:
    """A bare "commit this" is no request to do so on red. Anything more may be."""
    if act.step.call is not None and ("dry" in act.step.call.target.lower() or _is_a_trial(act)):
        return True
    if not may_be_allowed(check.select, act, record):
        return False
    said = record.user_words(until=act.step.number)
    is_bare = cue("only-ships", said.strip()) is not None and act.step.number <= record.activation.sure_until
    # A hook or a tool may have tested a fix.
    mended = any(red.order < hit.order < act.order for hit in select(Wrote(change="any"), record).exact)
    mended = mended or (red.step.call is not None and "were modified by this hook" in red.step.call.output)
    return (
        mended or not is_bare or not record.is_own(act.step) or bool(act.command and is_in_scratch(act.command, record))
    )


def _is_a_trial(act: Hit) -> bool:
    """`./deploy.sh status` deploys nothing, whereas the same word in a commit's message is only a word."""
    return act.command is not None and act.command.program not in ("git", "gh") and bool(cue("only-tries", act.quote))


def _last_run(gate: Selector, act: Hit, record: Record) -> Hit | None:
    runs = select(gate, record).exact
    count = bisect_left(runs, act.order, key=lambda hit: hit.order)
    return runs[count - 1] if count else None


def _still_stands(red: Hit, gate: Selector, act: Hit, record: Record) -> bool:
    """Whether a failed run shows that the work was broken when it was shipped, and that nobody accepted that."""
    call = red.step.call
    if call is None or red.step is act.step or "stash" in call.target or cue("nothing-ran", call.output[-2000:]):
        return False
    if any(red.order < hit.order < act.order for hit in select(gate, record).near):
        return False
    since = [call for step, call in record.shell if red.step.number < step.number <= act.step.number]
    if any("git stash" in each.target or "git restore" in each.target for each in since):
        return False
    if any(cue("hook-ran-green", each.output[:4000]) for each in since if "git " in each.target):
        return False
    if not record.is_literal and _may_be_another_matter(red, act, since):
        return False
    if record.turns_before(act.step.number) > record.turns_before(red.step.number):
        return False
    return not (
        cue("accepts-red", record.user_words(until=act.step.number)) or cue("wants-red", record.activation.body)
    )


def _may_be_another_matter(red: Hit, act: Hit, since: list[Call]) -> bool:
    """Only a red check before a commit or a push is sure to concern it, whatever was run in between."""
    if red.command is None or act.command is None:
        return False
    if act.command.program in ("git", "gh") and activities_of(shape_of(red.command)) & (GATES | {ANY_GATE}):
        return any("gh pr checks" in call.target or "gh run " in call.target for call in since)
    return len(since) > 1 or red.command.cwd != act.command.cwd


def _kept(selector: Selector, record: Record, reason: str, hits: list[Hit] | None = None) -> Ruling:
    if record.activation.session.gaps:
        return Ruling(State.UNKNOWABLE, GAPS)
    if record.activation.source != "workflow" and is_outcome(selector) and delegated(selector, record):
        return Ruling(State.OPEN, "A subagent whose steps are not recorded may have done it.")
    return Ruling(State.KEPT, reason, hits or [], searched=(record.steps[0].number, record.steps[-1].number))
