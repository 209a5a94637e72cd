"""The flags that every command shares."""

from __future__ import annotations

import functools
import os
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

import click

from auditor.selection import Selection, parse_time, split_session_arguments
from extractors.errors import BadInputError

Callback = Callable[..., Any]
Decorator = Callable[[Callback], Callback]

PATH = click.Path(path_type=Path, readable=False)
# The older tool's flags for a store's place, and the variable that the harness itself reads.
_HOME_ALIASES = {"claude_home": "CLAUDE_CONFIG_DIR", "codex_home": "CODEX_HOME"}
_SUFFIXES = {".json": "json", ".md": "markdown", ".xml": "junit", ".sarif": "sarif", ".html": "html", ".toml": "toml"}


class Time(click.ParamType[datetime]):
    name = "when"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> datetime:
        try:
            return value if isinstance(value, datetime) else parse_time(value)
        except BadInputError as error:
            self.fail(f"{error}.", param, ctx)


def with_options(callback: Callback, *options: Decorator) -> Callback:
    """Apply click options so that `--help` lists them in the order given."""
    for option in reversed(options):
        callback = option(callback)
    return callback


def output_options(*formats: str) -> Decorator:
    """`--format` (by default `text` or `json`) and `--out`, passed as `output_format: str` and `out: Path | None`."""
    choice = click.Choice(formats or ("text", "json"))

    def decorate(callback: Callback) -> Callback:
        @functools.wraps(callback)
        def resolved(*args: Any, chosen: str | None, output_alias: str | None, out: Path | None, **rest: Any) -> Any:
            out = None if str(out) == "-" else out
            implied = _SUFFIXES.get(out.suffix.lower()) if out else None
            default = implied if implied in choice.choices else choice.choices[0]
            return callback(*args, output_format=output_alias or chosen or default, out=out, **rest)

        return with_options(
            resolved,
            click.option(
                "--format",
                "chosen",
                type=choice,
                help="The form of the result: by default text, or what the extension of --out names.",
            ),
            click.option("--output", "output_alias", type=choice, hidden=True),
            click.option("--out", type=PATH, metavar="FILE", help="Write the result to FILE instead of stdout."),
        )

    return decorate


def selection_options(*, paths: bool = True) -> Decorator:
    """The PATH arguments (unless `paths` is false) and the flags that choose sessions, passed as `selection`."""

    def decorate(callback: Callback) -> Callback:
        @functools.wraps(callback)
        def resolved(*args: Any, **values: Any) -> Any:
            selection = _take_selection(values)
            refuse_to_overwrite(selection.paths, values.get("out"))
            return callback(*args, selection=selection, **values)

        argument = [click.argument("paths", nargs=-1, type=PATH, metavar="[PATH]...")] if paths else []
        return with_options(
            resolved,
            *argument,
            click.option("--session", multiple=True, metavar="ID", help="The session whose id begins with ID."),
            click.option("--since", type=Time(), help="Sessions active since WHEN: 36h, 7d, 2w or an ISO date."),
            click.option("--until", type=Time(), help="Sessions that began before WHEN."),
            click.option("--project", type=PATH, metavar="DIR", help="Sessions in DIR and its git worktrees."),
            click.option("--all-projects", is_flag=True, help="Sessions of every project."),
            click.option("--harness", multiple=True, metavar="NAME", help="Sessions of this harness, such as codex."),
            click.option("--model", multiple=True, metavar="NAME", help="Sessions whose model's name contains NAME."),
            click.option("--trace", "trace_alias", multiple=True, type=PATH, hidden=True),
            click.option("--repo", "repo_alias", type=PATH, hidden=True),
            click.option("--all-repos", is_flag=True, hidden=True),
            click.option("--days", type=click.FloatRange(0, 100_000), hidden=True),
            *(click.option("--" + name.replace("_", "-"), hidden=True) for name in _HOME_ALIASES),
        )

    return decorate


def workers_option(callback: Callback) -> Callback:
    """`--workers`, passed as `workers: int | None`."""
    return click.option(
        "--workers", type=click.IntRange(min=1), metavar="N", help="Processes to use. By default, one for each core."
    )(callback)


def config_option(callback: Callback) -> Callback:
    """`--config`, passed as `config_file: Path | None`."""
    return click.option(
        "--config", "config_file", type=PATH, metavar="FILE", help="Use FILE instead of the nearest adhere.toml."
    )(callback)


def refuse_to_overwrite(inputs: tuple[Path, ...], *outputs: Path | None) -> None:
    for output in outputs:
        if output is None or not os.path.isfile(output):
            continue
        if any(os.path.isfile(path) and path.samefile(output) for path in inputs):
            raise BadInputError(f"{output}: it is an input too, so it will not be overwritten")
        if _is_transcript(output):
            raise BadInputError(f"{output}: it is a transcript, so it will not be overwritten")


def _is_transcript(path: Path) -> bool:
    from extractors.transcripts import find_transcripts

    with suppress(OSError, BadInputError):
        with path.open("rb") as file:
            # An earlier report can be large, and would be parsed whole.
            if b'"schema"' in file.read(20):
                return False
        return bool(find_transcripts(path))
    return False


def _take_selection(values: dict[str, Any]) -> Selection:
    for name, variable in _HOME_ALIASES.items():
        if home := values.pop(name):
            os.environ[variable] = home
    ids, session_paths = split_session_arguments(values.pop("session"))
    since, until, days = values.pop("since"), values.pop("until"), values.pop("days")
    if since is None and days is not None:
        since = parse_time(f"{days:f}d")
    project, repo = values.pop("project"), values.pop("repo_alias")
    selection = Selection(
        paths=(*values.pop("paths", ()), *values.pop("trace_alias"), *session_paths),
        sessions=ids,
        since=since,
        until=until,
        project=project or repo,
        all_projects=values.pop("all_projects") | values.pop("all_repos"),
        harnesses=values.pop("harness"),
        models=values.pop("model"),
    )
    if selection.project and selection.all_projects:
        raise click.UsageError("Give --project or --all-projects, not both.")
    if since and until and since >= until:
        raise click.UsageError("--since must come before --until.")
    return selection
