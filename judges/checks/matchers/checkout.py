"""What git showed of the checkout: its branch, and whether it was clean."""

from __future__ import annotations

import re
from bisect import bisect_right

from extractors.events import Outcome, Step
from extractors.lazy import lazy_pattern
from judges.checks.language import Committed, Performed, Ran
from judges.checks.matchers.record import LOOK_BACK, Record
from judges.checks.matchers.selection import select

_ON_BRANCH = lazy_pattern(r"^(?:On branch |## |\[)([\w./-]{1,120}?)(?=\.\.\.|$| [0-9a-f]{7})", re.MULTILINE)
_SWITCHED = lazy_pattern(r"(?:Switched to (?:a new )?branch|Already on) '([^'\n]{1,120})'")
_COMMITTED_ON = lazy_pattern(r"^\[(\S{1,120}) [^\]\n]{0,30}[0-9a-f]{7,40}\]", re.MULTILINE)
_MOVES = lazy_pattern(r"\b(?:checkout|switch|worktree|cd)\b| -C ")
_CHANGED = lazy_pattern(r"^(?:[MADR][ MD]| [MD]) \S|^Changes (?:not staged for commit|to be committed)", re.MULTILINE)
_PUTS_AWAY = lazy_pattern(r"\bgit (?:stash|restore|reset|checkout --|checkout \.|worktree)")


def first_branch(record: Record) -> str | None:
    """The branch at the load, as git first names it afterwards. The harness's own note may be long out of date."""
    for _, call in record.shell:
        if "git" not in call.target:
            continue
        if "HEAD detached" in call.output or "no branch" in call.output or re.search("checkout|switch", call.target):
            return None
        if match := _ON_BRANCH.search(call.output[:4000]):
            return match[1]
        if call.target.strip() == "git branch --show-current" and call.outcome is Outcome.OK:
            return call.output.strip() if len(call.output.split()) == 1 else None
    return None


def branches_at(commit: Step, record: Record) -> str | None:
    """The branches that a step committed on, one a line: by its own output, or else by what git last showed."""
    if commit.call and (named := _COMMITTED_ON.findall(commit.call.output)):
        return "\n".join(named)
    end = bisect_right(record.shell, commit.number, key=lambda pair: pair[0].number)
    for _, call in reversed([*record.earlier.shell, *record.shell[max(end - LOOK_BACK, 0) : end]]):
        if "git" not in call.target:
            continue
        if switched := _SWITCHED.findall(call.output):
            return str(switched[-1])
        if match := _ON_BRANCH.search(call.output[:4000]):
            return match[1]
        if call.target.strip() == "git branch --show-current" and call.outcome is Outcome.OK:
            return call.output.strip() or None
        if _MOVES.search(call.target):
            return None
    return None


def stayed_clean(record: Record) -> bool:
    """Every look at the working tree found it clean, and nothing was changed or committed."""
    looks = [hit.step.call for hit in select(Ran("git status"), record).exact if hit.step.call]
    quiet = all(
        call.outcome is Outcome.OK and ("working tree clean" in call.output or not call.output.strip())
        for call in looks
    )
    return bool(looks) and quiet and not (record.may_write or record.unrecorded or select(Committed(), record))


def began_dirty(record: Record) -> bool:
    """The first look found tracked files changed, not by this work, and the agent never put those changes away."""
    looks = select(Ran("git status"), record).exact
    if not looks or (call := looks[0].step.call) is None or _MOVES.search(call.target):
        return False
    worked = any(step.number <= looks[0].step.number for step, _ in record.may_write)
    worked = worked or any(hit.order < looks[0].order for hit in select(Performed("run"), record).exact)
    put_away = any(_PUTS_AWAY.search(each.target) for _, each in record.shell)
    return _CHANGED.search(call.output) is not None and not worked and not put_away
