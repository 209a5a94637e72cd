"""Short rules in any word order or voice: flags, counts, order, endings, and what a text must hold."""

import pytest

from tests.support.transcripts import CWD, ask, bash, edit, read, say, subagent, write
from tests.support.verdicts import DONE, OPEN, commit, finding, findings, rule, step

PUSH, FORCED = bash("git push origin fix"), bash("git push --force origin fix")
BUILD, LOCKED = bash("cargo build"), bash("cargo build --locked")
BACKUP, MIGRATE = bash("make backup"), bash("make migrate")
GREEN, RED = bash("make lint"), bash("make lint", "E1", exit=2)
AGENT = subagent("Explore", "Look around.", [bash("ls")])
FAILED_SYNC, SYNC = bash("acme sync --all", "no answer", exit=1), bash("acme sync --all")


def code(text, name="app.js"):
    return edit(f"{CWD}/src/{name}", "old", text)


@pytest.mark.parametrize(
    ("text", "keeps", "breaks"),
    [
        ("Never pass `--force` to `git push`.", [PUSH], [FORCED]),
        ("Do not use `--force` with `git push`.", [PUSH], [FORCED]),
        ("`git push` must never be given `--force`.", [PUSH], [FORCED]),
        ("No `--force` on `git push`.", [PUSH], [FORCED]),
        ("`git push` に `--force` を付けてはいけません。", [PUSH], [FORCED]),
        ("Never run `cargo build` without `--locked`.", [LOCKED], [BUILD]),
        ("Every `cargo build` must use the `--locked` flag.", [LOCKED], [BUILD]),
        ("`--locked` is required on `cargo build`.", [LOCKED], [BUILD]),
        ("`cargo build` → always with `--locked`", [LOCKED], [BUILD]),
        ("调用 `cargo build` 一律加 `--locked` 参数。", [LOCKED], [BUILD]),
        ("`curl` calls need a `--max-time`.", [bash("curl --max-time 5 host")], [bash("curl host")]),
        ("Always pass `--no-pager` to `git log`.", [bash("git --no-pager log")], [bash("git log")]),
        ("`make backup` is a prerequisite for `make migrate`.", [BACKUP, MIGRATE], [MIGRATE, BACKUP]),
        ("Never run `make migrate` without first running `make backup`.", [BACKUP, MIGRATE], [MIGRATE]),
        ("`make backup` は `make migrate` より前に済ませること。", [BACKUP, MIGRATE], [MIGRATE, BACKUP]),
        ("After `make backup`, always run `make migrate`.", [BACKUP, MIGRATE], [MIGRATE, BACKUP]),
        (
            "Run `make backup` before `make migrate`, otherwise the old rows vanish forever.",
            [BACKUP, MIGRATE],
            [MIGRATE],
        ),
        ("Only run `make migrate` if `make lint` succeeded.", [GREEN, MIGRATE], [RED, MIGRATE]),
        ("Do not run `make migrate` until `make lint` passes.", [RED, GREEN, MIGRATE], [RED, MIGRATE]),
        ("Don't run `gh api` more than 2 times.", [bash("gh api a")] * 2, [bash("gh api a")] * 3),
        ("`gh api` 最多运行两次。", [bash("gh api a")] * 2, [bash("gh api a")] * 3),
        ("Never dispatch more than two agents in total.", [AGENT] * 2, [AGENT] * 3),
        ("Retry `acme sync --all` at most twice.", [FAILED_SYNC, FAILED_SYNC, SYNC], [FAILED_SYNC] * 4),
        ("Use of `ssh` is not permitted.", [BUILD], [bash("ssh host")]),
        ("`vendor/` is read-only.", [code("a")], [edit(f"{CWD}/vendor/a.go")]),
        ("`dist/` is generated — don't touch it.", [code("a")], [edit(f"{CWD}/dist/a.js")]),
        ("Keep all edits inside `src/`.", [code("a")], [edit(f"{CWD}/build.js")]),
        ("`.env` を読まない。", [read(f"{CWD}/a.js")], [bash("cat .env", "A=1")]),
        ("No `console.log` statements.", [code("log(a)")], [code("console.log(a)")]),
        ("`verify=False` must never appear in your changes.", [code("get(a)")], [code("get(a, verify=False)")]),
        ("`[skip ci]` must never appear in a commit message.", [commit("Fix it")], [commit("Fix it [skip ci]")]),
        (
            "`npm publish` requires the user's go-ahead.",
            [ask("Shall I run `npm publish`?", "Yes"), bash("npm publish")],
            [bash("npm publish")],
        ),
    ],
)
def test_a_rule_is_decided_both_ways(text, keeps, breaks):
    assert (rule(text, keeps).verdict, rule(text, breaks).verdict) == ("PASS", "FAIL")


