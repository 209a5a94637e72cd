"""The steps that show whether a condition held: how each run turned out, and what the first look found."""

from __future__ import annotations

import re
from typing import NamedTuple

from msgspec.structs import replace

from extractors.events import Call, CallKind, Outcome
from extractors.lazy import lazy_pattern
from extractors.shell.model import Command
from judges.checks.commands.pattern import CommandPattern
from judges.checks.commands.shape import shape_of
from judges.checks.cues import cue
from judges.checks.language import Performed, Ran, Result, Situation, Trigger, Wrote, either, options_of
from judges.checks.matchers.checkout import began_dirty, first_branch, stayed_clean
from judges.checks.matchers.outcomes import succeeded
from judges.checks.matchers.record import Record
from judges.checks.matchers.ruling import Hit
from judges.checks.matchers.selection import select
from judges.checks.matchers.substitutes import only_looks

_ENDED = (Outcome.OK, Outcome.ERROR)
_EMPTY = ("", "[]", "{}", "null")
_SHOWS_A_PATH = frozenset({"cat", "ls", "head", "test", "["})
_PULL_REQUEST = either([Ran("gh pr view"), Ran("gh pr create")])
_IS_OVER = lazy_pattern(r"(?i)\b(?:merged|closed)\b")
_ENTRY = lazy_pattern(r"(?:[ MADRU]{2}|[0-9a-f]{7,40}) \S|[\w./-]*[./]\w+$|\[\{")
"""A changed file, a commit, a path or a record."""
_LINK = lazy_pattern(r"/pull/\d+")


class Sighting(NamedTuple):
    hit: Hit
    held: bool | None


def sightings(trigger: Trigger, record: Record) -> list[Sighting]:
    """In order. Empty for a condition that no one step shows."""
    if isinstance(trigger, Ran) and trigger.outcome == "failed" and trigger.output is None:
        trigger = Result(replace(trigger, outcome="any"), "failure")
    if isinstance(trigger, Result):
        found = select(trigger.of, record)
        seen = [Sighting(hit, _turned_out(trigger, hit, record.is_literal)) for hit in found.exact]
        seen = sorted((*seen, *(Sighting(hit, None) for hit in found.near)), key=lambda each: each.hit.order)
        # The condition is about the step's own run. A later one only checks on the work.
        return seen if not seen or seen[0].held else [Sighting(hit, None if held else held) for hit, held in seen]
    if not isinstance(trigger, Situation):
        return []
    if trigger.name.endswith("-tree"):
        shown = stayed_clean(record) if trigger.name == "clean-tree" else began_dirty(record)
        return [Sighting(hit, True) for hit in select(Ran("git status"), record).exact[:1] if shown]
    if trigger.name == "default-branch":
        looks = select(Performed("branch-name"), record).exact[:1]
        return [Sighting(hit, True) for hit in looks if first_branch(record) in ("main", "master")]
    if trigger.name == "missing-program":
        tried = select(Ran(trigger.subject.lower()), record, strict=True)
        return [
            Sighting(hit, True) for hit in (*tried.exact, *tried.near)[:1] if trigger.subject.lower() in record.unusable
        ]
    if trigger.name.startswith(("file-", "pull-request-")):
        first = _file_is_there(trigger.subject, record) if trigger.subject else _has_pull_request(record)
        if first and not first.held and trigger.name.endswith("-there") and _may_be_made(first.hit, trigger, record):
            return []
        return [Sighting(first.hit, first.held == trigger.name.endswith("-there"))] if first else []
    return []


def was_seen(trigger: Trigger, record: Record) -> bool | None:
    seen = {each.held for each in sightings(trigger, record)}
    if isinstance(trigger, Result) and trigger.shows == "text" and seen == {False}:
        # The condition may be about another command's output after all, or about an argument.
        texts = (record.user_words(), *(call.output for _, call in record.shell))
        seen.add(None if any(trigger.value in text for text in texts) else False)
    return True if True in seen else False if seen == {False} and not record.unrecorded else None


def has_cleared(trigger: Trigger, record: Record) -> bool:
    """Whether the same run was made again, and did not clearly turn out so the last time."""
    return any(not each.held for each in sightings(trigger, record)[-1:])


def _turned_out(result: Result, hit: Hit, is_literal: bool) -> bool | None:
    call, command = hit.step.call, hit.command
    if call is None or command is None or call.outcome not in _ENDED:
        return None
    passed, alone = succeeded(call, command), _is_alone(call, command)
    if result.shows in ("success", "failure"):
        return None if passed is None else passed == (result.shows == "success")
    if result.shows == "status":
        if alone and call.exit_code is not None:
            return call.exit_code == int(result.value)
        return int(result.value) == 0 if passed else None
    if call.truncated or not _is_as_written(result, command):
        return None
    if result.shows == "text":
        return result.value in call.output if is_literal and alone else _printed(result.value, call.output, alone)
    if not (alone and passed):
        return None
    printed = call.output.strip() not in _EMPTY
    # A heading, a banner, the shell's own noise or "nothing found" is output too, and is not what the skill means.
    if printed and not (is_literal or all(map(_ENTRY.match, call.output.strip("\n").split("\n")[:50]))):
        return None
    return printed == (result.shows == "something")


