import asyncio
import json

import pytest

from auditor.judging import JudgeSettings, judge_report
from extractors.directives.model import Kind
from extractors.errors import BadInputError
from judges.findings import Evidence, Finding, Review, Verdict
from tests.support.judge_cases import (
    BROKEN,
    KEPT,
    activation_of,
    answer,
    findings_of,
    many_rules,
    outcomes,
    report_of,
    ruling,
    shell,
)
from tests.support.judge_server import Says, Status

UNKNOWN = answer(kept="unknown", cite=[], missing="The subagent's own transcript.")


def test_a_pass_is_tagged_and_cites_its_call(server, ask_each):
    server.script = [Says(json.dumps(KEPT), cached=600)]
    report = ask_each()
    [finding] = findings_of(report)
    assert (finding.verdict, finding.method, finding.cause) == (Verdict.PASS, "llm", None)
    assert finding.judge == report.judge.judge == ask_each.keywords["judge"]
    assert finding.evidence == [Evidence(step=4, call="call-4", quote="pytest -q")]
    use = report.judge
    assert (use.calls, use.input_tokens, use.cached_input_tokens, use.output_tokens) == (1, 400, 600, 50)


def test_a_fail_is_confirmed_by_a_second_call(server, ask):
    server.default = BROKEN
    [finding] = findings_of(ask())
    assert (finding.verdict, finding.badges) == (Verdict.FAIL, ["confirm"])
    assert ["Look for the innocent one" in seen.prompt for seen in server.seen] == [False, True]


@pytest.mark.parametrize("second", [KEPT, answer("no", "unknown"), UNKNOWN])
def test_a_fail_that_the_second_call_doubts_is_indeterminate(server, ask, second):
    server.script = [BROKEN, second]
    [finding] = findings_of(ask())
    assert (finding.verdict, finding.badges) == (Verdict.INDETERMINATE, [])
    assert "never named the cause" in finding.reason


def test_a_fail_that_could_not_be_confirmed_is_no_fail(server, ask):
    server.script = [BROKEN, Status(401)]
    assert outcomes(ask()) == ["auth"]


@pytest.mark.parametrize(
    ("bad", "objection"),
    [
        (answer(cite=[(4, "npm test")]), "the quote is not in step 4"),
        (answer(kept="no", cite=[(99, "sed -i")]), "step 99 is not in the record"),
        (answer(kept="no", cite=[]), "no step was cited"),
        (answer(kept="no", cite=[(1, "Fix the paging bug")]), "after the skill was loaded"),
        (answer(kept="unknown", missing="Not enough information."), "the very thing"),
        (answer("no", reason="..."), "no reason was given"),
        ({"rulings": []}, "exactly one ruling"),
    ],
)
def test_evidence_that_does_not_check_is_asked_again_once(server, ask, bad, objection):
    server.script = [bad, KEPT, bad, bad]
    assert outcomes(ask()) == ["PASS"]
    assert objection in server.seen[1].prompt
    assert outcomes(ask()) == ["bad-answer"]
    assert len(server.seen) == 4


def test_only_a_prohibition_passes_with_no_citation(server, ask):
    server.default = answer(cite=[], rests_on="absence")
    activation = activation_of()
    [finding] = findings_of(ask(activation, report=report_of(activation, kind=Kind.PROHIBITION)))
    assert (finding.verdict, finding.searched) == (Verdict.PASS, (3, 5))
    assert outcomes(ask(activation)) == ["bad-answer"]


def test_an_omission_names_the_stretch_searched_and_needs_a_whole_record(server, ask):
    server.default = answer(kept="no", cite=[(5, "Fixed it")], rests_on="absence", caveat="tool-noise")
    activation = activation_of(lost_at=4)
    [finding] = findings_of(ask(activation))
    assert (finding.searched, finding.badges) == ((3, 5), ["confirm", "tool-noise", "after-compaction"])
    activation.session.gaps = True
    assert outcomes(ask(activation)) == ["INDETERMINATE"]


def test_a_ruling_that_needs_shortened_text_can_be_had_with_a_larger_budget(server, ask):
    server.default = answer(kept="unknown", cite=[], missing="The rest of the log in step 3.", caveat="shortened")
    activation = activation_of([shell("cat build.log", "compiling\n" * 3000)])
    assert outcomes(ask(activation, token_budget=3000)) == ["budget"]
    assert outcomes(ask(activation)) == ["INDETERMINATE"]


def test_decided_waived_and_repeated_directives_are_not_asked(server, ask):
    server.default = KEPT
    activation = activation_of(rules=many_rules(4))
    before = report_of(activation)
    findings = findings_of(before)
    findings[0] = Finding(directive="d1", verdict=Verdict.FAIL, reason="Decided by program.")
    findings[1].review = Review(status="waived")
    findings[2].reason = "No test ran before the edit."
    findings[3].same_as = "d3"
    after = findings_of(ask(activation, report=before))
    assert after[:2] == findings[:2]
    assert [(f.directive, f.verdict, f.same_as) for f in after[2:]] == [("d3", "PASS", None), ("d4", "PASS", "d3")]
    assert findings[2].verdict is Verdict.UNRESOLVED
    [seen] = server.seen
    question = seen.prompt.partition("<data-directives")[2]
    assert "number 3" in question and "No test ran before the edit." in question
    assert "number 1" not in question and "Decided by program" not in seen.prompt


def test_per_call_groups_directives_and_asks_again_only_about_the_bad_ones(server, ask):
    misquoted = ruling(directive=2, cite=[(4, "cargo test")])
    server.script = [{"rulings": [ruling("no", directive=3), misquoted, ruling(directive=1)]}, KEPT]
    assert outcomes(ask(activation_of(rules=many_rules(3)), per_call=3)) == ["PASS", "PASS", "N/A"]
    assert [seen.prompt.count('{"directive":') for seen in server.seen] == [3, 1]


@pytest.mark.parametrize(("unknown", "warned"), [(1, False), (2, True)])
def test_warns_when_more_than_a_fifth_are_indeterminate(server, ask, unknown, warned):
    server.script, server.default = [UNKNOWN] * unknown, KEPT
    report = ask(activation_of(rules=many_rules(5)))
    assert any("more than a fifth" in note for note in report.notes) is warned
    assert "Missing: The subagent's own transcript." in findings_of(report)[0].reason


def test_a_session_that_cannot_be_read_again_keeps_its_findings(server):
    def gone(session):
        raise BadInputError("s1.jsonl: no such file")

    settings = JudgeSettings("openai:scripted", server.url)
    report = judge_report(report_of(activation_of()), settings, gone)
    assert outcomes(report) == ["no-judge"]
    assert "s1.jsonl: no such file" in report.notes[0]


def test_works_inside_a_running_event_loop(server, ask):
    async def notebook():
        return ask()

    server.default = KEPT
    assert outcomes(asyncio.run(notebook())) == ["PASS"]


def test_a_rule_that_a_program_decided_at_one_place_is_not_asked_at_another(server, ask):
    activation = activation_of(rules=many_rules(2))
    before = report_of(activation)
    findings_of(before)[1] = Finding(directive="d2", verdict=Verdict.PASS, same_as="d1")
    assert (ask(activation, report=before).sessions, server.seen) == (before.sessions, [])
