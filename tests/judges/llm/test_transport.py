import asyncio
import contextlib

import pytest

from judges.llm.backends import full_name, open_backend
from judges.llm.backends.http import retry_after
from judges.llm.protocol import JudgeError, Request
from judges.llm.throttle import SUCCESSES_TO_WIDEN, Throttle
from prompts.answers import rulings_schema


async def most_at_once(throttle, calls):
    running = peak = 0

    async def call():
        nonlocal running, peak
        async with throttle.slot():
            running += 1
            peak = max(peak, running)
            await asyncio.sleep(0)
            running -= 1

    await asyncio.gather(*(call() for _ in range(calls)))
    return peak


def test_concurrency_is_bounded_narrows_on_a_rate_limit_and_recovers():
    async def scenario():
        throttle = Throttle(4)
        peaks = [await most_at_once(throttle, 20)]
        with contextlib.suppress(JudgeError):
            async with throttle.slot():
                raise JudgeError("rate-limit", "slow down")
        return [*peaks, await most_at_once(throttle, 6), await most_at_once(throttle, 5 * SUCCESSES_TO_WIDEN)]

    assert asyncio.run(scenario()) == [4, 2, 4]


@pytest.mark.parametrize(
    ("headers", "seconds"),
    [
        ({"retry-after": "2"}, 2),
        ({"retry-after-ms": "250", "retry-after": "1"}, 0.25),
        ({"retry-after": "Thu, 01 Jan 1970 00:01:40 GMT"}, 30),
        ({"retry-after": "-5"}, 0),
        ({"retry-after": "inf"}, None),
        ({"retry-after": "soon"}, None),
        ({}, None),
    ],
)
def test_reads_retry_after(headers, seconds, monkeypatch):
    monkeypatch.setattr("time.time", lambda: 70.0)
    assert retry_after(headers) == seconds


def test_openai_itself_is_told_to_cache_the_prefix_and_store_nothing():
    body = open_backend("openai").payload(Request("question", "system", "prefix", "question", rulings_schema(1)))
    prefix, question = body["messages"][1]["content"]
    assert ("prompt_cache_breakpoint" in prefix, "prompt_cache_breakpoint" in question) == (True, False)
    assert (body["store"], body["max_completion_tokens"], "max_tokens" in body) == (False, 8192, False)
    assert "maxLength" not in str(body["response_format"])


def test_a_model_name_may_hold_a_colon():
    assert full_name("openai:qwen3:8b") == "openai:qwen3:8b"
    assert full_name("anthropic").startswith("anthropic:claude-")
