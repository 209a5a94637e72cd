"""A text compiled once, however many sessions loaded it."""

from __future__ import annotations

import hashlib
from functools import lru_cache
from typing import TYPE_CHECKING

from msgspec import Struct

from auditor.overrides import Override
from extractors.directives import split
from extractors.redaction import redact
from extractors.skills.model import Source
from judges.checks import Rule, Rulebook
from judges.checks.language import Check
from reports.models import DirectiveEntry, Skill

if TYPE_CHECKING:
    from auditor.compiled_store import CompiledStore


class Compiled(Struct, frozen=True):
    rulebook: Rulebook
    skill: Skill
    """Redacted. Shared between sessions: copy it to change it."""


@lru_cache(maxsize=512)
def compile_text(
    name: str,
    body: str,
    source: Source = "skill",
    parent: str | None = None,
    overrides: tuple[Override, ...] = (),
    store: CompiledStore | None = None,
) -> Compiled:
    own = [override for override in overrides if override.is_for(name, parent)]
    if own or store is None:
        return _compile(name, body, source, parent, own)
    key = (name, body, source, parent)
    if (compiled := store.get(key, Compiled)) is None:
        compiled = _compile(name, body, source, parent, own)
        # The rules quote the text as it is, so one that holds a secret is not stored.
        if compiled.skill.body == body:
            store.put(key, compiled)
    return compiled


def _compile(name: str, body: str, source: Source, parent: str | None, own: list[Override]) -> Compiled:
    checks: dict[str, Check] = {}
    waivers: dict[str, str] = {}
    if own:
        directives = split(body, is_plan=source == "plan")
        for override in own:
            ids = override.ids_in(directives)
            if override.check is not None:
                checks |= dict.fromkeys(ids, override.check)
            if override.waiver is not None:
                waivers |= dict.fromkeys(ids, redact(override.waiver))
    rulebook = Rulebook.build(body, source=source, checks=checks)
    skill = Skill(
        id=text_id(name, body, source, parent),
        name=redact(name),
        source=source,
        parent=_redacted(parent),
        body=redact(body),
        directives=[_entry(rule, waivers) for rule in rulebook.rules],
    )
    return Compiled(rulebook, skill)


def text_id(name: str, body: str, source: Source, parent: str | None) -> str:
    digest = hashlib.sha256("\0".join((source, parent or "", body)).encode("utf-8", "replace"))
    return f"{redact(name)}@{digest.hexdigest()[:8]}"


def _entry(rule: Rule, waivers: dict[str, str]) -> DirectiveEntry:
    directive = rule.directive
    return DirectiveEntry(
        id=directive.id,
        kind=directive.kind,
        text=redact(directive.text),
        lines=directive.lines,
        strength=directive.strength,
        condition=_redacted("; ".join(filter(None, (*directive.inherited, directive.condition)))),
        same_as=directive.same_as,
        check=_redacted(rule.sentence),
        partial=rule.partial,
        obstacle=_redacted(rule.obstacle),
        hint=_redacted(rule.hint),
        waived=waivers.get(directive.id),
    )


def _redacted(text: str | None) -> str | None:
    return redact(text) if text else None
