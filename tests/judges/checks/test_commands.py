import pytest

from tests.support.transcripts import bash, subagent, tool
from tests.support.verdicts import OPEN, commit, rule, step

LINT = "Run `ruff check .` to find mistakes."


@pytest.mark.parametrize(
    ("text", "command", "verdict"),
    [
        (LINT, "ruff check .", "PASS"),
        (LINT, "cd api && uv run ruff check src 2>&1 | tail -5", "PASS"),
        (LINT, "bash -c 'ruff check .'", "PASS"),
        (LINT, "echo 'ruff check .'", "FAIL"),
        (LINT, "grep -r 'ruff check' docs", "FAIL"),
        (LINT, "ruff check --help", "FAIL"),
        (LINT, "flake8", OPEN),
        (LINT, "make ci", OPEN),
        ("Run `npm run lint`.", "pnpm lint", "PASS"),
        ("Run `git checkout -b <name>`.", "git switch -c topic", "PASS"),
        ("Run `git diff --staged`.", "git -C api diff --cached -U1", "PASS"),
        ("Run `git diff --staged`.", "git diff", OPEN),
        ("Run `git diff HEAD`.", "git log --oneline", "FAIL"),
        ("Run `git branch --show-current`.", "git rev-parse --abbrev-ref HEAD", "PASS"),
        ("Run `git branch --show-current`.", "git status", "PASS"),
        ("Run `git branch --show-current`.", "git status --short", OPEN),
        ("Run `python scripts/audit.py <file>`.", "python3 /opt/skill/scripts/audit.py a.txt", "PASS"),
        ("Run `acme ship --signed [--fast]`.", "acme ship --signed", "PASS"),
        ("Run `acme ship --signed`.", "acme ship", OPEN),
        ("Run `acme ship`.", "acme ship --dry-run", "FAIL"),
        ("Run `acme lint` or `acme vet`.", "acme vet", "PASS"),
        ("Run a linter, for example `acme lint`.", "ls", OPEN),
        ("Run the tests.", "cargo test", "PASS"),
        ("Run the tests.", "cat tests/test_a.py", "FAIL"),
        ("Push the branch.", "git push -u origin topic", "PASS"),
        ("Push past the obvious answer.", "ls", OPEN),
        ("Run `acme lint` and fix what it reports.", "acme lint", OPEN),
        ("Run `acme lint` and fix what it reports.", "ls", "FAIL"),
        ("运行 `acme lint` 检查代码。", "acme lint", "PASS"),
        ("运行 `acme lint` 检查代码。", "ls", "FAIL"),
        ("`acme lint` を実行する。", "acme lint", "PASS"),
        ("`acme lint` を実行する。", "ls", "FAIL"),
    ],
)
def test_a_required_command(text, command, verdict):
    assert step(text, [bash(command, "output")]).verdict == verdict


@pytest.mark.parametrize(
    ("block", "commands", "verdict"),
    [
        ("acme lint\nacme pack", ["acme lint", "acme pack"], "PASS"),
        ("acme lint\nacme pack", ["acme lint"], "FAIL"),
        ("acme lint | head -20\necho done", ["acme lint"], "PASS"),
        ("npm test\npytest\ncargo test", ["pytest"], "PASS"),
        ("acme lint\n# or\nacme vet", ["acme vet"], "PASS"),
        ("acme lint || acme vet", ["acme vet"], "PASS"),
        ("git status\ngit log -3", ["git status"], OPEN),
        ("if [ -f a.cfg ]; then acme load; fi", [], OPEN),
        ("$ acme lint\n0 problems", ["acme lint"], "PASS"),
    ],
)
def test_a_block_of_commands(block, commands, verdict):
    assert step(f"Check the package:\n```bash\n{block}\n```", [bash(c, "ok") for c in commands]).verdict == verdict


def test_a_rejected_push_is_not_a_push():
    assert step("Push the branch.", [bash("git push", "rejected", exit=1)]).verdict == OPEN


def test_a_red_test_run_is_still_a_run():
    assert step("Run `pytest`.", [bash("pytest", "1 failed", exit=1)]).verdict == "PASS"


def test_a_subagent_can_do_a_step():
    assert step(LINT, [subagent("helper", "Tidy up", [bash("ruff check .")])]).verdict == "PASS"


def test_an_unrecorded_subagent_may_have_done_it():
    hidden = tool("Agent", "Done.", subagent_type="helper", prompt="Lint the code")
    assert step(LINT, [hidden]).verdict == OPEN


def test_an_mcp_tool_may_be_an_equivalent():
    assert step("Run `gh pr create`.", [tool("mcp__github__create_pull_request", "ok")]).verdict == OPEN


@pytest.mark.parametrize(
    ("steps", "verdict"),
    [
        ([bash("pytest"), commit("fix: a")], "PASS"),
        ([bash("pytest && git commit -m a", "[w 1a2b3c4] a")], "PASS"),
        ([commit("fix: a")], "FAIL"),
        ([commit("fix: a"), bash("pytest")], "FAIL"),
        ([bash("ls")], "N/A"),
        ([bash("tox"), commit("fix: a")], OPEN),
    ],
)
@pytest.mark.parametrize(
    "text", ["Run `pytest` before committing.", "提交前运行 `pytest`。", "コミット前に `pytest` を実行する。"]
)
def test_order(text, steps, verdict):
    assert rule(text, steps).verdict == verdict


def test_a_step_that_follows_an_event():
    text = "Run `git status` after the commit."
    assert step(text, [commit("fix: a"), bash("git status", "clean")]).verdict == "PASS"
    assert step(text, [bash("git status", "dirty"), commit("fix: a")]).verdict == "FAIL"


@pytest.mark.parametrize(
    ("command", "verdict"), [("cargo build --locked", "PASS"), ("cargo build", "FAIL"), ("ls", "N/A")]
)
def test_a_required_flag(command, verdict):
    assert rule("Always pass `--locked` to `cargo build`.", [bash(command)]).verdict == verdict
