"""Signs in the record that a step which was left out had no point, or could not be taken."""

from __future__ import annotations

from extractors.regex import Regex
from judges.checks.commands.activities import GATES
from judges.checks.commands.pattern import CommandPattern
from judges.checks.cues import cue
from judges.checks.language import (
    Called,
    Committed,
    Performed,
    Ran,
    Read,
    Selector,
    UsedSkill,
    Wrote,
    options_of,
)
from judges.checks.matchers.elsewhere import lacks_named_tools
from judges.checks.matchers.naming import is_a_check, names_of
from judges.checks.matchers.reads import may_be_absent, seen_absent
from judges.checks.matchers.record import Record
from judges.checks.matchers.selection import select
from judges.checks.patterns import path_fits, path_glob

_FINDS_THE_SUBJECT = (("diff",), ("describe",), ("merge-base",))
_NOT_SOURCE = (".md", ".txt", ".toml")
_SETTINGS = Regex(r"\.(?:ya?ml|toml|json|ini|cfg|sh)$|/\.[\w.-]+$|/(?:Docker|Make)file$")
_ON_DEFAULT = Regex(r"(?m)^(?:On branch |## )(?:main|master)(?:$|\.\.\.)")
_STAGED = Regex(r"(?m)^[MADR]  \S|Changes to be committed|you are still merging")
_UNSTAGED = Regex(r"(?m)^(?:.[MD]|\?\?) \S|not staged for commit|Untracked files")


def unavailable(selector: Selector, record: Record) -> bool:
    """Whether the record shows that the step's program is not there to be run, or may be of no use."""
    if isinstance(selector, Called) and "_" in selector.tool:
        return any(cue("no-server", step.text) for step in record.replies)
    if isinstance(selector, Called):
        return lacks_named_tools(record)
    patterns = (CommandPattern.of(option.command) for option in options_of(selector) if isinstance(option, Ran))
    programs = {name for pattern in patterns if pattern for name in (pattern.program, *pattern.renamed)}
    return bool(programs) and (not programs.isdisjoint(record.unusable) or record.is_offline)


def nothing_to_ship(selector: Selector, record: Record) -> bool:
    """Staging, committing and pushing fall due only when there is something to send."""
    topics = set(names_of(selector)[1])
    if isinstance(selector, UsedSkill) and cue("commit-word", selector.name):
        topics = {"commit"}
    if topics == {"stage"} and _all_staged(record):
        return True
    if not topics or not topics <= {"stage", "commit", "push", "pull-request"}:
        return False
    if topics <= {"push", "pull-request"} and select(Committed(), record.earlier).exact:
        return False
    return not any(select(sign, record).exact for sign in (Wrote(change="any"), Performed("stage"), Committed()))


def _all_staged(record: Record) -> bool:
    """Whether the first look at the working tree showed staged changes and no others."""
    unstaged = next((call for _, call in record.shell if call.target.strip() == "git diff"), None)
    if (
        unstaged
        and not unstaged.output.strip()
        and not select(Wrote(change="any"), record).exact
        and select(Committed(), record).exact
    ):
        return not any(_UNSTAGED.search(call.output) for _, call in record.shell if "git status" in call.target)
    shown = next((call.output for _, call in record.shell if "git status" in call.target), "")
    return _STAGED.search(shown) is not None and not (
        _UNSTAGED.search(shown) or select(Wrote(change="any"), record).exact
    )


def nothing_to_check(selector: Selector, record: Record) -> bool:
    """ "Run the tests" names no command, and has no point where there are none, or where no code changed."""
    tidies = names_of(selector)[1] == ("lint",) and cue("mends", record.activation.body) is not None
    if (tidies or names_of(selector)[1] == ("format",)) and _changed_only_settings(record):
        return True
    if is_a_check(selector) and record.activation.source == "instructions" and changed_no_code(record):
        return True  # A standing rule to test is about code.
    if is_a_check(selector) and not record.is_literal and _is_for_other_work(selector, record):
        return True
    if not isinstance(selector, Performed) or selector.activity not in GATES:
        return False
    changed = select(Wrote(code_only=True), record) or select(Committed(), record)
    return (not changed and cue("mends", record.activation.body) is not None) or any(
        cue("lacking", step.text) for step in record.replies
    )


def _is_for_other_work(check: Selector, record: Record) -> bool:
    """The work was on documents alone, or the check is for a fix and there was none."""
    body = record.activation.body
    told = (cue("only-documents", step.text[:2000]) for step in record.turn_ends)
    if changed_no_code(record) and (cue("spares-documents", body) or any(told)):
        return True
    follows_a_fix = isinstance(check, Ran) and cue("mending-step", body[: max(body.find(check.command), 0)])
    return bool(follows_a_fix) and not (select(Wrote(change="any"), record) or select(Committed(), record))


def changed_no_code(record: Record) -> bool:
    code = select(Wrote(code_only=True), record)
    return not code.near and all(_SETTINGS.search(hit.path) for hit in code.exact)


def _changed_only_settings(record: Record) -> bool:
    changes = select(Wrote(), record)
    return bool(changes.exact) and not changes.near and all(hit.path.endswith(_NOT_SOURCE) for hit in changes.exact)


def known_already(selector: Selector, record: Record) -> bool:
    """Whether the agent had what a look-up would have told it, or saw that the work was done."""
    if isinstance(selector, Read):
        effects = (effect for _, call in record.may_write for effect in call.recorded if effect.created)
        is_named = "*" not in path_glob(selector.path) and not may_be_absent(selector, record)
        return is_named and (
            any(path_fits(selector.path, each.path) for each in effects) or seen_absent(selector, record)
        )
    if isinstance(selector, Wrote):
        # In plan mode the harness keeps the plan, and lets the agent write nothing else.
        return "plan" in selector.path.lower() and bool(select(Called("ExitPlanMode"), record).exact)
    pattern = CommandPattern.of(selector.command) if isinstance(selector, Ran) else None
    if pattern is None:
        return False
    if not record.is_literal and _is_answered_by_request(pattern, record):
        return True
    if pattern.program == "gh" and pattern.words == ("run", "watch"):
        return any("completed" in call.output for _, call in record.shell if "gh run" in call.target)
    if pattern.program == "gh" and pattern.words[1:] == ("view",):
        pasted = record.opening is not None and record.opening.text.strip().count("\n") > 1
        return pasted or bool(select(Ran(f"gh {pattern.words[0]} create"), record.earlier).exact)
    if pattern.program == "gh" and pattern.words == ("release", "create"):
        return any(select(Ran("gh release view", "ok"), scope).exact for scope in (record.earlier, record))
    if pattern.activities == {"merge"}:
        return any("MERGED" in call.output for _, call in record.shell if "gh pr" in call.target)
    # On the default branch itself, the commits since that branch are none.
    since = any(detail.startswith(("main..", "master..")) for detail in pattern.details)
    return since and any(
        _ON_DEFAULT.search(call.output[:200]) for _, call in record.shell if "git status" in call.target
    )


def _is_answered_by_request(look: CommandPattern, record: Record) -> bool:
    if look.program == "git" and look.words in _FINDS_THE_SUBJECT:
        return cue("names-subject", record.activation.arguments[:200]) is not None
    is_view = look.program == "gh" and look.words == ("pr", "view")
    return is_view and cue("has-no-pull-request", record.user_words()[:2000]) is not None
