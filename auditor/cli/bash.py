"""`adhere bash`: how the agent uses the shell, and whether a change of rules helped."""

from __future__ import annotations

import os
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace

from auditor import __version__
from auditor.batch import Failure
from auditor.cli import options, output
from auditor.config import load_config
from auditor.habits import baselines, claude_home
from auditor.habits.choice import Choice, choose, protect_transcripts
from auditor.habits.expectations import default_expectations, load_expectations
from auditor.habits.measure import Job, measure, over_sessions
from auditor.project import Project
from auditor.selection import Selection
from extractors.errors import BadInputError
from extractors.redaction import redact
from judges.habits.expectations import EXAMPLE
from judges.habits.gates import Gates
from judges.habits.permissions import MODES
from reports.habits import data
from reports.habits.model import Measurement, Replayed

MISSED, NO_CALLS = 1, 2
DAYS, SAMPLES = 4, 8
REPLAY_DAYS, REPLAY_SAMPLES = 2, 2
WARNINGS_SHOWN = 10


@dataclass(frozen=True, slots=True)
class Flags:
    samples: int | None
    verbose: bool
    calls: bool
    json_file: Path | None
    save_baseline: str | None
    """Empty for the default path."""
    note: str | None
    force: bool
    compare: Path | None
    expectations: Path | None
    permissions: bool
    settings: tuple[Path, ...]
    mode: str | None
    probe: bool
    config_file: Path | None
    workers: int | None
    output_format: str
    out: Path | None


@click.command(name="bash")
@options.selection_options()
@click.option(
    "--samples", type=click.IntRange(min=0), metavar="N", help="Examples of each: 8, or 2 with --permissions."
)
@click.option("-v", "--verbose", is_flag=True, help="Show each model's rate of every shape.")
@click.option("--calls", is_flag=True, help="List every call with its shapes, instead of the report.")
@click.option("--json", "json_file", type=options.PATH, metavar="FILE", help="Also write every call to FILE.")
@click.option(
    "--save-baseline",
    is_flag=False,
    flag_value="",
    metavar="[FILE]",
    help="Keep these rates, by default under today's date.",
)
@click.option("--note", metavar="TEXT", help="A note to keep in the baseline.")
@click.option("--force", is_flag=True, help="Replace an existing baseline.")
@click.option("--compare", type=options.PATH, metavar="BASELINE", help="Show the change since this baseline.")
@click.option(
    "--expectations", type=options.PATH, metavar="FILE", help="Which shapes should fall; `example` prints such a file."
)
@click.option("--permissions", is_flag=True, help="Estimate which calls make Claude Code ask for permission.")
@click.option(
    "--settings", type=options.PATH, multiple=True, metavar="FILE", help="Replay FILE instead of your settings."
)
@click.option("--mode", type=click.Choice(MODES), metavar="MODE", help="Replay in MODE instead of the recorded one.")
@click.option("--probe", is_flag=True, help="Print six commands that test the estimate.")
@options.config_option
@options.workers_option
@options.output_options()
def command(selection: Selection, **given: Any) -> int:
    """Measure the agent's shell habits, and whether a change of rules moved them.

    Without a PATH or --session, it reads this project's last 4 days. --since, --until and --model choose single calls.
    Exits with 1 when an expectation is missed, and with 2 when there are no calls.

    \b
    Examples:
      adhere bash --since 7d                    rates per model, with samples
      adhere bash --session 3f2a                one session, split at its compactions
      adhere bash --save-baseline before.json   keep the rates before changing a rule
      adhere bash --compare before.json         and see what moved afterwards
      adhere bash --permissions                 which calls cause permission prompts
    """
    flags = Flags(**given)
    _check_usage(flags)
    protect_transcripts(flags.out, flags.json_file)
    baselines.protect_baselines(flags.out, flags.json_file)
    if str(flags.expectations) == "example":
        output.emit_json(EXAMPLE, flags.out)
        return 0
    if flags.probe:
        return _probe(selection, flags)
    return _replay(selection, flags) if flags.permissions else _measure(selection, flags)


def _check_usage(flags: Flags) -> None:
    saves = flags.save_baseline is not None
    if not saves and (flags.note is not None or flags.force):
        raise click.UsageError("--note and --force go with --save-baseline.")
    if flags.permissions or flags.probe:
        if saves or flags.calls or flags.json_file or flags.compare or flags.expectations:
            raise click.UsageError("--permissions and --probe take no --calls, --json, baseline or expectations.")
    elif flags.settings or flags.mode:
        raise click.UsageError("--settings and --mode go with --permissions.")
    if flags.probe and flags.mode:
        raise click.UsageError("--probe is for acceptEdits mode, so it takes no --mode.")
    if flags.calls and (flags.compare or flags.expectations):
        raise click.UsageError("--calls replaces the report; use --json FILE to have both.")
    if str(flags.json_file) == "-":
        raise click.UsageError("--json needs a file; `--calls --format json` prints the same.")
    named = (flags.out, flags.json_file, _baseline_path(flags))
    written = [os.path.realpath(path) for path in named if path]
    if len(set(written)) < len(written):
        raise click.UsageError("--out, --json and --save-baseline each need a file of their own.")
    compared = flags.compare and baselines.find_baseline(flags.compare)
    read = tuple(filter(None, (flags.expectations, flags.config_file, *flags.settings)))
    options.refuse_to_overwrite(read, *named)
    options.refuse_to_overwrite((compared,) if compared else (), flags.out, flags.json_file)


