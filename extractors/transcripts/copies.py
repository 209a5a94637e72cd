"""Makes a step that a resume or a fork copied into several transcripts count in only one."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from extractors.errors import BadInputError
from extractors.events import Session
from extractors.transcripts.model import Summary, Transcript
from extractors.transcripts.registry import reader_for


def link_copies(transcripts: Sequence[Transcript], summaries: Sequence[Summary] | None = None) -> list[Transcript]:
    """The same handles in the same order, each naming the `earlier` ones that it may have copied.

    `read_session` then marks the copied steps `inherited` with no shared state, so any worker can read any handle.
    """
    known = summaries or [summary_or_blank(transcript) for transcript in transcripts]

    def age(index: int) -> tuple[str, str, int, str, str]:
        summary, transcript = known[index], transcripts[index]
        return summary.started or "", summary.ended or "", transcript.size, transcript.path, transcript.id

    linked = list(transcripts)
    holders: dict[tuple[str, str], list[int]] = {}
    for index in sorted(range(len(transcripts)), key=age):
        families = [holders.setdefault((transcripts[index].harness, mark), []) for mark in set(known[index].lineage)]
        if earlier := sorted({other for family in families for other in family}, key=age):
            linked[index] = replace(transcripts[index], earlier=tuple(transcripts[other] for other in earlier))
        for family in families:
            family.append(index)
    return linked


def summary_or_blank(transcript: Transcript) -> Summary:
    try:
        return reader_for(transcript.harness).summarize(transcript)
    except BadInputError:
        return Summary()  # Reading it gives the message.


def mark_inherited(session: Session, earlier: Sequence[Transcript]) -> None:
    for transcript in earlier:
        keys = _step_keys(transcript)
        for step in session.steps:
            if step.key in keys:
                step.inherited = True


@lru_cache(maxsize=64)
def _step_keys(transcript: Transcript) -> frozenset[str]:
    try:
        session = reader_for(transcript.harness).read(transcript)
    except BadInputError:
        return frozenset()
    return frozenset(step.key for step in session.steps if step.key)
