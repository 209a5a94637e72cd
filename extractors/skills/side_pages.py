"""The pages of side files that a call showed. A page whose start or end cannot be found is left out."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import reduce
from itertools import accumulate, pairwise, takewhile
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from extractors.events import Call, CallKind, Outcome
from extractors.lazy import lazy_pattern
from extractors.skills.mentions import MARKDOWN, fence_after
from extractors.skills.pages import NOT_FOUND, Echo, Page, is_skill_file, pages_of, printed
from extractors.skills.side_parts import NAMES, Listing, Part, follows_text, parts_of

T = TypeVar("T")

MOST_PARTS = 100
CUT = lazy_pattern(r"\d.{0,40}(?:truncated|omitted)|(?:truncated|omitted).{0,40}\d")
_FIELD = lazy_pattern(r"[\w-]+:|\s")
_NUMBERED = lazy_pattern(r" {0,8}(\d{1,9})\t(.*)")
_ITEM = lazy_pattern(r" *(?:[-*+>]|\d+[.)]|#+) (?:.* )?[^ ./:]+|-{3,}")
_SENTENCE = lazy_pattern(r"(?![a-z-]+: ).*[.!?。！？`*)|]")


class Shown(Struct):
    step: int
    page: Page
    guessed: bool = False
    """It was told from other output by its title."""


Found = Iterator[tuple[Page, bool]]
"""Pages with their text, and whether each is a guess."""


def shown_by(call: Call, step: int, expand: Callable[[str], list[str]], known: Mapping[str, list[str]]) -> list[Shown]:
    """`expand` spells out braces and wildcards. `known` has the lines of the files that other calls showed whole."""
    if call.kind is not CallKind.SHELL:
        return [Shown(step, page) for page in pages_of(call) if page.text]
    if call.outcome not in (Outcome.OK, Outcome.ERROR):
        return []
    lines = printed(call).removesuffix("\n").split("\n")
    parts = parts_of(call, lines, expand)
    pages = [part for part in parts if isinstance(part, Page)]
    for page in pages:
        page.text = _joined(known.get(page.path, [])[page.first - 1 :][: page.limit])
    _fill_numbered([page for page in pages if page.numbered], call.output)
    found = list(_around_known(parts, lines) if len(parts) <= MOST_PARTS else _between_marks(parts, lines))
    if call.truncated and len(parts) == 1:
        found = [(replace(page, cut=True), guessed) for page, guessed in found]
    elif call.truncated:
        # Titles and separators may be lost in the cut, so only what ends before it is safe.
        before = _joined(lines[: next((index for index, line in enumerate(lines) if CUT.search(line[:200])), 0)])
        found = [(page, guessed) for page, guessed in found if not guessed and page.text in before]
    return [
        Shown(step, page, guessed) for page, guessed in found if page.text.strip() and not _is_other_text(page, call)
    ]


def _joined(lines: list[str]) -> str:
    return "\n".join(lines) + "\n" if lines else ""


def _is_other_text(page: Page, call: Call) -> bool:
    if page.limit is not None and len(page.lines) > page.limit + 1:
        return True
    if call.outcome is Outcome.ERROR and not page.text.startswith(("---", "#")):
        return True
    return any(NOT_FOUND.match(line) and re.match(r"[\w-]+: ", line) for line in (page.lines[0], page.lines[-1]))


def _fill_numbered(pages: list[Page], output: str) -> None:
    """Each run of line numbers is one page, if there are as many of each."""
    runs: list[tuple[int, list[str]]] = []
    for match in filter(None, map(_NUMBERED.fullmatch, output.split("\n") if pages else ())):
        if not runs or int(match[1]) != runs[-1][0] + len(runs[-1][1]):
            runs.append((int(match[1]), []))
        runs[-1][1].append(match[2])
    if [first for first, _ in runs] == [page.first for page in pages]:
        for page, (_, lines) in zip(pages, runs, strict=True):
            page.text = _joined(lines)


def _around_known(parts: Sequence[Part | Echo], lines: list[str]) -> Found:
    """A page whose text is known already parts the output before it from that after it."""
    output = "\n" + _joined(lines)
    for index, part in enumerate(parts if len(parts) > 1 else ()):
        if isinstance(part, Page) and part.text.strip() and not part.overruns and output.count(f"\n{part.text}") == 1:
            start = output.count("\n", 0, output.index(f"\n{part.text}"))
            yield from _around_known(parts[:index], lines[:start])
            yield part, False
            yield from _around_known(parts[index + 1 :], lines[start + len(part.lines) :])
            return
    yield from _between_marks(parts, lines)


def _between_marks(parts: Sequence[Part | Echo], lines: list[str]) -> Found:
    """The lines that were echoed part the output."""
    marks = [part.text for part in parts if isinstance(part, Echo)]
    known = set(marks)
    lines = [half for line in lines for half in _unglued(line, known)] if marks else lines
    places = [index for index, line in enumerate(lines) if line in known]
    if len(places) > len(marks):
        # A file has such a line of its own, as with `---`; the one between two files has a title after it.
        places = [index for index in places if "".join(lines[index + 1 : index + 3]).startswith("# ")]
    if [lines[index] for index in places] != marks:
        return
    groups: list[list[Part]] = [[]]
    for part in parts:
        if isinstance(part, Echo):
            groups.append([])
        else:
            groups[-1].append(part)
    for group, (start, end) in zip(groups, pairwise((-1, *places, len(lines))), strict=True):
        yield from _unmarked(group, lines[start + 1 : end])


def _unglued(line: str, marks: set[str]) -> tuple[str, ...]:
    glued = (mark for mark in marks if line not in marks and follows_text(mark, line))
    return (line.removesuffix(mark), mark) if (mark := max(glued, key=len, default="")) else (line,)


def _unmarked(parts: list[Part], lines: list[str]) -> Found:
    """Pages with nothing between them, and perhaps listings before and after."""
    before = _leading(Listing, parts)
    pages = _leading(Page, parts[len(before) :])
    after = parts[len(before) + len(pages) :]
    if not pages or (end := _end(after, lines) if after else len(lines)) is None:
        return
    start = _start(before, lines[:end]) if before else 0
    yield from _parted(pages, lines[start or 0 : end], start is not None)


def _leading(kind: type[T], parts: list[Part]) -> list[T]:
    return [part for part in takewhile(lambda part: isinstance(part, kind), parts) if isinstance(part, kind)]


def _fits(listings: list[Listing], line: str) -> bool:
    return not line.strip() or any(each.line and each.line.fullmatch(line) for each in listings)


def _start(listings: list[Listing], lines: list[str]) -> int | None:
    """Where a file begins after these listings: at its title or front matter, if all above has their form."""
    start = sum(1 for _ in takewhile(lambda line: _fits(listings, line), lines))
    return start if start in _starts(lines)[:1] else None


def _end(later: list[Part], lines: list[str]) -> int | None:
    """Where a file ends before this later output. Both sides must agree: its form, and a last line of Markdown."""
    end, listings = len(lines), []
    for part in later:
        if not isinstance(part, Listing):
            return None
        listings.append(part)
        if part.opener and (opened := [index for index, line in enumerate(lines) if part.opener.fullmatch(line)]):
            end = opened[0]
            break
        if not part.line:
            return None
    while end and _fits(listings, lines[end - 1]):
        end -= 1
    if not end or not _is_last_line(lines[end - 1].rstrip(), listings) or reduce(_fence_then, lines[:end], ""):
        return None
    # Blank lines count towards a page's length.
    return end + sum(1 for _ in takewhile(lambda line: not line, lines[end:]))


def _is_last_line(line: str, listings: list[Listing]) -> bool:
    """It closes a sentence or an item, and no listing begins on it, as one does where a file lacks its last newline."""
    if not (_SENTENCE.fullmatch(line) or _ITEM.fullmatch(line)):
        return False
    forms = [form for each in listings if each is not NAMES for form in (each.line, each.opener) if form]
    starts = (start for start in range(max(len(line) - 200, 1), len(line)) if line[start - 1] != " ")
    return not any(form.fullmatch(line, start) for start in starts for form in forms)


def _fence_then(fence: str, line: str) -> str:
    return fence_after(line, fence)


def _parted(pages: list[Page], lines: list[str], at_start: bool) -> Found:
    """Nothing marks where one file ends and the next begins, but their lengths or their titles may."""
    is_exact = at_start and not any(page.overruns for page in pages)
    if is_exact and all(a.path == b.path and a.limit and a.first + a.limit == b.first for a, b in pairwise(pages)):
        limit = None if pages[-1].limit is None else pages[-1].first + pages[-1].limit - pages[0].first
        yield replace(pages[0], limit=limit, text=_joined(lines)), False
        return
    limits = [page.limit or 0 for page in pages]
    is_full = is_exact and all(limits) and sum(limits) == len(lines)
    starts = list(accumulate(limits[:-1], initial=0)) if is_full else _by_title(pages, lines, at_start)
    texts = [lines[start:end] for start, end in pairwise((*starts, len(lines)))]
    if starts and all(len(text) <= (limit or len(text)) for text, limit in zip(texts, limits, strict=True)):
        yield from ((replace(page, text=_joined(text)), not is_full) for page, text in zip(pages, texts, strict=True))


def _by_title(pages: list[Page], lines: list[str], at_start: bool) -> list[int]:
    """Where each page begins, if each is Markdown that opens with its only title."""
    starts = _starts(lines)
    if at_start and is_skill_file(pages[0].path) and lines[:1] == ["---"] and starts[:1] != [0]:
        starts.insert(0, 0)  # A skill needs no title after its front matter.
    if len(starts) != len(pages) or not all(page.first == 1 and page.path.endswith(MARKDOWN) for page in pages):
        return []
    return [] if at_start and any(lines[: starts[0]]) else starts


def _starts(lines: list[str]) -> list[int]:
    """Each title outside code, or the front matter above it."""
    starts, fence = [], ""
    for index, line in enumerate(lines):
        if not fence and line.startswith("# "):
            above = [place for place in range(index - 1, max(index - 40, -1), -1) if lines[place].strip()]
            fields = next((count for count, place in enumerate(above[1:]) if not _FIELD.match(lines[place])), 0)
            has_matter = fields and lines[above[0]] == lines[above[fields + 1]] == "---"
            starts.append(above[fields + 1] if has_matter else index)
        fence = fence_after(line, fence)
    return starts
