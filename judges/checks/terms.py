"""What a step's sentence asks beyond its check. Terms never give a FAIL: a run that may not meet them does not PASS."""

from __future__ import annotations

from collections.abc import Iterator

from msgspec import Struct

from extractors.directives.model import Directive
from extractors.lazy import lazy_pattern
from judges.checks.commands.pattern import CommandPattern
from judges.checks.compiler.demands import demanded
from judges.checks.compiler.spans import is_path
from judges.checks.compiler.wording import Wording, without_purpose
from judges.checks.cues import captured, cue
from judges.checks.language import After, Before, Check, Performed, Ran, Selector, Wrote, leaves

_DEFAULTS = ("origin", "main", "master")
_LITERAL = lazy_pattern(r"[\w@.][\w./@-]{1,60}")


class Terms(Struct, frozen=True):
    details: tuple[str, ...] = ()
    """The branch, host, folder or text that the sentence names beside its command or file."""
    leads: bool = False
    """It is to come first, or before something that the check does not know."""
    follows: bool = False
    """It is to come after something that the check does not know."""
    is_last_word: bool = False
    """That something is the last change to a file."""
    has_aim: bool = False
    """It asks for what the command achieves, and not just for a run."""
    is_first: bool = False
    wants_all_tests: bool = False


def terms_of(directive: Directive, check: Check) -> Terms | None:
    acts = list(demanded(check))
    if directive.negative or not acts or not all(isinstance(act, Ran | Performed | Wrote) for act in acts):
        return None
    wording = Wording(directive)
    anchors = [leaf.anchor for leaf in leaves(check) if isinstance(leaf, Before | After)]
    # A command such as `uv lock` changes files unseen, so "before changing anything" has no sure anchor.
    untimed = all(isinstance(anchor, Wrote) for anchor in anchors)
    named = " ".join(getattr(act, "command", None) or getattr(act, "path", "") for act in (*acts, *anchors))
    is_write = all(isinstance(act, Wrote) for act in acts)
    terms = Terms(
        tuple(
            dict.fromkeys(word for word in _details(wording, is_write) if word not in named and word not in _DEFAULTS)
        ),
        untimed and cue("comes-before", wording.text) is not None and not cue("finishing", wording.text),
        untimed and cue("comes-after", wording.text) is not None,
        not is_write and cue("after-last-edit", wording.text) is not None,
        not is_write and bool(directive.position) and not cue("asks-for-a-run", wording.main),
        cue("first-in-turn", wording.text) is not None,
        cue("whole-suite", wording.main) is not None and all(map(_is_unfiltered, acts)),
    )
    return terms if terms != Terms() else None


def _is_unfiltered(act: Selector) -> bool:
    pattern = CommandPattern.of(act.command) if isinstance(act, Ran) else None
    return pattern is not None and "test" in pattern.activities and not (pattern.details or pattern.flags)


def _details(wording: Wording, is_write: bool) -> Iterator[str]:
    if match := cue("names-status", wording.main) or cue("bumps-version", wording.main):
        yield captured(match)
    for clause in wording.clauses:
        text = without_purpose(clause.text)
        if clause.negative or f"({clause.text}" in wording.main or cue("hedge", text) or cue("compound", text):
            continue
        while match := cue("names-content" if is_write else "names-place-of-act", text):
            spans = (span.removeprefix("./").rstrip("/") for span in wording.spans(captured(match)))
            yield from (span for span in spans if _LITERAL.fullmatch(span) and not (is_write and is_path(span)))
            text = text[match.end() :]
