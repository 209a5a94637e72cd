import json
from pathlib import Path

import pytest

from extractors.shell import parse
from judges.habits.catalog import SHAPES
from judges.habits.gates import Gates
from judges.habits.places import Places
from judges.habits.shapes import shapes_of

SHOP = "/home/dev/shop"
CASES = [json.loads(line) for line in Path(__file__).with_name("cases.jsonl").read_text().splitlines()]
MASKED = "chain exit-masked gate-masked"


def measured(command, root=SHOP, cwd=None, gates=()):
    script = parse(command, cwd or root)
    assert not script.unparsed
    return shapes_of(script, Places(root, cwd or root), Gates(gates))


def shapes(*args, **options):
    return " ".join(sorted(measured(*args, **options)[0]))


@pytest.mark.parametrize("case", CASES, ids=range(len(CASES)))
def test_labelled_case(case):
    assert shapes(case["command"], case["cwd"]).split() == case["shapes"]


def test_the_cases_cover_the_whole_catalog():
    assert {shape for case in CASES for shape in case["shapes"]} == set(SHAPES)
    assert len(SHAPES) == 30


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("if [ -f a ]; then ls; fi", "chain"),
        ("until ready; do sleep 1; done", "chain"),
        ("[[ -f a && -f b ]]", ""),
        ("for n in 1 2 3; do ls $n; done", ""),
        ("for n in $(seq 3); do ls $n; done", ""),
        ("for n in 1 2; do ls; pwd; done", "chain"),
        ("case $x in a|b) ls;; esac", ""),
        ("(( a && b ))", ""),
        ("cd", "cd-other"),
        ("cd -", ""),
        ("cd pkg*", ""),
        ("cd ~root", ""),
        ('cd "$HOME/shop"', "cd-own-repo"),
        ("cd ${HOME}/shop/src/..", "cd-own-repo"),
        ("cd $(git rev-parse --show-toplevel)", ""),
        ("cd ../infra && git -C . status", "cd-other chain"),
        ("git -C .. -C shop status", "git-C-own-repo"),
        ("git -C src status", ""),
        ("git --no-pager commit -c HEAD", "git-mutating"),
        ("git --work-tree /srv/x checkout .", "git-C-mutating git-mutating"),
        ("git -C /srv/x stash show -p", ""),
        ("git add -vA", "git-add-all git-mutating"),
        ("git add -- .", "git-add-all git-mutating"),
        ("git add ./a.py .gitignore", "git-mutating"),
        ("git add -- -A", "git-mutating"),
        ("(cd web && npm test) | tee log", "cd-other " + MASKED),
        ("{ ruff check; } 2>&1 | wc -l", MASKED),
        ("pytest && echo ok || echo failed", MASKED),
        ("pytest || :", MASKED),
        ("pytest || { echo failed; exit 1; }", "chain"),
        ("pytest || exit 1; ls", "chain"),
        ("pytest; exit $?", "chain"),
        ("pytest; ls || true", MASKED),
        ("(pytest); ls", MASKED),
        ("if pytest; then ls; fi; pwd", "chain"),
        ("set -o pipefail; pytest | wc; ls", MASKED),
        ("set -e; pytest | wc", MASKED),
        ("bash -o pipefail -c 'pytest | wc'", "bash-c chain"),
        ("pytest | wc; code=${PIPESTATUS[0]}", "chain"),
        ("pytest | wc; if [ ${PIPESTATUS[0]} = 0 ]; then ls; fi", "chain"),
        ("pytest | wc; echo '${PIPESTATUS[0]}'", MASKED),
        ("pytest | wc; ls; echo ${PIPESTATUS[0]}", MASKED),
        ("python3 -m pytest | wc", MASKED),
        ("make -j 4 -C api CC=clang | wc", MASKED),
        ("make install | wc", "chain exit-masked"),
        ("cargo +nightly test | wc", MASKED),
        ("npm run build | wc", "chain exit-masked"),
        ("pre-commit install | wc", "chain exit-masked"),
        ("echo $?", ""),
        ("ls; echo '$?' $x", "chain"),
        ("ls; printf '%d' \"${?}\"", "chain echo-exit"),
        ("ls > a; grep a b", "chain search"),
        ("ls > a; grep -e x ./a", "chain redirect-then-filter search"),
        ("cat a; ls > a", "cat chain"),
        ("ls > /dev/null; grep x /dev/null", "chain search"),
        ('{ ls; } &> "$LOG"; rg x ${LOG}', "chain redirect-then-filter search"),
        ('ls > a; gh pr comment -b "$(cat a)"', "chain"),
        ("cat a > b", ""),
        ("cat -", ""),
        ("kill $(cat pid)", ""),
        ("head -c 20", ""),
        ("tail -n 5 -F log", ""),
        ("tail -fn5 log", ""),
        ("sed -ne 1p a", "sed-n"),
        ("sed -Ei s/a/b/ a", "sed-i"),
        ("sed -ni 1p a", "sed-i sed-n"),
        ("sed -i.orign s/a/b/ a", "sed-i"),
        ("while read x; do :; done <<EOF\na\nEOF", "chain heredoc"),
        ("ps | grep x | head", "chain exit-masked head-tail"),
        ("ls | xargs grep -r x", "chain exit-masked grep-r-not-rg"),
        ("ls | (head -1)", "chain exit-masked head-tail"),
        ('ls | while read f; do grep x "$f"; done', "chain exit-masked search"),
        ("grep x a | tail", "chain exit-masked head-tail search"),
        ("grep -A 3 -er a", "search"),
        ("find . -name -delete", "find-not-fd search"),
        ("find . -exec cat {} +", "find-exempt search"),
        ("rg -nr x y", "rg-replace rg-replace-bundle search"),
        ("rg -r'$1' x", "rg-replace search"),
        ("rg -g -rn -r x y", "rg-replace search"),
        ("rg -- -rn", "search"),
        ("python -m pytest -c setup.cfg", ""),
        ("uv run python -W ignore -Bc 'pass'", "python-c"),
        ("python - -c", ""),
        ('echo -e "=== a ==="', "label-echo"),
        ("{ echo ---; } > a", ""),
        ("pkill -STOP -f worker", "pgrep-f"),
        ("pgrep -af worker", "pgrep-f"),
        ("pgrep -ufred", ""),
        ("sudo nohup ./serve", "background"),
        ("disown", "background"),
    ],
)
def test_shapes(command, expected):
    assert shapes(command) == expected


