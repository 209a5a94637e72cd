"""Searches for cue words, remembered.

Arguments and injected output make a new text of each load of a skill, but most of its sentences stay the same.
"""

from __future__ import annotations

from functools import lru_cache

from judges.checks import cues
from judges.checks.cues import QUOTE, SPAN, captured, is_foreign

__all__ = ["QUOTE", "SPAN", "captured", "cue", "is_foreign", "split_at", "without"]

cue = lru_cache(maxsize=32768)(cues.cue)
without = lru_cache(maxsize=4096)(cues.without)
split_at = lru_cache(maxsize=4096)(cues.split_at)
