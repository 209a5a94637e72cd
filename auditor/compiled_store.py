"""Compiled skills on disk, so that each text is compiled once for all workers and for later runs."""

from __future__ import annotations

import os
import time
import zlib
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from auditor.cache import KEPT_SECONDS, code_stamp, digest

T = TypeVar("T")

# The layout's version is in the name, so that two releases never read each other's files.
FOLDER_NAME = "skills-1"
_CHECKSUM_BYTES = 4


class CompiledStore(msgspec.Struct, frozen=True):
    """A file that is missing, damaged or cannot be written only costs a compilation."""

    cache_folder: Path

    def get(self, key: tuple[object, ...], kind: type[T]) -> T | None:
        with suppress(OSError, msgspec.DecodeError):
            stored = self._path(key).read_bytes()
            checksum, data = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
            return msgspec.msgpack.decode(data, type=kind) if checksum == _checksum(data) else None
        return None

    def put(self, key: tuple[object, ...], value: object) -> None:
        """A reader that meets the file half-written finds its checksum wrong."""
        path = self._path(key)
        with suppress(OSError, UnicodeError):
            data = msgspec.msgpack.encode(value)
            self.cache_folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            path.parent.mkdir(mode=0o700, exist_ok=True)
            path.write_bytes(_checksum(data) + data)

    def prune(self) -> None:
        with suppress(OSError), os.scandir(self.cache_folder / FOLDER_NAME) as entries:
            for entry in entries:
                if entry.stat().st_mtime < time.time() - KEPT_SECONDS:
                    os.unlink(entry)

    def _path(self, key: tuple[object, ...]) -> Path:
        return self.cache_folder / FOLDER_NAME / digest((code_stamp(), *key)).hex()


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(_CHECKSUM_BYTES)
