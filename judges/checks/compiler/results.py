"""Conditions that a run or a look settles: an exit status, a word in the output, a file that is or is not there."""

from __future__ import annotations

import re
from typing import get_args

from msgspec.structs import replace

from extractors.lazy import lazy_pattern
from judges.checks.commands.activities import GATES
from judges.checks.compiler.actions import paths_in
from judges.checks.compiler.context import Context
from judges.checks.compiler.cues import SPAN, captured, cue, without
from judges.checks.compiler.neighbours import Order
from judges.checks.compiler.scripts import ran
from judges.checks.compiler.spans import is_command, is_path
from judges.checks.compiler.wording import Wording
from judges.checks.language import (
    Circumstance,
    Performed,
    Ran,
    Result,
    Situation,
    Trigger,
    Turnout,
    Unclear,
)
from judges.checks.patterns import PLACEHOLDER, path_glob, stems

_GLOSS = lazy_pattern(r" ?[(（][^()（）]*[)）]?$")
_SPAN = lazy_pattern(SPAN)
_DIVERTED = lazy_pattern(r"\||[^<=-]>[^&]|\$\(")
_REPORTS_ON_OTHERS = lazy_pattern(r"^curl (?!.*(?: -\w*f|--fail))|^(?:gh|glab) (?:run|ci|pr checks)")
"""These exit with 0 whatever they find."""
_REJECTED = Ran("git push", output=r"! \[rejected\]", means="pushes, and the push is rejected")
_FILES: tuple[Circumstance, ...] = ("file-there", "file-absent")
_PULL_REQUESTS: tuple[Circumstance, ...] = ("pull-request-there", "pull-request-absent")


def settled_by(condition: str, wording: Wording, context: Context, earlier: Order | None) -> Unclear | None:
    """A trigger that the record can both show and rule out, if every word of the condition is understood."""
    masked = wording.mask(condition)
    words = wording.unmask(masked).strip(" :：,.")
    if cue("exception", masked):
        return None
    text = without("condition-word", masked).strip(" :：,.，、")
    if (gloss := _GLOSS.search(text)) and not (cue("compound", gloss[0]) or cue("hedge", gloss[0])):
        text = text[: gloss.start()]
    if cue("push-rejected", text):
        return Unclear(words, requires=Performed("push", "failed"), shown_by=_REJECTED)
    sign = _red_gate(text) or _state(text, wording, earlier) or _result(text, wording, context, earlier)
    if sign is None:
        return None
    if not isinstance(sign, Result) or sign.shows not in ("success", "failure"):
        return Unclear(words, requires=sign, shown_by=sign)
    if sign.shows == "success":
        # "If it succeeds, publish" also means not to otherwise, so a failure must not make the rule idle.
        return Unclear(words, shown_by=sign)
    # What never ran did not fail either.
    return Unclear(words, requires=replace(sign.of, outcome="failed"), shown_by=sign)


def is_no_ground_to_fail(trigger: Trigger) -> bool:
    """What a look found may have changed since, "the tests" may be others, and a success only clears the way."""
    sign = trigger.shown_by if isinstance(trigger, Unclear) else None
    if isinstance(sign, Result):
        return sign.shows == "success" or isinstance(sign.of, Performed)
    return isinstance(sign, Situation) and sign.name in (*_FILES, *_PULL_REQUESTS)


def _red_gate(text: str) -> Result | None:
    name = next((name for name in sorted(GATES) if cue(f"gate-fails:{name}", text)), None)
    return Result(Performed(name), "failure") if name else None


def _state(text: str, wording: Wording, earlier: Order | None) -> Situation | None:
    if name := next((name for name in _PULL_REQUESTS if cue(name, text)), None):
        return Situation(name)
    for name in _FILES:
        if match := cue(name, text):
            paths = wording.spans(captured(match)) or _paths_meant(wording, earlier)
            is_one = len(paths) == 1 and is_path(paths[0]) and "*" not in path_glob(paths[0])
            return Situation(name, paths[0]) if is_one and not PLACEHOLDER.search(paths[0]) else None
    return None


def _paths_meant(wording: Wording, earlier: Order | None) -> list[str]:
    """What "it" or "the file" stands for."""
    if earlier is None or earlier.directive.blocks or earlier.directive.items:
        return []
    before = Wording(earlier.directive)
    return paths_in(before.main, before) if len(before.spans(before.main)) == 1 else []


def _result(text: str, wording: Wording, context: Context, earlier: Order | None) -> Result | None:
    spans = wording.spans(text[:1])
    if spans and len(text) > 1 and is_command(spans[0], context.programs):
        run, source, text = ran(spans[0]), spans[0], f"it{text[1:]}"
    elif earlier is not None and (run := earlier.run):
        directive = earlier.directive
        source = " ".join((*re.findall("`([^`]+)`", directive.text), *(block.text for block in directive.blocks)))
        text = _with_pronoun(text, run.command)
    else:
        return None
    numbers = _SPAN.sub(lambda mark: span if (span := wording.unmask(mark[0])).isdecimal() else mark[0], text)
    found = ((shows, match) for shows in get_args(Turnout) if (match := cue(f"result:{shows}", numbers)))
    shows, match = next(found, (None, None))
    value = wording.unmask(captured(match) if match else text)
    if shows is None and _is_token(value, context):
        shows = "text"
    if run is None or shows is None or PLACEHOLDER.search(value):
        return None
    if shows == "text" and (len(value) < 2 or cue("stands-for-any", value) or any(map(str.isdigit, value))):
        return None
    if shows in ("success", "failure") and _REPORTS_ON_OTHERS.search(run.command):
        return None
    # What a pipeline prints, and how it ends, is not its first command's doing.
    return None if _DIVERTED.search(PLACEHOLDER.sub("", source)) else Result(Ran(run.command), shows, value)


def _is_token(word: str, context: Context) -> bool:
    """ "If `STALE`", after a command, is about its output, unless the skill has a variable of that name."""
    is_variable = re.search(rf"\$\{{?{re.escape(word)}|{re.escape(word)}`? ?(?:=|is set)", context.body)
    return cue("bare-token", word) is not None and not is_variable and f"`{word}`" in context.body


def _with_pronoun(text: str, step: str) -> str:
    """After a step that runs a migration, "the migration fails" is "it fails"."""
    match = cue("thing-fails", text)
    named = stems(captured(match)) if match else frozenset()
    return "it fails" if named and named <= stems(step) else text
