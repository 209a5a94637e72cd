"""Turns the rows of one Codex thread into steps.

Most things are written twice: a response item is what the model saw, and an event is what happened.
Steps come from the items, and the events complete them.
"""

from __future__ import annotations

from zlib import crc32

from msgspec.structs import replace

from extractors.events import MAIN, Call, CallKind, Outcome, Step, StepKind
from extractors.lazy import lazy_pattern
from extractors.transcripts.builder import SessionBuilder
from extractors.transcripts.codex import messages, tools
from extractors.transcripts.codex.script import Script
from extractors.transcripts.common.calls import CallIds, make_call, mark_interrupted
from extractors.transcripts.common.fields import (
    Json,
    absolute,
    arguments,
    between,
    first_string,
    mapping,
    mappings,
    string,
    strings,
    texts,
    utc_time,
)

_QUIET_ROWS = frozenset(
    {"world_state", "token_usage_record", "inter_agent_communication", "inter_agent_communication_metadata"}
)
# What is typed next goes to a heredoc, another machine or another tree.
_LEAVES_THE_SHELL = lazy_pattern(r"<<(?!<)|\b(?:ssh|su|docker|kubectl) |\bcd (?:/tmp|~)")
_QUIET_ITEMS = frozenset(
    {"reasoning", "additional_tools", "ghost_snapshot", "compaction", "compaction_summary", "context_compaction"}
)
_CALL_ITEMS = frozenset({"function_call", "custom_tool_call", "local_shell_call", "tool_search_call"})
_OUTPUT_ITEMS = frozenset({"function_call_output", "custom_tool_call_output", "tool_search_output"})
_DONE_EVENTS = frozenset(
    {"exec_command_end", "patch_apply_end", "mcp_tool_call_end", "CommandExecution", "FileChange", "McpToolCall"}
)
_SPAWN_EVENTS = frozenset({"SubAgentActivity", "sub_agent_activity", "collab_agent_spawn_end"})


