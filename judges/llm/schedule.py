"""The order of calls: evenly across sessions, and each prefix once before the calls that reuse it."""

from __future__ import annotations

import asyncio
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from extractors.directives.model import Strength
from judges.llm.caller import Caller
from judges.llm.cases import Case, Docket
from judges.llm.judge import Judge


@dataclass(slots=True)
class Hearing:
    """The cases of one first call."""

    docket: Docket
    cases: list[Case]
    turn: int = 0
    """How many hearings its session has had before it, with those of earlier runs."""


def hearings_of(dockets: Sequence[Docket], per_call: int) -> list[Hearing]:
    """One session's hearings, the most useful first: confirmations, then firm rules, from each skill in turn."""
    ranked = []
    for docket in dockets:
        waiting = [case for case in docket.cases if case.result is None]
        fresh = sorted((case for case in waiting if case.charge is None), key=_is_soft)
        groups = [[case] for case in waiting if case.charge]
        groups += [fresh[at : at + per_call] for at in range(0, len(fresh), per_call)]
        for place, group in enumerate(groups):
            ranked.append(((group[0].charge is None, _is_soft(group[0]), place), Hearing(docket, group)))
    hearings = [hearing for _, hearing in sorted(ranked, key=lambda pair: pair[0])]
    answered = sum(bool(case.result and case.result.judge) for docket in dockets for case in docket.cases)
    for turn, hearing in enumerate(hearings, answered // per_call):
        hearing.turn = turn
    return hearings


def in_turn(sessions: Sequence[Sequence[Hearing]]) -> list[Hearing]:
    return sorted((hearing for session in sessions for hearing in session), key=lambda hearing: hearing.turn)


async def hear_all(judge: Judge, caller: Caller, hearings: Sequence[Hearing], on_heard: Callable[[int], None]) -> None:
    """Hear them in order until the calls run out. The rest get no result."""
    # Few activations at a time, so that each prefix is used up before the provider forgets it.
    places = asyncio.Semaphore(caller.concurrency)

    async def hear(hearing: Hearing) -> None:
        await judge.hear(caller, hearing.docket, hearing.cases)
        hearing.docket.warm = True
        on_heard(len(hearing.cases))

    async def hear_docket(waiting: list[Hearing]) -> None:
        async def work() -> None:
            while waiting:
                await hear(waiting.pop(0))

        async with places:
            if not waiting[0].docket.warm:
                await hear(waiting.pop(0))
            await asyncio.gather(*(work() for _ in range(min(caller.concurrency, len(waiting)))))

    done = 0
    while done < len(hearings) and caller.remaining:
        # The first call goes alone, so that a bad key costs one. After it, half of what remains is held back for
        # second calls, so that a FAIL found early can still be confirmed.
        wave = hearings[done : done + (max(caller.remaining // 2, 1) if done else 1)]
        done += len(wave)
        by_docket: dict[Docket, list[Hearing]] = defaultdict(list)
        for hearing in wave:
            by_docket[hearing.docket].append(hearing)
        await asyncio.gather(*map(hear_docket, by_docket.values()))


def _is_soft(case: Case) -> bool:
    return case.directive.strength is Strength.SOFT
