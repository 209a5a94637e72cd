"""From offered to loaded to followed."""

from __future__ import annotations

from collections import Counter

from reports.models import Report
from reports.rates.model import Funnel, SkillRates, Use


def _bare(name: str) -> str:
    """A skill's name without its plug-in: a listing says `tools:commit` where a file read says `commit`."""
    return name.rpartition(":")[2]


def same_skill(one: str, other: str) -> bool:
    return one == other or _bare(one) == other or one == _bare(other)


def funnel_of(report: Report, skills: list[SkillRates]) -> list[Funnel]:
    """One row for each skill that was offered, loaded or asked for; the most loaded first."""
    rows = {skill.name: _loaded(skill) for skill in skills if skill.source == "skill"}
    loaded = set(rows)
    by_bare_name = {_bare(name): name for name in loaded}

    def row(name: str) -> Funnel:
        if name not in loaded:
            name = _bare(name) if _bare(name) in loaded else by_bare_name.get(name, name)
        return rows.setdefault(name, Funnel(name))

    for name, count in Counter(name for session in report.sessions for name in set(session.offered)).items():
        row(name).offered += count
    for name, count in Counter(name for session in report.sessions for name in set(session.failed_loads)).items():
        row(name).failed_loads += count
    return sorted(rows.values(), key=lambda row: (-row.loaded, -row.failed_loads, -row.offered, row.name))


def _loaded(skill: SkillRates) -> Funnel:
    sessions: dict[int, list[Use]] = {}
    for use in skill.uses:
        sessions.setdefault(id(use.session), []).append(use)
    row = Funnel(skill.name, loaded=len(sessions))
    for uses in sessions.values():
        missed = any(use.tally.failed or use.tally.prompted for use in uses)
        row.followed += not missed and any(use.followed for use in uses)
        row.partial += any(use.activation.partial for use in uses)
        row.drifted += any(use.activation.drifted for use in uses)
    return row
