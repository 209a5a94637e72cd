from markdown_it import MarkdownIt

from judges.findings import Review
from reports.markdown import render
from reports.models import Report
from tests.support.rendering import hostile, many_sessions, one_session


def test_one_session():
    text = render(one_session())

    assert text.startswith("## adhere: 1 failure in 1 session\n\n**Adherence 67% (2 of 3 kept)**, with 4 of 5 checked.")
    assert (
        "- **release, line 9**: Do not run `git push`.\n"
        "  - FAIL (program): Ran `git push` at step 7.\n"
        "    - Step 7: `git push origin main`\n"
    ) in text
    assert "1 UNRESOLVED (no-judge)" in text
    assert "Line 9 is not JSON." in text


def test_many_sessions_give_a_rate_for_each_rule():
    assert "line 9** (missed in 4 of 12 loads)" in render(many_sessions())


def test_a_waived_failure_stays_visible():
    report = one_session()
    report.sessions[0].activations[0].findings[1].review = Review(status="waived", note="CI pushes")

    text = render(report)

    assert "no failures" in text
    assert "- Waived in release: Do not run `git push`. (CI pushes)" in text


def test_nothing_to_judge_does_not_read_as_clean():
    assert render(Report()).startswith("## adhere: nothing to judge")


def test_hostile_text_makes_no_markup_link_or_mention():
    report = hostile(many_sessions(2))
    report.notes += ["a ` <img src=x> `` <b>", "``<i>`@x`<u>", "x\n# heading", "`` `<img src=x>`"]

    text = render(report)

    blocks = MarkdownIt().enable("table").parse(text)
    inline = [child for block in blocks for child in block.children or []]
    assert {token.type for token in inline} <= {"text", "code_inline", "strong_open", "strong_close"}
    assert not any("@" in token.content or "://" in token.content for token in inline if token.type == "text")
    assert sum(block.type == "td_open" for block in blocks) == 5
    assert text.replace("\n", "").isprintable()


def test_a_long_report_fits_in_a_comment():
    report = many_sessions(2)
    report.notes = [f"note {number} " * 30 for number in range(500)]

    text = render(report)

    assert len(text) < 65_536
    assert "more are in the HTML and JSON reports" in text
