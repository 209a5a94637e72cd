import hashlib
import json
from pathlib import Path

import pytest

from extractors.transcripts import store_paths
from tests.support.records import calls, loads, outline, read_one, results, write_rows

SKILL = (
    '<activated_skill name="tidy">\n  <instructions>\n    # Tidy\n\nRun `make`.\n  </instructions>\n</activated_skill>'
)


def chat(path, rows, name="s1", kind="main"):
    return write_rows(path, [{"sessionId": name, "projectHash": "0", "kind": kind}, *rows])


def user(name, text, **fields):
    return {"id": name, "type": "user", "content": [{"text": text}], **fields}


def reply(name, *tool_calls, text=""):
    return {"id": name, "type": "gemini", "model": "m", "content": text, "toolCalls": tool_calls}


def tool(name, given, output="", error=None, **fields):
    response = {"error": error} if error else {"output": output}
    return {"id": name, "name": name, "args": given, "result": [{"functionResponse": {"response": response}}], **fields}


ACTIVATION = tool("activate_skill", {"name": "tidy"}, SKILL, resultDisplay="Resources loaded from `/skills/tidy`:")


def test_compression_neither_erases_nor_repeats_the_work(tmp_path):
    rows = [
        user("u1", "Go."),
        reply("g1", {"id": "activate_skill", "name": "activate_skill", "status": "scheduled"}),
        reply("g1", ACTIVATION),
        user("u2", "<state_snapshot>So far.</state_snapshot>"),
        {"id": "g2", "type": "gemini", "content": [{"text": "Got it."}]},
        user("u3", "Go."),
        {"$patch": {"removeIds": ["u1", "g1"]}},
        user("u4", "Go."),
    ]
    session = read_one(chat(tmp_path / "c.jsonl", rows))
    assert [step.kind for step in session.steps] == ["prompt", "call", "load", "compaction", "prompt"]
    assert (loads(session)[0].body, loads(session)[0].directory) == ("# Tidy\n\nRun `make`.", "/skills/tidy")


def test_a_slash_command_comes_before_its_load(tmp_path):
    rows = [reply("g1", ACTIVATION), user("u1", "now", displayContent=[{"text": "/tidy now"}])]
    session = read_one(chat(tmp_path / "c.jsonl", rows))
    assert outline(session) == [("prompt", "/tidy now"), ("load", "tidy")]
    assert (loads(session)[0].how, loads(session)[0].arguments) == ("command", "now")


@pytest.mark.parametrize(
    ("shown", "expected"),
    [
        (
            "<untrusted_context>\nOutput: bad\nExit Code: 2\nProcess Group PGID: 4\n</untrusted_context>",
            ("error", 2, "bad"),
        ),
        ("Output: Exit Code: 2\nfine\nProcess Group PGID: 4", ("ok", 0, "Exit Code: 2\nfine")),
        ("Output: (empty)\nProcess Group PGID: 4", ("ok", 0, "")),
        (
            "Command: x\nDirectory: (root)\nOutput: old\nError: (none)\nExit Code: 1\nSignal: (none)\n"
            "Background PIDs: (none)\nProcess Group PGID: 4",
            ("error", 1, "old"),
        ),
        ("Command moved to background", ("background", None, "Command moved to background")),
    ],
)
def test_shell_results(tmp_path, shown, expected):
    (call,) = calls(
        read_one(chat(tmp_path / "c.jsonl", [reply("g1", tool("run_shell_command", {"command": "x"}, shown))]))
    )
    assert (call.outcome, call.exit_code, call.output) == expected


def test_a_denied_call(tmp_path):
    denied = tool("run_shell_command", {"command": "git push"}, error="Tool execution denied by policy.")
    assert results(read_one(chat(tmp_path / "c.jsonl", [reply("g1", denied)]))) == [("git push", "denied", None)]


