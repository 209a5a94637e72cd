"""An author's word on a directive, from adhere.toml: a check of their own, or a waiver."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol

from msgspec import Struct

if TYPE_CHECKING:
    from judges.checks.language import Check
    from reports.models import Skill

_MARKUP = re.compile(r"[`*_\[\]]|(?<=\])\([^()\s]*\)")
_MOST_PARTS = 6


class Stated(Protocol):
    """A directive, or its entry in a report."""

    @property
    def id(self) -> str: ...
    @property
    def text(self) -> str: ...
    @property
    def same_as(self) -> str | None: ...


class Override(Struct, frozen=True):
    skill: str | None = None
    id: str | None = None
    text: str | None = None
    """A phrase of the directive."""
    check: Check | None = None
    waiver: str | None = None

    def __str__(self) -> str:
        named = f"id {self.id!r}" if self.id else f"text {self.text!r}"
        return f"{named} in {self.skill}" if self.skill else named

    def is_for(self, skill: str, parent: str | None = None) -> bool:
        """An entry for a skill also reaches its reference files."""
        names = (skill, parent, skill.rpartition("/")[2])
        return self.skill is None or any(names_skill(self.skill, name) for name in names if name)

    def rules_in(self, directives: Sequence[Stated]) -> set[str]:
        """The rules that it names, each by the id of its first statement."""
        if self.id:
            return {each.same_as or each.id for each in directives if each.id == self.id}
        phrase = _plain(self.text or "")
        texts = [(each.same_as or each.id, _plain(each.text).rstrip(".")) for each in directives]
        # A whole line of the skill may have been split into several directives.
        return {rule for rule, text in texts if phrase.rstrip(".") in text} or _parts_of(phrase, texts)

    def ids_in(self, directives: Sequence[Stated]) -> list[str]:
        """Every statement of the rules that it names."""
        rules = self.rules_in(directives)
        return [each.id for each in directives if (each.same_as or each.id) in rules]


def _parts_of(phrase: str, texts: list[tuple[str, str]]) -> set[str]:
    """The neighbouring directives that together spell out the phrase."""
    wanted = re.findall(r"\w+", phrase)
    for start in range(len(texts)):
        spelt: list[str] = []
        for end, (_, text) in enumerate(texts[start : start + _MOST_PARTS], start + 1):
            spelt += re.findall(r"\w+", text)
            if spelt == wanted:
                return {rule for rule, _ in texts[start:end]}
    return set()


def names_skill(wanted: str, name: str) -> bool:
    """`commit` names `commit` and a plug-in's `tools:commit`, in any case. A file read records no plug-in."""
    wanted, name = _folded(wanted).lstrip("/$"), _folded(name)
    return wanted in (name, name.rpartition(":")[2]) or wanted.rpartition(":")[2] == name


def mismatches(overrides: Sequence[Override], skills: Sequence[Skill], source: object) -> list[str]:
    """A line for each entry that names no rule of these skills, or several."""
    lines, absent = [], set()
    for override in overrides:
        texts = [skill for skill in skills if skill.body and override.is_for(skill.name, skill.parent)]
        most = max((len(override.rules_in(skill.directives)) for skill in texts), default=0)
        if override.skill and not texts:
            absent.add(override.skill)
        elif most == 0:
            lines.append(f"{source}: the entry for {override} matches no directive.")
        elif most > 1:
            lines.append(f"{source}: the entry for {override} matches {most} directives, and applies to them all.")
    if absent:
        lines.append(f"{source}: entries for {', '.join(sorted(absent))} match nothing here: no such skill was read.")
    return lines


def _plain(text: str) -> str:
    return " ".join(_MARKUP.sub("", _folded(text)).split())


def _folded(text: str) -> str:
    """The same for text typed in another case, width or composition of accents."""
    return unicodedata.normalize("NFKC", text).casefold()
