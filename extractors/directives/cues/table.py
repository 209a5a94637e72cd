"""The shape that every language's table of cue words has."""

from __future__ import annotations

from enum import IntEnum, auto

CODE = "\ue000"
"""Stands for a code span in the text that cues are matched against."""
QUOTE = "\ue001"
"""Stands for a quotation."""


class Cue(IntEnum):
    """A meaning that words can signal. A table gives each one a regular expression, matched in lower case."""

    # What a heading, tag, label or lead-in says about the text beneath it.
    EXAMPLE = auto()
    BACKGROUND = auto()
    DESCRIBES = auto()
    BAN = auto()
    PITFALL = auto()
    BAD = auto()
    GOOD = auto()
    BRANCH = auto()
    STACK = auto()
    DECIDES = auto()
    CHOICE = auto()
    CATALOGUE = auto()
    PROCEDURE = auto()
    RULES = auto()
    FORMAT = auto()
    CHECKLIST = auto()
    RECAP = auto()
    OPTIONAL = auto()
    EMPHASIS = auto()
    DEMAND = auto()
    STEP_NUMBER = auto()
    TIMING = auto()
    CIRCUMSTANCE = auto()
    GENERAL = auto()
    REGARDLESS = auto()
    FOLLOW_UP = auto()
    SPECIFIES = auto()
    DESTINATION = auto()
    NAMES_BANS = auto()
    SEQUENCE = auto()
    RULES_TITLE = auto()
    # Table columns.
    CASE_COLUMN = auto()
    ACTION_COLUMN = auto()
    EXCUSE_COLUMN = auto()
    # Parts of a sentence.
    OPENING_CONDITION = auto()
    CONDITION = auto()
    OTHERWISE = auto()
    ALTERNATIVE = auto()
    ON_LOAD = auto()
    GATE = auto()
    SOFT = auto()
    POINTS_AHEAD = auto()
    ILLUSTRATES = auto()
    AWAITS_CASES = auto()
    ONLY_INTRODUCES = auto()
    OFFERS = auto()
    TURN = auto()
    FOR_HUMAN = auto()
    # Kinds of directive.
    FABRICATION = auto()
    LIMIT = auto()
    READ = auto()
    USE = auto()
    MEANS = auto()
    PRODUCE = auto()
    FORM = auto()


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def any_of(text: str) -> str:
    """A pattern for any of the blank-separated words, longest first."""
    return "(?:" + "|".join(sorted(text.split(), key=len, reverse=True)) + ")"
