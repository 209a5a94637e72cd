import pytest

from extractors.skills import recover
from tests.support.transcripts import bash, edit, prompt, read, say, session_of, skill, subagent, write

SHIP = "/home/dev/.agents/skills/ship/SKILL.md"
LINT = "/home/dev/.agents/skills/lint/SKILL.md"
BODY = "# Ship\n\n1. Test.\n2. Tag.\n3. Push."
TEXT = f"---\nname: ship\ndescription: Release.\n---\n\n{BODY}\n"
LINT_TEXT = "---\nname: lint\ndescription: Tidy.\n---\nRun ruff.\n"


def lines(first, last):
    return "".join(TEXT.splitlines(keepends=True)[first - 1 : last])


@pytest.fixture
def found(tmp_path):
    def recover_from(*steps, harness="codex"):
        session = session_of(tmp_path, list(steps))
        session.harness = harness
        return recover(session)

    return recover_from


@pytest.mark.parametrize(
    "steps",
    [
        [read(SHIP, TEXT)],
        [read(SHIP, lines(1, 7).rstrip("\n"), limit=6), read(SHIP, lines(7, 99), offset=7)],
        [bash(f"cat {SHIP}", TEXT)],
        [prompt("Review my branch with the ship skill."), bash(f"cat {SHIP}", TEXT)],
        [bash("cd .agents/skills && bash -c 'cat ship/SKILL.md'", TEXT)],
        [bash(f"sed -n '1,8p' {SHIP}", lines(1, 8)), bash("ls"), bash(f"sed -n '8,40p' {SHIP}", lines(8, 40))],
        [bash(f"head -n 8 {SHIP}; tail -n +9 {SHIP}", TEXT)],
        [bash(f"nl -ba {SHIP} | sed -n '1,99p'", "".join(f"{n:6}\t{lines(n, n)}" for n in range(1, 11)))],
        [bash(f"pwd; cat {SHIP}; echo ==; git status", f"/home/dev/shop\n{TEXT}==\nclean\n")],
        [bash(f"cat {SHIP} notes.md", f"{TEXT}# Notes\n\nNever push.\n")],
        [bash(f"cat {SHIP} && false", TEXT, exit=1)],
        [bash(f"Get-Content -Raw '{SHIP}'", TEXT.replace("\n", "\r\n"))],
        [bash(f"cat {SHIP}", TEXT), bash("ls"), bash(f"cat {SHIP}", TEXT)],
    ],
)
def test_a_read_from_where_skills_are_installed_is_one_whole_load(found, steps):
    assert [(load.name, load.body, load.partial, load.how) for load in found(*steps)] == [("ship", BODY, False, "read")]


def test_two_skills_in_one_command_are_parted(found):
    loads = found(bash(f"sed -n '1,220p' {SHIP} && sed -n '1,180p' {LINT}", TEXT + LINT_TEXT))
    assert [(load.name, load.body) for load in loads] == [("ship", BODY), ("lint", "Run ruff.")]


def test_a_read_that_stops_early_or_skips_lines_is_partial(found):
    opening = bash(f"sed -n '1,6p' {SHIP}", lines(1, 6))
    assert [(load.body, load.partial) for load in found(opening)] == [("# Ship", True)]
    assert found(opening, bash(f"sed -n '10,40p' {SHIP}", lines(10, 40)))[0].partial


@pytest.mark.parametrize(
    "steps",
    [
        [bash("cat skills/ship/SKILL.md", TEXT)],
        [bash("cat .claude/worktrees/one/skills/ship/SKILL.md", TEXT)],
        [bash(f"cat {SHIP}", TEXT), edit(SHIP)],
        [bash(f"cat {SHIP}", TEXT), bash("sed -i s/a/b/ skills/ship/SKILL.md")],
        [prompt("Review the ship skill."), bash(f"cat {SHIP}", TEXT)],
        [prompt("Use the ship skill as a template."), bash(f"cat {SHIP}", TEXT)],
        [bash("cat .agents/skills/ship/SKILL.md", TEXT), write(".agents/skills/new/SKILL.md")],
        [bash(f"grep -n . {SHIP}", TEXT)],
        [bash(f"cat {SHIP} | grep Tag", "2. Tag.")],
        [bash(f"cat {SHIP} > copy.txt; echo done", "done")],
        [bash(f"head -4 {SHIP}", lines(1, 4))],
        [bash(f"sed -n '8,9p' {SHIP}", lines(8, 9))],
        [bash(f"cat {SHIP} || true", f"cat: {SHIP}: No such file or directory")],
        [bash(f"cat {SHIP}", denied=True)],
    ],
)
def test_a_file_that_was_worked_on_searched_or_unseen_is_no_load(found, steps):
    assert found(*steps) == []


@pytest.mark.parametrize(
    "steps",
    [
        [prompt("Follow skills/ship/SKILL.md for v2."), read("skills/ship/SKILL.md", TEXT)],
        [prompt("ship スキルを使ってリリースして"), read("skills/ship/SKILL.md", TEXT)],
        [prompt("Release v2."), say("I am using the `ship` skill."), read(SHIP, TEXT)],
        [subagent("helper", f"Read {SHIP} and follow it.", [read(SHIP, TEXT)])],
        [skill("plan", "Then read ../ship/SKILL.md."), read(SHIP, TEXT)],
    ],
)
def test_a_read_that_someone_asked_for_is_a_load_even_with_a_skill_tool(found, steps):
    ship = found(*steps, bash("pytest"), harness="claude-code")[-1]
    assert (ship.name, ship.body, ship.notes) == ("ship", BODY, [])


def test_with_a_skill_tool_an_unbidden_read_is_a_guess_or_nothing(found):
    assert found(prompt("Why is CI red?"), read(SHIP, TEXT), harness="claude-code") == []
    (ship,) = found(prompt("Time to ship."), read(SHIP, TEXT), bash("pytest"), harness="claude-code")
    assert ship.sure_until == ship.load_step


def test_reading_a_delivered_skill_is_no_second_load(found):
    assert [load.how for load in found(skill("ship", BODY), bash(f"cat {SHIP}", TEXT))] == ["tool"]
