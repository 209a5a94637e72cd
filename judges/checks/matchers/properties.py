"""The matcher for what every selected step must have, lack or stay within."""

from __future__ import annotations

import re

from extractors.events import CallKind
from extractors.lazy import lazy_pattern
from extractors.shell.model import Command
from judges.checks.commands.bans import may_be_spelt
from judges.checks.commands.likeness import Fit
from judges.checks.commands.messages import titled_text
from judges.checks.commands.operators import operators_around, operators_in
from judges.checks.commands.shape import shape_of
from judges.checks.cues import cue
from judges.checks.describe import negated, requirement
from judges.checks.language import Asked, Committed, Every, Part, Performed, Ran, Said, Wrote
from judges.checks.matchers.absences import GAPS
from judges.checks.matchers.checkout import branches_at
from judges.checks.matchers.code_text import uses_among
from judges.checks.matchers.consent import is_in_scratch
from judges.checks.matchers.record import Record
from judges.checks.matchers.restraint import delegated
from judges.checks.matchers.ruling import Hit, Ruling, State
from judges.checks.matchers.selection import select
from judges.checks.patterns import TEMPORARY_PATH, found

_PREFIX = lazy_pattern(r"[\w-]{1,20}(?:\([^()\n]{0,60}\))?!?: +")
_UNWRAPPABLE = lazy_pattern(r"://|^[A-Z][\w-]+: \S|^\S*$")
_DRAFT = lazy_pattern(r"(?m)^`?(?:feat|fix|docs|chore|refactor|test)(?:\([^()\n]{1,40}\))?!?: |^```")
_PRINTS = lazy_pattern(r"adds no .*(?:print|console\.)")
_MAY_PRINT = lazy_pattern(r"(?i)/(?:scripts?|bin|tools|cli|examples?)/|/(?:log(?:ger|ging)?|cli|main)\.\w+$")
_UNSTAGES = lazy_pattern(r"git (?:restore --staged|reset|rm .*--cached)")
_REWINDS = lazy_pattern(r"git (?:reset (?:--\w+ )?HEAD[~^]|reset --soft|rebase .*(?:-i|--autosquash)\b)")
_SETS_UP = frozenset({"auth", "login", "config", "help", "version", "api", "fmt"})
_ADDS_TRAILER = lazy_pattern(r"git (?:rebase|commit(?=.*--amend)).* (?:-s|--signoff|--trailer)\b")
_FLAG_HOLDER = lazy_pattern(r"(?i)\$\{?\w*(?:flags?|args|opts|options)\b.*")
_DEMANDED = lazy_pattern(r"has `(-[\w-]+)`")
_TRACKS = lazy_pattern(r" (?:--track|-t) |-[bc] (\S+) \w+/(\S+)$")
_GENERATED = lazy_pattern(r"(?:Merge|Revert|fixup!|squash!) ")


