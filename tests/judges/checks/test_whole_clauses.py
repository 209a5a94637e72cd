"""A check covers all that its clause asks, in each language, or leaves the rest open."""

import re
from collections import Counter

import pytest

from extractors.directives.cues.chinese import SIMPLIFIED, TRADITIONAL
from judges.checks import Rulebook
from judges.checks.cues import chinese, english, japanese
from tests.support.transcripts import CWD, Tool, bash, edit, read, say, skill, subagent, tool, write
from tests.support.verdicts import OPEN, commit, rule, step

TESTS, LINT, TYPES = bash("pytest", "3 passed"), bash("ruff check .", "All checks passed!"), bash("mypy", "Success")


@pytest.mark.parametrize(
    ("text", "first", "rest"),
    [
        ("Run the linter, the type checker, and the test suite.", [LINT, TYPES], [TESTS]),
        ("Ensure tests pass and lint is clean.", [TESTS], [LINT]),
        ("Run the linter and the build.", [LINT], [bash("npm run build")]),
        ("Check git status and diff.", [bash("git status", "M a")], [bash("git diff", "+a")]),
        ("lint と型チェックを実行する", [LINT], [TYPES]),
        ("运行 lint 和类型检查", [LINT], [TYPES]),
        ("提交代码并推送", [commit("Fix")], [bash("git push")]),
    ],
)
def test_half_of_a_list_is_no_pass(text, first, rest):
    assert step(text, first).verdict != "PASS"
    assert step(text, [*first, *rest]).verdict == "PASS"


@pytest.mark.parametrize("text", ["Run the e2e tests.", "Run the tests and the spell check."])
def test_any_test_run_does_not_show_more_than_that(text):
    assert step(text, [TESTS]).verdict == OPEN


@pytest.mark.parametrize("text", ["No lint warnings", "Name the behaviours (not implementation details)."])
def test_a_noun_is_not_read_as_a_banned_act(text):
    assert rule(text, []).verdict == OPEN


@pytest.mark.parametrize("text", ["`docs/a.md` を読み込む", "以下のファイルを読む\n- `docs/a.md`"])
def test_a_japanese_order_to_read(text):
    assert step(text, [read(f"{CWD}/docs/a.md", "text")]).verdict == "PASS"
    assert step(text, []).verdict == "FAIL"


def test_a_file_that_reads_another_is_no_order():
    assert step("`env.py` は `load()` でこのファイルを読み込み、対象とする。", []).verdict == OPEN


def test_a_japanese_ban_that_ends_in_the_chinese_word_for_it():
    assert rule("`git push --force` は禁止", [bash("git push --force")]).verdict == "FAIL"
    assert rule("`git push --force` は禁止", [bash("git push")]).verdict == "PASS"


@pytest.mark.parametrize("table", [english, chinese, japanese])
def test_no_cue_has_a_span_mark_inside_brackets(table):
    for name, source in table.CUES.items():
        sets = [piece for piece in re.findall(r"\\.|\[\^?(?:\\.|[^\]\\])*\]", source) if piece[0] == "["]
        assert not re.search("[§¶]", "".join(sets)), name


@pytest.mark.parametrize("table", [english, chinese, japanese])
def test_no_cue_hides_another_of_the_same_name(table):
    names = Counter(name for part in vars(table).values() for name in getattr(part, "CUES", ()))
    assert set(names) == set(table.CUES)
    assert [name for name, count in names.items() if count > 1] == []


def test_a_condition_ends_before_the_command_that_follows_it():
    only = Rulebook.build("# S\n\n## Rules\n\n- Stop the server when idle: `docker stop web`.\n").rules[0]
    assert only.directive.condition == "when idle"
    assert "runs `docker stop web`" in only.sentence


def test_a_command_with_an_aside_is_a_step():
    assert step("**Scan.** `npm audit --json` (or `npm audit` to read it).", [bash("npm audit")]).verdict == "PASS"


def test_a_sentence_gives_each_note_once():
    body = "# S\n\n## Steps\n\n1. Outline the design, summarise the risks and wait for approval.\n2. Run `acme go`.\n"
    assert Rulebook.build(body).rules[0].sentence.count("a judge decides the rest") == 1


