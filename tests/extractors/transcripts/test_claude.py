import pytest

from extractors.events import Action, CallKind, Outcome
from tests.support.transcripts import (
    REJECTED,
    Tool,
    ask,
    attachment,
    bash,
    compaction,
    delivered,
    edit,
    prompt,
    read,
    read_path,
    row,
    session_of,
    skill,
    slash,
    tool,
    transcript_rows,
    write,
    write_rows,
)


@pytest.fixture
def call_of(tmp_path):
    return lambda *steps, **options: session_of(tmp_path, list(steps), **options).steps[0].call


def shell(output, error=False, **fields):
    return Tool("Bash", {"command": "make"}, output, error, fields)


def outline(session):
    return [
        (step.kind.value, step.text or (step.load.name if step.load else step.call.target)) for step in session.steps
    ]


@pytest.mark.parametrize(
    ("step", "outcome", "exit_code", "denied_by"),
    [
        (shell("Exit code 2 is what it prints"), "ok", 0, None),
        (shell("Exit code 2\nPermission to use it was refused", True), "error", 2, None),
        (shell("", toolUseResult={"returnCodeInterpretation": "No matches found"}), "ok", 1, None),
        (shell(None), "no-result", None, None),
        (shell("", toolUseResult={"backgroundTaskId": "b1"}), "background", None, None),
        (shell(REJECTED, True), "denied", None, "user"),
        (shell("Permission to use Bash with command make has been denied.", True), "denied", None, "rule"),
        (shell("PreToolUse:Bash hook error: no", True), "denied", None, "hook"),
        (
            shell("No.", True, toolDenialKind="permission-rule", permissionDecision={"source": "hook"}),
            "denied",
            None,
            "hook",
        ),
        (shell("<tool_use_error>Sibling tool call errored</tool_use_error>", True), "denied", None, "harness"),
        (
            shell(REJECTED, True, toolDenialKind="user-rejected", toolCallEnded="stopped_during_run"),
            "no-result",
            None,
            None,
        ),
        (tool("mcp__acp__Bash", "Exited with code 3.Final output:\n\nno", command="make"), "error", 3, None),
        (tool("mcp__acp__Bash", "Timed out. New output:\n\n", command="make"), "no-result", None, None),
    ],
)
def test_a_shell_result_gives_its_outcome(call_of, step, outcome, exit_code, denied_by):
    call = call_of(step)
    assert (call.kind, call.target) == (CallKind.SHELL, "make")
    assert (call.outcome, call.exit_code, call.denied_by) == (outcome, exit_code, denied_by)


NOTICE = "<task-notification>\n<task-id>b1</task-id>\n<status>failed</status>\n<summary>make: exit code 2</summary>"


@pytest.mark.parametrize(
    "ending",
    [
        prompt(NOTICE),
        attachment("queued_command", prompt=NOTICE, commandMode="task-notification"),
        tool("TaskOutput", "<status>failed</status>\n<exit_code>2</exit_code>\n<output>no</output>", task_id="b1"),
    ],
)
def test_a_background_command_gets_its_later_status(tmp_path, ending):
    steps = session_of(tmp_path, [shell("Command running in background with ID: b1."), ending]).steps
    assert (steps[0].call.outcome, steps[0].call.exit_code) == (Outcome.ERROR, 2)
    assert all(step.kind != "prompt" for step in steps)


def test_a_result_written_before_its_call_is_joined(tmp_path):
    first, call, result = transcript_rows([prompt("Go."), bash("make", "built")])
    session = read_path(write_rows(tmp_path / "s.jsonl", [first, result, call]))
    assert (session.steps[1].call.output, session.gaps) == ("built", False)


def test_a_result_without_its_call_is_a_gap(tmp_path):
    first, _, result = transcript_rows([prompt("Go."), bash("make")])
    assert read_path(write_rows(tmp_path / "s.jsonl", [first, result])).gaps


