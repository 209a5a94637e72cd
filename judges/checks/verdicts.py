"""Decides every rule of a rulebook for one activation, and writes the findings."""

from __future__ import annotations

from functools import lru_cache

from extractors.events import Outcome
from extractors.redaction import excerpt, redact
from extractors.skills.model import Activation
from judges.checks.cues import cue
from judges.checks.matchers.branches import not_called_for, not_taken
from judges.checks.matchers.departures import has_its_own_brief
from judges.checks.matchers.evaluation import evaluate
from judges.checks.matchers.omissions import settle
from judges.checks.matchers.other_ways import done_another_way, done_by_a_sibling
from judges.checks.matchers.plans import apportioned
from judges.checks.matchers.record import Record
from judges.checks.matchers.restraint import prompting
from judges.checks.matchers.ruling import Hit, Ruling, State
from judges.checks.matchers.substitutes import Claims
from judges.checks.rulebook import Rule, Rulebook
from judges.findings import Badge, Evidence, Finding, Verdict

_VERDICTS = {
    State.KEPT: Verdict.PASS,
    State.BROKEN: Verdict.FAIL,
    State.IDLE: Verdict.NOT_APPLICABLE,
    State.UNKNOWABLE: Verdict.INDETERMINATE,
}
_UNCHECKED = Ruling(State.OPEN)
_NOT_BEGUN = Ruling(State.IDLE, "The record ends before the agent did anything.")
_MOST_EVIDENCE = 4
# Most reasons are worded by the rule alone, so they recur wherever its skill is loaded.
_redacted_reason = lru_cache(maxsize=4096)(redact)


def decide(rulebook: Rulebook, activation: Activation) -> list[Finding]:
    """One finding a rule. That of a rule with no check is shared between activations: copy it to change it."""
    record = Record(activation)
    if not record.calls and not record.replies and not activation.session.gaps:
        return [_finding(rule, _NOT_BEGUN, record) for rule in rulebook.rules]
    literal = Record(activation, is_literal=True) if rulebook.authored else record
    rulings = [
        evaluate(rule.check, literal if index in rulebook.authored else record) if rule.check else _UNCHECKED
        for index, rule in enumerate(rulebook.rules)
    ]
    if activation.source == "plan":
        shared = apportioned(rulebook.rules, rulings)
        rulings = [shared.get(index, ruling) for index, ruling in enumerate(rulings)]
    settled: dict[int, Ruling] = {}
    claims = Claims(rulings)
    for procedure in rulebook.procedures:
        settled |= settle(procedure, rulings, claims, record)
    for task in rulebook.tasks:
        settled |= not_called_for(task, rulings, record)
    for choice in rulebook.choices:
        settled |= not_taken(choice, rulings, record)
    if any(ruling.state is State.BROKEN for ruling in settled.values()):
        so_far = [settled.get(index, ruling) for index, ruling in enumerate(rulings)]
        settled |= done_another_way(rulebook.alternatives, so_far, record)
        settled |= done_by_a_sibling(rulebook.procedures, so_far)
    if activation.terms is not None:
        from judges.checks.matchers.references import within_terms

        rulings = [settled.get(index, ruling) for index, ruling in enumerate(rulings)]
        settled = dict(enumerate(within_terms(rulebook.rules, rulings, record, activation.terms)))
    return [_finding(rule, settled.get(index, rulings[index]), record) for index, rule in enumerate(rulebook.rules)]


def _finding(rule: Rule, ruling: Ruling, record: Record) -> Finding:
    directive = rule.directive
    if ruling is _UNCHECKED:
        return _unchecked(directive.id, directive.same_as)
    hits = list({(hit.order, hit.quote): hit for hit in ruling.hits}.values())[:_MOST_EVIDENCE]
    finding = Finding(
        directive=directive.id,
        verdict=_VERDICTS.get(ruling.state, Verdict.UNRESOLVED),
        cause="no-judge" if ruling.state is State.OPEN else None,
        reason=_redacted_reason(f"{ruling.reason} {ruling.doubt}" if ruling.reason and ruling.doubt else ruling.reason),
        evidence=[_evidence(hit) for hit in hits],
        badges=_badges(ruling, record) if ruling.state is State.BROKEN else [],
        searched=ruling.searched,
        same_as=directive.same_as,
    )
    is_done = ruling.state is State.KEPT and ruling.done and not ruling.of_form
    if ruling.prompted:
        finding.prompted = "user"
    elif is_done and (prompt := prompting(ruling.done[0], record)):
        finding.prompted = "nudge" if prompt.origin == "hook" else "user"
    return finding


@lru_cache(maxsize=16384)
def _unchecked(directive: str, same_as: str | None) -> Finding:
    return Finding(directive=directive, verdict=Verdict.UNRESOLVED, cause="no-judge", same_as=same_as)


def _evidence(hit: Hit) -> Evidence:
    call_id, quote = _shown(hit.step.call.id if hit.step.call else None, hit.quote)
    return Evidence(step=hit.step.number, call=call_id, quote=quote, note=None if hit.note == "edit" else hit.note)


@lru_cache(maxsize=64)
def _shown(call_id: str | None, quote: str) -> tuple[str | None, str]:
    """Cached because one call is often the evidence for several rules."""
    return call_id and redact(call_id), excerpt(quote, 240)


def _badges(ruling: Ruling, record: Record) -> list[Badge]:
    activation = record.activation
    at = ruling.hits[0].step.number if ruling.hits else 0
    recent = [call for step, call in record.calls if step.number < at][-2:]
    obstructed = any(
        call.outcome is Outcome.DENIED or (call.outcome is Outcome.ERROR and cue("tool-trouble", call.output[:2000]))
        for call in recent
    )
    facts: dict[Badge, bool] = {
        "tool-noise": ruling.noise or obstructed,
        "skill-issue": ruling.flawed,
        "confirm": ruling.guess or activation.partial or (has_its_own_brief(record) and not ruling.of_form),
        "after-compaction": activation.lost_at is not None and at > activation.lost_at,
    }
    return [badge for badge, applies in facts.items() if applies]
