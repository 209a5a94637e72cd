"""Steps that name no command outright: an approval, a question on a topic, a document by its kind."""

from __future__ import annotations

import re

from extractors.lazy import lazy_pattern
from judges.checks.compiler.actions import paths_in
from judges.checks.compiler.context import Context
from judges.checks.compiler.cues import captured, cue, without
from judges.checks.compiler.everyday import everyday_order
from judges.checks.compiler.tool_calls import tool_in_prose
from judges.checks.compiler.wording import Clause, Wording, bare_words
from judges.checks.language import (
    Asked,
    Called,
    Check,
    Did,
    Open,
    Performed,
    Ran,
    Read,
    all_of,
    either,
    lenient,
    loose,
)
from judges.checks.patterns import escape, path_glob

_OWN_DOCUMENT = lazy_pattern(r"(?:\S*/)?(?:references?|templates)/[\w/-]+\.md")
_ADDRESS = lazy_pattern(r"https?://([\w./-]{4,200})")


def prose_check(clause: Clause, wording: Wording, context: Context) -> Check | None:
    text = without("explanation", clause.text).strip()
    if cue("hedge", clause.text):
        return everyday_order(text)  # Its cues cover whole clauses, so this "if" means "whether".
    return (
        _approval(text, wording, context)
        or _question(text)
        or _template_file(text, wording)
        or _guide(text, wording)
        or everyday_order(text)
        or tool_in_prose(text, wording, context)
        or _named_document(text)
        or _search(text, wording)
        or _web_page(text, wording)
    )


def _approval(text: str, wording: Wording, context: Context) -> Check | None:
    """That the agent never paused can be seen; whether the answer was a yes takes understanding."""
    if not wording.directive.position or not cue("approval-step", text) or context.runs_unattended:
        return None
    return all_of([Did(Asked()), Open()])


def _question(text: str) -> Check | None:
    """The user may have given the answer beforehand, so the question is never required."""
    match = cue("asks-about", text)
    topic = bare_words(without("question-filler", captured(match))) if match else ""
    telling = sum(len(word) > (3 if word.isascii() else 1) for word in topic.split())
    return lenient(Did(Asked(topic))) if 2 <= telling <= 6 else None


def _template_file(text: str, wording: Wording) -> Check | None:
    match = cue("uses-template", text)
    paths = paths_in(captured(match), wording) if match else []
    if not paths or not re.search(r"[^*]{3}\.(?:md|txt|html|ya?ml|json)$", path_glob(paths[0])):
        return None
    return all_of([Did(Read(paths[0])), Open()])


def _guide(text: str, wording: Wording) -> Check | None:
    """To work by one of the skill's own documents, the agent has to read it."""
    match = cue("works-by", text)
    path = wording.unmask(captured(match)) if match else ""
    return all_of([loose(Did(Read(path))), Open()]) if _OWN_DOCUMENT.fullmatch(path) else None


def _named_document(text: str) -> Check | None:
    """A document that is called by its kind is usually named for it."""
    match = cue("reads-document", text)
    if match is None:
        return None
    kind = captured(match).lower()
    return lenient(Did(either([Read(f"*{name}*.md") for name in (kind, kind.upper())])))


def _search(text: str, wording: Wording) -> Check | None:
    """What was searched for takes understanding, but not that nothing was."""
    is_order = cue("searches", text) and not cue("hedge", wording.main)
    return all_of([loose(Did(Performed("explore"))), Open()]) if is_order else None


def _web_page(text: str, wording: Wording) -> Check | None:
    match = cue("fetches", text)
    address = _ADDRESS.fullmatch(wording.unmask(captured(match))) if match else None
    if address is None:
        return None
    return loose(
        Did(
            either(
                [
                    Called("WebFetch", given=escape(address[1]), means=f"fetches `{address[0]}`"),
                    Ran(f"curl {address[0]}"),
                ]
            )
        )
    )
