"""What headings, labels and lead-ins pass down to the text beneath them."""

from __future__ import annotations

from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from extractors.directives.cues import CODE, Cue, find, has, pattern
from extractors.directives.cues.english import MAIN_WORKFLOW, NOT_A_TASK
from extractors.directives.grammar import Force, condition_of, opening_condition, read
from extractors.directives.prose import BAD_MARKS, Span, plain, title_of

MAX_CONDITIONS = 24

_NUMERALS = "一二三四五六七八九十"


class Place(Enum):
    """The sort of text that a place holds."""

    PROSE = auto()
    PROCEDURE = auto()
    RULES = auto()
    CHECKLIST = auto()
    FORMAT = auto()
    PITFALLS = auto()
    CATALOGUE = auto()
    BACKGROUND = auto()
    EXAMPLE = auto()


class Scope(NamedTuple):
    language: str = "en"
    place: Place = Place.PROSE
    headings: tuple[str, ...] = ()
    lead_ins: tuple[str, ...] = ()
    inherited: tuple[str, ...] = ()
    position: tuple[int, ...] = ()
    negative: bool = False
    soft: bool = False
    demanded: bool = False
    """Its lead-in ("You must:", "Never:") makes a rule of every item, whatever the item's grammar."""
    bad: bool = False
    catalogued: bool = False
    """Somewhere under a catalogue, where numbers count entries and not steps."""
    sole_block: bool = False
    """Its step has one block of commands at most, so that a caption above it is no choice between cases."""

    def given(self, *conditions: str | None) -> Scope:
        inherited = self.inherited
        for condition in conditions:
            if condition and not any(_overlap(condition, known) for known in inherited):
                inherited += (condition,)
        return self if inherited is self.inherited else self._replace(inherited=inherited[-MAX_CONDITIONS:])

    @property
    def silent(self) -> bool:
        return self.place in (Place.EXAMPLE, Place.BACKGROUND)

    @property
    def procedural(self) -> bool:
        return not self.catalogued and (bool(self.position) or self.place is Place.PROCEDURE)


def _overlap(one: str, other: str) -> bool:
    """Whether two conditions are the same words, cut at different lengths."""
    short, long = (one, other) if len(one) <= len(other) else (other, one)
    return short == long or (len(short) > 12 and short in long)


@lru_cache(maxsize=512)
def step_number(title: str) -> tuple[tuple[int, ...], str]:
    """The number that a title starts with, and its plain words after that."""
    words = plain(title)
    match = find(Cue.STEP_NUMBER, words)
    if not match:
        return (), words
    numbers = tuple(int(part) if part.isdecimal() else _NUMERALS.find(part[-1]) + 1 for part in match.groups() if part)
    return numbers, pattern(r"^[a-z]?\b[\s.:：、)—–-]*|^[\s.:：、)—–-]+").sub("", words[match.end() :], 1)


def under_heading(scope: Scope, title: str, *, is_document_title: bool = False, one_of_many: bool = False) -> Scope:
    scope = scope._replace(headings=(*scope.headings, title), demanded=False)
    if is_document_title:
        return scope
    if one_of_many:
        scope = scope.given(title_of(title))
    return _under_title(scope, title)


def under_label(scope: Scope, label: str) -> Scope:
    return _under_title(scope._replace(lead_ins=(*scope.lead_ins, label), demanded=False), label)


def under_lead_in(scope: Scope, paragraph: str, last: Span) -> Scope:
    """The scope of a list that follows a paragraph, whose last sentence is `last`."""
    words = last.plain
    if len(words.split()) <= 4 and len(words) <= 40 and read(last.text, scope.language).force < Force.ORDER:
        return _under_title(scope._replace(lead_ins=(*scope.lead_ins, paragraph), demanded=False), last.flat)
    scope = scope._replace(lead_ins=(*scope.lead_ins, paragraph), demanded=False).given(condition_of(last))
    if scope.place is Place.PITFALLS and words.rstrip(".!").endswith(" them"):
        return scope  # "Avoid them" is about the troubles, and the list may still name their cures.
    if has(Cue.BAN, words):
        return scope._replace(negative=True, demanded=True)
    if has(Cue.DEMAND, words):
        return scope._replace(negative=False, demanded=True, place=Place.RULES if scope.silent else scope.place)
    if has(Cue.CHOICE, words):
        scope = scope.given(title_of(last.text))
    reading = read(last.text, scope.language)
    if reading.force < Force.ORDER and has(Cue.DESCRIBES, words):
        return scope._replace(place=Place.BACKGROUND)
    if reading.force < Force.ORDER and has(Cue.ILLUSTRATES, words):
        return scope._replace(place=Place.EXAMPLE)
    if has(Cue.PITFALL, words):
        return scope._replace(place=Place.PITFALLS)
    return scope._replace(soft=scope.soft or has(Cue.SOFT, words), negative=scope.negative or reading.negative)


