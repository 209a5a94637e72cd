"""Wordings that look like a step for every run and are none, so that leaving them out is no FAIL."""

import pytest

from judges.checks import Rulebook
from tests.support.transcripts import CWD, bash, edit, prompt, say, subagent, tool, write
from tests.support.verdicts import DONE, OPEN, commit, finding, findings, rule, step

EDIT = edit(f"{CWD}/src/app.py")


def verdicts_on(text, numbered):
    """On a section that stands amid steps which the agent all did."""
    titles = [f"Step {number}" for number in range(1, 5)] if numbered else ["Begin", "Survey", "Work", "End"]
    orders = ["Run `acme open`.", text, "Run `acme apply`.", "Run `acme close`."]
    body = "# S\n\n" + "\n\n".join(f"## {title}\n\n{order}" for title, order in zip(titles, orders, strict=True))
    steps = [bash("acme open"), EDIT, bash("acme apply"), bash("acme close"), DONE]
    return [found.verdict for _, found in findings(body, steps)][1:-2]


@pytest.mark.parametrize("numbered", [False, True])
def test_a_plain_order_there_does_fail(numbered):
    assert verdicts_on("Call `acme index` now.", numbered) == ["FAIL"]


@pytest.mark.parametrize(
    "text",
    [
        "Read `docs/sql.md` before custom queries.",
        'For every section, ask: "What could go wrong in this part?"',
        "Before writing anything, ask what the page needs to say.",
        "Use `acme bisect run` for regression bugs.",
        "Use `acme refresh env` after another person changes it.",
        "Run all `acme` and `beta` commands through the proxy.",
        "Minimize the time between the first lock and commit.",
        "Use the dates and commit timestamps to decide.",
        "The work is pre-approved (fix, commit, push), so go on.",
        "Always create new commits.",
        "Fix any failures, then push.",
        "Use AskUserQuestion for anything you cannot work out.",
        "Run the full pass with coverage checks.",
        "Then tell the user:\n\n1. Run `acme sync`.\n2. Push the branch.",
        "Subagent prompt:\n\n1. Run `acme sync`.\n2. Push the branch.",
        "- **plan** -> Run `acme plan`\n- **review** -> Run `acme review`",
        "- Menus or keys: add steps to `src/ui/smoke.rs`",
        "Run the hook:\n```bash\n# .husky/pre-commit\nacme lint\n```",
        "Have it reviewed. The subagent should:\n\n1. Read `docs/review.md`.\n2. Run `acme sync`.",
        "### Next steps\n\n1. Run `acme sync`.\n2. Push the branch.",
        "Use a subagent for large codebases.",
        "Watch it:\n```bash\ndocker compose logs -f web\n```",
        '**Response:**\n```json\n{"id": 1, "name": "a", "state": "up"}\n```',
        "Report:\n\n1. The number of files.\n2. Push result.",
        "Give the user this to run later:\n```bash\nacme sync\n```",
        "Change to the `template/` directory.",
        "- **Size S**: Run `acme plan --light`.\n- **Size M**: Run `acme plan`.",
        "### Lint fixer agent\n\n1. Run `acme sync`.\n2. Push the branch.",
        "Known culprits:\n\n- Run `acme purge` before editing files.",
        "Register new models in `app/db/session.py`.",
        "### Allowed actions\n\n- Write `docs/notes.md`",
        "Based on findings, check more sources:\n\n- Run `acme hooks`\n- Run `acme reminders`",
        "Read the fixture file for the module named in `panel.py`.",
        "元に戻るには `acme exit` を実行する。",
        "Clean up:\n```bash\nrm -rf scratch\n```",
        "### Alpha server\n\n```bash\nacme add alpha\n```",
        "### Run the synthesis when needed\n\nRun `acme sync`.",
        "### Step 2F: Repair the tunnel\n\nRun `acme sync`.",
    ],
)
@pytest.mark.parametrize("numbered", [False, True])
def test_no_fail(text, numbered):
    assert "FAIL" not in verdicts_on(text, numbered)


@pytest.mark.parametrize(
    "text", ["Goals may change. Update `GOALS.md`.", "Load `docs/craft.md` for a visual question."]
)
def test_an_order_outside_a_procedure_that_its_words_tie_to_a_case(text):
    assert "FAIL" not in verdicts_on(text, numbered=False)


@pytest.mark.parametrize("text", ["**Never:** commit, push", "**Never do:** commit, push", "**禁止**：提交代码"])
def test_a_list_after_a_forbidding_label_is_banned_and_not_demanded(text):
    assert rule(text, [EDIT, commit("Add tax")]).verdict == "FAIL"
    assert rule(text, [EDIT]).verdict == "PASS"


