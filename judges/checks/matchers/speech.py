"""Selectors over what the agent said and asked."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from extractors.events import CallKind, Outcome, Step
from extractors.lazy import lazy_pattern
from judges.checks.commands.messages import posted_text
from judges.checks.cues import cue, is_foreign
from judges.checks.language import Asked, Said
from judges.checks.matchers.record import Record, is_waiting
from judges.checks.matchers.ruling import Hit, Matches
from judges.checks.patterns import found, has_phrase, is_cjk, phrase_pieces, phrase_share, words

_MENTIONS = lazy_pattern(
    r"```.*?(?:```|\Z)|`[^`\n]*`|\"[^\"\n]*\"|“[^“”\n]*”|「[^「」\n]*」|(?<!\w)'[^\n]{1,200}?'(?!\w)|^[ \t]*>[^\n]*",
    re.DOTALL | re.MULTILINE,
)
_SAME_WORDS = 0.85
_SIMILAR_WORDS = 0.4


def said(selector: Said, record: Record, strict: bool) -> Matches:
    matches, phrase = Matches(), selector.phrase
    steps = record.turn_ends[-1:] if selector.final else record.replies
    texts = [(step, step.text) for step in steps]
    if strict and not selector.final:
        texts += posts(record)
    if selector.pattern is not None:
        lines = (
            (step, text, line) for step, text in texts if found(selector.pattern, text) for line in text.split("\n")
        )
        hits = {step.number: Hit(step, line, text) for step, text, line in lines if found(selector.pattern, line)}
        return Matches(list(hits.values()))
    long = sum(len(piece.split()) for piece in phrase_pieces(phrase)) > 9
    # An announcement in the user's language is known by the name of the skill that it announces.
    names = [name for name in re.findall(r"\b\w++(?:-\w+)+", phrase) if record.activation.name.endswith(name)]
    for step, text in texts:
        if has_phrase(phrase, text):
            # Quoting a phrase is not saying it.
            if not strict and cue("denies", _line_with(phrase, text)[:60]) and not cue("denies", phrase):
                matches.near.append(Hit(step, _line_with(phrase, text), text))
            elif not strict or has_phrase(phrase, _MENTIONS.sub(" § ", text)):
                matches.exact.append(Hit(step, _line_with(phrase, text), text))
        elif strict and "ou're " in phrase and has_phrase(phrase.replace("'re ", " are "), text):
            matches.near.append(Hit(step, _line_with(phrase, text), text))
        elif not strict:
            share = phrase_share(phrase, text)
            line = _line_with(phrase, text) if share >= _SIMILAR_WORDS else text
            translated = not text.isascii() and step in record.replies[:3] and any(name in text for name in names)
            if translated or (long and phrase_share(phrase, line) >= _SAME_WORDS):
                matches.exact.append(Hit(step, line, text))
            elif share >= _SIMILAR_WORDS or is_cjk(text) != is_cjk(phrase) or is_foreign(text[:600]):
                matches.near.append(Hit(step, line, text))
    return matches


def asked(selector: Asked, record: Record, strict: bool) -> Matches:
    matches = Matches()
    for step, call in record.calls:
        if call.kind is not CallKind.ASK or selector.in_text:
            continue
        questions = list(_questions(call.input)) or [call.target]
        hit = Hit(
            step, questions[0] or call.tool, "\n".join(q.replace("?", "").replace("？", "") + "?" for q in questions)
        )
        text = " ".join(questions)
        share = phrase_share(selector.question, text) if selector.question else 1.0
        is_plan = "plan" in call.tool.lower()
        same = (
            any(words(each) == words(selector.question) for each in questions) if selector.verbatim else share >= 0.75
        )
        if same and call.outcome is not Outcome.ERROR and not is_plan:
            matches.exact.append(hit)
        elif share >= _SIMILAR_WORDS or is_cjk(text) != is_cjk(selector.question):
            matches.near.append(hit)
    for step in record.turn_ends:
        share = phrase_share(selector.question, step.text) if selector.question else 1.0
        if is_waiting(step.text) and share >= _SIMILAR_WORDS:
            hit = Hit(step, step.text.strip().rsplit("\n", 1)[-1], _MENTIONS.sub(" ", step.text))
            worded = (
                not selector.question or phrase_share(selector.question, _line_with(selector.question, step.text)) > 0.8
            )
            plain = not (selector.by_tool or selector.verbatim) and worded and ("?" in step.text or "？" in step.text)
            if plain or not strict:
                (matches.exact if plain else matches.near).append(hit)
    others = (pair for pair in record.foreign if pair[1].tool.endswith("AskUserQuestion") and not selector.in_text)
    matches.near += [Hit(step, call.tool) for step, call in others]
    if selector == Asked() and not strict and not matches:
        # The agent may have paused in words that no cue knows.
        matches.near += [Hit(step, text) for step, text in record.user_turns]
    for hit in matches.exact:
        hit.commonplace = not selector.question
    matches.exact.sort(key=lambda hit: hit.order)
    return matches


def posts(record: Record) -> list[tuple[Step, str]]:
    """Words that the agent published in a comment, an issue or a pull request."""
    texts = []
    for step, call, command, shape in record.commands(("body", " -b ", "--description")):
        if shape.program in ("gh", "glab") and call.outcome is not Outcome.DENIED:
            texts.append((step, posted_text(command, lambda name, number=step.number: record.file_text(name, number))))  # type: ignore[misc]
    return [(step, text) for step, text in texts if text]


def _questions(given: dict[str, Any]) -> Iterator[str]:
    entries = given.get("questions")
    for entry in entries if isinstance(entries, list) else [given]:
        if isinstance(entry, dict) and isinstance(question := entry.get("question") or entry.get("message"), str):
            yield question


def _line_with(phrase: str, text: str) -> str:
    return max(text.split("\n")[:400], key=lambda line: phrase_share(phrase, line))