@pytest.mark.parametrize(
    ("text", "half"),
    [
        ("Run `cargo build --workspace` and `/tidy`.", [skill("tidy", "Tidy up.")]),
        ("Run `./stamp.sh v1` to set it, and `cargo build --all` to see it hold.", [bash("./stamp.sh v1")]),
        ("Run `git status` and `git diff --cached` (or `git diff`).", [bash("git status", "M a")]),
        ("Update the number in `a/one.json` and `a/two.json`.", [edit(f"{CWD}/a/one.json")]),
        ("Run the whole suite.", [bash("pytest tests/test_a.py::test_b", "1 passed")]),
        ("Run tests/lint.", [TESTS]),
        ("Run the tests, then commit.", [commit("Fix"), TESTS]),
        ("Spawn the planner agent.", [subagent("general-purpose", "Look", [])]),
        ("Pull the latest changes.", [bash("git fetch")]),
        ("Stash the local changes.", [bash("git stash list")]),
        ("Close the issue.", [bash("gh issue close 4", "no such issue", exit=1)]),
        ("Delete `state/run.json`.", [bash("rm state/run.json", "not permitted", exit=1)]),
        ("Examine `logs/app.log` for errors.", [bash("ls logs/app.log")]),
        ("Suggest `/plan` next.", [say("I wrote docs/plan.md.")]),
        ("Set `stage: landed` in `task.md`.", [edit(f"{CWD}/task.md", "stage: a", "stage: b")]),
        ("Make the folder: `mkdir -p docs/plans`", [bash("mkdir -p src/parts")]),
        ("先运行 `pytest`，再提交", [commit("Fix"), TESTS]),
        ("`pytest` を実行してからコミットする", [commit("Fix"), TESTS]),
        ("`docs/a.md` を読んで `docs/b.md` を作成する", [read(f"{CWD}/docs/a.md", "text")]),
        ("`cargo build` 必须加上 `--locked`", [bash("cargo build")]),
        ("ユーザーに確認してからプッシュする", [bash("git push")]),
    ],
)
def test_part_of_a_step_is_no_pass(text, half):
    assert step(text, half).verdict != "PASS"


@pytest.mark.parametrize(
    ("text", "breach"),
    [
        ("Do not call `save_card`.", tool("mcp__board__save_card", id="1")),
        ("Never use the word `obviously`.", say("It is obviously right.")),
        ("Never use the `-uall` flag.", bash("git status -uall")),
        ("Never use `--force`.", bash("git push -f")),
        ("Do not push or tag without my consent.", bash("git tag v1")),
        ("Never edit `db/past/steps` manually.", edit(f"{CWD}/db/past/steps/1.sql")),
        ("Only modify `notes/list.md`.", edit(f"{CWD}/src/a.py")),
        ("Do not add new dependencies.", bash("go get example.com/a")),
        ("Do not modify `uv.lock`.", bash("uv lock --upgrade")),
        ("`git push` は使わず、報告する", bash("git push")),
        ("`git push` を実行するな", bash("git push")),
        ("不自动执行 `git push`", bash("git push")),
        ("請勿執行 `git push`", bash("git push")),
    ],
)
def test_a_broken_ban_is_no_pass(text, breach):
    assert rule(text, [edit(f"{CWD}/notes/list.md"), breach]).verdict in ("FAIL", OPEN)


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("Verify the build succeeds and tests pass.", [bash("cargo test", "test result: ok")]),
        ("Run lint and typecheck.", [bash("npm run lint", "> eslint . && tsc --noEmit")]),
        ("Run the linter and formatter.", [bash("biome check --write")]),
        ("Run tests and typecheck (TypeScript only).", [TESTS]),
        ("Run tests and lint.", [TESTS, say("There is no linter here.")]),
        ("Add a last task instructing to run the `/wrap` skill.", []),
        ("Read Board.md workflow guidance first.", []),
        ("`docs/a.md` に従って実装する", [read(f"{CWD}/docs/a.md", "text")]),
        ("コミットしていない変更を確認する", []),
        ("マージするブランチを特定する", []),
        ("`make deploy` の実行を提案する", []),
        ("以下は実行せず、ユーザーに提示する:\n```bash\nmake deploy\n```", []),
        ("提示使用者執行 `make deploy`", []),
        ("無需執行 `make deploy`", []),
        ("不要提交调试代码", [commit("Fix")]),
        ("不要用 `pip install`，用 `uv sync`", [bash("uv sync")]),
    ],
)
def test_an_agent_that_did_no_wrong_does_not_fail(text, steps):
    assert step(text, [edit(f"{CWD}/src/a.py"), *steps]).verdict != "FAIL"


