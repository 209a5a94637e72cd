"""pydantic models of the report's types, for data that comes from a file and for programs that call adhere.

They are derived on demand, since loading pydantic takes a third as long as a whole audit of one session.
"""

from __future__ import annotations

from functools import cache, reduce
from operator import or_
from types import UnionType
from typing import Any, TypeVar, get_args, get_origin

import msgspec
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from extractors.errors import BadInputError
from judges.findings import Model

M = TypeVar("M", bound=Model)

_CONFIG = ConfigDict(defer_build=True, validate_by_name=True, serialize_by_alias=True)


def validated(data: Any, kind: type[M], where: str) -> M:
    """Plain data as `kind`, or a `BadInputError` that names the first bad field."""
    try:
        checked = pydantic_model(kind).model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        raise BadInputError(f"{where}: {'.'.join(map(str, first['loc']))}: {first['msg']}") from error
    return msgspec.convert(checked, kind, from_attributes=True)


@cache
def pydantic_model(kind: type[Model]) -> type[BaseModel]:
    """A class with the same name, fields, defaults and properties."""
    fields = msgspec.structs.fields(kind)
    namespace = {
        # Where pickle looks for it.
        "__module__": "reports.public",
        "__doc__": kind.__doc__,
        "__annotations__": {field.name: _annotation(field.type) for field in fields},
        "model_config": _CONFIG,
        **{field.name: _field(field) for field in fields},
        **{name: member for name, member in vars(kind).items() if isinstance(member, property)},
    }
    return type(kind.__name__, (BaseModel,), namespace)


def _field(field: msgspec.structs.FieldInfo) -> Any:
    settings = {"default": field.default, "default_factory": field.default_factory}
    if field.encode_name != field.name:
        settings["alias"] = field.encode_name
    return Field(**{name: value for name, value in settings.items() if value is not msgspec.NODEFAULT})


def _annotation(hint: Any) -> Any:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is UnionType:
        return reduce(or_, map(_annotation, arguments))
    if origin in (list, dict):
        return origin[tuple(map(_annotation, arguments))]
    return pydantic_model(hint) if isinstance(hint, type) and issubclass(hint, Model) else hint
