import json

import pytest

from judges.findings import Review
from reports.sarif import render
from tests.support.rendering import hostile, many_sessions, one_session


def run_of(report):
    log = json.loads(render(report))
    assert log["version"] == "2.1.0"
    return log["runs"][0]


def location(report):
    return run_of(report)["results"][0]["locations"][0]["physicalLocation"]


def test_a_fail_is_located_in_the_skill_s_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    report = one_session()
    report.skills[0].path = str(tmp_path / "my skills" / "SKILL.md")

    assert location(report) == {
        "artifactLocation": {"uri": "my%20skills/SKILL.md", "uriBaseId": "%SRCROOT%"},
        "region": {"startLine": 9, "endLine": 9},
    }


def test_a_session_from_another_checkout_is_located_in_its_project():
    assert location(one_session())["artifactLocation"]["uri"] == ".claude/skills/release/SKILL.md"


@pytest.mark.parametrize(
    ("path", "uri"),
    [(None, "release/SKILL.md"), ("/opt/a/SKILL.md", "file:///opt/a/SKILL.md"), ("~/a/SKILL.md", "a/SKILL.md")],
)
def test_a_file_elsewhere(path, uri):
    report = one_session()
    report.skills[0].path = path

    assert location(report)["artifactLocation"] == {"uri": uri}


def test_says_when_the_lines_are_not_the_file_s():
    report = one_session()
    report.skills[0].line_offset = None

    assert location(report)["region"]["startLine"] == 5
    assert "not of the file" in run_of(report)["results"][0]["message"]["text"]


def test_one_rule_and_a_result_for_each_failing_load():
    run = run_of(many_sessions())

    assert [rule["id"] for rule in run["tool"]["driver"]["rules"]] == ["release/push"]
    assert [(result["ruleIndex"], result["level"]) for result in run["results"]] == [(0, "error")] * 4
    assert len({result["partialFingerprints"]["finding/v1"] for result in run["results"]}) == 4


def test_a_badge_lowers_the_level_and_a_waiver_suppresses():
    report = one_session()
    finding = report.sessions[0].activations[0].findings[1]
    finding.badges = ["confirm"]
    finding.review = Review(status="waived", note="CI pushes")

    [result] = run_of(report)["results"]

    assert result["level"] == "warning"
    assert result["suppressions"] == [{"kind": "external", "status": "accepted", "justification": "CI pushes"}]


def test_hostile_text_makes_no_link_or_placeholder():
    text = run_of(hostile(one_session()))["results"][0]["message"]["text"]

    assert "](" not in text
    assert "{{{{7*7}}}}" in text
    assert "\x1b" not in text
