"""Finds transcripts under a path or in the harnesses' own stores."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from extractors.errors import BadInputError
from extractors.transcripts.files import Head
from extractors.transcripts.model import Transcript
from extractors.transcripts.registry import HARNESSES, reader_for

NEVER_SEARCHED = frozenset({".git", "node_modules", "__pycache__", ".venv", "site-packages", "tool-results"})


def find_transcripts(path: str | Path, warnings: list[str] | None = None) -> list[Transcript]:
    """Every main session in a file, a database or a folder, oldest first.

    A file that is no transcript is an error. In a folder it is passed over, with a line in `warnings`
    if it could not be read, or is named as JSON Lines and holds no record.
    """
    path = Path(path)
    if path.is_dir():
        return _oldest_first(_search(_files_under(path), HARNESSES, warnings, name_damaged=True))
    if not path.exists():
        raise BadInputError(f"{path}: no such file or folder")
    if not path.is_file():
        raise BadInputError(f"{path}: not a regular file; save the transcript to a file first")
    head = Head(path)
    harness = _harness_of(head, HARNESSES)
    if harness is None:
        raise BadInputError(f"{path}: {_why_unreadable(head)}")
    return _oldest_first(reader_for(harness).group([path]))


def store_paths(
    harnesses: Sequence[str] = (), home: Path | None = None, environ: Mapping[str, str] | None = None
) -> list[tuple[str, Path]]:
    """Each harness's store locations, whether or not they exist."""
    home, environ = home or Path.home(), os.environ if environ is None else environ
    return [(name, store) for name in harnesses or HARNESSES for store in reader_for(name).stores(home, environ)]


def stored_transcripts(
    harnesses: Sequence[str] = (),
    home: Path | None = None,
    environ: Mapping[str, str] | None = None,
    warnings: list[str] | None = None,
) -> list[Transcript]:
    """Every main session in the stores of these harnesses (by default, all), oldest first."""
    files: dict[str, dict[Path, None]] = {}
    for harness, store in store_paths(harnesses, home, environ):
        found = [store] if os.path.isfile(store) else _files_under(store)
        files.setdefault(harness, {}).update(dict.fromkeys(found))
    return _oldest_first(found for name, paths in files.items() for found in _search(paths, [name], warnings))


def _files_under(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if name not in NEVER_SEARCHED)
        yield from filter(os.path.isfile, map(Path(parent).joinpath, sorted(names)))


def _search(
    files: Iterable[Path], harnesses: Sequence[str], warnings: list[str] | None, *, name_damaged: bool = False
) -> list[Transcript]:
    warnings = [] if warnings is None else warnings
    by_harness: dict[str, list[Path]] = {}
    for file in files:
        try:
            head = Head(file)
            if harness := _harness_of(head, harnesses):
                by_harness.setdefault(harness, []).append(file)
            elif name_damaged and file.name.endswith((".jsonl", ".jsonl.zst")) and not head.records:
                warnings.append(f"{file}: {_why_unreadable(head)}")
        except BadInputError as error:
            warnings.append(str(error))
    found: list[Transcript] = []
    for harness, paths in by_harness.items():
        try:
            found += reader_for(harness).group(paths)
        except BadInputError as error:
            warnings.append(str(error))
    return found


def _harness_of(head: Head, harnesses: Sequence[str]) -> str | None:
    if not (head.may_be_json or head.is_sqlite):
        return None
    return next((name for name in harnesses if reader_for(name).sniff(head)), None)


def _why_unreadable(head: Head) -> str:
    if not head.data.strip():
        return "the file is empty"
    if head.is_binary and not head.is_sqlite:
        return "a binary file, not a transcript"
    if head.may_be_json and not head.records:
        return "no complete JSON record in it"
    return f"not a transcript of a known harness ({', '.join(HARNESSES)})"


def _oldest_first(transcripts: Iterable[Transcript]) -> list[Transcript]:
    return sorted(transcripts, key=lambda transcript: (transcript.mtime, transcript.path, transcript.id))
