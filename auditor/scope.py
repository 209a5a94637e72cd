"""What a session is audited against, and the activations that follow from it."""

from __future__ import annotations

import hashlib
from pathlib import Path

from msgspec import Struct

from auditor.overrides import Override, names_skill
from extractors.errors import BadInputError
from extractors.events import Session
from extractors.skills.model import Activation, Reference


class Scope(Struct, frozen=True):
    """Everything but the record that a program's verdicts depend on."""

    skills: tuple[str, ...] = ()
    """Audit only these skills, with their reference files."""
    supplied: tuple[tuple[str, str], ...] = ()
    """The name and body of each skill file given for a record that lacks the body."""
    supplied_from: tuple[str, ...] = ()
    """Those files' absolute paths."""
    instructions: bool = False
    agents: bool = False
    """Read subagents' definitions from disk where the record lacks them."""
    workflow: Path | None = None
    plan: Path | None = None
    overrides: tuple[Override, ...] = ()

    @property
    def beyond_skills(self) -> bool:
        """Whether a session that loaded no skill may have something to audit."""
        return self.instructions or self.agents or self.workflow is not None or self.plan is not None

    @property
    def cacheable(self) -> bool:
        """Which instruction files and definitions a session reads from disk is not known beforehand."""
        return not (self.instructions or self.agents)

    def admits(self, name: str) -> bool:
        return not self.skills or any(names_skill(wanted, name) for wanted in self.skills)

    def fingerprint(self) -> str:
        digest = hashlib.sha256(ascii(self).encode())
        for path in filter(None, (self.workflow, self.plan)):
            try:
                digest.update(hashlib.sha256(path.read_bytes()).digest())
            except OSError as error:
                raise BadInputError(f"{path}: cannot be read: {error.strerror}") from error
        return digest.hexdigest()[:24]


class Bound(Struct):
    """An activation to audit, with the reference files that its text names."""

    activation: Activation
    references: tuple[Reference, ...] = ()
    sender: Activation | None = None
    """For a reference file, the skill that sent the agent to it."""


def activations_in(session: Session, scope: Scope) -> list[Bound]:
    """In load order: first the texts that bind from the start."""
    from extractors.skills import agent_activations, file_activation, instruction_activations, recover, references

    found = [Bound(each) for each in instruction_activations(session)] if scope.instructions else []
    if scope.workflow:
        found.append(Bound(file_activation(session, scope.workflow, source="workflow")))
    if scope.plan:
        found.append(Bound(file_activation(session, scope.plan, source="plan")))
    for skill in recover(session, dict(scope.supplied)):
        if scope.admits(skill.name):
            named = tuple(references(skill))
            found += [
                Bound(skill, named),
                *(Bound(rules, sender=skill) for each in named for rules in each.activations),
            ]
    for agent in agent_activations(session, from_disk=scope.agents):
        if scope.agents or scope.admits(agent.name):
            found.append(Bound(agent))
    return sorted(found, key=lambda bound: bound.activation.load_step)
