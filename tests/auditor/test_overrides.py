import pytest

from auditor.overrides import Override
from extractors.directives import split

RULES = split("# Rules\n\n- Use `uv`, never `pip`.\n- Never edit the [tax tables](shop/tax.py) by hand.\n")


@pytest.mark.parametrize(
    ("phrase", "lines"),
    [
        ("never pip", [3]),
        ("Use `uv`, never `pip`.", [3, 3]),
        ("never edit the tax tables by hand", [4]),
        ("edit the [tax tables](shop/tax.py)", [4]),
        ("use uv or pip", []),
    ],
)
def test_a_phrase_may_be_a_whole_line_or_the_words_of_a_link(phrase, lines):
    ids = Override(text=phrase).ids_in(RULES)
    assert [rule.lines[0] for rule in RULES if rule.id in ids] == lines


def test_a_reference_file_may_be_named_without_its_folder():
    assert Override(skill="tone.md").is_for("references/tone.md", "blog")
    assert not Override(skill="style.md").is_for("references/tone.md", "blog")
