"""PowerShell, read into the same `Script` as bash. Imported only when a session has such a line."""

from __future__ import annotations

from extractors.limits import MAX_COMMAND_LENGTH
from extractors.shell.builder import build, parse
from extractors.shell.model import Command, Script
from extractors.shell.powershell.scanner import Scanner
from extractors.shell.words import ScanError


def parse_powershell(text: str, cwd: str = "") -> Script:
    """A cmdlet becomes its POSIX counterpart, with its own name as a wrapper and its source as `text`.

    Only a line of ordinary programs counts as fully parsed, since a skill may name a cmdlet itself.
    """
    if len(text) > MAX_COMMAND_LENGTH:
        return Script(unparsed=True)
    scanner = Scanner(text.replace("\r\n", "\n"))
    try:
        script = build(scanner.block(), cwd)
    except ScanError:
        return _as_bash(text, cwd)
    for command in script.commands:
        cmdlet = scanner.cmdlets.get((command.text, command.program), command.program)
        if cmdlet != command.program:
            command.wrappers = (cmdlet, *command.wrappers)
        if command.program == "tee" and not _has_known_input(command):
            command.stdin = None
    script.unparsed |= not scanner.is_plain
    if scanner.may_write or any(map(_changes_unnamed_files, script.commands)):
        script.may_write = ("", *scanner.paths)
    return script


def _as_bash(text: str, cwd: str) -> Script:
    """The line may be bash after all. The lines of a here-string would then be taken for commands."""
    script = Script() if "@'" in text or '@"' in text else parse(text.replace("\\", "/"), cwd)
    script.unparsed, script.may_write = True, ("",)
    return script


def _changes_unnamed_files(command: Command) -> bool:
    return command.program in ("tee", "rm", "cp", "mv", "touch") and (command.dynamic or "xargs" in command.wrappers)


def _has_known_input(command: Command) -> bool:
    feeder = command.pipeline.stages[command.stage - 1] if command.stage else None
    is_dynamic = isinstance(feeder, Command) and feeder.dynamic
    return not is_dynamic and all(redirect.target.pattern is None for redirect in command.redirects)
