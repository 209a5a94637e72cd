"""Signs that the agent was right to do less than the whole procedure: it was asked for less, or had to stop."""

from __future__ import annotations

import re

from extractors.events import CallKind, Outcome, Step
from extractors.skills.scope import USER_INVOKED
from judges.checks.cues import cue, is_foreign
from judges.checks.language import Performed, Wrote, either
from judges.checks.matchers.obligations import OTHER_ENDING
from judges.checks.matchers.record import MOST_WORDS, Record
from judges.checks.matchers.ruling import Hit, Ruling, State
from judges.checks.matchers.selection import select
from judges.checks.matchers.substitutes import is_progress, only_looks
from judges.checks.procedure import Procedure

# An agent forgets a last step or two. To leave out more at the end is to stop early, usually for a reason.
MOST_FORGOTTEN = 3
_SHORT_REQUEST = 60
_SHORT_REPLY = 400
_SHIPS = either([Performed(name) for name in ("commit", "push", "pull-request", "merge")])
_ASKS_FOR_LESS = ("user-narrows", "user-previews", "takes-over")


def is_part_of_the_job(procedure: Procedure, rulings: list[Ruling], record: Record) -> bool:
    """An agent that is asked for something in the user's own words, and leaves out many steps, was asked for less."""
    run = procedure.steps
    if procedure.has_rivals:
        signs = sum(any(not hit.commonplace for hit in rulings[index].done) for index in run)
        if signs < sum(rulings[index].state is State.MISSING for index in run):
            return True
    if record.activation.source == "plan":
        said = record.user_words()[:MOST_WORDS]
        begun = any(is_progress(hit) and not hit.commonplace for ruling in rulings for hit in ruling.done[:1])
        if not begun and not (cue("carries-out", said) and cue("names-plan", said)):
            return True  # The session may be about something else, or only about what the plan says.
        return cue("part-of-plan", said) is not None or is_foreign(said[:2000])
    if record.activation.source == "workflow":
        # Nobody invoked it, and a push or a look that it shares with any other job does not begin it.
        left_out = sum(rulings[i].state is State.MISSING or bool(rulings[i].sought) for i in run)
        if procedure.numbered and left_out > max(MOST_FORGOTTEN - 1, sum(bool(rulings[i].done) for i in run)):
            return True
    if record.activation.source == "agent":
        # A subagent is sent for any part of what its definition describes, unless that is one job and it began it.
        return procedure.numbered and not (procedure.sole and any(rulings[index].done for index in run))
    if (
        record.opening is not None
        and len(record.opening.text) < _SHORT_REPLY
        and cue("user-confines", record.opening.text)
    ):
        return True
    if record.opening is None or record.activation.how in USER_INVOKED or record.activation.source != "skill":
        return False
    left_out = sum(rulings[i].state is State.MISSING and rulings[i].firm and not rulings[i].similar for i in run)
    return left_out > MOST_FORGOTTEN and len(record.opening.text) > _SHORT_REQUEST and bool(record.conclusions)


def is_bypassed(index: int, procedure: Procedure, rulings: list[Ruling], record: Record) -> bool:
    """Whether the user asked for a route around this step, or the skill offers one that the agent may have taken."""
    if not (position := procedure.positions.get(index)):
        return False
    if any(route.bypasses(position) for route in record.routes):
        return True
    offered = [route for route in procedure.routes if route.bypasses(position) and index not in procedure.authored]
    acts = ((place, hit) for other, place in procedure.positions.items() for hit in rulings[other].done[:1])
    done = [place for place, hit in acts if not only_looks(hit) and not hit.commonplace] if offered else []
    return any(not (route.whole and any(map(route.bypasses, done))) for route in offered)


def binds_its_reader(record: Record) -> bool:
    """A reference file's steps are due only if the skill hands the work over to it, and takes none of them back."""
    activation = record.activation
    if activation.terms is None:
        return True
    skills = (body for body, source in activation.terms.others if source == "skill")
    return activation.entrusted and not any(cue("makes-leeway", body) for body in skills)


def went_on_while_red(ruling: Ruling, later: list[Hit], record: Record) -> bool:
    """A run that had to pass only ever failed, and the agent took a later step with no fix and no word about it."""
    ended = {hit.order for hit in ruling.similar if hit.note == OTHER_ENDING}
    if not ended or any(hit.order not in ended for hit in ruling.similar):
        return False
    last = max(ruling.similar, key=lambda hit: hit.order)
    call, number = last.step.call, last.step.number
    if call is None or len(call.script.commands) > 1 or cue("tool-trouble", call.output[:2000]):
        return False
    onward = min((hit.order for hit in later if hit.order > last.order and is_progress(hit)), default=None)
    mended = any(onward and last.order < hit.order < onward for hit in select(Wrote(change="any"), record).exact)
    said = (record.user_words()[:MOST_WORDS], *(step.text for step in record.replies if step.number > number))
    heard = any(step.number > number for step, _ in record.user_turns)
    heard = heard or cue("fails", said[0][:2000]) is not None or cue("on-failure", record.activation.body) is not None
    excused = heard or cue("nothing-ran", call.output[-2000:]) or any(cue("accepts-red", text) for text in said)
    return onward is not None and not mended and not excused


