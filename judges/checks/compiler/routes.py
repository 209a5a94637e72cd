"""Ways through a procedure that a skill gives by number: "run step 4 only", "start at step 3", "step 2 is optional"."""

from __future__ import annotations

from collections.abc import Iterator

from extractors.lazy import lazy_pattern
from judges.checks.compiler.cues import captured, cue, without

Position = tuple[int, ...]

_ALL = range(40)
_MARK = "№"
_CLAUSE_END = lazy_pattern(r"[,:，、：→—]")
_RANGE = lazy_pattern(r"(\d{1,2})(?:\.(\d{1,2}))?(?: ?(?:[-–~〜]|to|through|到|至|から) ?(\d{1,2}))?")
_BARE_LIST = lazy_pattern(r"\d(?:[\d ,.、+/&→>–~〜-]|and)*(?: only)?(?: ?\(.*)?")
_EMPHASIS = lazy_pattern(r"[*_№]+")


def numbered(listing: str) -> set[Position]:
    """The steps in "1, 3-5 and 6.2"."""
    positions: set[Position] = set()
    for first, part, last in _RANGE.findall(listing):
        numbers = range(int(first), int(last or first) + 1)
        positions.update([(int(first), int(part))] if part else ((number,) for number in numbers))
    return positions


def bypassed(sentence: str, within: int | None, in_a_case: bool) -> set[Position]:
    """The steps that a sentence lets some runs go without. `within` is the step in which it stands."""
    text = _EMPHASIS.sub("", sentence)
    listings = list(_listings(text))
    # With every reference reduced to one mark, a cue need not spell out how steps are listed.
    text = " ".join(without("step-numbers", text, _MARK).split())

    def named_by(name: str) -> set[Position]:
        match = cue(name, text)
        if match is None or cue("negated", _CLAUSE_END.split(text[: match.start()])[-1]):
            return set()
        own = listings[text.count(_MARK, 0, match.start()) : text.count(_MARK, 0, match.end())]
        return numbered(",".join(own))

    if named := named_by("route:sometimes"):
        return named
    if named := named_by("route:no-further"):
        return {(number,) for number in _ALL if number >= min(named)[0]}
    if (in_a_case or within is None) and (named := named_by("route:ends")):
        return {(number,) for number in _ALL if number > max(named)[0]}
    if in_a_case and (named := named_by("route:enters")):
        return {(number,) for number in range(0 if within is None else within + 1, min(named)[0])}
    if named := named_by("route:only"):
        return _all_but(named)
    return _all_but(named) if within is None and len(named := named_by("route:listed")) > 1 else set()


def bypassed_in_table(title: str, cell: str) -> set[Position]:
    """Under a column of steps to take, or to skip, the numbers stand alone."""
    listing = " ".join(without("step-word", cell).split())
    if not _BARE_LIST.fullmatch(listing):
        return set()
    named = numbered(listing.partition("(")[0])
    if cue("skip-column", title):
        return named
    return _all_but(named) if cue("steps-column", title) and (len(named) > 1 or "only" in listing) else set()


def _listings(text: str) -> Iterator[str]:
    while match := cue("step-numbers", text):
        yield captured(match)
        text = text[match.end() :]


def _all_but(named: set[Position]) -> set[Position]:
    taken = {position[0] for position in named}
    return {(number,) for number in _ALL if number not in taken}
