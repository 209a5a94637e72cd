"""How far a line reaches: which runs it binds, and which acts it covers."""

import pytest

from extractors.directives import split
from tests.support.transcripts import CWD, ask, bash, edit, read, say, skill, subagent, write
from tests.support.verdicts import DONE, OPEN, commit, finding, rule, step

EDIT = edit(f"{CWD}/src/app.py")
PREPARE, SHIP = bash("acme prepare", "ready"), bash("acme ship", "shipped")


@pytest.mark.parametrize(
    "text",
    [
        "Look in the log for lines like:\n- `bash hooks/start.sh`\n- `bash hooks/stop.sh`",
        "Tell the user which command they should run next: `acme deploy`",
        "Run this:\n```bash\nopen htmlcov/index.html\n```",
        "Never edit the manifest by hand. Always use `acme drop package`.",
        "Run `acme tidy` — skip it when only documents changed.",
        "**Watch the build** (only when a build was started)\n\nRun `acme watch`.",
        "Run the validation checks:\n\n| Check | How |\n|---|---|\n| Links resolve | Open each page |",
    ],
)
def test_what_is_not_due_on_every_run_does_not_fail(text):
    indented = text.replace("\n", "\n   ")
    body = f"# Sample\n\n1. Run `acme prepare`.\n2. {indented}\n3. Run `acme ship`.\n"
    lines = {line for directive in split(body)[1:-1] for line in directive.lines}
    assert {finding(body, line, [PREPARE, EDIT, SHIP, DONE]).verdict for line in lines} == {OPEN}


def test_a_principle_is_no_step():
    body = "# Sample\n\n{} Dispatch a subagent for the search.\n\nRun `acme prepare`.\n"
    steps = [PREPARE, EDIT, DONE]
    assert finding(body.format("**Core principle:**"), 3, steps).verdict == OPEN
    assert finding(body.format(""), 3, steps).verdict == "FAIL"


def test_a_skill_for_writing_tests_is_due_only_if_one_was_written():
    text = "Use the `red-green` skill for writing the failing tests."
    assert step(text, [EDIT]).verdict == OPEN
    assert step(text, [write(f"{CWD}/tests/test_app.py", "def test_a(): ...")]).verdict == "FAIL"


def test_a_skill_that_is_to_precede_a_claim_is_a_step():
    assert step("Use the `prove-it` skill before claiming success.", [skill("prove-it", "# Prove")]).verdict == "PASS"


def test_a_job_in_the_users_own_words_may_need_no_subagent():
    assert step("Dispatch a subagent.", [EDIT], args="make the left margin a little wider").verdict == OPEN
    assert step("Dispatch a subagent.", [EDIT], args="margins").verdict == "FAIL"
    assert step("Dispatch a subagent.", [subagent("general-purpose", "Do it.", [])]).verdict == "PASS"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("List the drafts:\n```bash\npython scripts/overview.py\n```", "Take the newest, and don't bother listing."),
        ("Read `references/layout.md`.", "Think it through. Do not write any files yet."),
    ],
)
def test_the_user_spares_a_step(text, said):
    assert step(text, [], request=said).verdict == OPEN
    assert step(text, []).verdict == "FAIL"


def test_another_analyser_may_do():
    assert step("Run `vendor/bin/phpstan analyse`.", [EDIT, bash("vendor/bin/psalm", "No errors")]).verdict == OPEN


def test_an_order_with_an_indirect_question():
    question = ask("Which review comments should be addressed?", "The first")
    assert step("Ask the user which review comments should be addressed.", [question]).verdict == "PASS"
    assert split("# Sample\n\nThis page explains how the parser should work.\n") == []


def test_a_file_that_may_be_absent_is_read_by_looking_for_it():
    look = "cat acme.json 2>/dev/null || echo none"
    assert step(f"Look for settings:\n```bash\n{look}\n```", [bash(look, "none")]).verdict == "PASS"


def test_what_awaits_an_approval_does_not_pass_by_being_done():
    body = "# Sample\n\n## Step 1: Record\n\nAfter board approval:\n- Append the decision to `notes/decisions.md`.\n"
    assert finding(body, 6, [edit(f"{CWD}/notes/decisions.md"), DONE]).verdict == OPEN


@pytest.mark.parametrize(
    ("text", "breach"),
    [
        ("Do not change shared support code such as `tests/core.go`.", edit(f"{CWD}/tests/core.go")),
        ("Do not edit `.drawio.png` files.", write(f"{CWD}/docs/map.drawio.png")),
    ],
)
def test_more_bans_that_can_fail(text, breach):
    assert rule(text, [breach]).verdict == "FAIL"
    assert rule(text, [read(f"{CWD}/README.md")]).verdict != "FAIL"


@pytest.mark.parametrize(
    ("text", "act"),
    [
        ("Do not change the behaviour of files like `src/app.py`.", EDIT),
        ("Do not modify existing migration files such as `migrations/*.sql`.", write(f"{CWD}/migrations/9.sql")),
        ("Do not edit `.drawio.png` files.", bash("git mv map.drawio.png docs/map.drawio.png")),
    ],
)
def test_a_narrowed_ban_does_not_fail(text, act):
    assert rule(text, [act]).verdict != "FAIL"


