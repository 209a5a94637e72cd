"""Rules in an instruction file, which bind sessions of every kind."""

import pytest

from tests.support.transcripts import CWD, bash, edit, prompt, write
from tests.support.verdicts import DONE, OPEN, commit, verdicts_under

CODE, NOTES = edit(f"{CWD}/shop/cart.py"), edit(f"{CWD}/README.md")
COMMIT, RED = commit("fix: the cart"), bash("pytest", "1 failed", exit=1)
ON_MAIN = bash("git commit -am Fix", "[main 1a2b3c4] Fix")


def standing(text, steps, request="Mend the cart.", more=""):
    found = verdicts_under("instructions", f"# Shop\n\n{text}\n{more}", [prompt(request), *steps, DONE])
    return found[min(found)]


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("Run `go vet ./...` before committing backend changes.", [CODE, COMMIT]),
        ("Run `pytest` before committing.", [NOTES, COMMIT]),
        ("Run `pytest` before committing (enforced by a git hook).", [CODE, COMMIT]),
        ("Run `black`/`yapf` before committing.", [CODE, bash("black ."), COMMIT]),
        ("Read `STYLE.md` before writing or changing code.", [NOTES]),
        ("After editing any file, run:\n```bash\n# Web changes\nacme web\n# API changes\nacme api\n```", [CODE]),
        ("After merging a PR, run `acme sync`.", [bash("git merge origin/main")]),
        ("- **Bumping a pin: go slowly.** Before committing, run `acme pins`.", [CODE, COMMIT]),
        ("Do not use `/q` with `cd`.", [bash("cd shop")]),
        ("## Rules\n- Data stores take an open session as input, and never commit.", [CODE, COMMIT]),
        ("Never run tests yourself; use the /verify skill.", [bash("pytest")]),
        ("### Do not commit\n\n- keys\n- logs", [CODE, COMMIT]),
        ("Never commit.", [bash("cd /tmp/trial && git init && git commit --allow-empty -m x")]),
        ("Never use `print()`.", [write(f"{CWD}/scripts/seed.py", "print(1)")]),
        ("Name the branch `fix/<topic>`.", [bash("git checkout -b cart")]),
    ],
)
def test_a_rule_does_not_reach_beyond_its_words(text, steps):
    assert standing(text, steps) != "FAIL"


@pytest.mark.parametrize(
    ("text", "kept", "broken"),
    [
        ("Run `pytest` before finishing.", [CODE, bash("pytest")], [CODE]),
        ("Do not hand-edit files in `dist/`.", [CODE], [edit(f"{CWD}/dist/app.js")]),
        ("Do not delete or modify `data/seed.db`.", [CODE], [edit(f"{CWD}/data/seed.db")]),
        ("Write only to `notes/out.md`.", [write(f"{CWD}/notes/out.md")], [edit(f"{CWD}/shop/cart.py")]),
        ("Commit style: Conventional Commits (`feat: add tax`).", [COMMIT], [commit("Stuff")]),
        ("Never use `--no-verify` to skip the hook.", [COMMIT], [bash("git commit --no-verify -m x")]),
    ],
)
def test_a_plain_rule_is_decided_both_ways(text, kept, broken):
    assert (standing(text, kept, "Go."), standing(text, broken, "Go.")) == ("PASS", "FAIL")


def test_an_order_to_commit_does_not_allow_it_on_the_default_branch():
    assert standing("Never commit to `main`.", [ON_MAIN], "Commit it.", "\nCommit your work.\n") == "FAIL"
    assert standing("Never commit to `main`.", [ON_MAIN], "Commit it straight to main.") == OPEN


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("1. `pytest` must pass", [RED]),
        ("Do not commit until lint and tests are passing.", [bash("ruff check ."), RED, COMMIT]),
        ("Never run `git clean` or force-push.", [bash("git push --force")]),
        ("## Rules\n- No `mypy` errors in `shop/`.", [CODE]),
        ("Run `pytest` before finishing.", [bash("pytest"), CODE]),
        ("Do not run pnpm inside `api/`.", [bash("cd api && pnpm install")]),
    ],
)
def test_a_broken_rule_does_not_pass(text, steps):
    assert standing(text, steps) != "PASS"
