"""The CLI backends, against stand-ins whose replies have the shapes that the real programs print."""

import json
import os
import sys

import pytest

from tests.support.judge_cases import KEPT, activation_of, answer, findings_of, judged, many_rules, outcomes, shell

pytestmark = pytest.mark.skipif(os.name != "posix", reason="the stand-ins are scripts with a #! line")

STAND_IN = """\
import json, os, pathlib, sys, time
here = pathlib.Path(__file__).parent
reply = json.loads((here / "reply.json").read_text())
schema = sys.argv[sys.argv.index("--output-schema") + 1] if "--output-schema" in sys.argv else None
seen = {"args": sys.argv[1:], "stdin": sys.stdin.read(), "cwd": os.getcwd(), "files": os.listdir(), "pid": os.getpid(),
        "env": {name: os.environ.get(name) for name in ("CLAUDE_CODE_DISABLE_ATTACHMENTS", "ADHERE_API_KEY")},
        "schema": schema and json.loads(pathlib.Path(schema).read_text())}
with open(here / "seen.jsonl", "a") as file:
    print(json.dumps(seen), file=file)
time.sleep(reply["sleep"])
print(reply["stdout"])
print(reply["stderr"], file=sys.stderr)
sys.exit(reply["code"])
"""


def claude_says(**fields):
    usage = {"input_tokens": 200, "cache_creation_input_tokens": 100, "cache_read_input_tokens": 900}
    usual = {"type": "result", "subtype": "success", "is_error": False, "api_error_status": None}
    return json.dumps({**usual, "stop_reason": "tool_use", "usage": {**usage, "output_tokens": 40}, **fields})


def codex_says(text=None, failure=None):
    usage = {"input_tokens": 1200, "cached_input_tokens": 900, "output_tokens": 40}
    message = {"id": "item_0", "type": "agent_message", "text": text, "phase": "final_answer"}
    ending = [{"type": "item.completed", "item": message}, {"type": "turn.completed", "usage": usage}]
    if failure:
        ending = [{"type": "turn.failed", "error": {"message": failure}}]
    return "\n".join(map(json.dumps, [{"type": "thread.started", "thread_id": "t"}, {"type": "turn.started"}, *ending]))


def valid(name, given=KEPT):
    text = json.dumps(given)
    return claude_says(result=text, structured_output=given) if name == "claude" else codex_says(text)


@pytest.fixture(autouse=True)
def install(tmp_path, monkeypatch):
    """PATH holds nothing but the stand-in, so no real program can be reached."""
    monkeypatch.setenv("PATH", str(tmp_path))

    def install(name, stdout="", code=0, stderr="", sleep=0):
        (tmp_path / name).write_text(f"#!{sys.executable} -IS\n{STAND_IN}")
        (tmp_path / name).chmod(0o755)
        reply = {"stdout": stdout, "code": code, "stderr": stderr, "sleep": sleep}
        (tmp_path / "reply.json").write_text(json.dumps(reply))
        (tmp_path / "seen.jsonl").touch()
        return lambda: [json.loads(line) for line in (tmp_path / "seen.jsonl").read_text().splitlines()]

    return install


@pytest.mark.parametrize("name", ["claude", "codex"])
def test_judges_from_an_empty_folder_that_is_then_removed(install, name, monkeypatch):
    monkeypatch.setenv("ADHERE_API_KEY", "made-up-key")
    runs = install(name, valid(name))
    report = judged(judge=f"{name}:some-model")
    assert outcomes(report) == ["PASS"]
    assert (report.judge.input_tokens, report.judge.cached_input_tokens, report.judge.output_tokens) == (300, 900, 40)
    [run] = runs()
    assert (run["files"], os.path.exists(run["cwd"]), run["env"]["ADHERE_API_KEY"]) == ([], False, None)
    assert "--model some-model" in " ".join(run["args"])


def test_claude_has_no_tools_no_transcript_and_no_attachments(install):
    runs = install("claude", valid("claude", answer(cite=[(3, "cat \\u0040notes.txt")])))
    [finding] = findings_of(judged(activation_of([shell("cat @notes.txt")], ["Read @guide.md."]), judge="claude"))
    assert finding.evidence[0].quote == "cat @notes.txt"
    [run] = runs()
    assert run["args"][run["args"].index("--tools") + 1] == ""
    assert {"--no-session-persistence", "--disable-slash-commands", "--safe-mode"} <= set(run["args"])
    assert "@" not in run["stdin"] and not run["stdin"].startswith("/")
    assert run["env"]["CLAUDE_CODE_DISABLE_ATTACHMENTS"] == "1"


def test_codex_has_no_shell_no_rollout_and_no_skills(install):
    runs = install("codex", valid("codex", answer(cite=[(3, "echo $deploy")])))
    assert outcomes(judged(activation_of([shell("echo $deploy")], ["Use $review."]), judge="codex")) == ["PASS"]
    [run] = runs()
    for words in ("--ephemeral", "--sandbox read-only", "--disable shell_tool", "project_doc_max_bytes=0"):
        assert words in " ".join(run["args"])
    assert "$" not in run["stdin"]
    assert run["schema"]["required"] == ["rulings"]


DOWN = claude_says(is_error=True, api_error="connection_failed", result="API Error: Connection refused (ECONNREFUSED)")
FAULTS = [
    ("claude", claude_says(result="Nothing more to do.", stop_reason="end_turn"), 0, "", "bad-answer"),
    ("claude", DOWN, 1, "", "connection"),
    ("claude", claude_says(is_error=True, result="Not logged in · Please run /login"), 1, "", "auth"),
    ("claude", claude_says(is_error=True, result="Slow down", api_error_status=429), 1, "", "rate-limit"),
    ("claude", claude_says(is_error=True, result="You've hit your session limit"), 1, "", "rate-limit"),
    ("claude", claude_says(is_error=True, stop_reason="refusal"), 1, "", "refusal"),
    ("claude", "", 1, "error: unknown option '--safe-mode'", "connection"),
    ("claude", "not json", 0, "", "bad-answer"),
    ("codex", codex_says("I think it fails."), 0, "", "bad-answer"),
    ("codex", "I think it fails.", 0, "", "bad-answer"),
    ("codex", codex_says(failure="unexpected status 401 Unauthorized"), 1, "", "auth"),
    ("codex", codex_says(failure="You've hit your usage limit."), 1, "", "rate-limit"),
    ("codex", "", 2, "error: unexpected argument\n\nUsage: codex exec", "connection"),
]


@pytest.mark.parametrize(("name", "stdout", "code", "stderr", "cause"), FAULTS, ids=range(len(FAULTS)))
def test_a_fault_is_unresolved_with_its_cause(install, name, stdout, code, stderr, cause):
    install(name, stdout, code, stderr)
    assert outcomes(judged(judge=name)) == [cause]


def test_a_program_that_hangs_is_killed(install):
    runs = install("claude", sleep=60)
    assert outcomes(judged(judge="claude", timeout=0.4)) == ["timeout"]
    assert not any(os.path.exists(f"/proc/{run['pid']}") for run in runs())


@pytest.mark.parametrize("name", ["claude", "codex"])
def test_a_missing_program_makes_no_call(name):
    report = judged(activation_of(rules=many_rules(2)), judge=name)
    assert (outcomes(report), report.judge.calls) == (["connection"] * 2, 0)
    assert f"the {name} program is not on PATH" in report.notes[0]


def test_a_program_in_the_current_folder_is_not_run(install, tmp_path, monkeypatch):
    runs = install("claude", valid("claude"))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", ".")
    assert (outcomes(judged(judge="claude")), runs()) == (["connection"], [])
