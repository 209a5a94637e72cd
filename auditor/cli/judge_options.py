"""The flags that set up the judge."""

from __future__ import annotations

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from auditor.judge_settings import JudgeSettings

DEFAULT = JudgeSettings()
OPTIONS: dict[str, dict[str, Any]] = {
    "judge": {
        "metavar": "SPEC",
        "help": "Ask a model about what no program could decide: anthropic, openai, claude or codex, "
        "each with an optional :MODEL. With none, the default, nothing leaves the machine.",
    },
    "base_url": {"metavar": "URL", "help": "The judge's server, such as http://localhost:11434/v1 for Ollama."},
    "max_calls": {"metavar": "N", "help": f"Stop after N judge calls.  [default: {DEFAULT.max_calls}]"},
    "per_call": {
        "metavar": "N",
        "help": f"Directives in each judge call. More is cheaper and less accurate.  [default: {DEFAULT.per_call}]",
    },
    "token_budget": {
        "metavar": "N",
        "help": f"Shorten the evidence to about N tokens a call.  [default: {DEFAULT.token_budget}]",
    },
    "concurrency": {"metavar": "N", "help": f"Judge calls at once, at most.  [default: {DEFAULT.concurrency}]"},
    "timeout": {"metavar": "SECONDS", "help": f"How long one judge call may take.  [default: {DEFAULT.timeout:g}]"},
    "dry_run": {"is_flag": True, "help": "Print the calls and tokens that the judge would use, and send nothing."},
    "dump_prompts": {
        "metavar": "DIR",
        "type": click.Path(file_okay=False, path_type=Path),
        "help": "Write each judge prompt to DIR. Add --dry-run to read them before anything is sent.",
    },
    "suggest": {"is_flag": True, "help": "Have the judge propose a rewording for directives that keep failing."},
}


def judge_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add the judge's flags. The command gets them as one argument, `judge_flags`, for `JudgeSettings.resolve`."""

    @functools.wraps(command)
    def gathered(*args: Any, **kwargs: Any) -> Any:
        flags = {name: kwargs.pop(name) for name in OPTIONS}
        return command(*args, judge_flags=flags, **kwargs)

    decorated: Callable[..., Any] = gathered
    for name, details in reversed(OPTIONS.items()):
        decorated = click.option("--" + name.replace("_", "-"), name, **details)(decorated)
    return decorated
