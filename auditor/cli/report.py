"""`adhere report`: saved reports, merged and rendered again."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import click
from msgspec.structs import replace

from auditor.cli.options import PATH, config_option
from auditor.cli.present import Presentation, present, report_options
from auditor.config import load_config
from reports.merge import merge
from reports.models import Report
from reports.reviews import apply_marks, marks_in
from reports.storage import load_report


@click.command("report")
@click.argument("paths", nargs=-1, required=True, type=PATH, metavar="REPORT.json...")
@click.option("--session", "sessions", multiple=True, metavar="ID", help="Only the session whose id begins with ID.")
@config_option
@report_options
def command(
    paths: tuple[Path, ...], sessions: tuple[str, ...], config_file: Path | None, presentation: Presentation
) -> int:
    """Render saved reports again, in any format.

    Several reports are merged, and a session that is in more than one counts once.
    Review marks saved beside adhere.toml are applied.

    \b
    Examples:
      adhere report audit.json --open
      adhere report audit.json --format markdown --share
      adhere report laptops/*.json --format json --out team.json
      adhere report new.json --baseline old.json
    """
    report = load_reviewed(paths, config_file)
    return present(narrowed(report, sessions) if sessions else report, presentation)


def load_reviewed(paths: Sequence[Path], config_file: Path | None = None) -> Report:
    report = merge([load_report(path) for path in paths])
    return apply_marks(report, marks_in(load_config(file=config_file).folder))


def narrowed(report: Report, prefixes: tuple[str, ...]) -> Report:
    for prefix in prefixes:
        if not any(session.id.startswith(prefix) for session in report.sessions):
            raise click.ClickException(f"no session in the report has an id that begins with {prefix!r}")
    sessions = [session for session in report.sessions if session.id.startswith(prefixes)]
    used = {activation.skill for session in sessions for activation in session.activations}
    skills = [skill for skill in report.skills if skill.id in used]
    return replace(report, sessions=sessions, skills=skills, problems=[], notes=[])
