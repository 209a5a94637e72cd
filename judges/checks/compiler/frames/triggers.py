"""The frame for a condition: a command that fails."""

from __future__ import annotations

import re

from msgspec.structs import replace

from judges.checks.compiler.context import Context
from judges.checks.compiler.frames.tokens import sentence_of
from judges.checks.compiler.wording import Wording
from judges.checks.language import Ran, Selector, either


def failure_in(condition: str, wording: Wording, context: Context) -> Selector | None:
    """For "when `a` or `b` exits non-zero" and "on failure of `a`"."""
    sentence = sentence_of(condition, wording, context)
    symbols = re.sub("[iA;]", "", sentence.symbols)
    runs: list[Selector] = [replace(act, outcome="failed") for act in sentence.acts() if isinstance(act, Ran)]
    is_plain = re.fullmatch(r"\|?C(?:\|C)*f|fC", symbols) and len(runs) == symbols.count("C")
    return either(runs) if is_plain and "~" not in sentence.tone else None
