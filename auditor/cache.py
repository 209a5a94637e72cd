"""The incremental cache: each transcript's redacted audit, in SQLite. No fault of the cache ever stops an audit."""

from __future__ import annotations

import hashlib
import os
import sqlite3
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from auditor import __version__
from auditor.packing import Packed

if TYPE_CHECKING:
    from extractors.transcripts import Transcript

# The layout's version is in the name, so that two releases never rebuild each other's file.
FILE_NAME = "audits-1.sqlite"
KEPT_SECONDS = 30 * 86400
BUSY_SECONDS = 10
FLUSH_SECONDS = 1.0

_SCHEMA = """
CREATE TABLE IF NOT EXISTS entries (
    key BLOB PRIMARY KEY, stamp BLOB NOT NULL, written INTEGER NOT NULL, checksum INTEGER NOT NULL, data BLOB NOT NULL
);
CREATE INDEX IF NOT EXISTS entries_by_age ON entries (written);
"""


class _DamagedError(Exception):
    """An entry that SQLite returned without complaint is not what was written."""


class Cache:
    """Audits made with one set of settings. Use it as a context manager."""

    def __init__(self, folder: Path | None, settings: str, warn: Callable[[str], None]) -> None:
        self._path = folder / FILE_NAME if folder else None
        self._settings = settings
        self._warn = warn
        self._connection: sqlite3.Connection | None = None
        self._texts: dict[str, bytes] = {}
        self._written_texts: set[str] = set()
        self._pending: list[tuple[bytes, bytes, int, int, bytes]] = []
        self._flushed = time.monotonic()
        self._rebuilt = False

    def __enter__(self) -> Cache:
        return self

    def __exit__(self, *_: object) -> None:
        self._flush()
        self.disconnect()

    def get(self, transcript: Transcript, variant: str) -> Packed | None:
        with self._guard():
            if (data := self._read(self._session_key(transcript, variant), _stamp(transcript))) is None:
                return None
            packed = msgspec.msgpack.decode(zlib.decompress(data), type=Packed)
            for text_id in packed.texts:
                text = self._texts.get(text_id) or self._read(self._key("text", text_id), code_stamp())
                if text is None:
                    return None
                packed.texts[text_id] = self._texts[text_id] = text
            return packed
        return None

    def put(self, transcript: Transcript, variant: str, packed: Packed) -> None:
        """`transcript` was made before the file was read, so a file that grew meanwhile is read again next time."""
        if self._path is None:
            return
        for text_id in packed.texts.keys() - self._written_texts:
            self._queue(self._key("text", text_id), code_stamp(), packed.texts[text_id])
            self._written_texts.add(text_id)
        slim = msgspec.structs.replace(packed, texts=dict.fromkeys(packed.texts, b""))
        data = zlib.compress(msgspec.msgpack.encode(slim), 1)
        self._queue(self._session_key(transcript, variant), _stamp(transcript), data)
        if time.monotonic() - self._flushed > FLUSH_SECONDS:
            self._flush()

    def disconnect(self) -> None:
        """Call this before a fork, which a connection must not cross. The next use connects again."""
        if self._connection is not None:
            with suppress(sqlite3.Error):
                self._connection.close()
            self._connection = None

    def _session_key(self, transcript: Transcript, variant: str) -> bytes:
        return self._key(variant, transcript.path, os.path.abspath(transcript.path), transcript.id)

    def _key(self, *parts: str) -> bytes:
        return digest((self._settings, *parts))

    def _read(self, key: bytes, stamp: bytes) -> bytes | None:
        if (connection := self._connect()) is None:
            return None
        row = connection.execute("SELECT checksum, data FROM entries WHERE key = ? AND stamp = ?", (key, stamp))
        for checksum, data in row.fetchall():
            if not isinstance(data, bytes) or zlib.crc32(data) != checksum:
                raise _DamagedError
            return data
        return None

    def _queue(self, key: bytes, stamp: bytes, data: bytes) -> None:
        self._pending.append((key, stamp, int(time.time()), zlib.crc32(data), data))

    def _flush(self) -> None:
        rows, self._pending, self._flushed = self._pending, [], time.monotonic()
        with self._guard():
            if rows and (connection := self._connect()):
                with connection:
                    connection.executemany("INSERT OR REPLACE INTO entries VALUES (?, ?, ?, ?, ?)", rows)
                    connection.execute("DELETE FROM entries WHERE written < ?", (time.time() - KEPT_SECONDS,))

    def _connect(self) -> sqlite3.Connection | None:
        if self._connection is None and self._path is not None:
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not self._path.exists():
                self._path.touch(mode=0o600)
            self._connection = sqlite3.connect(self._path, timeout=BUSY_SECONDS, isolation_level="IMMEDIATE")
            # A power cut can now damage the file, which costs only a rebuild. A kill cannot.
            self._connection.executescript("PRAGMA synchronous = OFF;" + _SCHEMA)
        return self._connection

    @contextmanager
    def _guard(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError, _DamagedError, zlib.error, msgspec.DecodeError, UnicodeDecodeError) as error:
            self.disconnect()
            if _is_damage(error) and not self._rebuilt and self._remove():
                self._warn(f"the cache {self._path} was damaged, so it is being rebuilt")
                self._written_texts.clear()
                self._rebuilt = True
            else:
                cause = getattr(error, "strerror", None) or error
                self._warn(f"going on without the cache {self._path}: {cause}")
                self._path = None

    def _remove(self) -> bool:
        try:
            for suffix in ("-journal", ""):
                Path(f"{self._path}{suffix}").unlink(missing_ok=True)
        except OSError:
            return False
        return True


def _is_damage(error: Exception) -> bool:
    if isinstance(error, sqlite3.Error):
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF
        return code in (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
    return not isinstance(error, OSError)


def digest(parts: tuple[object, ...]) -> bytes:
    return hashlib.sha256(ascii(parts).encode()).digest()[:16]


def _stamp(transcript: Transcript) -> bytes:
    return digest((code_stamp(), transcript.files, transcript.mtime, transcript.size))


@cache
def code_stamp() -> bytes:
    """The version and the source files: an install from git changes verdicts without changing the version."""
    root = Path(__file__).parent.parent
    files = []
    for package in ("auditor", "extractors", "judges", "reports"):
        for parent, folders, names in os.walk(root / package):
            folders[:] = sorted(name for name in folders if name != "__pycache__")
            for name in sorted(names):
                with suppress(OSError):
                    status = os.stat(os.path.join(parent, name))
                    files.append((name, status.st_size, status.st_mtime_ns))
    return digest((__version__, files))