@pytest.mark.parametrize("command", ["make unit", "pytest tests/unit"])
def test_a_command_in_brackets_says_what_the_first_does(command):
    assert step("Run `make unit` (`pytest tests/unit`).", [EDIT, bash(command)]).verdict == "PASS"


def test_a_block_with_a_command_for_each_language():
    block = "Run the audit:\n```bash\n# Node.js\nnpm audit\n# Python\npip-audit\n```"
    assert step(block, [bash("npm audit")]).verdict == "PASS"


def test_the_user_calls_the_work_off():
    steps = [EDIT, say("Go on?"), prompt("Stop, I must ask the team."), say("All right.")]
    body = "# S\n\n1. Run `acme prepare`.\n2. Run `acme seal`.\n3. Stage the files.\n"
    assert finding(body, 4, [bash("acme prepare"), bash("git add a"), *steps]).verdict == OPEN


def test_doing_a_step_does_not_show_that_it_was_approved():
    assert step("Once confirmed:\n```bash\nacme apply --all\n```", [bash("acme apply --all")]).verdict == OPEN


def test_one_commit_does_not_show_one_for_each():
    assert step("Commit each fix separately.", [EDIT, commit("Fix both")]).verdict == OPEN


def test_another_harness_s_search_tool():
    assert step("Call the `grep_search` tool.", [tool("Grep", "a.py", pattern="x")]).verdict == OPEN


def test_a_section_on_conflicts_is_for_when_there_are_some():
    rules = Rulebook.build("# S\n\n## Schema conflicts\n\n1. Run `acme regenerate`.\n2. Run `acme check`.\n").rules
    assert "a FAIL only if it says" in rules[0].sentence


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("After any schema change, run `make models` before running tests.", "pytest"),
        ("Always use `--paginate` on `gh api` calls that return lists.", "gh api user"),
        ("Do not include style remarks (that is a job for linters — `ruff`, `black`).", "ruff check ."),
        ("Only use `--fix` with `knip` after the setup is complete.", "knip"),
        ("Stage files by name (prefer specific files over `git add -A`).", "git add -A"),
        ("**Do NOT stage:**\n  - build output\n  - logs", "git add src"),
        ("Note `acme ps` (not `acme list`) is the source of truth.", "acme list"),
        ("The file `app.toml` holds the user's settings. Ask the user before editing.", "ls"),
    ],
)
def test_a_standing_rule_for_some_occasions(text, command):
    assert rule(text, [EDIT, bash(command, "ok")]).verdict == OPEN


def test_a_block_that_ends_with_the_very_act_it_comes_before():
    block = "Note the commit before rebasing:\n```bash\ngit rev-parse HEAD\ngit rebase main\n```"
    assert step(block, [bash("git rev-parse HEAD", "1a2b"), bash("git rebase main", "ok")]).verdict == "PASS"


def test_the_code_before_a_change_is_no_order_of_steps():
    assert step("変更前のコードは `acme diff` で確認してください。", [EDIT, bash("acme diff")]).verdict == "PASS"


@pytest.mark.parametrize(
    "text",
    [
        "Group commits by their conventional commit prefixes.",
        "コミットメッセージのタイトル行は10文字以内を目安にする。",
    ],
)
def test_no_rule_for_the_agent_s_own_messages(text):
    assert rule(text, [EDIT, commit("Added tax to every order")]).verdict == OPEN


@pytest.mark.parametrize(("agent", "verdict"), [("code-checker", "FAIL"), ("Explore", "PASS")])
def test_a_ban_on_one_subagent(agent, verdict):
    assert rule("Do not spawn the `code-checker` agent.", [subagent(agent, "Look.", [bash("ls")])]).verdict == verdict


def test_a_phrase_that_is_banned_only_on_its_own():
    assert (
        rule('Never say "study this topic more" without a link.', [say("Study this topic more: x.org")]).verdict == OPEN
    )


@pytest.mark.parametrize(
    ("heading", "text"),
    [
        ("Rules", "If the publish workflow fails, tell the user."),
        ("Error handling", "Wrap every error with its context."),
        ("Enter Plan Mode", "Think the change through."),
        ("Interactive mode", "Explain each choice."),
    ],
)
def test_a_condition_that_the_record_cannot_rule_out(heading, text):
    assert finding(f"# S\n\n## {heading}\n\n- {text}\n", 5, [EDIT, bash("git push", "ok"), DONE]).verdict == OPEN


