import json
import re
import shlex

import pytest

from auditor.cli.main import run
from tests.support.transcripts import bash, prompt, say, write_transcript


@pytest.mark.parametrize("words", ["Why did you change that?", "did the tests pass", "Who deleted a.py?"])
def test_a_question_about_past_work_gets_the_transcript(hook, event, words):
    reply = hook("prompt", event("UserPromptSubmit", "/logs/run.jsonl", prompt=words))["hookSpecificOutput"]
    assert reply["hookEventName"] == "UserPromptSubmit"
    assert "timeline /logs/run.jsonl" in reply["additionalContext"]
    assert words not in reply["additionalContext"]


@pytest.mark.parametrize("words", ["Add a column.", "", None, "<task-notification>Did the tests pass?"])
def test_any_other_prompt_gets_nothing(hook, event, log, words):
    assert hook("prompt", event("UserPromptSubmit", "/logs/run.jsonl", prompt=words)) is None
    assert log() == ""


def test_the_commands_that_it_offers_work(hook, event, project, capsys):
    steps = [prompt("Test."), bash("pytest", "2 passed"), say("Done.")]
    path = write_transcript(project / "it's here" / "run.jsonl", steps)
    reply = hook("prompt", event("UserPromptSubmit", path, prompt="Did the tests pass?"))
    commands = re.findall(r"`[^`]* ((?:timeline|claims) '[^`]*)`", reply["hookSpecificOutput"]["additionalContext"])
    assert [run(shlex.split(command)) for command in commands] == [0, 0]
    assert "SUPPORTED" in capsys.readouterr().out


def test_the_trace_hook_records_a_write_and_prints_nothing(hook, log, tmp_path):
    (folder := tmp_path / "plain").mkdir()
    (file := folder / "a.py").write_text("x = 1\n")
    given = {"file_path": str(file), "content": "x = 1\n"}
    event = {"hook_event_name": "PostToolUse", "session_id": "s", "cwd": str(folder), "tool_use_id": "toolu_1"}
    event |= {"tool_name": "Write", "tool_input": given, "tool_response": {"type": "create", "content": "x = 1\n"}}
    assert hook("trace", event) is None
    assert log() == ""
    (record,) = folder.glob(".agent-trace/traces/**/*.json")
    assert json.loads(record.read_text())["files"][0]["path"] == "a.py"
