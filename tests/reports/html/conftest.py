import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from reports.html import render


@pytest.fixture(scope="module")
def tab(tmp_path_factory):
    """Set up before `home` clears the ADHERE_ variables, and gone before other tests start an event loop."""
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        reason = "the browser tests need Chromium on PATH (apt-get install chromium)"
        if os.environ.get("ADHERE_REQUIRE_BROWSER") == "1":
            pytest.fail(f"{reason}, and ADHERE_REQUIRE_BROWSER is set", pytrace=False)
        pytest.skip(reason)
    environment = {"PATH": os.environ["PATH"], "HOME": str(tmp_path_factory.mktemp("browser"))}
    expect.set_options(timeout=20_000)  # Only a failing test waits this long, and a busy runner needs the room.
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, env=environment, args=["--disable-gpu"])
        yield browser.new_page(offline=True)
        browser.close()


@pytest.fixture
def show(tab, tmp_path):
    """Opens a report's page. Any console message, script error or request for something else fails the test."""
    pages, complaints = [], []
    listeners = {
        "console": lambda message: complaints.append(message.text),
        "pageerror": lambda error: complaints.append(str(error)),
        "request": lambda request: request.url.partition("#")[0] in pages or complaints.append(request.url),
    }

    def open_report(report, fragment=""):
        file = tmp_path / f"report-{len(pages)}.html"
        file.write_text(render(report), encoding="utf-8")
        pages.append(file.as_uri())
        tab.goto(file.as_uri() + fragment)
        tab.wait_for_selector("body[data-ready]")
        return tab

    tab.set_viewport_size({"width": 1280, "height": 900})
    for event, listener in listeners.items():
        tab.on(event, listener)
    yield open_report
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    tab.evaluate("localStorage.clear()")
    assert complaints == []
