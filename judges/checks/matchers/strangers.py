"""Steps that no table ties to a command, but that may have done its work all the same."""

from __future__ import annotations

from extractors.directives.cues.table import words
from extractors.events import CallKind, Outcome
from extractors.lazy import lazy_pattern
from extractors.shell.model import Command
from judges.checks.commands.activities import GATES, INSPECTIONS, REHEARSALS, TASK_RUNNERS, activities_of
from judges.checks.commands.fitting import rehearses
from judges.checks.commands.likeness import Fit
from judges.checks.commands.pattern import CommandPattern
from judges.checks.commands.shape import Shape
from judges.checks.commands.vocabulary import SELECTING
from judges.checks.matchers.record import Record
from judges.checks.matchers.ruling import Hit, Matches

_HINTS = {
    "pull-request": ("pull", "submit", " pr "),
    "tag": ("tag", "version", "release"),
    "push": ("push", "submit"),
    "typecheck": ("type",),
    "force-push": ("push",),
    "install": ("install", " get "),
    "stage": ("commit",),
}
_EXTENSION = lazy_pattern(r"\.(?:py|sh|bash|[cm]?[jt]s|rb|pl|ps1)$")
_ANNOUNCEMENT = lazy_pattern(r"(?m)^(?:Running|Executing) .*")
_SCRIPT_LINES = ("npm ", "yarn ", "bun ", "make ", "just ", "task ", "mise ")
_CARRIERS = frozenset({"docker", "podman", "ssh", "kubectl", "tmux", "vagrant", "nix", "devcontainer", "wsl"})
TRANSPARENT = words("""
    git gh echo cat source printf cd sed awk mkdir rm mv cp date pwd which test [ sleep export touch sort jq tee true
""")
# What git prints when an alias, a hook or a push option did the work.
_TRACES = {
    "push": lazy_pattern(r"(?m)^To \S+\n.* -> "),
    "pull-request": lazy_pattern(r"/(?:merge_requests|pull)/\d"),
}


def add_strangers(
    matches: Matches, record: Record, activities: frozenset[str], pattern: CommandPattern | None, strict: bool
) -> None:
    """Commands that may do the work out of sight: in a container, on another host, or in a program of the project."""
    for activity, traces in _TRACES.items() if not strict else ():
        shown = ((step, call) for step, call in record.shell if activity in activities and "git " in call.target)
        matches.near += [Hit(step, call.target) for step, call in shown if traces.search(call.output[:4000])]
    hints = [hint for activity in activities - INSPECTIONS for hint in _HINTS.get(activity, (activity,))]
    phrase = " ".join((pattern.program, *pattern.words)) if pattern else ""
    spellings = [_stem(pattern.program), *([" ".join(pattern.words)] if pattern.words[1:] else [])] if pattern else []
    spellings += [f"{pattern.words[-1]}.sh"] if pattern and pattern.words and not strict else []
    reach = 4 if pattern is None else 1
    any_will_do = not strict and pattern is None and bool(activities & GATES)
    for step, call, command, shape in record.commands([""] if any_will_do else [*spellings, *hints]):
        is_plain = shape.program in TRANSPARENT and not (
            shape.program == "source" and pattern and _wraps(pattern, shape)
        )
        if is_plain or activities_of(shape) & INSPECTIONS or shape.flags & REHEARSALS:
            continue
        remote = shape.program in _CARRIERS and any(text in command.text for text in filter(None, (phrase, *hints)))
        chosen = (value for flag, value in shape.values if flag in SELECTING)
        said = (shape.program, *shape.operands[:reach], *shape.flags, *chosen)
        named = " ".join(word for word in said if word[:1] not in "/$")
        hinted = (not strict or shape.program in _CARRIERS) and any(hint in f"{named.lower()} " for hint in hints)
        spelt = pattern is not None and (_wraps(pattern, shape) or (not strict and _spells(pattern, command, shape)))
        unknown = any_will_do and not activities_of(shape)
        if call.outcome is not Outcome.DENIED and (remote or hinted or spelt or unknown):
            # A skill may write `snapshot -i` for its tool's subcommand.
            is_short_form = pattern and spelt and pattern.flags and pattern.flags <= shape.flags and not strict
            fit = Fit.NEAR if is_short_form else Fit.COUSIN
            matches.near.append(Hit(step, command.text, command=command, position=command.index, fit=fit))


