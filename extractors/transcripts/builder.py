"""Collects a reader's steps and puts them in their final order."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TypeVar

from extractors.errors import BadInputError
from extractors.events import MAIN, Action, Agent, CallKind, Session, Step
from extractors.limits import MAX_COMMAND_LENGTH
from extractors.regex import Regex
from extractors.transcripts.model import Transcript
from extractors.transcripts.records import Damage, is_too_deep, read_records, too_deep

T = TypeVar("T")

_CALL_KEYS = ("toolCalls", "callID", "call_id", "toolCallId", "tool_id", "command")
_GUEST = Regex(r"pwsh|[Pp]ower[Ss]hell|cmd(?: /|\.exe)")
_CHANGES = (Action.WRITE, Action.DELETE, Action.MOVE, Action.POSSIBLE_WRITE)


class SessionBuilder:
    """Add each agent's steps in that agent's order; agents may come in any order."""

    def __init__(self, transcript: Transcript) -> None:
        self.session = Session(transcript.id, transcript.harness, transcript.path)
        self._steps: dict[str, list[Step]] = {MAIN: []}
        self._lost_calls = 0

    def records(self, path: str | Path, record_type: type[T]) -> Iterator[T]:
        """`read_records`, with the file's damage noted on the session."""
        damage = Damage()
        yield from read_records(path, record_type, damage)
        self.session.warnings += damage.warnings()
        self.session.gaps |= bool(damage.lost)

    def add(self, step: Step) -> Step:
        if step.call is not None and is_too_deep(step.call.input):
            raise too_deep(f"{self.session.path}: the input of a tool call")
        self.steps_of(step.agent).append(step)
        return step

    def steps_of(self, agent: str = MAIN) -> list[Step]:
        """The live list of an agent's steps so far."""
        return self._steps.setdefault(agent, [])

    def user_command(self, line: str | None) -> None:
        if line and len(line) <= MAX_COMMAND_LENGTH:
            self.session.user_commands.append((next(reversed(self._steps[MAIN]), None), line))

    def agent(self, agent_id: str) -> Agent:
        """The subagent with this id, made on first use. Link it by `Agent.call` or by `Call.subagent`."""
        if agent_id not in self.session.agents:
            self.session.agents[agent_id] = Agent(agent_id)
        return self.session.agents[agent_id]

    def unknown(self, record_type: object, record: object = None) -> None:
        """Count a record that was not read. Give `record` too, in case it holds a tool call."""
        if isinstance(record, dict) and any(record.get(key) for key in _CALL_KEYS):
            self.unread_call()
        name = str(record_type or "(no type)")[:60]
        self.session.unknown_records[name] = self.session.unknown_records.get(name, 0) + 1

    def unread_call(self) -> None:
        self.warn("a record of an unknown type holds a tool call, which was not read", gap=True)

    def result_without_call(self) -> None:
        self._lost_calls += 1

    def warn(self, message: str, *, gap: bool = False) -> None:
        """Note something that could not be read; `gap` if it may have held steps."""
        if message not in self.session.warnings:
            self.session.warnings.append(message)
        self.session.gaps |= gap

    def build(self) -> Session:
        session = self.session
        self._link_agents()
        session.steps = self._ordered() if session.agents else self._steps[MAIN]
        if not session.steps:
            unknown = ", ".join(sorted(session.unknown_records)[:5])
            detail = f" (unknown record types: {unknown})" if unknown else ""
            raise EmptySessionError(f"{session.path}: no prompt, reply or tool call found in it{detail}")
        for number, step in enumerate(session.steps, 1):
            step.number = number
            if (call := step.call) is None:
                continue
            if call.kind is CallKind.SHELL:
                line = call.target
                may_host = "cmd" in line or "pwsh" in line or "hell" in line
                call.translated = call.dialect != "bash" or (may_host and _GUEST.search(line) is not None)
            if call.translated and not call.recorded:
                call.recorded = [effect for effect in call.effects if effect.action in _CHANGES]
            if len(call.target) > MAX_COMMAND_LENGTH and call.kind is CallKind.SHELL:
                limit = f"the limit of {MAX_COMMAND_LENGTH:,} characters"
                self.warn(f"{Path(session.path).name}: step {number}: a command over {limit} was not analysed")
        if lost := self._lost_calls:
            self.warn(f"the record lacks the calls behind {lost} tool result{'s' * (lost > 1)}", gap=True)
        return session

    def _link_agents(self) -> None:
        for agent_id in self._steps:
            if agent_id != MAIN:
                self.agent(agent_id)
        if not self.session.agents:
            return
        by_call = {agent.call: agent for agent in self.session.agents.values() if agent.call}
        for steps in self._steps.values():
            for step in steps:
                if (call := step.call) is None:
                    continue
                agent = by_call.get(call.id) or self.session.agents.get(call.subagent or "")
                if agent is not None and agent.id != step.agent and agent.call in (None, call.id):
                    agent.call, agent.parent = call.id, step.agent
                    call.subagent = call.subagent or agent.id

    def _ordered(self) -> list[Step]:
        followers = self._followers()
        ordered: list[Step] = []
        placed: set[str] = set()
        # Agents left over after the main one are those whose parents form a cycle.
        for root in (MAIN, *self._steps):
            stack = [] if root in placed else [iter(self._steps[root])]
            placed.add(root)
            while stack:
                if (step := next(stack[-1], None)) is None:
                    stack.pop()
                    continue
                ordered.append(step)
                for agent_id in reversed(followers.get(id(step), ())):
                    if agent_id not in placed:
                        placed.add(agent_id)
                        stack.append(iter(self._steps[agent_id]))
        return ordered

    def _followers(self) -> dict[int, list[str]]:
        """For each step, the agents placed after it: by their call, or else by when they started."""
        calls = {step.call.id: step for steps in self._steps.values() for step in steps if step.call}
        followers: dict[int, list[str]] = {}
        for agent in self.session.agents.values():
            if not (own := self._steps.get(agent.id)):
                continue
            anchor = calls.get(agent.call or "")
            if anchor is None and (started := own[0].time):
                candidates = reversed(self._steps.get(agent.parent) or self._steps[MAIN])
                anchor = next((step for step in candidates if step.time and step.time <= started), None)
            if anchor is not None:
                followers.setdefault(id(anchor), []).append(agent.id)
        return followers


class EmptySessionError(BadInputError):
    """A transcript with no steps. Stores hold many: a harness writes one whenever it is opened and closed."""
