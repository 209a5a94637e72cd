"""Whether a file effect concerns the path that someone asked about."""

from __future__ import annotations

from fnmatch import fnmatchcase

from extractors.events import Action, FileEffect
from extractors.shell.paths import is_absolute, is_inside, resolve

CHANGES = frozenset({Action.WRITE, Action.DELETE, Action.MOVE})
_MAX_WILDCARDS = 8


class PathQuery:
    """A path that matches exactly or by trailing whole components. `dir/` matches everything beneath."""

    def __init__(self, text: str, root: str = "") -> None:
        text = text.replace("\\", "/")
        self.is_folder = text.endswith("/") or text in (".", "..")
        self.path = resolve(text, resolve(root))
        """The path that it names when read from the project's root."""
        self.tail = "" if is_absolute(text) or text.startswith("..") or text == "." else "/" + resolve(text)

    def matches(self, path: str) -> bool:
        if path == self.path or (self.tail and ("/" + path).endswith(self.tail)):
            return True
        if not self.is_folder:
            return False
        # The project's own location is not part of its files' names.
        beneath_root = path.removeprefix(self.path.removesuffix(self.tail))
        return is_inside(path, self.path) or bool(self.tail and self.tail + "/" in "/" + beneath_root)

    def covers(self, effect: FileEffect) -> bool:
        """Whether the effect names this path: itself, by a glob, or by removing a folder above it."""
        if not effect.path:
            return False
        if self.matches(effect.path):
            return True
        from_above = effect.action in (Action.DELETE, Action.MOVE, Action.POSSIBLE_WRITE)
        if from_above and is_inside(self.path, effect.path):
            return True
        if effect.rule is None or not 0 < sum(map(effect.path.count, "*?[")) <= _MAX_WILDCARDS:
            return False
        if effect.action is Action.POSSIBLE_WRITE:
            pattern = effect.path.replace("**/", "*")
            return fnmatchcase(self.path, pattern) or fnmatchcase(self.path, pattern + "/*")
        return _glob_matches(effect.path, self.path, from_above)

    def may_be_changed_by(self, effect: FileEffect) -> bool:
        """For an effect that does not certainly change this path, whether it might."""
        if effect.action is Action.POSSIBLE_WRITE:
            return not effect.path or self.covers(effect)
        # A copy's destination may be a folder.
        return effect.action is Action.WRITE and effect.rule is not None and is_inside(self.path, effect.path)


def _glob_matches(glob: str, path: str, from_above: bool) -> bool:
    if "**/" in glob:
        return fnmatchcase(path, glob.replace("**/", "*"))
    patterns, parts = glob.split("/"), path.split("/")
    if len(parts) < len(patterns) or (len(parts) > len(patterns) and not from_above):
        return False
    return all(
        fnmatchcase(part, pattern) and (pattern[:1] == "." or part[:1] != ".")
        for part, pattern in zip(parts, patterns, strict=False)
    )
