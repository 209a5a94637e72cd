"""Reads pi: session files, and the events that `pi --mode json` prints."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import groupby, islice
from pathlib import Path

from extractors.errors import BadInputError
from extractors.events import Call, CallKind, Load, Outcome, Session, Step, StepKind
from extractors.transcripts.builder import SessionBuilder
from extractors.transcripts.common.calls import (
    CallIds,
    make_call,
    mark_interrupted,
    set_exit,
    set_failed,
    set_never_ran,
    tool_kinds,
)
from extractors.transcripts.common.fields import Json, absolute, arguments, mapping, mappings, string, texts, utc_time
from extractors.transcripts.common.finish import finish
from extractors.transcripts.common.skill_text import skill_body, skill_directory
from extractors.transcripts.common.tail import last_timestamp
from extractors.transcripts.files import HEAD_BYTES, HEAD_RECORDS, Head
from extractors.transcripts.model import Reader, Summary, Transcript
from extractors.transcripts.records import read_records

HARNESS = "pi"
KINDS = tool_kinds(
    shell="bash powershell",
    read="read",
    write="write",
    edit="edit",
    search="grep find ls",
    # The rest come from common extensions.
    subagent="subagent",
    ask="question questionnaire ask_user",
    todo="todo",
    web="web_search web_fetch fetch_content",
    mcp="mcp",
)
_QUIET_ROWS = frozenset(
    {"model_change", "thinking_level_change", "label", "session_info", "custom", "custom_message", "branch_summary"}
)
_QUIET_EVENTS = ("agent_", "turn_", "message_", "tool_execution_", "auto_", "compaction_", "queue_")
_QUIET_ROLES = frozenset({"custom", "hookMessage", "branchSummary", "compactionSummary", "system"})
_SKILL_TAG = re.compile(r'<skill name="([^"\n]+)" location="([^"\n]*)">\n(?:References are relative to [^\n]*\n)?')
_MORE_TO_READ = re.compile(r"\[(?:Showing (?:lines|last) \d|\d+ more lines in file\.)[^\n]*\]")
_DIFF_LINE = re.compile(r"([ +-]) *+(\d{1,9}) ?(.*)")
_EXITED = re.compile(r"Command exited with code (-?\d{1,10})")


class PiReader(Reader):
    skill_marks = (b"skill name=", b"SKILL.md")

    def sniff(self, head: Head) -> bool:
        return b'"session"' in head.data and any(map(_is_header, head.records))

    def stores(self, home: Path, environ: Mapping[str, str]) -> list[Path]:
        def chosen(name: str) -> Path | None:
            value = environ.get(name, "")
            return home / value[2:] if value.startswith("~/") else Path(value) if value else None

        root = chosen("PI_CODING_AGENT_DIR") or home / ".pi" / "agent"
        return [chosen("PI_CODING_AGENT_SESSION_DIR") or root / "sessions"]

    def group(self, files: Sequence[Path]) -> list[Transcript]:
        return [Transcript.of(HARNESS, string(_opening(path)[0].get("id")) or path.stem, [path]) for path in files]

    def summarize(self, transcript: Transcript) -> Summary:
        header, first = _opening(Path(transcript.path))
        lineage = tuple(filter(None, (transcript.id, _entry_key(first))))
        cwd = absolute(string(header.get("cwd")))
        return Summary(cwd, utc_time(header.get("timestamp")), last_timestamp(transcript.path), lineage)

    def read(self, transcript: Transcript) -> Session:
        builder = SessionBuilder(transcript)
        entries = _Entries(builder)
        # Entries form a tree. File order keeps the abandoned branches, whose work was still done.
        for row in builder.records(transcript.path, Json):
            entries.take(row)
        return finish(builder)


def _is_header(row: Json) -> bool:
    return row.get("type") == "session" and "id" in row and "cwd" in row


def _opening(path: Path) -> tuple[Json, Json]:
    """The header and the first message."""
    header: Json = {}
    with suppress(BadInputError):  # Reading the rest gives the message.
        for row in islice(read_records(path, Json, buffering=HEAD_BYTES), HEAD_RECORDS):
            if row.get("type") == "message":
                return header, row
            header = header or (row if _is_header(row) else {})
    return header, {}


def _entry_key(row: Json) -> str:
    """A fork copies entries with their ids, which are too short to be unique without the time."""
    return f"{row['id']}@{row.get('timestamp')}" if "id" in row else ""


class _Entries:
    def __init__(self, builder: SessionBuilder) -> None:
        self._builder, self._ids = builder, CallIds()
        self._row: Json = {}
        self._added = 0
        self._open: dict[str, Call] = {}

    def take(self, row: Json) -> None:
        self._row, self._added = row, 0
        kind = string(row.get("type"))
        if kind in ("message", "message_end"):
            self._message(mapping(row.get("message")))
        elif kind == "session":
            self._builder.session.cwd = absolute(string(row.get("cwd")))
        elif kind == "compaction":
            self._add(Step(StepKind.COMPACTION, string(row.get("summary"))))
        elif kind in ("compaction_end", "auto_compaction_end") and row.get("result"):
            self._add(Step(StepKind.COMPACTION, string(mapping(row["result"]).get("summary"))))
        elif kind not in _QUIET_ROWS and not kind.startswith(_QUIET_EVENTS):
            self._builder.unknown(kind)

    def _add(self, step: Step) -> None:
        message, key = mapping(self._row.get("message")), _entry_key(self._row)
        step.time = utc_time(self._row.get("timestamp") or message.get("timestamp"))
        step.model = string(message.get("model")) or None
        self._added += 1
        step.key = f"{key}:{self._added}" if key else None
        if step.kind in (StepKind.TEXT, StepKind.CALL):
            step.message = key or step.time
        self._builder.add(step)

    def _message(self, message: Json) -> None:
        role = string(message.get("role"))
        if role == "user":
            self._prompt("\n".join(texts(message.get("content"))))
        elif role == "assistant":
            self._reply(message)
        elif role == "toolResult":
            if call := self._open.pop(string(message.get("toolCallId")), None):
                _settle(call, "\n".join(texts(message.get("content"))), is_error=message.get("isError") is True)
                if call.kind is CallKind.EDIT and call.recorded:
                    call.recorded[0].patch = _unified(string(mapping(message.get("details")).get("diff")))
            elif string(message.get("toolCallId")) not in self._ids:
                self._builder.result_without_call()
        elif role == "bashExecution":
            self._builder.user_command(string(message.get("command")))
        elif role not in _QUIET_ROLES:
            self._builder.unknown(f"message/{role}")

    def _prompt(self, text: str) -> None:
        loads: list[Load] = []
        while (tag := _SKILL_TAG.match(text)) and (end := text.find("\n</skill>", tag.end() - 1)) >= 0:
            loads.append(Load(tag[1], skill_body(text[tag.end() : end]), "command", skill_directory(tag[2])))
            text = text[end + len("\n</skill>") :].lstrip()
        if typed := " ".join([*(f"/skill:{load.name}" for load in loads), text]).strip():
            self._add(Step(StepKind.PROMPT, typed))
        for load in loads:
            load.arguments = text.strip()
            self._add(Step(StepKind.LOAD, load=load))

    def _reply(self, message: Json) -> None:
        # The calls of a reply that broke off are never run, and the reply is asked for again.
        broke_off = message.get("stopReason") in ("error", "aborted")
        for block in mappings(message.get("content")):
            if block.get("type") == "text" and (text := string(block.get("text"))).strip():
                self._add(Step(StepKind.TEXT, text, midway=broke_off))
            elif block.get("type") == "toolCall" and not broke_off:
                self._add(Step(StepKind.CALL, call=self._call(block)))
        if message.get("stopReason") == "aborted":
            mark_interrupted(self._builder.steps_of())

    def _call(self, block: Json) -> Call:
        recorded_id, tool = string(block.get("id")), string(block.get("name"))
        kind, given = KINDS.get(tool, CallKind.OTHER), arguments(block.get("arguments"))
        call = self._open[recorded_id] = make_call(
            self._ids.claim(recorded_id), tool, kind, given, self._builder.session.cwd
        )
        if tool == "powershell":
            call.dialect = "powershell"
        return call


def _settle(call: Call, text: str, *, is_error: bool) -> None:
    call.output, call.outcome = text, Outcome.OK
    if is_error:
        _fail(call, text)
    elif call.kind is CallKind.SHELL:
        set_exit(call, 0)
    shown, _, last_line = call.output.rpartition("\n\n")
    if _MORE_TO_READ.fullmatch(last_line):
        call.output, call.truncated = shown, True
    if call.output == "(no output)":
        call.output = ""


def _unified(diff: str) -> str | None:
    """pi numbers each line of a diff: an added one as in the new file, any other as in the old."""
    pieces, growth = [], 0
    for is_numbered, matches in groupby(map(_DIFF_LINE.match, diff.split("\n")), key=bool):
        if is_numbered:
            lines = [(match[1], int(match[2]), match[3]) for match in matches if match]
            old_start = lines[0][1] - growth * (lines[0][0] == "+")
            old, new = (sum(sign != other for sign, _, _ in lines) for other in "+-")
            pieces.append(f"@@ -{old_start},{old} +{old_start + growth},{new} @@\n")
            pieces += (f"{sign}{text}\n" for sign, _, text in lines)
            growth += new - old
    return "".join(pieces) or None


def _fail(call: Call, text: str) -> None:
    output, _, last_line = text.rpartition("\n\n")
    if call.kind is CallKind.SHELL and (exited := _EXITED.fullmatch(last_line)):
        call.output = output
        set_exit(call, int(exited[1]))
    elif last_line in ("Command aborted", "Operation aborted"):
        call.outcome = Outcome.NO_RESULT
    elif text.startswith(("Validation failed for tool", "Skipped due to queued user message")):
        set_never_ran(call)
    elif call.kind is CallKind.SHELL and not last_line.startswith(("Command ", "Working directory")):
        set_failed(call, "hook")  # A command that ran always ends in its status, so an extension blocked this one.
    else:
        set_failed(call, "hook" if text.startswith("Tool execution was blocked") else None)


reader = PiReader()
