"""Counts of verdicts, and the rates that follow from them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct

from judges.findings import Finding, Verdict
from reports.rates.statistics import Interval, wilson

MIN_CASES = 5
"""A rate that rests on fewer loads with a PASS or FAIL than this is shown as "too few"."""

_COLUMNS = {
    Verdict.PASS: "passed",
    Verdict.FAIL: "failed",
    Verdict.NOT_APPLICABLE: "not_applicable",
    Verdict.UNRESOLVED: "unresolved",
    Verdict.INDETERMINATE: "indeterminate",
}


def column_of(finding: Finding) -> str:
    """The one field of a `Tally` in which a finding is counted."""
    if finding.review is not None and finding.set_aside:
        return finding.review.status
    if finding.prompted and finding.verdict is Verdict.PASS:
        return "prompted"
    return _COLUMNS[finding.verdict]


class Tally(Struct):
    passed: int = 0
    failed: int = 0
    not_applicable: int = 0
    unresolved: int = 0
    indeterminate: int = 0
    prompted: int = 0
    """Done only after a complaint or a nudge: checked, but neither a PASS nor a FAIL."""
    waived: int = 0
    dismissed: int = 0
    loads: int = 0
    """The loads behind the PASS and FAIL verdicts of several rules. For one rule, each verdict is a load."""

    @classmethod
    def of(cls, findings: Iterable[Finding]) -> Tally:
        return cls(**Counter(map(column_of, findings)))

    def count(self, column: str) -> None:
        setattr(self, column, getattr(self, column) + 1)

    def __add__(self, other: Tally) -> Tally:
        return Tally(
            self.passed + other.passed,
            self.failed + other.failed,
            self.not_applicable + other.not_applicable,
            self.unresolved + other.unresolved,
            self.indeterminate + other.indeterminate,
            self.prompted + other.prompted,
            self.waived + other.waived,
            self.dismissed + other.dismissed,
            self.loads + other.loads,
        )

    @property
    def judged(self) -> int:
        """The denominator of adherence."""
        return self.passed + self.failed

    @property
    def checked(self) -> int:
        """The "6" of "6 of 22 checked"."""
        return self.judged + self.not_applicable + self.prompted

    @property
    def total(self) -> int:
        """The "22" of "6 of 22 checked". Waived and dismissed findings are outside it."""
        return self.checked + self.unresolved + self.indeterminate

    @property
    def adherence(self) -> float | None:
        return self.passed / self.judged if self.judged else None

    @property
    def coverage(self) -> float | None:
        return self.checked / self.total if self.total else None

    @property
    def interval(self) -> Interval | None:
        """The 95% Wilson interval of adherence."""
        return wilson(self.passed, self.judged) if self.judged else None

    @property
    def too_few(self) -> bool:
        """One load is an anecdote, however many rules it kept."""
        return (self.loads or self.judged) < MIN_CASES

    @property
    def urgency(self) -> tuple[bool, bool, float, int]:
        """Larger for what more needs fixing: enough cases first, then the share of misses that is beyond doubt."""
        missed = self.failed + self.prompted
        if not missed:
            return False, False, 0.0, 0
        return True, not self.too_few, wilson(missed, self.passed + missed).low, missed
