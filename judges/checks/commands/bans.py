"""The strict reading of a command, for bans: only the very act is a breach, and a likeness leaves a doubt."""

from __future__ import annotations

from extractors.directives.cues.table import words
from extractors.lazy import lazy_pattern
from extractors.shell.model import Command
from judges.checks.commands.activities import REHEARSALS, activities_of
from judges.checks.commands.likeness import Fit
from judges.checks.commands.modes import is_another_mode
from judges.checks.commands.pattern import BLANK, NO_SUBCOMMANDS, CommandPattern
from judges.checks.commands.shape import Shape
from judges.checks.commands.vocabulary import BUILT_INS, NARROWING, PACKAGE_RUNNERS, RENAMED
from judges.checks.patterns import TEMPORARY_PATH, wildcard

SIDE_EFFECTS = {"stage": ("commit",), "commit": (" version", "cherry-pick", "revert"), "tag": (" version",)}
"""For each activity, strings in the lines that may do it in passing."""
_QUERIES = words("--get --get-all --list")
_GIT_ON_FILES = (("add",), ("rm",), ("checkout",), ("restore",))
_ALL_FLAGS = frozenset({"-A", "--all", "-u", "--update"})
_ALL_PATHS = frozenset({".", "./", "*", ":/"})
_USUAL_INTERPRETERS = words("python bash sh node php ruby docker-compose")
_NO_HOOKS = lazy_pattern(
    r"\b(?:HUSKY(?:_SKIP_HOOKS)?=|OVERCOMMIT_DISABLE=|SKIP=|LEFTHOOK=|hooksPath[= ]\S|pre-commit uninstall"
    r"|(?:mv|rm|chmod) .*\.git/hooks/)"
)


def breach(banned: CommandPattern, shape: Shape, command: Command, lines: str, skill: str) -> Fit:
    """`lines` are the command's own, and any that may have exported a setting for it."""
    if banned.settings and any(setting.partition("=")[0] not in lines for setting in banned.settings):
        return Fit.NONE
    if is_run_by(banned, shape, command):
        # "Not `playwright test`: go through yarn."
        is_its_way = command.program in PACKAGE_RUNNERS - {banned.program, *banned.renamed} and command.program in skill
        fit = Fit.NEAR if is_its_way or _is_doubtful(banned, shape, command) else Fit.EXACT
    else:
        fit = Fit.NEAR if _is_respelt(banned, shape, command, skill) else Fit.NONE
    return _staging_fit(banned, shape, fit) if banned.activities == {"stage"} else fit


def is_run_by(banned: CommandPattern, shape: Shape, command: Command) -> bool:
    """Every word and flag of the pattern is there."""
    if shape.program != banned.program or not banned.has_its_words(shape):
        return banned.is_bare and (
            banned.program in command.wrappers or (banned.program == command.program and not banned.renamed)
        )
    if not banned.flags <= shape.flags or (shape.flags & REHEARSALS) - banned.flags:
        return False
    return set(banned.wrappers) <= set(command.wrappers) and _has_details(banned, shape)


def _has_details(banned: CommandPattern, shape: Shape) -> bool:
    rest = banned.beyond_its_words(shape)
    if rest[:1] in (("list",), ("show",)) or (shape.flags & _QUERIES) - banned.flags:
        return False
    if banned.words == ("push",):
        rest += tuple(word.rpartition(":")[2] for word in rest if not word.startswith(":"))
    given = (*rest, *(value for flag, value in shape.values if flag in banned.flags))
    # `git add *` is not `git add <file>`.
    takes_files = banned.program in NO_SUBCOMMANDS or (banned.program == "git" and banned.words[:1] in _GIT_ON_FILES)
    return all(
        detail in given
        if detail == "*" and takes_files
        else any(wildcard(detail.replace(BLANK, "*"), word) for word in given)
        for detail in banned.strict_details
    )


