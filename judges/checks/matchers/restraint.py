"""Reasons not to blame the agent: the user asked otherwise, or the work may lie where the record does not reach."""

from __future__ import annotations

from bisect import bisect_left
from functools import lru_cache

from extractors.events import Step
from judges.checks.commands.pattern import CommandPattern
from judges.checks.cues import cue
from judges.checks.language import (
    Asked,
    Called,
    Committed,
    Dispatched,
    Performed,
    Ran,
    Read,
    Said,
    Selector,
    UsedSkill,
    Wrote,
    options_of,
)
from judges.checks.matchers.record import Record
from judges.checks.matchers.ruling import Hit
from judges.checks.matchers.selection import select
from judges.checks.patterns import longest_literal, path_glob

_OUTCOMES = frozenset({"commit", "push", "merge", "pull-request", "issue", "comment", "install", "tag", "new-branch"})


@lru_cache(maxsize=4096)
def _names(selector: Selector) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """How people would refer to it: literal words, and the names of cues."""
    literal: list[str] = []
    topics: list[str] = []
    for option in options_of(selector):
        if isinstance(option, Ran) and (pattern := CommandPattern.of(option.command)):
            literal += [*pattern.flags, " ".join(pattern.words)] if pattern.words else [pattern.program]
            topics += pattern.activities
        elif isinstance(option, Performed):
            topics.append(option.activity)
        elif isinstance(option, Read | Wrote):
            literal.append(longest_literal(path_glob(option.path)).rsplit(".", 1)[0].strip("-_"))
        elif isinstance(option, UsedSkill):
            literal.append(option.name.rsplit(":", 1)[-1])
        elif isinstance(option, Called):
            literal.append(option.tool)
        else:
            topics += {Dispatched: ["subagent"], Asked: ["question"], Committed: ["commit"]}.get(type(option), [])
    return tuple(word.lower() for word in literal if len(word) > 2), tuple(topics)


def mentions(selector: Selector, text: str) -> bool:
    literal, topics = _names(selector)
    lowered = text.lower() if literal else ""
    return any(word in lowered for word in literal) or any(cue(f"about:{topic}", text) for topic in topics)


def declined(selector: Selector, record: Record) -> bool:
    """The user spoke of this step in a way that may have waived it."""
    return any(mentions(selector, sentence) for sentence in record.reservations)


def nothing_to_ship(selector: Selector, record: Record) -> bool:
    """Staging, committing and pushing fall due only when there is something to send."""
    topics = set(_names(selector)[1])
    if not topics or not topics <= {"stage", "commit", "push", "pull-request"}:
        return False
    if topics <= {"push", "pull-request"} and select(Committed(), record.earlier).exact:
        return False
    return not any(select(sign, record).exact for sign in (Wrote(change="any"), Performed("stage"), Committed()))


def delegated(selector: Selector, record: Record) -> Step | None:
    """A subagent whose steps are not recorded, and whose task or report speaks of this."""
    if all(isinstance(option, Asked | Said | Dispatched) for option in options_of(selector)):
        return None
    anything = any(isinstance(option, Wrote) and option.path == "*" for option in options_of(selector))
    for step, call in record.unrecorded:
        report = "" if isinstance(selector, UsedSkill) else call.output
        told = f"{call.input.get('prompt', '')}\n{report}"
        if (anything and cue("about:changes", told[:2000])) or not told.strip() or mentions(selector, told):
            return step
    return None


def may_be_allowed(selector: Selector, hit: Hit, record: Record) -> bool:
    """Whether the user may have asked for, or agreed to, an act that the skill forbids."""
    said = record.user_words(until=hit.step.number)
    if is_outcome(selector):
        turns = record.turns_before(hit.step.number)
        if turns and (record.activation.load_step or _answers_offer(selector, record.user_turns[turns - 1][0], record)):
            return True
        if any(isinstance(option, Wrote) and option.path == "*" for option in options_of(selector)):
            return cue("about:changes", said) is not None
        return mentions(selector, said)
    flags = [word.lstrip("-") for word in _names(selector)[0] if word.startswith("--")]
    special = [topic for topic in _names(selector)[1] if topic in ("force-push", "amend", "skip-hooks", "rebase")]
    named = any(option.command in said for option in options_of(selector) if isinstance(option, Ran))
    if flags or special or any(isinstance(option, Ran) and " -" in option.command for option in options_of(selector)):
        return named or any(flag in said for flag in flags) or any(cue(f"about:{topic}", said) for topic in special)
    return named or (mentions(selector, said) and "stage" not in _names(selector)[1])


def _answers_offer(selector: Selector, turn: Step, record: Record) -> bool:
    """In a text that binds a whole session, only a reply to the agent's own offer may be consent in other words."""
    replies = bisect_left(record.replies, turn.number, key=lambda step: step.number)
    offer = record.replies[replies - 1].text if replies else ""
    return turn.call is not None or not turn.text.isascii() or mentions(selector, offer[-1500:])


def is_outcome(selector: Selector) -> bool:
    """Users ask for outcomes, such as a push, in any words; they rarely choose the means, such as a flag."""
    for option in options_of(selector):
        if isinstance(option, Wrote | Dispatched | UsedSkill):
            return True
        if isinstance(option, Performed) and option.activity in _OUTCOMES | {"test", "build", "web", "explore"}:
            return True
        pattern = CommandPattern.of(option.command) if isinstance(option, Ran) else None
        if pattern is not None and not pattern.flags and "stage" not in pattern.activities and pattern.words:
            return True
    return False


def prompting(hit: Hit, record: Record) -> Step | None:
    """The complaint or nudge that opened the turn in which a step was first done."""
    prompts = [step for step in record.prompts if step.number < hit.step.number]
    last = prompts[-1] if prompts else None
    if last is None:
        return None
    nudged = last.origin == "hook" and "adhere" in last.text
    return last if nudged or (last.origin == "user" and cue("user-complains", last.text[:2000])) else None
