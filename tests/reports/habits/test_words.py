import pytest

from reports.habits.words import one_line, percent


@pytest.mark.parametrize(
    ("part", "whole", "text"), [(0, 500, "0%"), (1, 500, "<1%"), (499, 500, ">99%"), (5, 5, "100%"), (0, 0, "–")]
)
def test_percent_never_hides_a_hit(part, whole, text):
    assert percent(part, whole) == text


def test_a_long_command_is_cut_around_what_matters():
    line = one_line(f"echo {'a' * 200}\nsed -i s/a/b/ f; echo {'b' * 200}", 60, "sed -i s/a/b/ f")
    assert len(line) == 60
    assert "a ¶ sed -i s/a/b/ f; echo b" in line
