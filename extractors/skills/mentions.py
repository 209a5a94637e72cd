"""The places where a text names files that may lie in a skill's folder."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator, Mapping
from fnmatch import fnmatchcase
from functools import lru_cache

from msgspec import Struct

from extractors.lazy import lazy_pattern
from extractors.shell.paths import is_absolute
from extractors.skills.cues import cue
from extractors.skills.model import bare_name
from extractors.skills.pages import is_skill_file

MAX_PATHS = 200
MAX_MENTIONS = 12
MARKDOWN = (".md", ".markdown", ".mdx")
SIDE_FOLDERS = tuple(
    f"{name}/" for name in ("references", "reference", "refs", "resources", "assets", "templates", "examples", "guides")
)
PROCEDURE_FOLDERS = ("workflows/", "steps/", "phases/", "playbooks/", "checklists/")
PROJECT_FILES = frozenset({"readme", "claude", "agents", "gemini", "changelog", "contributing", "todo", "plan"})
_EXTENSION = lazy_pattern(r"\.(?:md|markdown|mdx|txt|json|ya?ml|toml|csv|html|xml)(?![A-Za-z0-9_/-])")
_PATH_BEFORE = lazy_pattern(r"[A-Za-z0-9_./~${}<>*:-]*")
_OWN_FOLDER = lazy_pattern(r"\$?\{?(?:CLAUDE_)?SKILL_(?:DIR|ROOT)\}?/|\{baseDir\}/|<skill[\w-]*>/", re.IGNORECASE)
_PLACEHOLDER = lazy_pattern(r"<[^<>/]*>|\$?\{[^{}/]*\}|\$\w+")
_FOLDERS = (*SIDE_FOLDERS, *PROCEDURE_FOLDERS)


class Mention(Struct, frozen=True):
    path: str
    """Relative to the skill's folder, with `*` for a placeholder or for a folder's files."""
    line: int
    written: str
    certain: bool = False
    """It is certainly one of the skill's own files."""


@lru_cache(maxsize=512)
def mentions_in(body: str, skill: str, directory: str) -> Mapping[str, list[Mention]]:
    """By path, in the order of first mention."""
    named: dict[str, list[Mention]] = {}
    folders = [folder for folder in _FOLDERS if folder in body]
    fence = ""
    for number, line in enumerate(body.split("\n"), 1):
        if "```" in line:
            fence = fence_after(line, fence)
        found = list(_files(line, number, bool(fence), skill, directory)) if "." in line else []
        if folders and not fence and "/" in line:
            found += (Mention(f"{folder}*", number, folder) for folder in folders if _names_folder(line, folder))
        for mention in found:
            if len(named.get(mention.path, ())) < MAX_MENTIONS and (mention.path in named or len(named) < MAX_PATHS):
                named.setdefault(mention.path, []).append(mention)
    return named


def fence_after(line: str, fence: str) -> str:
    """The code fence that is open after this line, given the one that was open before it."""
    text = line.strip()
    if fence:
        # Authors nest fences of one length, and those still come in pairs.
        return "" if text.startswith(fence) else fence
    if not text.startswith(("```", "~~~")):
        return ""
    rest = text.lstrip(text[0])
    return "" if "`" in rest else text[: len(text) - len(rest)]


def fits(path: str, pattern: str) -> bool:
    """As a shell matches: only `**` reaches into subfolders."""
    return fnmatchcase(path, pattern) and ("**" in pattern or path.count("/") == pattern.count("/"))


def has_common_name(path: str) -> bool:
    """Any project may have a file of this name."""
    return path.rpartition("/")[2].partition(".")[0].lower() in PROJECT_FILES


def _names_folder(line: str, folder: str) -> bool:
    before, found, after = line.partition(folder)
    whole_name = not before[-1:].isalnum() and (not before.endswith("/") or before.endswith(("./", "}/")))
    return bool(found) and whole_name and after[:1] in ("", "`", " ", ")", ",")


def _files(line: str, number: int, fenced: bool, skill: str, directory: str) -> Iterator[Mention]:
    for extension in _EXTENSION.finditer(line):
        backwards = _PATH_BEFORE.match(line[max(0, extension.start() - 300) : extension.start()][::-1])
        start = extension.start() - (backwards.end() if backwards else 0)
        written = line[start : extension.end()].lstrip("*:")
        path, own = _from_skill_folder(written, skill, directory)
        stem = path.rpartition("/")[2].partition(".")[0]
        if not stem or is_skill_file(path) or is_absolute(path) or ":" in path:
            continue
        if re.search(r"[${}<>*]", path):
            if "/" in path and (own or path.startswith((*_FOLDERS, "{", "<"))):
                yield Mention(_PLACEHOLDER.sub("*", path), number, written)
        else:
            yield Mention(path, number, written, own or (not fenced and _is_own(path, written, line, start)))


def _is_own(path: str, written: str, line: str, start: int) -> bool:
    lead = line[max(0, start - 40) : start]
    # A link inside code only shows how links are written.
    is_link = lead.endswith("](") and not line.count("`", 0, start) % 2
    if path.startswith(SIDE_FOLDERS):
        return is_link or not _is_made_up(path, line[max(0, start - 300) : start])
    if not path.endswith(MARKDOWN):
        return False
    if path.startswith(PROCEDURE_FOLDERS) and not cue("work_on").search(lead[-20:].rpartition("|")[2]):
        return not _is_made_up(path, line[max(0, start - 300) : start])
    if lead.endswith("]("):
        return is_link
    if has_common_name(path) or not (written.startswith("./") or "/" not in path):
        return False
    if lead.endswith("@"):
        return True
    beside = "/" in written or cue("beside").search(line)
    return bool(beside and cue("consult").search(lead))


def _is_made_up(path: str, before: str) -> bool:
    """A path that only shows what such a file could be called."""
    if before.lower().endswith((" a `", " an `")) or before in ("A `", "An `"):
        return True
    example = cue("instance").search(before) if before.strip("-*|` ") and "example" not in path else None
    return example is not None and not cue("consult").search(re.sub("`[^`]*`?", "", before))


def _from_skill_folder(written: str, skill: str, directory: str) -> tuple[str, bool]:
    if marker := _OWN_FOLDER.match(written):
        return posixpath.normpath(written[marker.end() :]), True
    if directory and written.startswith(directory + "/"):
        return posixpath.normpath(written[len(directory) + 1 :]), True
    own_folder = f"/{bare_name(skill)}/"
    _, found, rest = f"/{written}".partition(own_folder)
    installed = f"/skills{own_folder}" in f"/{written}"
    if found and (installed or written.startswith(own_folder[1:])):
        return posixpath.normpath(rest), installed
    return posixpath.normpath(written), False
