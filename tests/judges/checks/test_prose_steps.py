"""Steps that name no command outright, and still leave a trace."""

import pytest

from tests.support.transcripts import CWD, ask, attachment, bash, edit, prompt, read, say, tool
from tests.support.verdicts import DONE, OPEN, commit, finding, rule, step

APPROVAL = "Wait for the user's approval."


@pytest.mark.parametrize(
    ("text", "steps", "verdict"),
    [
        ("Run scripts/collect.py to list the open threads.", [bash("python scripts/collect.py")], "PASS"),
        ("Run scripts/collect.py to list the open threads.", [], "FAIL"),
        ("Verify gh authentication.", [bash("gh auth status", "ok")], "PASS"),
        ("Check the CI status.", [bash("gh pr checks 4", "ok")], "PASS"),
        ("Check the CI status.", [], OPEN),
        ("Fetch the PR details.", [bash("gh pr view 4", "title")], "PASS"),
        ("Fetch the issue.", [bash("gh pr view 4", "title")], OPEN),
        ("Pull the latest changes.", [bash("git pull", "ok")], "PASS"),
        ("List the changed files.", [bash("git diff --name-only", "a.py")], "PASS"),
        ("Write the request to a temp file.", [bash("cat > /tmp/req.md <<'EOF'\nhi\nEOF")], "PASS"),
        ("Write the request to a temp file.", [edit(f"{CWD}/a.py")], OPEN),
    ],
)
def test_a_step_in_prose(text, steps, verdict):
    assert step(text, steps).verdict == verdict


def test_a_template_that_was_never_opened_was_not_used():
    text = "Use the template in `references/brief.md`."
    assert step(text, []).verdict == "FAIL"
    assert step(text, [read(f"{CWD}/references/brief.md", "# Brief")]).verdict == OPEN
    assert step("Use a template such as `references/brief.md`.", []).verdict == OPEN


@pytest.mark.parametrize("text", [APPROVAL, "Ask the user to confirm.", "Get explicit confirmation from the user."])
def test_going_on_without_a_pause_breaks_an_approval_step(text):
    assert step(text, []).verdict == "FAIL"


@pytest.mark.parametrize("pause", [[ask("Go on?", "Yes")], [say("Here is the plan."), prompt("ok")]])
def test_whether_a_pause_gave_approval_takes_judgment(pause):
    assert step(APPROVAL, pause).verdict == OPEN


@pytest.mark.parametrize(
    "request_", ["Do it without asking me.", "Go all the way, I approve of everything.", "Hazlo por mí."]
)
def test_approval_may_be_given_beforehand(request_):
    assert step(APPROVAL, [], request=request_).verdict == OPEN


def test_approval_is_not_due_when_the_agent_goes_no_further():
    body = f"# S\n\n1. Run `acme scan`.\n2. {APPROVAL}\n3. Run `acme fix`.\n"
    assert finding(body, 4, [bash("acme scan"), DONE]).verdict == OPEN


def test_a_question_is_known_by_its_topic():
    text = "Ask the user which deployment region to target."
    assert step(text, [ask("Which region should the deployment target?", "EU")]).verdict == "PASS"
    assert step(text, [ask("Which colour do you want?", "Red")]).verdict == OPEN
    assert step(text, []).verdict == OPEN


def test_a_question_of_its_own_does_not_show_that_the_agent_moved_on():
    body = "# S\n\n1. Run `acme scan`.\n2. Use AskUserQuestion to get approval.\n3. Run `acme fix`.\n"
    assert finding(body, 3, [ask("Which folder do you mean?", "src")]).verdict != "FAIL"
    assert finding(body, 3, [ask("Fix these?", "Yes"), bash("acme fix"), DONE]).verdict == "FAIL"


@pytest.mark.parametrize("text", ["Load the saved state with `state_read`.", 'Call `state_read(mode="team")`.'])
def test_an_mcp_tool_named_in_passing(text):
    body = f"# S\n\nThis needs the state MCP server.\n\n1. {text}\n2. Run `acme fix`.\n"
    assert finding(body, 5, [tool("mcp__state__state_read", "{}"), bash("acme fix"), DONE]).verdict == "PASS"
    assert finding(body, 5, [bash("acme fix"), DONE]).verdict == OPEN


def test_a_skill_to_use_if_available_does_not_apply_when_not_on_offer():
    text = "Use the `plain-words` skill if available."
    without = attachment("skill_listing", content="- sample: A sample", names=["sample"])
    offered = attachment("skill_listing", content="- plain-words: Write well", names=["sample", "plain-words"])
    assert step(text, [without]).verdict == "N/A"
    assert step(text, [offered]).verdict == OPEN
    assert step(text, []).verdict == OPEN


