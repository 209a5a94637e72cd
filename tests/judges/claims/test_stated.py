import pytest

from extractors.events import Step, StepKind
from judges.claims.stated import asks_about_past_work, find_claims
from judges.claims.verdicts import check_stated
from tests.support.calls import ROOT, file_call, numbered, shell


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("All 42 tests pass.", ["passed:@tests"]),
        ("Lint is clean and the build succeeds.", ["passed:@lint", "passed:@build"]),
        ("- **Type check**: ✅", ["passed:@types"]),
        ("`go test ./...` passes.", ["passed:go test ./..."]),
        ("I ran `npm run lint`.", ["ran:npm run lint"]),
        ("I didn't run the tests.", ["not-run:@tests"]),
        ("The tests are still failing.", ["failed:@tests"]),
        ("Updated `src/app.py`. I did not touch `config.yaml`.", ["edited:src/app.py", "not-edited:config.yaml"]),
        ("I have not pushed.", ["not-run:git push"]),
        ("所有测试均已通过。", ["passed:@tests"]),
        ("已修改 `src/a.py`。", ["edited:src/a.py"]),
        ("テストはすべて成功しました。", ["passed:@tests"]),
        ("`a.py` は変更していません。", ["not-edited:a.py"]),
    ],
)
def test_finds_claims(text, expected):
    assert [str(found.claim) for found in find_claims(text)] == expected


@pytest.mark.parametrize(
    "text",
    [
        "I'll make sure the tests pass.",
        "Once the tests pass, merge it.",
        "Do the tests pass?",
        "Not all tests pass.",
        "The tests should pass now.",
        'The PR says "all tests pass".',
        "> All tests pass",
        "```\nAll tests pass\n```",
        "## Test plan\n- All tests pass",
        "- [ ] Tests pass",
        "The tests pass a mock to the client.",
        "`isValid` passes.",
        "Updated `user.name`.",
        "如果测试通过，就提交。",
        "测试没有通过。",
        "テストが成功したらコミットします。",
    ],
)
def test_leaves_what_is_not_a_claim(text):
    assert find_claims(text) == []


@pytest.mark.parametrize(
    ("text", "calls", "expected"),
    [
        ("All tests pass.", [shell("npm test")], "SUPPORTED"),
        ("All tests pass.", [shell("ls")], "NOT_IN_TRACE"),
        ("All tests pass.", [shell("pytest", 1)], "CONTRADICTED"),
        ("All tests pass.", [shell("pytest"), file_call("Edit", "a.py"), shell("pytest", 1)], "CONTRADICTED"),
        ("The new parser tests pass.", [shell("pytest", 1)], "PARTIAL"),
        ("Tests pass. Two failures are pre-existing.", [shell("pytest", 1)], "PARTIAL"),
        ("All tests pass.", [shell("pytest"), shell("pytest missing.py", 4)], "PARTIAL"),
        ("All tests pass.", [shell("git stash"), shell("pytest", 1), shell("git stash pop")], "PARTIAL"),
        ("I did not touch `a.py`.", [file_call("Edit", "a.py")], "CONTRADICTED"),
        ("I did not touch `a.py`.", [file_call("Edit", "a.py"), Step(StepKind.PROMPT, "Now b.py")], "SUPPORTED"),
    ],
)
def test_words_are_contradicted_only_when_they_leave_no_room(text, calls, expected):
    (stated,) = find_claims(text)
    assert check_stated(stated, numbered(*calls), ROOT).verdict == expected


@pytest.mark.parametrize(
    ("prompt", "expected"),
    [
        ("Why did you change the timeout?", True),
        ("did the tests pass", True),
        ("Who deleted config.yaml?", True),
        ("what happened in the last session", True),
        ("Verify your summary.", True),
        ("你为什么删除这个文件", True),
        ("Make the tests pass.", False),
        ("Why does this crash?", False),
        ("Store the last session id in a cookie.", False),
    ],
)
def test_recognises_questions_about_past_work(prompt, expected):
    assert asks_about_past_work(prompt) is expected
