"""Which directives `--suggest` asks about, and the suggestions that come of it."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from judges.findings import Verdict
from judges.llm.suggest import Trouble
from judges.llm.text import sentence
from prompts.answers import Advice
from reports.models import Report, Skill, Suggestion
from reports.rates import summarize

MOST = 10


@dataclass(frozen=True, slots=True)
class Candidate:
    skill: Skill
    directive: str
    trouble: Trouble
    project: str
    """The folder of the newest session that loaded it."""

    def suggestion(self, advice: Advice) -> Suggestion:
        return Suggestion(
            skill=self.skill.id,
            directive=self.directive,
            diagnosis=advice.diagnosis,
            reason=sentence(advice.reason),
            diff=self.trouble.diff(advice, _shown_path(self.skill, self.project), self.skill.line_offset or 0),
        )


def candidates(report: Report) -> list[Candidate]:
    """The failed rules that their skill's newest text still holds, starting with the one that most needs fixing."""
    found = []
    for _, rule in summarize(report).ranked:
        failures = [
            (use.session.first_prompt, finding)
            for use, finding in reversed(rule.cases)
            if finding.verdict is Verdict.FAIL and not finding.set_aside
        ]
        if rule.current and failures:
            trouble = Trouble(rule.skill.body, rule.entry.text, rule.entry.lines, rule.tally.passed, failures)
            found.append(Candidate(rule.skill, rule.entry.id, trouble, rule.uses[-1].session.cwd))
    return found[:MOST]


def _shown_path(skill: Skill, project: str) -> str:
    if skill.path is None:
        return f"{skill.name}/SKILL.md" if skill.source == "skill" else skill.name
    path = Path(skill.path)
    root = next((root for root in (Path.cwd(), Path(project)) if root.name and path.is_relative_to(root)), None)
    return (path.relative_to(root) if root else path).as_posix().lstrip("/")
