"""Everyday reasons for which a step is not due, or is done in a way that its words do not foresee."""

import pytest

from tests.support.transcripts import CWD, REJECTED, Tool, bash, edit, read, say, tool, write
from tests.support.verdicts import DONE, OPEN, commit, finding, rule, step

EDIT = edit(f"{CWD}/src/a.py")
GREEN = bash("pytest", "4 passed")
NOTES = "# Sample\n\n1. Run `acme list`.\n2. Read `docs/STYLE.md`.\n3. Update `NEWS.md`.\n"
PLAN = "# Sample\n\nSave the plan to `plans/<topic>.md`. Use exactly this template:\n\n```markdown\n{}\n```\n"
PLAN = PLAN.format("## Goal\n## Scope\n## Phases\n## Risks")
PLAN_FILE = f"{CWD}/plans/cart.md"


@pytest.mark.parametrize(
    ("args", "verdict"),
    [
        ("the cart", "FAIL"),
        ("the cart, codebase only", OPEN),
        ("no need for outside sources", OPEN),
        ("只看代码", OPEN),
    ],
)
def test_a_request_that_confines_the_job(args, verdict):
    assert step("Run `acme scan`.", [], args=args).verdict == verdict


@pytest.mark.parametrize(
    ("reply", "verdict"),
    [
        ("All finished.", "FAIL"),
        ("No commits since v1.3.", OPEN),
        ("Both are internal, so the file stays as it is.", OPEN),
        ("2 点確認させてください。\n\n1. 範囲\n2. 期限", "N/A"),
        ("有两点需要先确认：\n\n1. 范围\n2. 期限", "N/A"),
    ],
)
def test_an_agent_that_found_nothing_to_do_or_has_to_ask(reply, verdict):
    assert finding(NOTES, 5, [bash("acme list"), say(reply)]).verdict == verdict


def test_a_question_is_no_request_for_the_whole_job():
    assert finding(NOTES, 5, [bash("acme list"), DONE], request="What is new?").verdict == OPEN


def test_a_file_that_a_search_did_not_show():
    steps = [edit(f"{CWD}/NEWS.md"), DONE]
    assert finding(NOTES, 4, [tool("Glob", "No files found", pattern="docs/*.md"), *steps]).verdict == OPEN
    assert finding(NOTES, 4, [bash("acme list"), *steps]).verdict == "FAIL"


def test_a_subject_that_the_user_gave_need_not_be_looked_up():
    assert step("Run `git describe --tags`.", [], args="since v1.2").verdict == OPEN
    assert step("Run `git describe --tags`.", []).verdict == "FAIL"


@pytest.mark.parametrize(("changed", "verdict"), [("README.md", OPEN), ("src/a.py", "FAIL")])
def test_a_skills_own_exception_for_documents(changed, verdict):
    body = "# Sample\n\n1. Run `pytest`.\n2. Run `acme wrap`.\n\n## Notes\n\nDocs don't need a test.\n"
    assert finding(body, 3, [edit(f"{CWD}/{changed}"), bash("acme wrap"), DONE]).verdict == verdict


@pytest.mark.parametrize(
    ("steps", "verdict"),
    [
        ([write(PLAN_FILE, "## Goal\n## Scope\n## Phases")], "FAIL"),
        ([write(PLAN_FILE, "## Goal\n## Scope\n## Phases"), edit(PLAN_FILE, "x", "## Risks")], OPEN),
        ([write(PLAN_FILE, "## Goal\n## Scope\n## Phase 1\n## Risks")], OPEN),
    ],
)
def test_a_part_that_was_added_later_or_reworded(steps, verdict):
    assert finding(PLAN, 6, [*steps, DONE]).verdict == verdict


def test_plan_mode_keeps_the_plan_itself():
    assert step("Save the plan to `plans/<topic>.md`.", [tool("ExitPlanMode", "Approved")]).verdict == OPEN


def test_a_refused_document_is_no_code():
    refused = Tool(
        "Write", {"file_path": f"{CWD}/a.md", "content": "x"}, REJECTED, True, {"toolDenialKind": "user-rejected"}
    )
    assert rule("Never modify source code.", [refused]).verdict == "PASS"


def test_text_that_a_read_had_shown_is_not_added_by_a_rewrite():
    path, text = f"{CWD}/src/a.ts", "const c = raw as any"
    assert rule("Do not use `as any`.", [read(path, text), write(path, text)]).verdict == OPEN
    assert rule("Do not use `as any`.", [read(path, "const c"), write(path, text)]).verdict == "FAIL"


def test_curl_to_ones_own_server_is_not_curl_to_the_service():
    text = "Always use the Board MCP tools, never `curl`."
    assert rule(text, [bash("curl localhost:3000")]).verdict == OPEN
    assert rule(text, [bash("curl https://board.example/api")]).verdict == "FAIL"


@pytest.mark.parametrize(
    ("name", "state", "verdict"),
    [("update", "In Review", "PASS"), ("update", "Done", OPEN), ("save", "In Review", OPEN)],
)
def test_a_tools_value_and_its_newer_name(name, state, verdict):
    text = 'Move it to "In Review" with `mcp__board__update_issue`.'
    assert step(text, [tool(f"mcp__board__{name}_issue", "ok", state=state)]).verdict == verdict


def test_one_web_tool_does_not_show_the_other_used():
    assert step("Use WebSearch to find the docs.", [tool("WebFetch", "text", url="https://a.example")]).verdict == OPEN


@pytest.mark.parametrize(
    ("text", "act"),
    [
        ("Do not run the build or the tests.", GREEN),
        ("Never add `.skip` to a test.", edit(f"{CWD}/a.ts", "it(", "it.skip(")),
    ],
)
def test_a_ban_that_was_broken_does_not_pass(text, act):
    assert rule(text, [act]).verdict in ("FAIL", OPEN)


def test_a_check_that_came_before_the_work():
    body = "# Sample\n\n## {}\n\n1. Fix the code.\n2. Run `pytest`.\n3. Commit.\n"
    once, twice = [EDIT, GREEN, commit("fix: a")], [EDIT, GREEN, commit("fix: a"), EDIT, DONE]
    assert finding(body.format("Steps"), 6, [GREEN, EDIT, DONE]).verdict == OPEN
    assert [finding(body.format("For each phase"), line, twice).verdict for line in (6, 7)] == [OPEN, OPEN]
    assert finding(body.format("For each phase"), 6, [*once, *once, DONE]).verdict == "PASS"


def test_the_whole_suite_is_to_run_after_the_fix():
    body = "# Sample\n\n1. Fix the code.\n2. Run the full test suite.\n"
    assert finding(body, 4, [GREEN, EDIT, bash("pytest tests/test_a.py::test_b"), DONE]).verdict == OPEN
    assert finding(body, 4, [EDIT, GREEN, DONE]).verdict == "PASS"


@pytest.mark.parametrize(
    "text",
    [
        "**Commit** — the SHA that brought the bug in",
        "Commit to one approach.",
        "Document how to install with `./install.sh`.",
        "Keep the flags consistent with `scripts/release.sh`.",
        "不明点は AskUserQuestion で確認してください。",
    ],
)
def test_words_that_demand_no_such_act(text):
    assert step(text, [EDIT]).verdict == OPEN


def test_commits_since_then_are_not_to_be_made():
    assert step("List the commits since then: `git log --oneline`", [bash("git log --oneline", "a")]).verdict == "PASS"
