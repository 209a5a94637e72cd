"""Where adhere keeps what it can compute again."""

from __future__ import annotations

import os
from pathlib import Path

# Only these are ever removed: ADHERE_CACHE_DIR may name a folder that holds other things.
_OURS = ("audits-*.sqlite*", "skills-[0-9]*", "judge")


def cache_folder() -> Path:
    if chosen := os.environ.get("ADHERE_CACHE_DIR"):
        return Path(chosen)
    import platformdirs

    return platformdirs.user_cache_path("adhere", appauthor=False)


def cache_size(folder: Path) -> int:
    files = (file for entry in _entries(folder) for file in (entry, *entry.rglob("*")))
    return sum(file.stat().st_size for file in files if file.is_file())


def clear_cache(folder: Path) -> None:
    import shutil

    for entry in _entries(folder):
        if entry.is_dir() and not entry.is_symlink():
            shutil.rmtree(entry)
        else:
            entry.unlink(missing_ok=True)


def _entries(folder: Path) -> list[Path]:
    return [entry for pattern in _OURS for entry in folder.glob(pattern)]
