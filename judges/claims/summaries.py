"""The lines with which test runners, linters and compilers sum up a run."""

from __future__ import annotations

import re
from functools import cache
from typing import NamedTuple

from extractors.redaction import printable
from judges.claims.runners import Purpose

MAX_SCANNED = 60_000
"""Only this much of the start and of the end of an output is searched."""
MAX_LINE = 300


class Runner(NamedTuple):
    programs: str
    purpose: Purpose
    red: str
    green: str = "(?!)"
    piecewise: bool = False
    """It prints a line for each package, so one green line does not speak for the run."""


class Summary(NamedTuple):
    ok: bool
    line: str
    runner: Runner


_SUMMING_UP = re.compile("pass|fail|error|ok|succe|issue|offens|finished|buil|test|congrat")
_SOME = r"[1-9]\d*"
_PYTEST_COUNTS = r"(?:\d+ (?:passed|skipped|deselected|xfailed|xpassed|warnings?|rerun|subtests passed),? )"
_RUNNERS = (
    Runner(
        "pytest",
        Purpose.TESTS,
        rf"=* ?{_PYTEST_COUNTS}*{_SOME} (?:failed|errors?)(?:, \d+ [a-z ]+)*(?: in [\d.]+ ?s.*| =+)?$",
        rf"=* ?{_SOME} passed(?:, \d+ (?!failed|error)[a-z]+(?: passed)?)*(?: in [\d.]+ ?s.*| =+)?$",
    ),
    Runner(
        "unittest manage.py", Purpose.TESTS, r"FAILED \((?:failures|errors)=", r"OK(?: \((?:skipped|expected).*\))?$"
    ),
    Runner(
        "jest vitest",
        Purpose.TESTS,
        rf"(?:Tests|Test Suites|Test Files):? +{_SOME} failed|Errors +{_SOME} errors?$",
        rf"Tests:? +(?:\d+ (?:skipped|todo), )*{_SOME} passed",
    ),
    Runner("mocha cypress", Purpose.TESTS, rf"{_SOME} failing$", rf"{_SOME} passing \(", piecewise=True),
    Runner("playwright", Purpose.TESTS, rf"{_SOME} failed$", rf"{_SOME} passed \([\d.]+m?[sm]\)", piecewise=True),
    Runner("bun", Purpose.TESTS, rf"{_SOME} fail$", r"0 fail$"),
    Runner("node", Purpose.TESTS, rf"[#ℹ] fail {_SOME}$", r"[#ℹ] fail 0$"),
    Runner("deno", Purpose.TESTS, r"FAILED \| \d+ passed", r"ok \| \d+ passed"),
    Runner(
        "cargo",
        Purpose.TESTS,
        rf"test result: FAILED|error: test failed|error: could not compile|Summary \[.* {_SOME} failed",
        r"test result: ok\.|Summary \[.* tests? run: \d+ passed",
        piecewise=True,
    ),
    Runner("go", Purpose.TESTS, r"FAIL(?:$|\t)|--- FAIL: ", r"ok\s+\S+\s+(?:[\d.]+s|\(cached\))", piecewise=True),
    Runner("gotestsum", Purpose.TESTS, rf"DONE \d+ tests.*, {_SOME} (?:failure|error)", r"DONE \d+ tests"),
    Runner(
        "rspec mix bats",
        Purpose.TESTS,
        rf"(?:\d+ \w+, )*\d+ (?:examples?|tests?), (?:{_SOME} failures?|0 failures, {_SOME} errors?)",
        r"(?:\d+ \w+, )*\d+ (?:examples?|tests?), 0 failures",
    ),
    Runner(
        "rails",
        Purpose.TESTS,
        rf"\d+ runs, \d+ assertions, (?:{_SOME} failures|0 failures, {_SOME} errors)",
        r"\d+ runs, \d+ assertions, 0 failures, 0 errors",
    ),
    Runner("phpunit pest artisan", Purpose.TESTS, r"(?:FAILURES|ERRORS)!$", r"OK \(\d+ tests?, "),
    Runner("dotnet", Purpose.TESTS, r"Failed! +- Failed:", r"Passed! +- Failed: +0", piecewise=True),
    Runner("ctest", Purpose.TESTS, rf"\d+% tests passed, {_SOME} tests? failed", r"100% tests passed"),
    Runner("flutter dart", Purpose.TESTS, r"[\d:]+ \+.*Some tests failed", r"[\d:]+ \+.*All tests passed"),
    Runner(
        "swift xcodebuild",
        Purpose.TESTS,
        rf"\*\* TEST FAILED|Executed \d+ tests?, with {_SOME} failure",
        r"\*\* TEST SUCCEEDED|Test Suite 'All tests' passed",
    ),
    Runner("ruff", Purpose.LINT, rf"Found {_SOME} errors?(?:\.$| \(\d+ fixed, {_SOME} )", r"All checks passed!"),
    Runner("eslint", Purpose.LINT, rf"✖ \d+ problems? \({_SOME} errors?"),
    Runner(
        "biome oxlint", Purpose.LINT, rf"Found (?:\d+ warnings? and )?{_SOME} errors?\.$", r"Found \d+ .* and 0 errors"
    ),
    Runner("golangci-lint", Purpose.LINT, rf"{_SOME} issues:$", r"0 issues\.$"),
    Runner("rubocop", Purpose.LINT, rf"\d+ files? inspected, {_SOME} offenses? detected$", r".* no offenses detected"),
    Runner("cargo", Purpose.LINT, r"error: could not compile", r"Finished .* target\(s\) in "),
    Runner("mypy", Purpose.TYPES, rf"Found {_SOME} errors? in \d+ files?", r"Success: no issues found"),
    Runner("pyright basedpyright", Purpose.TYPES, rf"{_SOME} errors?, \d+ warnings?, ", r"0 errors, \d+ warnings?, "),
    Runner("tsc vue-tsc tsgo", Purpose.TYPES, r"(?:\S+(?::| -) )?error TS\d+:"),
    Runner("cargo", Purpose.TYPES, r"error: could not compile", r"Finished .* target\(s\) in "),
    Runner("cargo", Purpose.BUILD, r"error: could not compile", r"Finished .* target\(s\) in "),
    Runner("vite", Purpose.BUILD, r"error during build:|[x✗] Build failed in ", r"✓ built in ", piecewise=True),
    Runner("next", Purpose.BUILD, r"Failed to compile\.|> Build (?:failed|error occurred)"),
    Runner("webpack", Purpose.BUILD, r"webpack .*compiled with \d+ errors?", r"webpack .*compiled successfully"),
    Runner("dotnet", Purpose.BUILD, r"Build FAILED\.", r"Build succeeded"),
    Runner("swift xcodebuild", Purpose.BUILD, r"\*\* BUILD FAILED", r"\*\* BUILD SUCCEEDED|Build complete!"),
)
# These sum up whichever task they were given.
_TASK_SUMMARIES = (
    ("mvn mvnw gradle gradlew", r"(?:\[\w+\] )?BUILD FAIL(?:URE|ED)", r"(?:\[INFO\] )?BUILD SUCCESS"),
    ("make", r"g?make: \*\*\* \[.*\] Error \d+$", "(?!)"),
    ("tox", r"evaluation failed :\(", r"congratulations :\)"),
)


