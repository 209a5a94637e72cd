"""What the two SDK backends share: how they connect, and what a failed request means."""

from __future__ import annotations

import json
import math
import re
import time
from collections.abc import Mapping
from email.utils import parsedate_to_datetime
from typing import TYPE_CHECKING, Any

from judges.llm.address import host_of, is_loopback
from judges.llm.protocol import JudgeError
from judges.llm.text import sentence

if TYPE_CHECKING:
    import httpx2

NO_KEY = "none"
"""Both SDKs insist on a key, which a local server does not need."""
PLAIN_HEADERS = {
    *("host", "accept", "accept-encoding", "content-type", "content-length"),
    *("anthropic-version", "x-stainless-raw-response"),
}
NO_CREDIT = r"insufficient_quota|credit balance|spend limit|usage limit"
TOO_LONG = r"context.{0,12}(length|size|window)|prompt is too long|too many tokens"


def client_options(address: str, anonymous: bool) -> dict[str, Any]:
    """Prompts go to the address given and no further: no redirect is followed, and no proxy carries loopback."""
    hooks = {"request": [_strip_credentials]} if anonymous else {}
    options: dict[str, Any] = {"follow_redirects": False, "event_hooks": hooks}
    if is_loopback(address):
        options |= {"trust_env": False, "mounts": {"http://": None, "https://": None, "all://": None}}
    return options


async def _strip_credentials(request: httpx2.Request) -> None:
    # The SDKs add headers from several environment variables, so keep a known few rather than drop a known few.
    for name in set(request.headers) - PLAIN_HEADERS:
        del request.headers[name]


def body_of(response: httpx2.Response) -> dict[str, Any]:
    """The reply as plain data. The SDKs' own types promise fields that a compatible server may not send."""
    try:
        body = json.loads(response.content)
    except (ValueError, RecursionError):
        body = None
    if not isinstance(body, dict):
        raise JudgeError("bad-answer", "the server's reply was not a JSON object; check the base URL")
    return body


def unreachable(address: str, error: Exception) -> JudgeError:
    import httpx2

    refused = isinstance(error.__cause__, httpx2.ConnectError | httpx2.UnsupportedProtocol)
    what = "could not connect to" if refused else "lost the connection to"
    return JudgeError("connection", f"{what} {host_of(address)}", retry=True, fatal=refused)


def from_response(response: httpx2.Response, key: str | None) -> JudgeError:
    text = response.text.replace(key, "[key]") if key and key != NO_KEY else response.text
    error = from_status(response.status_code, _message(text), text)
    error.retry_after = retry_after(response.headers)
    if (hint := response.headers.get("x-should-retry")) in ("true", "false"):
        error.retry = hint == "true"
    return error


def from_status(status: int, message: str, detail: str = "") -> JudgeError:
    said = f"HTTP {status}: {sentence(message, 200)}".rstrip(": ")
    detail = (detail or message).lower()
    if status in (401, 403):
        return JudgeError("auth", f"the key or login was refused ({said})", fatal=True)
    if status == 402 or re.search(NO_CREDIT, detail):
        return JudgeError("rate-limit", f"the account's quota is spent ({said})", fatal=True)
    if status in (429, 529):
        return JudgeError("rate-limit", f"the provider is limiting calls ({said})", retry=True)
    if status == 413 or re.search(TOO_LONG, detail):
        return JudgeError("budget", f"the prompt is too long for this model; lower --token-budget ({said})")
    if status in (408, 504):
        return JudgeError("timeout", f"the server timed out ({said})", retry=True)
    if status == 409 or status >= 500:
        return JudgeError("connection", f"the server failed ({said})", retry=True)
    if status in (404, 405) or status < 400:
        return JudgeError("connection", f"no such model or address ({said})", fatal=True)
    if re.search(r"content.(filter|policy)|invalid_prompt", detail):
        return JudgeError("refusal", f"the provider refused the prompt ({said})")
    return JudgeError("connection", f"the server rejected the request ({said})")


def retry_after(headers: Mapping[str, str]) -> float | None:
    """Seconds to wait, from `retry-after-ms` or from `retry-after` as seconds or a date."""
    for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1.0)):
        try:
            seconds = float(headers.get(name, "")) * unit
        except ValueError:
            continue
        if math.isfinite(seconds):
            return max(seconds, 0.0)
    try:
        return max(parsedate_to_datetime(headers.get("retry-after", "")).timestamp() - time.time(), 0.0)
    except (ValueError, OverflowError):
        return None


def _message(text: str) -> str:
    try:
        error = json.loads(text)["error"]
        return str(error["message"] if isinstance(error, dict) else error)
    except (ValueError, LookupError, TypeError, RecursionError):
        return text
