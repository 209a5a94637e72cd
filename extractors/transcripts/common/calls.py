"""Makes harness-neutral calls from a tool's name and arguments."""

from __future__ import annotations

import re

from extractors.events import Action, Call, CallKind, FileEffect, Outcome, Step
from extractors.transcripts.common.fields import (
    Json,
    absolute,
    arguments,
    first_string,
    mapping,
    mappings,
    string,
    texts,
)
from extractors.transcripts.common.patches import patch_effects

PATH_KEYS = ("file_path", "filePath", "path", "absolute_path")
_OLD_KEYS = ("old_string", "oldString", "old_str", "oldText")
_NEW_KEYS = ("new_string", "newString", "new_str", "newText")
_TARGET_KEYS = {
    CallKind.SHELL: ("command", "cmd"),
    CallKind.SEARCH: ("pattern", "query", "dir_path", "path"),
    CallKind.SKILL: ("skill", "name", "id"),
    CallKind.SUBAGENT: ("subagent_type", "agent_type", "agent_name", "agent", "task_name"),
    CallKind.WEB: ("url", "query", "prompt"),
}


def tool_kinds(**names: str) -> dict[str, CallKind]:
    """A harness's table of tools, from the names of each kind: `tool_kinds(shell="bash sh")`."""
    return {tool: CallKind(kind) for kind, tools in names.items() for tool in tools.split()}


def make_call(call_id: str, tool: str, kind: CallKind, given: Json, cwd: str) -> Call:
    """A call with its target, and the file effects that its arguments ask for."""
    call = Call(call_id, tool, kind, given, cwd=cwd)
    if kind in (CallKind.READ, CallKind.WRITE, CallKind.EDIT):
        call.recorded = _requested_effects(kind, given, cwd)
        call.target = call.recorded[0].path if call.recorded else ""
        if kind is CallKind.EDIT and call.recorded and all(effect.whole for effect in call.recorded):
            call.kind = CallKind.WRITE
    elif kind is CallKind.ASK:
        questions = mappings(given.get("questions")) or [given]
        call.target = "\n".join(first_string(asked, "question", "title", "message", "summary") for asked in questions)
    elif kind is CallKind.MCP:
        call.target = tool
    else:
        call.target = first_string(given, *_TARGET_KEYS.get(kind, ()))
    if kind is CallKind.SHELL and (folder := first_string(given, "workdir", "dir_path", "directory", "cwd")):
        call.cwd = absolute(folder, cwd)
    return call


def _requested_effects(kind: CallKind, given: Json, cwd: str) -> list[FileEffect]:
    path = absolute(first_string(given, *PATH_KEYS), cwd)
    if not path:
        return patch_effects(first_string(given, "patchText", "patch", "input"), cwd)
    if kind is CallKind.READ:
        return [FileEffect(Action.READ, path)]
    if kind is CallKind.WRITE:
        return [FileEffect(Action.WRITE, path, text=first_string(given, "content", "file_text"), whole=True)]
    return [
        FileEffect(Action.WRITE, path, text=first_string(edit, *_NEW_KEYS), replaced=first_string(edit, *_OLD_KEYS))
        for edit in mappings(given.get("edits")) or [given]
    ]


def attached_file(call_id: str, tool: str, path: str, text: str, cwd: str) -> Call:
    """A file that the user's prompt attached. The agent has seen it, so it need not read it again."""
    call = make_call(call_id, tool, CallKind.READ, {"path": path, "attached": True}, cwd)
    call.outcome, call.output = Outcome.OK, text
    return call


def answers_in(result: str) -> str:
    """The user's answers, one to a line as for Claude Code, from a result that keys them by question id or index."""
    answers = arguments(result).get("answers")
    if not isinstance(answers, dict):
        return result
    return "\n".join(", ".join(texts(mapping(answer).get("answers", answer))) for answer in answers.values())


def set_exit(call: Call, code: int) -> None:
    call.exit_code, call.outcome = code, Outcome.ERROR if code else Outcome.OK


def set_failed(call: Call, denied_by: str | None = None) -> None:
    """The call was refused or went wrong, so it did not have the effects that it asked for."""
    call.outcome, call.denied_by = Outcome.DENIED if denied_by else Outcome.ERROR, denied_by
    call.recorded = []


def set_never_ran(call: Call) -> None:
    """The harness could not make sense of the call. A shell call like that is not a command that failed."""
    set_failed(call)
    if call.kind is CallKind.SHELL:
        call.kind = CallKind.OTHER


def mark_interrupted(steps: list[Step]) -> None:
    if steps:
        steps[-1].interrupted = True


def without_line_numbers(text: str, prefix: re.Pattern[str]) -> str:
    """Drops a viewer's prefixes, whose first group is the number, if every line has one and they count up."""
    lines, expected = text.split("\n"), None
    for index, line in enumerate(lines):
        if not line and index == len(lines) - 1:
            break
        match = prefix.match(line)
        if match is None or expected not in (None, int(match[1])):
            return text
        lines[index], expected = line[match.end() :], int(match[1]) + 1
    return "\n".join(lines)


class CallIds:
    """Keeps call ids distinct where a redactor or a restarted counter repeats them."""

    def __init__(self) -> None:
        self._uses: dict[str, int] = {}

    def __contains__(self, recorded: str) -> bool:
        return (recorded or "call") in self._uses

    def claim(self, recorded: object) -> str:
        name = string(recorded) or "call"
        uses = self._uses[name] = self._uses.get(name, 0) + 1
        return name if uses == 1 else f"{name}#{uses}"
