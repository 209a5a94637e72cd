"""Joins a `tool_result` block to its call: outcome, clean output and recorded effects."""

from __future__ import annotations

import re
from functools import partial

from msgspec import Raw

from extractors.events import Action, Call, CallKind, FileEffect, Outcome
from extractors.lazy import lazy_pattern
from extractors.transcripts.claude import effects, rows
from extractors.transcripts.claude.markup import INTERRUPTED, tag, without_tag
from extractors.transcripts.claude.rows import Block, Row, unpack
from extractors.transcripts.common.fields import absolute, mappings

# Older versions mark a denial only by these words, near the start of the result.
DENIALS = (
    ("The user doesn't want to ", "user"),
    ("User rejected", "user"),
    ("User refused permission", "user"),
    ("Tool permission request failed", "user"),
    ("The agent proposed a plan that was rejected", "user"),
    ("Claude requested permissions", "rule"),
    ("auto mode classifier", "classifier"),
    ("Permission for this action ", "classifier"),
    ("Permission for this tool use was denied", "user"),
    ("Permission to use ", "rule"),
    ("requires approval", "rule"),
    ("require approval", "rule"),
    ("needs approval", "rule"),
    ("was blocked. For security", "rule"),
    ("denied by your permission settings", "rule"),
    ("PreToolUse:", "hook"),
    ("operation blocked by hook", "hook"),
    ("Blocked by hook", "hook"),
    ("Sibling tool call errored", "harness"),
    ("Cancelled: parallel tool call", "harness"),
)
USER_SAID = "the user said:\n"
_EXIT_CODE = lazy_pattern(r"(?:Error: )?Exit code (-?\d{1,10})\n?")
_RELAYED_EXIT = lazy_pattern(r"(?:Exited with code (-?\d{1,10})|Timed out|Killed)\. ?(?:Final|New) output:\n*")
_BACKGROUND = lazy_pattern(r"Command [^\n]{0,80}?background(?:ed by user)? (?:with ID: |\(ID: )([\w-]+)")
_CUT = lazy_pattern(r"\n\.\.\. \[\d+ (?:characters|lines) truncated\] \.\.\.")
_FIRST_NUMBER = lazy_pattern(r" *\d+[→\t]")
_LATER_NUMBER = lazy_pattern(r"\n *+[0-9]++[→\t]")
_AGENT_ID = lazy_pattern(r"^agentId: ([\w-]+)", re.MULTILINE)
_REPORTED_EXIT = lazy_pattern(r"exit code:? (-?\d{1,10})\)?\.?$")
_QUOTED = lazy_pattern("'[^']*+'|\"[^\"]*+\"")
_SEPARATOR = lazy_pattern(r"&&|[|;\n]")
_EXIT_1_IS_AN_ANSWER = frozenset({"grep", "rg", "diff", "test", "["})
LONG_OUTPUT = 8000


def settle(call: Call, block: Block, row: Row) -> str | None:
    """Fill in the call's result. Returns the id of the background task that it started, if any."""
    text, details = block.result_text(), row.toolUseResult or row.tool_use_result
    if call.kind is CallKind.READ and call.target and not block.is_error:
        call.outcome, call.output = Outcome.OK, text
        call.recorded.append(FileEffect(Action.READ, absolute(call.target, call.cwd)))
        call.put_off = partial(_settle_read, details)
        return None
    text = without_tag(text, "system-reminder")
    if block.is_error:
        _settle_error(call, text, row)
        return None
    call.outcome = Outcome.OK
    _set_output(call, text)
    if call.kind is CallKind.SHELL:
        return _settle_shell(call, details, is_bare=bool(row.isSidechain and not details))
    if call.kind in (CallKind.WRITE, CallKind.EDIT) and call.target:
        call.recorded.append(effects.change_effect(call, details))
    elif call.kind in (CallKind.SUBAGENT, CallKind.SKILL):
        return _settle_delegation(call, details)
    elif call.kind is CallKind.ASK:
        _settle_answer(call, details)
    return None


def finish_task(call: Call, status: str | None, exit_code: str | None, output: str | None) -> None:
    """Record the end of a background task, from a notification or a poll."""
    if output:
        call.output = output
    if call.outcome is not Outcome.BACKGROUND or status not in ("completed", "failed"):
        return
    if call.kind is CallKind.SHELL and exit_code and re.fullmatch(r"-?\d{1,10}", exit_code):
        call.exit_code = int(exit_code)
    call.outcome = Outcome.ERROR if call.exit_code or status == "failed" else Outcome.OK


def reported_exit(summary: str | None) -> str | None:
    match = _REPORTED_EXIT.search(summary or "")
    return match[1] if match else None


def _set_output(call: Call, text: str) -> None:
    call.output = text
    if text.startswith("<persisted-output>"):
        preview = (tag(text, "persisted-output") or "").partition("\nPreview")[2].partition("\n")[2]
        call.output, call.truncated = preview.removesuffix("\n...") or text, True


