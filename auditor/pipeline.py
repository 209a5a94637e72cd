"""One session's audit by program: from its steps to its part of the report."""

from __future__ import annotations

import hashlib
from functools import lru_cache
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from auditor.report_timeline import timeline_of
from auditor.rulebooks import Compiled, compile_text
from auditor.scope import Bound, Scope, activations_in
from auditor.undeclared import undeclared_tools
from extractors.errors import BadInputError
from extractors.events import Session, StepKind
from extractors.redaction import excerpt, redact
from extractors.shell.paths import resolve
from extractors.skills import failed_loads, version_of
from extractors.skills.model import Activation, Reference
from extractors.transcripts.conventions import BUILT_IN_AGENTS
from judges.checks import Rule, decide
from judges.findings import Finding, Review, Verdict
from reports.models import ActivationReport, ReferenceUse, SessionReport, Skill

if TYPE_CHECKING:
    from auditor.compiled_store import CompiledStore

PROMPT_LENGTH = 200
ARGUMENTS_LENGTH = 4000


class Audited(Struct):
    session: SessionReport
    skills: dict[str, Skill] = {}
    """By id. They are shared between sessions: copy one to change it."""
    origins: dict[str, tuple[str, str]] = {}
    """For each text, its version and the file that the record says it came from."""
    instruction_files: list[str] = []
    """In the record, and not audited."""
    undefined_agents: list[str] = []
    """The types of the subagents that had no definition to be audited against."""


def audit_session(
    session: Session, scope: Scope | None = None, *, whole: bool = False, store: CompiledStore | None = None
) -> Audited:
    """Every finding that a program can give, redacted. `whole` asks for the whole timeline."""
    scope = scope or Scope()
    audited = Audited(_session_report(session))
    senders: dict[int, tuple[Compiled, list[Finding]]] = {}
    for bound in activations_in(session, scope):
        activation = bound.activation
        compiled = _compile(activation, scope, store)
        if compiled.skill.id not in audited.skills:
            audited.skills[compiled.skill.id] = compiled.skill
            audited.origins[compiled.skill.id] = version_of(activation), clean(_file_of(activation))
        findings = decide(compiled.rulebook, activation)
        if scope.overrides:
            findings = _waive(findings, compiled.skill)
        report = _activation_report(bound, compiled.skill, findings)
        if bound.references:
            senders[id(activation)] = compiled, findings
        elif bound.sender:
            report.counted_in_skill = _repeats(compiled, findings, *senders[id(bound.sender)])
        audited.session.activations.append(report)
    audited.session.timeline = timeline_of(session, audited.session.activations, whole=whole)
    if not scope.instructions:
        audited.instruction_files = sorted({clean(each.path.rpartition("/")[2]) for each in session.instructions})
    if not scope.agents:
        types = {agent.type for agent in session.agents.values() if agent.type and not agent.definition}
        audited.undefined_agents = sorted(clean(name) for name in types if name.lower() not in BUILT_IN_AGENTS)
    return audited


@lru_cache(maxsize=4096)
def clean(name: str) -> str:
    """A short string from a record or the file system, fit to be stored and shown."""
    return redact(name.encode("utf-8", "replace").decode())


def _compile(activation: Activation, scope: Scope, store: CompiledStore | None) -> Compiled:
    try:
        return compile_text(
            activation.name, activation.body, activation.source, activation.parent, scope.overrides, store
        )
    except BadInputError as error:
        raise BadInputError(f"{activation.session.path}: {activation.source} {activation.name}: {error}") from None


