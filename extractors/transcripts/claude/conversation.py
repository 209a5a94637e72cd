"""Reads one agent's rows, in file order, into steps."""

from __future__ import annotations

from typing import Any

from msgspec import Struct

from extractors.events import MAIN, Call, CallKind, Document, Load, Outcome, Step, StepKind
from extractors.transcripts.builder import SessionBuilder
from extractors.transcripts.claude import markup, results
from extractors.transcripts.claude.calls import make_call, skill_arguments
from extractors.transcripts.claude.markup import tag
from extractors.transcripts.claude.rows import Attachment, Block, Message, Row, loose, strings
from extractors.transcripts.common.calls import attached_file
from extractors.transcripts.common.fields import absolute, mapping, mappings, string, utc_time

ATTACHED = "attachment"
POLLS = frozenset({"TaskOutput", "BashOutput", "AgentOutputTool"})
LOCAL_COMMANDS = frozenset({"/compact", "/context", "/cost", "/exit", "/model", "/status"})


class Shared(Struct):
    """What all the agents of one session have in common."""

    builder: SessionBuilder
    calls: dict[str, Call] = {}
    tasks: dict[str, Call] = {}
    """Calls that went to the background, by task id."""
    early_results: dict[str, tuple[Block, Row]] = {}
    """Results whose call has not been seen. A fast one is sometimes written first."""


class Expected(Struct):
    """A skill that was invoked and whose body has not arrived yet."""

    name: str
    how: str
    arguments: str = ""
    call: str | None = None
    row: Row | None = None
    """The row of a command that is a prompt only if a body follows; `/clear` and its like have none."""


class Conversation:
    def __init__(self, shared: Shared, agent: str) -> None:
        self.shared = shared
        self.session = shared.builder.session
        self.agent = agent
        self.steps = shared.builder.steps_of(agent)
        self.expected: list[Expected] = []
        self.system_prompt: str | None = None
        self._compaction: Step | None = None
        self._latest_load: Load | None = None

    def assistant(self, row: Row, message: Message) -> None:
        if message.model == "<synthetic>":
            return  # API errors and placeholders, not the agent's words.
        if self.expected:
            self._give_up_on_bodies(row)
        for index, block in enumerate(message.blocks()):
            if block.type == "tool_use":
                call = make_call(block, self._cwd(row))
                self.shared.calls[call.id] = call
                self._add(Step(StepKind.CALL, model=message.model, message=message.id, call=call), row, index)
                if call.id in self.shared.early_results:
                    self._result(*self.shared.early_results.pop(call.id))
            elif block.type == "text" and block.text and (text := block.text.strip()):
                midway = message.stop_reason == "tool_use"
                self._add(Step(StepKind.TEXT, text, model=message.model, message=message.id, midway=midway), row, index)

    def user(self, row: Row, message: Message) -> None:
        texts = []
        for block in message.blocks():
            if block.type == "tool_result":
                self._result(block, row)
            elif block.type == "text" and block.text:
                texts.append(block.text)
            elif block.type == "image" and not row.isMeta:
                texts.append("[image]")
        if len(texts) > 1 and texts[0].startswith((*markup.COMMAND_TAGS, markup.INTERRUPTED)):
            self._user_text(texts.pop(0), row)
        if texts:
            self._user_text("\n".join(texts), row)

    def system(self, row: Row) -> None:
        if row.subtype == "compact_boundary":
            self._compaction = self._add(Step(StepKind.COMPACTION), row)
        elif row.subtype == "local_command":
            self._drop_commands()
        elif row.subtype == "init":
            self._offer(strings(row.skills))
        elif row.subtype == "task_notification":
            summary = row.summary if isinstance(row.summary, str) else None
            self._finish_task(str(row.tool_use_id), str(row.task_id), str(row.status), summary, None)

    def attachment(self, row: Row, attachment: Attachment) -> None:
        match attachment.type:
            case "queued_command":
                text = "\n".join(strings(attachment.prompt))
                if attachment.command_mode in (None, "prompt") or text.startswith(markup.NOTIFICATIONS):
                    self._user_text(text, row)
            case "hook_additional_context" | "hook_success":
                self._hook_output(row, attachment)
            case "file":
                self._attached(row, attachment)
            case "skill_listing":
                self._offer(offered_in(attachment))
            case "invoked_skills" if self._compaction:
                whole = (
                    s for s in mappings(attachment.skills) if not str(s.get("content")).endswith(markup.CUT_ON_RESTORE)
                )
                self._compaction.restored += tuple(str(skill.get("name")) for skill in whole)
            case "instructions":
                self._instructions(mappings(attachment.files))
            case "nested_memory":
                self._instructions(mappings([loose(attachment.content)]), self.steps[-1] if self.steps else None)
            case "command_permissions" if self._latest_load:
                self._latest_load.allowed_tools = tuple(strings(attachment.allowed_tools))
            case "prompt_snapshot" if self.agent != MAIN and self.system_prompt is None:
                self.system_prompt = next(iter(strings(loose(attachment.system_prompt))), None)

    def _cwd(self, row: Row) -> str:
        if not row.cwd:
            return self.session.cwd
        return row.cwd if row.cwd.startswith("/") else absolute(row.cwd)

    def _attached(self, row: Row, attachment: Attachment) -> None:
        """A file that a prompt or a skill named with `@`. Files put back after a compaction have the same form."""
        path = absolute(string(attachment.filename), self._cwd(row))
        asking = next((step for step in reversed(self.steps) if not (step.call and step.call.tool == ATTACHED)), None)
        if asking is None or asking.kind is StepKind.COMPACTION:
            return
        text = asking.load.body if asking.load else asking.text
        if path and "@" in text and path.rpartition("/")[2] in text:
            content = string(mapping(mapping(loose(attachment.content)).get("file")).get("content"))
            call = attached_file(row.uuid or path, ATTACHED, path, content, self._cwd(row))
            self._add(Step(StepKind.CALL, call=call), row)

    def _add(self, step: Step, row: Row, index: int = 0) -> Step:
        step.agent = self.agent
        time = row.timestamp
        step.time = time if isinstance(time, str) and time[10::13] == "TZ" else utc_time(time)
        step.key = f"{row.uuid}:{index}" if index and row.uuid else row.uuid
        return self.shared.builder.add(step)

    def _prompt(self, text: str, row: Row, origin: str | None = None) -> None:
        if text:
            self._add(Step(StepKind.PROMPT, text, origin=origin or ("user" if self.agent == MAIN else "parent")), row)

    def _result(self, block: Block, row: Row) -> None:
        call = self.shared.calls.get(block.tool_use_id or "")
        if call is None and self.steps:
            self.shared.early_results[block.tool_use_id or ""] = (block, row)
        if call is None or call.outcome != Outcome.NO_RESULT or call.output:
            return
        self._join(call, block, row)

    def _join(self, call: Call, block: Block, row: Row) -> None:
        if task := results.settle(call, block, row):
            self.shared.tasks[task] = call
        if call.outcome is Outcome.NO_RESULT and block.is_error:
            self._interrupt()
        elif call.denied_by == "user":
            self._prompt(call.output.partition(results.USER_SAID)[2].strip(), row, "user")
        elif call.kind is CallKind.SKILL and call.outcome is Outcome.OK and not call.subagent:
            self.expected.append(Expected(call.target, "tool", skill_arguments(call), call.id))
        elif call.tool in POLLS:
            self._polled(call)

    def _user_text(self, text: str, row: Row) -> None:
        opening = text[:200].lstrip()
        injected = row.isMeta or row.isSynthetic
        if row.isCompactSummary or opening.startswith(markup.COMPACTION_SUMMARY):
            if self._compaction is None or self._compaction.text:
                self._compaction = self._add(Step(StepKind.COMPACTION), row)
            self._compaction.text = text
        elif opening.startswith(markup.COMMAND_TAGS):
            self._command(text, row)
        elif opening.startswith(markup.HOOK_FEEDBACK):
            self._prompt(text.partition(":")[2].strip(), row, "hook")
        elif opening.startswith(markup.NOTIFICATIONS):
            self._notification(text)
        elif opening.startswith(markup.INTERRUPTED):
            self._interrupt()
        elif opening.startswith("<local-command-std"):
            self._drop_commands()
        elif opening.startswith("<bash-input>"):
            self.shared.builder.user_command(tag(text, "bash-input"))
        elif opening.startswith("<session-start-hook>"):
            self._hook_skill(text, row)
        elif opening.startswith(markup.BASE_DIRECTORY) or (injected and not opening.startswith(markup.NOT_BODIES)):
            self._body(text, row)
        elif not injected and not opening.startswith(markup.NOT_PROMPTS):
            self._typed(text, row)

    def _typed(self, text: str, row: Row) -> None:
        if text.startswith("<teammate-message"):
            self._prompt(text.partition(">")[2].removesuffix("</teammate-message>").strip(), row, "parent")
        elif isinstance(row.origin, dict) and row.origin.get("kind") == "task-notification":
            self._notification(text)
        elif (typed := markup.typed_text(text)) and typed.partition(" ")[0] not in LOCAL_COMMANDS:
            self._drop_commands()
            self._prompt(typed, row)

    def _command(self, text: str, row: Row) -> None:
        name = tag(text, "command-name") or ""
        expected = Expected(name.lstrip("/"), "command", tag(text, "command-args") or "")
        if not name or any(other.call and other.name == expected.name for other in self.expected):
            return  # Some versions echo the model's own invocation in this form.
        self._drop_commands()
        if "<skill-format>" in text and not name.startswith("/"):
            expected.how = "preload"
        elif text.lstrip().startswith("<command-message>") or (name == "/clear" and self._has_worked()):
            self._prompt(f"/{expected.name} {expected.arguments}".strip(), row)
        else:
            expected.row = row
        if name != "/clear":
            self.expected.append(expected)

    def _body(self, text: str, row: Row) -> None:
        expected = self._claim(row.sourceToolUseID)
        if expected is None:
            starts_fork = self.agent != MAIN and not self.steps
            if not starts_fork and not text.startswith(markup.BASE_DIRECTORY):
                return
            expected = Expected("", "fork" if starts_fork else "message")
        if expected.row:
            self._prompt(f"/{expected.name} {expected.arguments}".strip(), expected.row)
        self._load(markup.skill_load(text, expected.name, expected.how), expected, row)

    def _claim(self, call_id: str | None) -> Expected | None:
        """The invocation that a body row answers: the one it names, or else the oldest."""
        for expected in self.expected:
            if call_id in (None, expected.call):
                self.expected.remove(expected)
                return expected
        call = self.shared.calls.get(call_id or "")
        if call and call.kind is CallKind.SKILL:
            return Expected(call.target, "tool", skill_arguments(call), call.id)
        return None

    def _load(self, load: Load, expected: Expected, row: Row, index: int = 0) -> None:
        load.arguments, load.call = expected.arguments, expected.call
        self._latest_load = load
        self._add(Step(StepKind.LOAD, load=load), row, index)

    def _give_up_on_bodies(self, row: Row) -> None:
        """The model has answered, so a command that is still waiting has no body in the record."""
        for expected in self.expected:
            if expected.how != "tool" and expected.row is None:
                self._load(Load(expected.name, "", expected.how), expected, row, -1)
        self.expected.clear()

    def _drop_commands(self) -> None:
        self.expected = [expected for expected in self.expected if expected.how != "command"]

    def _hook_output(self, row: Row, attachment: Attachment) -> None:
        for text in strings(loose(attachment.content)) if len(attachment.content) > 2 else ():
            if attachment.hook_event not in ("Stop", "SubagentStop"):
                self._hook_skill(text, row)
            elif attachment.type == "hook_additional_context":
                self._prompt(text.strip(), row, "hook")

    def _hook_skill(self, text: str, row: Row) -> None:
        if load := markup.injected_skill(text):
            self._add(Step(StepKind.LOAD, load=load), row)

    def _has_worked(self) -> bool:
        return any(step.kind is not StepKind.LOAD for step in self.steps)

    def _interrupt(self) -> None:
        if self.steps:
            self.steps[-1].interrupted = True

    def _notification(self, text: str) -> None:
        header = text.partition("<result>")[0]
        task_id = tag(header, "task-id") or tag(header, "shell-id") or tag(header, "agent-id")
        call_id, status, summary = tag(header, "tool-use-id"), tag(header, "status"), tag(header, "summary")
        self._finish_task(call_id, task_id, status, summary, tag(text, "result"))

    def _finish_task(
        self, call_id: str | None, task_id: str | None, status: str | None, summary: str | None, output: str | None
    ) -> None:
        if call := self.shared.tasks.get(task_id or "") or self.shared.calls.get(call_id or ""):
            results.finish_task(call, status, results.reported_exit(summary), output)

    def _polled(self, poll: Call) -> None:
        task_id = poll.input.get("task_id") or poll.input.get("bash_id") or poll.input.get("agentId")
        if call := self.shared.tasks.get(str(task_id)):
            header = poll.output.partition("<output>")[0].partition("<stdout>")[0]
            output = tag(poll.output, "output") or tag(poll.output, "stdout")
            results.finish_task(call, tag(header, "status"), tag(header, "exit_code"), output)

    def _offer(self, names: list[str]) -> None:
        self.session.offered = list(dict.fromkeys([*self.session.offered, *names]))

    def _instructions(self, files: list[dict[str, Any]], after: Step | None = None) -> None:
        known = {document.path for document in self.session.instructions}
        for file in files:
            path, text = file.get("path"), file.get("content")
            # Automatic memory is the agent's own notes, not a rule that someone gave it.
            is_rule = not str(file.get("type")).endswith("Mem")
            if isinstance(path, str) and isinstance(text, str) and is_rule and absolute(path) not in known:
                self.session.instructions.append(Document(absolute(path), text, after))


def offered_in(listing: Attachment) -> list[str]:
    return strings(listing.names) or markup.listed_skills("\n".join(strings(loose(listing.content))))
