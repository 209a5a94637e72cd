"""The structure of a skeleton, from tree-sitter-bash. Few distinct skeletons occur, so their shapes are cached."""

from __future__ import annotations

from functools import cache, lru_cache
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from extractors.shell.model import BlockKind
from extractors.shell.words import MAX_DEPTH, ScanError

if TYPE_CHECKING:
    from collections.abc import Iterator

    from tree_sitter import Language, Node


class CompoundShape(NamedTuple):
    kind: str
    first: int
    last: int
    blocks: tuple[tuple[BlockKind, Shape], ...]


class PipelineShape(NamedTuple):
    stages: tuple[int | CompoundShape, ...]
    """A simple command is its index in the skeleton."""
    after: str


Shape = tuple[PipelineShape, ...]

_COMPOUNDS = {
    "subshell": "subshell",
    "compound_statement": "group",
    "if_statement": "if",
    "while_statement": "while",
    "for_statement": "for",
    "case_statement": "case",
    "function_definition": "function",
}
_BLOCK_AFTER = {
    "(": BlockKind.SUBSHELL,
    "{": BlockKind.GROUP,
    "if": BlockKind.CONDITION,
    "elif": BlockKind.CONDITION,
    "while": BlockKind.CONDITION,
    "until": BlockKind.CONDITION,
    "then": BlockKind.BRANCH,
    "else": BlockKind.BRANCH,
    "do": BlockKind.LOOP,
}
_TRANSPARENT = frozenset({"list", "pipeline", "elif_clause", "else_clause", "do_group"})


@cache
def _language() -> Language:
    import tree_sitter_bash
    from tree_sitter import Language

    return Language(tree_sitter_bash.language())


@lru_cache(maxsize=2048)
def shape_of(skeleton: tuple[str, ...]) -> Shape | None:
    """None for a syntax error."""
    if skeleton in (("c",), ("c", ";")):
        return (PipelineShape((0,), ""),)
    from tree_sitter import Parser

    root = Parser(_language()).parse(" ".join(skeleton).encode()).root_node
    if root.has_error:
        return None
    try:
        return _Reader(skeleton).sequence(list(_children(root)), 0)
    except ScanError:
        return None


def _children(node: Node) -> Iterator[Node]:
    """The children, with lists and clauses opened up. No recursion: a long `&&` chain is a deep tree."""
    stack = node.children[::-1]
    while stack:
        child = stack.pop()
        if child.type in _TRANSPARENT:
            stack.extend(child.children[::-1])
        else:
            yield child


class _Reader:
    def __init__(self, skeleton: tuple[str, ...]) -> None:
        offsets = list(accumulate((len(symbol) + 1 for symbol in skeleton), initial=0))
        self.starting = {offset: index for index, offset in enumerate(offsets)}

    def index(self, offset: int) -> int:
        if offset not in self.starting:
            raise ScanError
        return self.starting[offset]

    def sequence(self, nodes: list[Node], depth: int) -> Shape:
        pipelines: list[PipelineShape] = []
        stages: list[int | CompoundShape] = []
        for node in nodes:
            if node.type == "command":
                if node.end_byte - node.start_byte != 1:
                    raise ScanError
                stages.append(self.index(node.start_byte))
            elif node.type in _COMPOUNDS:
                stages.append(self.compound(node, depth + 1))
            elif node.type in ("&&", "||", ";", "&") and stages:
                pipelines.append(PipelineShape(tuple(stages), node.type))
                stages = []
            elif node.is_named:
                raise ScanError
        if stages:
            pipelines.append(PipelineShape(tuple(stages), ""))
        elif pipelines and pipelines[-1].after == ";":
            pipelines[-1] = PipelineShape(pipelines[-1].stages, "")
        return tuple(pipelines)

    def compound(self, node: Node, depth: int) -> CompoundShape:
        if depth > MAX_DEPTH:
            raise ScanError
        kind = _COMPOUNDS[node.type]
        parts: list[tuple[BlockKind, list[Node]]] = []
        if kind == "function":
            parts.append((BlockKind.FUNCTION, node.children[-1:]))
        else:
            for child in _children(node):
                if child.type == "case_item":
                    parts.append((BlockKind.BRANCH, list(_children(child))[2:]))
                elif child.type in _BLOCK_AFTER:
                    parts.append((_BLOCK_AFTER[child.type], []))
                elif parts:
                    parts[-1][1].append(child)
        blocks = tuple((block, self.sequence(nodes, depth)) for block, nodes in parts)
        return CompoundShape(kind, self.index(node.start_byte), self.index(node.end_byte + 1) - 1, blocks)
