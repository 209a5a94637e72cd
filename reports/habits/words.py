"""How figures, sessions and commands are put in the terminal."""

from __future__ import annotations

from collections.abc import Iterable

from extractors.redaction import excerpt, redact
from judges.habits.model import ShellCall
from reports.habits.model import Window
from reports.ids import short_ids
from reports.terminal.page import Page, Part

_SEARCHED = 20_000
_LEAD_IN = 16


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def percent(part: int, whole: int) -> str:
    """A rare shape never rounds to none, nor a common one to all."""
    if not whole:
        return "–"
    rounded = round(100 * part / whole)
    return "<1%" if part and not rounded else ">99%" if rounded == 100 and part < whole else f"{rounded}%"


def share(part: int, whole: int) -> Part:
    return percent(part, whole), "" if part else "dim"


def tally(part: int, whole: int) -> tuple[str, str]:
    """The count, and then the percentage."""
    return f"{part:,} {percent(part, whole):>4}", "" if part else "dim"


def name(text: str) -> str:
    return excerpt(text, 48)


def folder_name(project: str) -> str:
    return excerpt(project.rstrip("/").rpartition("/")[2], 24)


def scope(window: Window, project: str | None) -> list[str]:
    ends = (("since", window.since), ("until", window.until))
    return [
        *([project] if project else []),
        *(f"{word} {time[:16].replace('T', ' ')} UTC" for word, time in ends if time),
    ]


def one_line(command: str, width: int, mark: str = "") -> str:
    """A long command is cut so that `mark`, the start of the command that matters, stays in view."""
    lines = redact(command)[:_SEARCHED].split("\n")
    text = " ¶ ".join(" ".join(line.split()) for line in lines if line.strip())
    wanted = " ".join(mark.partition("\n")[0].split())
    at = text.find(wanted)
    if len(text) > width and at + len(wanted) >= width - 1 and at > _LEAD_IN:
        text = "…" + text[min(at - _LEAD_IN, len(text) - width + 1) :]
    return text if len(text) <= width else text[: width - 1] + "…"


class Citations:
    """Writes calls one to a line, each after its session and step."""

    def __init__(self, page: Page, sessions: Iterable[str]) -> None:
        self._page = page
        self.ids = short_ids(sessions)
        self._id_width = max(map(len, self.ids.values()), default=0)

    def place(self, session: str, step: int) -> str:
        return f"{self.ids[session]:<{self._id_width}} {step:>4}  " if len(self.ids) > 1 else f"step {step:>4}  "

    def cite(self, call: ShellCall, mark: str = "", detail: Part = "") -> None:
        self.line(call.session, call.step, call.command, mark, detail)

    def line(self, session: str, step: int, command: str, mark: str = "", detail: Part = "") -> None:
        place = self.place(session, step)
        width = max(self._page.width - 2 - len(place), 20)
        self._page.line(one_line(command, width, mark), label=(place, "dim"), indent=2, limit=1)
        if detail:
            self._page.line(detail, indent=2 + len(place), limit=3)
