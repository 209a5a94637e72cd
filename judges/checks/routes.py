"""Ways through a procedure that a text gives by number: "run step 4 only", "start at step 3", "step 2 is optional"."""

from __future__ import annotations

from collections.abc import Iterator

from msgspec import Struct

from extractors.directives.scope import step_number
from extractors.lazy import lazy_pattern
from judges.checks.cues import captured, cue, without

Position = tuple[int, ...]

SOFT_BREAK = lazy_pattern(r"\n(?<=[^\n|]\n)[ \t]*+(?![|#>\n]|```|[-*+] |\d+[.)] )")
_ALL = range(40)
_MARK = "№"
_NUMBERS_STEPS = lazy_pattern(r"(?i)(?:step|phase|stage|步[骤驟]|[阶階]段|第|ステップ|手順|フェーズ)s? ?\d")
_SENTENCE_END = lazy_pattern(r"(?<!\d)\. |\. (?!\d)|[。;；]")
_CLAUSE_END = lazy_pattern(r"[,:，、：→—]")
_ITEM = lazy_pattern(r"\**(\d{1,2})[.)]")
_RANGE = lazy_pattern(r"(\d{1,2})(?:\.(\d{1,2}))?(?: ?(?:[-–~〜]|to|through|到|至|から) ?(\d{1,2}))?")
_BARE_LIST = lazy_pattern(r"\d(?:[\d ,.、+/&→>–~〜-]|and)*(?: only)?(?: ?\(.*)?")
_EMPHASIS = lazy_pattern(r"[*_№]+")


class Route(Struct, frozen=True):
    bypassed: frozenset[Position]
    whole: bool = True
    """It goes around all of those steps or none, so an agent that did one of them did not take it."""

    def bypasses(self, position: Position) -> bool:
        return position[:1] in self.bypassed or position[:2] in self.bypassed


def numbered(listing: str) -> set[Position]:
    """The steps in "1, 3-5 and 6.2"."""
    positions: set[Position] = set()
    for first, part, last in _RANGE.findall(listing):
        numbers = range(int(first), int(last or first) + 1)
        positions.update([(int(first), int(part))] if part else ((number,) for number in numbers))
    return positions


def routes_of(body: str) -> tuple[Route, ...]:
    routes: list[Route | None] = []
    header: list[str] = []
    section: int | None = None
    within: int | None = None
    for line in SOFT_BREAK.sub(" ", body).split("\n"):
        if line.startswith("#"):
            number = step_number(line.lstrip("# "))[0][:1]
            within = section = number[0] if number else section if line.startswith("####") else None
        elif section is None and line[:1].strip():
            within = int(item[1]) if (item := _ITEM.match(line)) else None
        cells = cells_of(line)
        header = cells and (header or cells)
        # What a flag switches off is still due without the flag, and the matcher looks for flags.
        if "`--" in line:
            continue
        routes += map(_in_table, header[1:], cells[1:])
        if _NUMBERS_STEPS.search(line):
            in_a_case = bool(cue("names-case", line) or cue("labels-case", line))
            routes += (route_in(sentence, within, in_a_case) for sentence in _SENTENCE_END.split(line))
    return tuple(dict.fromkeys(filter(None, routes)))


def cells_of(line: str) -> list[str]:
    return [cell.strip(" *") for cell in line.strip().strip("|").split("|")] if line.lstrip().startswith("|") else []


def route_in(sentence: str, within: int | None, in_a_case: bool) -> Route | None:
    """`within` is the step in which the sentence stands."""
    text = _EMPHASIS.sub("", sentence)
    listings = list(_listings(text))
    # With every reference reduced to one mark, a cue need not spell out how steps are listed.
    text = " ".join(without("step-numbers", text, _MARK).split())

    def named_by(name: str) -> set[Position]:
        match = cue(name, text) if listings else None
        if match is None or cue("negated", _CLAUSE_END.split(text[: match.start()])[-1]):
            return set()
        own = listings[text.count(_MARK, 0, match.start()) : text.count(_MARK, 0, match.end())]
        return numbered(",".join(own))

    if named := named_by("route:sometimes"):
        return Route(frozenset(named), whole=False)
    if named := named_by("route:no-further"):
        return _around(_ALL[min(named)[0] :])
    if (in_a_case or within is None) and (named := named_by("route:ends")):
        return _around(_ALL[max(named)[0] + 1 :])
    if in_a_case and (named := named_by("route:enters")):
        # The agent may have learnt of the case in any of the steps before.
        return _around(_ALL[0 if within is None else within + 1 : min(named)[0]], whole=False)
    if named := named_by("route:only"):
        return _through(named)
    return _through(named) if within is None and len(named := named_by("route:listed")) > 1 else None


def _in_table(title: str, cell: str) -> Route | None:
    """Under a column of steps to take, or to skip, the numbers stand alone."""
    if not _BARE_LIST.fullmatch(listing := " ".join(without("step-word", cell).split())):
        return None
    named = numbered(listing.partition("(")[0])
    if cue("skip-column", title):
        return Route(frozenset(named), whole=False)
    return _through(named) if cue("steps-column", title) and (len(named) > 1 or "only" in listing) else None


def _listings(text: str) -> Iterator[str]:
    while match := cue("step-numbers", text):
        yield captured(match)
        text = text[match.end() :]


def _around(numbers: range, whole: bool = True) -> Route:
    return Route(frozenset((number,) for number in numbers), whole)


def _through(named: set[Position]) -> Route:
    taken = {position[0] for position in named}
    return Route(frozenset((number,) for number in _ALL if number not in taken))
