import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from extractors.errors import BadInputError
from extractors.transcripts import store_paths
from extractors.transcripts.opencode.database import open_database
from extractors.transcripts.opencode.tools import file_text
from tests.support.records import calls, loads, outline, read_all, read_one, results, write_rows

FOOTER = "\n\nBase directory for this skill: file:///skills/tidy\nRelative paths in this skill are relative to it."
OPENING = '<skill_content name="tidy">\n# Skill: tidy\n\nRun `make`.'
SKILL = f"{OPENING}{FOOTER}\n\n<skill_files>\n</skill_files>\n</skill_content>"
SESSION_COLUMNS = "(id, parent_id, directory, version, time_created, time_updated)"


def text(words, **fields):
    return {"type": "text", "text": words, **fields}


def tool(name, given, output="", call_id="c1", error=None, **metadata):
    result = {"status": "error", "error": error} if error else {"status": "completed", "output": output}
    return {"type": "tool", "tool": name, "callID": call_id, "state": {"input": given, "metadata": metadata, **result}}


def message(role, *parts, **info):
    return {"info": {"role": role, **info}, "parts": parts}


def export(folder, messages, name="ses_1", **info):
    folder.mkdir(exist_ok=True)
    path = folder / f"{name}.json"
    path.write_text(
        json.dumps({"info": {"id": name, "directory": "/work/shop", **info}, "messages": messages}, indent=2)
    )
    return path


def test_skills_by_tool_and_by_command(tmp_path):
    messages = [
        message(
            "assistant", tool("skill", {"name": "gone"}, error='Skill "gone" not found. Available skills: a, tidy')
        ),
        message("assistant", tool("skill", {"name": "tidy"}, SKILL, "c2")),
        message("user", text(f"Run `make`.{FOOTER}\n\nquickly")),
    ]
    session = read_one(export(tmp_path, messages))
    assert [(load.name, load.body, load.how, load.directory, load.arguments, load.call) for load in loads(session)] == [
        ("tidy", "Run `make`.", "tool", "/skills/tidy", "", "c2"),
        ("tidy", "Run `make`.", "command", "/skills/tidy", "quickly", None),
    ]
    assert outline(session)[-2] == ("prompt", "/tidy quickly")
    assert session.offered == ["a", "tidy"]


def test_a_long_skill_is_partial(tmp_path):
    cut = tool(
        "skill", {"name": "tidy"}, f"{OPENING}\n\n...900 bytes truncated...\n\nThe tool call succeeded", dir="/s"
    )
    (load,) = loads(read_one(export(tmp_path, [message("assistant", cut)])))
    assert (load.body, load.partial, load.directory) == ("Run `make`.", True, "/s")


def test_outcomes_with_one_id_repeated(tmp_path):
    parts = [
        tool("bash", {"command": "make"}, exit=2),
        tool("bash", {"command": "sleep 9"}, exit=None),
        tool("bash", {"command": "git push"}, error="The user has specified a rule which prevents it"),
        tool("bash", {"command": "ls"}, error="Tool execution aborted"),
    ]
    session = read_one(export(tmp_path, [message("assistant", *parts)]))
    assert results(session) == [
        ("make", "error", 2),
        ("sleep 9", "error", None),
        ("git push", "denied", None),
        ("ls", "no-result", None),
    ]
    assert [call.id for call in calls(session)] == ["c1", "c1#2", "c1#3", "c1#4"]


@pytest.mark.parametrize(
    ("shown", "is_cut"),
    [
        (
            "<path>a</path>\n<content>\n1: 1. a\n2: \n3: b\n\n(End of file - total 3 lines)\n</content>",
            False,
        ),
        (
            "<path>a</path>\n<content>4: 1. a\n5: \n6: b\n\n(Showing lines 4-6 of 9.)\n</content>",
            True,
        ),
        ("<file>\n00001| 1. a\n00002| \n00003| b\n\n(File has more lines. Use 'offset')\n</file>", True),
        ("Read file a, lines 1-3\n1: 1. a\n2: \n3: b", False),
    ],
)
def test_reads_lose_their_wrappers(shown, is_cut):
    assert file_text(shown) == ("1. a\n\nb", is_cut)