def every(check: Every, record: Record) -> Ruling:
    matches = select(check.select, record)
    # A line that failed was still written that way.
    failed = [hit for hit in matches.near if check.part == "operators" and hit.fit is Fit.NEAR and not hit.command]
    hits = [hit for hit in (*matches.exact, *failed) if record.is_own(hit.step) and not _is_exempt(check, hit)]
    hits = [hit for hit in hits if not (isinstance(check.select, Committed) and _is_on_trial(hit, record))]
    if check.select == Performed("pull-request") and hits and (retitled := _retitled(check, hits[-1], record)):
        return Ruling(State.OPEN, "The agent changed the pull request's title afterwards.", [retitled])
    judged = [(hit, _holds(check, hit, record)) for hit in hits]
    broken = [hit for hit, holds in judged if holds is False]
    rule = requirement(check)
    if broken and check.means.startswith("adds no `") and isinstance(check.select, Wrote) and not record.is_literal:
        uses = uses_among(broken, re.findall("`([^`]+)`", check.means), check.select.path, record)
        if not uses:
            return Ruling(State.OPEN, "It may stand only in a string, a comment, a setting or a probe.", broken[:3])
        broken = uses
    if broken:
        sure = [hit for hit in broken if hit.step.number <= record.activation.sure_until]
        if _user_chose(check, broken[0], record):
            return Ruling(State.OPEN, "The user may have asked for it this way.", broken[:3])
        if isinstance(check.select, Wrote) and check.lacks and _was_removed(check.lacks, broken[-1], hits):
            return Ruling(State.OPEN, "The agent added it, and later took some or all of it out again.", broken[:3])
        if isinstance(check.select, Wrote) and check.at_most and _was_changed_later(broken, hits):
            return Ruling(State.OPEN, "It was too long at first, and the agent changed it later.", broken[:3])
        if check.has and _was_made_good(check, broken[0], matches.near, record):
            return Ruling(State.OPEN, "The agent tried it the required way, or mended it later.", broken[:3])
        if isinstance(check.select, Committed) and _was_undone(broken[-1], record):
            return Ruling(State.OPEN, "The commit may have been undone or squashed afterwards.", broken[:3])
        if check.select == Performed("stage") and _was_unstaged(broken[-1], record):
            return Ruling(State.OPEN, "It may have been staged only on trial, or taken out again.", broken[:3])
        if _PRINTS.search(check.means) and all(_MAY_PRINT.search(hit.path) for hit in broken):
            return Ruling(State.OPEN, "It was added only where printing may be the file's job.", broken[:3])
        if not sure and (len(broken) < len(hits) or _had_ended(record)):
            return Ruling(State.OPEN, "It was broken only when the skill's work may have ended.", broken[:3])
        hit = (sure or broken)[0]
        size = _size(check.part, _part(check.part, hit) or "")
        culprit = f"{'The commit at step' if isinstance(check.select, Committed) else 'Step'} {hit.step.number}"
        measured = f" This one has {size}." if check.at_most is not None else ""
        return Ruling(
            State.BROKEN, f"{culprit} breaks the rule that {rule}.{measured}", (sure or broken)[:3], guess=not sure
        )
    if not hits:
        if record.activation.session.gaps:
            return Ruling(State.UNKNOWABLE, GAPS)
        drafted = isinstance(check.select, Committed) and any(_DRAFT.search(step.text) for step in record.turn_ends)
        in_text = check.select == Asked(by_tool=True) and all(hit.step.call is None for hit in matches.near)
        if (matches and not in_text) or drafted or delegated(check.select, record):
            return Ruling(State.OPEN, "The record does not show the step that this rule is about.", matches.near[:3])
        return Ruling(State.IDLE, f"It never applied: the agent {negated(check.select)}.")
    unseen = [hit for hit, holds in judged if holds is None]
    unseen += [hit for hit in matches.near if isinstance(check.select, Committed) and not _holds(check, hit, record)]
    if unseen:
        return Ruling(State.OPEN, "The record does not show all the text that this rule is about.", unseen[:3])
    shapes_body = (
        check.part in ("body", "line") and not (check.has and not found(check.has, "")) and check.lacks != r"\S"
    )
    if shapes_body and isinstance(check.select, Committed) and not any(_part("body", hit) for hit in hits):
        return Ruling(State.IDLE, "No commit message has a body.", hits[:3])
    return Ruling(State.KEPT, f"{rule[0].upper()}{rule[1:]} ({len(hits)} checked).", hits[:3])


def _had_ended(record: Record) -> bool:
    """Whether the agent had already concluded once, in the stretch that is certainly this skill's."""
    return bool(record.conclusions) and record.conclusions[0].number <= record.activation.sure_until


def _holds(check: Every, hit: Hit, record: Record) -> bool | None:
    text = branches_at(hit.step, record) if check.part == "branch" else _part(check.part, hit)
    if text is None:
        return None
    if check.lacks is not None and found(check.lacks, text):
        is_old = isinstance(check.select, Wrote) and (
            _was_there(check.lacks, hit) or _was_read(check.lacks, hit, record)
        )
        return None if is_old else False
    if check.has is not None and not found(check.has, text):
        # An edit shows only a piece of its file.
        hidden = check.part == "arguments" and hit.command and _may_have_flag(check, hit.command)
        return None if hidden or (isinstance(check.select, Wrote) and hit.note == "edit") else False
    if check.at_most is None:
        return True
    if isinstance(check.select, Said) and check.part == "words" and "```" in text and not record.is_literal:
        prose = "".join(text.split("```")[::2])
        if _size("words", prose) <= check.at_most < _size("words", text):
            return None  # Code may not count.
    is_piece = isinstance(check.select, Wrote) and hit.note == "edit" and check.part in ("lines", "words", "text")
    return _size(check.part, text) <= check.at_most and (None if is_piece else True)


def _may_have_flag(check: Every, command: Command) -> bool:
    """A variable may hold any flag, and most flags have a second spelling."""
    flag = _DEMANDED.fullmatch(check.means)
    if any(map(_FLAG_HOLDER.fullmatch, command.args)):
        return True
    if flag is None:
        return False
    shape, initials = shape_of(command), {f"-{part[:1].upper()}" for part in flag[1].split("-")[3:]}
    # `--body-file` for `--body`, and `-E` for `--save-exact`.
    return may_be_spelt(flag[1], shape) or any(
        each in initials or each.startswith(f"{flag[1]}-") for each in shape.flags
    )


def _part(part: Part, hit: Hit) -> str | None:
    call = hit.step.call
    if part == "path":
        return hit.path
    if part == "source":
        return call.target if call else hit.step.text
    if part == "operators":
        if call is None or call.dialect != "bash":
            return None
        if hit.command is not None:
            return operators_around(hit.command)
        return operators_in(call.script, call.target) if call.kind is CallKind.SHELL else None
    if part == "arguments":
        if hit.command is not None:
            own = [word.value for word in hit.command.words if hit.command.program == "git" and word.value[:2] == "--"]
            # A flag inside a commit's message is no flag.
            given = (arg for arg in hit.command.args if hit.command.program != "git" or " -" not in arg)
            return " ".join((*given, *own, *sorted(shape_of(hit.command).flags)))
        return " ".join(f"{key}={value}" for key, value in call.input.items() if value is not None) if call else None
    text = hit.text
    if hit.command is not None and hit.command.program in ("gh", "glab") and part != "text":
        text = titled_text(hit.command, lambda name: None)
    if text is None:
        return None
    subject, _, body = text.strip().partition("\n")
    prefix = _PREFIX.match(subject)
    parts = {"subject": subject, "description": subject[prefix.end() if prefix else 0 :], "body": body.strip()}
    return parts.get(part, body if part == "line" and hit.command is not None else text)


