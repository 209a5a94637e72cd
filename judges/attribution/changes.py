"""What each call of a session changed, line by line."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from extractors.events import Action, Call, CallKind, FileEffect, Outcome, Step
from judges.attribution.diff import Hunk, apply_hunks, hunks_between, occurrences, parse_patch, split_lines

# These put back or stamp a file; they write no line of their own.
_NOT_AUTHORING = ("touch", "ln", "git-checkout", "git-restore")
_PART_OF_A_FILE = ("offset", "start_line", "view_range")
_EVERY_OCCURRENCE = ("replace_all", "replaceAll", "allow_multiple")
_CHANGING = (CallKind.WRITE, CallKind.EDIT, CallKind.SHELL)


@dataclass(slots=True)
class Change:
    path: str
    hunks: list[Hunk] = field(default_factory=list)
    located: bool = False
    """The hunks' line numbers may be stated as ranges."""
    inferred: bool = False
    """It rests on a command line, or on a guess at what the file held before."""
    deleted: bool = False
    moved_from: str | None = None


@dataclass(frozen=True, slots=True)
class _Text:
    text: str
    guessed: bool = False
    """No tool showed or wrote this very text."""


class Replay:
    """Follows a session's files, for the harnesses and subagents whose results carry no line numbers.

    `committed(path, step)` gives the file as git had it when the step was taken, if it can.
    """

    def __init__(self, committed: Callable[[str, Step], str | None]) -> None:
        self._committed = committed
        # None stands for a file that has changed in a way that the record does not show.
        self._known: dict[str, _Text | None] = {}

    def changes(self, step: Step) -> list[Change]:
        """Call this for every step, in order."""
        call = step.call
        if call is None:
            return []
        if call.kind is CallKind.READ:
            self._note_read(call)
        if call.kind not in _CHANGING:
            return []
        by_path: dict[str, list[FileEffect]] = {}
        sources: dict[str, str] = {}
        leaving = None
        for effect in call.effects:
            if is_authored(call, effect):
                by_path.setdefault(effect.path, []).append(effect)
                if leaving:
                    sources[effect.path] = leaving
                    self._known[effect.path] = self._base(leaving, step) if effect.patch else None
            elif effect.action in (Action.WRITE, Action.DELETE, Action.POSSIBLE_WRITE):
                self._forget(effect.path)
            if leaving:
                self._known[leaving] = None
            leaving = effect.path if effect.action is Action.MOVE else None
        changes = [self._change(path, effects, step, call) for path, effects in by_path.items()]
        for change in changes:
            change.moved_from = sources.get(change.path)
        return changes

    def _note_read(self, call: Call) -> None:
        whole = not call.truncated and not any(call.input.get(key) for key in _PART_OF_A_FILE)
        # A repeated read may give a one-line notice in place of the file.
        if whole and call.outcome is Outcome.OK and len(call.effects) == 1 and "\n" in call.output:
            self._known[call.effects[0].path] = _Text(call.output.replace("\r\n", "\n").removesuffix("\n") + "\n")

    def _forget(self, path: str) -> None:
        prefix = path.partition("*")[0]
        self._known.update({known: None for known in self._known if known.startswith(prefix)})
        self._known[path] = None

    def _base(self, path: str, step: Step) -> _Text | None:
        if path in self._known:
            return self._known[path]
        text = self._committed(path, step)
        return None if text is None else _Text(text.replace("\r\n", "\n"), guessed=True)

    def _change(self, path: str, effects: list[FileEffect], step: Step, call: Call) -> Change:
        first = effects[0]
        if effects[-1].action is Action.DELETE:
            self._known[path] = None
            return Change(path, located=True, deleted=True)
        patch = parse_patch(first.patch) if first.patch and not (first.whole and first.created) else []
        numbered = bool(patch) and all(hunk.start for hunk in patch)
        if first.before is not None:
            base: _Text | None = _Text(first.before.replace("\r\n", "\n"))
        elif first.whole and first.created:
            base = _Text("")
        elif numbered or (first.text is None and not patch):
            base = self._known.get(path)
        else:
            base = self._base(path, step) or self._overwritten(path, first, step)
        # Where a call has several edits of one file, the harness's diff covers them all.
        after = _applied(base, effects[:1] if numbered else effects, call)
        self._known[path] = after
        if numbered:
            return Change(path, patch, located=True)
        from_shell = first.rule is not None
        if base is None or after is None:
            return Change(path, list(_fragments(effects, call)), inferred=from_shell)
        hunks = hunks_between(split_lines(base.text), split_lines(after.text))
        # Since an earlier call, a formatter's hook or the user may have changed the file unseen.
        stated = first.before is not None or (first.whole and first.created)
        return Change(path, hunks, located=not from_shell, inferred=from_shell or not stated)

    def _overwritten(self, path: str, effect: FileEffect, step: Step) -> _Text | None:
        """A guess at what a whole write replaced: the committed file, or else nothing if the file may be new."""
        if not effect.whole:
            return None
        text = self._committed(path, step) if path in self._known else None
        return None if text is None and effect.created is False else _Text(text or "", guessed=True)


