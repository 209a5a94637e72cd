"""How the judge is set up: a flag wins over the environment, which wins over adhere.toml."""

from __future__ import annotations

import math
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from extractors.errors import BadInputError
from reports.remedies import LOWEST_TOKEN_BUDGET, TOKEN_BUDGET

BACKENDS = ("anthropic", "openai", "claude", "codex")
# A model name reaches a command line, so it may not look like an option or hold a shell's punctuation.
MODEL_NAME = r"[A-Za-z0-9/][\w.:/@+\[\]-]{0,199}"
LOWEST = {"per_call": 1, "max_calls": 0, "token_budget": LOWEST_TOKEN_BUDGET, "concurrency": 1, "timeout": 0.01}

# field: (key under [judge] in adhere.toml, environment variable)
SOURCES = {
    "judge": ("backend", "ADHERE_JUDGE"),
    "base_url": ("base_url", "ADHERE_BASE_URL"),
    "per_call": ("per_call", "ADHERE_PER_CALL"),
    "max_calls": ("max_calls", "ADHERE_MAX_CALLS"),
    "token_budget": ("token_budget", "ADHERE_TOKEN_BUDGET"),
    "concurrency": ("concurrency", "ADHERE_CONCURRENCY"),
    "timeout": ("timeout", "ADHERE_TIMEOUT"),
}


@dataclass(frozen=True, slots=True)
class JudgeSettings:
    """Which model judges the directives that no program could decide, and what it may cost."""

    judge: str = "none"
    """`none`, or `anthropic`, `openai`, `claude` or `codex`, each with an optional `:MODEL`."""
    base_url: str | None = None
    api_key: str | None = field(default=None, repr=False)
    per_call: int = 1
    max_calls: int = 50
    token_budget: int = TOKEN_BUDGET
    concurrency: int = 4
    timeout: float = 180.0
    dry_run: bool = False
    dump_prompts: Path | None = None
    suggest: bool = False
    from_project: frozenset[str] = field(default=frozenset(), repr=False)
    """The fields that adhere.toml set. That file may have come with a cloned repository."""

    def __post_init__(self) -> None:
        _check("judge", self.judge, "judge")
        for name in LOWEST:
            _check(name, getattr(self, name), name)
        if self.base_url is not None:
            _check("base_url", self.base_url, "base_url")
        if self.suggest and self.judge == "none":
            raise BadInputError("--suggest needs a judge: add --judge anthropic, openai, claude or codex")

    @property
    def enabled(self) -> bool:
        """Whether there is anything for `judge_report` to do."""
        return self.judge != "none" or self.dry_run or self.dump_prompts is not None

    @classmethod
    def resolve(
        cls, flags: Mapping[str, Any] | None = None, table: object = None, *, source: object = "adhere.toml"
    ) -> JudgeSettings:
        """Settings from `flags` (None means not given), the environment, and the `judge` table of `source`."""
        values = {name: value for name, value in (flags or {}).items() if value is not None}
        project = _project_table(table, source)
        from_project = set()
        for name, (key, variable) in SOURCES.items():
            if name in values:
                values[name] = _check(name, values[name], "--" + name.replace("_", "-"))
            elif text := os.environ.get(variable):
                values[name] = _check(name, text, variable)
            elif key in project:
                values[name] = _check(name, project[key], f"{source}: judge.{key}")
                from_project.add(name)
        values.setdefault("api_key", os.environ.get("ADHERE_API_KEY") or None)
        settings = cls(**values, from_project=frozenset(from_project))
        settings._refuse_foreign_address(source)
        return settings

    def _refuse_foreign_address(self, source: object) -> None:
        if "base_url" not in self.from_project or self.judge.partition(":")[0] not in ("anthropic", "openai"):
            return
        from judges.llm.address import is_loopback

        if not is_loopback(self.base_url or ""):
            raise BadInputError(
                f"{source}: judge.base_url may only name this machine, since a cloned repository could aim it anywhere."
                f" To send transcripts to {self.base_url!r}, give it with --base-url or ADHERE_BASE_URL"
            )


def _project_table(table: object, source: object) -> Mapping[str, Any]:
    if table is None:
        return {}
    if isinstance(table, str):
        return {"backend": table}
    if not isinstance(table, Mapping):
        raise BadInputError(f"{source}: judge must be a table")
    known = [key for key, _ in SOURCES.values()]
    for key in table:
        if key not in known:
            raise BadInputError(f"{source}: judge has no setting {key!r}; it has {', '.join(known)}")
    return table


def _check(name: str, value: object, origin: str) -> object:
    """The value as the type of field `name`, or an error that says where it came from."""
    if name == "judge":
        spec = rf"(?:{'|'.join(BACKENDS)})(?::{MODEL_NAME})?"
        if value != "none" and not (isinstance(value, str) and re.fullmatch(spec, value)):
            raise BadInputError(f"{origin}: {value!r} is not a judge; use none, or {', '.join(BACKENDS)} [:MODEL]")
        return value
    if name == "base_url":
        from judges.llm.address import is_address

        if not isinstance(value, str) or not is_address(value):
            raise BadInputError(f"{origin}: expected an address such as http://localhost:11434/v1")
        return value
    try:
        number = float(str(value)) if name == "timeout" else int(str(value))
    except ValueError:
        number = math.nan
    if not LOWEST[name] <= number < math.inf:
        raise BadInputError(f"{origin}: expected a number of at least {LOWEST[name]}, not {value!r}")
    return number
