"""Sends each row of a session's files to the agent that it belongs to.

Subagents are stored in three ways: in files of their own, inside `progress` rows, or inline with `isSidechain`.
"""

from __future__ import annotations

from pathlib import Path
from typing import Any

from extractors.errors import BadInputError
from extractors.events import MAIN, Action, Call, CallKind, FileEffect, Outcome, Session, Step, StepKind
from extractors.transcripts.builder import SessionBuilder
from extractors.transcripts.claude.calls import skill_arguments
from extractors.transcripts.claude.conversation import Conversation, Shared
from extractors.transcripts.claude.rows import BOOKKEEPING, Message, Progress, Row, unpack
from extractors.transcripts.common.fields import absolute
from extractors.transcripts.model import Transcript
from extractors.transcripts.records import read_records


class SessionReader:
    def __init__(self, transcript: Transcript) -> None:
        self.transcript = transcript
        self.builder = SessionBuilder(transcript)
        self.session = self.builder.session
        self.shared = Shared(self.builder)
        self.conversations = {MAIN: Conversation(self.shared, MAIN)}
        self.agent_files = {agent_id_of(Path(file)): Path(file) for file in transcript.files[1:]}
        self._seen: set[tuple[str, Any]] = set()
        self._sidechains: dict[str | None, str] = {}
        self._relayed: set[str] = set()
        self._own_agent_id: str | None = None
        self._is_stream = False

    def read(self) -> Session:
        for row in self.builder.records(self.transcript.path, Row):
            self._route(row)
        for agent_id, path in self.agent_files.items():
            self._read_agent_file(agent_id, path)
        self._link_by_task()
        self._close_calls()
        session = self.builder.build()
        self._name_agents()
        if self._is_stream and not any(step.load for step in session.steps):
            self.builder.warn("`stream-json` output lacks the prompt and skills named with /: use --skill-file for one")
        return session

    def _route(self, row: Row) -> None:
        if row.type == "progress":
            if isinstance(row.data, Progress) and row.data.type in ("agent_progress", "skill_progress"):
                self._relay(row, row.data)
            return
        agent_id = self._agent_of(row) if row.isSidechain or row.parent_tool_use_id else MAIN
        # The first of each fact stands, and a row that brings none of the missing ones has nothing to add.
        session = self.session
        if agent_id == MAIN and (
            row.permissionMode or not (session.branch and session.harness_version and session.cwd)
        ):
            self._note_session_facts(row)
        self._dispatch(row, agent_id)

    def _dispatch(self, row: Row, agent_id: str) -> None:
        if row.uuid:
            # Rows are written again after some compactions, and a forked agent starts with its parent's.
            identity = (row.uuid, str(row.timestamp))
            if identity in self._seen:
                return
            self._seen.add(identity)
        kind = row.type if isinstance(row.type, str) else None
        if kind in BOOKKEEPING or kind == "progress":
            return
        if (conversation := self.conversations.get(agent_id)) is None:
            conversation = self.conversations[agent_id] = Conversation(self.shared, agent_id)
        if kind == "assistant" and isinstance(row.message, Message):
            conversation.assistant(row, row.message)
        elif kind == "user" and isinstance(row.message, Message):
            conversation.user(row, row.message)
        elif kind == "attachment" and row.attachment:
            conversation.attachment(row, row.attachment)
        elif kind == "system":
            self._is_stream |= row.subtype == "init"
            conversation.system(row)
        else:
            self.builder.unknown(kind)
            if isinstance(row.message, Message) and any(block.type == "tool_use" for block in row.message.blocks()):
                self.builder.unread_call()

    def _note_session_facts(self, row: Row) -> None:
        session = self.session
        if row.cwd and not session.cwd:
            session.cwd = absolute(row.cwd)
        if not session.harness_version and isinstance(version := row.version or row.claude_code_version, str):
            session.harness_version = version
        session.branch = session.branch or row.gitBranch or None
        session.permission_mode = session.permission_mode or row.permissionMode

    def _agent_of(self, row: Row) -> str:
        if row.parent_tool_use_id:
            parent = self.shared.calls.get(row.parent_tool_use_id)
            if parent and parent.kind is CallKind.SKILL and parent.outcome is Outcome.OK and not parent.subagent:
                return MAIN
            agent = self.builder.agent(row.agent_id or row.parent_tool_use_id)
            agent.call = agent.call or (parent.id if parent else None)
            return agent.id
        if row.agentId:
            if self._own_agent_id is None and not self.conversations[MAIN].steps:
                self._own_agent_id = row.agentId  # The user named a subagent's file.
            return MAIN if row.agentId == self._own_agent_id else row.agentId
        agent_id = self._sidechains.get(row.parentUuid) if row.parentUuid else None
        self._sidechains[row.uuid] = agent_id = agent_id or f"sidechain-{(row.uuid or '')[:8]}"
        return agent_id

    def _relay(self, row: Row, progress: Progress) -> None:
        agent_id = str(progress.agent_id or row.parentToolUseID)
        if row.parentToolUseID in self.shared.calls:
            agent = self.builder.agent(agent_id)
            agent.call = agent.call or row.parentToolUseID
        if agent_id not in self.agent_files and (inner := unpack(progress.message, Row)):
            inner.cwd, inner.timestamp = inner.cwd or row.cwd, inner.timestamp or row.timestamp
            self._relayed.add(agent_id)
            self._dispatch(inner, agent_id)

    def _read_agent_file(self, agent_id: str, path: Path) -> None:
        try:
            for row in self.builder.records(path, Row):
                self._dispatch(row, agent_id)
        except BadInputError as error:
            self.builder.warn(str(error), gap=True)
        if conversation := self.conversations.get(agent_id):
            meta = _meta_of(path)
            agent = self.builder.agent(agent_id)
            agent.type = str(meta.get("agentType") or "")
            if str(meta.get("toolUseId")) in self.shared.calls:
                agent.call = meta["toolUseId"]
            if meta.get("isBuiltIn") is False:
                agent.definition = conversation.system_prompt

    def _link_by_task(self) -> None:
        """Link each agent that no id links to the call whose prompt it was given."""
        linked = {agent.call for agent in self.session.agents.values()}
        waiting: dict[str, list[Call]] = {}
        for call in self.shared.calls.values():
            if call.kind is CallKind.SUBAGENT and not call.subagent and call.id not in linked:
                waiting.setdefault(str(call.input.get("prompt")).strip(), []).append(call)
        started = {call.subagent for call in self.shared.calls.values()}
        for agent_id, conversation in self.conversations.items():
            if agent_id == MAIN or agent_id in started or not conversation.steps:
                continue
            agent = self.builder.agent(agent_id)
            if agent.call is None and (calls := waiting.get(conversation.steps[0].text)):
                agent.call = calls.pop(0).id

    def _close_calls(self) -> None:
        for agent_id in self._relayed:
            self._add_final_report(agent_id)
        recorded = {agent_id for agent_id, conversation in self.conversations.items() if conversation.steps}
        linked = {agent.call for agent in self.session.agents.values() if agent.id in recorded}
        missing = 0
        for call in self.shared.calls.values():
            if call.outcome is Outcome.NO_RESULT and call.kind in (CallKind.WRITE, CallKind.EDIT) and call.target:
                call.recorded.append(FileEffect(Action.POSSIBLE_WRITE, absolute(call.target, call.cwd)))
            elif call.kind is CallKind.SUBAGENT or call.subagent:
                ran = call.outcome in (Outcome.OK, Outcome.BACKGROUND)
                missing += ran and call.id not in linked and call.subagent not in recorded
        for _ in self.shared.early_results:
            self.builder.result_without_call()
        if missing:
            self.builder.warn(f"the record lacks the steps of {missing} subagent{'s' * (missing > 1)}")

    def _add_final_report(self, agent_id: str) -> None:
        """`progress` rows stop before an agent's last words, which its parent's result holds."""
        steps = self.builder.steps_of(agent_id)
        call = self.shared.calls.get(self.builder.agent(agent_id).call or "")
        if call and call.outcome is Outcome.OK and call.output and steps and steps[-1].kind is not StepKind.TEXT:
            last = steps[-1]
            report = Step(StepKind.TEXT, call.output, agent=agent_id, model=last.model, time=last.time)
            report.key = f"{call.id}:report"
            self.builder.add(report)

    def _name_agents(self) -> None:
        for agent in self.session.agents.values():
            if (call := self.shared.calls.get(agent.call or "")) is None:
                continue
            if call.kind is CallKind.SUBAGENT:
                agent.type = agent.type or call.target
            elif call.kind is CallKind.SKILL and (steps := self.builder.steps_of(agent.id)):
                _mark_fork(steps[0], call)


def _mark_fork(first: Step, call: Call) -> None:
    if first.load:
        first.load.name, first.load.how = call.target, "fork"
        first.load.call, first.load.arguments = call.id, skill_arguments(call)


def agent_id_of(path: Path) -> str:
    return path.name.partition(".")[0].removeprefix("agent-")


def _meta_of(path: Path) -> dict[str, Any]:
    try:
        return next(iter(list(read_records(path.with_suffix(".meta.json"), dict[str, Any]))), {})
    except BadInputError:
        return {}
