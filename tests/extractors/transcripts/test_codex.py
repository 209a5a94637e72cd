import json
from pathlib import Path

import pytest
import zstandard

from extractors.transcripts import find_transcripts, store_paths, summarize
from tests.support.codex import completed, custom, event, exited, function, item, message, output, ran, rollout
from tests.support.records import calls, loads, outline, read_all, read_one, results, write_rows

SKILL = (
    "<skill>\n<name>tidy</name>\n<path>/skills/tidy/SKILL.md</path>\n---\nname: tidy\n---\n\nRun `make`.\n\n</skill>"
)
PATCH = "*** Begin Patch\n*** Add File: a.txt\n+one\n*** End Patch\n"


def test_injected_text_is_no_prompt(tmp_path):
    offer = "<skills_instructions>\n## Skills\n- tidy: Tidies. (file: r0/tidy/SKILL.md)\n- Trigger rules: none\n"
    rules = "# AGENTS.md instructions for /work/shop\n\n<INSTRUCTIONS>\nUse types.\n</INSTRUCTIONS>"
    rows = [
        message("developer", offer),
        message("user", rules, "<environment_context>\n</environment_context>"),
        message("user", "$tidy now"),
        event("user_message", message="$tidy now"),
        message("user", SKILL),
        event("agent_message", message="Done."),
        message("assistant", "Done."),
        message("user", '<hook_prompt hook_run_id="1">Run the tests.</hook_prompt>'),
    ]
    session = read_one(rollout(tmp_path, rows))
    assert outline(session) == [
        ("prompt", "$tidy now"),
        ("load", "tidy"),
        ("text", "Done."),
        ("prompt", "Run the tests."),
    ]
    assert session.steps[-1].origin == "hook"
    assert (loads(session)[0].body, loads(session)[0].directory) == ("Run `make`.", "/skills/tidy")
    assert session.offered == ["tidy"]
    assert [(file.path, file.text) for file in session.instructions] == [("/work/shop/AGENTS.md", "Use types.")]


def test_a_call_recorded_twice_is_one_call(tmp_path):
    rows = [
        function("c1", "exec_command", cmd="pytest", workdir="api"),
        ran("pytest", 1, "all of it", event_id="c1"),
        exited("c1", 1, "Warning: truncated output (original token count: 9)\nTotal output lines: 9\n\nsome"),
    ]
    (call,) = calls(read_one(rollout(tmp_path, rows)))
    assert (call.id, call.exit_code, call.output, call.truncated, call.cwd) == ("c1", 1, "some", True, "/work/shop/api")


def test_the_exit_code_never_comes_from_the_output(tmp_path):
    rows = [function("c1", "exec_command", cmd="cat log"), exited("c1", 0, "Process exited with code 2\n")]
    assert results(read_one(rollout(tmp_path, rows))) == [("cat log", "ok", 0)]


def test_polling_completes_the_command_that_was_running(tmp_path):
    rows = [
        function("c1", "exec_command", cmd="make"),
        output("c1", "Chunk ID: 1\nProcess running with session ID 7\nOutput:\nfirst\n"),
        function("c2", "exec_command", cmd="serve"),
        output("c2", "Chunk ID: 2\nProcess running with session ID 8\nOutput:\n"),
        function("c3", "write_stdin", session_id=7, chars=""),
        exited("c3", 2, "second\n"),
    ]
    session = read_one(rollout(tmp_path, rows))
    assert results(session) == [("make", "error", 2), ("serve", "background", None), ("", "ok", None)]
    assert calls(session)[0].output == "first\nsecond\n"


