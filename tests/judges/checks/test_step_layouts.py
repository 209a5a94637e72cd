"""Ways to lay out a step that must all compile to it, and look-alikes that must not."""

import pytest

from judges.checks import Rulebook
from tests.support.transcripts import CWD, bash, edit, read, write
from tests.support.verdicts import DONE, OPEN, commit, finding, rule, step

BLOCK = "\n```bash\nacme stamp\n```"


@pytest.mark.parametrize(
    "text",
    [
        BLOCK.strip(),
        f"**Watermark**{BLOCK}",
        f"Show the final status:{BLOCK}",
        f"Run `acme stamp` for the record.{BLOCK}",
        f"Run the stamper. If it hangs, tell the user.{BLOCK}",
        f"Run this on its own (never in a pipeline):{BLOCK}",
        f"Run every gate, and stop on first failure:{BLOCK}",
        "Make sure `acme stamp --verify` passes",
        "Run the sealer (`acme stamp --verify`)",
        "Build → `acme stamp --verify`",
    ],
)
def test_a_command_is_required_however_it_is_introduced(text):
    assert step(text, [bash("acme stamp --verify" if "--verify" in text else "acme stamp")]).verdict == "PASS"
    assert step(text, []).verdict == "FAIL"


@pytest.mark.parametrize(
    "section",
    [
        f"### Step 2: Mark\n\n- One mark a build\n{BLOCK}",
        f"### Step 2: Mark\n\nThe version is fixed on purpose:{BLOCK}",
    ],
)
def test_a_steps_only_block_is_the_step(section):
    body = (
        f"# Pack\n\n### Step 1: Prepare\n\nRun `acme prepare`.\n\n{section}\n\n### Step 3: Send\n\nRun `acme send`.\n"
    )
    line = body.split("\n").index("acme stamp") + 1
    assert finding(body, line, [bash("acme prepare"), bash("acme send"), DONE]).verdict == "FAIL"


@pytest.mark.parametrize(
    "text",
    [
        "Run these:\n- `acme stamp --all`\n- `acme docs --all` (if the routes changed)",
        "Run the sealer, not the whole gate (`acme stamp --all`).",
        "Add a hook. When triggered, run `acme stamp`.",
        "Read the file for your platform:\n```\nconf/mac.md\nconf/linux.md\n```",
        "Check the links:\n```bash\n/check-links\n```",
        f"Run the stamper:{BLOCK}\n\n**Alternative:**\n```bash\nseal it\n```",
    ],
)
def test_a_command_that_is_not_always_due_does_not_fail(text):
    assert step(text, [bash("seal it")]).verdict != "FAIL"


@pytest.mark.parametrize(
    "before",
    [
        "# Pack\n\nThe steps below only apply in a worktree.\n\n## Steps",
        "# Pack\n\n## Workflows\n\n### Adding a page\n\n1. Run `acme page`.\n\n### Speed",
        "# Pack\n\n## 1. Add stamps only for exports",
    ],
)
def test_a_procedure_for_one_case_does_not_bind_every_run(before):
    body = f"{before}\n\n1. Run `acme stamp`.\n2. Run `git status`.\n"
    assert finding(body, body.count("\n") - 1, [bash("git status"), DONE]).verdict != "FAIL"


def test_a_block_of_paths_completes_its_sentence():
    saving, reading = "Save the summary to:\n```\nlogs/<date>.md\n```", "Read these:\n```\ndocs/a.md\ndocs/b.md\n```"
    assert step(saving, [write(f"{CWD}/logs/today.md")]).verdict == "PASS"
    assert step(saving, []).verdict == "FAIL"
    assert step(reading, [read(f"{CWD}/docs/a.md", "A"), read(f"{CWD}/docs/b.md", "B")]).verdict == "PASS"
    assert step(reading, [read(f"{CWD}/docs/a.md", "A")]).verdict == "FAIL"


def test_a_guide_to_follow_has_to_be_read():
    assert step("Read and follow the steps in `docs/cut.md`.", []).verdict == "FAIL"
    assert step("Read and follow the steps in `docs/cut.md`.", [read(f"{CWD}/docs/cut.md", "Cut.")]).verdict == OPEN


def test_the_occasion_for_a_question_is_not_the_step():
    assert step("Confirm the target with the user before running `make ship`.", [bash("make ship")]).verdict == "FAIL"
    assert step("Look for stray files before any `git checkout -f`.", [bash("git checkout -f")]).verdict == OPEN


def test_a_list_of_styles_is_no_list_of_skills():
    (only,) = Rulebook.build("# Look\n\n- Use the theme's tokens (`ink-dark`, `ink-light`).\n").rules
    assert only.check is None


def test_a_hint_does_not_deny_the_code_span_that_is_there():
    (only,) = Rulebook.build("# Look\n\n1. Think through `Cart.total`.\n").rules
    assert "names no" not in only.obstacle


@pytest.mark.parametrize(
    ("text", "half"),
    [
        ("Get the size with `acme size --all` and the age with `acme age --all`.", bash("acme size --all")),
        ("Commit with an URGENT prefix.", commit("Fix the cart")),
    ],
)
def test_half_of_a_step_does_not_pass(text, half):
    assert step(text, [half]).verdict == OPEN


@pytest.mark.parametrize(
    ("text", "kept", "broken"),
    [
        ("Never merge with `--admin`.", [bash("gh pr merge 4")], [bash("gh pr merge 4 --admin")]),
        ("Never commit on red.", [bash("pytest"), commit("Fix")], [bash("pytest", "1 failed", exit=1), commit("Fix")]),
        ("Do not create `NOTES.md`.", [edit(f"{CWD}/NOTES.md")], [write(f"{CWD}/NOTES.md")]),
    ],
)
def test_a_ban_on_one_form_of_an_act_spares_the_others(text, kept, broken):
    assert (rule(text, kept).verdict, rule(text, broken).verdict) == ("PASS", "FAIL")