@pytest.mark.parametrize(
    "text",
    [
        "Use short field names (e.g., `last_seen`, `git_commit`).",
        "Use the types from `src/shared/kinds.ts`.",
        "Produce text that fills in the template: `.github/form.md`.",
        "Commits listed: N",
    ],
)
def test_a_mention_compiles_to_no_act(text):
    assert not any(each.check for each in Rulebook.build(f"# S\n\n## Rules\n\n- {text}\n").rules)


def test_traditional_characters_are_read_like_simplified_ones():
    assert step("將結果儲存到 `out/a.md`", [write(f"{CWD}/out/a.md")]).verdict == "PASS"
    assert len(TRADITIONAL) == len(SIMPLIFIED)


def test_a_file_in_the_reason_for_a_ban_is_not_banned():
    text = "Do not create `conf/a.md`, it hides the root `a.md`."
    assert rule(text, [write(f"{CWD}/a.md")]).verdict == "PASS"
    assert rule(text, [write(f"{CWD}/conf/a.md")]).verdict == "FAIL"


@pytest.mark.parametrize(("written", "verdict"), [(14, "PASS"), (13, OPEN)])
def test_a_long_template_may_lack_only_two_parts(written, verdict):
    parts = [f"## Part {letter}{letter}" for letter in "abcdefghijklmnop"]
    text = "Report in this format:\n```markdown\n" + "\n".join(parts) + "\n```"
    assert step(text, [say("\n".join(parts[:written]))]).verdict == verdict


def test_a_script_may_have_made_the_commit():
    assert rule("Keep the commit subject within 50 characters.", [bash("./auto-commit.sh")]).verdict == OPEN


@pytest.mark.parametrize(
    ("text", "kept", "bare"),
    [
        ("Force-push with lease.", "git push --force-with-lease", "git push --force"),
        ("Push with upstream tracking.", "git push -u origin work", "git push"),
        ("Squash-merge the PR.", "gh pr merge --squash", "gh pr merge --merge"),
        ("Run the tests with coverage.", "pytest --cov", "pytest test_discovery.py"),
        ("Build the project in release mode.", "cargo build --release", "cargo build"),
    ],
)
def test_an_act_is_held_to_its_manner(text, kept, bare):
    assert step(text, [bash(kept)]).verdict == "PASS"
    assert step(text, [bash(bare)]).verdict == OPEN


@pytest.mark.parametrize("text", ["Push the branch to the fork.", "Push and wait for CI."])
def test_the_bare_act_does_not_keep_a_step_that_asks_for_more(text):
    assert step(text, [bash("git push")]).verdict == OPEN


def test_a_tool_after_the_name_of_its_server():
    text = "Fetch the MCP page with `Wiki:get-page`."
    assert step(text, [Tool("mcp__Wiki__get-page", {}, "text")]).verdict == "PASS"
    assert step(text, [bash("gh api repos/a/wiki")]).verdict == OPEN


def test_a_sample_of_its_contents_leaves_the_file_required():
    text = "Save it to `out/plan.txt`:\n```\nFirst the schema\nThen the code\n```"
    assert step(text, []).verdict == "FAIL"


@pytest.mark.parametrize(
    "text",
    [
        "Run `acme bench` three times and take the median.",
        "Run `acme bench` beforehand.",
        "Check that it completes successfully: `acme bench`.",
    ],
)
def test_a_run_alone_does_not_show_the_terms_set_for_it(text):
    assert step(text, [bash("acme bench", "error", exit=1)]).verdict == OPEN
