from pathlib import Path

import pytest

from extractors.transcripts import store_paths
from tests.support.records import calls, loads, outline, read_all, read_one, write_rows


def session_file(folder, messages, name="s1", day=5, kind="message"):
    header = {"type": "session", "id": name, "cwd": "/work/shop", "timestamp": f"2026-01-0{day}T10:00:00.000Z"}
    entries = [{"type": kind, "id": f"e{n}", "message": message} for n, message in enumerate(messages)]
    return write_rows(folder / f"{name}.jsonl", [header, *entries])


def user(text):
    return {"role": "user", "content": [{"type": "text", "text": text}]}


def used(name, given, text="", is_error=False):
    return [
        {"role": "assistant", "content": [{"type": "toolCall", "id": "c1", "name": name, "arguments": given}]},
        {"role": "toolResult", "toolCallId": "c1", "content": [{"type": "text", "text": text}], "isError": is_error},
    ]


@pytest.mark.parametrize("kind", ["message", "message_end"])
def test_a_skill_command_in_a_file_or_a_stream(tmp_path, kind):
    text = '<skill name="tidy" location="/s/tidy/SKILL.md">\nReferences are relative to /s/tidy.\n\n'
    text += "Run `make`.\n</skill>\n\nnow"
    session = read_one(session_file(tmp_path, [user(text)], kind=kind))
    assert outline(session) == [("prompt", "/skill:tidy now"), ("load", "tidy")]
    assert [(load.body, load.directory, load.arguments) for load in loads(session)] == [
        ("Run `make`.", "/s/tidy", "now")
    ]


@pytest.mark.parametrize(
    ("text", "is_error", "expected"),
    [
        ("bad\n\nCommand exited with code 2", True, ("error", 2)),
        ("log\n\nCommand exited with code 2", False, ("ok", 0)),
        ("Command aborted", True, ("no-result", None)),
        ("Command timed out after 5 seconds", True, ("error", None)),
        ("Blocked by user", True, ("denied", None)),
    ],
)
def test_shell_outcomes(tmp_path, text, is_error, expected):
    (call,) = calls(read_one(session_file(tmp_path, used("bash", {"command": "make"}, text, is_error))))
    assert (call.outcome, call.exit_code) == expected


def test_reads_and_edits(tmp_path):
    messages = [
        *used("read", {"path": "a"}, "top\n\n[40 more lines in file. Use offset=2 to continue.]"),
        *used("edit", {"path": "a", "edits": [{"oldText": "x", "newText": "y"}, {"oldText": "p", "newText": "q"}]}),
    ]
    read, edit = calls(read_one(session_file(tmp_path, messages)))
    assert (read.target, read.output, read.truncated) == ("/work/shop/a", "top", True)
    assert [(effect.replaced, effect.text) for effect in edit.recorded] == [("x", "y"), ("p", "q")]


def test_the_calls_of_an_aborted_reply_never_ran(tmp_path):
    aborted = {**used("bash", {"command": "rm a"})[0], "stopReason": "aborted"}
    (step,) = read_one(session_file(tmp_path, [user("Go."), aborted])).steps
    assert step.interrupted


def test_a_fork_counts_copied_steps_once(tmp_path):
    session_file(tmp_path, [user("Go.")])
    session_file(tmp_path, [user("Go."), user("More.")], "s2", day=6)
    assert [step.inherited for step in read_all(tmp_path)["s2"].steps] == [True, False]


def test_stores():
    assert store_paths(["pi"], Path("/h"), {}) == [("pi", Path("/h/.pi/agent/sessions"))]
    assert store_paths(["pi"], Path("/h"), {"PI_CODING_AGENT_DIR": "~/p"}) == [("pi", Path("/h/p/sessions"))]


def test_an_edit_keeps_its_diff_as_unified_hunks(tmp_path):
    messages = used("edit", {"path": "a.py", "oldText": "b", "newText": "c"})
    messages[1]["details"] = {"diff": "    ...\n  8 a\n+ 9 new\n  9 \n    ...\n 30 x\n-31 b\n+32 c"}
    (call,) = calls(read_one(session_file(tmp_path, messages)))
    assert call.effects[0].patch == "@@ -8,2 +8,3 @@\n a\n+new\n \n@@ -30,2 +31,2 @@\n x\n-b\n+c\n"


def test_the_users_own_command_is_kept_apart_from_the_steps(tmp_path):
    session = read_one(session_file(tmp_path, [user("Go."), {"role": "bashExecution", "command": "make lint"}]))
    assert (calls(session), session.user_commands) == ([], [(session.steps[0], "make lint")])
