"""The code that a line hands to PowerShell, `cmd` or `wsl`. Imported only when a line runs one of them."""

from __future__ import annotations

import base64
import re
import shlex

from extractors.shell import cmd
from extractors.shell.builder import Builder
from extractors.shell.model import BlockKind, Command
from extractors.shell.paths import resolve
from extractors.shell.powershell.builder import PowerShellBuilder
from extractors.shell.state import State
from extractors.shell.words import ScanError
from extractors.shell.wrappers import names

# Each option that takes a value, with the shortest prefix that PowerShell accepts for it.
_VALUED = {
    "command": "c",
    "commandwithargs": "commandw",
    "file": "f",
    "encodedcommand": "e",
    "executionpolicy": "ex",
    "workingdirectory": "wo",
    "windowstyle": "w",
    "inputformat": "inp",
    "outputformat": "o",
    "configurationname": "config",
    "settingsfile": "settings",
    "version": "v",
}
_SHORT = {
    "cwa": "commandwithargs",
    "ec": "encodedcommand",
    "ep": "executionpolicy",
    "wd": "workingdirectory",
    "if": "inputformat",
    "of": "outputformat",
}
_OPTION = re.compile(r"(?:--?|/)([A-Za-z?]+)")
# Git Bash needs the slash doubled.
_CMD_OPTION = re.compile(r"(?i)//?([a-z])(?::\w+)?")
_WSL_VALUED = names("-d --distribution -u --user --cd --shell-type")


def read_guest(host: Builder, command: Command, state: State) -> None:
    fresh = State(state.cwd, state.home)
    {"cmd": _cmd, "wsl": _wsl}.get(command.program.lower(), _powershell)(host, command, fresh)


def _powershell(host: Builder, command: Command, state: State) -> None:
    kind, index = _what_powershell_runs(command, state)
    rest = command.args[index:]
    if not rest or rest == ("-",):
        if command.stdin is None and not command.stage and not command.redirects and not rest:
            return
        text = command.stdin
    elif kind == "encodedcommand":
        text = _decoded(rest[0])
    elif kind == "file":
        # `pwsh x.ps1` is known for a run of the script, as `bash x.sh` is. A second command would count twice.
        if index < 3 and all(arg.startswith("-") for arg in command.args[:index]) and "\\" not in rest[0]:
            return
        text = "& " + " ".join("'" + arg.replace("'", "''") + "'" for arg in rest)
    else:
        text = rest[0] if kind == "commandwithargs" else " ".join(rest)
    block = host.nested(BlockKind.SHELL, command)
    if text is None:
        host.give_up(block)
        return
    with host.lend(PowerShellBuilder()) as guest:
        guest.source(text, block, state)
    if command.dynamic and kind != "file":
        host.give_up()


def _what_powershell_runs(command: Command, state: State) -> tuple[str, int]:
    """The option that says how to take the rest of the arguments, and where they start."""
    args, index = command.args, 0
    while index < len(args) and (option := _OPTION.fullmatch(args[index])):
        written = option[1].lower()
        named = (name for name, least in _VALUED.items() if name.startswith(written) and written.startswith(least))
        name = _SHORT.get(written) or next(named, "")
        if name in ("command", "commandwithargs", "file", "encodedcommand"):
            return name, index + 1
        if name == "workingdirectory":
            state.cwd = _folder(command, index + 1, state)
        index += 2 if name else 1
    is_file = command.program == "pwsh" or "".join(args[index : index + 1]).endswith(".ps1")
    return "file" if is_file and " " not in "".join(args[index : index + 1]) else "command", index


def _decoded(encoded: str) -> str | None:
    try:
        return base64.b64decode(encoded, validate=True).decode("utf-16-le")
    except ValueError:
        return None


def _cmd(host: Builder, command: Command, state: State) -> None:
    options = (_CMD_OPTION.fullmatch(arg) for arg in command.args)
    index = next((at for at, option in enumerate(options, 1) if option and option[1].lower() in "ck"), 0)
    if not index:
        if command.stage or command.stdin is not None:
            host.give_up()
        return
    rest = command.args[index:]
    text = rest[0] if len(rest) == 1 else " ".join(f'"{arg}"' if " " in arg else arg for arg in rest)
    if text.startswith('""') and text.endswith('"'):
        text = text[1:-1]
    block, scanner = host.nested(BlockKind.SHELL, command), cmd.Scanner()
    host.spend(len(text))
    try:
        program = scanner.scan(text)
    except ScanError:
        host.give_up(block)
        return
    with host.lend(Builder()) as guest:
        guest.program(program, block, state)
    host.unparsed |= not scanner.is_plain or "\\" in text
    if command.dynamic:
        host.give_up()


def _wsl(host: Builder, command: Command, state: State) -> None:
    args, index = command.args, 0
    state.home = "~"
    while index < len(args) and (args[index] in _WSL_VALUED or args[index] == "~"):
        if args[index] in ("--cd", "~"):
            state.cwd = "" if args[index] == "~" else _folder(command, index + 1, state)
        index += 1 if args[index] == "~" else 2
    is_direct = args[index : index + 1] in (("-e",), ("--exec",))
    if is_direct or args[index : index + 1] == ("--",):
        index += 1
    words = command.arg_words[index:]
    if not words or words[0].value.startswith("-"):
        if not words and (command.stage or command.stdin is not None):
            host.give_up()
        return
    # Without `--exec`, the words are joined into a line for the distribution's shell.
    pieces = (shlex.quote(w.value) if is_direct or len(w.value.split()) != 1 else w.value for w in words)
    text = " ".join(pieces)
    host.spend(len(text))
    with host.lend(Builder()) as guest:
        guest.source(text, host.nested(BlockKind.SHELL, command), state)
    if command.dynamic:
        host.give_up()


def _folder(command: Command, index: int, state: State) -> str:
    words = command.arg_words[index : index + 1]
    return resolve(words[0].value, state.cwd, state.home) if words and words[0].pattern is None else ""
