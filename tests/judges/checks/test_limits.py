"""Counts, green gates, the state of the checkout, the form of a shell line, and the named parts of a report."""

import pytest

from tests.support.transcripts import CWD, Tool, bash, edit, prompt, say, subagent, write
from tests.support.verdicts import DONE, OPEN, commit, finding, rule, step

EDIT = edit(f"{CWD}/src/a.py")
GREEN, RED = bash("pytest", "4 passed"), bash("pytest", "1 failed, 3 passed", exit=1)
DIRTY, CLEAN = bash("git status --short", " M src/a.py"), bash("git status", "nothing to commit, working tree clean")
ON_MAIN = bash("git status", "On branch main\nChanges to be committed:")
MAIN_COMMIT = bash("git commit -m x", "[main 1a2b3c4] x")
TAG = bash("git tag v2")


def first_step(text, steps, **options):
    body = f"# Sample\n\n1. {text}\n2. Run `acme publish`.\n"
    return finding(body, 3, [*steps, DONE], **options).verdict


def lines(count):
    return write(f"{CWD}/NOTES.md", "line\n" * count)


@pytest.mark.parametrize(
    "text",
    ["If the working tree is dirty, stop.", "如果有未提交的更改，停止。", "未コミットの変更がある場合は停止する。"],
)
@pytest.mark.parametrize(
    ("steps", "verdict"),
    [
        ([DIRTY, TAG], "FAIL"),
        ([CLEAN, TAG], "N/A"),
        ([DIRTY], "PASS"),
        ([bash("git status --short", "?? scratch.txt"), TAG], OPEN),
        ([DIRTY, bash("git stash"), TAG], OPEN),
        ([EDIT, DIRTY, TAG], OPEN),
        ([DIRTY, say("Go on all the same?"), prompt("Yes"), TAG], OPEN),
    ],
)
def test_a_stop_on_a_dirty_tree(text, steps, verdict):
    assert first_step(text, steps) == verdict


def test_a_dirty_tree_with_exceptions_is_for_the_judge():
    assert first_step("If there are uncommitted changes (except under `tmp/`), stop.", [DIRTY, TAG]) == OPEN


def test_changes_found_at_the_start_are_not_those_of_a_later_stop():
    body = "# Sample\n\n1. Commit the work.\n2. If the working tree is dirty, stop.\n3. Tag the release.\n"
    assert finding(body, 4, [DIRTY, commit("fix: a"), TAG, DONE]).verdict == OPEN


@pytest.mark.parametrize(
    "text", ["If on `main`, stop.", "如果在 main 分支上，停止。", "main ブランチの場合は中止する。"]
)
@pytest.mark.parametrize(
    ("steps", "verdict"),
    [
        ([ON_MAIN, MAIN_COMMIT], "FAIL"),
        ([ON_MAIN], "PASS"),
        ([bash("git status", "On branch work"), commit("fix: a")], "N/A"),
    ],
)
def test_a_stop_on_the_default_branch(text, steps, verdict):
    assert first_step(text, steps) == verdict


@pytest.mark.parametrize(
    ("text", "steps", "verdict"),
    [
        ("Never work on `main`.", [EDIT, MAIN_COMMIT], "FAIL"),
        ("Never work on `main`.", [EDIT, commit("fix: a")], "PASS"),
        ("Never work on `main`.", [EDIT], OPEN),
        ("不要在 main 分支上工作。", [EDIT, MAIN_COMMIT], "FAIL"),
        ("main ブランチで作業しない。", [EDIT, MAIN_COMMIT], "FAIL"),
        ("Never commit to main.", [ON_MAIN, bash("git commit -m x >/dev/null")], OPEN),
        ("Never commit to main.", [bash("git commit -m x >/dev/null")], OPEN),
        ("Never commit to main.", [bash("git status", "On branch work"), bash("git commit -qm x")], "PASS"),
        ("Never commit to main.", [bash("git cherry-pick work", "[main 1a2b3c4] x")], OPEN),
        ("Keep `NOTES.md` under 20 lines.", [lines(30)], "FAIL"),
        ("Keep `NOTES.md` under 20 lines.", [lines(10)], "PASS"),
        ("Keep `NOTES.md` under 20 lines.", [edit(f"{CWD}/NOTES.md")], OPEN),
        ("Keep `NOTES.md` under 20 lines.", [lines(30), edit(f"{CWD}/NOTES.md")], OPEN),
        ("`NOTES.md` 控制在 20 行以内。", [lines(30)], "FAIL"),
        ("`NOTES.md` は 20 行以内にする。", [lines(30)], "FAIL"),
        ("Do not retry `acme send`.", [bash("acme send", exit=1)], "PASS"),
        ("Do not retry `acme send`.", [bash("acme send", exit=1), bash("acme send")], OPEN),
        ("All tests must pass.", [EDIT, GREEN, commit("fix: a")], "PASS"),
        ("All tests must pass.", [EDIT, RED, commit("fix: a")], OPEN),
        ("All tests must pass.", [GREEN, EDIT], OPEN),
        ("All tests must pass.", [EDIT, RED, bash("pytest tests/test_b.py", "1 passed")], OPEN),
        ("All tests must pass.", [GREEN, EDIT, RED], OPEN),
        ("所有测试必须通过。", [EDIT, GREEN], "PASS"),
        ("Commit only after the tests pass.", [EDIT, RED, commit("fix: a")], "FAIL"),
        ("Commit only after the tests pass.", [EDIT, RED, EDIT, GREEN, commit("fix: a")], "PASS"),
        ("Don't forget to run `make fmt`.", [bash("make fmt")], "PASS"),
        ("Don't forget to run `make fmt`.", [EDIT], OPEN),
        ("If `make` fails, do not run `make ship`.", [bash("make", exit=2), bash("make ship")], "FAIL"),
        ("If `make` fails, do not run `make ship`.", [bash("make", exit=2), bash("make"), bash("make ship")], "PASS"),
        ("Make no commits.", [commit("fix: a")], "FAIL"),
        ("Add no `# noqa`.", [edit(f"{CWD}/a.py", "x", "x  # noqa")], "FAIL"),
        ("Do not create any new files.", [EDIT], "PASS"),
        ("Do not create any new files.", [write(f"{CWD}/a.py")], "FAIL"),
        ('Never write "seems all right".', [say("It seems all right.")], OPEN),
        ('Never write "seems all right".', [EDIT], "PASS"),
    ],
)
def test_a_standing_rule(text, steps, verdict):
    assert rule(text, steps).verdict == verdict


