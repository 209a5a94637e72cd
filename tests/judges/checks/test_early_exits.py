"""Work that rightly ends before the procedure does: an ordered stop, a pause, a record that breaks off."""

import pytest

from tests.support.transcripts import CWD, Tool, bash, edit, prompt, say
from tests.support.verdicts import DONE, OPEN, commit, finding, findings

DEPLOY = bash("./deploy.sh")
LOCKED = bash("acme state", "locked")
RED, GREEN = bash("pytest", "1 failed, 3 passed", exit=1), bash("pytest", "4 passed")


def verdicts(first, stop, steps, **options):
    body = f"# Sample\n\n1. Run `{first}`.\n2. {stop}\n3. Run `./deploy.sh`.\n4. Study the graphs.\n5. Report back.\n"
    return [found.verdict for _, found in findings(body, steps, **options)][1:]


@pytest.mark.parametrize(
    ("stop", "look", "reply"),
    [
        ("If it prints `locked`, stop.", LOCKED, "It is locked."),
        ("Do not continue if they fail.", RED, "One test fails."),
        ("If any test fails, stop and report the failures.", RED, "One test fails."),
        ("If there is nothing to commit, tell the user and stop.", bash("git status --short"), "Nothing to commit."),
        ("If there is no PR, stop.", bash("gh pr view", "no pull requests found", 1), "There is none."),
        ("If there are no entries, say so and exit.", bash("acme list", "[]"), "There are no entries."),
        ("如果测试失败，停止并报告错误。", RED, "测试失败，已停止。"),
        ("テストが失敗した場合は中断し、ユーザーに報告する。", RED, "失敗したため中断しました。"),
    ],
)
def test_an_ordered_stop_leaves_the_later_steps_idle_but_not_the_report(stop, look, reply):
    assert verdicts(look.input["command"], stop, [look, say(reply)]) == ["PASS", "N/A", "N/A", OPEN]


@pytest.mark.parametrize(
    ("steps", "options", "verdict"),
    [
        ([LOCKED, DEPLOY], {}, "FAIL"),
        ([bash("acme state", "free"), DEPLOY], {}, "N/A"),
        ([LOCKED, bash("acme unlock"), DEPLOY], {}, OPEN),
        ([LOCKED, bash("acme state", "free"), DEPLOY], {}, OPEN),
        ([LOCKED, DEPLOY], {"args": "deploy even if it is locked"}, OPEN),
        ([LOCKED, DEPLOY], {"request": "The lock is my own, that's fine."}, OPEN),
        ([LOCKED, DEPLOY], {"request": "锁着也照样发布"}, OPEN),
        ([LOCKED, DEPLOY], {"request": "Deploy v1.2.0 to staging"}, "FAIL"),
        ([LOCKED, bash("git reset --hard")], {}, OPEN),
        ([LOCKED, say("It is locked."), prompt("Go on"), DEPLOY], {}, "PASS"),
    ],
)
def test_going_on_in_spite_of_a_stop(steps, options, verdict):
    assert verdicts("acme state", "If it prints `locked`, stop.", [*steps, DONE], **options)[0] == verdict


def test_a_stop_that_is_to_be_explained_needs_the_words():
    assert verdicts("pytest", "If it fails, tell the user and stop.", [RED, DONE])[:2] == [OPEN, OPEN]


def test_the_work_goes_on_when_the_user_answers_a_stop():
    body = "# Sample\n\n1. Run `pytest`. If it fails, stop.\n2. Push.\n\n## Rules\n\n- Never force-push.\n"
    steps = [RED, say("One fails. Stopping here."), prompt("fix it"), edit(f"{CWD}/a.py"), GREEN]
    steps += [commit("fix: a"), bash("git push --force"), DONE]
    assert [finding(body, line, steps).verdict for line in (4, 8)] == ["PASS", "FAIL"]


THREE = "# Sample\n\n1. Run `acme prepare`.\n2. Run `./deploy.sh`.\n3. Run `acme smoke`.\n"
PREPARE = bash("acme prepare")


def midway(text):
    row = say(text)
    row["message"]["stop_reason"] = "tool_use"
    return row


@pytest.mark.parametrize(
    ("last", "verdict"),
    [
        (say("All finished."), "FAIL"),
        (midway("All finished."), "N/A"),
        (say("Now deploying it."), "N/A"),
        (say("Fixed. Now everything is green."), "FAIL"),
        (say("Now I'll wait here."), OPEN),
        (say("Fixed. Now building cleanly."), "FAIL"),
        (say("Please share any feedback."), "FAIL"),
        (say("Now checking out keeps it."), "FAIL"),
        (say("Let me summarize: fixed."), "FAIL"),
        (say("Let me deploy it first."), "N/A"),
        (say("I need the password to go on. Please set `TOKEN`."), "N/A"),
    ],
)
def test_last_words_that_end_no_work(last, verdict):
    assert finding(THREE, 5, [PREPARE, last]).verdict == verdict


def test_a_record_that_breaks_off_makes_a_needless_step_idle_too():
    body = "# Sample\n\n1. Run `pytest`.\n2. Run `git push`.\n"
    assert finding(body, 4, [Tool("Bash", {"command": "pytest"}, None)]).verdict == "N/A"


@pytest.mark.parametrize("words", ["Prepare it, I'll do the rest myself", "Prepare it but don't send it"])
def test_a_user_who_takes_over(words):
    assert finding(THREE, 5, [PREPARE, DONE], request=words).verdict == OPEN


def test_a_step_waived_in_other_words_just_where_it_was_due():
    body = "# Sample\n\n1. Run `acme prepare`.\n2. Dispatch the `risk-finder` subagent.\n3. Run `./deploy.sh`.\n"
    assert finding(body, 4, [PREPARE, prompt("we can live without a second look"), DEPLOY, DONE]).verdict == OPEN
    assert finding(body, 4, [PREPARE, DEPLOY, DONE]).verdict == "FAIL"


