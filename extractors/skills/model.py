"""A text that binds an agent, and the stretch of a session that it binds."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from extractors.events import MAIN, Session, Step

Source = Literal["skill", "reference", "agent", "instructions", "workflow", "plan"]


@dataclass(slots=True)
class Activation:
    name: str
    body: str
    """As delivered, without wrappers. Empty when the record lacks it."""
    session: Session = field(repr=False)
    source: Source = "skill"
    how: str = "tool"
    """A `Load.how`, or `read` (a file read), `record` or `disk`."""
    agent: str = MAIN
    load_step: int = 0
    """0 for a text that binds from the start."""
    steps: list[Step] = field(default_factory=list, repr=False)
    """Every step in scope after the load, with those of the subagents that it started."""
    sure_until: int = 0
    """The last step that is certainly this activation's work; later steps are in scope by a guess."""
    directory: str = ""
    arguments: str = ""
    partial: bool = False
    parent: str | None = None
    """For a reference file, the skill that sent the agent to it."""
    lost_at: int | None = None
    """The compaction after which the text was no longer in the agent's context."""
    notes: list[str] = field(default_factory=list)
