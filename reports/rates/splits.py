"""A skill's or a rule's counts, divided by one circumstance."""

from __future__ import annotations

from collections.abc import Callable
from datetime import date, timedelta
from typing import NamedTuple

from msgspec import Struct, field

from judges.findings import Finding
from reports.rates.model import DirectiveRates, SkillRates, Use
from reports.rates.statistics import fisher_drop
from reports.rates.tally import MIN_CASES, Tally

UNKNOWN = "unknown"


class Slice(Struct):
    label: str
    tally: Tally = field(default_factory=Tally)
    uses: list[Use] = []


def week_of(time: str | None) -> str | None:
    """The date of the Monday that starts the week."""
    try:
        day = date.fromisoformat((time or "")[:10])
    except ValueError:
        return None
    return (day - timedelta(days=day.weekday())).isoformat()


_LABELS: dict[str, Callable[[Use], str | None]] = {
    "version": lambda use: use.version,
    "model": lambda use: use.model,
    "harness": lambda use: use.session.harness,
    "harness-version": lambda use: f"{use.session.harness} {use.session.harness_version or UNKNOWN}",
    "week": lambda use: week_of(use.time),
}
DIMENSIONS = (*_LABELS, "compaction")


def split(rates: SkillRates | DirectiveRates, by: str) -> list[Slice]:
    """Slices in the order of their first use. `by` is one of `DIMENSIONS`."""
    if isinstance(rates, SkillRates):
        parts = [(use, use.findings, use.tally) for use in rates.uses]
    else:
        parts = [(use, [finding], _of_one_load([finding])) for use, finding in rates.cases]
    slices: dict[str, Slice] = {}

    def add(label: str, use: Use, tally: Tally) -> None:
        if label not in slices:
            slices[label] = Slice(label)
        slices[label].tally += tally
        slices[label].uses.append(use)

    for use, findings, tally in parts:
        compacted_at = use.activation.compacted_at
        if by != "compaction":
            add(_LABELS[by](use) or UNKNOWN, use, tally)
        elif compacted_at is None:
            add("before", use, tally)
        else:
            for label, wanted in (("before", False), ("after", True)):
                if side := [finding for finding in findings if _is_after(finding, compacted_at) == wanted]:
                    add(label, use, _of_one_load(side))
    if by == "compaction":
        return [slices[label] for label in ("before", "after") if label in slices]
    return list(slices.values())


def _of_one_load(findings: list[Finding]) -> Tally:
    tally = Tally.of(findings)
    tally.loads = min(tally.judged, 1)
    return tally


class Standout(NamedTuple):
    by: str
    worse: Slice
    elsewhere: Tally


def standout(rule: DirectiveRates) -> Standout | None:
    """The circumstance in which a rule fares worst, if chance is an unlikely cause. A lead, not a proof."""
    candidates = []
    for by in ("version", "harness", "model", "harness-version", "compaction"):
        slices = split(rule, by)
        for part in slices:
            rest = sum((other.tally for other in slices if other is not part), Tally())
            if part.label != UNKNOWN and min(part.tally.judged, rest.judged) >= MIN_CASES:
                chance = fisher_drop(rest.passed, rest.judged, part.tally.passed, part.tally.judged)
                candidates.append((chance, Standout(by, part, rest)))
    if not candidates:
        return None
    chance, worst = min(candidates, key=lambda candidate: candidate[0])
    return worst if chance * len(candidates) < 0.05 else None


def _is_after(finding: Finding, compacted_at: int) -> bool:
    """Whether it was settled after the compaction. One that cites no step held to the end, so it was."""
    if "after-compaction" in finding.badges:
        return True
    if finding.searched:
        return finding.searched[1] > compacted_at
    return not finding.evidence or max(evidence.step for evidence in finding.evidence) > compacted_at
