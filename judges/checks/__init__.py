"""Verdicts by program: the check language, the compiler that writes it and the matchers that run it."""

from judges.checks.language import Check
from judges.checks.rulebook import Rule, Rulebook
from judges.checks.verdicts import decide

__all__ = ["Check", "Rule", "Rulebook", "decide"]
