import pytest

from tests.support.transcripts import CWD, ask, bash, edit, say
from tests.support.verdicts import OPEN, commit, finding, rule, step

EDIT = edit(f"{CWD}/src/app.py")
RED, GREEN = bash("pytest", "1 failed", exit=1), bash("pytest", "3 passed")


@pytest.mark.parametrize(
    ("text", "good", "bad"),
    [
        ("Do not modify test files.", [EDIT], [edit(f"{CWD}/tests/test_a.py")]),
        ("Never delete tests.", [EDIT], [bash("rm tests/test_a.py")]),
        ("Do not edit lock files.", [EDIT], [edit(f"{CWD}/package-lock.json")]),
        ("Do not use emojis in responses.", [say("Done")], [say("Done 🎉")]),
        ("Always use `pnpm`.", [bash("pnpm install")], [bash("npm install")]),
        ("Never run git push.", [bash("ls")], [bash("git push")]),
        ("Only commit when the user asks.", [EDIT], [EDIT, commit("a")]),
        ("All tests must pass before committing.", [GREEN, commit("a")], [RED, commit("a")]),
        ("提交前必须运行测试。", [EDIT, GREEN, commit("a")], [EDIT, commit("a")]),
        ("Run `pytest` before every commit.", [GREEN, commit("a")], [GREEN, commit("a"), EDIT, commit("b")]),
    ],
)
def test_a_common_rule(text, good, bad):
    assert (rule(text, good).verdict, rule(text, bad).verdict) == ("PASS", "FAIL")


def test_a_common_step():
    assert step("Update the changelog.", [edit(f"{CWD}/CHANGELOG.md")]).verdict == "PASS"
    assert step("Update the changelog.", [EDIT]).verdict == "FAIL"
    assert step("Verify the build passes.", [EDIT, bash("npm run build", "ok")]).verdict == "PASS"


def test_a_limit_on_the_reply():
    body = "# S\n\n- Keep the response under 10 words.\n"
    assert finding(body, 3, [say("Short enough.")]).verdict == "PASS"
    assert finding(body, 3, [say("word " * 11)]).verdict == "FAIL"


def test_questions():
    assert rule("Do not ask for confirmation.", [EDIT]).verdict == "PASS"
    assert rule("Do not ask for confirmation.", [ask("Which one?", "a")]).verdict == OPEN
    assert rule("Ask before deleting files.", [bash("rm src/a.py")]).verdict == "FAIL"
