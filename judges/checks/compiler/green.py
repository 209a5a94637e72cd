"""Rules that a gate must be green, or must not be left out."""

from __future__ import annotations

from msgspec.structs import replace

from judges.checks.commands.activities import GATES
from judges.checks.compiler.context import Context
from judges.checks.compiler.cues import cue, split_at
from judges.checks.compiler.scripts import ran, steps_in
from judges.checks.compiler.spans import is_command
from judges.checks.compiler.wording import Wording
from judges.checks.language import (
    After,
    Before,
    Check,
    Did,
    NotWhileFailing,
    Performed,
    Ran,
    When,
    Wrote,
    all_of,
    either,
    lenient,
)

_EDIT = Wrote(code_only=True)


def green_check(wording: Wording, context: Context) -> Check | None:
    match = cue("green:*", wording.text)
    parts = [group for group in match.groups() if group] if match else []
    gates = _gates(parts[-1], wording, context) if parts else []
    if not gates:
        return None
    if cue("green:kept", wording.text):
        # Whether it was due takes judgment.
        return lenient(all_of([Did(gate) for gate in gates]))
    if cue("green:then", wording.text):
        return NotWhileFailing(Performed("push" if cue("strictly:push", parts[0]) else "commit"), either([*gates]))
    # The rule does not say when, so a red run on the way breaks nothing.
    passes = [replace(Performed("all-tests") if gate == Performed("test") else gate, outcome="ok") for gate in gates]
    return lenient(all_of([check for each in passes for check in (Did(each), When(_EDIT, After(each, _EDIT)))]))


def only_if_green(wording: Wording, context: Context) -> Check | None:
    """ "Only if the tests pass, run `x`" bans it on red, and is kept by doing it on green."""
    match = cue("only-if-green", wording.text)
    gates = _gates(match[1], wording, context) if match else []
    if match is None or not gates:
        return None
    act = ran(wording.unmask(match[2])) if match[2] else Performed(match[3].lower())
    if act is None:
        return None
    wording.framed = {wording.condition or "", wording.directive.text}
    held = NotWhileFailing(act, either([*gates]))
    # Another step may ask for the same act on red: a checkpoint, or a failing test.
    name = wording.unmask(match[2] or match[3]).lower()
    is_shared = sum(name in each.text.lower() and not each.negative for each in context.directives) > 1
    orders = (lenient(Before(gate, act)) for gate in gates)
    return all_of([lenient(held) if is_shared else held, *orders, lenient(Did(act))])


def _gates(listed: str, wording: Wording, context: Context) -> list[Ran | Performed]:
    """Empty unless every item is understood."""
    gates: list[Ran | Performed] = []
    for item in split_at("list-break", listed):
        commands = [span for span in wording.spans(item) if is_command(span, context.programs, told_to_run=True)]
        runs = [each[0] for span in commands for each in steps_in(span).required if isinstance(each[0], Ran)]
        named = [Performed(name) for name in sorted(GATES) if cue(f"gate:{name}", item.strip())]
        if not runs and not named:
            return []
        gates += runs or named
    return gates
