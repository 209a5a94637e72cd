import json
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from judges.habits.catalog import SHAPES
from tests.support.transcripts import (
    bash,
    compaction,
    prompt,
    subagent,
    tool,
    transcript_rows,
    write_rows,
    write_transcript,
)

JSON = ("--format", "json")


def ago(**span):
    return (datetime.now(UTC) - timedelta(**span)).strftime("%Y-%m-%dT%H:%M:%S")


def commands(ran):
    return [call["command"] for call in ran.data["calls"]]


def test_calls_lists_each_call_and_json_writes_the_same(adhere_bash):
    write_transcript("s.jsonl", [prompt("Go."), bash("ls"), bash("make | tail", "boom", exit=2)])
    ran = adhere_bash("s.jsonl", "--calls", *JSON, "--json", "calls.json")
    assert ran.code == 0
    assert ran.data["calls"][1] == {
        "id": "toolu_2",
        "session": "s",
        "step": 3,
        "command": "make | tail",
        "shapes": ["chain", "exit-masked", "gate-masked", "head-tail"],
        "unmeasured": None,
        "harness": "claude-code",
        "project": "/home/dev/shop",
        "model": "claude-test",
        "subagent": False,
        "time": "2026-01-05T10:00:03.000Z",
        "outcome": "error",
        "error": True,
        "denied_by": None,
        "result": "boom",
    }
    assert json.loads(Path("calls.json").read_text()) == ran.data
    assert adhere_bash("s.jsonl", "--calls").lines[1:] == [
        "step 3 make | tail",
        "chain, exit-masked, gate-masked, head-tail",
    ]


def test_the_report_gives_verdicts_before_bulk(adhere_bash):
    steps = [bash("make | tail -5"), bash("make"), subagent("x", "Look.", [bash("cat a")]), bash("rm a", denied=True)]
    write_transcript("store/s.jsonl", [prompt("Go."), *steps])
    Path("wanted.json").write_text('{"cat": "zero"}')
    ran = adhere_bash("store", "--expectations", "wanted.json")
    headings = [line.split()[0] for line in ran.lines if "──" in line]
    assert headings == ["Rates", "Sessions", "Expectations", "Shapes", "Re-runs", "Samples", "Denied"]
    assert "claude-test 3 33% 33% 33% 33% 0% 0% 0% 0%" in ran.lines
    assert "claude-test (subagents) 1 0% 0% 0% 0% 0% 100% 0% 0%" in ran.lines
    assert "tail -5 at step 2, then uncut" in ran.lines
    assert "rm a" not in adhere_bash("store", "--samples", 0).out
    assert all(shape in adhere_bash("store", "-v").out.partition("Sessions")[0] for shape in SHAPES)


def test_one_session_has_every_row_and_a_column_for_each_segment(adhere_bash):
    steps = [bash("ls"), bash("ls"), compaction(), bash("rg -rn a"), compaction(), bash("make | wc"), bash("ls | wc")]
    write_transcript("store/abc.jsonl", [prompt("Go."), *steps])
    write_transcript("store/xyz.jsonl", [prompt("Go."), bash("ls")])
    lines = adhere_bash("store", "--session", "ab").lines
    assert {line.partition(" ")[0] for line in lines} >= set(SHAPES)
    for row in ("whole before after 1 after 2", "calls 5 2 1 2", "sed-i 0 0% 0 0% 0 0% 0 0%"):
        assert row in lines
    assert "gates 1 20% 0 0% 0 0% 1 50%" in lines
    assert "-rn 1 20% 0 0% 1 100% 0 0%" in lines
    (session,) = adhere_bash("store/abc.jsonl", *JSON).data["sessions"]
    assert [segment["calls"] for segment in session["segments"]] == [2, 1, 2]


def test_powershell_and_broken_bash_are_unmeasured_not_clean(adhere_bash):
    unmeasured = [tool("PowerShell", command="ls | head"), bash("echo 'open")]
    write_transcript("s.jsonl", [prompt("Go."), bash("a; b"), *unmeasured])
    total = adhere_bash("s.jsonl", *JSON).data["total"]
    assert (total["calls"], total["rates"]["chain"]) == (1, 1.0)
    assert total["unmeasured"] == {"powershell": 1, "unparseable": 1}
    assert "2 unmeasured (1 PowerShell, 1 unparseable); rates are of the other 1." in adhere_bash("s.jsonl").lines
    write_transcript("only.jsonl", [prompt("Go."), *unmeasured])
    ran = adhere_bash("only.jsonl")
    assert ran.code == 2
    assert "0%" not in ran.out


