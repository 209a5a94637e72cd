"""Verdicts that depend on the rest of the skill, and on how much of it the agent did."""

import pytest

from extractors.skills import recover
from judges.checks import Rulebook, decide
from tests.support.transcripts import CWD, bash, edit, prompt, say, session_of, slash, write
from tests.support.verdicts import DONE, OPEN, commit, finding, rule, step

EDIT = edit(f"{CWD}/src/app.py")
PROSE = """# S

## Begin

Call `acme open` to take the lock.

## Survey

Call `acme index` to refresh the index.

## Work

Call `acme apply` on the result.

## End

Call `acme close` to give the lock back.
"""


@pytest.mark.parametrize(("done", "verdict"), [(["open", "apply", "close"], "FAIL"), (["apply"], OPEN)])
def test_an_unnumbered_order_binds_an_agent_that_followed_the_rest(done, verdict):
    assert finding(PROSE, 9, [*(bash(f"acme {verb}", "ok") for verb in done), DONE]).verdict == verdict


@pytest.mark.parametrize(
    ("done", "verdict"), [(["acme thaw", "acme seal"], "PASS"), (["acme thaw"], "FAIL"), ([], OPEN)]
)
def test_one_step_of_a_branch_shows_that_it_was_taken(done, verdict):
    body = "# S\n\n## If the ledger is frozen\n\n1. Run `acme thaw`.\n2. Run `acme seal`.\n"
    assert finding(body, 6, [*map(bash, done), DONE]).verdict == verdict


@pytest.mark.parametrize(
    "text",
    [
        "Check the queue.\n\nGotchas:\n- Sometimes a job is lost. Confirm with:\n  ```bash\n  acme jobs\n  ```",
        "If a new term came up, offer to record it.\n\n**How to record it:**\n1. Run `acme jobs`.",
    ],
)
def test_a_digression_is_no_step(text):
    body = f"# S\n\n## Step 1\n\nRun `acme prepare`.\n\n## Step 2\n\n{text}\n\n## Step 3\n\nRun `acme ship`.\n"
    line = next(number for number, each in enumerate(body.split("\n"), 1) if "acme jobs" in each)
    assert finding(body, line, [bash("acme prepare"), bash("acme ship"), DONE]).verdict == OPEN


def test_a_label_that_names_a_flag_is_a_condition():
    body = "# S\n\n**Repair (`--repair`):**\n1. Run `acme mend`.\n2. Run `acme check`.\n"
    assert finding(body, 4, [bash("acme check"), DONE]).verdict == "N/A"


@pytest.mark.parametrize(("more", "verdict"), [("", "FAIL"), ("2. Commit the work.\n", OPEN)])
def test_a_sample_message_binds_only_its_own_commit(more, verdict):
    body = f"# S\n\n1. Commit the claim as `chore: claim <item>`.\n{more}"
    assert finding(body, 3, [EDIT, commit("chore: claim tax"), EDIT, commit("Add tax"), DONE]).verdict == verdict


@pytest.mark.parametrize(("output", "verdict"), [("ok 1 - tax\n# fail 0", "N/A"), ("not ok 1 - tax\n# fail 1", OPEN)])
def test_a_failure_that_a_pipe_hides_still_meets_a_condition(output, verdict):
    assert rule("If it fails, run `acme undo`.", [bash("npm test | tail", output)]).verdict == verdict


@pytest.mark.parametrize(("flags", "verdict"), [("--draft", "PASS"), ("-d", "PASS"), ("", "FAIL")])
def test_a_draft_pull_request(flags, verdict):
    opened = bash(f"gh pr create {flags} --title Tax --body x", "https://example.com/pull/1")
    assert step("Run `gh pr create --draft`.", [EDIT, opened]).verdict == verdict


@pytest.mark.parametrize(("change", "verdict"), [(EDIT, "FAIL"), (write(f"{CWD}/plans/tax.md"), "PASS")])
def test_a_skill_that_only_plans(change, verdict):
    assert rule("Do not write any code.", [change]).verdict == verdict


