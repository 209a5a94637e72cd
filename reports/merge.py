"""Joins saved reports into one history, in which each session counts once."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import astuple, replace

from judges.findings import Verdict
from reports.models import MORE_TO_AUDIT, ActivationReport, JudgeUse, Report, SessionReport, Skill
from reports.remedies import JUDGE_SETTINGS


def merge(reports: Sequence[Report]) -> Report:
    if len(reports) == 1:
        return reports[0]
    oldest_first = sorted(reports, key=lambda report: report.generated or "")
    copies: dict[tuple[str, str, str | None], list[SessionReport]] = {}
    for report in oldest_first:
        for session in report.sessions:
            # Some harnesses' ids are only unique on one machine; the start tells those sessions apart.
            copies.setdefault((session.harness, session.id, session.started), []).append(session)
    sessions = sorted(map(_fullest, copies.values()), key=lambda session: (session.started or "", session.id))
    used = {activation.skill for session in sessions for activation in session.activations}
    audited = {session.path for session in sessions}
    problems = {problem.path: problem for report in oldest_first for problem in report.problems}
    suggestions = {(each.skill, each.directive): each for report in oldest_first for each in report.suggestions}
    return Report(
        adhere_version=oldest_first[-1].adhere_version,
        generated=oldest_first[-1].generated,
        shared=all(report.shared for report in reports),
        skills=[skill for skill in _skills(oldest_first) if skill.id in used],
        sessions=sessions,
        problems=[problem for path, problem in problems.items() if path not in audited],
        notes=_notes(reports, repeated=sum(len(found) > 1 for found in copies.values())),
        judge=_judge_use(oldest_first),
        suggestions=list(suggestions.values()),
    )


def _fullest(copies: list[SessionReport]) -> SessionReport:
    """The longest copy, with the most decided audit of each load: reports may be narrowed to different skills."""
    if len(copies) == 1:
        return copies[0]
    ranked = sorted(copies, key=lambda copy: copy.steps)
    loads: dict[tuple[int, str, str], tuple[tuple[int, int, int], ActivationReport]] = {}
    for copy in ranked:
        for load in copy.activations:
            key = (load.load_step, load.agent, load.skill.rpartition("@")[0] or load.skill)
            decided = sum(finding.verdict is not Verdict.UNRESOLVED for finding in load.findings)
            merit = (copy.steps, decided, sum(finding.review is not None for finding in load.findings))
            if key not in loads or merit >= loads[key][0]:
                loads[key] = merit, load
    steps = {
        step.step: step
        for step in sorted((step for copy in ranked for step in copy.timeline), key=lambda step: len(step.text))
    }
    fullest = max(reversed(ranked), key=lambda copy: (copy.steps, bool(copy.first_prompt)))
    return replace(
        fullest,
        activations=sorted((load for _, load in loads.values()), key=lambda load: load.load_step),
        timeline=[steps[number] for number in sorted(steps)],
    )


def _skills(oldest_first: Sequence[Report]) -> list[Skill]:
    skills: dict[str, Skill] = {}
    for skill in (skill for report in oldest_first for skill in report.skills):
        if earlier := skills.get(skill.id):
            # Another release may have split the same text differently, and its findings need their directives.
            entries = {entry.id: entry for entry in (*earlier.directives, *skill.directives)}
            directives = sorted(entries.values(), key=lambda entry: entry.lines[0])
            skill = replace(skill, directives=directives, body=skill.body or earlier.body)
        skills[skill.id] = skill
    return list(skills.values())


def _notes(reports: Sequence[Report], repeated: int) -> list[str]:
    notes = [f"Merged from {len(reports)} reports."]
    if repeated:
        subject = "1 session was" if repeated == 1 else f"{repeated:,} sessions were"
        notes[0] += f" {subject} in more than one, and counted once."
    releases = sorted({report.adhere_version for report in reports if report.adhere_version})
    if len(releases) > 1:
        notes.append(f"They come from different releases of adhere ({', '.join(releases)}), whose checks may differ.")
    own = [note for report in reports for note in report.notes]
    # Each audit words this advice for its own sessions, and one such list is enough.
    advice = [note for note in own if note.startswith(MORE_TO_AUDIT)]
    return list(dict.fromkeys([*notes, *(note for note in own if note not in advice), *advice[-1:]]))


def _judge_use(reports: Sequence[Report]) -> JudgeUse | None:
    runs = {(report.generated, astuple(report.judge)): report.judge for report in reports if report.judge}
    if not runs:
        return None
    uses = list(runs.values())
    counts = set(JudgeUse.__struct_fields__) - {"judge", *JUDGE_SETTINGS}
    totals = {name: sum(getattr(use, name) for use in uses) for name in counts}
    # The settings are the newest run's, so its judge comes last.
    judges = reversed(dict.fromkeys(use.judge for use in reversed(uses)))
    return replace(uses[-1], judge=", ".join(judges), **totals)