def test_only_the_harness_can_deny(adhere_bash):
    steps = [
        bash("cat /etc/shadow", "Permission denied", exit=1),
        bash("git push", "! [rejected] main", exit=1),
        tool("Bash", "<tool_use_error>Sibling tool call errored</tool_use_error>", True, command="ls"),
        bash("rm a", denied=True),
    ]
    write_transcript("s.jsonl", [prompt("Go."), *steps])
    assert [(each["command"], each["denied_by"]) for each in adhere_bash("s.jsonl", *JSON).data["denied"]] == [
        ("rm a", "user")
    ]


def test_a_window_selects_calls_and_keeps_those_with_no_time(adhere_bash):
    rows = transcript_rows([prompt("Go."), *(bash(name) for name in "abcde")])
    del rows[9]["timestamp"]
    write_rows("s.jsonl", rows)
    window = ("--since", "2026-01-05T10:00:03Z", "--until", "2026-01-05T10:00:07Z")
    assert commands(adhere_bash("s.jsonl", *window, "--calls", *JSON)) == ["b", "c", "e"]


def test_the_default_is_this_projects_last_four_days(adhere_bash, home, tmp_path):
    for name, cwd, days in (("new", tmp_path, 3), ("old", tmp_path, 5), ("other", "/srv/other", 1)):
        path = home / ".claude/projects/p" / f"{name}.jsonl"
        write_transcript(path, [prompt("Go."), bash(name)], cwd=cwd, start=ago(days=days))
    assert commands(adhere_bash("--calls", *JSON)) == ["new"]
    assert commands(adhere_bash("--calls", "--days", 6, *JSON)) == ["new", "old"]
    assert commands(adhere_bash("--calls", "--all-projects", *JSON)) == ["other", "new"]
    assert commands(adhere_bash("--calls", "--session", "old", *JSON)) == ["old"]
    ran = adhere_bash("--since", "2d", *JSON)
    assert (ran.code, ran.data["total"]["calls"]) == (2, 0)
    assert "--all-projects" in ran.err


@pytest.mark.parametrize("workers", [1, 2])
def test_a_resumed_call_counts_once(adhere_bash, workers):
    rows = transcript_rows([prompt("Go."), bash("a"), prompt("More."), bash("b")], "first")
    write_rows("store/first.jsonl", rows[:3])
    write_rows("store/second.jsonl", [row | {"sessionId": "second"} for row in rows])
    assert commands(adhere_bash("store", "--calls", "--workers", workers, *JSON)) == ["b", "a"]


def test_a_background_jobs_id_leads_to_its_transcript(adhere_bash, home):
    path = write_transcript(home / ".claude/projects/p/real.jsonl", [prompt("Go."), bash("ls")])
    state = home / ".claude/jobs/0123abcd/state.json"
    state.parent.mkdir(parents=True)
    state.write_text(json.dumps({"linkScanPath": str(path)}))
    ran = adhere_bash("--session", "0123abcd-9999")
    assert ran.lines[0] == "1 shell call in session real"
    assert "background job" in ran.err


def test_gates_come_from_the_config(adhere_bash):
    write_transcript("s.jsonl", [prompt("Go."), bash("just ci | tail")])
    Path("adhere.toml").write_text('[bash]\ngates = ["just ci"]')
    assert adhere_bash("s.jsonl", *JSON).data["total"]["counts"]["gate-masked"] == 1
    Path("adhere.toml").write_text('[bash]\ngates = ["a | b"]')
    ran = adhere_bash("s.jsonl")
    assert ran.code == 3
    assert "adhere.toml: bash gates" in ran.err


@pytest.mark.parametrize(
    "flags", [(), JSON, ("--calls",), ("--calls", *JSON), ("--permissions",), ("--permissions", *JSON)]
)
def test_no_secret_or_escape_is_printed(adhere_bash, flags):
    secret = "ghp_" + "a1" * 18
    command = f"{secret} \x1b[31m[bold]x | head"
    write_transcript(
        "s.jsonl", [prompt("Go."), bash(f"{command} -1", secret), bash(f"{command} -9"), bash(command, denied=True)]
    )
    out = adhere_bash("s.jsonl", *flags).out
    assert "[REDACTED:github]" in out
    assert "[bold]x" in out
    assert "ghp_" not in out
    assert "\x1b" not in out


@pytest.mark.parametrize("flags", [("--json",), ("--out",), ("--force", "--save-baseline")])
def test_a_transcript_is_never_overwritten(adhere_bash, flags):
    path = write_transcript("store/s.jsonl", [prompt("Go."), bash("ls")])
    before = path.read_bytes()
    assert adhere_bash("store", *flags, path).code == 3
    assert path.read_bytes() == before
