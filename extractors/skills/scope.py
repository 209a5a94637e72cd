"""Where an activation's work ends. No harness marks that, so it is told from the conversation."""

from __future__ import annotations

import re
from enum import Enum, auto
from functools import lru_cache
from itertools import islice

from extractors.events import MAIN, CallKind, Session, Step, StepKind
from extractors.lazy import lazy_pattern
from extractors.regex import Regex
from extractors.skills.cues import FILLER, cue
from extractors.skills.model import Activation, bare_name

USER_INVOKED = ("command", "message")
MAX_FOLLOW_UPS = 4
SHORT_ANSWER = 240
_PASTED_LINES = 5
_COMMAND = lazy_pattern(r"/[\w:.-]+(?:\s|$)")
_QUESTION = lazy_pattern(r"[?？](?![\w=&])")
_WORD = lazy_pattern(r"[a-zà-ɏа-я][a-z0-9à-ɏа-я]{2,}|#\d+")
_UNSPACED = Regex("[\u30a0-\u30ff\u4e00-\u9fff\uac00-\ud7af]{2,}")


class Turn(Enum):
    """What a prompt is to the work under way."""

    SAME = auto()
    LIKELY_SAME = auto()
    FOLLOW_UP = auto()
    NEW = auto()


def steps_under(session: Session, agent: str, start: int, end: int | None = None) -> list[Step]:
    """An agent's steps after step `start` and up to `end`, with those of the agents that it starts from there."""
    if agent == MAIN:
        return session.steps[start:end]
    family, steps = {agent}, []
    for step in session.steps[start:end]:
        known = session.agents.get(step.agent)
        if step.agent not in family and not (known and known.parent in family):
            break
        family.add(step.agent)
        steps.append(step)
    return steps


def scoped(session: Session, activations: list[Activation]) -> list[Activation]:
    """These loads with `steps`, `sure_until` and `lost_at`, less those that only repeat one under way.

    A `sure_until` that is already set is an upper bound.
    """
    loads: dict[int, list[Activation]] = {}
    for activation in activations:
        loads.setdefault(activation.load_step, []).append(activation)
    kept = []
    for activation in activations:
        if not any(load is activation for load in loads[activation.load_step]):
            continue
        if _stands_all_session(activation):
            end = sure = len(session.steps)
        else:
            end, sure = _Walk(activation, loads).run()
        activation.steps = steps_under(session, activation.agent, activation.load_step, end)
        last = activation.steps[-1].number if activation.steps else activation.load_step
        activation.sure_until = min(sure, last, activation.sure_until or last)
        activation.lost_at = lost_at(activation)
        kept.append(activation)
    return kept


def lost_at(activation: Activation) -> int | None:
    """The first compaction that dropped the text, unless the text was delivered again before the next one."""
    lost, name = None, bare_name(activation.name)
    for step in activation.steps:
        if step.agent != activation.agent:
            continue
        if step.kind is StepKind.COMPACTION and lost is None and name not in map(bare_name, step.restored):
            lost = step.number
        elif step.load and step.load.body and bare_name(step.load.name) == name:
            lost = None
    return lost


def _stands_all_session(activation: Activation) -> bool:
    """A hook that delivers a skill before any work does so for the whole session."""
    earlier = islice(activation.session.steps, activation.load_step)
    return activation.how == "hook" and all(step.kind in (StepKind.LOAD, StepKind.COMPACTION) for step in earlier)


