"""A command as a skill writes it, and how closely a command that ran resembles it."""

from __future__ import annotations

import re
from functools import cached_property, lru_cache
from itertools import pairwise

from msgspec import Struct

from extractors.directives.cues.table import words
from extractors.lazy import lazy_pattern
from extractors.shell import parse
from extractors.shell.model import Command
from judges.checks.commands.activities import ANY_GATE, GATES, REHEARSALS, SHOWS_PATCH, activities_of, posts
from judges.checks.commands.gates import ONE_TEST
from judges.checks.commands.likeness import Fit, forge_likeness
from judges.checks.commands.shape import PACKAGE_RUNNERS, Shape, shape_of
from judges.checks.patterns import path_fits, path_glob, wildcard

BLANK = "__ANY__"
"""Stands for a placeholder while a pattern goes through the shell parser."""
_PLACEHOLDER = lazy_pattern(
    r"\$\{[^{}\n]{1,80}\}|\{\{[^{}\n]{1,80}\}\}|\{[\w][\w .:/|-]{0,60}\}|(?<!<)<[^\W\d][^<>\n]{0,80}(?<! )>"
    r"|\$[A-Za-z_]\w*|\$\d|(?<![\w./])\.\.\.(?![\w./])|…"
)
_OPTIONAL = lazy_pattern(r"(?<= )\[(?! )[^\[\]\n'\"]{1,60}(?<! )\](?=\s|$)")
_VERSION = lazy_pattern(r"v[*\dX]")
_SUBCOMMAND = lazy_pattern(r"[a-z+][a-z0-9:+._-]*")
_NO_SUBCOMMANDS = words("""
    ls cat grep rg find rm cp mv sed awk head tail pytest mypy tsc eslint black curl wget jq date mkdir touch chmod
    echo cd tree wc which open kill pkill sleep diff pyright prettier python node
""")
_FINAL_VERBS = words("""
    add create new get list show view search find install remove delete rm open read write set init start stop send
    build deploy check validate explain query update edit clone checkout apply describe logs
""")
_SWITCHES = words("--user --global --quiet --verbose --debug --silent --no-pager --no-color --offline --no-daemon")
_GRADLE_TASK = lazy_pattern(r"(?::?[\w-]+:)*:?[a-z][A-Za-z]+")
_LOGS = frozenset({"--log", "--log-failed"})
_QUERIES = frozenset({"--get", "--get-all", "--list"})
_GIT_GROUPS = frozenset({"worktree", "stash", "remote", "submodule", "bisect", "lfs"})
_COSMETIC = words("""
    -q --quiet -v --verbose --oneline --stat --short -s --porcelain --json --jq --format --pretty --tb --no-color
    --color --silent --name-only --name-status --graph --decorate --no-pager --repo --reporter --output-format
    --limit --title --body --body-file -f -F -X --method -H
""")
_GIT_SIGNIFICANT = words("""
    --staged --force --force-with-lease --delete --tags --amend --no-verify --no-ff --ff-only --squash --rebase -b
    --hard --soft --merged --no-merged --show-current -d -D --prune --show-toplevel --git-dir --git-common-dir
    --continue --abort -S --check
""")
_ALSO_SHOWS = {
    "branch-name": {"status"},
    "status": {"diff"},
    "diff": {SHOWS_PATCH},
    "history": {"forge"},
    "web": {"forge"},
    "new-branch": {"worktree"},
    "stage": {"commit"},
    "typecheck": {"build"},
    "build": {"test", "typecheck"},
    "push": {"pull-request"},
    "pull-request": {"forge", "edit-pull-request"},
    "test": {"build"},
}
_RIVAL_FORGES = frozenset({("gh", "glab"), ("glab", "gh")})
_FORGE_FETCHES = frozenset({("pr", "checkout"), ("repo", "sync")})
_GIT_LOOKUPS = words("rev-parse branch merge-base symbolic-ref remote")
_SHOWN_BY = {
    "rev-list": words("log status cherry"),
    "config": words("remote config"),
    "ls-remote": words("fetch branch"),
    **dict.fromkeys(("show-ref", "for-each-ref"), words("branch tag")),
}
_BUILDS_AND_TESTS = words("mvn gradle make nix bazel docker")
_BRANCH_FILTERS = words("--merged --no-merged --list --contains -r -a -v")
_DRY_RUNS = words("--dry-run --dryrun")
_LISTS_REMOTES = Shape("git", ("remote",), frozenset({"-v"}))
_SUMMARIES = words("--stat --shortstat --numstat --name-only --name-status --quiet --check")


