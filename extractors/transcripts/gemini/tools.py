"""Gemini CLI's tools and their results."""

from __future__ import annotations

import re

from extractors.events import Call, CallKind, Load, Outcome
from extractors.lazy import lazy_pattern
from extractors.transcripts.common.calls import answers_in, make_call, set_exit, set_failed, set_never_ran, tool_kinds
from extractors.transcripts.common.fields import Json, absolute, between, is_windows_path, mapping, string
from extractors.transcripts.common.patches import hunks
from extractors.transcripts.common.skill_text import skill_body

KINDS = tool_kinds(
    shell="run_shell_command",
    read="read_file",
    write="write_file",
    edit="replace",
    search="glob grep_search search_file_content list_directory read_many_files",
    skill="activate_skill",
    subagent="invoke_agent delegate_to_agent codebase_investigator generalist cli_help",
    ask="ask_user exit_plan_mode",
    todo="write_todos tracker_create_task tracker_update_task tracker_list_tasks",
    web="web_fetch google_web_search",
)
_REFUSALS = (
    ("denied by policy", "rule"),
    ("requires user confirmation", "rule"),
    ("not found in registry", "rule"),
    ("Command rejected", "rule"),
    ("Tool execution blocked", "hook"),
    ("User denied", "user"),
    ("User did not allow", "user"),
)
_TRAILER = re.compile(r"(Exit Code|Signal|Background PIDs|Process Group PGID): (.*)")
_FILE_HEADING = lazy_pattern(r"^--- ((?:/|[A-Za-z]:[\\/])[^\n]{1,4096}) ---\n\n", re.MULTILINE)
_CUT_NOTICES = ("Output too large.", "Tool output was too large")
_PARTIAL_FILE = "IMPORTANT: The file content has been truncated."


def gemini_call(call_id: str, tool: str, given: Json, cwd: str) -> Call:
    kind = KINDS.get(tool) or (CallKind.MCP if tool.startswith("mcp_") or "__" in tool else CallKind.OTHER)
    call = make_call(call_id, tool, kind, given, cwd)
    if kind is CallKind.SUBAGENT:
        call.target = call.target or tool
    elif kind is CallKind.SHELL and is_windows_path(cwd):
        call.dialect = "powershell"
    return call


def apply_error(call: Call, message: str) -> None:
    call.output = message
    if refuser := next((refuser for words, refuser in _REFUSALS if words in message[:300]), None):
        set_failed(call, refuser)
    elif message.startswith("params"):
        set_never_ran(call)
    elif not message.startswith("[Operation Cancelled]"):
        set_failed(call)


def apply_output(call: Call, text: str) -> None:
    call.outcome = Outcome.OK
    if text.startswith(_CUT_NOTICES):
        call.truncated, text = True, text.partition("\n")[2].lstrip("\n")
    if text.startswith("<untrusted_context>\n"):
        text = text.removeprefix("<untrusted_context>\n").removesuffix("\n</untrusted_context>")
    if call.kind is CallKind.READ and text.lstrip().startswith(_PARTIAL_FILE):
        call.truncated, text = True, text.partition("--- FILE CONTENT (truncated) ---\n")[2]
    call.output = text
    if call.kind is CallKind.SHELL:
        _shell_result(call, text)
    elif call.kind is CallKind.ASK:
        call.output = answers_in(text)
    elif call.kind is CallKind.OTHER and text.startswith(f"Subagent '{call.tool}' finished."):
        call.kind, call.target = CallKind.SUBAGENT, call.tool


def files_shown(call: Call) -> list[Call]:
    """A read for each text file in the result of `read_many_files`, whose arguments may be only globs."""
    pieces = _FILE_HEADING.split(call.output.removesuffix("--- End of content ---"))
    reads = []
    for number, (path, text) in enumerate(zip(pieces[1::2], pieces[2::2], strict=True), 2):
        read = make_call(f"{call.id}#{number}", call.tool, CallKind.READ, {"path": path}, call.cwd)
        read.outcome, read.truncated = Outcome.OK, call.truncated
        if text.startswith("[WARNING: This file was truncated."):
            read.truncated, text = True, text.partition("\n\n")[2]
        read.output = text.rstrip("\n") + "\n"
        reads.append(read)
    return reads


def _shell_result(call: Call, text: str) -> None:
    if text.startswith(("Command moved to background", "Command is running in background")):
        call.outcome = Outcome.BACKGROUND
        return
    if text.startswith(("Command was cancelled", "Command was automatically cancelled")):
        call.outcome = Outcome.ERROR if "automatically" in text[:30] else Outcome.NO_RESULT
        return
    trailers: dict[str, str] = {}
    lines = text.rsplit("\n", 5)
    while len(lines) > 1 and (trailer := _TRAILER.fullmatch(lines[-1])) and trailer[1] not in trailers:
        trailers[trailer[1]] = trailer[2]
        lines.pop()
    output = "\n".join(lines).removesuffix("\nError: (none)")
    if output.startswith("Command: "):  # Older releases repeat the command and the directory.
        output = "Output: " + output.partition("\nOutput: ")[2]
    if not output.startswith("Output: "):
        return
    call.output = "" if output == "Output: (empty)" else output.removeprefix("Output: ")
    code = trailers.get("Exit Code", "0")
    if trailers.get("Signal", "(none)") not in ("(none)", "0"):
        call.outcome = Outcome.ERROR
    elif code.isdecimal() and len(code) < 11:
        set_exit(call, int(code))


def apply_display(call: Call, display: object) -> None:
    """What the terminal showed of an edit holds the diff and the file as it was."""
    shown = mapping(display)
    if call.recorded and "fileDiff" in shown:
        effect = call.recorded[0]
        effect.path = call.target = absolute(string(shown.get("filePath")), call.cwd) or effect.path
        effect.patch, effect.before = hunks(string(shown["fileDiff"])), string(shown.get("originalContent")) or None
        effect.created = shown.get("isNewFile") is True if "isNewFile" in shown else None


def loaded_skill(call: Call, display: object) -> Load | None:
    """The body is empty where the record has only what the terminal showed."""
    if call.kind is not CallKind.SKILL or call.outcome is not Outcome.OK or call.output.startswith("Error"):
        return None
    directory = absolute(between(string(display), "loaded from `", "`") or "")
    instructions = call.output.partition("<instructions>\n")[2].removeprefix("    ")
    body, closed, _ = instructions.rpartition("</instructions>")
    is_cut = call.truncated or bool(instructions and not closed)
    return Load(
        call.target, skill_body(body if closed else instructions), "tool", directory, partial=is_cut, call=call.id
    )
