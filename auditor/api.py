"""The library's one function."""

from __future__ import annotations

import os
from collections.abc import Iterable
from datetime import UTC, datetime
from os import PathLike
from pathlib import Path

from auditor.config import load_config
from auditor.engine import run_audit
from auditor.judge_settings import JudgeSettings
from auditor.request import Request, scope_of
from auditor.selection import Selection, parse_time
from extractors.errors import BadInputError
from reports.public import Report
from reports.rates import digest, summarize

StrPath = str | PathLike[str]


def audit(
    paths: StrPath | Iterable[StrPath] = (),
    *,
    session: str | Iterable[str] = (),
    since: str | datetime | None = None,
    until: str | datetime | None = None,
    project: StrPath | None = None,
    all_projects: bool = False,
    all_sessions: bool = False,
    harness: str | Iterable[str] = (),
    model: str | Iterable[str] = (),
    skill: str | Iterable[str] = (),
    skill_file: StrPath | Iterable[StrPath] = (),
    last: bool = False,
    instructions: bool = False,
    agents: bool = False,
    workflow: StrPath | None = None,
    plan: StrPath | None = None,
    judge: str | JudgeSettings | None = None,
    config: StrPath | None = None,
    cache: bool = True,
    workers: int | None = None,
    scheduler: str | None = None,
) -> Report:
    """Audit sessions against their skills, as `adhere audit` does; the arguments mirror its flags.

    `paths` are transcripts, databases or folders. With nothing to choose sessions by, the current project's
    latest session that loaded a skill is audited. Raises `AdhereError` for input that cannot be used.
    """
    if workers is not None and workers < 1:
        raise BadInputError("workers must be at least 1")
    settings = load_config(_path(project), _path(config))
    if not isinstance(judge, JudgeSettings):
        judge = JudgeSettings.resolve({"judge": judge}, settings.judge, source=settings.path)
    selection = Selection(
        paths=tuple(map(Path, _several(paths))),
        sessions=_several(session),
        since=_time(since),
        until=_time(until),
        project=_path(project),
        all_projects=all_projects,
        harnesses=_several(harness),
        models=_several(model),
    )
    scope = scope_of(
        settings,
        skills=_several(skill),
        skill_files=tuple(map(Path, _several(skill_file))),
        instructions=instructions,
        agents=agents,
        workflow=_path(workflow),
        plan=_path(plan),
    )
    report = run_audit(Request(selection, scope, settings, judge, all_sessions, last, cache, workers, scheduler))
    report.summary = digest(summarize(report))
    return Report.model_validate(report, from_attributes=True)


def _several(value: StrPath | Iterable[StrPath]) -> tuple[str, ...]:
    return tuple(os.fspath(each) for each in ([value] if isinstance(value, str | PathLike) else value))


def _path(value: StrPath | None) -> Path | None:
    return None if value is None else Path(value)


def _time(value: str | datetime | None) -> datetime | None:
    return parse_time(value) if isinstance(value, str) else value and value.astimezone(UTC)
