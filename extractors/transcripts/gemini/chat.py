"""Turns a Gemini CLI chat file into steps."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import pairwise

from extractors.events import MAIN, Call, CallKind, Document, Outcome, Step, StepKind
from extractors.transcripts.builder import SessionBuilder
from extractors.transcripts.common.calls import CallIds, attached_file, mark_interrupted
from extractors.transcripts.common.fields import Json, absolute, between, mapping, mappings, string, texts, utc_time
from extractors.transcripts.gemini import tools

_CONTEXT_FILE = re.compile(r"^--- Context from: (.+) ---$", re.MULTILINE)
_OFFERED = "Activates a specialized agent skill by name (Available: "
_REFERENCED_FILES = "--- Content from referenced files ---"
_NOT_PROMPTS = ("<session_context>", "<hook_context>", "System: ", "I ran the following shell command:")
_END_OF_REPEATS: Json = {"type": "end-of-repeats"}


def messages_of(builder: SessionBuilder, rows: Iterable[Json]) -> list[Json]:
    """Each message as last written. Removals and rewinds are not applied, since that work was still done."""
    latest: dict[str, Json] = {}
    for index, row in enumerate(rows):
        if "type" in row:
            latest[string(row.get("id")) or f"row {index}"] = row
            _note_offer(builder, row)
        elif "messages" in row or "$set" in row:
            for place, message in enumerate(mappings((mapping(row.get("$set")) or row).get("messages"))):
                latest.setdefault(string(message.get("id")) or f"row {index}.{place}", message)
        elif "removeIds" in mapping(row.get("$patch")):
            latest[f"row {index}"] = _END_OF_REPEATS
        elif not row.keys() & {"sessionId", "$patch", "$rewindTo"}:
            builder.unknown(next(iter(row), None))
    return list(latest.values())


def _note_offer(builder: SessionBuilder, message: Json) -> None:
    for call in mappings(message.get("toolCalls")):
        if not builder.session.offered and (names := between(string(call.get("description")), _OFFERED, ")")):
            builder.session.offered = [name.strip("' ") for name in names.split(",")]


class Chat:
    def __init__(self, builder: SessionBuilder, agent: str, ids: CallIds) -> None:
        self._builder, self._agent, self._ids = builder, agent, ids
        self._steps = builder.steps_of(agent)
        self._message: Json = {}
        self._unanswered: dict[str, Call] = {}
        self._is_repeating = False

    def take_all(self, messages: list[Json]) -> None:
        for message in messages:
            self._take(message)

    def _take(self, message: Json) -> None:
        self._message = message
        kind = message.get("type")
        if kind == "gemini":
            self._reply(message)
        elif kind == "user":
            self._user(message)
        elif message is _END_OF_REPEATS:
            self._is_repeating = False
        elif kind == "info" and string(message.get("content")).startswith("Request cancelled"):
            mark_interrupted(self._steps)
        elif kind not in ("info", "warning", "error"):
            self._builder.unknown(kind, message)

    def _add(self, step: Step) -> None:
        message = self._message
        step.agent, step.time = self._agent, utc_time(message.get("timestamp"))
        step.model, name = string(message.get("model")) or None, string(message.get("id"))
        step.key = f"{name}:{len(self._steps)}" if name else None
        if step.kind in (StepKind.TEXT, StepKind.CALL):
            step.message = name or None
        self._builder.add(step)

    def _reply(self, message: Json) -> None:
        content = message.get("content")
        if isinstance(content, list) and not message.get("model") and not message.get("toolCalls"):
            return  # The harness wrote this into the history: a repeat of a reply, or a stand-in for one.
        self._is_repeating = False
        spoken = (
            content if isinstance(content, str) else [part for part in mappings(content) if not part.get("thought")]
        )
        if (text := "".join(texts(spoken))).strip():
            self._add(Step(StepKind.TEXT, text))
        for record in mappings(message.get("toolCalls")):
            self._call(record)

    def _call(self, record: Json) -> None:
        cwd, recorded_id = self._builder.session.cwd, string(record.get("id"))
        call = tools.gemini_call(
            self._ids.claim(recorded_id), string(record.get("name")), mapping(record.get("args")), cwd
        )
        if agent := string(record.get("agentId")):
            call.kind, call.subagent, call.target = CallKind.SUBAGENT, agent, call.target or call.tool
        self._add(Step(StepKind.CALL, call=call))
        results = [mapping(part.get("functionResponse")) for part in mappings(record.get("result"))]
        display = record.get("resultDisplay")
        if result := next(filter(None, results), None):
            self._settle(call, mapping(result.get("response")), display)
        elif record.get("status") in ("success", "error"):
            key = "output" if record["status"] == "success" else "error"
            self._settle(call, {key: "".join(texts(record.get("result"))) or string(display)}, display)
        else:
            self._unanswered[recorded_id] = call
        if record.get("status") == "cancelled" and call.outcome is not Outcome.DENIED:
            mark_interrupted(self._steps)

    def _settle(self, call: Call, response: Json, display: object) -> None:
        if "error" in response:
            tools.apply_error(call, string(response["error"]))
            return
        tools.apply_output(call, string(response.get("output")))
        tools.apply_display(call, display)
        if load := tools.loaded_skill(call, display):
            self._add(Step(StepKind.LOAD, load=load))
        elif call.tool == "read_many_files":
            for read in tools.files_shown(call):
                self._add(Step(StepKind.CALL, call=read))
        elif call.tool == "complete_task":
            result = call.input.get("result")
            if report := string(result) or "\n".join(texts(list(mapping(result).values()))):
                self._add(Step(StepKind.TEXT, report))

    def _user(self, message: Json) -> None:
        for part in mappings(message.get("content")):
            result = mapping(part.get("functionResponse"))
            if call := self._unanswered.pop(string(result.get("id")), None):
                self._settle(call, mapping(result.get("response")), None)
        parts = texts(message.get("content"))
        text = "".join(parts)
        if text.lstrip().startswith(("<session_context>", "<loaded_context>")):
            self._context(text)
            text = "" if text.startswith("<session_context>") else text.rpartition("</loaded_context>")[2]
        if "<state_snapshot>" in text and "displayContent" not in message:
            self._is_repeating = True
            self._add(Step(StepKind.COMPACTION, between(text, "<state_snapshot>", "</state_snapshot>") or text))
        elif text.strip() and not text.startswith(_NOT_PROMPTS):
            typed = "".join(texts(message.get("displayContent"))) or text.partition(_REFERENCED_FILES)[0]
            self._prompt(typed.strip(), parts)

    def _prompt(self, text: str, parts: list[str]) -> None:
        if self._is_repeating and any(step.kind is StepKind.PROMPT and step.text == text for step in self._steps):
            return
        command, _, arguments = text.partition(" ")
        load = self._steps[-1].load if self._steps else None
        if load and load.how == "tool" and command == f"/{load.name}":
            # The terminal records the user's command as a tool call, and before the prompt.
            del self._steps[-2:]
            load.how, load.call, load.arguments = "command", None, arguments
        else:
            load = None
        self._add(Step(StepKind.PROMPT, text, origin="user" if self._agent == MAIN else "parent"))
        if load:
            self._add(Step(StepKind.LOAD, load=load))
        for label, content in pairwise(parts):
            if label.startswith("\nContent from @") and label.endswith(":\n"):
                path, name = label[len("\nContent from @") : -2], self._ids.claim("attachment")
                self._add(
                    Step(StepKind.CALL, call=attached_file(name, "read_file", path, content, self._builder.session.cwd))
                )

    def _context(self, text: str) -> None:
        session = self._builder.session
        pieces = _CONTEXT_FILE.split(text)
        for name, rest in zip(pieces[1::2], pieces[2::2], strict=True):
            path = absolute(name, session.cwd)
            if all(known.path != path for known in session.instructions):
                session.instructions.append(Document(path, rest.partition("--- End of Context from: ")[0].strip()))
