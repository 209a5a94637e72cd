"""The audit report: the JSON that other programs rely on, and all that any format shows."""

from __future__ import annotations

from typing import Literal

from pydantic import ConfigDict, Field

from extractors.directives.model import Kind, Strength
from extractors.skills.model import Source
from judges.findings import Finding, Model

SCHEMA = 1


class DirectiveEntry(Model):
    id: str
    kind: Kind
    text: str
    lines: tuple[int, int]
    strength: Strength = Strength.REQUIRED
    condition: str | None = None
    same_as: str | None = None
    check: str | None = None
    """How a program checks it, as one sentence."""
    partial: bool = False
    """The check covers only part of it, so a program can fail it but not pass it."""
    obstacle: str | None = None
    """Why no program can check it."""
    hint: str | None = None


class Skill(Model):
    """One distinct delivered text."""

    id: str
    name: str
    version: str = ""
    """Shared by texts that differ only in arguments or injected command output."""
    source: Source = "skill"
    parent: str | None = None
    path: str | None = None
    line_offset: int | None = None
    """Lines of the file at `path` that come before the body, where known."""
    body: str = ""
    directives: list[DirectiveEntry] = []


class ReferenceUse(Model):
    """A file that the skill names, and the step at which the agent read it."""

    path: str
    step: int | None = None


class ActivationReport(Model):
    skill: str
    agent: str = "main"
    agent_type: str | None = None
    how: str = "tool"
    load_step: int = 0
    last_step: int = 0
    events: int = 0
    key: str | None = None
    """The same wherever a resume or fork copied this load, so that it is counted once."""
    time: str | None = None
    model: str | None = None
    partial: bool = False
    compacted_at: int | None = None
    drifted: bool | None = None
    """The loaded text differs from the file on disk; None when there is no file to compare."""
    references: list[ReferenceUse] = []
    undeclared_tools: dict[str, int] = {}
    notes: list[str] = []
    findings: list[Finding] = []


class TimelineStep(Model):
    """A redacted, shortened step."""

    step: int
    kind: str
    agent: str = "main"
    time: str | None = None
    tool: str | None = None
    outcome: str | None = None
    text: str = ""
    output: str = ""


class SessionReport(Model):
    id: str
    harness: str
    path: str
    harness_version: str | None = None
    cwd: str = ""
    started: str | None = None
    ended: str | None = None
    models: list[str] = []
    first_prompt: str = ""
    steps: int = 0
    offered: list[str] = []
    failed_loads: list[str] = []
    warnings: list[str] = []
    unknown_records: dict[str, int] = {}
    activations: list[ActivationReport] = []
    timeline: list[TimelineStep] = []
    """Every step in a small audit; in a large one, the cited steps and their neighbours."""


class Problem(Model):
    """A file that could not be audited."""

    path: str
    cause: str


class JudgeUse(Model):
    judge: str
    calls: int = 0
    cached_answers: int = 0
    input_tokens: int = 0
    cached_input_tokens: int = 0
    output_tokens: int = 0


class Suggestion(Model):
    skill: str
    directive: str
    diagnosis: Literal["fix-skill", "out-of-date", "one-off"]
    reason: str
    diff: str = ""


class Report(Model):
    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)

    schema_version: int = Field(default=SCHEMA, alias="schema")
    adhere_version: str = ""
    generated: str | None = None
    shared: bool = False
    skills: list[Skill] = []
    sessions: list[SessionReport] = []
    problems: list[Problem] = []
    notes: list[str] = []
    judge: JudgeUse | None = None
    suggestions: list[Suggestion] = []
