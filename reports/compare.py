"""What changed between two reports, rule by rule."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal

from msgspec import field

from extractors.skills.model import Source
from judges.findings import Model
from reports.models import Counts, Report
from reports.rates import MIN_CASES, DirectiveRates, SkillRates, Tally, Use, column_of, summarize
from reports.rates.digest import counts_of
from reports.rates.pairing import pair_reworded
from reports.rates.statistics import fisher_drop, newcombe

SIGNIFICANCE = 0.05

Outcome = Literal["worse", "better", "no-clear-change", "too-few", "not-comparable", "unchecked", "added", "removed"]
TESTED: tuple[Outcome, ...] = ("worse", "better", "no-clear-change")


class Side(Model):
    """A rule in one of the two reports."""

    id: str
    text: str
    line: int
    counts: Counts


class Change(Model):
    outcome: Outcome
    old: Side | None = None
    new: Side | None = None
    reworded: bool = False
    basis: str | None = None
    """`program`, or the judge, whose verdicts were compared."""
    difference: float | None = None
    """New adherence minus old."""
    interval: tuple[float, float] | None = None
    """The 95% interval of the difference, by Newcombe's method."""
    p_value: float | None = None
    """Fisher's exact test in the direction of the change, before the correction for testing many rules."""


class SkillComparison(Model):
    name: str
    source: Source = "skill"
    parent: str | None = None
    old_version: str | None = None
    new_version: str | None = None
    old_loads: int = 0
    new_loads: int = 0
    directives: list[Change] = []
    notes: list[str] = []


class Comparison(Model):
    schema_version: int = field(default=1, name="schema")
    min_cases: int = MIN_CASES
    skills: list[SkillComparison] = []

    def having(self, *outcomes: Outcome) -> list[tuple[SkillComparison, Change]]:
        return [(skill, change) for skill in self.skills for change in skill.directives if change.outcome in outcomes]


def compare(old: Report, new: Report, min_cases: int = MIN_CASES) -> Comparison:
    before, after = (
        {(skill.name, skill.source, skill.parent): skill for skill in summarize(report).skills} for report in (old, new)
    )
    skills = [_compare_skill(before.get(key), after.get(key), min_cases) for key in {**after, **before}]
    comparison = Comparison(min_cases=min_cases, skills=skills)
    tested = [change for _, change in comparison.having("no-clear-change")]
    _mark_significant(tested, "worse")
    _mark_significant(tested, "better")
    return comparison


def _compare_skill(old: SkillRates | None, new: SkillRates | None, min_cases: int) -> SkillComparison:
    either = new or old
    assert either is not None
    result = SkillComparison(name=either.name, source=either.source, parent=either.parent)
    if old:
        result.old_version, result.old_loads = old.latest.version or old.latest.id, len(old.uses)
    if new:
        result.new_version, result.new_loads = new.latest.version or new.latest.id, len(new.uses)
    if not (old and new):
        return result
    old_uses, new_uses = set(old.uses), _fresh_uses(old, new, result.notes)
    result.new_loads = len(new_uses)
    old_rules = {rule.entry.id: rule for rule in old.directives if rule.current}
    new_rules = [rule for rule in new.directives if rule.current]
    reworded = pair_reworded([rule.entry for rule in old_rules.values()], [rule.entry for rule in new_rules])
    for rule in new_rules:
        if former := old_rules.pop(reworded.get(rule.entry.id, rule.entry.id), None):
            result.directives.append(_change(former, old_uses, rule, new_uses, min_cases))
        else:
            result.directives.append(Change(outcome="added", new=_side(rule, _by_basis(rule, new_uses).values())))
    result.directives += [Change(outcome="removed", old=_side(rule, [rule.tally])) for rule in old_rules.values()]
    _mind_partial_text(result, old, "old", "added")
    _mind_partial_text(result, new, "new", "removed")
    return result


def _mind_partial_text(result: SkillComparison, skill: SkillRates, side: str, apparent: Outcome) -> None:
    if all(use.activation.partial for use in skill.uses):
        result.directives = [change for change in result.directives if change.outcome != apparent]
        result.notes.append(
            f"Only part of its text was loaded in the {side} report, so the versions may differ without an edit, "
            "and rules beyond that part are left out."
        )