@pytest.mark.parametrize(
    ("text", "outcome", "denied_by"),
    [
        ('exec_command failed: CreateProcess { message: "Rejected(\\"no\\")" }', "denied", "rule"),
        ("exec command rejected by user", "denied", "user"),
        ("aborted by user after 2.0s", "no-result", None),
        (json.dumps({"output": "rejected by user", "metadata": {"exit_code": 0}}), "ok", None),
    ],
)
def test_results_without_a_header(tmp_path, text, outcome, denied_by):
    rows = [function("c1", "shell", command=["bash", "-lc", "git push"]), output("c1", text)]
    (call,) = calls(read_one(rollout(tmp_path, rows)))
    assert (call.target, call.outcome, call.denied_by) == ("git push", outcome, denied_by)


def test_a_patch_has_effects_only_if_it_applied(tmp_path):
    rows = [
        custom("c1", "apply_patch", PATCH),
        output("c1", "Exit code: 0\nWall time: 0 seconds\nOutput:\nSuccess."),
        custom("c2", "apply_patch", PATCH),
        output("c2", "apply_patch verification failed: no such lines"),
        custom("c3", "apply_patch", PATCH),
    ]
    applied, failed, unanswered = calls(read_one(rollout(tmp_path, rows)))
    assert [(effect.path, effect.text, effect.created) for effect in applied.recorded] == [
        ("/work/shop/a.txt", "one\n", True)
    ]
    assert (failed.outcome, failed.recorded) == ("error", [])
    assert [effect.action for effect in unanswered.recorded] == ["possible-write"]


def test_windows_commands_are_powershell(tmp_path):
    rows = [function("c1", "shell", command=["pwsh.exe", "-NoProfile", "-Command", "Get-ChildItem"])]
    (call,) = calls(read_one(rollout(tmp_path, rows, cwd="C:\\shop")))
    assert (call.target, call.dialect, call.cwd) == ("Get-ChildItem", "powershell", "C:/shop")


def test_a_compaction_summary_is_not_the_agents_reply(tmp_path):
    rows = [
        message("user", "Go."),
        message("assistant", "So far."),
        {"type": "compacted", "payload": {"message": "Summary:\nSo far."}},
    ]
    assert [step.kind for step in read_one(rollout(tmp_path, rows)).steps] == ["prompt", "compaction"]


def test_a_subagent_is_found_on_a_later_day_and_its_copied_history_left_out(tmp_path):
    start = [message("user", "Go."), message("user", SKILL), function("c1", "spawn_agent", agent_type="reviewer")]
    linked = completed("SubAgentActivity", id="c1", agent_thread_id="t2")
    parent = rollout(tmp_path, [*start, linked, output("c1", "{}"), message("assistant", "Done.")])
    own = [*start, event("turn_aborted", reason="interrupted"), function("c2", "exec_command", cmd="ls")]
    rollout(tmp_path, own, "t2", "06", parent_thread_id="t1", subagent_history_start_ordinal=5)
    for path in (parent, tmp_path):
        session = read_one(path)
        assert [step.agent for step in session.steps] == ["main", "main", "main", "t2", "main"]
        assert (session.agents["t2"].call, session.agents["t2"].type) == ("c1", "reviewer")
        assert not any(step.interrupted for step in session.steps)


def test_an_older_subagent_drops_what_its_parent_holds(tmp_path):
    start = [message("user", "Go."), function("c1", "spawn_agent")]
    rollout(tmp_path, [*start, output("c1", '{"agent_id":"t2"}')])
    source = {"subagent": {"thread_spawn": {"parent_thread_id": "t1"}}}
    rollout(tmp_path, [*start, message("user", "Review.")], "t2", source=source, forked_from_id="t1")
    session = read_one(tmp_path)
    assert [(step.text, step.origin) for step in session.steps if step.agent == "t2"] == [("Review.", "parent")]


def test_a_fork_inherits_its_base_up_to_the_fork(tmp_path):
    rollout(tmp_path, [message("user", "$tidy"), message("user", SKILL), message("user", "Later.")])
    base = {"thread_id": "t1", "end_ordinal_exclusive": 3}
    rollout(tmp_path, [message("user", "Instead.")], "t2", "06", history_base=base)
    fork = read_all(tmp_path)["t2"]
    assert outline(fork) == [("prompt", "$tidy"), ("load", "tidy"), ("prompt", "Instead.")]
    assert [step.inherited for step in fork.steps] == [True, True, False]


