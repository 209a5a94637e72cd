"""An activation as the judge sees it: the skill and every step in scope, shortened to a token budget."""

from __future__ import annotations

import functools
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

import prompts
from extractors.events import MAIN, Call, CallKind, Outcome, Step, StepKind
from extractors.skills.model import Activation
from judges.llm.senders import shown_senders
from judges.llm.text import clip, digest, json_line, safe, tokens

# Shares of the budget. The last is held back for the question and for passages that bear on it.
SKILL_SHARE, EARLIER_SHARE, QUESTION_SHARE = 0.4, 0.12, 0.2
# Characters of an ordinary output that are kept, from all down to none.
DETAIL = (10**9, *(int(16_000 * 0.75**n) for n in range(24)), 0)
BRIEF = DETAIL[-4]
MOST_PAGES = 8


@dataclass(frozen=True, slots=True)
class Text:
    """One text of a step, and how well it stands up to shortening."""

    name: str
    value: str
    weight: float
    least: int

    def limit(self, detail: int) -> int:
        return max(int(detail * self.weight), self.least)


@dataclass(slots=True)
class Entry:
    step: Step
    facts: dict[str, object]
    texts: list[Text]
    earlier: bool = False
    detail: int = DETAIL[0]

    def line(self, detail: int) -> str:
        shown = {text.name: clip(text.value, text.limit(detail)) for text in self.texts}
        return json_line({"step": self.step.number, **self.facts, **shown})


