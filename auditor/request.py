"""Everything that one audit is asked to do."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec import Struct, field

from auditor.config import Config
from auditor.judge_settings import JudgeSettings
from auditor.scope import Scope
from auditor.selection import Selection
from auditor.skill_files import read_skill_text
from extractors.errors import BadInputError
from extractors.skills import read_skill_file


class Request(Struct, frozen=True):
    selection: Selection
    scope: Scope
    config: Config
    judge: JudgeSettings = field(default_factory=JudgeSettings)
    every_session: bool = False
    last: bool = False
    """Only the newest activation."""
    cache: bool = True
    workers: int | None = None
    scheduler: str | None = None
    warn: Callable[[str], None] | None = None
    """The command line's channel for what concerns this run but not its result. Without it, the notes take that."""

    @property
    def latest_only(self) -> bool:
        """Nothing was said about which sessions, so the latest one with something to audit is meant."""
        chosen = self.selection
        named = chosen.paths or chosen.sessions or chosen.windowed or chosen.project or chosen.all_projects
        return not (named or self.every_session)


def scope_of(
    config: Config,
    *,
    skills: Sequence[str] = (),
    skill_files: Sequence[Path] = (),
    instructions: bool = False,
    agents: bool = False,
    workflow: Path | None = None,
    plan: Path | None = None,
) -> Scope:
    """Every file is read now, so that a bad one is one error and not a problem in each session."""
    supplied = dict(map(read_skill_file, skill_files))
    if len(supplied) == 1 and len(skills) == 1:
        supplied = dict(zip(skills, supplied.values(), strict=True))
    for path in filter(None, (workflow, plan)):
        if not read_skill_text(path).body:
            raise BadInputError(f"{path}: the file has no text to audit against")
    return Scope(
        skills=tuple(skills),
        supplied=tuple(supplied.items()),
        supplied_from=tuple(map(os.path.abspath, skill_files)),
        instructions=instructions,
        agents=agents,
        workflow=Path(os.path.abspath(workflow)) if workflow else None,
        plan=Path(os.path.abspath(plan)) if plan else None,
        overrides=config.overrides,
    )
