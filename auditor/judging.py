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
    """A copy of the report with a model's verdicts on the findings that were UNRESOLVED.

    `activations_of` reads a session's activations again, in the report's order. A fault of the judge, or Ctrl-C, is
    not raised: it leaves findings UNRESOLVED and adds a note.
    """
    if not settings.enabled:
        return report
    from auditor.judge_pass.run import JudgePass

    return JudgePass(report, settings, cache_dir, progress).run(activations_of)
