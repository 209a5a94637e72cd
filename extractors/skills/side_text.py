"""A side file's text, put together from the pages that one agent was shown."""

from __future__ import annotations

from itertools import pairwise

from msgspec import Struct

from extractors.events import Call, CallKind, Step
from extractors.skills.bodies import split_front_matter
from extractors.skills.pages import stitch
from extractors.skills.side_pages import CUT, Shown, shown_by
from extractors.skills.side_reads import Folder

MOST_BLANKS = 20_000


class Text(Struct):
    body: str
    step: int
    """The first that showed any of it."""
    partial: bool
    guessed: bool
    sound_lines: int | None
    shown_at: list[int]


class Texts:
    """What the record shows of the files in one skill's folder."""

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        calls = {look.step.number: look.step.call for look in folder.looks if look.paged and look.step.call}
        self._shown = {number: shown_by(call, number, folder.files, {}) for number, call in calls.items()}
        pages = (each.page for shown in self._shown.values() for each in shown if not each.guessed)
        whole = (page for page in pages if page.first == 1 and page.reaches_end)
        known = {page.path: page.lines for page in whole if folder.place(page.path) not in folder.changed}
        for number, call in calls.items():
            if known and self._may_gain(number, call):
                self._shown[number] = shown_by(call, number, folder.files, known) or self._shown[number]

    def shows(self, step: Step, path: str) -> bool:
        return any(self.folder.place(each.page.path) == path for each in self._shown.get(step.number, ()))

    def by_reader(self, path: str, reads: list[Step]) -> dict[str, Text]:
        """Another route may lead to another version, so each reader's pages are of one file."""
        pages: dict[str, list[Shown]] = {}
        for step in {step.number: step for step in reads}.values():
            for shown in self._shown.get(step.number, ()):
                known = pages.get(step.agent)
                if shown.page.path == known[0].page.path if known else self.folder.place(shown.page.path) == path:
                    pages.setdefault(step.agent, []).append(shown)
        return {agent: _text_of(shown) for agent, shown in pages.items()}

    def _may_gain(self, number: int, call: Call) -> bool:
        """Whether a text that is known from another read could settle more of this one."""
        sure = sum(not each.guessed for each in self._shown[number])
        return call.kind is CallKind.SHELL and (not sure or len(call.script.commands) > 1)


def _text_of(shown: list[Shown]) -> Text:
    """Blank lines stand for those that were not read, so that the others keep their numbers."""
    pages = [each.page for each in shown]
    text, partial = stitch(pages)
    seen: dict[int, int] = {}
    lines: dict[int, str] = {}
    for each in sorted(shown, key=lambda each: not each.page.cut):
        for number, line in enumerate(each.page.lines, each.page.first):
            lines[number], seen[number] = line, min(each.step, seen.get(number, each.step))
    numbers = sorted(lines)
    sound = None
    if partial:
        # One line of slack, as in `stitch`.
        gap = next((last for last, number in pairwise((0, *numbers)) if number > last + 2), numbers[-1])
        cuts = (number for number in numbers if CUT.search(lines[number][:200])) if any(p.cut for p in pages) else ()
        # The last line may be cut off from the rest of its sentence.
        sound = min((gap, *cuts)) - 1
        if numbers[-1] - len(numbers) <= MOST_BLANKS:
            numbers = list(range(1, numbers[-1] + 1))
            text = "\n".join(lines.get(number, "") for number in numbers)
    body = split_front_matter(text)[1] if 1 in lines else text.replace("\r", "").rstrip()
    dropped = text.rstrip().count("\n") - body.count("\n")
    shown_at = [seen.get(number, 0) for number in numbers[dropped:]] if len(shown) > 1 else []
    guessed = any(each.guessed for each in shown)
    first = min(each.step for each in shown)
    return Text(body, first, partial, guessed, None if sound is None else sound - dropped, shown_at)
