"""Turns a report into a `Summary`, in one pass over its findings."""

from __future__ import annotations

from collections import Counter

from judges.findings import Finding
from reports.models import ActivationReport, Report, SessionReport, Skill
from reports.rates.funnel import funnel_of
from reports.rates.model import DirectiveRates, ReferenceRates, SkillRates, Summary, Use, Version
from reports.rates.pairing import pair_reworded
from reports.rates.tally import Tally, column_of

# When the statements of one rule disagree, the earliest column here speaks for it.
_PRECEDENCE = ("dismissed", "waived", "failed", "prompted", "passed", "not_applicable", "indeterminate", "unresolved")


def summarize(report: Report) -> Summary:
    summary = Summary(uses=_uses(report))
    groups: dict[tuple[str, str, str | None], SkillRates] = {}
    for use in sorted(summary.uses, key=lambda use: use.time or ""):
        text = use.skill
        key = (text.name, text.source, text.parent)
        if key not in groups:
            groups[key] = SkillRates(text.name, text.source, text.parent, latest=text)
        groups[key].uses.append(use)
    for skill in groups.values():
        _list_versions(skill)
        _list_rules(skill)
        _count(skill, summary)
        _count_references(skill)
        summary.tally += skill.tally
    by_name = sorted(groups.values(), key=lambda skill: skill.name)
    summary.skills = sorted(by_name, key=lambda skill: (skill.tally.urgency, len(skill.uses)), reverse=True)
    summary.funnel = funnel_of(report, summary.skills)
    return summary


def _repeats(skill: Skill) -> dict[str, str]:
    return {entry.id: entry.same_as for entry in skill.directives if entry.same_as}


def _once_each(activation: ActivationReport, repeats: dict[str, str]) -> list[Finding]:
    """One finding for each rule: a rule that the skill repeats counts once."""
    chosen: dict[str, Finding] = {}
    for finding in activation.findings:
        rule = finding.same_as or repeats.get(finding.directive) or finding.directive
        rival = chosen.get(rule)
        if rival is None or _PRECEDENCE.index(column_of(finding)) < _PRECEDENCE.index(column_of(rival)):
            chosen[rule] = finding
    if activation.counted_in_skill:
        return [finding for finding in chosen.values() if finding.directive not in activation.counted_in_skill]
    return list(chosen.values())


def _uses(report: Report) -> list[Use]:
    texts = {skill.id: skill for skill in report.skills}
    repeats = {skill.id: _repeats(skill) for skill in report.skills}
    loads: dict[object, tuple[SessionReport, ActivationReport]] = {}
    for session in report.sessions:
        for activation in session.activations:
            key = (activation.key, activation.skill) if activation.key else id(activation)
            # Of the copies that a resume or fork made, the longest saw the most of the work.
            if key not in loads or activation.events > loads[key][1].events:
                loads.pop(key, None)
                loads[key] = session, activation
    uses = []
    for session, activation in loads.values():
        text = texts.get(activation.skill) or Skill(id=activation.skill, name=activation.skill)
        uses.append(Use(session, activation, text, _once_each(activation, repeats.get(text.id, {}))))
    return uses


def _list_versions(skill: SkillRates) -> None:
    versions: dict[str, Version] = {}
    for use in skill.uses:
        versions.setdefault(use.version, Version(use.version, use.skill)).uses.append(use)
    for version in versions.values():
        version.skill = _newest([use.skill for use in _whole(version.uses) or version.uses])
    skill.versions = list(versions.values())
    whole = [version for version in skill.versions if _whole(version.uses)]
    skill.latest = _newest([version.skill for version in whole or skill.versions])


def _newest(texts: list[Skill]) -> Skill:
    """The last text that has a body: a record may lack it."""
    return next((text for text in reversed(texts) if text.body or text.directives), texts[-1])


def _whole(uses: list[Use]) -> list[Use]:
    return [use for use in uses if not use.activation.partial]


def _list_rules(skill: SkillRates) -> None:
    newest_first = sorted(skill.versions, key=lambda version: version.skill is skill.latest)[::-1]
    for version in newest_first:
        current = version.skill is skill.latest
        _add_rules(skill, version.skill, current, {})
        for text in {use.skill.id: use.skill for use in version.uses}.values():
            if any(entry.id not in skill.by_id for entry in text.directives):
                # Within a version, a directive's wording differs only by the arguments put into it.
                _add_rules(skill, text, current, pair_reworded(version.skill.directives, text.directives))


def _add_rules(skill: SkillRates, text: Skill, current: bool, aliases: dict[str, str]) -> None:
    for entry in text.directives:
        if entry.id in skill.by_id:
            continue
        rule = skill.by_id.get(aliases.get(entry.id) or entry.same_as or "")
        if rule is None:
            rule = DirectiveRates(entry, text, current)
            skill.directives.append(rule)
        skill.by_id[entry.id] = rule


def _count(skill: SkillRates, summary: Summary) -> None:
    # This loop sees every finding of a history, so the counting is left to Counter, which is written in C.
    columns_of: dict[DirectiveRates, list[str]] = {rule: [] for rule in skill.directives}
    for use in skill.uses:
        columns = list(map(column_of, use.findings))
        use.tally = Tally(**Counter(columns))
        use.tally.loads = min(use.tally.judged, 1)
        causes = []
        for finding, column in zip(use.findings, columns, strict=True):
            if rule := skill.by_id.get(finding.same_as or finding.directive):
                columns_of[rule].append(column)
                rule.uses.append(use)
                rule.findings.append(finding)
            if column == "unresolved":
                causes.append(finding.cause or "no-judge")
        summary.causes.update(causes)
    for rule, columns in columns_of.items():
        rule.tally = Tally(**Counter(columns))
    for version in skill.versions:
        version.tally = sum((use.tally for use in version.uses), Tally())
        skill.tally += version.tally


def _count_references(skill: SkillRates) -> None:
    references: dict[str, ReferenceRates] = {}
    for use in skill.uses:
        for named in use.activation.references:
            rates = references.setdefault(named.path, ReferenceRates(named.path))
            rates.named += 1
            rates.read += named.step is not None and not named.uncertain
            rates.uncertain += named.uncertain
    skill.references = list(references.values())
