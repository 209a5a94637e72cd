"""The activations of the side files that were read: one for each reader, on the terms that the skill set."""

from __future__ import annotations

import re
from bisect import bisect_left
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from extractors.events import CallKind, Step, StepKind
from extractors.lazy import lazy_pattern
from extractors.skills.cues import cue
from extractors.skills.limits import is_waived_by, limits_on
from extractors.skills.mentions import MARKDOWN, Mention
from extractors.skills.model import Activation, Reference, Sender, Terms
from extractors.skills.pages import SILENT
from extractors.skills.pointers import BRIEF, CRITERIA, LIMITED, LISTED, SECTION, Pointer, led_on, pointer_to
from extractors.skills.scope import lost_at, steps_under
from extractors.skills.side_reads import LOOK_BACK
from extractors.skills.side_text import Text, Texts

EDITED = "The session changes this file, so it may be the object of the work and not rules for it."
SELF_LIMITED = "This file says that it is only for some cases, and this may not be one of them."
WAIVED = "The user may have set this file, or part of it, aside."
PART_LOST = "Part of this file could not be told from other output, and is not audited."
NOT_RULES = "What looks like a template, an example or a prompt for another agent does not bind its reader."
_NOT_RULES = lazy_pattern(
    r"(?:^|[/_.-])(?:templates?|samples?|assets|agents|personas?)[/_.-]|(?:^|[/_.-])prompts?[/.]|examples?[_.-]", re.I
)
_EXAMPLES = lazy_pattern(r"(?:^|[/_.-])examples?/", re.IGNORECASE)
_ROLE = lazy_pattern(r"^\W{0,8}You are (?:an?|the|(?!being)\w+ing) ", re.MULTILINE)
_MAY_NOT_BE_RULES = (BRIEF, CRITERIA, EDITED, LISTED, SECTION, LIMITED)
_WORK = (CallKind.EDIT, CallKind.WRITE, CallKind.SUBAGENT)
_MOST_BRIEFS = _MOST_PROMPTS = 50


class Route(Struct):
    """How the agent was sent to a file."""

    pointer: Pointer
    senders: tuple[Sender, ...]


