"""Paths that are never recorded."""

from __future__ import annotations

from dataclasses import dataclass
from fnmatch import fnmatchcase

BUILT_IN = ("node_modules/", ".git/", ".agent-trace/", ".env*", "secret/", "secrets/", "credentials/", "*.pem", "*.key")


@dataclass(frozen=True, slots=True)
class Exclusions:
    extra: tuple[str, ...] = ()

    @property
    def patterns(self) -> tuple[str, ...]:
        return (*BUILT_IN, *self.extra)

    def covers(self, path: str) -> bool:
        """`path` is relative to the root. Case is ignored, as it is by many file systems."""
        parts = path.lower().split("/")
        return any(_matches(pattern.lower().rstrip("/"), parts) for pattern in self.patterns)


def _matches(pattern: str, parts: list[str]) -> bool:
    if "/" not in pattern:
        return any(fnmatchcase(part, pattern) for part in parts)
    # How many components the pattern so far can have used up.
    used = {0}
    for piece in pattern.removeprefix("./").lstrip("/").split("/"):
        if piece == "**":
            used = set(range(min(used), len(parts) + 1))
        else:
            used = {count + 1 for count in used if count < len(parts) and fnmatchcase(parts[count], piece)}
        if not used:
            return False
    return True
