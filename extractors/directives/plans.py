"""The parts of a plan that give a task by its files alone, with no order that grammar could find."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from extractors.directives.cues import pattern
from extractors.directives.draft import Draft
from extractors.directives.layout import opening_text
from extractors.directives.outline import Node, Shape
from extractors.directives.prose import one_line, plain, tidy
from extractors.directives.scope import Scope
from extractors.directives.tables import row_text

_FILES = r"(?i)\W*(?:files?(?: to (?:create|modify|change|edit|touch)| changed)?|create|modify|delete)[\s*]*[:：][\s*]*"
_TASK_COLUMN = r"tasks?|work|changes?|action"


def with_tasks(root: Node, drafts: list[Draft], language: str) -> list[Draft]:
    covered = {line for draft in drafts for line in range(draft.lines[0], draft.lines[1] + 1)}
    return drafts + [draft for draft in _tasks(root.children, Scope(language)) if draft.lines[0] not in covered]


def _tasks(nodes: Sequence[Node], scope: Scope) -> Iterator[Draft]:
    label = ""
    for node in nodes:
        if node.shape is Shape.SECTION:
            yield from _tasks(node.children, scope._replace(headings=(*scope.headings, one_line(node.text))))
        elif node.shape is Shape.TABLE and node.children:
            yield from _rows(node, scope)
        elif node.shape is Shape.PARAGRAPH and pattern(_FILES + "`").match(node.text):
            yield Draft(tidy(node.text), (node.first, node.last), scope, one_line(node.text))
        elif node.shape is Shape.LIST and pattern(_FILES).fullmatch(label):
            inner = scope._replace(lead_ins=(label,))
            texts = ((item, opening_text(item)) for item in node.children)
            yield from (
                Draft(tidy(text), (item.first, item.first), inner, one_line(text))
                for item, text in texts
                if "`" in text
            )
        else:
            yield from _tasks(node.children, scope)
        label = node.text if node.shape is Shape.PARAGRAPH else ""


def _rows(table: Node, scope: Scope) -> Iterator[Draft]:
    titles = [plain(cell) for cell in table.children[0].cells]
    task = next((title for title in titles if pattern(_TASK_COLUMN).fullmatch(title)), None)
    for row in table.children[1:] if task else ():
        cells = dict(zip(titles, row.cells, strict=False))
        files = next((cell for title, cell in cells.items() if title in ("file", "files") and "`" in cell), "")
        if text := cells.get(task or ""):
            yield Draft(tidy(f"{text}: {files}" if files else text), (row.first, row.first), scope, row_text(row))
