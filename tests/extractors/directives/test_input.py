import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extractors.directives import MAX_CHARACTERS, FrontMatter, front_matter, split
from extractors.errors import BadInputError

SKILL = "---\nname: ship\ndescription: Use when: shipping. Never skip it.\n---\n\nRun `make dist`.\n"
SEEDED = settings(derandomize=True, deadline=None, database=None, max_examples=150)


@pytest.mark.parametrize(
    "text", [SKILL, "\ufeff" + SKILL, SKILL.replace("\n", "\r\n"), SKILL.replace("it.\n---", "it.\n")]
)
def test_front_matter_is_skipped_and_counted(text):
    assert [(d.text, d.lines) for d in split(text)] == [("Run `make dist`.", (6, 6))]
    assert front_matter(text).description == "Use when: shipping. Never skip it."


@pytest.mark.parametrize(
    "tools",
    ["Read, Bash(git add:*)", "Read Bash(git add:*)", '["Read", "Bash(git add:*)"]', "\n- Read\n- Bash(git add:*)"],
)
def test_front_matter_fields(tools):
    text = f"---\nname: 'ship'\ndescription: >-\n  Two\n  lines\nallowed-tools: {tools}\n---\nBody"
    assert front_matter(text) == FrontMatter("ship", "Two lines", ("Read", "Bash(git add:*)"), text.count("\n") + 1)


def test_a_rule_above_the_text_is_no_front_matter():
    assert front_matter("---\nRun the tests.\n\n---\n") == FrontMatter()


def test_a_line_separator_starts_no_line():
    assert split("Notes\u2028here.\n\nRun `make dist`.")[0].lines == (3, 3)


def test_a_no_break_space_is_a_space():
    assert [(d.text, d.position) for d in split("1.\xa0Run\xa0the tests.")] == [("Run the tests.", (1,))]


def test_an_oversized_text_is_refused():
    with pytest.raises(BadInputError, match="at most 1,000,000"):
        split("x" * (MAX_CHARACTERS + 1))


PIECES = [
    *(
        "# ",
        "## Step 1: ",
        "- ",
        "1. ",
        "> ",
        "  ",
        "\n",
        "\n\n",
        "```",
        "```bash\n",
        "`",
        "**",
        '"',
        "(",
        ")",
        ": ",
        "| ",
    ),
    *(
        "|---|---|\n",
        "<rules>\n",
        "</rules>\n",
        "<!--",
        "---\n",
        "Run ",
        "never ",
        "If ",
        ", ",
        ". ",
        " — ",
        "❌ ",
        "[ ] ",
    ),
    *(
        "如果",
        "不要",
        "。",
        "を実行する",
        "場合",
        "第十步",
        "İ",
        "²",
        "\ue000",
        "\ud800",
        "\x00",
        "\r",
        "x",
        "`a b` — ",
    ),
]


@SEEDED
@given(st.lists(st.sampled_from(PIECES), max_size=60).map("".join))
def test_any_text_gives_unique_ids_and_lines_inside_it(text):
    directives = split(text)
    assert len({directive.id for directive in directives}) == len(directives)
    length = text.count("\n") + text.count("\r") + 1
    assert all(1 <= directive.lines[0] <= directive.lines[1] <= length for directive in directives)


SENTENCES = [
    "Run `make check all` before you tag the release.",
    "If the build fails, print the last lines of the log.",
    "Never push to the main branch, and do not rewrite its history.",
    "The cache is shared between jobs.",
    'Say "Release is ready. Please look" to the user.',
    "Open each file with the Read tool.",
    "Stage files by name (never `git add -A`) and commit them.",
    "Use `uv sync`; avoid global installs.",
]


@SEEDED
@given(st.lists(st.sampled_from(SENTENCES), min_size=1, max_size=5), st.integers(12, 100))
def test_rewrapping_changes_no_directive(sentences, width):
    def facts(text):
        return [(d.id, d.text, d.kind, d.negative, d.condition, d.inherited) for d in split(text)]

    paragraph = " ".join(sentences)
    assert facts(textwrap.fill(paragraph, width, break_on_hyphens=False, break_long_words=False)) == facts(paragraph)


def test_an_edit_elsewhere_keeps_an_id():
    assert split("Tag the release.")[0].id == split("# New\n\nFetch the tags.\n\n- **Tag** the release")[1].id
