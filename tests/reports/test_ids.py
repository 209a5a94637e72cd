import pytest

from reports.ids import short_ids


def test_short_ids_stay_distinct():
    ids = ["0123456789a-and-more", "0123456789b-and-more", "fedcba9876-and-more", "short-as-it-is"]
    assert list(short_ids(ids).values()) == ["0123456789a", "0123456789b", "fedcba98", "short-as-it-is"]


@pytest.mark.parametrize(
    ("full", "short"),
    [
        ("ses_d0000111affeAbCdEfGhIjKlMn", "ses_d0000111affe"),
        ("01900000-1234-7000-8000-000000000000", "01900000-1234"),
        ("5a5a5a5a-1234-4000-8000-000000000000", "5a5a5a5a"),
    ],
)
def test_an_id_that_opens_with_a_clock_keeps_all_of_it(full, short):
    assert short_ids([full]) == {full: short}
