"""Rules about what the agent says: fixed phrases, banned phrases, questions and honest claims."""

from __future__ import annotations

import re
from typing import get_args

from msgspec.structs import replace

from extractors.directives.model import Directive, Kind
from extractors.lazy import lazy_pattern
from judges.checks.compiler.commits import SCRIPTS
from judges.checks.compiler.cues import QUOTE, captured, cue
from judges.checks.compiler.wording import Wording, bare_words
from judges.checks.language import (
    Asked,
    AtMost,
    Before,
    Check,
    Did,
    Every,
    KindOfRun,
    Never,
    Open,
    Performed,
    Said,
    Truthful,
    Used,
    Wrote,
    all_of,
    either,
    lenient,
)
from judges.checks.patterns import PLACEHOLDER, escape, literal_pattern, phrase_pieces

_SLOT = lazy_pattern(PLACEHOLDER.pattern + r"|\bN\b|\d+")
_TOKEN = lazy_pattern(r"->|\w+|\S")
_KINDS_OF_RUN: tuple[KindOfRun, ...] = get_args(KindOfRun)
_ARROW = "(?:->|→)"
NUMBERS = {"once": 1, "one": 1, "twice": 2, "two": 2, "three": 3, "four": 4, "five": 5}
_CROSS = lazy_pattern(r"^[ \t]*+(?:[-*] )?(?:❌|✗|🚫)\s*[\"“](.+?)[\"”]", re.MULTILINE)


def number(word: str) -> int | None:
    return int(word) if word.isdecimal() else NUMBERS.get(word.lower())


def speech_check(wording: Wording) -> Check | None:
    return (
        _honesty(wording)
        or _language(wording)
        or _questions(wording)
        or _tabled_question(wording)
        or _banned_phrases(wording)
        or _closing_words(wording)
        or _required_phrase(wording)
    )


def _weight(phrase: str) -> int:
    return sum(len(piece.split()) for piece in phrase_pieces(phrase))


def _honesty(wording: Wording) -> Check | None:
    text = wording.unmask(wording.text)
    is_plain = cue("plain-honesty", text) is not None
    if not is_plain and (wording.directive.kind is not Kind.ANTI_FABRICATION or not cue("honesty", text)):
        return None
    if cue("named-skill", wording.text) and not wording.directive.negative:
        return None  # It says how to be sure: by that skill.
    if not cue("honesty-of-runs", text):
        return all_of([Truthful(), Open()])
    about = () if cue("any-kind-of-run", text) else tuple(name for name in _KINDS_OF_RUN if cue(f"about:{name}", text))
    return Truthful(about)


def _language(wording: Wording) -> Check | None:
    languages = [name for name in (*SCRIPTS, "english") if cue(f"in:{name}", wording.main)]
    if len(languages) != 1 or languages[0] not in SCRIPTS or not cue("reply-language", wording.main):
        return None
    check = Every(Said(final=True), has=SCRIPTS[languages[0]], means=f"is in {languages[0].title()}")
    return None if wording.directive.negative or cue("hedge", wording.text) else check


def _questions(wording: Wording) -> Check | None:
    if cue("always-by-tool", wording.unmask(wording.text)):
        return lenient(all_of([Did(Asked(by_tool=True)), Never(Asked(in_text=True))]))
    if cue("one-question", wording.text) and cue("other-pace", wording.text):
        return None
    if cue("one-question", wording.text):
        # A reply may hold a question mark for many reasons, but the question tool counts its questions.
        each = Every(Asked(), "questions", at_most=1, means="holds one question")
        is_plain = cue("one-at-a-time", wording.main) and not cue("hedge", wording.main)
        return all_of([replace(each, select=Asked(by_tool=True)), lenient(each)]) if is_plain else lenient(each)
    match = cue("question-limit", wording.text)
    limit = number(captured(match)) if match else None
    if limit is None:
        return None
    return lenient(all_of([AtMost(Asked(), limit), Every(Asked(), "questions", at_most=limit)]))


def _tabled_question(wording: Wording) -> Check | None:
    """A case with nothing beneath it but a table row of a question and its options."""
    directive = wording.directive
    rows = [wording.mask(item) for item in directive.items]
    if len(rows) != 1 or not re.match(rf"{QUOTE} \|", rows[0]) or not directive.text.rstrip("*").endswith(":"):
        return None
    question = wording.quotes(rows[0])[0]
    is_case = cue("condition-word", wording.text) and not cue("asks", wording.main) and "AskUser" not in directive.text
    return lenient(Did(Asked(question, verbatim=True))) if is_case and question.endswith(("?", "？")) else None


def crosses_out_phrases(directive: Directive) -> bool:
    phrases = [phrase for block in directive.blocks for phrase in _CROSS.findall(block.text)]
    return len(phrases) > 1 and not any(cue("thought", text) for text in directive.lead_ins)


