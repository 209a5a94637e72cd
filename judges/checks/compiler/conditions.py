"""Conditions, as triggers that the record can confirm or rule out."""

from __future__ import annotations

import re

from msgspec.structs import replace

from judges.checks.compiler.actions import occasion_of
from judges.checks.compiler.context import Context
from judges.checks.compiler.cues import captured, cue, without
from judges.checks.compiler.frames.triggers import failure_in
from judges.checks.compiler.scripts import ran
from judges.checks.compiler.spans import is_command
from judges.checks.compiler.wording import Wording, bare_words
from judges.checks.language import (
    After,
    Before,
    Check,
    Did,
    Open,
    Performed,
    Ran,
    Requested,
    Selector,
    Situation,
    Trigger,
    Unclear,
    Wrote,
    either,
    leaves,
    options_of,
)
from judges.checks.patterns import PLACEHOLDER, path_glob

_GATES = ("test", "build", "lint", "typecheck", "push", "commit")
_QUESTION_REACH = 8
_CONFLICT = Ran("git", output="CONFLICT|[Cc]onflict|[Uu]nmerged", means="meets a conflict")


def trigger_of(condition: str, wording: Wording, context: Context) -> Trigger:
    masked = wording.mask(condition)
    words = wording.unmask(masked).strip(" :：,.")
    if cue("skill-on-offer", masked) and (skill := cue("named-skill", wording.main)):
        name = wording.unmask(captured(skill)).lstrip("/").rsplit(":", 1)[-1]
        return Unclear(words, exception=True, requires=Situation("on-offer", name))
    if cue("exception", masked) or cue("if-possible", masked):
        return Unclear(words, exception=True)
    text = without("condition-word", masked).strip(" :：,.")
    exact = _flag(text, wording) or _occasion(text, wording, context)
    if exact is not None:
        return exact
    if wording.spans(masked) and (failure := failure_in(masked, wording, context)):
        return failure
    if (match := cue("path-mentioned", text)) and "/" in (folder := path_glob(wording.unmask(match[1])).split("*")[0]):
        return Unclear(words, shown_by=Requested(folder.rpartition("/")[0]))
    if match := cue("in-harness", text):
        return Unclear(words, requires=Situation("harness", captured(match)))
    if cue("changes-made", masked):
        return Unclear(words, requires=Wrote(change="any"), shown_by=Wrote())
    needed = (
        _situation(text, wording, context)
        or _failure(text, wording, context)
        or _rewrite(text)
        or _symptom(text, wording)
        or _named(text, wording)
    )
    if isinstance(needed, Ran) and needed.outcome == "failed" and cue("bare-failure", text):
        return needed
    if isinstance(needed, Situation) and cue(f"bare-{needed.name}", wording.unmask(text)):
        return Unclear(words, requires=needed, shown_by=needed)
    conflicted = needed == _CONFLICT and cue("bare-conflict", text)
    return Unclear(words, requires=needed, shown_by=Ran("git", output=r"(?m)^CONFLICT \(") if conflicted else None)


def _flag(text: str, wording: Wording) -> Trigger | None:
    spans = wording.spans(text)
    if len(spans) == 2 and re.search(r"\b(?:contains|includes|has)\b", text):
        spans = spans[1:]
    if len(spans) != 1 or cue("negated", text) or cue("compound", text):
        return None
    flags = re.findall(r"(?:^|^/\S+ )(--[a-z][\w-]+)", spans[0])
    if not flags or (bare_words(text) and not cue("flag-given", text)):
        return None
    # The flag may also be one that the agent chose to give a command, which the matcher looks for too.
    return Requested(flags[0])


def _occasion(text: str, wording: Wording, context: Context) -> Trigger | None:
    """ "When committing": the activity itself and nothing more."""
    if wording.spans(text) or len(bare_words(text).split()) > 4 or cue("negated", text) or cue("fails", text):
        return None
    if cue("user-narrows", text):
        return None  # "Committing: on request only" is about whether to, and binds an agent that does not.
    occasion = occasion_of(text, wording, context)
    return occasion if isinstance(occasion, Performed) and re.match(r"\w+ing\b", text) else None


