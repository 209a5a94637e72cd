"""The results of the `trace` commands, for a terminal or a pipe."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from rich.cells import cell_len, set_cell_size
from rich.console import Console

from reports.attribution.results import (
    Archived,
    Backfilled,
    Blame,
    BlamedLine,
    Compliance,
    FileRow,
    Group,
    Lines,
    Listing,
    Result,
    Stats,
    Validation,
)
from reports.ids import short_ids
from reports.terminal.page import Page, Part, text_of
from reports.terminal.words import count, listing, percent

ROWS_SHOWN = 10
_RANGES_SHOWN = 4
_FAULTS_SHOWN = 100
_WIDEST_SKILL = 24
_INFERRED = "~ rests on a command line, or on a guess at what the file held before"
_GUESSED = "? the skill's work may have been over by then"
_STYLES = {"ai": "cyan", "mixed": "yellow", "human": "green", "unknown": "dim"}


def show(console: Console, result: Result, every_row: bool = False) -> None:
    page = Page(console)
    limit = None if every_row else ROWS_SHOWN
    match result:
        case Backfilled():
            _backfilled(page, result)
        case Listing():
            _listing(page, result)
        case Stats():
            _stats(page, result, limit)
        case Compliance():
            _compliance(page, result, limit)
        case Blame():
            _blame(console, page, result)
        case Validation():
            _validation(page, result)
        case Archived():
            moved = f"Archived {count(result.archived, 'record')} older than {count(result.days, 'day')}"
            page.line(f"{moved}; {result.remaining:,} left in place.")
    page.show()


def _backfilled(page: Page, result: Backfilled) -> None:
    added = f"{'Would add' if result.dry_run else 'Added'} {count(result.added, 'record')}"
    extent = f": {count(result.lines, 'line')} in {count(result.files, 'file')}" if result.added else ""
    page.line((added, "bold"), f" from {count(result.sessions, 'session')}{extent}.")
    for number, words in (
        (result.file_level, "of them without line ranges, such as shell writes"),
        (result.already_recorded, "already recorded"),
        (result.completed, "of those, from the hook, given their step or skill"),
        (result.excluded, "skipped: the path is excluded"),
        (result.outside, "skipped: the file is outside this repository"),
    ):
        if number:
            page.line(words, label=f"{number:>7,}  ")
    if result.other_folders and not (result.added or result.already_recorded):
        page.gap()
        page.line("The sessions ran in other folders. If one of them was this repository, name it:")
        for folder, changes in result.other_folders.items():
            page.command("  --recorded-root ", f"{folder}  # {count(changes, 'change')}")


def _listing(page: Page, result: Listing) -> None:
    if not result.records:
        page.line("No record matches.")
        return
    short = short_ids(record.session for record in result.records if record.session)
    width = max(cell_len(file.path) for record in result.records for file in record.files)
    width = min(width, max(page.width // 2 - 10, 20))
    heading = None
    for record in result.records:
        models = dict.fromkeys(_author(file) for file in record.files)
        about = [record.session and f"session {short[record.session]}", record.harness, *models]
        about += [record.skill and f"skill {record.skill}{'?' * record.skill_guessed}", "archived" * record.archived]
        if heading != (heading := " · ".join(part for part in about if part)):
            page.gap()
            page.line((heading, "bold"))
        label = (
            f"{record.timestamp[:10]} {record.timestamp[11:19]}Z  {f'step {record.step}' if record.step else '':<10}"
        )
        for file in record.files:
            path = set_cell_size(_tail(file.path, width), width)
            page.line(path, "  ", (_extent(file), "cyan" if file.ranges else "dim"), label=(label, "dim"), indent=2)
            label = " " * len(label)
    page.gap()
    shown = f"The latest {len(result.records):,} of " if len(result.records) < result.total else ""
    page.line((f"{shown}{count(result.total, 'record')}. Line numbers are as each edit left them.", "dim"))
    if any(file.inferred for record in result.records for file in record.files):
        page.line((_INFERRED, "dim"))
    if any(record.skill_guessed for record in result.records):
        page.line((_GUESSED, "dim"))


def _tail(path: str, width: int) -> str:
    """A path that is too long keeps its end, which holds the file's name."""
    if cell_len(path) <= width:
        return path
    path = path[-width:]
    while cell_len(path) >= width:
        path = path[1:]
    return "…" + path


