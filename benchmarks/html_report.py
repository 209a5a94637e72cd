"""Measure the HTML page of a saved report: its size, and how long Chromium takes to draw each view.

adhere audit FOLDER --format json --out report.json
python benchmarks/html_report.py report.json
"""

from __future__ import annotations

import argparse
import random
import shutil
import string
import tempfile
import time
from pathlib import Path

from msgspec.structs import replace
from playwright.sync_api import sync_playwright

from reports.html import render
from reports.models import Report
from reports.storage import load_report

VIEWS = {
    "the worst skill": ".item",
    "its heat map": "[data-view=heat]",
    "its trends": "[data-view=trends]",
    "the list of sessions": ".place:has(.tally)",
    "one session": "td a",
    "its timeline": "[data-view=timeline]",
}
CLICK_UNTIL_DRAWN = """link => new Promise(resolve => {
    const start = performance.now();
    const drawn = () => requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
    addEventListener("hashchange", drawn, { once: true });
    link.click();
})"""


def make_distinct(report: Report) -> None:
    """Gives each session its own alphabet and each load its own text, so that repeats do not flatter the size."""
    texts = {skill.id: skill for skill in report.skills}
    report.skills = []
    for seed, session in enumerate(report.sessions):
        alphabet = "".join(random.Random(seed).sample(string.ascii_lowercase, 26))
        cipher = str.maketrans(string.ascii_lowercase, alphabet)
        session.first_prompt = session.first_prompt.translate(cipher)
        for step in session.timeline:
            step.text, step.output = step.text.translate(cipher), step.output.translate(cipher)
        for activation in session.activations:
            text = texts[activation.skill]
            activation.skill = f"{text.id}-{len(report.skills)}"
            report.skills.append(replace(text, id=activation.skill, body=f"{text.body}\n{alphabet}"))
            for finding in activation.findings:
                finding.reason = finding.reason.translate(cipher)
                for evidence in finding.evidence:
                    evidence.quote = evidence.quote.translate(cipher)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("report", type=Path, help="a JSON report on two or more sessions")
    parser.add_argument("--distinct", action="store_true", help="for a corpus that repeats a few sessions")
    arguments = parser.parse_args()
    report = load_report(arguments.report)
    if arguments.distinct:
        make_distinct(report)
    findings = sum(len(activation.findings) for session in report.sessions for activation in session.activations)
    print(f"{len(report.sessions):,} sessions, {findings:,} findings")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        file = Path(folder, "report.html")
        start = time.perf_counter()
        size = file.write_bytes(render(report).encode())
        print(f"{size / 1e6:.1f} MB, written in {time.perf_counter() - start:.1f} s")
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        start = time.perf_counter()
        page.goto(file.as_uri())
        page.wait_for_selector("body[data-ready]")
        print(f"{1000 * (time.perf_counter() - start):6.0f} ms  open the overview")
        for name, selector in VIEWS.items():
            print(f"{page.locator(selector).first.evaluate(CLICK_UNTIL_DRAWN):6.0f} ms  {name}")


if __name__ == "__main__":
    main()
