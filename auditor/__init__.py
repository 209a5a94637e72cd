"""The adhere application, and its only public import."""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING

__version__ = "0.1.0"
__all__ = ["AdhereError", "Finding", "JudgeSettings", "Report", "Verdict", "audit"]

if TYPE_CHECKING:
    from auditor.api import audit
    from auditor.judge_settings import JudgeSettings
    from extractors.errors import AdhereError
    from judges.findings import Verdict
    from reports.public import Finding, Report
else:
    # Imported on first use: the command starts from this package, and must start quickly.
    _HOMES = {
        "audit": "auditor.api",
        "AdhereError": "extractors.errors",
        "Finding": "reports.public",
        "JudgeSettings": "auditor.judge_settings",
        "Report": "reports.public",
        "Verdict": "judges.findings",
    }

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(_HOMES[name]), name)
