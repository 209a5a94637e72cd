from playwright.sync_api import expect

from judges.findings import Review
from reports.html import page as html_page
from reports.rates import summarize
from tests.support.rendering import hostile, many_sessions


def test_the_page_counts_as_the_rates_do(show):
    report = many_sessions()
    first, second, third, fourth, fifth, *_ = (session.activations[0] for session in report.sessions)
    first.findings[5].review = Review(status="dismissed")
    second.findings[0].prompted = "user"
    third.findings[1].verdict = fourth.findings[1].verdict
    fourth.key = fifth.key = "one load, copied by a fork"
    tally = summarize(report).tally
    low, high = (round(100 * bound) for bound in tally.interval)

    page = show(report)

    expect(page.locator(".basis")).to_have_text(
        [
            f"{tally.passed} of {tally.judged} kept · 95% interval {low}–{high}%",
            f"{tally.checked} of {tally.total} checked",
        ]
    )


def test_a_few_loads_are_too_few_however_many_rules_they_kept(show):
    report = many_sessions(4)
    assert summarize(report).tally.too_few

    expect(show(report).locator(".rate .basis")).to_have_text("10 of 12 kept · too few to rate")


def test_numbers_lead_to_the_sessions_behind_them(show):
    page = show(many_sessions())

    expect(page.locator(".offers")).to_have_text("deploy ×12")
    page.locator("tr", has_text="model-b").locator(".failing").click()
    expect(page.locator("#selected")).to_contain_text("2 sessions")
    page.go_back()
    page.locator("tr", has_text="Do not run git push").locator(".failing").click()
    expect(page.locator("#selected")).to_contain_text("4 sessions")
    page.locator(".outcome").first.click()
    expect(page.locator(".identifier")).to_have_text("s9")
    expect(page.locator(".entry.open")).to_contain_text("git push origin main")


def test_a_skill_has_rates_a_heat_map_a_trend_and_its_idle_directives(show):
    page = show(many_sessions(), "#skill=release")

    expect(page.locator("[data-directive=push] .margin")).to_have_text("67% 8/12")
    page.get_by_role("link", name="Not exercised").click()
    expect(page.locator(".section .md-text")).to_contain_text(["If the build is red", "Write notes"])
    page.get_by_role("link", name="Trends").click()
    expect(page.locator(".chart .version text")).to_have_text(["v1", "v2"])
    page.locator(".chart .point circle").first.click()
    expect(page.locator("#selected")).to_contain_text("3 sessions")
    page.go_back()
    page.get_by_role("link", name="Heat map").click()
    expect(page.locator(".cell.fail")).to_have_count(4)
    page.locator(".cell.fail").nth(1).click()
    expect(page.locator(".identifier")).to_have_text("s3")


def test_a_large_report_is_compressed_and_paged(show, monkeypatch):
    monkeypatch.setattr(html_page, "COMPRESS_FROM", 1000)

    page = show(many_sessions(60), "#page=sessions")

    expect(page.locator("#data")).to_have_attribute("data-encoding", "gzip")
    expect(page.locator("tbody tr")).to_have_count(50)
    page.get_by_role("button", name="Show more").click()
    expect(page.locator("tbody tr")).to_have_count(60)


def test_hostile_markup_stays_text(show):
    page = show(hostile(many_sessions(4)))

    for link in (".item", "[data-view=heat]", "[data-view=trends]", "[data-view=unexercised]", ".place:has(.tally)"):
        page.click(link)
        expect(page.locator(link)).to_have_attribute("aria-current", "page")
        expect(page.locator("main")).to_contain_text("<script>window.hacked=1</script>")
        expect(page.locator("img, main script, a:not([href^='#'])")).to_have_count(0)
    page.locator("td a").first.click()
    expect(page.locator(".identifier")).to_contain_text("s3</script>")
    assert page.evaluate("window.hacked") is None


def test_the_sidebar_gives_counts_where_there_are_too_few_for_a_rate(show):
    expect(show(many_sessions(4)).locator("a.item .percent").first).to_have_text("10/12")