@pytest.mark.parametrize(
    ("root", "cwd", "command", "expected"),
    [
        (r"C:\Users\dev\shop", None, r"cd C:\Users\dev\shop", "cd-own-repo"),
        (r"C:\Users\dev\shop", None, r'cd "c:\users\DEV\shop"', "cd-own-repo"),
        (r"C:\Users\dev\shop", None, "cd ~/shop", "cd-own-repo"),
        (r"C:\Users\dev\shop", None, "cd /d/Users/dev/shop", "cd-other"),
        ("/mnt/c/Users/dev/shop", None, "git -C C:/Users/dev/shop log", "git-C-own-repo"),
        (r"C:\shop\.claude\worktrees\a", None, "cd /c/shop", "cd-own-repo"),
        (SHOP, None, "cd /home/dev/Shop", "cd-other"),
        ("/Users/dev/shop", None, "cd ~/shop", "cd-own-repo"),
        ("/srv/shop", None, "cd ~/shop", ""),
        (SHOP, SHOP + "/src", "cd ..", "cd-own-repo"),
        (SHOP, SHOP + "/src", "cd .", "cd-other"),
        (SHOP, SHOP + "/.claude/worktrees/a/src", "cd ..", "cd-own-repo"),
        (SHOP + "/.claude/worktrees/a", None, "cd ../b", "cd-other"),
        ("", None, "cd .", ""),
        pytest.param(SHOP, "/a" * 3000, "cd b", "", id="no real folder is this deep"),
    ],
)
def test_own_repository(root, cwd, command, expected):
    assert shapes(command, root, cwd) == expected


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("cd a && ls", ["2 commands", "cd X && one command"]),
        ("(cd a && ls)", ["2 commands", "cd X && one command"]),
        ("cd a; ls", ["2 commands"]),
        ("cd a && ls | wc", ["3 commands", "listings"]),
        ("for n in 1 2 3; do a; b; done; c; d", ["4 commands"]),
        ("a; b; c; d; e; make | wc", ["5+ commands", "gates"]),
        ("rg -rn a", ["-rn"]),
        ("rg --replace=b a", ["--replace"]),
        ("rg -rhunter2hunter2 a", ["-rTEXT"]),
    ],
)
def test_subdivisions(command, expected):
    assert [part for _, part in measured(command)[1]] == expected


def test_users_can_name_more_gates():
    assert shapes("just ci | wc") == "chain exit-masked"
    assert shapes("just ci | wc", gates=["just ci"]) == MASKED
    assert shapes("just ci --help | wc", gates=["just ci"]) == "chain exit-masked"
