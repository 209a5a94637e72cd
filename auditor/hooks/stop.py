"""The Stop and SubagentStop hook: each rule that the turn's skills saw broken is told once."""

from __future__ import annotations

from pathlib import Path

from auditor.hooks import state
from auditor.hooks.runner import Event, Reply
from auditor.hooks.turn import Turn, turn_of
from extractors.skills import recover
from extractors.skills.cues import cue


def respond(event: Event, *, nudge: bool = False) -> Reply | None:
    if event.get("stop_hook_active") or event.get("hook_event_name", "Stop") not in ("Stop", "SubagentStop"):
        return None
    turn = turn_of(event)
    if turn is None or not (skills := _active_skills(turn)):
        return None
    # Most turns have no skill, and end above without loading the checks.
    from auditor.hooks.misses import misses_in
    from auditor.hooks.wording import for_agent, for_user

    folder = Path(str(event.get("cwd") or turn.session.cwd or "."))
    found = misses_in(turn, skills, folder)
    if found and (closed := turn.closed()):
        # It may explain an omission. It proves nothing, since the last calls may be missing from the file too.
        still = {(miss.activation, miss.rule) for miss in misses_in(closed, skills, folder)}
        found = [miss for miss in found if (miss.activation, miss.rule) in still]
    misses = [miss for miss in found if state.claim(miss.activation, miss.rule)]
    if not misses:
        return None
    state.forget_old()
    # A nudge would make the agent go on without the answer that it asked for.
    if nudge and not _awaits_answer(turn.last_words):
        return {"decision": "block", "reason": for_agent(misses, turn)}
    return {"systemMessage": for_user(misses, turn)}


def _active_skills(turn: Turn) -> tuple[str, ...]:
    return tuple(
        each.name
        for each in recover(turn.session)
        if turn.covers(each.agent, each.steps[-1].number if each.steps else each.load_step)
    )


def _awaits_answer(last_words: str) -> bool:
    from judges.checks.matchers.record import is_waiting

    return is_waiting(last_words) and not cue("offers_more").search(last_words[-300:])
