from math import comb

import pytest

from reports.rates.statistics import fisher_drop, newcombe, wilson


@pytest.mark.parametrize(
    ("successes", "trials", "interval"),
    [(81, 263, (0.2553, 0.3662)), (15, 148, (0.0624, 0.1605)), (0, 20, (0, 0.1611)), (29, 29, (0.8830, 1))],
)
def test_wilson_interval(successes, trials, interval):
    assert wilson(successes, trials) == pytest.approx(interval, abs=1e-4)


@pytest.mark.parametrize(("counts", "interval"), [((48, 80, 56, 70), (0.0524, 0.3339)), ((0, 10, 10, 10), (0.6075, 1))])
def test_newcombe_interval_is_of_new_minus_old(counts, interval):
    assert newcombe(*counts) == pytest.approx(interval, abs=1e-4)


def test_fisher_agrees_with_exact_counting():
    for old in range(7):
        for new in range(9):
            ways = sum(comb(8, k) * comb(6, old + new - k) for k in range(new + 1))
            assert fisher_drop(old, 6, new, 8) == pytest.approx(ways / comb(14, old + new))


def test_fisher_does_not_overflow_on_large_samples():
    assert 0 < fisher_drop(9_000, 10_000, 8_800, 10_000) < 1e-4
