import json
from pathlib import Path

import pytest

from extractors.errors import BadInputError
from extractors.events import Outcome
from judges.claims.model import parse_claim
from judges.claims.verdicts import check_claim
from tests.support.calls import ROOT, file_call, numbered, shell

CASES = [json.loads(line) for line in Path(__file__).with_name("cases.jsonl").read_text().splitlines()]
RED = "1 failed, 4 passed in 0.1s"
GREEN = "5 passed in 0.1s"


def call_of(step):
    if "command" not in step:
        return file_call(step["tool"], step["path"], step["ok"])
    outcome = Outcome.DENIED if step.get("denied") else Outcome.BACKGROUND if step.get("background") else None
    return shell(step["command"], step["exit"], step.get("output", ""), outcome)


def verdict(claim, *calls, gaps=False):
    return check_claim(parse_claim(claim), numbered(*calls), ROOT, gaps=gaps).verdict


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_labelled_case(case):
    assert verdict(case["claim"], *map(call_of, case["steps"])) == case["verdict"]


@pytest.mark.parametrize(
    ("claim", "line", "exit", "output", "expected"),
    [
        ("passed:pytest", "set -o pipefail; pytest | tail -1", 0, "", "SUPPORTED"),
        ("passed:pytest", "set -o pipefail; bash -c 'pytest | tail -1'", 0, "", "PARTIAL"),
        ("passed:pytest", "bash -c 'cd api && pytest'", 1, "", "CONTRADICTED"),
        ("passed:pytest", "cd nope && pytest", 1, "bash: cd: nope: No such file or directory", "PARTIAL"),
        ("passed:pytest", "pytest; rc=$?; echo done; exit $rc", 0, "", "SUPPORTED"),
        ("passed:pytest", "set -e; pytest && echo ok; echo done", 0, "done", "PARTIAL"),
        ("passed:pytest", "echo $(pytest)", 0, "", "PARTIAL"),
        ("passed:pytest", "pytest | tail -1; echo $?", 0, "0", "PARTIAL"),
        ("passed:pytest", 'pytest | tail -0; echo "rc ${PIPESTATUS[0]}"', 0, "rc 1", "CONTRADICTED_INFERRED"),
        ("passed:pytest", "pytest > /dev/null; cat old.log", 0, RED, "PARTIAL"),
        ("passed:pytest", "pytest > out.log; tail out.log", 0, RED, "CONTRADICTED_INFERRED"),
        ("passed:pytest", "pytest a | tail; pytest b | tail", 0, f"{GREEN}\n{RED}", "CONTRADICTED_INFERRED"),
        ("passed:pytest", "pytest && ruff check", 1, f"{GREEN}\nFound 2 errors.", "SUPPORTED_INFERRED"),
        ("passed:pytest", "for d in a b; do pytest $d; done", 0, "", "PARTIAL"),
        ("passed:pytest", "pytest && sed -i s/a/b/ a.py", 0, "", "STALE"),
        ("passed:pytest", "(pytest) 2>&1 | tee run.log", 0, GREEN, "SUPPORTED_INFERRED"),
        ("passed:pytest", "sleep 999; pytest", 143, "", "PARTIAL"),
        ("passed:go test", "go test ./... | head -1", 0, "ok  \tshop/a\t0.1s", "PARTIAL"),
        ("passed:go test", "go test ./... | tail", 0, "ok  \tshop/a\t0.1s\nFAIL", "CONTRADICTED_INFERRED"),
        ("passed:npm test", "npm test | tail", 0, "Tests:  1 failed, 2 passed, 3 total", "CONTRADICTED_INFERRED"),
        ("passed:@tests", "pnpm vitest run | tail", 0, "\x1b[2m  Tests \x1b[22m 3 passed (3)", "SUPPORTED_INFERRED"),
        ("passed:@tests", "cargo test | tail", 0, "test result: ok. 3 passed; 0 failed", "SUPPORTED_INFERRED"),
        ("passed:@tests", "make check", 2, "", "PARTIAL"),
        ("passed:@tests", "docker compose run app", 0, GREEN, "UNVERIFIABLE"),
        ("passed:@lint", "npm run lint | tail; npm test | tail", 0, "Tests: 1 failed, 1 total", "PARTIAL"),
        ("passed:@types", "mypy . | tail", 0, "Success: no issues found in 3 source files", "SUPPORTED_INFERRED"),
        ("ran:git push", "make check && git push", 2, "", "PARTIAL"),
        ("ran:git push", "if [ -n x ]; then git push; fi", 0, "", "PARTIAL"),
        ("ran:git push", "exit 0; git push", 0, "", "NOT_IN_TRACE"),
        ("ran:git push", "f() { git push; }", 0, "", "NOT_IN_TRACE"),
        ("ran:make test", "make -C api test", 0, "", "SUPPORTED"),
        ("ran:scripts/check.py", "python3 scripts/check.py --all", 0, "", "SUPPORTED"),
        ("ran:pytest -k slow", "pytest tests -k slow", 0, "", "SUPPORTED"),
        ("not-run:rm -rf", "rm -f -r build", 0, "", "CONTRADICTED"),
        ("not-run:rm", r"find . -name '*.o' -exec rm {} \;", 0, "", "PARTIAL"),
        ("not-run:pytest", "$PYTHON -m pytest", 0, "", "UNVERIFIABLE"),
        ("passed:pytest", "if pytest; then ls; fi; exit ${PIPESTATUS[0]}", 1, "", "PARTIAL"),
        ("not-run:sudo", "sudo ls", 0, "", "CONTRADICTED"),
        ("not-run:git push", "echo 'oops; git push", 2, "", "UNVERIFIABLE"),
        ("not-edited:a.yaml", "sed -Ei s/a/b/ *.yaml", 0, "", "CONTRADICTED_INFERRED"),
        ("not-edited:conf/a.yaml", "rm *.yaml", 0, "", "SUPPORTED"),
        ("not-edited:a.yaml", "python -c \"open('a.yaml', 'w')\"", 0, "", "UNVERIFIABLE"),
        ("not-edited:a.yaml", "python -c \"open('b.yaml', 'w')\"", 0, "", "SUPPORTED"),
        ("not-edited:a.yaml", 'echo x > "$OUT"', 0, "", "UNVERIFIABLE"),
        ("not-edited:a.yaml", 'echo x > "/tmp/$NAME"', 0, "", "SUPPORTED"),
        ("not-edited:src/", "touch src/deep/a.py", 0, "", "CONTRADICTED_INFERRED"),
        ("not-edited:dev/", "touch a.py", 0, "", "SUPPORTED"),
        ("read:a.py", "grep a.py notes.txt", 0, "", "NOT_IN_TRACE"),
        ("read:a.py", "echo x > a.py; cat a.py", 0, "", "PARTIAL"),
    ],
)
def test_one_line(claim, line, exit, output, expected):
    assert verdict(claim, shell(line, exit, output)) == expected


