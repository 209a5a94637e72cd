"""What `codex exec --json` prints."""

from __future__ import annotations

import shlex

from extractors.events import Call, CallKind, Outcome, Step, StepKind
from extractors.transcripts.builder import SessionBuilder
from extractors.transcripts.codex.tools import KINDS, event_call, shown_result
from extractors.transcripts.common.calls import CallIds, make_call
from extractors.transcripts.common.fields import Json, mapping, string, strings

_ITEM_EVENTS = frozenset({"item.started", "item.updated", "item.completed"})
_QUIET_EVENTS = frozenset({"turn.started", "turn.completed", "turn.failed", "error"})
_TOOLS = {"web_search": "web_search", "todo_list": "update_plan", "collab_tool_call": ""}


def read_stream(builder: SessionBuilder, paths: tuple[str, ...]) -> None:
    builder.warn("the output of `codex exec --json` lacks the prompt, skills named with $ and subagents' work")
    ids = CallIds()
    for path in paths:
        # An item is printed again as it progresses, and each run numbers its items from 0.
        items: dict[tuple[int, str], Json] = {}
        run = 0
        for row in builder.records(path, Json):
            kind = string(row.get("type"))
            if kind == "thread.started":
                run += 1
            elif kind in _ITEM_EVENTS:
                item = mapping(row.get("item"))
                items[run, string(item.get("id"))] = item
            elif kind not in _QUIET_EVENTS:
                builder.unknown(kind)
        for item in items.values():
            _add_item(builder, item, ids)


def _add_item(builder: SessionBuilder, item: Json, ids: CallIds) -> None:
    kind = string(item.get("type"))
    if kind == "agent_message":
        builder.add(Step(StepKind.TEXT, string(item.get("text"))))
    elif kind in ("command_execution", "file_change", "mcp_tool_call"):
        if kind == "command_execution":
            item = {**item, "command": _argv(string(item.get("command")))}
        call = event_call(ids.claim(item.get("id")), item, "")
        call.truncated = shown_result(call.output).truncated
        builder.add(Step(StepKind.CALL, call=call))
    elif kind in _TOOLS:
        builder.add(Step(StepKind.CALL, call=_other_call(ids.claim(item.get("id")), _TOOLS[kind], item)))
    elif kind not in ("reasoning", "error"):
        builder.unknown(f"item/{kind}", item)


def _other_call(call_id: str, tool: str, item: Json) -> Call:
    tool = tool or string(item.get("tool"))
    call = make_call(call_id, tool, KINDS.get(tool, CallKind.OTHER), item, "")
    outcomes = {"failed": Outcome.ERROR, "in_progress": Outcome.NO_RESULT}
    call.outcome = outcomes.get(string(item.get("status")), Outcome.OK)
    if call.kind is CallKind.SUBAGENT:
        call.subagent = next(iter(strings(item.get("receiver_thread_ids"))), None)
    return call


def _argv(line: str) -> list[str]:
    try:
        words = shlex.split(line)
    except ValueError:
        words = []
    return words if len(words) > 2 and words[-2].lower() in ("-c", "-lc", "-command") else ["sh", "-c", line]