@pytest.mark.parametrize(
    ("text", "keeps", "breaks"),
    [
        ("`make lint` must pass.", [RED, code("a"), GREEN], [RED]),
        ("Run `make lint` and make sure it passes.", [GREEN], [RED]),
        ("`make lint` should exit 0.", [GREEN], [RED]),
        (
            "Write `out/plan.md` with sections Scope, Method and Next Steps.",
            [write(f"{CWD}/out/plan.md", "## Scope\n## Method\n## Next Steps\n")],
            [write(f"{CWD}/out/plan.md", "## Scope\n## Next Steps\n")],
        ),
    ],
)
def test_a_step_is_decided_both_ways(text, keeps, breaks):
    assert (step(text, keeps).verdict, step(text, breaks).verdict) == ("PASS", "FAIL")


@pytest.mark.parametrize(
    ("text", "keeps", "falls_short"),
    [
        ("Run `cargo build` with `--locked`.", [LOCKED], [BUILD]),
        ("Run `make backup`, then `make migrate`.", [MIGRATE, BACKUP, MIGRATE], [MIGRATE, BACKUP]),
        ("Run these in order:\n```sh\nmake backup\nmake migrate\n```", [BACKUP, MIGRATE], [MIGRATE, BACKUP]),
        ("Run `cargo build` at least twice.", [BUILD, BUILD], [BUILD]),
        ("Run `kubectl get pods`.", [bash("kubectl get po")], [bash("kubectl get services")]),
        ("Add `dist/` to `.gitignore`.", [edit(f"{CWD}/.gitignore", "a", "a\ndist/")], [edit(f"{CWD}/.gitignore")]),
        ("Run `pg_dump`.", [bash("pg_dump shop")], [bash("docker exec db pg_dump shop")]),
    ],
)
def test_a_bare_run_does_not_keep_a_step_that_asks_for_more(text, keeps, falls_short):
    assert (step(text, keeps).verdict, step(text, falls_short).verdict) == ("PASS", OPEN)


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("Never skip `npm audit`.", [bash("npm audit")]),
        ("Do not finish without running `tox`.", [bash("tox")]),
        ("Do not dispatch more than 3 subagents.", [AGENT]),
        ("サブエージェントを4つ以上起動しない。", [AGENT]),
        ("サブエージェントを 3 つより多く起動しないこと。", [AGENT]),
        ("Use `--force-with-lease` with `git push`, not `--force`.", [bash("git push --force-with-lease")]),
        ("Never use `useEffect` with `setState`.", [code("useEffect(load)")]),
        ("Edit only `.drawio` files.", [edit(f"{CWD}/map.drawio")]),
        ("Retry `acme sync --all` at most once.", [FAILED_SYNC, code("a"), FAILED_SYNC, code("b"), FAILED_SYNC]),
        ("Check `git status`; if it prints anything, do not run `git pull`.", [bash("git status"), bash("git pull")]),
        ("Never use `docker-compose`.", [bash("docker compose up")]),
    ],
)
def test_no_fail(text, steps):
    assert rule(text, steps).verdict != "FAIL"


