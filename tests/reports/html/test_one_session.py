import re

from playwright.sync_api import expect

from judges.findings import Review
from reports.models import Report
from reports.rates import summarize
from reports.reviews import apply_marks, marks_in
from reports.share import shared
from tests.support.rendering import hostile, one_session


def entry(page, directive):
    return page.locator(f'.entry[data-directive="{directive}"]')


def shown(page):
    return page.locator(".entry").evaluate_all("entries => entries.map(entry => entry.dataset.directive)")


def test_the_skill_is_the_report(show):
    page = show(one_session())

    expect(page.locator("#contents .item")).to_contain_text("6 events · 4 of 5 checked")
    expect(page.locator(".rate")).to_have_text("Adherence67%2 of 3 kept")
    expect(page.locator(".covered")).to_have_text("Coverage80%4 of 5 checked")
    # Two directives share a line, and each verdict stands beside its own sentence.
    expect(entry(page, "test")).to_have_text("Pass91.Run the tests. step · program")
    expect(entry(page, "push")).to_contain_text("FailDo not run git push.")
    expect(page.locator(".row:not(.directive)", has_text="This skill cuts a release.")).to_be_visible()
    expect(page.locator(".notices")).to_contain_text("1 unresolved (no-judge)")
    expect(page.locator(".notices")).to_contain_text("--judge claude")
    expect(page.locator(".notices")).to_contain_text("Line 9 is not JSON.")
    expect(page.locator("main > .facts")).to_contain_text("WebFetch ×2")

    page.get_by_role("link", name="Findings").click()
    expect(page.locator(".section h2")).to_have_text(["Fail1", "Pass2", "N/A1", "Unresolved1"])


def test_a_failure_far_down_the_text_is_listed_above_it(show):
    report = one_session()
    skill = report.skills[0]
    skill.body = "Background.\n\n" * 40 + skill.body
    for directive in skill.directives:
        directive.lines = (directive.lines[0] + 80, directive.lines[1] + 80)
    page = show(report)

    expect(page.locator(".failure-index .case")).to_have_text("Fail89Do not run git push.")
    page.click(".failure-index .case")

    expect(entry(page, "push").locator(".drawer")).to_be_in_viewport()


def test_filters_by_verdict_kind_method_and_text(show):
    page = show(one_session())

    page.click("#count-pass")
    assert shown(page) == ["test", "tag"]
    page.select_option("#filter-method", "llm")
    assert shown(page) == ["tag"]
    page.reload()
    expect(page.locator(".entry")).to_have_count(1)
    page.select_option("#filter-kind", "output")
    page.get_by_role("link", name="Clear them").click()
    expect(page.locator(".entry")).to_have_count(6)
    page.fill("#search", "ORIGIN push")
    assert shown(page) == ["push", "again"]
    page.get_by_role("link", name="Findings").click()
    expect(page.locator(".section h2")).to_have_text(["Fail1"])


def test_jumps_to_the_evidence_and_back(show):
    page = show(one_session())

    entry(page, "push").locator(".row").click()
    expect(entry(page, "push").locator(".drawer")).to_contain_text("Never ran git push.")
    page.locator(".evidence").get_by_role("link", name="step 7").click()
    expect(page.locator("#step-7")).to_be_focused()
    expect(page.locator("#step-7")).to_be_in_viewport()
    pins = page.locator(".track .pin").evaluate_all("pins => pins.map(pin => pin.classList[1])")
    assert pins == ["load", "error", "subagent", "compaction", "cited"]
    expect(page.locator("#step-3 .output")).to_be_hidden()
    page.click("#step-3 summary")
    expect(page.locator("#step-3 .output")).to_be_visible()

    page.get_by_role("link", name="Back to the finding").click()
    expect(entry(page, "push").locator(".drawer")).to_be_visible()
    page.go_back()
    page.click("#step-3 .citation")
    expect(entry(page, "test").locator(".drawer")).to_be_visible()


def test_a_cited_step_that_is_not_embedded_shows_its_quote(show):
    report = one_session()
    report.sessions[0].timeline = []

    page = show(report, "#view=timeline&step=7")

    expect(page.locator("#step-7")).to_contain_text("git push origin main")
    expect(page.locator(".gap")).to_have_text(["2 steps not embedded", "3 steps not embedded", "1 step not embedded"])


