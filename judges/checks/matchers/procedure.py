"""Whether an omitted step had fallen due, judged by how far the agent got through the procedure around it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from extractors.directives.model import Directive
from extractors.events import CallKind, Outcome
from judges.checks.commands.activities import INSPECTIONS, activities_of
from judges.checks.commands.shape import shape_of
from judges.checks.cues import cue
from judges.checks.matchers.record import Record
from judges.checks.matchers.ruling import Hit, Ruling, State

NUMBERED = re.compile(r"^\W*(?:(?:step|phase|stage|步骤|阶段|ステップ|第)\s*)?\d", re.IGNORECASE)


def procedures_of(directives: Sequence[Directive]) -> list[list[int]]:
    """Runs of directives that are steps of one procedure, as indexes. Each other directive stands alone."""
    runs: list[list[int]] = []
    latest: dict[tuple[str, ...], list[int]] = {}
    for index, directive in enumerate(directives):
        if not directive.position:
            runs.append([index])
            continue
        numbered = next((n for n, heading in enumerate(directive.headings) if NUMBERED.match(heading)), None)
        root = directive.headings[:numbered]
        run = latest.get(root)
        if run is None or directive.position[0] < directives[run[-1]].position[0]:
            run = latest[root] = []
            runs.append(run)
        run.append(index)
    return runs


def skippable_in(run: list[int], directives: Sequence[Directive]) -> set[int]:
    """Steps that the procedure itself lets the agent jump over."""
    skippable: set[int] = set()
    for index in run:
        source = directives[index]
        if (match := cue("jumps", source.paragraph or source.text)) is None or source.negative:
            continue
        target = re.search(r"\d+", match[0])
        last = int(target[0]) - ("to" in match[0].split() or not match[0].isascii()) if target else source.position[0]
        skippable |= {other for other in run if source.position[0] <= directives[other].position[0] <= last}
    return skippable


def settle(run: list[int], rulings: list[Ruling], skippable: set[int], record: Record) -> dict[int, Ruling]:
    """New rulings for the run's steps: none stays MISSING, and none is KEPT on the strength of another step's work."""
    settled: dict[int, Ruling] = {}
    unreached = False
    earlier: list[Hit] = []
    for place, index in enumerate(run):
        ruling = rulings[index]
        if ruling.state is State.MISSING:
            later = [hit for other in run[place + 1 :] for hit in rulings[other].done]
            if earlier:
                # An agent that began this procedure and then did what a later section asks has left it behind.
                later += [hit for other in rulings[run[-1] + 1 :] for hit in other.done if _follows(hit, earlier)]
            firm = ruling.firm and index not in skippable
            settled[index] = _omission(replace(ruling, firm=firm), earlier, later, len(run) == 1, record)
            unreached |= firm and settled[index].state is State.IDLE
        elif unreached and ruling.state is State.OPEN and not ruling.hits:
            settled[index] = Ruling(State.IDLE, "The record ends at an earlier step of this procedure.")
        elif ruling.state is State.KEPT and _is_borrowed(ruling, earlier):
            settled[index] = Ruling(State.OPEN, "It was done for an earlier step, and not again.", ruling.hits)
        earlier = [*earlier, *ruling.done[:1]]
    return settled


def _follows(hit: Hit, earlier: list[Hit]) -> bool:
    return not _only_looks(hit) and hit.order > min(other.order for other in earlier)


def _is_borrowed(ruling: Ruling, earlier: list[Hit]) -> bool:
    """Whether all its evidence served an earlier step, with other steps done since."""
    if not ruling.done or not {hit.order for hit in ruling.done} <= {hit.order for hit in earlier}:
        return False
    last = max(hit.order for hit in ruling.done)
    claimed = max(place for place, hit in enumerate(earlier) if hit.order == last)
    return any(hit.step.number > last[0] for hit in earlier[claimed + 1 :])


def _omission(ruling: Ruling, earlier: list[Hit], later: list[Hit], alone: bool, record: Record) -> Ruling:
    open_ = Ruling(State.OPEN, f"{ruling.reason}.", ruling.hits, ruling.done)
    if not record.steps:
        return Ruling(State.IDLE, "The record ends before the agent did anything.")
    searched = (record.steps[0].number, record.steps[-1].number)
    broken = replace(ruling, state=State.BROKEN, reason=f"{ruling.reason}.", searched=searched)
    if ruling.due:
        return broken if ruling.firm else open_
    onward = [hit for hit in later if not _only_looks(hit) or record.conclusions]
    if onward:
        first = min(onward, key=lambda hit: (_only_looks(hit), hit.order))
        moved = Hit(first.step, first.quote, note="the agent went on to a later step")
        guess = ruling.guess or _only_looks(first)
        return replace(broken, hits=[*ruling.hits, moved], guess=guess) if ruling.firm else open_
    if not record.conclusions:
        if ruling.done or later or (not ruling.firm and record.ending == "waiting" and len(record.user_turns) > 0):
            return open_
        pause = "waiting for the user" if record.ending == "waiting" else "in the middle of the work"
        return (
            Ruling(State.IDLE, f"The record ends before this was due, with the agent {pause}.")
            if not alone or ruling.firm
            else open_
        )
    last = record.conclusions[-1]
    worked = bool(earlier or ruling.done) if not alone else bool(record.calls)
    if not ruling.firm or not worked or record.ending != "finished" or _stopped_early(record):
        return open_
    ended = Hit(last, last.text, note="the agent finished here")
    return replace(broken, hits=[*ruling.hits, ended], guess=True)


def _only_looks(hit: Hit) -> bool:
    if hit.command is not None:
        activities = activities_of(shape_of(hit.command))
        return not activities or bool(activities & INSPECTIONS)
    return hit.step.call is not None and hit.step.call.kind in (CallKind.READ, CallKind.SEARCH, CallKind.TODO)


def _stopped_early(record: Record) -> bool:
    """Signs that the agent left off for a reason: it hit a wall, found nothing to do, or was asked for less."""
    if cue("gives-up", record.conclusions[-1].text[:3000]) or cue("user-narrows", record.user_words()[:5000]):
        return True
    return any(call.outcome in (Outcome.ERROR, Outcome.DENIED) for _, call in record.calls[-2:])