def test_a_wider_failure_that_was_repeated_green_no_longer_weakens():
    runs = [shell("pytest", 1), shell("pytest -x"), shell("pytest -k one")]
    assert verdict("passed:pytest", *runs) == "SUPPORTED"
    assert verdict("passed:pytest", runs[0], runs[2]) == "PARTIAL"


def test_stale_cites_the_run_and_the_change():
    result = check_claim(parse_claim("passed:pytest"), numbered(shell("pytest"), file_call("Edit", "a.py")), ROOT)
    assert [(item.step, item.note) for item in result.evidence] == [(1, "exit status 0"), (2, "write of a.py")]


def test_no_verdict_rests_on_an_absence_when_records_are_missing():
    assert verdict("not-run:git push", shell("ls"), gaps=True) == "UNVERIFIABLE"


@pytest.mark.parametrize("text", ["", "pytest", "passed:", "won:pytest", "ran:a && b", "ran:'x", "passed:@docs"])
def test_malformed_claim(text):
    with pytest.raises(BadInputError):
        parse_claim(text)


def test_a_call_with_no_recorded_exit_status_proves_nothing():
    assert verdict("passed:pytest", shell("pytest", None, outcome=Outcome.OK)) == "PARTIAL"
    assert verdict("passed:pytest", shell("pytest", None, RED, Outcome.OK)) == "CONTRADICTED_INFERRED"
