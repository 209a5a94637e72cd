"""What the judge is told of the skill that sent the agent to a reference file."""

import re

import pytest

from auditor.cli.main import run
from judges.llm.text import tokens
from tests.support.judge_cases import answer
from tests.support.transcripts import CWD, bash, prompt, read, say, skill, write_transcript

FOLDER = f"{CWD}/.claude/skills/ship/references"
RULE = "Always choose names that a deckhand would understand."
DECK = read(f"{FOLDER}/deck.md", f"# Deck\n\n- {RULE}\n")
POINTER = "In a storm, follow `references/deck.md`."


@pytest.fixture
def asked(server, tmp_path, monkeypatch):
    """The prompts about the file's rule that one audit sends."""
    monkeypatch.chdir(tmp_path)
    server.default = answer("no", "unknown", cite=[])

    def audit(body, *steps, args="", flags=(), backend="openai"):
        rows = [prompt("Go."), skill("ship", body, args), *(steps or [DECK]), bash("ls"), say("Done.")]
        path = write_transcript(tmp_path / "session.jsonl", rows)
        server.seen.clear()
        run(["audit", str(path), "--judge", f"{backend}:scripted", "--base-url", server.url, *flags])
        return [seen.prompt for seen in server.seen if RULE in fenced(seen.prompt, "directives")]

    return audit


def fenced(text, name):
    return re.search(rf"<data-{name}-(\w+)>\n(.*)\n</data-{name}-\1>", text, re.DOTALL)[2]


@pytest.mark.parametrize("backend", ["anthropic", "openai"])
def test_the_skill_is_shown_as_data_with_its_arguments(asked, backend):
    (text,) = asked(f"# Ship\n\n{POINTER}\n\nIts last part is optional.", args="calm sea", backend=backend)
    assert fenced(text, "parent").split("\n") == [
        '{"name":"ship","see_lines":[3,5],"arguments":"calm sea"}',
        "1| # Ship",
        f"3| {POINTER}",
        "5| Its last part is optional.",
    ]


def test_a_file_that_led_on_is_shown_too(asked):
    hold = read(f"{FOLDER}/hold.md", "At night, read `deck.md`.")
    (text,) = asked("Read `references/hold.md`.", hold, DECK)
    assert fenced(text, "parent").endswith(
        '{"name":"references/hold.md","see_lines":[1]}\n1| At night, read `deck.md`.'
    )


def test_the_skill_is_redacted(asked):
    secret = "ghp_" + "a1B2" * 9
    (text,) = asked(f"{POINTER}\n\nThe token is {secret}.", args=secret)
    assert secret not in text
    assert fenced(text, "parent").count("[REDACTED") == 2


def test_a_long_skill_keeps_its_pointer_its_heading_and_its_limit_within_the_budget(asked):
    tales = "".join(f"The tide of day {number} was a high one.\n\n" for number in range(300))
    body = f"{tales}## Rough weather\n\n{tales[:900]}\n\n{POINTER}\n\n{tales}Section 2 does not apply here."
    (text,) = asked(body, flags=("--token-budget", "4000"))
    parent = fenced(text, "parent")
    assert all(line in parent for line in ("## Rough weather", POINTER, "Section 2 does not apply", "more lines]"))
    assert tokens(parent) <= 800
    assert tokens(text) < 3000


def test_a_cached_answer_does_not_outlive_a_change_to_the_skill(asked):
    tales = "The tide was high.\n\n" * 600
    bodies = [f"{tales}{POINTER}\n\nThe wind is {wind}.\n\n{tales}" for wind in ("east", "east", "west")]
    assert [len(asked(body)) for body in bodies] == [1, 0, 1]


def test_the_judge_is_told_when_a_later_page_arrived(asked):
    pages = read(f"{FOLDER}/deck.md", "# Deck", limit=1), bash("pwd"), read(f"{FOLDER}/deck.md", RULE, offset=2)
    (text,) = asked(POINTER, *pages)
    assert "The agent first saw lines 2 to 2 at step 6." in text