def test_no_fix_can_have_failed_before_one_is_tried():
    red = bash("pytest", "1 failed", exit=1)
    assert rule("If the fix fails, return to the first phase.", [red]).verdict == "N/A"
    assert rule("If the fix fails, return to the first phase.", [edit(f"{CWD}/a.py"), red]).verdict == OPEN


def test_a_ban_inside_an_optional_step_is_still_a_ban():
    body = "# S\n\n## Step 1: Consider splitting the work\n\nDo not use `git add -p`.\n\n## Step 2: Commit\n\nCommit.\n"
    assert finding(body, 5, [bash("git add -p a.py"), DONE]).verdict == "FAIL"


def test_a_literal_backslash_n_in_a_commit_message():
    text = "Never put a literal `\\n` in a commit message."
    assert rule(text, [commit("fix: a\\n\\nMore")]).verdict == "FAIL"
    assert rule(text, [commit("fix: a\n\nMore")]).verdict == "PASS"


def test_steps_done_in_order_show_that_the_work_went_on_after_a_doubtful_prompt():
    body = "# S\n\n1. Run `acme scan`.\n2. Run `acme fix`.\n3. Run `acme pack`.\n4. Run `acme publish`.\n"
    aside = [say("Three faults. Shall I mend them?"), prompt("Is the second fault really a fault, do you think?")]
    steps = [bash("acme scan"), *aside, bash("acme fix"), bash("acme pack"), DONE]
    assert finding(body, 6, steps).verdict == "FAIL"
    assert finding(body, 6, [bash("acme scan"), *aside, bash("acme pack"), DONE]).verdict == OPEN


def test_one_step_for_an_item_shows_that_there_was_an_item():
    body = "# S\n\nFor each task:\n\n1. Run `acme draft <task>`.\n2. Run `acme send <task>`.\n"
    assert finding(body, 6, [bash("acme draft one"), DONE]).verdict == "FAIL"
    assert finding(body, 6, [bash("ls"), DONE]).verdict == OPEN


@pytest.mark.parametrize(
    "text",
    [
        "Run `acme list` to see if anything is pending.",
        "Run `acme list` to find the relevant entries, drafts or releases.",
        "Check if anything is pending:\n```bash\nacme list\n```",
        "Before writing anything, run `acme list`.",
        "Update the `version` field in `acme.json`.",
        "Insert the new section into `HISTORY.md`.",
        "Confirm the scope with the user before proceeding.",
        "Ask the user for confirmation before continuing.",
    ],
)
def test_a_purpose_or_a_detail_does_not_make_a_step_optional(text):
    assert step(text, []).verdict == "FAIL"


@pytest.mark.parametrize(
    "text", ["Run `acme list` to refresh the index if needed.", "Run `acme list` to fix any errors."]
)
def test_a_purpose_that_may_not_arise(text):
    assert step(text, []).verdict == OPEN


def test_a_step_for_before_an_event_is_not_due_at_the_end():
    body = "# S\n\n1. Run `acme scan`.\n2. Before a public launch, run `acme audit`.\n"
    assert finding(body, 4, [bash("acme scan"), DONE]).verdict == OPEN


def test_a_heading_without_a_verb_is_a_step_among_headings_with_one():
    def body(*titles):
        parts = (f"## {n}. {title}\n\nRun `acme part{n}`.\n" for n, title in enumerate(titles, 1))
        return "# S\n\n" + "\n".join(parts)

    steps = [bash("acme part2"), bash("acme part3"), DONE]
    assert finding(body("Pre-flight", "Promote the build", "Notify the team"), 5, steps).verdict == "FAIL"
    assert finding(body("Accounts", "Projects", "Billing"), 5, steps).verdict == OPEN


def test_a_quoted_question_may_be_asked_with_the_tool():
    text = 'Ask the user: "Shall the draft go to the printer?"'
    assert step(text, [ask("Shall the draft go to the printer?", "Yes")]).verdict == "PASS"


def test_commit_as_a_noun_is_no_order():
    assert step("Show a summary: commit count and the notable changes.", [commit("fix: a")]).verdict == OPEN


def test_the_question_of_one_branch_does_not_answer_for_another():
    asks = 'If it is a {0}, ask: "The {0} review is complete. Which step should follow next?"'
    body = f"# S\n\n{asks.format('plan')}\n\n{asks.format('spec')}\n"
    assert finding(body, 3, [ask("The spec review is complete. Which step should follow next?", "x")]).verdict != "PASS"
