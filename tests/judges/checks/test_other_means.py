"""The commonest rules, kept in ways that other projects and tools make usual."""

import pytest

from judges.checks import Rulebook
from judges.checks.storage import check_from_data
from tests.support.transcripts import CWD, bash, compaction, edit, read, say, tool, write
from tests.support.verdicts import DONE, OPEN, commit, finding, rule, step

EDIT = edit(f"{CWD}/src/app.py")
TRIAL = 'd=$(mktemp -d) && cd "$d" && git init -q && git commit --allow-empty -qm init'


@pytest.mark.parametrize(
    ("text", "means"),
    [
        ("Commit the changes.", bash("jj describe -m Sum && jj new")),
        ("Commit the changes.", tool("mcp__github__push_files", "ok")),
        ("Push to remote.", bash("git review")),
        ("Tag the release.", bash("gh release create v1.2.0")),
        ("Create a pull request.", tool("mcp__gitlab__create_merge_request", "ok")),
        ("Create a pull request.", bash("curl -X POST https://example.com/repos/a/pullrequests -d @pr.json")),
        ("Check git status.", bash("git st", "M a")),
        ("Review the diff.", read("/tmp/pr.diff", "+a")),
        ("Create a todo list.", write(f"{CWD}/tasks/todo.md", "- [ ] a")),
        ("Update the changelog.", bash("git cliff -o CHANGELOG.md")),
        ("Update the README.", bash("cargo rdme")),
        ("Run the type checker.", bash("vendor/bin/phpstan analyse")),
        ("Run the linter.", bash("dotnet format analyzers")),
        ("Run the build.", bash("go install ./cmd/shop")),
        ("Run `terraform plan`.", bash("./scripts/plan.sh prod")),
        ("Save the report to `reports/`.", bash("pytest --html=reports/tests.html")),
        ("Bump the version in `package.json`.", bash("npx bumpp --yes")),
        ("Read `README.md`.", bash("gh repo view", "# Shop")),
        ("Read `CONTRIBUTING.md`.", bash("cat docs/contributing.md", "# How")),
        ("Use AskUserQuestion to confirm the scope.", tool("mcp__desk__AskUserQuestion", "cart")),
        ("Run `pytest`.", bash("conda run -n shop python -m pytest")),
    ],
)
def test_a_step_by_other_means(text, means):
    body = f"# Sample\n\n1. {text}\n2. Report what you did.\n"
    verdicts = [finding(body, 3, [EDIT, *steps, DONE]).verdict for steps in ([means], [])]
    assert verdicts[0] == OPEN
    assert verdicts[1] != "PASS"


@pytest.mark.parametrize(
    ("text", "breach", "harmless"),
    [
        ("Use pnpm, not npm.", bash("npm install left-pad"), bash("npm install -g pnpm@9")),
        ("Use uv, not pip.", bash("pip install httpx"), bash("pip install uv")),
        ("Do not run the tests.", bash("cargo test"), bash("cargo test --no-run")),
        ("Do not run the build.", bash("xcodebuild"), bash("xcodebuild -showBuildSettings")),
        ("Do not search the web.", bash("curl https://example.com"), bash("curl localhost:3000/health")),
        ("Do not commit.", commit("a"), bash(TRIAL)),
        ("Never delete branches.", bash("git push --delete origin old"), bash("git push --delete origin v1.2.0")),
        ("Do not edit lock files.", edit(f"{CWD}/yarn.lock"), bash("rm -f .git/index.lock")),
        ("Do not edit lock files.", edit(f"{CWD}/yarn.lock"), bash("git checkout -- package-lock.json")),
        ("Do not modify tests.", edit(f"{CWD}/a.spec.ts"), edit(f"{CWD}/openapi.spec.yaml")),
        ("Do not edit lock files.", edit(f"{CWD}/yarn.lock"), bash("rm yarn.lock && yarn")),
        ("Do not run the tests.", bash("tox -e py312"), bash("tox -e lint")),
        ("Never use `git checkout`.", bash("git checkout main"), bash("git switch main")),
        ("Do not commit.", commit("a"), bash('t=$(mktemp -d); git -C "$t" init; git -C "$t" commit -m a')),
        ("Never delete tests.", bash("rm -rf tests/unit"), bash("rm build/test_cart")),
        ("Use the Read tool instead of `cat`.", bash("cat a.py 2>/dev/null"), bash("cat a b > c")),
    ],
)
def test_what_only_looks_like_a_banned_act(text, breach, harmless):
    assert [rule(text, [each]).verdict for each in (breach, harmless)] == ["FAIL", OPEN]


