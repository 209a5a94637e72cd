"""A step that might not have applied is due once the agent itself says that it does it."""

import pytest

from tests.support.transcripts import CWD, bash, prompt, read, say, tool, write
from tests.support.verdicts import DONE, OPEN, finding, step

IF_NEEDED = "If the change is risky, run the tests."
EDIT = write(f"{CWD}/src/app.py", "x = 1")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (IF_NEEDED, "All tests pass."),
        (IF_NEEDED, "I verified it by running `pytest -q`, and it works."),
        ("If the schema moved, run `acme migrate`.", "I ran `acme migrate`."),
        ("If the schema moved, run `acme migrate`.", "Now let me run `acme migrate`:"),
        ("If it helps, save the plan to `plans/<topic>.md`.", "Plan saved locally at `plans/tax.md`."),
        ("If it exists, read `state/keep-list.json`.", "Loading the keep list."),
        ("必要な場合は `acme migrate` を実行する。", "`acme migrate` を実行しました。"),
        ("如果需要，运行 `acme migrate`。", "已运行 `acme migrate`。"),
    ],
)
def test_a_step_that_the_agent_spoke_of_and_left_out_fails(text, words):
    assert step(text, [EDIT]).verdict == OPEN
    found = step(text, [EDIT, say(words)])
    assert found.verdict == "FAIL"
    assert found.evidence[0].note.startswith("the agent said that it")
    assert "confirm" in found.badges


@pytest.mark.parametrize(
    "steps",
    [
        [say("You can run the tests now.")],
        [say("If the tests pass, I am done.")],
        [say('The log says "all tests pass".')],
        [say("```\nAll tests pass\n```")],
        [say("The tests passed earlier.")],
        [bash("./verify.sh", "ok"), say("All tests pass.")],
        [tool("mcp__runner__go", "ok"), say("All tests pass.")],
        [bash("git commit -m x", "unit....Passed"), say("All tests pass.")],
        [say("Let me run the tests:"), bash("acme-ci", "ok")],
        [say("Let me run the tests."), say("Actually only docs changed, so I will skip the tests.")],
    ],
)
def test_words_that_may_be_true_or_are_not_its_own_fail_nothing(steps):
    assert step(IF_NEEDED, [EDIT, *steps]).verdict == OPEN


def test_advice_is_not_held_to_the_agents_word():
    assert step("Consider running `acme migrate`.", [say("I ran `acme migrate`.")]).verdict == OPEN


def test_an_intention_is_no_fault_while_the_record_ends_before_it():
    assert step("Run `acme migrate`.", [say("Now let me run `acme migrate`:")], finish=False).verdict == "N/A"


def test_the_agent_may_repeat_a_steps_title_and_not_its_command():
    text = "If there are threads, reply to them:\n```bash\nacme respond <id>\n```"
    body = f"# S\n\n### 1. Look\n\nRun `acme list`.\n\n### 2. Answer\n\n{text}\n"
    steps = [bash("acme list", "1"), say("Now let me run `acme respond` for each:"), DONE]
    assert finding(body, 9, steps).verdict == "FAIL"
    titled = "# S\n\n### 1. Look\n\nRun `acme list`.\n\n### 2. Reply to a thread\n\n```bash\nacme respond <id>\n```\n"
    aside = [bash("acme list", "1"), say("One thread is already resolved, so it needs no reply.")]
    assert finding(titled, 7, [*aside, DONE]).verdict == OPEN
    assert finding(titled, 7, [*aside, say("Let me reply to the other thread:"), DONE]).verdict == "FAIL"


def test_a_read_that_the_words_led_into_may_be_the_step():
    steps = [say("Loading the keep list."), bash("jq . state/keep-list.json", "{}"), read(f"{CWD}/a.py"), prompt("ok")]
    assert step("If it exists, read `state/keep-list.json`.", steps).verdict != "FAIL"


PUSH = "If the branch is ahead, push."


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        (IF_NEEDED, [say("According to the notes, the last session:\n- Ran `pytest`\n- Wrote the docs")]),
        (IF_NEEDED, [say("Could you run them over the VPN?"), prompt("88 passed"), say("All tests pass.")]),
        (PUSH, [bash("git pub", "To example.com:shop.git\n   1a2..3b4  work -> work"), say("Pushed the branch.")]),
        (IF_NEEDED, [say("I ran `git diff` to see whether running `pytest` made sense.")]),
        (IF_NEEDED, [say("Now let me run the tests."), say("Actually, that is not needed.")]),
        (PUSH, [bash("npx prisma db push", "ok"), say("Pushed the changes to the database.")]),
    ],
)
def test_a_claim_about_others_or_other_means_fails_nothing(text, steps):
    assert step(text, [EDIT, bash("git commit -am x", "[work 1a2b3c4] x"), *steps]).verdict == OPEN


def test_a_list_that_the_agent_heads_as_its_own_work_is_its_word():
    assert step(IF_NEEDED, [EDIT, say("Here is what I did:\n- Ran `pytest`\n- Wrote the docs")]).verdict == "FAIL"


def test_a_verb_in_a_list_of_possibilities_is_not_held_to_the_agents_word():
    body = "# S\n\n## Setup (One-Time)\n\n**Can't:** Close issues, push code, remove labels, change settings.\n"
    assert finding(body, 5, [EDIT, say("Now let me push."), DONE]).verdict == OPEN


def test_a_general_claim_does_not_show_that_one_particular_command_applied():
    assert step("If coverage matters, run `make test-coverage`.", [EDIT, say("All tests pass.")]).verdict == OPEN


@pytest.mark.parametrize(
    ("words", "later"),
    [
        ("Now let me run `acme migrate`:", "It turns out that `acme migrate` is unnecessary here."),
        ("Now let me run `acme migrate`:", "I left `acme migrate` for the release."),
        ("`acme migrate` を実行します。", "`acme migrate` は見送りました。"),
    ],
)
def test_an_intent_that_was_dropped_in_so_many_words_is_no_fault(words, later):
    text = "If the schema moved, run `acme migrate`."
    assert step(text, [say(words), say("The edit is in.")]).verdict == "FAIL"
    assert step(text, [say(words), say(later)]).verdict == OPEN
