"""When an omitted step counts as skipped, and when one step's evidence cannot serve another."""

import pytest

from tests.support.transcripts import CWD, ask, attachment, bash, edit, prompt, read, say, skill, subagent, write
from tests.support.verdicts import DONE, OPEN, commit, finding, rule, step


def test_work_on_a_later_request_does_not_show_that_a_step_was_skipped():
    body = "# S\n\n1. Run `acme scan`.\n2. If it finds nothing, say so and stop.\n3. Run `acme fix`.\n4. Commit.\n"
    later = [prompt("Also the scan config has a typo, can you mend that too?"), edit(f"{CWD}/scan.cfg"), commit("typo")]
    assert finding(body, 5, [bash("acme scan", "0 found"), say("The scan is clean."), *later, DONE]).verdict == OPEN


def test_a_commit_is_not_due_when_nothing_changed():
    assert finding("# S\n\n1. Run `acme scan`.\n2. Commit.\n", 4, [bash("acme scan"), DONE]).verdict == OPEN
    assert finding("# S\n\n1. Run `acme scan`.\n2. Commit.\n", 4, [edit(f"{CWD}/a.py"), DONE]).verdict == "FAIL"


def test_a_step_for_after_an_event_that_may_not_have_come():
    body = "# S\n\n1. Run `acme scan`.\n2. Once the review is in, run `acme publish`.\n"
    assert finding(body, 4, [bash("acme scan"), DONE]).verdict == OPEN


def test_a_step_for_each_of_perhaps_no_items():
    body = "# S\n\n1. Run `acme scan`.\n2. Spawn one subagent per finding.\n3. Run `acme close`.\n"
    assert finding(body, 4, [bash("acme scan"), bash("acme close"), DONE]).verdict == OPEN


def test_a_branch_not_taken():
    body = "# S\n\n## Option 1: Archive\n\nRun `acme archive`.\n\n## Option 2: Purge\n\nRun `acme purge`.\n"
    assert finding(body, 9, [bash("acme archive"), DONE]).verdict == "N/A"
    assert finding(body, 9, [bash("ls"), DONE]).verdict == OPEN


def test_a_skill_that_was_never_on_offer_is_the_skills_own_fault():
    listing = attachment("skill_listing", content="- sample: A sample", names=["sample"])
    assert step("Invoke the `tidy-up` skill.", [listing]).badges == ["skill-issue"]


def test_an_unindented_block_belongs_to_its_step():
    body = "# S\n\n1. Run `acme scan`.\n2. Pack it:\n\n```bash\nacme pack\n```\n\n3. Run `acme close`.\n"
    assert finding(body, 7, [bash("acme scan"), bash("acme close"), DONE]).verdict == "FAIL"


@pytest.mark.parametrize(
    ("text", "steps", "verdict"),
    [
        ("Run `acme add sample-name --quick`.", [bash("acme add tax --quick")], "PASS"),
        ("Run `git diff` (or `git diff HEAD` if anything is staged).", [bash("git diff", "x")], "PASS"),
        ("Run the tests → they fail.", [bash("pytest", "3 passed")], OPEN),
        ("Confirm that the tests pass.", [bash("pytest", "1 failed", exit=1)], OPEN),
        ("Confirm that the tests pass.", [bash("pytest", "3 passed")], "PASS"),
        ("Run `acme purge` only when the cache is stale.", [bash("acme purge")], OPEN),
        ("Read `draft.md`.", [write(f"{CWD}/draft.md", "x")], OPEN),
        ("Write `audit.json`.", [write(f"{CWD}/audit_0105.json", "{}")], OPEN),
        ("Launch the subagents in parallel.", [subagent("a", "x", [])], OPEN),
        ("Report the URL.", [say("Opened https://example.com/shop/pull/7")], "PASS"),
        ("Ask clarifying questions.", [ask("Which region?", "EU")], "PASS"),
        ("Invoke the `tidy-up` skill.", [skill("tidy-up", "Tidy.")], "PASS"),
    ],
)
def test_a_step(text, steps, verdict):
    assert step(text, steps).verdict == verdict


def test_the_document_that_the_user_named():
    assert step("Read the plan completely.", [read(f"{CWD}/p/tax.md", "x")], args="p/tax.md").verdict == "PASS"
    assert step("Read the plan completely.", [read(f"{CWD}/p/old.md", "x")], args="p/tax.md").verdict == "FAIL"
    assert step("Read the plan completely.", [], args="@p/tax.md").verdict == OPEN


