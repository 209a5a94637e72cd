"""Codex's tools: the calls that the model makes, and the results that it is shown."""

from __future__ import annotations

import re
import shlex
from dataclasses import dataclass

from extractors.events import Action, Call, CallKind, FileEffect, Outcome
from extractors.transcripts.common.calls import answers_in, make_call, set_exit, set_failed, set_never_ran, tool_kinds
from extractors.transcripts.common.fields import (
    Json,
    absolute,
    integer,
    is_windows_path,
    mapping,
    mappings,
    string,
    strings,
    texts,
)
from extractors.transcripts.common.patches import hunks, patch_effects, update_effects
from extractors.transcripts.records import decode_json

KINDS = tool_kinds(
    shell="exec_command shell shell_command local_shell container.exec unified_exec",
    read="read_file view_image",
    edit="apply_patch",
    search="grep_files list_dir",
    subagent="spawn_agent",
    ask="request_user_input request_user_input_async",
    todo="update_plan",
    web="web_search web__run",
    mcp="list_mcp_resources list_mcp_resource_templates read_mcp_resource",
)
_SHELLS = frozenset({"bash", "sh", "zsh", "dash", "ksh", "fish"})
_WINDOWS_SHELLS = frozenset({"pwsh", "powershell", "cmd"})
_HEADER_STARTS = ("Chunk ID: ", "Exit code: ", "Wall time", "Command: ")
_STATUS = re.compile(
    r"^(?:(?:Exit code:|Process exited with code) (-?\d{1,10})|Process running with session ID (\d+))$", re.M
)
_CUT_NOTICE = re.compile(r"(?:Warning: truncated output[^\n]*\n)?(?:Total output lines: \d+\n)?\n?")
CUT_MARK = re.compile(r"…\d+ (?:tokens|chars|bytes) truncated…|\[\.\.\. omitted \d+ of \d+ lines \.\.\.\]")
_REFUSALS = (
    ("rejected by user", "user"),
    ("rejected due to unacceptable risk", "classifier"),
    ("blocked by PreToolUse hook", "hook"),
    ("Rejected(", "rule"),
    ("patch rejected", "rule"),
    ("blocked by policy", "rule"),
    ("reject command", "rule"),
)
_NOT_UNDERSTOOD = ("failed to parse function arguments", "unsupported call", "unsupported custom tool call")
_FAILURE = re.compile(r"(?:\w+ (?:verification )?failed|failed (?:to|in)|execution error|tool call error|unable to)\b")


@dataclass(slots=True)
class Result:
    """What the model was told about a process."""

    output: str
    exit_code: int | None = None
    process: str = ""
    """The id under which it is still running."""
    truncated: bool = False


def codex_call(call_id: str, tool: str, given: Json, cwd: str) -> Call:
    kind = KINDS.get(tool) or (CallKind.MCP if "__" in tool else CallKind.OTHER)
    call = make_call(call_id, tool, kind, given, cwd)
    if tool == "write_stdin":
        call.target = string(given.get("chars"))
    elif tool == "request_user_input_async":
        # Every other question tool calls the text `question`.
        questions = [{"question": asked.get("title"), **asked} for asked in mappings(given.get("questions"))]
        call.input = {**given, "questions": questions}
    if kind is not CallKind.SHELL:
        return call
    argv = strings(given.get("command"))
    if argv:
        set_command(call, argv)
    elif shell := string(given.get("shell")):
        call.dialect = dialect_of(shell)
    elif is_windows_path(call.cwd):
        call.dialect = "powershell"
    if argv[:1] == ["apply_patch"] or (call.target.startswith("apply_patch <<") and _is_lone_patch(call.target)):
        call.kind = CallKind.EDIT
        call.recorded = patch_effects(argv[-1] if argv else call.target, call.cwd)
        call.target = call.recorded[0].path if call.recorded else ""
    return call


def _is_lone_patch(line: str) -> bool:
    """Nothing but the heredoc's closing word follows the patch."""
    return len(line.partition("\n*** End Patch")[2].split()) < 2


def set_command(call: Call, argv: list[str]) -> None:
    """Takes the command line out of the shell that Codex wrapped it in."""
    program = _program(argv[0])
    is_wrapped = len(argv) > 2 and argv[-2].lower() in ("-c", "-lc", "-command", "/c")
    call.target = argv[-1] if is_wrapped and program in _SHELLS | _WINDOWS_SHELLS else shlex.join(argv)
    call.dialect = "powershell" if program in _WINDOWS_SHELLS else "bash"


def dialect_of(shell: str) -> str:
    return "powershell" if _program(shell) in _WINDOWS_SHELLS else "bash"


def is_live_shell(call: Call) -> bool:
    """Whether the command is a shell with no script, which runs what is typed into it."""
    program, *flags = call.target.split() or [""]
    is_shell = _program(program) in _SHELLS | _WINDOWS_SHELLS
    return is_shell and all(flag.startswith("-") for flag in flags)


def _program(path: str) -> str:
    return path.replace("\\", "/").rpartition("/")[2].lower().removesuffix(".exe")


def parse_result(text: str) -> Result | None:
    """The result under Codex's header or in its older JSON envelope; None for any other text."""
    if text.startswith(('{"output":', '{"metadata":')):
        envelope = mapping(decode_json(text))
        if (code := integer(mapping(envelope.get("metadata")).get("exit_code"))) is not None:
            return shown_result(string(envelope.get("output")), code)
    if not text.startswith(_HEADER_STARTS):
        return None
    # The header can quote the command, and a command can hold anything.
    start = max(text.find("\nChunk ID: "), 0) if text.startswith("Command: ") else 0
    header, found, output = text[start:].partition("\nOutput:")
    if not found:
        return None
    code_text, process = status.groups() if (status := _STATUS.search(header)) else (None, None)
    return shown_result(output.removeprefix("\n"), int(code_text) if code_text else None, process or "")


