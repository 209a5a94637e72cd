"""A directive while its surroundings are still being read."""

from __future__ import annotations

from msgspec import Struct

from extractors.directives.model import CodeBlock
from extractors.directives.scope import Scope


class Draft(Struct):
    text: str
    lines: tuple[int, int]
    scope: Scope
    paragraph: str
    negative: bool = False
    condition: str | None = None
    verb: str = ""
    is_title: bool = False
    """It only names a step, and gives way to any directive that spells the step out."""
    blocks: list[CodeBlock] = []
    items: list[str] = []

    def reach(self, last: int) -> None:
        self.lines = (self.lines[0], max(self.lines[1], last))
