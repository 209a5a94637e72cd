"""Code mode, where the model's one call is a script that may call many tools or none.

Events say what ran. The script and its output fill in what has no event: a refused command,
a patch that did not apply, a process that is still running, and every command in a legacy file.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from extractors.events import Call, CallKind, Outcome, Step
from extractors.transcripts.codex.javascript import Invocation, invocations, unescape
from extractors.transcripts.codex.tools import (
    Result,
    apply_message,
    apply_result,
    codex_call,
    keep_rewrites,
    shown_result,
)
from extractors.transcripts.common.calls import set_failed
from extractors.transcripts.common.fields import integer, string
from extractors.transcripts.records import decode_json

_HEADER = re.compile(r"Script (completed|failed|terminated|running with cell ID (\S+))\n[^\n]*\nOutput:\n?")
_ERROR = "Script error:\n"
_BROKEN_RESULT = re.compile(r'\{"chunk_id":[^\n]{0,200}?"output":"')
_PROCESS_TOOLS = ("exec_command", "shell_command", "write_stdin")


@dataclass(slots=True)
class Script:
    step: Step
    """Stands for the script until its calls are known, and for good if it made none."""
    call: Call
    reported: list[Call] = field(default_factory=list)
    """The calls that events reported while it ran."""
    cell: str = ""
    """The id by which the model waits for a script that is still running."""
    status: str = ""
    error: str = ""
    shown: list[str] = field(default_factory=list)
    results: list[Result] = field(default_factory=list)
    processes: list[tuple[Call, Result]] = field(default_factory=list)
    """After `calls`: each process call with the result that the model was shown for it."""
    unaccounted: bool = False
    """After `calls`: it may have run commands that the record does not name."""

    def add_output(self, pieces: list[str]) -> None:
        header = _HEADER.match(pieces[0]) if pieces else None
        self.status, self.cell = (header[1], header[2] or "") if header else ("aborted", "")
        if header is None and pieces and not pieces[0].startswith("aborted"):
            self.status, self.error = "failed", pieces[0]
        for piece in [pieces[0][header.end() :], *pieces[1:]] if header else ():
            if self.status == "failed" and _ERROR in piece:
                piece, _, self.error = piece.rpartition(_ERROR)
            self._take(piece)

    def _take(self, piece: str) -> None:
        whole = shown_result(piece)
        text = whole.output
        self.call.truncated |= whole.truncated
        if '"output"' in text:
            text = "\n".join(self._unwrap(line) for line in (text.split("\n") if text[:2] != "{\n" else [text]))
        if text:
            self.shown.append(text)

    def _unwrap(self, line: str) -> str:
        """The line, or the output of the process results that it holds as JSON."""
        found = _results_in(decode_json(line)) if line.startswith(("{", "[")) else []
        if not found and (broken := _BROKEN_RESULT.match(line)):
            fields = decode_json(broken[0] + '"}')
            found = _results_in(fields)
            for result in found:
                result.output, result.truncated = unescape(line[broken.end() :].removesuffix('"}')), True
        self.results += found
        return "\n".join(result.output for result in found) if found else line

    def calls(self, *, commands_have_events: bool) -> list[Call]:
        """What the script did, in its order. Call it once, when no more output will come."""
        planned = invocations(string(self.call.input.get("input")))
        waiting, ordered = list(self.reported), []
        left = list(self.results)
        for call in self.reported:
            self._set_seen(call, left)
        asks_for_process = [plan for plan in planned if plan.tool in _PROCESS_TOOLS]
        if not self.reported and len(asks_for_process) == len(left) == 1:
            asks_for_process[0].certain = True
        unreported: list[Call] = []
        for plan in planned:
            call = codex_call("", plan.tool, plan.given, self.call.cwd)
            if (twin := next((other for other in waiting if _is_same(call, other)), None)) is not None:
                waiting = [other for other in waiting if other is not twin]
                twin.input = {**twin.input, **plan.given}
                keep_rewrites(twin.recorded, call.recorded)
                ordered.append(twin)
            elif self._is_accounted_for(plan, call):
                ordered.append(call)
                unreported.append(call)
            elif call.kind is CallKind.SHELL:
                has_no_result = not commands_have_events or (not call.target and self.status != "completed")
                self.unaccounted |= has_no_result or bool(left and not call.target)
        never_started = self._settle(unreported, left, commands_have_events)
        done = [call for call in ordered if id(call) not in never_started]
        # Computed commands have no place in the source, so the events' order is the only one.
        return self._named(
            self.reported + [call for call in unreported if id(call) not in never_started] if waiting else done
        )

    def _is_accounted_for(self, plan: Invocation, call: Call) -> bool:
        if call.kind is CallKind.SHELL and not call.target:
            return False
        return plan.certain or bool(call.target and call.target in self.error)

    def _settle(self, calls: list[Call], results: list[Result], commands_have_events: bool) -> set[int]:
        """Gives outcomes to the calls that have no event, and returns those that the script never reached."""
        never_started: set[int] = set()
        if self.status == "failed":
            culprit = self._culprit(calls)
            if culprit is not None:
                apply_message(calls[culprit], self.error)
                if calls[culprit].outcome is Outcome.OK:
                    set_failed(calls[culprit])
            reached = culprit or 0
            if culprit is None and not commands_have_events:
                reached = len(results) if all(call.tool in _PROCESS_TOOLS for call in calls) else 0
                self.unaccounted |= reached < len(calls) and "SyntaxError" not in self.error
            never_started = {id(call) for index, call in enumerate(calls) if index >= reached and index != culprit}
            calls = calls[:reached]
        processes = [call for call in calls if call.tool in _PROCESS_TOOLS]
        if len(processes) == len(results):
            self.processes = list(zip(processes, results, strict=True))
            for call, result in self.processes:
                apply_result(call, result)
        finished = self.status in ("completed", "failed")
        for call in calls:
            awaits_event = commands_have_events and call.kind is CallKind.SHELL
            if call.outcome is Outcome.NO_RESULT and finished and not awaits_event:
                call.outcome = Outcome.OK
        self._share_output([call for call in calls if not call.output and call.kind is not CallKind.TODO])
        return never_started

    def _share_output(self, calls: list[Call]) -> None:
        if self.reported or self.results:
            return
        shown = self.shown if len(calls) > 1 else ["\n".join(self.shown)]
        if len(shown) == len(calls):
            for call, text in zip(calls, shown, strict=True):
                call.output, call.truncated = text, self.call.truncated
        elif calls:
            calls[-1].output, calls[-1].truncated = "\n".join(shown), self.call.truncated

    def _culprit(self, calls: list[Call]) -> int | None:
        """The call that threw the script's error."""
        suspects = [index for index, call in enumerate(calls) if _could_throw(call, self.error)]
        named = [index for index in suspects if calls[index].target and calls[index].target in self.error]
        return max(named, key=lambda index: len(calls[index].target)) if named else next(iter(suspects), None)

    def _set_seen(self, call: Call, results: list[Result]) -> None:
        """Cuts an event's output down to what the script passed on to the model."""
        if call.kind is not CallKind.SHELL:
            return
        alike = [index for index, result in enumerate(results) if _is_result_of(call, result)]
        if alike:
            same = next((index for index in alike if results[index].output == call.output), alike[0])
            result = results.pop(same)
            call.output, call.truncated = result.output, result.truncated
            return
        shown = "\n".join(self.shown)
        if call.output.strip() in shown or call.output.strip() in (plain := unescape(shown)):
            return
        lines = {*shown.split("\n"), *plain.split("\n")}
        kept = "\n".join(line for line in call.output.split("\n") if line in lines)
        call.output = shown if len(self.reported) == 1 else kept if kept.strip() else ""
        call.truncated = True

    def _named(self, calls: list[Call]) -> list[Call]:
        """The first call takes the script's id. A script whose calls are not all known stays a call itself."""
        if not calls or self.unaccounted:
            self.call.output = "\n".join([*self.shown, self.error]).strip()
            self.call.outcome = {"completed": Outcome.OK, "failed": Outcome.ERROR}.get(self.status, Outcome.NO_RESULT)
            calls = [self.call, *calls]
        name = self.call.id
        for number, call in enumerate(calls, 1):
            call.id = name if number == 1 else f"{name}#{number}"
        return calls


def _results_in(value: object, depth: int = 0) -> list[Result]:
    if isinstance(value, dict) and isinstance(value.get("output"), str):
        code, process = integer(value.get("exit_code")), integer(value.get("session_id"))
        if code is not None or process is not None:
            return [shown_result(value["output"], code, "" if process is None else str(process))]
    children = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return [result for child in children for result in _results_in(child, depth + 1)] if depth < 3 else []


def _is_result_of(call: Call, result: Result) -> bool:
    if result.exit_code != call.exit_code:
        return False
    return result.output == call.output or (result.truncated and result.output[:40] == call.output[:40])


def _is_same(planned: Call, reported: Call) -> bool:
    if planned.kind is CallKind.SHELL:
        return reported.kind is CallKind.SHELL and planned.target.strip() == reported.target.strip()
    return planned.tool.replace("-", "_") == reported.tool.replace("-", "_")


def _could_throw(call: Call, error: str) -> bool:
    if call.tool == "apply_patch":
        return error.startswith(("apply_patch", "patch rejected"))
    return error.startswith(call.tool) or (call.kind is CallKind.SHELL and "blocked by PreToolUse hook" in error)
