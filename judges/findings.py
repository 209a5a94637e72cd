"""A verdict on one directive, with its method and its evidence."""

from __future__ import annotations

from enum import StrEnum
from typing import Literal

from msgspec import Struct


class Model(Struct, gc=False):
    """The base of everything in a report. It checks no value: `reports.validation` does that for what comes in."""


class Verdict(StrEnum):
    PASS = "PASS"
    FAIL = "FAIL"
    NOT_APPLICABLE = "N/A"
    UNRESOLVED = "UNRESOLVED"
    INDETERMINATE = "INDETERMINATE"


Method = Literal["program", "llm"]
Cause = Literal["no-judge", "budget", "timeout", "rate-limit", "auth", "connection", "refusal", "bad-answer"]
Badge = Literal["tool-noise", "skill-issue", "confirm", "after-compaction"]


class Evidence(Model):
    step: int
    call: str | None = None
    quote: str = ""
    note: str | None = None
    """What this step shows, such as "the agent moved on here"."""


class Review(Model):
    """A person's word on a finding: a waiver in adhere.toml, or a mark made in the HTML report."""

    status: Literal["waived", "dismissed", "confirmed"]
    note: str = ""


class Finding(Model):
    directive: str
    verdict: Verdict
    method: Method = "program"
    reason: str = ""
    """For a directive that is still open, what the matchers established, if anything."""
    evidence: list[Evidence] = []
    cause: Cause | None = None
    badges: list[Badge] = []
    searched: tuple[int, int] | None = None
    """For an omission, the first and last step searched."""
    prompted: Literal["user", "nudge"] | None = None
    """The step was done only after the user complained, or after the stop hook's nudge."""
    same_as: str | None = None
    """The directive under which this repeated rule is counted."""
    judge: str | None = None
    """The backend and model behind an `llm` verdict."""
    review: Review | None = None

    @property
    def set_aside(self) -> bool:
        """Waived or dismissed: visible, but outside every rate, gate and hook."""
        return self.review is not None and self.review.status != "confirmed"
