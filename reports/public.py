"""The report as the library returns it: pydantic models with the fields of `reports.models`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pydantic import BaseModel

from judges import findings
from reports import models
from reports.validation import pydantic_model

if TYPE_CHECKING:

    class Report(models.Report, BaseModel): ...  # type: ignore[metaclass]

    class Finding(findings.Finding, BaseModel): ...  # type: ignore[metaclass]

else:

    def __getattr__(name):
        kind = getattr(models, name, None) or getattr(findings, name, None)
        if not (isinstance(kind, type) and issubclass(kind, findings.Model)):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return pydantic_model(kind)
