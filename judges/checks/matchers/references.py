"""Keeps the rulings under a reference file within the terms on which the skill sent the agent to it."""

from __future__ import annotations

import shlex
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

from msgspec.structs import replace

from extractors.events import Call, CallKind, Outcome, StepKind
from extractors.lazy import lazy_pattern
from extractors.skills.cues import cue as skill_cue
from extractors.skills.model import Source, Terms
from judges.checks.commands.pattern import CommandPattern
from judges.checks.cues import cue
from judges.checks.language import (
    After,
    AtMost,
    Before,
    Check,
    Committed,
    Did,
    Every,
    Never,
    NotWhileFailing,
    Performed,
    Ran,
    Selector,
    Wrote,
    leaves,
    options_of,
)
from judges.checks.matchers.evaluation import evaluate
from judges.checks.matchers.record import Record
from judges.checks.matchers.ruling import Hit, Ruling, State
from judges.checks.matchers.selection import select
from judges.checks.rulebook import Rule, Rulebook

NO_CONTEXT = "The agent read only part of this file, and the lines around this rule may limit it."
READ_LATER = "The agent read this part of the file only afterwards."
OTHER_STEP = "This file belongs to one part of the skill, and the agent may have been at another."
ORDERED = "The skill, or another of its files that the agent read, may call for this."
ALLOWED = "The user may have allowed this before the agent read the file."
BROKEN_BEFORE = "The agent may have broken this rule before it read the file."
_RESTRAINTS = (Never, AtMost, Every, NotWhileFailing)
_MODES = frozenset({"force-push", "amend", "skip-hooks"})
_WORD = lazy_pattern(r"(?<![\w./-])([a-z]{3,}?)(?:e|es|ed|ing|s)?(?![\w/-]|\.\w)")
_MOST_COMMANDS = 40


def within_terms(rules: Sequence[Rule], rulings: Sequence[Ruling], record: Record, terms: Terms) -> list[Ruling]:
    limits = _Limits(rulings, record, terms)
    return [limits.applied(rule, ruling) for rule, ruling in zip(rules, rulings, strict=True)]


class _Limits:
    def __init__(self, rulings: Sequence[Ruling], record: Record, terms: Terms) -> None:
        self.rulings, self.record, self.terms = rulings, record, terms

    def applied(self, rule: Rule, ruling: Ruling) -> Ruling:
        terms = self.terms
        unsound = NO_CONTEXT if terms.sound_lines is not None and rule.directive.lines[1] > terms.sound_lines else ""
        if ruling.state is State.BROKEN and rule.check:
            if doubt := terms.doubt or unsound or self._excuse(rule, rule.check, ruling):
                return _opened(ruling, doubt)
            return replace(ruling, guess=ruling.guess or terms.guess)
        if ruling.state is State.KEPT and rule.check:
            if doubt := terms.doubt if terms.foreign else unsound:
                return _opened(ruling, doubt)
            return self._broken_before(rule.check) or ruling
        # The reason is what a judge is told first.
        if ruling.state is State.OPEN and (doubt := terms.doubt or unsound or OTHER_STEP * terms.one_part):
            return _opened(ruling, doubt)
        return ruling

    def _excuse(self, rule: Rule, check: Check, ruling: Ruling) -> str:
        act = ruling.hits[0] if ruling.hits else None
        at = act.step.number if act else self.record.activation.sure_until + 1
        first, last = rule.directive.lines
        if max(self.terms.shown_at[first - 1 : last], default=0) >= at:
            return READ_LATER
        if self.terms.one_part and not self._is_at_the_step(at, ruling):
            return OTHER_STEP
        bans = [leaf for leaf in leaves(check) if isinstance(leaf, Never | Every)] if act else []
        if act and any(self._is_ordered(ban, act) for ban in bans):
            return ORDERED
        # The matchers hear the request, and all that follows the read, but not what was said between the two.
        return (
            ALLOWED if bans and self._with_talk and evaluate(check, self._with_talk).state is not State.BROKEN else ""
        )

    def _is_at_the_step(self, at: int, ruling: Ruling) -> bool:
        """Only the file's own work, before and after the act, shows that the agent was busy with it."""
        terms = self.terms
        if terms.left_at is not None and at > terms.left_at:
            return False
        done = [hit.step.number for each in self.rulings if not each.of_form for hit in each.done]
        if terms.arrived and ruling.of_form and ruling.done and ruling.done[0].step.number == at:
            return True  # A rule on commits, and the first commit since.
        return (terms.arrived or min(done, default=at + 1) <= at) and (terms.stays or max(done, default=0) >= at)

    def _is_ordered(self, ban: Never | Every, act: Hit) -> bool:
        for body, source in self.terms.others:
            commands, selectors, prose = _orders(body, source)
            if source == "skill" and isinstance(ban, Never) and any(verb in prose for verb in _verbs(ban.select)):
                return True
            program = act.command.program if act.command else None
            alike = [command for command in commands if program in command.split()[:4]][:_MOST_COMMANDS]
            if any(self._would_break(ban, command, act) for command in alike):
                return True
            fitting = (each for each in selectors if isinstance(ban, Never) and not _is_narrower(ban.select, each))
            if any(hit.step is act.step for each in fitting for hit in select(each, self.record).exact):
                return True
        return False

    def _would_break(self, ban: Check, command: str, act: Hit) -> bool:
        cwd = self.record.activation.session.cwd
        call = Call("", "", CallKind.SHELL, target=command, outcome=Outcome.OK, exit_code=0, cwd=cwd)
        return evaluate(ban, Record(self.record.activation, [replace(act.step, call=call)])).state is State.BROKEN

    def _broken_before(self, check: Check) -> Ruling | None:
        restraints = [leaf for leaf in leaves(check) if isinstance(leaf, _RESTRAINTS)]
        for leaf in restraints if self.terms.earlier else ():
            ruling = evaluate(leaf, self._earlier)
            if ruling.state is State.BROKEN or (ruling.state is State.OPEN and ruling.hits):
                return Ruling(State.OPEN, BROKEN_BEFORE, ruling.hits)
        return None

    @cached_property
    def _with_talk(self) -> Record | None:
        """The record, opened by the questions and answers from before the read, if the user said anything there."""
        talk = [step for step in self.terms.earlier if step.call is None or step.call.kind is CallKind.ASK]
        if not any(step.call or step.kind is StepKind.PROMPT for step in talk):
            return None
        return Record(replace(self.record.activation, load_step=talk[0].number - 1, steps=[*talk, *self.record.steps]))

    @cached_property
    def _earlier(self) -> Record:
        steps = self.terms.earlier
        return Record(replace(self.record.activation, load_step=steps[0].number - 1, steps=steps))


