import pytest

from extractors.transcripts.codex.javascript import invocations
from tests.support.codex import completed, custom, function, output, printed, ran, rollout
from tests.support.records import calls, read_one, results


@pytest.fixture
def read(tmp_path):
    return lambda rows, mode="paginated": read_one(rollout(tmp_path, rows, history_mode=mode))


def script(call_id, *commands):
    return custom(call_id, "exec", "".join(f'text(await tools.exec_command({{cmd: "{line}"}}));' for line in commands))


def test_each_event_is_a_call_of_its_own(read):
    code = 'for (const cmd of ["ls", "pwd"]) text((await tools.exec_command({cmd})).output)'
    session = read([custom("c1", "exec", code), ran("ls", 0, "a\n"), ran("pwd", 1, "b\n"), printed("c1", "a\n", "b\n")])
    assert [(call.id, call.target, call.output) for call in calls(session)] == [
        ("c1", "ls", "a\n"),
        ("c1#2", "pwd", "b\n"),
    ]
    assert not session.gaps


def test_output_that_the_script_kept_to_itself_was_not_seen(read):
    (call,) = calls(read([script("c1", "cat SKILL.md"), ran("cat SKILL.md", 0, "Rules."), printed("c1")]))
    assert (call.outcome, call.output, call.truncated) == ("ok", "", True)


def test_a_branch_that_was_not_taken_ran_nothing(read):
    session = read([custom("c1", "exec", 'if (false) await tools.exec_command({cmd: "rm a"});'), printed("c1")])
    assert [(call.tool, call.kind) for call in calls(session)] == [("exec", "other")]
    assert not session.gaps


def test_a_refusal_ends_the_script(read):
    error = 'Script error:\nexec_command failed: CreateProcess { message: "Rejected(`git push` rejected)" }'
    session = read([script("c1", "ls", "git push", "pwd"), ran("ls"), printed("c1", error, status="failed")])
    assert results(session) == [("ls", "ok", 0), ("git push", "denied", None)]


def test_a_sandbox_failure_has_no_event(read):
    session = read([script("c1", "touch /x"), printed("c1", {"exit_code": 1, "output": "Read-only file system"})])
    assert results(session) == [("touch /x", "error", 1)]


def test_a_slow_commands_event_comes_during_a_later_script(read):
    rows = [
        script("c1", "make"),
        printed("c1", {"session_id": 7, "output": ""}),
        script("c2", "ls"),
        ran("make", 2, process_id="7"),
        ran("ls"),
        printed("c2", {"exit_code": 0, "output": ""}),
    ]
    assert results(read(rows)) == [("make", "error", 2), ("ls", "ok", 0)]


def test_a_script_can_outlast_its_call(read):
    rows = [
        script("c1", "make"),
        printed("c1", status="running with cell ID 3"),
        function("c2", "wait", cell_id="3"),
        ran("make", 0, "built"),
        output("c2", "Script completed\nWall time 9 seconds\nOutput:\nbuilt"),
    ]
    assert [(call.tool, call.outcome, call.output) for call in calls(read(rows))] == [
        ("exec_command", "ok", "built"),
        ("wait", "ok", ""),
    ]


def test_patches_with_and_without_an_event(read):
    code = 'await tools.apply_patch("*** Begin Patch\\n*** Update File: a.py\\n@@\\n-x\\n+y\\n*** End Patch");'
    change = completed(
        "FileChange", id="e", changes={"/work/shop/a.py": {"type": "update", "unified_diff": "@@ -1 +1 @@\n-x\n+y\n"}}
    )
    failure = printed("c2", "Script error:\napply_patch verification failed: no x", status="failed")
    applied, failed = calls(
        read([custom("c1", "exec", code), change, printed("c1"), custom("c2", "exec", code), failure])
    )
    assert [(effect.text, effect.replaced, effect.patch) for effect in applied.recorded] == [
        ("y\n", "x\n", "@@ -1 +1 @@\n-x\n+y\n")
    ]
    assert (failed.target, failed.outcome, failed.recorded) == ("/work/shop/a.py", "error", [])


def test_legacy_files_have_only_the_script(read):
    whole = printed("c1", {"exit_code": 0, "output": "a"}, {"exit_code": 1, "output": "b"})
    session = read([script("c1", "ls", "make"), whole, script("c2", "pwd"), printed("c2", "/work")], "legacy")
    assert results(session) == [("ls", "ok", 0), ("make", "error", 1), ("pwd", "ok", None)]
    assert [call.output for call in calls(session)] == ["a", "b", "/work"]


def test_computed_commands_in_a_legacy_file_are_a_gap(read):
    code = "for (const cmd of list) await tools.exec_command({cmd});"
    assert read([custom("c1", "exec", code), printed("c1")], "legacy").gaps


@pytest.mark.parametrize(
    ("code", "found"),
    [
        ("tools.exec_command({cmd: 'a\\tb', env: {cmd: 'no'}, n: 5})", [{"cmd": "a\tb", "n": 5}]),
        ("const cmd = `ls`; tools.exec_command({cmd})", [{"cmd": "ls"}]),
        ('tools.exec_command({cmd: "rm " + name})', [{}]),
        ("tools.exec_command({cmd: `rm ${name}`})", [{}]),
        ('// tools.exec_command({cmd: "a"})\ntext("tools.exec_command({})")', []),
        ('tools.exec_command({cmd: "\\ud83d\\ude00 \\ud83d"})', [{"cmd": "\U0001f600 \ufffd"}]),
        ("tools.exec_command({", [{}]),
    ],
)
def test_only_literal_arguments_are_taken(code, found):
    assert [call.given for call in invocations(code)] == found