def _session_report(session: Session) -> SessionReport:
    prompts = (step for step in session.steps if step.kind is StepKind.PROMPT and step.text.strip())
    first_prompt = next((step.text for step in prompts if step.origin == "user"), "")
    return SessionReport(
        id=clean(session.id),
        harness=session.harness,
        path=clean(session.path),
        harness_version=clean(session.harness_version or "") or None,
        cwd=clean(session.cwd),
        started=session.started,
        ended=session.ended,
        models=[clean(model) for model in dict.fromkeys(step.model for step in session.steps) if model],
        first_prompt=" ".join(excerpt(first_prompt, PROMPT_LENGTH).split()),
        steps=len(session.steps),
        offered=[clean(name) for name in session.offered],
        failed_loads=[clean(load.name) for load in failed_loads(session)],
        warnings=[clean(warning) for warning in session.warnings],
        unknown_records={clean(name): count for name, count in session.unknown_records.items()},
    )


def _activation_report(bound: Bound, skill: Skill, findings: list[Finding]) -> ActivationReport:
    activation = bound.activation
    session, steps = activation.session, activation.steps
    load = session.steps[activation.load_step - 1] if activation.load_step else None
    agent = session.agents.get(activation.agent)
    own_models = (step.model for step in steps if step.model and step.agent == activation.agent)
    return ActivationReport(
        skill=skill.id,
        agent=activation.agent,
        agent_type=clean(agent.type) if agent and agent.type else None,
        how=activation.how,
        arguments=excerpt(activation.arguments, ARGUMENTS_LENGTH),
        load_step=activation.load_step,
        last_step=steps[-1].number if steps else activation.load_step,
        events=len(steps),
        key=_key(activation),
        time=load.time if load else None,
        model=clean(next(own_models, load.model if load else None) or "") or None,
        partial=activation.partial,
        compacted_at=activation.lost_at,
        references=[ReferenceUse(clean(each.path), each.read_at, each.uncertain) for each in bound.references],
        undeclared_tools={clean(tool): count for tool, count in undeclared_tools(activation).items()},
        notes=[redact(note) for note in (*activation.notes, *_not_audited(bound.references)) if note],
        findings=findings,
    )


def _not_audited(references: tuple[Reference, ...]) -> list[str]:
    paths: dict[str, list[str]] = {}
    for reference in references:
        if reference.note:
            paths.setdefault(reference.note, []).append(reference.path)
    return [f"Read, but not audited: {', '.join(each)}. {why}" for why, each in paths.items()]


def _repeats(reference: Compiled, findings: list[Finding], skill: Compiled, own: list[Finding]) -> list[str]:
    """The directives of a reference file that say what its skill says, and came out the same."""

    def outcome(rule: Rule, finding: Finding) -> tuple[object, ...]:
        broken_at = finding.evidence[0].step if finding.verdict is Verdict.FAIL and finding.evidence else None
        return rule.directive.id if rule.check is None or rule.partial else rule.check, finding.verdict, broken_at

    decided = zip(skill.rulebook.rules, own, strict=True)
    counted = {outcome(rule, finding) for rule, finding in decided if finding.verdict in (Verdict.PASS, Verdict.FAIL)}
    pairs = zip(reference.rulebook.rules, findings, strict=True)
    return [finding.directive for rule, finding in pairs if outcome(rule, finding) in counted]


def _file_of(activation: Activation) -> str:
    folder = activation.session.cwd if activation.source == "instructions" else activation.directory
    if not folder or activation.source not in ("skill", "reference", "instructions"):
        return ""
    return resolve("SKILL.md" if activation.source == "skill" else activation.name, folder)


def _key(activation: Activation) -> str | None:
    """Step keys alone can repeat between unrelated sessions, as where a server numbers its calls from 1."""
    session = activation.session
    step = session.steps[max(activation.load_step - 1, 0)]
    if step.key is None:
        return None
    parts = (session.harness, step.key, step.time, activation.source, activation.name, bool(activation.load_step))
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:16]


def _waive(findings: list[Finding], skill: Skill) -> list[Finding]:
    waivers = {entry.id: entry.waived for entry in skill.directives if entry.waived}
    if not waivers:
        return findings
    return [
        replace(each, review=Review(status="waived", note=waivers[each.directive]))
        if each.directive in waivers
        else each
        for each in findings
    ]
