"""A bound on concurrent calls that narrows when the provider pushes back."""

from __future__ import annotations

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator

from judges.llm.protocol import JudgeError

SUCCESSES_TO_WIDEN = 8
LONGEST_WAIT = 120.0


class Throttle:
    """Halves its width on a rate limit, and grows back one call at a time."""

    def __init__(self, width: int) -> None:
        self.width = self._widest = width
        self._running = 0
        self._successes = 0
        self._resume_at = 0.0
        self._freed = asyncio.Event()

    @contextlib.asynccontextmanager
    async def slot(self) -> AsyncIterator[None]:
        while (pause := self._resume_at - time.monotonic()) > 0 or self._running >= self.width:
            if pause > 0:
                await asyncio.sleep(pause)
            else:
                self._freed.clear()
                await self._freed.wait()
        self._running += 1
        try:
            yield
        except JudgeError as error:
            if error.cause == "rate-limit":
                self._narrow(error.retry_after or 0.0)
            raise
        else:
            self._successes += 1
            if self._successes >= SUCCESSES_TO_WIDEN:
                self.width, self._successes = min(self.width + 1, self._widest), 0
        finally:
            self._running -= 1
            self._freed.set()

    def _narrow(self, pause: float) -> None:
        self.width, self._successes = max(self.width // 2, 1), 0
        # Retry-After speaks for the whole account, so every call waits.
        if pause <= LONGEST_WAIT:
            self._resume_at = max(self._resume_at, time.monotonic() + pause)
