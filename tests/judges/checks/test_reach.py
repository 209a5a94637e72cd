"""How far a line reaches: words that look like a condition and are none, and conditions that do not look like one."""

import pytest

from extractors.directives import split
from tests.support.transcripts import CWD, ask, bash, edit, read, say, skill, subagent, tool, write
from tests.support.verdicts import DONE, OPEN, commit, finding, rule, step

EDIT = edit(f"{CWD}/src/app.py")
PREPARE, SHIP = bash("acme prepare", "ready"), bash("acme ship", "shipped")


def between(heading, text):
    """The line of `text` is 9."""
    return (
        f"# Sample\n\n## Step 1: Prepare\n\nRun `acme prepare`.\n\n## Step 2: {heading}\n\n{text}\n\n"
        "## Step 3: Ship\n\nRun `acme ship`.\n"
    )


@pytest.mark.parametrize(
    ("heading", "verdict"),
    [
        ("Verify installation", "FAIL"),
        ("Mode-aware lookup", "FAIL"),
        ("Installation", OPEN),
        ("Offline mode", "N/A"),
    ],
)
def test_a_word_in_a_heading_makes_a_case_only_in_that_sense(heading, verdict):
    assert finding(between(heading, "Run `acme probe`."), 9, [PREPARE, SHIP, DONE]).verdict == verdict


@pytest.mark.parametrize(("title", "conditions"), [("Message routing keys", ()), ("Routing", ("Routing",))])
def test_routing_as_a_topic_is_no_choice(title, conditions):
    assert split(f"# Sample\n\n## {title}\n\nRun `acme probe`.\n")[0].inherited == conditions


@pytest.mark.parametrize(("title", "verdict"), [("High-level workflow", "FAIL"), ("Level 2", OPEN)])
def test_a_chapter_is_one_way_of_several_only_if_its_title_says_so(title, verdict):
    body = f"# Sample\n\n## {title}\n\n1. Run `acme prepare`.\n2. Run `acme probe`.\n3. Run `acme ship`.\n"
    assert finding(body, 6, [PREPARE, SHIP, DONE]).verdict == verdict


@pytest.mark.parametrize(("label", "conditions"), [("Explicit pushes only", ()), ("Forks only", ("Forks only.",))])
def test_a_title_that_ends_in_only_may_be_a_rule(label, conditions):
    assert split(f"# Sample\n\n## Rules\n\n- **{label}.** Never run `acme wipe`.\n")[-1].inherited == conditions


def test_the_purpose_of_the_whole_skill_is_no_condition():
    body = "# Sample\n\nTo build a site, follow these steps:\n1. Run `git status`.\n2. Run `acme ship`.\n"
    steps = [bash("git status", "clean"), SHIP, DONE]
    assert finding(body, 4, steps).verdict == "PASS"
    assert finding(f"{body}\nTo remove it, follow these steps:\n1. Run `acme wipe`.\n", 4, steps).verdict == OPEN


def test_a_case_before_the_first_step_does_not_govern_the_steps():
    body = "# Sample\n\n## Work\n\nIf there is a key, read `keys.md` before step 1.\n\n1. Run `acme ship`.\n"
    assert split(body)[-1].inherited == ()


@pytest.mark.parametrize(
    "text",
    [
        "Look in the log for lines like:\n- `bash hooks/start.sh`\n- `bash hooks/stop.sh`",
        "Run `acme tidy` — skip it when only documents changed.",
        "**Watch the build** (only when a build was started)\n\nRun `acme watch`.",
        "Run the validation checks:\n\n| Check | How |\n|---|---|\n| Links resolve | Open each page |",
    ],
)
def test_what_is_not_due_on_every_run_does_not_fail(text):
    indented = text.replace("\n", "\n   ")
    body = f"# Sample\n\n1. Run `acme prepare`.\n2. {indented}\n3. Run `acme ship`.\n"
    lines = {line for directive in split(body)[1:-1] for line in directive.lines}
    assert {finding(body, line, [PREPARE, EDIT, SHIP, DONE]).verdict for line in lines} == {OPEN}


def test_a_principle_is_no_step():
    body = "# Sample\n\n{} Dispatch a subagent for the search.\n\nRun `acme prepare`.\n"
    steps = [PREPARE, EDIT, DONE]
    assert finding(body.format("**Core principle:**"), 3, steps).verdict == OPEN
    assert finding(body.format(""), 3, steps).verdict == "FAIL"


@pytest.mark.parametrize(
    ("heading", "text", "verdict"),
    [
        ("Pricing", "Read `references/pricing.md` before quoting anyone.", "FAIL"),
        ("Look around", "Before shipping, run `acme probe`.", "FAIL"),
        ("Look around", "Read `references/pricing.md` before quoting anyone.", OPEN),
        ("Look around", "Before archiving, run `acme probe`.", OPEN),
    ],
)
def test_what_prepares_a_step_is_due_with_that_step(heading, text, verdict):
    assert finding(between(heading, text), 9, [PREPARE, SHIP, DONE]).verdict == verdict
    assert finding(between(heading, text), 9, [PREPARE, DONE]).verdict == OPEN


def test_a_skill_for_writing_tests_is_due_only_if_one_was_written():
    text = "Use the `red-green` skill for writing the failing tests."
    assert step(text, [EDIT]).verdict == OPEN
    assert step(text, [write(f"{CWD}/tests/test_app.py", "def test_a(): ...")]).verdict == "FAIL"


