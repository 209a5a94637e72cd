"""Answers that were paid for, one small file each, so that an interrupted run loses none."""

from __future__ import annotations

import contextlib
import json
import os
import tempfile
from pathlib import Path

from pydantic import BaseModel

from extractors.redaction import redact_data
from judges.llm.replies import Answer
from judges.llm.text import digest

FORMAT = 1


class AnswerCache:
    def __init__(self, folder: Path | None, judge: str) -> None:
        """`judge` is all that tells one judge from another. With no folder, nothing is kept."""
        self._folder = folder
        self._judge = judge
        self.problem: str | None = None
        """Why an answer could not be saved."""

    def get(self, key: str, model: type[Answer]) -> Answer | None:
        if self._folder is None:
            return None
        try:
            stored = json.loads((self._folder / self._name(key)).read_bytes())
            return model.model_validate(stored["answer"]) if stored["format"] == FORMAT else None
        except (OSError, ValueError, LookupError, TypeError, RecursionError):
            return None

    def put(self, key: str, answer: BaseModel) -> None:
        if self._folder is None:
            return
        temporary = None
        try:
            self._folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            handle, temporary = tempfile.mkstemp(dir=self._folder, suffix=".tmp")
            with os.fdopen(handle, "w", encoding="utf-8") as file:
                json.dump({"format": FORMAT, "answer": redact_data(answer.model_dump())}, file)
            os.replace(temporary, self._folder / self._name(key))
        except OSError as error:
            self.problem = f"{self._folder}: {error.strerror}"
            if temporary:
                with contextlib.suppress(OSError):
                    os.unlink(temporary)

    def _name(self, key: str) -> str:
        return digest(self._judge, key)[:40] + ".json"
