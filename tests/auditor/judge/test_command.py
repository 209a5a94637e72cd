"""The judge's flags on `adhere audit`, from a transcript to the report."""

import json

import pytest

from auditor.cli.main import run
from tests.support.judge_cases import answer
from tests.support.judge_server import Status
from tests.support.transcripts import bash, prompt, say, skill, write_transcript

BODY = "# Fixing\n\n- Never run `git push`.\n- Always choose names that a newcomer would understand.\n"


@pytest.fixture
def audit(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    path = tmp_path / "session.jsonl"
    write_transcript(path, [prompt("Fix it."), skill("fixing", BODY), bash("git status"), say("Done.")])

    def audit(*flags):
        code = run(["audit", str(path), "--format", "json", *flags])
        report = json.loads(capsys.readouterr().out)
        findings = report["sessions"][0]["activations"][0]["findings"]
        return code, [(finding.get("cause") or finding["verdict"], finding["method"]) for finding in findings]

    return audit


def test_the_judge_fills_in_what_was_open_and_a_rerun_is_free(server, audit):
    server.default = answer("no", "unknown", cite=[])
    flags = ("--judge", "openai:scripted", "--base-url", server.url)
    assert audit(*flags) == audit(*flags) == (0, [("PASS", "program"), ("N/A", "llm")])
    assert len(server.seen) == 1
    assert audit() == (0, [("PASS", "program"), ("no-judge", "program")])


def test_a_judge_fault_exits_with_2_and_keeps_the_programs_verdicts(server, audit, tmp_path):
    server.default = Status(401)
    (tmp_path / "adhere.toml").write_text(f'[judge]\nbackend = "openai:scripted"\nbase_url = "{server.url}"\n')
    assert audit() == (2, [("PASS", "program"), ("auth", "program")])
