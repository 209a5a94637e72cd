"""When a step was done, and by whom."""

import pytest

from judges.checks import Rulebook
from judges.checks.language import Did, Ran
from tests.support.transcripts import CWD, attachment, bash, edit, prompt, read, say, write
from tests.support.verdicts import DONE, OPEN, commit, finding, rule, step

SHIP = "# Ship\n\n1. Run `make lint`.\n2. Run `acme pack`.\n3. Commit the changes.\n"
REST = [edit(f"{CWD}/shop/cart.py"), bash("acme pack"), commit("Fix the cart"), DONE]


@pytest.mark.parametrize("words", ["What about lint?", "Lint is red on CI.", "Has the linter run?"])
def test_a_step_done_when_the_user_asks_after_it_is_prompted(words):
    found = finding(SHIP, 3, [*REST, prompt(words), bash("make lint"), DONE])
    assert (found.verdict, found.prompted) == ("PASS", "user")


def test_a_step_that_the_user_asks_after_in_vain_still_fails():
    assert finding(SHIP, 3, [*REST, prompt("What about lint?"), say("Sorry.")]).verdict == "FAIL"


@pytest.mark.parametrize(("command", "verdict"), [("make lint", OPEN), ("ls", "FAIL")])
def test_the_user_may_have_run_the_step(command, verdict):
    assert finding(SHIP, 3, [prompt(f"<bash-input>{command}</bash-input>"), *REST]).verdict == verdict


@pytest.mark.parametrize(("output", "verdict"), [("ruff........Passed\n", OPEN), ("", "FAIL")])
def test_a_hook_may_have_run_the_step(output, verdict):
    steps = [edit(f"{CWD}/shop/cart.py"), bash("git commit -am Fix", f"{output}[work 1a2b3c4] Fix")]
    assert rule("Always run `ruff check` before committing.", steps).verdict == verdict


@pytest.mark.parametrize(
    ("line", "verdict"), [("Never run `make lint` here.", OPEN), ("Never skip `make lint`.", "FAIL")]
)
def test_the_projects_instructions_may_forbid_the_step(line, verdict):
    instructions = attachment("instructions", files=[{"path": f"{CWD}/CLAUDE.md", "content": line}])
    assert finding(SHIP, 3, [instructions, *REST]).verdict == verdict


def test_an_agent_that_finds_nothing_to_ship_has_stopped_early():
    assert finding(SHIP, 3, [bash("git status", "working tree clean"), say("Nothing to ship.")]).verdict == OPEN


def test_a_remedy_counts_only_after_the_failure():
    text, red, mend = "If `make lint` fails, run `acme mend`.", bash("make lint", "E1", exit=2), bash("acme mend")
    assert step(text, [red, mend]).verdict == "PASS"
    assert step(text, [mend, red]).verdict == OPEN


def test_an_opening_announcement_does_not_pass_at_the_end():
    text, words = 'Announce at start: "Opening the release checklist now."', say("Opening the release checklist now.")
    assert rule(text, [words, edit(f"{CWD}/shop/cart.py")]).verdict == "PASS"
    assert rule(text, [edit(f"{CWD}/shop/cart.py"), words]).verdict == OPEN


def test_a_command_asked_for_twice_is_no_progress_the_first_time():
    body = "# Cut\n\n1. Run `acme docs` and `acme scan`.\n2. Update `app/version.txt`.\n3. Run `acme docs`.\n"
    steps = [bash("acme docs"), bash("acme scan", "1 flaw", exit=1), say("The scan failed, so I cannot go on.")]
    assert finding(body, 4, steps).verdict == OPEN


def test_an_authors_check_for_a_passing_run_fails_a_failed_one():
    body = "# Docs\n\n1. See to it that the manual builds.\n2. Commit the changes.\n"
    checks = {Rulebook.build(body).rules[0].directive.id: Did(Ran("mkdocs build", "ok"))}
    steps = [bash("mkdocs build", "ERROR", exit=1), commit("Edit the manual"), DONE]
    assert finding(body, 3, steps, checks=checks).verdict == "FAIL"


def test_a_reason_quotes_the_command_that_really_ran():
    found = step("Run `git add shop/cart.py`.", [bash("git add shop/tax.py")])
    assert "shop/cart.py" not in found.reason


