"""What the judge asks of a backend, and how a backend fails."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Protocol

from judges.findings import Cause
from judges.llm.text import tokens

# Generous, since a model's hidden reasoning counts against it.
OUTPUT_TOKENS = 8192


@dataclass(frozen=True, slots=True)
class Request:
    purpose: str
    """`question`, `confirmation` or `suggestion`."""
    system: str
    prefix: str
    """The same in every call about one activation, for the provider to cache."""
    question: str
    schema: dict[str, Any]
    output_tokens: int = OUTPUT_TOKENS

    @property
    def tokens(self) -> int:
        return tokens(self.system) + tokens(self.prefix) + tokens(self.question)


@dataclass(slots=True)
class Usage:
    input_tokens: int = 0
    """Without those that the provider read from its cache."""
    cached_input_tokens: int = 0
    output_tokens: int = 0

    def add(self, other: Usage) -> None:
        self.input_tokens += other.input_tokens
        self.cached_input_tokens += other.cached_input_tokens
        self.output_tokens += other.output_tokens


@dataclass(frozen=True, slots=True)
class Reply:
    text: str
    usage: Usage = field(default_factory=Usage)
    cut_off: bool = False
    refused: bool = False


@dataclass(eq=False)
class JudgeError(Exception):
    """No answer was obtained. It never becomes a verdict."""

    cause: Cause
    message: str
    retry: bool = False
    retry_after: float | None = None
    fatal: bool = False
    """Once any retries are spent, no other call can succeed either."""


@dataclass(frozen=True, slots=True)
class Target:
    """Which model to ask, and where."""

    model: str
    base_url: str | None = None
    api_key: str | None = field(default=None, repr=False)
    anonymous: bool = False
    """The user did not choose this address, so no credential may go to it."""


class Backend(Protocol):
    @property
    def address(self) -> str:
        """Where prompts go."""

    def payload(self, request: Request) -> dict[str, Any]:
        """Exactly what `ask` sends, without credentials. Needs no SDK and no network."""

    def prepare(self) -> None:
        """Import the SDK and find the key or the program, off any call's clock. Raises `JudgeError`."""

    async def ask(self, request: Request) -> Reply:
        """One attempt, which raises `JudgeError` on failure and stops at once when cancelled."""

    async def close(self) -> None: ...


def count(data: object, *path: str) -> int:
    """A token count from a reply, which a compatible server may leave out or fill with anything."""
    for key in path:
        data = data.get(key) if isinstance(data, dict) else None
    return data if isinstance(data, int) and data > 0 else 0
