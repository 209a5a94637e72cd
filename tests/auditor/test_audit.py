import shutil

import pytest

from auditor import AdhereError, Report, audit
from tests.support.shipping import BODY, PUSH, TESTS, TONE, broken, findings, history, idle, kept
from tests.support.transcripts import (
    CWD,
    attachment,
    bash,
    prompt,
    read,
    say,
    skill,
    subagent,
    tool,
    transcript_rows,
    write_rows,
    write_transcript,
)

pytestmark = pytest.mark.usefixtures("project")
SED = "Never run `sed -i`."
TOKEN = "ghp_" + "a1B2" * 9


def audited(tmp_path, steps, cwd=CWD, **options):
    return audit(write_transcript(tmp_path / "s.jsonl", steps, cwd=cwd), **options)


def sources(report):
    return [(each.source, each.name) for each in report.skills]


def test_gives_a_verdict_on_each_directive_with_its_evidence(tmp_path):
    report = audited(tmp_path, broken())
    found = findings(report)
    assert isinstance(report, Report)
    assert {text: each.verdict for text, each in found.items()} == {TESTS: "PASS", TONE: "UNRESOLVED", PUSH: "FAIL"}
    assert found[TONE].cause == "no-judge"
    assert [(each.call, each.quote) for each in found[PUSH].evidence] == [("toolu_3", "git push")]
    assert report.summary.counts.adherence == 0.5


def test_describes_the_session_and_the_activation(tmp_path):
    steps = [
        prompt("Get it ready."),
        skill("ship", BODY, "v2"),
        tool("mcp__crm__lookup"),
        bash("pytest -q"),
        say("Done."),
    ]
    report = audited(tmp_path, steps)
    (session,), (text,) = report.sessions, report.skills
    (activation,) = session.activations
    assert (session.id, session.harness, session.cwd, session.steps) == ("s", "claude-code", CWD, 6)
    assert (session.first_prompt, session.models) == ("Get it ready.", ["claude-test"])
    assert (activation.load_step, activation.last_step, activation.events) == (3, 6, 3)
    assert (activation.arguments, activation.model, activation.drifted) == ("v2", "claude-test", None)
    assert activation.undeclared_tools == {"mcp__crm__lookup": 1}
    assert (text.body, text.path) == (BODY, f"{CWD}/.claude/skills/ship/SKILL.md")
    assert [step.kind for step in session.timeline] == ["prompt", "call", "load", "call", "call", "text"]


def test_no_secret_reaches_the_report(tmp_path):
    body = f"{BODY}\n\nRun `deploy --token {TOKEN}`."
    steps = [prompt(f"Use {TOKEN}"), skill("ship", body, TOKEN), bash(f"git push https://{TOKEN}@x", TOKEN), say(TOKEN)]
    text = audited(tmp_path, steps).model_dump_json()
    assert "ghp_" not in text
    assert "[REDACTED:" in text


def test_a_secret_across_the_timelines_cut_leaves_no_part(tmp_path):
    report = audited(tmp_path, [*kept(), say("x " * 995 + TOKEN)])
    assert "ghp_" not in report.sessions[0].timeline[-1].text


def test_a_history_holds_each_text_once_and_only_cited_steps(tmp_path):
    report = audit(history(tmp_path / "history"))
    assert [session.id for session in report.sessions] == [*(f"s{number}" for number in range(12)), "idle"]
    assert len(report.skills) == 1
    assert [[step.step for step in session.timeline] for session in report.sessions[:2]] == [[3, 4, 5, 6], [3]]


def test_a_few_sessions_among_many_idle_ones_keep_their_whole_timelines(tmp_path):
    for number in range(12):
        write_transcript(tmp_path / f"history/idle{number}.jsonl", idle())
    write_transcript(tmp_path / "history/work.jsonl", kept())
    assert sorted(len(session.timeline) for session in audit(tmp_path / "history").sessions) == [0] * 12 + [5]


def test_sessions_without_a_skill_feed_the_funnel(tmp_path):
    listing = attachment("skill_listing", content="- ship: Ships.\n- lint: Lints.", names=["ship", "lint"])
    for number in range(12):
        write_transcript(tmp_path / f"history/idle{number}.jsonl", [listing, *idle()])
    write_transcript(tmp_path / "history/work.jsonl", [listing, *kept()])
    funnel = audit(tmp_path / "history").summary.funnel
    assert [(row.name, row.offered, row.loaded) for row in funnel] == [("ship", 13, 1), ("lint", 13, 0)]


