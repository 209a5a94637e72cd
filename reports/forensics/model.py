"""What the forensic commands print. These are also their JSON, so every string in them is already redacted."""

from __future__ import annotations

from typing import Any

import msgspec
from msgspec import Struct

from extractors.redaction import count_redactions

SCHEMA = 1


class Heading(Struct, kw_only=True):
    id: str
    harness: str
    path: str
    cwd: str
    started: str | None
    ended: str | None
    warnings: list[str]


class EffectView(Struct):
    step: int
    action: str
    path: str
    """Relative to the project where it lies inside. Empty for a possible write that names no file."""
    basis: str
    """`recorded` or `inferred`."""
    rule: str | None


class StepView(Struct, kw_only=True):
    step: int
    kind: str
    agent: str
    time: str | None
    text: str
    call: str | None = None
    tool: str | None = None
    status: str | None = None
    exit_code: int | None = None
    output: str | None = None
    effects: list[EffectView] = []


class SessionRow(Heading, kw_only=True):
    agent: str
    calls: int
    failures: int
    first_prompt: str
    files_written: list[str]
    matching_steps: list[int]
    matches: list[StepView]
    """The first few of `matching_steps`."""
    next: str


class SessionList(Struct):
    total: int
    """How many match, of which `sessions` holds the newest."""
    sessions: list[SessionRow]


class FileView(Struct):
    path: str
    changed: bool
    silent: bool
    events: list[EffectView]


class LinkView(Struct):
    rule: str
    step: int
    path: str
    quote: str


class WhyView(Struct):
    step: StepView
    recorded: list[LinkView]
    inferred: list[LinkView]
    later: list[EffectView]


class Timeline(Heading, kw_only=True, omit_defaults=True):
    """Holds one of `steps`, `files` and `why`."""

    total_steps: int
    steps: list[StepView] | None = None
    files: list[FileView] | None = None
    why: WhyView | None = None


class Timelines(Struct):
    sessions: list[Timeline]


class EvidenceView(Struct):
    step: int
    call: str
    basis: str
    quote: str
    note: str


class ClaimView(Struct):
    session: str
    claim: str
    verdict: str
    reason: str
    evidence: list[EvidenceView]
    quote: str | None
    """The agent's sentence, for a claim found in its closing message."""


class Claims(Struct):
    sessions: list[Heading]
    claims: list[ClaimView]


def to_data(result: SessionList | Timelines | Claims) -> dict[str, Any]:
    redactions = count_redactions(msgspec.json.encode(result).decode())
    return {"schema": SCHEMA, **msgspec.to_builtins(result), "redactions": dict(sorted(redactions.items()))}
