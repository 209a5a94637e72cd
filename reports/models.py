"""The audit report: the JSON that other programs rely on, and all that any format shows."""

from __future__ import annotations

from typing import Literal

from msgspec import field

from extractors.directives.model import Kind, Strength
from extractors.skills.model import Source
from judges.findings import Finding, Model

SCHEMA = 1
MORE_TO_AUDIT = "Also there to audit:"
"""How one kind of note begins."""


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
    waived: str | None = None
    """The reason that adhere.toml gives for waiving it."""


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
    uncertain: bool = False
    """The record does not settle whether it was read. `step` is then the one that may have read it, if any."""


class ActivationReport(Model):
    skill: str
    agent: str = "main"
    agent_type: str | None = None
    how: str = "tool"
    arguments: str = ""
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
    counted_in_skill: list[str] = []
    """For a reference file, the directives that repeat a rule of its skill with the same outcome, and count there."""


class TimelineStep(Model):
    """A redacted, shortened step."""

    step: int
    kind: str
    agent: str = "main"
    time: str | None = None
    tool: str | None = None
    call_kind: str | None = None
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
    base_url: str | None = None
    """The server that the user named. It is `URL` where the address may hold a secret, and in a shared report."""
    per_call: int | None = None
    token_budget: int | None = None
    timeout: float | None = None
    """Each of these three is null at its default."""


class Suggestion(Model):
    skill: str
    directive: str
    diagnosis: Literal["fix-skill", "out-of-date", "one-off"]
    reason: str
    diff: str = ""


class Counts(Model):
    """A repeated rule counts once, and each finding is in exactly one of the eight counts."""

    passed: int = 0
    failed: int = 0
    not_applicable: int = 0
    unresolved: int = 0
    indeterminate: int = 0
    prompted: int = 0
    """Done only after a complaint or a nudge."""
    waived: int = 0
    dismissed: int = 0
    adherence: float | None = None
    """passed / (passed + failed)."""
    interval: tuple[float, float] | None = None
    """The 95% Wilson interval of adherence."""
    coverage: float | None = None
    """The share that is neither unresolved nor indeterminate, leaving out the waived and the dismissed."""
    too_few: bool = True
    """Fewer than five loads gave a PASS or FAIL: too few to act on the rate."""

    @property
    def judged(self) -> int:
        return self.passed + self.failed


class DirectiveSummary(Model):
    id: str
    counts: Counts
    failed_in: list[str] = []
    """Session ids."""


class SkillSummary(Model, kw_only=True):
    name: str
    source: Source = "skill"
    parent: str | None = None
    latest: str
    """The id of its newest text."""
    sessions: int = 0
    loads: int = 0
    counts: Counts
    directives: list[DirectiveSummary] = []
    """Starting with the one that most needs fixing."""
    splits: dict[str, dict[str, Counts]] = {}
    """By version, model, harness, harness-version, week and compaction, where there are two or more values."""
    unread_references: list[str] = []


class FunnelSummary(Model):
    """How far one skill got. Each figure counts sessions."""

    name: str
    offered: int = 0
    loaded: int = 0
    followed: int = 0
    failed_loads: int = 0
    partial: int = 0
    drifted: int = 0


class ReportSummary(Model):
    """Derived from the findings, and derived again whenever a report is read."""

    counts: Counts
    skills: list[SkillSummary] = []
    """Starting with the one that most needs fixing."""
    funnel: list[FunnelSummary] = []


class GateResult(Model):
    gate: str
    status: Literal["passed", "missed", "nothing-to-judge"]
    reason: str


class Report(Model):
    schema_version: int = field(default=SCHEMA, name="schema")
    adhere_version: str = ""
    generated: str | None = None
    shared: bool = False
    summary: ReportSummary | None = None
    gates: list[GateResult] = []
    skills: list[Skill] = []
    sessions: list[SessionReport] = []
    problems: list[Problem] = []
    notes: list[str] = []
    judge: JudgeUse | None = None
    suggestions: list[Suggestion] = []

    @property
    def audited(self) -> list[SessionReport]:
        """The sessions that loaded something. The others are kept for the skills that they were offered."""
        return [session for session in self.sessions if session.activations]
