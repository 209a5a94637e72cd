"""Whether a command ran and how it ended, by the rules that typed claims use."""

from __future__ import annotations

from extractors.events import Call
from extractors.lazy import lazy_pattern
from extractors.shell.model import Command
from judges.claims.outcomes import Executed, Status, executed, outcome_of

_TROUBLE = lazy_pattern(r"(?m)^(?:\[ERROR\]|[Ee]rror: \D|fatal: |Diff in )")


def certainly_ran(call: Call, command: Command) -> bool:
    return executed(call, command) is Executed.CERTAIN


def succeeded(call: Call, command: Command) -> bool | None:
    status = outcome_of(call, command).status
    return None if status is Status.UNKNOWN else status is Status.SUCCEEDED


def seems_to_have_failed(call: Call, command: Command) -> bool:
    """Behind a pipe or a fallback, only the output shows it."""
    result = succeeded(call, command)
    if result is not None:
        return not result
    ending = call.output[-2000:]
    return f"{command.program}: command not found" in ending or _TROUBLE.search(ending) is not None
