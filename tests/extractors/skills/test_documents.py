import pytest

from extractors.errors import BadInputError
from extractors.skills import agent_activations, file_activation, instruction_activations
from tests.support.transcripts import CWD, attachment, bash, prompt, read, session_of, subagent

WORK = [prompt("Go."), subagent("tester", "Test it.", [bash("pytest")]), bash("git status")]


def put(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def test_a_recorded_definition_binds_only_its_agent(tmp_path):
    session = session_of(tmp_path, WORK)
    session.agents["a1"].definition = "Never edit."
    (tester,) = agent_activations(session)
    assert (tester.name, tester.source, tester.how, tester.body) == ("tester", "agent", "record", "Never edit.")
    assert [step.number for step in tester.steps] == [3, 4, 5]


def test_a_definition_comes_from_disk_only_on_request(tmp_path):
    put(tmp_path / ".claude/agents/qa.md", "---\nname: tester\n---\nNever edit.\n")
    session = session_of(tmp_path, WORK, cwd=tmp_path)
    assert agent_activations(session) == []
    (tester,) = agent_activations(session, from_disk=True)
    assert (tester.body, tester.how) == ("Never edit.", "disk")
    assert "may have changed" in tester.notes[0]


def test_recorded_instructions_win_and_a_subfolders_bind_from_their_arrival(tmp_path):
    steps = [
        attachment("instructions", files=[{"path": f"{CWD}/CLAUDE.md", "content": "Use uv."}]),
        read("api/a.py"),
        attachment("nested_memory", content={"path": f"{CWD}/api/CLAUDE.md", "content": "Use types."}),
        bash("ls"),
    ]
    found = instruction_activations(session_of(tmp_path, steps))
    assert [(each.name, each.body, each.load_step, each.sure_until) for each in found] == [
        ("CLAUDE.md", "Use uv.", 0, 2),
        ("api/CLAUDE.md", "Use types.", 1, 1),
    ]


def test_instructions_on_disk_are_those_that_the_harness_reads(tmp_path, home):
    for path in (
        tmp_path / "CLAUDE.md",
        tmp_path / "AGENTS.md",
        tmp_path / "api/GEMINI.md",
        home / ".claude/CLAUDE.md",
    ):
        put(path, f"From {path.parent.name}/{path.name}")
    (tmp_path / ".git").mkdir()
    session = session_of(tmp_path, WORK, cwd=tmp_path / "api")
    found = instruction_activations(session)
    assert [each.body for each in found] == [f"From {tmp_path.name}/CLAUDE.md", "From .claude/CLAUDE.md"]
    assert all(each.notes for each in found)
    assert instruction_activations(session, from_disk=False) == []
    assert instruction_activations(session_of(tmp_path, WORK, cwd="/another/machine")) == []


def test_a_workflow_binds_the_whole_session(tmp_path):
    session = session_of(tmp_path, WORK)
    flow = file_activation(session, put(tmp_path / "flow.md", "1. Delegate."))
    assert (flow.name, flow.source, flow.load_step, flow.steps) == ("flow.md", "workflow", 0, session.steps)
    with pytest.raises(BadInputError, match=r"missing\.md: cannot be read"):
        file_activation(session, tmp_path / "missing.md", "plan")


def test_an_instruction_file_on_disk_brings_in_its_imports(tmp_path, home):
    put(tmp_path / "CLAUDE.md", "@AGENTS.md\nSee @docs/rules.md, not `@docs/old.md` or @keys.txt.")
    put(tmp_path / "AGENTS.md", "Shared rules. @CLAUDE.md")
    put(tmp_path / "docs/rules.md", "More rules. @missing.md")
    put(tmp_path / "docs/old.md", "Old rules.")
    put(tmp_path / "keys.txt", "Not Markdown.")
    found = instruction_activations(session_of(tmp_path, WORK, cwd=tmp_path))
    assert [each.name for each in found] == ["CLAUDE.md", "AGENTS.md", "docs/rules.md"]