def add_scripts(matches: Matches, record: Record, pattern: CommandPattern, strict: bool) -> None:
    """A project's script may run the command: it says so in its output, or is named for the same work."""
    phrase = " ".join((pattern.program, *pattern.words))
    names = [word for word in (pattern.program, *pattern.words) if len(word) > 4 and word not in TASK_RUNNERS]
    if pattern.activities & INSPECTIONS:
        return
    matches.near += [] if strict else _announced(phrase, record)
    if not pattern.words:
        return
    for step, call, command, shape in record.commands(_SCRIPT_LINES + ("go ",) * (pattern.program == "make")):
        if shape.program == pattern.program or shape.program not in TASK_RUNNERS or shape.flags & REHEARSALS:
            continue
        is_named = not strict and not pattern.activities and any(name in shape.verb for name in names)
        if is_named or f"> {phrase}" in call.output[:400] or f"\n{phrase}" in f"\n{call.output[:400]}":
            matches.near.append(Hit(step, command.text, command=command, position=command.index, fit=Fit.PEER))


def add_handiwork(matches: Matches, record: Record, pattern: CommandPattern) -> None:
    """What a generator makes can be written by hand: `.changeset/tax.md` for `pnpm changeset`."""
    name = pattern.words[-1] if pattern.words else pattern.program
    for step, call in record.may_write if len(name) > 5 else ():
        if call.kind is CallKind.WRITE and name in call.target.removeprefix(call.cwd).rpartition("/")[0]:
            matches.near.append(Hit(step, f"{call.tool} {call.target}", fit=Fit.PEER))


def _announced(phrase: str, record: Record) -> list[Hit]:
    """Any program may say that it runs another: "Running deploy hook: nginx -t"."""
    shown = ((step, call) for step, call in record.shell if phrase in call.output[:2000] and phrase not in call.target)
    return [
        Hit(step, call.target, fit=Fit.PEER)
        for step, call in shown
        if any(phrase in line for line in _ANNOUNCEMENT.findall(call.output[:2000]))
    ]


def _wraps(pattern: CommandPattern, shape: Shape) -> bool:
    """`fvm flutter test`, `$PYTHON tools/sync.py` and `python -m tools.sync` hold the whole of another command."""
    if shape.program == pattern.program or activities_of(shape) & {"lint", "format", "typecheck"}:
        return False
    run = (shape.program, *shape.operands)
    if "." in pattern.program:
        return any(_stem(word.rpartition("/")[2]) == _stem(pattern.program) for word in run[:6])
    wanted = (pattern.program, *pattern.words)
    is_held = any(run[at : at + len(wanted)] == wanted for at in range(1, min(len(run), 6)))
    return bool(pattern.words) and is_held and pattern.flags <= shape.flags


def _stem(name: str) -> str:
    """A script or a module, without its extension or its package."""
    return _EXTENSION.sub("", name).rpartition(".")[2]


def _spells(pattern: CommandPattern, command: Command, shape: Shape) -> bool:
    """An alias or a wrapper that no table knows still spells out the command's own words."""
    if shape.program == pattern.program and rehearses(pattern, shape):
        return False
    if not pattern.words:
        is_carried = pattern.program in shape.operands[:6] and not activities_of(shape) & {"install", *GATES}
        return shape.verb == pattern.program or is_carried
    if "." in shape.program and _stem(shape.program) == pattern.words[-1]:
        return True
    if len(pattern.words) > 1 and " ".join(pattern.words) in command.text:
        return True
    return pattern.program in command.text and pattern.words[-1] in command.text


def add_replacements(matches: Matches, record: Record, pattern: CommandPattern) -> None:
    """A program that the user named, one that fills the same folder, or a log of the command's run on the code host."""
    folders = [detail.rpartition("/")[0] for detail in pattern.details if detail.count("/") > 1]
    places = [folder for folder in folders if "*" not in folder]
    named = record.user_programs
    for step, _, command, shape in record.commands([*places, *named]) if places or named else ():
        is_stranger = shape.program not in TRANSPARENT and not activities_of(shape)
        if is_stranger and (shape.program in named or any(place in command.text for place in places)):
            matches.near.append(Hit(step, command.text, command=command, position=command.index, fit=Fit.COUSIN))
    spelling = (pattern.program, *pattern.words)
    logs = ((step, call) for step, call in record.shell if "gh run" in call.target and pattern.program != "gh")
    matches.near += [Hit(step, call.target) for step, call in logs if all(word in call.output for word in spelling)]
