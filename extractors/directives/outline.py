"""Markdown as a tree of sections and blocks, each with its source lines."""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum, auto
from functools import cache
from typing import TYPE_CHECKING

from msgspec import Struct

from extractors.lazy import lazy_pattern

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock
    from markdown_it.token import Token

MAX_DEPTH = 24

_TAG = lazy_pattern(r"<(/?)([A-Za-z][\w:-]*)((?:\s[^<>]*)?)>")
_FENCE = lazy_pattern(r"(\s*)(`{3,})\s*([^`\s]*)[^`]*$")
_ATTRIBUTE = lazy_pattern(r"""\b(name|title|if|when|condition|n|number)=["']([^"']*)["']""")
_LAYOUT_TAGS = frozenset({"details", "summary", "div", "p", "br", "img", "center", "span", "a", "hr", "b", "sub"})


class Shape(Enum):
    SECTION = auto()
    PARAGRAPH = auto()
    LIST = auto()
    ITEM = auto()
    FENCE = auto()
    TABLE = auto()
    ROW = auto()
    QUOTE = auto()
    RULE = auto()
    TAG = auto()


class Node(Struct):
    shape: Shape
    first: int
    last: int
    text: str = ""
    """A section's title, a paragraph with its line breaks, or a fence's content."""
    children: list[Node] = []
    number: int | None = None
    """A heading's level (None for a tag), or an ordered item's number."""
    info: str = ""
    """A fence's language, or a tag's name."""
    cells: list[str] = []


def outline(lines: list[str], offset: int = 0) -> Node:
    """The root section of these lines, the first of which is line `offset + 1`."""
    tokens = _parser().parse("\n".join(_nest_fences(lines)) + "\n")
    return _sections(_blocks(iter(tokens), offset))


@cache
def _parser() -> MarkdownIt:
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"html": False, "maxNesting": MAX_DEPTH}).enable("table")
    # Indented text is nearly always prose inside a tag or a sloppy list, so it is not read as code.
    parser.disable(["code", "reference", "inline", "text_join"])
    parser.block.ruler.before("table", "markup", _markup, {"alt": ["paragraph", "blockquote", "list"]})
    return parser


