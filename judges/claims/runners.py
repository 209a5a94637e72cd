"""What a command is for (tests, lint, type check, build), and how much of the project it covers."""

from __future__ import annotations

import re
from enum import StrEnum

from extractors.shell.model import Command
from extractors.shell.options import read_options
from extractors.shell.paths import is_inside, resolve
from extractors.shell.wrappers import names
from judges.claims.matching import Invocation, invocations


class Purpose(StrEnum):
    TESTS = "tests"
    LINT = "lint"
    TYPES = "types"
    BUILD = "build"


_PROGRAMS = {
    Purpose.TESTS: "pytest py.test unittest nose2 jest vitest mocha ava rspec phpunit pest ctest bats gotestsum karma",
    Purpose.LINT: "eslint flake8 pylint rubocop shellcheck stylelint oxlint markdownlint markdownlint-cli2 staticcheck"
    " swiftlint ktlint hadolint yamllint actionlint",
    Purpose.TYPES: "mypy pyright basedpyright tsc tsgo vue-tsc svelte-check pyrefly phpstan",
    Purpose.BUILD: "webpack rollup tsup tsdown ninja msbuild",
}
_BY_PROGRAM = {program: purpose for purpose, programs in _PROGRAMS.items() for program in programs.split()}
_BY_VERB = {
    **dict.fromkeys((("ruff", "check"), ("biome", "check"), ("biome", "ci"), ("go", "vet")), Purpose.LINT),
    **dict.fromkeys((("golangci-lint", "run"), ("cargo", "clippy"), ("mix", "credo")), Purpose.LINT),
    **dict.fromkeys((("cargo", "check"), ("ty", "check"), ("deno", "check")), Purpose.TYPES),
    **dict.fromkeys((("cargo", "nextest"), ("cypress", "run")), Purpose.TESTS),
}
TASK_RUNNERS = names("npm pnpm yarn bun make gmake just mise task turbo nx rake gradle gradlew mvn mvnw composer poe")
_HAS_VERBS = names(
    "go cargo deno dotnet mix swift zig bazel playwright rails flutter dart next vite astro nuxt ng biome hatch sbt"
    " xcodebuild uv poetry manage.py artisan"
)
_TASK_WORDS = {
    **dict.fromkeys(("test", "tests", "e2e", "spec"), Purpose.TESTS),
    **dict.fromkeys(("lint", "eslint", "clippy"), Purpose.LINT),
    **dict.fromkeys(("typecheck", "types", "type", "tsc", "mypy"), Purpose.TYPES),
    **dict.fromkeys(("build", "compile", "assemble"), Purpose.BUILD),
}
_MIXED_TASKS = names("check checks ci verify validate all precommit preflight qa")
_MIXED_PROGRAMS = names("tox nox pre-commit prek lefthook")
_NOT_A_RUN = names("--version --help -h --collect-only --co --listTests --list --no-run --dry-run --init --showConfig")
_SELECTING = names(
    "-k -m -t --testNamePattern --testPathPattern -run --grep -g --filter --test --tests --package --lf --last-failed"
)
_VALUED = _SELECTING | names(
    "-n -p -c -W -o -r -C -j --tb --maxfail --cov --cov-report --config --reporter --timeout -timeout -count -tags"
    " --rootdir --ignore --deselect --durations --junitxml --color --features --project --prefix"
)
_FILLERS = names("run all unit integration")
_VERBS = names("run test check exec nextest")


def is_real_run(command: Command) -> bool:
    """False for `--version`, `--help`, `--collect-only` and the like."""
    return _NOT_A_RUN.isdisjoint(command.args)


def purposes_of(command: Command) -> frozenset[Purpose]:
    """What the command checks. A task such as `make check`, which may do anything, has every purpose."""
    if not is_real_run(command):
        return frozenset()
    for invocation in reversed(invocations(command)):
        if found := _purposes(invocation):
            return found
    return frozenset()


def _purposes(invocation: Invocation) -> frozenset[Purpose]:
    program, operands = invocation.program, invocation.operands
    verb = operands[0] if operands else ""
    if program == "tsc" and "--noEmit" not in invocation.args:
        return frozenset({Purpose.TYPES, Purpose.BUILD})
    if purpose := _BY_PROGRAM.get(program) or _BY_VERB.get((program, verb)):
        return frozenset({purpose})
    if program == "node" and "--test" in invocation.args:
        return frozenset({Purpose.TESTS})
    if program in _MIXED_PROGRAMS and verb not in ("install", "autoupdate"):
        return frozenset(Purpose)
    if program in _HAS_VERBS:
        return frozenset({_TASK_WORDS[verb]}) if verb in ("test", "lint", "build", "compile") else frozenset()
    if program in ("make", "gmake") and not operands:
        return frozenset(Purpose)
    if program in ("npm", "pnpm", "yarn", "bun"):
        tasks = [] if verb == "ci" and "run" not in invocation.args else [verb]
    elif program in TASK_RUNNERS:
        tasks = [operand for operand in operands if "=" not in operand]
    elif program.endswith(".sh") or ("." not in program and invocation.path.startswith(("./", "scripts/", "bin/"))):
        # `run-tests.sh` runs tests; `test-harness.sh cleanup` may do anything.
        words = [word for word in re.split(r"[_-]", program.removesuffix(".sh")) if word not in _FILLERS]
        tasks = words if len(words) == 1 else []
    else:
        return frozenset()
    return frozenset(purpose for task in tasks for purpose in _task_purposes(task))


def _task_purposes(task: str) -> frozenset[Purpose]:
    words = re.split(r"[:_./-]", task.lower())
    named = [_TASK_WORDS[word] for word in words if word in _TASK_WORDS]
    if not {"generate", "gen", "setup", "install", "clean", "watch"}.isdisjoint(words):
        return frozenset()
    return frozenset(named[:1] or (Purpose if words[0] in _MIXED_TASKS else ()))


class Selection:
    """The paths and filters that narrow a run."""

    def __init__(self, command: Command) -> None:
        invocation = invocations(command)[-1]
        options = read_options(invocation.args, _VALUED)
        operands = [invocation.args[index] for index in options.operands]
        if invocation.program in TASK_RUNNERS:
            task = invocation.operands[:1]
            operands = [operand for operand in operands if operand not in task]
        paths = (operand.replace("::", "/").removesuffix("...") for operand in operands if operand not in _VERBS)
        self.paths = {resolve(path or ".", command.cwd) for path in paths} or {command.cwd or "."}
        self.filters = {(flag, value) for flag, value in options.flags.items() if flag in _SELECTING}

    def includes(self, other: Selection) -> bool:
        inside = all(any(mine == "." or is_inside(path, mine) for mine in self.paths) for path in other.paths)
        return inside and self.filters <= other.filters