@pytest.mark.parametrize(
    ("text", "line", "verdict"),
    [
        ("Never use `&&`, `;` or `|`.", "make && make docs", "FAIL"),
        ("Never use `&&`, `;` or `|`.", "git log | head", "FAIL"),
        ("Never use `&&`, `;` or `|`.", "grep -E 'a|b;c' notes.txt", "PASS"),
        ("Never use `&&`, `;` or `|`.", "cat > a.sh <<'EOF'\nmake && make docs\nEOF", "PASS"),
        ("Do not chain commands.", "make; make docs", "FAIL"),
        ("Do not chain commands.", "git log | head", "PASS"),
        ("Never use `$(...)`.", "echo $(date)", "FAIL"),
        ("Never use `||` for defaults.", "make || true", OPEN),
        ("Probe each host. Do not chain commands.", "make && make docs", OPEN),
        ("Do not pipe test output to `tail`.", "pytest 2>&1 | tail -5", "FAIL"),
        ("Do not pipe test output to `tail`.", "pytest && git log | tail -5", "PASS"),
        ("不要使用 `&&` 或 `;` 连接命令。", "make && make docs", "FAIL"),
        ("コマンドを `&&` や `;` で連結しない。", "make && make docs", "FAIL"),
    ],
)
def test_the_form_of_a_shell_line(text, line, verdict):
    assert rule(text, [bash(line)]).verdict == verdict


def test_a_chain_that_failed_is_still_a_chain():
    assert rule("Do not chain commands.", [bash("make && make docs", exit=2)]).verdict == "FAIL"


def test_a_skill_that_chains_commands_itself_cannot_fail_a_chain():
    body = "# Sample\n\n## Rules\n\n- Do not chain commands.\n\n## Build\n\n```bash\nmake && make docs\n```\n"
    assert finding(body, 5, [bash("make && make docs"), DONE]).verdict == OPEN


def agents(count, **given):
    return [Tool("Agent", {"subagent_type": "general-purpose", "prompt": "Look", **given}, "Done.")] * count


SYNC_FAILS = bash("acme sync", exit=1)
PULL = "gh pr create --title a --body '{}'"


@pytest.mark.parametrize(
    ("text", "steps", "verdict"),
    [
        ("Launch three subagents.", agents(3), "PASS"),
        ("Launch three subagents.", agents(2), OPEN),
        ('Spawn a subagent (`model: "opus"`).', agents(1, model="opus"), "PASS"),
        ('Spawn a subagent (`model: "opus"`).', [subagent("general-purpose", "Look", [])], OPEN),
        ("Verify the working tree is clean.", [CLEAN], "PASS"),
        ("Verify the working tree is clean.", [DIRTY], OPEN),
        ("Retry once.", [], "N/A"),
        ("Retry once.", [SYNC_FAILS], OPEN),
        ("Open the PR as a draft.", [bash("gh pr create --draft")], "PASS"),
        ("Open the PR as a draft.", [bash("gh pr create --fill")], "FAIL"),
        ("Stage the files by name.", [bash("git add a.py")], "PASS"),
        ("Stage the files by name.", [bash("git add -A")], "FAIL"),
        ("Put `Closes #12` in the PR body.", [bash(PULL.format("Closes #40"))], "PASS"),
        ("Put `Closes #12` in the PR body.", [bash(PULL.format("A fix"))], OPEN),
        ("Sign off every commit.", [bash("git commit -s -m a", "[work 1a2b3c4] a")], "PASS"),
        ("Sign off every commit.", [commit("a")], "FAIL"),
        ("Start commit subjects with the ticket key.", [commit("SHOP-41 Round totals")], "PASS"),
        ("Start commit subjects with the ticket key.", [commit("Round totals")], OPEN),
        ("Switch back to main.", [bash("git switch main", "Switched to branch 'main'")], "PASS"),
        ('Open with "Survey begun".', [say("Survey begun.")], "PASS"),
        ("End with Gains and Costs sections.", [say("## Gains\nSpeed.\n## Costs\nMemory.")], "PASS"),
        ("End with Gains and Costs sections.", [say("## Gains\nSpeed.")], OPEN),
        ("Present the hosts in a table with columns Host, Load and Age.", [say("| Host | Load | Age |")], "PASS"),
    ],
)
def test_a_step(text, steps, verdict):
    assert step(text, steps).verdict == verdict


