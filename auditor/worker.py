"""What is done for each transcript, in whichever process or machine it is sent to."""

from __future__ import annotations

from auditor.compiled_store import CompiledStore
from auditor.packing import Packed, pack
from auditor.pipeline import Audited, audit_session, clean
from auditor.scope import Scope
from extractors.transcripts import (
    EmptySessionError,
    Transcript,
    may_hold_skill,
    offered_skills,
    read_session,
    summarize,
)
from reports.models import SessionReport


def audit_transcript(
    transcript: Transcript, *, scope: Scope, whole: bool, skim: bool, store: CompiledStore | None = None
) -> Packed:
    """With `skim`, a transcript whose bytes show nothing to audit is not decoded."""
    has_subagents = len(transcript.files) > 1
    if skim and not has_subagents and not may_hold_skill(transcript) and (outline := _outline(transcript)):
        return pack(Audited(outline))
    try:
        session = read_session(transcript)
    except EmptySessionError as error:
        return Packed(b"", empty=clean(str(error).removeprefix(f"{transcript.path}: ")))
    return pack(audit_session(session, scope, whole=whole, store=store))


def _outline(transcript: Transcript) -> SessionReport | None:
    """What the funnel needs of a session that loaded no skill. None when only a full read can tell."""
    summary = summarize(transcript)
    if not summary.started:
        return None
    return SessionReport(
        id=clean(transcript.id),
        harness=transcript.harness,
        path=clean(transcript.path),
        cwd=clean(summary.cwd),
        started=summary.started,
        ended=summary.ended,
        offered=[clean(name) for name in offered_skills(transcript)],
    )
