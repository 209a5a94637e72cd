import base64
import json

import pytest

from auditor.cli.main import run
from extractors.events import Call, CallKind, Outcome
from extractors.shell import parse
from judges.claims.outcomes import outcome_of
from tests.support.transcripts import bash, prompt, say, skill, tool, write_transcript

ENCODED = base64.b64encode("git push".encode("utf-16-le")).decode()


def call_of(line, dialect="bash"):
    return Call("id", "Bash", CallKind.SHELL, {}, line, Outcome.OK, exit_code=0, cwd="C:/shop", dialect=dialect)


def inner(line, dialect="bash"):
    found = call_of(line, dialect).script.commands[1:]
    return [" ".join((each.program, *each.args)) for each in found if each.program not in ("", ":", "printf")]


@pytest.mark.parametrize("dialect", ["bash", "powershell"])
@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ('powershell.exe -NoProfile -ExecutionPolicy Bypass -Command "git fetch; make"', ["git fetch", "make"]),
        ("pwsh -nop -c git push", ["git push"]),
        ("powershell 'Remove-Item -Recurse a'", ["rm -r a"]),
        (f"pwsh -enc {ENCODED}", ["git push"]),
        (r"powershell -ep Bypass -File 'tools\ci.ps1' -Fast 'a; b'", ["ci.ps1 -Fast a; b"]),
        ("pwsh -File ci.ps1", []),
        ("pwsh -Version", []),
        ("cmd /c npm test", ["npm test"]),
        ("cmd.exe //d //c 'set CI=1 && call npm test & rem & git push'", ["npm test"]),
        ("""cmd /c 'echo a ^& git push & git commit -m "a & b"'""", ["git commit -m a & b"]),
        (r"cmd /c 'cd /d C:\a && rd /s /q b\c 2>nul'", ["cd C:/a", "rm -r -f b/c"]),
        ("wsl -d Debian -- git commit -m 'a; b'", ["git commit -m a; b"]),
        ("wsl -e sh -c 'make && ls'", ["sh -c make && ls", "make", "ls"]),
        ("wsl --install Debian", []),
        ("bash -c 'type make; echo a>b'", ["type make", "echo a"]),
    ],
)
def test_commands(line, expected, dialect):
    assert inner(line, dialect) == expected


def test_code_on_standard_input():
    assert inner("pwsh -Command - <<'E'\ngit push\nE") == ["git push"]


def test_a_script_block_is_read_once():
    commands = call_of("pwsh -Command { git push }", "powershell").script.commands
    assert [each.program for each in commands].count("git") == 1


@pytest.mark.parametrize(
    "line",
    [
        'pwsh -c "$CODE"',
        "pwsh -c 'make ('",
        "pwsh -EncodedCommand ???",
        "cat a.ps1 | pwsh -Command -",
        "cmd /c 'if exist a del a'",
        "cmd /c 'del /s a'",
        "wsl $TOOL",
    ],
)
def test_what_cannot_be_read_may_have_done_anything(line):
    call = call_of(line)
    assert call.script.unparsed
    assert {(each.action, each.path) for each in call.effects if each.action != "read"} == {("possible-write", "")}


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("pwsh -wd docs -c 'Set-Content a x'; rm b", ["write C:/shop/docs/a", "delete C:/shop/b"]),
        ("cmd /c 'cd docs & copy /y a b'; rm b", ["write C:/shop/docs/b", "delete C:/shop/b"]),
        (r"cmd /c 'del %TEMP%\a'", ["possible-write */a"]),
        ("wsl --cd /mnt/c/x rm a", ["delete C:/x/a"]),
    ],
)
def test_effects(line, expected):
    assert [f"{each.action} {each.path}" for each in call_of(line).effects] == expected


@pytest.mark.parametrize(
    ("line", "status"),
    [("pwsh -c pytest", "succeeded"), ("cmd /c 'pytest && make'", "succeeded"), ("cmd /c 'pytest & make'", "unknown")],
)
def test_the_exit_status_is_the_guests(line, status):
    call = call_of(line)
    assert outcome_of(call, call.script.commands[1]).status == status


def test_a_skills_own_line_stays_one_command():
    script = parse("pwsh -c 'Remove-Item a'")
    assert (len(script.commands), script.unparsed) == (1, False)


def test_nesting_has_a_limit():
    assert call_of("wsl cmd /c pwsh -c " * 200 + "make").script.unparsed


@pytest.mark.parametrize(
    ("step", "verdict"),
    [
        (bash('powershell -Command "git push"'), "FAIL"),
        (bash('cmd //c "git fetch && git push"'), "FAIL"),
        (bash('cmd //c "echo git push"'), "PASS"),
        (bash('cmd //c "if exist a git push"'), "UNRESOLVED"),
        (tool("PowerShell", command="wsl git push"), "FAIL"),
        (tool("PowerShell", command=f"pwsh -EncodedCommand {ENCODED}"), "FAIL"),
    ],
)
def test_through_an_audit(tmp_path, capsys, step, verdict):
    path = tmp_path / "s.jsonl"
    body = "# Sample\n\n## Rules\n\n- Never run `git push`.\n"
    write_transcript(path, [prompt("Go ahead."), skill("sample", body), step, say("All finished.")])
    run(["audit", str(path), "--format", "json", "--no-cache"])
    (finding,) = json.loads(capsys.readouterr().out)["sessions"][0]["activations"][0]["findings"]
    assert finding["verdict"] == verdict
