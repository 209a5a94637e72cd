"""The files that a skill sends the agent to, and whether it read them."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from msgspec import Struct

from extractors.skills.mentions import MARKDOWN, MAX_PATHS, SIDE_FOLDERS, Mention, fits, has_common_name, mentions_in
from extractors.skills.model import Activation, Reference

if TYPE_CHECKING:
    from extractors.skills.side_reads import Folder, Look

__all__ = ["SIDE_FOLDERS", "references"]


class Lead(Struct):
    """How the agent is sent to a file."""

    mentions: list[Mention]
    through: str | None = None
    """The side file that names it, if the skill does not."""


def references(activation: Activation) -> list[Reference]:
    """The side files that the body names, in order. One that may be a project's file is listed only if it was read."""
    named = mentions_in(activation.body, activation.name, activation.directory)
    if not named:
        return []
    from extractors.skills.side_reads import Folder

    folder = Folder(activation, named)
    looks = _by_file(folder.looks, named)
    leads = {path: Lead(mentions) for path in looks if (mentions := _naming(path, named, looks))}
    found = _read(folder, leads, looks) if looks else []
    return sorted([*found, *_unread(activation, named, leads)], key=lambda reference: reference.line)


def _by_file(looks: list[Look], named: Mapping[str, list[Mention]]) -> dict[str, list[Look]]:
    """A pattern stands for the named files that it fits, and a doubtful one only for those certainly the skill's."""
    files: dict[str, list[Look]] = {path: [] for path in named}
    for look in looks:
        if "*" not in look.path:
            files.setdefault(look.path, []).append(look)
            continue
        for path, mentions in named.items():
            is_own = any(mention.certain for mention in mentions) or (look.paged and "/" in path)
            if is_own and "*" not in path and fits(path, look.path):
                files[path].append(look)
    return {path: each for path, each in files.items() if each}


def _naming(path: str, named: Mapping[str, list[Mention]], looks: Mapping[str, list[Look]]) -> list[Mention]:
    """The mentions of a file by its path or the end of it; failing those, by a pattern or its folder."""
    ends = (name for name in named if path.endswith(f"/{name}") and name not in looks)
    tails = [name for name in ends if "/" in name or not has_common_name(name)]
    if mentions := [mention for name in (path, *tails) for mention in named.get(name, ())]:
        return mentions
    patterns = (name for name in named if "*" in name and (fits(path, name) or fits(path, name + "*")))
    is_read = path.endswith(MARKDOWN) and any(look.paged for look in looks[path])
    return [mention for name in patterns for mention in named[name]] if is_read else []


def _read(folder: Folder, leads: dict[str, Lead], looks: dict[str, list[Look]]) -> list[Reference]:
    """The files that were looked at, with those that their texts lead on to, which join `leads`."""
    if not leads:
        return []
    from extractors.skills.side_rules import SideRules
    from extractors.skills.side_text import Texts

    texts = Texts(folder)
    skill, rules = folder.skill, SideRules(texts)
    found: dict[str, Reference] = {}
    queue = list(leads)[:MAX_PATHS]
    for path in queue:
        lead = leads[path]
        sure = [look.step for look in looks[path] if look.sure or (look.paged and texts.shows(look.step, path))]
        line = found[lead.through].line if lead.through else min(mention.line for mention in lead.mentions)
        step = sure[0] if sure else looks[path][0].step
        reference = found[path] = Reference(path, line, step.number, uncertain=not sure)
        rules.add(reference, sure, tuple(lead.mentions), lead.through)
        if reference.activation and len(leads) < min(len(looks), MAX_PATHS):
            for name, mentions in mentions_in(reference.activation.body, skill.name, skill.directory).items():
                beside = posixpath.normpath(posixpath.join(posixpath.dirname(path), name))
                for other in (each for each in (name, beside) if each in looks and each not in leads):
                    leads[other] = Lead(mentions, path)
                    queue.append(other)
    rules.relate()
    return list(found.values())


def _unread(skill: Activation, named: Mapping[str, list[Mention]], leads: Mapping[str, Lead]) -> Iterator[Reference]:
    # A folder from which one file was read is the skill's own.
    folders = {posixpath.dirname(path) for path in leads} - {""}
    taken = {mention.path for lead in leads.values() if not lead.through for mention in lead.mentions}
    for path, mentions in named.items():
        is_beside = bool(folders) and path.endswith(MARKDOWN) and posixpath.dirname(path) in folders
        if path not in taken and "*" not in path and (is_beside or any(mention.certain for mention in mentions)):
            yield Reference(path, mentions[0].line, uncertain=skill.session.gaps)
