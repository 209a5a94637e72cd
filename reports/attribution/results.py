"""What the `trace` commands report. The field names are those of their JSON."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field
from typing import Any

SCHEMA = 1


@dataclass(slots=True)
class Backfilled:
    dry_run: bool = False
    sessions: int = 0
    added: int = 0
    already_recorded: int = 0
    completed: int = 0
    """Records from the hook that were given their step or skill."""
    files: int = 0
    lines: int = 0
    file_level: int = 0
    excluded: int = 0
    outside: int = 0
    other_folders: dict[str, int] = field(default_factory=dict)
    """Where the sessions with the most changes outside the repository ran."""


@dataclass(slots=True)
class FileRow:
    path: str
    contributor: str
    model: str | None
    model_verified: bool
    ranges: list[tuple[int, int]]
    file_level: bool
    inferred: bool
    deleted: bool
    moved_from: str | None
    description: str | None


@dataclass(slots=True)
class RecordRow:
    id: str
    timestamp: str
    dialect: str
    revision: str | None
    branch: str | None
    harness: str | None
    tool_used: str | None
    session: str | None
    call: str | None
    step: int | None
    skill: str | None
    skill_guessed: bool
    archived: bool
    files: list[FileRow]


@dataclass(slots=True)
class Listing:
    total: int
    records: list[RecordRow]


@dataclass(slots=True)
class Lines:
    """Today's lines, by origin."""

    total: int = 0
    ai: int = 0
    mixed: int = 0
    human: int = 0
    unknown: int = 0
    ai_share: float | None = None
    unknown_share: float | None = None


@dataclass(slots=True)
class Group:
    name: str | None
    records: int = 0
    lines_written: int = 0
    lines_surviving: int = 0
    ai_share: float | None = None
    """Surviving lines, out of all the lines that the group's files hold today."""


@dataclass(slots=True)
class Stats:
    records: int
    first: str | None
    last: str | None
    file_level: int
    lines_written: int
    lines_surviving: int
    lines: Lines
    """Of the files that the records name."""
    by_contributor: dict[str, int]
    by_date: dict[str, int]
    by_model: list[Group]
    by_skill: list[Group]
    by_session: list[Group]
    by_file: list[Group]


@dataclass(slots=True)
class Excluded:
    patterns: list[str]
    files: int
    """In the repository today, and so in no figure."""
    named_in_records: list[str]
    """By another tool, or from before the pattern was added."""


@dataclass(slots=True)
class Compliance:
    repository: str
    revision: str | None
    since: str | None
    until: str | None
    text_files: int
    lines: Lines
    """Of the whole repository, whatever the period."""
    totals: Stats
    exclusions: Excluded


@dataclass(slots=True)
class BlamedLine:
    line: int
    text: str
    contributor: str = "unknown"
    model: str | None = None
    session: str | None = None
    step: int | None = None
    skill: str | None = None
    skill_guessed: bool = False
    inferred: bool = False
    timestamp: str | None = None
    record: str | None = None


@dataclass(slots=True)
class Blame:
    path: str
    records: int
    totals: Lines
    lines: list[BlamedLine]


@dataclass(slots=True)
class Fault:
    file: str
    field: str
    message: str


@dataclass(slots=True)
class Validation:
    records: int = 0
    invalid: int = 0
    older_dialects: int = 0
    """Invalid records that the other commands read all the same."""
    faults: list[Fault] = field(default_factory=list)


@dataclass(slots=True)
class Archived:
    days: int
    archived: int
    remaining: int


Result = Backfilled | Listing | Stats | Compliance | Blame | Validation | Archived


def to_data(result: Result) -> dict[str, Any]:
    return {"schema": SCHEMA, **asdict(result)}
