"""Orders to stop when something fails. To ship the work all the same is the one breach that the record shows."""

from __future__ import annotations

from msgspec.structs import replace

from judges.checks.compiler.cues import cue
from judges.checks.compiler.demands import is_gate
from judges.checks.compiler.wording import Wording
from judges.checks.language import (
    Check,
    NotWhileFailing,
    Open,
    Performed,
    Ran,
    Selector,
    Trigger,
    Unclear,
    When,
    all_of,
    either,
    options_of,
)

_SHIPS = either([Performed(name) for name in ("commit", "push", "pull-request", "tag")])


def halt_check(trigger: Trigger, wording: Wording) -> Check | None:
    """For "if the tests fail, stop". Whether an agent that shipped nothing did stop is for the judge."""
    if not isinstance(trigger, Unclear) or not isinstance(trigger.requires, Selector) or trigger.exception:
        return None
    if not any(cue("orders-stop", clause.text) for clause in wording.clauses if not clause.negative):
        return None
    if cue("some-failures", trigger.words) or cue("hedge", wording.main):
        return None
    failures = list(options_of(trigger.requires))
    gates: list[Selector] = [
        replace(each, outcome="any")
        for each in failures
        if isinstance(each, Ran | Performed) and each.outcome == "failed"
    ]
    # A look-up that fails is often tried another way, whereas a failed check stands until it is run again.
    if len(gates) < len(failures) or not all(map(is_gate, gates)):
        return None
    return When(replace(trigger, shown_by=trigger.requires), all_of([NotWhileFailing(_SHIPS, either(gates)), Open()]))