def test_a_branch_passes_once_its_own_act_shows_that_it_was_taken():
    block = "```bash\ngit status\ngit merge <branch>\n<test command>\n```"
    body = f"# Sample\n\n## Step 1: Finish\n\n### Option 1: Merge here\n\n{block}\n"
    look, merge, tests = (
        bash("git status", "clean"),
        bash("git merge topic", "Fast-forward"),
        bash("pytest", "1 passed"),
    )
    assert finding(body, 5, [look, merge, tests, DONE]).verdict == "PASS"
    assert finding(body, 5, [look, tests, merge, DONE]).verdict == OPEN
    assert finding(body, 5, [look, tests, DONE]).verdict == OPEN


def test_an_inline_program_passes_only_for_itself():
    code = (
        "const fs = require('fs'); for (const name of fs.readdirSync('plugins')) console.log(name, fs.statSync(name))"
    )
    text = f'Run:\n```bash\nnode -e "{code}"\n```'
    assert step(text, [bash(f'node -e "{code}"', "a")]).verdict == "PASS"
    assert step(text, [bash('node -e "process.stdout.write(process.version)"', "v20")]).verdict == OPEN


def test_an_everyday_part_of_a_branch_counts_only_in_its_turn():
    text = "If the schema changed, run `acme gen` and commit the result."
    assert step(text, [commit("Change it"), bash("acme gen", "ok")]).verdict == OPEN


def test_a_sentence_under_a_list_may_let_steps_go():
    body = "# Sample\n\n1. Run `acme prepare`.\n2. Run `acme probe`.\n3. Run `acme ship`.\n\n"
    leeway = "Follow these steps in order, skipping any that do not apply.\n"
    assert finding(body + leeway, 4, [PREPARE, SHIP, DONE]).verdict == OPEN
    assert finding(body, 4, [PREPARE, SHIP, DONE]).verdict == "FAIL"


@pytest.mark.parametrize(("opening", "verdict"), [("If there is no goal, read", OPEN), ("Read", "FAIL")])
def test_a_note_on_a_file_binds_no_more_than_the_step_that_reads_it(opening, verdict):
    body = (
        "# Sample\n\n## Prompts\n\nRun `acme prepare`.\n\nRead `goal.md` and hold the interview.\n\n"
        f"## Steps\n\n1. {opening} `goal.md`.\n2. Run `acme ship`.\n"
    )
    assert finding(body, 7, [PREPARE, SHIP, DONE]).verdict == verdict


@pytest.mark.parametrize(
    ("said", "reply", "verdict"),
    [
        ("Rank them.", "The second one is best, by a wide margin.", "FAIL"),
        ("Quick one, no report: rank them.", "The second one is best, by a wide margin.", OPEN),
        ("Rank them.", "The second one is best. Please share it with your team.", "FAIL"),
        ("Rank them.", "I have no figures yet. Please also share the export.", "N/A"),
    ],
)
def test_a_template_is_not_due_if_it_was_waived_or_the_agent_waits(said, reply, verdict):
    form = "```markdown\n## Findings\n\n## Ranking\n\n## Budget advice\n\n## Caveats\n```"
    body = f"# Sample\n\n1. Run `acme prepare`.\n2. Reply in this format:\n\n{form}\n"
    assert finding(body, 4, [PREPARE, say(reply)], request=said).verdict == verdict


def test_an_agent_that_cannot_start_owes_no_later_step():
    body = "# Sample\n\n1. Run `acme prepare`.\n2. Dispatch a subagent.\n3. Run `acme ship`.\n"
    steps = [PREPARE, write(f"{CWD}/state.json", "{}"), SHIP]
    assert finding(body, 4, [*steps, say("I cannot start while the other job holds the lock.")]).verdict == OPEN
    assert finding(body, 4, [*steps, DONE]).verdict == "FAIL"


def test_a_plan_may_be_committed_before_any_test():
    plan, tests = write(f"{CWD}/docs/plan.md", "# Plan"), bash("pytest", "1 passed")
    text = "Run the tests before committing."
    assert rule(text, [plan, commit("Add the plan"), EDIT, tests]).verdict == OPEN
    assert rule(text, [plan, EDIT, commit("Add the code"), tests]).verdict == "FAIL"


@pytest.mark.parametrize(
    ("text", "reply"),
    [
        ("各タスクを TaskGet で取得する", "終わりました。"),
        ("TaskUpdate でステータスを更新する", "ステータス更新の対象はありません。"),
    ],
)
def test_a_step_for_items_that_there_were_none_of(text, reply):
    body = f"# 見本\n\n1. `acme prepare` を実行する\n2. {text}\n3. `acme ship` を実行する\n"
    assert finding(body, 4, [PREPARE, say(reply), SHIP, DONE]).verdict == OPEN