def _under_title(scope: Scope, title: str) -> Scope:
    numbers, words = step_number(title)
    if scope.place is Place.EXAMPLE:
        return scope._replace(bad=_is_bad(title, words))
    chapter = title.lstrip("* ")[:1].isdecimal() and read(words, scope.language).force < Force.LIKELY
    if numbers and chapter and scope.silent:
        return scope
    if (
        numbers
        and chapter
        and _place(words, is_step=False, is_order=False) in (Place.RULES, Place.CATALOGUE, Place.EXAMPLE)
    ):
        numbers = ()
    if numbers and scope.catalogued and plain(title).startswith("step "):
        scope = scope._replace(catalogued=False)  # Under "Quick start", say.
    if numbers and not scope.catalogued and scope.place not in (Place.RULES, Place.PITFALLS):
        extends = len(numbers) > 1 or (pattern(r"\W*(?:\w+ )?\d+[a-z]\b").match(title) and scope.position == numbers)
        scope = scope._replace(position=numbers if extends else scope.position + numbers, place=Place.PROCEDURE)
    if has(Cue.BAN, words):
        return scope._replace(negative=True, demanded=True, place=Place.RULES, bad=True).given(_condition(title))
    if has(Cue.DEMAND, words):
        return scope._replace(negative=False, demanded=True, place=Place.RULES, bad=False).given(_condition(title))
    place = _place(words, is_step=bool(numbers), is_order=read(words, scope.language).force >= Force.ORDER)
    if place is Place.CATALOGUE and scope.position and has(Cue.SEQUENCE, words):
        place = None  # "Commands" inside a step are that step's own
    if _is_bad(title, words):
        return scope._replace(bad=True, place=Place.PITFALLS if title.lstrip("* ")[:1] in BAD_MARKS else Place.EXAMPLE)
    if has(Cue.GOOD, words) and not numbers and place is None:
        place = Place.EXAMPLE
    if place is Place.CATALOGUE:
        scope = scope._replace(catalogued=True, position=()).given(title_of(title))
    elif _is_branch(title, words) and not (numbers and words == "install"):
        scope = scope.given(title_of(title))
    if has(Cue.OPTIONAL, words):
        scope = scope._replace(soft=True).given(title_of(title) if numbers or "(" in words or "（" in words else None)
    return scope._replace(place=place, negative=False, bad=False) if place else scope


def _condition(title: str) -> str | None:
    return condition_of(Span.of(title))


def _is_branch(title: str, words: str) -> bool:
    if has(Cue.ON_LOAD, words):
        return False
    if has(Cue.BRANCH, words) and not has(Cue.DECIDES, words):  # "Choose the mode" is a step of every mode
        return True
    if has(Cue.CHOICE, words) or has(Cue.STACK, words):
        return True
    lettered_or_flagged = r"\W*(?:(?i:step|phase) )?(?:\d+[A-Z]\b|[A-D][.)] |[\w ]{1,30}\(`--[\w-]+`\))"
    return pattern(lettered_or_flagged).match(title) is not None


def _is_bad(title: str, words: str) -> bool:
    return has(Cue.BAD, words) or any(mark in title[:6] for mark in BAD_MARKS)


@lru_cache(maxsize=1024)
def _place(words: str, *, is_step: bool, is_order: bool) -> Place | None:
    if not is_step:
        if has(Cue.EXAMPLE, words) and not (is_order and " " in words and not words.startswith(("use", "sample"))):
            return Place.EXAMPLE
        if has(Cue.BACKGROUND, words) or has(Cue.DESCRIBES, words):
            return Place.BACKGROUND
        if has(Cue.CATALOGUE, words):
            return Place.CATALOGUE
    for cue, place in (
        (Cue.PITFALL, Place.PITFALLS),
        (Cue.CHECKLIST, Place.CHECKLIST),
        (Cue.RULES, Place.RULES),
        (Cue.FORMAT, Place.FORMAT),
        (Cue.PROCEDURE, Place.PROCEDURE),
    ):
        if has(cue, words) and not (is_step and place is Place.RULES):
            return place
    return None


def names_a_task(title: str, level: int, scope: Scope) -> bool:
    """Whether a heading such as "Adding a package" names one job that a user might ask for."""
    numbers, words = step_number(title)
    first, _, rest = words.partition(" ")
    if numbers or words.endswith((" workflow", " flow")) or words.startswith(("/", CODE)):
        return not numbers and not pattern(MAIN_WORKFLOW).match(words)
    if first.endswith("ing"):
        return bool(rest) and first not in NOT_A_TASK
    if not rest or scope.place is Place.PROCEDURE or read(words, scope.language).force is not Force.ORDER:
        return False
    return rest.startswith(("a ", "an ")) or (level > 2 and _place(words, is_step=False, is_order=True) is None)


def is_case(label: Span) -> bool:
    """Whether a label names the circumstance in which its text applies."""
    return opening_condition(label) is not None or has(Cue.BRANCH, label.plain)