def is_authored(call: Call, effect: FileEffect) -> bool:
    """Whether the agent is known to have made this change to one file."""
    if not effect.path or effect.action not in (Action.WRITE, Action.DELETE):
        return False
    if effect.rule is None:
        return call.kind is CallKind.SHELL or call.outcome is Outcome.OK
    if effect.action is Action.DELETE or effect.rule in _NOT_AUTHORING or "*" in effect.path or "?" in effect.path:
        return False
    from judges.claims.outcomes import Executed, Status, executed, outcome_of

    commands = call.script.commands
    command = commands[effect.position]
    if executed(call, command) is not Executed.CERTAIN:
        return False
    if call.outcome is not Outcome.ERROR or outcome_of(call, command).status is Status.SUCCEEDED:
        return True
    # A line that writes a file and then runs a failing test has still written the file.
    return effect.text is not None and command is not commands[-1]


def locate(change: Change, current: str) -> None:
    """Number a change's hunks from the file as the change left it, if each fits in one place only."""
    lines = [line.strip() for line in split_lines(current)]
    places = [list(occurrences([line.strip() for line in hunk.after], lines)) for hunk in change.hunks]
    if places and all(len(found) == 1 for found in places):
        for hunk, (place,) in zip(change.hunks, places, strict=True):
            hunk.start = place + 1
        change.located, change.inferred = True, False


def _applied(base: _Text | None, effects: list[FileEffect], call: Call) -> _Text | None:
    for effect in effects:
        if effect.whole and effect.text is not None:
            base = _Text(effect.text.replace("\r\n", "\n"), guessed=effect.rule is not None)
        elif base is not None:
            text = _edited(base, effect, call)
            base = None if text is None else _Text(text, base.guessed or effect.rule is not None)
    return base


def _edited(base: _Text, effect: FileEffect, call: Call) -> str | None:
    if effect.patch:
        lines = apply_hunks(split_lines(base.text), parse_patch(effect.patch))
        return None if lines is None else "".join(line + "\n" for line in lines)
    if effect.rule is not None:
        return None if effect.text is None else base.text + effect.text
    meant_all = any(call.input.get(key) is True for key in _EVERY_OCCURRENCE)
    text = None
    for old, new in _replacements(effect, call):
        text = base.text if text is None else text
        count = text.count(old) if old else 0
        # Harnesses refuse an ambiguous edit, so one that succeeded replaced every occurrence.
        if count == 0 or (count > 1 and base.guessed and not meant_all):
            return None
        text = text.replace(old, new)
    return text


def _replacements(effect: FileEffect, call: Call) -> Iterator[tuple[str, str]]:
    pairs = [(effect.replaced, effect.text)]
    if len(call.effects) == 1 and isinstance(edits := call.input.get("edits"), list) and len(edits) > 1:
        # The one effect holds the edits joined together.
        pairs = [(edit.get("old_string"), edit.get("new_string")) for edit in edits if isinstance(edit, dict)]
    for old, new in pairs:
        if isinstance(old, str) and isinstance(new, str):
            yield old.replace("\r\n", "\n"), new.replace("\r\n", "\n")


def _fragments(effects: list[FileEffect], call: Call) -> Iterator[Hunk]:
    """Hunks with no line numbers, which can still be found in the file by their content."""
    for effect in effects:
        if effect.patch:
            yield from parse_patch(effect.patch)
        elif not effect.whole:
            for old, new in [("", effect.text or "")] if effect.rule else _replacements(effect, call):
                yield from (Hunk(0, hunk.lines) for hunk in hunks_between(split_lines(old), split_lines(new)))
