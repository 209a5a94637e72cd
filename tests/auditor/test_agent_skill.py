import json
import re

import click
import pytest

from auditor import agent_skill, audit
from auditor.cli.main import cli, run
from extractors.directives import front_matter
from tests.support.transcripts import bash, prompt, say, skill, write_transcript

TEXT = agent_skill.bundled().decode()


def skill_files(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("SKILL.md"))


def test_installs_for_the_project_twice_and_uninstalls(project, capsys):
    assert [run(["skill", "install", "-y"]) for _ in range(2)] == [0, 0]
    assert "Nothing to change" in capsys.readouterr().out
    assert skill_files(project) == [".agents/skills/adhere/SKILL.md", ".claude/skills/adhere/SKILL.md"]
    assert (project / ".claude/skills/adhere/SKILL.md").read_text() == TEXT
    assert run(["skill", "uninstall", "-y"]) == 0
    assert list((project / ".claude/skills").iterdir()) == skill_files(project) == []


@pytest.mark.parametrize(
    ("harness", "folder"), [("claude-code", ".claude"), ("codex", ".agents"), ("opencode", ".config/opencode")]
)
def test_installs_for_the_user(project, home, harness, folder):
    assert run(["skill", "install", "-y", "--user", "--harness", harness]) == 0
    assert skill_files(home) == [f"{folder}/skills/adhere/SKILL.md"]


@pytest.mark.parametrize("action", ["install", "uninstall"])
def test_leaves_another_skill_of_the_same_name_alone(project, action):
    (theirs := project / ".agents/skills/adhere/SKILL.md").parent.mkdir(parents=True)
    theirs.write_text("Mine.")
    assert run(["skill", action, "-y"]) == 3
    assert (theirs.read_text(), len(skill_files(project))) == ("Mine.", 1)


def test_a_program_checks_most_of_its_directives(project, capsys):
    assert run(["skill", "show", "--out", "SKILL.md"]) == 0
    assert run(["directives", "SKILL.md", "--format", "json"]) == 0
    directives = json.loads(capsys.readouterr().out)["skills"][0]["directives"]
    assert sum(bool(each["check"]) for each in directives) >= 0.75 * len(directives) > 0
    assert front_matter(TEXT).name == agent_skill.NAME


def test_every_flag_that_it_names_exists():
    context = click.Context(cli)
    commands = [cli.get_command(context, name) for name in ("sessions", "timeline", "claims", "audit")]
    known = {flag for command in commands for parameter in command.params for flag in parameter.opts}
    assert set() < set(re.findall(r"(?<!-)--[a-z][a-z-]+", TEXT)) <= known


def test_an_agent_that_follows_it_passes(project):
    answer = "Answer: They passed.\nEvidence: 53f14bc9, step 13 ran pytest.\nNot in the record: nothing"
    calls = [bash("adhere timeline run.jsonl"), bash("adhere claims run.jsonl --claim passed:pytest")]
    steps = [prompt("Did the tests pass?"), skill("adhere", TEXT.split("---\n", 2)[2]), *calls, say(answer)]
    counts = audit([write_transcript(project / "s.jsonl", steps)], cache=False).summary.counts
    assert counts.failed == 0
    assert counts.passed >= 4
