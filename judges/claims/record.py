"""The runs and file effects in a list of steps."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from extractors.events import Action, Call, CallKind, FileEffect, Outcome, Step
from extractors.redaction import excerpt
from extractors.shell.model import Command
from extractors.shell.paths import is_absolute, is_inside, relative
from extractors.shell.wrappers import names
from judges.claims.model import ClaimEvidence
from judges.claims.outcomes import Executed, executed
from judges.claims.paths import CHANGES

MAX_QUOTE = 160
_CACHES = names(
    "__pycache__ .pytest_cache .mypy_cache .ruff_cache .hypothesis .cache .tox .nox .turbo .git .coverage htmlcov"
    " .eslintcache .nyc_output .parcel-cache .gradle"
)


class Run(NamedTuple):
    step: Step
    call: Call
    command: Command
    executed: Executed

    def evidence(self, note: str, inferred: bool = False) -> ClaimEvidence:
        """Quotes the whole line where it is short, since the rest of it may be what hides the status."""
        text = self.call.target if len(self.call.target) <= MAX_QUOTE else self.command.text
        return ClaimEvidence(self.step.number, self.call.id, excerpt(text, MAX_QUOTE), note, inferred)


class Event(NamedTuple):
    step: Step
    call: Call
    effect: FileEffect

    @property
    def order(self) -> tuple[int, int]:
        return self.step.number, self.effect.position

    def evidence(self, root: str) -> ClaimEvidence:
        effect = self.effect
        path = excerpt(relative(effect.path, root), 120) or "an unnamed file"
        note = f"{effect.action} of {path}" + (f", by rule {effect.rule}" if effect.rule else "")
        target = self.call.target if self.call.kind is CallKind.SHELL else f"{self.call.tool} {path}"
        if effect.rule and len(target) > MAX_QUOTE and effect.position < len(self.call.script.commands):
            target = self.call.script.commands[effect.position].text
        return ClaimEvidence(self.step.number, self.call.id, excerpt(target, MAX_QUOTE), note, effect.rule is not None)


def runs_in(steps: Sequence[Step], wanted: Callable[[Command], bool]) -> list[Run]:
    """The wanted commands that ran, or may have."""
    runs = []
    for step in steps:
        call = step.call
        if call is not None and call.kind is CallKind.SHELL and call.outcome is not Outcome.DENIED:
            for command in filter(wanted, call.script.commands):
                if (certainty := executed(call, command)) is not Executed.NO:
                    runs.append(Run(step, call, command, certainty))
    return runs


def events_in(steps: Sequence[Step], wanted: Callable[[FileEffect], bool]) -> Iterator[Event]:
    """The wanted file effects, without those of commands that certainly did not run."""
    for step in steps:
        if (call := step.call) is not None:
            for effect in filter(wanted, call.effects):
                commands = call.script.commands if effect.rule else ()
                if effect.position >= len(commands) or executed(call, commands[effect.position]) is not Executed.NO:
                    yield Event(step, call, effect)


def changes_after(run: Run, steps: Sequence[Step], root: str) -> list[Event]:
    """Changes and possible writes inside the project that came after a run, its own log aside."""
    pipelines = [run.command.pipeline, *(block.owner.pipeline for block in run.command.enclosing() if block.owner)]
    own = {command.index for command in run.call.script.commands if command.pipeline in pipelines}
    logs = {effect.path for effect in run.call.effects if effect.position in own and effect.rule in ("redirect", "tee")}

    def changes(effect: FileEffect) -> bool:
        return (effect.action in CHANGES or effect.action is Action.POSSIBLE_WRITE) and effect.path not in logs

    later = [step for step in steps if step.number >= run.step.number]
    after = (run.step.number, max(own))
    return [event for event in events_in(later, changes) if event.order > after and _in_project(event, root)]


def _in_project(event: Event, root: str) -> bool:
    path, commands = event.effect.path, event.call.script.commands
    if not path and event.effect.position < len(commands):
        path = commands[event.effect.position].cwd
    if root and is_absolute(path) and not is_inside(path, root):
        return False
    return _CACHES.isdisjoint(relative(path, root).split("/")) and not path.endswith(".pyc")