def shown_result(output: str, exit_code: int | None = None, process: str = "") -> Result:
    is_cut = output.startswith(("Warning: truncated output", "Total output lines: "))
    if is_cut:
        output = _CUT_NOTICE.sub("", output, count=1)
    is_cut = is_cut or (("truncated…" in output or "[... omitted" in output) and bool(CUT_MARK.search(output)))
    return Result(output, exit_code, process, is_cut)


def apply_result(call: Call, result: Result) -> None:
    call.output += result.output
    call.truncated |= result.truncated
    if result.exit_code is None:
        if call.outcome is Outcome.NO_RESULT:
            call.outcome = Outcome.BACKGROUND if result.process else Outcome.OK
    elif call.kind is CallKind.SHELL:
        set_exit(call, result.exit_code)
    elif result.exit_code:
        set_failed(call)
    else:
        call.outcome = Outcome.OK


def apply_message(call: Call, text: str) -> None:
    """Settles a call from a result that has no header: Codex's own words, or a tool's plain answer."""
    call.output = answers_in(text) if call.kind is CallKind.ASK else text
    if text.startswith("aborted"):
        return
    if text.startswith(_NOT_UNDERSTOOD):
        set_never_ran(call)
    elif call.kind in (CallKind.SHELL, CallKind.EDIT, CallKind.WRITE) and (refuser := refused_by(text)):
        set_failed(call, refuser)
    elif _FAILURE.match(text):
        set_failed(call)
    elif call.outcome is Outcome.NO_RESULT:
        call.outcome = Outcome.OK


def refused_by(message: str) -> str | None:
    first_line = message.partition("\n")[0]
    return next((refuser for words, refuser in _REFUSALS if words in first_line), None)


def event_call(call_id: str, event: Json, cwd: str) -> Call:
    """A call known only from the event that reports it done."""
    if "changes" in event:
        call = Call(call_id, "apply_patch", CallKind.EDIT, cwd=cwd)
    elif argv := strings(event.get("command")):
        call = Call(call_id, "exec_command", CallKind.SHELL, cwd=cwd)
        set_command(call, argv)
        call.input = {"cmd": call.target}
    else:
        asked = mapping(event.get("invocation")) or event
        tool = "__".join(filter(None, ("mcp", string(asked.get("server")), string(asked.get("tool")))))
        call = make_call(call_id, tool, CallKind.MCP, mapping(asked.get("arguments")), cwd)
    apply_event(call, event)
    call.output = event_output(event)
    return call


def event_output(event: Json) -> str:
    result = mapping(event.get("result"))
    content = mapping(result.get("Ok") or result).get("content")
    failure = string(result.get("Err")) or string(mapping(event.get("error")).get("message"))
    printed = string(event.get("aggregated_output")) or string(event.get("stdout")) + string(event.get("stderr"))
    return printed or "\n".join(texts(content)) or failure


def apply_event(call: Call, event: Json) -> None:
    """Adds what happened, which Codex records apart from what the model saw."""
    if folder := string(event.get("cwd")):
        call.cwd = absolute(folder, call.cwd)
    if call.dialect != "bash" and (argv := strings(event.get("command"))):
        call.dialect = dialect_of(argv[0])  # The default shell on Windows is only a guess.
    if effects := _change_effects(event.get("changes"), call.cwd):
        keep_rewrites(effects, call.recorded)
        call.recorded = effects
        if call.kind is not CallKind.SHELL:
            call.target = effects[0].path
            call.kind = CallKind.WRITE if all(effect.created for effect in effects) else CallKind.EDIT
    status, code, result = event.get("status"), integer(event.get("exit_code")), mapping(event.get("result"))
    if status == "declined":
        set_failed(call, refused_by(event_output(event)) or "user")
    elif code is not None and call.kind is CallKind.SHELL:
        set_exit(call, code)
    elif (
        status == "failed"
        or event.get("success") is False
        or "Err" in result
        or mapping(result.get("Ok")).get("isError")
    ):
        set_failed(call)
    elif status != "in_progress":
        call.outcome = Outcome.OK


def keep_rewrites(reported: list[FileEffect], asked: list[FileEffect]) -> None:
    """An event has one change for each path, so it shows a file that was deleted and added again as new."""
    rewritten = {effect.path for effect in asked if effect.whole and effect.created is False}
    for effect in reported if rewritten else ():
        if effect.path in rewritten:
            effect.action, effect.created = Action.WRITE, False


def _change_effects(changes: object, cwd: str) -> list[FileEffect]:
    listed = [(string(change.get("path")), change) for change in mappings(changes)]
    effects: list[FileEffect] = []
    for name, value in listed or mapping(changes).items():
        change, path = mapping(value), absolute(name, cwd)
        verb, content = change.get("type") or change.get("kind"), change.get("content")
        if verb == "delete":
            deletion = FileEffect(Action.DELETE, path)
            deletion.before = string(content) or None
            effects.append(deletion)
        elif verb == "add":
            text = content if isinstance(content, str) else None
            effects.append(FileEffect(Action.WRITE, path, text=text, whole=text is not None, created=True))
        elif "unified_diff" in change:
            destination = absolute(string(change.get("move_path")), cwd)
            effects += update_effects(path, hunks(string(change["unified_diff"])) or "", destination)
        elif verb == "update":
            effects.append(FileEffect(Action.WRITE, path, created=False))
    return effects