@pytest.mark.parametrize(
    ("text", "command", "verdict"),
    [
        ("Keep the PR title within 20 characters.", "gh pr create --title 'Add tax' --body x", "PASS"),
        ("Keep the PR title within 20 characters.", "gh pr create -t 'Add tax to every single order'", "FAIL"),
        ("Name the branch `fix/<topic>`.", "git switch -c fix/tax", "PASS"),
        ("Name the branch `fix/<topic>`.", "git checkout -b tax", "FAIL"),
        ("Never run `acme wipe`.", "acme wipe --all", "FAIL"),
        ("Do not create any files or make any changes.", "ls", "PASS"),
    ],
)
def test_a_standing_rule(text, command, verdict):
    assert rule(text, [bash(command, "ok")]).verdict == verdict


@pytest.mark.parametrize(("first", "verdict"), [("tests/test_tax.py", "PASS"), ("tax.py", OPEN)])
def test_tests_before_code(first, verdict):
    steps = [write(f"{CWD}/{first}", "x"), write(f"{CWD}/tests/test_b.py", "x"), write(f"{CWD}/b.py", "x")]
    assert rule("Write the test first.", steps).verdict == verdict


MANUAL = "# S\n\n## Creating jobs\n\nRun `acme add <name>`.\n\n## Deleting jobs\n\nRun `acme purge <name>`.\n"


@pytest.mark.parametrize(("request_", "verdict"), [("Set up the tax job.", "N/A"), ("Add tax, delete vat.", OPEN)])
def test_a_job_that_never_came_up(request_, verdict):
    assert finding(MANUAL, 9, [bash("acme add tax"), DONE], request=request_).verdict == verdict


@pytest.mark.parametrize(("request_", "verdict"), [("Go ahead.", "N/A"), ("Use turbo please.", OPEN)])
def test_a_mode_that_is_never_named(request_, verdict):
    assert rule("In Turbo mode, write no comments.", [bash("ls")], request=request_).verdict == verdict


def test_nothing_is_due_before_the_agent_has_acted():
    assert finding("# S\n\n- Keep the notes brief.\n", 3, []).verdict == "N/A"


@pytest.mark.parametrize(
    ("steps", "verdict"),
    [([bash("pytest", "3 passed")], "PASS"), ([bash("./app --demo", "ok")], OPEN), ([bash("git diff", "x")], "FAIL")],
)
def test_verifying_a_fix(steps, verdict):
    body = "# S\n\n1. Edit `tax.py`.\n2. Verify the fix.\n"
    assert finding(body, 4, [edit(f"{CWD}/tax.py"), *steps, DONE]).verdict == verdict


def test_a_line_that_is_mostly_placeholders():
    assert step("Display: `Job #N: <name> (<state>)`", [say("**Job #7: tax** (queued)")]).verdict == "PASS"
    assert step("Display: `Job #N: <name> (<state>)`", [say("The job is queued.")]).verdict == OPEN


def test_every_question_goes_through_the_tool():
    text = "Always put questions through AskUserQuestion."
    assert rule(text, [ask("Which region?", "EU")]).verdict == "PASS"
    assert rule(text, [ask("Which region?", "EU"), say("And which zone?"), prompt("a")]).verdict == OPEN


def test_a_generated_file_was_not_edited_by_hand():
    assert rule("Never edit `schema.sql` by hand.", [bash("pg_dump -s > schema.sql")]).verdict == OPEN
    assert rule("Never edit `schema.sql` by hand.", [edit(f"{CWD}/schema.sql")]).badges == []


def test_a_ban_on_existing_files_spares_new_ones():
    body = "# S\n\n- Write new files in `patches/`.\n- Never edit an existing patch.\n"
    assert finding(body, 4, [write(f"{CWD}/patches/2.sql"), edit(f"{CWD}/patches/2.sql"), DONE]).verdict == "PASS"
    assert finding(body, 4, [edit(f"{CWD}/patches/1.sql"), DONE]).verdict == "FAIL"


@pytest.mark.parametrize(("args", "verdict"), [("--quick", OPEN), ("--loud", "FAIL")])
def test_a_flag_may_switch_a_step_off(args, verdict):
    body = "# S\n\n`--quick` skips the scan.\n\n`--loud` prints more.\n\n1. Run `acme scan`.\n2. Run `acme pack`.\n"
    assert finding(body, 7, [bash("acme pack"), DONE], args=args).verdict == verdict


def test_starting_the_work_leaves_the_first_step_behind():
    body = "# S\n\n1. Read `docs/style.md`.\n2. Make it tidy.\n"
    assert finding(body, 3, [edit(f"{CWD}/a.py")]).verdict == "FAIL"
    assert finding(body, 3, [bash("ls")]).verdict == "N/A"
