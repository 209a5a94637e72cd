"""Checks as plain data, for adhere.toml."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, get_args

import msgspec

from extractors.errors import BadInputError
from judges.checks.commands.activities import ACTIVITIES
from judges.checks.commands.pattern import CommandPattern
from judges.checks.language import Called, Check, Every, Node, Performed, Ran, Result, Said, Situation, Stops, Trigger
from judges.checks.patterns import regex

_ABOUT_SOMETHING = ("file-there", "file-absent")


def _tags(union: Any) -> list[str]:
    return [node.__struct_config__.tag for node in get_args(union)]


NODES: dict[str, type[Node]] = dict(zip(_tags(Check | Trigger), get_args(Check | Trigger), strict=True))


def check_to_data(check: Node) -> dict[str, Any]:
    """A table that holds the check's type and whatever differs from the defaults."""
    data: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(check))
    return data


def check_from_data(data: Any) -> Check:
    check = _node(data, "check")
    if not isinstance(check, Check):
        choices = ", ".join(_tags(Check))
        raise BadInputError(f"check: '{data['type']}' picks steps but demands nothing; put it inside one of: {choices}")
    for node in _walk(check):
        _validate(node)
    return check


def _node(data: Any, where: str) -> Node:
    """Builds inner tables first, so that an error names the table at fault and not every member of a union."""
    name = data.get("type") if isinstance(data, dict) else None
    if not isinstance(name, str) or name not in NODES:
        raise BadInputError(f"{where}: expected a table whose type is one of: {', '.join(NODES)}")
    fields = {field.name: field for field in msgspec.structs.fields(NODES[name])}
    values = {}
    for key, given in data.items():
        if key == "type":
            continue
        if key not in fields:
            raise BadInputError(f"{where}.{key}: is not a field of this type")
        value = _inner(given, f"{where}.{key}")
        try:
            values[key] = msgspec.convert(value, fields[key].type)
        except msgspec.ValidationError as error:
            nested = any(isinstance(item, Node) for item in (value if isinstance(value, list) else [value]))
            raise BadInputError(f"{where}.{key}: {'holds a table of the wrong type' if nested else error}") from None
    if missing := next((key for key, field in fields.items() if field.required and key not in values), None):
        raise BadInputError(f"{where}.{missing}: is required")
    return NODES[name](**values)


def _inner(value: Any, where: str) -> Any:
    if isinstance(value, list):
        return [_inner(item, f"{where}[{index}]") for index, item in enumerate(value)]
    return _node(value, where) if isinstance(value, dict) else value


def _walk(node: Node) -> Iterator[Node]:
    yield node
    for value in msgspec.structs.astuple(node):
        for item in value if isinstance(value, tuple) else (value,):
            if isinstance(item, Node):
                yield from _walk(item)


def _is_shown_by_a_step(at: Trigger) -> bool:
    return isinstance(at, Result | Situation) or (isinstance(at, Ran) and at.outcome == "failed" and at.output is None)


def _validate(node: Node) -> None:
    if () in (getattr(node, name, None) for name in ("checks", "options", "marks")):
        raise BadInputError("check: a list of checks, options or marks must not be empty")
    if isinstance(node, Performed) and node.activity not in ACTIVITIES:
        raise BadInputError(f"check: unknown activity '{node.activity}'; choose from: {', '.join(ACTIVITIES)}")
    if isinstance(node, Ran):
        if CommandPattern.of(node.command) is None:
            raise BadInputError(f"check: '{node.command}' is not a command")
        regex(node.output or "")
    if isinstance(node, Result) and node.shows == "status" and not (node.value.isdecimal() and len(node.value) < 5):
        raise BadInputError("check: a 'result' that shows a status needs its number as value, such as \"2\"")
    if isinstance(node, Result) and node.shows == "text" and not node.value.strip():
        raise BadInputError("check: a 'result' that shows a text needs that text as value")
    if isinstance(node, Situation) and node.name in _ABOUT_SOMETHING and not node.subject.strip():
        raise BadInputError(f"check: the situation '{node.name}' needs a subject")
    if isinstance(node, Stops) and not _is_shown_by_a_step(node.at):
        raise BadInputError("check: 'stops' needs a 'result', a 'situation' or a 'ran' that failed as its 'at'")
    if isinstance(node, Called):
        regex(node.given or "")
    if isinstance(node, Said):
        regex(node.pattern or "")
    if isinstance(node, Every):
        if node.has is None and node.lacks is None and node.at_most is None:
            raise BadInputError("check: 'every' needs one of has, lacks or at_most")
        regex(node.has or "")
        regex(node.lacks or "")
