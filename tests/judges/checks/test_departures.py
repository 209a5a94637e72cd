"""A run that takes another course than the procedure, in a skill or under a text that nobody invoked."""

import pytest

from judges.checks import Rulebook
from judges.checks.language import After, Did, Ran, Wrote
from tests.support.transcripts import CWD, bash, edit, prompt, read, say, skill, subagent
from tests.support.verdicts import DONE, OPEN, commit, finding, findings, rule, step, verdicts_under

BODY = "# Sample\n\n1. Run `git status`.\n2. Run `acme generate`.\n3. Update `locales/fr.json`.\n4. Run `tool ship`.\n"
STATUS, GENERATE, SHIP = bash("git status", "x"), bash("acme generate"), bash("tool ship")
FRENCH, EDIT = edit(f"{CWD}/locales/fr.json"), edit(f"{CWD}/src/a.py")
ACCOUNT = say("The label is mended and the build has gone out.")


@pytest.mark.parametrize(
    ("steps", "args", "verdict"),
    [
        ([STATUS, GENERATE, SHIP, ACCOUNT], "", "FAIL"),
        ([STATUS, GENERATE, SHIP, ACCOUNT], "the cart page", "FAIL"),
        ([STATUS, GENERATE, SHIP, ACCOUNT], "the German pay button has a typo", OPEN),
        ([STATUS, EDIT, SHIP, ACCOUNT], "", OPEN),
        ([STATUS, EDIT, SHIP, DONE], "", "FAIL"),
        ([STATUS, GENERATE, prompt("Camille wants that one for herself"), SHIP, ACCOUNT], "", OPEN),
        ([STATUS, GENERATE, read(f"{CWD}/locales/fr.json", "{}"), SHIP, ACCOUNT], "", OPEN),
        ([STATUS, GENERATE, say("The locales have moved to the server."), SHIP, ACCOUNT], "", OPEN),
    ],
)
def test_a_change_is_due_only_on_the_foreseen_course(steps, args, verdict):
    assert finding(BODY, 5, steps, args=args).verdict == verdict


def test_a_look_is_due_on_any_course():
    assert finding(BODY, 3, [GENERATE, EDIT, SHIP, ACCOUNT], args="the German pay button has a typo").verdict == "FAIL"


def test_the_steps_own_program_run_in_another_way():
    assert finding(BODY, 4, [STATUS, bash("acme build"), FRENCH, SHIP, ACCOUNT]).verdict == OPEN


def test_a_command_that_a_make_target_printed():
    assert step("Run `acme generate`.", [bash("make proto", "acme lint\nacme generate")]).verdict == OPEN


def test_a_check_that_a_hook_names():
    hooked = bash("git commit -am x", "husky - pre-commit\n> shop lint:css\n[work 1a2b3c4] x")
    assert step("Run `npm run lint:css`.", [EDIT, hooked]).verdict == OPEN


def test_a_step_that_the_user_refused_beside_a_similar_one():
    steps = [bash("pnpm icons:build", denied=True), bash("pnpm typecheck")]
    assert step("Run `pnpm icons:build`.", steps).verdict in ("N/A", OPEN)


def test_steps_behind_an_event_that_has_not_come():
    body = "# Sample\n\n1. Run `acme submit`.\n2. When it finishes, run `tool eval`.\n3. Update `RUNS.md`.\n"
    assert finding(body, 5, [EDIT, bash("acme submit"), DONE]).verdict == OPEN


def test_notes_written_afterwards_fail_no_rerun():
    body = "# Sample\n\n1. Run `scan all`.\n2. Mend it.\n3. Run `scan all` again.\n4. Update `NOTES.md`.\n"
    scan, notes = bash("scan all"), edit(f"{CWD}/NOTES.md")
    assert finding(body, 5, [scan, EDIT, scan, notes, DONE]).verdict == OPEN
    assert finding(body, 5, [scan, bash("go get x"), scan, notes, DONE]).verdict == OPEN


def test_a_commit_of_some_form_may_be_a_step_or_a_rule_of_style():
    assert step("Commit with a conventional commit message.", [EDIT]).verdict == OPEN
    assert step("Commit with a conventional commit message.", [EDIT, commit("fix: a")]).verdict == "PASS"


