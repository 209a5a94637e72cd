"""Shell habits for a terminal or a pipe: many sessions, one session, or every call."""

from __future__ import annotations

import heapq
from collections import Counter
from collections.abc import Iterator, Sequence

from rich.console import Console

from judges.habits.catalog import PARTS, SHAPES
from judges.habits.expectations import Mark
from judges.habits.model import Counts, SessionCalls
from reports.habits.comparison import show_comparison
from reports.habits.model import SESSIONS_SHOWN, Measurement, sample, segments_of
from reports.habits.words import Citations, count, folder_name, name, percent, scope, share, tally
from reports.terminal.page import Page

HEADLINE = ("chain", "head-tail", "exit-masked", "gate-masked", "cd-own-repo", "cat", "sed-n", "heredoc")
_UNMEASURED = {"powershell": "PowerShell"}
_NAME_WIDTH = max(map(len, SHAPES)) + 2


def show_measurement(console: Console, measurement: Measurement, samples: int, verbose: bool) -> None:
    page = Page(console)
    citations = Citations(page, (session.id for session in measurement.sessions))
    _totals(page, measurement)
    if measurement.one_session:
        if len(measurement.speakers) > 1:
            _models(page, measurement, verbose)
        show_comparison(page, measurement)
        _session(page, measurement.sessions[0], measurement.total)
    else:
        _models(page, measurement, verbose)
        _sessions(page, measurement.sessions, citations)
        show_comparison(page, measurement)
        _shapes(page, measurement.total)
    _reruns(page, measurement, citations, samples)
    _samples(page, measurement, citations, samples)
    _denied(page, measurement, citations, samples)
    page.show()


def show_calls(console: Console, measurement: Measurement) -> None:
    page = Page(console)
    citations = Citations(page, (session.id for session in measurement.sessions))
    for call in measurement.calls:
        unmeasured = call.unmeasured and f"unmeasured: {_UNMEASURED.get(call.unmeasured, call.unmeasured)}"
        shapes = ", ".join(sorted(call.shapes))
        citations.cite(call, detail=(unmeasured, "yellow") if unmeasured else (shapes, "cyan") if shapes else "")
    page.show()


def _totals(page: Page, measurement: Measurement) -> None:
    sessions, total = measurement.sessions, measurement.total
    if measurement.one_session:
        where = f"session {sessions[0].id}"
        details = [sessions[0].harness, name(sessions[0].project)]
        details += [name(str(speaker)) for speaker in measurement.speakers if len(measurement.speakers) == 1]
    else:
        where, details = count(len(sessions), "session"), []
    page.line((f"{count(len(measurement.calls), 'shell call')} in {where}", "bold"))
    if details := [*filter(None, details), *scope(measurement.window, measurement.project)]:
        page.line((" · ".join(details), "dim"))
    if total.unmeasured:
        kinds = ", ".join(f"{hits:,} {_UNMEASURED.get(kind, kind)}" for kind, hits in total.unmeasured.most_common())
        page.line(
            (f"{total.unmeasured.total():,} unmeasured", "yellow"),
            f" ({kinds}); rates are of the other {total.calls:,}.",
        )
    if damaged := sum(session.gaps for session in sessions):
        page.line((f"Records were lost from {count(damaged, 'session')}, so calls may be missing.", "yellow"))
    if measurement.expectations_file is None:
        page.line(("No expectations file, so nothing is a MISS; `--expectations example` prints one.", "dim"))
        return
    met, missed = (sum(each.marked(mark) for each in measurement.comparisons) for mark in (Mark.OK, Mark.MISS))
    verdict = (
        (f"{met}/{met + missed} met", "bold red" if missed else "green") if met + missed else ("none judged", "yellow")
    )
    page.line(f"Expectations from {measurement.expectations_file}: ", verdict)


def _bands(titles: Sequence[str], room: int, narrowest: int = 4) -> Iterator[list[int]]:
    """The indexes of as many columns at a time as fit."""
    band: list[int] = []
    used = 0
    for index, title in enumerate(titles):
        width = max(len(title), narrowest) + 2
        if band and used + width > room:
            yield band
            band, used = [], 0
        band.append(index)
        used += width
    yield band


def _rates(page: Page, header: Sequence[str], rows: list[tuple[list[str], Counts]], least: int) -> None:
    """The headline shapes that fit, and further tables until `least` shapes are shown."""
    shapes = [*HEADLINE, *(shape for shape in SHAPES if least > len(HEADLINE) and shape not in HEADLINE)]
    any_unmeasured = any(counts.unmeasured for _, counts in rows)
    leads = [
        [*labels, f"{counts.calls:,}", *([f"{counts.unmeasured.total():,}"] if any_unmeasured else [])]
        for labels, counts in rows
    ]
    titles = [*header, "calls", *(["unmeasured"] if any_unmeasured else [])]
    room = page.width + 2 - sum(max(map(len, column)) + 2 for column in zip(titles, *leads, strict=True))
    for band in _bands(shapes, room):
        if band[0] >= least:
            break
        if band[0]:
            page.gap()
        cells = [
            [*lead, *(share(counts.shapes[shapes[index]], counts.calls) for index in band)]
            for lead, (_, counts) in zip(leads, rows, strict=True)
        ]
        page.table([*titles, *(shapes[index] for index in band)], cells, left=len(header))


def _models(page: Page, measurement: Measurement, verbose: bool) -> None:
    page.heading("Rates per model", *([] if verbose else [("-v shows every shape", "dim")]))
    rows = [([name(str(speaker))], counts) for speaker, counts in measurement.speakers.items()]
    _rates(page, ("model",), rows, least=len(SHAPES) if verbose else 4)