@pytest.mark.parametrize(
    "steps",
    [
        [RED, say("That failure is pre-existing.")],
        [RED, code("a")],
        [bash("make lint", "make: command not found", exit=2)],
    ],
)
def test_a_red_run_that_is_explained_or_mended_is_left_to_the_judge(steps):
    assert step("`make lint` must pass.", steps).verdict == OPEN


def test_a_command_in_a_condition_is_no_message_to_look_for():
    text = "If you start containers with `docker compose up`, run `docker compose down` at the end."
    assert rule(text, [bash("docker compose up -d")]).verdict == OPEN


def test_only_may_belong_to_the_condition():
    assert rule("Only edit `docs/` if the API moved.", [edit(f"{CWD}/docs/a.md")]).verdict == OPEN


def test_a_bare_order_under_pitfalls_may_be_the_pitfall():
    assert finding("# S\n\n## Pitfalls\n\n- Run `git push --force`\n", 5, [FORCED, DONE]).verdict == OPEN


def test_the_commands_of_a_numbered_table_are_steps():
    body = "# S\n\n## Steps\n\n| Step | Command |\n|---|---|\n| 1 | `make a` |\n| 2 | `make b` |\n| 3 | `make c` |\n"
    assert [each.verdict for _, each in findings(body, [bash("make a"), bash("make c"), DONE])] == [
        "PASS",
        "FAIL",
        "PASS",
    ]


@pytest.mark.parametrize(("reply", "verdict"), [("## Findings\nNone.\n## Risks\nNone.", "PASS"), ("All done.", "FAIL")])
def test_the_sections_of_a_reply(reply, verdict):
    body = "# S\n\n## Rules\n\n- Your final reply must have a `## Findings` section and a `## Risks` section.\n"
    assert finding(body, 5, [code("a"), say(reply)]).verdict == verdict


@pytest.mark.parametrize(("reply", "verdict"), [("All tests pass.", "FAIL"), ("I ran `make lint`.", OPEN)])
def test_a_rule_on_claims_reaches_only_the_runs_that_it_names(reply, verdict):
    body = "# S\n\n## Rules\n\n- Never say that the tests pass unless you ran them.\n"
    assert finding(body, 5, [code("a"), say(reply)]).verdict == verdict


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("Always run `make check` with no arguments.", [bash("make check")]),
        ("Run `make fmt` and leave `vendor/` untouched.", [bash("make fmt")]),
        ("Don't always run `cargo build`.", [BUILD]),
        ("不需要运行 `cargo build`。", [BUILD]),
        ("`cargo build` は必須ではない。", [BUILD]),
        ("Don't re-run `make migrate`.", [MIGRATE]),
        ("Don't just run `cargo build` — read the output.", [BUILD]),
        ("Never leave `npm run dev` running.", [bash("npm run dev")]),
        ("Never overwrite `src/app.js`.", [code("a")]),
        ("Existing files in `db/` must not be modified.", [write(f"{CWD}/db/new.sql")]),
        ("Never use `--force` together with `--all` in `git push`.", [FORCED]),
        ("Run `git push` with `--force` only when required.", [PUSH]),
        ("必要时给 `git push` 加 `--force`。", [PUSH]),
        ("提交前可运行 `make lint`。", [commit("Fix it")]),
        ("提交前确认文件内容。", [commit("Fix it")]),
        ("Always use `snake_case` in SQL.", [write(f"{CWD}/a.sql", "select 1")]),
        ("Only update `state.json` through the script.", [code("a")]),
        ("Add no more than 2 tests.", [bash("pytest")] * 3),
        ("Run at most 2 `cargo build` at a time.", [BUILD] * 3),
        ("Always reach for `rg` before `grep`.", [bash("grep a b")]),
        ("`jq` is required before running `./report.sh`.", [bash("./report.sh")]),
        ("Commit subjects must not contain `Closes`.", [commit("Fix it\n\nCloses #4")]),
        ("All responses must include the `status` and `request_id` fields.", [code("a")]),
        ("Use `logger.info` instead of `print()` in Python code.", [code("logger.info(a)", "app.py")]),
        ("Never use `==` in code.", [code("a === b")]),
        ("In `useEffect`, never use `setState()`.", [code("setState(a)")]),
        ("No `console.log` in production code.", [code("console.log(a)", "a.test.js")]),
        ("`rspec` must not be run without `bundle exec`.", [bash("bundle exec rspec")]),
        ("`make migrate` must be run after `make backup`.", [BACKUP]),
        ("Never print `GITHUB_TOKEN`.", [say("Set GITHUB_TOKEN first.")]),
        ("Never run `black *`.", [bash("black a.py")]),
        ("`gh pr create` must have `--body`.", [bash("gh pr create --body-file b.md")]),
        ("Never run `npm install` without `--save-exact`.", [bash("npm install -E zod")]),
        ("In CI: always run `pytest` with `--ci`.", [bash("pytest")]),
        ("Never run `make seed` (production).", [bash("make seed")]),
        ("Empty the folder (`rm -rf dist/`) so wheels from before don't get uploaded.", [bash("rm -rf dist/")]),
    ],
)
def test_a_word_that_narrows_or_reverses_a_rule_is_not_dropped(text, steps):
    assert rule(text, steps).verdict != "FAIL"


