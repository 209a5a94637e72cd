"""How figures, dates, places and a skill's own sentences are put in the terminal."""

from __future__ import annotations

import re
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import TYPE_CHECKING

from rich.text import Text

from reports.models import DirectiveEntry, Skill
from reports.rates import SkillRates, Tally
from reports.terminal.page import GLUE, Part, text_of

if TYPE_CHECKING:
    from reports.compare import SkillComparison

COLUMNS = {
    "failed": ("FAIL", "bold red"),
    "prompted": ("LATE", "yellow"),
    "passed": ("PASS", "green"),
    "not_applicable": ("N/A", "dim"),
    "indeterminate": ("INDETERMINATE", "yellow"),
    "unresolved": ("UNRESOLVED", "dim"),
    "waived": ("waived", "dim"),
    "dismissed": ("dismissed", "dim"),
}
"""The word and the style for each count of a `Tally`."""

_LONGEST_UNBROKEN_CODE = 28
_INLINE = re.compile(r"(`[^`]+`)|\*\*([^*]+)\*\*")
_AGES = (("year", 31_536_000), ("month", 2_592_000), ("day", 86_400), ("hour", 3_600), ("minute", 60))


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number, f"{number:,} times")


def percent(share: float) -> str:
    """Only all is 100%, and only none is 0%."""
    whole = round(share * 100)
    return f"{min(max(whole, 1), 99) if 0 < share < 1 else whole}%"


def rate(tally: Tally) -> Part:
    """Adherence over many sessions, with its interval."""
    if tally.adherence is None or tally.interval is None:
        return "–", "dim"
    if tally.too_few:
        return "too few", "dim"
    low, high = tally.interval
    return text_of(percent(tally.adherence), (f" ({percent(low)[:-1]}–{percent(high)[:-1]})", "dim"))


def headline(tally: Tally, *, many: bool) -> Text:
    """Adherence is never shown without its coverage."""
    checked = f"{tally.checked:,} of {tally.total:,} checked"
    if tally.adherence is None:
        return text_of(("No PASS or FAIL", "bold"), f" · {checked}")
    kept = f"{tally.passed:,} of {tally.judged:,} kept"
    if many and tally.too_few:
        return text_of(("Too few loads for a rate", "bold"), f" · {kept} · {checked}")
    # All of a few must not look like a clean run.
    style = "bold red" if tally.failed else "bold green" if 2 * tally.checked >= tally.total else "bold"
    figure = (f"Adherence {percent(tally.adherence)}", style)
    if many and tally.interval:
        low, high = tally.interval
        return text_of(figure, f" ({percent(low)[:-1]}–{percent(high)}) · {kept} · {checked}")
    return text_of(figure, f" · {kept} · {checked}")


def counts(tally: Tally) -> Text:
    present = [(getattr(tally, column), *look) for column, look in COLUMNS.items() if getattr(tally, column)]
    return Text(" · ").join(text_of((f"{number:,} {word}", style)) for number, word, style in present)


def wording(markdown: str) -> Text:
    """A skill's sentence: code spans are coloured, and bold loses its asterisks."""
    parts: list[Part] = []
    for index, piece in enumerate(_INLINE.split(markdown)):
        if index % 3 == 1 and piece and len(piece) <= _LONGEST_UNBROKEN_CODE:
            piece = piece.replace(" ", GLUE)
        if piece:
            parts.append((piece, ("", "cyan", "bold")[index % 3]))
    return text_of(*parts)


def line_of(skill: Skill, entry: DirectiveEntry) -> int:
    """The line in the file where that is known, and otherwise in the text that was loaded."""
    return entry.lines[0] + (skill.line_offset or 0)


def title(skill: SkillRates | Skill | SkillComparison) -> str:
    if skill.source == "reference" and skill.parent and not skill.name.startswith(skill.parent + "/"):
        return f"{skill.parent}/{skill.name}"
    return f"{skill.name} ({skill.source})" if skill.source in ("agent", "plan") else skill.name


def place(skill: Skill, entry: DirectiveEntry) -> str:
    return f"{title(skill)}, line {line_of(skill, entry)}"


def listing(items: Iterable[str], most: int | None) -> str:
    everything = list(items)
    if most is None or len(everything) <= most + 1:
        return ", ".join(everything)
    return f"{', '.join(everything[:most])} and {len(everything) - most:,} more"


def day(time: str | None) -> str:
    return (time or "")[:10]


def age(time: str | None) -> str:
    try:
        moment = datetime.fromisoformat(time or "")
    except ValueError:
        return ""
    seconds = (datetime.now(UTC) - moment.replace(tzinfo=moment.tzinfo or UTC)).total_seconds()
    if seconds < -60:
        return day(time)
    return next((f"{count(int(seconds // size), unit)} ago" for unit, size in _AGES if seconds >= size), "just now")


def version(full: str) -> str:
    return full.rpartition("@")[2][:8]
