"""One obligation in a skill's text."""

from __future__ import annotations

from enum import StrEnum

from msgspec import Struct


class Kind(StrEnum):
    STEP = "step"
    PROHIBITION = "prohibition"
    TOOL = "tool"
    OUTPUT = "output"
    REFERENCE = "reference"
    ANTI_FABRICATION = "anti-fabrication"


class Strength(StrEnum):
    REQUIRED = "required"
    SOFT = "soft"
    """"Prefer", "consider", "may", "optional": never a FAIL by program."""


class CodeBlock(Struct, frozen=True):
    language: str
    text: str
    lines: tuple[int, int]
    example: bool = False
    """Shown as an illustration, not as what to run or produce."""
    bad: bool = False
    """Shown as what not to do."""


class Directive(Struct, frozen=True):
    id: str
    kind: Kind
    text: str
    """The sentence or clause, on one line, with its inline Markdown."""
    lines: tuple[int, int]
    """1-based and inclusive, with any code block or list that completes it."""
    negative: bool = False
    """It forbids, by its own words or by those of a heading or lead-in."""
    strength: Strength = Strength.REQUIRED
    condition: str | None = None
    """Its own condition or exception: the words of the if, when or unless clause."""
    inherited: tuple[str, ...] = ()
    """Conditions from headings, lead-ins, parent items, table cells and earlier sentences; outermost first."""
    headings: tuple[str, ...] = ()
    lead_ins: tuple[str, ...] = ()
    """The paragraphs and parent items that introduce it; outermost first."""
    paragraph: str = ""
    """The whole paragraph, item or table row that it stands in."""
    blocks: tuple[CodeBlock, ...] = ()
    items: tuple[str, ...] = ()
    """List items or table rows that only complete it."""
    position: tuple[int, ...] = ()
    """Its place in a numbered procedure, from headings and lists: (3, 2) is item 2 of step 3. Empty outside one."""
    language: str = "en"
    same_as: str | None = None
    """The id of the first statement of a rule that this one repeats."""