def test_edits_are_recorded_and_snapshot_changes_only_possible(tmp_path):
    edit = tool(
        "edit", {"filePath": "a.py", "oldString": "x", "newString": "y"}, diff="Index: a.py\n@@ -1 +1 @@\n-x\n+y\n"
    )
    snapshot = {"type": "patch", "files": ["/work/shop/a.py", "/work/shop/b.py"]}
    edited, command = calls(
        read_one(export(tmp_path, [message("assistant", edit, tool("bash", {"command": "gen"}), snapshot)]))
    )
    assert [(effect.text, effect.replaced, effect.patch) for effect in edited.recorded] == [
        ("y", "x", "@@ -1 +1 @@\n-x\n+y\n")
    ]
    assert [(effect.action, effect.path) for effect in command.recorded] == [("possible-write", "/work/shop/b.py")]


def test_compaction_and_the_users_own_commands_are_not_the_agents_work(tmp_path):
    messages = [
        message("user", text("The following tool was executed by the user", synthetic=True)),
        message("assistant", tool("bash", {"command": "git push"}, exit=0)),
        message("user", {"type": "compaction"}, summary={"diffs": []}),
        message("assistant", text("So far."), summary=True),
        message("user", text("Continue.", synthetic=True)),
    ]
    session = read_one(export(tmp_path, messages))
    assert outline(session) == [("compaction", "So far.")]
    assert session.user_commands == [(None, "git push")]


def test_children_are_found_beside_an_export(tmp_path):
    tasks = [tool("task", {"subagent_type": "explore"}, call_id=name, sessionId=name) for name in ("ses_2", "ses_gone")]
    parent = export(tmp_path, [message("assistant", *tasks)])
    export(tmp_path / "subagents", [message("user", text("Look."))], "ses_2", parentID="ses_1")
    for path in (parent, tmp_path):
        session = read_one(path)
        assert [step.agent for step in session.steps] == ["main", "ses_2", "main"]
        assert session.agents["ses_2"].type == "explore"
        assert session.warnings == ["the record lacks the steps of 1 subagent"]


def test_a_fork_counts_copied_steps_once(tmp_path):
    first, second = (message("user", text("Go."), time={"created": time}) for time in (1000, 9000))
    export(tmp_path, [first, second], "ses_0", time={"created": 5000})
    export(tmp_path, [first], time={"created": 900})
    inherited = {name: [step.inherited for step in session.steps] for name, session in read_all(tmp_path).items()}
    assert inherited == {"ses_0": [True, False], "ses_1": [False]}


def test_an_export_that_was_cut_short_is_an_error(tmp_path):
    path = export(tmp_path, [message("user", text("Go."))])
    path.write_text(path.read_text()[:-40])
    with pytest.raises(BadInputError, match="cut short"):
        read_one(path)


def test_version_two(tmp_path):
    def item(name, given, **metadata):
        state = {"status": "completed", "input": given, "content": [text("")], "metadata": metadata}
        return {"type": "tool", "id": name, "name": name, "executed": False, "state": state}

    content = [
        item("shell", {"command": "make"}, status="running", shellID="s1"),
        item("execute", {"code": ""}, toolCalls=[{"tool": "tracker.get", "status": "error"}]),
    ]
    notice = '<shell id="s1" command="make">\nbroken\n\nExited with code 2\n</shell>'
    messages = [
        {"type": "user", "text": "@tidy", "skills": [{"id": "tidy", "text": SKILL}]},
        {"type": "assistant", "content": content},
        {"type": "synthetic", "text": notice, "metadata": {"shellID": "s1", "exit": 2}},
        {"type": "skill", "name": "lint", "text": "\nLint.\n"},
        {"type": "idle", "outcome": "succeeded"},
    ]
    session = read_one(export(tmp_path, messages))
    assert [(load.name, load.body) for load in loads(session)] == [("tidy", "Run `make`."), ("lint", "Lint.")]
    assert results(session) == [("make", "error", 2), ("tracker_get", "error", None)]
    assert (calls(session)[0].output, session.unknown_records) == ("broken", {})


def test_printed_run(tmp_path):
    events = [{"type": "tool_use", "sessionID": "ses_1", "part": tool("bash", {"command": "ls"}, exit=0)}]
    assert results(read_one(write_rows(tmp_path / "run.jsonl", events))) == [("ls", "ok", 0)]


def test_the_store_of_early_releases(tmp_path):
    write_rows(
        tmp_path / "storage/session/p/ses_1.json", [{"id": "ses_1", "projectID": "p", "directory": "/work/shop"}]
    )
    write_rows(tmp_path / "storage/message/ses_1/msg_1.json", [{"id": "msg_1", "sessionID": "ses_1", "role": "user"}])
    write_rows(tmp_path / "storage/part/msg_1/prt_1.json", [text("Go.", sessionID="ses_1", messageID="msg_1")])
    assert outline(read_one(tmp_path / "storage/session")) == [("prompt", "Go.")]


