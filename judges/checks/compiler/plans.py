"""A plan's tasks: the files that each is to change, and which tasks are not for now."""

from __future__ import annotations

import re

from extractors.directives.model import Directive
from judges.checks.commands.activities import INSPECTIONS
from judges.checks.commands.pattern import CommandPattern
from judges.checks.compiler.actions import paths_in
from judges.checks.compiler.context import Context
from judges.checks.compiler.cues import cue
from judges.checks.compiler.wording import Wording
from judges.checks.language import Check, Did, Lenient, Ran, Read, Wrote, all_of, either, leaves, lenient


def task_check(check: Check | None, wording: Wording, context: Context) -> Check | None:
    """The check that the words gave, or else one from the files that they name."""
    directive = wording.directive
    if directive.text.startswith("~~"):
        return None
    if not directive.negative and not cue("hedge", wording.main):
        if check is None:
            check = _changes(wording)
        elif (
            isinstance(check, Lenient)
            and all(_is_change(leaf) for leaf in leaves(check))
            and _is_entry(directive)
            and _is_target(wording)
        ):
            check = check.check  # A skill may name a file in passing; a plan's entry is there to name it.
    # A look leaves nothing behind, so no task is undone for want of one.
    is_optional = check is not None and (
        _is_not_for_now(directive) or directive.headings in context.ticked_sections or all(map(_is_look, leaves(check)))
    )
    return lenient(check) if check and is_optional else check


def _changes(wording: Wording) -> Check | None:
    text = " ".join(clause.text for clause in wording.clauses)
    paths = [path for path in paths_in(text, wording) if not path.endswith("/")]
    if not paths or len(paths) < len(wording.spans(text)):
        return None
    each = lenient(all_of([Did(Wrote(path, "any")) for path in paths]))
    if cue("lists-tests", wording.main):
        return each  # The tests may be there already, and only to be run.
    listed = cue("lists-files", wording.main) or any(cue("lists-files", text) for text in wording.directive.lead_ins)
    if not listed and not (_is_entry(wording.directive) and cue("plans-change", wording.main)):
        return None
    if not cue("task-heading", "".join(wording.directive.headings[-1:])) if listed else not _is_target(wording):
        return each
    if cue("lists-deletions", wording.main):
        return all_of([Did(Wrote(path, "delete")) for path in paths])
    # A list of files is a forecast: to leave one alone need not leave the task undone.
    return (
        all_of([Did(either([Wrote(path, "any") for path in paths])), each])
        if paths[1:]
        else Did(Wrote(paths[0], "any"))
    )


def _is_target(wording: Wording) -> bool:
    """The path is the verb's object, or the place of the work: not a source, as in "per `spec.md`"."""
    return cue("names-target", wording.main) is not None and len(wording.spans(wording.main)) == 1


def _is_change(leaf: Check) -> bool:
    return isinstance(leaf, Did) and isinstance(leaf.select, Wrote) and "*" not in leaf.select.path


def _is_look(leaf: Check) -> bool:
    selector = leaf.select if isinstance(leaf, Did) else None
    pattern = CommandPattern.of(selector.command) if isinstance(selector, Ran) else None
    if pattern is not None and re.search(r"[._](?:test|spec)\.|^test_", pattern.program):
        return True  # A test file that is named for a runner to run, and no program.
    return isinstance(selector, Read) or (pattern is not None and bool(pattern.activities & INSPECTIONS))


def _is_entry(directive: Directive) -> bool:
    return directive.paragraph.startswith("[") or " | " in directive.paragraph


def _is_not_for_now(directive: Directive) -> bool:
    """A ticked task may have been done in an earlier session."""
    titles = (*directive.headings[1:], *directive.lead_ins)
    return any(cue("ticked", text) for text in (directive.paragraph, *titles)) or any(
        cue("put-off", title) for title in titles
    )