def test_a_skill_may_state_a_ban_about_itself():
    assert rule("This skill does not commit.", [EDIT, commit("Add tax")]).verdict == "FAIL"


def test_a_skill_without_a_title_keeps_its_first_section():
    body = "## Installation\n\nRun `acme setup`.\n\n## Steps\n\n1. Run `acme scan`.\n2. Run `acme ship`.\n"
    assert finding(body, 3, [bash("acme scan"), bash("acme ship"), say("Shipped.")]).verdict == "N/A"


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("1. Prepare:\n   a. Run `acme open`\n   b. Run `acme index`", ["runs `acme open`", "runs `acme index`"]),
        ("1. Run `acme open`.\n2. Then `git pull --rebase`.", ["runs `git pull --rebase`"]),
        ("1. Write the plan.\n   - Location: `plans/<topic>.md`", ["`plans/<topic>.md`"]),
        (
            "1. Run these commands. If any fails, stop.\n   ```bash\n   acme open\n   ```",
            ["The agent runs `acme open`"],
        ),
        ("1. Spawn `risk-finder`.", ["the risk-finder subagent"]),
        ("1. `git push origin main` -- send the commit", ["The agent runs `git push origin main`."]),
        ("1. Read `docs/form.md` from the root.", ["The agent reads `docs/form.md`."]),
        ("1. Stage first so the reviewer can see it:\n   ```bash\n   git add -A\n   ```", ["runs `git add -A`."]),
        (
            "1. Verify:\n   ```bash\n   # Boot, if needed\n   acme boot\n\n   # Check it\n   acme check\n   ```",
            ["`acme boot` (a FAIL only if it says", "`acme check` (a FAIL only if it followed"],
        ),
        ("1. Run cargo clippy on the crate.", ["runs `cargo clippy`"]),
        ("1. 打开 `docs/rates.md`。", ["reads `docs/rates.md`"]),
        ("1. `src/tax.ts` を編集する。", ["`src/tax.ts`"]),
    ],
)
def test_wordings_that_compile(lines, expected):
    sentences = " ".join(each.sentence or "" for each in Rulebook.build(f"# S\n\n## Steps\n\n{lines}\n").rules)
    assert [part for part in expected if part not in sentences] == []


@pytest.mark.parametrize(
    ("text", "steps", "verdict"),
    [
        ("If there are uncommitted changes, warn the user.", [bash("git status --short")], "N/A"),
        ("If there are uncommitted changes, warn the user.", [bash("git status --short", " M a.py")], OPEN),
        ("If there are uncommitted changes, warn the user.", [bash("git status --short"), EDIT], OPEN),
        ("If CI fails, find the cause.", [bash("gh pr checks 7", "build\tpass\t1m")], "N/A"),
        ("If CI fails, find the cause.", [bash("gh pr checks 7 | cat", "build\tfail\t1m")], OPEN),
        ("If CI fails, find the cause.", [bash("gh pr checks 7", "build\tpending")], OPEN),
    ],
)
def test_a_state_that_the_agent_s_own_looks_rule_out(text, steps, verdict):
    assert rule(text, steps).verdict == verdict


@pytest.mark.parametrize(
    ("before", "args", "verdict"),
    [([], "", "N/A"), ([], "1.2", OPEN), ([prompt("Next is 1.2."), say("OK.")], "", OPEN)],
)
def test_a_branch_for_an_argument_that_was_not_given(tmp_path, before, args, verdict):
    body = "# S\n\n## Rules\n\n- If a version argument is provided, keep to it.\n"
    activation = recover(session_of(tmp_path, [*before, slash("sample", body, args), bash("ls"), DONE]))[0]
    assert [found.verdict for found in decide(Rulebook.build(body), activation)] == [verdict]


def test_a_numbered_label_is_a_step():
    body = "# S\n\n1. Run `acme open`.\n2. Version: `git tag v1`\n3. Run `acme close`.\n"
    assert finding(body, 4, [bash("acme open"), bash("acme close"), DONE]).verdict == "FAIL"
