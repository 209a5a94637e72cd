from pathlib import Path

import pytest

from extractors.transcripts import store_paths
from tests.support.records import calls, loads, outline, read_one, results, write_rows

CONTEXT = (
    '<skill-context name="tidy">\nBase directory for this skill: /skills/tidy\n\n'
    "---\nname: tidy\n---\nRun `make`.\n</skill-context>"
)


def event(kind, /, **data):
    return {"type": kind, "data": data}


def used(call_id, name, given, content="", **extra):
    request = {"toolCallId": call_id, "name": name, "arguments": given}
    return [
        event("assistant.message", messageId=call_id, toolRequests=[request], **extra),
        event("tool.execution_start", toolCallId=call_id, toolName=name, arguments=given, **extra),
        event("tool.execution_complete", toolCallId=call_id, success=True, result={"content": content}, **extra),
    ]


@pytest.fixture
def read(tmp_path):
    start = event("session.start", sessionId="s1", context={"cwd": "/work/shop"})
    return lambda *rows: read_one(write_rows(tmp_path / "events.jsonl", [start, *rows]))


def test_a_skill_recorded_twice_is_one_load(read):
    invoked = event(
        "skill.invoked", name="tidy", path="/skills/tidy/SKILL.md", content="---\nname: tidy\n---\nRun `make`."
    )
    session = read(*used("c1", "skill", {"skill": "tidy"}), invoked, event("user.message", content=CONTEXT))
    assert outline(session) == [("call", "tidy"), ("load", "tidy")]
    assert [(load.body, load.directory, load.call) for load in loads(session)] == [
        ("Run `make`.", "/skills/tidy", "c1")
    ]


def test_the_message_alone_is_a_load(read):
    (load,) = loads(read(event("user.message", content=CONTEXT)))
    assert (load.body, load.directory, load.how) == ("Run `make`.", "/skills/tidy", "command")


def test_a_long_command_ends_in_a_later_read(read):
    session = read(
        *used("c1", "bash", {"command": "make"}, "one\n<command with shellId: 3 is still running after 30 seconds>"),
        *used("c2", "read_bash", {"shellId": "3"}, "two\n<exited with exit code 2>"),
    )
    assert (results(session)[0], calls(session)[0].output) == (("make", "error", 2), "one\ntwo")


def test_a_refused_call(read):
    asked, started, _ = used("c1", "create", {"path": "a", "file_text": "x"})
    refusal = event("permission.completed", toolCallId="c1", result={"kind": "denied-interactively-by-user"})
    (call,) = calls(read(asked, started, refusal, event("tool.execution_complete", toolCallId="c1", success=False)))
    assert (call.outcome, call.denied_by, call.recorded) == ("denied", "user", [])


def test_views(read):
    cut, refused = calls(
        read(
            *used("c1", "view", {"path": "a"}, "1. 1. Do\n2. \n3. it\n\n[Output truncated. Use view_range]"),
            *used("c2", "view", {"path": "b"}, "File too large to read at once (42 KB)."),
        )
    )
    assert (cut.output, cut.truncated, refused.outcome) == ("1. Do\n\nit", True, "error")


@pytest.mark.parametrize("is_newer", [True, False])
def test_subagent_events_are_the_subagents(read, is_newer):
    *opening, closing = used("c1", "task", {"agent_type": "explore"})
    own = [event("subagent.started", toolCallId="c1", agentName="explore")]
    own += used("c2", "bash", {"command": "ls"}, **({} if is_newer else {"parentToolCallId": "c1"}))
    session = read(*opening, *({**row, "agentId": "a1"} if is_newer else row for row in own), closing)
    assert [step.agent for step in session.steps] == ["main", "c1"]
    assert (calls(session)[0].subagent, session.warnings) == ("c1", [])


def test_the_users_own_command_is_no_call(read):
    rows = used("c1", "local_shell", {"command": "git push"})[1:]
    assert not calls(read(event("user.message", content="Hi."), event("tool.user_requested", toolCallId="c1"), *rows))


def test_stores():
    assert store_paths(["copilot-cli"], Path("/h"), {}) == [("copilot-cli", Path("/h/.copilot/session-state"))]
    assert store_paths(["copilot-cli"], Path("/h"), {"COPILOT_HOME": "/c"})[0][1] == Path("/c/session-state")
