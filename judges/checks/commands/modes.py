"""Words that turn a command into another act: a trial, a listing, or its opposite."""

from __future__ import annotations

from extractors.directives.cues.table import words
from extractors.lazy import lazy_pattern
from judges.checks.commands.activities import INSPECTIONS, SHOWS_PATCH, activities_of
from judges.checks.commands.pattern import CommandPattern
from judges.checks.commands.shape import Shape
from judges.checks.commands.vocabulary import STASH_VERBS

_OTHER_MODE = lazy_pattern(
    r"--?(?:dry.*|check(?:-.*)?|plan|pretend|diff|list(?:-.*)?|show.*|print-config|verify-no-changes|no-run|help"
    r"|fixtures|sql|summary|set-exit-if-changed|undo|create-only|destroy|DskipTests)"
)
_LOOKS = words("status list ls show help view info")
_OF_GIT = {
    "add": words("-p"),
    "apply": words("--check -R --reverse"),
    "checkout": words("-- -b"),
    "config": words("--get --get-all --list -l"),
    "merge": words("--continue --quit"),
    "push": words("--delete"),
    "rebase": words("--continue --skip --quit --show-current-patch"),
    "restore": words("--staged"),
}
# With no more said, these only list or look up.
_ALSO_LIST = words("tag config")


def is_another_mode(pattern: CommandPattern, shape: Shape) -> bool:
    """For a command with all the pattern's words. It may still be what was meant, so this only ever leaves a doubt."""
    added, rest = shape.flags - pattern.flags, shape.operands[len(pattern.words) :]
    if "-h" in added and not rest and not pattern.activities & INSPECTIONS:
        return True
    if pattern.program == "git":
        return _is_another_mode_of_git(pattern, shape, added)
    if pattern.activities & INSPECTIONS:
        return False
    if any(map(_OTHER_MODE.fullmatch, added)):
        return True
    if pattern.program == "make" and not pattern.words:
        return bool(rest) and not pattern.details and "=" not in rest[0]
    return not pattern.details and bool(rest) and rest[0] in _LOOKS


def _is_another_mode_of_git(pattern: CommandPattern, shape: Shape, added: frozenset[str]) -> bool:
    done = activities_of(shape)
    if pattern.activities - done - INSPECTIONS - {SHOWS_PATCH}:
        return True
    if pattern.words == ("stash",):
        return not STASH_VERBS.isdisjoint(shape.operands[1:2])
    if shape.verb in _ALSO_LIST and not pattern.activities and not pattern.flags and not pattern.details:
        return not done
    # "Never `git checkout`" covers its every use.
    is_whole_verb = shape.verb == "checkout" and not pattern.details
    return not is_whole_verb and not added.isdisjoint(_OF_GIT.get(shape.verb, ()))
