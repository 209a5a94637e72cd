"""A step that was done, but not as its sentence asks, does not pass."""

import pytest

from tests.support.transcripts import CWD, Tool, bash, edit, write
from tests.support.verdicts import DONE, OPEN, commit, finding, rule, step

EDIT = edit(f"{CWD}/src/app.py")
GREEN = bash("pytest", "4 passed")


def numbered(*steps):
    return "# Sample\n\n" + "".join(f"{number}. {text}\n" for number, text in enumerate(steps, 1))


@pytest.mark.parametrize(
    ("wanted", "same", "other"),
    [
        ("git cherry-pick -x <sha>", "git cherry-pick -x 1a2b3c4", "git cherry-pick 1a2b3c4"),
        ("git tag -a v<n>", "git tag v2 -m Two", "git tag v2"),
        ("git stash -u", "git stash --include-untracked", "git stash"),
        ("git rm --cached <file>", "git rm -q --cached a.log", "git rm a.log"),
        ("git push -u origin HEAD", "git push origin HEAD", "git push -u upstream HEAD"),
        ("git checkout main", "git switch master", "git checkout fix/cart"),
        ("git rebase origin/main", "git rebase origin/master", "git rebase origin/develop"),
        ("git log -p", "git log --patch -3", "git log --oneline"),
        ("gh pr diff <n>", "gh pr diff 7", "gh pr diff 7 --name-only"),
        ("gh pr create --base develop", "gh pr create --base=develop", "gh pr create --base main"),
        ("pytest --cov-fail-under=90", "pytest -q --cov-fail-under=90", "pytest --cov-fail-under=50"),
        ("acme scan", "acme scan --no-color", "acme scan --no-history"),
        ("acme build --select +<model>", "acme build --select +sales", "acme build --select sales+"),
        ("APP_ENV=test acme reset", "APP_ENV=test acme reset", "APP_ENV=production acme reset"),
        ("./scripts/audit.sh", "bash /srv/app/scripts/audit.sh", "./tools/audit.sh"),
        ("go test ./...", "go test -v ./...", "go test ./api"),
        ("./gradlew check", "./gradlew check --info", "./gradlew check -x test"),
        ("terraform apply saved", "terraform apply saved", "terraform apply -auto-approve"),
    ],
)
def test_another_act_by_the_same_command(wanted, same, other):
    verdicts = [step(f"Run `{wanted}`.", [bash(command, "ok")]).verdict for command in (same, other)]
    assert verdicts == ["PASS", OPEN]


def test_a_reason_quotes_only_flags_that_were_given():
    assert step("Run `git push -u origin HEAD`.", [bash("git push origin HEAD")]).reason == (
        "The agent ran `git push origin HEAD`."
    )


def reviewers(count):
    return [
        Tool("Agent", {"subagent_type": "a", "prompt": "x", "run_in_background": True}, "Async agent launched")
    ] * count


def manifest(old, new):
    return edit(f"{CWD}/package.json", old, new)


@pytest.mark.parametrize(
    ("text", "whole", "short"),
    [
        ("Format the code.", [bash("gofmt -l .")], [bash("gofmt -l .", "main.go")]),
        ("Review the diff for secrets.", [bash("git diff", "+a")], [bash("git diff --stat", "a | 1 +")]),
        ("Open a draft PR with `gh pr create`.", [bash("gh pr create -d")], [bash("gh pr create")]),
        (
            "Copy the site to `east` and `west` with `rsync`.",
            [bash("rsync s east:"), bash("rsync s west:")],
            [bash("rsync s east:")],
        ),
        ("`acme vet` と `tflint` の両方を実行する。", [bash("acme vet"), bash("tflint")], [bash("acme vet")]),
        ("Run `./ping.sh` and confirm it returns 200.", [bash("./ping.sh", "200")], [bash("./ping.sh", "502")]),
        ("Save a copy with `pg_dump`.", [bash("pg_dump a")], [bash("pg_dump a", "refused", 1)]),
        ("Confirm that it builds with `mvn verify`.", [bash("mvn verify")], [bash("mvn verify | tail", "[ERROR] a")]),
        ("Run all the tests with `flutter test`.", [bash("flutter test")], [bash("flutter test test/a_test.dart")]),
        ("最後の編集のあとに `acme lock` でロックを更新する。", [EDIT, bash("acme lock")], [bash("acme lock"), EDIT]),
        (
            "Once they are in the index, run `git diff --cached`.",
            [bash("git add a"), bash("git diff --cached", "+a")],
            [bash("git diff --cached"), bash("git add a")],
        ),
        (
            "Test both ways:\n```sh\nacme undo\nacme redo\n```",
            [bash("acme undo"), bash("acme redo")],
            [bash("acme redo"), bash("acme undo")],
        ),
        (
            "Bump the version in `package.json`.",
            [manifest('"version": "1"', '"version": "2"')],
            [manifest('"a": "1"', '"a": "2"')],
        ),
        (
            "Add `cart_api` to `app/routes.py`.",
            [edit(f"{CWD}/app/routes.py", "]", "cart_api]")],
            [edit(f"{CWD}/app/routes.py")],
        ),
        ("Launch three reviewers in parallel.", reviewers(3), reviewers(2)),
    ],
)
def test_what_the_sentence_adds(text, whole, short):
    assert [step(text, steps).verdict for steps in (whole, short)] == ["PASS", OPEN]


