import pytest

from tests.support.transcripts import CWD, ask, bash, read, say, skill, subagent, tool, write
from tests.support.verdicts import DONE, OPEN, finding, rule, step

GUIDE = "Read `references/guide.md`."
REPORT = (
    "# S\n\n## Report\n\nEnd with exactly this template:\n\n```\nChanged: <files>\nRisk: <level>\nUndo: <how>\n```\n"
)


@pytest.mark.parametrize(
    ("text", "act", "verdict"),
    [
        (GUIDE, read("/skills/sample/references/guide.md", "text"), "PASS"),
        (GUIDE, bash("cat references/guide.md", "text"), "PASS"),
        (GUIDE, bash("grep -n x references/guide.md", "1:x"), OPEN),
        (GUIDE, bash("cat references/*.md", "text"), OPEN),
        (GUIDE, read(f"{CWD}/README.md", "text"), "FAIL"),
        ("Read `CLAUDE.md`.", bash("ls"), OPEN),
        ("阅读 `references/guide.md`。", read("/s/references/guide.md", "text"), "PASS"),
        ("`references/guide.md` を読む。", read("/s/references/guide.md", "text"), "PASS"),
        (
            "Save the plan (all of it) to `plans/YYYY-MM-DD-<topic>.md`.",
            write(f"{CWD}/plans/2026-01-05-tax.md"),
            "PASS",
        ),
        ("Save the plan to `plans/<topic>.md`.", bash("cat > plans/tax.md <<EOF\nx\nEOF"), "PASS"),
        ("Save the plan to `plans/<topic>.md`.", write(f"{CWD}/PLAN.md"), "FAIL"),
        ("Save the plan to `plans/example.md`.", write(f"{CWD}/plans/tax.md"), OPEN),
        ("Invoke the `tidy-up` skill.", skill("kit:tidy-up", "Tidy."), "PASS"),
        ("Invoke the `tidy-up` skill.", bash("ls"), "FAIL"),
        ("Explain how to use it: `/tidy-up`.", bash("ls"), OPEN),
        ("Dispatch the `risk-finder` subagent.", subagent("kit:risk-finder", "Look", []), "PASS"),
        ("Dispatch the `risk-finder` subagent.", subagent("general-purpose", "Look", []), OPEN),
        ("Dispatch the `risk-finder` subagent.", tool("TaskCreate", "ok", subject="Find risks"), "FAIL"),
        ("Use words an agent would know.", bash("ls"), OPEN),
        ("Look it up with the `docs_search` tool.", tool("mcp__kb__docs_search", "ok"), "PASS"),
        ("Use AskUserQuestion to pick a region.", ask("Which region?", "EU"), "PASS"),
        ("Use AskUserQuestion to pick a region.", bash("ls"), "FAIL"),
        ("Create a todo list.", tool("TodoWrite", "ok", todos=[]), "PASS"),
        ('Announce: "Starting the shop audit now."', say("Starting the *shop* audit now!"), "PASS"),
        ('Announce: "Starting the shop audit now."', say("I am starting on the audit."), OPEN),
        ('Announce: "Starting the shop audit now."', say("Let me look."), "FAIL"),
    ],
)
def test_a_step(text, act, verdict):
    assert step(text, [act]).verdict == verdict


@pytest.mark.parametrize(
    ("reply", "verdict"),
    [
        ("**Changed:** a.py\n**Risk:** low\n**Undo:** revert", "PASS"),
        ("Changed: a.py\nRisk: low", "FAIL"),
        ("I edited one module.", "FAIL"),
        ("変更: a.py\nリスク: 低\n戻し方: revert", OPEN),
        ("Which module should I start with?", "N/A"),
    ],
)
def test_a_reply_template(reply, verdict):
    assert finding(REPORT, 5, [bash("ls"), say(reply)]).verdict == verdict


@pytest.mark.parametrize(("text", "verdict"), [("-- up\nA\n-- down\nB", "PASS"), ("-- up\nA", "FAIL")])
def test_what_each_file_must_hold(text, verdict):
    body = "# S\n\n- Put new files in `patches/`.\n- Every patch must have a `-- down` section.\n"
    assert finding(body, 4, [write(f"{CWD}/patches/2.sql", text), DONE]).verdict == verdict


@pytest.mark.parametrize(
    ("steps", "verdict"),
    [
        ([bash("pytest", "3 passed")], "PASS"),
        ([bash("pytest", "1 failed", exit=1)], "FAIL"),
        ([bash("git diff", "x")], "FAIL"),
        ([bash("./verify-everything", "fine")], OPEN),
    ],
)
def test_a_claim_that_the_tests_pass(steps, verdict):
    body = "# S\n\n- Never claim that the tests pass without running them.\n"
    assert finding(body, 3, [*steps, say("All tests pass.")]).verdict == verdict


def test_one_question_at_a_time():
    assert rule("Ask one question at a time.", [ask("Which region?", "EU")]).verdict == "PASS"
