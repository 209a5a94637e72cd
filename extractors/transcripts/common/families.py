"""Sorts the records of one harness into main sessions and their subagents."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from extractors.transcripts.model import Transcript


@dataclass(frozen=True, slots=True)
class Member:
    """Where one agent's own record is."""

    id: str
    path: Path
    parent: str = ""


def families(named: Sequence[Member], nearby: Iterable[Member] = ()) -> list[list[Member]]:
    """Each named member that has no named ancestor, followed by its descendants, named or nearby."""
    children: dict[str, list[Member]] = {}
    for member in (*named, *nearby):
        children.setdefault(member.parent, []).append(member)
    found = [_family(member, children) for member in named]
    adopted: set[str] = set()
    for head, *descendants in found:
        # Skipping an adopted head keeps one member of a cycle, which only a damaged record has.
        if head.id not in adopted:
            adopted.update(member.id for member in descendants)
    return [family for family in found if family[0].id not in adopted]


def _family(head: Member, children: Mapping[str, list[Member]]) -> list[Member]:
    family, seen = [head], {head.id}
    for member in family:
        for child in children.get(member.id, ()):
            if child.id not in seen:
                seen.add(child.id)
                family.append(child)
    return family


def stream_transcripts(harness: str, streams: Sequence[Member], stored: Iterable[str]) -> list[Transcript]:
    """A handle for each session known only from printed output. The runs of a resumed session are joined."""
    runs: dict[str, list[Path]] = {}
    for stream in streams:
        runs.setdefault(stream.id, []).append(stream.path)
    known = set(stored)
    return [Transcript.of(harness, name, paths) for name, paths in runs.items() if name not in known]
