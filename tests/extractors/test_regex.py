import re

import pytest

from extractors.directives.cues import chinese, english, japanese
from extractors.regex import Regex
from judges.checks.cues import chinese as chinese_checks
from judges.checks.cues import english as english_checks
from judges.checks.cues import japanese as japanese_checks

TABLES = (english, chinese, japanese, english_checks, chinese_checks, japanese_checks)


@pytest.mark.parametrize("table", TABLES, ids=lambda table: table.__name__)
def test_every_cue_means_the_same_to_both_engines(table):
    text = "never run the tests, 必须先运行测试, 必ずテストを実行する"
    for source in table.CUES.values():
        assert r"\Z" not in source  # PCRE2 lets it match before a final line break.
        ours, theirs = Regex(source).search(text), re.search(source, text)
        assert (ours and ours.span()) == (theirs and theirs.span()), source


def test_a_lone_surrogate_is_searched_like_any_text():
    assert Regex(r"b+").search("a\ud800bb").span() == (2, 4)
    assert Regex(r"b").split("a\ud800bc") == ["a\ud800", "c"]


def test_a_text_too_deep_for_machine_code_is_still_matched():
    text = "ab" * 200_000 + "c"
    assert Regex(r"(?:(a)|(b))*c").search(text).span() == (0, len(text))


def test_the_mark_after_an_emoji_is_no_letter():
    assert Regex(r"\w+").search("\u26a0\ufe0f stop")[0] == "stop"
    assert Regex(r"^\W+").sub("", "\u26a0\ufe0f stop") == "stop"


def test_a_search_keeps_within_its_bounds():
    assert Regex(r"\d").search("é1 é2 é3", 2, 5).span() == (4, 5)
    assert [match[0] for match in Regex(r"\d").finditer("é1 é2 é3", 2)] == ["2", "3"]


def test_a_replacement_is_taken_as_it_stands():
    assert Regex(r"(a)").sub(r"$1\1", "a") == r"$1\1"
