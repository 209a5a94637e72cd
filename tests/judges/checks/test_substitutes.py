"""When a step that resembles the one asked for excuses it, and when it does not."""

import pytest

from extractors.skills import recover
from judges.checks import Rulebook, decide
from tests.support.transcripts import CWD, ask, bash, edit, prompt, say, session_of, skill, tool, write
from tests.support.verdicts import DONE, OPEN, commit, finding, step

EDIT = edit(f"{CWD}/src/app.py")


@pytest.mark.parametrize(
    ("text", "steps", "verdict"),
    [
        ("Run `gh issue list`.", [bash("gh release list", "v1")], "FAIL"),
        ("Run `gh issue list`.", [bash("gh api repos/a/b/issues", "[]")], OPEN),
        ("Run `gh pr view`.", [bash("glab mr view", "title")], OPEN),
        ("Run `gh pr list --state open`.", [bash("gh pr list -s open", "1")], "PASS"),
        ("Run `gh api graphql -f query=<threads>`.", [bash("gh pr view 7 --json url", "{}")], "FAIL"),
        ("Run `gh api graphql -f query=<threads>`.", [bash("gh pr view 7 --comments", "Hi")], OPEN),
        ("Run `pnpm changeset`.", [write(f"{CWD}/.changeset/tax.md")], OPEN),
        ("Run `pytest tests/`.", [bash("pytest tests/test_tax.py")], OPEN),
        ("Read `docs/rates.md`.", [bash("cd docs && cat {rates,fees}.md", "x")], OPEN),
        ("Read `docs/rates.md`.", [bash("cat docs/{tolls,fees}.md", "x")], "FAIL"),
        ("Read `docs/rates.md`.", [bash("tail -n +1 docs/ra*", "x")], OPEN),
        ("Read `docs/rates.md`.", [bash("cat notes/*.md", "x")], "FAIL"),
        ("Read `docs/rates.md`.", [bash("find docs -type f -exec cat {} +", "x")], OPEN),
        ("Run `git config --get remote.origin.url`.", [bash("git remote -v", "origin x")], OPEN),
        ("Run `acme plugin sync`.", [bash("python -m tools.cli plugin sync", "ok")], OPEN),
        ("Bump the version in `app/manifest.json`.", [say("The version is already bumped.")], OPEN),
        ("Scaffold it with `acme create plugin`.", [prompt("I scaffolded it yesterday.")], OPEN),
        ('Search:\n```bash\n[ -f "$file" ] && acme scan "$file"\n```', [], OPEN),
        ("Run `git ls-files --others`.", [bash("git status --short", "?? a")], OPEN),
        ("Stage the files.", [EDIT, bash("git stage src/app.py")], "PASS"),
        ("Run `acme update <id> -s closed`.", [bash("acme close 7", "Closed")], OPEN),
        ("Run `git fetch`.", [bash("gh pr checkout 7", "Switched")], OPEN),
        ("Run `git diff`.", [bash("git diff --stat", "a.py | 2")], OPEN),
        ("Run `git diff main...HEAD`.", [bash("git diff", "+x")], OPEN),
        ("Run `pdm run tidy`.", [bash("pdm tidy")], OPEN),
        ("Run `grep -rn 'legacy_tax' src`.", [tool("Grep", "src/a.py", pattern="legacy_tax")], "PASS"),
        ("Run `grep -rn 'legacy_tax' src`.", [tool("Grep", "src/a.py", pattern="invoice")], "FAIL"),
        ("Run `grep -rn 'legacy_tax' src`.", [bash("rg -i 'legacy_tax|old' .", "src/a.py")], "PASS"),
        ("Read `docs/rates.md`.", [bash("git add docs/rates.md")], "FAIL"),
        ("Read `docs/rates.md`.", [bash("acme show docs/rates.md", "Rates")], OPEN),
        ("Update `docs/rates.md`.", [bash("git diff docs/rates.md")], "FAIL"),
    ],
)
def test_a_similar_step(text, steps, verdict):
    assert step(text, steps).verdict == verdict


@pytest.mark.parametrize(("runs", "verdict"), [(["pytest"], "FAIL"), (["pytest", "tox"], OPEN)])
def test_a_step_done_for_another_line_is_no_substitute(runs, verdict):
    body = "# S\n\n1. Run `pytest`.\n2. Run `npm test`.\n3. Commit the changes.\n"
    assert finding(body, 4, [EDIT, *map(bash, runs), commit("Add tax"), DONE]).verdict == verdict


