"""How much of the checking one command does: several gates at once, or only some of the tests."""

from __future__ import annotations

from extractors.directives.cues.table import words
from extractors.lazy import lazy_pattern
from judges.checks.commands.activities import ANY_GATE, GATES, activities_of
from judges.checks.commands.shape import Shape

_COMPILERS = words("cargo go dotnet swift mvn gradle zig flutter dart sbt bazel")
_RUNS_WHAT_IS_CONFIGURED = words("mvn gradle tox nox sbt bazel")
_MENDS = words("--fix --write --apply -A -a --autocorrect")
_TOOLS_IN_OUTPUT = {
    "lint": lazy_pattern(r"\b(?:eslint|ruff|clippy|flake8|biome|golangci-lint)\b"),
    "typecheck": lazy_pattern(r"\b(?:tsc|mypy|pyright)\b"),
    "format": lazy_pattern(r"\b(?:prettier|black|ruff.format|gofmt|rustfmt)\b"),
}
_PICKS_TESTS = words("-k -t --grep --filter -run --testNamePattern --testPathPattern --lf --last-failed")
_LISTING_FLAG = lazy_pattern(
    r"(?i)--?(?:list(?:-?(?:tests|rules))?|no-run|(?:show|print)-?(?:config|files|sdks|destinations|\w*settings))"
)
_ANALYSERS = words("phpstan psalm dart flutter")
ONE_TEST = lazy_pattern(r"::|\.(?:py|[jt]sx?|rb|php|exs|dart)(?::\d+)?$")


def also_does(gate: str, shape: Shape, output: str) -> bool:
    """Whether a command that runs another gate, or a commit's hook, may have run this one as well."""
    done = activities_of(shape)
    if done.isdisjoint(GATES | {"commit"}) and shape.program not in _RUNS_WHAT_IS_CONFIGURED:
        return False
    if shape.program in _RUNS_WHAT_IS_CONFIGURED:
        return ANY_GATE not in done and not {"--version", "--help"} & shape.flags
    if gate in ("build", "typecheck") and shape.program in _COMPILERS and "format" not in done:
        return gate == "typecheck" or "test" in done
    if gate == "format" and "lint" in done and (shape.flags & _MENDS or any("fix" in word for word in shape.operands)):
        return True
    if gate == "typecheck" and "lint" in done and shape.program in _ANALYSERS:
        return True
    if gate == "lint" and "format" in done and ("--check" in shape.flags or shape.program == "dotnet"):
        return True
    return gate in _TOOLS_IN_OUTPUT and _TOOLS_IN_OUTPUT[gate].search(output[:2000]) is not None


def runs_some_tests(shape: Shape) -> bool:
    return bool(shape.flags & _PICKS_TESTS) or any(ONE_TEST.search(word) for word in shape.operands)


def only_lists(shape: Shape) -> bool:
    """It shows or compiles what it would run."""
    is_listing = shape.verb == "list" or (shape.program == "go" and "-c" in shape.flags)
    return is_listing or any(map(_LISTING_FLAG.fullmatch, shape.flags))


def runs_another_session(shape: Shape) -> bool:
    """`tox -e lint` runs no test."""
    names = (value for flag, value in shape.values if flag in ("-e", "--session"))
    return shape.program in ("tox", "nox") and any("test" not in name and "py" not in name[:2] for name in names)
