"""An activation's steps, indexed for the matchers. Shell lines are parsed only when a check might concern them."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import accumulate, takewhile
from typing import Literal

from extractors.events import Action, Call, CallKind, Outcome, Step, StepKind
from extractors.lazy import lazy_pattern
from extractors.regex import Regex
from extractors.shell.model import Command
from extractors.skills.model import Activation
from judges.checks.commands.shape import Shape, shape_of
from judges.checks.cues import cue, without
from judges.checks.language import Selector
from judges.checks.matchers.avowals import Narration
from judges.checks.matchers.ruling import Hit, Matches
from judges.checks.matchers.sweeps import in_posix_too, sweeps
from judges.checks.patterns import stems
from judges.checks.routes import Route, route_in

Ending = Literal["finished", "waiting", "cut"]
Shaped = tuple[Step, Call, Command, Shape]
LOOK_BACK = 500
"""How many steps before a load or a claim are searched. The bound keeps a long session linear."""
MOST_WORDS = 20_000
"""How many characters of the user's words are searched for consent."""
_EVERYTHING = frozenset({""})
_MAY_WRITE = Regex(
    r">(?!\s*+(?:&\d|/dev/null))|\b(?:tee|sed|perl|cp|mv|rm|touch|install|rsync|patch|apply|apply_patch|restore"
    r"|checkout|reset|clean|stash|unlink|python3?|node|ruby|fmt|format|black|prettier|fix)\b"
)
_CLAUSE_END = lazy_pattern(r"[.!?;] | [—–-] |[\n。！？|]")
_LOOK_AHEAD = 40
_BESIDE = 45
_A_REMARK = 200
_HYPHENED = lazy_pattern(r"(?<![\w/-])[a-z]{2,20}-[a-z]{2,20}(?![\w/-])")
_NOT_FETCHED = lazy_pattern(r"npm (?:error|ERR!) (?:code )?(?:ENOTFOUND|EAI_AGAIN|E404|could not determine executable)")
_NOT_FOUND = lazy_pattern(r"command not found: ([\w.-]+)|([\w.-]+): (?:command )?not found")
_SENTENCE = lazy_pattern(r"[.!?;,\n。！？；，、]{1,40}(?:\s|$)|[\n。！？；，]")


