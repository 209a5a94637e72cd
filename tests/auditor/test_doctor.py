import json
import os

import pytest

from auditor.cli.main import run
from tests.support.transcripts import prompt, say, transcript_rows, write_rows, write_transcript

KEY = "an-unrecognisable-key"


@pytest.fixture
def doctor(project, tmp_path, monkeypatch, capsys):
    def refuse(*_, **__):
        raise AssertionError("the doctor may neither connect nor start a program")

    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setattr("socket.socket.connect", refuse)
    monkeypatch.setattr("subprocess.Popen.__init__", refuse)

    def call(*flags):
        capsys.readouterr()
        assert run(["doctor", *flags]) == 0
        text = capsys.readouterr().out
        assert run(["doctor", "--format", "json", *flags]) == 0
        return text, json.loads(capsys.readouterr().out)

    return call


def judges(data):
    return {judge["name"]: judge["detail"] for judge in data["judges"] if judge["ready"]}


def test_an_empty_home_has_nothing_and_gains_nothing(doctor, home):
    text, data = doctor()
    assert f"no store at ~{os.sep}.claude" in text
    assert not any(store["found"] for harness in data["harnesses"] for store in harness["stores"])
    assert (data["schema"], judges(data), data["problems"], list(home.iterdir())) == (1, {}, [], [])


def test_shows_versions_and_unread_record_types(doctor, home, monkeypatch):
    store = home / ".claude/projects/shop"
    old = write_transcript(store / "old.jsonl", [prompt("Hi."), say("Hello.")])
    os.utime(old, (1, 1))
    rows = transcript_rows([prompt("Hi."), {"type": "novel\x1b[31m"}, say("Hello.")], session_id="new")
    write_rows(store / "new.jsonl", [row | {"version": "9.0.0"} for row in rows])
    monkeypatch.setattr("auditor.cli.doctor.NEWEST", 1)

    text, _ = doctor()
    assert "2 sessions" in text
    assert "versions among the newest 1: 9.0.0 (1)\n" in text
    assert "unread record types: novel (1)\n" in text
    claude = doctor("--all")[1]["harnesses"][0]
    assert (claude["versions"], claude["unread_records"]) == ({"9.0.0": 1, "2.1.358": 1}, {"novel": 1})


@pytest.mark.skipif(os.name == "nt", reason="needs the executable bit")
def test_a_key_or_a_program_makes_a_judge_ready(doctor, tmp_path, monkeypatch):
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/codex").touch(0o755)
    monkeypatch.setenv("ANTHROPIC_API_KEY", KEY)
    text, data = doctor()
    assert list(judges(data)) == ["anthropic", "codex"]
    assert KEY not in text + json.dumps(data)


def test_a_local_server_needs_no_key_and_its_password_is_not_shown(doctor, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", "http://me:secret@localhost:11434/v1")
    assert judges(doctor()[1]) == {"openai": "would call localhost:11434 with no key"}


def test_shows_the_hooks_the_skill_and_their_troubles(doctor, project, monkeypatch):
    assert run(["hook", "install", "-y", "--local", "--nudge"]) == run(["skill", "install", "-y"]) == 0
    (project / ".claude/settings.json").write_text(
        '{"hooks": {"Stop": [{"hooks": [{"command": "adhere hook stop"}]}]}}'
    )
    with (project / ".agents/skills/adhere/SKILL.md").open("a") as file:
        file.write("Older.")
    assert run(["hook", "stop", "--bad"]) == 0
    monkeypatch.setenv("ADHERE_HOOKS", "off")
    text, data = doctor()
    assert "stop --nudge, prompt, trace in" in text
    assert "turned off by ADHERE_HOOKS" in text
    assert "--bad" in data["hooks"]["last_fault"]
    assert len(data["skills"]) == 2
    assert ["not found" in data["problems"][0], "differs" in data["problems"][1]] == [True, True]


@pytest.mark.parametrize("name", ["adhere.toml", ".claude/settings.json"])
def test_a_broken_file_is_a_finding_and_not_a_failure(doctor, project, name):
    (project / ".claude").mkdir()
    (project / name).write_text("[[[")
    (problem,) = doctor()[1]["problems"]
    assert problem.startswith(str(project / name))


@pytest.mark.parametrize("command", ["doctor", "skill show", "hook install --dry-run"])
def test_out_never_overwrites_a_transcript(project, command):
    path = write_transcript(project / "run.jsonl", [prompt("Hi."), say("Hello.")])
    before = path.read_bytes()
    assert run([*command.split(), "--out", str(path)]) == 3
    assert path.read_bytes() == before
