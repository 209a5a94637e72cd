from pathlib import Path

import pytest

from extractors.transcripts.common.families import Member, families
from extractors.transcripts.common.fields import absolute, utc_time
from extractors.transcripts.common.patches import patch_effects
from extractors.transcripts.common.skill_text import skill_body


def test_patch_effects():
    patch = (
        "*** Begin Patch\n*** Add File: new\n++1\n*** Delete File: /old\n"
        "*** Update File: a\n*** Move to: b\n@@\n-x\n+y\n*** End Patch\n+not a change"
    )
    assert [(effect.action, effect.path, effect.text) for effect in patch_effects(patch, "/p")] == [
        ("write", "/p/new", "+1\n"),
        ("delete", "/old", None),
        ("move", "/p/a", None),
        ("write", "/p/b", "y\n"),
    ]


@pytest.mark.parametrize(
    ("path", "cwd", "expected"),
    [
        ("../a", "/p/q", "/p/a"),
        ("src\\a.py", "C:/p", "C:/p/src/a.py"),
        ("file:///C:/my%20shop", "", "C:/my shop"),
        ("~/a", "/p", "~/a"),
        ("", "/p", ""),
    ],
)
def test_absolute(path, cwd, expected):
    assert absolute(path, cwd) == expected


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (1767607201500, "2026-01-05T10:00:01.500Z"),
        ("2026-01-05T12:00:00+02:00", "2026-01-05T10:00:00.000Z"),
        (1e99, None),
        ("?", None),
    ],
)
def test_utc_time(value, expected):
    assert utc_time(value) == expected


def test_a_rule_at_the_top_is_not_front_matter():
    assert skill_body("---\nname: a\n---\n\nBody\n") == "Body"
    assert skill_body("---\nPlain words\n---\nBody") == "---\nPlain words\n---\nBody"


def test_orphans_and_cycles_are_not_lost():
    members = [Member(name, Path(name), parent) for name, parent in ("ab", "bc", "ca", "d?", "ed")]
    found = [[member.id for member in family] for family in families(members)]
    assert ["d", "e"] in found
    assert sorted(name for family in found for name in family) == list("abcde")
