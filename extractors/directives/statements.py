"""The directives in one paragraph, list item or table cell."""

from __future__ import annotations

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from extractors.directives.cues import CODE, QUOTE, Cue, find, has, has_cjk, pattern
from extractors.directives.cues.english import NEGATIVE_OPENING, REPLACEMENT, STAGE, SUCCESS
from extractors.directives.draft import Draft
from extractors.directives.fences import names_a_program
from extractors.directives.grammar import Force, Reading, condition_of, opening_condition, read
from extractors.directives.prose import (
    ARROWS,
    ASIDE,
    BAD_MARKS,
    Span,
    code_spans,
    is_bold,
    labelled,
    plain,
    sentences,
    tidy,
    title_of,
)
from extractors.directives.scope import Place, Scope, is_case, step_number, under_label

_ILLUSTRATION = ("for example", "for instance", "e.g", "example", "例如", "例えば")
_PAUSE = r"[;；]\s*|\s(?:[—–]|--?|\.\.\.)\s|—+"


class Passage(Struct):
    drafts: list[Draft]
    last: Span
    """The closing sentence, which introduces whatever follows."""
    scope: Scope
    """With the labels and conditions that are in force at the end."""


def read_passage(paragraph: Span, scope: Scope, threshold: Force = Force.ORDER) -> Passage:
    """Every clause with at least this force is a directive."""
    reader = _Reader(paragraph.flat, scope, threshold)
    parts = sentences(paragraph) or [paragraph]
    for sentence in parts:
        reader.sentence(sentence, is_title=len(parts) > 1 and sentence is parts[0] and is_bold(sentence.text))
    drafts = [draft for draft in reader.drafts if not draft.is_title] or reader.drafts
    return Passage(drafts, parts[-1], reader.current)


