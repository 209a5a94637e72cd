"""Changes one top-level member of a JSON object, and leaves every other byte as its author wrote it."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass

_BETWEEN = re.compile(r"[ \t\r\n,:]*")


@dataclass(frozen=True, slots=True)
class _Member:
    key: str
    start: int
    value_start: int
    end: int


def with_member(text: str, key: str, value: object) -> str:
    """`text` must hold a valid object. A `value` of None removes the member."""
    members = _members(text)
    opening, closing = text.index("{") + 1, text.rindex("}")
    newline = "\r\n" if "\r\n" in text else "\n"
    margin = text[opening : members[0].start] if members else "\n  "
    indent = margin.rpartition("\n")[2] if "\n" in margin else None
    before = "" if indent is None else newline + indent
    written = json.dumps(value, indent=indent, ensure_ascii=False, allow_nan=False).replace("\n", before)
    index = next((index for index, member in enumerate(members) if member.key == key), None)
    if index is None:
        if value is None:
            return text
        added = f"{before}{json.dumps(key)}: {written}"
        if not members:
            return text[:opening] + added + newline + text[closing:]
        return text[: members[-1].end] + "," + added + text[members[-1].end :]
    member = members[index]
    if value is not None:
        return text[: member.value_start] + written + text[member.end :]
    if len(members) == 1:
        return text[:opening] + text[closing:]
    start, end = (members[index - 1].end, member.end) if index else (member.start, members[1].start)
    return text[:start] + text[end:]


def _members(text: str) -> list[_Member]:
    decoder, members = json.JSONDecoder(), []
    start = _skip(text, text.index("{") + 1)
    while text[start] != "}":
        key, key_end = decoder.raw_decode(text, start)
        value_start = _skip(text, key_end)
        end = decoder.raw_decode(text, value_start)[1]
        members.append(_Member(key, start, value_start, end))
        start = _skip(text, end)
    return members


def _skip(text: str, position: int) -> int:
    match = _BETWEEN.match(text, position)
    return match.end() if match else position
