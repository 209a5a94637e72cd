"""Where a command's words go: data to stdout or `--out`, everything else to stderr."""

from __future__ import annotations

import errno
import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from auditor.files import write_atomically

if TYPE_CHECKING:
    from rich.console import Console

FILE_WIDTH = 120
PIECE = 1 << 20
_BREAKS = re.compile("[\t\n]+")


def emit(data: str | bytes, out: Path | None = None) -> None:
    """Write a command's result, as UTF-8, to `out` or else to stdout. Text gets a final newline."""
    pieces = _encoded(data) if isinstance(data, str) else [data]
    if out is not None and str(out) != "-":
        write_atomically(out, pieces)
        return
    sys.stdout.flush()
    sys.stdout.buffer.writelines(pieces)
    sys.stdout.buffer.flush()


def emit_json(data: Any, out: Path | None = None) -> None:
    """Write plain data (dictionaries, lists, strings and numbers) as indented JSON."""
    import json

    emit(json.dumps(data, ensure_ascii=False, indent=2), out)


@contextmanager
def console(out: Path | None = None) -> Iterator[Console]:
    """A rich console for a command's text. Strings stay text: no markup, emoji or highlighting is applied."""
    if out is None or str(out) == "-":
        yield _console(width=None if sys.stdout.isatty() or "COLUMNS" in os.environ else FILE_WIDTH)
        return
    text = io.StringIO()
    yield _console(file=text, width=FILE_WIDTH, force_terminal=False, color_system=None)
    emit(text.getvalue(), out)


def note(message: str) -> None:
    """One redacted line on stderr. A stderr that cannot be written does not cost the result."""
    from extractors.redaction import redact

    with suppress(OSError):
        print(_BREAKS.sub(" ", redact(message)), file=sys.stderr, flush=True)


def warn(message: str) -> None:
    note(f"warning: {message}")


def _encoded(text: str) -> Iterator[bytes]:
    """In pieces, because a copy of a large report would be the run's peak of memory."""
    for start in range(0, len(text), PIECE):
        yield text[start : start + PIECE].encode("utf-8", "replace")
    if not text.endswith("\n"):
        yield b"\n"


def _console(**settings: Any) -> Console:
    from rich.console import Console

    class PipeAwareConsole(Console):
        def on_broken_pipe(self) -> None:
            # rich would exit with 1, the code for a FAIL.
            self.quiet = True
            raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE))

    return PipeAwareConsole(markup=False, emoji=False, highlight=False, **settings)
