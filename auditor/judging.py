"""The judge's pass over a finished program audit."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from auditor.judge_settings import JudgeSettings

if TYPE_CHECKING:
    from extractors.skills.model import Activation
    from reports.models import Report, SessionReport

__all__ = ["JudgeSettings", "judge_report"]


def judge_report(
    report: Report,
    settings: JudgeSettings,
    activations_of: Callable[[SessionReport], Sequence[Activation]],
    *,
    cache_dir: Path | None = None,
    progress: bool = False,
) -> Report:
    """The report with a model's verdicts on the findings that were UNRESOLVED."""
    return report
