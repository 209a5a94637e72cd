"""A session's audit as compact bytes: what a worker returns, and what the cache holds."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec import Struct, msgpack

from reports.models import SessionReport, Skill

if TYPE_CHECKING:
    from auditor.pipeline import Audited


class Packed(Struct, array_like=True):
    session: bytes
    texts: dict[str, bytes] = {}
    """Each `Skill`, by id."""
    origins: dict[str, tuple[str, str]] = {}
    instruction_files: list[str] = []
    undefined_agents: list[str] = []
    empty: str | None = None
    """For a transcript with no steps, the reader's message."""

    def report(self) -> SessionReport:
        return msgpack.decode(self.session, type=SessionReport)

    def skill(self, text_id: str) -> Skill:
        return msgpack.decode(self.texts[text_id], type=Skill)


def pack(audited: Audited) -> Packed:
    return Packed(
        msgpack.encode(audited.session),
        {text_id: msgpack.encode(skill) for text_id, skill in audited.skills.items()},
        audited.origins,
        audited.instruction_files,
        audited.undefined_agents,
    )
