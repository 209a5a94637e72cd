"""What `sessions`, `timeline` and `claims` share on the command line."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

import click

from auditor.cli.output import console, emit_json, warn
from auditor.forensics.runs import chosen_runs
from auditor.forensics.sample import sample_session
from auditor.selection import Selection
from extractors.events import Session
from reports.forensics.model import Claims, SessionList, Timelines, to_data

NOTHING = 2

sample_option = click.option("--sample", is_flag=True, help="Use a built-in invented session.")
latest_option = click.option("--latest", is_flag=True, help="Only the newest session. The default without a PATH.")


def not_blank(_: click.Context, __: click.Parameter, value: str | None) -> str | None:
    if value is not None and not value.strip():
        raise click.BadParameter("it is empty.")
    return value


def sample_for(selection: Selection) -> Session:
    if selection.paths or selection.sessions:
        raise click.UsageError("Give --sample or a session of your own, not both.")
    return sample_session()


def runs_for(selection: Selection, latest: bool, sample: bool) -> Iterable[Session]:
    return [sample_for(selection)] if sample else chosen_runs(selection, latest, warn)


def show(result: SessionList | Timelines | Claims, output_format: str, out: Path | None) -> None:
    if output_format == "json":
        emit_json(to_data(result), out)
        return
    from reports.forensics.text import render

    with console(out) as terminal:
        terminal.print(render(result, terminal.width), soft_wrap=True)
