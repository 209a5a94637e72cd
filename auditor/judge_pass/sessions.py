"""Between a session's report and the judge: which findings are open, and where their answers go."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from extractors.directives.model import Directive, Kind
from extractors.errors import BadInputError
from extractors.skills.model import Activation
from judges.findings import Finding, Verdict
from judges.llm.cases import Case, Docket
from judges.llm.judge import Judge
from judges.llm.protocol import JudgeError
from judges.llm.record import Record
from judges.llm.schedule import Hearing, hearings_of
from reports.models import ActivationReport, DirectiveEntry, SessionReport, Skill


def is_open(finding: Finding) -> bool:
    return finding.verdict is Verdict.UNRESOLVED and not finding.set_aside


@dataclass(slots=True)
class OpenSession:
    dockets: list[tuple[ActivationReport, Docket]] = field(default_factory=list)
    hearings: list[Hearing] = field(default_factory=list)

    def close(self, judge: Judge, unheard: JudgeError | None) -> None:
        """Write each result into the report. A case without one takes `unheard` as its cause, if there is one."""
        for activation, docket in self.dockets:
            for case in docket.cases:
                if case.result is None and unheard:
                    judge.give_up(case, unheard)
            results = {_rule(case.opened): case.result for case in docket.cases if case.result}
            activation.findings = [_answered(finding, results) for finding in activation.findings]


def open_session(
    session: SessionReport,
    activations: Sequence[Activation],
    skills: Mapping[str, Skill],
    judge: Judge,
    *,
    token_budget: int,
    per_call: int,
) -> OpenSession:
    """The session's open findings, with the answers that the cache already holds."""
    loads = [activation.load_step for activation in activations]
    if loads != [reported.load_step for reported in session.activations]:
        raise BadInputError(f"{session.path}: changed while it was being audited")
    opened = OpenSession()
    for reported, activation in zip(session.activations, activations, strict=True):
        skill = skills[reported.skill]
        if not (cases := _cases(reported, skill)):
            continue
        docket = Docket(Record(activation, token_budget, skill.body), cases)
        opened.dockets.append((reported, docket))
        for case in cases:
            if needs := docket.record.needs:
                judge.give_up(
                    case, JudgeError("budget", f"the record needs --token-budget {needs:.0f} to show every step")
                )
            else:
                judge.recall(docket, case)
    opened.hearings = hearings_of([docket for _, docket in opened.dockets], per_call)
    return opened


def _cases(activation: ActivationReport, skill: Skill) -> list[Case]:
    """One for each open rule. A rule that is settled or set aside at any of its places counts so, and is not open."""
    entries = {entry.id: entry for entry in skill.directives}
    closed = {_rule(finding) for finding in activation.findings if not is_open(finding)}
    cases: dict[str, Case] = {}
    for finding in activation.findings:
        if _rule(finding) not in closed and finding.directive in entries:
            cases.setdefault(_rule(finding), Case(_directive(entries[finding.directive]), finding))
    return list(cases.values())


def _rule(finding: Finding) -> str:
    return finding.same_as or finding.directive


def _directive(entry: DirectiveEntry) -> Directive:
    negative = entry.kind is Kind.PROHIBITION
    return Directive(entry.id, entry.kind, entry.text, entry.lines, negative, entry.strength, entry.condition)


def _answered(finding: Finding, results: Mapping[str, Finding]) -> Finding:
    result = results.get(_rule(finding))
    if result is None:
        return finding
    own = {"directive": finding.directive, "same_as": finding.same_as, "review": finding.review}
    return replace(result, **own)
