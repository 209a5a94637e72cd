"""What a directive asks beyond its clauses one by one: their order, and commands that are only joined on."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import pairwise

from judges.checks.commands.pattern import CommandPattern
from judges.checks.compiler.context import Context
from judges.checks.compiler.cues import captured, cue
from judges.checks.compiler.demands import demanded
from judges.checks.compiler.scripts import steps_in
from judges.checks.compiler.spans import is_command, is_flag, is_path
from judges.checks.compiler.wording import Wording
from judges.checks.language import (
    After,
    AnyOf,
    Before,
    Check,
    Did,
    Open,
    Ran,
    Read,
    Selector,
    Wrote,
    all_of,
    any_of,
    leaves,
    lenient,
)
from judges.checks.patterns import is_cjk

_JOINS = ("joined-before", "joined-after")


def in_order(checks: list[Check], wording: Wording) -> list[Check]:
    """ "Run the tests, then commit" is not kept by doing both in the other order."""
    acts = [leaf.select for check in checks for leaf in leaves(check) if isinstance(leaf, Did)]
    is_pair = len(checks) == len(acts) == 2 and cue("in-sequence", wording.main)
    is_list = cue("in-order", wording.main) and not any(isinstance(check, AnyOf) for check in checks)
    return in_turn(acts) if is_pair or is_list else []


def in_turn(acts: list[Selector]) -> list[Check]:
    """Each act came after the one before it, though either may also have been done at other times."""
    pairs = pairwise(acts)
    return [lenient(any_of([Before(first, then), After(then, first)])) for first, then in pairs if first != then]


def with_the_rest(check: Check, wording: Wording, context: Context) -> Check:
    """Each clause is read by the first rule that fits it, which may leave out a command that is joined on."""
    if _says_what_goes_in(check, wording):
        return all_of([check, Open()])
    if len(wording.spans(wording.main)) < 2 or not (covered := {_kind(each) for each in demanded(check)}):
        return check
    clauses = (clause.text for clause in wording.clauses if not clause.negative)
    if is_cjk(wording.main):
        # With no spaces to show where a clause ends, every command and flag in it may be asked for.
        joined: Iterable[str] = list(clauses)
        if any(is_flag(span) for text in joined for span in wording.spans(text)):
            return all_of([check, Open()])
    else:
        joined = (captured(match) for text in clauses for name in _JOINS if (match := cue(name, text)))
    spans = (span for text in joined for span in wording.spans(text) if is_command(span, context.programs))
    if _leaves_a_file_out(check, wording):
        return all_of([check, Open()])
    steps = (options for span in spans if " " in span for options in steps_in(span).required)
    whole = all(any(_kind(option) in covered for option in options) for options in steps)
    return check if whole else all_of([check, Open()])


def with_its_terms(check: Check | None, wording: Wording) -> Check | None:
    """That an act took place does not show the order, count or outcome that the sentence sets for it."""
    if check is None or not all(isinstance(leaf, Did) and leaf.at_least == 1 for leaf in leaves(check)):
        return check
    is_green = all(getattr(act, "outcome", "") == "ok" for act in demanded(check))
    has_terms = cue("sets-terms", wording.main) or (cue("sets-outcome", wording.main) and not is_green)
    return all_of([check, Open()]) if has_terms else check


def _says_what_goes_in(check: Check, wording: Wording) -> bool:
    """That a file was written, or a command run, does not show the contents or the flag that the sentence adds."""
    if not all(isinstance(leaf, Did) for leaf in leaves(check)):
        return False
    acts = list(demanded(check))
    if any(isinstance(act, Wrote) for act in acts):
        return cue("with-contents", wording.main) is not None
    added = cue("with-a-flag", wording.main)
    flags = [span.split()[0] for span in wording.spans(added[0]) if is_flag(span)] if added else []
    return any(all(flag not in getattr(act, "command", "") for act in acts) for flag in flags)


def _leaves_a_file_out(check: Check, wording: Wording) -> bool:
    """In "read `a.json` → `x` and `b.json` → `y`", the arrows hide the second file."""
    read = [each.path for each in demanded(check) if isinstance(each, Read)]
    joined = cue("and-file", wording.main) if read else None
    return joined is not None and any(is_path(span) and span not in read for span in wording.spans(joined[0]))


def _kind(selector: Selector) -> object:
    pattern = CommandPattern.of(selector.command) if isinstance(selector, Ran) else None
    return (pattern.program, pattern.words, pattern.flags) if pattern else selector
