"""The FAILs of a turn that are certain enough to interrupt someone for."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from auditor.config import load_config
from auditor.drift import on_disk
from auditor.hooks.turn import Turn
from auditor.pipeline import audit_session
from auditor.scope import Scope
from judges.findings import Finding, Verdict
from reports.models import ActivationReport, Report, Skill
from reports.reviews import apply_marks, marks_in


@dataclass(frozen=True, slots=True)
class Miss:
    activation: str
    """The same after a resume or a fork."""
    rule: str
    """The directive's id; for a repeated rule, that of its first statement."""
    place: str
    text: str
    finding: Finding
    agent: str


def misses_in(turn: Turn, skills: tuple[str, ...], folder: Path) -> list[Miss]:
    config = load_config(folder)
    audited = audit_session(turn.session, Scope(skills=skills, overrides=config.overrides))
    # The parts are valid already, and a whole report's validator is slow to build.
    report = Report(skills=list(audited.skills.values()), sessions=[audited.session])
    (session,) = apply_marks(report, marks_in(config.folder)).sessions
    misses = []
    for activation in session.activations:
        skill = audited.skills[activation.skill]
        if skill.source not in ("skill", "reference") or not turn.covers(activation.agent, activation.last_step):
            continue
        entries = {entry.id: entry for entry in skill.directives}
        identity = activation.key or f"{session.id}/{activation.agent}/{activation.load_step}/{skill.id}"
        for finding in _certain_failures(activation, turn):
            entry = entries[finding.directive]
            place = _place(skill, entry.lines[0], audited.origins[skill.id][1], config.folder)
            misses.append(Miss(identity, _rule(finding), place, entry.text, finding, activation.agent))
    return misses


def _certain_failures(activation: ActivationReport, turn: Turn) -> Iterator[Finding]:
    set_aside = {_rule(finding) for finding in activation.findings if finding.set_aside}
    set_aside.update(activation.counted_in_skill)
    for finding in activation.findings:
        may_yet_be_done = turn.helpers_running and finding.searched is not None
        if finding.verdict is Verdict.FAIL and not (finding.badges or may_yet_be_done or _rule(finding) in set_aside):
            yield finding


def _rule(finding: Finding) -> str:
    return finding.same_as or finding.directive


def _place(skill: Skill, line: int, path: str, project: Path) -> str:
    """The line in the file while that still holds the loaded text, and otherwise the line in that text."""
    name = f"{skill.parent}/{skill.name}" if skill.parent else skill.name
    disk = on_disk(skill, path)
    if disk is None or disk.line_offset is None:
        return f"{name}, line {line}"
    file = Path(path).relative_to(project) if Path(path).is_relative_to(project) else Path(path)
    return f"{name}, {file.as_posix()}:{line + disk.line_offset}"
