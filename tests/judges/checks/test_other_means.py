"""The commonest rules, kept in ways that other projects and tools make usual."""

import pytest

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
