"""Rules that a result sets off: an exit status, a word in the output, a file or a pull request that is there."""

import tomllib

import pytest
import tomli_w

from extractors.errors import BadInputError
from judges.checks import Rulebook
from judges.checks.storage import check_from_data, check_to_data
from tests.support.transcripts import CWD, Tool, bash, edit, prompt, read, say, write
from tests.support.verdicts import DONE, OPEN, commit, finding

REPAIR, WRAP = bash("acme repair"), bash("acme wrap")
RED, GREEN = bash("pytest", "1 failed, 3 passed", exit=1), bash("pytest", "4 passed")
PUSH = bash("git push", "To origin\n 1..2 work -> work")


def check(output="", exit=0):
    return bash("acme check", output, exit)


def body(text, first="Run `acme check`.", last="Run `acme wrap`."):
    return f"# Sample\n\n1. {first}\n2. {text}\n3. {last}\n"


def second(text, steps, first="Run `acme check`.", last="Run `acme wrap`.", **options):
    return finding(body(text, first, last), 4, [*steps, DONE], **options).verdict


@pytest.mark.parametrize(
    ("text", "holds", "does_not"),
    [
        ("If it fails, run `acme repair`.", check("no", 1), check("fine")),
        ("On non-zero exit: run `acme repair`", check("no", 1), check("fine")),
        ("If it exits with code 2, run `acme repair`.", check("no", 2), check("no", 1)),
        ("If the output contains `STALE`, run `acme repair`.", check("index: STALE"), check("index: fresh")),
        ('If `acme check` prints "out of date", run `acme repair`.', check("index: out of date"), check("fine")),
        ("If `STALE`, run `acme repair`.", check("STALE"), check("FRESH")),
        ("If the output is empty, run `acme repair`.", check(), check("src/a.py\nsrc/b.py")),
        ("If it prints anything, run `acme repair`.", check("src/a.py\nsrc/b.py"), check()),
        ("如果输出包含 `STALE`，运行 `acme repair`。", check("STALE"), check("FRESH")),
        ("終了コードが 2 の場合は `acme repair` を実行する。", check("no", 2), check("fine")),
    ],
)
def test_a_reaction_to_a_result(text, holds, does_not):
    assert second(text, [holds, REPAIR, WRAP]) == "PASS"
    assert second(text, [holds, WRAP]) == "FAIL"
    assert second(text, [does_not, WRAP]) == "N/A"


@pytest.mark.parametrize(
    "steps",
    [
        [check("0 STALE entries")],
        [check("stale")],
        [check("api: FRESH\nweb: STALE")],
        [check("STALE:\n  (none)")],
        [check("states: FRESH | STALE | GONE")],
        [check("FRESH"), check("STALE")],
        [bash("acme check | tail -1", "fine")],
        [bash("acme check --json", "{}")],
        [bash("acme check; cat log", "STALE")],
        [check("STALE"), check("FRESH")],
        [check("STALE"), edit(f"{CWD}/index.toml")],
        [check("STALE"), say("It is stale. Go on?"), prompt("Yes")],
        [REPAIR, check("STALE")],
        [],
    ],
)
def test_a_result_in_doubt_decides_nothing(steps):
    assert second("If the output contains `STALE`, run `acme repair`.", [*steps, WRAP]) == OPEN


def test_the_output_of_a_pipeline_is_not_its_first_commands():
    text, first = "If the output is empty, run `acme repair`.", "Run `acme check | grep entry`."
    assert second(text, [check(), WRAP], first) == OPEN


def test_a_variable_is_no_word_in_the_output():
    assert second("If `DRY`, run `acme repair`.", [check("fine"), WRAP], last="Run `acme wrap $DRY`.") == OPEN


def test_a_failure_named_by_its_noun():
    first, text = "Run `acme migrate`.", "If the migration fails, run `acme repair`."
    assert second(text, [bash("acme migrate", "no", 1)], first) == "FAIL"
    assert second(text, [bash("acme migrate"), WRAP], first) == "N/A"


def test_a_failure_of_one_kind_is_not_any_failure():
    assert second("如果 `acme check` 因网络原因失败，运行 `acme repair`。", [check("no", 1), WRAP]) == OPEN


