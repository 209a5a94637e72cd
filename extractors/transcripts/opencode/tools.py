"""opencode's tool calls. Each is one record that holds both the call and its result."""

from __future__ import annotations

import re

from extractors.events import Call, CallKind, Load, Outcome
from extractors.lazy import lazy_pattern
from extractors.transcripts.common.calls import (
    make_call,
    set_exit,
    set_failed,
    set_never_ran,
    tool_kinds,
    without_line_numbers,
)
from extractors.transcripts.common.fields import (
    Json,
    absolute,
    arguments,
    first_string,
    integer,
    is_windows_path,
    mapping,
    mappings,
    string,
    texts,
)
from extractors.transcripts.common.patches import hunks
from extractors.transcripts.opencode.skills import wrapped_skill

KINDS = tool_kinds(
    shell="bash shell",
    read="read",
    write="write",
    edit="edit multiedit apply_patch patch",
    search="grep glob list ls",
    skill="skill use_skill",
    subagent="task subagent",
    ask="question plan_exit",
    todo="todowrite todoread",
    web="webfetch websearch codesearch",
    other="plan_enter find_skills",
)
_REFUSALS = (
    ("The user rejected permission", "user"),
    ("The user dismissed", "user"),
    ("The user has specified a rule", "rule"),
    ("Permission denied: ", "rule"),
)
_LINE_NUMBER = re.compile(r"(\d{1,9})(?::|\|) ?")
_READ_FOOTER = re.compile(
    r"\n+[(\[](End of file|File has more lines|Showing lines|Output (?:capped|truncated)|showing lines)[^\n]*\Z"
)
# On Windows the shell may be PowerShell or Git Bash, and the record does not say which.
_POWERSHELL = lazy_pattern(
    r"""\A(?!(?:powershell|pwsh)\b)(?:[^'"<]|'[^']*+'|"[^"]*+")*?"""
    r"(?:(?<![^\s;|({])(?:(?:Get|Set|Add|New|Remove|Copy|Move|Select|Test|Invoke|Start|Out|Write)-[A-Z]|\.\\\w)"
    r"""|\$env:|> ?\$null\b|@['"]\r?\n)"""
)
_SHELL_TRAILER = re.compile(r"Exited with code -?\d+|Timed out before completion|You will be notified automatically.*")


def tool_calls(call_id: str, tool: str, state: Json, cwd: str) -> list[Call]:
    """One call, or one for each tool that a script of opencode 2 called."""
    metadata = mapping(state.get("metadata"))
    content = state.get("content") or metadata.get("content")
    if "providerCall" in metadata:  # The printed form of opencode 2 nests the stored one.
        metadata = mapping(metadata.get("metadata"))
    pieces = texts(content) or [string(state.get("output"))]
    call = make_call(call_id, tool, _kind(tool), arguments(state.get("input")), cwd)
    if call.kind is CallKind.SHELL and is_windows_path(cwd) and _POWERSHELL.search(call.target):
        call.dialect = "powershell"
    if state.get("status") == "completed":
        _complete(call, pieces, metadata)
    elif state.get("status") == "error":
        _fail(call, state.get("error"))
    if call.kind is CallKind.SUBAGENT:
        call.subagent = first_string(metadata, "sessionId", "sessionID") or None
    inner = mappings(metadata.get("toolCalls")) if tool == "execute" else []
    return [_inner_call(call, made, number, len(inner)) for number, made in enumerate(inner, 1)] or [call]


def _kind(tool: str) -> CallKind:
    return KINDS.get(tool) or (CallKind.MCP if "_" in tool or "." in tool else CallKind.OTHER)


def _inner_call(script: Call, made: Json, number: int, count: int) -> Call:
    tool = string(made.get("tool"))
    call_id = script.id if number == 1 else f"{script.id}#{number}"
    call = make_call(call_id, tool.replace(".", "_"), _kind(tool), mapping(made.get("input")), script.cwd)
    if made.get("status") == "completed":
        call.outcome = Outcome.OK
    elif made.get("status") == "error":
        set_failed(call)
    call.output = script.output if number == count else ""
    return call


