"""Orders to stop or to retry when something is amiss. To ship the work all the same is the breach that shows."""

from __future__ import annotations

from msgspec.structs import replace

from extractors.directives.cues.table import words
from judges.checks.commands.activities import INSPECTIONS
from judges.checks.commands.pattern import CommandPattern
from judges.checks.compiler.bans import no_commit_on
from judges.checks.compiler.context import Context
from judges.checks.compiler.cues import captured, cue, without
from judges.checks.compiler.demands import is_gate
from judges.checks.compiler.leeway import sequel
from judges.checks.compiler.named_acts import commands_for, is_shipping
from judges.checks.compiler.neighbours import Neighbours
from judges.checks.compiler.speech import number
from judges.checks.compiler.wording import Clause, Wording
from judges.checks.language import (
    After,
    AtMost,
    Check,
    Did,
    Never,
    NotWhileFailing,
    Open,
    Performed,
    Ran,
    Result,
    Selector,
    Situation,
    Stops,
    Trigger,
    Unclear,
    When,
    Wrote,
    all_of,
    either,
    lenient,
    options_of,
)

_SHIPS = either([Performed(name) for name in ("commit", "push", "pull-request", "tag")])
_SEEN_AT_ONCE = words(
    "clean-tree dirty-tree default-branch missing-program file-there file-absent pull-request-there pull-request-absent"
)


def reaction_to(trigger: Trigger, wording: Wording, context: Context, neighbours: Neighbours) -> Check | None:
    """For "if the tests fail, stop", with its condition."""
    if isinstance(trigger, Unclear) and trigger.exception:
        return None
    sign = trigger.requires if isinstance(trigger, Unclear) else trigger
    shown = replace(trigger, shown_by=sign) if isinstance(trigger, Unclear) else trigger
    runs = _runs(sign)
    if runs and (match := cue("retry-limit", wording.main)) and (retries := number(captured(match))):
        return When(shown, lenient(AtMost(either(runs), retries + 1)))
    is_plain = not (cue("some-failures", getattr(trigger, "words", "")) or cue("hedge", wording.main))
    is_plain = is_plain or (_is_sure(trigger) and not cue("hedge", wording.main))
    if runs and is_plain and (held_back := _held_back(wording, context)):
        return When(shown, NotWhileFailing(held_back, either(runs)))
    if runs and _is_sure(trigger) and _mends_and_reruns(wording):
        green, red = (either([replace(run, outcome=ending) for run in runs]) for ending in ("ok", "failed"))
        return When(trigger, lenient(all_of([After(green, red), Did(Wrote(change="any"))])))
    stop = early_exit(trigger, wording, neighbours)
    if stop is None or not is_plain:
        return None
    checks: list[Check] = [stop, *[Open()] * _says_more(wording)]
    if isinstance(trigger, Unclear) and isinstance(sign, Situation):
        breach = _going_on(trigger, wording, context)
        return When(shown, all_of([breach, *checks])) if breach else When(trigger, all_of(checks))
    # Any other later step may be a way to clean up, or to look into the trouble.
    onward: list[Selector] = [run for run in neighbours.commands_after(wording.directive) if is_shipping(run.command)]
    has_leeway = cue("tolerates-failure", context.body.replace(wording.directive.condition or "", "")) is not None
    is_firm = onward and _is_sure(trigger) and context.source == "skill" and not cue("repeats", context.body)
    # A further sentence may qualify the order in any words, and git fails for harmless reasons too.
    is_firm = is_firm and not (has_leeway or sequel(wording.directive).strip(" .。*") or any(map(_is_git, runs)))
    if is_firm:
        checks[0] = replace(stop, instead_of=either(onward))
    # A look-up that fails is often tried another way, whereas a failed check stands until it is run again.
    if runs and all(map(is_gate, runs)):
        held = NotWhileFailing(_SHIPS, either(runs))
        return When(shown, all_of([lenient(held) if has_leeway else held, *checks]))
    return When(trigger, all_of(checks))


def early_exit(trigger: Trigger, wording: Wording, neighbours: Neighbours) -> Stops | None:
    """An order to stop for a reason that the record can show."""
    if not any(map(_orders_stop, wording.clauses)) or (isinstance(trigger, Unclear) and trigger.exception):
        return None
    sign = trigger.requires if isinstance(trigger, Unclear) else trigger
    earlier = neighbours.before(wording.directive)
    if runs := _runs(sign):
        sign = Result(either(runs), "failure")
    elif isinstance(trigger, Unclear) and not _is_sure(trigger) and earlier and (run := earlier.run):
        finds_none = cue("finds-none", without("condition-word", trigger.words).strip())
        sign = Result(Ran(run.command), "nothing") if finds_none and "git status" not in run.command else sign
    if sign == Situation("clean-tree") and not _is_sure(trigger) and "commit" not in wording.directive.paragraph:
        return None  # "No changes" may be those of a diff or a plan.
    if isinstance(sign, Result) or (isinstance(sign, Situation) and sign.name in _SEEN_AT_ONCE):
        return Stops(sign, tells=any(cue("tells-user", clause.text) for clause in wording.clauses))
    return None


def while_failing(trigger: Trigger, check: Check) -> Check | None:
    """ "If `make` fails, do not deploy" holds only until `make` has passed."""
    runs = _runs(trigger.requires if isinstance(trigger, Unclear) and trigger.is_sure else trigger)
    shown = replace(trigger, shown_by=trigger.requires) if isinstance(trigger, Unclear) else trigger
    if not (runs and isinstance(check, Never)):
        return None
    held = NotWhileFailing(check.select, either(runs))
    # What a look did not find may have been made since.
    return When(shown, lenient(held) if any(map(_is_a_look, runs)) else held)


def _is_a_look(run: Selector) -> bool:
    pattern = CommandPattern.of(run.command) if isinstance(run, Ran) else None
    return pattern is not None and not pattern.activities.isdisjoint(INSPECTIONS)


def _is_git(run: Selector) -> bool:
    return isinstance(run, Ran) and run.command.startswith("git ")


def _is_sure(trigger: Trigger) -> bool:
    return not isinstance(trigger, Unclear) or trigger.is_sure


def _orders_stop(clause: Clause) -> bool:
    if clause.negative:
        return cue("goes-on", clause.text) is not None
    return bool(cue("orders-stop", clause.text) or cue("orders-exit", clause.text))


def _says_more(wording: Wording) -> bool:
    """Whether it asks for more than to stop and say why."""
    rest = (each for each in wording.clauses if not _orders_stop(each) or cue("stops-with", each.text))
    return bool(wording.directive.blocks or wording.directive.items) or not all(
        cue("tells-user", each.text) and not each.negative for each in rest
    )


def _mends_and_reruns(wording: Wording) -> bool:
    clauses = [clause.text for clause in wording.clauses if not clause.negative]
    is_pair = len(clauses) == len(wording.clauses) == 2
    return is_pair and cue("mends-it", clauses[0]) is not None and cue("runs-it-again", clauses[1]) is not None


def _held_back(wording: Wording, context: Context) -> Selector | None:
    """The skill's own commands for the act in "do not deploy"."""
    is_ban = [clause.negative for clause in wording.clauses] == [True]
    return commands_for(wording.clauses[0].text, context) if is_ban else None


def _runs(failure: Trigger | None) -> list[Selector]:
    """The runs whose failure this is; none unless it is nothing else."""
    if isinstance(failure, Result):
        return [failure.of] if failure.shows == "failure" else []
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