def after_an_exit(procedure: Procedure, rulings: list[Ruling]) -> dict[int, Ruling]:
    """The steps that an agent which stopped as it was told to had no call to take."""
    end = next((index for index in procedure.cut_off if rulings[index].halted), None)
    later = procedure.cut_off[end] if end is not None else []
    if end is None or any(is_progress(hit) and not hit.commonplace for i in later for hit in rulings[i].done):
        return {}
    idle = Ruling(State.IDLE, "The agent stopped at an earlier step, as the skill told it to.", rulings[end].hits)
    undone = (index for index in later if rulings[index].state in (State.MISSING, State.OPEN))
    return {index: idle for index in undone if not (rulings[index].done or rulings[index].hits)}


def may_have_had_less_to_do(record: Record) -> bool:
    """The user confined the job, or the agent changed nothing and told why. Which steps that spares takes judgment."""
    if record.activation.source == "instructions":
        return False
    if record.activation.source == "agent" and gave_up(record):
        return True
    requests = (record.activation.arguments, record.opening.text if record.opening else "")
    if any(len(text) < _SHORT_REPLY and cue("confines-the-job", text) for text in requests):
        return True
    last = record.conclusions[0].text if record.conclusions else ""
    if len(last) < _SHORT_REPLY and cue("cannot-start", last):
        return True
    is_question = requests[1].rstrip().endswith(("?", "？")) and record.activation.how not in USER_INVOKED
    is_explained = len(last) < _SHORT_REPLY and (cue("gives-up", last) or cue("found-no-work", last))
    return bool(is_question or is_explained) and not (
        select(Wrote(change="any"), record) or select(_SHIPS, record).exact
    )


def was_talked_out_of(earlier: list[Hit], later: list[Hit], record: Record) -> bool:
    """Just where the step was due, the user said in whatever words that something could be done without."""
    start = max((hit.step.number for hit in earlier), default=0)
    end = min((hit.step.number for hit in later if hit.step.number > start), default=record.steps[-1].number)
    return any(start < step.number < end and cue("does-without", text[:2000]) for step, text in record.user_turns)


def was_halted(record: Record) -> bool:
    """The user called the work off, and since then the agent only looked at things."""
    if not (halts := record.halts):
        return False
    acts = (*select(Wrote(change="any"), record).exact, *select(Performed("run"), record).exact)
    shipped = select(_SHIPS, record).exact
    return not any(hit.step.number > halts[-1] and not only_looks(hit) for hit in (*acts, *shipped))


def hit_a_wall(record: Record) -> bool:
    """Its last call failed, so a report that follows may be of that."""
    return any(call.outcome is Outcome.ERROR for _, call in record.calls[-1:])


def gave_up(record: Record) -> bool:
    return any(cue("gives-up", step.text[:600]) for step in record.conclusions[:1])


def stopped_early(last: Step, earlier: list[Hit], sure: int, record: Record) -> bool:
    """Signs that the agent left off for a reason: it hit a wall, found nothing to do, or was asked for less."""
    calls = [call for step, call in record.calls if step.number < last.number]
    resumed = any(last.number < step.number <= sure for step, _ in record.calls)
    requests = (record.opening.text if record.opening else "", *(text for _, text in record.user_turns))
    narrowed = any(len(text) < _SHORT_REPLY and cue(name, text) for text in requests for name in _ASKS_FOR_LESS)
    if (
        not calls
        or resumed
        or record.ends_in_compaction
        or narrowed
        or _leaves_work(last.text)
        or is_foreign(last.text[:600])
    ):
        return True
    acted = max((step.number for step, call in record.calls if call.kind is not CallKind.ASK), default=0)
    answered_last = any(acted < step.number < last.number for step, _ in record.user_turns)
    only_asked = not earlier and requests[0].rstrip().endswith(("?", "？"))
    tests = select(Performed("test"), record).exact
    red = bool(tests) and any(hit.order == tests[-1].order for hit in select(Performed("test", "failed"), record).exact)
    unfinished = any(call.outcome is not Outcome.OK for call in calls[-2:])
    only_looked = bool(earlier) and all(map(only_looks, earlier)) and not select(Wrote(change="any"), record).exact
    all_clear = only_looked and len(last.text) < _SHORT_REPLY and cue("all-clear", last.text) is not None
    return answered_last or only_asked or red or unfinished or all_clear


def _leaves_work(reply: str) -> bool:
    """A long summary may say "already" or "I will" in passing; a short reply that does is about what is left."""
    return bool(cue("gives-up", reply[:600]) or (len(reply) < _SHORT_REPLY and cue("defers", reply)))


def has_flags(record: Record) -> bool:
    """Whether the user gave the skill a flag or a mode that, by the skill's own account, switches steps off."""
    flags = re.findall(r"(?<!\S)--[a-z][\w-]*", record.activation.arguments[:2000])
    flags += [f"`{word}`" for word in record.activation.arguments.split(maxsplit=3)[:2] if word.isalpha()]
    lines = record.activation.body.split("\n") if flags else ()
    named = ((flag, line) for line in lines for flag in flags if flag in line)
    return any(cue("switches-off" if flag[0] == "-" else "skips-steps", line) for flag, line in named)
