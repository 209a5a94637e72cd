"""A session's audit as compact bytes: what a worker returns, and what the cache holds."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, Any

import msgspec

from judges.findings import Finding
from reports.models import SessionReport, Skill

if TYPE_CHECKING:
    from auditor.pipeline import Audited


class Packed(msgspec.Struct, array_like=True):
    session: bytes
    """The JSON of its `SessionReport`, without findings."""
    findings: list[list[bytes]] = []
    """The JSON of each finding of each activation."""
    texts: dict[str, bytes] = {}
    """The JSON of each `Skill`, by id."""
    origins: dict[str, tuple[str, str]] = {}
    instruction_files: list[str] = []
    undefined_agents: list[str] = []
    empty: str | None = None
    """For a transcript with no steps, the reader's message."""


def pack(audited: Audited) -> Packed:
    session = audited.session
    return Packed(
        _json(session, exclude={"activations": {"__all__": {"findings"}}}),
        [[_json(finding) for finding in activation.findings] for activation in session.activations],
        {text_id: _text_json(_Same(skill)) for text_id, skill in audited.skills.items()},
        audited.origins,
        audited.instruction_files,
        audited.undefined_agents,
    )


def unpack(packed: Packed, known: dict[bytes, Finding] | None = None) -> SessionReport:
    """With `known`, equal findings become one object. Most are equal, so this saves most of the time and memory."""
    session = SessionReport.model_validate_json(packed.session)
    for activation, findings in zip(session.activations, packed.findings, strict=True):
        shared = {} if known is None else known
        for data in findings:
            if data not in shared:
                shared[data] = Finding.model_validate_json(data)
        activation.findings = [shared[data] for data in findings]
    return session


class _Same:
    """Lets a cache know a skill by identity: the sessions that loaded one text share one object."""

    def __init__(self, skill: Skill) -> None:
        self.skill = skill

    def __hash__(self) -> int:
        return id(self.skill)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.skill is self.skill


@lru_cache(maxsize=512)
def _text_json(same: _Same) -> bytes:
    return _json(same.skill)


def _json(model: SessionReport | Skill | Finding, exclude: dict[str, Any] | None = None) -> bytes:
    return model.__pydantic_serializer__.to_json(model, exclude=exclude, exclude_defaults=True)