def _banned_phrases(wording: Wording) -> Check | None:
    directive = wording.directive
    crossed = [
        phrase for text in (directive.text, *(b.text for b in directive.blocks)) for phrase in _CROSS.findall(text)
    ]
    if not crossed and not directive.negative:
        return None
    phrases, narrowed = crossed, False
    for text in (wording.main, *map(wording.mask, directive.items)):
        if re.match(rf"\W*?{QUOTE}(?:\W|or\b)*(?:$|[(（]|(?<=[-–—→] ))", text):
            phrases = phrases + wording.quotes(text)
            narrowed |= cue("before", text) is not None or cue("hedge", text) is not None
    for clause in wording.clauses:
        if clause.negative and re.match(
            r"(?i)(?:say|respond|reply|write (?=\W*$)|use the (?:phrase|word)|说|回复)|.*と(?:は?言|いう(?:表現|言葉))",
            clause.text,
        ):
            phrases = phrases + wording.quotes(clause.text)
            narrowed |= len(bare_words(clause.text).split()) > 4 or cue("without", clause.text) is not None
    least = 1 if cue("names-word", wording.main) else 2
    phrases = [phrase for phrase in dict.fromkeys(phrases) if _weight(phrase) >= least]
    narrowed |= any(_weight(phrase) == 1 for phrase in phrases)  # A single word may be meant in one sense only.
    writes = re.search(r"(?i)\bwrite\b|写出|書か", wording.main)
    if not phrases or (writes and directive.items) or cue("thought", f"{wording.surroundings} {wording.text}"):
        return None
    check: Check = Never(either([Said(phrase) for phrase in phrases]))
    if writes:
        # What is written may be a reply or a file, and the rule may be for only one of them.
        narrowed = True
    # A ban that stands in a guide to writing is as much about the files that are written.
    written = lenient(Never(either([Used(phrase) for phrase in phrases])))
    check = all_of([check, written]) if writes or cue("about-writing", " | ".join(directive.headings)) else check
    return lenient(check) if narrowed else check


def _required_phrase(wording: Wording) -> Check | None:
    directive = wording.directive
    if directive.negative or not cue("says", wording.main) or cue("named-tool", wording.main):
        return None
    if "AskUserQuestion" in directive.text:
        return None
    match = re.search(
        rf"(?:[:：]|宣[布告]|\b(?:user|with|say|announce|output|print|display))\s*({QUOTE})|({QUOTE})\s*[とを]",
        wording.main,
    )
    phrases = wording.quotes(captured(match)) if match else []
    if not phrases and re.search(
        r"(?i)^(?:display|print|output|show|announce|say|suggest):? [\ue000-\ue0ff]$", wording.main
    ):
        phrases = wording.spans(wording.main)
    if not phrases and wording.main.endswith((":", "：")):
        masked = [wording.mask(item) for item in directive.items]
        phrases = [quote for text in masked if re.match(QUOTE, text) for quote in wording.quotes(text)[:1]]
    if len(phrases) == 1 and _weight(phrases[0]) == 2 and cue("opens-with", wording.main):
        opens = re.search(r"(?i)\b(?:start|begin|open)", wording.main)
        words = literal_pattern(phrases[0])
        pattern = rf"(?i)^\W*{words}" if opens else rf"(?i){words}\W*$"
        return lenient(
            Did(Said(final=not opens, pattern=pattern, means=f"“{phrases[0]}” at the {'start' if opens else 'end'}"))
        )
    if len(phrases) == 1 and _weight(phrases[0]) <= 2:
        return _line_shape(phrases[0])
    phrases = [phrase for phrase in phrases if _weight(phrase) > 2]
    if not phrases:
        return None
    # The questions of sibling branches may differ by one word, which is too fine for the loose match of a question.
    in_branch = bool(directive.condition or directive.inherited)
    questions = [Asked(phrase) for phrase in phrases if ("?" in phrase or "？" in phrase) and not in_branch]
    check = Did(either([*(Said(phrase) for phrase in phrases), *questions]))
    if not cue("announces", wording.main):
        return lenient(check)
    work = either([Wrote(), Performed("commit")])
    return all_of([check, lenient(Before(check.select, work))]) if cue("at-start", directive.paragraph[:80]) else check


def _closing_words(wording: Wording) -> Check | None:
    """ "End your reply with `VERDICT: PASS` or `VERDICT: FAIL`." """
    match = cue("closes-with", wording.main)
    texts = [*wording.spans(wording.main), *wording.quotes(wording.main)]
    if match is None or wording.directive.negative or not all(_weight(text) for text in texts):
        return None
    means = " or ".join(f"`{text}`" for text in texts)
    return lenient(Did(Said(final=True, pattern="|".join(map(literal_pattern, texts)), means=means)))


def _line_shape(template: str) -> Check | None:
    """A line that is mostly placeholders, such as `#N: <title> (<state>)`, is known by its punctuation."""
    pieces = _SLOT.split(template)
    if len(pieces) < 2 or sum(len(piece.replace(" ", "")) for piece in pieces) < 6:
        return None
    tokens = ([_ARROW if token == "->" else escape(token) for token in _TOKEN.findall(piece)] for piece in pieces)
    pattern = ".+".join("[ *`]*".join(piece) for piece in tokens)
    return lenient(Did(Said(pattern=pattern, means=f"a line like `{template}`")))