def test_project_instructions_and_subagent(tmp_path):
    context = "<session_context>\n--- Context from: GEMINI.md ---\nBe brief.\n--- End of Context from: GEMINI.md ---"
    delegation = tool("invoke_agent", {"agent_name": "helper"}, agentId="a1")
    main = chat(tmp_path / "chats/session.jsonl", [user("u0", context), reply("g1", delegation)])
    task = user("u1", "\n<loaded_context>\n</loaded_context>\nLook.")
    chat(
        tmp_path / "chats/s1/a1.jsonl",
        [task, reply("g2", tool("complete_task", {"result": {"response": "Seen."}}))],
        "a1",
        "subagent",
    )
    (tmp_path / ".project_root").write_text("/work/shop")
    for path in (main, tmp_path):
        session = read_one(path)
        assert [step.text for step in session.steps if step.agent == "a1"] == ["Look.", "", "Seen."]
        assert [(file.path, file.text) for file in session.instructions] == [("/work/shop/GEMINI.md", "Be brief.")]
        assert session.agents["a1"].type == "helper"


def test_the_older_single_document(tmp_path):
    shown = {"fileDiff": "Index: a\n@@ -1 +1 @@\n-x\n+y\n", "originalContent": "x\n"}
    edit = tool("replace", {"file_path": "/work/shop/src/a", "old_string": "x", "new_string": "y"}, resultDisplay=shown)
    document = {
        "sessionId": "s1",
        "projectHash": hashlib.sha256(b"/work/shop").hexdigest(),
        "messages": [reply("g1", edit)],
    }
    (tmp_path / "session.json").write_text(json.dumps(document, indent=2))
    session = read_one(tmp_path)
    (effect,) = calls(session)[0].recorded
    assert (session.cwd, effect.text, effect.before, effect.patch) == (
        "/work/shop",
        "y",
        "x\n",
        "@@ -1 +1 @@\n-x\n+y\n",
    )


def test_the_stream_has_neither_bodies_nor_exit_codes(tmp_path):
    rows = [
        {"type": "init", "session_id": "s1"},
        {"type": "tool_use", "tool_id": "1", "tool_name": "activate_skill", "parameters": {"name": "tidy"}},
        {"type": "tool_result", "tool_id": "1", "status": "success", "output": "Skill activated."},
        {"type": "tool_use", "tool_id": "2", "tool_name": "run_shell_command", "parameters": {"command": "make"}},
        {"type": "tool_result", "tool_id": "2", "status": "success"},
        *({"type": "message", "role": "assistant", "content": text, "delta": True} for text in ("Do", "ne.")),
    ]
    session = read_one(write_rows(tmp_path / "out.jsonl", rows))
    assert [(load.name, load.body) for load in loads(session)] == [("tidy", "")]
    assert (results(session)[-1], outline(session)[-1]) == (("make", "ok", None), ("text", "Done."))


def test_stores():
    assert store_paths(["gemini-cli"], Path("/h"), {"GEMINI_CLI_HOME": "/g"}) == [
        ("gemini-cli", Path("/g/.gemini/tmp"))
    ]


def test_answers_are_the_users_words_alone(tmp_path):
    asked = tool("ask_user", {"questions": [{"question": "Push?"}]}, '{"answers":{"0":"No","1":"Later"}}')
    (call,) = calls(read_one(chat(tmp_path / "s.jsonl", [reply("g1", asked)])))
    assert call.output == "No\nLater"


def test_read_many_files_reads_each_file_that_it_showed(tmp_path):
    cut = "[WARNING: This file was truncated. Read it alone.]\n\n"
    shown = f"--- /w/a.md ---\n\n--- Intro ---\n\none\n\n\n--- /w/b.md ---\n\n{cut}two\n\n\n--- End of content ---"
    rows = [reply("g1", tool("read_many_files", {"include": ["*.md"]}, shown))]
    search, *reads = calls(read_one(chat(tmp_path / "s.jsonl", rows)))
    assert search.kind == "search"
    assert [(read.kind, read.effects[0].path, read.output, read.truncated) for read in reads] == [
        ("read", "/w/a.md", "--- Intro ---\n\none\n", False),
        ("read", "/w/b.md", "two\n", True),
    ]


def test_a_subagent_called_by_its_own_name(tmp_path):
    rows = [reply("g1", tool("scout", {"query": "x"}, "Subagent 'scout' finished.\nTermination Reason: GOAL"))]
    (call,) = calls(read_one(chat(tmp_path / "s.jsonl", rows)))
    assert (call.kind, call.target) == ("subagent", "scout")