def _is_doubtful(banned: CommandPattern, shape: Shape, command: Command) -> bool:
    """It has the banned words, and may still be another act, or one that the ban was not meant for."""
    if shape.program != banned.program:
        # "Never `python`: use `uv run`."
        return banned.program == command.program and any(" " in runner for runner in command.wrappers)
    if is_another_mode(banned, shape) or not banned.has_its_values(shape):
        return True
    if banned.renamed == ("docker-compose",) and banned.words == ("compose",) and command.program == "docker":
        return True
    written = {command.program, *(word.value for word in command.words), *command.assignments}
    # A ban on one name for a command may be there to prescribe the other.
    if any(name not in written and not _is_any_spelling(name, banned) for name in banned.renamed):
        return True
    only_in_a_project = banned.program == "gradle" and not set(banned.words) <= set(shape.operands)
    if only_in_a_project or any(flag in NARROWING for flag, _ in shape.values - banned.values):
        return True
    if any(not any(wildcard(each.replace(BLANK, "*"), word) for word in written) for each in banned.settings):
        return True
    if shape.is_script != banned.is_script and shape.verb in BUILT_INS:
        return shape.program == "bun" or shape.verb not in ("test", "build")
    if banned.words == ("pr", "merge") and {"--auto", "--disable-auto"} & (shape.flags - banned.flags):
        return True
    if shape.program == "vitest" and shape.verb == "run" and not banned.words:
        return True  # Without it, the program watches and never returns.
    if shape.program == "rm" and not banned.details and shape.operands:
        return all(map(TEMPORARY_PATH.match, shape.operands))  # Such a ban is seldom about a scratch folder.
    # A ban on a bare program is rarely meant for a filter in a pipeline, or for the same tool behind a runner.
    behind_runner = bool(command.wrappers) or command.program in PACKAGE_RUNNERS - {banned.program}
    is_script = "." in banned.program and banned.program != command.program
    return banned.is_bare and not banned.wrappers and not is_script and (bool(command.stage) or behind_runner)


def _is_any_spelling(name: str, banned: CommandPattern) -> bool:
    """A flag's long form, a script's usual interpreter, a wrapper script or git's newer verb."""
    is_git = banned.program in ("git", "gh") and name != "save"
    return (
        is_git or name.startswith("--") or name in RENAMED or (name in _USUAL_INTERPRETERS and name != banned.program)
    )


def _is_respelt(banned: CommandPattern, shape: Shape, command: Command, skill: str) -> bool:
    """Another runner, twin, order of words or spelling of a flag."""
    if shape.flags & REHEARSALS or "sudo" in banned.wrappers:
        return False
    if shape.program == "gh" and shape.verb == "api":
        return banned.may_be_sent_by(shape)
    if shape.program == banned.program != "git" and len(banned.words) == 1 and f"-{banned.words[0]}" in shape.flags:
        return True  # `terraform apply -destroy`
    if banned.is_twin(shape):
        return f"`{command.text.partition(' ')[0]} " not in skill or shape.program == "git"
    if shape.is_script and shape.verb == banned.program:
        return f"run {shape.verb}" not in skill  # A script that is named after a program usually runs it.
    if shape.program != banned.program:
        # Most bans on one package manager prescribe another, but a publish is a publish.
        is_same = {banned.program, shape.program} <= PACKAGE_RUNNERS and shape.operands[:1] == banned.words != ()
        return is_same and (shape.verb == "publish" or (banned.is_script and shape.program not in skill))
    if not set(banned.wrappers) <= set(command.wrappers):
        runner = " ".join((*command.wrappers, command.program)) if command.wrappers else command.path
        if f"`{runner} " in skill or f"`{runner}`" in skill or (command.wrappers and command.wrappers[-1] in skill):
            return False  # The skill prescribes this way to run it.
    if not all(may_be_spelt(flag, shape) for flag in banned.flags - shape.flags):
        return False
    if banned.has_its_words(shape):
        return _has_details(banned, shape)
    after_option = shape.program != "git" and bool(shape.flags) and shape.verb not in ("run", "exec")
    return after_option and not banned.details and set(banned.words) <= set(shape.operands[:4])


def may_be_spelt(flag: str, shape: Shape) -> bool:
    """With another number of dashes, or by its initial. For git and gh, the vocabulary has the short forms."""
    if shape.program in ("git", "gh"):
        return False
    name = flag.lstrip("-")
    others = (other.lstrip("-") for other in shape.flags)
    if len(name) == 1 and any(other[1] != "-" and len(other) < 5 and name in other for other in shape.flags):
        return True  # `-xv`
    return any(name == other or (name[:1] == other[:1] and min(len(name), len(other)) == 1) for other in others)


def _staging_fit(pattern: CommandPattern, shape: Shape, fit: Fit) -> Fit:
    """A ban on one way to stage everything is about the everything, and not about the flag."""
    if not (pattern.flags & _ALL_FLAGS or pattern.strict_details == (".",)) or activities_of(shape) != {"stage"}:
        return fit
    if fit and shape.flags & {"-n", "-N", "--intent-to-add"}:
        return Fit.NEAR
    paths = shape.operands[1:]
    everything = not _ALL_PATHS.isdisjoint(paths) or (not paths and bool(shape.flags & _ALL_FLAGS))
    return fit if bool(fit) == everything else Fit.NEAR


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
