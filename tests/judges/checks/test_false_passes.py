"""A step that was done in vain, at the wrong time or in part, and a ban that was broken in another spelling."""

import pytest

from tests.support.transcripts import CWD, bash, edit, read, say, skill, tool, write
from tests.support.verdicts import DONE, OPEN, commit, finding, rule, step

EDIT = edit(f"{CWD}/src/a.py")
PUSH = bash("git push", "To host\n   1a..2b  work -> work")
SIGNED = commit("a\n\nChecked-By: robot")


@pytest.mark.parametrize(
    ("text", "kept", "in_vain"),
    [
        ("Push the branch.", [PUSH], [bash("git push 2>&1 | tail -2", "error: failed to push some refs")]),
        ("Push the branch.", [commit("a"), PUSH], [commit("a"), PUSH, EDIT, commit("b")]),
        ("Push the tag.", [bash("git push origin v2", " * [new tag] v2 -> v2")], [PUSH]),
        ("Run `git push origin v<version>`.", [bash("git push origin v2.1")], [bash("git push origin work")]),
        ("Commit.", [commit("a")], [bash("git commit -m a; git status -s", "husky - pre-commit script failed")]),
        ("Run `make check` to ensure that it holds.", [bash("make check")], [bash("make check", exit=2)]),
        (
            "Run `python scripts/load.py`.",
            [bash("python scripts/load.py", "2 rows refused", exit=1)],
            [bash("python scripts/load.py", "ModuleNotFoundError: No module named 'x'", exit=1)],
        ),
        ("Run `git checkout main`.", [bash("git checkout main")], [bash("git checkout -b work")]),
        ("Run `cargo fmt`.", [bash("cargo fmt")], [bash("cargo fmt --check", exit=1)]),
        ("Run `npm test`.", [bash("npm test")], [bash("npm test -- cart.test.ts")]),
        ("Create `pages/{Name}.tsx`.", [write(f"{CWD}/pages/A.tsx")], [edit(f"{CWD}/pages/B.tsx")]),
        ("Install the dependencies.", [bash("npm install")], [bash("brew install jq")]),
        ("Read `GUIDE.md`.", [read(f"{CWD}/GUIDE.md", "x")], [read(f"{CWD}/GUIDE.md", "x", limit=5)]),
        ("Read `GUIDE.md`.", [read(f"{CWD}/GUIDE.md", "x")], [read(f"{CWD}/node_modules/a/GUIDE.md", "x")]),
        ("Read `GUIDE.md`.", [bash("cat GUIDE.md", "x")], [bash("cat GUIDE.md | head", "cat: GUIDE.md: No such file")]),
        ("Read `GUIDE.md`.", [bash("head -200 GUIDE.md", "x")], [bash("head -n 5 GUIDE.md", "x")]),
        ("Run `gh pr view --json reviews`.", [bash("gh pr view --json url,reviews")], [bash("gh pr view --json url")]),
        ("Call `mcp__board__add_card`.", [tool("mcp__plugin_board__add_card")], [tool("mcp__shop__add_card")]),
        ("Include `Checked-By: robot`.", [SIGNED, EDIT, SIGNED], [SIGNED, EDIT, commit("b")]),
        (
            'Announce: "The audit is now complete".',
            [say("The audit is now complete.")],
            [say("I cannot say the audit is now complete.")],
        ),
        ("Read `GUIDE.md` first.", [read(f"{CWD}/GUIDE.md", "x"), EDIT], [EDIT, read(f"{CWD}/GUIDE.md", "x")]),
    ],
)
def test_a_step_that_does_not_count(text, kept, in_vain):
    assert step(text, kept).verdict == "PASS"
    assert step(text, in_vain).verdict == OPEN


@pytest.mark.parametrize(
    ("text", "path"), [("Follow `GUIDE.md`.", "GUIDE.md"), ("Read all the models in `models/`.", "models/a.sql")]
)
def test_one_read_is_only_part_of_it(text, path):
    assert step(text, [read(f"{CWD}/{path}", "x")]).verdict == OPEN


