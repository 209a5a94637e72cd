"""The rules of the Agent Trace 0.1.0 specification, and one more: a range does not end before it starts."""

from __future__ import annotations

import re
from collections.abc import Callable
from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    ValidationInfo,
    field_validator,
)

from reports.attribution.records import LONGEST_MODEL_ID

_TIME = r"\d{4}-\d\d-\d\d[Tt]([01]\d|2[0-3]):[0-5]\d:([0-5]\d|60)(\.\d+)?([Zz]|[+-]([01]\d|2[0-3]):[0-5]\d)"
_UUID = r"[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"
_URI = r"[A-Za-z][A-Za-z0-9+.-]*:([\w.~:/?#\[\]@!$&'()*+,;=-]|%[0-9a-fA-F]{2})*+"
_MESSAGES = {"missing": "is required", "model_type": "should be an object", "dict_type": "should be an object"}


def _shaped(pattern: str, name: str) -> Callable[[str], str]:
    def check(text: str) -> str:
        if not re.fullmatch(pattern, text, re.ASCII):
            raise ValueError(f"should be {name}")
        return text

    return check


def _real_day(text: str) -> str:
    try:
        datetime.fromisoformat(text[:10])
    except ValueError:
        raise ValueError("should be a day that exists") from None
    return text


def _whole(value: Any) -> Any:
    """To JSON Schema, 3.0 is an integer."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


Uri = Annotated[str, AfterValidator(_shaped(_URI, "a URI"))]
LineNumber = Annotated[int, Field(ge=1), BeforeValidator(_whole)]


class _Object(BaseModel):
    """Optional fields have placeholder defaults, because a field may be absent but never null."""

    model_config = ConfigDict(strict=True)


class _Contributor(_Object):
    type: Literal["human", "ai", "mixed", "unknown"]
    model_id: str = Field("", max_length=LONGEST_MODEL_ID)


class _Range(_Object):
    start_line: LineNumber
    end_line: LineNumber
    content_hash: str = ""
    contributor: _Contributor = _Contributor(type="unknown", model_id="")

    @field_validator("end_line")
    @classmethod
    def _in_order(cls, end: int, known: ValidationInfo) -> int:
        if end < (start := known.data.get("start_line", 1)):
            raise ValueError(f"should not be less than start_line ({start})")
        return end


class _Related(_Object):
    type: str
    url: Uri


class _Conversation(_Object):
    ranges: list[_Range]
    url: Uri = ""
    contributor: _Contributor = _Contributor(type="unknown", model_id="")
    related: list[_Related] = []


class _File(_Object):
    path: str
    conversations: list[_Conversation]


class _Vcs(_Object):
    type: Literal["git", "jj", "hg", "svn"]
    revision: str


class _Tool(_Object):
    name: str = ""
    version: str = ""


class _Record(_Object):
    version: Annotated[str, AfterValidator(_shaped(r"\d+\.\d+\.\d+", "three numbers, such as 0.1.0"))]
    id: Annotated[str, AfterValidator(_shaped(_UUID, "a UUID"))]
    timestamp: Annotated[str, AfterValidator(_shaped(_TIME, "an RFC 3339 time")), AfterValidator(_real_day)]
    files: list[_File]
    vcs: _Vcs = _Vcs(type="git", revision="")
    tool: _Tool = _Tool()
    metadata: dict[str, Any] = {}


def faults_in(record: Any) -> list[tuple[str, str]]:
    """Each field at fault, such as `files[0].path`, and what is wrong with it."""
    try:
        _Record.model_validate(record)
    except ValidationError as error:
        return [
            (
                _field(each["loc"]),
                _MESSAGES.get(each["type"]) or re.sub("^(Input|String|Value error,) ", "", each["msg"]),
            )
            for each in error.errors()
        ]
    return []


def _field(location: tuple[int | str, ...]) -> str:
    return "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in location)[1:] or "record"
