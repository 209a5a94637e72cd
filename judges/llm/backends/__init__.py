"""The backends, each imported only when it is used."""

from __future__ import annotations

import importlib

from judges.llm.protocol import Backend, Target

# name: (module, class, default model)
BACKENDS = {
    "anthropic": ("anthropic_api", "AnthropicBackend", "claude-sonnet-5-6"),
    "openai": ("openai_api", "OpenAIBackend", "gpt-6.1-terra"),
    "claude": ("claude_cli", "ClaudeBackend", "claude-sonnet-5-6"),
    "codex": ("codex_cli", "CodexBackend", "gpt-6.1-terra"),
}


def full_name(spec: str) -> str:
    """`backend:model`, with the default model where the spec names none."""
    return spec if ":" in spec else f"{spec}:{BACKENDS[spec][2]}"


def open_backend(
    spec: str, *, base_url: str | None = None, api_key: str | None = None, anonymous: bool = False
) -> Backend:
    name, _, model = full_name(spec).partition(":")
    module, backend_class, _ = BACKENDS[name]
    build = getattr(importlib.import_module(f"{__name__}.{module}"), backend_class)
    backend: Backend = build(Target(model, base_url, None if anonymous else api_key, anonymous))
    return backend
