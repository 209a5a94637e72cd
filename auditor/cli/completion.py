"""`adhere completion`."""

from __future__ import annotations

import click
from click.shell_completion import BashComplete, FishComplete, ZshComplete

from auditor.cli.output import emit

SHELLS = {"bash": BashComplete, "zsh": ZshComplete, "fish": FishComplete}


@click.command("completion")
@click.argument("shell", type=click.Choice(list(SHELLS)))
@click.pass_context
def command(ctx: click.Context, shell: str) -> int:
    """Print the script that makes Tab complete adhere's commands and flags.

    \b
    Examples:
      eval "$(adhere completion bash)"   in ~/.bashrc
      eval "$(adhere completion zsh)"    in ~/.zshrc, after compinit
      adhere completion fish | source    in ~/.config/fish/config.fish
    """
    emit(SHELLS[shell](ctx.find_root().command, {}, "adhere", "_ADHERE_COMPLETE").source())
    return 0