def _settle_error(call: Call, text: str, row: Row) -> None:
    refused = text.startswith("<tool_use_error>")
    call.outcome, call.output = Outcome.ERROR, (tag(text, "tool_use_error") or "") if refused else text
    if call.kind is CallKind.SHELL and (match := _EXIT_CODE.match(text)):
        call.exit_code, call.output = int(match[1]), text[match.end() :]
        call.truncated = len(text) > LONG_OUTPUT and bool(_CUT.search(text))
        if call.output.startswith(INTERRUPTED):
            call.outcome, call.exit_code = Outcome.NO_RESULT, None
    elif row.toolCallEnded == "stopped_during_run" or text.startswith((INTERRUPTED, "Interrupted by user")):
        call.outcome = Outcome.NO_RESULT
    elif denier := _denier(call.output, row):
        call.outcome, call.denied_by = Outcome.DENIED, denier
    elif refused and call.kind is CallKind.SHELL and call.target:
        call.outcome, call.denied_by = Outcome.DENIED, "harness"


def _denier(text: str, row: Row) -> str | None:
    meta = next(iter(mappings(row.tool_result_meta)), {})
    kind = str(row.toolDenialKind or meta.get("non_execution_kind") or "")
    decision = rows.loose(row.permissionDecision) or meta.get("permission_decision")
    source = str(decision.get("source")) if isinstance(decision, dict) else ""
    opening = text[:400].partition("\n")[0]
    by_words = next((denier for words, denier in DENIALS if words in opening), None)
    if not kind:
        return by_words
    if "classifier" in source or "auto" in kind:
        return "classifier"
    if source == "hook":
        return "hook"
    return by_words or ("user" if kind == "user-rejected" and source != "config" else "rule")


def _settle_shell(call: Call, details: Raw, *, is_bare: bool) -> str | None:
    result = unpack(details, rows.ShellResult) or rows.ShellResult()
    if result.bash_edit_diff:
        call.recorded += effects.shell_effects(result.bash_edit_diff, call.cwd)
    output = call.output
    started = _BACKGROUND.match(output) if output.startswith("Command ") else None
    task = result.background_task_id or (started[1] if started else None)
    if task or call.input.get("run_in_background") is True:
        call.outcome = Outcome.BACKGROUND
    elif result.interrupted:
        call.outcome = Outcome.NO_RESULT
    elif call.tool.startswith("mcp__") and (relayed := _RELAYED_EXIT.match(output)):
        call.output = output[relayed.end() :]
        call.exit_code = int(relayed[1]) if relayed[1] else None
        call.outcome = {None: Outcome.NO_RESULT, 0: Outcome.OK}.get(call.exit_code, Outcome.ERROR)
    else:
        # The harness explains, and does not flag, exit 1 from `grep`, `diff` and the like.
        call.exit_code = 1 if result.return_code_interpretation else 0
        if is_bare and _may_exit_1_unflagged(call.target):
            call.exit_code = None  # A subagent's results lack the explanation.
        if output.startswith("("):
            output = call.output = output.removeprefix(f"({call.tool} completed with no output)")
        if len(output) > LONG_OUTPUT and _CUT.search(output):
            call.truncated = True
    return task


def _may_exit_1_unflagged(line: str) -> bool:
    last = _SEPARATOR.split(_QUOTED.sub("q", line).strip())[-1]
    return last.lstrip().partition(" ")[0] in _EXIT_1_IS_AN_ANSWER


def _settle_read(details: Raw, call: Call) -> None:
    _set_output(call, without_tag(call.output, "system-reminder"))
    if first := _FIRST_NUMBER.match(call.output):
        call.output = _LATER_NUMBER.sub("\n", call.output[first.end() :])
    offset, limit = call.input.get("offset"), call.input.get("limit")
    if offset is None and limit is None and len(call.output) < LONG_OUTPUT:
        return
    result = unpack(details, rows.ReadResult)
    if result and result.file and result.file.total_lines:
        call.truncated |= result.file.start_line + result.file.num_lines <= result.file.total_lines
    elif isinstance(limit, int):
        call.truncated |= call.output.count("\n") + 1 >= limit


def _settle_delegation(call: Call, details: Raw) -> str | None:
    result = unpack(details, rows.AgentResult) or rows.AgentResult()
    trailers = list(_AGENT_ID.finditer(call.output, first)) if (first := call.output.find("agentId: ")) >= 0 else []
    call.subagent = result.agent_id or (trailers[-1][1] if trailers else None)
    if result.status in ("async_launched", "teammate_spawned") or call.output.startswith("Async agent launched"):
        call.outcome, call.output = Outcome.BACKGROUND, ""
        return call.subagent
    report = call.output[: trailers[-1].start()] if trailers else call.output
    if "[Subagent hand-back]" in report[:600]:
        report = report.partition("The report follows:")[2].replace("\n  ", "\n") or report
    call.output = without_tag(report, "tools-used-before-summary").strip()
    return None


def _settle_answer(call: Call, details: Raw) -> None:
    result = unpack(details, rows.AskResult)
    if result and result.answers:
        call.output = "\n".join(str(answer) for answer in result.answers.values())
