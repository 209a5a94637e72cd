"""Orders to stop or to retry when something is amiss. To ship the work all the same is the breach that shows."""

from __future__ import annotations

from msgspec.structs import replace

from judges.checks.compiler.bans import no_commit_on
from judges.checks.compiler.context import Context
from judges.checks.compiler.cues import captured, cue
from judges.checks.compiler.demands import is_gate
from judges.checks.compiler.leeway import sequel
from judges.checks.compiler.speech import number
from judges.checks.compiler.wording import Wording
from judges.checks.language import (
    AtMost,
    Check,
    Never,
    NotWhileFailing,
    Open,
    Performed,
    Ran,
    Selector,
    Situation,
    Trigger,
    Unclear,
    When,
    all_of,
    either,
    lenient,
    options_of,
)

_SHIPS = either([Performed(name) for name in ("commit", "push", "pull-request", "tag")])


def reaction_to(trigger: Trigger, wording: Wording, context: Context) -> Check | None:
    """For "if the tests fail, stop". Whether an agent that shipped nothing did stop is for the judge."""
    if not isinstance(trigger, Unclear) or trigger.requires is None or trigger.exception:
        return None
    shown = replace(trigger, shown_by=trigger.requires)
    runs = _runs(trigger.requires)
    if runs and (match := cue("retry-limit", wording.main)) and (retries := number(captured(match))):
        return When(shown, lenient(AtMost(either(runs), retries + 1)))
    if not any(cue("orders-stop", clause.text) for clause in wording.clauses if not clause.negative):
        return None
    if cue("some-failures", trigger.words) or cue("hedge", wording.main):
        return None
    if isinstance(trigger.requires, Situation):
        breach = _going_on(trigger, wording, context)
        return When(shown, all_of([breach, Open()])) if breach else None
    # A look-up that fails is often tried another way, whereas a failed check stands until it is run again.
    if not runs or not all(map(is_gate, runs)):
        return None
    return When(shown, all_of([NotWhileFailing(_SHIPS, either(runs)), Open()]))


def while_failing(trigger: Trigger, check: Check) -> Check | None:
    """ "If `make` fails, do not deploy" holds only until `make` has passed."""
    runs = _runs(trigger)
    return When(trigger, NotWhileFailing(check.select, either(runs))) if runs and isinstance(check, Never) else None


def _runs(failure: Trigger) -> list[Selector]:
    """The runs whose failure this is; none unless it is nothing else."""
    options = list(options_of(failure)) if isinstance(failure, Selector) else []
    runs: list[Selector] = [
        replace(each, outcome="any")
        for each in options
        if isinstance(each, Ran | Performed) and each.outcome == "failed"
    ]
    return runs if len(runs) == len(options) else []


def _going_on(trigger: Unclear, wording: Wording, context: Context) -> Check | None:
    """What an agent that was to stop on this branch, or with this tree, may not then do."""
    directive = wording.directive
    # Under a label, or beside other jobs, the stop may be for only some of the work.
    procedures = {each.headings for each in context.directives if each.position == (1,)}
    if context.source != "skill" or not (directive.position and wording.condition) or len(procedures) > 1:
        return None
    if "unstaged" in trigger.words or cue("allows", sequel(directive)):
        return None
    if trigger.requires == Situation("default-branch") and trigger.shown_by:
        return no_commit_on(["main", "master"])
    if trigger.requires != Situation("dirty-tree"):
        return None
    # After a step that commits, the changes that the agent found at the start are not the ones meant.
    earlier = (each for each in context.directives if each.lines[1] < wording.directive.lines[0])
    return None if any(cue("puts-changes-away", each.text) for each in earlier) else Never(_SHIPS)