@pytest.fixture
def live(tmp_path):
    """A database that its writer still has open, with every row in the write-ahead log."""
    (tmp_path / "live").mkdir()
    with closing(sqlite3.connect(tmp_path / "live/opencode.db", isolation_level=None)) as writer:
        writer.executescript(f"""
            PRAGMA journal_mode=WAL;
            CREATE TABLE credential (secret);
            CREATE TABLE session {SESSION_COLUMNS};
            CREATE TABLE message (id, session_id, time_created, time_updated, data);
            CREATE TABLE part (id, message_id, session_id, data);
            INSERT INTO session VALUES ('ses_1', NULL, '/work/shop', '1.0', 1000, 1000);
            INSERT INTO message VALUES ('m1', 'ses_1', 1000, 1000, '{{"role": "user"}}');
            INSERT INTO part VALUES ('p1', 'm1', 'ses_1', '{{"type": "text", "text": "Go."}}');
        """)
        yield writer


def test_the_database_is_read_during_a_write(tmp_path, live):
    live.executescript("BEGIN IMMEDIATE; DELETE FROM part;")
    assert outline(read_one(tmp_path / "live")) == [("prompt", "Go.")]


@pytest.mark.parametrize("mode", [0o555, 0o755])
@pytest.mark.parametrize("has_log", [True, False])
def test_a_copied_database_is_read_and_left_as_it_was(tmp_path, live, mode, has_log):
    if not has_log:
        live.close()
    copy = shutil.copytree(tmp_path / "live", tmp_path / "a copy?", ignore=shutil.ignore_patterns("*-shm"))
    before = {path.name: path.read_bytes() for path in copy.iterdir()}
    copy.chmod(mode)
    assert outline(read_one(copy / "opencode.db")) == [("prompt", "Go.")]
    assert {path.name: path.read_bytes() for path in copy.iterdir()} == before
    copy.chmod(0o755)


def test_credentials_are_out_of_reach(tmp_path, live):
    with pytest.raises(BadInputError, match="prohibited"), open_database(tmp_path / "live/opencode.db") as database:
        database.query("SELECT secret FROM credential")


def test_an_upgraded_session_is_read_once_from_the_newer_schema(tmp_path, live):
    live.executescript(f"""
        CREATE TABLE session_v2 {SESSION_COLUMNS};
        CREATE TABLE session_message (id, session_id, type, seq, time_updated, data);
        INSERT INTO session_v2 SELECT * FROM session;
        INSERT INTO session_message VALUES ('m1', 'ses_1', 'user', 2, 1000, '{{"text": "Then."}}');
        INSERT INTO session_message VALUES ('m2', 'ses_1', 'user', 1, 1000, '{{"text": "Go."}}');
    """)
    assert outline(read_one(tmp_path / "live")) == [("prompt", "Go."), ("prompt", "Then.")]


def test_a_damaged_row_is_a_gap(tmp_path, live):
    live.execute("INSERT INTO part VALUES ('p2', 'm1', 'ses_1', '{\"type\":')")
    assert read_one(tmp_path / "live").gaps


@pytest.mark.parametrize(
    ("environ", "expected"),
    [
        ({}, "/h/.local/share/opencode/opencode.db"),
        ({"XDG_DATA_HOME": "/d"}, "/d/opencode/opencode.db"),
        ({"OPENCODE_DB": "/x/o.db"}, "/x/o.db"),
    ],
)
def test_stores(environ, expected):
    assert store_paths(["opencode"], Path("/h"), environ)[0][1] == Path(expected)


@pytest.mark.parametrize(
    ("directory", "line", "dialect"),
    [
        ("C:\\shop", "git log | Select-Object -First 3", "powershell"),
        ("C:\\shop", "python .\\check.py", "powershell"),
        ("C:\\shop", "git commit -m 'Use Get-Item' && ls", "bash"),
        ("C:\\shop", "cat > a.ps1 <<E\nGet-Item a\nE", "bash"),
        ("/work/shop", "Get-Item a", "bash"),
    ],
)
def test_powershell_is_told_by_its_look_on_windows(tmp_path, directory, line, dialect):
    messages = [message("assistant", tool("bash", {"command": line}))]
    (call,) = calls(read_one(export(tmp_path, messages, directory=directory)))
    assert call.dialect == dialect
