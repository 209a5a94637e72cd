"""The verdicts: each model against its baseline and the expectations."""

from __future__ import annotations

from extractors.redaction import excerpt
from judges.habits.expectations import MIN_CALLS, Change, Comparison, Mark
from reports.habits.model import Measurement, movement
from reports.habits.words import count, name, tally
from reports.terminal.page import Page, Part

_STYLES = {Mark.OK: "green", Mark.MISS: "bold red", Mark.TOO_FEW: "yellow", Mark.NEW: "dim"}


def show_comparison(page: Page, measurement: Measurement) -> None:
    if not measurement.comparisons:
        return
    if baseline := measurement.baseline:
        page.heading("Compared with", f"{baseline.path}, saved {excerpt(baseline.date, 20) or 'on an unknown date'}")
        if baseline.note:
            page.line(excerpt(baseline.note, 400), label=("Note: ", "dim"))
        for caveat in measurement.caveats():
            page.line(caveat)
    else:
        page.heading("Expectations")
        page.line("Only `zero` is judged: `down` and `not-up` need --compare BASELINE.")
    for comparison in measurement.comparisons:
        _show_model(page, comparison)


def _show_model(page: Page, comparison: Comparison) -> None:
    page.gap()
    title: Part = (name(str(comparison.speaker)), "bold")
    if not comparison.changes:
        page.line(title, f"  {count(comparison.calls, 'call')}; not in the baseline, so not judged")
        return
    before = comparison.calls_before
    page.line(title, f"  {count(comparison.calls, 'call')}", "" if before is None else f", {before:,} in the baseline")
    rows = [
        [change.shape, change.expected or "", *_figures(comparison, change), _mark(change)]
        for change in sorted(comparison.changes, key=lambda change: change.expected is None)
        if change.mark or (before is not None and (change.hits or change.hits_before))
    ]
    figures = ("now",) if before is None else ("before", "now", "points", "95% interval")
    if rows:
        expected = "expected" if any(change.expected for change in comparison.changes) else ""
        page.table(("shape", expected, *figures, ""), rows, left=2, indent=2)
    if judged := comparison.marked(Mark.OK, Mark.MISS):
        met = comparison.marked(Mark.OK)
        page.line((f"{met}/{judged} met", _STYLES[Mark.OK if met == judged else Mark.MISS]), indent=2)
    elif comparison.marked(Mark.TOO_FEW):
        page.line(
            (f"Not judged: that needs {MIN_CALLS} calls{'' if before is None else ' on each side'}.", "yellow"),
            indent=2,
        )


def _figures(comparison: Comparison, change: Change) -> list[Part]:
    now = tally(change.hits, comparison.calls)
    if comparison.calls_before is None:
        return [now]
    before = "–" if change.hits_before is None else tally(change.hits_before, comparison.calls_before)
    if (moved := movement(comparison, change)) is None:
        return [before, now, "", ""]
    points, low, high = moved
    style = "dim" if low <= 0 <= high else ""
    return [before, now, (f"{points:+.1f}", style), (f"{low:+.1f} to {high:+5.1f}", style)]


def _mark(change: Change) -> Part:
    return (change.mark.value, _STYLES[change.mark]) if change.mark else ""