def blanked(text: str) -> str:
    return _PLACEHOLDER.sub(BLANK, _OPTIONAL.sub("", text))


class CommandPattern(Struct, frozen=True, dict=True, cache_hash=True):
    program: str
    words: tuple[str, ...]
    """The subcommand."""
    details: tuple[str, ...]
    """Other operands, with `*` for placeholders."""
    flags: frozenset[str]
    activities: frozenset[str]
    wrappers: tuple[str, ...] = ()
    strict_details: tuple[str, ...] = ()
    """The other operands with their placeholders still marked, since `git add *` is not `git add <file>`."""
    fields: frozenset[str] = frozenset()
    later_words: tuple[str, ...] = ()
    """Details that may go on naming the subcommand: `hash` in `acme migrate --env local hash`."""

    @staticmethod
    @lru_cache(maxsize=4096)
    def of(text: str) -> CommandPattern | None:
        commands = parse(blanked(text), "").commands
        outer = max(commands, key=lambda command: len(command.text), default=None)
        return None if outer is None or BLANK in outer.program else CommandPattern._from(outer)

    @staticmethod
    def _from(command: Command) -> CommandPattern:
        shape = shape_of(command)
        depth = 0 if shape.program in _NO_SUBCOMMANDS else _depth(shape)
        leading = [word for word in command.args if word != "run"]
        count = 0
        while count < min(depth, len(shape.operands)) and _SUBCOMMAND.fullmatch(shape.operands[count]):
            # A word after a flag may be that flag's value, and a word with an extension is a file.
            position = leading.index(shape.operands[count]) if shape.operands[count] in leading else 0
            after_flag = position > 0 and _may_take_value(leading[position - 1])
            if shape.program != "git" and (after_flag or re.search(r"\.\w{1,4}$|\.$", shape.operands[count])):
                break
            count += 1
        details = tuple(word.replace(BLANK, "*") for word in shape.operands[count:])
        flags = frozenset(flag for flag in shape.flags if BLANK not in flag)
        return CommandPattern(
            shape.program,
            shape.operands[:count],
            details,
            flags,
            activities_of(shape),
            command.wrappers,
            shape.operands[count:],
            frozenset(field for field in shape.fields if field.isalpha()),
            _later_words(shape, leading, count, depth),
        )

    @property
    def telltale(self) -> str:
        """A string that every line which runs this exact command holds."""
        return "" if self.program in PACKAGE_RUNNERS else self.program

    def is_run_by(self, shape: Shape, command: Command) -> bool:
        """The strict reading, for bans: every word and flag of the pattern is there."""
        if shape.program != self.program or shape.operands[: len(self.words)] != self.words:
            return not self.words and not self.flags and not self.details and self.program in command.wrappers
        if not self.flags <= shape.flags or (shape.flags & REHEARSALS) - self.flags:
            return False
        if not set(self.wrappers) <= set(command.wrappers):
            return False
        rest = shape.operands[len(self.words) :]
        if rest[:1] in (("list",), ("show",)) or (shape.flags & _QUERIES) - self.flags:
            return False
        return all(_has_operand(detail, rest) for detail in self.strict_details)

    @cached_property
    def kin(self) -> tuple[frozenset[str], frozenset[str]]:
        """Only a command with one of these programs, or of these activities, can `fit`."""
        programs = PACKAGE_RUNNERS | {
            self.program,
            *{"git": ("gh",), "gh": ("glab",), "glab": ("gh",)}.get(self.program, ()),
        }
        return programs, equivalents(self.activities) | GATES | {ANY_GATE} if self.activities else frozenset()

    def fit(self, shape: Shape) -> Fit:
        """The generous reading, for obligations: sample values, cosmetic flags and the choice of runner are free."""
        if "branch-name" in self.activities and len(self.activities) == 1 and shows_branch(shape):
            return Fit.EXACT
        if self.words == ("remote", "get-url") and shape == _LISTS_REMOTES:
            return Fit.EXACT
        if self.words == ("ls-files",) and shape.verb == "status":
            return Fit.NEAR
        if shape.program != self.program and shape.program not in PACKAGE_RUNNERS and not self._does_same_work(shape):
            return Fit.NONE
        if (shape.flags & REHEARSALS) - self.flags:
            return Fit.NONE
        if self.rehearses(shape):
            return Fit.NONE
        if self.flags & {"--version", "--help"} and not shape.flags & REHEARSALS:
            return Fit.PEER if shape.program == self.program else Fit.NONE
        runners = self.program in PACKAGE_RUNNERS and shape.program in PACKAGE_RUNNERS
        if (shape.program == self.program or runners) and shape.operands[: len(self.words)] == self.words:
            return self._fit_arguments(shape)
        if shape.program == self.program and self.words and _in_order(self.words, shape.operands):
            return Fit.NONE if self.program == "git" else Fit.NEAR
        if shape.program == self.program and self._may_end_in_sample() and shape.verb == self.words[0]:
            return Fit.PEER
        if shape.program == self.program != "git" and len(shape.verb) > 3 and shape.verb in " ".join(self.details):
            return Fit.PEER  # `close 7` for `update 7 --status closed`
        if not self._does_same_work(shape):
            return Fit.NONE
        if (self.program, shape.program) in _RIVAL_FORGES:
            return Fit.PEER
        if self.program in ("gh", "glab") and self.activities == {"forge"}:
            return forge_likeness(self.words, shape)
        # Many commands show what git's plumbing looks up, and so does the harness.
        return (
            likeness(self.activities, shape)
            if self.activities
            else Fit.PEER
            if self.words == ("describe",)
            else Fit.NEAR
        )

    def rehearses(self, shape: Shape) -> bool:
        """Whether this is a dry run and that a real one, which is no substitute for it."""
        if self.flags.isdisjoint(_DRY_RUNS):
            return False
        return not any("dry" in flag or (flag[1] != "-" and "n" in flag) for flag in shape.flags)

    def _may_end_in_sample(self) -> bool:
        return len(self.words) > 1 and self.program not in ("git", "gh") and self.words[-1] not in _FINAL_VERBS

    def _fit_arguments(self, shape: Shape) -> Fit:
        if self.words[:1] == ("api",) or self.program in ("curl", "wget"):
            return self._fit_endpoint(shape)
        if self.program == "git":
            if self.words == ("push",) and "--delete" in shape.flags - self.flags:
                return Fit.NONE
            if self.words == ("push",) and self._pushes_no_version(shape):
                return Fit.NEAR
            if self.words == ("checkout",) and self.details in (("main",), ("master",)) and "-b" in shape.flags:
                return Fit.NEAR
            if "new-branch" in self.activities and shape.operands[1:] in (("main",), ("master",)):
                return Fit.NONE
            if self.flags & _BRANCH_FILTERS and activities_of(shape) & {"delete-branch", "new-branch"}:
                return Fit.NONE
            if self.words == ("diff",) and "--staged" in shape.flags - self.flags and self.details:
                return Fit.NEAR
            if self.words in (("diff",), ("log",)) and self._shows_less(shape):
                return Fit.NEAR
            return Fit.EXACT if self.flags & (_GIT_SIGNIFICANT | REHEARSALS) <= shape.flags else Fit.NEAR
        if not all(any(each.endswith(word) for each in shape.operands) for word in self.later_words):
            return Fit.NEAR if self.program == "gradle" else Fit.PEER  # One of its tasks runs others.
        if self.fields and (shape.fields or shape.flags & _LOGS) and self.fields.isdisjoint(shape.fields):
            return Fit.NEAR
        if self.words[-1:] == ("exec",) and not self._runs_same_inside(shape):
            return Fit.NEAR
        if self.activities == {"format"} and "--check" in shape.flags - self.flags:
            return Fit.NEAR
        if "test" in self.activities and self._runs_fewer(shape):
            return Fit.NEAR
        if "explore" in self.activities or self.program in ("mkdir", "touch", "rm"):
            named = [detail for detail in self.details if path_glob(detail) not in ("*", ".")]
            same = all(any(_same_place(detail, word) for word in shape.operands) for detail in named[:2])
            return Fit.EXACT if same else Fit.NEAR
        return Fit.EXACT if self.flags - _COSMETIC <= shape.flags else Fit.NEAR

    def _pushes_no_version(self, shape: Shape) -> bool:
        """`git push origin v<version>` is about a tag, which the push of a branch does not send."""
        if not any(map(_VERSION.match, self.details)) or shape.flags & {"--tags", "--follow-tags"}:
            return False
        return not any(re.search(r"\d\.\d|^v\d|\$", word) for word in shape.operands)

    def _runs_same_inside(self, shape: Shape) -> bool:
        """After `exec` and the container comes a command of its own."""
        wanted = (word for detail in self.details[1:] for word in detail.split()[:2] if "*" not in word)
        return all(word in " ".join(shape.operands) for word in wanted)

    def _runs_fewer(self, shape: Shape) -> bool:
        """One file or test in place of a whole folder of them, or of a package's whole script."""
        whole = any(detail.endswith(("/", "/...")) and "*" not in detail for detail in self.details)
        whole = whole or (self.program in PACKAGE_RUNNERS and not self.details)
        return whole and any(ONE_TEST.search(operand) for operand in shape.operands)

    def _shows_less(self, shape: Shape) -> bool:
        """A list of files in place of the patch, or no range of commits where one is named."""
        ranged = any(".." in detail for detail in self.details)
        summary = self.words == ("diff",) and bool(shape.flags & _SUMMARIES and not self.flags & _SUMMARIES)
        return summary or (ranged and not shape.operands[1:])

    def _fit_endpoint(self, shape: Shape) -> Fit:
        if self.fields and shape.fields and self.fields.isdisjoint(shape.fields):
            return Fit.PEER
        endpoint = next((detail for detail in self.details if "/" in detail), None)
        sends = bool(self.flags & {"-f", "-F", "--input"})
        if self.program == "gh" and endpoint and sends != posts(shape):
            return Fit.PEER if not sends or shape.operands[1:2] == ("graphql",) else Fit.NONE
        if endpoint is None:
            return Fit.EXACT if self.words[1:] else Fit.NEAR
        glob = "*" + re.sub(r"(?<=/)[A-Z_]{4,}(?=/|$)", "*", endpoint.strip("/").split("?")[0]).replace("*/*", "*")
        same = any(wildcard(glob.replace("*/*", "*"), word.split("?")[0].rstrip("/")) for word in shape.operands)
        return Fit.EXACT if same else Fit.PEER

    def _does_same_work(self, shape: Shape) -> bool:
        if not self.activities and self.program != "git":
            return False
        if (self.program, shape.program) in _RIVAL_FORGES:
            return True
        done = activities_of(shape)
        if not done and shape.program not in ("git", "gh") and self.words != ("describe",):
            return False
        if ANY_GATE in done and self.activities & (GATES | {ANY_GATE}):
            return True
        if ANY_GATE in self.activities and done & GATES:
            return True
        if self.program == "git" and not self.activities:
            # Plumbing such as `rev-parse` only looks things up, and many commands show the same facts.
            if self.words == ("describe",):
                return shape.verb in ("tag", "release") or "--tags" in shape.flags
            if self.words and shape.verb in _SHOWN_BY.get(self.words[0], ()):
                return shape.program == "git" and "delete-branch" not in done
            lookup = not _GIT_LOOKUPS.isdisjoint(self.words[:1]) and "--merged" not in self.flags
            fetches = shape.verb in ("fetch", "pull", "ls-remote", "remote") or shape.operands[:2] in _FORGE_FETCHES
            pulls = self.words in (("fetch",), ("pull",)) and fetches
            return shape.program in ("git", "gh") and (pulls or (lookup and not done & {"stage", "commit", "push"}))
        return bool(done & equivalents(self.activities))


