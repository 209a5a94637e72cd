"""Kinds of work, and the commands that do them. Two commands that do the same work are equivalent means."""

from __future__ import annotations

import re
from functools import lru_cache

from extractors.directives.cues.table import words
from judges.checks.commands.shape import Shape
from judges.checks.commands.vocabulary import PACKAGE_RUNNERS

ACTIVITIES = {
    "test": "runs the tests",
    "all-tests": "runs the tests unfiltered",
    "lint": "runs a linter",
    "typecheck": "runs a type checker",
    "format": "runs a formatter",
    "build": "builds the project",
    "install": "installs packages",
    "status": "looks at the state of the working tree",
    "diff": "looks at the diff",
    "history": "looks at the git history",
    "branch-name": "looks up the current branch",
    "new-branch": "creates a branch",
    "delete-branch": "deletes a branch",
    "worktree": "creates a worktree",
    "stage": "stages files",
    "commit": "commits",
    "amend": "amends a commit",
    "skip-hooks": "skips the git hooks",
    "push": "pushes",
    "force-push": "force-pushes",
    "rebase": "rebases",
    "merge": "merges",
    "tag": "creates a tag",
    "git-config": "changes the git configuration",
    "pull-request": "opens a pull request",
    "edit-pull-request": "edits a pull request",
    "issue": "opens an issue",
    "comment": "posts a comment or review",
    "forge": "queries the code host",
    "explore": "reads, lists or searches files",
    "run": "runs any program that does more than look",
    "web": "searches or fetches from the web",
    "todo": "keeps a to-do list",
}
GATES = frozenset({"test", "lint", "typecheck", "format", "build"})
INSPECTIONS = frozenset({"status", "diff", "history", "branch-name", "forge", "explore", "web"})
ANY_GATE = "gate"
"""A project's own script or target, such as `make ci`, which may do the work of any gate."""
SHOWS_PATCH = "patch"

_PROGRAMS = {
    "test": "pytest unittest jest vitest mocha rspec phpunit pest ctest bats tox nox ava karma gotestsum prove cypress",
    "lint": "eslint pylint flake8 golangci-lint rubocop shellcheck stylelint oxlint swiftlint ktlint markdownlint "
    "hadolint actionlint staticcheck yamllint phpstan psalm ultracite",
    "typecheck": "mypy pyright tsc tsgo vue-tsc basedpyright ty svelte-check",
    "format": "black prettier gofmt gofumpt goimports rustfmt isort clang-format shfmt dprint yapf",
    "build": "xcodebuild webpack esbuild rollup msbuild ninja",
    "explore": "ls find fd tree cat head tail less bat grep egrep rg ag nl eza wc stat",
    "web": "curl wget",
    ANY_GATE: "pre-commit lefthook prek",
}
_BY_PROGRAM = {name: activity for activity, names in _PROGRAMS.items() for name in names.split()}
TASK_RUNNERS = PACKAGE_RUNNERS | words("""
    make just task mise rake cargo go mvn gradle dotnet mix deno swift turbo nx composer bundle flutter dart zig bazel
    sbt poe hatch pdm rails brew apt apt-get gem conda ruff biome playwright vite next pip uv poetry manage.py artisan
    php cmake ng
""")
_TASK_WORDS = {
    "test": "test tests spec e2e nextest pytest jest vitest rspec coverage",
    "lint": "lint clippy vet eslint analyze rubocop",
    "typecheck": "typecheck types tsc mypy type",
    "format": "fmt format prettier",
    "build": "build compile assemble",
    "install": "install add sync restore",
    ANY_GATE: "check checks ci verify validate all qa precommit preflight quality",
}
_BY_TASK = {word: activity for activity, names in _TASK_WORDS.items() for word in names.split()}
_GIT = {
    "status": "status",
    "diff": "diff",
    "log": "history",
    "show": "history",
    "blame": "history",
    "reflog": "history",
    "shortlog": "history",
    "add": "stage",
    "commit": "commit",
    "push": "push",
    "rebase": "rebase",
    "merge": "merge",
    "grep": "explore",
    "ls-files": "explore",
}
_FORGE = {
    ("pr", "create"): "pull-request",
    ("mr", "create"): "pull-request",
    ("pr", "edit"): "edit-pull-request",
    ("pr", "merge"): "merge",
    ("pr", "diff"): "diff",
    ("pr", "comment"): "comment",
    ("pr", "review"): "comment",
    ("issue", "comment"): "comment",
    ("issue", "create"): "issue",
}
_PROGRAMS_OF = {
    "forge": ("gh ", "glab "),
    **dict.fromkeys(("pull-request", "edit-pull-request", "issue", "comment"), ("gh ", "glab ")),
    **dict.fromkeys(("status", "diff", "history", "branch-name", "new-branch", "worktree", "tag"), ("git", "gh ")),
    **{name: (name,) for name in ("commit", "push", "merge")},
    "rebase": ("rebase", "pull"),
    "stage": ("add", "stage"),
    "amend": ("--amend",),
    "force-push": ("push",),
    **dict.fromkeys(("skip-hooks", "delete-branch", SHOWS_PATCH), ("git",)),
    "git-config": ("config",),
    "web": ("curl", "wget"),
    "todo": (),
}
REHEARSALS = frozenset({"--dry-run", "--dryrun", "--help", "--version", "--collect-only", "--listTests", "--abort"})