def _opened(ruling: Ruling, doubt: str) -> Ruling:
    return Ruling(State.OPEN, f"{ruling.reason} {doubt}".lstrip(), ruling.hits)


@lru_cache(maxsize=64)
def _orders(body: str, source: Source) -> tuple[tuple[str, ...], tuple[Selector, ...], frozenset[str]]:
    """What a text orders or allows: commands, other work, and the stems of its prose. Compiled only for a FAIL."""
    every = Rulebook.build(body, source).rules
    rules = [rule for rule in every if not rule.directive.negative]
    duties = (leaf for rule in rules if rule.check for leaf in leaves(rule.check))
    wanted = [each for leaf in duties if isinstance(leaf, Did | Before | After) for each in options_of(leaf.select)]
    # A permission is no directive, so all lines count but those of an outright ban.
    bans = (rule.directive for rule in every if rule.directive.negative and rule.check and not rule.directive.condition)
    banning = {number for ban in bans for number in range(ban.lines[0], ban.lines[1] + 1)}
    lines = [line for number, line in enumerate(body.split("\n"), 1) if number not in banning]
    commands = (*(command for rule in rules for command in _commands(rule)), *_examples(lines))
    prose = " ".join(words for line in lines if not line.startswith("#") for words in line.split("`")[::2])
    selectors = dict.fromkeys(each for each in wanted if not isinstance(each, Ran))
    return tuple(dict.fromkeys(commands)), tuple(selectors), frozenset(_WORD.findall(prose.lower()))


def _examples(lines: list[str]) -> Iterator[str]:
    """The commands that are allowed in passing, and commits with the messages that the text shows."""
    for line in (line for line in lines if "`" in line):
        spans = line.split("`")[1::2]
        if cue("allows", line):
            yield from spans
        if skill_cue("commit_form").search(line):
            yield from (f"git commit -m {shlex.quote(span)}" for span in spans if " " in span)


def _verbs(ban: Selector) -> Iterator[str]:
    """For a ban on a whole subcommand, the stem by which prose would speak of it: "stashing is fine"."""
    for each in options_of(ban):
        pattern = CommandPattern.of(each.command) if isinstance(each, Ran) else None
        if pattern and pattern.program == "git" and not (pattern.flags or pattern.details):
            yield from _WORD.findall(" ".join(pattern.words[-1:]))


def _commands(rule: Rule) -> Iterator[str]:
    if not (rule.check and any(isinstance(leaf, _RESTRAINTS) for leaf in leaves(rule.check))):
        yield from rule.directive.text.split("`")[1::2]
    yield from (line for block in rule.directive.blocks if not block.bad for line in block.text.split("\n"))


def _is_narrower(ban: Selector, order: Selector) -> bool:
    """An order to push is none to force-push, and one to edit is none to edit a given file."""
    for each in options_of(ban):
        if isinstance(each, Ran):
            pattern = CommandPattern.of(each.command)
            narrower = pattern is None or bool(pattern.flags or pattern.details)
            narrower |= isinstance(order, Performed) and pattern is not None and not pattern.words
        elif isinstance(each, Performed):
            narrower = each.activity in _MODES and each != order
        elif isinstance(each, Wrote):
            narrower = each.path != "*" and getattr(order, "path", "*") == "*"
        else:
            narrower = not isinstance(each, Committed) and each != order
        if not narrower:
            return False
    return True
