"""The compact form of a `Summary` that a JSON report carries."""

from __future__ import annotations

from msgspec.structs import asdict

from reports.models import Counts, DirectiveSummary, FunnelSummary, ReportSummary, SkillSummary
from reports.rates.model import DirectiveRates, SkillRates, Summary
from reports.rates.splits import DIMENSIONS, split
from reports.rates.tally import Tally, column_of

_DIGITS = 4


def digest(summary: Summary) -> ReportSummary:
    return ReportSummary(
        counts=counts_of(summary.tally),
        skills=[_skill(skill) for skill in summary.skills],
        funnel=[FunnelSummary(**asdict(row)) for row in summary.funnel],
    )


def counts_of(tally: Tally) -> Counts:
    adherence, interval, coverage = tally.adherence, tally.interval, tally.coverage
    return Counts(
        passed=tally.passed,
        failed=tally.failed,
        not_applicable=tally.not_applicable,
        unresolved=tally.unresolved,
        indeterminate=tally.indeterminate,
        prompted=tally.prompted,
        waived=tally.waived,
        dismissed=tally.dismissed,
        adherence=None if adherence is None else round(adherence, _DIGITS),
        interval=None if interval is None else (round(interval.low, _DIGITS), round(interval.high, _DIGITS)),
        coverage=None if coverage is None else round(coverage, _DIGITS),
        too_few=tally.too_few,
    )


def _skill(skill: SkillRates) -> SkillSummary:
    splits = {by: split(skill, by) for by in DIMENSIONS}
    rules = sorted(skill.directives, key=lambda rule: (rule.current, rule.tally.urgency), reverse=True)
    return SkillSummary(
        name=skill.name,
        source=skill.source,
        parent=skill.parent,
        latest=skill.latest.id,
        sessions=skill.sessions,
        loads=len(skill.uses),
        counts=counts_of(skill.tally),
        directives=[_directive(rule) for rule in rules],
        splits={
            by: {part.label: counts_of(part.tally) for part in parts} for by, parts in splits.items() if len(parts) > 1
        },
        unread_references=[reference.path for reference in skill.references if reference.unread],
    )


def _directive(rule: DirectiveRates) -> DirectiveSummary:
    cases = zip(rule.uses, rule.findings, strict=True) if rule.tally.failed else ()
    sessions = dict.fromkeys(use.session.id for use, finding in cases if column_of(finding) == "failed")
    return DirectiveSummary(id=rule.entry.id, counts=counts_of(rule.tally), failed_in=list(sessions))