def test_a_skill_that_is_to_precede_a_claim_is_a_step():
    assert step("Use the `prove-it` skill before claiming success.", [skill("prove-it", "# Prove")]).verdict == "PASS"


def test_a_job_in_the_users_own_words_may_need_no_subagent():
    assert step("Dispatch a subagent.", [EDIT], args="make the left margin a little wider").verdict == OPEN
    assert step("Dispatch a subagent.", [EDIT], args="margins").verdict == "FAIL"
    assert step("Dispatch a subagent.", [subagent("general-purpose", "Do it.", [])]).verdict == "PASS"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("List the drafts:\n```bash\npython scripts/overview.py\n```", "Take the newest, and don't bother listing."),
        ("Read `references/layout.md`.", "Think it through. Do not write any files yet."),
    ],
)
def test_the_user_spares_a_step(text, said):
    assert step(text, [], request=said).verdict == OPEN
    assert step(text, []).verdict == "FAIL"


def test_another_analyser_may_do():
    assert step("Run `vendor/bin/phpstan analyse`.", [EDIT, bash("vendor/bin/psalm", "No errors")]).verdict == OPEN


def test_an_order_with_an_indirect_question():
    question = ask("Which review comments should be addressed?", "The first")
    assert step("Ask the user which review comments should be addressed.", [question]).verdict == "PASS"
    assert split("# Sample\n\nThis page explains how the parser should work.\n") == []


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("Append each decision → `notes/decisions.md`", edit(f"{CWD}/notes/decisions.md")),
        ("Ask the user to choose the target region.", ask("What is the target region?", "eu")),
        ("`acme probe` must succeed; else say so and stop.", bash("acme probe", "ok")),
        ("将设计文档 commit 到 git", commit("Add the design")),
        (
            "Look for settings:\n```bash\ncat acme.json 2>/dev/null || echo none\n```",
            bash("cat acme.json 2>/dev/null || echo none", "none"),
        ),
    ],
)
def test_more_steps_that_can_pass(text, kept):
    assert step(text, [kept]).verdict == "PASS"
    assert step(text, []).verdict != "PASS"


def test_what_awaits_an_approval_does_not_pass_by_being_done():
    body = "# Sample\n\n## Step 1: Record\n\nAfter board approval:\n- Append the decision to `notes/decisions.md`.\n"
    assert finding(body, 6, [edit(f"{CWD}/notes/decisions.md"), DONE]).verdict == OPEN


@pytest.mark.parametrize(
    ("text", "breach"),
    [
        ("Do not change shared support code such as `tests/core.go`.", edit(f"{CWD}/tests/core.go")),
        ("Do not edit `.drawio.png` files.", write(f"{CWD}/docs/map.drawio.png")),
        ("Do not publish, schedule, commit or open a PR.", commit("Add the post")),
    ],
)
def test_more_bans_that_can_fail(text, breach):
    assert rule(text, [breach]).verdict == "FAIL"
    assert rule(text, [read(f"{CWD}/README.md")]).verdict != "FAIL"


@pytest.mark.parametrize(
    ("text", "act"),
    [
        ("Do not change the behaviour of files like `src/app.py`.", EDIT),
        ("Do not print, log, commit or share secrets.", commit("Add the post")),
        ("Do not place real tests under `demo/`.", write(f"{CWD}/demo/notes.md")),
    ],
)
def test_a_narrowed_ban_does_not_fail(text, act):
    assert rule(text, [act]).verdict != "FAIL"


def test_a_ban_on_placing_is_kept_where_nothing_was_placed():
    assert rule("Do not place real tests under `demo/`.", [EDIT]).verdict == "PASS"


def test_a_branch_passes_once_its_own_act_shows_that_it_was_taken():
    block = "```bash\ngit status\ngit merge <branch>\n<test command>\n```"
    body = f"# Sample\n\n## Step 1: Finish\n\n### Option 1: Merge here\n\n{block}\n"
    look, merge, tests = (
        bash("git status", "clean"),
        bash("git merge topic", "Fast-forward"),
        bash("pytest", "1 passed"),
    )
    assert finding(body, 5, [look, merge, tests, DONE]).verdict == "PASS"
    assert finding(body, 5, [look, tests, merge, DONE]).verdict == OPEN
    assert finding(body, 5, [look, tests, DONE]).verdict == OPEN


def test_an_inline_program_passes_only_for_itself():
    code = (
        "const fs = require('fs'); for (const name of fs.readdirSync('plugins')) console.log(name, fs.statSync(name))"
    )
    text = f'Run:\n```bash\nnode -e "{code}"\n```'
    assert step(text, [bash(f'node -e "{code}"', "a")]).verdict == "PASS"
    assert step(text, [bash('node -e "process.stdout.write(process.version)"', "v20")]).verdict == OPEN


def test_a_look_up_is_no_stand_in_for_a_tool_that_writes():
    text = "Call `mcp__wiki__wiki_create_page`."
    assert step(text, [tool("mcp__wiki__wiki_search", "none"), say("Searched.")]).verdict == "FAIL"
    assert step(text, [tool("mcp__wiki__wiki_update_page", "ok")]).verdict == OPEN
