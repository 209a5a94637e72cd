"""Whether a command ran and how it ended, by the rules that typed claims use."""

from __future__ import annotations

from extractors.events import Call
from extractors.shell.model import Command
from judges.claims.outcomes import Executed, Status, executed, outcome_of


def certainly_ran(call: Call, command: Command) -> bool:
    return executed(call, command) is Executed.CERTAIN


def succeeded(call: Call, command: Command) -> bool | None:
    status = outcome_of(call, command).status
    return None if status is Status.UNKNOWN else status is Status.SUCCEEDED
