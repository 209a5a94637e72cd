"""The PostToolUse hook, which records who wrote the lines of each edit."""

from __future__ import annotations

from auditor.hooks.runner import Event
from auditor.trace.live import capture


def respond(event: Event) -> None:
    capture(event)
