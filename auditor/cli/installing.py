"""What the installers share: where a change goes, and showing it before it is made."""

from __future__ import annotations

import sys
from pathlib import Path

import click

from auditor.changes import Change
from auditor.cli.options import PATH, Callback, output_options, refuse_to_overwrite, with_options
from auditor.cli.output import emit, emit_json, note
from auditor.project import git_root
from extractors.errors import BadInputError


def install_options(callback: Callback) -> Callback:
    """Passes `project` and `user`, and the keywords of `carry_out`."""
    return with_options(
        callback,
        click.option("--project", type=PATH, metavar="DIR", help="For the project in DIR. By default, this one."),
        click.option("--user", is_flag=True, help="For all your projects."),
        click.option("--dry-run", is_flag=True, help="Show the change, and do not make it."),
        click.option("-y", "--yes", is_flag=True, help="Make the change without asking."),
        output_options(),
    )


def project_folder(project: Path | None, user: bool) -> Path:
    if project is None:
        return git_root(Path.cwd()) or Path.cwd()
    if user:
        raise click.UsageError("Give --project or --user, not both.")
    if not project.is_dir():
        raise BadInputError(f"{project}: no such folder")
    return project.absolute()


def carry_out(changes: list[Change], *, dry_run: bool, yes: bool, output_format: str, out: Path | None) -> bool:
    """Show the changes, ask, and make them. Returns whether any was made."""
    refuse_to_overwrite((), out)
    needed = [change for change in changes if change.is_needed]
    if any(out is not None and out.resolve() == change.path.resolve() for change in changes):
        raise BadInputError(f"{out}: it is the file to be changed, so --out cannot name it")
    diffs = [change.diff() for change in needed]
    if output_format == "text":
        emit("\n".join(diffs) or "Nothing to change in " + ", ".join(str(each.path) for each in changes) + ".", out)
    elif needed and not (dry_run or yes):
        raise click.UsageError("With --format json, give --dry-run or --yes.")
    agreed = bool(needed) and not dry_run and (yes or _agrees())
    for change in needed if agreed else ():
        change.apply()
        note(f"{'Removed' if change.new is None else 'Wrote'} {change.path}.")
    if needed and not agreed:
        note("Nothing was changed.")
    if output_format == "json":
        listed = [{"path": str(change.path), "diff": diff} for change, diff in zip(needed, diffs, strict=True)]
        emit_json({"schema": 1, "changes": listed, "applied": agreed}, out)
    return agreed


def _agrees() -> bool:
    print("Make this change? [y/N] ", end="", file=sys.stderr, flush=True)
    answer = sys.stdin.readline() if sys.stdin else ""
    if not answer:
        print(file=sys.stderr)
        raise BadInputError("no answer on stdin, so nothing was changed; add --yes")
    return answer.strip().lower() in ("y", "yes")