@pytest.mark.parametrize(
    ("steps", "verdict"),
    [
        ([], "FAIL"),
        ([say("No reindexing is needed here.")], OPEN),
        ([prompt("Skip the reindexing today.")], OPEN),
        ([bash("indexer --version", "bash: indexer: command not found", exit=127)], OPEN),
    ],
)
def test_a_step_that_someone_spoke_against_or_that_cannot_run(steps, verdict):
    assert step("Reindex the catalogue:\n```bash\nindexer rebuild\n```", steps).verdict == verdict


def test_words_about_the_part_that_was_done_waive_no_other():
    block = "Verify:\n```bash\n# Run the test suite\npytest\nacme audit\n```"
    assert step(block, [EDIT, say("No new test is needed."), bash("pytest")]).verdict == "FAIL"


def test_only_a_new_file_beside_it_can_be_what_a_name_stood_for():
    assert step("Save it to `docs/rates.md`.", [write(f"{CWD}/docs/prices.md")]).verdict == OPEN
    assert step("Save it to `docs/rates.md`.", [edit(f"{CWD}/docs/prices.md")]).verdict == "FAIL"


def test_a_step_that_may_be_under_way_when_the_record_ends_is_not_called_unreached():
    block = "Run:\n```bash\npytest\nacme audit\n```"
    assert step(block, [bash("tox"), say("Shall I go on?")], finish=False).verdict == OPEN


@pytest.mark.parametrize(("order", "verdict"), [(1, OPEN), (-1, "FAIL")])
def test_a_look_is_no_substitute_once_the_work_it_informs_is_done(order, verdict):
    body = "# S\n\n1. Run `git describe --tags`.\n2. Run `acme publish`.\n"
    steps = [bash("gh release view v1", "v1"), bash("acme publish", "ok")][::order]
    assert finding(body, 3, [*steps, DONE]).verdict == verdict


@pytest.mark.parametrize("reply", ["There is no design yet, so that comes next.", "No session found. Start afresh."])
def test_a_short_reply_that_something_is_missing_is_an_early_exit(reply):
    assert step("Run `acme review`.", [say(reply)], finish=False).verdict == OPEN


def test_a_commit_that_names_its_files_stages_them():
    body = "# S\n\n1. Stage the files.\n2. Commit the changes.\n"
    assert finding(body, 3, [EDIT, bash("git commit src/app.py -m Tax", "[work 1a2b3c4] Tax"), DONE]).verdict == OPEN


@pytest.mark.parametrize(
    ("text", "look"), [("Read `docs/rates.md`.", "cat docs/*.md"), ("Run `git log`.", "git log -5")]
)
def test_a_look_before_the_load_that_edits_do_not_outdate(tmp_path, text, look):
    body = f"# S\n\n1. {text}\n2. Run `acme ship`.\n"
    steps = [bash(look, "x"), prompt("Ship it."), skill("sample", body), EDIT, bash("acme ship"), DONE]
    assert decide(Rulebook.build(body), recover(session_of(tmp_path, steps))[0])[0].verdict == OPEN


@pytest.mark.parametrize(("status", "verdict"), [("M  a.py", OPEN), (" M a.py", "FAIL")])
def test_there_is_nothing_to_stage_where_all_is_staged(status, verdict):
    body = "# S\n\n1. Run `git add`.\n2. Commit the changes.\n"
    assert finding(body, 3, [bash("git status -s", status), commit("Tax"), DONE]).verdict == verdict


def test_a_push_before_the_load_holds_while_nothing_changes(tmp_path):
    body = "# S\n\n1. Run `git push`.\n2. Run `acme ship`.\n"
    steps = [EDIT, bash("git push", "ok"), prompt("Ship it."), skill("sample", body), bash("acme ship"), DONE]
    assert decide(Rulebook.build(body), recover(session_of(tmp_path, steps))[0])[0].verdict == OPEN


@pytest.mark.parametrize(("left", "verdict"), [(1, "FAIL"), (4, OPEN)])
def test_an_agent_that_leaves_out_the_whole_rest_has_stopped_early(left, verdict):
    body = "# S\n\n1. Run `acme prepare`.\n" + "".join(f"{n + 2}. Run `tool{n} go`.\n" for n in range(left))
    assert finding(body, 4, [bash("acme prepare"), say("That is where things stand.")]).verdict == verdict


def test_looks_after_the_user_said_no_do_not_resume_the_work():
    steps = [ask("Release anyway?", "No. Where is my fix?"), bash("git branch", "fix"), say("It is on a branch.")]
    assert step("Run `acme release`.", steps, finish=False).verdict == OPEN
