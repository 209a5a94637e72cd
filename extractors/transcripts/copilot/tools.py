"""Copilot CLI's tools and their results."""

from __future__ import annotations

import re

from extractors.events import Call, CallKind, Outcome
from extractors.transcripts.common.calls import make_call, set_exit, set_failed, tool_kinds, without_line_numbers
from extractors.transcripts.common.fields import Json, mapping, string
from extractors.transcripts.common.patches import hunks

KINDS = tool_kinds(
    shell="bash powershell local_shell",
    read="view",
    write="create",
    edit="edit str_replace insert apply_patch",
    search="grep rg glob",
    skill="skill",
    subagent="task",
    ask="ask_user exit_plan_mode",
    todo="update_todo",
    web="web_fetch web_search",
)
_LINE_NUMBER = re.compile(r"(\d{1,9})\. ?")
_EXITED = re.compile(r"<[^<>\n]{0,80}(?:exited|completed) with exit code (-?\d{1,10})>")
_RUNNING = re.compile(r"<command (?:started in|with)[^<>\n]{0,60}?(?:[iI]d|ID): ?([\w-]+)")
_TOO_LARGE = ("Output too large to read at once", "File too large to read at once")


def copilot_call(call_id: str, tool: str, given: Json, cwd: str) -> Call:
    action = string(given.get("command")) if tool == "str_replace_editor" else tool
    kind = KINDS.get(action) or (CallKind.MCP if "-" in tool else CallKind.OTHER)
    if tool == "sql" and "todos" in string(given.get("query")):
        kind = CallKind.TODO
    call = make_call(call_id, tool, kind, given, cwd)
    if tool == "powershell":
        call.dialect = "powershell"
    return call


def refuser(decision: str) -> str | None:
    """Who said no, from the result of a permission request."""
    if not decision.startswith(("denied", "reject")):
        return None
    return "hook" if "hook" in decision else "user" if "by-user" in decision or decision == "reject" else "rule"


def apply_completion(call: Call, data: Json) -> str:
    """Settles a call, and returns the id of its shell if the command is still running."""
    result, error = mapping(data.get("result")), mapping(data.get("error"))
    text = call.output = string(result.get("content")) or string(error.get("message"))
    if data.get("success") is False:
        by_code = {"rejected": "user", "denied": "hook" if "hook" in text[:80] else "rule"}
        set_failed(call, call.denied_by or by_code.get(string(error.get("code"))))
        return ""
    call.outcome, call.denied_by, call.truncated = Outcome.OK, None, text.startswith(_TOO_LARGE)
    if call.kind is CallKind.SHELL:
        call.output = ""
        return continue_shell(call, text)
    if call.kind is CallKind.READ:
        _file_view(call, text)
    elif len(call.recorded) == 1:
        effect = call.recorded[0]
        effect.patch = hunks(string(result.get("detailedContent"))) or effect.patch
        effect.created = True if call.tool == "create" else effect.created
    return ""


def continue_shell(call: Call, text: str) -> str:
    """Adds a command's output, whose last line is the harness's word on how it stands."""
    output, _, status = text.rstrip().rpartition("\n")
    if exited := _EXITED.fullmatch(status):
        call.output += output
        set_exit(call, int(exited[1]))
    elif running := _RUNNING.match(status):
        call.output += f"{output}\n" if output else ""
        call.outcome = Outcome.BACKGROUND
        return running[1]
    else:
        call.output += text
    return ""


def _file_view(call: Call, text: str) -> None:
    if text.startswith("File too large"):
        set_failed(call)  # Reported as a success, but none of the file was shown.
        return
    content, _, last_line = text.rpartition("\n")
    if last_line.startswith("[Output truncated"):
        call.truncated, text = True, content.rstrip("\n")
    # A file may itself be a numbered list, but then the viewer's numbers stand before its own.
    call.output = without_line_numbers(text, _LINE_NUMBER)