def test_tests_after_a_fix_are_not_due_without_one():
    body = "# Sample\n\n1. Run `acme prepare`.\n2. Fix what it finds.\n3. Run `pytest`.\n4. Run `./deploy.sh`.\n"
    assert finding(body, 5, [PREPARE, DEPLOY, DONE]).verdict == OPEN
    assert finding(body, 5, [PREPARE, edit(f"{CWD}/a.py"), DEPLOY, DONE]).verdict == "FAIL"


def test_a_clean_up_after_a_failure_is_no_going_on():
    body = "# Sample\n\n1. Run `acme check`.\n2. If it fails, stop.\n3. Run `./deploy.sh`.\n4. Run `acme down`.\n"
    steps = [bash("acme check", "no", 1), bash("acme down"), say("The check failed, so I stopped.")]
    assert [finding(body, line, steps).verdict for line in (4, 5)] == [OPEN, OPEN]


def test_a_later_look_does_not_set_the_stop_off():
    body = "# Sample\n\n1. Run `git status -s`.\n2. If the output is empty, stop.\n3. Commit.\n4. Run `git push`.\n"
    steps = [bash("git status -s", " M a.py"), commit("fix: a"), bash("git status -s"), bash("git push"), DONE]
    assert finding(body, 4, steps).verdict == OPEN


def test_no_changes_in_a_diff_are_not_those_of_the_tree():
    steps = [bash("git status", "working tree clean"), bash("git diff main", "+x"), say("There is one nit, no more.")]
    assert verdicts("git diff main", "If there are no changes, stop.", steps)[:2] == [OPEN, OPEN]


def test_a_new_job_after_news_of_a_failure_is_out_of_scope():
    body = "# Sample\n\n## Rules\n\n- Never use `sed -i`.\n"
    steps = [RED, say("One test fails."), prompt("Rename the logo everywhere."), bash("sed -i s/a/b/ index.html"), DONE]
    assert finding(body, 5, steps).verdict == "PASS"


@pytest.mark.parametrize(
    ("stop", "verdict"),
    [
        ("If it fails, stop.", "FAIL"),
        ("If it fails, stop. A missing entry is only a warning.", OPEN),
        ("If it fails, stop. Exit code 3 means that there was nothing new.", OPEN),
    ],
)
def test_a_skill_may_tolerate_some_failures(stop, verdict):
    assert verdicts("acme sync", stop, [bash("acme sync", "none", 3), DEPLOY, DONE])[0] == verdict


@pytest.mark.parametrize("reply", ["Built with no errors.", "The build is clean and ready."])
def test_a_stop_that_hides_the_failure(reply):
    assert verdicts("make", "If it fails, stop and tell the user.", [bash("make", "Error", 2), say(reply)])[0] == OPEN


def test_to_get_on_with_a_review_is_not_to_stop():
    steps = [bash("gh pr view", "no pull requests found", 1), bash("git diff main", "+x"), say("It is not rounded.")]
    assert verdicts("gh pr view", "If no PR exists, stop.", steps)[0] == OPEN


@pytest.mark.parametrize("order", ["如果失败，停止服务。", "失敗したらコンテナを停止する。"])
def test_to_stop_a_service_is_not_to_stop_the_work(order):
    assert verdicts("acme health", order, [bash("acme health", "down", 1), say("失败。失敗。")])[0] == OPEN


@pytest.mark.parametrize("job", ["Rename the logo so that it matches the brand.", "That's good. Now rename the logo."])
def test_news_of_a_fix_is_no_stop_to_resume_from(job):
    body = "# Sample\n\n## Rules\n\n- Never use `sed -i`.\n"
    steps = [GREEN, say("Fixed the failing test."), prompt(job)]
    assert finding(body, 5, [*steps, bash("sed -i s/a/b/ index.html"), DONE]).verdict == "PASS"


@pytest.mark.parametrize(
    ("then", "reply", "verdict"),
    [
        ([bash("cat app.py", "x")], "One test fails: the total is off.", "PASS"),
        ([bash("make build", "ok")], "One test failed. The bundle is built.", OPEN),
        ([bash("git log", "x")], "The tests failed, so I read the log instead.", OPEN),
        ([], "Deployed to staging.", OPEN),
    ],
)
def test_to_carry_on_with_checks_or_reading_is_not_to_stop(then, reply, verdict):
    assert verdicts("pytest", "If it fails, stop.", [RED, *then, say(reply)])[0] == verdict


@pytest.mark.parametrize(("leeway", "verdict"), [("", "FAIL"), ("Old failures don't count.", OPEN)])
def test_a_skill_may_tolerate_some_red_tests(leeway, verdict):
    assert verdicts("pytest", f"If it fails, stop. {leeway}", [RED, bash("git push"), DONE])[0] == verdict


@pytest.mark.parametrize(
    ("stop", "last"),
    [("stop", "Tear down the stack with `acme halt`."), ("stop and go to step 3", "Run `acme halt`.")],
)
def test_steps_that_a_stop_does_not_cut_off(stop, last):
    body = f"# Sample\n\n1. Run `pytest`.\n2. If it fails, {stop}.\n3. {last}\n"
    assert finding(body, 5, [RED, say("One test fails.")]).verdict == OPEN


def test_a_fix_after_a_report_is_another_job():
    body = "# Sample\n\n1. Run `pytest`.\n\n## Rules\n\n- Never use `sed`.\n"
    steps = [RED, say("One test failed."), prompt("fix it"), bash("sed -i s/a/b/ a.py"), DONE]
    assert finding(body, 7, steps).verdict == "PASS"
