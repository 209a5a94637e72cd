"""A lenient reader of a skill's front matter, which is often not valid YAML."""

from __future__ import annotations

from msgspec import Struct

from extractors.lazy import lazy_pattern

_KEY = lazy_pattern(r"([A-Za-z_][\w-]*)[ \t]*:(.*)")
_TOOL = lazy_pattern(r"[\w*][\w*:.-]*(?:\([^()]*\))?")
_KNOWN_KEYS = ("name", "description", "allowed-tools")


class FrontMatter(Struct, frozen=True):
    name: str | None = None
    description: str | None = None
    allowed_tools: tuple[str, ...] = ()
    body_line: int = 1
    """The first line after the front matter, 1-based."""


def source_lines(text: str) -> list[str]:
    """Lines as an editor numbers them: a form feed or U+2028 starts none."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\xa0", " ")
    return text.replace("\r", " " if "\n" in text else "\n").split("\n")


def front_matter(text: str) -> FrontMatter:
    lines = source_lines(text)
    start = next((number for number, line in enumerate(lines) if line.strip()), 0)
    if lines[start].strip() != "---":
        return FrontMatter()
    first = next((line for line in lines[start + 1 :] if line.strip() and not line.startswith("#")), "")
    if not _KEY.match(first.strip()):
        return FrontMatter()  # a rule above ordinary text
    end, body = _end(lines, start + 1)
    fields = _fields(lines[start + 1 : end])
    return FrontMatter(
        name=fields.get("name") or None,
        description=fields.get("description") or None,
        allowed_tools=tuple(_TOOL.findall(fields.get("allowed-tools", ""))),
        body_line=body + 1,
    )


def _end(lines: list[str], start: int) -> tuple[int, int]:
    """Where the fields end and where the body starts. Unclosed front matter ends at its first gap."""
    gap = None
    for number in range(start, len(lines)):
        line = lines[number].rstrip()
        if line in ("---", "...") or (gap is None and line.startswith("----")):
            return number, number + 1
        if not line:
            gap = number if gap is None else gap
        elif _KEY.match(line) or line[0] in " \t":
            gap = None if line.startswith(_KNOWN_KEYS) else gap
        elif gap is not None and not _resumes(lines, number):
            break
    if gap is None:
        gap = next((n for n in range(start, len(lines)) if not _is_field(lines[n])), len(lines))
    return gap, gap


def _is_field(line: str) -> bool:
    return bool(_KEY.match(line)) or line.startswith((" ", "\t", "- "))


def _resumes(lines: list[str], number: int) -> bool:
    """A YAML comment or list item after a gap is followed at once by more fields; a Markdown heading is not."""
    return lines[number].startswith(("#", "- ")) and number + 1 < len(lines) and _is_field(lines[number + 1])


def _fields(lines: list[str]) -> dict[str, str]:
    parts: dict[str, list[str]] = {}
    current: list[str] = []
    for line in lines:
        if match := _KEY.match(line):
            value = match[2].strip()
            current = [] if value.rstrip("+-") in ("|", ">") else [value]
            parts.setdefault(match[1].lower().replace("_", "-"), current)
        elif not line.startswith("#"):
            current.append(line.strip())
    return {key: _unquoted(" ".join(filter(None, value))) for key, value in parts.items()}


def _unquoted(value: str) -> str:
    if len(value) > 1 and value[0] == value[-1] and value[0] in "\"'":
        return value[1:-1].replace('\\"', '"') if value[0] == '"' else value[1:-1].replace("''", "'")
    return value