def _baseline_path(flags: Flags) -> Path | None:
    if flags.save_baseline is None:
        return None
    return Path(flags.save_baseline) if flags.save_baseline else baselines.default_path()


def _measure(selection: Selection, flags: Flags) -> int:
    if target := _baseline_path(flags):
        protect_transcripts(target)
        baselines.check_free(target, flags.force)
    baseline = baselines.load_baseline(baselines.find_baseline(flags.compare)) if flags.compare else None
    expectations = None if flags.calls else flags.expectations or default_expectations()
    expected = load_expectations(expectations) if expectations else {}
    config = load_config(selection.project, flags.config_file)
    try:
        gates = Gates(config.shell_gates)
    except BadInputError as error:
        raise BadInputError(f"{config.path}: bash gates: {error}") from None
    choice = choose(selection, DAYS)
    if target and choice.one_session:
        raise click.UsageError("One session is no baseline: give --save-baseline a window or a folder of sessions.")

    job = Job(
        choice.selection,
        gates,
        bool(flags.json_file) or (flags.calls and flags.output_format == "json"),
        bool(target or baseline),
    )
    sessions, failures = over_sessions(partial(measure, job), choice.found.transcripts, flags.workers)
    measurement = Measurement(
        sessions=sorted(
            (each for each in sessions if each.calls),
            key=lambda each: (each.calls[-1].time or "", each.id),
            reverse=True,
        ),
        version=__version__,
        window=choice.window,
        project=choice.project,
        one_session=choice.one_session,
        gates=[*map(redact, config.shell_gates)],
        baseline=baseline,
        expected=expected,
        expectations_file=str(expectations) if expectations else None,
        problems=_report_trouble(choice, failures, read_any=bool(sessions)),
    )
    if flags.json_file:
        output.emit_json(data.calls_data(measurement), flags.json_file)
    if target and measurement.total.calls:
        baselines.save_baseline(target, measurement, flags.note or "", flags.force)
    _show(measurement, flags)
    if not measurement.total.calls:
        why = "No call could be measured." if measurement.calls else choice.why_empty("shell calls")
        output.note(why + (" No baseline was saved." if target else ""))
        return NO_CALLS
    if target:
        output.note(f"Saved the baseline as {target}")
    return MISSED if measurement.missed else 0


def _show(measurement: Measurement, flags: Flags) -> None:
    samples = SAMPLES if flags.samples is None else flags.samples
    if flags.output_format == "json":
        result = data.calls_data(measurement) if flags.calls else data.measurement_data(measurement, samples)
        output.emit_json(result, flags.out)
    elif measurement.calls:
        from reports.habits.terminal import show_calls, show_measurement

        with output.console(flags.out) as console:
            if flags.calls:
                show_calls(console, measurement)
            else:
                show_measurement(console, measurement, samples, flags.verbose)


def _replay(selection: Selection, flags: Flags) -> int:
    from auditor.habits.replay import replay
    from reports.habits.permissions import show_replay

    claude_home.load_permissions(flags.settings or claude_home.settings_files(""))
    choice = choose(replace(selection, harnesses=selection.harnesses or (claude_home.HARNESS,)), REPLAY_DAYS)
    transcripts = [each for each in choice.found.transcripts if each.harness == claude_home.HARNESS]
    work = partial(replay, choice.selection, flags.settings, flags.mode)
    sessions, failures = over_sessions(work, transcripts, flags.workers)
    problems = _report_trouble(choice, failures, read_any=bool(sessions))
    replayed = Replayed(
        [each for each in sessions if each.calls or each.unmeasured], choice.window, choice.project, problems
    )
    samples = REPLAY_SAMPLES if flags.samples is None else flags.samples
    if flags.output_format == "json":
        output.emit_json(data.replay_data(replayed, samples), flags.out)
    elif replayed.sessions:
        with output.console(flags.out) as console:
            show_replay(console, replayed, samples)
    if not replayed.calls:
        output.note(choice.why_empty("bash calls by Claude Code's main agent"))
    return 0 if replayed.calls else NO_CALLS


def _probe(selection: Selection, flags: Flags) -> int:
    from auditor.habits.replay import probes_for
    from reports.habits.permissions import show_probes

    project = Project.at(selection.project) if selection.project else Project.around(Path.cwd())
    probes = probes_for(project.root, flags.settings)
    if flags.output_format == "json":
        output.emit_json(data.probes_data(probes), flags.out)
    else:
        with output.console(flags.out) as console:
            show_probes(console, probes)
    return 0


def _report_trouble(choice: Choice, failures: list[Failure], read_any: bool) -> list[str]:
    if failures and not read_any:
        raise BadInputError(str(failures[0]))
    problems = [redact(str(failure)) for failure in (*choice.found.failures, *failures)]
    for notice in choice.notices:
        output.note(notice)
    for problem in problems[:WARNINGS_SHOWN]:
        output.warn(problem)
    if len(problems) > WARNINGS_SHOWN:
        output.warn(f"{len(problems) - WARNINGS_SHOWN} more files could not be read; --format json lists them")
    return problems
