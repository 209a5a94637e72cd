"""The parts of a report, where a skill names them in a sentence or a list and gives no template in a block."""

from __future__ import annotations

from itertools import takewhile

from extractors.directives.model import Kind
from extractors.lazy import lazy_pattern
from judges.checks.compiler.context import Context
from judges.checks.compiler.cues import captured, cue, split_at, without
from judges.checks.compiler.templates import marks_in
from judges.checks.compiler.wording import Wording
from judges.checks.language import Check, Fits, lenient
from judges.checks.patterns import PLACEHOLDER

_MOST_LINES = 40
_ITEM = lazy_pattern(r" *(?:[-*] |\d+\. )")
_LAYOUT = lazy_pattern(r"[-*|] ?|\d+\. |  ")


def outline_check(wording: Wording, context: Context) -> Check | None:
    directive = wording.directive
    if directive.kind is not Kind.OUTPUT and not directive.text.endswith(":"):
        return None
    return None if directive.negative else _named_parts(wording) or _laid_out_beneath(wording, context)


def _named_parts(wording: Wording) -> Check | None:
    """ "End with Findings and Risks sections", or "a table with columns File, Issue and Severity"."""
    match = cue("names-parts", wording.main) if not wording.directive.blocks else None
    if match is None or cue("hedge", wording.main):
        return None
    listed = without("bracketed", captured(match))
    names = [wording.unmask(name).strip(" #.*") for name in split_at("name-break", listed)]
    if not all(name[:1].isupper() and len(name.split()) < 4 and not PLACEHOLDER.search(name) for name in names):
        return None
    # The parts may be renamed to suit, or belong to a document that is still to come.
    return lenient(Fits(tuple(dict.fromkeys(names)), exact=True))


def _laid_out_beneath(wording: Wording, context: Context) -> Check | None:
    """A report whose labels or columns follow as plain Markdown, where they also read as directives of their own."""
    directive = wording.directive
    if directive.blocks or directive.items or not cue("introduces-report", directive.text.rstrip("* ")):
        return None
    indent = _indent(context.lines[directive.lines[0] - 1]) + bool(_ITEM.match(context.lines[directive.lines[0] - 1]))
    following = (line for line in context.lines[directive.lines[1] :][:_MOST_LINES] if line.strip())
    layout = list(takewhile(lambda line: _indent(line) >= indent and _LAYOUT.match(line), following))
    outermost = [line for line in layout if _indent(line) == _indent(layout[0])]
    marks = marks_in(outermost)
    has_cases = any(cue("opens-branch", mark) for mark in marks)
    return lenient(Fits(marks)) if len(marks) > 2 and not has_cases else None


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
