"""What each command of a line prints, as far as that helps to find a side file's text in their joint output."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from extractors.events import Call
from extractors.lazy import lazy_pattern
from extractors.shell.model import Command, Pipeline
from extractors.shell.paths import resolve
from extractors.skills.pages import SILENT, Echo, Page, pieces_of


class Listing(Struct, frozen=True):
    """Output that is no Markdown, and whose lines may be known by their form."""

    line: re.Pattern[str] | None = None
    """Fits each of its lines, unless `opener` comes first."""
    opener: re.Pattern[str] | None = None
    """Fits its first line."""


Part = Page | Listing | None
"""None stands for output that could be anything."""

_NAME = r"[\w.@+~/-]*[\w/]"
NAMES = Listing(lazy_pattern(rf"{_NAME}|[\w.-]*/[\w./-]*:|\.{{1,2}}:?", re.ASCII))
_LONG_NAMES = Listing(lazy_pattern(r"total [\d.]+\w?|[-dlcbps][-rwxsStT]{9}[.+@]? .*"))
_MATCHES = Listing(lazy_pattern(r"(?:[\w@+~/-]*[./][\w./-]+[:-])?\d+[:-].*|--", re.ASCII))
_STATUS = Listing(lazy_pattern(r"(?!  )[ MTADRCU?!]{2} \S.*|## \S+(?: \[.*\])?"))
_LISTINGS = {
    **dict.fromkeys(("ls", "pwd", "find", "fd", "which", "git ls-files", "git rev-parse"), NAMES),
    **dict.fromkeys(("tree", "date", "stat", "git remote"), Listing()),
    "wc": Listing(lazy_pattern(r"(?: *\d+)+(?: \S+)?")),
    "git branch": Listing(lazy_pattern(rf"(?:[*+ ] )?{_NAME}", re.ASCII)),
    "git status": Listing(opener=lazy_pattern(r"On branch \S+|HEAD detached (?:at|from) \S+")),
    # Unlike `git status`, it may print nothing.
    "git diff": Listing(lazy_pattern(""), lazy_pattern(r"diff --git \S.*")),
}
# By a flag that changes the form. Several letters may share one dash.
_FORMS = (
    ("ls", r"-[a-zA-Z]*l[a-zA-Z]*", _LONG_NAMES),
    ("git status", r"-b?sb?|--short|--porcelain(?:=v1)?", _STATUS),
    ("git diff", r"--name-only", NAMES),
    ("git diff", r"--stat", Listing(lazy_pattern(r" \S.* \| +(?:\d+ ?[+-]*|Bin.*)| \d+ files? changed.*"))),
    ("git diff", r"--(?:\w+stat|name-status|summary|check|raw|color\S*)", None),
    ("git log", r"--oneline", Listing(lazy_pattern(r"[0-9a-f]{7,40} .*"))),
    ("rg", r"--files|-l", NAMES),
    ("rg", r"-[a-zA-Z]*n[a-zA-Z]*", _MATCHES),
    ("grep", r"-[a-zA-Z]*l[a-zA-Z]*", NAMES),
    ("grep", r"-[a-zA-Z]*n[a-zA-Z]*", _MATCHES),
)
_QUIET = frozenset({"cp", "mv", "rm", "ln", "touch", "chmod", "git add"})
_KEEPS_LINES = frozenset({"head", "tail", "sort"})
_HEADER = lazy_pattern(r"==> (.+) <==")
_PICKS_LINES = lazy_pattern(r"-n|[\d,$]+p")


def parts_of(call: Call, lines: list[str], expand: Callable[[str], list[str]]) -> list[Part | Echo]:
    """In the order of printing. `expand` gives the files that a path with braces or wildcards stands for."""
    pipelines = {id(command.pipeline): command.pipeline for command in call.script.commands}
    parts: list[Part | Echo] = []
    for block, group in groupby(pipelines.values(), key=lambda pipeline: pipeline.block):
        run = list(group)
        looped = _looped(run, call.cwd, lines) if block.kind == "loop" else []
        parts += looped or (part for pipeline in run for part in _parts(pipeline, call.cwd, lines, expand))
    return parts


def _looped(body: list[Pipeline], cwd: str, lines: list[str]) -> list[Page | Echo]:
    """A loop over a wildcard that echoes each file's name above it."""
    match [piece for pipeline in body for piece in pieces_of(pipeline, cwd)]:
        case [Echo(text), Page() as page] if text.count("*") == page.path.count("*") == 1:
            before, _, after = text.partition("*")
            headers = (line for line in lines if before and line.startswith(before) and line.endswith(after))
            paths = {line: page.path.replace("*", line.removeprefix(before).removesuffix(after)) for line in headers}
            return [part for header, path in paths.items() for part in (Echo(header), replace(page, path=path))]
    return []


