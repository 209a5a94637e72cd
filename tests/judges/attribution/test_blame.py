import random

import pytest

from judges.attribution.blame import Edit, blame
from judges.attribution.diff import apply_hunks, hunks_between, matching_lines
from judges.attribution.marks import content_hash, marked, marks_of

WORDS = {"_": "", "}": "}"}


def file(letters):
    """A line for each letter. A capital is its small letter's line with a comment added."""
    lines = (WORDS.get(letter, f"name_{letter.lower()} = value_{letter.lower()}") for letter in letters)
    return [line + "  # why" * letter.isupper() for line, letter in zip(lines, letters, strict=True)]


def edit(before, after):
    return Edit([marked(hunk) for hunk in hunks_between(file(before), file(after))])


def shown(lines, edits):
    return "".join("." if not each else "m" if each.altered else str(each.edit) for each in blame(lines, edits))


@pytest.mark.parametrize(
    ("edits", "today", "expected"),
    [
        pytest.param([("abc", "abxyc")], "abxyc", "..00.", id="context is not the agent's"),
        pytest.param([("abc", "abxyc")], "pqabxryc", "....0.0.", id="lines inserted since"),
        pytest.param([("", "abc"), ("abc", "axc")], "axc", "010", id="last writer"),
        pytest.param([("", "abc"), ("abc", "axc"), ("axc", "abc")], "abc", "020", id="written back"),
        pytest.param([("abc", "abxyzc")], "abxYzc", "..0m0.", id="altered"),
        pytest.param([("abc", "abxyzc")], "abxpYqzc", "..0.m.0.", id="altered beside new lines"),
        pytest.param([("", "abc")], "AbC", "m0m", id="altered at the edges"),
        pytest.param([("abc", "abxyc")], "aBxyc", "..00.", id="altered context"),
        pytest.param([("abc", "axc")], "abc", "...", id="reverted"),
        pytest.param([("abc", "axc"), ("axc", "ayc")], "abc", "...", id="reverted twice over"),
        pytest.param([("abcdefghi", "abcdefghabi")], "abcdefghi", ".........", id="reverted copy"),
        pytest.param([("abcdefgh", "abcdefgah")], "abcdefgah", ".......0.", id="repeated line"),
        pytest.param([("ab", "ax}_b")], "ax}_b}_", ".000...", id="trivial lines in a block"),
        pytest.param([("", "x}_")], "a}_b", "....", id="trivial lines alone"),
        pytest.param([("", "abcdefg")], "efgabcd", "0000000", id="moved block"),
        pytest.param([("", "abcd"), ("abcd", "ad")], "ad", "00", id="deletion"),
    ],
)
def test_lines_go_to_their_last_writer(edits, today, expected):
    assert shown(file(today), [edit(*pair) for pair in edits]) == expected


def test_a_line_that_a_shell_command_may_have_altered_is_not_mixed():
    assert shown(file("aBc"), [edit("", "abc"), Edit((), complete=False)]) == "0.0"


def test_white_space_does_not_change_the_writer():
    assert shown([f"\t{line.replace(' ', '')}" for line in file("abc")], [edit("", "abc")]) == "000"


def test_a_secret_cannot_be_guessed_from_its_digests():
    first, second = ([f'token = "ghp_{letters * 12}"'] for letters in ("a1B", "c2D"))
    assert (marks_of(first), content_hash(first)) == (marks_of(second), content_hash(second))


def test_hunks_turn_one_text_into_the_other():
    chance = random.Random(1)
    for _ in range(300):
        before, after = (chance.choices("abcdefghijklmnop", k=chance.randint(1, 30)) for _ in range(2))
        assert apply_hunks(before, hunks_between(before, after)) == after


def test_a_long_file_with_every_other_line_changed_is_matched():
    before = [str(number) for number in range(20_000)]
    after = [line + "x" * (number % 2) for number, line in enumerate(before)]
    assert len(matching_lines(before, after)) == 10_000
