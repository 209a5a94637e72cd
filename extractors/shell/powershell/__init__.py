"""PowerShell, read into the same `Script` as bash. Imported only when a session has such a line."""

from __future__ import annotations

from extractors.limits import MAX_COMMAND_LENGTH
from extractors.shell.builder import build, parse
from extractors.shell.model import Command, Script, Word
from extractors.shell.powershell.scanner import Scanner
from extractors.shell.words import ScanError


def parse_powershell(text: str, cwd: str = "") -> Script:
    """A cmdlet becomes its POSIX counterpart, with its own name as a wrapper and its source as `text`.

    A line with a cmdlet or a backslash stays `unparsed`, since a skill's own commands are read as bash.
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
        if command.dynamic or command.stdin is not None:
            _forget_unknown_text(command)
    script.unparsed |= not scanner.is_plain or "\\" in text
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


def _forget_unknown_text(command: Command) -> None:
    """Text is often passed on in a variable, whose name must not be taken for a file's content or a message."""
    if command.program == "echo" and command.dynamic:
        command.program, command.args = "printf", ("%b", *command.args)
        command.words = (Word("printf", "printf"), Word("%b", "%b"), *command.words[1:])
    elif command.program in ("tee", "git", "gh"):
        feeder = command.pipeline.stages[command.stage - 1] if command.stage else None
        if (isinstance(feeder, Command) and feeder.dynamic) or any(each.target.pattern for each in command.redirects):
            command.stdin = None
