"""The format of adhere.toml."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import BaseModel, ConfigDict, StringConstraints, ValidationError

from auditor.config import Config
from auditor.overrides import Override
from extractors.errors import BadInputError
from extractors.redaction import redact_data

if TYPE_CHECKING:
    from judges.checks.language import Check
    from reports.models import DirectiveEntry

VERSION = 1
MAX_BYTES = 1 << 20

Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]

_CAUSES = {
    "string_type": "must be text in quotes",
    "string_too_short": "must not be empty",
    "list_type": "must be a list",
    "model_type": "must be a table",
}


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, defer_build=True)


class _Directive(_Table):
    skill: Text | None = None
    id: Text | None = None
    text: Text | None = None
    waive: Text | None = None
    check: Any = None


class _Bash(_Table):
    gates: list[Text] = []


class _Trace(_Table):
    exclude: list[Text] = []


class _File(_Table):
    version: int = VERSION
    directive: list[_Directive] = []
    judge: Any = None
    bash: _Bash | None = None
    trace: _Trace | None = None


_TABLES: dict[str, type[_Table]] = {"directive": _Directive, "bash": _Bash, "trace": _Trace}


def read_config(path: Path) -> Config:
    try:
        content = _validate(_parse(path))
        overrides = tuple(_override(entry, number) for number, entry in enumerate(content.directive, 1))
    except BadInputError as error:
        raise BadInputError(f"{path}: {error}") from None
    except RecursionError:
        raise BadInputError(f"{path}: nested too deeply") from None
    return Config(
        folder=path.absolute().parent,
        path=path,
        overrides=overrides,
        judge=content.judge,
        shell_gates=tuple(content.bash.gates if content.bash else ()),
        trace_exclude=tuple(content.trace.exclude if content.trace else ()),
    )


def entry_as_toml(skill: str, directive: DirectiveEntry, check: Check | None) -> str:
    """An entry to paste into adhere.toml and edit. Without a check to start from, it is all comment."""
    import tomli_w

    from judges.checks.storage import check_to_data

    comment = "# " + "".join(letter if letter.isprintable() else " " for letter in directive.text) + "\n"
    head = "[[directive]]\n" + tomli_w.dumps({"skill": skill, "id": directive.id})
    if check is None:
        head += 'check = { type = "did", select = { type = "ran", command = "..." } }\n'
        return comment + "".join(f"# {line}\n" for line in head.split("\n")[:-1])
    if directive.partial:
        comment += "# This check covers only part of the rule, but an entry's check counts as all of it.\n"
    return f"{comment}{head}\n" + tomli_w.dumps({"directive": {"check": redact_data(check_to_data(check))}})


def _parse(path: Path) -> dict[str, Any]:
    import tomllib

    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise BadInputError("larger than the limit of 1 MB")
        # PowerShell's `>` writes UTF-16.
        return tomllib.loads(data.decode("utf-16" if data.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig"))
    except OSError as error:
        raise BadInputError(f"cannot be read: {error.strerror}") from None
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise BadInputError(f"line {line} is not valid UTF-8") from None
    except ValueError as error:
        raise BadInputError(f"not valid TOML: {error}") from None


def _validate(data: dict[str, Any]) -> _File:
    version = data.get("version", VERSION)
    if type(version) is not int:
        raise BadInputError(f"version: write it as a whole number, such as {VERSION}")
    if version != VERSION:
        raise BadInputError(f"it is of version {version!r}, but this adhere reads version {VERSION}")
    if isinstance(data.get("directive"), dict):
        raise BadInputError("begin each entry with [[directive]], in double brackets")
    try:
        return _File.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
    place = " ".join(str(part + 1) if isinstance(part, int) else part for part in first["loc"])
    if first["type"] == "extra_forbidden":
        known = ", ".join(_TABLES[str(first["loc"][0])].model_fields if first["loc"][1:] else _File.model_fields)
        raise BadInputError(f"{place}: no such setting; there are {known}")
    raise BadInputError(f"{place}: {_CAUSES.get(first['type'], first['msg'])}")


def _override(entry: _Directive, number: int) -> Override:
    if (entry.id is None) == (entry.text is None):
        raise BadInputError(f"directive {number}: name it by one of id and text")
    if entry.text is not None and not entry.text.strip("`*_ "):
        raise BadInputError(f"directive {number} text: must hold a word")
    if entry.check is None and entry.waive is None:
        raise BadInputError(f"directive {number}: give it a check, or waive it with a reason")
    check = None
    if entry.check is not None:
        from judges.checks.storage import check_from_data

        try:
            check = check_from_data(entry.check)
        except BadInputError as error:
            raise BadInputError(f"directive {number} {error}") from None
    return Override(entry.skill, entry.id, entry.text, check, entry.waive)
