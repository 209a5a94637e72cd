"""A planned change to one of the user's files, which can be shown before it is made."""

from __future__ import annotations

import contextlib
from dataclasses import dataclass
from pathlib import Path

from auditor.files import write_atomically
from extractors.errors import BadInputError


@dataclass(frozen=True, slots=True)
class Change:
    path: Path
    old: bytes | None
    """None for a file that does not exist."""
    new: bytes | None
    """None removes the file, and its folder if that is then empty."""

    @property
    def is_needed(self) -> bool:
        return self.old != self.new

    def diff(self) -> str:
        """Redacted, since a settings file may hold keys."""
        import difflib

        from extractors.redaction import printable, redact

        old, new = (redact((data or b"").decode("utf-8", "replace")).splitlines() for data in (self.old, self.new))
        name = printable(str(self.path))
        return "\n".join(difflib.unified_diff(old, new, name, name, lineterm=""))

    def apply(self) -> None:
        if read_if_present(self.path) != self.old:
            raise BadInputError(f"{self.path}: it was changed meanwhile, so nothing was written; run this again")
        if self.new is not None:
            write_atomically(self.path, self.new)
            return
        self.path.unlink()
        with contextlib.suppress(OSError):
            self.path.parent.rmdir()


def read_if_present(path: Path) -> bytes | None:
    try:
        if path.exists() and not path.is_file():
            raise BadInputError(f"{path}: not a regular file")
        return path.read_bytes()
    except FileNotFoundError:
        return None
    except OSError as error:
        raise BadInputError(f"{path}: cannot read it: {error.strerror}") from error
