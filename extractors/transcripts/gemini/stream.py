"""What `gemini --output-format stream-json` prints."""

from __future__ import annotations

from collections.abc import Iterable

from extractors.events import Call, CallKind, Outcome, Step, StepKind
from extractors.transcripts.builder import SessionBuilder
from extractors.transcripts.common.calls import CallIds
from extractors.transcripts.common.fields import Json, mapping, string, utc_time
from extractors.transcripts.gemini import tools


def read_stream(builder: SessionBuilder, rows: Iterable[Json]) -> None:
    builder.warn("the stream-json output of Gemini CLI lacks skill bodies, exit codes and subagents' work")
    ids, steps = CallIds(), builder.steps_of()
    calls: dict[str, Call] = {}
    model, previous = None, None
    for row in rows:
        kind, time = row.get("type"), utc_time(row.get("timestamp"))
        text, recorded_id = string(row.get("content")), string(row.get("tool_id"))
        if kind == "init":
            model = string(row.get("model")) or None
        elif kind == "message" and row.get("role") == "user":
            builder.add(Step(StepKind.PROMPT, text, time=time))
        elif kind == previous == "message" and row.get("delta") and steps[-1].kind is StepKind.TEXT:
            steps[-1].text += text
        elif kind == "message":
            builder.add(Step(StepKind.TEXT, text, model=model, time=time))
        elif kind == "tool_use":
            call = tools.gemini_call(
                ids.claim(recorded_id), string(row.get("tool_name")), mapping(row.get("parameters")), ""
            )
            calls[recorded_id] = call
            builder.add(Step(StepKind.CALL, call=call, model=model, time=time))
        elif kind == "tool_result" and recorded_id in calls:
            _settle(calls[recorded_id], row)
            if load := tools.loaded_skill(calls[recorded_id], row.get("output")):
                builder.add(Step(StepKind.LOAD, load=load, model=model, time=time))
        elif kind == "tool_result":
            builder.result_without_call()
        elif kind not in ("result", "error"):
            builder.unknown(kind, row)
        previous = kind


def _settle(call: Call, result: Json) -> None:
    output = string(result.get("output"))
    if result.get("status") != "success":
        tools.apply_error(call, string(mapping(result.get("error")).get("message")) or output)
    elif call.kind is CallKind.SHELL and output.startswith("Command moved to background"):
        call.outcome, call.output = Outcome.BACKGROUND, output
    else:
        # This is what the terminal would show, which for a read is not the file.
        call.outcome, call.output = Outcome.OK, "" if call.kind is CallKind.READ else output
