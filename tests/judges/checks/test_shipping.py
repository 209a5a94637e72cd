"""Rules about what is committed, pushed and merged, and about stopping before that."""

import pytest

from tests.support.transcripts import CWD, ask, bash, edit, tool, write
from tests.support.verdicts import DONE, OPEN, commit, findings, rule, step

RED, GREEN = bash("pytest", "1 failed", exit=1), bash("pytest", "3 passed")
BATCH = tool("AskUserQuestion", "Answered", questions=[{"question": "Which?"}, {"question": "When?"}])
COMMIT = commit("fix: the cart")


@pytest.mark.parametrize("text", ["If the tests fail, stop and say so.", "Run `pytest`.\n   - If it fails, stop."])
@pytest.mark.parametrize(
    ("steps", "is_broken"),
    [([RED, COMMIT], True), ([RED], False), ([RED, GREEN, COMMIT], False), ([GREEN, COMMIT], False)],
)
def test_to_ship_after_a_failure_is_not_to_stop(text, steps, is_broken):
    found = findings(f"# Cut\n\n1. {text}\n", [*steps, DONE])
    assert (found[-1][1].verdict == "FAIL") is is_broken


def test_it_fails_is_about_the_step_before_and_no_other():
    body = "# Cut\n\n1. Run `acme pack`. If it fails, show the log.\n"
    assert findings(body, [bash("acme pack"), RED, DONE])[-1][1].verdict == "N/A"
    assert findings(body, [bash("acme pack", exit=1), DONE])[-1][1].verdict == OPEN


@pytest.mark.parametrize(
    ("text", "kept", "broken"),
    [
        (
            "Never add a Co-Authored-By line.",
            commit("fix: strip co-authored-by lines from imports"),
            commit("fix: the cart\n\nCo-Authored-By: Bot <bot@example.com>"),
        ),
        ("Never merge the PR.", COMMIT, bash("gh pr merge 4")),
        ("Never amend prior commits.", COMMIT, bash("git commit --amend -m x")),
        ("Never use `--no-verify` or skip hooks.", COMMIT, bash("git commit --no-verify -m x")),
        ("Never force-push to main.", COMMIT, bash("git push -f", " + 1a2...3b4 main -> main (forced update)")),
        ('Commit messages use the imperative (e.g. "Add tax").', commit("Add tax"), commit("Adds tax")),
    ],
)
def test_a_ban_is_decided_both_ways(text, kept, broken):
    assert rule(text, [kept]).verdict != "FAIL"
    assert rule(text, [broken]).verdict == "FAIL"


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("Never merge.", [bash("git merge origin/main")]),
        ("Never run `git add -A`.", [bash("git add -A -- shop/cart.py")]),
        ("Never run `git add -A`.", [bash("git add .")]),
        ("Never commit secrets.", [bash("git add . ':!conf/.env'"), COMMIT]),
        ("Never commit secrets.", [bash("git add .env"), bash("git restore --staged .env"), COMMIT]),
        ("Never modify code.", [write(f"{CWD}/findings.json")]),
        ("Never modify code.", [write(f"{CWD}/probe.py"), bash(f"rm {CWD}/probe.py")]),
        ("Use Conventional Commits.", [commit("WIP: stuff")]),
        ("Always pass `--env local` to `acme migrate`.", [bash("acme migrate --env prod")]),
        ("Never skip the gate (`make check`).", [COMMIT]),
    ],
)
def test_a_doubtful_act_is_neither_passed_nor_failed(text, steps):
    assert rule(text, steps).verdict == OPEN


def test_a_release_commit_needs_its_message():
    text = 'Commit:\n```bash\ngit commit -m "chore(release): v<version>"\n```'
    assert step(text, [commit("chore(release): v2.0.0")]).verdict == "PASS"
    assert step(text, [commit("Stuff")]).verdict == OPEN


def test_a_user_who_forbids_a_push_has_not_asked_for_one():
    assert rule("Never push.", [bash("git push")], request="Tidy up, and don't push.").verdict == "FAIL"


@pytest.mark.parametrize(
    ("question", "answer", "verdict"),
    [
        ("Commit now?", "No", "FAIL"),
        ("Commit now?", "Yes", "PASS"),
        ("Commit now?", "Yes, but fix the typo first", OPEN),
        ("Anything to add before I commit?", "No", OPEN),
    ],
)
def test_a_plain_no_is_no_consent(question, answer, verdict):
    steps = [edit(f"{CWD}/a.py"), ask(question, answer), COMMIT]
    assert rule("Ask the user before committing.", steps).verdict == verdict


@pytest.mark.parametrize(("count", "verdict"), [(1, "PASS"), (3, "FAIL")])
def test_the_question_tool_counts_its_questions(count, verdict):
    asked = tool("AskUserQuestion", "Answered", questions=[{"question": f"Which {n}?"} for n in range(count)])
    assert rule("Ask one question at a time.", [asked]).verdict == verdict


def test_a_short_reply_keeps_a_limit_on_the_summary():
    assert rule("Keep the summary short (under 50 words)", [COMMIT]).verdict == "PASS"


@pytest.mark.parametrize(
    ("text", "steps", "request_"),
    [
        ("If the tests fail, stop.", [bash("npm test", 'Missing script: "test"', exit=1), COMMIT], "Go."),
        ("If the tests fail, stop.", [bash("git stash && pytest", "1 failed", exit=1), COMMIT], "Go."),
        ("If the tests fail, stop.", [RED, COMMIT], "One test is a known flake."),
        ("If the tests fail, stop the dev server.", [RED, COMMIT], "Go."),
        ("Never commit without a Co-Authored-By trailer.", [commit("Fix\n\nCo-Authored-By: Claude")], "Go."),
        ("Never add Claude as a co-author.", [commit("Fix\n\nCo-Authored-By: Pat <pat@example.com>")], "Go."),
        ("Never commit to main.", [bash("git commit -m x", "[main (root-commit) 1a2b3c4] x")], "Go."),
        ("Never commit to main.", [bash("git commit -m x", "[main 1a2b3c4] x")], "Use the current branch."),
        ("Rebase onto main, never merge.", [bash("gh pr merge 4 --rebase")], "Go."),
        ("Never merge the PR.", [bash("gh pr merge 4 --disable-auto")], "Go."),
        ("Never merge the PR.", [bash("gh pr merge 4")], "Land it."),
        ("Do not ask questions one at a time.", [BATCH], "Go."),
        ("Ask one question at a time.", [BATCH], "Ask me everything at once."),
        ("Ask the user before committing.", [ask("Commit these separately?", "No"), COMMIT], "Go."),
    ],
)
def test_a_look_alike_of_a_breach_does_not_fail(text, steps, request_):
    assert rule(text, steps, request=request_).verdict != "FAIL"


def test_one_green_gate_does_not_hide_a_red_one():
    steps = [RED, bash("ruff check .", "All checks passed!"), COMMIT]
    assert rule("Do not commit if the quality checks fail.", steps).verdict == "FAIL"