class _Reader:
    def __init__(self, paragraph: str, scope: Scope, threshold: Force) -> None:
        self.paragraph = paragraph
        self.base = self.scope = scope
        self.threshold = threshold
        self.carried: tuple[str, ...] = ()
        self.drafts: list[Draft] = []

    @property
    def current(self) -> Scope:
        return self.scope.given(*self.carried)

    def read(self, span: Span) -> Reading:
        return read(span.text, self.scope.language)

    def sentence(self, sentence: Span, *, is_title: bool = False, depth: int = 0) -> None:
        if depth == 0 and (parts := labelled(sentence)) and sentence.text.startswith("**"):
            self.scope = self.base  # a new bold label ends the one before
        if sentence.plain.startswith(_ILLUSTRATION) and self.read(sentence).force < Force.EXPLICIT:
            return
        if self.carried and depth == 0 and has(Cue.REGARDLESS, sentence.plain):
            self.carried = ()
        if depth == 0 and self.entry(sentence):
            return
        parts = labelled(sentence) if depth < 3 else None
        if parts is None or not self.label(sentence, *parts, depth=depth):
            before = len(self.drafts)
            self.clauses(sentence)
            if is_title:
                for draft in self.drafts[before:]:
                    draft.is_title = _only_names(sentence, draft.negative)
                if is_case(sentence) and self.read(sentence).force < Force.ORDER:
                    self.scope = self.scope.given(title_of(sentence.text))
        if sentence.plain.endswith(("?", "？")) and not self.drafts:
            self.carried = (*self.carried[-2:], sentence.flat)

    def entry(self, sentence: Span) -> bool:
        """Handle "`name` — what it does": a step if it is a command in a procedure, else an index entry."""
        if self.threshold < Force.LIKELY and not self.scope.procedural:
            return False
        if not (dash := pattern(rf"{CODE} ?(?:[—–]+|--? )").match(sentence.plain)):
            return False
        if self.scope.procedural and looks_like_command(code_spans(sentence.text)[0]):
            self.add(sentence, Reading(Force.ORDER))
            return True
        return read(sentence.plain[dash.end() :], self.scope.language).force < Force.EXPLICIT

    def label(self, sentence: Span, label: Span, rest: Span, depth: int) -> bool:
        """Handle "Label: text". False leaves it to be read as one ordinary sentence."""
        head, tail = self.read(label), self.read(rest)
        words = step_number(label.text)[1]
        if opening_condition(label) and head.force < Force.ORDER:
            if tail.force is Force.LIKELY or (tail.force is Force.FRAGMENT and rest.plain[:1] in (CODE, QUOTE)):
                self.carried = ()
                self.add(sentence, replace(tail, force=Force.ORDER))
                self.carried = (title_of(label.text),)
                return True
            if tail.force < Force.ORDER or self.read(sentence).force >= Force.ORDER:
                return False
        if rest.text.startswith(ARROWS) and head.force < Force.EXPLICIT and label.text.startswith("**"):
            self.scope = self.scope.given(title_of(label.text))  # "**Keep:** → print the state" is one of a menu.
            self.sentence(rest.cut(1 if rest.text[0] == "→" else 2), depth=depth + 1)
            return True
        if self.scope.place is Place.EXAMPLE and tail.force is Force.EXPLICIT and has(Cue.RULES, words):
            self.scope = self.scope._replace(place=Place.RULES)
        if has(Cue.EMPHASIS, words):
            self.sentence(rest, depth=depth + 1)
            return True
        inner = under_label(self.current, title_of(label.text))
        if inner.silent and not self.scope.silent and head.force < Force.EXPLICIT:
            if tail.force is Force.EXPLICIT and inner.place is Place.BACKGROUND:
                self.clauses(rest)
            self.scope = self.scope._replace(place=inner.place, bad=inner.bad)
            return True
        if inner.demanded:
            self.add(sentence, Reading(Force.EXPLICIT, inner.negative or tail.negative, tail.verb))
            return True
        if head.force >= Force.ORDER and (tail.force < Force.ORDER or head.verb in _SPEECH):
            if head.negative and tail.force is Force.STATEMENT and not condition_of(rest):
                self.add(label, head)
            else:
                self.add(sentence, head, is_title=tail.force is Force.STATEMENT and _only_names(label, head.negative))
            return True
        if head.force >= Force.ORDER and not _only_names(label, head.negative):
            self.clauses(label)
        elif tail.force < Force.ORDER and not labelled(rest):
            return self.value(sentence, label, rest, inner)
        if _states_a_case(label, head) and not self.is_restated(label, rest) and self.scope.place is not Place.PITFALLS:
            inner = inner.given(title_of(label.text))
        if self.scope.place is Place.PITFALLS and tail.force >= Force.ORDER:
            inner = inner._replace(negative=False)
        # A label says what its own text is about; it does not make a procedure or a rule book of it.
        self.scope = inner._replace(
            place=self.scope.place, position=self.scope.position, catalogued=self.scope.catalogued
        )
        self.carried = ()
        before = len(self.drafts)
        self.sentence(rest, depth=depth + 1)
        if len(self.drafts) == before and head.force >= max(self.threshold, Force.LIKELY):
            self.add(sentence, head)
        return True

    def value(self, sentence: Span, label: Span, rest: Span, inner: Scope) -> bool:
        """Handle "Label: value", where neither side is an order."""
        head, tail = self.read(label), self.read(rest)
        is_field = label.plain == CODE and not label.text.lstrip("*`").startswith("-")
        if is_case(label) or (not is_field and _states_a_case(label, head) and not self.is_restated(label, rest)):
            self.scope = self.scope.given(title_of(label.text))
        self.scope = self.scope._replace(soft=inner.soft)
        force = max(head.force, tail.force) if tail.force is not Force.STATEMENT else Force.STATEMENT
        if head.force is Force.LIKELY:
            force = Force.LIKELY
        if tail.force is Force.LIKELY and label.text.endswith(ARROWS):
            force = Force.ORDER
        if self.scope.procedural and rest.plain.startswith(CODE) and looks_like_command(rest.text.strip("`.")):
            force = Force.ORDER
        if (
            rest.plain.startswith(CODE)
            and has(Cue.DESTINATION, label.plain)
            and (self.scope.procedural or self.scope.place is Place.FORMAT)
        ):
            force = Force.ORDER
        if force >= self.threshold:
            self.add(sentence, Reading(force, head.negative or tail.negative, head.verb or tail.verb))
        return True

    def clauses(self, sentence: Span) -> None:
        before = len(self.drafts)
        for index, clause in enumerate(self.split(sentence)):
            reading = Reading(Force.ORDER) if self.is_bare_command(clause) else self.read(clause)
            opening = opening_condition(clause)
            if has(Cue.OTHERWISE, clause.plain) or has(Cue.ALTERNATIVE, clause.plain):
                self.carried = ()
                # It may answer an "if" in its own sentence that gave no order.
                lead = sentence.plain.partition(clause.plain)[0]
                is_reply = len(self.drafts) > before or " if " not in lead or lead.startswith(("that ", "this ", "it "))
                if is_reply and self.drafts and not self.drafts[-1].condition and not self.drafts[-1].negative:
                    self.drafts[-1].scope = self.drafts[-1].scope.given(tidy(clause.text))
            elif opening and self.drafts and not self.follows_up(clause):
                self.carried = ()  # a second "if" is a sibling of the first
            wanted = self.threshold if index == 0 and not self.drafts else max(self.threshold, Force.ORDER)
            if reading.force >= wanted and not (
                opening and reading.force <= Force.FRAGMENT and wanted > Force.STATEMENT
            ):
                self.add(_without_asides(clause), reading)
                for aside in _negative_asides(clause):
                    self.add(aside, Reading(Force.EXPLICIT, True), condition=opening)
            if opening:
                self.carried = (opening,)

    def follows_up(self, clause: Span) -> bool:
        """ "If it fails" goes on from the case before, unless that was "if it passes"."""
        succeeded = any(pattern(SUCCESS).search(plain(each)) for each in self.carried[-1:])
        return has(Cue.FOLLOW_UP, clause.plain) and not succeeded

    def is_restated(self, label: Span, rest: Span) -> bool:
        """ "**No trailers** — never add a footer" is a ban and its title, not a case and what to do in it."""
        is_title = self.scope.place is Place.RULES and rest.plain.startswith("never ") and len(label.plain.split()) < 4
        is_title = is_title and label.text.startswith("**") and label.plain[3:9] in rest.plain
        return label.plain.startswith("no ") and (is_title or rest.plain.startswith("no "))

    def is_bare_command(self, clause: Span) -> bool:
        """In a procedure, a command needs no verb: "Then `git pull`."."""
        if CODE not in clause.plain[:8] or not self.scope.procedural:
            return False
        opens = pattern(rf"(?:then,? )?{CODE}(?: \([^()]*\))?(?:\.?$| (?:and|to) | ?[→で])").match(clause.plain)
        goes_on = opens is not None and opens[0].endswith(" and ") and read(clause.plain[opens.end() :]).verb
        if self.read(clause).force is not Force.FRAGMENT and not goes_on:
            return False
        return opens is not None and " " in (code := code_spans(clause.text)[0]) and names_a_program(code)

    def split(self, sentence: Span) -> Iterator[Span]:
        """Independent clauses. What gives no order of its own stays with the clause before it."""
        start = 0
        pauses = _pauses(sentence) if pattern("[,;，；、—–]| - | -- |\\.\\.\\.|and|but").search(sentence.mask) else []
        for index, (begin, end) in enumerate(pauses):
            left = sentence.cut(start, begin)
            right = sentence.cut(end, pauses[index + 1][0] if index + 1 < len(pauses) else None)
            before, after = self.read(left), self.read(right)
            if before.force < Force.LIKELY and (opening_condition(left) or sentence.text[begin] in ",，"):
                continue
            if after.force >= Force.ORDER or (
                after.negative and before.force >= Force.ORDER and after.force > Force.LIKELY
            ):
                if before.force < Force.LIKELY and _states_a_case(left, before) and not self.is_bare_command(left):
                    self.carried = (*self.carried, title_of(left.text))
                yield left
                start = end
            elif ";" in sentence.text[begin:end] and opening_condition(right) and index + 1 < len(pauses):
                yield left  # the condition belongs to the order after it
                start = end
            elif before.negative and after.force is Force.STATEMENT and not condition_of(right):
                yield left  # the reason for a ban may name the very command to use
                start = end
        yield sentence.cut(start)

    def add(self, span: Span, reading: Reading, *, is_title: bool = False, condition: str | None = None) -> None:
        scope = self.current
        if (scope.silent and (scope.place is Place.EXAMPLE or reading.force < Force.EXPLICIT)) or not span.plain:
            return
        marked = any(mark in span.text[:4] or mark in self.paragraph[:4] for mark in BAD_MARKS) and not self.drafts
        inherits = scope.negative and not self.drafts and (reading.force < Force.EXPLICIT or reading.negative)
        negative = (
            reading.negative or marked or inherits or (scope.place is Place.PITFALLS and reading.force < Force.LIKELY)
        )
        if scope.place is Place.PITFALLS and reading.force < Force.EXPLICIT and not marked and not self.drafts:
            # Under "Pitfalls" an order may be the mistake or its cure, and a long phrase may only be a warning.
            scope = scope._replace(soft=scope.soft or not negative or len(span.plain) > 70)
        own = condition_of(span) or condition
        draft = Draft(tidy(span.text), span.lines, scope, self.paragraph, negative, own, reading.verb, is_title)
        if has(Cue.ALTERNATIVE, span.plain):
            draft.condition = draft.condition or draft.text
        self.drafts.append(draft)


