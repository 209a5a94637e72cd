"""What `echo`, `printf` and `cat` print, where the command line alone shows it."""

from __future__ import annotations

import re

from extractors.shell.model import Command
from extractors.shell.words import unescape

MAX_PRINTED = 1_000_000


def printed_by(command: Command) -> str | None:
    """The command's standard output. An expansion of unknown value stays as written."""
    args = command.args
    if command.program == "echo":
        flags = ""
        while args and args[0] in ("-n", "-e", "-E", "-ne", "-en"):
            flags, args = flags + args[0], args[1:]
        text = " ".join(args) + ("" if "n" in flags else "\n")
        return unescape(text) if "e" in flags else text
    if command.program == "printf":
        return _printf(args[1:] if args[:1] == ("--",) else args)
    if command.program == "tee" or (command.program == "cat" and args in ((), ("-",))):
        return command.stdin
    return None


def _printf(args: tuple[str, ...]) -> str | None:
    if not args or args[0] == "-v" or len(args) * len(args[0]) > MAX_PRINTED:
        return None
    template, values = unescape(args[0]), list(args[:0:-1])
    if re.search(r"%[^sd]", template.replace("%%", "")):
        return None

    def fill(match: re.Match[str]) -> str:
        return "%" if match[0] == "%%" else values.pop() if values else ""

    printed = []
    while True:
        remaining = len(values)
        printed.append(re.sub(r"%[%sd]", fill, template))
        if len(values) in (0, remaining):
            return "".join(printed)