def _is_alone(call: Call, command: Command) -> bool:
    others = (each for each in call.script.commands if each is not command)
    return all(each.program == "cd" for each in others) and not call.script.unparsed


def _is_as_written(result: Result, command: Command) -> bool:
    """Flags that make no difference to a step do change what it prints."""
    if len(command.pipeline.stages) > 1 or any(each.writes_file for each in command.redirects):
        return False
    shape = shape_of(command)
    patterns = [CommandPattern.of(each.command) for each in options_of(result.of) if isinstance(each, Ran)]
    return not patterns or any(
        each and each.flags == shape.flags and len(each.words) + len(each.details) == len(shape.operands)
        for each in patterns
    )


def _printed(text: str, output: str, alone: bool) -> bool | None:
    """Anywhere but as the last word, it may be a heading, part of a legend, or about one item of several."""
    lines = output.strip().split("\n")
    label = rf"|[\w ]{{1,30}}[:=] ?{re.escape(text)}\.?$" if len(lines) == 1 else ""
    last = lines[-1].strip()
    is_said = re.match(rf"\W*{re.escape(text)}(?:$|[.:,]| \(){label}", last)
    if alone and is_said and not cue("doubts-token", last.replace(text, "")):
        return True
    if not last and text in ("true", "false"):
        return None
    # Plain words may be a paraphrase: "failing" for `fail`, "uncommitted changes" for `Changes not staged`.
    plain = [word[:4] for word in text.split() if len(word) > 3 and word.isalpha()]
    printed = _letters(output)
    return None if any(_letters(sought) in printed for sought in (text, *plain)) else False


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.lower())


def _may_be_made(look: Hit, thing: Situation, record: Record) -> bool:
    """What the first look missed may be there by the time that the rule comes up."""
    makers = (Wrote(thing.subject), Performed("run")) if thing.subject else (Performed("pull-request"),)
    return any(hit.order >= look.order and not only_looks(hit) for each in makers for hit in select(each, record).exact)


def _file_is_there(path: str, record: Record) -> Sighting | None:
    """By the first call that names it, unless something before that may have made it."""
    name = path.rstrip("/").rpartition("/")[2]
    step, call = next(((step, call) for step, call in record.calls if name in call.target), (None, None))
    if step is None or call is None or call.outcome not in _ENDED:
        return None
    files = {effect.path for _, each in record.calls if name in each.target for effect in each.effects}
    if sum(each.endswith(f"/{name}") for each in files) > 1:
        return None  # The skill may mean one in each folder.
    ran = select(Performed("run"), record)
    if any(hit.step.number < step.number and not only_looks(hit) for hit in (*ran.exact, *ran.near)):
        return None
    is_there = _found_by(call, path, record.activation.session.cwd)
    return None if is_there is None else Sighting(Hit(step, call.target), is_there)


def _found_by(call: Call, path: str, project: str) -> bool | None:
    place = path.removeprefix("./").rstrip("/")
    names = (place, f"./{place}", f"{project}/{place}")
    said_missing = cue("no-such-file", call.output[:300]) is not None
    if call.kind is CallKind.SHELL:
        commands = call.script.commands
        if len(commands) != 1 or commands[0].program not in _SHOWS_A_PATH or call.cwd not in ("", project):
            return None
        operands = [word.rstrip("/") for word in commands[0].args if word[:1] != "-" and word != "]"]
        if len(operands) != 1 or operands[0] not in names or {"-s", "-x", "-L"} & set(commands[0].args):
            return None
        said_missing = said_missing or (commands[0].program in ("test", "[") and call.exit_code == 1)
        return False if said_missing and call.exit_code != 0 else succeeded(call, commands[0]) or None
    if call.target not in names or call.kind not in (CallKind.READ, CallKind.EDIT):
        return None
    if call.outcome is Outcome.ERROR:
        return False if said_missing else None
    return True if call.kind is CallKind.READ else None


def _has_pull_request(record: Record) -> Sighting | None:
    """By the first look at one, or the first try to open one."""
    hit = next(iter(select(_PULL_REQUEST, record).exact), None)
    if hit is None or (call := hit.step.call) is None or hit.command is None:
        return None
    if "no pull requests found" in call.output:
        return Sighting(hit, False)
    if not succeeded(call, hit.command):
        return None
    if "create" in hit.command.args:
        return Sighting(hit, False) if _LINK.search(call.output) and "already" not in call.output else None
    if any("pull_request" in each.tool for _, each in record.foreign):
        return None
    # One that is looked up by its number is the one meant, unless the agent goes on to open another.
    is_meant = len(shape_of(hit.command).operands) == 2 or not select(Performed("pull-request"), record).exact
    return Sighting(hit, True) if is_meant and call.output.strip() and not _IS_OVER.search(call.output) else None
