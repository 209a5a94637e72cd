"""Runs a hook so that nothing can disturb the agent: any fault ends in the log, with no output."""

from __future__ import annotations

import contextlib
import importlib
import io
import json
import os
import sys
from typing import Any

from extractors.errors import BadInputError

SWITCH = "ADHERE_HOOKS"

Event = dict[str, Any]
Reply = dict[str, Any]


def is_switched_off() -> bool:
    return os.environ.get(SWITCH, "").strip().lower() in ("off", "0", "false", "no")


def run_hook(name: str, **options: bool) -> None:
    """Give the event on stdin to `respond` in the hook's module, and print its reply, if it has one."""
    try:
        # Read even when switched off, or the harness would write to a closed pipe.
        data = sys.stdin.buffer.read()
        if is_switched_off():
            return
        stray = io.StringIO()
        with contextlib.redirect_stdout(stray), contextlib.redirect_stderr(stray):
            reply = importlib.import_module(f"auditor.hooks.{name}").respond(_event(data), **options)
        if reply:
            _print(reply)
    except BaseException as error:
        log_fault(name, error)


def log_fault(name: str, error: BaseException) -> None:
    with contextlib.suppress(BaseException):
        from auditor.hooks.log import append

        append(name, error)


def text_field(event: Event, name: str) -> str:
    value = event.get(name)
    if not isinstance(value, str) or not value:
        raise BadInputError(f"the event on stdin has no {name}")
    return value


def _event(data: bytes) -> Event:
    try:
        event = json.loads(data.decode("utf-8-sig", "replace"))
    except (ValueError, RecursionError) as error:
        raise BadInputError(f"the event on stdin is not JSON: {error}") from error
    if not isinstance(event, dict):
        raise BadInputError("the event on stdin is not a JSON object")
    return event


def _print(reply: Reply) -> None:
    try:
        print(json.dumps(reply), flush=True)
    except OSError:
        # Otherwise the flush at exit fails too, and changes the exit code.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise
