"""The one event model that every harness's transcript is read into."""

from __future__ import annotations

from collections.abc import Callable
from enum import StrEnum
from typing import TYPE_CHECKING, Any

from msgspec import Struct

if TYPE_CHECKING:
    from extractors.shell.model import Script

MAIN = "main"


class StepKind(StrEnum):
    PROMPT = "prompt"
    TEXT = "text"
    CALL = "call"
    LOAD = "load"
    COMPACTION = "compaction"


class CallKind(StrEnum):
    SHELL = "shell"
    READ = "read"
    WRITE = "write"
    EDIT = "edit"
    SEARCH = "search"
    SKILL = "skill"
    SUBAGENT = "subagent"
    ASK = "ask"
    TODO = "todo"
    WEB = "web"
    MCP = "mcp"
    OTHER = "other"


class Outcome(StrEnum):
    OK = "ok"
    ERROR = "error"
    DENIED = "denied"
    BACKGROUND = "background"
    NO_RESULT = "no-result"


class Action(StrEnum):
    READ = "read"
    WRITE = "write"
    DELETE = "delete"
    MOVE = "move"
    MKDIR = "mkdir"
    POSSIBLE_WRITE = "possible-write"


class FileEffect(Struct):
    """What a call did to one file."""

    action: Action
    path: str
    """Forward slashes; absolute where the working directory is known. Empty for a possible write that names no file."""
    rule: str | None = None
    """The rule that inferred this effect; None when the harness recorded it."""
    text: str | None = None
    """What was written, where known: the whole file if `whole`, else the added text."""
    whole: bool = False
    created: bool | None = None
    """Whether the file was new; None when the record does not say."""
    replaced: str | None = None
    """The text that an edit replaced."""
    _before: str | None = None
    _patch: str | None = None
    position: int = 0
    """For an inferred effect, the index of the command that had it."""
    put_off: Callable[[FileEffect], None] | None = None
    """A reader's remaining work on `before` and `patch`, which are large, and which an audit seldom asks for."""

    @property
    def before(self) -> str | None:
        """The whole file before the change, where the harness kept it."""
        self._catch_up()
        return self._before

    @before.setter
    def before(self, text: str | None) -> None:
        self._before = text

    @property
    def patch(self) -> str | None:
        """Unified-diff hunks, where the harness kept them."""
        self._catch_up()
        return self._patch

    @patch.setter
    def patch(self, hunks: str | None) -> None:
        self._patch = hunks

    def _catch_up(self) -> None:
        work, self.put_off = self.put_off, None
        if work is not None:
            work(self)


class Call(Struct):
    """A tool call joined to its result."""

    id: str
    tool: str
    """The harness's own name for the tool."""
    kind: CallKind
    input: dict[str, Any] = {}
    target: str = ""
    """What it acts on: the command line, path, pattern, URL, skill name, subagent type or question."""
    outcome: Outcome = Outcome.NO_RESULT
    _output: str = ""
    exit_code: int | None = None
    cwd: str = ""
    dialect: str = "bash"
    """The shell's language: `bash` or `powershell`."""
    translated: bool = False
    """Its commands may go by names that the line does not hold: it is PowerShell, or runs PowerShell or `cmd`."""
    denied_by: str | None = None
    """For a denied call: `user`, `rule`, `hook`, `classifier`, or `harness` (cancelled when a parallel call failed)."""
    subagent: str | None = None
    """The id of the agent that this call started."""
    recorded: list[FileEffect] = []
    """Effects that the harness wrote down. Use `effects`.

    A PowerShell line's inferred changes are here too, since it lacks the words by which a line that writes is found.
    """
    put_off: Callable[[Call], None] | None = None
    """A reader's remaining work on `output` and `truncated`. Nobody looks at most of the files that an agent read."""
    _truncated: bool = False
    _script: Script | None = None
    _effects: list[FileEffect] | None = None

    @property
    def output(self) -> str:
        """The result as the agent saw it, without the harness's wrappers and line numbers."""
        if self.put_off is not None:
            self._catch_up()
        return self._output

    @output.setter
    def output(self, text: str) -> None:
        self._output = text

    @property
    def truncated(self) -> bool:
        """The agent saw only part of the result."""
        self._catch_up()
        return self._truncated

    @truncated.setter
    def truncated(self, is_cut: bool) -> None:
        self._truncated = is_cut

    def _catch_up(self) -> None:
        work, self.put_off = self.put_off, None
        if work is not None:
            work(self)

    @property
    def script(self) -> Script:
        """The parsed command line, parsed on first use; empty for a call that is not a shell."""
        if self._script is None:
            from extractors.shell import parse_call

            self._script = parse_call(self)
        return self._script

    @property
    def effects(self) -> list[FileEffect]:
        """Recorded and inferred file effects. A denied call or a failed edit has none."""
        if self._effects is None:
            from extractors.shell import effects_of

            self._effects = effects_of(self)
        return self._effects


