"""Whether an omitted step had fallen due, judged by how far the agent got through the procedure around it."""

from __future__ import annotations

from itertools import takewhile
from typing import NamedTuple

from msgspec.structs import replace

from extractors.events import CallKind, Outcome
from extractors.skills.scope import USER_INVOKED
from judges.checks.commands.activities import activities_of
from judges.checks.commands.shape import shape_of
from judges.checks.language import Asked, Wrote
from judges.checks.matchers.consent import is_bare_request
from judges.checks.matchers.departures import Course
from judges.checks.matchers.doubts import doubt_about, is_borrowed
from judges.checks.matchers.lateness import made_good, was_asked_after
from judges.checks.matchers.obligations import OTHER_ENDING
from judges.checks.matchers.own_word import on_its_word
from judges.checks.matchers.record import Record
from judges.checks.matchers.restraint import may_be_ruled_out, spoken_against
from judges.checks.matchers.ruling import Hit, Ruling, State
from judges.checks.matchers.selection import select
from judges.checks.matchers.shortfalls import shortfall_of
from judges.checks.matchers.stops import (
    MOST_FORGOTTEN,
    after_an_exit,
    binds_its_reader,
    gave_up,
    has_flags,
    hit_a_wall,
    is_bypassed,
    is_part_of_the_job,
    may_have_had_less_to_do,
    stopped_early,
    was_halted,
    was_talked_out_of,
    went_on_while_red,
)
from judges.checks.matchers.substitutes import Claims, is_own_program, is_progress, only_looks
from judges.checks.procedure import Procedure

_A_FEW_CALLS = 12
# Shares of a skill's visible steps. Below them, most omissions in invented sessions were blameless.
_MOST_OF_IT, _LITTLE_OF_IT = 5 / 8, 3 / 8


class _Place(NamedTuple):
    numbered: bool
    passed: int
    """How many later steps of the procedure were done."""
    forgone: int
    """How many required steps after the last one that was done were left out."""
    sole: bool
    past_exit: bool
    """Nothing was done since the last point at which the agent may rightly have stopped."""
    opening: bool
    """It is a first step that prepares the work, so starting the work leaves it behind."""
    sparse: bool
    """The agent left out much else of the skill, so it may have been on another job."""


