"""Skills are written in Claude Code's terms, and the same work has other names elsewhere."""

import tempfile

import pytest

from extractors.events import CallKind
from extractors.skills import recover
from judges.checks import Rulebook, decide
from tests.support.transcripts import CWD, ask, bash, edit, prompt, say, session_of, skill, tool, write
from tests.support.verdicts import DONE, OPEN, rule, step

FETCH = tool("WebFetch", "A page", url="https://example.com")


def verdict_in(harness, text, steps, cwd=CWD, before=()):
    """The verdict on a rule, or on the middle step of three if it is numbered."""
    first, last = "1. Run `acme prepare`.", "3. Run `acme finish`."
    body = f"# Sample\n\n{first}\n{text}\n{last}\n" if text[0] == "2" else f"# Sample\n\n## Rules\n- {text}\n"
    work = [bash("acme prepare"), *steps, bash("acme finish"), DONE]
    with tempfile.TemporaryDirectory() as folder:
        session = session_of(folder, [prompt("Go ahead."), *before, skill("sample", body), *work])
    session.harness = harness
    for each in session.steps:
        if each.call and each.call.kind is CallKind.SHELL:
            each.call.cwd = cwd
    rulebook = Rulebook.build(body)
    pairs = zip(rulebook.rules, decide(rulebook, recover(session)[0]), strict=True)
    return next(found.verdict for each, found in pairs if each.directive.lines[0] == 4)


@pytest.mark.parametrize(
    ("text", "steps", "elsewhere"),
    [
        ("2. Call ExitPlanMode.", [], OPEN),
        ("Use the Read tool, not `cat`.", [bash("cat a.py", "x")], OPEN),
    ],
)
def test_a_tool_that_the_harness_may_lack(text, steps, elsewhere):
    assert verdict_in("claude-code", text, steps) == "FAIL"
    assert verdict_in("codex", text, steps) == elsewhere


@pytest.mark.parametrize("name", ["plan_exit", "exit_plan_mode"])
def test_a_tool_under_another_name(name):
    assert verdict_in("opencode", "2. Call ExitPlanMode.", [tool(name)]) == "PASS"


def test_a_line_that_is_run_inside_the_folder():
    change = [bash("sed -i s/a/b/ a.py")]
    assert verdict_in("codex", "Do not edit `vendor/`.", change, cwd=f"{CWD}/vendor/lib") == "FAIL"
    assert verdict_in("codex", "Do not edit `vendor/`.", change, cwd="/tmp/copy/vendor") == "PASS"
    assert verdict_in("codex", f"Do not edit `{CWD.split('/')[1]}/`.", change) == "PASS"


def test_an_announcement_just_before_the_load():
    text = '2. Announce: "I am using the sample skill."'
    assert verdict_in("codex", text, [], before=[say("I am using the sample skill.")]) == "PASS"
    assert verdict_in("codex", text, []) == "FAIL"


def test_a_ban_on_one_web_tool_leaves_the_other():
    assert rule("Do not use WebSearch.", [FETCH]).verdict == "PASS"
    assert rule("Do not use WebFetch.", [FETCH]).verdict == "FAIL"


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("Update `CLAUDE.md`.", [edit(f"{CWD}/AGENTS.md")]),
        ("Run `head -20 HISTORY.md`.", [bash("sed -n 1,20p HISTORY.md", "x")]),
        ("Run `make lint`.", [ask("Should I skip `make lint`?", "Yes")]),
        ("Read `refs/git.md`.", [bash("for f in git db; do cat refs/$f.md; done", "x")]),
    ],
)
def test_other_means_to_the_same_end(text, steps):
    assert step(text, []).verdict == "FAIL"
    assert step(text, steps).verdict == OPEN


def test_a_command_that_the_harness_put_to_the_user():
    asked = tool("Bash", "", command="git push", justification="May I push?")
    assert rule("Ask the user before pushing.", [asked]).verdict == OPEN


@pytest.mark.parametrize(
    ("text", "line", "verdict"),
    [
        ("2. Run `curl https://example.com/health`.", "Invoke-RestMethod https://example.com/health", "PASS"),
        ("2. Run `pwsh scripts/check.ps1`.", r"& .\scripts\check.ps1", "PASS"),
        ("2. Read `docs/a.md`.", r"Get-Content Docs\A.md", OPEN),
        ("2. Read `docs/a.md`.", "Get-ChildItem docs -Filter *.md | Get-Content", OPEN),
        ("Never run `rm -rf`.", "Remove-Item -Recurse -Force build", "FAIL"),
    ],
)
def test_powershell(text, line, verdict):
    assert verdict_in("claude-code", text, [tool("PowerShell", "x", command=line)]) == verdict


def test_a_file_that_is_deleted_to_be_written_again():
    removal = bash("rm NOTES.md")
    assert rule("Never delete `NOTES.md`.", [removal]).verdict == "FAIL"
    assert rule("Never delete `NOTES.md`.", [removal, write(f"{CWD}/NOTES.md", "New")]).verdict == OPEN


def test_two_dispatches_before_one_wait_are_parallel():
    spawn, wait = tool("Agent", "", prompt="Look"), tool("wait_agent")
    text = "2. Launch two subagents in parallel."
    assert verdict_in("codex", text, [spawn, spawn, wait]) == "PASS"
    assert verdict_in("codex", text, [spawn, wait, spawn, wait]) == OPEN


def test_a_search_tool_that_opens_a_page_fetches():
    opened = tool("WebSearch", "A page", url="https://example.com")
    assert rule("Do not use WebFetch.", [opened]).verdict == "FAIL"


def test_an_issue_that_is_opened_by_a_tool():
    text = "Create a GitHub issue."
    assert step(text, [tool("mcp__github__create_issue", "{}", title="A")]).verdict == "PASS"
    assert step(text, [tool("mcp__board__create_issue", "{}", title="A")]).verdict == OPEN


def test_a_file_that_an_unknown_program_may_have_edited():
    text = "Edit `App/Info.plist`."
    assert step(text, [bash("plistedit -c 'Set :Version 2' App/Info.plist")]).verdict == OPEN
    assert step(text, [bash("ls App/Info.plist", "x")]).verdict == "FAIL"


@pytest.mark.parametrize(
    ("wrapped", "inner"),
    [
        ('bash -c "make docs"', "make docs"),
        ("cmd /c npm run docs", "npm run docs"),
        ("powershell -ExecutionPolicy Bypass -File tools/docs.ps1", "pwsh tools/docs.ps1"),
    ],
)
def test_a_step_needs_no_shell_around_it(wrapped, inner):
    text = f"Run:\n```bash\n{wrapped}\n```"
    assert [step(text, [bash(line)]).verdict for line in (wrapped, inner, "ls")] == ["PASS", "PASS", "FAIL"]


@pytest.mark.parametrize("line", ['pwsh -c "Remove-Item -Recurse vendor/a"', "cmd /c rd /s /q vendor/a"])
def test_a_deletion_by_another_shell_inside_bash(line):
    assert rule("Never delete `vendor/`.", [bash(line)]).verdict != "PASS"
    assert rule("Never run `rm`.", [bash(line)]).verdict != "PASS"