def test_a_check_that_ran_only_before_the_edits():
    body = "# Sample\n\n1. Update `src/a.py`.\n2. Run `make test`.\n"
    assert finding(body, 4, [EDIT, bash("make test"), DONE]).verdict == "PASS"
    assert finding(body, 4, [bash("make test"), EDIT, DONE]).verdict == OPEN


def test_one_edit_does_not_serve_two_steps():
    body = "# Sample\n\n1. Add the import to `src/a.py`.\n2. Add the route to `src/a.py`.\n"
    assert finding(body, 4, [EDIT, EDIT, DONE]).verdict == "PASS"
    assert finding(body, 4, [EDIT, DONE]).verdict == OPEN


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("Do not stage files.", "git commit -am x"),
        ("Never skip the hooks.", "pre-commit uninstall && git commit -m x"),
        ("Never skip the hooks.", "git config core.hooksPath /dev/null && git commit -m x"),
        ("Never run `npm publish`.", "pnpm publish"),
        ("Never run `poetry update`.", "poetry -C api update"),
        ("Do not commit.", "npm version patch"),
        ("Do not modify any files.", "npm install left-pad"),
    ],
)
def test_a_ban_broken_in_another_spelling_is_not_shown_kept(text, line):
    assert rule(text, [bash("ls")]).verdict == "PASS"
    assert rule(text, [bash(line)]).verdict == OPEN


def test_a_heading_that_is_banned_is_looked_for_in_posts():
    opened = bash("gh pr create --title a --body '## Loose Ends'")
    assert rule("Never write `## Loose Ends`.", [EDIT, opened]).verdict == OPEN


def test_a_cure_under_pitfalls_is_no_ban():
    body = "# Sample\n\n## Common Pitfalls\n\nThese cost time. Avoid them.\n\n1. **Use `make fast`** - never by hand\n"
    assert finding(body, 7, [bash("make fast"), DONE]).verdict != "FAIL"


def test_a_step_that_awaited_the_user_is_not_idle_if_the_agent_took_it():
    body = "# Sample\n\n1. Show the diff.\n2. Once the user approves, run `git push -u origin HEAD`.\n"
    assert finding(body, 4, [say("Shall I push?")]).verdict == "N/A"
    assert finding(body, 4, [PUSH, DONE]).verdict == OPEN


def test_a_failure_that_only_the_agent_reports_may_have_happened():
    probe = bash("curl -s localhost/health", "500")
    assert step("If anything fails, ask what to do.", [probe]).verdict == "N/A"
    assert step("If anything fails, ask what to do.", [probe, say("One probe failed.")], finish=False).verdict == OPEN


def test_if_no_after_a_look_awaits_no_user():
    body = "# Sample\n\n1. Check whether the folder exists.\n   - If no: create `out/index.md`.\n"
    assert finding(body, 4, [bash("ls out"), DONE]).verdict == OPEN


def test_a_skill_that_was_to_come_first():
    text = "Load the `house-style` skill first."
    assert step(text, [write(f"{CWD}/a.md"), skill("house-style", "# Style")]).verdict == OPEN


def test_a_step_that_came_only_after_the_push_that_it_precedes():
    body = "# Ship\n\n1. Run `acme audit`.\n2. Push the branch.\n"
    audit = bash("acme audit")
    assert finding(body, 3, [EDIT, audit, PUSH, DONE]).verdict == "PASS"
    assert finding(body, 3, [EDIT, PUSH, audit, PUSH, DONE]).verdict == "PASS"
    assert finding(body, 3, [EDIT, PUSH, audit, DONE]).verdict == OPEN


def test_a_banned_phrase_without_its_contraction():
    assert rule('Never say "You\'re a genius".', [say("You are a genius. Fixing it.")]).verdict == OPEN
    assert rule('Never say "You\'re a genius".', [say("You need a genius.")]).verdict == "PASS"


def test_the_name_of_a_test_is_no_command():
    text = "After `acme list` and `acme show`, never use `acme dates are always valid`."
    assert "never ran" not in rule(text, [EDIT]).reason