cached_fit = lru_cache(maxsize=32768)(CommandPattern.fit)
"""Agents run the same few commands again and again, under the same few skills."""


@lru_cache(maxsize=1024)
def equivalents(activities: frozenset[str]) -> frozenset[str]:
    """These activities, and others that may serve the same end."""
    return frozenset(other for activity in activities for other in (activity, *_ALSO_SHOWS.get(activity, ())))


def likeness(activities: frozenset[str], shape: Shape) -> Fit:
    """For a command that does one of their `equivalents`."""
    done = activities_of(shape)
    if (done & activities) - {ANY_GATE}:
        return Fit.PEER
    if "stage" in activities and "commit" in done and (shape.operands[1:] or shape.flags & {"-a", "--all"}):
        return Fit.NEAR
    if "diff" in activities and SHOWS_PATCH in done:
        return Fit.NEAR
    if activities == {"test"} and done == {"build"} and shape.program not in _BUILDS_AND_TESTS:
        return Fit.NONE
    if activities == {"history"} and done == {"forge"}:
        return forge_likeness(("pr",), shape) if shape.verb != "api" else Fit.COUSIN
    return Fit.COUSIN


def shows_branch(shape: Shape) -> bool:
    if shape.program != "git" or shape.verb != "status":
        return False
    return bool(shape.flags & {"-b", "--branch"}) or not shape.flags & {"-s", "--short", "--porcelain"}


