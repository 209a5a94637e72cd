"""A text that binds an agent, and the stretch of a session that it binds."""

from __future__ import annotations

from typing import Literal

from msgspec import Struct

from extractors.events import MAIN, Session, Step

Source = Literal["skill", "reference", "agent", "instructions", "workflow", "plan"]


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
    """Where the body first names it, from 1."""
    read_at: int | None = None
    """The step that read it."""
    activation: Activation | None = None
    """Its own rules, if it is Markdown written for this agent and the record holds its text."""


def bare_name(name: str) -> str:
    """A skill's name without its plugin, for comparing."""
    return name.rpartition(":")[2].lower()
