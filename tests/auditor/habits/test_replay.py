import json
from pathlib import Path

import pytest

from tests.support.transcripts import bash, prompt, subagent, write_transcript

REPLAY = ("s.jsonl", "--permissions", "--format", "json")


def settings(path, **permissions):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(json.dumps({"permissions": permissions}))


def reasons(ran):
    return [(each["reason"], each["calls"]) for each in ran.data["reasons"]]


def test_user_project_and_local_settings_add_up(adhere_bash, home, tmp_path):
    settings(home / ".claude/settings.json", allow=["Bash(make:*)"])
    settings(".claude/settings.json", ask=["Bash(git push:*)"])
    settings(".claude/settings.local.json", deny=["Bash(curl:*)"])
    calls = map(bash, ("make", "git push", "go test", "go vet", "curl x"))
    write_transcript("s.jsonl", [prompt("Go."), *calls, subagent("x", "Look.", [bash("uname")])], cwd=tmp_path)
    ran = adhere_bash(*REPLAY)
    assert reasons(ran) == [("unmatched:go", 2), ("ask:Bash(git push:*)", 1), ("deny:Bash(curl:*)", 1)]
    assert (ran.data["share"], ran.data["refused"]) == (0.6, 1)
    assert adhere_bash("s.jsonl", "--permissions").lines[0] == "3 of 5 shell calls would prompt (60%) in 1 main session"
    settings("draft.json", allow=["Bash(g*)", "Bash(curl:*)"])
    assert reasons(adhere_bash(*REPLAY, "--settings", "draft.json")) == [("unmatched:make", 1)]


def test_the_recorded_mode_applies_unless_another_is_given(adhere_bash):
    write_transcript("s.jsonl", [prompt("Go.") | {"permissionMode": "bypassPermissions"}, bash("make")])
    assert reasons(adhere_bash(*REPLAY)) == []
    assert reasons(adhere_bash(*REPLAY, "--mode", "acceptEdits")) == [("unmatched:make", 1)]


def test_bad_settings_are_named(adhere_bash):
    write_transcript("s.jsonl", [prompt("Go."), bash("make")])
    settings("bad.json", allow="Bash")
    ran = adhere_bash(*REPLAY, "--settings", "bad.json")
    assert (ran.code, ran.err) == (3, "adhere: bad.json: permissions.allow must be a list of strings\n")


def test_the_probe_prints_and_never_runs(adhere_bash, home, tmp_path):
    settings(home / ".claude/settings.json", additionalDirectories=[str(tmp_path)])
    ran = adhere_bash("--probe")
    assert [line.split()[1] for line in ran.lines if line[:1].isdigit()] == ["no", "no", "no", "prompt", "prompt", "no"]
    assert "your settings" not in ran.out.lower()
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "flags",
    [
        ("--force",),
        ("--mode", "plan"),
        ("--permissions", "--calls"),
        ("--calls", "--compare", "b"),
        ("--json", "a", "--out", "a"),
    ],
)
def test_flags_that_would_be_ignored_are_refused(adhere_bash, flags):
    ran = adhere_bash(*flags)
    assert ran.code == 3
    assert flags[0] in ran.err