def test_a_bad_file_is_listed_and_stops_nothing(tmp_path):
    good = write_transcript(tmp_path / "good.jsonl", kept())
    (tmp_path / "empty.jsonl").touch()
    report = audit([tmp_path / "empty.jsonl", good])
    assert [session.id for session in report.sessions] == ["good"]
    assert [(each.path, each.cause) for each in report.problems] == [(f"{tmp_path}/empty.jsonl", "the file is empty")]


def test_a_folders_damaged_files_are_listed_and_its_unrelated_ones_are_not(tmp_path):
    folder = write_transcript(tmp_path / "history/good.jsonl", kept()).parent
    for name, data in {"cut.jsonl": b'{"type":"us', "data.jsonl": b'{"a":1}', "logo.png": b"\x89PNG\0"}.items():
        (folder / name).write_bytes(data)
    problems = [(each.path, each.cause) for each in audit(folder).problems]
    assert problems == [(f"{folder}/cut.jsonl", "no complete JSON record in it")]


def test_a_transcript_without_steps_is_an_error(tmp_path):
    path = write_transcript(tmp_path / "s.jsonl", [attachment("date_change")])
    for _ in ("read", "cached"):
        with pytest.raises(AdhereError, match=r"s\.jsonl: no prompt, reply or tool call"):
            audit(path)


def test_a_fork_that_added_nothing_counts_once(tmp_path):
    rows = transcript_rows(broken(), session_id="first")
    write_rows(tmp_path / "history/first.jsonl", rows)
    write_rows(tmp_path / "history/second.jsonl", [row | {"sessionId": "second"} for row in rows])
    report = audit(tmp_path / "history")
    assert [len(session.activations) for session in report.sessions] == [1, 0]
    assert report.summary.counts.failed == 1


def test_a_file_named_twice_counts_once(tmp_path):
    path = write_transcript(tmp_path / "history/s.jsonl", kept())
    assert len(audit([path, path.parent]).sessions) == 1


@pytest.mark.parametrize(("wanted", "names"), [("ship", ["tools:ship"]), ("/LINT", ["lint"]), ("other", [])])
def test_skill_narrows_the_audit(tmp_path, wanted, names):
    report = audited(tmp_path, [*kept("tools:ship"), *kept("lint", "Run `ruff check`.")], skill=wanted)
    assert [each.name for each in report.skills] == names


def test_last_keeps_only_the_newest_activation(tmp_path):
    write_transcript(tmp_path / "history/old.jsonl", broken())
    write_transcript(tmp_path / "history/new.jsonl", [*broken(), *kept("lint")], start="2026-01-06T10:00:00")
    report = audit(tmp_path / "history", last=True)
    assert [(each.id, len(each.activations)) for each in report.sessions] == [("new", 1)]
    assert sources(report) == [("skill", "lint")]


def test_skill_file_supplies_a_body_that_the_record_lacks(tmp_path):
    steps = [
        prompt("Get it ready."),
        tool("Skill", "Launching skill: ship", skill="ship"),
        bash("git push"),
        say("Done."),
    ]
    assert "The record lacks the text of ship: supply it with --skill-file PATH." in audited(tmp_path, steps).notes
    file = tmp_path / "SKILL.md"
    file.write_text(f"---\nname: ship\n---\n{BODY}")
    assert findings(audited(tmp_path, steps, skill_file=file))[PUSH].verdict == "FAIL"
    assert "--skill-file was not used" in audited(tmp_path, kept("lint"), skill_file=file).notes[0]


def test_a_reference_file_is_audited_apart(tmp_path):
    body = "Read `references/rules.md` and `references/style.md` first."
    rules = read(f"{CWD}/.claude/skills/ship/references/rules.md", PUSH)
    report = audited(tmp_path, [prompt("Go."), skill("ship", body), rules, bash("git push"), say("Done.")])
    assert sources(report) == [("skill", "ship"), ("reference", "references/rules.md")]
    used = report.sessions[0].activations[0].references
    assert [(each.path, each.step) for each in used] == [("references/rules.md", 4), ("references/style.md", None)]
    assert findings(report, activation=1)[PUSH].verdict == "FAIL"
    assert report.skills[1].path == f"{CWD}/.claude/skills/ship/references/rules.md"


def test_instructions_are_offered_and_then_audited(tmp_path):
    steps = [
        attachment("instructions", files=[{"path": f"{CWD}/CLAUDE.md", "content": SED}]),
        *kept(),
        bash("sed -i s/a/b/ x"),
    ]
    assert audited(tmp_path, steps).notes == ["Also there to audit: CLAUDE.md with --instructions."]
    report = audited(tmp_path, steps, instructions=True)
    assert sources(report) == [("instructions", "CLAUDE.md"), ("skill", "ship")]
    assert findings(report)[SED].verdict == "FAIL"


