"""The HTML report: one file that works offline."""

from reports.html.page import render

__all__ = ["render"]
