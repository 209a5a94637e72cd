"""Turns directives into checks, once for each skill text."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from extractors.directives.model import Directive, Strength
from extractors.skills.model import Source
from judges.checks.compiler import commits
from judges.checks.compiler.actions import occasion_of
from judges.checks.compiler.conditions import trigger_of
from judges.checks.compiler.context import Context
from judges.checks.compiler.cues import captured, cue
from judges.checks.compiler.demands import Demands
from judges.checks.compiler.obligations import obligation_of
from judges.checks.compiler.softening import (
    demanded,
    is_expected,
    is_particular,
    only_telling,
    spare_scoped,
    with_leeway,
)
from judges.checks.compiler.wording import Wording
from judges.checks.language import (
    Asked,
    Check,
    Did,
    Never,
    NotWhileFailing,
    Open,
    Performed,
    Selector,
    Trigger,
    Unclear,
    When,
    either,
    leaves,
    lenient,
    rewritten,
)


def compile_checks(body: str, directives: Sequence[Directive], source: Source) -> list[Check | None]:
    """A check for each directive, or None where nothing can be told by program."""
    context = Context(body, directives, source)
    wordings = [Wording(directive) for directive in directives]
    obligations = [obligation_of(wording, context) for wording in wordings]
    demands = Demands(selector for check in obligations if check for selector in set(demanded(check)))
    return [_qualified(check, wording, context, demands) for check, wording in zip(obligations, wordings, strict=True)]


def _qualified(check: Check | None, wording: Wording, context: Context, demands: Demands) -> Check | None:
    directive = wording.directive
    own = [wording.condition] if wording.condition and not isinstance(check, NotWhileFailing) else []
    if check is not None and Never(Asked(in_text=True)) in leaves(check):
        return check  # Its only condition is that there was something to ask, which the check itself covers.
    triggers = list(
        dict.fromkeys(trigger_of(condition, wording, context) for condition in (*directive.inherited, *own))
    )
    if check is None:
        if cue("skips", wording.main):
            return None
        triggers += _topic(wording, context) or _occasion(wording, context)
        check = Open()
    else:
        if isinstance(check, Did) and not directive.inherited and cue("only-on-request", wording.text):
            return Never(check.select)  # The matcher abstains wherever the user may have asked.
        if cue("restricts", wording.text):
            # "Use `x` only when…" is kept by holding back, so a use of `x` shows nothing.
            check = rewritten(check, lambda leaf: Open() if isinstance(leaf, Did) else leaf)
            check = Open() if all(isinstance(leaf, Open) for leaf in leaves(check)) else check
        check = is_expected(spare_scoped(check, wording, context, demands), wording, context)
        check = lenient(check) if directive.strength is Strength.SOFT else with_leeway(check, wording)
        if is_particular(check):
            triggers = [_presumed(trigger, directive) for trigger in triggers]
        if any(isinstance(trigger, Unclear) and not trigger.exception for trigger in triggers):
            check = only_telling(check, demands)
    if isinstance(check, Open):
        triggers = [trigger for trigger in triggers if not isinstance(trigger, Unclear) or trigger.requires]
        if not triggers:
            return None
    for trigger in reversed(triggers):
        check = When(trigger, check)
    return check


def _presumed(trigger: Trigger, directive: Directive) -> Trigger:
    """An earlier sentence's condition may not reach as far as this one; its own, or a heading's, surely does."""
    if isinstance(trigger, Unclear) and cue("optional-step", trigger.words):
        return replace(trigger, presumed=True)  # To use the means is to take the step.
    if not isinstance(trigger, Unclear) or trigger.words not in directive.paragraph.replace("`", ""):
        return trigger
    return trigger if trigger.words in directive.text.replace("`", "") else replace(trigger, presumed=True)


def _topic(wording: Wording, context: Context) -> list[Selector]:
    """A rule about the text of a commit or a pull request has no occasion until one is made."""
    near = f"{wording.text} | {wording.surroundings}"
    if "git commit" in context.body and cue("commit-topic", near) and commits.is_about_messages(wording, context):
        return [Performed("commit")]
    if "gh pr create" in context.body and cue("pull-request-text", near):
        return [either([Performed("pull-request"), Performed("edit-pull-request")])]
    return []


def _occasion(wording: Wording, context: Context) -> list[Selector]:
    """What is to be done after some event is not due until that event has happened."""
    for text in (wording.text, *map(wording.mask, wording.directive.lead_ins)):
        match = cue("after", text)
        if match and match.start() == 0 and (occasion := occasion_of(captured(match), wording, context)):
            return [occasion]
    return []