def test_steps_outside_the_audited_stretch_are_folded(show):
    report = one_session()
    activation = report.sessions[0].activations[0]
    activation.last_step, activation.findings = 3, activation.findings[:1]

    page = show(report, "#view=timeline")

    expect(page.locator(".step")).to_have_count(4)
    page.get_by_role("button", name="Show 4 later steps").click()
    expect(page.locator(".step")).to_have_count(8)


def test_a_review_survives_a_reload_and_reaches_the_next_run(show, tmp_path):
    page = show(one_session(), "#d=again")

    page.get_by_role("textbox", name="Note").fill("The user asked for it")
    page.get_by_role("button", name="Dismiss").click()
    expect(page.locator(".rate")).to_contain_text("100%2 of 2 kept")
    page.reload()
    expect(page.get_by_role("textbox", name="Note")).to_have_value("The user asked for it")
    expect(entry(page, "push")).to_contain_text("dismissed")
    with page.expect_download() as download:
        page.click("#export")
    download.value.save_as(tmp_path / download.value.suggested_filename)

    marked = apply_marks(one_session(), marks_in(tmp_path))
    assert marked.sessions[0].activations[0].findings[1].review == Review(
        status="dismissed", note="The user asked for it"
    )
    assert summarize(marked).tally.adherence == 1

    page.get_by_role("button", name="Dismissed").click()
    expect(page.locator(".rate")).to_contain_text("67%")


def test_a_waived_finding_stays_visible_and_cannot_be_marked(show):
    report = one_session()
    report.sessions[0].activations[0].findings[1].review = Review(status="waived", note="CI pushes")

    page = show(report, "#d=push")

    expect(page.locator(".drawer:visible")).to_contain_text("Waived in adhere.toml. CI pushes")
    expect(page.locator("[data-mark]")).to_have_count(0)
    expect(page.locator("#count-aside")).to_have_text("Set aside1")


def test_a_whole_review_by_keyboard(show):
    page = show(one_session())

    page.keyboard.press("j")
    expect(entry(page, "test").locator("button.margin")).to_be_focused()
    page.keyboard.press("n")
    page.keyboard.press("e")
    expect(page.locator("#step-7")).to_be_focused()
    page.keyboard.press("b")
    expect(entry(page, "push").locator("button.margin")).to_be_focused()
    page.keyboard.press("c")
    expect(entry(page, "push").locator(".summary")).to_contain_text("confirmed")
    page.keyboard.press("Escape")
    expect(page.locator(".drawer:visible")).to_have_count(0)
    page.keyboard.press("/")
    page.keyboard.type("tag")
    assert shown(page) == ["tag"]
    page.keyboard.press("Escape")
    page.keyboard.press("?")
    expect(page.locator("#help")).to_be_visible()


def test_dark_theme_and_narrow_screen(show):
    page = show(one_session(), "#d=push")
    page.set_viewport_size({"width": 360, "height": 700})

    page.click("#theme")
    page.reload()

    expect(page.locator("body")).to_have_css("background-color", "rgb(19, 20, 23)")
    expect(page.locator(".drawer:visible")).to_have_count(1)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    expect(page.locator("#contents")).to_be_hidden()
    page.click("#menu")
    expect(page.locator("#contents .item")).to_be_visible()


def test_hostile_markup_stays_text(show):
    page = show(hostile(one_session()))

    for view in ("text", "findings", "timeline"):
        page.click(f"[data-view={view}]")
        expect(page.locator(f"[data-view={view}]")).to_have_attribute("aria-current", "page")
        page.evaluate("document.querySelectorAll('.row.directive').forEach(row => row.click())")
        expect(page.locator(".panel")).to_contain_text("<script>window.hacked=1</script>")
        expect(page.locator("img, main script, a:not([href^='#'])")).to_have_count(0)
    assert page.evaluate("window.hacked") is None


def test_a_shared_report_lists_its_directives(show):
    page = show(shared(one_session()))

    assert shown(page) == ["test", "push", "tag", "notes", "red", "again"]
    assert not re.search("moonshot|/home/dev", page.content())


def test_an_empty_report_and_a_stale_link_say_something(show):
    expect(show(Report()).locator("main")).to_contain_text("No session with a skill was found.")
    expect(show(one_session(), "#load=gone&d=gone&step=x&view=gone").locator("h1")).to_have_text("release")
