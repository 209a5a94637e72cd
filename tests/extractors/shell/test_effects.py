import pytest

from extractors.events import Action, FileEffect, Outcome
from tests.support.calls import ROOT, file_call, shell


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("a > x 2>> y >| z &> /dev/null 2>&1", ["write x", "write y", "write z"]),
        ("{ a; b; } > x", ["write x"]),
        ("sed -Ei.bak s/a/b/ x; sed -i '' -e s/a/b/ y; sed -n 1p z", ["write x", "write y", "read z"]),
        ("perl -0pi -e s/a/b/ x", ["write x"]),
        ("cp a b d; mv -t e c", ["write d/a", "write d/b", "move c", "write e/c"]),
        ("install -m 644 a b; truncate -s 0 c", ["write b", "write c"]),
        ("git -C api rm a; git rm --cached b; git mv c d", ["delete api/a", "move c", "write d"]),
        ("git restore --staged a; git restore -SW b; git checkout main -- c", ["write b", "write c"]),
        ("git stash list; git clean -n; git checkout -b x; git apply --check p", []),
        ("git stash", ["possible-write "]),
        ("grep -A 3 x a; rg -g '*.py' -e x b; head -n 5 c", ["read a", "read b", "read c"]),
        ("prettier --check .; ruff check --fix a.py; npm run lint:fix", ["possible-write a.py", "possible-write "]),
        ("ls | xargs rm", ["possible-write "]),
        ('echo > "docs/$(date).md"', ["possible-write docs/*.md"]),
        ('T=$(mktemp); echo > "$T"', ["possible-write /tmp/*"]),
        ("python - <<E\nprint(open('a.py').read())\nE", []),
        ("python - <<E\nPath('a.py').write_text('')\nE", ["possible-write a.py"]),
        ("mkdir -p -m 700 a; rm -- -b", ["mkdir a", "delete -b"]),
    ],
)
def test_infers_effects(line, expected):
    assert [f"{effect.action} {effect.path.removeprefix(ROOT + '/')}" for effect in shell(line).effects] == expected


@pytest.mark.parametrize(
    ("line", "text", "whole"),
    [
        ("cat <<'E' > f\n$a\nE", "$a\n", True),
        ("echo a b >> f", "a b\n", False),
        ("printf '%s\\n' a b | tee f", "a\nb\n", True),
        ("echo a 2> f", None, False),
        ("date > f", None, False),
    ],
)
def test_a_write_carries_its_text_where_the_line_shows_it(line, text, whole):
    (effect,) = shell(line).effects
    assert (effect.text, effect.whole) == (text, whole)


def test_what_was_denied_or_failed_has_no_effect():
    assert shell("rm a", None, outcome=Outcome.DENIED).effects == []
    assert shell("cd api && cat a", 1).effects == []
    assert file_call("Edit", "a", ok=False).effects == []


def test_a_recorded_change_upgrades_the_inferred_one():
    call = shell("ls; echo x > a")
    call.recorded = [FileEffect(Action.WRITE, f"{ROOT}/a")]
    assert [(effect.rule, effect.position, effect.text) for effect in call.effects] == [(None, 1, "x\n")]
