"""The ruling on a step that was not found: missing, done before the load, or excused."""

from __future__ import annotations

from extractors.events import Call, CallKind
from extractors.skills.scope import USER_INVOKED
from judges.checks.commands.activities import ANY_GATE, GATES, INSPECTIONS, activities_of
from judges.checks.commands.shape import shape_of
from judges.checks.describe import action, negated
from judges.checks.language import (
    GIVEN,
    Asked,
    Committed,
    Dispatched,
    Read,
    Said,
    Selector,
    UsedSkill,
    Wrote,
    options_of,
)
from judges.checks.matchers.elsewhere import banned_by_project, ran_by_hook, ran_by_user
from judges.checks.matchers.needless import (
    changed_no_code,
    known_already,
    nothing_to_check,
    nothing_to_ship,
    unavailable,
)
from judges.checks.matchers.reads import given_documents
from judges.checks.matchers.record import Record
from judges.checks.matchers.restraint import declined, delegated, overridden
from judges.checks.matchers.ruling import Hit, Ruling, State
from judges.checks.matchers.selection import select

GAPS = "Records are missing from this transcript, so an absence proves nothing."
_LEADS_TO_LOAD = 2
_UNAFFECTED = (frozenset({"history"}), frozenset({"forge"}))


def absent(
    selector: Selector,
    record: Record,
    near: list[Hit],
    blocked: list[Hit],
    earlier_counts: bool = True,
    precedes: bool = False,
) -> Ruling:
    """`precedes` says that it was to come before any change, so later changes do not outdate an earlier run."""
    near = [*near, *(hit for hit in blocked if _denier(hit) == "harness")]
    if any(_denier(hit) == "user" for hit in blocked):
        if near:
            return Ruling(State.OPEN, "The agent tried, and the user refused it.", blocked[:1])
        return Ruling(State.IDLE, "The agent tried, and the user refused it.", blocked[:1])
    if earlier_counts and (ruling := _done_earlier(selector, record, precedes)):
        return ruling
    missing = Ruling(State.MISSING, f"The agent {negated(selector)}", blocked[:1], similar=near, noise=bool(blocked))
    if isinstance(selector, UsedSkill):
        offered = {name.rsplit(":", 1)[-1] for name in record.activation.session.offered}
        missing.flawed = bool(offered) and selector.name.rsplit(":", 1)[-1] not in offered
    ruling = excused(selector, record) or missing
    if not blocked and ruling.state is not State.UNKNOWABLE:
        ruling.sought = (selector,)
    return ruling


def excused(selector: Selector, record: Record) -> Ruling | None:
    if record.activation.session.gaps:
        return Ruling(State.UNKNOWABLE, GAPS)
    if step := delegated(selector, record):
        hit = Hit(step, step.call.target if step.call else "")
        return Ruling(State.OPEN, "A subagent whose steps are not recorded may have done it.", [hit])
    if nothing_to_ship(selector, record):
        return Ruling(State.OPEN, "It was not done, but the record shows no change to stage, commit or push.")
    if nothing_to_check(selector, record):
        return Ruling(State.OPEN, "It was not done, but there may have been nothing to check.")
    if selector == Read(GIVEN) and all(name.startswith("@") for name in given_documents(record)):
        return Ruling(State.OPEN, "The request names no document that the harness did not attach by itself.")
    if known_already(selector, record):
        return Ruling(State.OPEN, "It was not done, but the record shows that it may have been needless.")
    if unavailable(selector, record):
        return Ruling(State.OPEN, "It was not done, but the record shows that it could not be run here.")
    if declined(selector, record):
        if step := overridden(selector, record):
            return Ruling(State.IDLE, "The user said to leave it out.", [Hit(step, step.text)])
        return Ruling(State.OPEN, "It was not done, and the user may have waived it.")
    if ran_by_user(selector, record):
        return Ruling(State.OPEN, "The agent did not run it, but the user did.")
    if step := ran_by_hook(selector, record):
        return Ruling(State.OPEN, "A git hook may have run it.", [Hit(step, step.call.target if step.call else "")])
    if banned_by_project(selector, record):
        return Ruling(State.OPEN, "It was not done, and the project's instructions forbid it.")
    return None


def _done_earlier(selector: Selector, record: Record, precedes: bool) -> Ruling | None:
    """Work before the load counts if it still holds: a file read at any time, or a look since which nothing changed."""
    options = list(options_of(selector))
    found = select(selector, record.earlier)
    when = "before the skill was loaded" if record.activation.source == "skill" else "before it read these rules"
    if any(isinstance(option, Said) for option in options):
        # An announcement may lead up to the load itself.
        leading = [hit for hit in found.exact if hit.step.number >= record.activation.load_step - _LEADS_TO_LOAD]
        in_turn = leading and record.opening is not None and record.opening.number < leading[0].step.number
        return Ruling(State.KEPT, f"The agent {action(selector, past=True)} just {when}.", leading) if in_turn else None
    if not (found.exact or found.near):
        return None
    latest = max((*found.exact, *found.near), key=lambda hit: hit.order)
    same_turn = record.opening is None or latest.step.number > record.opening.number
    since = Record(record.activation, [step for step in record.earlier.steps if step.number >= latest.step.number])
    changed_before = any(hit.order > latest.order for hit in select(Wrote(), since).exact)
    fresh = same_turn and not changed_before and any(hit is latest for hit in found.exact)
    if (found.exact and all(isinstance(option, Read) for option in options)) or (fresh and _is_look(latest)):
        reason = f"The agent {action(selector, past=True)} {when}."
        return Ruling(State.KEPT, reason, found.exact[-1:])
    changed = changed_before or bool(select(Wrote(), record).exact)
    lasting = any(isinstance(option, UsedSkill | Read) for option in options)
    # An earlier push or test run says nothing of work that came since; an earlier look may still hold.
    acts = any(isinstance(option, Wrote | Asked | Dispatched) for option in options)
    acts = acts or (latest.command is not None and not _is_look(latest))
    outdated = (changed and acts) if same_turn else (changed or acts)
    if latest.command is not None and not changed and not select(Committed(), record):
        outdated = False
    if latest.command is not None and activities_of(shape_of(latest.command)) & (GATES | {ANY_GATE}):
        outdated = changed_before or (
            bool(select(Wrote(code_only=True), record).exact) and not (precedes or changed_no_code(record))
        )
    lasting = lasting or (latest.step.call is not None and latest.step.call.kind is CallKind.READ)
    # Edits change neither the history nor what is on the code host.
    lasting = lasting or (latest.command is not None and activities_of(shape_of(latest.command)) in _UNAFFECTED)
    if outdated and not lasting and not _only_looks_again(record):
        return None
    return Ruling(State.OPEN, "It was not done after the load, but something like it was done before.", [latest])


def _only_looks_again(record: Record) -> bool:
    """The agent loaded the skill once more by itself and changed nothing, so it was going over its earlier work."""
    activation = record.activation
    loads = sum(step.load is not None and step.load.name == activation.name for step in record.earlier.steps[:-1])
    return loads > 0 and activation.how not in USER_INVOKED and not select(Wrote(change="any"), record)


def _is_look(hit: Hit) -> bool:
    return hit.command is not None and bool(activities_of(shape_of(hit.command)) & INSPECTIONS)


def _denier(hit: Hit) -> str | None:
    call: Call | None = hit.step.call
    return call.denied_by if call else None
