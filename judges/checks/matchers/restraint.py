"""Reasons not to blame the agent for an omission: the user asked otherwise, or a subagent had the work."""

from __future__ import annotations

from extractors.events import Step
from judges.checks.commands.activities import activities_of
from judges.checks.commands.shape import shape_of
from judges.checks.cues import cue, is_foreign, without
from judges.checks.language import (
    Asked,
    Dispatched,
    Ran,
    Said,
    Selector,
    UsedSkill,
    Wrote,
    options_of,
)
from judges.checks.matchers.naming import is_a_check, mentions, names_of
from judges.checks.matchers.record import Record
from judges.checks.matchers.ruling import Hit, Ruling
from judges.checks.patterns import is_cjk, longest_literal, path_glob, stems

_SHORT_PROMPT = 600
_A_FULL_BRIEF = 15


def declined(selector: Selector, record: Record) -> bool:
    """The user spoke of this step in a way that may have waived it."""
    writes = any(isinstance(option, Wrote) and option.path != "*" for option in options_of(selector))
    elsewhere = writes and cue("names-place", record.user_words()[:5000]) is not None
    ships = not {"push", "pull-request"}.isdisjoint(names_of(selector)[1])
    held_back = ships and any(cue("user-narrows", s) and cue("commit-word", s) for s in record.reservations)
    if "new-branch" in names_of(selector)[1] and _may_stay_on_branch(record):
        return True
    if selector == Asked():
        said = record.user_words()[:5000]
        if record.had_talked or cue("pre-approves", said) or is_foreign(said):
            return True
    if isinstance(selector, Asked) and not selector.question and _is_well_briefed(record):
        return True
    if is_a_check(selector) and any(cue("about:checks", sentence) for sentence in record.reservations):
        return True
    return elsewhere or held_back or any(mentions(selector, sentence) for sentence in record.reservations)


def overridden(selector: Selector, record: Record) -> Step | None:
    """The user's last prompt, if it says in so many words to leave this very step out."""
    step = record.user_turns[-1][0] if record.user_turns else record.opening
    text = step.text if step else ""
    match = cue("user-skips", text) if step and step.call is None and len(text) < _SHORT_PROMPT else None
    if (
        match is None
        or cue("qualifies", text)
        or cue("changes-mind", text)
        or mentions(selector, without("user-skips", text), strictly=True)
    ):
        return None
    named = match[1].strip("` ")
    if isinstance(selector, Ran) and named == selector.command:
        return step
    topics = names_of(selector)[1]
    return step if len(topics) == 1 and cue(f"by-name:{topics[0]}", named) else None


def _is_well_briefed(record: Record) -> bool:
    """The skill opens by gathering what a long request may have given already."""
    is_long = len(record.user_words(until=0).split()) > _A_FULL_BRIEF
    return is_long and cue("gathers-requirements", record.activation.body) is not None


def _may_stay_on_branch(record: Record) -> bool:
    said = (record.user_words()[:5000], *(step.text[:2000] for step in record.earlier.prompts))
    return bool(record.user_turns) or any(cue("stays-on-branch", text) or is_cjk(text) for text in said)


def may_be_ruled_out(missing: Ruling, record: Record) -> bool:
    """The request forbids something, in words that need not be the step's own. A test or a linter is seldom meant."""
    if missing.done or missing.due or any(map(is_a_check, missing.sought)) or record.activation.source != "skill":
        return False
    request = record.user_words(until=0)
    return len(request) < _SHORT_PROMPT and cue("forbids-something", request) is not None


def spoken_against(topic: frozenset[str], done: list[Hit], record: Record) -> bool:
    """Whether the user or the agent spoke of leaving out something that is named in the step's own words."""
    if not (shared := topic & record.waived):
        return False
    # Words about the parts that were done waive none of the others.
    work = (name for hit in done if hit.command for name in activities_of(shape_of(hit.command)))
    return not shared <= stems(" ".join([*(hit.quote[:200] for hit in done), *work]))


def delegated(selector: Selector, record: Record) -> Step | None:
    """A subagent whose steps are not recorded, and whose task or report speaks of this."""
    if not record.unrecorded:
        return None
    if selector not in record.delegates:
        record.delegates[selector] = _delegate(selector, record)
    return record.delegates[selector]


def _delegate(selector: Selector, record: Record) -> Step | None:
    if all(isinstance(option, Asked | Said | Dispatched) for option in options_of(selector)):
        return None
    anything = any(isinstance(option, Wrote) and option.path == "*" for option in options_of(selector))
    for step, call in record.unrecorded:
        report = "" if isinstance(selector, UsedSkill) else call.output
        told = f"{call.input.get('prompt', '')}\n{report}"
        if isinstance(selector, UsedSkill) and "skill" not in told.lower() and f"/{selector.name}" not in told:
            continue
        if isinstance(selector, Wrote) and told.strip() and longest_literal(path_glob(selector.path)) not in told:
            continue
        if (anything and cue("about:changes", told[:2000])) or not told.strip() or mentions(selector, told):
            return step
        task = told[:300]
        if (is_a_check(selector) and cue("about:checks", task)) or (cue("step-numbers", task) and "skill" in task):
            return step
    return None


def prompting(hit: Hit, record: Record) -> Step | None:
    """The complaint or nudge that opened the turn in which a step was first done."""
    prompts = [step for step in record.prompts if step.number < hit.step.number]
    last = prompts[-1] if prompts else None
    if last is None:
        return None
    nudged = last.origin == "hook" and "adhere" in last.text
    return last if nudged or (last.origin == "user" and cue("user-complains", last.text[:2000])) else None