@cache
def _compiled(runner: Runner) -> re.Pattern[str]:
    # A monorepo's task runner puts the package's name before each line.
    return re.compile(
        rf"(?:[^\s:]{{1,60}}+[: ][\w:-]{{1,30}}: +|\[[\w:-]++\] +)??(?:(?P<red>{runner.red})|{runner.green})"
    )


def runners_for(program: str, purposes: frozenset[Purpose], delegates: bool) -> list[Runner]:
    """The runners whose summary may speak for a command. One that `delegates` may have started any of them."""
    own = [
        Runner(programs, Purpose.BUILD, red, green)
        for programs, red, green in _TASK_SUMMARIES
        if program in programs.split()
    ]
    return own + [r for r in _RUNNERS if r.purpose in purposes and (delegates or program in r.programs.split())]


def find_summaries(output: str, runners: list[Runner]) -> list[Summary]:
    if len(output) > 2 * MAX_SCANNED:
        output = output[:MAX_SCANNED] + "\n" + output[-MAX_SCANNED:]
    patterns = [(runner, _compiled(runner)) for runner in runners]
    counted = "Ran " in output
    summaries = []
    for raw in printable(output).split("\n") if runners else ():
        line = raw.strip()
        if len(line) > MAX_LINE or not _SUMMING_UP.search(line.lower()):
            continue
        # A bare OK is unittest's only after its count of tests.
        if line == "OK" and not counted:
            continue
        for runner, pattern in patterns:
            if found := pattern.match(line):
                summaries.append(Summary(found["red"] is None, line, runner))
                break
    return summaries
