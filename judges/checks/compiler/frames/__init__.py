"""Short rules in any word order or voice. A FAIL needs every word of the sentence to be accounted for."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from itertools import groupby

from extractors.directives.cues import Cue, has
from extractors.lazy import lazy_pattern
from judges.checks.compiler.context import Context
from judges.checks.compiler.cues import cue
from judges.checks.compiler.demands import demanded
from judges.checks.compiler.frames import acts, texts
from judges.checks.compiler.frames.tokens import Sentence, Token, sentence_of
from judges.checks.compiler.wording import Wording, bare_words, without_purpose
from judges.checks.language import (
    AtMost,
    Check,
    Did,
    Every,
    Lenient,
    Never,
    Open,
    Ran,
    Said,
    all_of,
    leaves,
    lenient,
    rewritten,
)
from judges.checks.patterns import is_cjk

Frame = Callable[[Sentence, bool], Check | None]
"""It is told whether the sentence is a step of a procedure."""

_RELATIONS = (acts.flags, acts.count, acts.order, acts.ending)
_LAST_RESORTS = (acts.consent, acts.bare, texts.code, texts.parts, texts.reply, texts.message)
_CAPITALS = lazy_pattern(r"(?<=[a-z,] )[A-Z][a-z]+(?: [A-Z][a-z]+)*")
_MOST_UNKNOWN = 5
_LONGEST = 200
_LONGEST_LABEL = 4
_SHORTEST_REASON = 3


def reframed(check: Check | None, wording: Wording, context: Context) -> Check | None:
    """The check that the sentence's clauses gave, or a better one. Notes in `wording` the conditions that it covers."""
    directive = wording.directive
    if len(wording.text) > _LONGEST or directive.blocks or not _names_something(wording) or may_be_a_pitfall(wording):
        return check
    subject = [label for label in directive.inherited[-1:] if _is_its_subject(label, wording)]
    opening = "".join(f"{wording.mask(label)} " for label in subject if not bare_words(wording.mask(label)))
    if found := _framed(opening + wording.text, check, wording, context):
        own = (
            each for each in (*directive.inherited, directive.condition) if each and _is_read(each, wording, context)
        )
        wording.framed = {*subject, *own}
        return found
    # Without its condition, "only write `x` if…" would read as a ban on other files.
    is_separable = wording.condition and not cue("user-narrows", wording.main)
    if is_separable and (found := _framed(wording.main, check, wording, context)):
        return found
    return _with_relations(check, wording, context)


def _names_something(wording: Wording) -> bool:
    """Most sentences have nothing that a frame could be about, and need not be taken apart."""
    directive = wording.directive
    return (
        not wording.text.isascii()
        or "`" in directive.paragraph
        or bool(directive.items or cue("names-an-act", wording.text))
    )


def _framed(text: str, check: Check | None, wording: Wording, context: Context) -> Check | None:
    whole = _with_names(without_purpose(text) + wording.completion(), wording, context)
    if wording.directive.items and not wording.completion() and "H" not in whole.symbols:
        return None
    sentence, has_more = _without_remarks(whole)
    if not sentence.symbols or "?" in sentence.symbols or ("V" in sentence.tone and "F" not in sentence.symbols):
        return None
    found = _first(_RELATIONS, sentence, wording)
    if found is None:
        found = None if _is_in_pieces(whole) else _first(_LAST_RESORTS, sentence, wording)
        found = found if found and _is_better(found, check) else None
    if found is None or (not wording.directive.negative and _only_forbids(found) and "o" not in sentence.symbols):
        return None
    if "~" in sentence.tone:
        found = lenient(found)
    elif check is not None and set(leaves(check)) == set(leaves(found)) and not isinstance(check, Lenient):
        return check
    elif not _holds_throughout(wording):
        found = rewritten(found, lambda leaf: lenient(leaf) if isinstance(leaf, Never | Every | AtMost) else leaf)
    elif context.source != "skill":
        found = rewritten(found, lambda leaf: lenient(leaf) if isinstance(leaf, AtMost) else leaf)
    return all_of([found, *[Open()] * has_more])


def _holds_throughout(wording: Wording) -> bool:
    """In a step, or under a heading that names a phase or a part of the code, a rule may hold only there."""
    directive = wording.directive
    is_general = all(cue("general-rules", title) or has(Cue.BAN, title.lower()) for title in directive.headings[1:])
    return is_general and not directive.position and not any("`" not in each for each in directive.lead_ins)


