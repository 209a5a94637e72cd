import pytest

from extractors.skills import pointers
from extractors.skills.mentions import mentions_in

PATH = "references/kiln.md"


def pointer(text):
    body = text.replace("@", f"`{PATH}`")
    return pointers.pointer_to(body, tuple(mentions_in(body, "pottery", "")[PATH]))


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("For a glaze firing, follow @.", pointers.CONDITIONAL),
        ("Follow @ when the clay is wet.", pointers.CONDITIONAL),
        ("Follow @ for porcelain.", pointers.CONDITIONAL),
        ("Follow @ or `references/pit.md`.", pointers.CONDITIONAL),
        ("Follow @. Weekends only.", pointers.CONDITIONAL),
        ("- Porcelain: follow @.\n- Stoneware: improvise.", pointers.CONDITIONAL),
        ("If the clay is wet:\n\n- Follow @.", pointers.CONDITIONAL),
        ("# Pots\n\n## Quick mode\n\nFollow @.", pointers.CONDITIONAL),
        ("| Porcelain | Read @ |", pointers.CONDITIONAL),
        ("Follow @ in winter.", pointers.CONDITIONAL),
        ("Wet clay? Follow @.", pointers.CONDITIONAL),
        ("Read @ and translate it.", pointers.CONDITIONAL),
        ("Follow the cooling curve in @.", pointers.SECTION),
        ("Do not read @.", pointers.CONDITIONAL),
        ("如果黏土是湿的，请遵循 @。", pointers.CONDITIONAL),
        ("粘土が湿っている場合は @ に従う。", pointers.CONDITIONAL),
        ("Follow the Cooling section of @.", pointers.SECTION),
        (f"Read [cooling]({PATH}#cooling).", pointers.SECTION),
        ("请遵循 @ 的冷却章节。", pointers.SECTION),
        ("Follow @, except on temperatures.", pointers.OVERRIDDEN),
        ("Follow @.\n\nIgnore what @ says of cones.", pointers.OVERRIDDEN),
        ("@ に従う。ただし温度は別。", pointers.OVERRIDDEN),
        ("Grade the pot against @.", pointers.CRITERIA),
        ("- @: notes on firing", pointers.LISTED),
    ],
)
def test_a_limited_pointer_carries_its_doubt(text, doubt):
    assert pointer(text).doubt == doubt


@pytest.mark.parametrize(
    ("text", "guess", "procedure"),
    [
        ("Read @.", False, False),
        ("# Pots\n\n## Steps\n\n1. Read @ first.\n2. Fire the pot.", False, False),
        ("Read these first:\n\n- @\n- `references/pit.md`", False, False),
        ("Follow the conventions in @.", False, False),
        ("Follow @ closely. Do not skip a line of it.", False, True),
        ("Read @ and follow it. If a cone slumps, stop.", False, True),
        ("Read @ for the whole firing procedure.", False, True),
        ("@ を読み、その手順に従ってください。", False, True),
        ("先阅读 @ 并严格按照其中的步骤执行。", False, True),
        ("请严格遵循 @。", False, True),
        ("必ず @ に従うこと。", False, True),
        ("See @.", True, False),
        ("Read @. It tells of an older kiln.", True, False),
        ("Before glazing, read @.", True, False),
    ],
)
def test_a_plain_pointer_covers_all_the_work(text, guess, procedure):
    found = pointer(text)
    assert (found.doubt, found.part, found.guess, found.procedure) == ("", 0, guess, procedure)


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("1. Fire: follow @.\n2. Glaze the pot.", True, False),
        ("1. Shape the pot.\n2. Fire: follow @.", False, True),
        ("## Phase 1: Fire\n\nRead @.\n\n## Phase 2: Glaze\n\nDip it.", True, False),
        ("## Firing\n\nRead @.\n\n## Glazing\n\nDip it.", False, False),
        ("Follow @. Then glaze the pot.", False, False),
    ],
)
def test_a_pointer_in_one_of_several_steps_belongs_to_it(text, first, last):
    found = pointer(text)
    assert (found.doubt, bool(found.part), found.first, found.last) == ("", True, first, last)
