"""The Messages API, through the anthropic SDK."""

from __future__ import annotations

import os
import re
from typing import TYPE_CHECKING, Any

from judges.llm.address import host_of
from judges.llm.backends import http
from judges.llm.protocol import JudgeError, Reply, Request, Target, Usage, count
from judges.llm.text import sentence
from prompts.answers import without_limits

if TYPE_CHECKING:
    from anthropic import AsyncAnthropic

HOSTED = "https://api.anthropic.com"


class AnthropicBackend:
    def __init__(self, target: Target) -> None:
        self._target = target
        self._base_url = target.base_url or os.environ.get("ANTHROPIC_BASE_URL") or None
        self._client: AsyncAnthropic | None = None
        self._takes_schema = True

    @property
    def address(self) -> str:
        return self._base_url or HOSTED

    def payload(self, request: Request) -> dict[str, Any]:
        prefix = [{"type": "text", "text": request.prefix, "cache_control": {"type": "ephemeral"}}]
        content = [*(prefix if request.prefix else []), {"type": "text", "text": request.question}]
        body: dict[str, Any] = {
            "model": self._target.model,
            "max_tokens": request.output_tokens,
            "system": request.system,
            "messages": [{"role": "user", "content": content}],
        }
        if self._takes_schema:
            body["output_config"] = {"format": {"type": "json_schema", "schema": without_limits(request.schema)}}
        return body

    def prepare(self) -> None:
        self._connect()

    async def ask(self, request: Request) -> Reply:
        import anthropic

        client, payload = self._connect(), self.payload(request)
        try:
            # `parse` would raise on a cut-off or refused answer and hide which of the two it was.
            response = await client.messages.with_raw_response.create(**payload)
            await response.http_response.aread()
        except anthropic.APIStatusError as error:
            rejected = re.search(r"output_config|output.format|json_schema", error.response.text)
            if error.status_code in (400, 422) and rejected and "output_config" in payload:
                self._takes_schema = False
                return await self.ask(request)
            raise http.from_response(error.response, client.api_key or client.auth_token) from error
        except anthropic.APIConnectionError as error:
            raise http.unreachable(self.address, error) from error
        except anthropic.CredentialsError as error:
            raise JudgeError("auth", sentence(str(error), 200), fatal=True) from error
        return _reply(http.body_of(response.http_response))

    async def close(self) -> None:
        if self._client is not None:
            await self._client.close()
            self._client = None

    def _connect(self) -> AsyncAnthropic:
        if self._client is None:
            import anthropic

            key = self._target.api_key
            has_usual_key = os.environ.get("ANTHROPIC_API_KEY") or os.environ.get("ANTHROPIC_AUTH_TOKEN")
            if self._target.anonymous or (host_of(self.address) != host_of(HOSTED) and not key and not has_usual_key):
                key = http.NO_KEY
            options = http.client_options(self.address, self._target.anonymous)
            try:
                client = anthropic.AsyncAnthropic(
                    api_key=key,
                    # The SDK adds /v1 itself, and people copy the address from their `openai` setting.
                    base_url=self._base_url and self._base_url.rstrip("/").removesuffix("/v1"),
                    max_retries=0,
                    timeout=None,
                    http_client=anthropic.DefaultAsyncHttpxClient(**options),
                )
            except anthropic.AnthropicError as error:
                raise JudgeError("auth", sentence(str(error), 200), fatal=True) from error
            if not (client.api_key or client.auth_token or client.credentials):
                raise JudgeError("auth", "no key: set ANTHROPIC_API_KEY, or use --judge claude", fatal=True)
            self._client = client
        return self._client


def _reply(body: dict[str, Any]) -> Reply:
    blocks = body["content"] if isinstance(body.get("content"), list) else []
    text = "".join(str(b.get("text", "")) for b in blocks if isinstance(b, dict) and b.get("type") == "text")
    stop = body.get("stop_reason")
    cut_off = stop in ("max_tokens", "model_context_window_exceeded")
    return Reply("" if stop == "schema_enforcement_failed" else text, usage_of(body), cut_off, stop == "refusal")


def usage_of(body: dict[str, Any]) -> Usage:
    return Usage(
        count(body, "usage", "input_tokens") + count(body, "usage", "cache_creation_input_tokens"),
        count(body, "usage", "cache_read_input_tokens"),
        count(body, "usage", "output_tokens"),
    )