def _markup(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """A comment, or a tag alone on its line. Markdown's own HTML rule would swallow the text inside the tag."""
    start = state.bMarks[line] + state.tShift[line]
    if state.src[start : start + 1] != "<":
        return False
    text = state.src[start : state.eMarks[line]].rstrip()
    last = line
    if text.startswith("<!--"):
        while last < end and "-->" not in state.src[state.bMarks[last] : state.eMarks[last]]:
            last += 1
            if last - line > 200:
                return False
        if last == end or not state.src[state.bMarks[last] : state.eMarks[last]].rstrip().endswith("-->"):
            return False
    elif not _TAG.fullmatch(text):
        return False
    if not silent:
        state.line = last + 1
        if not text.startswith("<!--"):
            token = state.push("tag", "", 0)
            token.content, token.map = text, [line, line + 1]
    return True


def _nest_fences(lines: list[str]) -> list[str]:
    """Lengthen the fence of a Markdown template that holds fences of its own length, as its author meant."""
    lines = list(lines)
    opened: list[tuple[int, str, str]] = []
    nested = False
    for number, line in enumerate(lines):
        if "```" not in line or not (match := _FENCE.match(line)):
            continue
        ticks, language = match[2], match[3].lower()
        if not opened:
            opened, nested = [(number, ticks, language)], False
        elif len(ticks) < len(opened[0][1]):
            continue
        elif language:
            if len(opened) == 1 and opened[0][2] in ("markdown", "md"):
                opened.append((number, ticks, language))
                nested = True
        else:
            start = opened.pop()[0]
            if nested and not opened:
                for edge in (start, number):
                    lines[edge] = lines[edge].replace("```", "`" * 9, 1)
    return lines


_CONTAINERS = {
    "bullet_list_open": Shape.LIST,
    "ordered_list_open": Shape.LIST,
    "list_item_open": Shape.ITEM,
    "blockquote_open": Shape.QUOTE,
    "table_open": Shape.TABLE,
}


def _blocks(tokens: Iterator[Token], offset: int) -> list[Node]:
    nodes: list[Node] = []
    for token in tokens:
        if token.type in ("thead_open", "thead_close", "tbody_open", "tbody_close"):
            continue
        if token.nesting < 0:
            break
        begin, end = token.map or (0, 1)
        node = Node(Shape.RULE, begin + 1 + offset, end + offset)
        if token.type in _CONTAINERS:
            node.shape, node.children = _CONTAINERS[token.type], _blocks(tokens, offset)
            node.last = node.children[-1].last if node.children else node.first
            if token.type == "ordered_list_open":
                for number, item in enumerate(node.children, int(token.attrs.get("start", 1))):
                    item.number = number
        elif token.type == "tr_open":
            node.shape, node.cells = Shape.ROW, _inline(tokens, "tr_close")
        elif token.type == "paragraph_open":
            node.shape, node.text = Shape.PARAGRAPH, "".join(_inline(tokens, "paragraph_close"))
        elif token.type == "heading_open":
            node.text = "".join(_inline(tokens, "heading_close"))
            if token.markup == "-" and ("\n" in node.text or node.text.endswith((".", "。", ":", "*", "`"))):
                node.shape, node.last = Shape.PARAGRAPH, node.last - 1  # text with a rule right beneath it
            else:
                node.shape, node.number = Shape.SECTION, int(token.tag[1])
        elif token.type == "fence":
            node.shape, node.text = Shape.FENCE, token.content.removesuffix("\n")
            node.info = next(iter(token.info.lower().split()), "")
        elif token.type == "tag":
            node.shape, node.text = Shape.TAG, token.content
        if not (node.shape is Shape.FENCE and nodes and _adopts(nodes[-1], node)):
            nodes.append(node)
    return nodes


def _adopts(before: Node, fence: Node) -> bool:
    """Give a fence to the list item that introduces it, though its author did not indent it."""
    if before.shape is not Shape.LIST or not before.children or not before.children[-1].children:
        return False
    item = before.children[-1]
    last = item.children[-1]
    if not _adopts(last, fence):
        announces = last.text.rstrip("*").endswith((":", "："))
        continues = item.number is not None and fence.first == last.last + 1
        if last.shape is not Shape.PARAGRAPH or not (announces or continues):
            return False
        item.children.append(fence)
    before.last = item.last = fence.last
    return True


def _inline(tokens: Iterator[Token], closer: str) -> list[str]:
    texts = []
    for token in tokens:
        if token.type == closer:
            break
        if token.type == "inline":
            texts.append(token.content)
    return texts


def _sections(blocks: list[Node]) -> Node:
    """Put each block under its heading or tag. A tag that is never closed ends at the next tag or heading."""
    closed = {block.text[2:-1].strip() for block in blocks if block.shape is Shape.TAG and block.text[1] == "/"}
    stack = [Node(Shape.SECTION, 0, 0, number=0)]
    for block in blocks:
        if block.shape is Shape.TAG and (match := _TAG.fullmatch(block.text)):
            name = match[2]
            if name.lower() in _LAYOUT_TAGS or match[3].endswith("/"):
                continue
            if match[1]:
                depth = next((n for n in range(len(stack) - 1, 0, -1) if stack[n].info == name), len(stack))
                del stack[depth:]
                continue
            block.shape, block.info, block.text = Shape.SECTION, name, _tag_title(name, match[3])
        if block.shape is Shape.SECTION:
            while len(stack) >= MAX_DEPTH or _ends(stack[-1], block, closed):
                stack.pop()
        stack[-1].children.append(block)
        for section in stack:
            section.last = block.last
        if block.shape is Shape.SECTION:
            stack.append(block)
    return stack[0]


def _ends(current: Node, following: Node, closed: set[str]) -> bool:
    if current.number is None:
        return current.info not in closed
    return following.number is not None and current.number >= following.number


def _tag_title(name: str, attributes: str) -> str:
    values = [
        f"if {value}" if key in ("if", "when", "condition") else value for key, value in _ATTRIBUTE.findall(attributes)
    ]
    return " ".join([name, *values]).replace("_", " ")