def _name(command: Command) -> str:
    return " ".join((command.program, *command.args[: command.program == "git"]))


def _parts(pipeline: Pipeline, cwd: str, lines: list[str], expand: Callable[[str], list[str]]) -> Iterator[Part | Echo]:
    source, pieces = pipeline.stages[0], pieces_of(pipeline, cwd)
    if not isinstance(source, Command):
        yield None
    elif headed := _headed(source, pieces, cwd, lines):
        yield from headed
    elif not pieces and _may_complain(source):
        yield None
    else:
        for piece in pieces:
            if isinstance(piece, Page):
                # A wildcard may also fit files that the skill does not name.
                pages: list[Part] = [
                    replace(piece, path=path, overruns="*" in piece.path) for path in expand(piece.path)
                ]
                yield from pages or [None]
            elif isinstance(piece, Echo):
                yield from _echoes(piece, pipeline, lines)
            elif not _is_quiet(source, lines):
                yield _listing(source)


def _headed(source: Command, pieces: list[Page | Echo | None], cwd: str, lines: list[str]) -> list[Page | Echo]:
    """Given several files, `head` and `tail` print each one's name above it."""
    pages = [piece for piece in pieces if isinstance(piece, Page)]
    if source.program not in ("head", "tail") or not pages:
        return []
    headers = {
        resolve(header[1], source.cwd or cwd): header[0] for line in lines if (header := _HEADER.fullmatch(line))
    }
    paths = [page.path for page in pages]
    is_pattern = any(mark in path for path in paths for mark in "*?{")
    shown = (path for path in headers if is_pattern or path in paths)
    return [part for path in shown for part in (Echo(headers[path]), replace(pages[0], path=path))]


def _echoes(echo: Echo, pipeline: Pipeline, lines: list[str]) -> Iterator[Echo | None]:
    first, *others = echo.text.split("\n")
    if first in lines or any(follows_text(first, line) for line in lines):
        yield from (Echo(line) for line in (first, *others) if line)
    elif pipeline.before != "||":
        yield None


def follows_text(mark: str, line: str) -> bool:
    """A separator lands on the last line of a file that does not end with a newline."""
    before = line.removesuffix(mark)
    return before != line and len(mark) > 2 and not mark[0].isalnum() and before[-1:] not in f" |:<{mark[0]}"


def _may_complain(source: Command) -> bool:
    """A program whose output goes to a file still prints its errors."""
    redirects = source.redirects
    if source.program in SILENT | {"cat", "echo", "printf"} or not any(each.takes_stdout for each in redirects):
        return False
    return not any(each.descriptor == "2" or each.operator.startswith("&") for each in redirects)


def _is_quiet(source: Command, lines: list[str]) -> bool:
    if len(source.pipeline.stages) > 1 or _name(source) not in _QUIET:
        return False
    is_verbose = any(re.fullmatch(r"-[a-zA-Z]*[vnpic][a-zA-Z]*|--\w.*", arg) for arg in source.args)
    complaints = (f"{source.program}: ", "fatal: ", "warning: ", "error: ", "hint: ")
    return not is_verbose and not any(line.startswith(complaints) for line in lines)


def _listing(source: Command) -> Listing | None:
    name = _name(source)
    if source.blocks or not all(map(_keeps_lines, source.pipeline.stages[1:])):
        return None
    for owner, flag, listing in _FORMS:
        if owner == name and any(re.fullmatch(flag, arg) for arg in source.args):
            return listing
    plain = _LISTINGS.get(name)
    # A filter may have dropped the opening line.
    return None if plain and plain.opener and len(source.pipeline.stages) > 1 else plain


def _keeps_lines(stage: object) -> bool:
    if not isinstance(stage, Command):
        return False
    return stage.program in _KEEPS_LINES or (stage.program == "sed" and all(map(_PICKS_LINES.fullmatch, stage.args)))
