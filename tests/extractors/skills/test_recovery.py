import pytest

from extractors.errors import BadInputError
from extractors.skills import failed_loads, read_skill_file, recover, version_of
from tests.support.transcripts import (
    Tool,
    attachment,
    bash,
    compaction,
    prompt,
    say,
    session_of,
    skill,
    slash,
    tool,
)

BODY = "# Ship\n\n1. Run the tests."
HOOK = attachment("hook_additional_context", content=["---\nname: style\ndescription: d\n---\nBe plain."])


@pytest.fixture
def found(tmp_path):
    return lambda *steps, supplied=None: recover(session_of(tmp_path, list(steps)), supplied)


def test_appended_arguments_leave_the_body(found):
    (ship,) = found(slash("ship", BODY + "\n", "v2\n\n# to customers"))
    assert (ship.body, ship.arguments) == (BODY, "v2\n\n# to customers")


def test_an_authors_own_arguments_line_stays(found):
    body = "Usage:\n\nARGUMENTS: a version\n\n## Steps\n\nTag it."
    assert found(skill("ship", body))[0].body == body


def test_a_failed_call_is_listed_apart(tmp_path):
    failed = tool("Skill", "<tool_use_error>Unknown skill: nope</tool_use_error>", True, skill="nope")
    session = session_of(tmp_path, [failed, bash("cat ~/.agents/skills/gone/SKILL.md", "No such file", exit=1)])
    assert recover(session) == []
    assert [(load.name, load.step, load.reason) for load in failed_loads(session)] == [
        ("nope", 1, "Unknown skill: nope"),
        ("gone", 2, "No such file"),
    ]


def test_a_repeat_load_reuses_the_earlier_body(found):
    repeat = Tool("Skill", {"skill": "ship"}, "Launching skill: ship", body="Skill /ship is already loaded above.")
    loads = found(skill("ship", BODY), bash("pytest"), say("Done."), prompt("Release version three."), repeat)
    assert [load.body for load in loads] == [BODY, BODY]


def test_a_restore_after_compaction_is_no_load(found):
    loads = found(HOOK, skill("ship", BODY), bash("ls"), compaction(restored=["ship"]), HOOK, bash("pytest"))
    assert [(load.name, load.body, load.lost_at) for load in loads] == [
        ("style", "Be plain.", None),
        ("ship", BODY, None),
    ]


def test_a_missing_body_is_empty_until_supplied(found):
    call = tool("Skill", "Launching skill: team:ship", skill="team:ship")
    assert [(load.name, load.body) for load in found(call)] == [("team:ship", "")]
    (ship,) = found(call, supplied={"ship": BODY})
    assert ship.body == BODY
    assert "comes from the file given" in ship.notes[0]


def test_a_supplied_body_neither_replaces_a_recorded_one_nor_binds_a_stranger(found):
    assert found(skill("ship", BODY), supplied={"ship": "Newer."})[0].body == BODY
    assert found(prompt("Fix the parser."), bash("ls"), supplied={"ship": BODY}) == []


def test_a_supplied_body_binds_an_unrecorded_invocation(found):
    (named,) = found(prompt("/ship v2"), bash("pytest"), supplied={"ship": BODY})
    (streamed,) = found(bash("pytest"), supplied={"ship": BODY})
    assert [(load.load_step, len(load.steps)) for load in (named, streamed)] == [(1, 1), (0, 1)]


def test_a_version_ignores_arguments_and_injected_output(found):
    def version(args, status, rule="Tag it."):
        body = f"## Context\n\n- Current status: {status}\n\n## Task\n\n1. Release {args} today.\n2. {rule}"
        return version_of(found(Tool("Skill", {"skill": "s", "args": args}, "Launching skill: s", body=body))[0])

    assert version("v2 to customers", "clean") == version("1", "dirty\n M a.py") == version("", "")
    assert version("v2", "clean") != version("v2", "clean", "Never tag it.")


def test_a_text_that_the_record_lacks_has_no_version_of_its_own(found):
    [load] = found(Tool("Skill", {"skill": "s"}, "Launching skill: s", body="Tag it."))
    load.body = ""
    assert version_of(load) == "unknown"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_skill_file_gives_its_name_and_body(tmp_path, encoding):
    (tmp_path / "SKILL.md").write_bytes(f"---\nname: ship\n---\n\n{BODY}\n".replace("\n", "\r\n").encode(encoding))
    assert read_skill_file(tmp_path) == ("ship", BODY)


@pytest.mark.parametrize(("data", "cause"), [(b"", "no text"), (b"\x89PNG\0\0", "binary")])
def test_an_unusable_skill_file_is_named(tmp_path, data, cause):
    (tmp_path / "SKILL.md").write_bytes(data)
    with pytest.raises(BadInputError, match=rf"SKILL\.md: .*{cause}"):
        read_skill_file(tmp_path / "SKILL.md")