def test_a_read_loses_its_line_numbers_and_reminder(call_of):
    step = read("notes.md", "1. First\n2\tSecond")
    step.output += "\n\n<system-reminder>\nBe careful.\n</system-reminder>\n"
    call = call_of(step)
    assert call.output == "1. First\n2\tSecond"
    assert [(effect.action, effect.path) for effect in call.recorded] == [(Action.READ, "/home/dev/shop/notes.md")]


def test_saved_output_keeps_the_preview_that_the_agent_saw(call_of):
    call = call_of(
        shell("<persisted-output>\nOutput too large.\n\nPreview (first 2KB):\n1\n2\n...\n</persisted-output>")
    )
    assert (call.output, call.truncated) == ("1\n2", True)


def test_changes_carry_their_text_and_patch(call_of):
    hunk = {"oldStart": 1, "oldLines": 1, "newStart": 1, "newLines": 1, "lines": ["-a", "+b"]}
    change = edit("x.py")
    change.fields = {"toolUseResult": {"originalFile": "a\n", "structuredPatch": [hunk]}}
    (edited,) = call_of(change).recorded
    assert (edited.text, edited.replaced, edited.before, edited.patch) == ("b", "a", "a\n", "@@ -1,1 +1,1 @@\n-a\n+b\n")
    (written,) = call_of(write("src\\y.py", "new"), cwd="C:\\shop").recorded
    assert (written.path, written.text, written.whole, written.created) == ("C:/shop/src/y.py", "new", True, True)
    (diffed,) = call_of(
        shell("", toolUseResult={"bashEditDiff": {"files": [{"filePath": "/z", "hunks": [hunk]}]}})
    ).recorded
    assert (diffed.path, diffed.text) == ("/z", "b")


def test_a_failed_edit_changes_nothing_and_an_unfinished_one_may_have(call_of):
    assert call_of(tool("Edit", "<tool_use_error>Not found.</tool_use_error>", True, file_path="x")).recorded == []
    assert [effect.action for effect in call_of(tool("Edit", None, file_path="x")).recorded] == [Action.POSSIBLE_WRITE]


def test_a_question_has_the_answer_as_its_output(call_of):
    call = call_of(ask("Which branch?", "main"))
    assert (call.kind, call.target, call.output) == (CallKind.ASK, "Which branch?", "main")


def test_only_what_someone_said_is_a_prompt(tmp_path):
    steps = [
        row("user", "<local-command-caveat>Ignore this.</local-command-caveat>", isMeta=True),
        prompt("<command-name>/clear</command-name>"),
        prompt("<local-command-stdout></local-command-stdout>"),
        prompt("<ide_opened_file>a.py</ide_opened_file>\nExplain <system-reminder> tags."),
        prompt("<bash-input>ls</bash-input>"),
        prompt("Tool loaded."),
        attachment("queued_command", prompt="Be brief.", commandMode="prompt"),
        shell(f"{REJECTED} To tell you how to proceed, the user said:\nUse ninja.", True),
        prompt("[Request interrupted by user]"),
        row("user", "Stop hook feedback:\nRun the tests.", isMeta=True),
        attachment("hook_additional_context", content=["Add a summary."], hookEvent="Stop"),
    ]
    prompts = [step for step in session_of(tmp_path, steps).steps if step.kind == "prompt"]
    assert [(step.text, step.origin, step.interrupted) for step in prompts] == [
        ("Explain <system-reminder> tags.", "user", False),
        ("Be brief.", "user", False),
        ("Use ninja.", "user", True),
        ("Run the tests.", "hook", False),
        ("Add a summary.", "hook", False),
    ]


