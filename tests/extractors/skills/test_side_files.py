import pytest

from extractors.skills import recover, references
from tests.support.transcripts import CWD, bash, read, session_of, skill

FOLDER = f"{CWD}/.claude/skills/ship"


@pytest.fixture
def named(tmp_path):
    return lambda body, *steps: references(recover(session_of(tmp_path, [skill("ship", body), *steps]))[0])


@pytest.mark.parametrize(
    ("line", "paths"),
    [
        ("Read `references/rules.md` first.", ["references/rules.md"]),
        ("The [forms](FORMS.md#fields) explain it.", ["FORMS.md"]),
        ("See `tracing.md` in this directory.", ["tracing.md"]),
        (f"Open {FOLDER}/data/ids.json and ${{CLAUDE_SKILL_DIR}}/b.md.", ["data/ids.json", "b.md"]),
        ("先阅读references/rules.md再开始", ["references/rules.md"]),
        ("Settings are in `.my-skills/ship/SETTINGS.md`.", []),
        ("Read `README.md`, then write `docs/plan.md`.", []),
        ("See https://example.com/references/rules.md or `references/<topic>.md`.", []),
        ("```\nreferences/rules.md\n```", []),
    ],
)
def test_only_the_skills_own_files_are_listed(named, line, paths):
    assert [(each.path, each.read_at) for each in named(line)] == [(path, None) for path in paths]


@pytest.mark.parametrize(
    "step",
    [
        read(f"{FOLDER}/references/rules.md", "Never push."),
        bash("cd .claude/skills/ship && cat references/rules.md", "Never push.\n"),
        read("/opt/mirror/ship/references/rules.md", "Never push."),
    ],
)
def test_a_file_that_was_read_binds_the_steps_after_it(named, step):
    (reference,) = named("# Ship\nRead `references/rules.md`.", bash("before"), step, bash("after"))
    rules = reference.activation
    assert (reference.line, reference.read_at) == (2, 4)
    assert (rules.name, rules.source, rules.parent, rules.body) == (
        "references/rules.md",
        "reference",
        "ship",
        "Never push.",
    )
    assert [each.call.target for each in rules.steps] == ["after"]


def test_a_projects_file_of_the_same_name_is_not_the_reference(named):
    assert named("Read `references/rules.md`.", read("docs/references/rules.md", "Other."))[0].read_at is None


@pytest.mark.parametrize(
    ("path", "text"),
    [("reviewer-prompt.md", "Never edit."), ("critic.md", "You are a critic. Never edit."), ("ids.json", "{}")],
)
def test_text_that_is_not_addressed_to_the_reader_binds_nobody(named, path, text):
    (reference,) = named(f"Use `{path}`.", read(f"{FOLDER}/{path}", text))
    assert (reference.read_at, reference.activation) == (3, None)
