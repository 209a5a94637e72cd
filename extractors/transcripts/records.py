"""Streams JSON records from a file, passing over the damage that real transcripts have."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from extractors.errors import BadInputError
from extractors.lazy import lazy_pattern
from extractors.transcripts.files import CHUNK, open_utf8

T = TypeVar("T")

MAX_RECORD_BYTES = 256 << 20
MAX_NESTING = 200
_SURROGATE = lazy_pattern("[\ud800-\udfff]")
_BETWEEN_VALUES = lazy_pattern(r"[\s,\ufeff\0]*")
_LENIENT = json.JSONDecoder(strict=False, parse_constant=lambda _: None)
_FLAT = frozenset({str, int, bool})
_CLOSERS = {b"{": b"}", b"[": b"]"}


class Damage(Struct):
    """The lines of one file that gave no record."""

    path: str = ""
    noise: list[int] = []
    """Lines that never were records, such as log output."""
    lost: list[int] = []
    """Broken records that whole ones follow."""
    unfinished: list[int] = []
    """Broken records at the end: the file was still being written."""

    def warnings(self) -> list[str]:
        found = (
            (self.noise, "not JSON, skipped"),
            (self.lost, "damaged, so steps may be missing"),
            (self.unfinished, "half-written at the end of the file, skipped"),
        )
        return [f"{Path(self.path).name}: {_line_list(lines)}: {what}" for lines, what in found if lines]


def _line_list(lines: list[int]) -> str:
    return f"line {lines[0]}" + (f" and {len(lines) - 1} more" if len(lines) > 1 else "")


@cache
def _decoder(record_type: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(record_type)


def read_records(
    path: str | Path, record_type: type[T], damage: Damage | None = None, buffering: int = CHUNK // 4
) -> Iterator[T]:
    """Each JSON object in the file, as `record_type`: a msgspec Struct or `dict[str, Any]`.

    Objects may share a line, be pretty-printed or stand in an array, so a whole-file document is one record.
    An object that does not fit `record_type` counts as lost: keep a Struct's fields optional and loosely typed.
    """
    damage = damage or Damage()
    damage.path = str(path)
    decode = _decoder(record_type).decode  # type: ignore[arg-type]
    unfinished = damage.unfinished
    number = 0
    with open_utf8(path, buffering) as stream:
        lines = enumerate(iter(partial(stream.readline, MAX_RECORD_BYTES + 1), b""), 1)
        try:
            for number, line in lines:
                if len(line) > MAX_RECORD_BYTES:
                    raise _too_long(path, number)
                try:
                    record = decode(line)
                except (msgspec.MsgspecError, UnicodeError):
                    for start, text in _values_from(number, line, lines, path):
                        yield from _salvage(text, start, record_type, damage)
                    continue
                if unfinished:
                    _settle(damage)
                yield record
        except RecursionError:
            raise too_deep(f"{path}: line {number}") from None


def too_deep(where: str) -> BadInputError:
    return BadInputError(f"{where} is nested too deeply (the limit is {MAX_NESTING} levels)")


def _too_long(path: str | Path, number: int) -> BadInputError:
    return BadInputError(f"{path}: the record at line {number} is over the limit of {MAX_RECORD_BYTES >> 20} MiB")


def _settle(damage: Damage) -> None:
    damage.lost += damage.unfinished
    damage.unfinished.clear()


def _values_from(
    number: int, line: bytes, lines: Iterator[tuple[int, bytes]], path: str | Path
) -> Iterator[tuple[int, bytes]]:
    """The line alone, or the pretty-printed value that it opens, with the number of its first line."""
    while line.strip() in _CLOSERS:
        end = line.rstrip()[:-1] + _CLOSERS[line.strip()]
        start, gathered, line = number, bytearray(line), b""
        for number, following in lines:
            if following.startswith(b"{"):
                line = following  # Another record begins, so this value was never closed.
                break
            gathered += following
            if len(gathered) > MAX_RECORD_BYTES:
                raise _too_long(path, number)
            if following.startswith(end) and following.rstrip() == end:
                break
        yield start, bytes(gathered)
    yield number, line


def _salvage(line: bytes, number: int, record_type: type[T], damage: Damage) -> Iterator[T]:
    with suppress(msgspec.MsgspecError, UnicodeError):
        record = _decoder(record_type).decode(line)  # type: ignore[arg-type]
        _settle(damage)
        yield record
        return
    text = line.decode(errors="replace").rstrip()
    if text.startswith("\0" * 4):
        damage.unfinished.append(number)  # A crash leaves zeros where the data had not reached the disk.
    position = _skip_separators(text, 0)
    while position < len(text):
        try:
            value, end = _LENIENT.raw_decode(text, position)
        except ValueError:
            (damage.unfinished if _is_broken_record(text[position:]) else damage.noise).append(number)
            return
        objects = [item for item in (value if isinstance(value, list) else [value]) if isinstance(item, dict)]
        if not objects:
            (damage.unfinished if _is_broken_record(text[position:]) else damage.noise).append(number)
            return
        for item in objects:
            _settle(damage)
            try:
                yield _decoder(record_type).decode(_clean_json(item))  # type: ignore[arg-type]
            except msgspec.MsgspecError:
                damage.lost.append(number)
        position = _skip_separators(text, end)


def _skip_separators(text: str, position: int) -> int:
    match = _BETWEEN_VALUES.match(text, position)
    return match.end() if match else position


def _clean_json(value: Any) -> bytes:
    return _SURROGATE.sub("\ufffd", json.dumps(value, ensure_ascii=False)).encode()


def _is_broken_record(text: str) -> bool:
    """Whether unparsable text is the start or the end of a record rather than a log line."""
    if text.startswith("{"):
        return text[1:].lstrip()[:1] in ('"', "")
    return text.endswith("}") and '":' in text and text.count("}") > text.count("{")


def decode_json(text: str | bytes) -> Any:
    """JSON held in a string or a database column; None if it is not JSON."""
    try:
        try:
            return msgspec.json.decode(text)
        except (msgspec.MsgspecError, UnicodeError):
            loose = text if isinstance(text, str) else text.decode(errors="replace")
            return msgspec.json.decode(_clean_json(_LENIENT.decode(loose)))
    except (ValueError, msgspec.MsgspecError, RecursionError):
        return None


def is_too_deep(value: dict[str, Any]) -> bool:
    if _FLAT.issuperset(map(type, value.values())):
        return False
    level: list[Any] = [value]
    for _ in range(MAX_NESTING):
        level = [
            child
            for node in level
            for child in (node.values() if isinstance(node, dict) else node)
            if isinstance(child, (dict, list))
        ]
        if not level:
            return False
    return True
