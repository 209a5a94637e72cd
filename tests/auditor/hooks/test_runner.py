import json
import subprocess
import sys
from pathlib import Path

import pytest

from auditor.hooks import log as hook_log

RECORDING = Path(__file__).parent / "recorded" / "model-invoked.jsonl"
STOP = [sys.executable, "-m", "auditor", "hook", "stop"]


@pytest.mark.parametrize("name", ["stop", "prompt", "trace"])
@pytest.mark.parametrize("data", [b"", b"{", b"[]", b"\xff\x00", b"[" * 100_000], ids=range(5))
def test_a_bad_event_is_logged(hook, log, name, data):
    assert hook(name, data) is None
    assert f"{name}: the event on stdin is not" in log()


@pytest.mark.parametrize("arguments", ["stop --nudg", "stop extra", "--nudge stop", "stop --nudge=1", "trace -x"])
def test_a_bad_flag_is_logged(hook, event, log, arguments):
    assert hook(arguments, event("Stop", RECORDING)) is None
    assert log().count("\n") == 1


@pytest.mark.parametrize("transcript", ["missing.jsonl", "."])
def test_an_unreadable_transcript_is_logged(hook, event, log, transcript):
    assert hook("stop", event("Stop", transcript)) is None
    assert f"stop: {transcript}: " in log()


@pytest.mark.parametrize("name", ["adhere.toml", "adhere-reviews.json"])
def test_a_broken_project_file_is_logged_and_loses_no_finding(hook, event, log, project, name):
    (project / name).write_text("[[[")
    assert hook("stop", event("Stop", RECORDING)) is None
    assert name in log()
    (project / name).unlink()
    assert hook("stop", event("Stop", RECORDING))


def test_without_a_place_for_state_it_is_silent_rather_than_repetitive(hook, event, state):
    state.write_text("a file in the folder's place")
    assert hook("stop --nudge", event("Stop", RECORDING)) is None


@pytest.mark.parametrize("fault", [RuntimeError, KeyboardInterrupt, SystemExit])
def test_our_own_fault_is_logged_redacted_and_nothing_is_printed(hook, log, monkeypatch, fault):
    def respond(event):
        print("half a reply")
        raise fault("ghp_" + "a1B2" * 9)

    monkeypatch.setattr("auditor.hooks.prompt.respond", respond)
    monkeypatch.setenv("ADHERE_DEBUG", "1")
    assert hook("prompt", {}) is None
    assert f"{fault.__name__} at test_runner.py:" in log()
    assert "[REDACTED:github]" in log()


def test_the_log_does_not_grow_for_ever(hook, log, state, monkeypatch):
    monkeypatch.setattr(hook_log, "MAX_BYTES", 150)
    for _ in range(9):
        hook("stop", b"")
    assert log().count("\n") <= 2
    assert sorted(path.name for path in state.iterdir()) == ["hooks.log", "hooks.log.1"]


@pytest.mark.parametrize("value", ["off", "0", "False"])
def test_the_switch_turns_hooks_off(hook, event, state, monkeypatch, value):
    monkeypatch.setenv("ADHERE_HOOKS", value)
    assert hook("stop", event("Stop", RECORDING)) is None
    assert hook("prompt", event("UserPromptSubmit", RECORDING, prompt="Did the tests pass?")) is None
    assert not state.exists()


def test_of_two_hooks_at_once_one_speaks(event, state):
    data = json.dumps(event("Stop", RECORDING)).encode()
    processes = [subprocess.Popen(STOP, stdin=subprocess.PIPE, stdout=subprocess.PIPE) for _ in range(2)]
    for process in processes:
        process.stdin.write(data)
        process.stdin.flush()
    replies = [process.communicate()[0] for process in processes]
    assert sorted(b"sed -i" in reply for reply in replies) == [False, True]


def test_a_closed_pipe_still_exits_with_zero(event, state):
    with subprocess.Popen(STOP, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        process.stdin.write(json.dumps(event("Stop", RECORDING)).encode())
        process.stdin.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)