def test_each_load_shape_gives_a_body(tmp_path):
    hook = "<NOTE>\nYour skill:\n\n---\nname: style\ndescription: How to write.\n---\nBe plain.\n</NOTE>"
    steps = [
        attachment("hook_additional_context", content=[hook], hookEvent="SessionStart"),
        slash("team:ship", "Tag it.", "v2"),
        attachment("command_permissions", allowedTools=["Bash(git:*)"]),
        skill("test", "Run pytest."),
        prompt("<command-message>old</command-message>\n<command-name>/old</command-name>"),
        row("user", "A command file.", isMeta=True),
    ]
    session = session_of(tmp_path, steps)
    style, ship, test, old = (step.load for step in session.steps if step.load)
    assert (style.name, style.how, style.body[-10:]) == ("style", "hook", "Be plain.\n")
    assert (ship.name, ship.how, ship.arguments, ship.allowed_tools) == ("team:ship", "command", "v2", ("Bash(git:*)",))
    assert (test.body, test.call, test.directory) == ("Run pytest.", "toolu_1", "/home/dev/shop/.claude/skills/test")
    assert (old.name, old.body) == ("old", "A command file.")
    assert session.steps[1].text == "/team:ship v2"


def test_an_echo_of_the_models_own_invocation_is_no_prompt(tmp_path):
    steps = [
        tool("SlashCommand", "Launching command: /ship", command="/ship v2"),
        prompt("<command-message>ship is running</command-message>\n<command-name>/ship</command-name>"),
        row("user", "Tag it.", isMeta=True),
    ]
    session = session_of(tmp_path, steps)
    assert outline(session) == [("call", "ship"), ("load", "ship")]
    assert session.steps[1].load.arguments == "v2"


def test_a_compaction_names_only_the_skills_restored_whole(tmp_path):
    cut = attachment("invoked_skills", skills=[{"name": "long", "content": "[Read it if you need the full text]"}])
    (step,) = session_of(tmp_path, [compaction("Summary.", ["ship"]), cut]).steps
    assert (step.kind, step.text, step.restored) == ("compaction", "Summary.", ("ship",))


def test_a_file_named_with_an_at_sign_was_read_but_a_restored_one_was_not(tmp_path):
    file = attachment("file", filename="/home/dev/shop/a.md", content={"file": {"content": "Text."}})
    session = session_of(tmp_path, [prompt("See @a.md"), file, compaction("Saw @a.md"), file])
    assert [step.call.output for step in session.steps if step.call] == ["Text."]


def test_stream_output_is_read(tmp_path):
    def event(kind, block, parent=None, **fields):
        return row(kind, [block], session_id="s1", parent_tool_use_id=parent, **fields)

    rows = [
        {"type": "system", "subtype": "init", "session_id": "s1", "cwd": "/shop", "skills": ["ship"]},
        event("assistant", {"type": "tool_use", "id": "t1", "name": "Skill", "input": {"skill": "ship"}}),
        event("user", {"type": "tool_result", "tool_use_id": "t1", "content": "Launching skill: ship"}),
        event("user", {"type": "text", "text": delivered("ship", "Tag it.")}, isSynthetic=True),
        event("assistant", {"type": "tool_use", "id": "t2", "name": "Agent", "input": {}}),
        event("assistant", {"type": "text", "text": "Tagged."}, "t2", agent_id="a1"),
        {"type": "system", "subtype": "permission_denied", "message": "Denied."},
        {"type": "result", "result": "Done."},
    ]
    session = read_path(write_rows(tmp_path / "out.json", rows))
    assert (session.id, session.cwd, session.offered, session.warnings) == ("s1", "/shop", ["ship"], [])
    assert outline(session) == [("call", "ship"), ("load", "ship"), ("call", "general-purpose"), ("text", "Tagged.")]
    assert session.steps[2].call.subagent == session.steps[3].agent == "a1"


@pytest.mark.parametrize("written", ["2026-01-05T15:30:00.000+05:30", "2026-01-05 10:00:00.000Z"])
def test_times_are_given_in_utc(tmp_path, written):
    session = session_of(tmp_path, [prompt("Go.") | {"timestamp": written}])
    assert session.started == "2026-01-05T10:00:00.000Z"
