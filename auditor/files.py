"""Writing a file so that a crash or a full disk leaves the old one whole."""

from __future__ import annotations

import contextlib
import os
import stat
from collections.abc import Iterable
from pathlib import Path

from extractors.errors import BadInputError


def write_atomically(path: Path, data: str | bytes | Iterable[bytes], *, durable: bool = True) -> None:
    """Replace `path` with `data`, or leave it as it was and raise `BadInputError`.

    Without `durable` it does not wait for the disk, which suits many small files that can be made again.
    """
    if isinstance(data, str):
        data = data.encode("utf-8", "replace")
    pieces = [data] if isinstance(data, bytes) else data
    try:
        if path.exists() and not path.is_file():
            # A device or a pipe cannot be replaced.
            with path.open("wb") as stream:
                stream.writelines(pieces)
        else:
            _replace(Path(os.path.realpath(path)), pieces, durable)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise BadInputError(f"{path}: cannot write it: {error.strerror or error}") from error


def _replace(target: Path, pieces: Iterable[bytes], durable: bool) -> None:
    if not target.parent.exists():
        target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{target.name[:60]}.{os.urandom(4).hex()}.tmp")
    try:
        with draft.open("xb") as stream:
            with contextlib.suppress(FileNotFoundError):
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            stream.writelines(pieces)
            stream.flush()
            if durable:
                os.fsync(stream.fileno())
        draft.replace(target)
    except BaseException:
        with contextlib.suppress(OSError):
            draft.unlink()
        raise
