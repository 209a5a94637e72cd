"""Writing out what is sent, for `--dump-prompts`."""

from __future__ import annotations

import json
import os
from contextlib import suppress
from pathlib import Path

from extractors.errors import BadInputError
from judges.llm.protocol import Backend, Request
from judges.llm.text import digest


class PromptDump:
    """Each request as a .txt to read and, where a backend is chosen, as the exact .json."""

    def __init__(self, folder: Path, backend: Backend | None) -> None:
        self.folder = folder
        self.count = 0
        self.problem: str | None = None
        self._backend = backend
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise BadInputError(f"{folder}: cannot hold the prompts: {error.strerror}") from error

    def write(self, request: Request) -> None:
        text = "\n\n".join(part for part in (request.system, request.prefix, request.question) if part)
        files = {"txt": text}
        if self._backend is not None:
            files["json"] = json.dumps(self._backend.payload(request), ensure_ascii=False, indent=1)
        # The digest keeps one run from overwriting another's different prompt.
        stem = f"{self.count + 1:04}-{request.purpose}-{digest(*files.values())[:8]}"
        try:
            for suffix, content in files.items():
                with open(self.folder / f"{stem}.{suffix}", "w", encoding="utf-8", opener=_private) as file:
                    file.write(content + "\n")
        except OSError as error:
            for suffix in files:
                with suppress(OSError):
                    (self.folder / f"{stem}.{suffix}").unlink()
            self.problem = f"{self.folder}: {error.strerror}"
        else:
            self.count += 1


def _private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)
