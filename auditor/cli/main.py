"""The `adhere` command: its table of subcommands, and how every run ends."""

from __future__ import annotations

import contextlib
import errno
import gc
import importlib
import io
import os
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, TextIO

import click

from auditor.tuning import tune_process

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

PACKAGES = ("auditor", "extractors", "judges", "prompts", "reports")

# The summaries stand here so that `adhere --help` imports no command.
COMMANDS = {
    "audit": "Show, directive by directive, whether the agent followed its skills.",
    "directives": "Show a skill's directives, and how each would be checked.",
    "report": "Render saved reports again, merged, in any format.",
    "compare": "Show what changed between two saved reports.",
    "sessions": "Find recorded sessions.",
    "timeline": "Replay a session step by step.",
    "claims": "Check claims about a session against its record.",
    "bash": "Measure the agent's shell habits.",
    "trace": "Attribute lines of code to the sessions that wrote them.",
    "hook": "Run and install the harness hooks.",
    "skill": "Install the skill that teaches an agent to use adhere.",
    "doctor": "Show which session stores and judges are ready.",
    "cache": "Show or empty the cache.",
    "completion": "Print the Tab completion script for bash, zsh or fish.",
    "demo": "Audit the bundled sample sessions.",
}

BAD_INPUT = 3
INTERRUPTED = 130
CLOSED_PIPE = 141


class LazyGroup(click.Group):
    """Imports a command only when it is run, to keep start-up short."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"auditor.cli.{cmd_name}").command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name = args[0]
        if name not in COMMANDS and not name.startswith("-") and not ctx.resilient_parsing:
            import difflib

            close = ["audit " + name] if os.path.exists(name) else difflib.get_close_matches(name, COMMANDS, n=1)
            ctx.fail(f"No such command {name!r}." + (f" Did you mean `adhere {close[0]}`?" if close else ""))
        return super().resolve_command(ctx, args)

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[CompletionItem]:
        from click.shell_completion import CompletionItem

        names = [CompletionItem(name, help=text) for name, text in COMMANDS.items() if name.startswith(incomplete)]
        return names + click.Command.shell_complete(self, ctx, incomplete)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))


def _show_version(ctx: click.Context, _: click.Parameter, wanted: bool) -> None:
    if wanted and not ctx.resilient_parsing:
        from auditor import __version__

        click.echo(f"adhere {__version__}")
        ctx.exit()


@click.group(
    name="adhere", cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.option(
    "--version", is_flag=True, is_eager=True, expose_value=False, callback=_show_version, help="Show the version."
)
def cli() -> None:
    """Did the coding agent do what its skill said?

    \b
    Examples:
      adhere audit               the latest session of this project that used a skill
      adhere audit --since 30d   which rules fail most often
      adhere demo                try it on bundled samples
    """


def run(arguments: Sequence[str] | None = None) -> int:
    """Run one command and return its exit code. Whatever a user can cause ends in one line."""
    from extractors.errors import AdhereError

    given = list(sys.argv[1:] if arguments is None else arguments)
    try:
        try:
            return _invoke(given)
        finally:
            sys.stdout.flush()
    except click.UsageError as error:
        hint = f" See `{error.ctx.command_path} --help`." if error.ctx else ""
        return _complain(error.format_message() + hint, BAD_INPUT)
    except click.ClickException as error:
        return _complain(error.format_message(), BAD_INPUT)
    except AdhereError as error:
        return _complain(str(error), BAD_INPUT)
    except (KeyboardInterrupt, click.Abort):
        return _complain("interrupted", INTERRUPTED)
    except MemoryError:
        return _complain("out of memory", BAD_INPUT)
    except OSError as error:
        _discard_if_unwritable(sys.stdout)
        if error.errno == errno.EPIPE:
            return CLOSED_PIPE
        cause = error.strerror or str(error)
        return _complain(f"{error.filename}: {cause}" if error.filename else cause, BAD_INPUT)
    except Exception as error:
        if os.environ.get("ADHERE_DEBUG"):
            raise
        # Python's own exit code, 1, would read as a FAIL.
        fault = f"{type(error).__name__}: {error}"
        return _complain(f"a fault in adhere, which ADHERE_DEBUG=1 shows in full ({fault})", BAD_INPUT)


def _invoke(arguments: list[str]) -> int:
    if os.environ.get("_ADHERE_COMPLETE"):
        cli.main(arguments, prog_name="adhere")
    # Not `cli.main`, which turns a closed pipe into exit 1, the code for a FAIL.
    try:
        with cli.make_context("adhere", arguments) as context:
            code = cli.invoke(context)
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
        return 0
    except click.exceptions.Exit as ending:
        return ending.exit_code
    except SystemExit as ending:
        if isinstance(ending.code, int):
            return ending.code
        raise
    return code if isinstance(code, int) else 0


def _complain(message: str, code: int) -> int:
    from auditor.cli.output import note

    note(f"adhere: {message}")
    return code


def _discard_if_unwritable(stream: TextIO) -> None:
    """Otherwise Python fails to flush it again at exit, says so, and changes the exit code."""
    try:
        stream.flush()
    except OSError:
        with contextlib.suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _prefer_own_packages() -> None:
    """Our package names are common ones: a project's own `prompts/` on PYTHONPATH must not stand in for ours."""
    root = os.path.realpath(os.path.join(os.path.dirname(__file__), os.pardir, os.pardir))

    def is_rival(entry: str) -> bool:
        names = (name + suffix for name in PACKAGES for suffix in ("", ".py"))
        return os.path.realpath(entry) != root and any(os.path.exists(os.path.join(entry, name)) for name in names)

    sys.path.sort(key=is_rival)


def main() -> None:
    tune_process()
    _prefer_own_packages()
    # A run makes millions of small objects and almost no cycles, so the collector's usual pace wastes time.
    gc.set_threshold(100_000, 20, 100)
    for name in ("stdout", "stderr"):
        # Python gives None for a stream that the caller closed.
        stream = getattr(sys, name) or open(os.devnull, "w")  # noqa: SIM115
        setattr(sys, name, stream)
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    code = run()
    _discard_if_unwritable(sys.stderr)
    gc.freeze()  # Spares the last collection at exit.
    sys.exit(code)