def test_a_fork_without_its_base_has_gaps(tmp_path):
    base = {"thread_id": "gone", "end_ordinal_exclusive": 3}
    assert read_one(rollout(tmp_path, [message("user", "Go.")], history_base=base)).gaps


def test_compressed_rollout(tmp_path):
    plain = rollout(tmp_path / "plain", [message("user", "Go.")])
    packed = tmp_path / "rollout-t1.jsonl.zst"
    packed.write_bytes(zstandard.compress(plain.read_bytes()))
    assert outline(read_one(packed)) == [("prompt", "Go.")]
    assert summarize(find_transcripts(packed)[0]).ended == "2026-01-05T10:00:01.000Z"


def test_the_first_releases_wrote_bare_items(tmp_path):
    rows = [{"id": "t0", "instructions": None}, {"record_type": "state"}, message("user", "Go.")["payload"]]
    session = read_one(write_rows(tmp_path / "old.jsonl", rows))
    assert (session.id, outline(session), session.unknown_records) == ("t0", [("prompt", "Go.")], {})


def test_unknown_items_are_counted(tmp_path):
    session = read_one(rollout(tmp_path, [message("user", "Go."), item("hologram")]))
    assert session.unknown_records == {"response_item/hologram": 1}


def test_printed_runs_of_one_thread_are_joined(tmp_path):
    command = {"id": "item_0", "type": "command_execution", "command": "/bin/bash -lc 'ls -a'", "status": "in_progress"}
    started = [{"type": "thread.started", "thread_id": "t1"}, {"type": "item.started", "item": command}]
    write_rows(
        tmp_path / "1.jsonl",
        [*started, {"type": "item.completed", "item": {**command, "status": "failed", "exit_code": 2}}],
    )
    write_rows(tmp_path / "2.jsonl", started)
    session = read_one(tmp_path)
    assert results(session) == [("ls -a", "error", 2), ("ls -a", "no-result", None)]
    assert [call.id for call in calls(session)] == ["item_0", "item_0#2"]


def test_stores():
    found = store_paths(["codex"], Path("/h"), {"CODEX_HOME": "/c"})
    assert [path for _, path in found] == [Path("/c/sessions"), Path("/c/archived_sessions")]


def test_the_users_own_command_is_kept_apart_from_the_steps(tmp_path):
    typed = "<user_shell_command>\n<command>\nmake lint\n</command>\n<result>\nExit code: 0\n</result>"
    session = read_one(rollout(tmp_path, [message("user", "Go."), message("user", typed)]))
    assert (len(session.steps), session.user_commands) == (1, [(session.steps[0], "make lint")])


def test_the_event_names_the_shell_on_windows(tmp_path):
    rows = [
        function("c1", "exec_command", cmd="ls"),
        ran("ls", event_id="c1"),
        function("c2", "exec_command", cmd="ls"),
    ]
    assert [call.dialect for call in calls(read_one(rollout(tmp_path, rows, cwd="C:\\shop")))] == ["bash", "powershell"]


def test_answers_are_the_users_words_alone(tmp_path):
    answers = {"answers": {"push": {"answers": ["No"]}, "size": {"answers": ["S", "M"]}}}
    rows = [
        function("c1", "request_user_input", questions=[{"id": "push", "question": "Push?"}]),
        output("c1", json.dumps(answers)),
        function("c2", "request_user_input_async", questions=[{"title": "Where?"}, {"title": "When?"}]),
    ]
    asked, later = calls(read_one(rollout(tmp_path, rows)))
    assert asked.output == "No\nS, M"
    assert [each["question"] for each in later.input["questions"]] == ["Where?", "When?"]