class SideRules:
    def __init__(self, texts: Texts) -> None:
        self.texts, self.skill = texts, texts.folder.skill
        self._audited: dict[str, tuple[Route, str]] = {}
        """Each audited file's route and text."""
        self._by_reader: dict[str, list[tuple[Activation, Terms]]] = {}

    def add(self, reference: Reference, reads: list[Step], mentions: tuple[Mention, ...], through: str | None) -> None:
        """Give a reference its activations. `through` is the side file, added before, that holds `mentions`."""
        path = reference.path
        if not reads or not path.endswith(MARKDOWN):
            return
        is_example = _EXAMPLES.search(path) and not pointer_to(self._body(through), mentions).guidance
        if is_example or _NOT_RULES.search(path):
            reference.note = NOT_RULES
            return
        texts = {agent: text for agent, text in self.texts.by_reader(path, reads).items() if text.body.strip()}
        route = self._route(path, mentions, through, max((text.body for text in texts.values()), key=len, default=""))
        for agent, text in texts.items():
            if agent == self.skill.agent and _ROLE.search(text.body[:400]):
                continue
            rules = self._activation(path, agent, text, route)
            if text.partial and any(step.agent == agent and not self.texts.shows(step, path) for step in reads):
                rules.notes.append(PART_LOST)
            reference.activations.append(rules)
            self._audited.setdefault(path, (route, rules.body))
        if not reference.activations:
            reference.note = NOT_RULES if texts else _why_no_text(reads[0])

    def relate(self) -> None:
        """Tell each activation of the other files that its reader read."""
        parts = {path: route.pointer.part for path, (route, _) in self._audited.items()}
        for read in self._by_reader.values():
            for rules, terms in read:
                others = [other for other, _ in read if other is not rules]
                terms.others = ((self.skill.body, "skill"), *((other.body, other.source) for other in others))
                later = (other.load_step for other in others if parts[other.name] > parts[rules.name])
                if terms.one_part:
                    terms.left_at = min((step for step in later if step > rules.load_step), default=None)

    def _route(self, path: str, mentions: tuple[Mention, ...], through: str | None, text: str) -> Route:
        body = self._body(through)
        limits = limits_on(body, mentions, path, text)
        pointer = pointer_to(body, mentions)
        pointer = replace(pointer, doubt=pointer.doubt or (LIMITED if limits else ""))
        lines = tuple(dict.fromkeys((*(mention.line for mention in mentions), *limits)))
        if through is None:
            return Route(pointer, (Sender(self.skill.name, body, lines, self.skill.arguments),))
        outer = self._audited[through][0]
        return Route(led_on(outer.pointer, pointer), (*outer.senders, Sender(through, body, lines)))

    def _body(self, through: str | None) -> str:
        return self._audited[through][1] if through else self.skill.body

    def _activation(self, path: str, agent: str, text: Text, route: Route) -> Activation:
        skill, pointer = self.skill, route.pointer
        is_own = agent == skill.agent
        start = max(text.step, skill.load_step)
        own = self._steps.get(agent, [])
        end = skill.steps[-1].number if skill.steps else start
        steps = steps_under(skill.session, agent, start, end if is_own else min(end, own[-1].number + LOOK_BACK))
        earlier = own[: bisect_left(own, start, key=lambda step: step.number)]
        terms = Terms(self._doubt(path, text.body, pointer, is_own), sound_lines=text.sound_lines, earlier=earlier)
        terms.senders = route.senders
        terms.shown_at, terms.foreign = text.shown_at, terms.doubt in _MAY_NOT_BE_RULES
        # A subagent's whole life lies within one step, but it may have read the file for another's sake.
        terms.one_part = bool(pointer.part) and is_own
        terms.guess = pointer.guess or text.guessed or terms.one_part or not (is_own or pointer.delegated)
        if terms.one_part:
            terms.stays = pointer.last
            terms.arrived = pointer.first or any(step.call and step.call.kind in _WORK for step in earlier)
        rules = Activation(path, text.body, skill.session, "reference", "read", agent, start, steps, terms=terms)
        rules.sure_until = max(start, min(skill.sure_until, steps[-1].number if steps else start))
        rules.directory, rules.parent, rules.lost_at = skill.directory, skill.name, lost_at(rules)
        withheld = "PASS or FAIL" if terms.foreign else "FAIL"
        rules.partial = text.partial
        rules.notes = [f"{terms.doubt} Only a judge can give a {withheld} under it."] if terms.doubt else []
        is_plain = not (terms.doubt or terms.guess or text.partial)
        rules.entrusted = pointer.procedure and is_own and is_plain and start < skill.sure_until
        self._by_reader.setdefault(agent, []).append((rules, terms))
        return rules

    def _doubt(self, path: str, body: str, pointer: Pointer, is_own: bool) -> str:
        if path in self.texts.folder.changed:
            return EDITED
        if is_own and (pointer.delegated or self._is_handed_on(body)):
            return BRIEF
        if pointer.doubt:
            return pointer.doubt
        if cue("limits_itself").search(body[:600]) or cue("limits_this_file").search(body):
            return SELF_LIMITED
        return WAIVED if any(is_waived_by(words, path, body) for words in self._user_words) else ""

    @cached_property
    def _user_words(self) -> list[str]:
        """The request that led to the skill, its arguments, and what the user said during its work."""
        skill = self.skill
        before = skill.session.steps[max(skill.load_step - LOOK_BACK, 0) : skill.load_step]
        opening, later = ([step.text for step in steps if _is_from_user(step)] for steps in (before, skill.steps))
        return [text[:2000] for text in (*opening[-1:], skill.arguments, *later[:_MOST_PROMPTS]) if text]

    def _is_handed_on(self, body: str) -> bool:
        lines = [line for line in body.split("\n", 40)[:40] if len(line) > 15] if self._briefs else []
        return any(2 * sum(line in brief for line in lines) > len(lines) for brief in self._briefs)

    @cached_property
    def _briefs(self) -> list[str]:
        calls = (step.call for step in self._steps.get(self.skill.agent, ()) if step.call)
        inputs = [call.input for call in calls if call.kind is CallKind.SUBAGENT][:_MOST_BRIEFS]
        return ["\n".join(value for value in given.values() if isinstance(value, str)) for given in inputs]

    @cached_property
    def _steps(self) -> dict[str, list[Step]]:
        steps: dict[str, list[Step]] = {}
        for step in self.skill.steps:
            steps.setdefault(step.agent, []).append(step)
        return steps


def _is_from_user(step: Step) -> bool:
    return step.kind is StepKind.PROMPT and step.origin == "user"


def _why_no_text(read: Step) -> str:
    call = read.call
    if call is None or call.kind is not CallKind.SHELL:
        return f"The record of step {read.number} lacks the text."
    if call.truncated:
        return f"Step {read.number} printed several things at once, and the harness cut its output short."
    commands = [command for command in call.script.commands if command.program not in SILENT]
    paths = [arg for command in commands for arg in command.args if arg.endswith(MARKDOWN)]
    if len({id(command.pipeline) for command in commands}) == 1 and len(paths) < 2 and "*" not in call.target:
        return f"Step {read.number} printed lines whose place in the file is not known."
    return f"Step {read.number} printed several things at once, and nothing shows where each begins and ends."