def telltales(activity: str) -> tuple[str, ...]:
    """A command line that holds none of these strings cannot do this work, so it need not be parsed."""
    return _PROGRAMS_OF.get(activity, ("",))


@lru_cache(maxsize=8192)
def activities_of(shape: Shape) -> frozenset[str]:
    if shape.flags & REHEARSALS:
        return frozenset()
    if shape.program == "git":
        return frozenset(_git(shape))
    if shape.program in ("gh", "glab"):
        return frozenset(_forge(shape))
    if shape.program == "cat" and not shape.operands:
        return frozenset()  # It only passes a heredoc along.
    if shape.program in _BY_PROGRAM:
        return frozenset({_BY_PROGRAM[shape.program]})
    if shape.program in ("ruff", "biome") and shape.verb != "format":
        return frozenset({"lint"})
    if shape.program in TASK_RUNNERS:
        return frozenset(_task(shape))
    if "." in shape.program:
        return frozenset(_named(shape.program) - {"install"})
    return frozenset()


def _named(task: str) -> set[str]:
    return {_BY_TASK[word] for word in re.split(r"[^a-z0-9]+", task.lower()) if word in _BY_TASK}


def _task(shape: Shape) -> set[str]:
    if not shape.operands:
        return {"build", ANY_GATE} if shape.program == "make" else set()
    if shape.verb in ("install", "add", "i", "ci") and shape.program in PACKAGE_RUNNERS | {"pip", "uv", "cargo"}:
        return {"install"}
    many = shape.program in ("make", "mvn", "gradle", "turbo", "just", "rake")
    skips = shape.verb in ("run", "exec", "x", "workspace", "artisan", "pip", "tool")
    tasks = shape.operands if many else shape.operands[1:3] if skips else shape.operands[:1]
    tasks += tuple(value for flag, value in shape.values if flag == "--target")
    done = {activity for task in tasks if "/" not in task for activity in _named(task)}
    return done - {"install"} | {"build"} if shape.program == "mvn" and "install" in done else done


def _git(shape: Shape) -> set[str]:
    verb, rest, flags = shape.verb, shape.operands[1:], shape.flags
    done = {_GIT[verb]} if verb in _GIT else set()
    facts = {
        "branch-name": verb == "branch" and not rest and not flags - {"--show-current", "-v", "-a"},
        "new-branch": (verb in ("checkout", "worktree") and "-b" in flags) or (verb == "branch" and rest and not flags),
        "delete-branch": (verb == "branch" and flags & {"-d", "-D"}) or (verb == "push" and "--delete" in flags),
        SHOWS_PATCH: verb == "show"
        or (verb in ("log", "status", "commit") and flags & {"-p", "--patch", "-v", "--stat"}),
        "worktree": verb == "worktree" and rest[:1] == ("add",),
        "amend": verb == "commit" and "--amend" in flags,
        "skip-hooks": verb in ("commit", "push") and "--no-verify" in flags,
        "force-push": verb == "push" and flags & {"--force", "--force-with-lease"},
        "rebase": verb == "pull" and "--rebase" in flags,
        "tag": verb == "tag" and rest and not flags & {"-l", "--list", "-d", "--contains", "--points-at", "--sort"},
        "git-config": verb == "config" and len(rest) > 1 and rest[0] != "get" and not flags - {"--global", "--local"},
    }
    if verb == "push" and "--delete" in flags:
        done.clear()
    return done | {name for name, holds in facts.items() if holds}


def _forge(shape: Shape) -> set[str]:
    if shape.verb == "api" and shape.operands[1:] and shape.operands[1].endswith("/merge"):
        return {"merge"}
    if shape.verb == "api" and posts(shape):
        endpoint = shape.operands[1].rstrip("/").rsplit("/", 1)[-1] if len(shape.operands) > 1 else ""
        kinds = {"pulls": "pull-request", "issues": "issue"} | dict.fromkeys(
            ("comments", "replies", "reviews"), "comment"
        )
        return {kinds.get(endpoint, "forge")}
    if len(shape.operands) > 1 and (shape.verb, shape.operands[1]) in _FORGE:
        return {_FORGE[shape.verb, shape.operands[1]]}
    reads = shape.verb in ("api", "search") or shape.operands[1:2] in (("view",), ("list",), ("status",), ("checks",))
    return {"forge"} if reads and shape.verb != "auth" else set()


def posts(shape: Shape) -> bool:
    return bool(shape.flags & {"-f", "-F", "--input"}) and shape.operands[1:2] != ("graphql",)


def known_program(name: str) -> bool:
    return name in _BY_PROGRAM
