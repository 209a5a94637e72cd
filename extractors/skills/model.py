"""A text that binds an agent, and the stretch of a session that it binds."""

from __future__ import annotations

from typing import Literal

from msgspec import Struct

from extractors.events import MAIN, Session, Step

Source = Literal["skill", "reference", "agent", "instructions", "workflow", "plan"]


class Sender(Struct, frozen=True):
    """A text that sends the agent to a reference file."""

    name: str
    body: str
    lines: tuple[int, ...]
    """Those that name the file or limit it, from 1."""
    arguments: str = ""


class Terms(Struct):
    """How far a reference file binds one reader."""

    doubt: str = ""
    """Why no FAIL under it can stand."""
    foreign: bool = False
    """The text, or any part of it, may not be rules for its reader at all, so neither can a PASS."""
    guess: bool = False
    """A FAIL rests on a guess about its scope or its boundaries."""
    one_part: bool = False
    """It belongs to one step or section of the skill."""
    arrived: bool = True
    """The agent had reached that step when it read the file."""
    stays: bool = True
    """No step follows that one."""
    left_at: int | None = None
    """Where the agent turned to a later step's file."""
    sound_lines: int | None = None
    """How many lines of the body have all their context; None for all."""
    shown_at: list[int] = []
    """For a text read in several calls, the step that first showed each line."""
    earlier: list[Step] = []
    """The reader's steps within the skill's scope, before the read."""
    others: tuple[tuple[str, Source], ...] = ()
    """The skill's text, and those of the other files that this agent read."""
    senders: tuple[Sender, ...] = ()
    """The skill, then each file that led on to this one."""


class Activation(Struct):
    name: str
    body: str
    """As delivered, without wrappers. Empty when the record lacks it."""
    session: Session
    source: Source = "skill"
    how: str = "tool"
    """A `Load.how`, or `read` (a file read), `record` or `disk`."""
    agent: str = MAIN
    load_step: int = 0
    """0 for a text that binds from the start."""
    steps: list[Step] = []
    """Every step in scope after the load, with those of the subagents that it started."""
    sure_until: int = 0
    """The last step that is certainly this activation's work; later steps are in scope by a guess."""
    directory: str = ""
    arguments: str = ""
    arguments_inline: bool = False
    """The arguments may have been written into the body, in place of its placeholders."""
    allowed_tools: tuple[str, ...] = ()
    partial: bool = False
    parent: str | None = None
    """For a reference file, the skill that sent the agent to it."""
    lost_at: int | None = None
    """The compaction after which the text was no longer in the agent's context."""
    notes: list[str] = []
    terms: Terms | None = None
    """For a reference file, the limits on it."""
    entrusted: bool = False
    """The skill tells the agent, with no condition and no doubt, to follow this reference file as its procedure."""


class FailedLoad(Struct, frozen=True):
    name: str
    step: int
    agent: str
    reason: str


class Reference(Struct):
    """A side file that a skill sends the agent to."""

    path: str
    """Relative to the skill's folder."""
    line: int
    """Where the body first names it, or the file that leads to it, from 1."""
    read_at: int | None = None
    """The step that read it, or may have."""
    activations: list[Activation] = []
    """Its own rules for each agent that read it, if it is Markdown written for them and the record holds its text."""
    uncertain: bool = False
    """The record does not settle whether it was read."""
    note: str = ""
    """Why a file that was read is not audited."""

    @property
    def activation(self) -> Activation | None:
        return self.activations[0] if self.activations else None


def bare_name(name: str) -> str:
    """A skill's name without its plugin, for comparing."""
    return name.rpartition(":")[2].lower()
