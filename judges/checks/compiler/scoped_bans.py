"""How far a ban reaches: over the whole of the work, or over one phase or one means."""

from __future__ import annotations

from judges.checks.commands.activities import GATES, activities_of
from judges.checks.commands.bans import is_run_by
from judges.checks.commands.pattern import CommandPattern
from judges.checks.commands.shape import shape_of
from judges.checks.compiler.context import Context
from judges.checks.compiler.cues import cue
from judges.checks.compiler.demands import Demands
from judges.checks.compiler.wording import Wording
from judges.checks.language import (
    Asked,
    Called,
    Check,
    Dispatched,
    Never,
    Open,
    Performed,
    Ran,
    Selector,
    Wrote,
    leaves,
    lenient,
    options_of,
    rewritten,
)
from judges.checks.matchers.naming import is_outcome
from judges.checks.patterns import path_fits


def spare_scoped(check: Check, wording: Wording, context: Context, demands: Demands) -> Check:
    """A ban holds for only part of the work if it stands in one phase, or if the skill prescribes the act elsewhere."""

    def spare(leaf: Check) -> Check:
        if not isinstance(leaf, Never):
            return leaf
        in_phase = any(cue("step-heading", heading) for heading in wording.directive.headings)
        # "No code yet" holds for the whole of a skill that never gets to the code.
        never_codes = leaf.select == Wrote(change="any", code_only=True) and not context.changes_code
        passing = is_outcome(leaf.select) and not never_codes and (in_phase or cue("for-a-while", wording.text))
        passing = passing or any(cue("setting", text) for text in (wording.text, *wording.directive.headings[1:]))
        passing = passing or (leaf.select == Wrote(change="any") and wording.condition is not None)
        prescribed = any(_is_prescribed(selector, context, demands) for selector in options_of(leaf.select))
        return lenient(leaf) if passing or prescribed else leaf

    return rewritten(check, spare)


def is_particular(check: Check) -> bool:
    """Whether the check only bans a means, such as one flag of one command."""
    found = [leaf for leaf in leaves(check) if not isinstance(leaf, Open)]
    bans = [leaf for leaf in found if isinstance(leaf, Never) and not is_outcome(leaf.select)]
    spelt_out = all(
        " " in option.command for leaf in bans for option in options_of(leaf.select) if isinstance(option, Ran)
    )
    return bool(found) and len(bans) == len(found) and spelt_out


def _is_prescribed(banned: Selector, context: Context, demands: Demands) -> bool:
    if isinstance(banned, Wrote):
        if banned.change == "modify":
            return False
        if banned.path == "*" and banned.code_only:
            return context.changes_code
        if banned.path == "*" and context.changes_files:
            return True
        return any(isinstance(other, Wrote) and path_fits(banned.path, other.path) for other in demands)
    if isinstance(banned, Dispatched | Asked | Called):
        return any(type(other) is type(banned) for other in demands)
    if banned in demands:
        return True
    if isinstance(banned, Ran) and banned.output:
        return False  # An order to commit is no order to commit on the default branch.
    commands = [*((shape_of(command), command) for command in context.shown), *demands.commands]
    if isinstance(banned, Performed):
        return any(banned.activity in activities_of(shape) for shape, _ in commands)
    pattern = CommandPattern.of(banned.command) if isinstance(banned, Ran) else None
    if pattern is None:
        return False
    # A ban on `yarn test` picks out one way to run the tests, but one on `git push` bans all pushing.
    bare = not pattern.flags and not pattern.details
    in_prose = bare and any(Performed(name) in demands for name in pattern.activities - GATES)
    return in_prose or any(is_run_by(pattern, shape, command) for shape, command in commands)