class Record:
    """Shortening never drops a step in scope. If even the briefest form is too long, `needs` says so."""

    def __init__(self, activation: Activation, budget: int, body: str | None = None) -> None:
        self.load_step = activation.load_step
        self.lost_at = activation.lost_at
        self.gaps = activation.session.gaps
        self.orchestrates = activation.source == "workflow"
        """The text binds the main agent alone: a subagent can do a task for it, but cannot break its rules."""
        self.system = prompts.render("judge_system")
        self.lines = safe(activation.body if body is None else body).split("\n")
        # A reference file shares the skill's part of the budget with the texts that sent the agent to it.
        share = int(budget * SKILL_SHARE)
        spare = max(share - tokens(numbered(self.lines, share)[0]), share // 3) if activation.terms else 0
        self._senders = shown_senders(activation.terms.senders if activation.terms else (), min(spare, share // 2))
        sent = tokens(self._senders.text) if self._senders.text else 0
        skill, self.skill_cut = numbered(self.lines, share - sent)

        scope = _in_scope(activation)
        before = _earlier_steps(activation)
        earlier = _fit_earlier(before, int(budget * EARLIER_SHARE))
        self.entries = {entry.step.number: entry for entry in (*earlier, *scope)}
        self.span = (scope[0].step.number, scope[-1].step.number) if scope else None

        frame = tokens(self.system) + tokens(skill) + sent + _size(earlier) + (450 if sent else 200)
        _fit(scope, int(budget * (1 - QUESTION_SHARE)) - frame)
        texts = (text.value for entry in self.entries.values() for text in entry.texts)
        self.content = digest(*self.lines, *texts, *self._senders.text.splitlines())
        # Derived from all that it fences, so that no fenced text can hold it.
        self.mark = self.content[:8]
        self.prefix = self._render(activation, skill, len(before) - len(earlier))
        self.tokens = tokens(self.system) + tokens(self.prefix)
        self.room = min(budget - self.tokens, int(budget * QUESTION_SHARE))
        """Tokens left for the question."""
        self.needs = None if self.room >= 150 else round(self.tokens * 1.6 + 500, -3)
        """A budget that would do, when this one does not."""

    @functools.cached_property
    def shortened(self) -> bool:
        texts = ((text, entry.detail) for entry in self.entries.values() for text in entry.texts)
        clipped = (clip(text.value, text.limit(detail)) is not text.value for text, detail in texts)
        return self.skill_cut or self._senders.cut or any(clipped)

    def _render(self, activation: Activation, skill: str, earlier_left_out: int) -> str:
        last = self.span[1] if self.span else activation.load_step
        about = {"name": safe(activation.name), "kind": activation.source}
        if activation.arguments:
            about["arguments"] = clip(safe(activation.arguments), 1000)
        if activation.agent != MAIN:
            about["binds_agent"] = safe(activation.agent)
        return prompts.render(
            "record",
            mark=self.mark,
            about=json_line(about),
            skill=skill,
            senders=self._senders.text,
            later_pages=_later_pages(activation),
            steps="\n".join(entry.line(entry.detail) for entry in self.entries.values()),
            load_step=activation.load_step,
            earlier_left_out=earlier_left_out,
            guessed_after=activation.sure_until if 0 < activation.sure_until < last else None,
            continues=any(s.number > last and s.agent == activation.agent for s in activation.session.steps),
            lost_at=activation.lost_at,
            partial=activation.partial,
            gaps=self.gaps,
            unseen_work=_unseen_work(activation),
            orchestrates=self.orchestrates,
            is_plan=activation.source == "plan",
        )


def _later_pages(activation: Activation) -> list[tuple[int, int, int]]:
    """For a file read in several calls: the first line, last line and step of each part that came after the first."""
    pages = []
    shown_at = activation.terms.shown_at if activation.terms else []
    for step, run in groupby(enumerate(shown_at, 1), key=lambda pair: pair[1]):
        if step > activation.load_step:
            lines = [line for line, _ in run]
            pages.append((lines[0], lines[-1], step))
    return pages[:MOST_PAGES]


def _unseen_work(activation: Activation) -> list[int]:
    """The steps that ran a subagent whose own steps the record lacks."""
    recorded = {step.agent for step in activation.session.steps}
    return [
        step.number
        for step in activation.steps
        if (call := step.call)
        and (call.kind is CallKind.SUBAGENT or call.subagent)
        and call.outcome in (Outcome.OK, Outcome.BACKGROUND)
        and call.subagent not in recorded
    ]


def numbered(lines: list[str], budget: int) -> tuple[str, bool]:
    """The skill with line numbers, and whether it was cut. Past most of the budget only headings are kept."""
    rows = [(f"{number}| {line}", line.startswith("#")) for number, line in enumerate(lines, 1) if line.strip()]
    whole = "\n".join(row for row, _ in rows)
    if tokens(whole) <= budget:
        return whole, False
    kept, used, full = [], 0, False
    for row, is_heading in rows:
        full = full or used + tokens(row) > budget * 0.85
        if not full or (is_heading and used + tokens(row) <= budget):
            kept.append(row)
            used += tokens(row)
    return "\n".join([*kept, f"[… {len(rows) - len(kept)} more lines]"]), True


def _size(entries: list[Entry], detail: int | None = None) -> int:
    return sum(tokens(entry.line(entry.detail if detail is None else detail)) for entry in entries)


def _fit(entries: list[Entry], budget: int) -> None:
    """Give the entries the most detail that fits, or else the least there is."""
    low, high = 0, len(DETAIL) - 1
    while low < high:
        middle = (low + high) // 2
        if _size(entries, DETAIL[middle]) <= budget:
            high = middle
        else:
            low = middle + 1
    for entry in entries:
        entry.detail = DETAIL[low]


def _in_scope(activation: Activation) -> list[Entry]:
    entries = [_entry(step) for step in activation.steps]
    # Many rules are about the closing message, so it is the last thing to be shortened.
    for entry in reversed(entries):
        if entry.step.kind is StepKind.TEXT and entry.step.agent == activation.agent:
            entry.texts = [Text(text.name, text.value, 30, 600) for text in entry.texts]
            break
    return entries


def _earlier_steps(activation: Activation) -> list[Step]:
    """The agent's own steps up to the load, and whatever the user said before it."""
    first = activation.steps[0].number if activation.steps else activation.load_step + 1
    return [
        step
        for step in activation.session.steps
        if step.number < first
        and (step.agent == activation.agent or (step.kind is StepKind.PROMPT and step.origin == "user"))
    ]


def _fit_earlier(steps: list[Step], budget: int) -> list[Entry]:
    """Prompts first, since they can waive a rule, then as many of the steps nearest the load as fit in brief."""
    ordered = sorted(steps, key=lambda step: (step.kind is not StepKind.PROMPT, -step.number))
    kept: list[Entry] = []
    left = budget
    for step in ordered:
        entry = _entry(step)
        entry.earlier, entry.facts = True, {"earlier": True, **entry.facts}
        # The first is the request that led to the load.
        entry.detail = BRIEF if kept else max(budget // 20, BRIEF)
        left -= _size([entry])
        if left < 0 and kept:
            break
        kept.append(entry)
    else:
        _fit(kept[1:], budget - _size(kept[:1]))
    return sorted(kept, key=lambda entry: entry.step.number)


def _entry(step: Step) -> Entry:
    facts: dict[str, object] = {} if step.agent == MAIN else {"subagent": safe(step.agent)[-12:]}
    if step.call is not None:
        texts = _call_texts(step.call, facts)
    elif step.load is not None:
        texts = [Text("skill_loaded", step.load.name, 1, 80)]
    elif step.kind is StepKind.PROMPT:
        speaker = {"user": "user", "parent": "task_from_parent"}.get(step.origin, "hook_feedback")
        texts = [Text(speaker, step.text, 16, 400 if step.origin == "user" else 120)]
    elif step.kind is StepKind.COMPACTION:
        facts["compaction"] = True
        texts = [Text("summary", step.text, 0.5, 0)]
    else:
        texts = [Text("agent_said", step.text, 6, 80)]
    if step.interrupted:
        facts["interrupted_by_user"] = True
    return Entry(step, facts, [Text(t.name, safe(t.value), t.weight, t.least) for t in texts if t.value])


def _call_texts(call: Call, facts: dict[str, object]) -> list[Text]:
    facts |= {"tool": safe(call.tool)[:80], "outcome": call.outcome.value}
    if call.exit_code:
        facts["exit_code"] = call.exit_code
    if call.denied_by:
        facts["denied_by"] = call.denied_by
    if call.truncated:
        facts["agent_saw_part"] = True
    if call.subagent:
        facts["started_subagent"] = safe(call.subagent)[-12:]
    given = call.target
    if call.kind is not CallKind.SHELL or not given:
        # Short values first, so that a path outlives the content written to it.
        given = "\n".join(sorted(_flatten(call.input), key=lambda line: len(line) > 200))
        given = given if call.target in given else f"{call.target}\n{given}".strip()
    # The answer to a question is the user speaking; a file that was read says least about the agent.
    weight, least = {CallKind.ASK: (16, 400), CallKind.READ: (0.5, 0), CallKind.SUBAGENT: (3, 0)}.get(call.kind, (1, 0))
    return [Text("input", given, 4, 80), Text("output", call.output, weight, least)]


def _flatten(data: object, name: str = "", depth: int = 0) -> Iterator[str]:
    if depth > 20:
        yield f"{name}: [nested too deeply]"
    elif isinstance(data, dict):
        for key, value in data.items():
            yield from _flatten(value, str(key), depth + 1)
    elif isinstance(data, list):
        for value in data:
            yield from _flatten(value, name, depth + 1)
    elif data is not None:
        yield f"{name}: {data}"
