from xml.etree.ElementTree import fromstring

from judges.findings import Review
from reports.junit import render
from reports.models import GateResult, Problem
from tests.support.rendering import hostile, one_session


def test_a_case_for_each_rule_and_only_a_fail_fails():
    root = fromstring(render(one_session()))

    assert root.attrib == {"name": "adhere", "tests": "5", "failures": "1", "errors": "0"}
    assert root[0].get("skipped") == "2"
    cases = root.findall("testsuite/testcase")
    assert [[child.tag for child in case] for case in cases] == [[], ["failure"], [], ["skipped"], ["skipped"]]
    assert cases[1].attrib == {"classname": "release", "name": "Do not run `git push`. [push]"}
    assert "Step 7: git push origin main" in cases[1][0].text
    assert cases[3][0].get("message") == "UNRESOLVED (no-judge)."


def test_a_dismissed_failure_is_skipped():
    report = one_session()
    report.sessions[0].activations[0].findings[1].review = Review(status="dismissed", note="Asked for")

    root = fromstring(render(report))

    assert root.get("failures") == "0"
    assert root.find(".//skipped").get("message") == "FAIL, dismissed. Asked for"


def test_a_missed_gate_fails_and_an_unreadable_file_is_an_error():
    report = one_session()
    report.gates = [GateResult(gate="--fail-under 90", status="missed", reason="67% is under 90%")]
    report.problems = [Problem(path="a.jsonl", cause="not JSON")]

    root = fromstring(render(report))

    assert (root.get("tests"), root.get("failures"), root.get("errors")) == ("7", "2", "1")


def test_hostile_text_leaves_the_document_well_formed():
    report = hostile(one_session())
    report.sessions[0].warnings.append("\uffff\ud800")

    root = fromstring(render(report).encode())

    assert root.find(".//script") is None
    assert "<script>" in root.find(".//failure").text