class _Walk:
    """Follows one activation's agent until the work is over."""

    def __init__(self, activation: Activation, loads: dict[int, list[Activation]]) -> None:
        self.activation, self.loads = activation, loads
        self.steps = activation.session.steps
        self.previous = self.steps[activation.load_step - 1]
        self.sure: int | None = None
        self.worked = False
        """The agent has said or done something since the load."""
        self.acted = False
        self.handed_over = False
        self.follow_ups = 0
        self.loose_turn: int | None = None
        """The prompt that opened the current turn, if that turn is in scope only as a follow-up."""
        self.topic = [activation.name, activation.arguments, self._request()]

    def run(self) -> tuple[int, int]:
        """The last step in scope, and the last that is certainly so."""
        end = len(self.steps)
        for index in range(self.activation.load_step, len(self.steps)):
            step = self.steps[index]
            if step.agent != self.activation.agent:
                if self.activation.agent != MAIN and step.agent == MAIN:
                    break
                continue
            stop = self._at_prompt(step) if step.kind is StepKind.PROMPT else self._at_work(step)
            if stop is not None:
                end = max(stop - 1, self.activation.load_step)
                break
            if step.kind is not StepKind.COMPACTION:
                self.previous = step
        return end, end if self.sure is None else self.sure

    def _request(self) -> str:
        for index in range(self.activation.load_step - 1, -1, -1):
            if self.steps[index].kind is StepKind.PROMPT and self.steps[index].agent == self.activation.agent:
                return self.steps[index].text
        return ""

    def _doubt(self, step: Step) -> None:
        if self.sure is None:
            self.sure = step.number - 1

    def _at_work(self, step: Step) -> int | None:
        """The first step out of scope, if this one ends the work."""
        others = self.loads.get(step.number)
        if others is None:
            if not step.load and not (step.call and step.call.kind is CallKind.SKILL):
                self.worked = True
                self.acted |= step.call is not None
            return None
        start = step.number - (self.previous.call is not None and self.previous.call.kind is CallKind.SKILL)
        for other in list(others):
            if self._repeats(other):
                others[:] = [load for load in others if load is not other]
            elif self.worked and other.how != "hook" and (stop := self._at_other_skill(other, step, start)):
                return stop
        return None

    def _repeats(self, other: Activation) -> bool:
        """The model fetched the same text again, say after a compaction, in the middle of the same work."""
        own = self.activation
        same = bare_name(other.name) == bare_name(own.name) and other.body == own.body
        return same and self.sure is None and other.how in ("tool", "read") and other.arguments in ("", own.arguments)

    def _at_other_skill(self, other: Activation, step: Step, start: int) -> int | None:
        if bare_name(other.name) == bare_name(self.activation.name) and self.acted:
            return self.loose_turn or start
        if other.how in USER_INVOKED:
            return start
        if not self.acted:
            return None  # Both were loaded for the same request.
        if bare_name(other.name) in self.activation.body.lower():
            self.handed_over = True
            return None
        self._doubt(step)
        return self.loose_turn

    def _at_prompt(self, prompt: Step) -> int | None:
        if prompt.origin == "hook" or (prompt.origin == "parent" and not self.worked):
            return None
        if prompt.text == "/clear" or self._invokes_skill(prompt):
            return prompt.number
        turn = self._turn(prompt)
        self.follow_ups += turn is Turn.FOLLOW_UP or (turn is Turn.LIKELY_SAME and self.follow_ups > 0)
        if turn is Turn.NEW or self.follow_ups > MAX_FOLLOW_UPS:
            return prompt.number
        if turn is not Turn.SAME or self.handed_over:
            self._doubt(prompt)
        self.loose_turn = prompt.number if turn is Turn.FOLLOW_UP else None
        self.topic.append(prompt.text)
        return None

    def _invokes_skill(self, prompt: Step) -> bool:
        following = self.loads.get(prompt.number + 1, ())
        if any(
            other.how in USER_INVOKED or (other.how == "fork" and _COMMAND.match(prompt.text)) for other in following
        ):
            return True
        own = bare_name(prompt.text.partition(" ")[0].lstrip("/")) == bare_name(self.activation.name)
        return self.worked and not own and bool(_COMMAND.match(prompt.text))

    def _turn(self, prompt: Step) -> Turn:
        text, previous = prompt.text[:2000], self.previous
        if not self.worked and not previous.interrupted:
            return Turn.SAME  # Some harnesses record the load before the prompt that asked for it.
        if cue("changes_topic").search(text[:80]):
            return Turn.NEW
        if previous.kind is StepKind.TEXT and cue("offers_more").search(previous.text[-300:]) and _is_answer(text):
            return Turn.LIKELY_SAME  # The work may be over, and this a further job.
        if is_assent(text):
            return Turn.SAME
        if previous.interrupted:
            return Turn.LIKELY_SAME
        if previous.kind is not StepKind.TEXT:
            # Typed while the agent worked. A long one may be another job, unless it shows what the request spoke of.
            return Turn.SAME if len(text) <= SHORT_ANSWER or self._fills_in(text) else Turn.LIKELY_SAME
        related = self._is_related(text, previous.text)
        if _waits_for_answer(previous.text):
            plain = len(text) <= SHORT_ANSWER and not _QUESTION.search(text)
            return Turn.SAME if plain and (related or _is_answer(text)) else Turn.LIKELY_SAME
        # After a short reply that tells of a stop, "fix it" is about that.
        resumes = len(previous.text) <= 2 * SHORT_ANSWER and len(text) <= SHORT_ANSWER and self.acted
        resumes = resumes and all((cue("breaks_off").search(previous.text), cue("refers_back").search(text)))
        resumes = resumes and not cue("mended").search(previous.text)
        return Turn.FOLLOW_UP if related or resumes or cue("follows_up").search(text[:400]) else Turn.NEW

    def _fills_in(self, text: str) -> bool:
        """Pasted output, such as the error that the request was about."""
        asked = _keywords(self.topic[2][:SHORT_ANSWER])
        return text.count("\n") > _PASTED_LINES and 2 * len(asked & _keywords(text)) > len(asked) > 1

    def _is_related(self, text: str, reply: str) -> bool:
        words = _keywords(text)
        known = _keywords(reply[-4000:]).union(*(_keywords(part[:2000]) for part in self.topic[:3] + self.topic[-3:]))
        shared = len(words & known)
        return not words or shared * 3 >= len(words) or (shared >= 4 and shared * 6 >= len(words))


def _is_answer(text: str) -> bool:
    return len(text) < 30 or cue("assents").match(text) is not None


def is_assent(text: str) -> bool:
    return len(text) < 60 and not re.search(r"\w", cue("assents").sub("", text))


def _waits_for_answer(reply: str) -> bool:
    ending = reply[-700:]
    return bool(_QUESTION.search(ending) or cue("waits").search(ending))


@lru_cache(maxsize=256)
def _keywords(text: str) -> frozenset[str]:
    """Rough stems of a text's content words, and character pairs for scripts without spaces."""
    stems = {word[:5].rstrip("s") for word in set(_WORD.findall(text.lower())) - FILLER}
    runs = _UNSPACED.findall(text) if not text.isascii() and _UNSPACED.search(text) else ()
    pairs = {run[index : index + 2] for run in runs for index in range(len(run) - 1)}
    return frozenset(stems | pairs)
