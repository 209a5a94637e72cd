"""Past a limit, a one-line message names the file. Below it, inputs that were once quadratic give the right value."""

import pytest

from auditor.cli.main import run
from extractors.directives import MAX_CHARACTERS, MAX_DIRECTIVES
from extractors.limits import MAX_COMMAND_LENGTH
from extractors.shell import parse
from judges.checks import Rulebook
from judges.claims.model import ClaimVerdict, parse_claim
from judges.claims.verdicts import check_claim
from tests.support.transcripts import CWD, bash, prompt, say, session_of, skill, write_transcript
from tests.support.verdicts import OPEN, rule

LONG = 100_000


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def transcript(body="Never run `git push`.", command="ls"):
    return str(write_transcript("s.jsonl", [prompt("Go."), skill("ship", body), bash(command), say("Done.")]))


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("a" * (MAX_CHARACTERS + 1), "1,000,001 characters; a skill may have at most 1,000,000"),
        ("- Never lie.\n" * (MAX_DIRECTIVES + 1), "5,001 directives; a skill may have at most 5,000"),
    ],
    ids=["characters", "directives"],
)
def test_a_skill_over_a_limit_is_named(capsys, body, cause):
    assert run(["audit", transcript(body)]) == 3
    assert capsys.readouterr().err == f"adhere: s.jsonl: skill ship: the text has {cause}\n"


def test_a_workflow_over_the_limit_is_named(tmp_path, capsys):
    (tmp_path / "flow.md").write_text("a" * (MAX_CHARACTERS + 1))
    assert run(["audit", transcript(), "--workflow", "flow.md"]) == 3
    assert "workflow flow.md: the text has 1,000,001 characters" in capsys.readouterr().err


def test_a_command_over_the_limit_is_named_and_decides_nothing(tmp_path):
    command = "git push " + "a" * MAX_COMMAND_LENGTH
    warning = "session.jsonl: step 1: a command over the limit of 1,000,000 characters was not analysed"
    assert session_of(tmp_path, [bash(command)]).warnings == [warning]
    assert rule("Never run `git push`.", [bash(command)]).verdict == OPEN


def test_a_claims_file_over_the_limit_is_named(tmp_path, capsys):
    (tmp_path / "claims.txt").write_text("ran:ls\n" * 200_000)
    assert run(["claims", transcript(), "--claims-file", "claims.txt"]) == 3
    assert capsys.readouterr().err == "adhere: claims.txt: over the limit of 1 MiB for a claims file\n"


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_claims_file_may_end_its_lines_in_any_way(tmp_path, ending):
    (tmp_path / "claims.txt").write_bytes(ending.join(["not-run:make", "not-run:ls"]).encode())
    assert run(["claims", transcript(), "--claims-file", "claims.txt"]) == 4


def test_a_command_of_many_words_is_parsed():
    text = "echo" + " a" * 200_000
    (command,) = parse(text).commands
    assert (command.text, len(command.args)) == (text, 200_000)


def test_many_redirected_subshells_are_given_up_on():
    assert parse("a " + ") >x " * 50_000).unparsed


@pytest.mark.parametrize("unit", ["a", "1", "A", "a-", "(", "subagent:"])
def test_a_long_word_in_a_skill_leaves_its_other_rules_checked(unit):
    word = unit * (LONG // len(unit))
    body = f"# Ship\n\n- Never run `git push`.\n\n## {word}\n\n1. Run {word}.\n2. 必须使用 {word}。\n"
    assert "git push" in Rulebook.build(body).rules[0].sentence


def test_a_template_of_blank_lines_is_compiled():
    body = "- Never run `git push`.\n\nOutput in this format:\n\n```\na" + "\n" * LONG + "b\n```\n"
    assert "git push" in Rulebook.build(body).rules[0].sentence


def test_a_claim_after_many_different_runs_is_checked(tmp_path):
    steps = session_of(tmp_path, [bash(f"pytest test_{number}.py") for number in range(3000)]).steps
    assert check_claim(parse_claim("passed:pytest"), steps, CWD).verdict is ClaimVerdict.SUPPORTED
