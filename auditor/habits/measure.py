"""From a selection to the measured shell calls of each session."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from auditor.batch import Failure, map_transcripts
from auditor.selection import Selection
from extractors.events import MAIN, Call, CallKind, Outcome, Session, Step, StepKind
from extractors.redaction import excerpt, redact
from extractors.shell import Script, parse
from extractors.shell.paths import resolve
from extractors.transcripts import EmptySessionError, Transcript, link_copies, read_session
from judges.habits.gates import Gates
from judges.habits.model import SessionCalls, ShellCall
from judges.habits.places import places_of
from judges.habits.reruns import RerunFinder
from judges.habits.shapes import shapes_of

Result = TypeVar("Result")

RESULT_SHOWN = 200
UNKNOWN_MODEL = "unknown"


@dataclass(frozen=True, slots=True)
class Job:
    selection: Selection
    gates: Gates
    with_results: bool = False
    with_instructions: bool = False


def over_sessions(
    work: Callable[[Session], Result], transcripts: Sequence[Transcript], workers: int | None
) -> tuple[list[Result], list[Failure]]:
    """What `work` makes of each session, in which the steps that a resume copied are marked."""
    linked = link_copies(transcripts) if len(transcripts) > 1 else transcripts
    results: list[Result] = []
    failures: list[Failure] = []
    for _, result in map_transcripts(partial(_read, work), linked, workers=workers, progress="Reading"):
        if isinstance(result, Failure):
            failures.append(result)
        elif result is not None:
            results.append(result)
    return results, failures


def _read(work: Callable[[Session], Result], transcript: Transcript) -> Result | None:
    try:
        session = read_session(transcript)
    except EmptySessionError:
        return None
    session.id = redact(session.id)
    return work(session)


def measure(job: Job, session: Session) -> SessionCalls:
    measured = SessionCalls(session.id, session.harness, session.cwd, session.path, gaps=session.gaps)
    reruns = RerunFinder(session.id)
    for step, call, segment in shell_calls(session, job.selection):
        record = record_of(session, step, call, segment, job.with_results)
        measured.calls.append(record)
        if (script := script_of(session, call)) is None:
            record.unmeasured = "unparseable" if call.dialect == "bash" else call.dialect
            continue
        record.shapes, record.parts = shapes_of(script, places_of(session.cwd, call.cwd), job.gates)
        if call.outcome is not Outcome.DENIED:
            reruns.see(step, script)
    measured.reruns = reruns.found
    measured.compactions = [step.number for step in session.steps if _is_compaction(step)]
    if job.with_instructions and measured.calls:
        measured.instructions = _instruction_hashes(session)
    return measured


def shell_calls(session: Session, selection: Selection) -> Iterator[tuple[Step, Call, int]]:
    """The selected calls, each with the number of compactions before it."""
    segment = 0
    for step in session.steps:
        if (call := step.call) is None:
            segment += _is_compaction(step)
        elif call.kind is CallKind.SHELL and call.target and not step.inherited and _is_selected(step, selection):
            yield step, call, segment


def script_of(session: Session, call: Call) -> Script | None:
    """None for a call that cannot be measured."""
    if call.dialect != "bash":
        return None
    script = parse(call.target, call.cwd or session.cwd)
    return None if script.unparsed else script


def record_of(session: Session, step: Step, call: Call, segment: int, with_result: bool = False) -> ShellCall:
    # The harness also cancels calls by itself, when a parallel one fails. Nobody refused those.
    denied_by = call.denied_by if call.outcome is Outcome.DENIED and call.denied_by != "harness" else None
    result = excerpt(call.output, RESULT_SHOWN) if with_result or denied_by else ""
    model, subagent = step.model or UNKNOWN_MODEL, step.agent != MAIN
    outcome = call.outcome.value
    return ShellCall(
        call.id, session.id, step.number, call.target, model, subagent, step.time, outcome, denied_by, result, segment
    )


def _is_selected(step: Step, selection: Selection) -> bool:
    return selection.covers(step.time) and selection.has_model((step.model or UNKNOWN_MODEL,))


def _is_compaction(step: Step) -> bool:
    return step.kind is StepKind.COMPACTION and step.agent == MAIN


def _instruction_hashes(session: Session) -> dict[str, str]:
    from extractors.skills import instruction_activations

    return {
        resolve(each.name, session.cwd): hashlib.sha256(each.body.encode("utf-8", "replace")).hexdigest()[:16]
        for each in instruction_activations(session)
    }
