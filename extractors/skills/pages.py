"""The parts of files that a call showed to the agent, and whole texts stitched from them."""

from __future__ import annotations

import re

from msgspec import Struct
from msgspec.structs import replace

from extractors.events import Call, CallKind, Outcome
from extractors.lazy import lazy_pattern
from extractors.shell.model import Command, Pipeline
from extractors.shell.options import read_options
from extractors.shell.paths import resolve

SILENT = frozenset({"", "cd", "pushd", "export", "set", "mkdir", "true", "test", "[", "[[", "source", "sleep"})
WHOLE_FILE = frozenset({"cat", "nl", "bat", "batcat", "less", "more", "type", "get-content", "gc"})
_SED_RANGE = lazy_pattern(r"(\d{1,9}),(\d{1,9}|\$)p;?")
_LINE_NUMBER = lazy_pattern(r"^ {0,8}\d+\t", re.MULTILINE)
_FRONT_MATTER = lazy_pattern(r"---\r?\n(?:[\w-]{1,40}:.*\n(?:[ \t].*\n){0,30}){0,8}?name:")
_TITLE_OR_FENCE = lazy_pattern(r"^(?:# |```)", re.MULTILINE)
NOT_FOUND = lazy_pattern(r"[^\n]{0,400}(?:No such file or directory|Permission denied|Cannot find path)")
_UNCHANGED = ("File unchanged since", "Wasted call", "<system-reminder>")
_CWD_NOTICE = "Shell cwd was reset to "


class Page(Struct):
    path: str
    first: int = 1
    """Its first line in the file, from 1."""
    limit: int | None = None
    """How many lines were asked for."""
    text: str = ""
    cut: bool = False
    """The harness kept part of it from the agent."""
    overruns: bool = False
    """The output of a later command may follow it in `text`."""
    numbered: bool = False
    """`nl` printed it, which unlike `cat -n` always ends its last line."""

    @property
    def lines(self) -> list[str]:
        return self.text.removesuffix("\n").split("\n") if self.text else []

    @property
    def reaches_end(self) -> bool:
        return not self.cut and (self.limit is None or len(self.lines) < self.limit)


class Echo(Struct, frozen=True):
    """Literal text printed between files."""

    text: str


Piece = Page | Echo | None
"""What one pipeline printed; None when that cannot be known."""


def is_skill_file(path: str) -> bool:
    return path.rpartition("/")[2].lower() == "skill.md"


def pages_of(call: Call) -> list[Page]:
    if call.kind is CallKind.READ and call.outcome is Outcome.OK:
        return [] if call.output.startswith(_UNCHANGED) else [_tool_page(call)]
    if call.kind is CallKind.SHELL and call.outcome in (Outcome.OK, Outcome.ERROR):
        return _shell_pages(call)
    return []


def stitch(pages: list[Page]) -> tuple[str, bool]:
    """The text that these pages of one file show, and whether some of the file is missing from it."""
    if len(pages) == 1:
        return pages[0].text.removesuffix("\n"), pages[0].first > 2 or not pages[0].reaches_end
    lines: dict[int, str] = {}
    # A cut page's lines after the cut are misnumbered, so whole pages overwrite them.
    for page in sorted(pages, key=lambda page: not page.cut):
        lines.update(enumerate(page.lines, page.first))
    covered, whole = 0, False
    for page in sorted(pages, key=lambda page: page.first):
        # One line of slack: some tools count from 0, and some drop a blank last line.
        if page.first <= covered + 2:
            covered = max(covered, page.first + len(page.lines) - 1)
            whole |= page.reaches_end
    return "\n".join(lines[number] for number in sorted(lines)), not whole


def _tool_page(call: Call) -> Page:
    given = call.input
    view = given.get("view_range")
    start, end = view if isinstance(view, list) and len(view) == 2 else (given.get("start_line"), given.get("end_line"))
    first = max(_number(start) or _number(given.get("offset")) or 1, 1)
    last = _number(end) or 0
    limit = _number(given.get("limit")) or (last - first + 1 if last >= first else None)
    return Page(resolve(call.target, call.cwd), first, limit, call.output, call.truncated)


def _number(value: object) -> int | None:
    return int(value) if isinstance(value, (int, str)) and re.fullmatch(r"\d{1,9}", str(value)) else None


def printed(call: Call) -> str:
    """A command line's output, without line numbers or the harness's closing notice."""
    output = call.output
    last_line = output.rstrip().rfind("\n") + 1
    if output.startswith(_CWD_NOTICE, last_line):
        output = output[:last_line]
    numbered = any(c.program == "nl" or (c.program == "cat" and "-n" in c.args) for c in call.script.commands)
    return _LINE_NUMBER.sub("", output) if numbered else output


def _shell_pages(call: Call) -> list[Page]:
    pipelines = {id(command.pipeline): command.pipeline for command in call.script.commands}
    pieces = [piece for pipeline in pipelines.values() for piece in pieces_of(pipeline, call.cwd)]
    if not any(isinstance(piece, Page) for piece in pieces):
        return []
    pages = _share_out(printed(call), pieces)
    for page in pages:
        page.cut = call.truncated
    if call.outcome is Outcome.ERROR:
        pages = [page for page in pages if page.text.startswith(("---", "#"))]
    return [page for page in pages if not NOT_FOUND.match(page.text)]


