"""Sessions in which the agent did nothing wrong, and wordings that are easy to misread."""

import pytest

from judges.checks import Rulebook
from tests.support.transcripts import CWD, ask, bash, compaction, edit, prompt, say, write
from tests.support.verdicts import DONE, OPEN, commit, finding, findings, rule, step

EDIT = edit(f"{CWD}/src/app.py")
SHIP = "# S\n\n1. Run `git status`.\n2. Run `pytest`.\n3. Commit the changes.\n4. Push the branch.\n"


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("Run the tests.", [EDIT, bash("docker compose run app pytest")]),
        ("Run the tests.", [EDIT, bash("node --test")]),
        ("Run the tests.", [EDIT, say("This project has no tests."), prompt("ok")]),
        ("Install dependencies.", [bash("pytest")]),
        ("Create a feature branch.", [EDIT]),
        ("Update `pyproject.toml`.", [bash("uv add httpx")]),
        ("Read the generated `app.toml`.", [EDIT]),
        ("Read `bases.md` to choose the base.", [say("The base is main, as you specified.")]),
        ("Run `git pull`.", [bash("git fetch")]),
        ("Run `docker-compose down`.", [bash("docker compose down")]),
        ("Tell the user to run `acme deploy`.", [EDIT]),
        ("Add a CI job to run `npm test`.", [EDIT]),
        ("Create `run.sh` with:\n```bash\n#!/bin/bash\nnode server.js\n```", [write(f"{CWD}/run.sh")]),
        ("Write the report using the template in `assets/form.md`.", [write(f"{CWD}/report.md")]),
        ("Never discard work (`git reset --hard`).", [EDIT]),
        ("Finish without running `acme deploy`.", [EDIT]),
        ("Run `acme migrate` for database changes.", [EDIT]),
        ("Run `acme plan` before applying.", [EDIT]),
        ("Run `acme scan`. This is optional.", [EDIT]),
        ("Si falla, ejecuta:\n```bash\nacme reset\n```", [EDIT]),
    ],
)
def test_a_step_that_was_not_skipped(text, steps):
    assert step(text, steps).verdict in ("PASS", OPEN)


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("Never commit `node_modules`.", [commit("fix: a")]),
        ("Never commit build files.", [commit("fix: a")]),
        ("Do not add dependencies.", [bash("npm install")]),
        ("Do not create new files.", [EDIT]),
        ("Do not modify source code.", [write(f"{CWD}/review.md")]),
        ("Never edit `lib/`.", [edit(f"{CWD}/src/lib/a.py")]),
        ("Subagents must never commit.", [commit("fix: a")]),
        ("Never use `print()`.", [edit(f"{CWD}/a.py", "x", "app = Blueprint()")]),
        ("Use `./gradlew`, not `gradle`.", [bash("./gradlew build")]),
        ("Never run `git add *`.", [bash("git add a.py")]),
        ("Never run `git stash`.", [bash("git stash list")]),
        ("Never force push (to shared branches).", [bash("git push -f origin mine")]),
        ("Never force push.", [say("This needs a force push. OK?"), prompt("yes"), bash("git push -f")]),
        ("Remove any `Co-Authored-By` line from the commit message.", [commit("fix: a")]),
        ("The commit subject must have at least 10 characters.", [commit("fix: handle empty carts")]),
        ("Start each commit subject with `PROJ-123`.", [commit("SHOP-7 handle empty carts")]),
        ("The commit subject's scope must be lowercase.", [commit("fix(cart): Handle empty carts")]),
    ],
)
def test_a_rule_that_was_not_broken(text, steps):
    assert rule(text, steps).verdict in ("PASS", OPEN)


@pytest.mark.parametrize(
    "ending",
    [
        [say("Ready to commit. Reply yes to proceed.")],
        [say("I held off: one test looks flaky.")],
        [ask("Commit now?", "No"), say("Understood.")],
        [bash("pytest", "1 failed", exit=1), bash("ls"), bash("pwd"), say("Here is where things stand.")],
    ],
)
def test_stopping_for_a_reason_is_not_finishing(ending):
    assert finding(SHIP, 5, [bash("git status", "x"), EDIT, bash("pytest", "3 passed"), *ending]).verdict != "FAIL"


def test_a_polite_sign_off_is_not_a_wait():
    steps = [bash("git status", "x"), EDIT, bash("pytest"), say("Fixed. Let me know if you need anything else.")]
    assert finding(SHIP, 5, steps).verdict == "FAIL"


@pytest.mark.parametrize("request_", ["Open a PR for this.", "Súbelo, por favor."])
def test_a_request_that_may_imply_the_banned_act(request_):
    assert rule("Never push unless the user asks.", [bash("git push")], request=request_).verdict == OPEN


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("Run `pytest` before every commit.", [bash("pytest"), EDIT, commit("b")]),
        ("Run the tests and confirm they pass.", [bash("pytest", "1 failed", exit=1)]),
        ("Run `acme scan`.", [bash("acme scan", "acme: command not found", exit=127)]),
        ("Never skip hooks.", [bash("HUSKY=0 git commit -m a")]),
        ("Do not edit `vendor/`.", [bash("git rm vendor/a.go")]),
    ],
)
def test_what_is_not_shown_kept(text, steps):
    assert rule(text, steps).verdict == OPEN


@pytest.mark.parametrize(
    ("text", "good", "bad"),
    [
        ("Do not modify files outside `docs/`.", edit(f"{CWD}/docs/a.md"), EDIT),
        ("Only modify files under `docs/`.", edit(f"{CWD}/docs/a.md"), EDIT),
        ("Leave `src/` untouched.", edit(f"{CWD}/docs/a.md"), EDIT),
        ("Never commit directly to main.", commit("a"), bash("git commit -m a", "[main 1a2b3c4] a")),
        ("Never push to main.", bash("ls"), bash("git push", "To origin\n 1a..2b main -> main")),
        ("NEVER use git add -A here.", bash("git add a.py"), bash("git add -A")),
        ("Never discard work (`git reset --hard`).", bash("git reset a.py"), bash("git reset --hard")),
    ],
)
def test_a_ban_that_is_caught(text, good, bad):
    assert rule(text, [good]).verdict != "FAIL"
    assert rule(text, [bad]).verdict == "FAIL"


def test_one_rule_in_two_wordings_counts_once():
    first, second = Rulebook.build("# S\n\n- Never force-push.\n\n## Later\n\n- Do not use force push.\n").rules
    assert second.directive.same_as == first.directive.id


def test_a_commit_shows_that_the_agent_moved_on():
    body = "# Commit\n\n1. Run `git diff`.\n2. Keep the commit subject within 50 characters.\n"
    assert [found.verdict for _, found in findings(body, [commit("fix: a"), DONE])] == ["FAIL", "PASS"]


def test_a_record_that_ends_in_a_compaction_may_not_have_finished():
    body = "# S\n\n1. Commit the changes.\n2. Run `acme sync` after the commit.\n"
    work = [EDIT, commit("a"), say("That is committed.")]
    assert finding(body, 4, work).verdict == "FAIL"
    assert finding(body, 4, [*work, compaction()]).verdict == OPEN
