"""Review marks: the files that the HTML report exports, and their effect on later reports."""

from __future__ import annotations

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from msgspec.structs import replace

from extractors.errors import BadInputError
from extractors.redaction import redact
from judges.findings import Finding, Model, Review, Verdict
from reports.models import ActivationReport, Report, SessionReport

FILE_NAME = "adhere-reviews.json"
FILE_PATTERN = "adhere-reviews*.json"
VERSION = 1

_Key = tuple[str, str, int, str, str]


class Mark(Model):
    """A reviewer's word on one finding."""

    session: str
    agent: str
    load_step: int
    skill: str
    """The skill's name."""
    directive: str
    verdict: Verdict
    """What the reviewer saw. The mark does not carry over to another verdict."""
    status: Literal["confirmed", "dismissed", "cleared"]
    """`cleared` takes back an earlier mark."""
    note: str = ""
    time: str = ""
    """ISO 8601 in UTC. Of two marks on one finding, the later counts."""


class _MarksFile(Model):
    marks: list[Mark]


def marks_in(folder: Path) -> list[Mark]:
    """The marks of every review file in a folder."""
    return [mark for path in sorted(folder.glob(FILE_PATTERN)) for mark in load_marks(path)]


def load_marks(path: Path) -> list[Mark]:
    """The marks in one file; none if it does not exist."""
    try:
        data = json.loads(path.read_bytes())
    except FileNotFoundError:
        return []
    except OSError as error:
        raise BadInputError(f"{path}: cannot read the review marks: {error.strerror}") from error
    except (ValueError, RecursionError) as error:
        raise BadInputError(f"{path}: the review marks are not valid JSON: {error}") from error
    version = data.get("version") if isinstance(data, dict) else None
    if not isinstance(version, int):
        raise BadInputError(f"{path}: not a file of review marks; export one from the HTML report")
    if version != VERSION:
        raise BadInputError(f"{path}: review marks of version {version}, but this adhere reads version {VERSION}")
    from reports.validation import validated

    return validated(data, _MarksFile, str(path)).marks


def apply_marks(report: Report, marks: Iterable[Mark]) -> Report:
    """The report with each mark on its finding. A waiver stays, and marks for other sessions are passed over."""
    latest = {
        (mark.session, mark.agent, mark.load_step, mark.skill, mark.directive): mark
        for mark in sorted(marks, key=lambda mark: mark.time)
    }
    if not latest:
        return report
    reviewed = {key[0] for key in latest}
    names = {skill.id: skill.name for skill in report.skills}
    sessions = [
        _marked_session(session, names, latest) if session.id in reviewed else session for session in report.sessions
    ]
    return replace(report, sessions=sessions)


def _marked_session(session: SessionReport, names: dict[str, str], marks: dict[_Key, Mark]) -> SessionReport:
    def marked(activation: ActivationReport) -> ActivationReport:
        place = (session.id, activation.agent, activation.load_step, names.get(activation.skill, activation.skill))
        findings = [_marked_finding(each, marks.get((*place, each.directive))) for each in activation.findings]
        return replace(activation, findings=findings)

    return replace(session, activations=[marked(each) for each in session.activations])


def _marked_finding(finding: Finding, mark: Mark | None) -> Finding:
    waived = finding.review is not None and finding.review.status == "waived"
    if mark is None or waived or mark.verdict != finding.verdict:
        return finding
    review = None if mark.status == "cleared" else Review(status=mark.status, note=redact(mark.note))
    return replace(finding, review=review)