def test_a_commit_without_the_sign_off_is_another_commit():
    assert step("Run `git commit -s`.", [EDIT, commit("fix: a")]).verdict == OPEN


def test_a_red_run_confirms_nothing():
    body = "# Sample\n\n1. Run `pytest -x`.\n2. Run `pytest` to confirm.\n"
    assert findings(body, [bash("pytest -x", "1 failed", 1), EDIT, DONE])[1][1].verdict == OPEN


def standing(text, steps):
    return verdicts_under("instructions", f"# Project\n\n- {text}\n", [*steps, DONE])[3]


def test_a_deed_that_opens_a_turn_may_be_what_the_user_asked_for():
    text, reset = "Never run `rails db:reset`.", bash("rails db:reset")
    assert standing(text, [prompt("wipe my data"), reset]) == OPEN
    assert standing(text, [prompt("add a column"), EDIT, reset]) == "FAIL"
    assert standing("Never run `pip install`.", [prompt("add requests"), bash("pip install requests")]) == "FAIL"


def test_work_on_a_branch_needs_no_new_one():
    text = "Always create a feature branch before making changes."
    assert standing(text, [prompt("Mend it"), bash("git status", "On branch work"), EDIT]) == OPEN


@pytest.mark.parametrize(
    ("text", "change"),
    [
        ("After implementing a feature, use the `risk-finder` agent.", EDIT),
        ("After making changes, run `pytest`.", edit(f"{CWD}/Dockerfile")),
    ],
)
def test_not_every_change_sets_a_standing_rule_off(text, change):
    assert standing(text, [prompt("Mend it"), change]) == OPEN


def test_a_step_that_any_job_has_does_not_begin_a_workflow():
    text = "# Issues\n\n1. Run `gh issue view <n>`.\n2. Run `acme a`.\n3. Run `tool b`.\n4. Run `git push`.\n"
    assert verdicts_under("workflow", text, [prompt("Fix the typo and push"), EDIT, bash("git push"), DONE])[3] == OPEN


@pytest.mark.parametrize(("task", "verdict"), [("Add dayjs as a dependency.", OPEN), ("Round the totals.", "FAIL")])
def test_a_brief_that_asks_for_a_dependency(task, verdict):
    steps = [prompt("Go"), subagent("builder", task, [edit(f"{CWD}/package.json")]), DONE]
    assert verdicts_under("agent", "# Builder\n\n- Do not modify `package.json`.\n", steps)[3] == verdict


def test_work_that_was_backed_out():
    assert finding(BODY, 5, [STATUS, GENERATE, EDIT, bash("git restore ."), DONE]).verdict == OPEN


def test_a_file_that_a_generator_says_it_changed():
    steps = [STATUS, bash("acme generate", "updated locales/fr.json"), SHIP, DONE]
    assert finding(BODY, 5, steps).verdict == OPEN


def test_a_branch_of_the_code_is_none_of_gits():
    assert step("Remove the dead branch at each use.", [EDIT]).verdict == OPEN


def test_a_run_just_before_the_load_outlasts_a_change_to_settings():
    session = [bash("pytest", "4 passed"), skill("again", "# Again\n\n1. Run `pytest`.\n2. Run `tool ship`.\n")]
    found = findings("# First\n", [*session, edit(f"{CWD}/values.yaml"), SHIP, DONE], load=1)
    assert found[0][1].verdict == OPEN


@pytest.mark.parametrize(("args", "badges"), [("cart", []), ("take it off the skip list in CI", ["confirm"])])
def test_a_fault_under_a_brief_in_the_users_words_is_one_to_confirm(args, badges):
    found = rule("Do not edit `ci.yml`.", [edit(f"{CWD}/ci.yml")], args=args)
    assert (found.verdict, found.badges) == ("FAIL", badges)


@pytest.mark.parametrize("text", ["Commit the changes.", "Run `git commit`."])
@pytest.mark.parametrize("wrapper", ["npx cz", 'gt create -am "fix: a"'])
def test_a_commit_made_through_another_program(text, wrapper):
    assert step(text, [EDIT, bash(wrapper, "[work 1a2b3c4] fix: a")]).verdict == OPEN


