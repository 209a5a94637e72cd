"""A session's audit as compact bytes: what a worker returns, and what the cache holds."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec import Struct, msgpack

from reports.models import SessionReport, Skill

if TYPE_CHECKING:
    from auditor.pipeline import Audited

_MOST_TEXTS = 512
_latest: dict[str, tuple[Skill, bytes]] = {}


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
        {text_id: _encoded(skill) for text_id, skill in audited.skills.items()},
        audited.origins,
        audited.instruction_files,
        audited.undefined_agents,
    )


def _encoded(skill: Skill) -> bytes:
    """The same bytes for each session that shares a compiled skill, which pickle then sends once a batch."""
    if (known := _latest.get(skill.id)) is None or known[0] is not skill:
        if len(_latest) >= _MOST_TEXTS:
            _latest.clear()
        known = _latest[skill.id] = skill, msgpack.encode(skill)
    return known[1]
