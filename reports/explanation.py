"""A finding in plain text, for the formats that other programs display."""

from __future__ import annotations

from collections.abc import Iterator

from extractors.redaction import printable
from judges.findings import Finding
from reports.models import DirectiveEntry, Skill
from reports.rates import SkillRates, Use


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def full_name(skill: Skill | SkillRates) -> str:
    """Many skills have a reference file of the same name."""
    has_parent = skill.source == "reference" and skill.parent and not skill.name.startswith(f"{skill.parent}/")
    return f"{skill.parent}/{skill.name}" if has_parent else skill.name


def file_lines(skill: Skill, directive: DirectiveEntry) -> tuple[int, int]:
    """In the skill's file where its offset is known, and otherwise in the text that was loaded."""
    offset = skill.line_offset or 0
    return directive.lines[0] + offset, directive.lines[1] + offset


def rulings(use: Use) -> Iterator[tuple[DirectiveEntry, Finding]]:
    """Each counted finding of one load, with its directive."""
    directives = {directive.id: directive for directive in use.skill.directives}
    return ((directives[finding.directive], finding) for finding in use.findings if finding.directive in directives)


def evidence_lines(finding: Finding) -> list[str]:
    lines = [
        f"Step {each.step}" + (f" ({each.note})" if each.note else "") + (f": {each.quote}" if each.quote else "")
        for each in finding.evidence
    ]
    if finding.searched:
        lines.append(f"Searched steps {finding.searched[0]} to {finding.searched[1]}")
    return [one_line(line) for line in lines]
