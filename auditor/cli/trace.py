"""`adhere trace`."""

from __future__ import annotations

import functools
import os
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace

from auditor.cli.options import (
    PATH,
    Callback,
    Time,
    config_option,
    output_options,
    refuse_to_overwrite,
    selection_options,
    with_options,
    workers_option,
)
from auditor.cli.output import console, emit_json, note, warn
from auditor.config import load_config
from auditor.selection import Selection
from auditor.trace.repository import FOLDER, Repository
from auditor.trace.store import Store, record_files
from auditor.trace.survey import Survey
from extractors.errors import BadInputError
from judges.attribution.exclusions import Exclusions
from reports.attribution.dialects import Entry
from reports.attribution.results import Archived, Listing, Result, to_data
from reports.attribution.views import record_row

INVALID = 1
NOTHING = 2


@dataclass(slots=True)
class Run:
    """What every subcommand is given."""

    repository: Repository
    include_archive: bool
    config_file: Path | None
    output_format: str
    out: Path | None

    @property
    def store(self) -> Store:
        return Store(self.repository.root, warn)

    def exclusions(self) -> Exclusions:
        return Exclusions(load_config(self.repository.root, self.config_file).trace_exclude)

    def entries(self) -> list[Entry]:
        entries = self.store.entries(self.include_archive)
        if not self.include_archive and record_files(self.store.archived):
            note("Archived records are left out; --include-archive reads them too.")
        elif not entries:
            note(f"{self.repository.root / FOLDER} holds no records; `adhere trace backfill` writes them.")
        return entries

    def survey(self) -> Survey:
        return Survey(self.repository, self.entries(), self.exclusions())

    def inside(self, path: Path) -> str:
        """A path from the root. What is not there as seen from the current folder is tried from the root."""
        root = self.repository.root
        from_here = Path(os.path.realpath(path))
        if not (from_here.exists() and from_here.is_relative_to(root)):
            from_root = Path(os.path.realpath(root / path))
            from_here = from_root if from_root.exists() or not from_here.is_relative_to(root) else from_here
        if not from_here.is_relative_to(root):
            raise BadInputError(f"{path}: it is outside the repository, {root}")
        return "/".join(from_here.relative_to(root).parts)

    def show(self, result: Result, every_row: bool = False) -> None:
        if self.output_format == "json":
            emit_json(to_data(result), self.out)
            return
        from reports.attribution.text import show

        with console(self.out) as terminal:
            show(terminal, result, every_row)


class Day(Time):
    """A bare date is a whole day in UTC, as in the records' names, so that both ends of a period are included."""

    def __init__(self, clock: time) -> None:
        self.clock = clock

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> datetime:
        try:
            return datetime.combine(date.fromisoformat(value), self.clock, UTC)
        except (ValueError, TypeError):
            return super().convert(value, param, ctx)


def _repository(project: Path | None) -> Repository:
    if project and not project.is_dir():
        raise BadInputError(f"{project}: no such folder")
    return Repository.around(project or Path.cwd())


def run_options(callback: Callback) -> Callback:
    """The flags of every subcommand but `backfill`, passed as `run`."""

    @functools.wraps(callback)
    def resolved(
        project: Path | None,
        include_archive: bool,
        config_file: Path | None,
        output_format: str,
        out: Path | None,
        **rest: Any,
    ) -> Any:
        refuse_to_overwrite(rest.get("paths") or ((rest["path"],) if rest.get("path") else ()), out)
        return callback(Run(_repository(project), include_archive, config_file, output_format, out), **rest)

    return with_options(
        resolved,
        click.option("--include-archive", is_flag=True, help="Read archived records too."),
        click.option("--project", type=PATH, metavar="DIR", help="The repository at DIR, not the current one."),
        config_option,
        output_options(),
    )


def period_options(callback: Callback) -> Callback:
    @functools.wraps(callback)
    def checked(*args: Any, since: datetime | None, until: datetime | None, **rest: Any) -> Any:
        if since and until and since > until:
            raise click.UsageError("--since must not come after --until.")
        return callback(*args, since=since, until=until, **rest)

    return with_options(
        checked,
        click.option("--since", type=Day(time.min), help="Records from WHEN on: 36h, 7d, 2w or an ISO date."),
        click.option("--until", type=Day(time.max), help="Records up to and including WHEN."),
    )


all_option = click.option("--all", "every_row", is_flag=True, help="Show every row of each table, not the first 10.")


@click.group("trace")
def command() -> None:
    """Attribute lines of code to the sessions that wrote them.

    The records follow the Agent Trace specification, and are kept in .agent-trace/.

    \b
    Examples:
      adhere trace backfill          write records from the transcripts on disk
      adhere trace blame src/app.py  who wrote each line
      adhere trace report            how much of the repository agents wrote
    """


