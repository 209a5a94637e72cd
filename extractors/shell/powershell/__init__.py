"""PowerShell, read into the same `Script` as bash. Imported only when a session has such a line."""

from __future__ import annotations

import re

from extractors.limits import MAX_COMMAND_LENGTH
from extractors.shell.builder import parse, starting_state
from extractors.shell.model import Block, Script
from extractors.shell.powershell.builder import PowerShellBuilder
from extractors.shell.words import ScanError

# Bash would take the text of these strings, comments and tables for commands.
_NOT_BASH = re.compile(r"""@\{\s*+\w++\s*+=|<#|`[$"]\S|`\r?\n|\$[\w:]++ = |(?i:\bparam\s*+\()""")


def parse_powershell(text: str, cwd: str = "") -> Script:
    """A cmdlet becomes its POSIX counterpart, with its own name as a wrapper and its source as `text`.

    A line with a cmdlet or a backslash stays `unparsed`, since a skill's own commands are read as bash.
    """
    if len(text) > MAX_COMMAND_LENGTH:
        return Script(unparsed=True)
    builder, root = PowerShellBuilder(), Block()
    try:
        builder.read(text, root, starting_state(cwd))
    except ScanError:
        return _as_bash(text, cwd)
    return Script(tuple(builder.commands), builder.unparsed, root, tuple(builder.blocks), builder.may_write)


def _as_bash(text: str, cwd: str) -> Script:
    """The line may be bash after all."""
    script = parse(text.replace("\\", "/"), cwd, guests=True) if _may_be_bash(text) else Script()
    script.unparsed, script.may_write = True, ("",)
    return script


def _may_be_bash(text: str) -> bool:
    """A heredoc's body may hold anything."""
    return "@'" not in text and '@"' not in text and not _NOT_BASH.search(text.partition("<<")[0])
