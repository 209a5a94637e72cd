"""`adhere skill`."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from auditor import agent_skill
from auditor.cli.installing import carry_out, install_options, project_folder
from auditor.cli.options import output_options, refuse_to_overwrite
from auditor.cli.output import emit, emit_json

# opencode reads both of these folders, so a copy of its own would be a third.
USUAL = ("claude-code", "codex")

_harness_option = click.option(
    "--harness",
    "harnesses",
    type=click.Choice(agent_skill.HARNESSES),
    multiple=True,
    help="Only for this harness. Repeatable.",
)


@click.group("skill")
def command() -> None:
    """Teach an agent to answer questions about past runs from adhere's output, citing steps.

    \b
    Examples:
      adhere skill install                          for this project
      adhere skill install --user --harness codex   for all your Codex sessions
    """


@command.command()
@_harness_option
@install_options
def install(harnesses: tuple[str, ...], project: Path | None, user: bool, **how: Any) -> int:
    """Install or update the skill.

    By default it goes to .claude/skills and .agents/skills, which serve Claude Code, Codex and opencode.

    \b
    Example:
      adhere skill install --user
    """
    carry_out([agent_skill.plan(path) for path in _files(harnesses or USUAL, project, user)], **how)
    return 0


@command.command()
@_harness_option
@install_options
def uninstall(harnesses: tuple[str, ...], project: Path | None, user: bool, **how: Any) -> int:
    """Remove the skill.

    \b
    Example:
      adhere skill uninstall --user
    """
    files = _files(harnesses or agent_skill.HARNESSES, project, user)
    carry_out([agent_skill.plan(path, remove=True) for path in files], **how)
    return 0


@command.command()
@output_options()
def show(output_format: str, out: Path | None) -> int:
    """Print the skill.

    \b
    Example:
      adhere skill show --out .gemini/skills/adhere/SKILL.md
    """
    refuse_to_overwrite((), out)
    if output_format == "json":
        emit_json({"schema": 1, "name": agent_skill.NAME, "text": agent_skill.bundled().decode()}, out)
    else:
        emit(agent_skill.bundled(), out)
    return 0


def _files(harnesses: tuple[str, ...], project: Path | None, user: bool) -> list[Path]:
    folder = project_folder(project, user)
    files = (agent_skill.skill_file(harness, None if user else folder) for harness in harnesses)
    # One harness's skill folder is often a link to another's.
    return list({file.resolve(): file for file in files}.values())
