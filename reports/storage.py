"""Reports as JSON: writing them, and reading back those of this or an earlier release."""

from __future__ import annotations

import json
import re
from pathlib import Path
from typing import Any

import msgspec

from extractors.errors import BadInputError
from judges.findings import Model
from reports.models import SCHEMA, Report

_MAKE_ONE = "write one with `adhere audit --format json --out FILE`"
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


def to_json(report: Report) -> bytes:
    """With its final newline. A long history is tens of megabytes, too much to decode and encode again."""
    # People read a report on one session; a history would double in size.
    return _encoded(report, indented=len(report.audited) <= 1) + b"\n"


def json_of(model: Model, *, indented: bool) -> str:
    return _encoded(model, indented=indented).decode()


def _encoded(model: Model, *, indented: bool) -> bytes:
    try:
        data = msgspec.json.encode(model)
    except UnicodeEncodeError:
        # A file name that is not valid UTF-8 reaches Python as lone surrogates.
        data = _encodable(json.dumps(msgspec.to_builtins(model), ensure_ascii=False)).encode()
    return msgspec.json.format(data, indent=2) if indented else data


def load_report(path: Path) -> Report:
    """The report in a file, or `BadInputError`. Fields that a later release added are passed over."""
    data = _parse(path)
    version = data.get("schema") if isinstance(data, dict) else None
    if type(version) is not int or version < 1 or "sessions" not in data:
        raise BadInputError(f"{path}: not an audit report; {_MAKE_ONE}")
    if version > SCHEMA:
        raise BadInputError(f"{path}: a report of schema {version}, but this adhere reads up to {SCHEMA}; upgrade it")
    data.pop("summary", None)
    from reports.validation import validated

    report = validated(data, Report, f"{path}: damaged report")
    _check_links(path, report)
    return report


def json_schema() -> dict[str, Any]:
    """The published JSON Schema of a report."""
    from reports.validation import pydantic_model

    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **pydantic_model(Report).model_json_schema(),
        "title": "adhere report",
        "required": ["schema", "sessions"],
    }


def _parse(path: Path) -> Any:
    try:
        raw = path.read_bytes()
    except OSError as error:
        raise BadInputError(f"{path}: cannot read the report: {error.strerror or error}") from error
    # PowerShell's `>` writes UTF-16.
    text = raw.decode(json.detect_encoding(raw), "replace")
    if not text.strip():
        raise BadInputError(f"{path}: the file is empty; {_MAKE_ONE}")
    try:
        data = json.loads(text)
        if "\\ud" in text or "\\uD" in text:
            data = json.loads(_encodable(json.dumps(data, ensure_ascii=False)))
    except json.JSONDecodeError as error:
        if error.msg == "Extra data":
            hint = "if it is a transcript, give it to `adhere audit`"
            raise BadInputError(f"{path}: more than one JSON value, so not an audit report; {hint}") from error
        raise BadInputError(f"{path}: not valid JSON at line {error.lineno}, column {error.colno}") from error
    except (RecursionError, ValueError) as error:
        raise BadInputError(f"{path}: nested too deeply, or holds too long a number, to be a report") from error
    return data


def _encodable(text: str) -> str:
    return _LONE_SURROGATE.sub("\ufffd", text)


def _check_links(path: Path, report: Report) -> None:
    directives = {skill.id: {entry.id for entry in skill.directives} for skill in report.skills}
    for session in report.sessions:
        for activation in session.activations:
            known = directives.get(activation.skill)
            if known is None:
                raise BadInputError(f"{path}: damaged report: it lacks the skill {activation.skill!r}")
            for finding in activation.findings:
                if finding.directive not in known:
                    lacking = f"{activation.skill!r} lacks the directive {finding.directive!r}"
                    raise BadInputError(f"{path}: damaged report: {lacking}")
