"""Intervals and a test for proportions. They are closed formulas, which do not justify a dependency on SciPy."""

from __future__ import annotations

from math import exp, hypot, lgamma, sqrt
from typing import NamedTuple

_Z95 = 1.959963984540054


class Interval(NamedTuple):
    low: float
    high: float


def wilson(successes: int, trials: int) -> Interval:
    """The 95% Wilson score interval of a proportion."""
    share, spread = successes / trials, _Z95**2 / trials
    centre = (share + spread / 2) / (1 + spread)
    half = _Z95 * sqrt((share * (1 - share) + spread / 4) / trials) / (1 + spread)
    return Interval(0.0 if successes == 0 else centre - half, 1.0 if successes == trials else centre + half)


def newcombe(old_successes: int, old_trials: int, new_successes: int, new_trials: int) -> Interval:
    """The 95% interval of new minus old, by Newcombe's hybrid score method."""
    old, new = old_successes / old_trials, new_successes / new_trials
    old_range, new_range = wilson(old_successes, old_trials), wilson(new_successes, new_trials)
    return Interval(
        new - old - hypot(new - new_range.low, old_range.high - old),
        new - old + hypot(new_range.high - new, old - old_range.low),
    )


def fisher_drop(old_successes: int, old_trials: int, new_successes: int, new_trials: int) -> float:
    """Fisher's exact test, one-sided: the chance of so few new successes if the rate had not changed."""
    successes = old_successes + new_successes
    ways = _log_choose(old_trials + new_trials, successes)
    tail = range(max(0, successes - old_trials), new_successes + 1)
    return min(1.0, sum(exp(_log_choose(new_trials, k) + _log_choose(old_trials, successes - k) - ways) for k in tail))


def _log_choose(n: int, k: int) -> float:
    return lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1)
