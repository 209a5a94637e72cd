"""Rows of a Codex rollout."""

import json

from tests.support.records import write_rows


def rollout(folder, rows, thread="t1", day="05", **meta):
    payload = {"id": thread, "cwd": "/work/shop", "timestamp": f"2026-01-{day}T10:00:00.000Z", **meta}
    rows = [{"type": "session_meta", "payload": payload}, *rows]
    first = meta.get("history_base", {}).get("end_ordinal_exclusive", 0)
    stamped = [
        {"timestamp": f"2026-01-{day}T10:00:{n:02}.000Z", "ordinal": n, **row} for n, row in enumerate(rows, first)
    ]
    return write_rows(folder / "sessions/2026/01" / day / f"rollout-{thread}.jsonl", stamped)


def item(kind, **fields):
    return {"type": "response_item", "payload": {"type": kind, **fields}}


def event(kind, **fields):
    return {"type": "event_msg", "payload": {"type": kind, **fields}}


def message(role, *parts, **fields):
    return item("message", role=role, content=[{"type": "input_text", "text": text} for text in parts], **fields)


def function(call_id, name, **given):
    return item("function_call", call_id=call_id, name=name, arguments=json.dumps(given))


def custom(call_id, name, text):
    return item("custom_tool_call", call_id=call_id, name=name, input=text)


def output(call_id, text):
    return item("function_call_output", call_id=call_id, output=text)


def exited(call_id, code, text=""):
    return output(call_id, f"Chunk ID: 1\nWall time: 1 seconds\nProcess exited with code {code}\nOutput:\n{text}")


def completed(kind, **fields):
    return event("item_completed", item={"type": kind, **fields})


def ran(command, code=0, text="", event_id="exec-1", **fields):
    argv = ["/bin/bash", "-c", command]
    return completed("CommandExecution", id=event_id, command=argv, exit_code=code, aggregated_output=text, **fields)


def printed(call_id, *pieces, status="completed"):
    """A script's output. A dict stands for a result that the script printed whole."""
    shown = [piece if isinstance(piece, str) else json.dumps(piece) for piece in pieces]
    parts = [
        {"type": "input_text", "text": text} for text in (f"Script {status}\nWall time 1 seconds\nOutput:\n", *shown)
    ]
    return item("custom_tool_call_output", call_id=call_id, output=parts)
