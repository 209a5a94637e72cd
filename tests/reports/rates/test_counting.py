import pytest

from judges.findings import Review
from reports.models import ReferenceUse
from reports.rates import Funnel, Tally, digest, split, standout, summarize, week_of
from tests.support.audits import RULES, history, load, report, session, text


def test_each_verdict_is_counted_and_only_pass_and_fail_make_adherence():
    skill = text(tuple("abcdef"))
    tally = summarize(history("PPF-UI", skill=skill)).tally
    assert tally == Tally(passed=2, failed=1, not_applicable=1, unresolved=1, indeterminate=1, loads=1)
    assert (tally.adherence, tally.checked, tally.total) == (pytest.approx(2 / 3), 4, 6)


def test_there_is_no_rate_without_a_pass_or_a_fail():
    tally = summarize(history("-UU")).tally
    assert (tally.adherence, tally.interval, tally.too_few) == (None, None, True)


def test_a_rate_needs_five_loads_however_many_rules_they_kept():
    assert summarize(history(*["PPP"] * 4, "UUU")).skills[0].tally.too_few
    enough = summarize(history(*["PPU"] * 5)).skills[0]
    assert not enough.tally.too_few
    assert [rule.tally.too_few for rule in enough.directives] == [False, False, True]


@pytest.mark.parametrize(("letters", "expected"), [("FFF", (0, 1)), ("UPU", (1, 0)), ("PUF", (0, 1))])
def test_a_repeated_rule_counts_once_by_its_worst_verdict(letters, expected):
    skill = text()
    for entry in skill.directives[1:]:
        entry.same_as = RULES[0]
    (rates,) = summarize(history(letters, skill=skill)).skills
    assert (rates.tally.passed, rates.tally.failed, rates.tally.total) == (*expected, 1)
    assert [rule.tally.total for rule in rates.directives] == [1]


def test_waived_dismissed_and_prompted_findings_are_counted_apart():
    audit = history("FFPF", skill=text(tuple("abcd")))
    waived, dismissed, late, confirmed = audit.sessions[0].activations[0].findings
    waived.review, dismissed.review = Review(status="waived"), Review(status="dismissed")
    late.prompted, confirmed.review = "nudge", Review(status="confirmed")
    tally = summarize(audit).tally
    assert tally == Tally(failed=1, prompted=1, waived=1, dismissed=1, loads=1)
    assert (tally.adherence, tally.total) == (0, 2)


def test_a_load_that_a_resume_copied_counts_once_by_its_longest_copy():
    audit = report(session("a", load("UUU", key="k", events=2)), session("b", load("PFU", key="k", events=8)))
    summary = summarize(audit)
    assert [use.session.id for use in summary.uses] == ["b"]
    assert summary.tally.total == 3


def test_a_rule_keeps_its_history_when_other_lines_change():
    old, new = text(), text(("Read the issue.", RULES[1]), version="v2")
    audit = report(session("new", load("PF", new), day=9), session("old", load("FPU", old), day=2), skills=[old, new])
    (skill,) = summarize(audit).skills
    assert [version.id for version in skill.versions] == ["v1", "v2"]
    rules = [(rule.entry.text, rule.current, rule.tally.passed, rule.tally.failed) for rule in skill.directives]
    assert rules[:3] == [("Read the issue.", True, 1, 0), (RULES[1], True, 1, 1), (RULES[0], False, 0, 1)]
    assert [case.use.session.id for case in skill.by_id[RULES[1]].cases] == ["old", "new"]


def test_arguments_inside_a_rule_do_not_split_its_history():
    texts = [text((f"Tag the release as {tag}.", RULES[0]), id=f"ship@{tag}") for tag in ("1.2.0", "2.0.1")]
    audit = report(session("a", load("PP", texts[0])), session("b", load("FP", texts[1])), skills=texts)
    (skill,) = summarize(audit).skills
    assert len(skill.versions) == 1
    assert [(rule.tally.passed, rule.tally.failed) for rule in skill.directives] == [(1, 1), (2, 0)]


