"""Frames for conditions: a command that fails, passes or prints something."""

from __future__ import annotations

import re

from msgspec.structs import replace

from judges.checks.compiler.context import Context
from judges.checks.compiler.frames.tokens import sentence_of
from judges.checks.compiler.wording import Wording
from judges.checks.language import Ran, Selector, Situation, Trigger, Unclear, either
from judges.checks.patterns import PLACEHOLDER, escape

_SHORTEST_MESSAGE = 6


def framed_trigger(masked: str, words: str, wording: Wording, context: Context) -> Trigger | None:
    sentence = sentence_of(masked, wording, context)
    symbols = re.sub("[iA;]", "", sentence.symbols)
    runs = [act for act in sentence.acts() if isinstance(act, Ran)]
    if len(runs) < symbols.count("C"):
        return None
    if re.fullmatch(r"\|?C(?:\|C)*f|fC", symbols):
        return either([replace(run, outcome="failed") for run in runs])
    if re.fullmatch("Ck", symbols):
        # It may have passed out of sight, so only a run that did pass settles the matter.
        return Unclear(words, shown_by=replace(runs[0], outcome="ok"))
    texts = sentence.texts('X"')
    if not re.fullmatch(r'C?pe?[X"]e?|C?[X"]p|e?[X"]e?', symbols) or PLACEHOLDER.search(texts[0]):
        return None
    # A bare name after "on" or "if" is an error only if it looks like one.
    is_message = "p" in symbols or "e" in symbols or re.fullmatch(r"[A-Z]\w+(?:Error|Exception)", texts[0])
    if not is_message or len(texts[0]) < _SHORTEST_MESSAGE:
        return None
    shown: Selector | None = replace(runs[0], output=escape(texts[0])) if runs else None
    return Unclear(words, requires=Situation("message-seen", texts[0]), shown_by=shown)