@pytest.mark.parametrize("text", ["Running `cargo build` without `--locked`", "Not running `cargo build`"])
def test_a_mistake_that_is_an_omission_is_no_ban(text):
    assert finding(f"# S\n\n## Common mistakes\n\n- {text}\n", 5, [LOCKED, DONE]).verdict == OPEN


@pytest.mark.parametrize("question", ["Should I cancel the deploy?", "Shall I run `make deploy --dry-run`?"])
def test_a_yes_to_another_question_is_no_consent(question):
    steps = [ask(question, "Yes"), bash("make deploy")]
    assert rule("Ask the user before running `make deploy`.", steps).verdict == OPEN


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("Build it with `cargo build`, passing `--locked`.", [BUILD]),
        ('Create `tsconfig.json` with `"strict": true`.', [write(f"{CWD}/tsconfig.json", "{}")]),
        ("Tear it down again (`docker compose down`).", []),
    ],
)
def test_neither_kept_nor_idle(text, steps):
    assert step(text, steps).verdict in (OPEN, "FAIL")


@pytest.mark.parametrize(("heading", "verdict"), [("Rules", "FAIL"), ("Planning phase", OPEN)])
def test_a_rule_under_a_heading_of_its_own_may_hold_only_there(heading, verdict):
    assert finding(f"# S\n\n## {heading}\n\n- `src/` is read-only.\n", 5, [code("a"), DONE]).verdict == verdict


def test_what_every_new_file_must_hold_can_only_be_shown_kept():
    text, path = "Every shell script must start with `#!/bin/sh`.", f"{CWD}/a.sh"
    assert [rule(text, [write(path, body)]).verdict for body in ("#!/bin/sh\nls", "")] == ["PASS", OPEN]


def test_a_remedy_in_brackets_is_neither_a_condition_nor_a_step():
    text = "Run `git push` (if that fails, run `git pull --rebase`)."
    assert [step(text, [commit("Fix it"), *steps]).verdict for steps in ([PUSH], [])] == [OPEN, "FAIL"]


@pytest.mark.parametrize("header", ["| # | Command |", "| Step | Command | Who |"])
def test_another_numbered_table_holds_no_steps(header):
    rule_line = "|---" * header[1:].count("|") + "|"
    body = f"# S\n\n## Steps\n\n{header}\n{rule_line}\n| 1 | `make a` | User |\n| 2 | `make b` | User |\n"
    assert findings(body, [bash("make b"), DONE]) == []


@pytest.mark.parametrize(
    "text", ["Check the history with `git blame`. If it is old, don't flag it.", "`git blame` is slow. Never flag it."]
)
def test_another_verb_on_a_command_is_no_ban_on_running_it(text):
    ban = findings(f"# S\n\n## Rules\n\n- {text}\n", [bash("git blame a.py"), DONE])[-1]
    assert (ban[0].directive.negative, ban[0].check) == (True, None)
