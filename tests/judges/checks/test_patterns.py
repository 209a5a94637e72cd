import pytest

from judges.checks.patterns import phrase_share, words


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Run the_tests, twice!", ["run", "the", "tests", "twice"]),
        ("Café — déjà vu", ["café", "déjà", "vu"]),
        ("CIを実行 2x", ["ci", "を", "実", "行", "2x"]),
    ],
)
def test_words(text, expected):
    assert words(text) == expected


def test_two_words_with_one_stem_both_count_in_a_share():
    assert phrase_share("deploys deployed parcel today", "I am deploying.") == 0.5
