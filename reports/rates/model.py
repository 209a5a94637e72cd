"""A report's findings, grouped and counted. Every count keeps the sessions behind it."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

from msgspec import Struct, field

from extractors.skills.model import Source
from judges.findings import Finding
from reports.models import ActivationReport, DirectiveEntry, SessionReport, Skill
from reports.rates.tally import Tally


class Use(Struct, eq=False):
    """One activation, with its session and the text that it delivered."""

    session: SessionReport
    activation: ActivationReport
    skill: Skill
    findings: list[Finding] = []
    """One for each rule, however often the skill repeats it."""
    tally: Tally = field(default_factory=Tally)

    @property
    def time(self) -> str | None:
        return self.activation.time or self.session.started

    @property
    def version(self) -> str:
        return self.skill.version or self.skill.id

    @property
    def model(self) -> str | None:
        return self.activation.model or next(iter(self.session.models), None)

    @property
    def followed(self) -> bool:
        """Something was seen to be done, and nothing to be missed."""
        return self.tally.passed > 0 and not (self.tally.failed or self.tally.prompted)


class Case(NamedTuple):
    use: Use
    finding: Finding


class DirectiveRates(Struct, eq=False):
    """One rule, through every version of the skill that holds it."""

    entry: DirectiveEntry
    """As it stands in `skill`."""
    skill: Skill
    """The newest text that holds it."""
    current: bool = True
    """The newest version still holds it."""
    tally: Tally = field(default_factory=Tally)
    uses: list[Use] = []
    """Oldest first."""
    findings: list[Finding] = []
    """One for each of `uses`."""

    @property
    def cases(self) -> list[Case]:
        return list(map(Case, self.uses, self.findings))


class Version(Struct, eq=False):
    id: str
    skill: Skill
    """Its newest text, a whole one where there is one."""
    uses: list[Use] = []
    tally: Tally = field(default_factory=Tally)

    @property
    def first_used(self) -> str | None:
        return next((use.time for use in self.uses if use.time), None)


class ReferenceRates(Struct):
    path: str
    named: int = 0
    """Loads whose text named this file."""
    read: int = 0
    uncertain: int = 0
    """Loads that may have read it."""

    @property
    def unread(self) -> bool:
        return not (self.read or self.uncertain)


class SkillRates(Struct, eq=False):
    """Every use of one skill, reference file, agent definition or instruction file."""

    name: str
    source: Source
    parent: str | None
    latest: Skill
    """The text of the newest version that was delivered whole."""
    uses: list[Use] = []
    """Oldest first."""
    tally: Tally = field(default_factory=Tally)
    versions: list[Version] = []
    """In the order of their first use."""
    directives: list[DirectiveRates] = []
    """In the order of the newest text, then those that it no longer holds."""
    by_id: dict[str, DirectiveRates] = {}
    """The rule that each directive id of each text counts under, repeats included."""
    references: list[ReferenceRates] = []

    @property
    def sessions(self) -> int:
        return len({id(use.session) for use in self.uses})

    @property
    def ranked(self) -> list[DirectiveRates]:
        """The rules that were ever missed, starting with the one that most needs fixing."""
        missed = [rule for rule in self.directives if rule.tally.failed or rule.tally.prompted]
        return sorted(missed, key=lambda rule: (rule.current, rule.tally.urgency), reverse=True)


class Funnel(Struct):
    """How far one skill got. Each figure counts sessions."""

    name: str
    offered: int = 0
    """Only where the record lists the skills on offer, so it can be less than `loaded`."""
    loaded: int = 0
    followed: int = 0
    failed_loads: int = 0
    partial: int = 0
    drifted: int = 0


class Summary(Struct):
    tally: Tally = field(default_factory=Tally)
    uses: list[Use] = []
    """In the report's order. A load that a resume or fork copied is here once."""
    skills: list[SkillRates] = []
    """Starting with the one that most needs fixing."""
    funnel: list[Funnel] = []
    causes: Counter[str] = field(default_factory=Counter)
    """Why findings are UNRESOLVED."""

    @property
    def ranked(self) -> list[tuple[SkillRates, DirectiveRates]]:
        """The missed rules of all skills, starting with the one that most needs fixing."""
        missed = [(skill, rule) for skill in self.skills for rule in skill.ranked]
        return sorted(missed, key=lambda pair: (pair[1].current, pair[1].tally.urgency), reverse=True)

    @property
    def judge_faults(self) -> int:
        return sum(count for cause, count in self.causes.items() if cause != "no-judge")
