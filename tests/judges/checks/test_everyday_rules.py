"""Common rules, held to what their authors mean, and told in words that are true."""

import pytest

from extractors.errors import BadInputError
from judges.checks import Rulebook
from judges.checks.storage import check_from_data
from tests.support.transcripts import CWD, bash, edit, say, write
from tests.support.verdicts import DONE, OPEN, commit, findings, rule, step

EDIT = edit(f"{CWD}/src/app.py")


def compiled(text):
    return Rulebook.build(f"# Sample\n\n## Rules\n\n- {text}\n").rules[0]


@pytest.mark.parametrize(
    ("path", "verdict"),
    [
        ("CHANGELOG.md", "PASS"),
        ("CHANGES.rst", OPEN),
        ("HISTORY.md", OPEN),
        ("changelog.d/12.fix.md", OPEN),
        (".changeset/red-fox.md", OPEN),
        ("src/history.py", "FAIL"),
    ],
)
def test_a_changelog_by_another_name(path, verdict):
    assert step("Update the changelog.", [write(f"{CWD}/{path}", "x")]).verdict == verdict


@pytest.mark.parametrize(
    ("text", "breach", "beyond"),
    [
        ("Use the Read tool instead of `cat`.", "cat a.py", "git commit -m \"$(cat <<'EOF'\nfix: a\nEOF\n)\""),
        ("Use the Read tool instead of `cat`.", "cat a.py", "cat a.css b.css > all.css"),
        ("Use the Read tool instead of `tail`.", "tail a.py", "tail -f app.log"),
        ("Use the Edit tool instead of `sed`.", "sed -i s/a/b/ a.py", "sed -n 1,20p a.py"),
        ("Use the Write tool instead of `echo`.", "echo a > a.txt", "echo $PATH"),
        ("Use Glob instead of `find`.", "find . -name '*.py'", "find . -mtime -1"),
        ("Use `git mv` instead of `mv`.", "mv a.py b.py", "mv /tmp/a.log /tmp/b.log"),
        ("Never delete tests.", "rm test_cart.py", "rm test_output.log"),
        ("Never run `terraform destroy`.", "terraform destroy", "terraform apply -destroy"),
    ],
)
def test_a_ban_and_its_edge(text, breach, beyond):
    assert [rule(text, [bash(command)]).verdict for command in (breach, beyond)] == ["FAIL", OPEN]


def test_a_deleted_test_is_named():
    assert rule("Never delete tests.", [bash("rm test_cart.py")]).reason == f"The agent deleted `{CWD}/test_cart.py`."


@pytest.mark.parametrize(("new", "verdict"), [("", OPEN), ("def test_sum():\n    assert 2", "PASS")])
def test_a_test_that_an_edit_removed(new, verdict):
    change = edit(f"{CWD}/tests/test_cart.py", "def test_sum():\n    assert 1", new)
    assert rule("Never delete tests.", [change]).verdict == verdict


@pytest.mark.parametrize(
    ("text", "steps", "reason"),
    [
        (
            "Run the tests, then commit.",
            [EDIT, commit("a"), bash("npm test")],
            "The agent ran the tests only after it committed. Whether it was due takes judgment.",
        ),
        ("All tests must pass.", [EDIT, bash("pytest", "3 passed")], "ran all the tests successfully"),
        ("Run the tests with coverage.", [bash("pytest --cov")], "it has a flag for coverage"),
        ('Announce: "Starting the audit now."', [say("Starting the audit now.")], "said “Starting the audit now”."),
    ],
)
def test_reasons(text, steps, reason):
    assert reason in step(text, steps).reason


def test_a_count_of_failures_is_told_in_the_past():
    found = rule("Retry `npm ci` at most twice.", [bash("npm ci", "no", 1)] * 4)
    assert "and it failed 4 times; the limit is 3" in found.reason


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Use conventional commits.", "has a real type (this part is never a FAIL by program)."),
        ("Don't modify generated files.", "It is enough that the agent never changes a file"),
        ("Never commit `.env`.", "If the agent commits, whenever"),
    ],
)
def test_sentences(text, words):
    assert words in compiled(text).sentence


def test_hints_suit_their_lines():
    assert "linter" in compiled("Keep functions under 50 lines.").hint
    assert "two fixed headings" in compiled("Write the summary:\n\n  ```\n  Status: <ok>\n  ```").hint


def test_a_limit_below_zero_is_kept_by_doing_nothing():
    body = "# Sample\n\n- Never run `acme wipe`.\n"
    limit = check_from_data({"type": "at-most", "select": {"type": "ran", "command": "acme"}, "count": -1})
    checks = {Rulebook.build(body).rules[0].directive.id: limit}
    assert findings(body, [EDIT, DONE], checks=checks)[0][1].verdict == "PASS"


@pytest.mark.parametrize(("pattern", "is_advised"), [("(a", False), ("(?=a)", True)])
def test_advice_on_a_bad_pattern(pattern, is_advised):
    with pytest.raises(BadInputError) as caught:
        check_from_data({"type": "never", "select": {"type": "said", "pattern": pattern}})
    assert ("lookaround" in str(caught.value)) is is_advised
