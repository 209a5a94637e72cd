"""The selector for a piece of text that the agent put into a file, a commit, a post or a tool's input."""

from __future__ import annotations

import re
from collections.abc import Iterator

from extractors.events import Action, Call, CallKind, Outcome
from judges.checks.language import Used
from judges.checks.matchers.commands import committed
from judges.checks.matchers.record import Record
from judges.checks.matchers.ruling import Hit, Matches
from judges.checks.matchers.speech import posts
from judges.checks.patterns import PLACEHOLDER, found, literal_pattern


def used(selector: Used, record: Record) -> Matches:
    """A call that only holds the text's words, in any order or case, may have used it in another spelling."""
    parts = re.findall(r"\w+", PLACEHOLDER.sub(" ", selector.text).lower()) or [selector.text]
    holding = [
        Hit(step, f"{call.tool} {call.target}".strip())
        for step, call in record.calls
        if call.kind is not CallKind.TODO and all(map(_given(step.number, call, record).__contains__, parts))
    ]
    if not holding:
        return Matches()
    pattern = literal_pattern(selector.text)
    exact = sorted(_authored(pattern, holding, record), key=lambda hit: hit.order)
    if _is_in_some_commits_only(exact, pattern, record):
        return Matches(near=exact)
    return Matches(exact, [] if exact else holding)


def _is_in_some_commits_only(hits: list[Hit], pattern: str, record: Record) -> bool:
    """A text for commit messages may be meant for every one."""
    if not hits or not all(hit.step.call and hit.step.call.kind is CallKind.SHELL for hit in hits):
        return False
    messages = [hit.text for hit in committed(record).exact if hit.step.number <= record.activation.sure_until]
    in_messages = all(hit.text in messages for hit in hits)
    return in_messages and any(not found(pattern, message) for message in messages if message)


def _given(number: int, call: Call, record: Record) -> str:
    if number not in record.inputs:
        values = (value if isinstance(value, str) else repr(value) for value in call.input.values())
        record.inputs[number] = "\n".join((call.tool, call.target, *values)).lower()
    return record.inputs[number]


def _authored(pattern: str, holding: list[Hit], record: Record) -> Iterator[Hit]:
    calls = [(hit.step, hit.step.call) for hit in holding if hit.step.call and hit.step.call.outcome is Outcome.OK]
    texts = [
        (step, effect.text)
        for step, call in calls
        for effect in call.effects
        if effect.action is Action.WRITE and not found(pattern, effect.replaced or effect.before or "")
    ]
    if any(call.kind is CallKind.SHELL for _, call in calls):
        texts += [(hit.step, hit.text) for hit in committed(record).exact]
        texts += [(step, text) for step, text in posts(record) if step.call and step.call.outcome is Outcome.OK]
    for step, text in texts:
        if text and found(pattern, text):
            yield Hit(step, next((line for line in text.split("\n") if found(pattern, line)), text), text)
