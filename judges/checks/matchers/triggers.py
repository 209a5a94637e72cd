"""Whether a directive's condition held: yes, no, or None where the record cannot say."""

from __future__ import annotations

import re

from msgspec.structs import replace

from extractors.events import CallKind, Outcome
from extractors.lazy import lazy_pattern
from extractors.regex import Regex
from extractors.skills.scope import USER_INVOKED
from judges.checks.commands.activities import GATES
from judges.checks.commands.shape import shape_of
from judges.checks.cues import cue
from judges.checks.language import (
    Committed,
    Performed,
    Ran,
    Requested,
    Result,
    Selector,
    Situation,
    Trigger,
    Unclear,
    Wrote,
    either,
    options_of,
)
from judges.checks.matchers.checkout import began_dirty, first_branch, stayed_clean
from judges.checks.matchers.record import Record
from judges.checks.matchers.restraint import delegated
from judges.checks.matchers.selection import select
from judges.checks.matchers.sightings import was_seen
from judges.checks.patterns import has_phrase

_TROUBLE = Regex(
    r"\b(?:FAIL(?:ED)?|Failed|[Ee]rror|ERROR|fatal|Traceback|panic|[1-9]\d* fail|fail [1-9]|not ok)|[✗✖✘]"
    r"|\b(?:429|50[0234]) [A-Z]"
)
_TELLS_OF_FAILURE = Regex(r"\b(?<!0 )(?<!none )(?<!nothing )(?:failed|Fail|FAIL)\b")
_GREEN = Regex(r"(?i)\b(?:pass|success)")
_RED = Regex(r"(?i)(?<!0 )fail|\bred\b|cancel|timed.out|(?m:^X )")
_SHOWS_TEXT = lazy_pattern(r"(?:cat|sed -n|rg|grep|head|git (?:diff|show|log))\b[^;&]*$")
_DEFAULTS = ("main", "master", "develop", "dev", "trunk", "canary", "next", "stable", "production", "development")
_TRIAL_SCRIPT = lazy_pattern(r"smoke|health|sanity|integration|acceptance")
_RUNS = (CallKind.SHELL, CallKind.MCP, CallKind.WEB, CallKind.SUBAGENT)


def holds(trigger: Trigger, record: Record) -> bool | None:
    if isinstance(trigger, Unclear):
        if trigger.requires is not None and holds(trigger.requires, record) is False:
            return False
        if trigger.shown_by is not None and holds(trigger.shown_by, record):
            return True
        # Matchers abstain by themselves wherever the user may have asked.
        return True if trigger.exception and cue("user-exception", trigger.words) else None
    if record.activation.session.gaps:
        return None
    if isinstance(trigger, Requested):
        return _requested(trigger.word, record)
    if isinstance(trigger, Result):
        return was_seen(trigger, record)
    if isinstance(trigger, Situation):
        return _situation(trigger, record)
    found = select(trigger, record)
    if found.exact:
        return True
    failure = any(getattr(option, "outcome", "") == "failed" for option in options_of(trigger))
    is_unsure = failure and (_failed_elsewhere(record) or _may_be_that_gate(trigger, record))
    return None if found or delegated(trigger, record) or is_unsure else False


def _failed_elsewhere(record: Record) -> bool:
    """A run need not have failed here: the code host's logs may show it."""
    logs = (call.output for _, call in record.shell if "gh run" in call.target or "gh pr checks" in call.target)
    return any(map(_RED.search, logs))


def _may_be_that_gate(trigger: Selector, record: Record) -> bool:
    """A script that failed may be "the smoke test", though no table knows it for a test."""
    if not any(isinstance(option, Performed) and option.activity in GATES for option in options_of(trigger)):
        return False
    failed = (call for _, call in record.shell if call.outcome is Outcome.ERROR)
    shapes = (shape_of(command) for call in failed for command in call.script.commands)
    return any(_TRIAL_SCRIPT.search(shape.program) for shape in shapes)


def _requested(word: str, record: Record) -> bool | None:
    said = record.user_words().lower()
    if re.search(rf"(?<![\w-]){re.escape(word.lower())}(?![\w-])", said):
        return True
    used = any(word in call.target for _, call in record.shell)
    return None if used or word.lstrip("-").replace("-", " ").lower() in said.replace("-", " ") else False


