from collections import Counter

import pytest

from judges.habits.expectations import Direction, compare
from judges.habits.model import Counts, Speaker

MODEL = Speaker("m", False)


def counts(hits, calls):
    return {MODEL: Counts(calls, Counter({} if hits is None else {"chain": hits}))}


@pytest.mark.parametrize(
    ("direction", "before", "now", "mark"),
    [
        ("down", (20, 100), (9, 50), "OK"),
        ("down", (20, 100), (10, 50), "MISS"),
        ("down", (0, 100), (0, 50), "OK"),
        ("down", (0, 100), (1, 5000), "MISS"),
        ("down", (None, 100), (1, 50), "new"),
        ("down", (20, 49), (0, 50), "?"),
        ("down", (20, 50), (40, 49), "?"),
        ("down", None, (40, 50), None),
        ("not-up", (20, 100), (10, 50), "OK"),
        ("not-up", (20, 100), (11, 50), "MISS"),
        ("zero", None, (0, 50), "OK"),
        ("zero", None, (1, 5000), "MISS"),
        ("zero", None, (0, 49), "?"),
        ("zero", (None, 100), (0, 50), "OK"),
        ("zero", (90, 100), (1, 50), "MISS"),
    ],
)
def test_mark(direction, before, now, mark):
    (comparison,) = compare(counts(*now), before and counts(*before), {"chain": Direction(direction)})
    assert {change.shape: change.mark for change in comparison.changes if change.expected} == {"chain": mark}


def test_a_model_that_the_baseline_lacks_is_not_judged():
    baseline = {Speaker("m", True): Counts(100, Counter(chain=0))}
    (comparison,) = compare(counts(60, 100), baseline, {"chain": Direction.ZERO})
    assert (comparison.calls_before, comparison.changes) == (None, [])
