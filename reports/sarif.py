"""SARIF 2.1.0: a result for each FAIL, located on the directive's lines in the skill's file."""

from __future__ import annotations

import hashlib
import json
import os
from pathlib import Path, PureWindowsPath
from typing import Any
from urllib.parse import quote

from judges.findings import Finding, Verdict
from reports.explanation import evidence_lines, file_lines, one_line, rulings
from reports.models import DirectiveEntry, Report, Skill
from reports.rates import Use, summarize

SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_SHORT_DESCRIPTION = 200

Data = dict[str, Any]


def render(report: Report) -> str:
    summary = summarize(report)
    rules: dict[str, Data] = {}
    positions: dict[str, int] = {}
    results = []
    for use in summary.uses:
        for directive, finding in rulings(use):
            if finding.verdict is Verdict.FAIL:
                rule = one_line(f"{use.skill.name}/{directive.id}")
                rules[rule] = _rule(rule, directive)
                position = positions.setdefault(rule, len(positions))
                results.append({"ruleId": rule, "ruleIndex": position, **_result(use, directive, finding)})
    tally = summary.tally
    run = {
        "tool": {"driver": {"name": "adhere", "version": report.adhere_version, "rules": list(rules.values())}},
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": _notifications(report)}],
        "results": results,
        "properties": {"adherence": tally.adherence, "checked": tally.checked, "total": tally.total},
    }
    return json.dumps({"$schema": SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2) + "\n"


def _message(*lines: str) -> Data:
    """Braces would be read as placeholders, and `[text](target)` as a link."""
    text = "\n".join(one_line(line) for line in lines if line)
    return {"text": text.replace("{", "{{").replace("}", "}}").replace("](", "] (")}


def _rule(rule: str, directive: DirectiveEntry) -> Data:
    return {
        "id": rule,
        "shortDescription": _message(directive.text[:_SHORT_DESCRIPTION]),
        "fullDescription": _message(directive.text),
        "help": _message(f"The check: {directive.check}" if directive.check else "A model judges this directive."),
        "properties": {"tags": [directive.kind.value]},
    }


def _result(use: Use, directive: DirectiveEntry, finding: Finding) -> Data:
    skill, activation = use.skill, use.activation
    first, last = file_lines(skill, directive)
    identity = json.dumps([use.session.id, activation.agent, activation.load_step, skill.name, directive.id])
    confirmed = finding.review is not None and finding.review.status == "confirmed"
    result: Data = {
        "level": "warning" if finding.badges and not confirmed else "error",
        "message": _message(
            finding.reason or "The directive was not followed.",
            f"Directive: {directive.text}",
            f"Session {use.session.id} ({use.session.harness})",
            *evidence_lines(finding),
            "" if skill.line_offset is not None else "Lines are those of the text that was loaded, not of the file.",
        ),
        "locations": [
            {
                "physicalLocation": {
                    "artifactLocation": _artifact(skill, use.session.cwd),
                    "region": {"startLine": first, "endLine": last},
                }
            }
        ],
        "partialFingerprints": {"finding/v1": hashlib.sha256(identity.encode()).hexdigest()[:32]},
        "properties": {"session": use.session.id, "method": finding.method, "badges": finding.badges},
    }
    # A run gives suppressions on all of its results or on none.
    result["suppressions"] = []
    if finding.review and finding.set_aside:
        justification = one_line(finding.review.note) or finding.review.status
        result["suppressions"].append({"kind": "external", "status": "accepted", "justification": justification})
    return result


def _artifact(skill: Skill, project: str) -> Data:
    """Relative to the current folder, or else to the session's, as code scanning needs."""
    if not skill.path:
        return {"uri": _uri(f"{skill.name}/SKILL.md" if skill.source == "skill" else skill.name)}
    path = Path(os.path.expanduser(skill.path))
    for root in (Path.cwd(), Path(project)):
        if root.name and path.is_relative_to(root):
            return {"uri": _uri(path.relative_to(root).as_posix()), "uriBaseId": "%SRCROOT%"}
    if Path(skill.path).is_absolute():
        return {"uri": path.as_uri()}
    return {"uri": _uri(PureWindowsPath(skill.path).as_posix().removeprefix("~/"))}


def _uri(path: str) -> str:
    return quote(path.lstrip("/"), errors="replace")


def _notifications(report: Report) -> list[Data]:
    notices = [
        *(("error", f"{problem.path}: {problem.cause}") for problem in report.problems),
        *(("error", f"{each.gate}: {each.reason}") for each in report.gates if each.status != "passed"),
        *(("warning", f"Session {each.id}: {warning}") for each in report.sessions for warning in each.warnings),
        *(("note", note) for note in report.notes),
    ]
    return [{"level": level, "message": _message(text)} for level, text in notices]