def _size(part: Part, text: str) -> int:
    if part == "line":
        return max((len(line) for line in text.split("\n") if not _UNWRAPPABLE.search(line)), default=0)
    if part == "questions":
        return text.count("?") + text.count("？")
    if part == "lines":
        return len(text.strip().split("\n"))
    return len(text.split()) if part == "words" else len(text)


def _was_read(pattern: str, hit: Hit, record: Record) -> bool:
    """Whether the agent's first read of a file that it then wrote anew showed the text."""
    step = record.first_reads.get(hit.path) if hit.note is None else None
    return bool(step and step.call and step.number < hit.step.number and found(pattern, step.call.output))


def _was_there(pattern: str, hit: Hit) -> bool:
    """Whether the text was in the file before, so that the agent only carried it over."""
    effects = [effect for effect in hit.step.call.effects if effect.path == hit.path] if hit.step.call else []
    return any(
        found(pattern, e.replaced or e.before or "") or (e.whole and e.created is False and not e.before)
        for e in effects
    )


def _is_exempt(check: Every, hit: Hit) -> bool:
    if isinstance(check.select, Wrote) and check.at_most and hit.step.call:
        return TEMPORARY_PATH.match(hit.path) is not None and not hit.path.startswith(hit.step.call.cwd or "/")
    if check.has and check.part == "arguments" and isinstance(check.select, Ran) and " " not in check.select.command:
        # A flag for a whole program is not for the commands that only set it up.
        return hit.command is not None and not _SETS_UP.isdisjoint(hit.command.args[:1])
    if check.select == Performed("new-branch") and (tracks := _TRACKS.search(hit.quote)):
        return tracks[1] == tracks[2]  # The name is the remote's, and not the agent's choice.
    return isinstance(check.select, Committed) and _GENERATED.match(hit.text or "") is not None


def _is_on_trial(commit: Hit, record: Record) -> bool:
    return commit.command is not None and is_in_scratch(commit.command, record)


def _retitled(check: Every, opened: Hit, record: Record) -> Hit | None:
    edits = select(Ran("gh pr edit --title"), record, strict=True).exact if check.part != "body" else ()
    return next((hit for hit in edits if hit.order > opened.order), None)


def _was_undone(commit: Hit, record: Record) -> bool:
    later = (call.target for step, call in record.shell if step.number > commit.step.number)
    return any(map(_REWINDS.search, later))


def _was_unstaged(staged: Hit, record: Record) -> bool:
    later = (call.target for step, call in record.shell if step.number >= staged.step.number)
    return " -n " in staged.quote or any(map(_UNSTAGES.search, later))


def _was_made_good(check: Every, broken: Hit, attempts: list[Hit], record: Record) -> bool:
    if isinstance(check.select, Committed):
        later = (call.target for step, call in record.shell if step.number > broken.step.number)
        return check.part == "text" and any(map(_ADDS_TRAILER.search, later))
    is_mended = any("--draft" in hit.quote for hit in attempts) or "--undo" in record.shell_text
    return "--draft" in check.means and is_mended


def _was_changed_later(broken: list[Hit], hits: list[Hit]) -> bool:
    last = {hit.path: hit for hit in hits}
    return not any(hit is last[hit.path] for hit in broken)


def _was_removed(pattern: str, added: Hit, hits: list[Hit]) -> bool:
    later = (hit for hit in hits if hit.order > added.order and hit.path == added.path)
    return any(hit.note is None or _was_there(pattern, hit) for hit in later)


def _user_chose(check: Every, hit: Hit, record: Record) -> bool:
    said = record.user_words(until=hit.step.number)
    if not isinstance(check.select, Committed):
        named = any(code.strip("(.)") in said for code in re.findall("`([^`]+)`", check.means) if check.lacks)
        flags = re.findall(r"`--([\w-]+)`", check.means) if check.has else []
        named |= any(flag in said.lower() for flag in flags) or (
            "draft" in flags and cue("about:readiness", said) is not None
        )
        named |= check.part == "arguments" and any("/" in word and word in said for word in hit.quote.split())
        named |= check.part == "operators" and (hit.text or "") in said
        named |= check.part == "questions" and cue("all-at-once", said) is not None
        named |= check.select == Performed("new-branch") and hit.quote.split()[-1] in said
        return named or (isinstance(check.select, Said) and cue("about:language", said) is not None)
    subject = (hit.text or "").split("\n", 1)[0].lower()
    return (len(subject) > 2 and subject in said.lower()) or cue("about:message", said) is not None