def test_a_partial_or_missing_text_is_not_the_newest_version():
    whole, cut, lacking = text(), text(RULES[:1], version="cut"), text((), version="none")
    loads = (load("PPP", whole), load("P", cut, partial=True), load("", lacking))
    sessions = (session(f"s{day}", each, day=day) for day, each in enumerate(loads, 1))
    (skill,) = summarize(report(*sessions, skills=[whole, cut, lacking])).skills
    assert skill.latest is whole
    assert all(rule.current for rule in skill.directives)


def test_steady_failure_ranks_above_rare_failure_and_above_an_anecdote():
    summary = summarize(history("FFF", *["UPF"] * 5, *["UPP"] * 4))
    assert [rule.entry.text for _, rule in summary.ranked] == [RULES[2], RULES[1], RULES[0]]


def test_splits_by_model_harness_version_and_week():
    audit = report(
        session("a", load("PPU", model="small"), day=4, harness_version="1"),
        session("b", load("PFU", model="large"), day=5, harness_version="2"),
        session("c", load("FFU"), day=11, harness="codex"),
    )
    (skill,) = summarize(audit).skills

    def failures(rates, by):
        return {part.label: part.tally.failed for part in split(rates, by)}

    assert failures(skill, "model") == {"small": 0, "large": 1, "unknown": 2}
    assert failures(skill, "harness-version") == {"claude-code 1": 0, "claude-code 2": 1, "codex unknown": 2}
    assert failures(skill, "week") == {"2025-12-29": 0, "2026-01-05": 3}
    assert failures(skill.directives[0], "harness") == {"claude-code": 0, "codex": 1}
    assert week_of("soon") is None


def test_a_finding_falls_before_or_after_compaction_by_its_evidence():
    audit = report(session("a", load("F", compacted_at=3)), session("b", load("F", compacted_at=7), load("F")))
    parts = split(summarize(audit).skills[0], "compaction")
    assert [(part.label, part.tally.failed) for part in parts] == [("before", 2), ("after", 1)]


@pytest.mark.parametrize(("codex_runs", "expected"), [("FFFFFF", "codex"), ("FFPPPP", None)])
def test_a_circumstance_stands_out_only_beyond_chance(codex_runs, expected):
    good = [session(f"a{n}", load("P")) for n in range(6)]
    other = [session(f"b{n}", load(letter), harness="codex") for n, letter in enumerate(codex_runs)]
    found = standout(summarize(report(*good, *other)).skills[0].directives[0])
    assert (found and found.worse.label) == expected


def test_the_funnel_counts_sessions_from_offered_to_followed():
    offered = ["team:ship", "unused"]
    audit = report(
        session("a", load("PPU", drifted=True), load("PPU"), offered=offered),
        session("b", load("PFU", partial=True), offered=offered),
        session("c", load("UUU"), offered=offered),
        session("d", offered=offered, failed_loads=["shipp"]),
    )
    assert summarize(audit).funnel == [
        Funnel("ship", offered=4, loaded=3, followed=1, partial=1, drifted=1),
        Funnel("shipp", failed_loads=1),
        Funnel("unused", offered=4),
    ]


def test_the_digest_names_failing_sessions_and_unread_references():
    references = [ReferenceUse(path="read.md", step=3), ReferenceUse(path="unread.md")]
    audit = report(session("a", load("PPU", references=references)), session("b", load("PFU"), harness="codex"))
    (skill,) = digest(summarize(audit)).skills
    assert (skill.directives[0].id, skill.directives[0].failed_in) == (RULES[1], ["b"])
    assert (skill.counts.adherence, skill.counts.coverage) == (0.75, 0.6667)
    assert skill.unread_references == ["unread.md"]
    assert list(skill.splits) == ["harness", "harness-version"]
