"""The procedures of a skill: which directives are steps of one, and which of those it lets the agent leave out."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache

from msgspec import Struct

from extractors.directives.model import Directive
from extractors.lazy import lazy_pattern
from judges.checks.cues import captured, cue
from judges.checks.language import Check
from judges.checks.patterns import stems
from judges.checks.routes import Position, Route
from judges.checks.terms import Terms, terms_of

NUMBERED = lazy_pattern(r"^\W*(?:(?:step|phase|stage|步骤|阶段|ステップ|第)\s*)?\d", re.IGNORECASE)
_TITLE = lazy_pattern(r"(?i)(?:[\W\d]|step \d)*([a-z][\w' /-]*)")
_MOST = 0.7


class Procedure(Struct, frozen=True):
    steps: list[int]
    """Indexes into the skill's directives."""
    numbered: bool
    skippable: set[int]
    exits: set[int]
    """Steps at which it tells the agent to stop, under some condition."""
    per_item: dict[int, str]
    """Steps for each of some things, or after them, of which there may have been none; and the word for those."""
    awaiting: set[int]
    """Steps for after some event, which may have been still to come when the agent finished."""
    preparing: set[int]
    """The first of several steps, where it has the agent look, read or load something."""
    sole: bool
    """It is the skill's only way through, so it binds even an agent that never began it."""
    first: bool
    topics: dict[int, frozenset[str]]
    """For each step, the stems of the words in which someone might waive it."""
    titles: dict[int, str]
    """For each step, the words that open it."""
    authored: set[int]
    """Steps whose check the author wrote, and so vouches for: they are required whatever their wording."""
    sequels: set[int]
    """Steps that are to follow the step before: they open with "then" or its like, or verify its work."""
    proofs: set[int]
    """Steps that are to verify something, which a run that failed does not."""
    first_work: int
    """The first step that changes the code."""
    repeats: bool
    """It is to be gone through for each of some things."""
    foremost: set[int]
    """Steps that say to read or load something first."""
    cut_off: dict[int, list[int]]
    """For each step that may end it, the later steps that are then no longer due."""
    positions: dict[int, Position]
    routes: tuple[Route, ...]
    terms: dict[int, Terms]
    sequence: list[int]
    """Its steps with those of the sections before and after it whose numbers run on."""
    has_rivals: bool
    """It is one of several named workflows, so it binds only an agent that did most of it."""
    menus: dict[int, list[int]]
    """For each block in a section of several, all of them: they are to pick from, unless the agent ran the rest."""


def procedures_of(
    directives: Sequence[Directive], checked: Mapping[int, Check], authored: set[int], routes: tuple[Route, ...]
) -> list[Procedure]:
    """Numbered steps that belong together; outside them, the directives of each section."""
    runs: list[list[int]] = []
    latest: dict[tuple[bool, tuple[str, ...]], list[int]] = {}
    for index, directive in enumerate(directives):
        numbered = next((n for n, heading in enumerate(directive.headings) if NUMBERED.match(heading)), None)
        root = (bool(directive.position), directive.headings[:numbered] if directive.position else directive.headings)
        run = latest.get(root)
        if run is None or directive.position[:1] < directives[run[-1]].position[:1]:
            run = latest[root] = []
            runs.append(run)
        run.append(index)
    numbered_runs = [run for run in runs if directives[run[0]].position]
    total = sum(map(len, numbered_runs))
    everywhere = _common_stems(directives) if checked else frozenset()
    chains = _chained(numbered_runs, directives)
    procedures = []
    for run in runs:
        is_numbered = bool(directives[run[0]].position)
        exits = {index for index in run if _may_end_it(directives[index])}
        per_item = {i: noun for i in run if i not in authored and (noun := _items(directives[i])) is not None}
        awaiting = {index for index in run if _awaits(directives[index].text)}
        awaiting |= {index for index in run if _is_a_recipe(directives[index])}
        start = directives[next((index for index in run if index in checked), run[0])].position[:1]
        firsts = [i for i in run if directives[i].position[:1] == start != directives[run[-1]].position[:1]]
        preparing = {index for index in firsts if cue("prepares", directives[index].text)} - awaiting
        preparing |= {index for index in run[:1] if not is_numbered and _comes_first(directives[index].text)}
        sole = len(run) > total * _MOST if is_numbered else _insists(run, directives)
        first = is_numbered and run is numbered_runs[0]
        skippable = _skippable(run, directives) - authored
        awaiting -= authored
        topics = {index: _topic(directives[index]) - everywhere for index in run if index in checked}
        titles = {index: _title(directives[index]) for index in topics}
        proofs = {index for index in topics if cue("proves", directives[index].text)}
        sequels = {index for index in topics if cue("then", directives[index].text)} | (
            proofs if is_numbered else set()
        )
        foremost = {index for index in topics if _comes_first(directives[index].text)}
        procedures.append(
            Procedure(
                run,
                is_numbered,
                skippable,
                exits,
                per_item,
                awaiting,
                preparing,
                sole,
                first,
                topics,
                titles,
                authored,
                sequels,
                proofs,
                next((i for i in run if is_numbered and _changes_code(directives[i])), len(directives)),
                cue("per-item", "".join(directives[run[0]].headings[-1:])) is not None,
                foremost,
                {index: _cut_off(index, run, directives) for index in (exits & checked.keys() if is_numbered else ())},
                {index: directives[index].position for index in topics},
                routes if is_numbered else (),
                {i: terms for i in topics if i not in authored and (terms := terms_of(directives[i], checked[i]))},
                next((chain for chain in chains if run[0] in chain), run),
                _is_one_flow_of_several(run, numbered_runs, directives),
                _menus([index for index in topics if directives[index].blocks], directives),
            )
        )
    return procedures


