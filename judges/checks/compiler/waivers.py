"""Lines, anywhere in a skill, that let the agent leave out a numbered step in some case."""

from __future__ import annotations

from extractors.directives.model import Directive
from extractors.directives.scope import step_number
from extractors.lazy import lazy_pattern
from judges.checks.compiler.cues import captured, cue
from judges.checks.compiler.routes import Position, bypassed, bypassed_in_table, numbered
from judges.checks.patterns import stems
from judges.checks.procedure import NUMBERED

_MARKS = ("kip", "mit ", "跳过", "省略", "スキップ")
_TITLE_LENGTH = 60
_SOFT_BREAK = lazy_pattern(r"\n(?<=[^\n|]\n)[ \t]*+(?![|#>\n]|```|[-*+] |\d+[.)] )")
_NUMBERS_STEPS = lazy_pattern(r"(?i)(?:step|phase|stage|步[骤驟]|[阶階]段|第|ステップ|手順|フェーズ)s? ?\d")
_SENTENCE_END = lazy_pattern(r"(?<!\d)\. |\. (?!\d)|[。;；]")
_ITEM = lazy_pattern(r"\**(\d{1,2})[.)]")


class Waivers:
    def __init__(self, body: str) -> None:
        self._positions: set[Position] = set()
        self._commands: set[str] = set()
        self._names: set[frozenset[str]] = set()
        header: list[str] = []
        section: int | None = None
        within: int | None = None
        for line in _SOFT_BREAK.sub(" ", body).split("\n"):
            if line.startswith("#"):
                number = step_number(line.lstrip("# "))[0][:1]
                within = section = number[0] if number else section if line.startswith("####") else None
            elif section is None and line[:1].strip():
                within = int(item[1]) if (item := _ITEM.match(line)) else None
            if "`--" not in line and _NUMBERS_STEPS.search(line):
                in_a_case = cue("names-case", line) is not None or cue("labels-case", line) is not None
                for sentence in _SENTENCE_END.split(line):
                    self._positions |= bypassed(sentence, within, in_a_case)
            is_row = line.lstrip().startswith("|")
            cells = [cell.strip(" *") for cell in line.strip().strip("|").split("|")] if is_row else []
            header = (header or cells) if is_row else []
            # What a flag switches off is still due without the flag, and the matcher looks for flags.
            if (cells is not header if is_row else any(map(line.__contains__, _MARKS))) and "`--" not in line:
                self._read_table(header, cells)
                if (is_row and not cue("lists-faults", header[0])) or (not is_row and cue("names-case", line)):
                    for sentence in cells[1:] or line.split(". "):
                        self._read_skip(sentence)

    def _read_table(self, header: list[str], cells: list[str]) -> None:
        """A row for a step with its occasion, or a column for a step with a "no" in it."""
        for title, cell in zip(header[1:], cells[1:], strict=False):
            self._positions |= bypassed_in_table(title, cell)
            if cue("says-no", cell) and not cue("yes-no-column", title):
                self._names.add(stems(title))
            if cue("says-sometimes", cell):
                self._names.add(stems(cells[0]))
                self._positions.add(step_number(cells[0])[0])

    def _read_skip(self, text: str) -> None:
        if cue("never-skips", text):
            return
        if match := cue("skips-numbers", text):
            self._positions |= numbered(captured(match))
        elif match := cue("skips-named", text):
            name = captured(match)
            if name.startswith("`"):
                self._commands.add(name[1:])
            else:
                self._names.add(stems(name))

    def cover(self, directive: Directive) -> bool:
        if not directive.position:
            return False
        shown = " ".join((directive.text, *(block.text for block in directive.blocks)))
        is_numbered = directive.position[:1] in self._positions or directive.position[:2] in self._positions
        if is_numbered or any(command in shown for command in self._commands):
            return True
        if not any(self._names):
            return False
        titles = (*filter(NUMBERED.match, directive.headings), *directive.lead_ins[:1], directive.text)
        about = stems(" ".join(title[:_TITLE_LENGTH] for title in titles))
        return any(name and name <= about for name in self._names)
