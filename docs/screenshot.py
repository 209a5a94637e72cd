"""Retake docs/report.png from the bundled demo: python docs/screenshot.py"""

import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from auditor.cli.main import run

# The sample with two skills, a reference file and a failure.
SESSION = "87322e25"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        file = Path(folder, "report.html")
        run(["demo", "--session", SESSION, "--format", "html", "--out", str(file)])
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1280, "height": 900})
        page.goto(file.as_uri())
        page.locator(".entry.fail .row").first.click()
        height = page.locator(".panel").evaluate("panel => panel.getBoundingClientRect().bottom + scrollY")
        page.set_viewport_size({"width": 1280, "height": min(1200, round(height) + 28)})
        page.evaluate("scrollTo(0, 0)")
        page.mouse.move(0, 0)
        page.screenshot(path=Path(__file__).with_name("report.png"))


if __name__ == "__main__":
    main()
