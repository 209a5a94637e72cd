"""The user's logged-in `codex` program."""

from __future__ import annotations

import json
from typing import Any

import prompts
from judges.llm.backends import process
from judges.llm.protocol import Reply, Request, Target, Usage, count
from prompts.answers import without_limits

SCHEMA_FILE = "schema.json"
# Two tools cannot be turned off, hence the sandbox. Only --ignore-user-config detaches MCP servers.
ISOLATION = (
    "--ephemeral",
    "--skip-git-repo-check",
    "--ignore-user-config",
    *("--sandbox", "read-only"),
    *("--disable", "shell_tool"),
    *("--disable", "hooks"),
    *("-c", "project_doc_max_bytes=0"),
    *("-c", "agents.enabled=false"),
    *("-c", "skills.include_instructions=false"),
    *("-c", 'web_search="disabled"'),
)


class CodexBackend:
    address = "the codex program"

    def __init__(self, target: Target) -> None:
        self._model = target.model

    def payload(self, request: Request) -> dict[str, Any]:
        # `$name` in a prompt would load that skill.
        data = f"{request.prefix}\n\n{request.question}".lstrip().replace("$", "\\u0024").replace("@", "\\u0040")
        return {
            "command": [
                *("codex", "exec", "--model", self._model, "--json"),
                *ISOLATION,
                *("--output-schema", SCHEMA_FILE, "-"),
            ],
            "stdin": f"{request.system}\n\n{prompts.render('escaped')}\n\n{data}",
            "env": {},
            "files": {SCHEMA_FILE: json.dumps(without_limits(request.schema))},
        }

    def prepare(self) -> None:
        process.locate("codex")

    async def ask(self, request: Request) -> Reply:
        finished = await process.run(**self.payload(request))
        events = [event for event in finished.objects() if "type" in event]
        text, complaint, usage, failed = "" if events else finished.stdout, "", Usage(), bool(finished.code)
        for event in events:
            match event:
                case {"type": "item.completed", "item": {"type": "agent_message", "text": str(said)}}:
                    text = said
                case {"type": "turn.completed", "usage": used}:
                    cached = count(used, "cached_input_tokens")
                    usage.add(Usage(max(count(used, "input_tokens") - cached, 0), cached, count(used, "output_tokens")))
                case {"type": "turn.failed", "error": {"message": str(said)}}:
                    complaint, failed = said, True
                case {"type": "error", "message": str(said)}:
                    complaint = said
        if failed:
            raise process.failure("codex", complaint or _error_line(finished.stderr))
        return Reply(text, usage)

    async def close(self) -> None:
        """Each call's process has already ended."""


def _error_line(stderr: str) -> str:
    lines = stderr.strip().splitlines() or [""]
    return next((line for line in reversed(lines) if line.lower().startswith("error")), lines[-1])