@command.command("backfill")
@click.option(
    "--recorded-root",
    "recorded_roots",
    multiple=True,
    metavar="DIR",
    help="Where this repository was when the sessions ran, if it has moved or is a clone.",
)
@click.option("--dry-run", is_flag=True, help="Count the records, and write none.")
@click.option("--include-archive", is_flag=True, hidden=True, expose_value=False)
@selection_options()
@workers_option
@config_option
@output_options()
def backfill_command(
    selection: Selection,
    recorded_roots: tuple[str, ...],
    dry_run: bool,
    workers: int | None,
    config_file: Path | None,
    output_format: str,
    out: Path | None,
) -> int:
    """Write records from transcripts on disk. A second run adds nothing.

    \b
    Examples:
      adhere trace backfill                 this repository's sessions
      adhere trace backfill --all-projects  also those started in another folder
      adhere trace backfill ci-logs/ --recorded-root /home/runner/work/shop
    """
    from auditor.trace.backfill import backfill
    from auditor.trace.recorder import Places
    from extractors.shell.paths import is_absolute

    if not all(map(is_absolute, recorded_roots)):
        raise click.UsageError("--recorded-root needs an absolute path, as the transcripts spell it.")
    run = Run(_repository(selection.project), True, config_file, output_format, out)
    places = Places.of(run.repository, run.exclusions(), recorded_roots)
    if recorded_roots or selection.paths:
        selection = replace(selection, project=None, all_projects=True)
    result = backfill(places, selection, workers, dry_run, warn)
    run.show(result)
    if not result.sessions and not (selection.paths or selection.all_projects):
        note("--all-projects also reads the sessions that were started in other folders.")
    return 0 if result.added or result.already_recorded else NOTHING


@command.command("blame")
@click.argument("path", type=PATH)
@run_options
def blame_command(run: Run, path: Path) -> int:
    """Show the model, session, step and skill behind each line.

    \b
    Examples:
      adhere trace blame src/app.py
      adhere trace blame src/app.py --include-archive --format json
    """
    inside = run.inside(path)
    result = run.survey().blame(inside or ".")
    run.show(result)
    return 0 if result.records else NOTHING


@command.command("stats")
@period_options
@all_option
@run_options
def stats_command(run: Run, since: datetime | None, until: datetime | None, every_row: bool) -> int:
    """Count records and lines by model, skill, session, file and date.

    \b
    Examples:
      adhere trace stats
      adhere trace stats --since 30d --all
    """
    result = run.survey().stats(since, until)
    run.show(result, every_row)
    return 0 if result.records else NOTHING


@command.command("list")
@click.argument("number", type=click.IntRange(min=1), default=10, metavar="[N]")
@run_options
def list_command(run: Run, number: int) -> int:
    """Show the latest N records (10), newest first.

    \b
    Example:
      adhere trace list 25
    """
    entries = run.entries()
    run.show(Listing(len(entries), [record_row(entry, entry.contributions) for entry in entries[::-1][:number]]))
    return 0 if entries else NOTHING


@command.command("find")
@click.argument("path", type=PATH, required=False)
@period_options
@run_options
def find_command(run: Run, path: Path | None, since: datetime | None, until: datetime | None) -> int:
    """Show the records of a file, a folder or a period, oldest first.

    \b
    Examples:
      adhere trace find src/app.py
      adhere trace find --since 2026-03-01 --until 2026-03-31
    """
    if not (path or since or until):
        raise click.UsageError("Give a PATH, --since or --until.")
    inside = run.inside(path) if path else ""
    result = run.survey().find(inside, since, until)
    run.show(result)
    return 0 if result.total else NOTHING


@command.command("report")
@period_options
@all_option
@run_options
def report_command(run: Run, since: datetime | None, until: datetime | None, every_row: bool) -> int:
    """Report on the origin of the whole repository's lines.

    \b
    Example:
      adhere trace report --include-archive --all --out attribution.txt
    """
    result = run.survey().report(since, until)
    run.show(result, every_row)
    return 0 if result.totals.records else NOTHING


@command.command("archive")
@click.argument("days", type=click.IntRange(0, 100_000), default=30, metavar="[DAYS]")
@run_options
def archive_command(run: Run, days: int) -> int:
    """Move records older than DAYS (30) to the archive. Nothing is deleted.

    \b
    Example:
      adhere trace archive 90
    """
    moved, left = run.store.archive(datetime.now(UTC) - timedelta(days=days))
    run.show(Archived(days, moved, left))
    return 0 if moved or left or record_files(run.store.archived) else NOTHING


@command.command("validate")
@click.argument("paths", nargs=-1, type=PATH, metavar="[PATH]...")
@run_options
def validate_command(run: Run, paths: tuple[Path, ...]) -> int:
    """Check records against Agent Trace 0.1.0. Exits 1 if any is invalid.

    \b
    Examples:
      adhere trace validate              this repository's records
      adhere trace validate record.json  files, or folders of .json and .jsonl files
    """
    from auditor.trace.checking import files_in, validate

    result = validate(files_in(paths) if paths else run.store.files(run.include_archive))
    run.show(result)
    return INVALID if result.invalid else 0 if result.records else NOTHING
