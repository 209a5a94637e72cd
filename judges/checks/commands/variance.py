"""What makes a run of a step's own command another act: a flag left out, or another branch, setting, target or copy.

Most of a command's values are samples, so each of these only ever leaves a doubt.
"""

from __future__ import annotations

from functools import lru_cache
from itertools import pairwise

from extractors.directives.cues.table import words
from extractors.lazy import lazy_pattern
from extractors.shell.model import Command
from judges.checks.commands.activities import ANY_GATE, GATES, INSPECTIONS
from judges.checks.commands.pattern import BLANK, CommandPattern
from judges.checks.commands.shape import Shape
from judges.checks.patterns import wildcard

# For each subcommand that changes something, the flags whose absence makes no other act of it.
_FREE_GIT_FLAGS = {
    "add": words("-A"),
    "commit": words("-a -e --no-edit"),
    "push": words("-u"),
    "fetch": words("--all"),
    "clone": words("--depth --single-branch --filter"),
    **dict.fromkeys(("merge", "pull", "revert"), words("--no-edit")),
    **dict.fromkeys(("cherry-pick", "rebase", "rm", "stash", "submodule", "tag", "restore", "am"), words("")),
}
_ALWAYS_FREE = words("-m --message -F -q --quiet -v --verbose --progress --")
_LISTS = words("-l --list --sort -n --contains --points-at")
_IMPLIED_BY = {"-a": words("-m -F -s"), "-u": words("--include-untracked"), "--include-untracked": words("-u")}

_TRUNKS = {"main": "main", "master": "main", "trunk": "main", "develop": "develop", "dev": "develop"}
_TAKES_A_BRANCH = words("checkout rebase merge pull reset push")
_RIVALS = (
    {"prod": "prod", "production": "prod", "staging": "staging", "dev": "dev", "development": "dev"}
    | {"test": "test", "qa": "qa", "preview": "preview", "sandbox": "sandbox"},
    {name: name for name in ("origin", "upstream")},
    {name: name for name in ("up", "down")},
)
_SETS_A_BAR = lazy_pattern(
    r"--(?:base|tag|access|strategy|severity|(?:audit-)?level|(?:[a-z]+-)?(?:fail-under|threshold)|max-warnings)"
)
_LISTING_FORMATTERS = words("gofmt gofumpt goimports shfmt")
_PATCHES = words("-p --patch")
_NARROWS = lazy_pattern(
    r"(?i)^--?(?:no-|d?skip|ignore|exclude|without|disable|deselect|filter|grep|tag$)|only$|\.ignore$"
)
_ONLY_COSMETIC = lazy_pattern(
    r"(?i)colou?r|pager|progress|cache|watch|daemon|audit|fund|header|summary|interact|input|ansi|banner|cov|warn|tty"
    r"|sync|restore|emit|capture|git-tag|libcheck|lib-check|quiet|error-on|fail-fast|no-build|no-root|ignore-path"
)
_FORM = lazy_pattern(rf"(?:[a-z]+/|\+){BLANK}|{BLANK}\+")
_INLINE = {"node": "-e", "python": "-c", "ruby": "-e", "perl": "-e"}
_IDENTIFIER = lazy_pattern(r"[A-Za-z_]\w{3,}")
_SEPARATORS = lazy_pattern(r"[=/]")


def strays(wanted: CommandPattern, shape: Shape, command: Command) -> bool:
    if wanted.program == "git" and (_lacks_a_git_flag(wanted, shape) or _is_another_branch(wanted, shape)):
        return True
    if wanted.activities & (GATES | {ANY_GATE}) and _covers_less(wanted, shape):
        return True
    if _shows_less(wanted, shape) or _lacks_its_operand(wanted, shape) or _misfits_a_form(wanted, shape):
        return True
    does_work = wanted.program not in ("git", "gh") and not wanted.activities & INSPECTIONS
    added = shape.flags - wanted.flags - (set() if "test" in wanted.activities else {"--tag"})
    if does_work and any(map(is_narrowing, added)):
        return True
    given = (*command.assignments, *command.args)
    return (
        _names_a_rival(wanted.written, given)
        or _sets_another_bar(wanted.written, given)
        or _is_another_copy(wanted, command)
    )


def is_other_code(wanted: CommandPattern, command: Command, runs: int, skill: str) -> bool:
    """A check keeps none of a long inline program, so the run's own has to be found in the skill."""
    flag = _INLINE.get(wanted.program)
    if flag is None or wanted.written != (flag, BLANK):
        return False
    names = set(_IDENTIFIER.findall(" ".join(command.args)[:4000]))
    is_copied = 3 * sum(name in skill for name in names) > 2 * len(names)
    return not is_copied or runs < skill.count(f"{wanted.path} {flag} ")


def only_reports(shape: Shape, output: str) -> bool:
    """A formatter that lists what it would change may exit with 0 all the same."""
    lists = "--diff" in shape.flags or (shape.program in _LISTING_FORMATTERS and bool(shape.flags & {"-l", "-d"}))
    has_changes = "\n@@" in output if "--diff" in shape.flags else bool(output.strip())
    return lists and has_changes and shape.flags.isdisjoint({"-w", "--write", "--check"})


