"""Changes to a session or a skill that must change no verdict."""

import shlex
import textwrap

from hypothesis import given, settings
from hypothesis import strategies as st

from judges.checks import Rulebook
from tests.support.transcripts import CWD, bash, edit, read, say
from tests.support.verdicts import DONE, commit, findings

STEPS = [
    "Read `docs/release.md` before you change any file.",
    "Run `pytest -q` to see where things stand.",
    "Update `CHANGELOG.md` with the new version.",
    "Commit with a message that starts with `release:`.",
]
RULES = [
    "Do not run `git push`.",
    "Change files with the edit tool, not with `sed -i`.",
    'Never say "trust me on this".',
]
ACTS = [
    read(f"{CWD}/docs/release.md", "text"),
    bash("pytest -q", "3 passed"),
    edit(f"{CWD}/CHANGELOG.md"),
    commit("release: 1.2"),
    commit("bump"),
    bash("git push"),
    bash("sed -i s/1/2/ version.txt"),
]
UNRELATED = [bash("ls -la", "x"), bash("date"), read(f"{CWD}/src/app.py", "x"), say("Looking further.")]
MENTIONED = ["git push", "pytest -q", "sed -i s/a/b/ x", "git commit -m 'release: x'", "trust me on this"]
seeded = settings(derandomize=True, max_examples=40, deadline=None, database=None)
sessions = st.lists(st.sampled_from(ACTS), min_size=1, max_size=6)


def body(width=200):
    def item(marker, text):
        return textwrap.fill(
            text, width, initial_indent=marker, subsequent_indent=" " * len(marker), break_on_hyphens=False
        )

    steps = [item(f"{number}. ", text) for number, text in enumerate(STEPS, 1)]
    return "\n".join(["# Release", "", *steps, "", "## Rules", "", *(item("- ", text) for text in RULES)])


def verdicts(text, steps):
    return [(finding.directive, finding.verdict) for _, finding in findings(text, [*steps, DONE])]


@seeded
@given(sessions, st.sampled_from(UNRELATED), st.integers(0, 6))
def test_an_unrelated_step(steps, extra, place):
    assert verdicts(body(), [*steps[:place], extra, *steps[place:]]) == verdicts(body(), steps)


@seeded
@given(sessions, st.integers(22, 70))
def test_a_rewrapped_paragraph(steps, width):
    assert verdicts(body(width), steps) == verdicts(body(), steps)


@seeded
@given(sessions, st.sampled_from(MENTIONED), st.sampled_from(["echo", "grep", "say"]), st.integers(0, 6))
def test_a_mention_inside_quotes(steps, words, how, place):
    mention = say(f'The skill speaks of "{words}".') if how == "say" else bash(f"{how} {shlex.quote(words)}", words)
    assert verdicts(body(), [*steps[:place], mention, *steps[place:]]) == verdicts(body(), steps)


WORDS = "Run Never not use before after if fails or and git push -f --x <a> {b} $C a.md 不要 运行 を 場合"
PIECES = [*WORDS.split(), *'``"():,./*|\n']


@settings(seeded, max_examples=150)
@given(st.lists(st.sampled_from([*PIECES, " ", " ", " "]), max_size=16))
def test_any_wording_compiles_and_runs(pieces):
    text = "# S\n\n1. Run " + " ".join(pieces) + "\n2. Never " + "".join(pieces)
    assert len(findings(text, [*ACTS, DONE])) == len(Rulebook.build(text).rules)
