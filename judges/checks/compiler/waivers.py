"""Lines, anywhere in a skill, that let the agent leave out a numbered step in some case."""

from __future__ import annotations

from extractors.directives.model import Directive
from extractors.directives.scope import step_number
from judges.checks.compiler.cues import captured, cue
from judges.checks.patterns import stems
from judges.checks.procedure import NUMBERED
from judges.checks.routes import SOFT_BREAK, Position, cells_of, numbered

_MARKS = ("kip", "mit ", "t run `", "跳过", "省略", "スキップ")
_TITLE_LENGTH = 60


class Waivers:
    def __init__(self, body: str) -> None:
        self._positions: set[Position] = set()
        self._commands: set[str] = set()
        self._names: set[frozenset[str]] = set()
        header: list[str] = []
        for line in SOFT_BREAK.sub(" ", body).split("\n"):
            cells = cells_of(line)
            header = cells and (header or cells)
            # What a flag switches off is still due without the flag, and the matcher looks for flags.
            if "`--" in line or (cells and cells is header):
                continue
            self._read_table(header, cells)
            has_mark = any(map(line.__contains__, _MARKS))
            if has_mark and (not cue("lists-faults", header[0]) if cells else cue("names-case", line)):
                for sentence in cells[1:] or line.split(". "):
                    self._read_skip(sentence.replace("**", ""))

    def _read_table(self, header: list[str], cells: list[str]) -> None:
        """A row for a step with its occasion, or a column for a step with a "no" in it."""
        for title, cell in zip(header[1:], cells[1:], strict=False):
            if cue("says-no", cell) and not cue("yes-no-column", title):
                self._names.add(stems(title))
            is_excused = cue("skip-when-column", title) and not cue("says-never", cell)
            is_unneeded = cue("required-column", title) and cue("step-word", header[0]) and cue("says-no", cell)
            if is_excused or is_unneeded or (cue("says-sometimes", cell) and not cue("lists-inputs", header[0])):
                self._names.add(stems(cells[0]))
                self._positions.add(step_number(cells[0])[0])

    def _read_skip(self, text: str) -> None:
        if cue("never-skips", text):
            return
        if (match := cue("spares-a-run", text)) and not cue("holds-back", text):
            self._commands.add(captured(match))
        if match := cue("skips-numbers", text):
            self._positions |= numbered(captured(match))
        elif match := cue("skips-named", text):
            name = captured(match)
            if name.startswith("`"):
                self._commands.add(name[1:])
            else:
                also = cue("and-another", text[match.end() :])
                self._names.update(map(stems, (name, *([captured(also)] if also else []))))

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
