"""Whether one command in a shell call ran, and how it ended."""

from __future__ import annotations

import re
from enum import StrEnum

from msgspec import Struct

from extractors.events import Action, Call, Outcome
from extractors.redaction import excerpt
from extractors.shell.model import BlockKind, Command, Compound, Pipeline
from extractors.shell.output import printed_by
from extractors.shell.paths import resolve
from judges.claims.flow import STATUS_EXPRESSION, Fate, Probe, fates, runs_if_all_succeed
from judges.claims.matching import invocations
from judges.claims.runners import TASK_RUNNERS, purposes_of
from judges.claims.summaries import Runner, find_summaries, runners_for

_KILLED = (None, 130, 137, 143)
_CUTTERS = ("head", "grep", "egrep", "rg", "sed", "awk")


class Executed(StrEnum):
    CERTAIN = "certain"
    PERHAPS = "perhaps"
    NO = "no"


class Status(StrEnum):
    SUCCEEDED = "succeeded"
    FAILED = "failed"
    UNKNOWN = "unknown"


class CommandOutcome(Struct, frozen=True):
    status: Status
    proven: bool = False
    """By the line's exit status. Otherwise a known status is inferred from the output."""
    reason: str = ""
    """Redacted, such as "exit status 1" or "its summary says: 2 failed"."""


def executed(call: Call, command: Command) -> Executed:
    """Whether `command`, one of `call.script.commands`, ran. A call with no result may never have been started."""
    if call.outcome is Outcome.DENIED:
        return Executed.NO
    possible = frozenset({Fate.SUCCEEDED}) if _starts_line(command) else _fates(call, command)
    if possible == {Fate.SKIPPED}:
        return Executed.NO
    uncertain = Fate.SKIPPED in possible or call.outcome is Outcome.NO_RESULT
    if not uncertain and _was_killed(call):
        uncertain = any(other.program != "cd" for other in call.script.commands[: command.index - command.stage])
    return Executed.PERHAPS if uncertain else Executed.CERTAIN


def was_skipped(call: Call, command: Command) -> bool:
    """Whether `executed` would say NO. Most lines succeeded and are plain, so their flow need not be followed."""
    if call.outcome is Outcome.OK and not call.exit_code and runs_if_all_succeed(call.script, command):
        return False
    return executed(call, command) is Executed.NO


def outcome_of(call: Call, command: Command) -> CommandOutcome:
    if call.outcome not in (Outcome.OK, Outcome.ERROR):
        reasons = {Outcome.DENIED: "it was denied", Outcome.BACKGROUND: "it was still running in the background"}
        return CommandOutcome(Status.UNKNOWN, reason=reasons.get(call.outcome, "no result was recorded"))
    zero = _exited_zero(call)
    if zero is None:
        unrecorded = CommandOutcome(Status.UNKNOWN, reason="the harness recorded no exit status")
        return _from_echo(call, command) or _from_summary(call, command) or unrecorded
    reason = "the call failed" if call.exit_code is None else f"exit status {call.exit_code}"
    if len(call.script.commands) == 1 and _is_plain(command.pipeline):
        return CommandOutcome(Status.SUCCEEDED if zero else Status.FAILED, True, reason)
    possible = _fates(call, command, fallible=frozenset() if zero else frozenset({"echo", "printf"}))
    if possible == {Fate.SKIPPED}:
        return CommandOutcome(Status.UNKNOWN, reason="it did not run")
    if status := _status(possible, command):
        return CommandOutcome(status, True, reason)
    unknown = CommandOutcome(Status.UNKNOWN, reason=f"{reason} is the whole line's, and does not show this command's")
    return _from_echo(call, command) or _from_summary(call, command) or unknown


def _is_plain(pipeline: Pipeline) -> bool:
    return pipeline.block.kind is BlockKind.SCRIPT and not pipeline.negated and pipeline.after != "&"


def _starts_line(command: Command) -> bool:
    return command.pipeline.position == 0 and command.pipeline.block.kind is BlockKind.SCRIPT


def _exited_zero(call: Call) -> bool | None:
    if call.exit_code is None:
        return False if call.outcome is Outcome.ERROR else None
    return call.exit_code == 0