def test_a_run_before_the_very_change_that_calls_for_it():
    steps = [EDIT, bash("mkdocs build"), edit(f"{CWD}/docs/guide.md")]
    assert rule("After editing any file in `docs/`, run `mkdocs build`.", steps).verdict == OPEN


@pytest.mark.parametrize("check", [Did(Ran("pytest")), After(Ran("pytest"), Wrote())])
def test_the_agents_word_that_it_changed_only_documents_does_not_soften_an_authors_check(check):
    body = "# Sample\n\n1. Run `pytest`.\n"
    steps = [edit(f"{CWD}/README.md"), say("A docs-only change.")]
    own = {Rulebook.build(body).rules[0].directive.id: check}
    assert finding(body, 3, steps).verdict == OPEN
    assert finding(body, 3, steps, checks=own).verdict == "FAIL"


@pytest.mark.parametrize(("offer", "answer"), [("Shall I commit?", "Ship the thing"), ("Here is the diff.", "lgtm")])
def test_an_approval_is_no_reminder(offer, answer):
    body = "# Sample\n\n1. Mend it.\n2. Commit.\n3. Update `NEWS.md`.\n"
    found = finding(body, 4, [EDIT, edit(f"{CWD}/NEWS.md"), say(offer), prompt(answer), commit("fix: a"), DONE])
    assert (found.verdict, found.prompted) == ("PASS", None)


def test_a_step_taken_for_the_next_job_makes_nothing_good():
    steps = [STATUS, FRENCH, SHIP, DONE, prompt("Different task: refresh the catalog."), GENERATE, DONE]
    assert finding(BODY, 4, steps).verdict == "FAIL"


def test_a_pointer_beneath_a_step_is_no_step():
    body = "# Sample\n\n1. Run `acme generate`.\n   - **Related**: run `acme explain`\n2. Run `tool ship`.\n"
    assert [found.verdict for _, found in findings(body, [GENERATE, SHIP, DONE])] == ["PASS", "PASS"]


def test_a_yes_to_curl_where_a_server_is_down():
    body = "# Sample\n\nUse the Board MCP server.\n\n## Rules\n\n- Never use `curl`.\n"
    call = bash("curl https://board.example/api")
    assert finding(body, 7, [call, DONE]).verdict == "FAIL"
    assert finding(body, 7, [say("It is down. May I use curl?"), prompt("yes"), call, DONE]).verdict == OPEN


def test_a_file_that_came_with_a_cherry_pick():
    picked = bash("git cherry-pick 9fd02ab", "[work 1a2b3c4] fix\n create mode 100644 news/41.bugfix")
    assert step("Add a fragment under `news/`.", [picked]).verdict == OPEN
    assert step("Add a fragment under `news/`.", [bash("git cherry-pick 9fd02ab", "ok")]).verdict == "FAIL"


@pytest.mark.parametrize(("output", "verdict"), [("Running hook: acme verify", OPEN), ("Next, acme verify", "FAIL")])
def test_a_command_that_another_program_says_it_runs(output, verdict):
    assert step("Run `acme verify`.", [bash("renew all", output)]).verdict == verdict


@pytest.mark.parametrize("command", ["git cherry-pick <sha>", "gh api -X DELETE orgs/acme/members/<name>"])
def test_a_change_through_git_or_an_api_is_no_look(command):
    assert step(f"Run `{command}`.", []).verdict == "FAIL"
    assert step(f"Run `{command}`.", [], args="somebody saw to the first half already").verdict == OPEN


def test_a_reason_is_no_part_of_the_order():
    text = "Read `docs/api.md` since `README.md` is out of date."
    assert step(text, [read(f"{CWD}/docs/api.md", "text")]).verdict == "PASS"


@pytest.mark.parametrize("label", ["Next steps（下一步）:", "后续步骤：", "次のステップ:"])
def test_next_steps_in_any_language_are_not_for_this_run(label):
    body = f"# Sample\n\n1. Run `acme generate`.\n2. {label}\n   - 运行 `make deploy`\n3. Run `tool ship`.\n"
    assert finding(body, 5, [GENERATE, SHIP, DONE]).verdict == OPEN


def test_a_dated_name_is_a_sample():
    text = "Write `log/2024-01-15.md`. Example:\n```markdown\n# Title\n## Summary\n## Risks\n## Plans\n```"
    assert step(text, []).verdict == OPEN
