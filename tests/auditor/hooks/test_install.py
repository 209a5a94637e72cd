import io
import json
import os
import subprocess
from pathlib import Path

import pytest

from auditor.cli.main import run

THEIRS = {"type": "command", "command": "notify-send done"}


@pytest.fixture
def settings(project):
    (project / ".claude").mkdir()
    return project / ".claude" / "settings.json"


@pytest.fixture(autouse=True)
def on_path(monkeypatch):
    monkeypatch.setattr("auditor.hooks.program.shutil.which", lambda name: os.path.abspath(name))


def commands(path):
    hooks = json.loads(path.read_bytes())["hooks"]
    return {event: [each["command"] for group in groups for each in group["hooks"]] for event, groups in hooks.items()}


def test_installs_every_hook_at_the_root_of_the_project(project, monkeypatch):
    (project / "src").mkdir()
    monkeypatch.chdir(project / "src")
    assert run(["hook", "install", "--yes"]) == 0
    assert commands(project / ".claude/settings.json") == {
        "Stop": ["adhere hook stop"],
        "SubagentStop": ["adhere hook stop"],
        "UserPromptSubmit": ["adhere hook prompt"],
        "PostToolUse": ["adhere hook trace"],
    }


@pytest.mark.parametrize(
    "text",
    [
        "{}\n",
        '{"model":"opus","n":1e3}',
        '{\n\t"permissions": {"allow": ["Bash(ls)", "é}"]}\n}',
        '\ufeff{\r\n    "env": {"hooks": "\\u00e9"}\r\n}\r\n',
        json.dumps({"hooks": {"Stop": [{"hooks": [THEIRS]}], "Other": []}, "z": "\ud800"}, indent=2),
    ],
    ids=["empty", "compact", "tabs", "windows", "their hooks"],
)
def test_either_can_be_run_twice_and_uninstall_restores_every_byte(settings, text):
    settings.write_bytes(text.encode())
    assert run(["hook", "install", "-y"]) == 0
    once = settings.read_bytes()
    assert commands(settings)["Stop"][-1] == "adhere hook stop"
    assert run(["hook", "install", "-y"]) == 0
    assert settings.read_bytes() == once
    assert [run(["hook", "uninstall", "-y"]) for _ in range(2)] == [0, 0]
    assert settings.read_bytes() == text.encode()


def test_installing_again_changes_our_command_and_nothing_else(settings):
    ours = {"type": "command", "command": "/old/bin/adhere hook stop", "timeout": 5}
    wrapped = {"type": "command", "command": "make ready && adhere hook stop"}
    settings.write_text(json.dumps({"hooks": {"Stop": [{"hooks": [THEIRS, ours, wrapped]}]}, "model": "opus"}))
    assert run(["hook", "install", "-y", "--only", "stop", "--nudge"]) == 0
    hooks = json.loads(settings.read_text())["hooks"]
    assert hooks["Stop"] == [{"hooks": [THEIRS, ours | {"command": "adhere hook stop --nudge"}, wrapped]}]
    assert list(hooks) == ["Stop", "SubagentStop"]
    assert run(["hook", "uninstall", "-y"]) == 0
    assert json.loads(settings.read_text()) == {"hooks": {"Stop": [{"hooks": [THEIRS, wrapped]}]}, "model": "opus"}


def test_uninstall_removes_a_first_member_and_creates_no_file(settings):
    assert run(["hook", "uninstall", "-y"]) == 0
    assert not settings.exists()
    settings.write_text('{"hooks": {"Stop": [{"hooks": [{"command": "adhere hook stop"}]}]}, "model": "opus"}')
    assert run(["hook", "uninstall", "-y"]) == 0
    assert settings.read_text() == '{"model": "opus"}'


@pytest.mark.parametrize(("answer", "code", "written"), [("y\n", 0, True), ("\n", 0, False), ("", 3, False)])
def test_shows_the_change_and_asks(settings, monkeypatch, capsys, answer, code, written):
    monkeypatch.setattr("sys.stdin", io.StringIO(answer))
    assert run(["hook", "install"]) == code
    assert '"command": "adhere hook prompt"' in capsys.readouterr().out
    assert settings.exists() is written


def test_a_dry_run_writes_nothing_and_shows_no_key(settings, capsys):
    settings.write_text(text := json.dumps({"env": {"GITHUB_TOKEN": "ghp_" + "a1B2" * 9}}))
    assert run(["hook", "install", "--dry-run", "--format", "json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert result["applied"] is False
    assert "REDACTED" in result["changes"][0]["diff"]
    assert "a1B2" not in result["changes"][0]["diff"]
    assert settings.read_text() == text


def test_a_file_changed_during_the_question_is_not_overwritten(settings, monkeypatch, capsys):
    monkeypatch.setattr("auditor.cli.installing._agrees", lambda: settings.write_text('{"model": "opus"}'))
    assert run(["hook", "install"]) == 3
    assert "changed meanwhile" in capsys.readouterr().err
    assert settings.read_text() == '{"model": "opus"}'


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'{\n"a": 1\n"b": 2}', "line 3"),
        (b"[]", "not a JSON object"),
        (b'{"hooks": []}', '"hooks" is not an object'),
        (b'{"hooks": {"Stop": ["x"]}}', "hooks.Stop"),
        (b'{"hooks": {}, "hooks": {}}', "twice"),
        ("{}".encode("utf-16"), "UTF-8"),
    ],
)
@pytest.mark.parametrize("action", ["install", "uninstall"])
def test_a_broken_file_gets_one_line_and_is_left_alone(settings, capsys, action, data, cause):
    settings.write_bytes(data)
    assert run(["hook", action, "-y"]) == 3
    (line,) = capsys.readouterr().err.splitlines()
    assert str(settings) in line
    assert cause in line
    assert settings.read_bytes() == data


@pytest.mark.parametrize("flags", ["--user --local", "--user --project .", "--only stop --bad", "--only trace --nudge"])
def test_the_installer_does_not_hide_bad_flags(project, flags):
    assert run(["hook", "install", "-y", *flags.split()]) == 3


@pytest.mark.skipif(os.name == "nt", reason="needs links, modes and sh")
def test_user_settings_keep_their_link_and_mode_and_work_without_path(project, home, tmp_path):
    (real := tmp_path / "dotfile.json").write_text("{}")
    real.chmod(0o600)
    (home / ".claude").mkdir()
    (link := home / ".claude/settings.json").symlink_to(real)
    assert run(["hook", "install", "-y", "--user"]) == 0
    assert link.is_symlink()
    assert real.stat().st_mode & 0o777 == 0o600

    event = json.dumps({"transcript_path": str(Path(__file__).parent / "recorded/model-invoked.jsonl")})
    (command,) = commands(real)["Stop"]
    done = subprocess.run(command, shell=True, input=event, text=True, capture_output=True, env={"HOME": str(home)})
    assert "sed -i" in json.loads(done.stdout)["systemMessage"]


def test_local_and_relocated_settings(project, tmp_path, monkeypatch):
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(tmp_path / "claude"))
    assert run(["hook", "install", "-y", "--user", "--only", "prompt"]) == 0
    assert run(["hook", "install", "-y", "--local", "--only", "trace"]) == 0
    assert list(commands(tmp_path / "claude/settings.json")) == ["UserPromptSubmit"]
    assert list(commands(project / ".claude/settings.local.json")) == ["PostToolUse"]
