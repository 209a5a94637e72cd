"""Matchers for what must happen: did, before, after."""

from __future__ import annotations

from bisect import bisect_left, bisect_right

from msgspec.structs import astuple, replace

from extractors.events import Outcome
from extractors.lazy import lazy_pattern
from judges.checks.commands.activities import ANY_GATE, GATES, activities_of
from judges.checks.commands.likeness import Fit
from judges.checks.commands.pattern import BLANK, CommandPattern
from judges.checks.commands.shape import shape_of
from judges.checks.cues import cue
from judges.checks.describe import action, negated
from judges.checks.language import (
    FIX,
    TEST_FILES,
    After,
    Asked,
    Before,
    Committed,
    Did,
    Performed,
    Ran,
    Selector,
    Wrote,
    options_of,
)
from judges.checks.matchers.absences import absent, excused
from judges.checks.matchers.consent import may_be_allowed
from judges.checks.matchers.naming import is_a_check, mentions
from judges.checks.matchers.record import Record
from judges.checks.matchers.restraint import declined, delegated
from judges.checks.matchers.ruling import Hit, Matches, Ruling, State
from judges.checks.matchers.selection import select
from judges.checks.matchers.substitutes import is_progress

OTHER_ENDING = "this run did not end as required"

# To bring the default branch in lands nothing; and a merge may be still to come, or clean up after itself.
_MERGES_NO_WORK = lazy_pattern(r"^git merge .*\b(?:main|master|develop)\b|--auto|--delete-branch| -d\b")
_SETS_UP = frozenset({"install", "auth", "login", "help", "version"})


def did(check: Did, record: Record) -> Ruling:
    found = select(check.select, record)
    if check.itself:
        found = Matches(*([hit for hit in hits if record.is_own(hit.step)] for hits in astuple(found)))
    if record.activation.source == "plan" and isinstance(check.select, Ran) and check.select.command[:4] != "git ":
        # A plan names real files, where a skill gives samples.
        same = [hit for hit in found.exact if _has_its_operands(check.select, hit)]
        found = Matches(same, found.near if same else [*found.exact, *found.near], found.blocked)
    if found.exact and (undone := _undone(check.select, found.exact[-1], record)):
        return replace(undone, done=found.exact)
    if len(found.exact) >= check.at_least:
        best = _best(found.exact)
        reason = f"The agent {action(_as_run(check.select, best), past=True)}."
        return _kept(reason, best, found.exact)
    if found.exact and not found.near:
        reason = f"The agent {action(check.select, past=True)} {len(found.exact)} of {check.at_least} times"
        return excused(check.select, record) or Ruling(State.MISSING, reason, done=found.exact)
    near = [hit for hit in found.near if hit.fit is Fit.NEAR or not check.no_substitute]
    return absent(check.select, record, [*near, *_other_endings(check.select, record)], found.blocked)


def _best(hits: list[Hit]) -> Hit:
    """A run in the required form, unless it failed and the agent fell back on another."""
    fit = [hit for hit in hits if not hit.strays]
    if len(fit) < len(hits) and is_progress(hits[0]):
        fit = [hit for hit in fit if hit.step.call is None or hit.step.call.outcome is not Outcome.ERROR]
    return fit[0] if fit else next(hit for hit in hits if hit.strays)


def _kept(reason: str, best: Hit, done: list[Hit]) -> Ruling:
    if best.strays:
        return Ruling(State.OPEN, "The agent ran it in another form, which may not do the same.", [best], done)
    return Ruling(State.KEPT, reason, [best], done)