def _with_relations(check: Check | None, wording: Wording, context: Context) -> Check | None:
    """Where some words are unknown, a flag, count, order or ending must still be kept for a PASS, but gives no FAIL."""
    directive, text = wording.directive, without_purpose(wording.main)
    if directive.items or directive.negative or (check and not all(isinstance(leaf, Did) for leaf in leaves(check))):
        return check
    whole = sentence_of(
        text, wording, context, is_run=check is not None and any(isinstance(each, Ran) for each in demanded(check))
    )
    # A number may count something else, and in "a successful `x`" the ending is not demanded.
    if re.search(r"!|N(?![syC]|$)|^[^C]*k.*C", whole.symbols):
        return check
    found = _first(
        _RELATIONS, Sentence.of([each for each in whole.tokens if each.symbol not in "?;"], whole.tone), wording
    )
    if found is None or cue("hedge", text) or cue("since-then", text):
        return check
    if check is None:
        return lenient(found) if len(wording.clauses) == 1 and whole.symbols.count("?") < _MOST_UNKNOWN else None
    return all_of([check, lenient(found)]) if directive.position else lenient(found)


def _first(frames: Sequence[Frame], sentence: Sentence, wording: Wording) -> Check | None:
    directive, text = wording.directive, wording.text
    if directive.negative and not ("!" in sentence.symbols or cue("any-negation", text) or cue("reversal", text)):
        sentence = Sentence.of([Token("!"), *sentence.tokens], sentence.tone)  # The ban comes from a heading.
    return next(filter(None, (frame(sentence, bool(directive.position)) for frame in frames)), None)


def _only_forbids(check: Check) -> bool:
    """The splitter, which knows more grammar, must agree that the sentence is a ban."""
    return all(isinstance(leaf, Never) for leaf in leaves(check))


def may_be_a_pitfall(wording: Wording) -> bool:
    """Under "Common mistakes", an item may be the mistake or its cure, unless it says "never" or "always"."""
    heading = "".join(wording.directive.headings[-1:]).lower()
    return has(Cue.PITFALL, heading) and not cue("plainly-a-rule", wording.text)


def _is_better(found: Check, check: Check | None) -> bool:
    names_reply = any(isinstance(each, Said) and each.final for each in demanded(found))
    if check is None or (names_reply and not any(isinstance(each, Said) for each in demanded(check))):
        return True
    if isinstance(check, Lenient) and _only_forbids(check) and _only_forbids(found):
        return False  # The clause was read, and found to be narrower than its check.
    says_more = not all(isinstance(leaf, Did) for leaf in leaves(found))
    return says_more and (isinstance(check, Lenient) or all(isinstance(leaf, Did | Open) for leaf in leaves(check)))


def _is_its_subject(label: str, wording: Wording) -> bool:
    """ "`go test` → always with `-race`", or "`dist/` is generated — do not edit it"."""
    if not (label.startswith("`") and label.count("`") == 2 and wording.directive.paragraph.startswith(label)):
        return False
    return label.endswith("`") or bool(cue("says-what-it-is", label) and " it" in wording.text)


def _is_read(condition: str, wording: Wording, context: Context) -> bool:
    """Whether a frame read this condition as a part of its sentence, and did not pass over it as a label."""
    if condition != wording.directive.condition and bare_words(condition) not in bare_words(wording.directive.text):
        return False
    masked = wording.mask(condition)
    symbols = sentence_of(masked, wording, context).symbols
    return bool(wording.spans(masked) or ("?" not in symbols and symbols.strip(";")))


def _is_in_pieces(sentence: Sentence) -> bool:
    """What is said of one piece of code or one quotation need not hold for another, across a break."""
    parts = sentence.symbols.split(";")
    named = [index for index, part in enumerate(parts) if re.search('[CF/X"]', part)]
    return len(named) > 1 or any("?" in part and index for index, part in enumerate(parts[: min(named, default=0)]))


def _with_names(text: str, wording: Wording, context: Context) -> Sentence:
    """Beside "sections", words in capitals and the items beneath are their names."""
    sentence = sentence_of(text, wording, context)
    if "H" not in sentence.symbols:
        return sentence
    named = sentence_of(_CAPITALS.sub(lambda name: wording.quote(name[0]), text), wording, context)
    items = [] if wording.completion() else [item.strip("`*-| ").partition("`")[0] for item in wording.directive.items]
    return Sentence.of([*named.tokens, *(Token('"', item) for item in items)], named.tone)


def _without_remarks(sentence: Sentence) -> tuple[Sentence, bool]:
    """Less a label before it and a reason after it; and whether such a part may be an order of its own."""
    parts = [list(run) for is_break, run in groupby(sentence.tokens, lambda token: token.symbol == ";") if not is_break]
    kept: list[Token] = []
    has_more, tone = False, sentence.tone
    for index, part in enumerate(parts):
        symbols, text = "".join(token.symbol for token in part), " ".join(token.text for token in part)
        if (
            "?" not in symbols
            or re.search(r'[CFX/"iuo+]', symbols)
            or cue("narrowing-words", text)
            or (index == 0 and len(part) > _LONGEST_LABEL)
        ):
            kept += part
        else:
            has_more |= index > 0 and cue("opens-with-verb", text) is not None
            # A label or a short aside, such as "In CI" or "release builds", may say where the rule holds.
            tone += "~" * (index == 0 or len(part) < _SHORTEST_REASON or is_cjk(text))
    return Sentence.of(kept, tone), has_more