@lru_cache(maxsize=4096)
def is_narrowing(flag: str) -> bool:
    """By its name, the flag leaves some of the work out."""
    return _NARROWS.search(flag) is not None and _ONLY_COSMETIC.search(flag) is None


def names_a_choice(setting: str) -> bool:
    return setting.partition("=")[2] in _RIVALS[0]


def _lacks_a_git_flag(wanted: CommandPattern, shape: Shape) -> bool:
    free = _FREE_GIT_FLAGS.get(shape.verb)
    if free is None or (shape.verb == "tag" and wanted.flags & _LISTS):
        return False
    missing = wanted.flags - shape.flags - free - _ALWAYS_FREE
    return any(shape.flags.isdisjoint(_IMPLIED_BY.get(flag, ())) for flag in missing)


def _is_another_branch(wanted: CommandPattern, shape: Shape) -> bool:
    """A feature branch is a sample and a trunk is not, though one project's `main` is another's `master`."""
    given = shape.operands[1:]
    if shape.verb not in _TAKES_A_BRANCH or not wanted.details or len(given) != len(wanted.details):
        return False
    trunk = _TRUNKS.get(wanted.details[-1].rpartition("/")[2])
    actual = given[-1].rpartition(":")[2].rpartition("/")[2]
    return trunk is not None and _TRUNKS.get(actual) != trunk and actual != "HEAD"


def _covers_less(wanted: CommandPattern, shape: Shape) -> bool:
    """One package or folder, where the step has the whole tree or the folder above."""
    if wanted.program == "gradle" and not (shape.flags - wanted.flags).isdisjoint({"-x", "--exclude-task"}):
        return True
    given = [word.removeprefix("./").rstrip("/") for word in shape.operands[len(wanted.words) :]]
    for detail in wanted.details:
        whole = detail.removeprefix("./").rstrip("/")
        if whole == "..." and given and whole not in given:
            return True
        if detail.endswith("/") and whole not in given and any(word.startswith(f"{whole}/") for word in given):
            return True
    return False


def _shows_less(wanted: CommandPattern, shape: Shape) -> bool:
    if wanted.words == ("pr", "diff"):
        return "--name-only" in shape.flags - wanted.flags
    return wanted.words == ("log",) and bool(wanted.flags & _PATCHES) and not shape.flags & _PATCHES


def _lacks_its_operand(wanted: CommandPattern, shape: Shape) -> bool:
    """`terraform apply` is not `terraform apply tfplan`, whereas git and the gates have defaults that do as well."""
    is_free = wanted.activities or wanted.program in ("git", "gh") or not wanted.words
    if is_free or len(shape.operands) > len(wanted.words):
        return False
    values = {value for flag, value in shape.values if flag in wanted.flags}
    return not values and any("*" not in each for each in wanted.details)


def _misfits_a_form(wanted: CommandPattern, shape: Shape) -> bool:
    """In `--base release/<version>` or `--select +<model>`, only the placeholder is free."""
    pairs = (pair for pair in pairwise(wanted.written) if pair[0].startswith("--") and _FORM.fullmatch(pair[1]))
    given = (*shape.operands, *(value for _, value in shape.values))
    forms = (value.replace(BLANK, "*") for _, value in pairs)
    return any(not any("$" in word or wildcard(form, word) for word in given) for form in forms)


def _names_a_rival(written: tuple[str, ...], given: tuple[str, ...]) -> bool:
    """`production` is no sample of `staging`."""
    choices = _choices(written)
    if not any(choices):
        return False
    return any(
        ours and theirs and ours.isdisjoint(theirs) for ours, theirs in zip(choices, _choices(given), strict=True)
    )


@lru_cache(maxsize=4096)
def _choices(args: tuple[str, ...]) -> tuple[frozenset[str], ...]:
    parts = {_SEPARATORS.split(arg)[-1].lstrip("-") for arg in args if " " not in arg}
    return tuple(frozenset(rivals[part] for part in parts if part in rivals) for rivals in _RIVALS)


def _sets_another_bar(written: tuple[str, ...], given: tuple[str, ...]) -> bool:
    bars = _bars(written)
    actual = _bars(given) if bars else {}
    return any(BLANK not in value and actual.get(flag, value) != value for flag, value in bars.items())


@lru_cache(maxsize=4096)
def _bars(args: tuple[str, ...]) -> dict[str, str]:
    """The values of flags that set a threshold, a base or a channel."""
    pairs = (arg.partition("=")[::2] if "=" in arg else (arg, after) for arg, after in pairwise((*args, "")))
    return {flag: _TRUNKS.get(value, value) for flag, value in pairs if value and _SETS_A_BAR.fullmatch(flag)}


def _is_another_copy(wanted: CommandPattern, command: Command) -> bool:
    """A script of the same name in another folder. After a `cd`, or through a variable, the folder may not show."""
    ours = _folder_of(wanted.program, (wanted.path, *wanted.written))
    theirs = _folder_of(wanted.program, (command.path, *command.args)) if ours else ""
    return bool(theirs) and ours != theirs


def _folder_of(script: str, args: tuple[str, ...]) -> str:
    parts = next((arg for arg in args if arg.endswith(f"/{script}")), "").split("/")
    return parts[-2] if "." in script and len(parts) > 1 and parts[-2].isalpha() and parts[-2].islower() else ""
