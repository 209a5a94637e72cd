"""Transcript files as UTF-8 bytes, however they were compressed or encoded."""

from __future__ import annotations

import codecs
import io
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import IO, Any

from extractors.errors import BadInputError

ZSTANDARD = b"\x28\xb5\x2f\xfd"
SQLITE = b"SQLite format 3\x00"
CHUNK = 1 << 20
HEAD_BYTES = 16 << 10
HEAD_RECORDS = 40


def _wide_encoding(start: bytes) -> str | None:
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    zeros = [byte == 0 for byte in start[:4]]
    if zeros == [False, True, False, True]:
        return "utf-16-le"
    return "utf-16-be" if zeros == [True, False, True, False] else None


class _Utf8Stream(io.RawIOBase):
    def __init__(self, source: IO[bytes], encoding: str) -> None:
        self._source = source
        self._decoder = codecs.getincrementaldecoder(encoding)("replace")
        self._ready = b""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while not self._ready and (chunk := self._source.read(HEAD_BYTES)):
            self._ready = self._decoder.decode(chunk).encode()
        given, self._ready = self._ready[: len(buffer)], self._ready[len(buffer) :]
        buffer[: len(given)] = given
        return len(given)


@contextmanager
def open_utf8(path: str | Path, buffering: int = CHUNK) -> Iterator[IO[bytes]]:
    """The file decompressed, in UTF-8 and without a byte order mark. Read errors become `BadInputError`."""
    errors: tuple[type[Exception], ...] = (OSError,)
    try:
        with ExitStack() as stack:
            stream: Any = stack.enter_context(open(path, "rb", buffering=buffering))
            start = stream.peek(4)[:4]
            if start == ZSTANDARD:
                import zstandard

                errors += (zstandard.ZstdError,)
                frames: Any = zstandard.ZstdDecompressor().stream_reader(stream, read_across_frames=True)
                stream = io.BufferedReader(stack.enter_context(frames), buffering)
                start = stream.peek(4)[:4]
            if encoding := _wide_encoding(start):
                stream = io.BufferedReader(_Utf8Stream(stream, encoding), buffering)
            elif start.startswith(codecs.BOM_UTF8):
                stream.read(len(codecs.BOM_UTF8))
            yield stream
    except errors as error:
        raise BadInputError(f"{path}: cannot be read: {getattr(error, 'strerror', None) or error}") from error


def holds_any(path: str | Path, marks: Sequence[bytes]) -> bool:
    """Whether any mark occurs in the file. True for a file that cannot be read, so that its error is shown."""
    overlap, tail, size = max(map(len, marks)), b"", HEAD_BYTES
    try:
        with open_utf8(path, HEAD_BYTES) as stream:
            while chunk := stream.read(size):
                seam = tail + chunk[:overlap]
                if any(mark in chunk or mark in seam for mark in marks):
                    return True
                # A mark is usually near the start, if there is one.
                tail, size = chunk[-overlap:], min(size * 2, CHUNK // 4)
    except BadInputError:
        return True
    return False


class Head:
    """The opening of a file, for telling its format."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with open_utf8(path, HEAD_BYTES) as stream:
            self.data = stream.read(HEAD_BYTES)

    @property
    def is_sqlite(self) -> bool:
        return self.data.startswith(SQLITE)

    @property
    def is_binary(self) -> bool:
        return b"\0" in self.data[:512]

    @cached_property
    def may_be_json(self) -> bool:
        return not self.is_binary and (self.data.lstrip().startswith((b"{", b"[")) or b"\n{" in self.data)

    @cached_property
    def records(self) -> list[dict[str, Any]]:
        """The first JSON objects; a file that is one document gives one, at the cost of parsing all of it."""
        from extractors.transcripts.records import read_records

        if not self.may_be_json:
            return []
        return list(islice(read_records(self.path, dict[str, Any], buffering=HEAD_BYTES), HEAD_RECORDS))
