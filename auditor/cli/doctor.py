"""`adhere doctor`."""

from __future__ import annotations

import os
import platform
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

import click

from auditor import __version__
from auditor.cli.options import output_options, refuse_to_overwrite
from auditor.cli.output import emit, emit_json
from auditor.doctor import Checkup, Harness, Hooks, examine
from auditor.hooks.runner import SWITCH
from extractors.redaction import redact

NEWEST = 25
MOST_LISTED = 10


@click.command("doctor")
@click.option("--all", "read_all", is_flag=True, help=f"Read every session, not only each harness's newest {NEWEST}.")
@output_options()
def command(read_all: bool, output_format: str, out: Path | None) -> int:
    """Show the session stores found, their harness versions and unread record types, and which judges are ready.

    Makes no network call and starts no other program.

    \b
    Examples:
      adhere doctor
      adhere doctor --all --format json
    """
    refuse_to_overwrite((), out)
    checkup = examine(Path.cwd(), None if read_all else NEWEST)
    if output_format == "json":
        emit_json({"schema": 1, "adhere_version": __version__, **asdict(checkup)}, out)
    else:
        text = redact("\n".join(_lines(checkup)))
        emit(text.replace(f" {Path.home()}{os.sep}", f" ~{os.sep}"), out)
    return 0


def _lines(checkup: Checkup) -> Iterator[str]:
    yield f"adhere {__version__}, Python {platform.python_version()}, {platform.system()}"
    yield "\nSessions"
    for harness in checkup.harnesses:
        yield from _labelled(harness.name, _harness_lines(harness))
    yield "\nJudges (no key or login was tried)"
    for judge in checkup.judges:
        yield from _labelled(judge.name, [f"{'ready' if judge.ready else 'not ready'}: {judge.detail}"])
    yield from _labelled("in use", [checkup.judge if checkup.judge != "none" else "none, so nothing is sent anywhere"])
    yield "\nSetup"
    yield from _labelled("adhere.toml", [checkup.config or "none in use"])
    yield from _labelled("hooks", _hook_lines(checkup.hooks))
    yield from _labelled("skill", checkup.skills or ["not installed: `adhere skill install`"])
    if checkup.problems:
        yield "\nProblems"
        yield from (f"  {problem}" for problem in checkup.problems[:MOST_LISTED])
        if len(checkup.problems) > MOST_LISTED:
            yield f"  {len(checkup.problems) - MOST_LISTED} more, which --format json lists"


def _labelled(label: str, lines: Iterator[str] | list[str]) -> Iterator[str]:
    for number, line in enumerate(lines):
        yield f"  {'' if number else label:<13}{line}"


def _harness_lines(harness: Harness) -> Iterator[str]:
    found = [store.path for store in harness.stores if store.found]
    if not found:
        yield "no store at " + " or ".join(store.path for store in harness.stores)
        return
    yield f"{harness.sessions} session{'s' * (harness.sessions != 1)} in " + ", ".join(found)
    if not harness.read:
        return
    among = f" among the newest {harness.read}" if harness.read < harness.sessions else ""
    yield f"versions{among}: {_counted(harness.versions) or 'not recorded'}"
    yield f"unread record types: {_counted(harness.unread_records) or 'none'}"
    if harness.with_gaps:
        yield f"sessions with lost records: {harness.with_gaps}"


def _counted(counts: dict[str, int]) -> str:
    shown = [f"{name} ({count})" for name, count in counts.items()]
    rest = [f"and {len(shown) - MOST_LISTED} more"] if len(shown) > MOST_LISTED else []
    return ", ".join(shown[:MOST_LISTED] + rest)


def _hook_lines(hooks: Hooks) -> Iterator[str]:
    for path, commands in hooks.installed.items():
        yield ", ".join(command.rpartition(" hook ")[2] for command in commands) + f" in {path}"
    if not hooks.installed:
        yield "not installed: `adhere hook install`"
    if hooks.switched_off:
        yield f"turned off by {SWITCH}"
    if hooks.last_fault:
        yield f"last fault in {hooks.log}:"
        yield f"  {hooks.last_fault}"
