"""Reports for a terminal or a pipe. Names load on first use, so `page` can be imported without the report's models."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from reports.terminal.audit import show_report
    from reports.terminal.directives import show_directives
    from reports.terminal.view import View

__all__ = ["View", "show_directives", "show_report"]

_MODULES = {"View": "view", "show_directives": "directives", "show_report": "audit"}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
