"""Lays out lines for a terminal or a pipe. Whatever it is given stays text."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import zip_longest

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

Part = str | Text | tuple[str, str]
"""Plain text, or text and its style."""

GLUE = "\ue000"
"""A space at which no line breaks. rich would break at U+00A0."""

_WIDEST = 120
_NARROWEST_SIDE_BY_SIDE = 72
_NARROWEST_TEXT = 12
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]+")
_ASCII = str.maketrans({"│": "|", "─": "-", "·": "-", "–": "-", "…": "~", "“": '"', "”": '"', "→": ">", "×": "x"})


def text_of(*parts: Part) -> Text:
    text = Text()
    for part in parts:
        if isinstance(part, Text):
            text.append_text(part)
        else:
            words, style = (part, "") if isinstance(part, str) else part
            text.append(_UNPRINTABLE.sub(" ", words), style)
    return text


class Page:
    def __init__(self, console: Console) -> None:
        self._console = console
        self._lines: list[Text] = []
        self.width = min(console.width, _WIDEST)

    def gap(self) -> None:
        if self._lines and self._lines[-1].plain:
            self._lines.append(Text())

    def heading(self, title: str, *details: Part) -> None:
        self.gap()
        text = text_of((title, "bold"), *(["  ", *details] if details else []))
        room = self.width - text.cell_len - 1
        self.line(text, (" " + "─" * room if room > 2 else "", "dim"))

    def line(self, *parts: Part, label: Part = "", indent: int = 0, limit: int | None = None) -> None:
        """Wrapped to hang beside its label, and cut after `limit` lines."""
        lead = text_of(" " * indent, label)
        for index, line in enumerate(self._wrap(text_of(*parts), self.width - lead.cell_len, limit)):
            self._add(text_of(" " * lead.cell_len if index else lead, line))

    def command(self, label: str, command: str) -> None:
        """Never wrapped, so that it can be copied."""
        self._add(text_of((label, "dim"), (command, "cyan")))

    def beside(self, left: Sequence[Text], right: Sequence[Text], indent: int, limit: int | None) -> None:
        """Two columns of paragraphs, or one above the other where there is no room."""
        if self.width < _NARROWEST_SIDE_BY_SIDE or not right:
            for paragraphs, label in ((left, ""), (right, "│ ")):
                for paragraph in paragraphs:
                    self.line(paragraph, label=(label, "dim"), indent=indent, limit=limit)
            return
        width = (self.width - indent - 3) // 2
        columns = ([line for each in side for line in self._wrap(each, width, limit)] for side in (left, right))
        for first, second in zip_longest(*columns, fillvalue=Text()):
            self._add(text_of(" " * indent, first, " " * (width - first.cell_len), (" │ ", "dim"), second))

    def table(self, header: Sequence[str], rows: Sequence[Sequence[Part]], left: int = 1, indent: int = 0) -> None:
        """The first `left` columns are aligned left, and the last of those gives way when the table is too wide."""
        cells = [[text_of((title, "dim")) for title in header], *([text_of(cell) for cell in row] for row in rows)]
        widths = [max(row[column].cell_len for row in cells) for column in range(len(header))]
        excess = indent + sum(widths) + 2 * (len(widths) - 1) - self.width
        if excess > 0:
            widths[left - 1] = max(widths[left - 1] - excess, min(widths[left - 1], _NARROWEST_TEXT))
        for row in cells:
            for column, (cell, width) in enumerate(zip(row, widths, strict=True)):
                cell.truncate(width, overflow="ellipsis")
                cell.align("left" if column < left else "right", width)
            self._add(text_of(" " * indent, Text("  ").join(row)))

    def show(self) -> None:
        text = Text("\n").join(self._lines)
        text.rstrip()
        text.plain = text.plain.replace(GLUE, " ")
        if self._console.options.ascii_only:
            text.plain = text.plain.translate(_ASCII)
        self._console.print(text, soft_wrap=True)

    def _add(self, line: Text) -> None:
        line.rstrip()
        self._lines.append(line)

    def _wrap(self, text: Text, width: int, limit: int | None) -> list[Text]:
        width = max(width, _NARROWEST_TEXT)
        if cell_len(text.plain) <= width:
            return [text]
        if limit == 1:
            text = text[: width * 2]
            text.truncate(width, overflow="ellipsis")
            return [text]
        lines = list((text[: width * (limit + 1)] if limit else text).wrap(self._console, width, overflow="fold"))
        for line in lines:
            line.rstrip()
        if limit and len(lines) > limit:
            del lines[limit:]
            lines[-1].truncate(width - 1)
            lines[-1].append("…")
        return lines