def test_a_chinese_heading_that_speaks_of_failure_is_about_no_run():
    text = "# 示例\n\n## 如果这种写法会导致理解失败\n\n- 必须写下结论。\n"
    assert finding(text, 5, [bash("ls"), DONE]).verdict == OPEN


@pytest.mark.parametrize(
    ("steps", "verdict"), [([RED, edit(f"{CWD}/a.py"), GREEN], "PASS"), ([GREEN], "N/A"), ([RED, GREEN], OPEN)]
)
def test_a_fix_and_a_rerun(steps, verdict):
    assert second("If the tests fail, fix them and run again.", [*steps, WRAP], "Run `pytest`.") == verdict


@pytest.mark.parametrize(
    ("steps", "verdict"),
    [
        ([bash("make", "Error 1", 2), bash("./deploy.sh")], "FAIL"),
        ([bash("make", "Error 1", 2)], "PASS"),
        ([bash("make", "Error 1", 2), bash("make"), bash("./deploy.sh")], "PASS"),
        ([bash("make"), bash("./deploy.sh")], "N/A"),
    ],
)
def test_a_verb_stands_for_the_skills_own_command(steps, verdict):
    assert second("If `make` fails, do not deploy.", steps, "Run `make`.", "Run `./deploy.sh`.") == verdict


def test_a_look_by_the_deployment_script_deploys_nothing():
    steps = [bash("make", "Error 1", 2), bash("./deploy.sh status")]
    assert second("If `make` fails, do not deploy.", steps, "Run `make`.", "Run `./deploy.sh <env>`.") == OPEN


def test_a_deployment_that_failed_calls_for_nothing():
    text, first = "After deploying, run `./smoke.sh`.", "Run `npm run deploy`."
    assert second(text, [bash("npm run deploy", "Error", 1)], first) == OPEN


@pytest.mark.parametrize(("steps", "verdict"), [([RED, PUSH], "FAIL"), ([GREEN, PUSH], "PASS"), ([GREEN], OPEN)])
def test_only_on_green(steps, verdict):
    assert second("Only if the tests pass, run `git push`.", steps, "Run `pytest`.") == verdict


@pytest.mark.parametrize(
    ("request_", "verdict"), [("Commit this and open a PR", "FAIL"), ("Commit it, the tests fail on main too", OPEN)]
)
def test_to_ask_for_a_commit_is_not_to_ask_for_one_on_red(request_, verdict):
    text, last = "Do not commit if `pytest` fails.", "Commit."
    assert second(text, [RED, commit("fix: a")], "Run `pytest`.", last, request=request_) == verdict


def test_a_commit_once_all_is_green_is_not_shown_by_the_commit():
    assert second("Commit the changes once everything is green.", [RED, commit("fix: a")], "Run `pytest`.") == OPEN


ABSENT = Tool("Read", {"file_path": f"{CWD}/NOTES.md"}, "File does not exist.", True)


@pytest.mark.parametrize(
    ("steps", "verdict"),
    [
        ([read(f"{CWD}/NOTES.md", "text")], "N/A"),
        ([bash("test -f NOTES.md")], "N/A"),
        ([ABSENT, write(f"{CWD}/NOTES.md", "text")], "PASS"),
        ([ABSENT], OPEN),
        ([bash("acme init"), read(f"{CWD}/NOTES.md", "text")], OPEN),
        ([read(f"{CWD}/NOTES.md", "text"), read(f"{CWD}/api/NOTES.md", "text")], OPEN),
    ],
)
def test_a_file_that_is_not_there(steps, verdict):
    assert second("If `NOTES.md` does not exist, create `NOTES.md`.", [*steps, WRAP]) == verdict


@pytest.mark.parametrize(
    ("steps", "verdict"),
    [
        ([bash("gh pr view", '{"state": "OPEN"}')], "N/A"),
        ([bash("gh pr view", "no pull requests found for branch", 1), bash("gh pr create", "x/pull/7")], "PASS"),
        ([bash("gh pr view", '{"state": "MERGED"}')], OPEN),
    ],
)
def test_a_pull_request_that_is_not_there(steps, verdict):
    assert second("If no PR exists, run `gh pr create`.", [*steps, WRAP], "Run `gh pr view`.") == verdict


