"""Words in or beside a directive that narrow it, though no condition word marks them."""

from __future__ import annotations

import re
from functools import lru_cache
from itertools import takewhile

from extractors.directives.model import Directive
from judges.checks.compiler.context import Context
from judges.checks.compiler.cues import cue, is_foreign, without
from judges.checks.compiler.wording import Wording, bare_words, without_purpose
from judges.checks.language import (
    After,
    Asked,
    Before,
    Check,
    Committed,
    Every,
    Never,
    Read,
    Wrote,
    leaves,
    lenient,
    options_of,
    rewritten,
)
from judges.checks.patterns import stems

_REACH = 5


def with_leeway(check: Check, wording: Wording, context: Context) -> Check:
    directive = wording.directive
    # After "tell them which command they should run", a command is the answer, and no order.
    if _has_exception_beside(directive, context) or cue("indirect-question", wording.text):
        return lenient(check)
    excused = (
        is_foreign(wording.main)
        or cue("narrowing-aside", wording.main) is not None
        or cue("setting-label", directive.paragraph[:40]) is not None
        or any(map(_has_excuse, (directive.paragraph, *directive.items)))
    )
    # In "`app.toml` holds the settings: ask before editing", not every edit is meant.
    about_a_file = not directive.position and "`" in preamble(directive) and Before(Asked(), Wrote()) in leaves(check)
    some_items = not directive.blocks and any(cue("item-condition", item) for item in directive.items)
    narrowed = excused or about_a_file or some_items or _is_for_some_runs(wording, context)

    # "Before committing backend changes" does not reach a commit of anything else.
    if cue("some-work", wording.text):
        check = rewritten(check, lambda leaf: lenient(leaf) if isinstance(leaf, Before | After) else leaf)

    # Under "Adding a form", a file is out of bounds for that job only.
    if directive.negative and any(cue("one-job", heading) for heading in directive.headings[1:][-1:]):
        check = rewritten(check, lambda leaf: lenient(leaf) if _spares_files(leaf) else leaf)

    def soften(leaf: Check) -> Check:
        if isinstance(leaf, Every) and isinstance(leaf.select, Committed):
            return leaf
        return lenient(leaf) if (excused if isinstance(leaf, Never) else narrowed) else leaf

    return rewritten(check, soften) if narrowed else check


def _is_for_some_runs(wording: Wording, context: Context) -> bool:
    directive = wording.directive
    if cue("narrows", without("mending", without_purpose(wording.main))):
        return True
    if not directive.negative and preamble(directive).rstrip("*_ ").endswith(("?", "？")):
        return True  # "Stale cache? Run `x`."
    # "After changing the schema" is a case, unless an earlier step has the agent do just that.
    change = cue("after-a-change", wording.main) if directive.position else None
    earlier = (each.text for each in context.directives if each.position and each.lines[0] < directive.lines[0])
    return change is not None and stems(wording.unmask(change[1])).isdisjoint(stems(" ".join(earlier)))


def _has_exception_beside(directive: Directive, context: Context) -> bool:
    """An item that opens with "Exception:" follows it, or stands in the same list of sub-items."""
    first, last = directive.lines
    own = context.lines[first - 1] if first <= len(context.lines) else ""
    before = takewhile(_is_sub_item, reversed(context.lines[max(first - _REACH, 0) : first - 1]))
    after = [*context.lines[last : last + 1], *takewhile(_is_sub_item, context.lines[last : last + _REACH])]
    return any(cue("makes-exception", line[:24]) for line in (*(before if _is_sub_item(own) else ()), *after))


def _is_sub_item(line: str) -> bool:
    return line.startswith("  ")


def _spares_files(leaf: Check) -> bool:
    return isinstance(leaf, Never) and all(isinstance(option, Read | Wrote) for option in options_of(leaf.select))


def stands_alone(wording: Wording) -> bool:
    """No bracket or further sentence may make an exception to it."""
    return "(" not in wording.main and not bare_words(sequel(wording.directive))


def preamble(directive: Directive) -> str:
    """What its paragraph says before it."""
    return directive.paragraph.partition(directive.text[:40])[0]


def sequel(directive: Directive) -> str:
    """What its paragraph says after it."""
    return directive.paragraph.partition(directive.text[-40:])[2]


@lru_cache(maxsize=256)
def _has_excuse(text: str) -> bool:
    return cue("excuses", re.sub(r"outside `[^/`][^`]*`", "", text)) is not None
