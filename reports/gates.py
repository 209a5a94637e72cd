"""The conditions that a CI job can put on a report, and the exit code that follows."""

from __future__ import annotations

from collections.abc import Iterator

from msgspec import Struct

from reports.models import GateResult, Report
from reports.rates import MIN_CASES, Summary, Tally
from reports.rates.funnel import same_skill

CLEAN, FAILED, NOTHING_TO_JUDGE = 0, 1, 2


class Gates(Struct, frozen=True):
    fail_under: float | None = None
    min_coverage: float | None = None
    required_skills: tuple[str, ...] = ()
    baseline: Report | None = None
    min_cases: int | None = None
    """PASS and FAIL verdicts needed: by default one for `fail_under`, and `MIN_CASES` a side for the baseline."""

    @property
    def given(self) -> bool:
        return bool(self.required_skills) or (self.fail_under, self.min_coverage, self.baseline) != (None, None, None)


def check_gates(gates: Gates, report: Report, summary: Summary) -> list[GateResult]:
    return list(_results(gates, report, summary))


def exit_code(summary: Summary, results: list[GateResult]) -> int:
    statuses = {result.status for result in results}
    if "missed" in statuses if results else summary.tally.failed:
        return FAILED
    tally = summary.tally
    nothing = "nothing-to-judge" in statuses if results else not (tally.total or tally.waived or tally.dismissed)
    return NOTHING_TO_JUDGE if nothing or summary.judge_faults else CLEAN


def _results(gates: Gates, report: Report, summary: Summary) -> Iterator[GateResult]:
    for name in gates.required_skills:
        yield _required(name, summary)
    if gates.fail_under is not None:
        yield _adherence(gates.fail_under, summary.tally, gates.min_cases or 1)
    if gates.min_coverage is not None:
        yield _coverage(gates.min_coverage, summary.tally)
    if gates.baseline is not None:
        yield _regressions(gates.baseline, report, gates.min_cases or MIN_CASES)


def _required(name: str, summary: Summary) -> GateResult:
    gate = f"--require-skill {name}"
    rows = [row for row in summary.funnel if same_skill(name, row.name)]
    if loaded := sum(row.loaded for row in rows):
        return GateResult(gate=gate, status="passed", reason=f"loaded in {loaded} session{'s' * (loaded != 1)}")
    if any(row.failed_loads for row in rows):
        reason = "the agent asked for it, but the load failed"
    else:
        reason = "on offer, but never loaded" if rows else "never loaded"
    if others := [row.name for row in summary.funnel if row.loaded]:
        reason += f" (loaded: {', '.join(others[:8])})"
    return GateResult(gate=gate, status="missed", reason=reason)


def _adherence(floor: float, tally: Tally, min_cases: int) -> GateResult:
    gate = f"--fail-under {floor:g}"
    if tally.judged < min_cases:
        reason = f"{tally.judged} PASS or FAIL verdicts, and it needs {min_cases}"
        return GateResult(gate=gate, status="nothing-to-judge", reason=reason)
    return _threshold(gate, "adherence", tally.passed, tally.judged, floor)


def _coverage(floor: float, tally: Tally) -> GateResult:
    gate = f"--min-coverage {floor:g}"
    if not tally.total:
        return GateResult(gate=gate, status="nothing-to-judge", reason="no directive was audited")
    return _threshold(gate, "coverage", tally.checked, tally.total, floor)


def _threshold(gate: str, measure: str, part: int, whole: int, floor: float) -> GateResult:
    # Rounded down, so that a missed gate never shows the figure that it asked for.
    reason = f"{measure} is {1000 * part // whole / 10:g}% ({part:,} of {whole:,})"
    return GateResult(gate=gate, status="passed" if 100 * part / whole >= floor else "missed", reason=reason)


def _regressions(baseline: Report, report: Report, min_cases: int) -> GateResult:
    from reports.compare import TESTED, compare

    comparison = compare(baseline, report, min_cases)
    tested, few = len(comparison.having(*TESTED)), len(comparison.having("too-few"))
    if not tested:
        reason = f"no rule has {min_cases} PASS or FAIL verdicts, by the same method and judge, in both reports"
        return GateResult(gate="--baseline", status="nothing-to-judge", reason=reason)
    regressions = [
        f"{skill.name} line {change.new.line} went from {change.old.counts.passed} of {change.old.counts.judged} kept "
        f"to {change.new.counts.passed} of {change.new.counts.judged} (p = {change.p_value:.2g})"
        for skill, change in comparison.having("worse")
        if change.old and change.new
    ]
    if regressions:
        return GateResult(gate="--baseline", status="missed", reason="; ".join(regressions))
    reason = f"no regression in {tested} rule{'s' * (tested != 1)} (Fisher's exact test, 5% level)"
    return GateResult(gate="--baseline", status="passed", reason=reason + f"; {few} had too few cases" * bool(few))