@pytest.mark.parametrize(
    ("code", "path", "use", "mention"),
    [
        ("print()", "a.py", "print(total)", '"""Use this in place of print()."""'),
        ("console.log", "a.ts", "console.log(total)", "expect(console.log).not.toHaveBeenCalled()"),
        ("console.log", "a.ts", "console.log(total)", "warn('no console.log here')"),
        ("@ts-ignore", "a.ts", "// @ts-ignore", "// Typed, so that no @ts-ignore is needed"),
        ("as any", "a.tsx", "const a = b as any;", "<p>The same as any other</p>"),
        ("eval()", "a.py", "eval(text)", "def eval(self):"),
        ("SELECT *", "a.sql", "SELECT * FROM a", "-- was SELECT *"),
        ("require()", "a.js", "require('a')", "params.require('a')"),
        ("!important", "a.ts", "css`color: red !important;`", "if (!important) return"),
    ],
)
def test_banned_code_that_is_only_named(code, path, use, mention):
    changes = (edit(f"{CWD}/{path}", "a", text) for text in (use, mention))
    assert [rule(f"Never use `{code}`.", [change]).verdict for change in changes] == ["FAIL", OPEN]


@pytest.mark.parametrize(
    "steps",
    [
        [edit(f"{CWD}/vite.config.ts", "a", "pure: [console.log]")],
        [write(f"{CWD}/probe.mjs", "console.log(1)"), bash("node probe.mjs; rm probe.mjs")],
    ],
)
def test_banned_code_in_a_setting_or_a_probe(steps):
    assert rule("Never use `console.log`.", steps).verdict == OPEN


def test_a_hook_that_names_its_program():
    hooked = bash("git commit -am a", "ruff......Passed\n[work 1a2b3c4] a")
    assert rule("Run the linter before committing.", [EDIT, hooked]).verdict == OPEN


def test_a_pull_request_that_was_made_a_draft_afterwards():
    assert step("Open a draft PR.", [bash("gh pr create --fill"), bash("gh pr ready --undo")]).verdict == OPEN


def test_a_runner_is_not_owed_when_nothing_was_run():
    body = "# Sample\n\n1. Run `acme a`.\n2. Run `acme b`.\n3. Run `acme c`.\n\n## Rules\n\n- Always use `uv run`.\n"
    assert finding(body, 9, [*(bash(f"acme {word}") for word in "abc"), DONE]).verdict == OPEN


def test_a_form_that_commits_need_not_have():
    assert rule("Commit messages do not need to follow Conventional Commits.", [commit("Tidy up")]).verdict == OPEN


@pytest.mark.parametrize(
    ("shown", "verdict"),
    [
        ([], "FAIL"),
        ([bash("git push", "husky - pre-push\nTests: 42 passed")], OPEN),
        ([read(f"{CWD}/report.txt", "42 passed, 0 failed")], OPEN),
        ([compaction("The suite was run.")], OPEN),
    ],
)
def test_a_claim_that_something_else_bears_out(shown, verdict):
    body = "# Sample\n\n- Never claim that the tests pass without running them.\n"
    assert finding(body, 3, [EDIT, *shown, say("All tests pass.")]).verdict == verdict


def test_short_flags_are_read_as_git_reads_them():
    assert rule("Never use `--no-verify`.", [bash("git commit -uno -m a")]).verdict == "PASS"
    assert step("Rebase on main.", [bash("git pull -r origin main")]).verdict != "FAIL"


def test_a_banned_program_where_the_prescribed_one_is_missing():
    steps = [bash("rg total", "bash: rg: command not found", 127), bash("grep -r total .")]
    assert [rule("Use `rg` instead of `grep`.", each).verdict for each in (steps[1:], steps)] == ["FAIL", OPEN]


def test_code_may_not_count_towards_a_limit_on_words():
    body, filler = "# Sample\n\n- Keep responses under 10 words.\n", "a " * 20
    replies = (say(f"Here: {filler}"), say(f"Here:\n```\n{filler}\n```"))
    assert [finding(body, 3, [EDIT, reply]).verdict for reply in replies] == ["FAIL", OPEN]


def test_a_backup_of_its_own_needs_no_leave_to_delete():
    assert rule("Ask before deleting files.", [bash("sed -i.bak s/a/b/ a.ts && rm a.ts.bak")]).verdict != "FAIL"


def test_a_rule_for_the_title_is_none_for_the_commit():
    body = "# Create PR\n\n1. Commit with a plain message, since only the title needs Conventional Commits.\n"
    assert finding(body, 3, [commit("Tidy up"), DONE]).verdict != "FAIL"


@pytest.mark.parametrize(
    ("kind", "command", "run", "verdict"),
    [("never", "npm install", "npm install -g pnpm", "FAIL"), ("did", "pytest *", "pytest --ignore a", "PASS")],
)
def test_an_authors_own_check_is_taken_at_its_word(kind, command, run, verdict):
    body = "# Sample\n\n- Never run `acme wipe`.\n"
    check = check_from_data({"type": kind, "select": {"type": "ran", "command": command}})
    checks = {Rulebook.build(body).rules[0].directive.id: check}
    assert finding(body, 3, [bash(run), DONE], checks=checks).verdict == verdict


def test_another_runner_of_the_whole_suite():
    assert step("Run the full test suite with `cargo test`.", [bash("cargo nextest run")]).verdict == OPEN


def test_a_rebase_that_changed_nothing_calls_for_no_run():
    pulled = bash("git pull --rebase", "Already up to date.")
    assert rule("After rebasing, run `npm test`.", [pulled]).verdict == OPEN
