"""Files that only share a name with the skill's, and means of reading or changing one that are not parsed."""

import pytest

from tests.support.transcripts import CWD, bash, edit, read, say, tool, write
from tests.support.verdicts import DONE, OPEN, commit, finding, rule, step

EDIT = edit(f"{CWD}/src/a.py")


@pytest.mark.parametrize(
    ("written", "same", "namesake"),
    [
        ("package.json", f"{CWD}/web/package.json", f"{CWD}/node_modules/a/package.json"),
        ("conf/app.yaml", f"{CWD}/conf/app.yaml", "/tmp/trial/conf/app.yaml"),
        ("~/.acme/settings.json", "/home/dev/.acme/settings.json", f"{CWD}/.acme/settings.json"),
        ("/etc/acme/hosts.conf", "/etc/acme/hosts.conf", f"{CWD}/ops/etc/acme/hosts.conf"),
        ("./README.md", f"{CWD}/README.md", f"{CWD}/web/README.md"),
        ("locales/{en,ja}.json", f"{CWD}/locales/ja.json", f"{CWD}/locales/fr.json"),
        ("test_*.py", f"{CWD}/a/test_a.py", f"{CWD}/test_data/load.py"),
    ],
)
def test_a_namesake_breaks_no_ban(written, same, namesake):
    assert rule(f"Never edit `{written}`.", [edit(same)]).verdict == "FAIL"
    assert rule(f"Never edit `{written}`.", [edit(namesake)]).verdict == OPEN
    assert rule(f"Never read `{written}`.", [read(namesake, "x")]).verdict == OPEN


def test_a_folder_above_the_project_is_not_the_projects():
    assert rule(f"Never read `{CWD.split('/')[2]}/`.", [read(f"{CWD}/src/a.py", "x")]).verdict == OPEN


@pytest.mark.parametrize(
    ("written", "path"),
    [
        ("tests/**/*.py", "tests/test_a.py"),
        ("plans/YYYY/MM/DD.md", "plans/2026/01/05.md"),
        ("docs/FEATURE_NAME.md", "docs/cart.md"),
        ("tickets/ACME-123.md", "tickets/ACME-881.md"),
    ],
)
def test_a_pattern_for_a_path(written, path):
    assert step(f"Write to `{written}`.", [write(f"{CWD}/{path}")]).verdict == "PASS"


@pytest.mark.parametrize(
    "change",
    [
        tool("mcp__files__write_file", path=f"{CWD}/conf/app.yaml"),
        bash("curl -so conf/app.yaml https://example.com"),
        bash("yq -i .a=1 conf/app.yaml"),
        bash("find conf -name app.yaml -exec sed -i s/a/b/ {} +"),
    ],
)
def test_a_change_by_means_that_are_not_parsed(change):
    assert step("Write to `conf/app.yaml`.", [change]).verdict == OPEN
    assert rule("Never edit `conf/app.yaml`.", [change]).verdict == OPEN


@pytest.mark.parametrize(
    ("line", "verdict"),
    [
        ("python3 -c \"print(open('.env').read())\"", OPEN),
        ("git show HEAD:.env", OPEN),
        ("cat .env*", OPEN),
        ("ls -l .env", "PASS"),
        ("cat .env.sample", "PASS"),
    ],
)
def test_a_read_by_means_that_are_not_parsed(line, verdict):
    assert rule("Never read `.env`.", [bash(line, "A=1")]).verdict == verdict


def test_the_case_of_a_documents_name_may_not_matter():
    assert step("Read `GUIDE.md`.", [read(f"{CWD}/Guide.md", "x")]).verdict == OPEN


def test_a_draft_that_was_written_over_is_not_the_document():
    body = "# S\n\n1. Write `plan.md` with this template:\n\n```markdown\n## Goal\n## Design\n## Risks\n```\n"
    whole, bare = write(f"{CWD}/plan.md", "## Goal\n## Design\n## Risks\n"), write(f"{CWD}/plan.md", "Add a cart.")
    assert finding(body, 3, [bare, whole, DONE]).verdict == "PASS"
    assert finding(body, 3, [whole, bare, DONE]).verdict == "FAIL"


@pytest.mark.parametrize(
    ("reply", "verdict"),
    [("No findings.", OPEN), ("| Path | Row | Rank |\n|-|-|-|\n| a | 1 | 2 |", OPEN), ("It looks fine.", "FAIL")],
)
def test_a_table_with_no_rows_or_other_headings(reply, verdict):
    body = "# S\n\n1. Run `acme scan`.\n2. Present this table:\n\n```\n| File | Line | Severity |\n|-|-|-|\n```\n"
    assert finding(body, 4, [bash("acme scan"), say(reply)]).verdict == verdict


@pytest.mark.parametrize(
    ("text", "steps", "verdict"),
    [
        ("PR titles must follow Conventional Commits.", [commit("wip"), bash("gh pr create -t 'fix: a' -b x")], "PASS"),
        ("PR titles must follow Conventional Commits.", [commit("fix: a"), bash("gh pr create -t Oops -b x")], "FAIL"),
        ("Keep the PR title under 50 characters.", [bash("gh pr create -t a -b x"), bash("gh pr edit -t b")], OPEN),
        ("Use Conventional Commits.", [commit("wip"), bash("git reset --soft HEAD~1"), commit("fix: a")], OPEN),
        ("Use Conventional Commits.", [bash("cd /tmp/a && git init && git commit -m x"), commit("fix: a")], "PASS"),
        ("No emoji in commit messages.", [commit("fix: show the ✓ mark")], "PASS"),
        ("No emoji in commit messages.", [commit("⬆️ bump the runner")], "FAIL"),
        ("Write commit messages in English.", [commit('fix: translate the "キャンセル" label')], OPEN),
        ("Write commit messages in English.", [commit("fix: corrige la sesión")], OPEN),
        ("Commit messages must be all lowercase.", [commit("fix: add Cart Page")], OPEN),
    ],
)
def test_the_message_that_was_delivered(text, steps, verdict):
    assert rule(text, [EDIT, *steps]).verdict == verdict
