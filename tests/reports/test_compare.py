import pytest

from reports.compare import compare
from reports.terminal.comparison import show_comparison
from tests.support.audits import RULES, history, printed, text


def outcomes(old, new, **options):
    return [change.outcome for change in compare(old, new, **options).skills[0].directives]


@pytest.mark.parametrize(
    ("old", "new", "outcome"),
    [
        ("PPPPP", "FFFFF", "worse"),
        ("PPPPP", "PFFFF", "worse"),
        ("PPPPP", "PPFFF", "no-clear-change"),
        ("FFFFP", "PPPPP", "better"),
        ("PPPP", "FFFFFFFF", "too-few"),
        ("PPPPP", "UUUUU", "too-few"),
        ("UUUUU", "UUUUU", "unchecked"),
    ],
)
def test_outcome_of_one_rule(old, new, outcome):
    assert outcomes(history(*old), history(*new, prefix="n"))[0] == outcome


def test_rules_that_always_hold_do_not_hide_a_regression():
    skill = text(tuple(f"rule {n}" for n in range(40)))
    old, new = history(*["P" * 40] * 5, skill=skill), history(*["F" + "P" * 39] * 5, skill=skill, prefix="n")
    assert outcomes(old, new) == ["worse"] + ["no-clear-change"] * 39


def test_one_unlucky_rule_among_many_noisy_ones_is_no_regression():
    old, new = history("PPP", "PPP", "PPP", "PFF", "PFF"), history("FPP", "FPP", "FFF", "FFF", "PFF", prefix="n")
    assert outcomes(old, new) == ["no-clear-change"] * 3


def test_a_reworded_rule_is_paired_with_its_old_self():
    edited = text(("Always run `make test` before you commit.", RULES[1], "Link the ticket."), version="v2")
    comparison = compare(history(*["FPU"] * 5), history(*["PPU"] * 5, skill=edited, prefix="n"))
    first = comparison.skills[0].directives[0]
    assert (first.reworded, first.old.text, first.difference) == (True, RULES[0], 1)
    assert [change.outcome for change in comparison.skills[0].directives] == [
        "better",
        "no-clear-change",
        "added",
        "removed",
    ]
    shown = printed(show_comparison, comparison)
    assert "BETTER    line 1  0 of 5 kept → 5 of 5 kept · +100 points (+39 to +100)" in shown
    assert "was Run `make test`.\n          now Always run `make test` before you commit." in shown


@pytest.mark.parametrize(
    ("judges", "outcome"), [((None, "a"), "not-comparable"), (("a", "b"), "not-comparable"), (("a", "a"), "worse")]
)
def test_only_verdicts_by_the_same_method_and_judge_are_compared(judges, outcome):
    reports = history(*"PPPPP"), history(*"FFFFF", prefix="n")
    for audit, judge in zip(reports, judges, strict=True):
        for session in audit.sessions if judge else ():
            (finding,) = session.activations[0].findings
            finding.method, finding.judge = "llm", judge
    assert outcomes(*reports)[0] == outcome


def test_sessions_that_the_old_report_holds_do_not_dilute_the_new_side():
    (skill,) = compare(history(*"P" * 20), history(*"P" * 20 + "FFFFF")).skills
    assert (skill.new_loads, skill.directives[0].difference, skill.directives[0].outcome) == (5, -1, "worse")


def test_a_skill_in_only_one_report_is_named():
    shown = printed(show_comparison, compare(history("P"), history("P", skill=text(name="review"))))
    assert "Nothing to compare" in shown
    assert "Only in the old report: ship" in shown
    assert "Only in the new report: review" in shown


def test_a_load_that_was_cut_short_is_no_edit():
    cut = history("P", skill=text(RULES[:1], version="cut"), prefix="n")
    cut.sessions[0].activations[0].partial = True
    assert outcomes(history("PPP"), cut) == outcomes(cut, history("PPP")) == ["too-few"]
    assert "Only part of its text was loaded in the new report" in compare(history("PPP"), cut).skills[0].notes[0]
