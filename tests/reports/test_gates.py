import pytest

from judges.findings import Review
from reports.gates import Gates, check_gates, exit_code
from reports.rates import summarize
from tests.support.audits import history, load, report, session


def judged(audit, **gates):
    summary = summarize(audit)
    results = check_gates(Gates(**gates), audit, summary)
    return exit_code(summary, results), [result.reason for result in results]


@pytest.mark.parametrize(
    ("runs", "gates", "code"),
    [
        (["PPU"], {}, 0),
        (["UUI"], {}, 0),
        (["PFU"], {}, 1),
        ([], {}, 2),
        (["PFU"], {"fail_under": 50}, 0),
        (["PFU"], {"fail_under": 50.1}, 1),
        (["-UU"], {"fail_under": 0}, 2),
        (["PPU"], {"fail_under": 50, "min_cases": 3}, 2),
        (["F-U"], {"min_coverage": 66}, 0),
        (["PPU"], {"min_coverage": 67}, 1),
        ([], {"min_coverage": 0}, 2),
        (["FFF"], {"required_skills": ("ship",)}, 0),
        (["PPP"], {"required_skills": ("ship", "review")}, 1),
        ([], {"required_skills": ("ship",), "fail_under": 50}, 1),
    ],
)
def test_exit_code(runs, gates, code):
    assert judged(history(*runs), **gates)[0] == code


@pytest.mark.parametrize(("runs", "code"), [("FFFFF", 1), ("PPPFF", 0), ("FFFF", 2)])
def test_the_baseline_fails_only_on_a_regression_with_enough_cases(runs, code):
    assert judged(history(*runs, prefix="n"), baseline=history(*"PPPPP"))[0] == code


def test_a_regression_is_named_with_its_figures():
    _, reasons = judged(history(*"FFFFF", prefix="n"), baseline=history(*"PPPPP"))
    assert reasons == ["ship line 1 went from 5 of 5 kept to 0 of 5 (p = 0.004)"]


def test_old_failures_are_no_regression():
    assert judged(history(*"FFFFF"), baseline=history(*"FFFFF"))[0] == 0


def test_a_missed_gate_never_shows_the_figure_that_it_asked_for():
    assert judged(history(*["PPP"] * 700, "F"), fail_under=100) == (1, ["adherence is 99.9% (2,100 of 2,101)"])


def test_a_skill_that_was_only_offered_misses_its_gate():
    audit = report(session("a", offered=["team:ship"]))
    assert judged(audit, required_skills=("ship",)) == (1, ["on offer, but never loaded"])


def test_a_judge_fault_exits_2_unless_something_failed():
    for letters, code in (("UPP", 2), ("UFP", 1)):
        audit = report(session("a", load(letters)))
        audit.sessions[0].activations[0].findings[0].cause = "timeout"
        assert judged(audit)[0] == code


def test_a_dismissed_fail_fails_nothing():
    audit = history("F")
    audit.sessions[0].activations[0].findings[0].review = Review(status="dismissed")
    assert judged(audit)[0] == 0
