"""`adhere sessions`."""

from __future__ import annotations

from pathlib import Path

import click

from auditor.cli.forensic_options import NOTHING, not_blank, sample_for, sample_option, show
from auditor.cli.options import output_options, selection_options, workers_option
from auditor.cli.output import note, warn
from auditor.forensics.search import Search, find_runs
from auditor.selection import Selection
from judges.forensics.filters import StepFilter
from reports.forensics.model import SessionList


@click.command("sessions")
@click.option("--touched", metavar="PATH", callback=not_blank, help="Runs that read or changed PATH, or dir/.")
@click.option("--writes-only", is_flag=True, help="Count changes, not reads.")
@click.option("--grep", metavar="TEXT", callback=not_blank, help="Runs with TEXT, in any case, in prose or a call.")
@click.option("--errors", is_flag=True, help="Runs with a failed or denied call.")
@click.option("--subagents", is_flag=True, help="Give each subagent a row of its own too.")
@click.option("--limit", type=click.IntRange(min=1), default=15, metavar="N", help="Show the newest N (15).")
@sample_option
@selection_options()
@workers_option
@output_options()
def command(
    selection: Selection,
    touched: str | None,
    writes_only: bool,
    grep: str | None,
    errors: bool,
    subagents: bool,
    limit: int,
    sample: bool,
    workers: int | None,
    output_format: str,
    out: Path | None,
) -> int:
    """Find recorded sessions, newest first. Exits 2 when none matches.

    \b
    Examples:
      adhere sessions                                      this project's sessions
      adhere sessions --touched config.yaml --writes-only  who changed this file
      adhere sessions --all-projects --since 7d --grep migration
    """
    search = Search(selection, StepFilter(touched, writes_only, grep, errors), subagents)
    elsewhere = 0
    if sample:
        session = sample_for(selection)
        rows = [search.row(session, hit.agent, ["--sample"]) for hit in search.hits(session)]
        result = SessionList(len(rows), rows)
    else:
        result, found = find_runs(search, limit, workers, warn)
        elsewhere = found.elsewhere
    show(result, output_format, out)
    if elsewhere and not result.total:
        note(f"--all-projects also searches the sessions of other projects ({elsewhere}).")
    return 0 if result.total else NOTHING