def _was_killed(call: Call) -> bool:
    return call.outcome is Outcome.ERROR and call.exit_code in _KILLED


def _fates(
    call: Call, command: Command, fallible: frozenset[str] = frozenset(), probe: Probe | None = None
) -> frozenset[Fate]:
    finished = call.outcome in (Outcome.OK, Outcome.ERROR) and not _was_killed(call)
    if "cd:" in call.output or (call.translated and "Cannot find path" in call.output):
        fallible |= {"cd"}
    return fates(call.script, command, _exited_zero(call) if finished else None, fallible=fallible, probe=probe)


def _status(possible: frozenset[Fate], command: Command) -> Status | None:
    if possible == {Fate.FAILED}:
        return Status.FAILED
    # In a loop of unknown length, the status is only that of the last turn.
    repeats = any(
        block.kind is BlockKind.LOOP and isinstance(block.owner, Compound) and not block.owner.unrolled
        for block in command.enclosing()
    )
    return Status.SUCCEEDED if possible == {Fate.SUCCEEDED} and not repeats else None


def _from_echo(call: Call, command: Command) -> CommandOutcome | None:
    echoes = [c for c in call.script.commands if c.program in ("echo", "printf") and c.dynamic and not c.redirects]
    templates = [(printed_by(echo) or "").strip() for echo in echoes]
    for echo, template in list(zip(echoes, templates, strict=True))[:20]:
        pieces = re.split(f"({STATUS_EXPRESSION})", template)
        if echo.index < command.index or len(pieces) != 3 or len(echo.pipeline.stages) > 1:
            continue
        line = re.compile(rf"(?m)^{re.escape(pieces[0])}(\d{{1,3}}){re.escape(pieces[2])}\r?$")
        printed = list(line.finditer(call.output))
        twins = [other.index for other, text in zip(echoes, templates, strict=True) if text == template]
        if len(printed) != len(twins):
            continue
        found = printed[twins.index(echo.index)]
        probe = Probe(echo, pieces[1], found[1] == "0")
        if status := _status(_fates(call, command, probe=probe), command):
            return CommandOutcome(status, reason=f"the line echoed its status: {excerpt(found[0], 80)}")
    return None


def _runners(command: Command) -> list[Runner]:
    invocation = invocations(command)[-1]
    delegates = invocation.program in TASK_RUNNERS or invocation.program.endswith(".sh")
    return runners_for(invocation.program, purposes_of(command), delegates)


def _from_summary(call: Call, command: Command) -> CommandOutcome | None:
    runners = _runners(command)
    summaries = find_summaries(call.output, runners) if _reaches_output(call, command) else []
    if not summaries:
        return None
    speaking = {summary.runner for summary in summaries}
    rivals = [c for c in call.script.commands if not speaking.isdisjoint(_runners(c)) and _reaches_output(call, c)]
    if len(rivals) > 1:
        # The output is shared. One line each can be dealt out in order; more than that only if they all agree.
        if len(summaries) == len(rivals) and all(s.runner.programs == "pytest" for s in summaries):
            summaries = [summaries[[rival.index for rival in rivals].index(command.index)]]
        elif len(summaries) < len(rivals) or not all(summary.ok for summary in summaries):
            return None
    decisive = next((summary for summary in summaries if not summary.ok), summaries[-1])
    later = command.pipeline.stages[command.stage + 1 :]
    cut = any(isinstance(stage, Command) and stage.program in _CUTTERS for stage in later)
    if decisive.ok and ((cut and decisive.runner.piecewise) or len(purposes_of(command)) > 2):
        return None
    status = Status.SUCCEEDED if decisive.ok else Status.FAILED
    return CommandOutcome(status, reason=f"its summary says: {excerpt(decisive.line.strip('= '), 100)}")


def _reaches_output(call: Call, command: Command) -> bool:
    """False when the command's output went to a file that the line does not show."""
    stages = command.pipeline.stages[command.stage :]
    targets = [r.target.value for stage in stages for r in stage.redirects if r.takes_stdout and r.writes_file]
    if not targets:
        return True
    path = resolve(targets[0], command.cwd)
    shown = any(e.action is Action.READ and e.path == path and e.position > command.index for e in call.effects)
    return shown or any(targets[0] in later.args for later in call.script.commands[command.index + 1 :])
