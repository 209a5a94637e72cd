"""`adhere audit`."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from auditor.cli.judge_options import judge_options
from auditor.cli.options import PATH, config_option, refuse_to_overwrite, selection_options, workers_option
from auditor.cli.output import warn
from auditor.cli.present import Presentation, present, report_options
from auditor.config import load_config
from auditor.engine import run_audit
from auditor.judge_settings import JudgeSettings
from auditor.request import Request, scope_of
from auditor.selection import Selection


@click.command("audit")
@selection_options()
@click.option("--all", "every_session", is_flag=True, help="Every session of this project, not only the latest.")
@click.option("--latest", is_flag=True, hidden=True, expose_value=False)
@click.option("--skill", "skills", multiple=True, metavar="NAME", help="Audit only this skill.")
@click.option("--skill-file", "skill_files", multiple=True, type=PATH, help="A SKILL.md whose text the record lacks.")
@click.option("--last", is_flag=True, help="Audit only the newest activation.")
@click.option("--instructions", is_flag=True, help="Also audit against CLAUDE.md, AGENTS.md and GEMINI.md.")
@click.option("--agents", is_flag=True, help="Read subagents' definitions from disk where the record lacks them.")
@click.option("--workflow", type=PATH, metavar="FILE", help="Also audit the main agent against this procedure.")
@click.option("--plan", type=PATH, metavar="FILE", help="Also audit whether this plan's tasks were completed.")
@report_options
@judge_options
@config_option
@click.option("--no-cache", is_flag=True, help="Neither read nor write the cache.")
@workers_option
@click.option("--scheduler", metavar="ADDRESS", help="Run on the dask.distributed cluster at ADDRESS.")
def command(
    selection: Selection,
    presentation: Presentation,
    judge_flags: dict[str, Any],
    every_session: bool,
    last: bool,
    config_file: Path | None,
    no_cache: bool,
    workers: int | None,
    scheduler: str | None,
    **against: Any,
) -> int:
    """Show, directive by directive, whether the agent followed its skills.

    Audits this project's latest session that loaded a skill, unless flags choose others.
    A PATH (a transcript, a database or a folder) means every session in it.

    Exits with 0 when clean, 1 on a FAIL or a missed gate, 2 with nothing to judge or a judge fault, 3 on bad input.

    \b
    Examples:
      adhere audit
      adhere audit --since 30d --skill commit --html report.html
      adhere audit run.jsonl --fail-under 90 --format junit --out adhere.xml
      adhere audit --judge claude
    """
    config = load_config(selection.project, config_file)
    texts = (*against["skill_files"], against["workflow"], against["plan"], config.path)
    refuse_to_overwrite(tuple(filter(None, texts)), presentation.out, presentation.html)
    request = Request(
        selection,
        scope_of(config, **against),
        config,
        JudgeSettings.resolve(judge_flags, config.judge, source=config.path),
        every_session=every_session,
        last=last,
        cache=not no_cache,
        workers=workers,
        scheduler=scheduler,
        warn=warn,
    )
    return present(run_audit(request), presentation)
