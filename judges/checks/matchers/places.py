"""Doubts about a path: one that ends like the skill's and may be another file, and a call that only names it."""

from __future__ import annotations

from fnmatch import fnmatchcase
from functools import lru_cache

from extractors.directives.cues.table import words
from extractors.events import Call, CallKind, Outcome
from extractors.lazy import lazy_pattern
from extractors.shell.model import Command
from judges.checks.commands.activities import ANY_GATE, activities_of
from judges.checks.commands.likeness import Fit
from judges.checks.commands.shape import Shape
from judges.checks.matchers.record import Record
from judges.checks.matchers.ruling import Hit
from judges.checks.matchers.strangers import TRANSPARENT
from judges.checks.matchers.sweeps import expanded
from judges.checks.patterns import PLACEHOLDER, TEMPORARY_PATH, longest_literal, path_fits, path_glob, stems, wildcard

_COPIES = ("/node_modules/", "/site-packages/", "/fixtures/", "/testdata/")
_HOME = ("~/", "$HOME/", "${HOME}/")
_SYSTEM = ("/tmp/", "/etc/", "/var/", "/usr/", "/opt/")
_CHOICES = lazy_pattern(r"\{[\w.-]+(?:,[\w.-]+)+\}|\[\w-\w\]")
_TOKEN = lazy_pattern(r"[^\s'\"`():;=<>|,]+")
_CHANGING = words("write edit create delete remove move replace insert update append")
_LOOKING = words("read get list search view find upload")
_BRINGS_FILES = ("cherry-pick", "merge", "revert", "am", "apply")
_ANY_FOLDER = words("src lib app out tmp json yaml yml txt")
_FIXED_NAMES = words("README CHANGELOG CONTRIBUTING CLAUDE AGENTS")
_MAY_BE_LITERAL = lazy_pattern(r"(?<![\w<{$\[])[A-Z]+(?:_(?:NAME|ID|SLUG)|-1234?)\b")
_MAKERS = {
    "changelog": lazy_pattern(
        r"\b(?:cliff|dch|towncrier|changie|scriv|reno|chglog|changeset|standard-version|release-it|cz bump)\b"
        r"|--changelog"
    ),
    "readme": lazy_pattern(r"\b(?:rdme|doctoc|terraform-docs|helm-docs|cog|markdown-toc)\b"),
}
_MOST_CHARACTERS = 4000


def may_be_another(written: str, path: str, record: Record, *, strict: bool) -> bool:
    """For a path that fits by its last components."""
    glob = path_glob(written)
    if glob == "*":
        return False
    root = record.activation.session.cwd.replace("\\", "/").rstrip("/") + "/"
    inside = path[len(root) :] if path.startswith(root) and root != "/" else None
    # What lies deeper in the named folder is still in it.
    above = f"/{inside or path}".partition(f"/{glob}")[0] + "/" if glob.endswith("/") else f"/{inside or path}"
    if any(folder in above and folder[1:-1] not in written for folder in _COPIES):
        return strict or "*" not in glob
    if not _fits_to_the_letter(written, glob, path) or _is_no_instance(written, glob, path, strict):
        return True
    if written.startswith(_HOME):
        return inside is not None and "/skills/" not in written  # A skill may be installed in either place.
    if written.startswith(_SYSTEM):
        return not path.removeprefix("/private").startswith(written[:5])
    if inside is None:
        # A file with a bare name may well be meant for a temporary folder.
        return TEMPORARY_PATH.match(path) is not None and glob == written and (strict or "/" in written)
    if glob.endswith("/") and not path_fits(written, inside):
        return True  # Only a folder above the project has that name.
    return strict and written.startswith("./") and not wildcard(glob + "*", inside)


def _fits_to_the_letter(written: str, glob: str, path: str) -> bool:
    """A `*` in a file's name stands for no folder, and `{a,b}` or `[0-9]` for nothing but that."""
    name = glob.rpartition("/")[2]
    if "*" in name and "." in name and "*" in written and not wildcard(name, path.rpartition("/")[2]):
        return False
    if not _CHOICES.search(written):
        return True
    options = (option.lstrip("./~") + "*" * option.endswith("/") for option in expanded(written.replace("**/", "")))
    return any(fnmatchcase(path, "*" + PLACEHOLDER.sub("*", option)) for option in options)


def _is_no_instance(written: str, glob: str, path: str, strict: bool) -> bool:
    """`<topic>.md` is not meant for a README, and `BUILD_ID` may be no placeholder at all."""
    given, name = written.rpartition("/")[2], path.rpartition("/")[2]
    if "YYYY" in given and not any(map(str.isdigit, name)) and "$" not in name:
        return True
    if "*" in given or given == name or "*" not in glob.rpartition("/")[2]:
        return False
    return name.partition(".")[0] in _FIXED_NAMES or (strict and _MAY_BE_LITERAL.search(given) is not None)


def naming(written: str, name: str, call: Call) -> list[Command]:
    """The commands that hold such a path anywhere in their words, as inline code does."""
    commands = (each for each in call.script.commands if name in each.text)
    return [each for each in commands if _holds(written, each.text)]


def is_given_to_a_tool(written: str, call: Call, *, to_change: bool) -> bool:
    """Whether a tool of which only the name is known was pointed at such a path."""
    if call.outcome is Outcome.DENIED or call.kind not in (CallKind.MCP, CallKind.OTHER):
        return False
    changes = any(verb in call.tool.lower() for verb in _CHANGING)
    values = (value for key, value in call.input.items() if isinstance(value, str) and ("path" in key or "file" in key))
    return changes == to_change and any(path_fits(written, value) for value in values)


def generators(written: str, record: Record) -> list[Hit]:
    """Steps that may have made the file without being given its name: `make docs`, `alembic revision`, a screenshot."""
    glob = path_glob(written)
    about, name = stems(glob) - _ANY_FOLDER, longest_literal(glob)
    tools = (pair for pair in record.foreign if is_given_to_a_tool(written, pair[1], to_change=False))
    hits = [Hit(step, call.tool) for step, call in tools if not any(verb in call.tool.lower() for verb in _LOOKING)]
    makers = _MAKERS.get(glob.rpartition("/")[2].lower().rstrip("*").partition(".")[0])
    hits += [Hit(step, call.target) for step, call in record.shell if makers and makers.search(call.target)]
    for step, call, command, shape in record.commands():
        if shape.program == "git" and shape.verb in _BRINGS_FILES and _holds(written, call.output):
            hits.append(Hit(step, command.text, command=command, position=command.index))
        if shape.program in TRANSPARENT or (makes := _may_make(shape)) is None or call.outcome is Outcome.DENIED:
            continue
        is_shown = len(name) > 3 and name in call.output and _holds(written, call.output)
        fit = Fit.NEAR if is_shown and "*" not in glob and not activities_of(shape) else Fit.COUSIN
        if is_shown or not about.isdisjoint(makes):
            hits.append(Hit(step, command.text, command=command, position=command.index, fit=fit))
    return hits


@lru_cache(maxsize=1024)
def _may_make(shape: Shape) -> frozenset[str] | None:
    """What a command is about, unless it only looks or checks."""
    is_maker = activities_of(shape) <= {"build", ANY_GATE}
    return stems(" ".join((shape.program, *shape.operands[:2]))[:80]) if is_maker else None


def _holds(written: str, text: str) -> bool:
    return any(path_fits(written, token) for token in _TOKEN.findall(text[:_MOST_CHARACTERS]))
