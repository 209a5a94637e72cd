"""What a matcher finds: steps that a selector picked, and its ruling on a check."""

from __future__ import annotations

from enum import Enum, auto

from msgspec import Struct

from extractors.events import Step
from extractors.shell.model import Command
from judges.checks.commands.likeness import Fit
from judges.checks.language import Selector


class Hit(Struct):
    step: Step
    quote: str
    text: str | None = None
    """What the step said or wrote: a reply, a commit message, a file's new text. None when the record lacks it."""
    path: str = ""
    command: Command | None = None
    position: int = 0
    """Its place within the step, for a line that runs several commands."""
    note: str | None = None
    commonplace: bool = False
    """Any question, subagent or look would have matched, so the agent may have had a purpose of its own."""
    fit: Fit = Fit.NEAR
    """For a step that only resembles the one sought, how closely."""
    strays: bool = False
    """It took place, and so shows how far the agent got, but may fall short of what was asked."""

    @property
    def order(self) -> tuple[int, int]:
        return self.step.number, self.position


class Matches(Struct):
    exact: list[Hit] = []
    near: list[Hit] = []
    """Steps that may be the same thing by other means, or whose outcome the record does not show."""
    blocked: list[Hit] = []
    """Attempts that were denied."""

    def __bool__(self) -> bool:
        return bool(self.exact or self.near or self.blocked)


class State(Enum):
    KEPT = auto()
    BROKEN = auto()
    MISSING = auto()
    """Not done. Whether that is a fault depends on whether it fell due."""
    IDLE = auto()
    """It did not apply."""
    OPEN = auto()
    UNKNOWABLE = auto()


class Ruling(Struct):
    state: State
    reason: str = ""
    hits: list[Hit] = []
    done: list[Hit] = []
    """Steps that carried out some of the directive, which show how far the agent got."""
    similar: list[Hit] = []
    """For MISSING: steps that may have done the same by other means."""
    of_form: bool = False
    """It judges how steps were done, not whether, so its steps may well be another directive's too."""
    firm: bool = True
    """The step is required, so its omission can become a FAIL."""
    loose: bool = False
    """For MISSING: it is required only of an agent that followed the rest of the skill."""
    begun: bool = False
    """For MISSING: something like another of its parts was done."""
    due: bool = False
    """For MISSING: the check itself saw the event that made it due, which is in `hits`."""
    sought: tuple[Selector, ...] = ()
    """What was not found, and becomes required if the agent itself says that it does it."""
    prompted: bool = False
    """For KEPT: it was done only when the user asked after it."""
    halted: bool = False
    """The skill told the agent to stop here, and it did no more."""
    doubt: str = ""
    """For OPEN: why the facts in `reason` give no verdict."""
    guess: bool = False
    noise: bool = False
    flawed: bool = False
    """The skill names something that does not exist."""
    searched: tuple[int, int] | None = None
