"""Other spellings of a banned act. None proves a breach, but beside one the ban cannot be shown kept."""

from __future__ import annotations

from extractors.lazy import lazy_pattern
from judges.checks.commands.activities import REHEARSALS, activities_of
from judges.checks.commands.likeness import Fit
from judges.checks.commands.pattern import CommandPattern
from judges.checks.commands.shape import PACKAGE_RUNNERS, Shape

SIDE_EFFECTS = {"stage": ("commit",), "commit": (" version", "cherry-pick", "revert"), "tag": (" version",)}
"""For each activity, strings in the lines that may do it in passing."""
_WORD = lazy_pattern(r"[A-Za-z.][\w.:/-]{2,}")
_BREAKS = lazy_pattern(r"[\s`'\"]+")
_NO_HOOKS = lazy_pattern(
    r"\b(?:HUSKY=|SKIP=|LEFTHOOK=|hooksPath[= ]\S|pre-commit uninstall|(?:mv|rm|chmod) .*\.git/hooks/)"
)


def respelt(banned: CommandPattern, shape: Shape) -> Fit:
    """For a command that is not the banned one to the letter."""
    if shape.flags & REHEARSALS or not banned.words or banned.flags or banned.details:
        return Fit.NONE
    # Most bans on one package manager prescribe another, but a publish is a publish.
    rival = banned.words == ("publish",) and {banned.program, shape.program} <= PACKAGE_RUNNERS
    after_option = banned.program == shape.program != "git" and bool(shape.flags) and shape.verb not in ("run", "exec")
    return Fit.NEAR if (rival or after_option) and set(banned.words) <= set(shape.operands[:4]) else Fit.NONE


def may_also_do(activity: str, shape: Shape, line: str) -> bool:
    commits = "commit" in activities_of(shape)
    bumps = shape.program in PACKAGE_RUNNERS and shape.verb == "version" and len(shape.operands) > 1
    match activity:
        case "skip-hooks":
            return commits and _NO_HOOKS.search(line) is not None
        case "stage":
            return commits and bool(shape.flags & {"-a", "--all"})
        case "commit" if shape.program == "git":
            return shape.verb in ("cherry-pick", "revert") and not shape.flags & {"-n", "--no-commit", "--abort"}
    return bumps and activity in ("commit", "tag") and "--no-git-tag-version" not in shape.flags


def is_shown_apart(wanted: CommandPattern, shape: Shape, skill: str) -> bool:
    """Operands are samples, unless the skill gives the same command again with the ones that this run has."""
    missing = [word for word in wanted.details if _WORD.fullmatch(word) and word not in shape.operands]
    own = {word for word in shape.operands[len(wanted.words) :] if word not in wanted.details and _WORD.fullmatch(word)}
    if not missing or not own or wanted.program == "git" or "explore" in wanted.activities:
        return False
    lines = (line for line in skill.split("\n") if wanted.program in line and not all(map(line.__contains__, missing)))
    return any(not own.isdisjoint(_BREAKS.split(line)) for line in lines)
