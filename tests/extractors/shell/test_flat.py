from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extractors.shell import builder, parse
from extractors.shell.flat import simple_commands

PROGRAMS = [
    "git -C x",
    "cd sub",
    "cd ..",
    "echo",
    "set -e",
    "bash -c",
    "eval",
    "sudo",
    "find . -exec",
    "time",
    "if",
    "A=1",
]
WORDS = [
    "a",
    "-b",
    "2",
    "'c; d'",
    '"e\\|f"',
    "g'h'\"i\"",
    "''",
    "'ls | wc'",
    "\\\n j",
    "$K",
    "{l,m}",
    "n#o",
    "é",
    "';'",
]
REDIRECTS = ["", "", " 2>&1", " > out", " >>log 2>/dev/null", ">x", " < in"]
JOINTS = [" && ", "&&\n", " || ", " | ", ";", "\n", "\n\n# note\n", " & ", " # note\n", ";\n", "\n;", " |& "]


@st.composite
def lines(draw):
    def pick(options):
        return draw(st.sampled_from(options))

    def command():
        return " ".join([pick(PROGRAMS), *draw(st.lists(st.sampled_from(WORDS), max_size=2))]) + pick(REDIRECTS)

    joined = "".join(pick(JOINTS) + command() for _ in range(draw(st.integers(0, 3))))
    return command() + joined + pick(["", "", "", *JOINTS])


def facts(script):
    def of(command):
        own = {name: getattr(command, name) for name in command.__struct_fields__ if name not in ("pipeline", "blocks")}
        pipeline = command.pipeline
        return own, pipeline.position, pipeline.before, pipeline.after, pipeline.errexit, pipeline.block.kind

    return script.unparsed, len(script.blocks), [of(command) for command in script.commands]


@settings(derandomize=True, max_examples=1000, deadline=None, database=None)
@given(lines())
def test_the_short_cut_reads_a_line_as_the_full_parser_does(line):
    with mock.patch.object(builder, "simple_commands", return_value=None):
        expected = facts(parse(line, "/home/dev/shop"))
    assert facts(parse(line, "/home/dev/shop")) == expected


@pytest.mark.parametrize(
    "line", ["git status", "cd web && npm test 2>&1 | tail -5", "# why\ngrep -n 'a b' \"c\\|d\"\n"]
)
def test_ordinary_lines_take_the_short_cut(line):
    assert simple_commands(line)
