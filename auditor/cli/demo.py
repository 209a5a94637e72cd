"""`adhere demo`: the bundled sample sessions, through the real pipeline."""

from __future__ import annotations

from pathlib import Path

import click
from msgspec.structs import replace

from auditor.cli.output import emit, note
from auditor.cli.present import Presentation, present, report_options
from auditor.config import Config
from auditor.engine import run_audit
from auditor.judge_settings import JudgeSettings
from auditor.request import Request, scope_of
from auditor.selection import Selection
from reports.gates import CLEAN

SAMPLES = Path(__file__).parent.parent / "samples"
PAGE = Path("adhere-demo.html")


@click.command("demo")
@click.option("--session", "sessions", multiple=True, metavar="ID", help="Only the sample whose id begins with ID.")
@report_options
def command(sessions: tuple[str, ...], presentation: Presentation) -> int:
    """Audit the bundled sample sessions, and write the HTML report to adhere-demo.html.

    The samples are invented: four weeks of Claude Code and Codex sessions with two skills.
    They hold FAILs, but the demo exits 0 unless a gate is missed.

    \b
    Examples:
      adhere demo
      adhere demo --open
      adhere demo --by harness
      adhere demo --format json
    """
    # Neither the user's adhere.toml nor their environment has a say, so the demo never calls a model.
    config = Config(SAMPLES)
    selection = Selection(paths=(SAMPLES,), sessions=sessions)
    report = run_audit(Request(selection, scope_of(config), config, JudgeSettings(), cache=False, workers=1))
    if report.audited:
        report.notes = []  # They advise flags of `adhere audit`, which the demo lacks.
    page = presentation.html or (presentation.out if presentation.format == "html" else None) or PAGE
    code = present(report, replace(presentation, html=page, hints=False))
    if presentation.format == "text" and not presentation.out:
        emit(f"\nThese sessions are samples. For your own, run `adhere audit` in your project.\nHTML report: {page}")
    else:
        note(f"HTML report: {page}")
    return code if presentation.gates.given else CLEAN
