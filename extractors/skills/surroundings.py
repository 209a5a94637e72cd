"""The Markdown around one line of a text: its block, what introduces it, and its headings."""

from __future__ import annotations

from bisect import bisect_right
from functools import lru_cache

from msgspec import Struct

from extractors.lazy import lazy_pattern
from extractors.skills.cues import cue
from extractors.skills.mentions import fence_after

_HEADING = lazy_pattern(r"(#{1,6}) +|\*\*(?=[^*]{1,80}\*\*$)")
_MARKER = lazy_pattern(r"(?:[-*+]|(\d{1,3})[.)]) +(?:\[[ xX]\] +)?")
_SENTENCE_END = lazy_pattern(r"(?<=[.!?;])(?<!e\.g\.)(?<!i\.e\.)\s+|(?<=[。！？；])")
_LONGEST = 4000
_BOLD_LEVEL = 7


class Block(Struct, eq=False):
    """A heading, paragraph, list item, table row or line of code."""

    kind: str
    line: int
    text: str
    depth: int = 0
    """A heading's level, or an item's indent."""
    numbered: bool = False
    parent: Block | None = None
    """The item, lead-in or heading that it stands under."""

    @property
    def above(self) -> list[Block]:
        """Innermost first."""
        found: list[Block] = []
        block = self.parent
        while block is not None and len(found) < 20:
            found.append(block)
            block = block.parent
        return found


def block_at(blocks: list[Block], line: int) -> Block:
    return blocks[max(bisect_right(blocks, line, key=lambda block: block.line) - 1, 0)]


def sentences_of(text: str) -> list[str]:
    return _SENTENCE_END.split(text)


@lru_cache(maxsize=64)
def blocks_of(body: str) -> list[Block]:
    """In order. A text's title is nobody's parent."""
    blocks: list[Block] = []
    open_: list[Block] = []
    fence, runs_on = "", False
    for number, line in enumerate(body.split("\n"), 1):
        was_fenced, fence = bool(fence), fence_after(line, fence)
        text = line.strip().lstrip("> ")
        if not text:
            runs_on = False
            continue
        block = _block(text, number, len(line) - len(line.lstrip()), was_fenced or bool(fence))
        if runs_on and block.kind == "paragraph":
            blocks[-1].text = f"{blocks[-1].text} {text}"[:_LONGEST]
            continue
        while open_ and not _holds(open_[-1], block):
            open_.pop()
        block.parent = open_[-1] if open_ else None
        is_title = not blocks and block.kind == "heading" and block.depth == 1
        if not is_title and block.kind not in ("row", "code"):
            open_.append(block)
        blocks.append(block)
        runs_on = block.kind in ("paragraph", "item")
    return blocks


def _block(text: str, line: int, indent: int, fenced: bool) -> Block:
    text = text[:_LONGEST]
    if fenced or text.startswith("|"):
        return Block("code" if fenced else "row", line, text, indent)
    if (heading := _HEADING.match(text)) and (heading[1] or not ("." in text[4:] or indent)):
        title = text[heading.end() :].strip("* ")
        return Block("heading", line, title, len(heading[1] or "") or _BOLD_LEVEL, bool(cue("numbered").match(title)))
    if marker := _MARKER.match(text):
        return Block("item", line, text[marker.end() :], indent, bool(marker[1]))
    return Block("paragraph", line, text, indent, bool(cue("numbered").match(text.lstrip("*"))))


def _holds(outer: Block, inner: Block) -> bool:
    if inner.kind == "heading":
        return outer.kind == "heading" and outer.depth < inner.depth
    if outer.kind == "item":
        return inner.depth > outer.depth
    if outer.kind == "paragraph":
        introduces = inner.kind != "paragraph" and outer.text.rstrip("* ").endswith((":", "："))
        return inner.depth >= outer.depth and (introduces or (outer.numbered and not inner.numbered))
    return True
