"""Reads the call in a `PostToolUse` hook event, whose result is not yet in the transcript."""

from __future__ import annotations

import json
from typing import Any

from msgspec import Raw

from extractors.events import MAIN, CallKind, Outcome, Session, Step, StepKind
from extractors.transcripts.claude import calls as claude_calls
from extractors.transcripts.claude.results import settle
from extractors.transcripts.claude.rows import Block, Row
from extractors.transcripts.common.calls import make_call
from extractors.transcripts.common.fields import absolute, first_string, mapping, string

_PATCH_FAILED = ("apply_patch verification failed", "patch rejected", "Failed", "Exit code: 1")


def read_tool_event(event: dict[str, Any]) -> Session | None:
    """A session of one unnumbered step; None for any other event, and for a call that failed."""
    session_id, call_id, tool = (string(event.get(key)) for key in ("session_id", "tool_use_id", "tool_name"))
    response, given = event.get("tool_response"), mapping(event.get("tool_input"))
    if event.get("hook_event_name", "PostToolUse") != "PostToolUse" or not (session_id and call_id and tool):
        return None
    if mapping(response).get("success") is False or mapping(response).get("error"):
        return None
    cwd = absolute(string(event.get("cwd")))
    if tool == "apply_patch":
        if string(response).startswith(_PATCH_FAILED):
            return None
        call = make_call(call_id, tool, CallKind.EDIT, {"patch": first_string(given, "command", "patch", "input")}, cwd)
        call.outcome = Outcome.OK
    else:
        call = claude_calls.make_call(Block(id=call_id, name=tool, input=given), cwd)
        settle(call, Block(), Row(toolUseResult=Raw(json.dumps(response).encode())))
    agent, model = string(event.get("agent_id")), string(event.get("model"))
    # In a subagent, the event's model may be the main agent's.
    step = Step(StepKind.CALL, agent=agent or MAIN, model=None if agent else model or None, call=call)
    harness = "codex" if tool == "apply_patch" or "turn_id" in event else "claude-code"
    return Session(session_id, harness, string(event.get("transcript_path")), cwd, steps=[step])