class Thread:
    def __init__(self, builder: SessionBuilder, agent: str, ids: CallIds) -> None:
        self._builder, self._agent, self._ids = builder, agent, ids
        self._steps = builder.steps_of(agent)
        self._cwd = ""
        self._model: str | None = None
        self._time: object = None
        self._turn = ""
        self._reply: str | None = None
        self._commands_have_events = False
        self._calls: dict[str, Call] = {}
        self._scripts: dict[str, Script] = {}
        self._processes: dict[str, Call] = {}
        self._unfinished: dict[str, Call] = {}
        self._left_folder: set[int] = set()
        self._lost_shells: set[int] = set()

    def take(self, row: Json) -> None:
        kind, payload = string(row.get("type")), row.get("payload")
        self._time = row.get("timestamp")
        if not isinstance(payload, dict):
            # The first releases wrote bare items, after a header with no type.
            if kind:
                self._item(row, {})
        elif kind == "response_item":
            self._item(payload, mapping(row.get("metadata")))
        elif kind == "event_msg":
            self._event(payload)
        elif kind in ("turn_context", "session_meta"):
            self._settings(payload)
        elif kind == "compacted":
            self._compaction(string(payload.get("message")))
        elif kind not in _QUIET_ROWS:
            self._builder.unknown(kind, payload)

    def finish(self) -> None:
        for name in list(self._scripts):
            self._close_script(name)

    def _settings(self, payload: Json) -> None:
        self._cwd = absolute(string(payload.get("cwd"))) or self._cwd
        self._model = string(payload.get("model")) or self._model
        self._commands_have_events |= payload.get("history_mode") == "paginated"
        if self._agent == MAIN and (policy := string(payload.get("approval_policy"))):
            self._builder.session.permission_mode = policy

    def _add(self, step: Step, key: str = "") -> Step:
        step.agent, step.model, step.time = self._agent, self._model, utc_time(self._time)
        step.key = key or f"{self._turn}:{len(self._steps)}:{crc32(step.text.encode(errors='replace')):x}"
        if step.kind in (StepKind.TEXT, StepKind.CALL):
            step.message = self._reply = self._reply or step.key
        else:
            self._reply = None
        return self._builder.add(step)

    def _item(self, item: Json, metadata: Json) -> None:
        kind = string(item.get("type"))
        if kind in _CALL_ITEMS:
            self._call(kind, item)
        elif kind in _OUTPUT_ITEMS:
            self._output(string(item.get("call_id")), item.get("output"))
        elif kind == "message":
            self._message(item, metadata)
        elif kind == "agent_message":
            self._task(item)
        elif kind in ("web_search_call", "image_generation_call"):
            name = self._ids.claim(item.get("id") or kind)
            call_kind = CallKind.WEB if kind == "web_search_call" else CallKind.OTHER
            call = make_call(name, kind.removesuffix("_call"), call_kind, mapping(item.get("action")), self._cwd)
            call.outcome = Outcome.ERROR if item.get("status") == "failed" else Outcome.OK
            self._add(Step(StepKind.CALL, call=call), string(item.get("id")))
        elif kind not in _QUIET_ITEMS:
            self._builder.unknown(f"response_item/{kind}", item)

    def _message(self, item: Json, metadata: Json) -> None:
        role, content = item.get("role"), item.get("content")
        if role == "assistant":
            text = messages.as_shown("\n".join(texts(content)))
            if text.strip() and not metadata.get("compaction_output"):
                self._add(Step(StepKind.TEXT, text, midway=item.get("phase") == "commentary"), string(item.get("id")))
            return
        labels = strings(mapping(item.get("internal_chat_message_metadata_passthrough")).get("content_item_kinds"))
        parts = [string(part.get("text")) for part in mappings(content)] or texts(content)
        typed: list[str] = []
        for index, text in enumerate(parts):
            if load := messages.delivered_skill(text):
                self._add(Step(StepKind.LOAD, load=load))
            elif (feedback := messages.hook_feedback(text)) is not None:
                self._add(Step(StepKind.PROMPT, feedback, origin="hook"))
            elif role != "user" or messages.is_injected(text, labels[index] if len(labels) == len(parts) else ""):
                self._context(text)
            elif text.strip():
                typed.append(text)
        if typed:
            origin = "user" if self._agent == MAIN else "parent"
            self._add(Step(StepKind.PROMPT, messages.as_typed("\n".join(typed)), origin=origin), string(item.get("id")))

    def _context(self, text: str) -> None:
        session = self._builder.session
        if self._agent != MAIN:
            return
        if text.startswith("<user_shell_command>"):
            self._builder.user_command((between(text, "<command>", "</command>") or "").strip())
        session.offered += [name for name in messages.offered_skills(text) if name not in session.offered]
        document = messages.instruction_file(text, self._cwd)
        if document and all(known.path != document.path for known in session.instructions):
            session.instructions.append(document)

    def _task(self, item: Json) -> None:
        header, _, task = "".join(texts(item.get("content"))).partition("Payload:\n")
        if header.startswith("Message Type: NEW_TASK"):
            self._add(Step(StepKind.PROMPT, task or "(the task is encrypted)", origin="parent"), string(item.get("id")))

    def _compaction(self, summary: str) -> None:
        last = self._steps[-1] if self._steps else None
        if last and last.kind is StepKind.TEXT and summary.rstrip().endswith("\n" + last.text.strip()):
            self._steps.pop()  # The summary was first written as a reply.
        self._add(Step(StepKind.COMPACTION, summary))

    def _call(self, kind: str, item: Json) -> None:
        recorded_id = first_string(item, "call_id", "id")
        tool, namespace = string(item.get("name")) or kind.removesuffix("_call"), string(item.get("namespace"))
        if namespace.startswith("mcp__") or namespace == "web":
            tool = f"{namespace.rstrip('_')}__{tool.lstrip('_')}"
        is_script = kind == "custom_tool_call" and tool == "exec"
        asked = item.get("arguments") or item.get("input") or item.get("action")
        given = {"input": string(asked)} if is_script else arguments(asked)
        call = self._calls[recorded_id] = tools.codex_call(self._ids.claim(recorded_id), tool, given, self._cwd)
        if tool == "send_message_to_user_async" and (words := string(given.get("message")).strip()):
            self._add(Step(StepKind.TEXT, words))
        step = self._add(Step(StepKind.CALL, call=call), recorded_id)
        if is_script:
            self._close_script(recorded_id)
            self._scripts[recorded_id] = Script(step, call)

    def _output(self, recorded_id: str, output: object) -> None:
        self._reply = None
        pieces = texts(output.get("content") if isinstance(output, dict) else output)
        if (call := self._calls.get(recorded_id)) is None:
            # A subagent may open with the result of the call that started it.
            if self._steps:
                self._builder.result_without_call()
            return
        if call.tool == "wait" and (cell := string(call.input.get("cell_id"))):
            recorded_id = next((name for name, script in self._scripts.items() if script.cell == cell), "")
            call.outcome = Outcome.OK
        if script := self._scripts.get(recorded_id):
            script.add_output(pieces)
            if not script.cell:
                self._close_script(recorded_id)
            return
        text = "\n".join(pieces)
        if result := tools.parse_result(text):
            tools.apply_result(call, result)
            self._follow_process(call, result)
        else:
            tools.apply_message(call, text)
        if call.kind is CallKind.SUBAGENT:
            call.subagent = call.subagent or string(arguments(text).get("agent_id")) or None

    def _follow_process(self, call: Call, result: tools.Result) -> None:
        """A long command goes on in `write_stdin` calls, whose output and exit code are its own."""
        if call.tool != "write_stdin":
            if result.process:
                self._processes[result.process] = call
            return
        call.outcome = Outcome.OK
        if (command := self._processes.get(str(call.input.get("session_id")))) is not None:
            tools.apply_result(command, result)
            if call.target and tools.is_live_shell(command):
                self._typed(call, command)

    def _typed(self, call: Call, shell: Call) -> None:
        """Lines typed into a live shell are commands, whose exit the record does not show."""
        lines = call.target.rpartition("\x03")[2].replace("\r\n", "\n").replace("\r", "\n").rpartition("\n")[0]
        if not lines.strip() or id(shell) in self._lost_shells:
            return
        if _LEAVES_THE_SHELL.search(lines):
            self._lost_shells.add(id(shell))
        call.kind, call.target, call.outcome = CallKind.SHELL, lines, Outcome.BACKGROUND
        call.cwd = "" if id(shell) in self._left_folder else shell.cwd
        call.dialect = tools.dialect_of(shell.target.split()[0])
        if any(command.program in ("cd", "pushd") for command in call.script.commands):
            self._left_folder.add(id(shell))

    def _close_script(self, name: str) -> None:
        if (script := self._scripts.pop(name, None)) is None:
            return
        calls = script.calls(commands_have_events=self._commands_have_events)
        for call, result in script.processes:
            self._follow_process(call, result)
        for call in calls:
            if call.kind is CallKind.SHELL and call.outcome in (Outcome.NO_RESULT, Outcome.BACKGROUND):
                self._unfinished[call.target] = call
        if script.unaccounted:
            self._builder.warn("a script may have run commands that the record does not name", gap=True)
        first = script.step
        first.call = calls[0]
        if calls[1:]:
            place = next(index for index in reversed(range(len(self._steps))) if self._steps[index] is first) + 1
            more = enumerate(calls[1:], 2)
            self._steps[place:place] = [replace(first, call=call, key=f"{first.key}#{n}") for n, call in more]

    def _event(self, event: Json) -> None:
        if event.get("type") == "item_completed":
            event = mapping(event.get("item"))
        kind = string(event.get("type"))
        if kind in _DONE_EVENTS:
            self._done(event)
        elif kind in _SPAWN_EVENTS:
            call = self._calls.get(first_string(event, "call_id", "event_id", "id"))
            if call is not None and call.kind is CallKind.SUBAGENT:
                call.subagent = first_string(event, "agent_thread_id", "new_thread_id") or call.subagent
        elif kind in ("task_started", "turn_started"):
            self._turn, self._reply = string(event.get("turn_id")), None
        elif kind == "turn_aborted" and event.get("reason") in ("interrupted", None):
            mark_interrupted(self._steps)

    def _done(self, event: Json) -> None:
        if string(event.get("source")) in ("user_shell", "unified_exec_interaction"):
            return
        recorded_id = first_string(event, "call_id", "id")
        if (known := self._calls.get(recorded_id)) is not None and recorded_id not in self._scripts:
            tools.apply_event(known, event)
            return
        call = tools.event_call("", event, self._cwd)
        if (earlier := self._started_earlier(call, str(event.get("process_id")))) is not None:
            tools.apply_event(earlier, event)
        elif self._scripts:
            next(reversed(self._scripts.values())).reported.append(call)
        else:
            call.id = self._ids.claim(recorded_id)
            self._add(Step(StepKind.CALL, call=call), recorded_id)

    def _started_earlier(self, reported: Call, process: str) -> Call | None:
        """Events are written on completion, so a slow command's comes during a later script."""
        if reported.kind is not CallKind.SHELL:
            return None
        call = self._processes.get(process)
        if call is not None and call.target == reported.target:
            self._unfinished.pop(call.target, None)
            return call
        call = self._unfinished.get(reported.target)
        if call is None or call.outcome is not Outcome.NO_RESULT:
            return None
        if any(reported.target in string(script.call.input["input"]) for script in self._scripts.values()):
            return None  # The running script asks for the same command again.
        return self._unfinished.pop(reported.target)
