"""Signs that a run took another course than its procedure foresees.

A look, a question or a hand-over is due on any course. A step that changes something is due only where that change is
wanted, so on another course its omission shows nothing.
"""

from __future__ import annotations

import re
from functools import cached_property, lru_cache

from extractors.lazy import lazy_pattern
from judges.checks.commands.activities import ANY_GATE, GATES, INSPECTIONS
from judges.checks.commands.pattern import CommandPattern
from judges.checks.commands.vocabulary import PACKAGE_RUNNERS
from judges.checks.cues import cue
from judges.checks.language import TEMPORARY, Dispatched, Performed, Ran, Read, Selector, Wrote, options_of
from judges.checks.matchers.record import Record
from judges.checks.matchers.ruling import Hit, Ruling, State
from judges.checks.matchers.selection import select
from judges.checks.matchers.stops import hit_a_wall
from judges.checks.matchers.substitutes import Claims, only_looks
from judges.checks.patterns import is_cjk, stems, words
from judges.checks.procedure import Procedure

_CHECKS = GATES | {ANY_GATE}
_RECURRING = _CHECKS | {"stage", "commit", "push"}
"""Work that each new change calls for anew, and for which the agent's own excuse counts for nothing."""
_BACKS_OUT = lazy_pattern(r"\bgit (?:restore \.|checkout (?:-- )?\.(?: |$)|reset --hard|revert )", re.MULTILINE)
_CHANGES = lazy_pattern(r"^git (?:cherry-pick|revert|reset|apply|rm|mv)\b|(?:-X|--method) ?(?:DELETE|PUT|PATCH)\b")
"""Changes made through programs that mostly look things up."""
_OF_ALL_TRADES = PACKAGE_RUNNERS | {"git", "make", "just"}
_A_FEW_WORDS = 4
_SHORT_REPLY = 400


class Course:
    def __init__(self, procedure: Procedure, rulings: list[Ruling], claims: Claims, record: Record) -> None:
        self._procedure, self._rulings, self._claims, self._record = procedure, rulings, claims, record

    def may_spare(self, index: int, later: list[Hit]) -> bool:
        """`later` holds what the agent did for the steps after this one."""
        if has_its_own_brief(self._record) and self._rulings[index].sought == (Dispatched(),):
            return True  # The job may be too small to hand out.
        acts = _acts_of(self._rulings[index])
        if not acts or self._rulings[index].due:
            return False
        return (
            (self._gave_an_account and self._left_out_several)
            or self._was_steered(later)
            or self._was_blocked
            or (not later and _BACKS_OUT.search(self._record.shell_text) is not None)
            or (has_its_own_brief(self._record) and not any(_work_of(act) & _CHECKS for act in acts))
            or (self._gave_an_account and not later and self._changed_nothing)
            or (self._was_explained(index) and not any(_work_of(act) & _RECURRING for act in acts))
            or any(map(self._was_seen_to, acts))
        )

    @cached_property
    def _gave_an_account(self) -> bool:
        """Its last words say what came of the work, and not just that it is done."""
        reply = "".join(step.text[:_SHORT_REPLY] for step in self._record.conclusions[:1])
        sign_off = cue("signs-off", reply)
        return _length(reply[: sign_off.start()] if sign_off else reply) > _A_FEW_WORDS + 1

    @cached_property
    def _left_out_several(self) -> bool:
        """An agent forgets one step. It leaves out two for a reason."""
        rulings = ((place, self._rulings[index]) for index, place in self._procedure.positions.items() if place)
        missing = ((place, each) for place, each in rulings if each.state is State.MISSING and not each.done)
        plain = ((place, each) for place, each in missing if each.firm and not each.loose and _acts_of(each))
        return len({place for place, each in plain if not self._claims.substitutes(each, [])}) > 1

    @cached_property
    def _was_blocked(self) -> bool:
        """Its last call failed, and its last words say that it could not go on."""
        return hit_a_wall(self._record) and any(
            cue("gives-up", step.text[:200]) for step in self._record.turn_ends[-1:]
        )

    def _was_steered(self, later: list[Hit]) -> bool:
        """The user said more than yes before the agent went past the step."""
        passed = (hit.step.number for hit in later if not only_looks(hit))
        until = min(passed, default=self._record.activation.sure_until)
        prompts = (text for step, text in self._record.user_turns if step.call is None and step.number <= until)
        return any(not cue("bare-yes", text[:200]) for text in prompts)

    @cached_property
    def _changed_nothing(self) -> bool:
        record = self._record
        is_brief = any(len(step.text) < _SHORT_REPLY for step in record.conclusions[:1])
        return self._procedure.numbered and is_brief and not select(Wrote(change="any"), record)

    def _was_explained(self, index: int) -> bool:
        """The agent gave a reason in words that only this step has."""
        if self._rulings[index].done:
            return False  # The words may be about the part that was done.
        topics, places = self._procedure.topics, self._procedure.positions
        others = (topic for other, topic in topics.items() if places[other] != places[index])
        return not topics[index].difference(*others).isdisjoint(self._reasons)

    @cached_property
    def _reasons(self) -> frozenset[str]:
        replies = (step.text for step in self._record.replies if len(step.text) < _SHORT_REPLY)
        return stems(" ".join(text for text in replies if cue("gives-a-reason", text)))

    def _was_seen_to(self, act: Selector) -> bool:
        """It was done before the load, its file was looked into, or its program was run in a way of the agent's own."""
        record = self._record
        if any(not only_looks(hit) for hit in select(act, record.earlier).exact) and not _work_of(act) & _RECURRING:
            return True
        if isinstance(act, Wrote):
            return bool(select(Read(act.path, "searching"), record).exact)
        pattern = CommandPattern.of(act.command) if isinstance(act, Ran) else None
        if pattern is None or not pattern.words or pattern.program in _OF_ALL_TRADES or not self._gave_an_account:
            return False
        runs = (
            Hit(step, command.text, command=command, position=command.index)
            for step, _, command, shape in record.commands((pattern.program,))
            if shape.program == pattern.program and not pattern.has_its_words(shape)
        )
        return any(not (self._claims.has(hit.order) or only_looks(hit)) for hit in runs)


def has_its_own_brief(record: Record) -> bool:
    """The arguments do more than name a subject, and may ask for something else in any words."""
    return _length(record.activation.arguments[:_SHORT_REPLY]) > _A_FEW_WORDS


def _length(text: str) -> int:
    return len(words(text)) // 2 if is_cjk(text) else len(text.split())


def _acts_of(ruling: Ruling) -> list[Selector]:
    """What was not found, if all of it changes or checks something."""
    sought = [option for selector in ruling.sought for option in options_of(selector)]
    return sought if all(map(_is_an_act, sought)) else []


@lru_cache(maxsize=4096)
def _is_an_act(selector: Selector) -> bool:
    if isinstance(selector, Wrote):
        return selector.path != TEMPORARY
    if isinstance(selector, Ran) and _CHANGES.search(selector.command):
        return True
    work = _work_of(selector)
    is_plumbing = isinstance(selector, Ran) and selector.command.startswith("git ") and not work
    return isinstance(selector, Ran | Performed) and not is_plumbing and work.isdisjoint(INSPECTIONS | {"todo"})


def _work_of(selector: Selector) -> frozenset[str]:
    if isinstance(selector, Performed):
        return frozenset({selector.activity})
    pattern = CommandPattern.of(selector.command) if isinstance(selector, Ran) else None
    return pattern.activities if pattern else frozenset()
