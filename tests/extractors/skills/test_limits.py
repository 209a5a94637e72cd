import pytest

from extractors.skills.limits import limits_on
from extractors.skills.mentions import mentions_in

PATH = "references/kiln-care.md"
TEXT = "# Kiln\n\n## 1. Cold starts\n\nWarm it slowly.\n"
WORK = "".join(f"Throw pot {number}.\n\n" for number in range(6))


def limits(later, between=""):
    body = f"Follow `{PATH}`.\n\n{between}{later}"
    return limits_on(body, tuple(mentions_in(body, "pottery", "")[PATH]), PATH, TEXT)


@pytest.mark.parametrize(
    "sentence",
    [
        "Section 3 of it does not apply here.",
        "Only use the checklist part.",
        f"Only the cooling notes in `{PATH}` matter.",
        "`kiln-care.md` is meant for gas kilns.",
        "The guide's advice on cones is out of date.",
        'You can skip "Cold starts" in summer.',
        "Treat the kiln care notes as background.",
        "Where they disagree, this page wins.",
        "Rule 2 isn't binding on apprentices.",
        "Ignore the ban on salt.",
        "第三节不适用于本任务。",
        "ガイドの後半は対象外です。",
    ],
)
def test_a_limit_is_found_however_far_from_the_pointer(sentence):
    assert (limits(sentence), limits(sentence, WORK)) == ((3,), (15,))


@pytest.mark.parametrize(
    "sentence",
    [
        "Its last table is optional.",
        "That doesn't hold for raku.",
        "Skip the rest.",
        "## Exceptions",
        "其中温度要求可选。",
    ],
)
def test_a_pronoun_means_the_file_until_the_text_moves_on(sentence):
    assert limits(sentence) == (3,)
    assert limits(sentence, WORK) == limits(sentence, "Read `references/pit.md`.\n\n") == ()


@pytest.mark.parametrize(
    "sentence",
    [
        "Glaze a pot only if it is dry.",
        "Do not skip any of it.",
        "Every section of it applies, with no exceptions.",
        "Only section 2 of `references/pit.md` matters.",
        f"If a cone slumps, read `{PATH}` again.",
        "```\nskip section 3\n```",
    ],
)
def test_other_sentences_are_no_limit(sentence):
    assert limits(sentence) == ()