def _author(file: FileRow) -> str:
    model = file.model and _model(file.model) + ("" if file.model_verified else " (unverified)")
    return model if model and file.contributor == "ai" else " ".join(filter(None, (file.contributor, model)))


def _extent(file: FileRow) -> str:
    spans = listing((f"{start}-{end}" if end > start else str(start) for start, end in file.ranges), _RANGES_SHOWN)
    if file.moved_from:
        return " ".join(filter(None, (spans, f"moved from {file.moved_from}")))
    words = spans or ("deleted" if file.deleted else "lines unknown" if file.file_level else "no line added")
    return words + "~" * file.inferred


def _stats(page: Page, result: Stats, limit: int | None) -> None:
    if not result.records:
        page.line("No records.")
        return
    _totals(page, result)
    today = _origins(result.lines) if result.lines.total else ["none of the recorded files is there"]
    page.line(*today, label=("Files today ", "dim"))
    short = short_ids(group.name for group in result.by_session if group.name)
    _groups(page, "Model", result.by_model, limit)
    _groups(page, "Skill", result.by_skill, limit, "(no skill)")
    _groups(page, "Session", result.by_session, limit, names=short)
    _groups(page, "File", result.by_file, limit)
    days = list(result.by_date.items())
    page.gap()
    page.table(("Date (UTC)", "Records"), [(day, f"{records:,}") for day, records in days[-(limit or 0) :]])
    _rest(page, len(days), limit)
    page.gap()
    page.line(("AI share: the row's surviving lines, out of all the lines in its files today.", "dim"))


def _compliance(page: Page, result: Compliance, limit: int | None) -> None:
    page.heading("Attribution report")
    revision = f" at {result.revision[:12]}" if result.revision else ""
    page.line(result.repository, revision, label=("Repository  ", "dim"))
    period = " ".join(f"{word} {time[:10]}" for word, time in (("from", result.since), ("to", result.until)) if time)
    page.line(period or "all records", label=("Period      ", "dim"))
    _totals(page, result.totals)
    page.heading("The repository today", count(result.text_files, "text file"))
    lines = result.lines
    meanings = {
        "ai": "ai: written by an agent",
        "mixed": "mixed: written by an agent, altered since",
        "human": "human: a record says so",
        "unknown": "unknown: no record covers them",
    }
    rows = [(words, getattr(lines, kind)) for kind, words in meanings.items()] + [("total", lines.total)]
    page.table(
        ("Origin", "Lines", "Share"),
        [(words, f"{number:,}", _percent(number / lines.total if lines.total else None)) for words, number in rows],
    )
    if result.totals.records:
        _groups(page, "Model", result.totals.by_model, None)
        _groups(page, "File", result.totals.by_file, limit)
    excluded = result.exclusions
    page.heading("Exclusions", f"{count(excluded.files, 'file')} left out of the figures")
    page.line("  ".join(excluded.patterns))
    if excluded.named_in_records:
        page.line(("Named in records all the same: ", "yellow"), listing(excluded.named_in_records, limit))


def _totals(page: Page, result: Stats) -> None:
    kinds = ", ".join(f"{number:,} {kind}" for kind, number in result.by_contributor.items() if number)
    days = " to ".join(dict.fromkeys(time[:10] for time in (result.first, result.last) if time))
    details = [kinds, days, result.file_level and f"{result.file_level:,} without line ranges"]
    page.line(
        (f"{result.records:,}", "bold"), *(f" · {each}" for each in details if each), label=("Records     ", "dim")
    )
    written = f"{result.lines_written:,} written · {result.lines_surviving:,} surviving"
    page.line(written, label=("AI lines    ", "dim"))


