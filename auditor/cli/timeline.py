"""`adhere timeline`."""

from __future__ import annotations

from itertools import islice
from pathlib import Path

import click

from auditor.cli.forensic_options import NOTHING, latest_option, not_blank, runs_for, sample_option, show
from auditor.cli.options import output_options, selection_options
from auditor.selection import Selection
from extractors.errors import BadInputError
from extractors.events import Session, Step
from judges.claims.paths import PathQuery
from judges.forensics.causes import explain
from judges.forensics.files import FileHistory, file_histories
from judges.forensics.filters import StepFilter
from reports.forensics.model import Timelines
from reports.forensics.views import Views


@click.command("timeline")
@click.option("--file", metavar="PATH", callback=not_blank, help="Steps that read or changed PATH, or dir/.")
@click.option("--grep", metavar="TEXT", callback=not_blank, help="Steps with TEXT, in any case, in prose or a call.")
@click.option("--errors", is_flag=True, help="Failed and denied calls.")
@click.option("--tools", is_flag=True, help="Tool calls only.")
@click.option("--agent", metavar="ID", callback=not_blank, help="One agent's steps: main, or a subagent's id.")
@click.option("--around", type=int, metavar="N", help="Steps near step N.")
@click.option("--context", type=click.IntRange(min=0), default=4, metavar="K", help="K steps on each side of N (4).")
@click.option("--files", is_flag=True, help="A row for each file, with silent changes first.")
@click.option("--why", type=int, metavar="N", help="What led to step N.")
@latest_option
@sample_option
@selection_options()
@output_options()
def command(
    selection: Selection,
    file: str | None,
    grep: str | None,
    errors: bool,
    tools: bool,
    agent: str | None,
    around: int | None,
    context: int,
    files: bool,
    why: int | None,
    latest: bool,
    sample: bool,
    output_format: str,
    out: Path | None,
) -> int:
    """Replay a session step by step, with the numbers that audits cite. Exits 2 when the filters match nothing.

    \b
    Examples:
      adhere timeline                    the latest session of this project
      adhere timeline --files            what it changed, and what it did not mention
      adhere timeline --sample --why 11  what led to a step
    """
    wanted = StepFilter(file, text=grep, errors=errors, calls_only=tools)
    if why is not None and (files or agent or around is not None or wanted != StepFilter()):
        raise click.UsageError("--why explains one step, and takes no filter and no --files.")
    sessions = runs_for(selection, latest, sample)
    if why is not None or around is not None:
        sessions = list(islice(sessions, 2))
        if len(sessions) > 1:
            raise BadInputError("a step number needs one session, and several match: add --session ID or --latest")
    timelines = []
    for session in sessions:
        views = Views(session)
        timeline = views.timeline()
        timelines.append(timeline)
        if why is not None:
            step = _step(session, why)
            timeline.why = views.why(step, explain(step, session.steps))
            continue
        steps = [step for step in session.steps if agent is None or step.agent.startswith(agent)]
        if around is not None:
            centre = _step(session, around).number
            steps = [step for step in steps if abs(step.number - centre) <= context]
        steps = wanted.steps_matching_all(steps, session.cwd)
        if files:
            timeline.files = [views.file(history) for history in _files_touched(session, steps, file)]
        else:
            timeline.steps = [views.step(step) for step in steps]
    matching = [timeline for timeline in timelines if timeline.why or timeline.files or timeline.steps]
    show(Timelines(matching or timelines), output_format, out)
    return 0 if matching else NOTHING


def _step(session: Session, number: int) -> Step:
    if not 1 <= number <= len(session.steps):
        raise BadInputError(f"session {session.id} has no step {number}: its steps are 1 to {len(session.steps)}")
    return session.steps[number - 1]


def _files_touched(session: Session, steps: list[Step], path: str | None) -> list[FileHistory]:
    """The whole history of each file that these steps touched."""
    numbers = {step.number for step in steps}
    query = PathQuery(path, session.cwd) if path else None
    return [
        history
        for history in file_histories(session.steps)
        if any(e.step.number in numbers and (query is None or query.covers(e.effect)) for e in history.events)
    ]