def _chained(runs: list[list[int]], directives: Sequence[Directive]) -> list[list[int]]:
    chains: list[list[int]] = []
    for run in runs:
        if not chains or directives[run[0]].position[0] != directives[chains[-1][-1]].position[0] + 1:
            chains.append([])
        chains[-1] += run
    return chains


def _may_end_it(directive: Directive) -> bool:
    return bool(
        cue("stops", directive.text)
        or cue("bans-going-on", directive.text)
        or (" done" in directive.paragraph and cue("is-done", directive.paragraph))
    )


def _cut_off(end: int, run: list[int], directives: Sequence[Directive]) -> list[int]:
    if cue("step-numbers", directives[end].text):
        return []  # It says where to go on.
    later = (index for index in run if directives[index].position[:1] > directives[end].position[:1])
    return [index for index in later if not is_always_owed(directives[index])]


def is_always_owed(directive: Directive) -> bool:
    """A report or a clean-up may be meant for a run that stops early too."""
    return cue("come-what-may", " ".join((*directive.headings[1:][-1:], directive.text))) is not None


def _items(directive: Directive) -> str | None:
    text = " | ".join((*directive.lead_ins, directive.text))
    if not cue("per-item", text):
        return None
    return match[1].lower() if (match := cue("names-items", text)) else ""


def _topic(directive: Directive) -> frozenset[str]:
    titles = (*directive.headings[1:][-1:], *directive.lead_ins[-1:]) if directive.position else ()
    return stems(" ".join((directive.text, *titles, *(block.text[:80] for block in directive.blocks)))[:600])


def _common_stems(directives: Sequence[Directive]) -> frozenset[str]:
    """Words that run through the whole skill pick out none of its steps."""
    counts = Counter(stem for directive in directives for stem in stems(directive.text[:200]))
    return frozenset(stem for stem, count in counts.items() if count > max(len(directives) / 3, 4)) | {"skill"}


def _title(directive: Directive) -> str:
    match = _TITLE.match(directive.text)
    return match[1] if match else ""


def _changes_code(directive: Directive) -> bool:
    return (
        not (directive.negative or directive.condition)
        and cue("works-on-code", directive.text.lstrip("* ")) is not None
    )


def _comes_first(text: str) -> bool:
    return bool(cue("prepares", text) and cue("first-of-all", text))


def _awaits(text: str) -> bool:
    """An approval, too, is due only if there is something to go on to."""
    return bool(cue("later-event", text) or cue("approval-word", text))


def _is_a_recipe(directive: Directive) -> bool:
    """Outside a procedure, a block under a topic's heading is there for when it is needed."""
    topic = "".join(directive.headings[1:][-1:])
    is_shown = any(block.language not in ("", "text", "markdown", "md") for block in directive.blocks)
    return bool(topic) and is_shown and not directive.position and not cue("procedure-heading", topic)


def _is_one_flow_of_several(run: list[int], runs: list[list[int]], directives: Sequence[Directive]) -> bool:
    flows = {each[0]: title for each in runs if (title := _flow_of(directives[each[0]]))}
    return run[0] in flows and len(set(flows.values())) > 1


def _menus(with_blocks: list[int], directives: Sequence[Directive]) -> dict[int, list[int]]:
    sections: dict[tuple[tuple[str, ...], Position], list[int]] = {}
    for index in with_blocks:
        sections.setdefault((directives[index].headings, directives[index].position), []).append(index)
    return {index: section for section in sections.values() if len(section) > 2 for index in section}


def _flow_of(directive: Directive) -> str:
    return next((title for title in reversed(directive.headings[1:]) if cue("flow-heading", title)), "")


def _insists(run: list[int], directives: Sequence[Directive]) -> bool:
    return any(cue("exact", directives[index].text) or cue("announces", directives[index].text) for index in run)


@lru_cache(maxsize=256)
def _jump_in(paragraph: str) -> re.Match[str] | None:
    """Cached, because every sentence of a paragraph asks about the whole of it."""
    return cue("jumps", paragraph)


def _skippable(run: list[int], directives: Sequence[Directive]) -> set[int]:
    """Steps that the procedure itself lets the agent jump over."""
    skippable: set[int] = set()
    for index in run:
        source = directives[index]
        if not source.position or source.negative or (match := _jump_in(source.paragraph or source.text)) is None:
            continue
        if "`--" in source.paragraph:
            continue  # Skipped only under a flag; `settle` looks for flags in the arguments.
        target = re.search(r"\d{1,3}", match[0])
        last = int(target[0]) - ("to" in match[0].split() or not match[0].isascii()) if target else source.position[0]
        if not target and (ahead := cue("skips-ahead", match.string[match.start() :])):
            last = directives[run[-1]].position[0] if captured(ahead) else last + 1
        # A jump ahead leaves out what follows it, and not the orders that led up to it.
        first = index if target and "skip" not in match[0].lower() else 0
        within = (other for other in run if source.position[0] <= directives[other].position[0] <= last)
        skippable |= {other for other in within if other >= first}
    return skippable