class Load(Struct):
    """A skill body that the harness put into an agent's context."""

    name: str
    body: str
    """As delivered, without wrappers or front matter. Empty when the record lacks it."""
    how: str
    """`tool`, `command`, `fork`, `preload`, `hook` or `message`."""
    directory: str = ""
    arguments: str = ""
    partial: bool = False
    call: str | None = None
    allowed_tools: tuple[str, ...] = ()


class Step(Struct):
    kind: StepKind
    text: str = ""
    """A prompt as typed (`/name args` for a command), the agent's words, or a compaction's summary."""
    number: int = 0
    """From 1, in the order of `Session.steps`."""
    agent: str = MAIN
    model: str | None = None
    time: str | None = None
    """ISO 8601 in UTC, such as `2026-01-05T10:00:00.000Z`."""
    message: str | None = None
    """Shared by the text and the calls of one model reply."""
    key: str | None = None
    """The same in every file that a resume or fork copied this step into."""
    inherited: bool = False
    """Copied from the session that this one was resumed or forked from, and counted there."""
    origin: str = "user"
    """Who wrote a prompt: `user`, `parent` (a subagent's task) or `hook` (feedback from a stop hook)."""
    interrupted: bool = False
    """The user interrupted the agent at, or just after, this step."""
    midway: bool = False
    """The harness marked these words as leading to a call, or as broken off, so they end no turn."""
    call: Call | None = None
    load: Load | None = None
    restored: tuple[str, ...] = ()
    """For a compaction, the skills whose bodies the harness put back."""


class Agent(Struct):
    """A subagent. Its steps follow the call that started it."""

    id: str
    type: str = ""
    parent: str = MAIN
    call: str | None = None
    definition: str | None = None
    """Its own definition, where the record holds it."""


class Document(Struct):
    """An instruction file (CLAUDE.md, AGENTS.md, GEMINI.md) as the record holds it."""

    path: str
    text: str
    after: Step | None = None
    """For a subfolder's file, the step that brought it into the agent's context."""


class Session(Struct):
    id: str
    harness: str
    path: str
    cwd: str = ""
    harness_version: str | None = None
    branch: str | None = None
    permission_mode: str | None = None
    steps: list[Step] = []
    agents: dict[str, Agent] = {}
    offered: list[str] = []
    """The skills on offer, where the record lists them."""
    instructions: list[Document] = []
    user_commands: list[tuple[Step | None, str]] = []
    """What the user ran in the harness's shell, each with the step that it followed. They are not steps."""
    unknown_records: dict[str, int] = {}
    warnings: list[str] = []
    gaps: bool = False
    """Records that may have held steps were lost, so no verdict may rest on an absence."""

    @property
    def started(self) -> str | None:
        return next((step.time for step in self.steps if step.time), None)

    @property
    def ended(self) -> str | None:
        return next((step.time for step in reversed(self.steps) if step.time), None)
