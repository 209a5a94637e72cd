"""Turns directives into checks, once for each skill text."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from extractors.directives.model import Directive, Strength
from extractors.skills.model import Source
from judges.checks.compiler import commits
from judges.checks.compiler.actions import occasion_of
from judges.checks.compiler.conditions import failure_of, trigger_of
from judges.checks.compiler.context import Context
from judges.checks.compiler.coverage import with_its_terms
from judges.checks.compiler.cues import captured, cue
from judges.checks.compiler.expectation import is_expected, is_surely_an_order, is_topic
from judges.checks.compiler.frames import may_be_a_pitfall, reframed
from judges.checks.compiler.halts import early_exit, reaction_to, while_failing
from judges.checks.compiler.leeway import with_leeway
from judges.checks.compiler.obligations import obligation_of
from judges.checks.compiler.plans import task_check
from judges.checks.compiler.results import is_no_ground_to_fail, settled_by
from judges.checks.compiler.scoped_bans import is_particular, spare_scoped
from judges.checks.compiler.speech import crosses_out_phrases
from judges.checks.compiler.telling import Branches, only_telling
from judges.checks.compiler.wording import Wording
from judges.checks.language import (
    Asked,
    Check,
    Did,
    Either,
    Never,
    NotWhileFailing,
    Open,
    Performed,
    Selector,
    Situation,
    Trigger,
    Truthful,
    Unclear,
    When,
    all_of,
    claimable,
    either,
    leaves,
    lenient,
    rewritten,
)


def compile_checks(body: str, directives: Sequence[Directive], source: Source) -> list[Check | None]:
    """A check for each directive, or None where nothing can be told by program."""
    if len({directive.headings[0] for directive in directives if directive.headings}) > 1:
        # The rules below take the first heading for the skill's title, and this skill has none.
        directives = [replace(directive, headings=("", *directive.headings)) for directive in directives]
    context = Context(body, directives, source)
    wordings = [Wording(directive) for directive in directives]
    obligations = [_obligation(wording, context) for wording in wordings]
    if source == "plan":
        obligations = [
            task_check(check, wording, context) for check, wording in zip(obligations, wordings, strict=True)
        ]
    branches = Branches(directives, obligations)
    return [_qualified(check, wording, context, branches) for check, wording in zip(obligations, wordings, strict=True)]


def _obligation(wording: Wording, context: Context) -> Check | None:
    check = obligation_of(wording, context)
    if check and may_be_a_pitfall(wording) and cue("has-two-readings", wording.text):
        return None
    if check and "(if" in wording.text and cue("remedy-aside", wording.text):
        return all_of([check, Open()])
    return with_its_terms(reframed(check, wording, context), wording)


def _qualified(check: Check | None, wording: Wording, context: Context, branches: Branches) -> Check | None:
    directive, demands = wording.directive, branches.demands
    if context.source == "agent" and cue("names-lead", wording.main):
        return None  # It says what the agent that sends this one does.
    own = [wording.condition] if wording.condition and not isinstance(check, NotWhileFailing | Truthful) else []
    if check is not None and Never(Asked(in_text=True)) in leaves(check):
        return check  # Its only condition is that there was something to ask, which the check itself covers.
    conditions = [each for each in (*directive.inherited, *own) if not is_topic(each) and not _is_no_case(each)]
    conditions = [each for each in conditions if each != context.occasion and each not in (wording.framed or ())]
    triggers = list(dict.fromkeys(_trigger(each, wording, context, branches, check) for each in conditions))
    if check is None:
        if cue("skips", wording.main):
            return None
        is_firm = triggers and directive.strength is not Strength.SOFT
        if is_firm and (check := reaction_to(triggers[-1], wording, context, branches.neighbours)):
            triggers.pop()
        else:
            triggers += _topic(wording, context) or _occasion(wording, context)
            if cue("retries", wording.main) and not triggers:
                triggers.append(Unclear("something fails", requires=Situation("any-failure")))
            check = Open()
    else:
        if isinstance(check, Did) and not directive.inherited and cue("only-on-request", wording.text):
            return Never(check.select)  # The matcher abstains wherever the user may have asked.
        if cue("restricts", wording.text) and wording.framed is None:
            # "Use `x` only when…" is kept by holding back, so a use of `x` shows nothing.
            check = rewritten(check, lambda leaf: Open() if isinstance(leaf, Did) else leaf)
            check = Open() if all(isinstance(leaf, Open) for leaf in leaves(check)) else check
        # What is banned only while something fails may well be a step otherwise.
        if not (triggers and while_failing(triggers[-1], check)):
            check = spare_scoped(check, wording, context, demands)
        check = is_expected(check, wording, context)
        check = lenient(check) if directive.strength is Strength.SOFT else with_leeway(check, wording, context)
        if any(cue("once-approved", each) for each in (*conditions, directive.text)) or cue("once-green", wording.text):
            check = all_of([check, Open()])  # That it was done does not show that its time had come.
        if triggers and (held := while_failing(triggers[-1], check)):
            check, triggers = held, triggers[:-1]
        if any(map(is_no_ground_to_fail, triggers)):
            check = lenient(check)
        if is_particular(check) and crosses_out_phrases(directive):
            # Nobody says such a phrase but on the occasion for which it is crossed out.
            triggers = [replace(each, presumed=True) if isinstance(each, Unclear) else each for each in triggers]
        elif is_particular(check):
            triggers = [_presumed(trigger, directive) for trigger in triggers]
        if unclear := [trigger for trigger in triggers if isinstance(trigger, Unclear) and not trigger.exception]:
            check = only_telling(check, demands, provable=all(trigger.shown_by for trigger in unclear))
        check = claimable(check) if is_surely_an_order(check, wording, context) else check
        if triggers and Open() in leaves(check) and (stop := early_exit(triggers[-1], wording, branches.neighbours)):
            check = all_of([check, stop])
    if isinstance(check, Open):
        triggers = [trigger for trigger in triggers if not isinstance(trigger, Unclear) or trigger.requires]
        if not triggers:
            return None
    for trigger in reversed(triggers):
        check = When(trigger, check)
    return check


def _is_no_case(condition: str) -> bool:
    """ "Otherwise stop" says what to do next, and "otherwise the job never starts" says why."""
    return bool(cue("or-else", condition) or cue("or-else-why", condition))


def _trigger(condition: str, wording: Wording, context: Context, branches: Branches, check: Check | None) -> Trigger:
    trigger = trigger_of(condition, wording, context)
    if not isinstance(trigger, Unclear):
        return trigger
    earlier = branches.neighbours.before(wording.directive)
    # A condition from further out follows on from some other order.
    is_innermost = condition == (wording.condition or "".join(wording.directive.inherited[-1:]))
    # Of a command that several steps run, the record does not say which run was whose.
    is_meant = is_innermost and not (earlier and earlier.run and branches.demands[earlier.run] > 1)
    if not trigger.exception and (sure := settled_by(condition, wording, context, earlier if is_meant else None)):
        return sure
    if cue("it-fails", condition):
        failure = failure_of(earlier.check if earlier else None)
        # "If any fails", after a single command, is about more steps than that one.
        fits = isinstance(failure, Either) or (failure and not cue("any-of-them", condition))
        return replace(trigger, requires=failure) if fits else trigger
    if check is None or trigger.exception or trigger.shown_by:
        return trigger
    # A menu of jobs or cases is no branch: to have picked one entry says nothing of the next.
    is_branch = cue("opens-branch", condition) or (
        wording.directive.position and condition in wording.directive.headings
    )
    return replace(trigger, shown_by=branches.sign_of(condition, wording.directive)) if is_branch else trigger


def _presumed(trigger: Trigger, directive: Directive) -> Trigger:
    """An earlier sentence's condition may not reach as far as this one; its own, or a heading's, surely does."""
    if isinstance(trigger, Unclear) and cue("optional-step", trigger.words):
        return replace(trigger, presumed=True)  # To use the means is to take the step.
    if not isinstance(trigger, Unclear) or trigger.words not in directive.paragraph.replace("`", ""):
        return trigger
    return trigger if trigger.words in directive.text.replace("`", "") else replace(trigger, presumed=True)


def _topic(wording: Wording, context: Context) -> list[Selector]:
    """A rule about the text of a commit or a pull request has no occasion until one is made."""
    near = f"{wording.unmask(wording.text)} | {wording.surroundings}"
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
