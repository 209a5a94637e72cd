"""Takes values out of decoded JSON, whose shape no harness promises to keep."""

from __future__ import annotations

import posixpath
from datetime import UTC, datetime
from typing import Any
from urllib.parse import unquote

from extractors.lazy import lazy_pattern
from extractors.transcripts.records import decode_json

Json = dict[str, Any]

_DRIVE = lazy_pattern(r"[A-Za-z]:[\\/]")
_WHOLE_NUMBER = lazy_pattern(r"-?[0-9]{1,18}")
# As milliseconds this is 1973, and as seconds the year 5138.
_SECONDS_BELOW = 10**11


def string(value: object) -> str:
    return value if isinstance(value, str) else ""


def integer(value: object) -> int | None:
    """Also `1.0` and `"1"`, as a tool that rewrote the file may leave them."""
    if isinstance(value, int):
        return None if isinstance(value, bool) else value
    if isinstance(value, float):
        return int(value) if value.is_integer() else None
    return int(value) if isinstance(value, str) and _WHOLE_NUMBER.fullmatch(value) else None


def mapping(value: object) -> Json:
    return value if isinstance(value, dict) else {}


def mappings(value: object) -> list[Json]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def strings(value: object) -> list[str]:
    return [item for item in value if isinstance(item, str)] if isinstance(value, list) else []


def first_string(record: Json, *keys: str) -> str:
    for key in keys:
        if (value := record.get(key)) and isinstance(value, str):
            return value
    return ""


def texts(content: object) -> list[str]:
    """The text parts of a message's content, which is a string or a list of parts."""
    if isinstance(content, str):
        return [content]
    parts = content if isinstance(content, list) else [content]
    return [text for part in parts if (text := string(part.get("text") if isinstance(part, dict) else part))]


def arguments(value: object) -> Json:
    """A call's arguments, which may be an object, an object in a JSON string, or free text."""
    if not isinstance(value, str):
        return mapping(value)
    decoded = decode_json(value) if value.lstrip().startswith("{") else None
    return decoded if isinstance(decoded, dict) else {"input": value}


def utc_time(value: object) -> str | None:
    """ISO 8601 text or an epoch time, in the event model's form."""
    try:
        if isinstance(value, str):
            if len(value) == 24 and value[-1] == "Z" and value[10] == "T":
                return value
            moment = datetime.fromisoformat(value)
            moment = moment.astimezone(UTC) if moment.tzinfo else moment
        elif isinstance(value, (int, float)) and value > 0:
            moment = datetime.fromtimestamp(value if value < _SECONDS_BELOW else value / 1000, UTC)
        else:
            return None
    except (ValueError, OverflowError, OSError):
        return None
    return moment.isoformat(timespec="milliseconds")[:23] + "Z"


def is_windows_path(path: str) -> bool:
    return _DRIVE.match(path) is not None


def absolute(path: str, cwd: str = "") -> str:
    """A recorded path or file URL with forward slashes, resolved against `cwd` where that is known."""
    if path.startswith("file://"):
        path = unquote(path[len("file://") :])
        path = path[1:] if is_windows_path(path[1:]) else path
    if "\\" in path and (is_windows_path(cwd) or not path.startswith("/")):
        path = path.removeprefix("\\\\?\\").replace("\\", "/")
    if not path:
        return ""
    if cwd and not path.startswith(("/", "~")) and not is_windows_path(path):
        path = f"{cwd.rstrip('/')}/{path}"
    return posixpath.normpath(path)


def between(text: str, opening: str, closing: str) -> str | None:
    """From the first `opening` to the next `closing`."""
    _, opened, rest = text.partition(opening)
    inner, closed, _ = rest.partition(closing)
    return inner if opened and closed else None