def pieces_of(pipeline: Pipeline, cwd: str) -> list[Piece]:
    stages = [stage for stage in pipeline.stages if isinstance(stage, Command)]
    if len(stages) < len(pipeline.stages) or not stages:
        return [None]
    source = stages[0]
    captured = any(block.kind in ("substitution", "process", "function") for block in source.enclosing())
    runs_code = any(block.kind in ("shell", "eval") for block in source.blocks)
    if captured or runs_code or source.program in SILENT or any(r.takes_stdout for r in stages[-1].redirects):
        return []
    if source.program in ("echo", "printf") and len(stages) == 1:
        return _echoed(source)
    selection = _selection(source)
    if selection is None or not selection[1]:
        return [None]
    window, files = selection
    for stage in stages[1:]:
        if (narrower := _selection(stage)) is None or len(files) > 1:
            return [None]
        window = _within(window, narrower[0])
    return [replace(window, path=resolve(file, source.cwd or cwd), numbered=source.program == "nl") for file in files]


def _echoed(command: Command) -> list[Piece]:
    args = [arg for arg in command.args if arg not in ("-e", "-n", "--")]
    if command.program == "printf" and args and (slots := args[0].count("%s")) == args[0].count("%") > 0:
        # printf uses its format again until no argument is left.
        form, *values = args
        values += [""] * (-len(values) % slots)
        args = ["".join(form % tuple(values[at : at + slots]) for at in range(0, len(values), slots))]
    words = " ".join(args).replace("\\n", "\n").strip()
    if not words:
        return []
    return [None] if command.dynamic or "%" in words else [Echo(words)]


def _selection(command: Command) -> tuple[Page, list[str]] | None:
    """The lines that a command passes on, and the files that it takes them from."""
    program = command.program.lower()
    if program in ("get-content", "gc"):
        return _powershell_selection(command.args)
    options = read_options(command.args, valued=("-n", "--lines") if program in ("head", "tail") else ())
    operands = [command.args[index] for index in options.operands]
    count = options.value("-n", "--lines") or next((a[1:] for a in command.args if re.fullmatch(r"-\d+", a)), "10")
    if program in WHOLE_FILE:
        return Page(""), operands
    if program == "head" and _number(count) and not options.has("-c"):
        return Page("", 1, int(count)), operands
    if program == "tail" and count.startswith("+") and _number(count[1:]):
        return Page("", int(count)), operands
    if program == "sed" and options.has("-n") and operands and (lines := _SED_RANGE.fullmatch(operands[0])):
        first = max(int(lines[1]), 1)
        return Page("", first, None if lines[2] == "$" else max(int(lines[2]) - first + 1, 1)), operands[1:]
    return None


def _powershell_selection(args: tuple[str, ...]) -> tuple[Page, list[str]] | None:
    lowered = [arg.lower() for arg in args]
    if "-tail" in lowered or "-last" in lowered:
        return None
    counts = (
        _number(value) for flag, value in zip(lowered, args[1:], strict=False) if flag in ("-totalcount", "-head")
    )
    return Page("", 1, next(counts, None)), [arg.replace("\\", "/") for arg in args if arg.lower().endswith(".md")]


def _within(outer: Page, inner: Page) -> Page:
    left = None if outer.limit is None else max(outer.limit - inner.first + 1, 0)
    limits = [limit for limit in (left, inner.limit) if limit is not None]
    return Page("", outer.first + inner.first - 1, min(limits, default=None))


def _share_out(output: str, pieces: list[Piece]) -> list[Page]:
    """Give each page its part of the output. A page whose start cannot be found is left out."""
    pages, position, exact = [], 0, True
    for index, piece in enumerate(pieces):
        if piece is None:
            exact = False
        elif isinstance(piece, Echo):
            found = output.find(piece.text + "\n", position)
            position, exact = (found + len(piece.text) + 1, True) if found >= 0 else (position, False)
        else:
            if not exact and (found := _start_of(piece, output, position)) >= 0:
                position, exact = found, True
            if exact:
                end, exact = _end_of(piece, pieces[index + 1 : index + 20], output, position)
                piece.text, piece.overruns = output[position:end], not exact
                position = end if exact else position + 4
                pages.append(piece)
    return pages


def _start_of(page: Page, output: str, position: int) -> int:
    if page.first > 1:
        return -1
    if is_skill_file(page.path):
        match = _FRONT_MATTER.search(output, position)
        return match.start() if match else -1
    return -1


def _end_of(page: Page, later: list[Piece], output: str, start: int) -> tuple[int, bool]:
    """Where a page's text ends, and whether that is certain."""
    if not later:
        return len(output), True
    asked = _after_lines(output, start, page.limit)
    following = later[0]
    if isinstance(following, Page) and following.path == page.path:
        return asked, True
    closing = output.find("\n---", start + 3) if output.startswith("---", start) else -1
    search = closing + 4 if closing >= 0 else start
    for piece in later:
        found = -1
        if isinstance(piece, Echo):
            found = output.find("\n" + piece.text + "\n", search)
            found += found >= 0
        elif isinstance(piece, Page) and is_skill_file(piece.path):
            found = _start_of(piece, output, search)
        elif piece is following and isinstance(piece, Page) and piece.path.endswith(".md") and piece.first == 1:
            found = _next_title(output, search)
        if found >= 0:
            return min(found, asked), piece is following
    return asked, False


def _after_lines(output: str, position: int, count: int | None) -> int:
    for _ in range(count or 0):
        if not (position := output.find("\n", position) + 1):
            return len(output)
    return position if count else len(output)


def _next_title(output: str, start: int) -> int:
    """The next top-level heading outside code, other than one that opens the text: where another file begins."""
    fenced = False
    for match in _TITLE_OR_FENCE.finditer(output, start):
        if match[0] == "```":
            fenced = not fenced
        elif not fenced and output[start : match.start()].strip():
            return match.start()
    return -1
