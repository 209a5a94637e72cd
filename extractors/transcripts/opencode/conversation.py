"""Turns the messages of one opencode session, of either product line, into steps."""

from __future__ import annotations

from itertools import pairwise

from extractors.events import MAIN, Action, Call, CallKind, FileEffect, Load, Outcome, Step, StepKind
from extractors.transcripts.builder import SessionBuilder
from extractors.transcripts.common.calls import CallIds, attached_file, mark_interrupted, set_exit
from extractors.transcripts.common.fields import (
    Json,
    absolute,
    arguments,
    between,
    first_string,
    integer,
    mapping,
    mappings,
    string,
    strings,
    utc_time,
)
from extractors.transcripts.common.skill_text import skill_body
from extractors.transcripts.opencode.skills import WRAPPER, command_skill, wrapped_skill
from extractors.transcripts.opencode.tools import file_text, loaded_skill, tool_calls

_QUIET_PARTS = frozenset({"reasoning", "step-start", "step-finish", "snapshot", "retry", "file", "agent"})
_QUIET_MESSAGES = frozenset({"system", "shell", "agent-switched", "model-switched", "location-switched"})
_ATTACHMENT = "Called the Read tool with the following input: "
_USER_SHELL = "The following tool was executed by the user"
_SUBAGENT_PREAMBLE = "You are a subagent spawned by another session.\n"