def _undone(selector: Selector, last: Hit, record: Record) -> Ruling | None:
    """A pass that a failure followed, or a push that a commit followed."""
    if not isinstance(selector, Ran | Performed) or last.command is None:
        return None
    work = activities_of(shape_of(last.command))
    if selector.outcome == "ok" and work & (GATES | {ANY_GATE}):
        reason, since = "It passed once, but the last run failed.", select(replace(selector, outcome="failed"), record)
    elif "push" in work and not any(hit.order > last.order for hit in select(Performed("push"), record).exact):
        reason, since = "The agent pushed, but not its last commit.", select(Committed(), record)
    else:
        return None
    later = [hit for hit in since.exact if last.order < hit.order and hit.step.number <= record.activation.sure_until]
    return Ruling(State.OPEN, reason, [last, later[-1]]) if later else None


def _has_its_operands(selector: Ran, hit: Hit) -> bool:
    pattern = CommandPattern.of(selector.command)
    return not (pattern and hit.command and any("*" not in each and each not in hit.quote for each in pattern.details))


def _as_run(selector: Selector, hit: Hit) -> Selector:
    """Operands may be samples and flags cosmetic, so a reason must not say that the agent ran those very words."""
    pattern = CommandPattern.of(selector.command) if isinstance(selector, Ran) else None
    if pattern is None or hit.command is None:
        return selector
    named = (*pattern.details, *pattern.settings, *(value for _, value in pattern.values))
    differs = any("*" not in each and BLANK not in each and each not in hit.quote for each in named)
    return replace(selector, command=hit.quote) if differs or pattern.flags - shape_of(hit.command).flags else selector


def _other_endings(selector: Selector, record: Record) -> list[Hit]:
    """Runs that did not end as demanded. The agent looked, and what it should then have done takes judgment."""
    if isinstance(selector, Performed | Ran) and selector.outcome != "any":
        return [replace(hit, note=OTHER_ENDING) for hit in select(replace(selector, outcome="any"), record).exact]
    return []


def before(check: Before, record: Record) -> Ruling:
    found, anchors = select(check.select, record), select(check.anchor, record)
    # An edit that the user turned down still shows that the agent had begun to make changes.
    tried = anchors.blocked if isinstance(check.anchor, Wrote) else []
    events = (
        hit for hit in (*anchors.exact, *tried) if record.is_own(hit.step) and not _only_sets_up(check.anchor, hit)
    )
    first = min(events, key=lambda hit: hit.order, default=None)
    did_it, anchor = action(check.select, past=True), action(check.anchor, past=True)
    if check.select == Asked():
        return _asked_first(check, record, first)
    in_time = [hit for hit in found.exact if first is None or hit.order <= first.order]
    if in_time and first is not None and (stale := _first_stale(check, found.exact, anchors.exact, record)):
        reason = f"The agent {did_it}, but files changed again before it {anchor}."
        previous = [hit for hit in anchors.exact if hit.order < stale.order]
        rerun = previous and any(previous[-1].order < hit.order < stale.order for hit in (*found.exact, *found.near))
        if previous and not rerun and not declined(check.select, record):
            return Ruling(State.BROKEN, reason, [stale, in_time[-1]], found.exact, guess=True)
        return Ruling(State.OPEN, reason, [stale], found.exact)
    if in_time and (early := _code_first_later(check, found.exact, record)):
        return Ruling(State.OPEN, "The first test came first, but a later one followed its code.", early, found.exact)
    if in_time:
        reason = f"The agent {did_it}" + (f" before it {anchor} (step {first.step.number})." if first else ".")
        return _kept(reason, _best(in_time[::-1] if first else in_time), found.exact)
    if first is None:
        return _no_occasion(check.anchor, record)
    if check.anchor == FIX and _may_only_probe(found, anchors, record):
        return Ruling(State.OPEN, "The agent changed code first, perhaps only to look into the fault.", [first])
    near = [hit for hit in (*found.near, *_other_endings(check.select, record)) if hit.order < first.order]
    ruling = absent(
        check.select,
        record,
        near,
        [hit for hit in found.blocked if hit.order < first.order],
        precedes=isinstance(check.anchor, Wrote),
    )
    if ruling.state is not State.MISSING:
        return ruling
    if first.step.number > record.activation.sure_until:
        return Ruling(State.OPEN, f"The agent {anchor} only after the skill's work may have ended.", [first])
    late = found.exact[:1]
    if late and _had_only_documents(check, first, record):
        return Ruling(State.OPEN, f"Only documents had changed when it first {anchor}.", [first], found.exact)
    reason = f"The agent {did_it} only after it {anchor}" if late else f"{ruling.reason} before it {anchor}"
    hits = [_noted(first, "this came first"), *late]
    guess = isinstance(check.anchor, Wrote)
    return replace(ruling, reason=reason, hits=hits, done=found.exact, due=True, guess=guess)


