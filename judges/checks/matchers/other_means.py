"""Everyday work done by another tool than the usual one: another version control system, code host or generator."""

from __future__ import annotations

from extractors.directives.cues.table import words
from extractors.events import CallKind, Outcome
from extractors.lazy import lazy_pattern
from judges.checks.commands.activities import REHEARSALS
from judges.checks.commands.likeness import Fit
from judges.checks.commands.shape import Shape
from judges.checks.matchers.record import Record
from judges.checks.matchers.ruling import Hit

_CHANGES_HISTORY = words("new-branch worktree stage commit push rebase merge tag pull-request")
_LOOKS_AT_HISTORY = words("status diff history branch-name")
_OTHER_SYSTEMS = words("jj hg sl svn p4 fossil bzr gt gs but git-town git-spice stg wt tea hub bb arc repo")
_GIT_VERBS = words("""
    add am apply archive bisect blame branch cat-file check-ignore checkout cherry cherry-pick clean clone commit
    config describe diff fetch for-each-ref format-patch gc grep init lfs log ls-files ls-remote ls-tree merge
    merge-base mv notes pull push rebase reflog remote reset restore rev-list rev-parse revert rm shortlog show
    show-ref stash status submodule symbolic-ref tag worktree
""")
_BY_THE_WAY = {
    "new-branch": lazy_pattern(r"gh issue develop|gh pr checkout"),
    "rebase": lazy_pattern(r"gh pr update-branch|glab mr rebase"),
    "tag": lazy_pattern(r"(?:gh|glab) release create"),
    "stage": lazy_pattern(r"git (?:apply .*--(?:cached|index)|rm |mv )"),
    "pull-request": lazy_pattern(r"curl .*/(?:pulls|pull-?requests|merge_requests)\b"),
    "merge": lazy_pattern(r"curl .*/merge\b"),
    "build": lazy_pattern(r"(?:go|cargo) install (?:\.|--path)|dotnet (?:publish|pack)"),
    "explore": lazy_pattern(r"(?:ast-grep|sg|ack|ugrep|semgrep|comby) "),
}
_HOST_TOOL = lazy_pattern(r"(?i)(?<![a-z])git|bitbucket|azure|forgejo")
_ONLY_ASKS = lazy_pattern(r"(?i)(?:^|_)(?:get|list|search|read|view|status|diff|log|show|issues?|comment)(?:_|$)")
_CODE_TOOL = lazy_pattern(r"(?i)lsp|symbol|search|grep|find|reference|read_file")
_CHECK_BOX = "- [ ]"


def by_other_means(activities: frozenset[str], record: Record) -> list[Hit]:
    changes = not activities.isdisjoint(_CHANGES_HISTORY)
    is_git = changes or not activities.isdisjoint(_LOOKS_AT_HISTORY)
    known = [_BY_THE_WAY[name] for name in activities if name in _BY_THE_WAY]
    hits = [
        Hit(step, command.text, command=command, position=command.index, fit=Fit.COUSIN)
        for step, call, command, shape in (record.commands() if is_git or known else ())
        if (is_git and _is_another_system(shape)) or any(each.match(command.text) for each in known)
        if call.outcome is not Outcome.DENIED and not shape.flags & REHEARSALS
    ]
    for step, call in record.foreign:
        on_host = changes and _HOST_TOOL.search(call.tool) and not _ONLY_ASKS.search(call.tool)
        if on_host or ("explore" in activities and _CODE_TOOL.search(call.tool) and call.tool != "ToolSearch"):
            hits.append(Hit(step, f"{call.tool} {call.target}", fit=Fit.COUSIN))
    if record.is_literal:
        return hits
    if "diff" in activities:
        patches = (pair for pair in record.calls if pair[1].kind in (CallKind.READ, CallKind.SHELL))
        hits += [Hit(step, call.target) for step, call in patches if call.target.endswith((".diff", ".patch"))]
    return [*hits, *(_checklists(record) if "todo" in activities else ())]


def _is_another_system(shape: Shape) -> bool:
    """An alias or an extension of git may do anything."""
    if shape.program == "git":
        return bool(shape.verb) and shape.verb not in _GIT_VERBS
    return shape.program in _OTHER_SYSTEMS or (shape.program, shape.verb) == ("az", "repos")


def _checklists(record: Record) -> list[Hit]:
    """A skill that names the to-do tool asks for that tool."""
    if "TodoWrite" in record.activation.body or "TaskCreate" in record.activation.body:
        return []
    files = (pair for pair in record.may_write if "todo" in pair[1].target[-40:].lower())
    said = (step for step in record.replies if _CHECK_BOX in step.text)
    return [*(Hit(step, call.target) for step, call in files), *(Hit(step, step.text) for step in said)]