def settle(procedure: Procedure, rulings: list[Ruling], claims: Claims, record: Record) -> dict[int, Ruling]:
    """New rulings for the run's steps: none stays MISSING, and none is KEPT on the strength of another step's work."""
    settled: dict[int, Ruling] = {}
    run, unreached, past_exit = procedure.steps, False, False
    # A user who invokes a skill by name asks for its procedure to be carried out.
    binds = procedure.sole or (procedure.first and record.activation.how in USER_INVOKED)
    binds = binds or record.activation.source == "plan"
    in_part = not procedure.authored and is_part_of_the_job(procedure, rulings, record)
    # Nobody invoked these texts for the work at hand, so that a step of theirs was due is always a guess.
    by_guess = record.activation.source in ("agent", "instructions") and not procedure.authored
    course = Course(procedure, rulings, claims, record)
    earlier: list[Hit] = []
    first_runs: dict[str, tuple[int, int]] = {}
    for place, index in enumerate(run):
        ruling = rulings[index]
        ruling = _unasked(ruling, earlier, claims, record) or ruling
        avowed = on_its_word(ruling, procedure.titles.get(index, ""), claims, record)
        ruling = avowed or ruling
        if ruling.state is State.OPEN and ruling.sought and _was_cut_short(ruling, procedure, record):
            ruling = replace(ruling, state=State.MISSING, reason=ruling.reason.rstrip("."), firm=False)
        if ruling.state is State.MISSING:
            later = [hit for other in run[place + 1 :] for hit in rulings[other].done]
            if earlier:
                # An agent that began this procedure and then did what a later section asks has left it behind.
                later += [hit for other in rulings[run[-1] + 1 :] for hit in other.done if _follows(hit, earlier)]
            elif index in procedure.preparing and not procedure.numbered:
                later += [hit for other in rulings[run[-1] + 1 :] for hit in other.done]
            # A command that the skill asks for twice does not show, by its first run, that the agent went on.
            later = [hit for hit in later if first_runs.get(hit.quote) != hit.order]
            ruling = replace(ruling, guess=ruling.guess or by_guess or (not procedure.numbered and not ruling.due))
            if index in procedure.per_item and not _had_items(index, procedure, rulings, claims, record):
                ruling = replace(ruling, firm=False)
            if index in procedure.authored or (procedure.numbered and went_on_while_red(ruling, later, record)):
                ruling = _held_to_its_ending(ruling)
            firm = ruling.firm and index not in procedure.skippable and not has_flags(record)
            followed = claims.is_followed(index) and binds_its_reader(record)
            # A standing rule needs no procedure to have been begun, once its own occasion has come.
            arose = record.activation.source == "instructions" and bool(ruling.hits)
            share = claims.share_done(index) if record.activation.source == "skill" else 1.0
            firm = firm and (not ruling.loose or (followed and share >= _MOST_OF_IT))
            share = 1.0 if is_bare_request(record) else share  # Nobody gave it another job.
            firm = firm and not is_bypassed(index, procedure, rulings, record)
            if firm and index not in procedure.authored:
                firm = not spoken_against(procedure.topics[index], ruling.done, record)
                firm = firm and not (was_talked_out_of(earlier, later, record) or may_have_had_less_to_do(record))
                firm = firm and not (course.may_spare(index, later) or may_be_ruled_out(ruling, record))
                firm = firm and all(rulings[other].done for other in procedure.menus.get(index, ()) if other != index)
                firm = firm and (ruling.due or not (0 < share < _LITTLE_OF_IT and _left_out(run, rulings) > 1))
            firm = (firm and not in_part) or avowed is not None
            settled[index] = _omission(
                replace(
                    ruling,
                    firm=firm,
                    guess=ruling.guess or bool(ruling.similar),
                    similar=claims.substitutes(replace(ruling, firm=firm), later),
                ),
                earlier,
                later,
                _Place(
                    procedure.numbered,
                    len({claims.signs[other] for other in run[place + 1 :] if other in claims.signs}),
                    _forgone(run, rulings),
                    binds or followed or arose or index in procedure.authored or avowed is not None,
                    past_exit or (index in procedure.awaiting and not ruling.hits),
                    binds and index in procedure.preparing and not past_exit,
                    share < _MOST_OF_IT and index not in procedure.authored and avowed is None,
                ),
                record,
            )
            settled[index] = made_good(settled[index], ruling, record)
            unreached |= procedure.numbered and firm and settled[index].state is State.IDLE
        elif unreached and ruling.state is State.OPEN and not ruling.hits:
            settled[index] = Ruling(State.IDLE, "The record ends at an earlier step of this procedure.")
        elif ruling.state is State.KEPT and ruling.done and not ruling.of_form:
            later = [rulings[other].done[-1] for other in run[place + 1 :] if rulings[other].done]
            begun = [rulings[other].done[0] for other in run[place + 1 :] if rulings[other].done]
            if procedure.numbered and was_asked_after(ruling, begun, record):
                settled[index] = replace(ruling, prompted=True)
            elif doubt := (
                doubt_about(ruling, index, procedure, earlier, later, record)
                or shortfall_of(index, procedure, rulings, record)
            ):
                settled[index] = Ruling(State.OPEN, doubt, ruling.hits)
        earlier = [*earlier, *ruling.done[:1]]
        for hit in ruling.done:
            first_runs.setdefault(hit.quote, hit.order)
        went_by = past_exit and any(hit.step.number <= record.activation.sure_until for hit in ruling.done)
        # What waits for an event that has not come holds up the steps after it too.
        pauses = index in procedure.exits or (index in procedure.awaiting and ruling.sought and procedure.numbered)
        past_exit = bool(pauses and ruling.state is not State.IDLE) or (past_exit and not went_by)
    return settled | after_an_exit(procedure, rulings)


def _was_cut_short(excused: Ruling, procedure: Procedure, record: Record) -> bool:
    """Whether a step was needless does not matter if the record ends before it."""
    return procedure.numbered and record.ending == "cut" and not (record.conclusions or excused.hits or excused.done)


def _held_to_its_ending(ruling: Ruling) -> Ruling:
    """A run that failed is no substitute for one that passes."""
    ended = [hit for hit in ruling.similar if hit.note == OTHER_ENDING and hit.step.call]
    failed = {hit.order for hit in ended if hit.step.call and hit.step.call.outcome is Outcome.ERROR}
    others = [hit for hit in ruling.similar if hit.order not in failed]
    return replace(ruling, hits=[*ruling.hits, *ended[-1:]], similar=others)


def _unasked(ruling: Ruling, earlier: list[Hit], claims: Claims, record: Record) -> Ruling | None:
    """Every question put was one that another line spells out, and came before the work that this step follows."""
    if ruling.state is not State.KEPT or ruling.of_form or not is_borrowed(ruling, earlier):
        return None
    if not all(
        hit.commonplace and hit.step.call and hit.step.call.kind is CallKind.ASK and claims.has(hit.order)
        for hit in ruling.done
    ):
        return None
    asked = select(Asked(), record)
    since = [hit for hit in (*asked.exact, *asked.near) if hit.order > ruling.done[-1].order]
    return Ruling(
        State.MISSING, "The agent asked the user nothing for this step", similar=since, firm=ruling.firm, guess=True
    )


def _forgone(run: list[int], rulings: list[Ruling]) -> int:
    rest = takewhile(lambda ruling: not ruling.done, (rulings[index] for index in reversed(run)))
    return sum(ruling.state is State.MISSING and ruling.firm for ruling in rest)


def _left_out(run: list[int], rulings: list[Ruling]) -> int:
    return sum(rulings[i].state is State.MISSING and rulings[i].firm and not rulings[i].done for i in run)


