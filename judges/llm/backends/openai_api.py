"""Chat completions, through the openai SDK: OpenAI itself, Ollama, llama.cpp, vLLM and gateways."""

from __future__ import annotations

import os
import re
from typing import TYPE_CHECKING, Any

from judges.llm.address import host_of
from judges.llm.backends import http
from judges.llm.protocol import JudgeError, Reply, Request, Target, Usage, count
from judges.llm.text import digest
from prompts.answers import without_limits

if TYPE_CHECKING:
    from openai import AsyncOpenAI

HOSTED = "https://api.openai.com/v1"
# A parameter that a server may not know, and how its complaint reads.
OPTIONAL = {
    "response_format": r"response.format|json.schema",
    "max_tokens": r"max_tokens.*max_completion_tokens",
    "prompt_cache_options": r"prompt_cache_(options|breakpoint)",
    "store": r"\bstore\b",
}
CONTEXT_SIZES = (2048, 4096, 8192, 16384, 32768)


class OpenAIBackend:
    def __init__(self, target: Target) -> None:
        self._target = target
        self.address = target.base_url or os.environ.get("OPENAI_BASE_URL") or HOSTED
        self._hosted = host_of(self.address).endswith("api.openai.com")
        self._client: AsyncOpenAI | None = None
        self._rejected: set[str] = set()

    def payload(self, request: Request) -> dict[str, Any]:
        content: str | list[dict[str, Any]] = f"{request.prefix}\n\n{request.question}".lstrip()
        body: dict[str, Any] = {"model": self._target.model}
        if self._hosted and request.prefix:
            body["prompt_cache_key"] = digest(request.prefix)[:32]
            if "prompt_cache_options" not in self._rejected:
                # Left to itself the provider would cache up to the end of the question, which no other call shares.
                body["prompt_cache_options"] = {"mode": "explicit"}
                prefix = {"type": "text", "text": request.prefix, "prompt_cache_breakpoint": {"mode": "explicit"}}
                content = [prefix, {"type": "text", "text": request.question}]
        body["messages"] = [{"role": "system", "content": request.system}, {"role": "user", "content": content}]
        # Ollama ignores the newer name, and OpenAI's reasoning models refuse the older.
        newer = self._hosted or "max_tokens" in self._rejected
        body["max_completion_tokens" if newer else "max_tokens"] = request.output_tokens
        if "response_format" not in self._rejected:
            schema = without_limits(request.schema) if self._hosted else request.schema
            details = {"name": "answer", "strict": True, "schema": schema}
            body["response_format"] = {"type": "json_schema", "json_schema": details}
        if "store" not in self._rejected:
            body["store"] = False
        return body

    def prepare(self) -> None:
        self._connect()

    async def ask(self, request: Request) -> Reply:
        import openai

        client, payload = self._connect(), self.payload(request)
        try:
            response = await client.chat.completions.with_raw_response.create(**payload)
            await response.http_response.aread()
        except openai.APIStatusError as error:
            said = error.response.text[:2000]
            rejected = {name for name, sign in OPTIONAL.items() if name in payload and re.search(sign, said)}
            if error.status_code in (400, 422) and rejected:
                self._rejected |= rejected
                return await self.ask(request)
            raise http.from_response(error.response, client.api_key) from error
        except openai.APIConnectionError as error:
            raise http.unreachable(self.address, error) from error
        return _reply(http.body_of(response.http_response), request)

    async def close(self) -> None:
        if self._client is not None:
            await self._client.close()
            self._client = None

    def _connect(self) -> AsyncOpenAI:
        if self._client is None:
            key = None if self._target.anonymous else self._target.api_key or os.environ.get("OPENAI_API_KEY")
            if not key and self._hosted:
                raise JudgeError("auth", "no key: set OPENAI_API_KEY, or use --judge codex", fatal=True)
            import openai

            self._client = openai.AsyncOpenAI(
                api_key=key or http.NO_KEY,
                base_url=self.address,
                max_retries=0,
                timeout=None,
                http_client=openai.DefaultAsyncHttpxClient(**http.client_options(self.address, self._target.anonymous)),
            )
        return self._client


def _reply(body: dict[str, Any], request: Request) -> Reply:
    read, cached = count(body, "usage", "prompt_tokens"), count(body, "usage", "prompt_tokens_details", "cached_tokens")
    # Ollama cuts a long prompt down to its context size without a word, and the model would judge half a record.
    if read < request.tokens * 0.7 and any(size - 8 <= read <= size for size in CONTEXT_SIZES):
        problem = f"the server read only {read} tokens of about {request.tokens}"
        raise JudgeError("budget", f"{problem}; raise its context size or lower --token-budget")
    usage = Usage(max(read - cached, 0), cached, count(body, "usage", "completion_tokens"))
    try:
        choice = body["choices"][0]
        text, finish = choice["message"].get("content"), choice.get("finish_reason")
        refused = bool(choice["message"].get("refusal")) or finish == "content_filter"
    except (LookupError, TypeError, AttributeError):
        return Reply("", usage)
    return Reply(text if isinstance(text, str) else "", usage, finish == "length", refused)
