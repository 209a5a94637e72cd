"""Writes commands.md from the `--help` of every command: `python docs/commands.py`."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

import click

from auditor.cli.main import cli

PAGE = Path(__file__).with_suffix(".md")
WIDTH = 100
OPENING = """\
# Commands

The `--help` of every command. Data goes to stdout, and progress and warnings to stderr.
`python docs/commands.py` writes this page, and a test fails while it is out of date.
"""


def contexts(command: click.Command = cli, parent: click.Context | None = None) -> Iterator[click.Context]:
    """The command, then each command under it, in the order of `--help`."""
    settings = {**command.context_settings, "terminal_width": WIDTH}
    context = click.Context(command, parent, command.name, **settings)
    yield context
    if isinstance(command, click.Group):
        for name in command.list_commands(context):
            child = command.get_command(context, name)
            if child and not child.hidden:
                yield from contexts(child, context)


def page() -> str:
    sections = [OPENING]
    for context in contexts():
        level = "###" if context.parent and context.parent.parent else "##"
        sections.append(f"{level} {context.command_path}\n\n```text\n{context.get_help()}\n```\n")
    return "\n".join(sections)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