def _sessions(page: Page, sessions: list[SessionCalls], citations: Citations) -> None:
    largest = heapq.nsmallest(SESSIONS_SHOWN, sessions, key=lambda session: (-len(session.calls), session.id))
    page.heading("Sessions" if len(largest) == len(sessions) else f"The {len(largest)} largest sessions")
    rows = [([citations.ids[each.id], folder_name(each.project)], Counts.of(each.calls)) for each in largest]
    _rates(page, ("session", "project"), rows, least=1)


def _parts_of(shape: str, counts: Counts) -> list[str]:
    return list(PARTS.get(shape) or sorted(part for owner, part in counts.parts if owner == shape))


def _shapes(page: Page, total: Counts) -> None:
    page.heading("Shapes", ("calls, share and cost", "dim"))
    digits = len(f"{total.calls:,}")

    def figures(label: str, hits: int) -> str:
        return f"{label:<{_NAME_WIDTH}}{hits:>{digits},} {percent(hits, total.calls):>4}  "

    for shape, hits in sorted(total.shapes.items(), key=lambda pair: (-pair[1], pair[0])):
        page.line((SHAPES[shape], "dim"), label=figures(shape, hits))
        for part in _parts_of(shape, total):
            page.line((figures(f"  {part}", total.parts[shape, part]), "dim"))
    if not total.calls:
        page.line("No call could be measured.")
    elif unseen := [shape for shape in SHAPES if not total.shapes[shape]]:
        page.line((", ".join(unseen), "dim"), label="Not seen: ")


def _session(page: Page, session: SessionCalls, total: Counts) -> None:
    """A row for every shape, so that a zero is seen to have been measured."""
    segments = segments_of(session)
    steps = ", ".join(map(str, session.compactions))
    page.heading("Shapes", *([(f"compacted at step{'s' * (len(segments) > 2)} {steps}", "dim")] if segments else []))
    later = ["after"] if len(segments) == 2 else [f"after {number}" for number in range(1, len(segments))]
    titles, columns = ["whole", *(["before", *later] if segments else [])], [total, *segments]
    cell_width = len(f"{total.calls:,}") + 5
    has_room_for_costs = _NAME_WIDTH + len(columns) * (cell_width + 2) + max(map(len, SHAPES.values())) <= page.width

    def cell(text: str, style: str = "") -> tuple[str, str]:
        return f"{text:>{max(cell_width, 8 * bool(later))}}  ", style

    def row(label: str, hits: list[int], shown: list[Counts], cost: str = "") -> None:
        cells = [cell(*tally(number, counts.calls)) for number, counts in zip(hits, shown, strict=True)]
        page.line((f"{label:<{_NAME_WIDTH}}", "" if any(hits) else "dim"), *cells, (cost, "dim"), limit=1)

    for band in _bands(titles, page.width - _NAME_WIDTH, max(cell_width, 8)):
        shown = [columns[index] for index in band]
        if band[0]:
            page.gap()
        if segments:
            page.line(" " * _NAME_WIDTH, *(cell(titles[index], "dim") for index in band))
        sizes: list[tuple[str, list[int]]] = [("calls", [counts.calls for counts in shown])]
        if total.unmeasured:
            sizes.append(("unmeasured", [counts.unmeasured.total() for counts in shown]))
        for label, numbers in sizes:
            page.line(f"{label:<{_NAME_WIDTH}}", *(cell(f"{number:,}     ") for number in numbers))
        for shape, cost in SHAPES.items():
            hits = [counts.shapes[shape] for counts in shown]
            row(shape, hits, shown, cost if has_room_for_costs and any(hits) else "")
            for part in _parts_of(shape, total):
                row(f"  {part}", [counts.parts[shape, part] for counts in shown], shown)


def _reruns(page: Page, measurement: Measurement, citations: Citations, samples: int) -> None:
    reruns = measurement.reruns
    page.heading("Re-runs", f"{len(reruns):,} cut by head or tail, then run again for more" if reruns else "none")
    for rerun in sample(reruns, samples, lambda rerun: rerun.command):
        detail = f"{name(rerun.first_cut)} at step {rerun.first_step}, then {name(rerun.cut or 'uncut')}"
        citations.line(rerun.session, rerun.step, rerun.command, detail=(detail, "dim"))


def _samples(page: Page, measurement: Measurement, citations: Citations, samples: int) -> None:
    groups = [(shape, measurement.total.shapes[shape], calls) for shape, calls in measurement.samples(samples).items()]
    unmeasured = [call for call in measurement.calls if call.unmeasured]
    if unmeasured and samples:
        groups.append(("unmeasured", len(unmeasured), sample(unmeasured, samples, lambda call: call.command)))
    if groups:
        page.heading("Samples", ("`adhere timeline` shows a step in context", "dim"))
    for title, hits, calls in groups:
        page.line((title, "bold"), (f"  {len(calls)} of {hits:,}", "dim"))
        for call in sorted(calls, key=lambda call: (call.session, call.step)):
            citations.cite(call, call.shapes.get(title, ""))


def _denied(page: Page, measurement: Measurement, citations: Citations, samples: int) -> None:
    denied = measurement.denied
    deniers = Counter(call.denied_by for call in denied).most_common()
    page.heading(
        "Denied",
        ", ".join(f"{hits:,} by {'the' if who in ('user', 'classifier') else 'a'} {who}" for who, hits in deniers)
        or "none",
    )
    for call in sample(denied, samples, lambda call: call.command):
        citations.cite(call, detail=(f"{call.denied_by}: {call.result.partition('. ')[0]}", "dim"))
