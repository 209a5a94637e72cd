from reports.merge import merge
from reports.models import JudgeUse, Problem
from reports.rates import summarize
from tests.support.audits import history, load, report, session, text


def test_a_session_in_two_reports_counts_once():
    merged = merge([history("PPU", "PFU"), history("PPU", "PFU", "FFU")])
    assert [each.id for each in merged.sessions] == ["s0", "s1", "s2"]
    assert summarize(merged).tally.failed == 3
    assert merged.notes == ["Merged from 2 reports. 2 sessions were in more than one, and counted once."]


def test_the_longer_and_then_the_more_decided_copy_wins_in_either_order():
    copies = [
        report(session("a", load("FFF"), steps=5)),
        report(session("a", load("PPP"), steps=9)),
        report(session("a", load("PPU"), steps=9)),
    ]
    for order in (copies, copies[::-1]):
        tally = summarize(merge(order)).tally
        assert (tally.passed, tally.total) == (3, 3)


def test_reports_narrowed_to_different_skills_keep_both_loads():
    review = text(name="review")
    merged = merge([history("PPP"), report(session("s0", load("F", review, load_step=6), day=1), skills=[review])])
    assert [each.skill for each in merged.sessions[0].activations] == ["ship@v1", "review@v1"]
    assert len(merged.skills) == 2


def test_the_same_id_at_another_time_is_another_session():
    assert len(merge([report(session("run", load("P"), day=day)) for day in (1, 2)]).sessions) == 2


def test_judge_use_adds_up_and_a_file_that_was_audited_later_is_no_problem():
    first = report(problems=[Problem(path="a.jsonl", cause="cut")], judge=JudgeUse(judge="j", calls=2))
    second = report(session("a", load("P")), judge=JudgeUse(judge="j", calls=3))
    merged = merge([first, second, second])
    assert (merged.problems, merged.judge.calls) == ([], 5)


def test_one_note_says_what_else_could_be_audited():
    notes = (
        "Also there to audit: CLAUDE.md with --instructions.",
        "Also there to audit: AGENTS.md with --instructions.",
    )
    merged = merge([report(session(f"s{n}", load("PPP")), notes=[note]) for n, note in enumerate(notes)])
    assert merged.notes == ["Merged from 2 reports.", notes[1]]
