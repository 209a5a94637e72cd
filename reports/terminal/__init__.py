"""Reports for a terminal or a pipe."""

from reports.terminal.audit import show_report
from reports.terminal.directives import show_directives
from reports.terminal.view import View

__all__ = ["View", "show_directives", "show_report"]
