"""Sending requests: the cap on calls, retries, the time limit, and the count of what was used."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import Callable, Iterator

import tenacity

from judges.llm.protocol import Backend, JudgeError, Reply, Request, Usage
from judges.llm.text import sentence
from judges.llm.throttle import LONGEST_WAIT, Throttle

ATTEMPTS = 4
# A call that timed out may still be billed.
ATTEMPTS_AFTER_TIMEOUT = 2
FAULTS_TO_GIVE_UP = 4
BACKOFF = tenacity.wait_exponential(multiplier=0.5, max=20) + tenacity.wait_random(0, 0.5)


class Caller:
    def __init__(
        self,
        backend: Backend,
        *,
        max_calls: int,
        concurrency: int,
        timeout: float,
        on_request: Callable[[Request], None] | None = None,
    ) -> None:
        self.backend = backend
        self.max_calls = max_calls
        self.concurrency = concurrency
        self.calls = 0
        self.usage = Usage()
        self.halted: JudgeError | None = None
        """The fault that made further calls pointless."""
        self._timeout = timeout
        self._on_request = on_request
        self._throttle = Throttle(concurrency)
        self._faults_in_a_row = 0

    @property
    def remaining(self) -> int:
        return 0 if self.halted else max(self.max_calls - self.calls, 0)

    def refusal(self) -> JudgeError:
        """Why no more calls are made."""
        if self.halted:
            return JudgeError(self.halted.cause, self.halted.message)
        return JudgeError("budget", "--max-calls was reached")

    async def ask(self, request: Request) -> Reply:
        """One call against the cap, however often the transport has to try it."""
        retrying = tenacity.AsyncRetrying(
            retry=tenacity.retry_if_exception(_worth_retrying), stop=_attempts_spent, wait=_pause, reraise=True
        )
        sent = False
        try:
            async for attempt in retrying:
                with attempt, _as_fault():
                    async with self._throttle.slot():
                        if self.halted or not (sent or self.remaining):
                            raise self.refusal()
                        if not sent:
                            self._begin(request)
                            sent = True
                        reply = await self._attempt(request)
        except JudgeError as error:
            self._note_fault(error)
            raise
        self._faults_in_a_row = 0
        self.usage.add(reply.usage)
        if reply.refused:
            raise JudgeError("refusal", "the model declined to answer")
        return reply

    def _begin(self, request: Request) -> None:
        self.backend.prepare()
        if self._on_request:
            self._on_request(request)
        self.calls += 1

    async def _attempt(self, request: Request) -> Reply:
        # The SDKs' own limits restart with every byte, so a server that trickles would never hit them.
        try:
            async with asyncio.timeout(self._timeout):
                return await self.backend.ask(request)
        except TimeoutError:
            raise JudgeError("timeout", f"no answer within {self._timeout:g} s (--timeout)", retry=True) from None

    def _note_fault(self, error: JudgeError) -> None:
        if error.cause in ("connection", "timeout", "rate-limit"):
            self._faults_in_a_row += 1
        if not self.halted and (error.fatal or _too_far_off(error) or self._faults_in_a_row >= FAULTS_TO_GIVE_UP):
            self.halted = error


@contextlib.contextmanager
def _as_fault() -> Iterator[None]:
    """An SDK has many ways to trip over a key, a proxy or a certificate, and none may cost the user the audit."""
    try:
        yield
    except JudgeError:
        raise
    except Exception as error:
        problem = sentence(f"{type(error).__name__}: {error}", 200)
        raise JudgeError("connection", f"the request could not be made ({problem})", fatal=True) from error


def _too_far_off(error: JudgeError) -> bool:
    return (error.retry_after or 0) > LONGEST_WAIT


def _worth_retrying(error: BaseException) -> bool:
    return isinstance(error, JudgeError) and error.retry and not _too_far_off(error)


def _fault(state: tenacity.RetryCallState) -> JudgeError:
    error = state.outcome.exception() if state.outcome else None
    assert isinstance(error, JudgeError)
    return error


def _attempts_spent(state: tenacity.RetryCallState) -> bool:
    return state.attempt_number >= (ATTEMPTS_AFTER_TIMEOUT if _fault(state).cause == "timeout" else ATTEMPTS)


def _pause(state: tenacity.RetryCallState) -> float:
    asked = _fault(state).retry_after
    return BACKOFF(state) if asked is None else asked