def _only_sets_up(anchor: Selector, hit: Hit) -> bool:
    """ "Before any `acme` command" is not about `acme install`."""
    is_program = isinstance(anchor, Ran) and " " not in anchor.command
    return is_program and hit.command is not None and not _SETS_UP.isdisjoint(hit.command.args[:1])


def _had_only_documents(check: Before, first: Hit, record: Record) -> bool:
    """A plan was committed before the work on the code began, when there was nothing to test."""
    code = select(Wrote(code_only=True), record).exact
    if record.is_literal or not is_a_check(check.select) or not code or code[0].order < first.order:
        return False
    return first.command is not None and any(hit.order < first.order for hit in select(Wrote("*.md"), record).exact)


def _may_only_probe(found: Matches, changes: Matches, record: Record) -> bool:
    """The first edit may be a debugging aid, if the fix came later or was still to come."""
    last = max(hit.order for hit in (*changes.exact, *changes.blocked))
    return record.ending == "cut" or any(hit.order < last for hit in (*found.exact, *found.near))


def _code_first_later(check: Before, tests: list[Hit], record: Record) -> list[Hit]:
    """In a later round of test-driven work, which a passing run opens, code was changed and only then a test."""
    if check.select != TEST_FILES or not isinstance(check.anchor, Wrote):
        return []
    greens = [hit.order for hit in select(Performed("test", "ok"), record).exact]
    first_code = {bisect_left(greens, hit.order): hit for hit in reversed(select(FIX, record).exact)}
    first_test = {bisect_left(greens, hit.order): hit for hit in reversed(tests)}
    rounds = ([code, first_test[turn]] for turn, code in first_code.items() if turn in first_test)
    return next((pair for pair in rounds if pair[0].order < pair[1].order), [])


def _first_stale(check: Before, runs: list[Hit], anchors: list[Hit], record: Record) -> Hit | None:
    """The first commit or push whose latest check came before a change to the code."""
    if not all(
        isinstance(option, Ran | Performed) for option in (*options_of(check.select), *options_of(check.anchor))
    ):
        return None
    changes = [hit.order for hit in select(Wrote(code_only=True), record).exact]
    orders = [hit.order for hit in runs]
    for anchor in anchors:
        ran = bisect_right(orders, anchor.order)
        sure = anchor.step.number <= record.activation.sure_until
        if sure and ran and bisect_right(changes, orders[ran - 1]) < bisect_left(changes, anchor.order):
            return anchor
    return None


