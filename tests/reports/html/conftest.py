import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from reports.html import render


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    """Set up before `home` clears the ADHERE_ variables, and gone before other tests start an event loop."""
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        reason = "the browser tests need Chromium on PATH (apt-get install chromium)"
        if os.environ.get("ADHERE_REQUIRE_BROWSER") == "1":
            pytest.fail(f"{reason}, and ADHERE_REQUIRE_BROWSER is set", pytrace=False)
        pytest.skip(reason)
    environment = {"PATH": os.environ["PATH"], "HOME": str(tmp_path_factory.mktemp("browser"))}
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=program, env=environment)
        yield chromium
        chromium.close()


@pytest.fixture
def show(browser, tmp_path):
    """Opens a report's page. Any console message, script error or request for something else fails the test."""
    context = browser.new_context(viewport={"width": 1280, "height": 900}, offline=True)
    page = context.new_page()
    file = tmp_path / "report.html"
    complaints = []
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", lambda error: complaints.append(str(error)))
    page.on("request", lambda request: request.url.startswith(file.as_uri()) or complaints.append(request.url))

    def open_report(report, fragment=""):
        file.write_text(render(report), encoding="utf-8")
        page.goto("about:blank")
        page.goto(file.as_uri() + fragment)
        page.wait_for_selector("body[data-ready]")
        return page

    yield open_report
    context.close()
    assert complaints == []