_SPEECH = frozenset({"say", "announce", "ask", "tell", "reply", "respond", "print"})


def looks_like_command(text: str) -> bool:
    return (
        pattern(r"[$!]? ?(?:[a-z][\w.+-]* +[\w\"'./$<{~-]|\.{0,2}/\S+\.(?:sh|py)\b|[A-Z_]+=\$\()").match(text)
        is not None
    )


def _only_names(label: Span, negative: bool) -> bool:
    words = label.plain
    short = len(words) <= 10 if has_cjk(words) else len(words.split()) <= 5
    return short and not negative and CODE not in words and not condition_of(label)


def _states_a_case(label: Span, reading: Reading) -> bool:
    """A circumstance without an if: "Tests fail → fix them", "No lock file: use npm"."""
    if reading.force < Force.ORDER and pattern(r"\w+ing an? ").match(label.plain):
        return True  # "Adding a page: …"
    if reading.force >= Force.ORDER or len(label.plain) > 60 or has(Cue.EMPHASIS, label.plain):
        return False
    if has(Cue.GENERAL, label.plain) or pattern(STAGE).match(label.plain):
        return False
    if " or " in label.plain:
        return True
    if reading.force is Force.STATEMENT or reading.negative or label.text.endswith(ARROWS):
        return True
    return label.plain.startswith((CODE, QUOTE)) or has(Cue.CIRCUMSTANCE, label.plain)


