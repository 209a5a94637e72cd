"""Shell commands, parsed once for every feature."""

from __future__ import annotations

from extractors.events import Call, CallKind
from extractors.shell.builder import parse
from extractors.shell.effects import effects_of
from extractors.shell.model import Command, Script

__all__ = ["Command", "Script", "effects_of", "parse", "parse_call"]


def parse_call(call: Call) -> Script:
    if call.kind is not CallKind.SHELL:
        return Script()
    if call.dialect == "bash":
        return parse(call.target, call.cwd, guests=True)
    from extractors.shell.powershell import parse_powershell

    return parse_powershell(call.target, call.cwd)