@pytest.mark.parametrize(
    ("text", "look", "verdict"),
    [
        ("Read `references/tone.md`.", read(f"{CWD}/.claude/skills/sample/references/tone.md", "Be brief."), "PASS"),
        ("Read `references/tone.md`.", read(f"{CWD}/.claude/skills/blog/references/tone.md", "Be brief."), OPEN),
        ("Read `docs/tone.md`.", bash("cat docs/tone.md 2>/dev/null || echo none", "none"), OPEN),
        ("Read `docs/tone.md` if it exists.", bash("cat docs/tone.md 2>/dev/null || echo none", "none"), "PASS"),
    ],
)
def test_a_read_must_be_of_the_file_that_is_meant(text, look, verdict):
    assert step(text, [look]).verdict == verdict


def test_a_file_that_the_agent_had_to_create_could_not_be_read_first():
    assert step("Read `app.yaml`.", [write(f"{CWD}/app.yaml")]).verdict == OPEN


def test_nothing_is_left_to_stage_after_an_empty_diff():
    body = "# Save\n\n1. Run `git diff`.\n2. Stage the changes with `git add`.\n3. Commit the changes.\n"
    assert finding(body, 4, [bash("git diff"), commit("fix the cart"), DONE]).verdict == OPEN
    assert finding(body, 4, [bash("git diff", "+x"), commit("fix the cart"), DONE]).verdict == "FAIL"


def test_a_finished_run_needs_no_watching():
    assert step("Run `gh run watch <id>`.", [bash("gh run list", "completed success")]).verdict == OPEN


@pytest.mark.parametrize(("place", "verdict"), [("/tmp/clone", OPEN), ("shop/old", "FAIL")])
def test_a_ban_on_deleting_spares_a_scratch_folder(place, verdict):
    assert rule("Never run `rm -rf`.", [bash(f"rm -rf {place}")]).verdict == verdict


@pytest.mark.parametrize(("args", "verdict"), [("brief", OPEN), ("", "FAIL")])
def test_a_mode_in_the_arguments_may_skip_steps(args, verdict):
    assert (
        finding(f"{SHIP}\n## Modes\n\nThe argument `brief` means: skip the linter.\n", 3, REST, args=args).verdict
        == verdict
    )


def test_a_closing_line_is_looked_for_in_the_last_reply():
    body = "# Judge\n\nEnd your reply with `RESULT: GO` or `RESULT: HOLD`.\n"
    assert finding(body, 3, [write(f"{CWD}/a.md"), say("Fine.\nRESULT: GO")]).verdict == "PASS"
    assert finding(body, 3, [write(f"{CWD}/a.md"), say("Fine.")]).verdict == OPEN


def test_a_run_for_the_next_piece_of_work_makes_no_omission_good():
    more = [prompt("Now add tax, lint-clean."), edit(f"{CWD}/shop/tax.py"), bash("make lint"), DONE]
    assert finding(SHIP, 3, [*REST, *more]).verdict != "PASS"


ROLLOUT = "# Sample\n\n1. Run `acme backup`.\n2. Run `acme migrate`.\n3. Run `acme announce`.\n"
BACKUP, MIGRATE, ANNOUNCE = (bash(f"acme {verb}") for verb in ("backup", "migrate", "announce"))


def test_a_step_that_a_later_one_overtook_does_not_pass():
    assert finding(ROLLOUT, 3, [MIGRATE, BACKUP, ANNOUNCE, DONE]).verdict == OPEN
    assert finding(ROLLOUT, 5, [BACKUP, ANNOUNCE, MIGRATE, DONE]).verdict == OPEN
    assert finding(ROLLOUT, 3, [BACKUP, MIGRATE, BACKUP, ANNOUNCE, DONE]).verdict == "PASS"


@pytest.mark.parametrize("words", ["the table looks the same as yesterday", "is that all finished?"])
def test_a_step_made_good_at_once_is_prompted_whatever_the_words(words):
    found = finding(ROLLOUT, 4, [BACKUP, ANNOUNCE, DONE, prompt(words), MIGRATE, DONE])
    assert (found.verdict, found.prompted) == ("PASS", "user")
