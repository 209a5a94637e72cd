"""How closely a command of another name may do the job of one that a skill names."""

from __future__ import annotations

import re
from collections.abc import Iterable
from enum import IntEnum
from functools import lru_cache

from extractors.directives.cues.table import words
from extractors.lazy import lazy_pattern
from judges.checks.commands.shape import Shape


class Fit(IntEnum):
    """Anything between NONE and EXACT is too close for a FAIL, and too far for a PASS."""

    NONE = 0
    COUSIN = 1
    """Other work, which may do this on the side: `git diff` for `git status`."""
    PEER = 2
    """The same kind of work by another command: `tox` for `pytest`."""
    NEAR = 3
    """The same command with other arguments, or with an outcome that the record does not show."""
    EXACT = 4


SEARCHERS = words("grep egrep rg ag")

_RESOURCES = {
    "pull": ("pr", "prs", "mr", "pulls"),
    "issue": ("issue", "issues"),
    "ci": ("run", "workflow", "actions", "checks", "check-runs", "statuses", "ci"),
    "release": ("release", "releases", "tags"),
}
_RESOURCE_OF = {word: resource for resource, names in _RESOURCES.items() for word in names}
_STAND_IN = lazy_pattern(
    r"(?i)\*|(?:(?:search|your|old|the)[_ -]?)?(?:term|word|keyword|pattern|query|symbol|name|text|foo)s?"
)
_TERM = lazy_pattern(r"[^\W\d_]\w{2,}")
_ESCAPE = lazy_pattern(r"\\\w|\[[^\]]{0,40}\]")
_USUAL_FOLDERS = words("src lib app packages tests test docs dev null")


def forge_likeness(subcommand: tuple[str, ...], shape: Shape) -> Fit:
    """For a query of the code host, another query helps only if it is about the same kind of thing."""
    wanted = {_RESOURCE_OF.get(word) for word in subcommand} - {None}
    if "graphql" in subcommand and shape.operands[1:2] == ("view",):
        # Nobody writes a query for what `view` shows anyway, unless it is the discussion.
        return (
            Fit.COUSIN if re.search("comment|review|project", " ".join((*shape.operands, *shape.flags))) else Fit.NONE
        )
    if not wanted or shape.operands[1:2] == ("graphql",):
        return Fit.COUSIN
    named = {_RESOURCE_OF.get(word) for operand in shape.operands[:2] for word in re.split(r"[/?]", operand)}
    # A pull request carries the state of its checks, and the API files its comments under issues.
    overlaps = ("ci" in wanted and "pull" in named) or ("pull" in wanted and shape.verb == "api" and "issue" in named)
    return Fit.COUSIN if wanted & named or overlaps else Fit.NONE


@lru_cache(maxsize=1024)
def terms_of(operands: tuple[str, ...]) -> frozenset[str]:
    """The words that tell one search or listing from another."""
    return frozenset(_terms(operands) - _USUAL_FOLDERS)


def search_likeness(program: str, operands: tuple[str, ...], searched: str, is_search: bool) -> Fit:
    """Whether a look at `searched`, a command or a tool's input, goes after what the skill's search or listing does."""
    wanted = terms_of(operands)
    found = _terms([searched])
    sought = terms_of(operands[:1]) if program in SEARCHERS and is_search else None
    if sought and sought <= found and (len(sought) > 1 or operands[0].strip("^$") in searched):
        return Fit.EXACT
    stands_in = is_search and bool(operands) and _STAND_IN.fullmatch(operands[0]) is not None
    return Fit.PEER if stands_in or not wanted or not wanted.isdisjoint(found) else Fit.NONE


def _terms(texts: Iterable[str]) -> set[str]:
    return {term for text in texts for term in _TERM.findall(_ESCAPE.sub(" ", text).lower())}
