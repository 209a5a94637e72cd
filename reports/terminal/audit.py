"""Chooses the layout that fits a report: no skill, one session or many."""

from __future__ import annotations

from rich.console import Console

from reports.models import Report
from reports.rates import Summary
from reports.terminal import words
from reports.terminal.closing import show_closing
from reports.terminal.page import Page
from reports.terminal.session import show_session
from reports.terminal.view import View


def show_report(console: Console, report: Report, summary: Summary, view: View) -> None:
    page = Page(console)
    if not summary.uses:
        _show_nothing(page, report, summary, view)
    elif len(report.audited) == 1 and not view.by:
        show_session(page, report.audited[0], summary, view)
    else:
        from reports.terminal.history import show_history

        show_history(page, report, summary, view)
    show_closing(page, report, summary, view)
    page.show()


def _show_nothing(page: Page, report: Report, summary: Summary, view: View) -> None:
    page.line(("Nothing to audit.", "bold"))
    offered = [row.name for row in summary.funnel if row.offered]
    # An audit's own notes say why, and what was on offer.
    if offered and not report.notes:
        page.line(words.listing(offered, view.at_most(15)), label=("On offer: ", "dim"))
