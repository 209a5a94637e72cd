"""Clauses that are known by the file, text or flag that they name, and everyday work in plain words."""

import pytest

from judges.checks import Rulebook
from judges.checks.language import Did, Never, Used
from tests.support.transcripts import CWD, bash, edit, read, say, tool, write
from tests.support.verdicts import DONE, OPEN, commit, findings, rule, step

PLAN = f"{CWD}/plans/a.md"


@pytest.mark.parametrize(
    ("text", "kept", "not_shown"),
    [
        ("Verify `acme.toml` exists.", bash("test -f acme.toml"), bash("echo acme.toml")),
        ("Examine `logs/app.log`.", bash("tail logs/app.log", "ok"), bash("ls logs/app.log")),
        ("Scan `docs/adr/` for earlier decisions.", bash("ls docs/adr/"), bash("ls docs")),
        (
            "Grep `conf/app.yml` for the port.",
            tool("Grep", "", pattern="port", path="conf/app.yml"),
            tool("Grep", "", pattern="conf/app.yml", path="src"),
        ),
        ("Note the total in `log/count.md`.", write(f"{CWD}/log/count.md"), read(f"{CWD}/log/count.md")),
        ("Wire the handler in src/web/routes.ts", edit(f"{CWD}/src/web/routes.ts"), edit(f"{CWD}/lib/other.ts")),
        ("Remove the entry from `acme.toml`.", edit(f"{CWD}/acme.toml"), read(f"{CWD}/acme.toml")),
        ("Delete `state/run.json`.", bash("rm state/run.json"), bash("cat state/run.json")),
        ("Set `stage: landed`.", edit(PLAN, "stage: open", "stage: landed"), edit(PLAN, "stage: landed", "stage: x")),
        ("Add a `## Rollback` section.", write(PLAN, "## Rollback\nRevert."), bash("grep '## Rollback' plans/a.md")),
        ("Add a `Closes #<n>` line.", commit("Fix it\n\nCloses #4"), say("It closes #4.")),
        ("Pass `--frozen-set`.", bash("acme sync --frozen-set"), bash("acme sync")),
        ("Call `show_page(url)`.", tool("mcp__viewer__show_page", url="u"), bash("echo show_page")),
        ("Recommend `/tidy <slug>`.", say("Next, run `/tidy carts`."), say("It is all tidy.")),
        ("Tell the user to run `make db`.", say("Please run `make db`."), say("The database is yours to make.")),
        ("Make the folder:\n```bash\nmkdir -p out/old\n```", bash("mkdir -p out/old"), bash("ls out")),
        ("Close the linked issue.", bash("gh issue close 4"), bash("gh issue view 4")),
        ("Check whether a PR already exists.", bash("gh pr list --head work"), bash("git branch")),
        ("Find the most recent tag.", bash("git describe --tags"), bash("git status")),
        ("Enter plan mode.", tool("EnterPlanMode"), say("Here is my plan.")),
    ],
)
def test_an_order_is_shown_kept_and_is_otherwise_left_open(text, kept, not_shown):
    assert step(text, [kept]).verdict == "PASS"
    assert step(text, [not_shown]).verdict == OPEN


@pytest.mark.parametrize(
    ("text", "doubtful"),
    [
        ("Do not use `xdotool` to click.", bash("xdotool click 1")),
        ("Don't call `make_client()` by hand.", write(f"{CWD}/a.py", "c = make_client(url)")),
        ("Never weaken `gen/api/`.", edit(f"{CWD}/gen/api/a.go")),
        ('Do not add "Reviewed-by" lines.', commit("Fix\n\nReviewed-by: me")),
        ('Never use the word "trivial".', say("That was trivial.")),
        ("Do not close the parent issue.", bash("gh issue close 2")),
        ("No new dependencies.", edit(f"{CWD}/package.json")),
        ("Never switch branches.", bash("git switch main")),
    ],
)
def test_a_ban_is_shown_kept_and_never_broken(text, doubtful):
    work = edit(f"{CWD}/src/a.py")
    assert rule(text, [work]).verdict == "PASS"
    assert rule(text, [work, doubtful]).verdict == OPEN


@pytest.mark.parametrize(
    "text",
    [
        "Add `@audited(level)` to every handler.",
        "Copy the wording from `docs/a.md`.",
        "Never use `xdotool`, scripts or other robots.",
        "Set `debug`.",
    ],
)
def test_what_one_sighting_cannot_settle_has_no_check(text):
    assert Rulebook.build(f"# S\n\n## Rules\n\n- {text}\n").rules[0].check is None


def test_a_command_that_the_agent_ran_itself_was_not_handed_over():
    assert step("Tell the user to run `make db`.", [bash("make db"), say("I ran `make db`.")]).verdict == OPEN


@pytest.mark.parametrize(
    ("check", "text", "verdict"),
    [(Did, "owner: ana", "PASS"), (Never, "owner: ana", "FAIL"), (Never, "nobody", "PASS")],
)
def test_an_author_can_demand_or_ban_a_text(check, text, verdict):
    body = "# S\n\n## Rules\n\n- Always say whose it is.\n"
    checks = {Rulebook.build(body).rules[0].directive.id: check(Used("owner: <name>"))}
    assert findings(body, [write(PLAN, text), DONE], checks=checks)[0][1].verdict == verdict