def _depth(shape: Shape) -> int:
    """How many operands name the subcommand. What follows its verb is a sample value."""
    if shape.program == "git":
        return 2 if shape.verb in _GIT_GROUPS else 1
    if shape.program in PACKAGE_RUNNERS | {"make", "cargo", "go", "pip", "ruff"}:
        return 1
    return next((n for n, word in enumerate(shape.operands[:3], 1) if word in _FINAL_VERBS), 2)


def _may_take_value(word: str) -> bool:
    return word.startswith("-") and "=" not in word and word not in _SWITCHES


def _later_words(shape: Shape, args: list[str], count: int, depth: int) -> tuple[str, ...]:
    rest = shape.operands[count:]
    if shape.program == "git" or not rest:
        return ()
    if count == depth:
        return rest[:1] if rest[0] == "fix" else ()
    if shape.program == "gradle":
        return tuple(task.rpartition(":")[2] for task in rest if _GRADLE_TASK.fullmatch(task))[:1]
    values = {word for flag, word in pairwise(args) if _may_take_value(flag)}
    word = next((word for word in rest if word not in values), "")
    return (word,) if rest[0] in values and word.replace("-", "").isalpha() and word.islower() else ()


def _has_operand(detail: str, operands: tuple[str, ...]) -> bool:
    return detail in operands if detail == "*" else any(wildcard(detail.replace(BLANK, "*"), word) for word in operands)


def _in_order(wanted: tuple[str, ...], operands: tuple[str, ...]) -> bool:
    if wanted[0] not in operands:
        return False
    remaining = iter(operands)
    return all(word in remaining for word in wanted)


def _same_place(detail: str, word: str) -> bool:
    glob = re.sub(r"(?<=/)[A-Z_]{4,}(?=/|$)", "*", detail.rstrip("/"))
    return word == detail or path_fits(glob, word.rstrip("/"))
