"""The user's logged-in `claude` program."""

from __future__ import annotations

import json
from typing import Any

import prompts
from judges.llm.backends import process
from judges.llm.backends.anthropic_api import usage_of
from judges.llm.protocol import Reply, Request, Target
from prompts.answers import without_limits

# --safe-mode turns off hooks and CLAUDE.md but, unlike --bare, keeps a subscription's login.
ISOLATION = (
    *("--tools", ""),
    "--no-session-persistence",
    "--disable-slash-commands",
    "--strict-mcp-config",
    "--safe-mode",
)


class ClaudeBackend:
    address = "the claude program"

    def __init__(self, target: Target) -> None:
        self._model = target.model

    def payload(self, request: Request) -> dict[str, Any]:
        # Even with every tool off, `@path` in a prompt would send that file to the model.
        data = f"{request.prefix}\n\n{request.question}".lstrip().replace("@", "\\u0040")
        return {
            "command": [
                *("claude", "-p", "--model", self._model, "--output-format", "json"),
                *("--json-schema", json.dumps(without_limits(request.schema))),
                *ISOLATION,
                *("--system-prompt", request.system),
            ],
            "stdin": f"{prompts.render('escaped')}\n\n{data}",
            "env": {"CLAUDE_CODE_DISABLE_ATTACHMENTS": "1"},
            "files": {},
        }

    def prepare(self) -> None:
        process.locate("claude")

    async def ask(self, request: Request) -> Reply:
        finished = await process.run(**self.payload(request))
        result = next((found for found in reversed(finished.objects()) if found.get("type") == "result"), None)
        if result is None:
            if finished.code:
                raise process.failure("claude", finished.stderr or finished.stdout)
            return Reply("")
        stop = result.get("stop_reason")
        if stop in ("refusal", "max_tokens") or result.get("subtype") == "error_max_structured_output_retries":
            return Reply("", usage_of(result), stop == "max_tokens", stop == "refusal")
        # `subtype` says "success" even when the API was never reached.
        if result.get("is_error") or finished.code:
            message = str(result.get("result") or result.get("subtype") or finished.stderr)
            raise process.failure("claude", message, result.get("api_error_status"))
        answer = result.get("structured_output")
        return Reply(str(result.get("result", "")) if answer is None else json.dumps(answer), usage_of(result))

    async def close(self) -> None:
        """Each call's process has already ended."""