def _origins(lines: Lines) -> list[Part]:
    parts: list[Part] = [count(lines.total, "line")]
    for kind, style in _STYLES.items():
        if number := getattr(lines, kind):
            parts += [" · ", (f"{number:,} {kind} ({percent(number / lines.total)})", style)]
    return parts


def _groups(
    page: Page,
    title: str,
    groups: Sequence[Group],
    limit: int | None,
    nameless: str = "(not recorded)",
    names: dict[str, str] | None = None,
) -> None:
    width = max(min(page.width - 39, 60), 12)
    rows: list[tuple[Part, ...]] = [
        (
            _tail((names or {}).get(group.name, group.name), width) if group.name else (nameless, "dim"),
            *(f"{number:,}" for number in (group.records, group.lines_written, group.lines_surviving)),
            _percent(group.ai_share),
        )
        for group in groups[:limit]
    ]
    page.gap()
    page.table((title.ljust(width), "Records", "Written", "Surviving", "AI share"), rows)
    _rest(page, len(groups), limit)


def _rest(page: Page, rows: int, limit: int | None) -> None:
    if limit and rows > limit:
        page.line((f"and {rows - limit:,} more (--all)", "dim"))


def _blame(console: Console, page: Page, result: Blame) -> None:
    short = short_ids(line.session for line in result.lines if line.session)
    rows = [("who", "model", "session", "step", "skill"), *(_attribution(line, short) for line in result.lines)]
    widths = [max(map(cell_len, set(column))) if any(column[1:]) else 0 for column in zip(*rows, strict=True)]
    gutters = {
        row: "  ".join(set_cell_size(cell, width) for cell, width in zip(row, widths, strict=True) if width)
        for row in set(rows)
    }
    digits = len(str(result.totals.total))
    printed = [text_of((gutters[rows[0]].rstrip(), "dim"))]
    for line, row in zip(result.lines, rows[1:], strict=True):
        gutter = gutters[row], _STYLES[line.contributor]
        printed.append(text_of(gutter, (f"  {line.line:>{digits}}  ", "dim"), line.text.expandtabs(4)))
        printed[-1].rstrip()
    if result.lines:
        # Code is neither wrapped nor cut.
        console.print(*printed, sep="\n", end="\n\n", soft_wrap=True)
    page.line((result.path, "bold"), ": ", *_origins(result.totals))
    if any(line.inferred for line in result.lines):
        page.line((_INFERRED, "dim"))
    if any(line.skill_guessed for line in result.lines):
        page.line((_GUESSED, "dim"))


def _attribution(line: BlamedLine, short: dict[str, str]) -> tuple[str, ...]:
    skill = (line.skill or "").rpartition(":")[2][:_WIDEST_SKILL] + "?" * line.skill_guessed
    who = line.contributor + "~" * line.inferred
    return who, _model(line.model or ""), short.get(line.session or "", ""), str(line.step or ""), skill


def _validation(page: Page, result: Validation) -> None:
    last = None
    for fault in result.faults[:_FAULTS_SHOWN]:
        if fault.file != last:
            page.command("", last := fault.file)
        page.line((fault.field, "bold"), f" {fault.message}", indent=2)
    if rest := Counter(fault.field for fault in result.faults[_FAULTS_SHOWN:]):
        page.line((f"and {count(rest.total(), 'more fault')}, in {listing(rest, 5)} (--format json has all)", "dim"))
    page.gap()
    if result.invalid:
        page.line((f"{result.invalid:,} of {count(result.records, 'record')} invalid.", "bold red"))
    else:
        page.line(f"{count(result.records, 'record')} valid." if result.records else "No records.")
    if result.older_dialects:
        page.line(f"In an older dialect, which the other commands read: {result.older_dialects:,}.")


def _model(name: str) -> str:
    return name.rpartition("/")[2]


def _percent(share: float | None) -> str:
    return "–" if share is None else percent(share)
