"""`adhere hook`."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Any

import click

from auditor.cli.installing import carry_out, install_options, project_folder
from auditor.cli.options import Callback, with_options
from auditor.cli.output import note, warn
from auditor.hooks import settings
from auditor.hooks.runner import log_fault, run_hook


class FailsOpen(click.Command):
    """A mistyped flag in a settings file goes to the log, like any other fault of a hook."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        hook = next((word for word in (self.name, *args) if word in settings.WIRING), None)
        try:
            return super().parse_args(ctx, args)
        except click.UsageError as error:
            if hook is None or {"install", "uninstall"} & set(args) or _is_typed():
                raise
            log_fault(hook, error)
            ctx.exit(0)


class HookGroup(FailsOpen, click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


@click.group("hook", cls=HookGroup)
def command() -> None:
    """Run and install the Claude Code hooks.

    A hook reads its event on stdin and always exits with 0. After a fault it prints nothing, and `adhere doctor`
    shows the cause. ADHERE_HOOKS=off turns the hooks off.

    \b
    Examples:
      adhere hook install           tell me when a skill's rule is broken
      adhere hook install --nudge   tell the agent instead
      adhere hook uninstall
    """


def _settings_options(callback: Callback) -> Callback:
    only = click.Choice(list(settings.WIRING))
    return with_options(
        callback,
        click.option("--only", type=only, multiple=True, help="Only this hook. Repeatable."),
        click.option("--local", is_flag=True, help="For you alone in this project: settings.local.json."),
        install_options,
    )


@command.command()
@click.option("--nudge", is_flag=True, help="Have the stop hook tell the agent instead of you.")
@_settings_options
def install(nudge: bool, only: tuple[str, ...], local: bool, project: Path | None, user: bool, **how: Any) -> int:
    """Add the hooks to Claude Code's settings.

    Shows the change first, and keeps everything else in the file: by default, the project's .claude/settings.json.

    \b
    Examples:
      adhere hook install --dry-run
      adhere hook install --user --only stop --nudge
    """
    from auditor.hooks.program import NAME, full_invocation, invocation

    if nudge and only and "stop" not in only:
        raise click.UsageError("--nudge is for the stop hook, which --only leaves out.")
    path = _settings_file(project, user, local)
    # A project's settings are shared with other machines.
    program = full_invocation() if user or local else invocation()
    change = settings.plan_install(path, only or settings.WIRING, program, nudge=nudge)
    if change.is_needed and program != NAME and not (user or local):
        warn("adhere is not on PATH, so these shared settings name its place on this machine; consider --local")
    if carry_out([change], **how):
        note("Start a new Claude Code session, or look under /hooks, to be sure that they are active.")
    return 0


@command.command()
@_settings_options
def uninstall(only: tuple[str, ...], local: bool, project: Path | None, user: bool, **how: Any) -> int:
    """Remove the hooks from Claude Code's settings.

    \b
    Examples:
      adhere hook uninstall
      adhere hook uninstall --user --only trace
    """
    carry_out([settings.plan_uninstall(_settings_file(project, user, local), only or settings.WIRING)], **how)
    return 0


@command.command(cls=FailsOpen)
@click.option("--nudge", is_flag=True, help="Tell the agent instead, so that it can finish the step or own up.")
def stop(nudge: bool) -> int:
    """Tell the user which rules this turn broke.

    For Stop and SubagentStop events. Audits the turn's skills by program, and tells each certain FAIL once.

    \b
    Example:
      echo '{"transcript_path": "run.jsonl"}' | adhere hook stop
    """
    return _run("stop", nudge=nudge)


@command.command(cls=FailsOpen)
def prompt() -> int:
    """Point the agent to its record when asked about past work.

    For UserPromptSubmit events.

    \b
    Example:
      echo '{"prompt": "Did the tests pass?", "transcript_path": "run.jsonl"}' \\
        | adhere hook prompt
    """
    return _run("prompt")


@command.command(cls=FailsOpen)
def trace() -> int:
    """Record which lines an edit wrote, for `adhere trace`.

    For PostToolUse events.

    \b
    Example:
      adhere hook trace < event.json
    """
    return _run("trace")


def _run(name: str, **options: bool) -> int:
    if _is_typed():
        note(f"adhere hook {name} reads an event from Claude Code on stdin. `adhere hook install` sets that up.")
    else:
        run_hook(name, **options)
    return 0


def _is_typed() -> bool:
    """Whether a person started the command, and not a harness."""
    return sys.stdin is not None and sys.stdin.isatty()


def _settings_file(project: Path | None, user: bool, local: bool) -> Path:
    if user and local:
        raise click.UsageError("Give --local or --user, not both.")
    return settings.settings_files(project_folder(project, user))["user" if user else "local" if local else "project"]
