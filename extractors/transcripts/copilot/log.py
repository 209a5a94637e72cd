"""Turns Copilot CLI's events into steps."""

from __future__ import annotations

from collections.abc import Callable

from extractors.events import MAIN, Call, CallKind, Document, Load, Step, StepKind
from extractors.transcripts.builder import SessionBuilder
from extractors.transcripts.common.calls import CallIds, mark_interrupted, set_failed
from extractors.transcripts.common.fields import (
    Json,
    absolute,
    arguments,
    between,
    first_string,
    mapping,
    mappings,
    string,
    utc_time,
)
from extractors.transcripts.common.skill_text import skill_body, skill_directory
from extractors.transcripts.copilot import tools

_FAMILIES = frozenset(
    {"session", "assistant", "tool", "hook", "permission", "subagent", "system", "skill", "command", "commands"}
    | {"user_input", "elicitation", "exit_plan_mode", "external_tool", "pending_messages", "capabilities", "model"}
    | {"mcp", "sampling", "result"}
)
_SKILL_CONTEXT = '<skill-context name="'
_BASE_DIRECTORY = "Base directory for this skill: "
_SHELL_FOLLOWERS = ("read_bash", "write_bash", "read_powershell", "write_powershell")


class EventLog:
    def __init__(self, builder: SessionBuilder) -> None:
        self._builder, self._ids = builder, CallIds()
        self._event: Json = {}
        self._agent, self._cwd = MAIN, ""
        self._models: dict[str, str] = {}
        self._agents: dict[str, str] = {}
        self._open: dict[str, Step] = {}
        self._users_own: set[str] = set()
        self._shells: dict[str, Call] = {}
        self._handlers: dict[str, Callable[[Json], None]] = {
            "session.start": self._settings,
            "session.resume": self._settings,
            "session.model_change": self._settings,
            "session.context_changed": self._settings,
            "session.compaction_complete": self._compaction,
            "system.message": self._system_prompt,
            "user.message": self._prompt,
            "assistant.message": self._reply,
            "tool.user_requested": lambda data: self._users_own.add(string(data.get("toolCallId"))),
            "tool.execution_start": self._call,
            "tool.execution_complete": self._completion,
            "permission.completed": self._permission,
            "skill.invoked": self._skill,
            "subagent.started": self._subagent,
            "abort": lambda _: mark_interrupted(builder.steps_of(self._agent)),
        }

    def take(self, event: Json) -> None:
        kind, data = string(event.get("type")), mapping(event.get("data"))
        if handler := self._handlers.get(kind):
            # A subagent goes by the id of the call that started it, which is all that older releases record.
            own_id = string(event.get("agentId"))
            self._agent = string(data.get("parentToolCallId")) or self._agents.get(own_id, own_id) or MAIN
            self._event = event
            handler(data)
        elif kind.partition(".")[0] not in _FAMILIES:
            self._builder.unknown(kind, data)

    def _add(self, step: Step, part: str = "") -> Step:
        step.agent, step.model = self._agent, self._models.get(self._agent)
        step.time, name = utc_time(self._event.get("timestamp")), string(self._event.get("id"))
        step.key = f"{name}:{part}" if name else None
        if step.kind in (StepKind.TEXT, StepKind.CALL):
            step.message = string(mapping(self._event.get("data")).get("messageId")) or None
        return self._builder.add(step)

    def _settings(self, data: Json) -> None:
        session, context = self._builder.session, mapping(data.get("context")) or data
        self._cwd = absolute(string(context.get("cwd"))) or self._cwd
        session.cwd = session.cwd or self._cwd
        session.branch = session.branch or string(context.get("branch")) or None
        session.harness_version = session.harness_version or string(data.get("copilotVersion")) or None
        if model := first_string(data, "selectedModel", "newModel", "model"):
            self._models[self._agent] = model

    def _compaction(self, data: Json) -> None:
        if data.get("success") is not False:
            self._add(Step(StepKind.COMPACTION, string(data.get("summaryContent"))))

    def _system_prompt(self, data: Json) -> None:
        session, text = self._builder.session, string(data.get("content"))
        if self._agent != MAIN or session.instructions:
            return
        for number, block in enumerate(text.split("<custom_instruction>")[1:], 1):
            # The record holds each file's text, but not its name.
            body = block.partition("</custom_instruction>")[0].strip()
            session.instructions.append(Document(f"custom-instruction-{number}", body))

    def _prompt(self, data: Json) -> None:
        text = string(data.get("content"))
        if text.startswith(_SKILL_CONTEXT):
            self._skill_context(text)
        elif text.strip() and not text.lstrip().startswith(("<system_notification>", "<system_reminder>")):
            self._add(Step(StepKind.PROMPT, text, origin="user" if self._agent == MAIN else "parent"))

    def _reply(self, data: Json) -> None:
        self._settings(data)
        if (text := string(data.get("content"))).strip():
            self._add(Step(StepKind.TEXT, text))
        for request in mappings(data.get("toolRequests")):
            self._call(request)

    def _call(self, data: Json) -> None:
        """A call is recorded when the model asks for it, and again when it starts."""
        recorded_id = string(data.get("toolCallId"))
        if recorded_id in self._users_own:
            return
        if (step := self._open.get(recorded_id)) is None or "toolName" not in data:
            tool, given = first_string(data, "toolName", "name"), arguments(data.get("arguments"))
            call = tools.copilot_call(self._ids.claim(recorded_id), tool, given, self._cwd)
            step = self._open[recorded_id] = self._add(Step(StepKind.CALL, call=call), call.id)
        if step.call and data.get("mcpServerName"):
            step.call.kind, step.call.target = CallKind.MCP, step.call.tool

    def _permission(self, data: Json) -> None:
        step = self._open.get(string(data.get("toolCallId")))
        if step and step.call and (refuser := tools.refuser(string(mapping(data.get("result")).get("kind")))):
            set_failed(step.call, refuser)

    def _completion(self, data: Json) -> None:
        recorded_id = string(data.get("toolCallId"))
        step = self._open.pop(recorded_id, None)
        if step is None or (call := step.call) is None:
            if recorded_id not in self._users_own and recorded_id not in self._ids:
                self._builder.result_without_call()
            return
        step.model = step.model or string(data.get("model")) or None
        if shell := tools.apply_completion(call, data):
            self._shells[shell] = call
        elif call.tool in _SHELL_FOLLOWERS:
            command = self._shells.get(first_string(call.input, "shellId", "sessionId"))
            if command is not None and command.exit_code is None:
                tools.continue_shell(command, call.output)
        elif call.tool == "task_complete" and (summary := string(call.input.get("summary"))):
            self._add(Step(StepKind.TEXT, summary))

    def _subagent(self, data: Json) -> None:
        if name := string(data.get("toolCallId")):
            if own_id := string(self._event.get("agentId")):
                self._agents[own_id] = name
            agent = self._builder.agent(name)
            agent.type, agent.call = string(data.get("agentName")), name

    def _skill(self, data: Json) -> None:
        body, directory = skill_body(string(data.get("content"))), skill_directory(string(data.get("path")))
        self._load(Load(string(data.get("name")), body, "command", directory))

    def _skill_context(self, text: str) -> None:
        """The message that carries a skill to the model. It usually follows a `skill.invoked` with the same text."""
        name = between(text, _SKILL_CONTEXT, '"') or ""
        if not any(step.load and step.load.name == name for step in self._recent_steps()):
            body, directory = text.partition("\n")[2].rstrip().removesuffix("</skill-context>"), ""
            if body.startswith(_BASE_DIRECTORY):
                directory, _, body = body.removeprefix(_BASE_DIRECTORY).partition("\n")
            if body.lstrip().startswith("Related files"):
                body = body.lstrip().partition("\n\n")[2]
            self._load(Load(name, skill_body(body), "command", absolute(directory)))

    def _load(self, load: Load) -> None:
        for step in self._recent_steps():
            if step.call and step.call.kind is CallKind.SKILL and step.call.target.rpartition(":")[2] == load.name:
                load.how, load.call, self._agent = "tool", step.call.id, step.agent
                break
        self._add(Step(StepKind.LOAD, load=load))

    def _recent_steps(self) -> list[Step]:
        """The steps of each agent's last reply, newest first. Older releases do not say which agent loaded a skill."""
        recent: list[Step] = []
        for agent in (MAIN, *self._builder.session.agents) if self._agent == MAIN else (self._agent,):
            steps = self._builder.steps_of(agent)
            for step in reversed(steps):
                if step.kind is StepKind.PROMPT or (step.message and recent and _is_other_reply(step, recent[-1])):
                    break
                recent.append(step)
        return sorted(recent, key=lambda step: step.time or "", reverse=True)


def _is_other_reply(step: Step, later: Step) -> bool:
    return later.agent == step.agent and later.message not in (None, step.message)
