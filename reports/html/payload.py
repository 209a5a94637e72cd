"""What the page's scripts read. Things refer to each other by position, and what is equal is stored once."""

from __future__ import annotations

import json
from functools import cache
from typing import Any

from msgspec import NODEFAULT, to_builtins
from msgspec.structs import asdict, fields

from judges.findings import Finding, Model
from reports import reviews
from reports.html.steps import Detail, excerpt
from reports.models import ActivationReport, Report, SessionReport, Skill
from reports.rates import MIN_CASES, SkillRates, Summary, summarize, week_of
from reports.remedies import remedies, rerun_command

Data = dict[str, Any]


def payload(report: Report, detail: Detail) -> Data:
    summary = summarize(report)
    packer = _Packer(report, summary, detail)
    groups = {id(group): index for index, group in enumerate(summary.skills)}
    rules = {id(rule): index for group in summary.skills for index, rule in enumerate(group.directives)}
    return {
        **{name: to_builtins(getattr(report, name)) for name in ("problems", "notes", "suggestions", "gates")},
        "sessions": [packer.session(session) for session in report.sessions],
        "groups": [packer.group(group) for group in summary.skills],
        "skills": [packer.skill(skill) for skill in packer.skills],
        # The entries above fill these tables.
        "lines": list(packer.lines),
        "directives": [json.loads(directive) for directive in packer.directives],
        "findings": [json.loads(finding) for finding in packer.findings],
        "ranked": [(groups[id(group)], rules[id(rule)]) for group, rule in summary.ranked],
        "funnel": [asdict(funnel) for funnel in summary.funnel],
        "remedies": {cause: remedy._asdict() for cause, remedy in remedies(report).items()},
        "minCases": MIN_CASES,
        "marksFile": reviews.FILE_PATTERN,
        "marksVersion": reviews.VERSION,
    }


class _Packer:
    def __init__(self, report: Report, summary: Summary, detail: Detail) -> None:
        texts = {skill.id: skill for skill in (*report.skills, *(use.skill for use in summary.uses))}
        self.skills: list[Skill] = list(texts.values())
        self.lines: dict[str, int] = {}
        self.directives: dict[str, int] = {}
        self.findings: dict[str, int] = {}
        self._shared = report.shared
        self._detail = detail if len(report.sessions) > detail.whole_up_to else None
        self._skill_index = {skill_id: index for index, skill_id in enumerate(texts)}
        activations = (activation for session in report.sessions for activation in session.activations)
        self._load_index = {id(activation): index for index, activation in enumerate(activations)}
        self._counted = {id(use.activation) for use in summary.uses}
        self._group_index = {use.skill.id: index for index, group in enumerate(summary.skills) for use in group.uses}

    def session(self, session: SessionReport) -> Data:
        steps = excerpt(session, self._detail) if self._detail else session.timeline
        return {
            **_without(session, "activations", "timeline"),
            "rerun": None if self._shared else rerun_command(session),
            "loads": [self._load(activation, session) for activation in session.activations],
            "timeline": [_given(step) for step in steps],
        }

    def skill(self, skill: Skill) -> Data:
        """Arguments make a new text for each load of a skill, but leave most of its lines the same."""
        return {
            **_without(skill, "body", "directives"),
            "body": [_position(self.lines, line) for line in skill.body.split("\n")],
            "directives": [
                (_position(self.directives, json.dumps(_without(each, "lines"))), *each.lines)
                for each in skill.directives
            ],
        }

    def group(self, group: SkillRates) -> Data:
        aliases: dict[int, list[str]] = {id(rule): [rule.entry.id] for rule in group.directives}
        for directive, rule in group.by_id.items():
            if directive != rule.entry.id:
                aliases[id(rule)].append(directive)
        return {
            "name": group.name,
            "source": group.source,
            "parent": group.parent,
            "latest": self._skill_index[group.latest.id],
            "loads": [self._load_index[id(use.activation)] for use in group.uses],
            "versions": [{"id": each.id, "skill": self._skill_index[each.skill.id]} for each in group.versions],
            "rules": [
                {"skill": self._skill_index[rule.skill.id], "ids": aliases[id(rule)], "current": rule.current}
                for rule in group.directives
            ],
            "references": [asdict(reference) for reference in group.references],
        }

    def _load(self, activation: ActivationReport, session: SessionReport) -> Data:
        skill = self.skills[self._skill_index[activation.skill]]
        positions = {directive.id: index for index, directive in enumerate(skill.directives)}
        findings = [finding for finding in activation.findings if finding.directive in positions]
        order = [positions[finding.directive] for finding in findings]
        time = activation.time or session.started
        return {
            **_without(activation, "findings", "key", "arguments"),
            "skill": self._skill_index[skill.id],
            "group": self._group_index.get(skill.id),
            "version": skill.version or skill.id,
            "model": activation.model or next(iter(session.models), None),
            "time": time,
            "week": week_of(time),
            "copy": id(activation) not in self._counted,
            "findings": [self._finding(finding) for finding in findings],
            # Left out in the usual case: one finding for each directive, in order.
            "directives": None if order == list(range(len(order))) else order,
        }

    def _finding(self, finding: Finding) -> int:
        data = _given(finding)
        del data["directive"]
        return _position(self.findings, json.dumps(data))


def _position(table: dict[str, int], value: str) -> int:
    return table.setdefault(value, len(table))


def _without(model: Model, *left_out: str) -> Data:
    return {name: to_builtins(getattr(model, name)) for name in model.__struct_fields__ if name not in left_out}


def _given(value: Any) -> Any:
    """As plain data, without the fields that are at their defaults."""
    if isinstance(value, Model):
        values = ((name, getattr(value, name), default) for name, default in _defaults(type(value)).items())
        return {name: _given(own) for name, own, default in values if own != default}
    return [_given(item) for item in value] if isinstance(value, list) else value


@cache
def _defaults(kind: type[Model]) -> Data:
    return {
        each.name: each.default if each.default_factory is NODEFAULT else each.default_factory()
        for each in fields(kind)
    }
