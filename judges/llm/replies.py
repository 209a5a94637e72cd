"""Finding the answer in a reply, also when the server did not enforce the schema."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from prompts.answers import Ruling, Rulings

Answer = TypeVar("Answer", bound=BaseModel)
FALSE_STARTS = 50


def read_answer(text: str, model: type[Answer]) -> Answer | None:
    """The one answer in `text`. Of two that differ, one may be quoted from the transcript, so neither is taken."""
    answers: list[Answer] = []
    for data in _objects(text):
        try:
            answer = model.model_validate(data)
        except ValidationError:
            continue
        if answer not in answers:
            answers.append(answer)
    return answers[0] if len(answers) == 1 else None


def read_rulings(text: str) -> list[Ruling] | None:
    if wrapped := read_answer(text, Rulings):
        return wrapped.rulings
    bare = read_answer(text, Ruling)
    return [bare] if bare else None


def _objects(text: str) -> Iterator[object]:
    if text.lstrip().startswith("<think>"):
        text = text.partition("</think>")[2]
    decoder, at, failures = json.JSONDecoder(strict=False), 0, 0
    while failures < FALSE_STARTS and (at := text.find("{", at)) >= 0:
        try:
            data, at = decoder.raw_decode(text, at)
        except (ValueError, RecursionError):
            at, failures = at + 1, failures + 1
        else:
            yield data