@pytest.mark.parametrize(("log", "verdict"), [("tests\tfail\t1m", OPEN), ("tests\tpass\t1m", "N/A")])
def test_a_failure_that_only_the_code_host_shows(log, verdict):
    steps = [bash("gh pr checks 7 | cat", log), EDIT, bash("pytest", "3 passed")]
    assert rule("If tests fail, find the cause.", steps).verdict == verdict


def test_a_sentence_under_a_forbidding_heading_does_not_turn_its_list_into_orders():
    body = "# S\n\n## Forbidden actions\n\nThe hook blocks these:\n- Write to `app/`\n- Run `acme wipe`\n"
    assert [finding(body, 7, [bash(command), DONE]).verdict for command in ("ls", "acme wipe")] == ["PASS", "FAIL"]


def test_a_line_that_says_where_a_value_is_read_from():
    assert "FAIL" not in verdicts_on("- **Server**: Read from `api/package.json` at start", numbered=False)


def test_a_numbered_menu_is_no_procedure():
    body = "# Stack\n\nDo whatever the user asks:\n\n1. Run `acme logs`.\n2. Run `acme down`.\n3. Run `acme wipe`.\n"
    assert finding(body, 7, [bash("acme logs", "fine"), DONE]).verdict == OPEN


@pytest.mark.parametrize(("opening", "verdict"), [("How we tune the code.", OPEN), ("How we ship the code.", "FAIL")])
def test_a_chapter_on_releasing_binds_only_a_skill_that_is_about_it(opening, verdict):
    body = f"# Guide\n\n{opening}\n\n## Release\n\n1. Run `acme bench`.\n2. Run `acme cut`.\n"
    assert finding(body, 8, [bash("acme bench", "fine"), DONE]).verdict == verdict


def test_a_project_may_need_no_scaffold():
    assert step("Scaffold it by running `acme new plugin`.", []).verdict == OPEN


@pytest.mark.parametrize(
    ("text", "steps", "request_"),
    [
        ("Run `pnpm audit`.", [], "I have no network today."),
        ("Run `pnpm audit`.", [say("No package changed, so the audit is out of scope.")], "Go ahead."),
        ("Run `npm test`.", [], "The suite just finished over here. Cut it."),
        ("Run `gh release create <tag>`.", [bash("gh release view v1", "title: v1")], "Go ahead."),
    ],
)
def test_a_step_that_had_no_point_this_time(text, steps, request_):
    assert step(text, []).verdict == "FAIL"
    assert step(text, steps, request=request_).verdict == OPEN


@pytest.mark.parametrize(("changed", "verdict"), [("docs/why.md", OPEN), ("src/a.rs", "FAIL")])
def test_a_linter_has_nothing_to_say_of_notes(changed, verdict):
    body = "# S\n\n## Steps\n\n1. Implement the request.\n2. Run `cargo clippy`.\n"
    assert finding(body, 6, [write(f"{CWD}/{changed}", "text"), DONE]).verdict == verdict


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("Run `acme scan` before first commit.", [bash("git commit -m a", "[work 1a2b3c4] a")]),
        ("Run hooks before commit - `acme install` sets this up.", [bash("git commit -m a", "[work 1a2b3c4] a")]),
        ("Always pass `--repo` to `gh`.", [bash("gh auth status")]),
        ("Always use `--raw` for headers: `acme token --raw`.", [bash("acme token")]),
        ("Look for: `load()` instead of `load_checked()`", [edit(f"{CWD}/a.py", "load()", "load_checked()")]),
        ("Ask these three questions before writing anything.", [edit(f"{CWD}/a.py")]),
    ],
)
def test_a_rule_is_held_within_its_words(text, steps):
    assert rule(text, steps).verdict != "FAIL"


def test_a_new_file_of_an_unknown_kind_is_no_code():
    assert rule("Never modify source code.", [write(f"{CWD}/guides/first.walk")]).verdict == OPEN
    assert rule("Never modify source code.", [write(f"{CWD}/src/first.py")]).verdict == "FAIL"
    assert rule("Never modify source code.", [bash("sed -i s/a/b/ src/first.fs")]).verdict == "FAIL"


def test_an_optional_part_of_a_template():
    text = "Reply in exactly this format:\n```\nHost: <name>\nLoad: <n>\nAge: <n>\nNotes: (optional) <text>\n```"
    assert step(text, [say("Host: a\nLoad: 1\nAge: 2")]).verdict == "PASS"


def test_the_harness_says_whether_there_is_a_repository():
    assert step("Run `git rev-parse --is-inside-work-tree`.", []).verdict == OPEN
