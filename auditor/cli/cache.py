"""`adhere cache`."""

from __future__ import annotations

from pathlib import Path

import click

from auditor.cache_folder import cache_folder, cache_size, clear_cache
from auditor.cli.options import output_options
from auditor.cli.output import emit, emit_json


@click.command("cache")
@click.argument("action", type=click.Choice(["show", "clear"]), default="show")
@output_options()
def command(action: str, output_format: str, out: Path | None) -> int:
    """Show or empty the cache of audits and of the judge's answers.

    \b
    Examples:
      adhere cache         where it is, and how large
      adhere cache clear   empty it
    """
    folder = cache_folder()
    size = cache_size(folder)
    if action == "clear":
        clear_cache(folder)
    if output_format == "json":
        emit_json({"schema": 1, "path": str(folder), "bytes": size, "cleared": action == "clear"}, out)
    elif action == "clear":
        emit(f"Removed {size / 1e6:.1f} MB from {folder}.", out)
    else:
        emit(f"{folder} holds {size / 1e6:.1f} MB.", out)
    return 0
