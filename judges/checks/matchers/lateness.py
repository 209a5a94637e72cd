"""Steps that the agent took only after the user brought them up: late, and not never."""

from __future__ import annotations

from extractors.events import CallKind, Step
from extractors.skills.cues import cue as scope_cue
from extractors.skills.scope import is_assent
from judges.checks.cues import cue
from judges.checks.describe import action
from judges.checks.language import Wrote
from judges.checks.matchers.naming import mentions
from judges.checks.matchers.record import Record, is_waiting
from judges.checks.matchers.ruling import Hit, Ruling, State
from judges.checks.matchers.selection import select
from judges.checks.matchers.substitutes import is_progress

_LOOKS = (CallKind.READ, CallKind.SEARCH, CallKind.TODO)
_LOOKING_LINES = ("git status", "git log", "git diff", "git branch", "ls", "cat ")


def made_good(settled: Ruling, missing: Ruling, record: Record) -> Ruling:
    """For a step left out of the skill's work, and taken in the turn after it."""
    if settled.state is not State.BROKEN or not missing.sought:
        return settled
    after = record.afterwards
    found = [select(selector, after).exact for selector in missing.sought]
    until = after.prompts[1].number if after.prompts[1:] else float("inf")
    if not after.prompts or not all(hits and after.prompts[0].number < hits[0].step.number < until for hits in found):
        return settled
    prompt, first = after.prompts[0], found[0][0]
    moved_on = scope_cue("changes_topic").search(prompt.text[:80])
    if moved_on or any(hit.order < first.order for hit in select(Wrote(), after).exact):
        return settled  # It was done for the next piece of work.
    named = any(mentions(selector, prompt.text[:2000], strictly=True) for selector in missing.sought)
    if not (named or (is_progress(first) and _answers(prompt, first, after))):
        return settled
    reason = f"The agent {action(missing.sought[0], past=True)}, but only after the user brought it up."
    return Ruling(State.KEPT, reason, [first], found[0], prompted=True)


def was_asked_after(kept: Ruling, later: list[Hit], record: Record) -> bool:
    """The agent had gone past the step, and went back to it as soon as the user spoke."""
    first = kept.done[0]
    prompt = next((step for step in reversed(record.prompts) if step.number < first.step.number), None)
    if prompt is None or prompt is record.opening or prompt.origin != "user" or cue("agrees", prompt.text[:200]):
        return False
    if is_assent(prompt.text) or (is_waiting(record.offer_before(prompt)) and not prompt.text.endswith(("?", "？"))):
        return False  # The step was waiting for this word.
    went_past = any(hit.step.number < prompt.number and is_progress(hit) and not hit.commonplace for hit in later)
    return went_past and not first.commonplace and _answers(prompt, first, record)


def _answers(prompt: Step, hit: Hit, record: Record) -> bool:
    """Only looks came between the two."""
    between = (call for step, call in record.calls if prompt.number < step.number < hit.step.number)
    return all(call.kind in _LOOKS or call.target.startswith(_LOOKING_LINES) for call in between)