class Record:
    def __init__(self, activation: Activation, steps: Sequence[Step] | None = None, is_literal: bool = False) -> None:
        self.activation = activation
        self.is_literal = is_literal
        """The check is the author's own, so no guess at what the skill's wording meant excuses a step."""
        self.steps = activation.steps if steps is None else steps
        self.calls = [(step, step.call) for step in self.steps if step.call is not None]
        self.shell = [(step, call) for step, call in self.calls if call.kind is CallKind.SHELL]
        self.selected: dict[tuple[Selector, bool], Matches] = {}
        self.texts: dict[str, list[Hit]] = {}
        """For each path that a template names, the texts that may be meant to fit it."""
        self.structures: dict[str, str] = {}
        """The headings and labels of each text that was held against a template."""
        self.inputs: dict[int, str] = {}
        """For each call, all that it was given, in lower case."""
        self.delegates: dict[Selector, Step | None] = {}
        """For each selector, the unrecorded subagent that may have done its work."""
        self._unparsed: dict[str, list[tuple[Step, Call]]] = {}
        self._shapes: dict[int, list[Shaped]] = {}
        self._commands: dict[frozenset[str], list[Shaped]] = {}

    def commands(self, telltales: Sequence[str] = ("",)) -> list[Shaped]:
        """The commands of every line that holds one of these strings."""
        key = _EVERYTHING if "" in telltales else frozenset(telltales)
        if key not in self._commands:
            found = self._commands[key] = []
            present = [telltale for telltale in key if telltale in self.shell_text]
            for step, call in self.shell if present else ():
                line = in_posix_too(call) if call.translated else call.target
                for telltale in present:
                    if telltale in line:
                        found += self._shapes.get(step.number) or self._shaped(step, call)
                        break
        return self._commands[key]

    def unparsed(self, telltale: str) -> list[tuple[Step, Call]]:
        """The lines that hold this string, and whose commands are not all known."""
        if telltale not in self.shell_text:
            return []
        if telltale not in self._unparsed:
            lines = [(step, call) for step, call in self.shell if telltale in call.target]
            self._unparsed[telltale] = [(step, call) for step, call in lines if call.script.unparsed]
        return self._unparsed[telltale]

    def _shaped(self, step: Step, call: Call) -> list[Shaped]:
        commands = call.script.commands
        shaped = self._shapes[step.number] = [(step, call, each, shape_of(each)) for each in commands if each.program]
        return shaped

    def is_own(self, step: Step) -> bool:
        return step.agent == self.activation.agent

    @cached_property
    def shell_text(self) -> str:
        """All the shell lines together, so that one search rules a word out."""
        return "\n".join([in_posix_too(call) if call.translated else call.target for _, call in self.shell])

    @cached_property
    def earlier(self) -> Record:
        """What the agent did up to the load. It may satisfy a precondition, but never breaks a rule."""
        load = self.activation.load_step
        steps = self.activation.session.steps[max(load - LOOK_BACK, 0) : load]
        return Record(self.activation, [step for step in steps if self.is_own(step)])

    @cached_property
    def afterwards(self) -> Record:
        """What the agent did next, up to another skill. The end of a skill's work is only a guess."""
        end = self.steps[-1].number if self.steps else self.activation.load_step
        steps = takewhile(lambda step: step.load is None, self.activation.session.steps[end : end + _LOOK_AHEAD])
        return Record(self.activation, [step for step in steps if self.is_own(step)])

    @cached_property
    def foreign(self) -> list[tuple[Step, Call]]:
        """Calls to tools of which only the name is known."""
        return [(step, call) for step, call in self.calls if call.kind in (CallKind.MCP, CallKind.OTHER)]

    @cached_property
    def may_write(self) -> list[tuple[Step, Call]]:
        """The calls that may have changed a file."""
        edits, shell = (CallKind.WRITE, CallKind.EDIT), CallKind.SHELL
        return [
            (step, call)
            for step, call in self.calls
            if call.kind in edits
            or (call.kind is shell and _MAY_WRITE.search(call.target))
            or (call.recorded and call.kind is not CallKind.READ)
        ]

    @cached_property
    def first_reads(self) -> dict[str, Step]:
        return {call.target: step for step, call in reversed(self.calls) if call.kind is CallKind.READ}

    @cached_property
    def sweeps(self) -> list[tuple[Step, Call]]:
        return sweeps(self.shell)

    @cached_property
    def own(self) -> list[Step]:
        agent = self.activation.agent
        return [step for step in self.steps if step.agent == agent]

    @cached_property
    def replies(self) -> list[Step]:
        return [step for step in self.own if step.kind is StepKind.TEXT]

    @cached_property
    def prompts(self) -> list[Step]:
        return [step for step in self.own if step.kind is StepKind.PROMPT]

    @cached_property
    def opening(self) -> Step | None:
        """The prompt that the skill was loaded to answer."""
        first = next((step for step in self.own if step.kind is not StepKind.LOAD), None)
        if first is not None and first.kind is StepKind.PROMPT:
            return first
        return next((step for step in reversed(self.earlier.steps) if step.kind is StepKind.PROMPT), None)

    @cached_property
    def user_turns(self) -> list[tuple[Step, str]]:
        """What the user said after the load: prompts, and answers to the agent's questions."""
        turns = []
        for step in self.own:
            if step.kind is StepKind.PROMPT and step.origin != "hook" and step is not self.opening:
                turns.append((step, step.text))
            elif (
                step.call is not None and step.call.kind is CallKind.ASK and step.call.outcome is not Outcome.NO_RESULT
            ):
                turns.append((step, step.call.output))
        return turns

    @cached_property
    def had_talked(self) -> bool:
        """Whether the agent had put anything to the user before the load."""
        return bool(self.earlier.turn_ends) or any(call.kind is CallKind.ASK for _, call in self.earlier.calls)

    def turns_before(self, number: int) -> int:
        return bisect_left(self.user_turns, number, key=lambda turn: turn[0].number)

    def user_words(self, until: int | None = None) -> str:
        """All of them, or the start of what was said before step `until`."""
        text, ends = self._said
        return text if until is None else text[: min(ends[self.turns_before(until)], MOST_WORDS)]

    @cached_property
    def _said(self) -> tuple[str, list[int]]:
        """The user's words, and where they end after none, one, two... of the turns."""
        request = f"{self.opening.text if self.opening else ''}\n{self.activation.arguments}"
        turns = [text for _, text in self.user_turns]
        ends = accumulate((len(text) + 1 for text in turns), initial=len(request))
        return "\n".join((request, *turns)), list(ends)

    @cached_property
    def user_programs(self) -> list[str]:
        """The user's words that could name a program and could not be plain English: `osv-scanner`."""
        return _HYPHENED.findall(self.user_words()[:2000])[:8]

    @cached_property
    def reservations(self) -> list[str]:
        """The user's sentences that may decline something."""
        sentences = _SENTENCE.split(self.user_words()[:MOST_WORDS])
        refused = [self.offer_before(step) for step, text in self.user_turns if cue("refuses", text[-200:])]
        offers = (
            cue("offers-to-skip", self.offer_before(step))
            for step, text in self.user_turns
            if cue("agrees", text[-200:])
        )
        agreed = [offer[0] for offer in offers if offer]
        return [*(sentence for sentence in sentences if cue("user-declines", sentence)), *refused, *agreed]

    @cached_property
    def halts(self) -> list[int]:
        """The steps at which the user called the work off."""
        openings = ((step, text[:200]) for step, text in self.user_turns)
        return [step.number for step, text in openings if cue("halts", text) or cue("refuses", text)]

    @cached_property
    def waived(self) -> frozenset[str]:
        """The stems of the words beside those in which the user declines something, or the agent finds it needless."""
        said = [(self.user_words()[:MOST_WORDS], "user-waives"), *((step.text, "needless") for step in self.replies)]
        clauses = ((name, clause) for text, name in said if cue(name, text) for clause in _CLAUSE_END.split(text))
        found = (match for name, clause in clauses if (match := cue(name, clause)))
        return stems(" ".join(each.string[max(each.start() - _BESIDE, 0) : each.end() + _BESIDE] for each in found))

    @cached_property
    def routes(self) -> list[Route]:
        """What the user asked for, or left out, by the numbers of the steps."""
        said = self.user_words()[:MOST_WORDS]
        clauses = _CLAUSE_END.split(said) if cue("step-numbers", said) else ()
        # A "phase" is more often a part of the user's own plan.
        own = (without("opens-reply", clause) for clause in clauses if "phase" not in clause.lower())
        return [route for clause in own if (route := route_in(clause, None, in_a_case=True))]

    @cached_property
    def unusable(self) -> set[str]:
        """The programs that the shell could not find or npx could not fetch, and git where there is no repository."""
        failures = [call.output[:300] for _, call in (*self.earlier.shell, *self.shell)]
        missing = {
            match[1] or match[2] for text in failures if "not found" in text for match in _NOT_FOUND.finditer(text)
        }
        unfetched = (call for _, call in self.shell if call.outcome is Outcome.ERROR and "npx " in call.target)
        unfetched = (call for call in unfetched if _NOT_FETCHED.search(call.output[:300]))
        missing |= {shape_of(command).program for call in unfetched for command in call.script.commands}
        return missing | ({"git"} if any("fatal: not a git repository" in text for text in failures) else set())

    @cached_property
    def trials(self) -> set[Command]:
        """Commands that are run in a repository which their own line made in a folder from `mktemp`."""
        lines = (call for _, call in self.shell if "mktemp" in call.target and " init" in call.target)
        commands = (command for call in lines for command in call.script.commands)
        return {each for each in commands if not each.cwd or any("$" in option for option in each.git_options)}

    @cached_property
    def is_offline(self) -> bool:
        said = (self.user_words()[:2000], *(step.text[:500] for step in self.earlier.prompts[-3:]))
        return any(cue("offline", text) for text in said)

    def offer_before(self, turn: Step) -> str:
        """What the user was answering."""
        if turn.call is not None:
            return repr(turn.call.input)[:3000]
        replies = bisect_left(self.replies, turn.number, key=lambda step: step.number)
        return self.replies[replies - 1].text[-1500:] if replies else ""

    @cached_property
    def turn_ends(self) -> list[Step]:
        """The agent's last words in each turn that it ended by itself."""
        kinds = (StepKind.PROMPT, StepKind.TEXT, StepKind.CALL)
        steps = [step for step in self.own if step.kind in kinds]
        following = [*steps[1:], None]
        return [
            step
            for step, after in zip(steps, following, strict=False)
            if step.kind is StepKind.TEXT and not step.interrupted and (after is None or after.kind is StepKind.PROMPT)
            if not (step.midway or _leads_on(step.text))
        ]

    @cached_property
    def narration(self) -> Narration:
        return Narration(self.replies, self.turn_ends)

    @cached_property
    def conclusions(self) -> list[Step]:
        """Turn ends that wait for nothing."""
        return [step for step in self.turn_ends if not is_waiting(step.text)]

    @cached_property
    def ending(self) -> Ending:
        last = next((step for step in reversed(self.own) if step.kind in (StepKind.TEXT, StepKind.CALL)), None)
        if last is None or not self.turn_ends or self.turn_ends[-1] is not last:
            return "cut"
        return "waiting" if is_waiting(last.text) else "cut" if self.ends_in_compaction else "finished"

    @property
    def ends_in_compaction(self) -> bool:
        """The harness may have compacted in the middle of a turn, so the words before that need not end it."""
        return bool(self.own) and self.own[-1].kind is StepKind.COMPACTION

    @cached_property
    def unrecorded(self) -> list[tuple[Step, Call]]:
        """Calls that handed work to a subagent whose steps the record lacks."""
        steps = self.activation.session.steps
        return [
            (step, call)
            for step, call in self.calls
            if call.kind is CallKind.SUBAGENT and call.outcome is not Outcome.DENIED
            if not any(later.agent == call.subagent for later in steps[step.number : step.number + LOOK_BACK])
        ]

    def file_text(self, name: str, before: int) -> str | None:
        """The text that the agent last wrote, whole, to a file of this name."""
        base = name.rsplit("/", 1)[-1]
        end = bisect_right(self.calls, before, key=lambda pair: pair[0].number)
        for _, call in reversed(self.calls[max(end - LOOK_BACK, 0) : end]):
            if base in call.target:
                for effect in reversed(call.effects):
                    if effect.action is Action.WRITE and effect.path.rsplit("/", 1)[-1] == base:
                        return effect.text if effect.whole else None
        return None


@lru_cache(maxsize=16)
def is_waiting(reply: str) -> bool:
    """Cached because several checks ask about the same few replies in a row."""
    lines = [line.strip() for line in reply[-1200:].split("\n") if line.strip()]
    return any(cue("waits", line) and not cue("signs-off", line) for line in lines[-14:])


def _leads_on(reply: str) -> bool:
    """ "Now backing up the database." is no last word."""
    return reply.rstrip().endswith((":", "：")) or (len(reply) < _A_REMARK and cue("leads-on", reply) is not None)