def _complete(call: Call, pieces: list[str], metadata: Json) -> None:
    call.outcome, call.truncated = Outcome.OK, metadata.get("truncated") is True
    call.output = "\n".join(pieces)
    if call.kind is CallKind.SHELL:
        _complete_shell(call, pieces, metadata)
    elif call.kind is CallKind.READ:
        call.output, is_cut = file_text(call.output)
        call.truncated |= is_cut
    elif call.recorded:
        _add_diffs(call, metadata)
    elif call.kind is CallKind.SUBAGENT and (metadata.get("status") == "running" or metadata.get("background")):
        call.outcome = Outcome.BACKGROUND


def _complete_shell(call: Call, pieces: list[str], metadata: Json) -> None:
    if len(pieces) > 1 and _SHELL_TRAILER.fullmatch(pieces[-1]):
        call.output = "\n".join(pieces[:-1])
    if call.output == "(no output)":
        call.output = ""
    if (code := integer(metadata.get("exit"))) is not None:
        set_exit(call, code)
    elif metadata.get("status") == "running":
        call.outcome = Outcome.BACKGROUND
    elif "User aborted the command" in call.output[-200:]:
        call.outcome = Outcome.NO_RESULT
    elif "exit" in metadata or metadata.get("timeout"):
        call.outcome = Outcome.ERROR


def file_text(output: str) -> tuple[str, bool]:
    """What the read tool showed of a file, and whether it said that there was more."""
    if output.startswith("Read file "):
        text = output.partition("\n")[2]
    elif output.startswith("<file>"):
        text = output.removeprefix("<file>").rpartition("</file>")[0]
    elif output.startswith("<path>") and "<content>" in output:
        text = output.partition("<content>")[2]
        text = text.partition("\n</content>")[0]
    else:
        return output, False
    text = text.partition("\n\n<system-reminder>")[0].strip("\n")
    last_break = len(text[: max(text.rfind("\n"), 0)].rstrip("\n"))
    footer = _READ_FOOTER.match(text, last_break)
    is_cut = footer is not None and footer[1] != "End of file"
    return without_line_numbers(text[:last_break] if footer else text, _LINE_NUMBER), is_cut


def _add_diffs(call: Call, metadata: Json) -> None:
    files = mappings(metadata.get("files")) or [{"patch": metadata.get("diff"), **mapping(metadata.get("filediff"))}]
    for changed in files:
        path = absolute(first_string(changed, "filePath", "file"), call.cwd) or call.target
        if effect := next((effect for effect in call.recorded if effect.path == path), None):
            effect.patch = hunks(first_string(changed, "patch", "diff")) or effect.patch
            effect.before = string(changed.get("before")) or None
    first = call.recorded[0]
    if call.tool == "write" and "exists" in metadata:
        first.created = not metadata["exists"]
    elif call.tool == "write" and call.output.startswith("Created file"):
        first.created = True
    elif call.tool == "edit" and first.replaced:
        first.created = False


def _fail(call: Call, error: object) -> None:
    kind = mapping(error).get("type")
    call.output = string(error) or string(mapping(error).get("message"))
    message = call.output.removeprefix("Error: ")
    refuser = next((refuser for words, refuser in _REFUSALS if message.startswith(words)), None)
    if kind == "aborted" or message.startswith(("Tool execution aborted", "Tool execution interrupted")):
        return
    if kind == "permission.rejected" or (refuser and kind is None):
        set_failed(call, refuser or "user")
    elif "invalid arguments" in message[:80].lower():
        set_never_ran(call)
    else:
        set_failed(call)


def loaded_skill(call: Call, state: Json) -> Load | None:
    if call.kind is not CallKind.SKILL or call.outcome is not Outcome.OK:
        return None
    metadata = mapping(state.get("metadata"))
    load = wrapped_skill(call.output, "tool", call.target or string(call.input.get("skill_name")))
    load.directory = load.directory or absolute(
        first_string(mapping(metadata.get("metadata")) or metadata, "dir", "directory")
    )
    load.call, load.partial = call.id, load.partial or call.truncated
    return load if load.name else None