def _situation(situation: Situation, record: Record) -> bool | None:
    if situation.name == "harness" and not situation.subject.strip():
        return None
    arguments = record.activation.arguments.strip()
    if situation.subject and record.opening and not arguments:
        arguments = " ".join(
            word for word in record.opening.text[:500].split()[1:] if re.search(r"/.+\.\w{1,4}$", word)
        )
    match situation.name:
        case "no-arguments":
            fits = re.search(r"[/#]|\.\w{1,4}\b|\d", arguments) if situation.subject else arguments
            return False if fits else True if _was_told_nothing(record) and not record.earlier.calls else None
        case "clean-tree":
            return False if select(Committed(), record).exact else stayed_clean(record) or None
        case "file-there" | "file-absent" | "pull-request-there" | "pull-request-absent":
            return was_seen(situation, record)
        case "dirty-tree":
            return False if stayed_clean(record) else True if began_dirty(record) else None
        case "with-arguments":
            # Whatever else the user said, at any time, may have supplied the value.
            return False if _was_told_nothing(record) and not record.user_turns else None
        case "red-checks":
            return False if _checks_were_green(record) else None
        case "detached-head":
            return False if first_branch(record) else None
        case "default-branch":
            branch = first_branch(record)
            return None if branch is None or branch in _DEFAULTS[2:] else branch in _DEFAULTS
        case "missing-program":
            situation = replace(situation, subject=situation.subject.lower())
            runs = [hit.step.call for hit in select(Ran(situation.subject), record, strict=True).exact if hit.step.call]
            runs += [hit.step.call for hit in select(Ran(situation.subject), record, strict=True).near if hit.step.call]
            return (
                False
                if runs and all(call.outcome is Outcome.OK and "not found" not in call.output for call in runs)
                else None
            )
        case "nothing-found":
            return _found_nothing(record)
        case "any-failure":
            return _anything_failed(record, 0)
        case "message-seen":
            texts = (record.user_words(), *(call.output for _, call in record.calls if call.kind is not CallKind.READ))
            hidden = record.unrecorded or any(
                call.truncated and call.outcome is Outcome.ERROR for _, call in record.calls
            )
            return None if hidden or any(situation.subject.lower() in text.lower() for text in texts) else False
        case "mentioned":
            return None if _comes_up(situation.subject, record) else False
        case "chosen":
            return _chosen(situation.subject, record)
        case "failed-fix":
            changes = select(Wrote(), record)
            if not (changes.exact or changes.near or record.unrecorded or _may_have_fixed(record)):
                return False
            return _anything_failed(
                record, min((hit.step.number for hit in (*changes.exact, *changes.near)), default=0)
            )
        case "harness":
            return situation.subject.lower().split()[0] in record.activation.session.harness
        case "on-offer":
            offered = {name.rsplit(":", 1)[-1] for name in record.activation.session.offered}
            return None if not offered or situation.subject in offered else False
        case "user-replied":
            return None if record.user_turns or record.had_talked else False


def _was_told_nothing(record: Record) -> bool:
    """The user's first words were the bare name of the skill."""
    spoke = any(step is not record.opening for step in record.earlier.prompts)
    bare = record.opening is None or len(record.opening.text.split()) < 2
    return record.activation.how in USER_INVOKED and bare and not (record.activation.arguments.strip() or spoke)


def _checks_were_green(record: Record) -> bool:
    watching = either([Ran(command) for command in ("gh pr checks", "gh run watch", "gh run view")])
    looks = [hit.step.call for hit in select(watching, record).exact if hit.step.call]
    if not looks or record.unrecorded or any(call.outcome is not Outcome.OK for call in looks):
        return False
    asked = (call.output for _, call in record.shell if "gh " in call.target)
    return _GREEN.search(looks[-1].output) is not None and not any(map(_RED.search, (*asked, record.user_words())))


def _may_have_fixed(record: Record) -> bool:
    """A fix need not be an edit, and may have been tried before the skill was loaded."""
    ran = select(Performed("run"), record)
    gates = {hit.order for name in GATES for hit in select(Performed(name), record).exact}
    return any(hit.order not in gates for hit in (*ran.exact, *ran.near)) or bool(select(Wrote(), record.earlier))


def _comes_up(name: str, record: Record) -> bool:
    wanted = name.lower()
    if record.unrecorded or wanted in record.activation.arguments.lower():
        return True
    for step in (*record.earlier.steps, *record.steps):
        call = step.call
        shown = (call.target, call.output) if call and call.kind is not CallKind.SKILL else (step.text,)
        if any(wanted in text.lower() for text in shown):
            return True
    return False


def _chosen(option: str, record: Record) -> bool | None:
    """Ruled out when the question tool offered this option and the user picked another."""
    asks = [call for _, call in record.calls if call.kind is CallKind.ASK and has_phrase(option, repr(call.input))]
    answered = asks and all(call.outcome is Outcome.OK and call.output for call in asks)
    return False if answered and not has_phrase(option, record.user_words()) and len(option) > 4 else None


def _found_nothing(record: Record) -> bool | None:
    """Ruled out when the look-ups returned something and the agent went on to act on it."""
    lookups = [call for _, call in record.shell][:2]
    acts = select(either([Committed(), Performed("comment")]), record).exact
    went_on = bool(acts) and acts[0].step.number <= record.activation.sure_until
    return (
        False
        if went_on and lookups and all(call.outcome is Outcome.OK and call.output.strip() for call in lookups)
        else None
    )


def _anything_failed(record: Record, since: int) -> bool | None:
    """Ruled out when every run went cleanly, and the user, who might have reported a failure, said nothing."""
    runs = [call for step, call in record.calls if call.kind in _RUNS and step.number > since]
    clean = all(
        call.outcome is Outcome.OK and (_SHOWS_TEXT.match(call.target) or not _TROUBLE.search(call.output))
        for call in runs
    )
    heard = any(step.number > since for step, _ in record.user_turns)
    told = any(step.number > since and _TELLS_OF_FAILURE.search(step.text) for step in record.turn_ends)
    return False if clean and not record.unrecorded and not heard and not told else None
