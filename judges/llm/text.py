"""Preparing untrusted text for a prompt, and a model's text for a report."""

from __future__ import annotations

import hashlib
import json

from extractors.redaction import redact

# Counting bytes needs no tokenizer, and holds for CJK text too: three bytes and about one token a character.
BYTES_PER_TOKEN = 3.2


def tokens(text: str) -> int:
    return int(len(text.encode(errors="replace")) / BYTES_PER_TOKEN) + 1


def safe(text: str) -> str:
    """Without secrets, and without the lone surrogates that an SDK cannot encode."""
    return redact(text.encode(errors="replace").decode())


def kept_ends(length: int, limit: int) -> tuple[int, int]:
    """Where `clip` stops and resumes. The end of an output often holds its result, so both ends stay."""
    if length <= limit + 16:
        return length, length
    tail = limit // 3 if limit >= 120 else 0
    return limit - tail, length - tail


def clip(text: str, limit: int) -> str:
    stop, resume = kept_ends(len(text), limit)
    return text if stop == resume else f"{text[:stop]}[… {resume - stop} more]{text[resume:]}"


def json_line(value: object) -> str:
    """As JSON, text cannot start a line of its own, so it cannot pose as a step or close a fence."""
    line = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return line.replace("\u2028", "\\u2028").replace("\u2029", "\\u2029").replace("\x85", "\\u0085")


def digest(*parts: object) -> str:
    hashed = hashlib.sha256()
    for part in parts:
        hashed.update(str(part).encode(errors="replace") + b"\0")
    return hashed.hexdigest()


def sentence(text: str, limit: int = 600) -> str:
    """One printable line from a model or a server."""
    line = " ".join("".join(char if char.isprintable() else " " for char in safe(text)).split())
    return line if len(line) <= limit else line[: limit - 1] + "…"
