"""The fields of Claude Code's rows that are read. The decoder skips every other field."""

from __future__ import annotations

from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import Raw, Struct

from extractors.transcripts.records import decode_json

T = TypeVar("T")

BOOKKEEPING = frozenset(
    """
    agent-color agent-name agent-setting ai-title api-request api-request-blob api-request-route api-request-shape
    atis-latch attribution-snapshot auth_status bridge-session call-started content-replacement control_request
    control_response cost-state custom-title declined-call file-history-delta file-history-snapshot fork-context-ref
    last-prompt mode permission-mode pr-link prompt_suggestion queue-operation rate_limit_event result stream_event
    summary tag task-summary tool_progress tool_use_summary tools-used worktree-state
    """.split()  # noqa: SIM905
)


class Part(Struct, gc=False):
    text: str | None = None


class Block(Struct, gc=False):
    type: str | None = None
    text: str | None = None
    id: str | None = None
    name: str | None = None
    input: Any = None
    tool_use_id: str | None = None
    content: str | list[Part | str] | Part | None = None
    is_error: bool | None = None

    def result_text(self) -> str:
        if isinstance(self.content, list):
            return "\n".join(part if isinstance(part, str) else part.text or "" for part in self.content)
        return self.content if isinstance(self.content, str) else ""


class Message(Struct, gc=False):
    id: str | None = None
    model: str | None = None
    content: str | list[Block] | None = None
    stop_reason: Any = None

    def blocks(self) -> list[Block]:
        return [Block("text", self.content)] if isinstance(self.content, str) else self.content or []


class Progress(Struct, gc=False, rename="camel"):
    type: Any = None
    agent_id: Any = None
    message: Raw = Raw()


class Attachment(Struct, gc=False, rename="camel"):
    type: Any = None
    content: Raw = Raw()
    filename: Any = None
    prompt: Any = None
    command_mode: Any = None
    hook_event: Any = None
    names: Any = None
    skills: Any = None
    files: Any = None
    allowed_tools: Any = None
    system_prompt: Raw = Raw()


class Row(Struct, gc=False):
    """One line of a stored session (camelCase) or of `stream-json` output (snake_case)."""

    type: Any = None
    subtype: Any = None
    uuid: str | None = None
    parentUuid: str | None = None
    timestamp: Any = None
    cwd: str | None = None
    version: Any = None
    gitBranch: str | None = None
    permissionMode: str | None = None
    isSidechain: bool | None = None
    agentId: str | None = None
    isMeta: bool | None = None
    isCompactSummary: bool | None = None
    sourceToolUseID: str | None = None
    parentToolUseID: str | None = None
    origin: Any = None
    message: Message | str | list[Any] | None = None
    attachment: Attachment | None = None
    data: Progress | str | list[Any] | float | bool | None = None
    toolUseResult: Raw = Raw()
    toolDenialKind: Any = None
    toolCallEnded: Any = None
    permissionDecision: Raw = Raw()

    agent_id: str | None = None
    parent_tool_use_id: str | None = None
    isSynthetic: bool | None = None
    tool_use_result: Raw = Raw()
    tool_result_meta: Any = None
    claude_code_version: Any = None
    skills: Any = None
    task_id: Any = None
    tool_use_id: Any = None
    status: Any = None
    summary: Any = None


class Hunk(Struct, gc=False, rename="camel"):
    old_start: int = 0
    old_lines: int = 0
    new_start: int = 0
    new_lines: int = 0
    lines: list[str] = []


class ChangedFile(Struct, gc=False, rename="camel"):
    file_path: str = ""
    hunks: list[Hunk] = []


class ShellDiff(Struct, gc=False, rename="camel"):
    files: list[ChangedFile] = []
    changed_files: list[str] = []


class ShellResult(Struct, gc=False, rename="camel"):
    background_task_id: str | None = None
    return_code_interpretation: str | None = None
    interrupted: bool | None = None
    bash_edit_diff: ShellDiff | None = None


class ChangeResult(Struct, gc=False, rename="camel"):
    type: str | None = None
    original_file: str | None = None
    original_file_contents: str | None = None
    structured_patch: list[Hunk] | None = None


class FileRange(Struct, gc=False, rename="camel"):
    start_line: int = 1
    num_lines: int = 0
    total_lines: int = 0


class ReadResult(Struct, gc=False):
    file: FileRange | None = None


class AgentResult(Struct, gc=False, rename="camel"):
    agent_id: str | None = None
    status: str | None = None


class AskResult(Struct, gc=False):
    answers: dict[str, Any] | None = None


@cache
def _decoder(shape: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(shape)


def unpack(raw: Raw, shape: type[T]) -> T | None:
    """A field that was left undecoded; None if it is absent or has another shape."""
    if not raw:
        return None
    try:
        value: T = _decoder(shape).decode(raw)  # type: ignore[arg-type]
    except UnicodeError:
        return unpack(Raw(bytes(raw).decode(errors="replace")), shape)
    except msgspec.MsgspecError:
        return None
    return value


def loose(raw: Raw) -> Any:
    return decode_json(bytes(raw)) if raw else None


def strings(value: Any) -> list[str]:
    """The texts in a string, a list of strings or a list of content blocks."""
    items = value if isinstance(value, list) else [value]
    texts = (item.get("text") if isinstance(item, dict) else item for item in items)
    return [text for text in texts if isinstance(text, str)]
