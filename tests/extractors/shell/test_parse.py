import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extractors.limits import MAX_COMMAND_LENGTH
from extractors.shell import parse
from extractors.shell.effects import infer_effects
from extractors.shell.paths import resolve
from judges.claims.outcomes import executed, outcome_of
from tests.support.calls import ROOT, shell


def commands(line):
    script = parse(line, ROOT)
    assert not script.unparsed
    return [" ".join((command.program, *command.args)) for command in script.commands if command.program]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("cat <<'E'; next\nrm x\nE\nlast", ["cat", "next", "last"]),
        ("a <<X && b <<Y\nrm x\nX\nrm y\nY", ["a", "b"]),
        ("cat <<-E\n\t$(a) `b`\n\tE", ["a", "b", "cat"]),
        ("a | b | c\nd > f && e", ["a", "b", "c", "d", "e"]),
        ("a 3<>f", ["a"]),
        ("a > f b", ["a b"]),
        ("x `a` `b`", ["a", "b", "x `a` `b`"]),
        ("a \\\n  b # ; c", ["a b"]),
        ("echo 'a; b' \"c && d\" e\\;f", ["echo a; b c && d e;f"]),
        ("case $x in (a|b) c;; *) d; e;& z) ;; esac", ["c", "d", "e"]),
        ("x=$(case a in a) b;; esac)", ["b"]),
        ("if a\nthen\n b\nelif c; then d; else e; fi > f", ["a", "b", "c", "d", "e"]),
        ("for ((i=0; i<3; i++)) do a; done", ["a"]),
        ("for f in a 'b c'\ndo rm \"$f\"; done", ["rm a", "rm b c"]),
        ("f() { a; }; function g { b; }", ["a", "b"]),
        ("time (a); ! time b", ["a", "b"]),
        ("echo done fi }", ["echo done fi }"]),
        ("x=(a $(b) # it's\n c); echo $((1 << 2))", ["b", "echo $((1 << 2))"]),
        ("diff <(a) <(b)", ["a", "b", "diff <(a) <(b)"]),
        ("CI=1 sudo -u me timeout -k 1 5 env A=b uv run --with x python3 -m pytest -q", ["pytest -q"]),
        ("npx -y eslint@9 .", ["eslint ."]),
        ("command -v pytest", ["command -v pytest"]),
        ("git -C api -c a=b push", ["git push"]),
        ("bash -eo pipefail -c 'a | b'", ["bash -eo pipefail -c a | b", "a", "b"]),
        ("bash deploy.sh -c a", ["bash deploy.sh -c a"]),
        ('V="a b"; x "$V" ${V}c', ["x a b a bc"]),
        ('V=a; (V=b); if t; then W=c; fi; x "$V" "$W"', ["t", "x a $W"]),
        ("rm src/{a,b}.py $'x\\ty'", ["rm src/a.py src/b.py x\ty"]),
    ],
)
def test_finds_the_commands(line, expected):
    assert commands(line) == expected


def test_a_heredoc_commit_message_is_a_literal_argument():
    commit = parse("git commit -m \"$(cat <<'EOF'\nfix: don't (yet\n\nUse `x` and $y.\nEOF\n)\"").commands[-1]
    assert commit.args == ("commit", "-m", "fix: don't (yet\n\nUse `x` and $y.")
    assert not commit.dynamic


def test_keeps_how_commands_are_joined():
    _, a, b, c, d = parse('set -eo pipefail; ! a "x" |& b 2>f && (c) || d &').commands
    assert (a.pipeline.negated, a.pipeline.errexit, a.pipeline.pipefail) == (True, True, True)
    assert (a.pipeline is b.pipeline, b.stage, b.pipeline.after) == (True, 1, "&&")
    assert (a.words[1].raw, b.redirects[0].descriptor, b.redirects[0].target.value) == ('"x"', "2", "f")
    assert [block.kind for block in c.enclosing()] == ["subshell", "script"]
    assert (d.pipeline.before, d.pipeline.after) == ("||", "&")


def test_follows_cd():
    script = parse('cd api; (cd ~/x; a); b; cd "$D"; c; cd /tmp; d', ROOT)
    assert [c.cwd for c in script.commands if c.program != "cd"] == ["/home/dev/x", f"{ROOT}/api", "", "/tmp"]


@pytest.mark.parametrize("path", ["c:\\x\\y", "C:/x/y", "/c/x/y", "/mnt/c/x/y", "..\\x\\y"])
def test_windows_spellings_are_one_path(path):
    assert resolve(path, "C:\\repo") == "C:/x/y"


@pytest.mark.parametrize("line", ["a; b 'c", "a; if b", "a; b && && c", "a; b $(c", "a )"])
def test_a_syntax_error_is_admitted_and_earlier_commands_are_kept(line):
    script = parse(line)
    assert script.unparsed
    assert script.commands[0].program == "a"


@pytest.mark.parametrize(
    "line",
    [
        "$(" * 5000,
        "( " * 3000 + "a" + " )" * 3000,
        '"${a:-' * 5000,
        "a && " * 5000 + "a",
        "X='eval $X'; eval $X",
        "A=aaaaaaaa;" + "A=$A$A$A$A;" * 40,
        "for a in 1 2 3 4 5 6 7 8; do " * 12 + "x" + "; done" * 12,
        "a" * (MAX_COMMAND_LENGTH + 1),
    ],
    ids=range(8),
)
def test_limits_end_in_unparsed(line):
    assert parse(line).unparsed


PIECES = [
    *"a cd git sed cp find -exec -i -c -- bash eval for in do done if then fi case esac function time exit".split(),  # noqa: SIM905
    *"{ } ( ) $( (( )) [[ ]] ; ;; && || | & ! ' \" ` \\ ${ $x x= > < <<E E # printf echo $? xargs".split(),  # noqa: SIM905
    "\n",
]


@settings(max_examples=300, derandomize=True, database=None, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=12))
def test_any_text_gives_a_consistent_script(pieces):
    call = shell(" ".join(pieces), 1)
    for index, command in enumerate(call.script.commands):
        assert (command.index, command.pipeline.stages[command.stage]) == (index, command)
        assert executed(call, command) != "no" or not outcome_of(call, command).proven
    assert all(effect.position < len(call.script.commands) for effect in infer_effects(call.script))
