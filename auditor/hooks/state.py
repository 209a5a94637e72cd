"""Which findings the stop hook has already told.

Each is an empty file, named by a digest, in a folder that carries the format's version. Creating a file either
succeeds or finds it there, so hooks that run at the same moment need no lock, and no crash can damage the state.
"""

from __future__ import annotations

import contextlib
import hashlib
import json
import os
import time
from pathlib import Path

TOLD = "told-v1"
KEPT_SECONDS = 180 * 86400


def state_folder() -> Path:
    if chosen := os.environ.get("ADHERE_STATE_DIR"):
        return Path(chosen)
    import platformdirs

    return platformdirs.user_state_path("adhere", appauthor=False)


def claim(activation: str, directive: str) -> bool:
    """True for the first caller with this finding, and false ever after."""
    folder = state_folder() / TOLD
    folder.mkdir(parents=True, exist_ok=True)
    name = hashlib.sha256(json.dumps([activation, directive]).encode()).hexdigest()[:32]
    try:
        (folder / name).touch(exist_ok=False)
    except FileExistsError:
        return False
    return True


def forget_old() -> None:
    oldest = time.time() - KEPT_SECONDS
    for marker in (state_folder() / TOLD).glob("*"):
        with contextlib.suppress(OSError):
            if marker.stat().st_mtime < oldest:
                marker.unlink()