def _situation(text: str, wording: Wording, context: Context) -> Trigger | None:
    if cue("no-arguments", text):
        wanted = re.search(r"\b(?:path|file|url|number)", text, re.IGNORECASE)
        return Situation("no-arguments", wanted[0].lower() if wanted else "")
    if (match := cue("missing-program", text)) and not cue("compound", text):
        program = wording.unmask(captured(match))
        return Situation("missing-program", program) if re.fullmatch(r"[\w-]+", program) else None
    if cue("clean-tree", text):
        return Situation("clean-tree")
    if cue("dirty-tree", text.partition("(")[0].strip()):
        return Situation("dirty-tree")
    for name in ("with-arguments", "red-checks"):
        if cue(name, text.partition("(")[0].strip()) and not cue("negated", text.replace("not ", "")):
            return Situation(name)
    if cue("compound", text):
        return None
    if cue("user-reacts", text) or (cue("yes-or-no", text) and _follows_a_question(wording, context)):
        return Situation("user-replied")
    if cue("detached-head", text):
        return Situation("detached-head")
    if cue("default-branch", text.partition(":")[0].partition("(")[0]) and not cue("negated", text):
        named = re.search(r"\b(?:main|master|default)\b", wording.unmask(text), re.ASCII)
        return Situation("default-branch") if named else None
    if cue("nothing-found", text) and cue("stops", wording.directive.paragraph or wording.text):
        return Situation("nothing-found")
    return None


def _follows_a_question(wording: Wording, context: Context) -> bool:
    """ "If yes" may also follow a look at something."""
    line = wording.directive.lines[0]
    return cue("about:question", " ".join(context.lines[max(line - _QUESTION_REACH, 0) : line])) is not None


def _failure(text: str, wording: Wording, context: Context) -> Trigger | None:
    text = text.partition(":")[0]  # What follows is the remedy.
    if cue("conflict", text):
        return _CONFLICT
    if not cue("fails", text) or (cue("negated", text) and not cue("bare-failure", text)):
        return None
    if cue("bare-failure", text) and not wording.spans(text):
        return Situation("failed-fix" if cue("fix-failed", text) else "any-failure")
    commands = [ran(span) for span in wording.spans(text) if is_command(span, context.programs, told_to_run=True)]
    failures: list[Selector] = [Ran(command.command, "failed") for command in commands if command]
    failures += [Performed(name, "failed") for name in _GATES if _names(name, text)]
    if not failures and cue("some-run-fails", text):
        return Situation("any-failure")
    return either(failures) if failures and not cue("compound", text) else None


def _names(activity: str, text: str) -> bool:
    """A user who speaks of publishing may mean a push, but a failed publish is no failed push."""
    return (
        cue(f"strictly:{activity}" if activity.endswith(("push", "commit")) else f"about:{activity}", text) is not None
    )


def _rewrite(text: str) -> Trigger | None:
    if cue("negated", text):
        return None
    if cue("replying", text):
        return Performed("comment")
    done: list[Selector] = [Performed(name) for name in ("rebase", "force-push") if _names(name, text)]
    return either(done) if done else None


def _symptom(text: str, wording: Wording) -> Trigger | None:
    """An entry in a list of errors applies only once something has gone wrong, or its message has appeared."""
    in_errors = any(cue("error-heading", heading) for heading in wording.directive.headings[1:])
    quoted = [*wording.spans(text), *wording.quotes(text)]
    if any(is_command(span, frozenset()) for span in quoted) and not cue("fails", text):
        return None
    if len(quoted) == 1 and not cue("negated", text) and (cue("prints", text) or (in_errors and not bare_words(text))):
        message = max(PLACEHOLDER.split(quoted[0]), key=len).strip()
        if (len(message.split()) > 1 or message.isupper()) and not cue("stands-for-any", message):
            return Situation("message-seen", message) if len(message) > 5 else None
    # With no case of its own, a rule under "Error handling" may be about the code that is written.
    if cue("how-to-code", text) and not (wording.directive.condition or wording.directive.inherited[1:]):
        return None
    return Situation("any-failure") if in_errors and cue("fails", text) else None


def _named(text: str, wording: Wording) -> Trigger | None:
    """A condition about a named option, mode or product cannot hold in a session where that name never comes up."""
    if cue("negated", text) or cue("compound", text) or cue("open-ended", text):
        return None
    quotes = wording.quotes(text)
    if len(quotes) == 1 and (not bare_words(text) or cue("chosen", text)):
        return Situation("chosen", quotes[0])
    match = cue("proper-name", text) if not re.search(r"Mode \w", text) else None
    return (
        Situation("mentioned", captured(match))
        if match and text.isascii() and not cue("no-special-mode", captured(match))
        else None
    )


def failure_of(step: Check | None) -> Selector | None:
    """What "it fails" means after a step that only runs commands."""
    found = list(leaves(step)) if step else []
    runs = [option for leaf in found if isinstance(leaf, Did | Before | After) for option in options_of(leaf.select)]
    if not runs or any(isinstance(leaf, Open) for leaf in found):
        return None
    commands = [run for run in runs if isinstance(run, Ran | Performed) and getattr(run, "activity", "test") in _GATES]
    return either([replace(run, outcome="failed") for run in commands]) if len(commands) == len(runs) else None
