"""Steps that the agent did not owe, because it took another of the ways that the skill offers."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from msgspec import Struct

from extractors.directives.model import Directive
from extractors.directives.scope import step_number
from extractors.lazy import lazy_pattern
from judges.checks.commands.pattern import CommandPattern
from judges.checks.cues import cue
from judges.checks.language import Ran
from judges.checks.matchers.record import Record
from judges.checks.matchers.ruling import Hit, Ruling, State
from judges.checks.matchers.selection import select
from judges.checks.matchers.substitutes import only_looks
from judges.checks.procedure import Procedure

_SECTION = lazy_pattern(r"\n#{2,4} +")
_CODE = lazy_pattern(r"`([a-z./][^`\n]{0,80} [^`\n]{1,120})`|```(?:ba|z)?sh\w*\n(?:#.*\n)*(.{1,200})")
_MOST_COMMANDS = 12


class Alternatives(Struct, frozen=True):
    """The sections that offer another way to do the job."""

    directives: list[int]
    commands: list[Ran]
    """Such a section is often worded too loosely to give a check."""


def alternatives_of(body: str, directives: Sequence[Directive]) -> Alternatives:
    sections = [text for text in _SECTION.split(body)[1:] if _offers_a_way(text.partition("\n")[0])]
    if not sections:
        return Alternatives([], [])
    lines = [span or first for text in sections for span, first in _CODE.findall(text)][:_MOST_COMMANDS]
    return Alternatives(
        [index for index, directive in enumerate(directives) if any(map(_offers_a_way, directive.headings[1:]))],
        [Ran(line) for line in lines if CommandPattern.of(line)],
    )


def done_another_way(alternatives: Alternatives, rulings: Sequence[Ruling], record: Record) -> dict[int, Ruling]:
    """An agent that went the other way owes none of the usual steps. Which of them it replaces takes understanding."""
    usual = {index: ruling for index, ruling in enumerate(rulings) if index not in alternatives.directives}
    claimed = {hit.order for ruling in usual.values() for hit in ruling.done}
    taken = [hit for index in alternatives.directives for hit in rulings[index].done]
    taken += [hit for command in alternatives.commands for hit in select(command, record).exact]
    signs = [hit for hit in taken if hit.order not in claimed and _tells(hit)]
    doubt = Ruling(State.OPEN, "The agent took an alternative that the skill offers.", signs[:1])
    return dict.fromkeys(_omitted(usual), doubt) if signs else {}


def done_by_a_sibling(procedures: Sequence[Procedure], rulings: Sequence[Ruling]) -> dict[int, Ruling]:
    """A procedure was never begun if all that was done of it served another one, which the agent carried through."""
    runs = [{index: rulings[index] for index in each.steps} for each in procedures if each.numbered]
    doubts: dict[int, Ruling] = {}
    for run in runs:
        own = {hit.order for ruling in run.values() for hit in ruling.done}
        for other in runs if own else ():
            hits = [hit for ruling in other.values() for hit in ruling.done]
            signs = [hit for hit in hits if hit.order not in own and _tells(hit)]
            if signs and own <= {hit.order for hit in hits} and not list(_omitted(other)):
                doubt = Ruling(State.OPEN, "The agent followed another of the skill's procedures.", signs[:1])
                doubts |= dict.fromkeys(_omitted(run), doubt)
    return doubts


def _offers_a_way(title: str) -> bool:
    """ "Step 2b: Fallback" does, and "Step 3: Generate fallback images" does not."""
    numbers, name = step_number(title)
    match = cue("another-flow", name if numbers else title)
    return match is not None and (not numbers or not cue("opens-with-verb", name))


def _tells(hit: Hit) -> bool:
    return not hit.commonplace and not only_looks(hit)


def _omitted(rulings: dict[int, Ruling]) -> Iterator[int]:
    return (index for index, ruling in rulings.items() if ruling.state is State.BROKEN and ruling.searched)
