"""Checks as plain data, for adhere.toml."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator
from functools import cache
from typing import Any, get_args

from pydantic import TypeAdapter, ValidationError

from extractors.errors import BadInputError
from judges.checks.commands.activities import ACTIVITIES
from judges.checks.commands.pattern import CommandPattern
from judges.checks.language import Called, Check, Every, Node, Performed, Ran, Said, Trigger
from judges.checks.patterns import regex

NODES: dict[str, type] = {node.type: node for node in (*get_args(Check), *get_args(Trigger))}


def check_to_data(check: Node) -> dict[str, Any]:
    """A table that holds the check's type and whatever differs from the defaults."""
    assert dataclasses.is_dataclass(check)
    values = {field.name: (getattr(check, field.name), field.default) for field in dataclasses.fields(check)}
    changed = {name: _plain(value) for name, (value, default) in values.items() if value != default}
    return {"type": values["type"][0], **changed}


def check_from_data(data: Any) -> Check:
    check = _node(data, "check")
    if not isinstance(check, Check):
        choices = ", ".join(node.type for node in get_args(Check))
        raise BadInputError(f"check: '{data['type']}' picks steps but demands nothing; put it inside one of: {choices}")
    for node in _walk(check):
        _validate(node)
    return check


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    return check_to_data(value) if isinstance(value, Node) else value


@cache
def _adapter(name: str) -> TypeAdapter[Node]:
    return TypeAdapter(NODES[name])


def _node(data: Any, where: str) -> Node:
    """Builds inner tables first, so that an error names the table at fault and not every member of a union."""
    name = data.get("type") if isinstance(data, dict) else None
    if not isinstance(name, str) or name not in NODES:
        raise BadInputError(f"{where}: expected a table whose type is one of: {', '.join(NODES)}")
    fields = {key: _inner(value, f"{where}.{key}") for key, value in data.items()}
    try:
        return _adapter(name).validate_python(fields)
    except ValidationError as error:
        first = error.errors()[0]
        cause = "is not a field of this type" if first["type"] == "unexpected_keyword_argument" else first["msg"]
        if len(first["loc"]) > 1 and first["type"] == "dataclass_type":
            cause = "holds a table of the wrong type"
        raise BadInputError(f"{where}.{first['loc'][0]}: {cause}") from None


def _inner(value: Any, where: str) -> Any:
    if isinstance(value, list):
        return [_inner(item, f"{where}[{index}]") for index, item in enumerate(value)]
    return _node(value, where) if isinstance(value, dict) else value


def _walk(node: Node) -> Iterator[Node]:
    yield node
    for value in vars(node).values():
        for item in value if isinstance(value, tuple) else (value,):
            if isinstance(item, Node):
                yield from _walk(item)


def _validate(node: Node) -> None:
    if () in (getattr(node, name, None) for name in ("checks", "options", "marks")):
        raise BadInputError("check: a list of checks, options or marks must not be empty")
    if isinstance(node, Performed) and node.activity not in ACTIVITIES:
        raise BadInputError(f"check: unknown activity '{node.activity}'; choose from: {', '.join(ACTIVITIES)}")
    if isinstance(node, Ran):
        if CommandPattern.of(node.command) is None:
            raise BadInputError(f"check: '{node.command}' is not a command")
        regex(node.output or "")
    if isinstance(node, Called):
        regex(node.given or "")
    if isinstance(node, Said):
        regex(node.pattern or "")
    if isinstance(node, Every):
        if node.has is None and node.lacks is None and node.at_most is None:
            raise BadInputError("check: 'every' needs one of has, lacks or at_most")
        regex(node.has or "")
        regex(node.lacks or "")