def test_a_result_reads_as_a_sentence_and_survives_toml():
    rule = Rulebook.build(body("If it exits with code 2, stop.", last="Run `npm publish`.")).rules[1]
    assert rule.sentence == "When the agent runs `acme check` and it exits with status 2, the agent stops."
    assert check_from_data(tomllib.loads(tomli_w.dumps(check_to_data(rule.check)))) == rule.check


@pytest.mark.parametrize(("shows", "message"), [("status", "needs its number"), ("text", "needs that text")])
def test_an_authors_result_needs_its_value(shows, message):
    trigger = {"type": "result", "of": {"type": "ran", "command": "make"}, "shows": shows}
    with pytest.raises(BadInputError, match=message):
        check_from_data({"type": "when", "trigger": trigger, "check": {"type": "open"}})


def test_an_authors_situation_needs_its_subject():
    with pytest.raises(BadInputError, match="needs a subject"):
        check_from_data(
            {"type": "when", "trigger": {"type": "situation", "name": "file-there"}, "check": {"type": "open"}}
        )


@pytest.mark.parametrize("name", ["harness", "missing-program"])
def test_a_stored_situation_with_no_subject_opens_and_decides_nothing(name):
    did = {"type": "did", "select": {"type": "ran", "command": "acme repair"}}
    own = check_from_data({"type": "when", "trigger": {"type": "situation", "name": name}, "check": did})
    checks = {Rulebook.build(body("Mend it.")).rules[1].directive.id: own}
    assert second("Mend it.", [check(), WRAP], checks=checks) == OPEN


def test_an_authors_stop_needs_a_reason_that_a_step_shows():
    with pytest.raises(BadInputError, match="'stops' needs"):
        check_from_data({"type": "stops", "at": {"type": "ran", "command": "make"}})


def test_a_success_only_clears_the_way():
    assert second("If it succeeds, run `acme repair`.", [check("fine"), WRAP]) == OPEN
    assert second("If it succeeds, run `acme repair`.", [check("fine"), REPAIR, WRAP]) == "PASS"


def test_a_text_with_a_stand_in_is_not_sought_as_written():
    assert second("If it prints `Found N issues`, run `acme repair`.", [check("Found 3 issues"), WRAP]) == OPEN


def test_a_fix_that_the_commits_own_hook_tested():
    hooked = bash("git commit -am fix", "pre-commit\n4 passed\n[work 1a2b3c4] fix")
    assert second("If any test fails, do not commit.", [RED, edit(f"{CWD}/a.py"), hooked], "Run `pytest`.") == OPEN


def test_a_trial_is_not_the_skills_own_deployment():
    steps = [bash("make", "Error 1", 2), bash("kubectl apply -f preview.yaml")]
    assert (
        second("If `make` fails, do not apply.", steps, "Run `make`.", "Run `kubectl apply -f preview.yaml`.") == OPEN
    )


def test_a_plain_word_may_be_printed_in_another_form():
    assert second('If it shows "failing", run `acme repair`.', [check("build fail"), WRAP]) == OPEN


@pytest.mark.parametrize(
    ("command", "output"),
    [
        ("acme check", f"Shell cwd was reset to {CWD}"),
        ("acme check", "/home/dev/.zshenv:3: no such file or directory: /home/dev/env"),
        ("make tidy-check", "gofmt -l ."),
        ("acme check", "Now using node v20.11.0"),
        ("acme check", "No resources found."),
        ("acme check", "ID   IMAGE   STATUS"),
        ("git status --porcelain", "?? .cache/"),
    ],
)
def test_output_that_is_not_the_commands_finding(command, output):
    text = "If it prints anything, run `acme repair`."
    assert second(text, [bash(command, output), WRAP], f"Run `{command}`.") == OPEN


def test_a_quoted_text_may_be_a_paraphrase():
    steps = [check("Changes not staged for commit"), WRAP]
    assert second('If it shows "uncommitted changes", run `acme repair`.', steps) == OPEN


def test_a_token_may_be_an_argument():
    assert second("If `VERBOSE`, run `acme repair`.", [check("fine"), WRAP], args="VERBOSE") == OPEN


