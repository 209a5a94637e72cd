"""A whole audit: from a request to its report."""

from __future__ import annotations

import os
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import TYPE_CHECKING

from auditor import __version__
from auditor.cache_folder import cache_folder
from auditor.collection import Collection, Entry, collect
from auditor.drift import OnDisk, on_disk
from auditor.notes import notes_on
from auditor.request import Request
from extractors.errors import BadInputError
from extractors.redaction import printable, redact
from reports.models import ActivationReport, Problem, Report, SessionReport, Skill
from reports.reviews import apply_marks, marks_in

if TYPE_CHECKING:
    from extractors.skills.model import Activation

FAILURES_NAMED = 3


def run_audit(request: Request) -> Report:
    """The report, without its `summary`. Raises `BadInputError` when every chosen transcript is unusable."""
    warnings: list[str] = []
    marks = marks_in(request.config.folder)
    collection = collect(request, request.warn or warnings.append)
    failures = sorted(set(collection.failures), key=str)
    if failures and not collection.entries and (request.selection.paths or request.selection.sessions):
        more = f"; and {len(failures) - FAILURES_NAMED} more" if len(failures) > FAILURES_NAMED else ""
        raise BadInputError("; ".join(map(str, failures[:FAILURES_NAMED])) + more)
    _drop_copies(collection.entries)
    if request.last:
        _keep_newest_activation(collection)
    skills = _skills_in_use(collection)
    _place_supplied(skills, request.scope.supplied_from)
    report = Report(
        adhere_version=__version__,
        generated=_now(),
        skills=skills,
        sessions=[entry.session for entry in collection.entries],
        problems=[Problem(path=_shown(each.path), cause=_shown(each.cause)) for each in failures],
        notes=[_shown(note) for note in (*warnings, *notes_on(request, collection, skills))],
    )
    report = apply_marks(report, marks)
    return apply_marks(_judged(report, request, collection), marks) if request.judge.enabled else report


def _drop_copies(entries: list[Entry]) -> None:
    """A fork that added nothing to an activation holds a mere copy of it. The rates choose among the others."""
    first: dict[tuple[str, str, int], ActivationReport] = {}

    def is_copy(activation: ActivationReport) -> bool:
        if activation.key is None:
            return False
        original = first.setdefault((activation.key, activation.skill, activation.events), activation)
        return original is not activation and original.findings == activation.findings

    for entry in entries:
        entry.session.activations = [each for each in entry.session.activations if not is_copy(each)]


def _keep_newest_activation(collection: Collection) -> None:
    """The newest load of a skill stays, with the reference files and subagents that it started."""
    loads = [(entry, each) for entry in collection.entries for each in entry.session.activations]
    if not loads:
        return

    def newness(load: tuple[Entry, ActivationReport]) -> tuple[bool, str, int]:
        entry, activation = load
        is_skill = collection.skills[activation.skill].source == "skill"
        return is_skill, activation.time or entry.session.ended or "", activation.load_step

    entry, newest = max(reversed(loads), key=newness)
    name = collection.skills[newest.skill].name

    def stays(activation: ActivationReport) -> bool:
        text = collection.skills[activation.skill]
        if text.source in ("instructions", "workflow", "plan") or activation is newest:
            return True
        inside = newest.load_step <= activation.load_step <= newest.last_step
        return inside and (text.source == "agent" or text.parent == name)

    entry.session.activations = list(filter(stays, entry.session.activations))
    collection.entries = [entry]


def _skills_in_use(collection: Collection) -> list[Skill]:
    """Each text once, in the order of first use, compared with the file that it came from."""
    used: dict[str, Skill] = {}
    compared: dict[tuple[str, str], OnDisk | None] = {}
    for entry in collection.entries:
        for activation in entry.session.activations:
            skill = used.setdefault(activation.skill, collection.skills[activation.skill])
            version, path = entry.origins[skill.id]
            skill.version = skill.version or version
            if (skill.id, path) not in compared:
                compared[skill.id, path] = on_disk(skill, path)
            if found := compared[skill.id, path]:
                skill.path, skill.line_offset = path, found.line_offset
                activation.drifted = None if activation.partial else found.differs
            skill.path = skill.path or path or None
    _join_partial_texts(collection.entries, used)
    return list(used.values())


def _place_supplied(skills: list[Skill], files: tuple[str, ...]) -> None:
    """A text that `--skill-file` supplied is cited by that file's lines."""
    for skill in (each for each in skills if each.source == "skill"):
        for path in files:
            if (found := on_disk(skill, path)) and not found.differs:
                skill.path, skill.line_offset = _shown(path), found.line_offset
                break


def _join_partial_texts(entries: list[Entry], texts: dict[str, Skill]) -> None:
    """A text that was cut short is no new version: it takes that of a whole one which holds all its directives."""
    loads = [activation for entry in entries for activation in entry.session.activations]
    whole = dict.fromkeys(load.skill for load in loads if not load.partial)
    newest_first: dict[tuple[str, str, str | None], list[Skill]] = {}
    for text in (texts[text_id] for text_id in reversed(whole)):
        newest_first.setdefault((text.name, text.source, text.parent), []).append(text)
    for part in (text for text in texts.values() if text.id not in whole and text.directives):
        for text in newest_first.get((part.name, part.source, part.parent), ()):
            # The last directive may itself be cut.
            known = {entry.text for entry in text.directives}
            *complete, last = (entry.text for entry in part.directives)
            if known.issuperset(complete) and any(each.startswith(last) for each in known):
                part.version = text.version
                break


def _judged(report: Report, request: Request, collection: Collection) -> Report:
    from auditor.judging import judge_report
    from auditor.report_timeline import timeline_of
    from auditor.rulebooks import text_id
    from auditor.scope import activations_in
    from extractors.transcripts import read_session

    transcripts = {(entry.session.path, entry.session.id): entry.transcript for entry in collection.entries}

    def activations_of(session: SessionReport) -> Sequence[Activation]:
        bounds = activations_in(read_session(transcripts[session.path, session.id]), request.scope)
        known = {
            (text_id(each.name, each.body, each.source, each.parent), each.agent, each.load_step): each
            for each in (bound.activation for bound in bounds)
        }
        try:
            return [known[each.skill, each.agent, each.load_step] for each in session.activations]
        except KeyError:
            raise BadInputError(f"{session.path}: it changed during the audit; run it again") from None

    folder = cache_folder() if request.cache else None
    report = judge_report(report, request.judge, activations_of, cache_dir=folder, progress=request.warn is not None)
    for session in report.sessions:
        findings = (finding for activation in session.activations for finding in activation.findings)
        has_new_fail = any(finding.method == "llm" and finding.verdict == "FAIL" for finding in findings)
        if has_new_fail and len(session.timeline) < session.steps:
            steps = read_session(transcripts[session.path, session.id])
            session.timeline = timeline_of(steps, session.activations, whole=collection.whole)
    return report


def _now() -> str:
    """SOURCE_DATE_EPOCH makes two runs give the same bytes."""
    fixed = os.environ.get("SOURCE_DATE_EPOCH", "")
    time = datetime.fromtimestamp(int(fixed), UTC) if fixed.isdecimal() and len(fixed) < 12 else datetime.now(UTC)
    return time.strftime("%Y-%m-%dT%H:%M:%SZ")


def _shown(text: str) -> str:
    return redact(printable(text))
