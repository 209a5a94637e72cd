"""Turns a `tool_use` block into a call."""

from __future__ import annotations

from typing import Any

from extractors.events import Call, CallKind
from extractors.transcripts.claude.rows import Block
from extractors.transcripts.common.fields import mappings

# Each tool's kind, and the inputs that may name its target.
TOOLS: dict[str, tuple[CallKind, tuple[str, ...]]] = {
    "Bash": (CallKind.SHELL, ("command",)),
    "PowerShell": (CallKind.SHELL, ("command",)),
    "Read": (CallKind.READ, ("file_path", "abs_path", "path")),
    "NotebookRead": (CallKind.READ, ("notebook_path",)),
    "Write": (CallKind.WRITE, ("file_path", "abs_path", "path")),
    "Edit": (CallKind.EDIT, ("file_path", "abs_path", "path")),
    "MultiEdit": (CallKind.EDIT, ("file_path",)),
    "NotebookEdit": (CallKind.EDIT, ("notebook_path",)),
    "Grep": (CallKind.SEARCH, ("pattern",)),
    "Glob": (CallKind.SEARCH, ("pattern",)),
    "LS": (CallKind.SEARCH, ("path",)),
    "Skill": (CallKind.SKILL, ("skill", "command")),
    "SlashCommand": (CallKind.SKILL, ("command",)),
    "Agent": (CallKind.SUBAGENT, ("subagent_type",)),
    "Task": (CallKind.SUBAGENT, ("subagent_type",)),
    "AskUserQuestion": (CallKind.ASK, ()),
    # It shows the plan and waits for the user's approval.
    "ExitPlanMode": (CallKind.ASK, ("plan",)),
    "exit_plan_mode": (CallKind.ASK, ("plan",)),
    "TodoWrite": (CallKind.TODO, ()),
    "TodoRead": (CallKind.TODO, ()),
    "TaskCreate": (CallKind.TODO, ("subject",)),
    "TaskUpdate": (CallKind.TODO, ("subject", "taskId")),
    "TaskList": (CallKind.TODO, ()),
    "TaskGet": (CallKind.TODO, ("taskId",)),
    "WebFetch": (CallKind.WEB, ("url",)),
    "WebSearch": (CallKind.WEB, ("query",)),
}
# Editors that speak the Agent Client Protocol, and desktop sandboxes, supply the built-in tools over MCP.
RELAYS = ("mcp__acp__", "mcp__workspace__")
OTHER_TARGETS = ("command", "file_path", "path", "url", "query", "description", "task_id")


def make_call(block: Block, cwd: str) -> Call:
    tool = block.name or "unknown"
    given = block.input if isinstance(block.input, dict) else {}
    kind, keys = TOOLS.get(tool) or _foreign(tool)
    call = Call(block.id or "", tool, kind, given, _first_text(given, keys), cwd=cwd)
    if tool == "PowerShell":
        call.dialect = "powershell"
    elif kind is CallKind.SKILL:
        call.target = call.target.strip().lstrip("/").partition(" ")[0]
    elif kind is CallKind.SUBAGENT:
        call.target = call.target or "general-purpose"
    elif tool == "AskUserQuestion":
        call.target = _each(given.get("questions"), "question")
    elif tool == "TodoWrite":
        call.target = _each(given.get("todos"), "content")
    return call


def _foreign(tool: str) -> tuple[CallKind, tuple[str, ...]]:
    if tool.startswith(RELAYS) and (built_in := TOOLS.get(tool.rpartition("__")[2].capitalize())):
        return built_in
    return CallKind.MCP if tool.startswith("mcp__") else CallKind.OTHER, OTHER_TARGETS


def skill_arguments(call: Call) -> str:
    if call.tool == "SlashCommand":
        return _first_text(call.input, ("command",)).strip().partition(" ")[2]
    return _first_text(call.input, ("args",))


def _first_text(given: dict[str, Any], keys: tuple[str, ...]) -> str:
    for key in keys:
        if isinstance(value := given.get(key), str):
            return value
    return ""


def _each(items: Any, key: str) -> str:
    return "\n".join(str(item.get(key, "")) for item in mappings(items))
