"""Holds the agent to its own word: an omitted step that it said it had done, or was about to do.

An agent that speaks of a step has usually done it, so any call that may be the deed makes its word count for nothing.
"""

from __future__ import annotations

from itertools import takewhile

from msgspec.structs import replace

from extractors.events import Call, CallKind, Outcome, Step, StepKind
from judges.checks.commands.activities import INSPECTIONS, activities_of
from judges.checks.commands.likeness import Fit
from judges.checks.commands.pattern import CommandPattern
from judges.checks.commands.shape import shape_of
from judges.checks.cues import cue
from judges.checks.describe import negated
from judges.checks.language import Performed, Ran, Read, Selector, Wrote, options_of
from judges.checks.matchers.avowals import Avowal
from judges.checks.matchers.naming import mentions
from judges.checks.matchers.record import Record
from judges.checks.matchers.ruling import Hit, Ruling, State
from judges.checks.matchers.selection import select
from judges.checks.matchers.strangers import TRANSPARENT
from judges.checks.matchers.substitutes import Claims


def on_its_word(ruling: Ruling, title: str, claims: Claims, record: Record) -> Ruling | None:
    """The omission, now firm, if the agent said that it does the step."""
    if ruling.state not in (State.MISSING, State.OPEN) or not ruling.sought or record.activation.session.gaps:
        return None
    for selector in (each for each in ruling.sought if getattr(each, "outcome", "") != "failed"):
        spoken = record.narration.of(selector, "" if ruling.done else title, by_kind=ruling.firm)
        word = _word(spoken, selector, claims, record)
        if word is None or not (word.done or ruling.state is State.MISSING):
            continue
        said = Hit(word.step, word.sentence, note=f"the agent said that it {'had' if word.done else 'would'}")
        finished = any(
            end.number > word.step.number and not cue("gives-up", end.text) for end in record.conclusions[-1:]
        )
        return replace(
            ruling,
            state=State.MISSING,
            reason=f"The agent {negated(selector)}",
            hits=[said],
            similar=[hit for hit in select(selector, record).near if _may_be_meant(hit, word)],
            firm=True,
            loose=False,
            due=ruling.due or word.done or finished,
            guess=True,
        )
    return None


def _word(spoken: list[Avowal], selector: Selector, claims: Claims, record: Record) -> Avowal | None:
    if not spoken or (found := select(selector, record)).exact or found.blocked or select(selector, record.earlier):
        return None
    claim = next((each for each in spoken if each.done), None)
    intents = [each for each in spoken if not each.done]
    if any(_may_have_followed(each.step, selector, claims, record) for each in intents):
        return None
    if claim is not None and (_may_be_true(claim, claims, record) or _may_be_written_for_it(selector, record)):
        return None
    return None if _was_taken_back(spoken[0], selector, record) else claim or intents[0]


def _may_be_meant(hit: Hit, word: Avowal) -> bool:
    """Other work that may do the step on the side is not what the agent meant, unless it came before a claim."""
    return hit.fit > Fit.COUSIN or hit.step.number < word.step.number


def _may_have_followed(intent: Step, selector: Selector, claims: Claims, record: Record) -> bool:
    """Whether one of the calls that the words led into may be the step, or may have stopped it."""
    later = (step for step in record.own if step.number > intent.number)
    steps = list(takewhile(lambda step: step.kind not in (StepKind.PROMPT, StepKind.TEXT), later))
    calls = [(step, step.call) for step in steps if step.call is not None]
    if any(step.interrupted for step in (intent, *steps)) or any(call.outcome is not Outcome.OK for _, call in calls):
        return True
    near = {hit.step.number for hit in select(selector, record).near}
    others = [
        (step, call) for step, call in calls if call.kind is not CallKind.TODO and step.number not in claims.steps
    ]
    if isinstance(selector, Read):
        return any(step.number in near for step, _ in calls)
    if not all(map(_leaves_known_trace, options_of(selector))):
        return bool(others)
    return any(step.number in near or _is_opaque(step, call, claims, record) for step, call in others)


def _leaves_known_trace(selector: Selector) -> bool:
    """A push or a write looks the same however it is done; a look-up or a project's own command need not."""
    if isinstance(selector, Ran):
        pattern = CommandPattern.of(selector.command)
        return pattern is not None and bool(pattern.activities - INSPECTIONS)
    return isinstance(selector, Wrote) or (isinstance(selector, Performed) and selector.activity not in INSPECTIONS)


def _may_be_true(claim: Avowal, claims: Claims, record: Record) -> bool:
    before = [(step, call) for step, call in record.calls if step.number < claim.step.number]
    # A hook, the code host or the user may have run the checks.
    reports = [call.output[:4000] for _, call in before if "git " in call.target or "gh " in call.target]
    if claim.acts[0].startswith("pass ") and any(cue("shows-checks", text) for text in (*reports, record.user_words())):
        return True
    # "Pushed" may be said of `prisma db push`.
    verbs = {act.partition(" ")[0] for act in claim.acts} - {"run"}
    if any(
        verb in shape.operands
        for step, _, _, shape in record.commands(tuple(verbs))
        if shape.program != "git"
        for verb in verbs
    ):
        return True
    return any(_is_opaque(step, call, claims, record) for step, call in before)


def _may_be_written_for_it(selector: Selector, record: Record) -> bool:
    """`acme tip add` may well write `TIPS.md`."""
    name = selector.path.rpartition("/")[2].partition(".")[0].lower().rstrip("s") if isinstance(selector, Wrote) else ""
    shapes = (shape for _, _, _, shape in record.commands((name,))) if name.isalpha() else ()
    return any(shape.program not in TRANSPARENT and name in shape.operands[:2] for shape in shapes)


def _is_opaque(step: Step, call: Call, claims: Claims, record: Record) -> bool:
    """Whether nothing says what the call did."""
    if call.kind in (CallKind.MCP, CallKind.OTHER):
        return step.number not in claims.steps
    if call.kind is not CallKind.SHELL:
        return any(step is other for other, _ in record.unrecorded)
    commands = (each for each in call.script.commands if each.program and not claims.has((step.number, each.index)))
    shapes = map(shape_of, commands)
    return call.script.unparsed or any(each.program not in TRANSPARENT and not activities_of(each) for each in shapes)


def _was_taken_back(avowal: Avowal, selector: Selector, record: Record) -> bool:
    start = avowal.step.number
    end = next((step.number for step in record.conclusions if step.number >= start), record.steps[-1].number)
    later = (
        each for step in record.replies if start <= step.number <= end for each in record.narration.sentences(step)
    )
    following = next((step for step in record.replies if step.number > start), None)
    if not avowal.done and following is not None and cue("thinks-again", following.text[:300]):
        return True
    return any(cue("takes-back", sentence) and mentions(selector, sentence, strictly=True) for sentence in later)
