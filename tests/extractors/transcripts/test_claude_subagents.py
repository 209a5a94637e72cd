import json

import pytest

from extractors.transcripts import find_transcripts
from tests.support.transcripts import (
    Tool,
    attachment,
    bash,
    delivered,
    prompt,
    read_path,
    row,
    say,
    session_of,
    subagent,
    transcript_rows,
    write_rows,
)

ID = "0a1b2c3d-0000-4000-8000-000000000001"
ROWS = transcript_rows([prompt("Go."), subagent("tester", "Test it.", [bash("pytest")], "Green."), say("Done.")], ID)
PARENT = [each for each in ROWS if not each["isSidechain"]]
CHILD = [each for each in ROWS if each["isSidechain"]]
UNLINKED = [{key: value for key, value in each.items() if key not in ("agentId", "toolUseResult")} for each in ROWS]
RELAYED = [
    {
        "type": "progress",
        "parentToolUseID": "toolu_1",
        "data": {"type": "agent_progress", "agentId": "a1", "message": each},
    }
    for each in CHILD[:-1]
]
FOLDER = f"{ID}/subagents"
LAYOUTS = {
    "in a folder": {f"{ID}.jsonl": PARENT, f"{FOLDER}/agent-a1.jsonl": CHILD},
    "beside the session": {f"{ID}.jsonl": PARENT, "agent-a1.jsonl": CHILD},
    "inline": {f"{ID}.jsonl": UNLINKED},
    "in progress rows": {f"{ID}.jsonl": PARENT[:2] + RELAYED + PARENT[2:]},
    "in both": {f"{ID}.jsonl": PARENT[:2] + RELAYED + PARENT[2:], f"{FOLDER}/agent-a1.jsonl": CHILD},
}


def store(folder, files):
    for name, rows in files.items():
        write_rows(folder / name, rows)
    return folder


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_subagents_steps_follow_its_call(tmp_path, layout):
    session = read_path(store(tmp_path, LAYOUTS[layout]))
    (agent,) = session.agents.values()
    assert (agent.type, agent.call, session.steps[1].call.subagent) == ("tester", "toolu_1", agent.id)
    assert [(step.agent == agent.id, step.text or step.call.target) for step in session.steps] == [
        (False, "Go."),
        (False, "tester"),
        (True, "Test it."),
        (True, "pytest"),
        (True, "Green."),
        (False, "Done."),
    ]
    assert session.steps[2].origin == "parent"
    assert session.warnings == []


def test_a_missing_subagent_is_reported(tmp_path):
    assert read_path(store(tmp_path, {"s.jsonl": PARENT})).warnings == ["the record lacks the steps of 1 subagent"]


def test_the_harnesss_own_model_calls_are_no_agents(tmp_path):
    internal = {
        f"{FOLDER}/agent-acompact-1.jsonl": CHILD,
        f"{FOLDER}/model-calls/agent-a2.jsonl": CHILD,
        f"{FOLDER}/agent-a3.jsonl": transcript_rows([prompt("Warmup"), say("Ready.")]),
    }
    (transcript,) = find_transcripts(store(tmp_path, LAYOUTS["in a folder"] | internal))
    assert len(transcript.files) == 2


def test_a_subagents_file_can_be_read_alone(tmp_path):
    session = read_path(write_rows(tmp_path / "agent-a1.jsonl", CHILD))
    assert [step.agent for step in session.steps] == ["main"] * 3


def test_a_custom_agent_has_its_definition_and_preloaded_skill(tmp_path):
    texts = ["<command-name>style</command-name>\n<skill-format>true</skill-format>", delivered("style", "Be plain.")]
    preload = row("user", [{"type": "text", "text": text} for text in texts], isMeta=True)
    child = [prompt("Test it."), preload, attachment("prompt_snapshot", systemPrompt=["Never edit.", "Notes."])]
    store(tmp_path, {f"{ID}.jsonl": PARENT, f"{FOLDER}/agent-a1.jsonl": transcript_rows(child, "child")})
    (tmp_path / FOLDER / "agent-a1.meta.json").write_text(json.dumps({"agentType": "tester", "isBuiltIn": False}))
    session = read_path(tmp_path)
    assert session.agents["a1"].definition == "Never edit."
    assert [(step.load.name, step.load.how, step.agent) for step in session.steps if step.load] == [
        ("style", "preload", "a1")
    ]


@pytest.mark.parametrize(
    ("start", "name"),
    [
        (Tool("Skill", {"skill": "team:audit"}, "Done.", fields={"toolUseResult": {"agentId": "a1"}}), "team:audit"),
        (prompt("/audit"), "audit"),
    ],
)
def test_a_forked_skill_loads_in_its_own_agent(tmp_path, start, name):
    child = transcript_rows([row("user", delivered("audit", "Count pins."), isMeta=True), say("One.")], "child")
    parent = transcript_rows([start, prompt("Thanks.")], ID)
    steps = read_path(store(tmp_path, {f"{ID}.jsonl": parent, f"{FOLDER}/agent-a1.jsonl": child})).steps
    assert [step.agent for step in steps] == ["main", "a1", "a1", "main"]
    assert (steps[1].load.name, steps[1].load.how, steps[1].load.body) == (name, "fork", "Count pins.")


@pytest.mark.parametrize(
    ("line", "code"), [("make && grep -E 'a|b' log", None), ("diff a b", None), ("grep a log && make", 0)]
)
def test_a_bare_result_does_not_prove_that_a_search_matched(tmp_path, line, code):
    session = session_of(tmp_path, [subagent("tester", "Look.", [bash(line)])])
    assert [step.call.exit_code for step in session.steps if step.call and step.call.target == line] == [code]