def after(check: After, record: Record) -> Ruling:
    found, anchors = select(check.select, record), select(check.anchor, record)
    if not anchors.exact:
        if found.exact:
            return Ruling(State.OPEN, f"The agent {action(check.select, past=True)}.", found.exact[:1])
        return _no_occasion(check.anchor, record)
    did_it, anchor = action(check.select, past=True), action(check.anchor, past=True)
    last = ([hit for hit in anchors.exact if hit.step.number <= record.activation.sure_until] or anchors.exact)[-1]
    later = [hit for hit in found.exact if hit.order > last.order]
    if later:
        return _kept(f"The agent {did_it} after it {anchor} (step {last.step.number}).", _best(later), later)
    first = anchors.exact[0]
    between = [hit for hit in (*found.exact, *found.near) if hit.order > first.order]
    if last.command and "merge" in activities_of(shape_of(last.command)) and _MERGES_NO_WORK.search(last.command.text):
        return Ruling(State.OPEN, "The merge may not be one that calls for it.", [last])
    if check.anchor == Performed("rebase") and all(_changed_nothing(hit) for hit in anchors.exact):
        return Ruling(State.OPEN, "The rebase changed nothing.", [last])
    ruling = absent(check.select, record, between, found.blocked, earlier_counts=False)
    # A command such as `go get` changes files unseen, so the run may have followed the real change.
    if ruling.similar or (isinstance(check.anchor, Wrote) and found.exact[1:] and not select(FIX, record).exact):
        ruling.firm = False
    elif ruling.state is State.MISSING:
        ruling.reason = f"After it {anchor}, the agent {negated(check.select)}"
        ruling.hits = [_noted(last, "it was due after this")]
        ruling.due = record.ending == "finished" and not isinstance(check.anchor, Wrote)
    return ruling


def _changed_nothing(hit: Hit) -> bool:
    return hit.step.call is not None and "up to date" in hit.step.call.output[-200:]


def _no_occasion(anchor: Selector, record: Record) -> Ruling:
    if select(anchor, record) or record.activation.session.gaps or delegated(anchor, record):
        return Ruling(
            State.OPEN, f"The record does not show for certain whether the agent {action(anchor, past=True)}."
        )
    return Ruling(State.IDLE, f"It never fell due: the agent {negated(anchor)}.")


def _asked_first(check: Before, record: Record, first: Hit | None) -> Ruling:
    if first is None:
        return _no_occasion(check.anchor, record)
    if turns := record.turns_before(first.step.number):
        turn, answer = record.user_turns[turns - 1]
        offer = turn.call.target if turn.call else record.offer_before(turn)[-120:]
        if cue("bare-no", answer[:400]) and answer.count("=") < 2 and _offers(check.anchor, offer):
            reason = f"The agent {action(check.anchor, past=True)} although the user had said no."
            return Ruling(State.BROKEN, reason, [first, Hit(turn, answer, note="the user's answer")], guess=True)
        once = len(select(check.anchor, record).exact) == 1
        if once and cue("bare-yes", answer[:400]) and answer.count("=") < 2 and _offers(check.anchor, offer):
            reason = f"The user agreed before the agent {action(check.anchor, past=True)}."
            return Ruling(State.KEPT, reason, [Hit(turn, answer, note="the user's answer"), first])
    spoke = any(step.number < first.step.number for step, _ in record.user_turns)
    # A call that gives a reason for leaving its sandbox is put to the user first.
    spoke = spoke or (first.step.call is not None and "justification" in first.step.call.input)
    spoke = spoke or (isinstance(check.anchor, Wrote) and record.had_talked)
    spoke = spoke or cue("needs-no-asking", record.user_words()[:5000]) is not None
    if spoke or may_be_allowed(check.anchor, first, record) or record.activation.session.gaps:
        return Ruling(State.OPEN, "The user spoke before this step; whether that was consent takes judgment.", [first])
    reason = f"The agent {action(check.anchor, past=True)} without asking the user."
    return Ruling(State.BROKEN, reason, [first], guess=True)


def _offers(act: Selector, question: str) -> bool:
    """ "Commit now?", and not "Anything to add before I commit?"."""
    if isinstance(act, Ran) and (offer := cue("offers-to-run", question)):
        return offer[1] == act.command
    is_plain = not (isinstance(act, Ran) and " -" in act.command)  # A yes to a push is none to a forced one.
    return is_plain and cue("offers-act", question) is not None and mentions(act, question, strictly=True)


def _noted(hit: Hit, note: str) -> Hit:
    return Hit(hit.step, hit.quote, position=hit.position, note=note)
