import pytest

from extractors.events import Call, CallKind, Outcome, Step, StepKind
from extractors.transcripts.common.patches import patch_effects
from judges.attribution.changes import Replay
from judges.attribution.exclusions import Exclusions
from tests.support.traces import changed
from tests.support.transcripts import CWD, Tool, bash, edit, read, session_of, tool, write

PATH = f"{CWD}/a.py"
TEXT = "one\ntwo\nthree\ntwo\nfive\n"


@pytest.fixture
def replay(tmp_path):
    def changes(*steps, committed=None):
        replaying = Replay(lambda *_: committed)
        return [change for step in session_of(tmp_path, steps).steps for change in replaying.changes(step)]

    return changes


def ranges(change):
    assert change.located
    return [(start, start + len(lines) - 1) for hunk in change.hunks for start, lines in hunk.added_runs()]


def test_ranges_are_the_added_lines_of_the_patch(replay):
    lines = [" a", "-b", "+B", "\\ No newline at end of file", "+C", " d", "+e"]
    patch = [{"oldStart": 40, "oldLines": 3, "newStart": 41, "newLines": 5, "lines": lines}]
    step = edit(PATH)
    step.fields = {"toolUseResult": {"structuredPatch": patch}}
    (change,) = replay(step)
    assert (ranges(change), change.inferred) == ([(42, 43), (45, 45)], False)


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("five", "one", [(5, 5)]),
        ("one\ntwo\nthree", "one\n2\nthree", [(2, 2)]),
        ("two", "2\n2b", [(2, 3), (5, 6)]),
        ("three\n", "", []),
        ("hre", "HRE", [(3, 3)]),
    ],
)
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_without_a_patch_the_texts_are_compared(replay, old, new, expected, ending):
    (change,) = replay(changed(PATH, TEXT.replace("\n", ending), old, new))
    assert ranges(change) == expected


def test_several_edits_in_one_call(replay):
    edits = [{"old_string": "one", "new_string": "0\n1"}, {"old_string": "five", "new_string": "5"}]
    step = Tool("MultiEdit", {"file_path": PATH, "edits": edits}, fields={"toolUseResult": {"originalFile": TEXT}})
    assert ranges(replay(step)[0]) == [(1, 2), (6, 6)]


def test_a_new_file_is_whole_and_an_overwrite_is_what_differs(replay):
    again = tool("Write", "The file has been updated.", file_path=PATH, content=TEXT.replace("three", "3"))
    assert [ranges(change) for change in replay(write(PATH, TEXT), again)] == [[(1, 5)], [(3, 3)]]


def test_an_overwrite_of_unknown_content_claims_no_line(replay):
    (change,) = replay(tool("Write", "The file has been updated.", file_path=PATH, content=TEXT))
    assert (change.located, change.hunks) == (False, [])


def test_a_bare_result_is_placed_by_an_earlier_read_or_by_git(replay):
    after_read = replay(read(PATH, TEXT), edit(PATH, "one", "0\n1"), edit(PATH, "five", "5"))
    assert [(ranges(change), change.inferred) for change in after_read] == [([(1, 2)], True), ([(6, 6)], True)]
    assert ranges(replay(edit(PATH, "five", "5"), committed=TEXT)[0]) == [(5, 5)]


@pytest.mark.parametrize("earlier", [[read(PATH, TEXT, offset=30)], [read(PATH, TEXT), bash("sed -i 1d a.py")]])
def test_a_partial_or_stale_read_gives_no_line_numbers(replay, earlier):
    change = replay(*earlier, edit(PATH, "five", "5"))[-1]
    assert (change.located, change.hunks[0].lines) == (False, ["-five", "+5"])


def test_a_patch_without_numbers_follows_a_move():
    patch = "*** Begin Patch\n*** Update File: a.py\n*** Move to: b.py\n@@\n three\n+3b\n*** End Patch"
    call = Call("1", "apply_patch", CallKind.EDIT, outcome=Outcome.OK, recorded=patch_effects(patch, CWD))
    (change,) = Replay(lambda path, _: TEXT if path == PATH else None).changes(Step(StepKind.CALL, call=call))
    assert (change.path, change.moved_from, ranges(change)) == (f"{CWD}/b.py", PATH, [(4, 4)])


@pytest.mark.parametrize(
    "step",
    [
        tool("Edit", "String not found.", error=True, file_path=PATH, old_string="a", new_string="b"),
        tool("Write", "The user doesn't want to proceed.", error=True, file_path=PATH, content="x"),
        tool("Write", None, file_path=PATH, content="x"),
        bash("echo x > a.py", denied=True),
        bash("sed -i s/a/b a.py", exit=1),
        bash("make && echo x > a.py", exit=2),
        bash("git restore a.py; touch b.py; ruff format .; sed -i 1d *.py"),
    ],
)
def test_what_wrote_no_line_is_no_change(replay, step):
    assert replay(step) == []


def test_a_shell_write_is_file_level_even_when_a_later_command_fails(replay):
    (change,) = replay(bash("cat > a.py <<'EOF'\nx = 1\nEOF\npytest", exit=1))
    assert (change.located, change.inferred, change.hunks[0].lines) == (False, True, ["+x = 1"])


def test_a_shell_write_uses_the_harness_diff(replay):
    step = bash("sed -i s/a/b/ a.py")
    hunk = {"oldStart": 7, "oldLines": 1, "newStart": 7, "newLines": 1, "lines": ["-a", "+b"]}
    step.fields = {"toolUseResult": {"bashEditDiff": {"files": [{"filePath": PATH, "hunks": [hunk]}]}}}
    (change,) = replay(step)
    assert (ranges(change), change.inferred) == ([(7, 7)], False)


def test_exclusions_match_whole_components():
    exclusions = Exclusions(("*.lock", "gen/**/*.py", "/vendor/"))
    excluded = ".envrc a/.env.local a/node_modules/x.js Secrets/a id.PEM a/b.lock gen/x.py gen/a/b/x.py vendor/a"
    kept = "src/credentials_form.py secretary/a.py environment.py a.keys .github/a.yml a/gen/x.py a/vendor/b"
    assert [path for path in f"{excluded} {kept}".split() if exclusions.covers(path)] == excluded.split()


def test_only_a_replace_all_may_match_the_committed_file_twice(replay):
    every = tool("Edit", "Updated.", file_path=PATH, old_string="two", new_string="2", replace_all=True)
    (change,) = replay(every, committed=TEXT)
    assert (ranges(change), change.inferred) == ([(2, 2), (4, 4)], True)
    assert not replay(edit(PATH, "two", "2"), committed=TEXT)[0].located
