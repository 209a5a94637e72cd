"""The text of side files as calls showed it. A page whose start or end cannot be found is left out."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from extractors.events import Call, CallKind, Outcome
from extractors.lazy import lazy_pattern
from extractors.shell.model import Command, Pipeline
from extractors.shell.paths import resolve
from extractors.skills.bodies import split_front_matter
from extractors.skills.mentions import fence_after
from extractors.skills.pages import NOT_FOUND, Echo, Page, pages_of, pieces_of, printed, stitch

MOST_BLANKS = 20_000
_LISTERS = frozenset({"ls", "pwd", "wc", "find", "tree", "which", "date", "stat"})
_GIT_LISTERS = frozenset({"status", "branch", "rev-parse", "remote", "ls-files"})
_HEADER = lazy_pattern(r"==> (.+) <==")
_CUT = lazy_pattern(r"\d.{0,40}(?:truncated|omitted)|(?:truncated|omitted).{0,40}\d")
_FIELD = lazy_pattern(r"[\w-]+:|\s")


class Listing(Struct):
    """The output of a command that prints no Markdown."""


class Shown(Struct):
    step: int
    page: Page
    guessed: bool = False
    """It was told from other output by its title."""


class Text(Struct):
    body: str
    step: int
    """The first that showed any of it."""
    partial: bool
    guessed: bool
    sound_lines: int | None
    shown_at: list[int]


Part = Page | Listing | None


def shown_by(call: Call, step: int, expand: Callable[[str], list[str]]) -> list[Shown]:
    """`expand` gives the files that a path with braces or wildcards stands for."""
    if call.kind is not CallKind.SHELL:
        return [Shown(step, page) for page in pages_of(call) if page.text]
    if call.outcome not in (Outcome.OK, Outcome.ERROR):
        return []
    lines = printed(call).removesuffix("\n").split("\n")
    pipelines = {id(command.pipeline): command.pipeline for command in call.script.commands}
    parts = [part for pipeline in pipelines.values() for part in _parts(pipeline, call.cwd, lines, expand)]
    found = [shown for group, text in _between_marks(parts, lines) for shown in _by_title(group, text, step)]
    if call.truncated:
        found = found if len(parts) == 1 else []
        for shown in found:
            shown.page.cut = True
    return [shown for shown in found if shown.page.text.strip() and not _failed(shown.page, call)]


def text_of(shown: list[Shown]) -> Text:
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
        cuts = (number for number in numbers if _CUT.search(lines[number][:200])) if any(p.cut for p in pages) else ()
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


def _failed(page: Page, call: Call) -> bool:
    if call.outcome is Outcome.ERROR and not page.text.startswith(("---", "#")):
        return True
    return any(NOT_FOUND.match(line) and re.match(r"[\w-]+: ", line) for line in (page.lines[0], page.lines[-1]))


def _parts(pipeline: Pipeline, cwd: str, lines: list[str], expand: Callable[[str], list[str]]) -> Iterator[Part | Echo]:
    source, pieces = pipeline.stages[0], pieces_of(pipeline, cwd)
    if not isinstance(source, Command):
        yield None
        return
    if source.program in ("head", "tail") and pieces and isinstance(window := pieces[0], Page):
        # Given several files, these print each one's name above it.
        cwd = source.cwd or cwd
        named = {resolve(header[1], cwd): header[0] for line in lines if (header := _HEADER.fullmatch(line))}
        paths = [piece.path for piece in pieces if isinstance(piece, Page)]
        is_pattern = any(mark in path for path in paths for mark in "*?{")
        if headed := [path for path in named if is_pattern or path in paths]:
            yield from (part for path in headed for part in (Echo(named[path]), replace(window, path=path)))
            return
    for piece in pieces:
        if isinstance(piece, Page):
            pages: list[Part] = [replace(piece, path=path) for path in expand(piece.path)]
            yield from pages or [None]
        elif isinstance(piece, Echo):
            yield from (Echo(line) for line in piece.text.split("\n") if line and line in lines)
            if pipeline.before != "||" and piece.text.partition("\n")[0] not in lines:
                yield None
        else:
            yield Listing() if len(pipeline.stages) == 1 and _only_lists(source) else None


def _only_lists(command: Command) -> bool:
    if command.program == "git":
        return not _GIT_LISTERS.isdisjoint(command.args[:1])
    return command.program in _LISTERS and not command.blocks


def _between_marks(parts: list[Part | Echo], lines: list[str]) -> Iterator[tuple[list[Part], list[str]]]:
    """The parts between each two lines of known text, with the output that they share."""
    marks = [part.text for part in parts if isinstance(part, Echo)]
    known = set(marks)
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
        yield group, lines[start + 1 : end]


def _by_title(parts: list[Part], lines: list[str], step: int) -> list[Shown]:
    """Nothing marks where one file ends and the next begins, unless each has one title and opens with it."""
    after_listing = bool(parts) and isinstance(parts[0], Listing)
    while parts and isinstance(parts[0], Listing):
        parts = parts[1:]
    pages = [part for part in parts if isinstance(part, Page)]
    if not pages or len(pages) < len(parts):
        return []
    runs_on = all(a.path == b.path and a.limit and a.first + a.limit == b.first for a, b in pairwise(pages))
    if runs_on and not after_listing:
        limit = None if pages[-1].limit is None else pages[-1].first + pages[-1].limit - pages[0].first
        return [Shown(step, replace(pages[0], limit=limit, text="\n".join(lines) + "\n"))]
    starts = _starts(lines)
    if len(starts) != len(pages) or any(page.first > 1 for page in pages):
        return []
    if not after_listing and any(lines[: starts[0]]):
        return []
    texts = [lines[start:end] for start, end in pairwise((*starts, len(lines)))]
    return [
        Shown(step, replace(page, text="\n".join(text) + "\n"), True) for page, text in zip(pages, texts, strict=True)
    ]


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