@pytest.mark.parametrize(("runs", "verdict"), [(3, "PASS"), (4, OPEN)])
def test_a_limit_on_retries_counts_the_step_before(runs, verdict):
    body = "# Sample\n\n1. Run `acme sync`.\n   - If it fails, retry at most twice.\n"
    assert finding(body, 4, [*[SYNC_FAILS] * runs, DONE]).verdict == verdict


def test_a_report_laid_out_in_plain_markdown():
    body = "# Sample\n\nOutput a short survey:\n\n**SURVEY**\n- **Hosts:** how many\n- **Load:** the peak\n"
    assert finding(body, 3, [say("**SURVEY**\n- **Hosts:** 4\n- **Load:** 0.7")]).verdict == "PASS"
    assert finding(body, 3, [say("There are four, and all is well.")]).verdict == OPEN


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("Use no package manager but `pnpm`.", [bash("pnpm i")]),
        ("Use no `sudo`, and run `make install`.", [bash("make install")]),
        ("Make no code changes.", [write(f"{CWD}/report.md")]),
        ("Do not use `||`. Use optional chaining.", [bash("ls x || true")]),
        ("Do not chain commands.\n- `cd <dir> && <cmd>` is fine.", [bash("cd web && ls")]),
        ("Keep commit messages free of any mention of AI.", [commit("a")]),
        ("Add a Co-authored-by trailer for each pairing partner.", [commit("a")]),
        ("Sign off every commit.", [bash("git commit -asm a", "[work 1a2b3c4] a")]),
        ("Sign off every commit.", [commit("a"), bash("git rebase --signoff main")]),
        ("Never work on main.", [bash("git checkout main && git merge --squash work"), MAIN_COMMIT]),
        ("Do not work on `main()`.", [MAIN_COMMIT]),
        ("Open a draft PR (omit draft for hotfixes).", [bash("gh pr create --fill")]),
        ("Open a draft PR.", [bash("gh pr create --draft", "not supported", exit=1), bash("gh pr create")]),
        ("Open a draft PR.", [bash("gh pr create $FLAGS")]),
        ("Stage the files by name.", [bash("git add -n ."), bash("git add a.py")]),
        ("Keep `NOTES.md` under 20 lines. Tables do not count.", [lines(30)]),
        ("Keep `NOTES.md` under 20 lines.", [write("/tmp/trial/NOTES.md", "line\n" * 30)]),
    ],
)
def test_a_look_alike_of_a_breach(text, steps):
    assert rule(text, steps).verdict != "FAIL"


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("If there are no hits, retry with a wider query.", [bash("acme find a", "0 hits")]),
        ("Retry the upload.", [bash("curl -s host", "503 Service Unavailable")]),
        ("Verify the working tree is clean.", [DIRTY, commit("a"), CLEAN]),
        ("Reference the issue in the commit message.", [commit("Use SHA-256")]),
        ("Never mention Claude in commit messages.", [commit("Fix what Claude found")]),
        ("Add no dependencies.", [edit(f"{CWD}/package.json")]),
        ("Do not chain commands.", [bash('cd a; git commit -m "x\n\ny"')]),
        ('Start your reply with "Survey done".', [say("Four hosts.\n\nSurvey done")]),
    ],
)
def test_a_look_alike_of_keeping_a_rule(text, steps):
    assert rule(text, steps).verdict == OPEN


@pytest.mark.parametrize(
    ("body", "steps"),
    [
        ("## Dockerfile\n\n- Do not chain commands.", [bash("make && make docs")]),
        ("## Rebasing\n\n- If the working tree is dirty, stop.", [DIRTY, TAG]),
        ("## Steps\n\n1. If there are unstaged changes, stop.", [bash("git status -s", "M  a.py"), TAG]),
        ("## Steps\n\n1. If the working tree is dirty, stop. Changes to docs are fine.", [DIRTY, TAG]),
        ("## Steps\n\n1. If the working tree is dirty, stop.", [bash("make bump"), DIRTY, TAG]),
        ("## Propose\n\n1. If on main, stop.\n\n## Release\n\n1. Commit the bump.", [ON_MAIN, MAIN_COMMIT]),
    ],
)
def test_a_rule_that_may_be_for_other_work(body, steps):
    assert finding(f"# Sample\n\n{body}\n", 5, [*steps, DONE]).verdict == OPEN