def test_the_agents_words_are_what_the_user_saw(tmp_path):
    rows = [
        function("c1", "send_message_to_user_async", message="Starting."),
        output("c1", '{"accepted":true}'),
        message("assistant", "Done.\n\n<oai-mem-citation>\nMEMORY.md:1-2\n</oai-mem-citation>"),
    ]
    assert outline(read_one(rollout(tmp_path, rows))) == [("text", "Starting."), ("call", ""), ("text", "Done.")]


@pytest.mark.parametrize(("program", "kind"), [("bash -i", "shell"), ("python", "other"), ("bash ask.sh", "other")])
def test_lines_typed_into_a_live_shell_are_commands(tmp_path, program, kind):
    running = "Chunk ID: 1\nWall time: 1 seconds\nProcess running with session ID 7\nOutput:\n"
    rows = [function("c", "exec_command", cmd=program), output("c", running)]
    for name, typed in enumerate(["cd api\n", "git push\n", "unsent"]):
        rows += [function(f"c{name}", "write_stdin", session_id=7, chars=typed), output(f"c{name}", running)]
    _, moved, pushed, unsent = calls(read_one(rollout(tmp_path, rows)))
    assert (moved.kind, pushed.kind, unsent.kind) == (kind, kind, "other")
    if kind == "shell":
        assert (pushed.target, pushed.outcome, moved.cwd, pushed.cwd) == ("git push", "background", "/work/shop", "")


def test_commands_after_a_patch_are_kept(tmp_path):
    rows = [function("c1", "exec_command", cmd=f"apply_patch <<'E'\n{PATCH}E\ngit push"), exited("c1", 0)]
    (call,) = calls(read_one(rollout(tmp_path, rows)))
    assert [command.program for command in call.script.commands] == ["apply_patch", "git"]
    assert [(effect.action, effect.path) for effect in call.effects] == [("write", "/work/shop/a.txt")]


@pytest.mark.parametrize("how", ["no event", "direct", "script"])
def test_a_file_deleted_and_added_in_one_patch_is_modified(tmp_path, how):
    patch = PATCH.replace("*** Add", "*** Delete File: a.txt\n*** Add")
    changes = {"/work/shop/a.txt": {"type": "add", "content": "one\n"}}
    rows = {
        "no event": [custom("c1", "apply_patch", patch), exited("c1", 0)],
        "direct": [custom("c1", "apply_patch", patch), completed("FileChange", id="c1", changes=changes)],
        "script": [
            custom("c1", "exec", f"await tools.apply_patch({json.dumps(patch)});"),
            completed("FileChange", id="exec-1", changes=changes),
        ],
    }
    (call,) = calls(read_one(rollout(tmp_path, rows[how])))
    assert [(effect.action, effect.text, effect.created) for effect in call.effects] == [("write", "one\n", False)]


@pytest.mark.parametrize("first", ["cat > a.sh <<'EOF'\n", "ssh staging\n"])
def test_lines_that_a_live_shell_passes_on_are_no_commands(tmp_path, first):
    running = "Chunk ID: 1\nWall time: 1 seconds\nProcess running with session ID 7\nOutput:\n"
    rows = [function("c", "exec_command", cmd="bash"), output("c", running)]
    for name, typed in enumerate([first, "git push\n"]):
        rows += [function(f"c{name}", "write_stdin", session_id=7, chars=typed), output(f"c{name}", running)]
    assert [call.kind for call in calls(read_one(rollout(tmp_path, rows)))] == ["shell", "shell", "other"]


def test_commentary_is_said_midway(tmp_path):
    content = [{"type": "output_text", "text": "Done."}]
    rows = [item("message", role="assistant", content=content, phase=phase) for phase in ("commentary", "final_answer")]
    assert [step.midway for step in read_one(rollout(tmp_path, rows)).steps] == [True, False]
