import tomllib

import pytest
import tomli_w

from extractors.errors import BadInputError
from judges.checks import Rulebook
from judges.checks.storage import check_from_data, check_to_data
from tests.support.transcripts import bash, say
from tests.support.verdicts import findings

DOCS_BUILD = {"type": "did", "select": {"type": "ran", "command": "mkdocs build", "outcome": "ok"}}
BODY = """# Release

1. Read `docs/release.md` before you change any file.
2. Run `make test` and fix what fails.
3. If `make test` fails, run `make repair`.
4. Commit with a message that starts with `release:`.

- Never force-push.
- Do not commit while a test fails.
- Never claim that the tests pass without running them.
- Keep the notes brief.
"""


def test_every_compiled_check_survives_toml():
    checks = [rule.check for rule in Rulebook.build(BODY).rules if rule.check]
    assert len(checks) >= 7
    for check in checks:
        assert check_from_data(tomllib.loads(tomli_w.dumps(check_to_data(check)))) == check


def test_a_check_reads_as_a_sentence_and_a_gap_has_a_hint():
    rules = Rulebook.build(BODY).rules
    assert rules[0].sentence == "The agent reads `docs/release.md` before it writes a file."
    assert rules[-1].sentence is None
    assert rules[-1].obstacle
    assert rules[-1].hint


@pytest.mark.parametrize(("reply", "verdict"), [("Short.", "PASS"), ("This one has far too many words.", "FAIL")])
def test_an_author_can_write_a_check(reply, verdict):
    data = {"type": "every", "select": {"type": "said", "final": True}, "part": "words", "at_most": 3}
    last = Rulebook.build(BODY).rules[-1].directive.id
    assert findings(BODY, [bash("ls"), say(reply)], checks={last: check_from_data(data)})[-1][1].verdict == verdict


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"type": "always"}, "check: expected a table whose type is one of"),
        ({"type": "ran", "command": "make"}, "demands nothing"),
        ({"type": "did"}, "check.select: is required"),
        ({"type": "did", "select": {"type": "ran", "command": "make", "flag": 1}}, "check.select.flag: is not a field"),
        ({"type": "did", "select": {"type": "open"}}, "check.select: holds a table of the wrong type"),
        ({"type": "did", "select": {"type": "performed", "activity": "dance"}}, "unknown activity 'dance'"),
        ({"type": "every", "select": {"type": "committed"}, "has": "(?=x)"}, "bad pattern"),
        ({"type": "all-of", "checks": []}, "must not be empty"),
    ],
)
def test_a_bad_check_names_its_fault(data, message):
    with pytest.raises(BadInputError, match=message):
        check_from_data(data)


def test_an_authors_check_can_fail_a_rule_outside_any_procedure():
    body = "# S\n\n## Notes\n\n- Keep the manual in good order.\n"
    checks = {Rulebook.build(body).rules[0].directive.id: check_from_data(DOCS_BUILD)}
    assert findings(body, [bash("ls"), say("Done.")], checks=checks)[0][1].verdict == "FAIL"
    assert findings(body, [bash("mkdocs build"), say("Done.")], checks=checks)[0][1].verdict == "PASS"
