"""Whether banned code that a change holds is in use there, and not only named in a string, a comment or a setting."""

from __future__ import annotations

import re

from extractors.events import Action
from extractors.lazy import lazy_pattern
from judges.checks.matchers.record import Record
from judges.checks.matchers.ruling import Hit

_SETTINGS = lazy_pattern(r"\.(?:json[c5]?|xml|ya?ml|toml|ini|cfg|properties)$|\.config\.\w+$|/\.\w+rc(?:\.\w+)?$")
_STRING = lazy_pattern(r'(?s:""".{0,4000}?""")|"[^"\n]{0,400}"|(?<!\w)\'[^\'\n]{0,400}\'')
_DEFINES = lazy_pattern(r"(?:\b(?:def|function|fn|func) |\$)$")
_OPENS_COMMENT = lazy_pattern(r"(?://|/\*+|#|^\s*\*?)\s*$")
_IN_AN_EXPRESSION = lazy_pattern(r"(?:[(=&|?]|\breturn)\s*$")
_ONLY_NAMES = lazy_pattern(r"\s*(?:-- |assert\b|expect\()")
_OWN_REQUIRE = (".sol", ".rb", ".kt", ".scala", ".lua")
_MOST_USES = 20


def uses_among(changes: list[Hit], spans: list[str], files: str, record: Record) -> list[Hit]:
    """`files` is the rule's own pattern for files, which may be for settings."""
    removals = ((step, call) for step, call in record.shell if "rm " in call.target)
    deleted = {
        effect.path: step.number for step, call in removals for effect in call.effects if effect.action is Action.DELETE
    }
    lasting = (hit for hit in changes if deleted.get(hit.path, 0) <= hit.step.number)
    return [hit for hit in lasting if not (files == "*" and _SETTINGS.search(hit.path)) and _holds_a_use(spans, hit)]


def _holds_a_use(spans: list[str], hit: Hit) -> bool:
    text = hit.text or ""
    # A rule may be about a string, such as a colour or an address.
    code = _STRING.sub('""', text)
    spans = [span for span in spans if not (span.startswith("require(") and hit.path.endswith(_OWN_REQUIRE))]
    return any(_is_used(span, code if _is_code(span) else text) for span in spans)


def _is_code(span: str) -> bool:
    return (
        re.fullmatch(r"[A-Za-z_][\w.]*\((?:\.\.\.)?\)?|(?:console|System|fmt)\.[\w.]+|debugger|as any", span)
        is not None
    )


def _is_used(span: str, text: str) -> bool:
    opening = re.sub(r"\((?:\.\.\.)?\)$", "(", span)
    for place, match in enumerate(re.finditer(re.escape(opening), text)):
        before = text[max(match.start() - 80, 0) : match.start()].rpartition("\n")[2]
        if place >= _MOST_USES or _is_a_use(opening, before, text[match.end() : match.end() + 8]):
            return True
    return False


def _is_a_use(code: str, before: str, after: str) -> bool:
    if " " in code and code[0].isupper() and _ONLY_NAMES.match(before):
        return False
    if code.startswith("@ts-"):
        return _OPENS_COMMENT.search(before) is not None
    if code == "!important":
        return _IN_AN_EXPRESSION.search(before) is None
    if code == "as any":
        return re.match(r" (?!as\b)[a-z]", after) is None
    if code.endswith("("):
        return _DEFINES.search(before) is None
    return not (_is_code(code) and "." in code and after.startswith((")", ",", " =")))
