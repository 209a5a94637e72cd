import copy
from contextlib import suppress

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from extractors.errors import BadInputError
from extractors.skills import agent_activations, failed_loads, instruction_activations, recover, references, version_of
from extractors.transcripts import find_transcripts, link_copies, offered_skills, read_session
from tests.support import transcripts as build

ROWS = build.transcript_rows(
    [
        build.attachment("skill_listing", names=["ship"], content="- ship: Release."),
        build.attachment("instructions", files=[{"path": "CLAUDE.md", "content": "Use uv."}]),
        build.slash("ship", "Read `references/a.md`.", "v2"),
        build.read(".claude/skills/ship/references/a.md", "Never push.", offset=1, limit=9),
        build.subagent("tester", "Follow the lint skill.", [build.bash("cat .agents/skills/lint/SKILL.md", "Lint.")]),
        build.compaction(restored=["ship"]),
        build.ask("Which?", "This."),
        build.skill("notes", "Write."),
        build.edit("a.py"),
    ]
)
VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.text(max_size=5)
    | st.sampled_from(["main", "a2", "toolu_2", "user"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["type", "text", "name"]), inner),
    max_leaves=4,
)
SEEDED = settings(
    max_examples=150, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)


def slots(node):
    for key, value in node.items() if isinstance(node, dict) else enumerate(node) if isinstance(node, list) else ():
        yield node, key
        yield from slots(value)


def assert_read_or_refused(path):
    with suppress(BadInputError):
        for transcript in link_copies(find_transcripts(path)):
            session = read_session(transcript)
            assert [step.number for step in session.steps] == list(range(1, len(session.steps) + 1))
            assert all(isinstance(name, str) for name in offered_skills(transcript))
            assert all(load.name for load in failed_loads(session))
            for load in [*recover(session), *agent_activations(session), *instruction_activations(session, False)]:
                assert version_of(load)
                assert all(reference.line > 0 for reference in references(load))
                assert all(step.number > load.load_step for step in load.steps)


@SEEDED
@given(st.lists(st.tuples(st.integers(0, 10_000), VALUES), min_size=1, max_size=6))
def test_any_value_in_any_field_is_read_or_refused(tmp_path, changes):
    rows = copy.deepcopy(ROWS)
    places = list(slots(rows))
    for index, value in changes:
        node, key = places[index % len(places)]
        node[key] = value
    assert_read_or_refused(build.write_rows(tmp_path / "s.jsonl", rows))


@SEEDED
@given(st.lists(st.tuples(st.integers(0, 9000), st.integers(0, 300), st.binary(max_size=6)), max_size=4))
def test_any_damage_to_the_bytes_is_read_or_refused(tmp_path, splices):
    path = build.write_rows(tmp_path / "s.jsonl", ROWS)
    data = bytearray(path.read_bytes())
    for start, length, junk in splices:
        data[start : start + length] = junk
    path.write_bytes(data)
    assert_read_or_refused(path)
