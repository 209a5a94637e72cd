import json
import re
from pathlib import Path

import pytest

from auditor import AdhereError, audit
from auditor.config import load_config
from tests.support.shipping import PUSH, TONE, broken, findings
from tests.support.transcripts import write_transcript

EXAMPLE = (Path(__file__).parent / "examples/adhere-v1.toml").read_text()


@pytest.fixture
def audited(project, tmp_path):
    path = write_transcript(tmp_path / "s.jsonl", broken())

    def with_config(text):
        (project / "adhere.toml").write_text(text, encoding="utf-8")
        return audit(path)

    return with_config


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_stored_example_opens_from_a_subfolder(project, encoding):
    (project / "adhere.toml").write_text(EXAMPLE, encoding=encoding, newline="\r\n")
    config = load_config(project / "src/deep")
    assert (config.folder, config.shell_gates, config.trace_exclude) == (project, ("just check",), ("vendor/**",))
    assert [each.waiver for each in config.overrides] == ["The release bot pushes.", None]


def test_a_waived_finding_stays_visible_outside_the_rates(audited):
    assert audited("").summary.counts.failed == 1
    report = audited('[[directive]]\nskill = "ｓｈｉｐ"\ntext = "git push"\nwaive = "The bot pushes."')
    finding = findings(report)[PUSH]
    assert (finding.verdict, finding.review.status, finding.review.note) == ("FAIL", "waived", "The bot pushes.")
    assert (report.summary.counts.failed, report.summary.counts.waived, report.notes) == (0, 1, [])


def test_an_authors_check_decides_what_no_program_could(audited):
    finding = findings(audited(EXAMPLE))[TONE]
    assert (finding.verdict, finding.method) == ("FAIL", "program")


def test_an_authors_check_replaces_the_compiled_one_by_id(audited):
    directive = findings(audited(""))[PUSH].directive
    check = '{ type = "never", select = { type = "ran", command = "git push --force" } }'
    assert findings(audited(f'[[directive]]\nid = "{directive}"\ncheck = {check}'))[PUSH].verdict == "PASS"


@pytest.mark.parametrize(
    ("entry", "note"),
    [
        ('skill = "ship"\nid = "ffff"', "the entry for id 'ffff' in ship matches no directive."),
        ('text = "deploy"', "the entry for text 'deploy' matches no directive."),
        ('text = "run"', "the entry for text 'run' matches 2 directives, and applies to them all."),
        ('skill = "shp"\ntext = "git push"', "entries for shp match nothing here: no such skill was read."),
    ],
)
def test_an_entry_that_names_no_single_rule_is_reported(audited, entry, note):
    assert audited(f'[[directive]]\n{entry}\nwaive = "Why."').notes == [f"adhere.toml: {note}"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("version = 2", "it is of version 2, but this adhere reads version 1"),
        ('version = "1"', "version: write it as a whole number"),
        ("version = ", "not valid TOML"),
        ("waivers = 1", "waivers: no such setting; there are version, directive, judge, bash, trace"),
        ('[directive]\nid = "a"', "begin each entry with [[directive]]"),
        ('[[directive]]\nid = "a"\nreason = "b"', "directive 1 reason: no such setting; there are skill, id"),
        ('[[directive]]\nid = "a"\nwaive = true', "directive 1 waive: must be text in quotes"),
        ('[[directive]]\nid = "a"\nwaive = " "', "directive 1 waive: must not be empty"),
        ('[[directive]]\nid = "a"', "directive 1: give it a check, or waive it with a reason"),
        ('[[directive]]\nwaive = "b"', "directive 1: name it by one of id and text"),
        ('[[directive]]\ntext = "*"\nwaive = "b"', "directive 1 text: must hold a word"),
        ('[[directive]]\nid = "a"\ncheck = { type = "nope" }', "directive 1 check: expected a table whose type"),
        ('[bash]\ngates = "make"', "bash gates: must be a list"),
        ('[judge]\nbackend = "oracle"', "judge.backend: 'oracle' is not a judge"),
        ("a = " + "[" * 5000, "nested too deeply"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_is_named_with_its_place(audited, text, message):
    with pytest.raises(AdhereError, match=re.escape(f"adhere.toml: {message}")):
        audited(text)


def test_review_marks_beside_it_are_picked_up(audited, project):
    directive = findings(audited(""))[PUSH].directive
    mark = {"session": "s", "agent": "main", "load_step": 3, "skill": "ship", "directive": directive}
    marks = {"version": 1, "marks": [mark | {"verdict": "FAIL", "status": "dismissed"}]}
    (project / "adhere-reviews.json").write_text(json.dumps(marks))
    counts = audited("").summary.counts
    assert (counts.failed, counts.dismissed) == (0, 1)