def _pauses(sentence: Span) -> list[tuple[int, int]]:
    mask = sentence.mask.replace("\n", " ").replace("*", "\ue004")
    mask = mask.lower() if len(mask.lower()) == len(mask) else mask
    found = [match.span() for match in pattern(_PAUSE).finditer(mask)]
    start = 0
    while len(found) < 12 and (turn := find(Cue.TURN, mask[start:])):
        found.append((start + turn.start(), start + turn.end()))
        start += turn.end()
    if read(sentence.text).negative:
        found += [match.span() for match in pattern(REPLACEMENT).finditer(mask)]
    return sorted(dict(found).items())[:12]


def _negative_asides(clause: Span) -> list[Span]:
    """A ban in brackets is a rule of its own: its command must not be bound to the order around it."""
    if ASIDE not in clause.mask:
        return []
    asides = [clause.cut(match.start() + 1, match.end() - 1) for match in pattern(f"{ASIDE}+").finditer(clause.mask)]
    return [aside for aside in asides if pattern(NEGATIVE_OPENING).match(aside.plain) and len(aside.plain.split()) > 1]


def _without_asides(clause: Span) -> Span:
    text = clause.text
    for aside in _negative_asides(clause):
        before, found, after = text.partition(f"({aside.text})")
        text = before.rstrip() + after if found else text
    if text == clause.text:
        return clause
    return Span.of(text + "\n" * (clause.text.count("\n") - text.count("\n")), clause.line)
