"""What a call did to files: what the harness recorded, and what its command line implies."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from extractors.events import Action, Call, CallKind, FileEffect, Outcome
from extractors.lazy import lazy_pattern
from extractors.shell.model import Command, Compound, Redirect, Script, Word
from extractors.shell.output import printed_by
from extractors.shell.paths import home_of, resolve
from extractors.shell.programs import Touch, touches
from extractors.shell.state import written_path

_CHANGES = (Action.WRITE, Action.DELETE, Action.MOVE)
_PATCHERS = frozenset({"apply_patch", "git-apply"})
_PATCH_FAILED = lazy_pattern(r"(?m)^(?:error: |Failed to |Invalid patch|apply_patch\b.*(?:failed|not found))")


def effects_of(call: Call) -> list[FileEffect]:
    """Recorded and inferred effects. A denied call, a failed edit and a lone shell read that failed have none."""
    if call.outcome is Outcome.DENIED:
        return []
    if call.kind is not CallKind.SHELL:
        return [] if call.outcome is Outcome.ERROR else call.recorded
    effects = infer_effects(call.script, call.cwd)
    if call.outcome is Outcome.ERROR:
        effects = [effect for effect in effects if not _is_failed_read(effect, call)]
    for effect in effects:
        if effect.rule in _PATCHERS and _may_have_failed(call):
            effect.action = Action.POSSIBLE_WRITE
    return _with_recorded(effects, call.recorded) if call.recorded else effects


def infer_effects(script: Script, cwd: str = "") -> list[FileEffect]:
    """The effects that the line has if all of it runs. A path may be a glob or a folder."""
    home = home_of(resolve(cwd))
    effects: list[FileEffect] = []
    seen: set[int] = set()
    for command in script.commands:
        for touch, folder in _all_touches(command, seen):
            if touch.rule in _PATCHERS and (patched := _patched(command, touch.rule, folder)):
                effects += patched
                continue
            effect = _effect(touch, folder, home)
            if effect is None:
                continue
            effect.position = command.index
            if effect.action is Action.WRITE and touch.rule in ("stdout", "tee"):
                effect.text = printed_by(command) if command.program not in ("", ":") else ""
                effect.whole = touch.whole and effect.text is not None
            if touch.rule == "stdout":
                effect.rule = "redirect"
            effects.append(effect)
    for path in script.may_write:
        effects.append(FileEffect(Action.POSSIBLE_WRITE, path and resolve(path, cwd, home), "powershell"))
    return effects


def _patched(command: Command, rule: str, folder: str) -> list[FileEffect]:
    from extractors.shell.patches import patched_by

    effects = patched_by(command, folder)
    for effect in effects:
        effect.rule, effect.position = rule, command.index
    return effects


def _may_have_failed(call: Call) -> bool:
    if "Success. Updated the following files" in call.output:
        return False
    return call.outcome is not Outcome.OK or _PATCH_FAILED.search(call.output) is not None


def _all_touches(command: Command, seen: set[int]) -> Iterator[tuple[Touch, str]]:
    for block in command.enclosing() if command.pipeline.block.owner else ():
        owner = block.owner
        if isinstance(owner, Compound) and owner.redirects and id(owner) not in seen:
            seen.add(id(owner))
            yield from ((touch, owner.cwd) for touch in _redirected(owner.redirects, "redirect"))
    folder = command.cwd
    for option, value in pairwise(command.git_options):
        if option == "-C":
            folder = resolve(value, folder) if "$" not in value else ""
    for touch in touches(command):
        yield touch, folder
    for touch in _redirected(command.redirects, "stdout"):
        yield touch, command.cwd


def _redirected(redirects: tuple[Redirect, ...], stdout_rule: str) -> Iterator[Touch]:
    for redirect in redirects:
        if redirect.writes_file:
            rule = stdout_rule if redirect.takes_stdout else "redirect"
            yield Touch(Action.WRITE, redirect.target, rule, whole=">>" not in redirect.operator)
        elif redirect.operator == "<":
            yield Touch(Action.READ, redirect.target, "redirect")


def _effect(touch: Touch, cwd: str, home: str) -> FileEffect | None:
    word, action = touch.word, touch.action
    written = word.pattern or written_path(word)
    if written in ("", "-") or written.startswith("/dev/"):
        return None
    if word.pattern is None:
        return FileEffect(action, resolve(written, cwd, home), touch.rule)
    if action in (Action.READ, Action.MKDIR):
        return None
    return FileEffect(Action.POSSIBLE_WRITE, _partly_known(word, cwd, home), touch.rule)


def _partly_known(word: Word, cwd: str, home: str) -> str:
    """A glob for the paths that the word could stand for; empty if it could be any."""
    pattern = word.pattern or ""
    if not pattern.strip("*/"):
        return ""
    return pattern if pattern.startswith("*") else resolve(pattern, cwd, home)


def _is_failed_read(effect: FileEffect, call: Call) -> bool:
    if effect.action is not Action.READ:
        return False
    commands = call.script.commands
    if sum(command.program != "cd" for command in commands) == 1:
        return True
    return f"{effect.path.rpartition('/')[2]}: No such file" in call.output


def _with_recorded(inferred: list[FileEffect], recorded: list[FileEffect]) -> list[FileEffect]:
    """A recorded change stands in for the inferred one to the same file, and takes its place in the line."""
    by_path = {effect.path: effect for effect in recorded if effect.action in _CHANGES}
    effects = []
    for effect in inferred:
        known = by_path.get(effect.path) if effect.action is not Action.READ else None
        if known is not None:
            known.position = effect.position
            if known.text is None:
                known.text, known.whole = effect.text, effect.whole
        elif effect.rule != "apply_patch":
            effects.append(effect)
    return sorted(effects + recorded, key=lambda effect: effect.position)
