"""Counts and rates over a report's findings. Every format draws its figures from here."""

from reports.rates.counting import summarize
from reports.rates.digest import digest
from reports.rates.model import Case, DirectiveRates, Funnel, ReferenceRates, SkillRates, Summary, Use, Version
from reports.rates.splits import DIMENSIONS, Slice, split, standout, week_of
from reports.rates.statistics import Interval, wilson
from reports.rates.tally import MIN_CASES, Tally, column_of

__all__ = [
    "DIMENSIONS",
    "MIN_CASES",
    "Case",
    "DirectiveRates",
    "Funnel",
    "Interval",
    "ReferenceRates",
    "SkillRates",
    "Slice",
    "Summary",
    "Tally",
    "Use",
    "Version",
    "column_of",
    "digest",
    "split",
    "standout",
    "summarize",
    "week_of",
    "wilson",
]