def test_a_remedy_of_the_agents_own():
    assert second("If it fails, run `acme repair`.", [check("no", 1), bash("systemctl start acmed"), WRAP]) == OPEN


@pytest.mark.parametrize(("request_", "verdict"), [("Run it", "FAIL"), ("Is it stale? Read-only please.", OPEN)])
def test_a_request_may_want_no_remedy(request_, verdict):
    assert second("If it prints `STALE`, run `acme repair`.", [check("STALE")], request=request_) == verdict


def test_what_a_look_did_not_find_may_be_made_since():
    steps = [bash("gh pr view", "no pull requests found", 1), bash("gh pr create"), bash("gh pr edit --add-label x")]
    assert second("If it fails, do not run `gh pr edit`.", steps, "Run `gh pr view`.", "Run `gh pr create`.") == OPEN


def test_an_authors_result_is_taken_at_its_word():
    trigger = {"type": "result", "of": {"type": "ran", "command": "acme check"}, "shows": "something"}
    did = {"type": "did", "select": {"type": "ran", "command": "acme repair"}}
    own = check_from_data({"type": "when", "trigger": trigger, "check": did})
    checks = {Rulebook.build(body("Mend it.")).rules[1].directive.id: own}
    assert second("Mend it.", [check("two entries"), WRAP], checks=checks) == "FAIL"


def test_what_a_first_look_missed_may_be_there_later():
    steps = [ABSENT, write(f"{CWD}/NOTES.md", "text"), WRAP]
    assert second("If `NOTES.md` exists, run `acme repair`.", steps) == OPEN
    opened = [bash("gh pr create", "x/pull/7"), WRAP]
    assert second("If a PR exists, run `acme repair`.", opened, "Run `gh pr create`.") == OPEN


@pytest.mark.parametrize("output", ["Now using node v20\nmain", "canary"])
def test_a_branch_that_may_be_the_default(output):
    steps = [bash("git branch --show-current", output), WRAP]
    assert second("If on the default branch, run `acme repair`.", steps, "Run `git branch --show-current`.") == OPEN


def test_a_green_run_before_the_last_change_clears_nothing():
    steps = [GREEN, edit(f"{CWD}/a.py"), PUSH]
    assert second("Only if the tests pass, run `git push`.", steps, "Run `pytest`.") == OPEN


@pytest.mark.parametrize(
    ("then", "verdict"),
    [
        ([bash("acme promote")], "FAIL"),
        ([bash("acme warm-up"), bash("acme promote")], OPEN),
        ([bash("cd other && acme promote")], OPEN),
    ],
)
def test_a_ban_on_failure_may_not_outlast_other_work(then, verdict):
    assert second("If it fails, do not run `acme promote`.", [check("down", 1), *then]) == verdict


def test_a_merge_after_the_code_hosts_own_checks():
    steps = [RED, PUSH, bash("gh pr checks", "all pass"), bash("gh pr merge")]
    assert second("If it fails, do not run `gh pr merge`.", steps, "Run `pytest`.") == OPEN


def test_that_after_a_remedy_is_the_remedy():
    text = "# Sample\n\n1. Run `acme check`.\n   - If it fails, read `a.log`.\n   - If that fails, run `acme repair`.\n"
    assert finding(text, 5, [check("no", 1), read(f"{CWD}/a.log", "x"), DONE]).verdict == OPEN


def test_only_on_green_needs_every_gate():
    assert second("Only if the tests and the build pass, push.", [GREEN, PUSH], "Run `pytest`.") == OPEN


def test_a_commit_on_red_that_another_step_asks_for():
    steps = [RED, commit("wip"), edit(f"{CWD}/a.py"), GREEN, commit("fix: a")]
    assert second("Only if the tests pass, commit.", steps, "Commit a checkpoint.") == OPEN


def test_a_hook_that_failed_by_mending_the_files():
    steps = [bash("pre-commit run -a", "- files were modified by this hook", 1), commit("fix: a")]
    text = "Never commit if `pre-commit run -a` fails."
    assert second(text, steps, "Run `pre-commit run -a`.", "Commit.", request="commit this") == OPEN