def test_an_instruction_file_that_is_only_on_disk_is_offered(tmp_path, project):
    (project / "CLAUDE.md").write_text(SED)
    path = write_transcript(tmp_path / "run.jsonl", kept(), cwd=project)
    assert audit(path).notes == ["Also there to audit: CLAUDE.md with --instructions."]


def test_instructions_from_disk_are_never_stale(tmp_path, project):
    path = write_transcript(tmp_path / "s.jsonl", [prompt("Go."), bash("sed -i s/a/b/ x"), say("Done.")], cwd=project)
    for rule, verdict in ((SED, "FAIL"), ("Never run `grep -r`.", "PASS")):
        (project / "CLAUDE.md").write_text(rule)
        assert findings(audit(path, instructions=True))[rule].verdict == verdict


def test_agents_reads_a_definition_from_disk(tmp_path, project):
    (project / ".claude/agents").mkdir(parents=True)
    (project / ".claude/agents/helper.md").write_text(SED)
    steps = [prompt("Go."), subagent("helper", "Help.", [bash("sed -i s/a/b/ x")]), say("Done.")]
    assert "helper with --agents" in audited(tmp_path, steps, cwd=project).notes[-1]
    report = audited(tmp_path, steps, cwd=project, agents=True)
    assert sources(report) == [("agent", "helper")]
    assert findings(report)[SED].verdict == "FAIL"


def test_an_edited_workflow_is_audited_afresh(tmp_path):
    path = write_transcript(tmp_path / "s.jsonl", [prompt("Go."), bash("sed -i s/a/b/ x"), say("Done.")])
    workflow, plan = tmp_path / "flow.md", tmp_path / "plan.md"
    plan.write_text("- [ ] Run `pytest -q`.")
    for rule, verdict in ((SED, "FAIL"), ("Never run `grep -r`.", "PASS")):
        workflow.write_text(rule)
        report = audit(path, workflow=workflow, plan=plan)
        assert findings(report)[rule].verdict == verdict
    assert sources(report) == [("workflow", "flow.md"), ("plan", "plan.md")]


def test_a_missing_workflow_is_one_error(tmp_path):
    with pytest.raises(AdhereError, match=r"^missing\.md: cannot be read"):
        audit(history(tmp_path / "history"), workflow="missing.md")


def test_drift_follows_the_file_on_disk_even_from_the_cache(tmp_path):
    folder = tmp_path / "skills/ship"
    folder.mkdir(parents=True)
    load = skill("ship", BODY)
    load.body = f"Base directory for this skill: {folder}\n\n{BODY}"
    path = write_transcript(tmp_path / "s.jsonl", [prompt("Go."), load, say("Done.")])

    def state():
        report = audit(path)
        return report.sessions[0].activations[0].drifted, report.skills[0].line_offset

    (folder / "SKILL.md").write_text(f"---\nname: ship\n---\n\n{BODY}\n")
    assert state() == (False, 4)
    (folder / "SKILL.md").write_text(f"{BODY}\nNever deploy on Fridays.")
    assert state() == (True, None)
    shutil.rmtree(folder)
    assert state() == (None, None)


def test_findings_of_different_sessions_are_different_objects(tmp_path):
    report = audit(history(tmp_path / "history"))
    findings(report, 0)[TONE].reason = "changed"
    assert findings(report, 1)[TONE].reason != "changed"


def test_a_partly_read_skill_is_not_a_new_version(tmp_path):
    def session(name, command, text):
        steps = [prompt("Use the ship skill."), bash(f"{command} .claude/skills/ship/SKILL.md", text), say("Done.")]
        write_transcript(tmp_path / f"{name}.jsonl", steps)

    session("whole", "cat", BODY)
    session("part", "head -3", "\n".join(BODY.splitlines()[:3]))
    session("other", "head -3", "# Ship\n\n1. Run `make docs`.")

    versions = {text.directives[-1].text: text.version for text in audit(tmp_path).skills}

    assert versions[TESTS] == versions[PUSH] != versions["Run `make docs`."]


def test_a_supplied_skill_is_cited_by_the_lines_of_its_file(tmp_path):
    file = tmp_path / "SKILL.md"
    file.write_text(f"---\nname: ship\n---\n\n{BODY}\n")
    path = write_transcript(tmp_path / "run.jsonl", [prompt("/ship now"), bash("git push"), say("Done.")])

    [text] = audit(path, skill_file=file).skills

    assert (text.path, text.line_offset) == (str(file), 4)