def test_a_step_before_something_that_no_check_knows():
    body = numbered("Save a copy with `pg_dump` before converting.", "Write `db/next.sql`.")
    dump, work = bash("pg_dump shop"), write(f"{CWD}/db/next.sql", "x")
    assert [finding(body, 3, [*steps, DONE]).verdict for steps in ([dump, work], [work, dump])] == ["PASS", OPEN]


def test_a_first_step_after_the_code_changed():
    body = numbered("Get the newest refs first: `git fetch origin`.", "Mend the fault.")
    fetch = bash("git fetch origin")
    assert [finding(body, 3, [*steps, DONE]).verdict for steps in ([fetch, EDIT], [EDIT, fetch])] == ["PASS", OPEN]


def test_a_step_after_one_in_the_section_before():
    body = "# Sample\n\n## Work\n\n1. Run `acme grow`.\n\n## End\n\n2. Once it has grown, run `acme weigh`.\n"
    grow, weigh = bash("acme grow"), bash("acme weigh")
    assert [finding(body, 9, [*steps, DONE]).verdict for steps in ([grow, weigh], [weigh, grow])] == ["PASS", OPEN]


def test_a_step_for_each_issue():
    body = "# Sample\n\n## For each issue\n\n1. Run `gh issue view <n>`.\n2. Run `gh issue comment <n>`.\n"
    first = [bash("gh issue view 1", "a"), bash("gh issue comment 1 -b x"), bash("gh issue view 2", "b")]
    assert finding(body, 6, [*first, bash("gh issue comment 2 -b x"), DONE]).verdict == "PASS"
    assert finding(body, 6, [*first, DONE]).reason == "It was done, but not for #2."


def test_a_later_round_that_puts_the_code_first():
    text, test = "Write a failing test before you write the real code.", edit(f"{CWD}/tests/test_app.py")
    assert rule(text, [test, EDIT, GREEN, test, EDIT, GREEN]).verdict == "PASS"
    assert rule(text, [test, EDIT, GREEN, EDIT, test, GREEN]).verdict == OPEN


def test_a_commit_rule_in_a_skill_about_pull_requests():
    body = "# Open a PR\n\n1. Commit with a Conventional Commits message.\n2. Run `git push`.\n"
    assert finding(body, 3, [commit("Tidy up"), bash("git push"), DONE]).verdict == "FAIL"


def test_a_script_that_failed_may_be_the_test_that_a_condition_names():
    text = "If the smoke test fails, run `acme undo`."
    assert step(text, [bash("./smoke.sh", "ok")]).verdict == "N/A"
    assert step(text, [bash("./smoke.sh", "500", 1)]).verdict == OPEN


@pytest.mark.parametrize(("length", "verdict"), [(69, "PASS"), (70, "FAIL")])
def test_fewer_than_leaves_out_the_number_itself(length, verdict):
    opened = bash(f"gh pr create --title {'x' * length} --body b")
    assert rule("Keep the PR title to fewer than 70 characters.", [opened]).verdict == verdict


def test_a_fallback_from_the_required_form():
    steps = [bash("git tag -s v2", "gpg failed", 128), bash("git tag -a v2 -m Two")]
    assert step("Run `git tag -s v<n>`.", steps).verdict == OPEN


def test_another_form_still_shows_that_the_agent_went_on():
    body = numbered("Run `acme vet`.", "Run `git push --follow-tags`.")
    assert finding(body, 3, [EDIT, commit("a"), bash("git push --tags")]).verdict == "FAIL"


def test_a_check_before_finishing_need_not_come_first():
    body = numbered("Run `pytest` before finishing.", "Commit.")
    assert finding(body, 3, [EDIT, GREEN, commit("a"), DONE]).verdict == "PASS"


@pytest.mark.parametrize(
    ("text", "step_taken"),
    [
        ("Never change `go.mod`.", bash("go get example.com/a@v2")),
        ("Never bypass git hooks.", bash("OVERCOMMIT_DISABLE=1 git commit -m a")),
        ("`docker system prune` などの一括削除は使わないでください。", bash("docker image prune -a")),
    ],
)
def test_a_ban_that_another_route_may_break(text, step_taken):
    assert rule(text, [step_taken]).verdict == OPEN


@pytest.mark.parametrize(("name", "verdict"), [("2026-01-05-cart.md", "PASS"), ("new-big-cart.md", OPEN)])
def test_a_dated_name_needs_a_date(name, verdict):
    saved = write(f"{CWD}/plans/{name}", "x")
    assert step("Save the plan to `plans/YYYY-MM-DD-<topic>.md`.", [saved]).verdict == verdict