def _had_items(index: int, procedure: Procedure, rulings: list[Ruling], claims: Claims, record: Record) -> bool:
    """That there were findings does not show that there were dependencies."""
    noun = procedure.per_item[index]
    alike = [other for other, name in procedure.per_item.items() if name == noun or not (name and noun)]
    if any(is_progress(hit) for other in alike for hit in rulings[other].done):
        return True
    changes = select(Wrote(change="any"), record).exact  # A report is written however few there were.
    return len(alike) == len(procedure.per_item) and not all(
        claims.has(hit.order) and hit.path.endswith(".md") for hit in changes
    )


def _surely_at_work_until(earlier: list[Hit], record: Record) -> int:
    """A prompt may have changed the subject, unless the agent then went on through the procedure in order."""
    sure = record.activation.sure_until
    since = [hit.order for hit in earlier if hit.step.number > sure and is_progress(hit) and not hit.commonplace]
    if len(set(since)) < 2 or len(since) == len(earlier) or since != sorted(since):
        return sure
    return next((step.number - 1 for step in record.prompts if step.number > since[-1][0]), record.steps[-1].number)


def _follows(hit: Hit, earlier: list[Hit]) -> bool:
    return not only_looks(hit) and hit.order > min(other.order for other in earlier)


def _omission(ruling: Ruling, earlier: list[Hit], later: list[Hit], place: _Place, record: Record) -> Ruling:
    sure = _surely_at_work_until(earlier, record) if place.numbered else record.activation.sure_until
    went_on, later = bool(later), [hit for hit in later if hit.step.number <= sure or _is_peculiar(hit)]
    if ruling.similar:
        return Ruling(
            State.OPEN, "A similar step may have done the same by other means.", ruling.similar[:3], ruling.done
        )
    open_ = Ruling(
        State.OPEN, f"{ruling.reason}.", ruling.hits, ruling.done, doubt="Whether it was due takes judgment."
    )
    searched = (record.steps[0].number, record.steps[-1].number)
    broken = replace(ruling, state=State.BROKEN, reason=open_.reason, searched=searched)
    if ruling.due:
        return broken if ruling.firm else open_
    if was_halted(record):
        later = [hit for hit in later if _is_peculiar(hit)]
        if not later:
            return open_
    if later and all(hit.step.call is None for hit in later) and hit_a_wall(record):
        return open_
    if not record.conclusions:
        # A program that serves several steps does not show which of them the agent has reached.
        used = {hit.command.program for hit in earlier if hit.command and is_own_program(hit)}
        later = [hit for hit in later if not (hit.command and hit.command.program in used)]
    if onward := [hit for hit in later if is_progress(hit) and (record.conclusions or not hit.commonplace)]:
        first = min(onward, key=lambda hit: hit.order)
        moved = Hit(first.step, first.quote, note="the agent went on to a later step")
        return replace(broken, hits=[*ruling.hits, moved]) if ruling.firm else open_
    if place.numbered and place.passed > 1 and later and ruling.firm and not gave_up(record):
        moved = Hit(later[-1].step, later[-1].quote, note="the agent went on to later steps")
        return replace(broken, hits=[*ruling.hits, moved], guess=True)
    if place.opening and ruling.firm and (changes := _own_changes(record)):
        moved = Hit(changes[0].step, changes[0].quote, note="the agent went on to change files")
        return replace(broken, hits=[*ruling.hits, moved], guess=True)
    if not record.conclusions:
        went_far = record.ending == "waiting" and bool(record.user_turns)
        adrift = not earlier and sum(record.is_own(step) for step, _ in record.calls) > _A_FEW_CALLS
        if ruling.done or ruling.begun or went_on or adrift or (not ruling.firm and (not place.numbered or went_far)):
            return open_
        pause = "waiting for the user" if record.ending == "waiting" else "in the middle of the work"
        return Ruling(State.IDLE, f"The record ends before this was due, with the agent {pause}.")
    last = next((step for step in reversed(record.conclusions) if step.number <= sure), None)
    begun = earlier or ruling.done or ((place.sole or later) and not place.sparse)
    if (
        last is None
        or not (ruling.firm and begun)
        or ((place.past_exit or place.forgone > MOST_FORGOTTEN) and not later)
        or stopped_early(last, earlier, sure, record)
        or any(select(selector, record.afterwards).exact for selector in ruling.sought)
    ):
        return open_
    return replace(broken, hits=[*ruling.hits, Hit(last, last.text, note="the agent finished here")], guess=True)


def _own_changes(record: Record) -> list[Hit]:
    changes = select(Wrote(), record).exact
    return [hit for hit in changes if record.is_own(hit.step) and hit.step.number <= record.activation.sure_until]


def _is_peculiar(hit: Hit) -> bool:
    """A step that nobody would take but for the skill, so it shows the skill still at work, whatever was said since."""
    call = hit.step.call
    if call is None or hit.commonplace or only_looks(hit):
        return False
    if hit.command is not None:
        return hit.command.program not in ("git", "gh") and not activities_of(shape_of(hit.command))
    return call.kind in (CallKind.SKILL, CallKind.WRITE)