def _fresh_uses(old: SkillRates, new: SkillRates, notes: list[str]) -> set[Use]:
    """The new report's loads, without those that would compare the old state of things with itself."""
    old_versions = {version.id for version in old.versions}
    if (new.latest.version or new.latest.id) not in old_versions:
        fresh = {use for use in new.uses if use.version not in old_versions}
        why = "of a version that the old report holds"
    else:
        known = {_identity(use) for use in old.uses}
        fresh = {use for use in new.uses if _identity(use) not in known}
        why = "that the old report holds too"
    if not fresh:
        notes.append("The new report holds no session that the old one lacks.")
        return set(new.uses)
    if left_out := len(new.uses) - len(fresh):
        notes.append(f"Left out of the new side: {left_out} {'load' if left_out == 1 else 'loads'} {why}.")
    return fresh


def _identity(use: Use) -> tuple[str, str | None, str, int]:
    return use.session.id, use.session.started, use.activation.agent, use.activation.load_step


def _by_basis(rule: DirectiveRates, uses: set[Use]) -> dict[str, Tally]:
    tallies: dict[str, Tally] = {}
    for use, finding in rule.cases:
        if use in uses:
            basis = "program" if finding.method == "program" else finding.judge or "llm"
            tallies.setdefault(basis, Tally()).count(column_of(finding))
    return tallies


def _side(rule: DirectiveRates, tallies: Iterable[Tally]) -> Side:
    line = rule.entry.lines[0] + (rule.skill.line_offset or 0)
    return Side(id=rule.entry.id, text=rule.entry.text, line=line, counts=counts_of(sum(tallies, Tally())))


def _change(old: DirectiveRates, old_uses: set[Use], new: DirectiveRates, new_uses: set[Use], min_cases: int) -> Change:
    before, after = _by_basis(old, old_uses), _by_basis(new, new_uses)
    change = Change(
        outcome="unchecked",
        old=_side(old, before.values()),
        new=_side(new, after.values()),
        reworded=old.entry.id != new.entry.id,
    )
    sizes = {basis: min(tally.judged, after[basis].judged) for basis, tally in before.items() if basis in after}
    if not any(sizes.values()):
        judged = [any(tally.judged for tally in side.values()) for side in (before, after)]
        change.outcome = "not-comparable" if all(judged) else "too-few" if any(judged) else "unchecked"
        return change
    change.basis = basis = max(sizes, key=lambda basis: (sizes[basis], basis == "program"))
    was, now = before[basis], after[basis]
    change.old, change.new = _side(old, [was]), _side(new, [now])
    change.difference = round(now.passed / now.judged - was.passed / was.judged, 4)
    low, high = newcombe(was.passed, was.judged, now.passed, now.judged)
    change.interval = round(low, 4), round(high, 4)
    if sizes[basis] < min_cases:
        change.outcome = "too-few"
    else:
        change.outcome = "no-clear-change"
        change.p_value = _chances(change, "better" if change.difference > 0 else "worse")[0]
    return change


def _chances(change: Change, direction: Outcome) -> tuple[float, float]:
    """The p-value of a change in this direction, and the least that these totals could have given."""
    assert change.old is not None and change.new is not None
    high, low = change.old.counts, change.new.counts
    if direction == "better":
        high, low = low, high
    high_trials, low_trials, passed = high.judged, low.judged, high.passed + low.passed
    extreme = min(passed, high_trials)
    return (
        fisher_drop(high.passed, high_trials, low.passed, low_trials),
        fisher_drop(extreme, high_trials, passed - extreme, low_trials),
    )


def _mark_significant(changes: list[Change], direction: Outcome) -> None:
    """Holm's correction, over only the rules that could reach significance (Tarone), so a long skill costs no power."""
    chances = [(*_chances(change, direction), change) for change in changes]
    family = sorted((each for each in chances if each[1] < SIGNIFICANCE), key=lambda each: each[0])
    for rank, (chance, _, change) in enumerate(family):
        if chance * (len(family) - rank) >= SIGNIFICANCE:
            return
        change.outcome = direction