class Conversation:
    def __init__(self, builder: SessionBuilder, agent: str, cwd: str, ids: CallIds) -> None:
        self._builder, self._agent, self._cwd, self._ids = builder, agent, cwd, ids
        self._steps = builder.steps_of(agent)
        self._info: Json = {}
        self._root = cwd
        self._first_step = 0
        self._is_users_command = False
        self._background: dict[str, Call] = {}

    def take(self, message: Json) -> None:
        """opencode 1 has `{info, parts}`; opencode 2 has flat messages of several types."""
        self._info = info = mapping(message.get("info")) or message
        self._first_step = len(self._steps)
        kind = first_string(info, "role", "type")
        if kind == "assistant":
            self._reply(mappings(message.get("parts") or message.get("content")))
        elif kind == "user":
            self._prompt(message)
        elif kind == "skill":
            name, text = first_string(info, "name", "skill"), string(info.get("text"))
            self._add(Step(StepKind.LOAD, load=Load(name, skill_body(text), "command")))
        elif kind == "compaction":
            if info.get("status") in ("completed", None):
                self._add(Step(StepKind.COMPACTION, string(info.get("summary"))))
        elif kind == "synthetic":
            self._background_exit(mapping(info.get("metadata")), string(info.get("text")))
        elif kind == "idle":
            if info.get("outcome") == "interrupted":
                mark_interrupted(self._steps)
        elif kind not in _QUIET_MESSAGES:
            self._builder.unknown(kind)

    def _add(self, step: Step, started: object = None) -> None:
        info = self._info
        created = mapping(info.get("time")).get("created")
        step.agent, step.time = self._agent, utc_time(started or created)
        step.model = string(info.get("modelID")) or first_string(mapping(info.get("model")), "modelID", "id") or None
        if step.kind in (StepKind.TEXT, StepKind.CALL):
            step.message = string(info.get("id")) or None
        if created:
            # A fork gives the messages new ids, but keeps their times.
            step.key = f"{created}:{step.kind}:{len(self._steps)}"
        self._builder.add(step)

    def _prompt(self, message: Json) -> None:
        parts = mappings(message.get("parts"))
        typed = [string(message.get("text"))]
        injected: list[str] = []
        for part in parts:
            kind = string(part.get("type"))
            if kind == "text" and not part.get("ignored"):
                (injected if part.get("synthetic") else typed).append(string(part.get("text")))
            elif kind == "subtask":
                typed.append(string(part.get("prompt")))
            elif kind == "compaction":
                self._add(Step(StepKind.COMPACTION))
            elif kind != "text" and kind not in _QUIET_PARTS:
                self._builder.unknown(f"part/{kind}", part)
        self._is_users_command = _USER_SHELL in injected
        loads = [wrapped_skill(text, "message") for text in (*typed, *injected) if text.startswith(WRAPPER)]
        text = "\n".join(text for text in typed if text and not text.startswith(WRAPPER))
        if load := command_skill(text):
            loads.append(load)
            text = f"/{load.name} {load.arguments}".rstrip()
        for skill in mappings(message.get("skills")):
            loads.append(wrapped_skill(string(skill.get("text")), "command", first_string(skill, "name", "id")))
        if text.strip():
            origin = "user" if self._agent == MAIN else "parent"
            self._add(Step(StepKind.PROMPT, text.removeprefix(_SUBAGENT_PREAMBLE), origin=origin))
        for load in loads:
            self._add(Step(StepKind.LOAD, load=load))
        self._attachments(injected)

    def _attachments(self, injected: list[str]) -> None:
        shown = {
            first_string(arguments(notice.removeprefix(_ATTACHMENT)), "filePath", "path"): text
            for notice, text in pairwise(injected)
            if notice.startswith(_ATTACHMENT) and not text.startswith("Read tool failed")
        }
        for path, text in shown.items():
            content, is_cut = file_text(text)
            call = attached_file(self._ids.claim("attachment"), "read", path, content, self._cwd)
            call.truncated = is_cut
            self._add(Step(StepKind.CALL, call=call))

    def _reply(self, parts: list[Json]) -> None:
        info = self._info
        if self._is_users_command:
            self._is_users_command = False
            for part in parts:
                self._builder.user_command(string(mapping(mapping(part.get("state")).get("input")).get("command")))
            return
        if info.get("summary") is True:
            self._summary("\n".join(string(part.get("text")) for part in parts if part.get("type") == "text"))
            return
        place = mapping(info.get("path"))
        self._cwd = absolute(string(place.get("cwd"))) or self._cwd
        changed = strings(mapping(info.get("snapshot")).get("files"))
        for part in parts:
            kind = string(part.get("type"))
            if kind == "tool":
                self._tool(part)
            elif kind == "text":
                if (text := string(part.get("text"))).strip() and not part.get("synthetic"):
                    self._add(Step(StepKind.TEXT, text), mapping(part.get("time")).get("start"))
            elif kind == "patch":
                changed += strings(part.get("files"))
            elif kind not in _QUIET_PARTS:
                self._builder.unknown(f"part/{kind}", part)
        if changed:
            self._credit_changes(changed)
        if first_string(mapping(info.get("error")), "name", "type") in ("MessageAbortedError", "aborted"):
            mark_interrupted(self._steps)

    def _summary(self, text: str) -> None:
        if self._steps and self._steps[-1].kind is StepKind.COMPACTION:
            self._steps[-1].text = text
        else:
            self._add(Step(StepKind.COMPACTION, text))

    def _tool(self, part: Json) -> None:
        state = mapping(part.get("state"))
        started = mapping(state.get("time")).get("start") or mapping(part.get("time")).get("created")
        call_id = self._ids.claim(first_string(part, "callID", "id"))
        for call in tool_calls(call_id, first_string(part, "tool", "name"), state, self._cwd):
            self._add(Step(StepKind.CALL, call=call), started)
            if load := loaded_skill(call, state):
                self._add(Step(StepKind.LOAD, load=load), started)
            elif call.outcome is Outcome.BACKGROUND:
                self._background[string(mapping(state.get("metadata")).get("shellID"))] = call
            elif call.kind is CallKind.SKILL and not self._builder.session.offered:
                offered = between(call.output + "\n", "Available skills: ", "\n") or "none"
                self._builder.session.offered = [] if offered == "none" else offered.split(", ")

    def _credit_changes(self, changed: list[str]) -> None:
        """A snapshot names what changed during a reply, not who changed it, so a command only possibly did."""
        calls = [step.call for step in self._steps[self._first_step :] if step.call]
        commands = [call for call in calls if call.kind is CallKind.SHELL and call.outcome is not Outcome.DENIED]
        if commands and all(call.kind is not CallKind.SUBAGENT for call in calls):
            edited = {effect.path for call in calls for effect in call.recorded if effect.action is not Action.READ}
            paths = (absolute(name, self._root) for name in changed)
            commands[-1].recorded += [FileEffect(Action.POSSIBLE_WRITE, path) for path in paths if path not in edited]

    def _background_exit(self, metadata: Json, text: str) -> None:
        code = integer(metadata.get("exit"))
        if code is not None and (call := self._background.pop(string(metadata.get("shellID")), None)):
            set_exit(call, code)
            output = text.partition('">\n')[2].removesuffix("\n</shell>")
            call.output = output.removesuffix(f"\n\nExited with code {code}")
