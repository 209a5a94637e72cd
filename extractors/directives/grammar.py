"""Whether a clause gives an order, and with what force, polarity and condition."""

from __future__ import annotations

from enum import IntEnum
from functools import lru_cache

from msgspec import Struct

from extractors.directives.cues import CODE, QUOTE, Cue, chinese, english, find, has, has_cjk, japanese, pattern
from extractors.directives.cues.english_verbs import NOUN_LIKE, VERBS
from extractors.directives.prose import Span, plain, title_of
from extractors.regex import Regex


class Force(IntEnum):
    STATEMENT = 0
    """It has a subject of its own, and describes."""
    FRAGMENT = 1
    """A noun phrase, a question, or a language without a table: only its place can make it a rule."""
    LIKELY = 2
    """An order if it stands where orders do: "Test edge cases", 「実行します」."""
    ORDER = 3
    EXPLICIT = 4
    """It says must, never or the like."""


class Reading(Struct, frozen=True):
    force: Force
    negative: bool = False
    verb: str = ""
    """The main verb of an English order."""


_STATEMENT, _FRAGMENT = Reading(Force.STATEMENT), Reading(Force.FRAGMENT)
_WORD = rf"[\w{CODE}{QUOTE}][\w{CODE}{QUOTE}'-]*|[^\w\s]"
_HANGUL = Regex("[\uac00-\ud7af]")
_BESIDE = r"^step \d+(?: ?[-—–.:] |$)|\([^()]*\)|（[^（）]*）"


def language_of(text: str, document: str = "en") -> str:
    """Han characters without kana are Chinese, unless the document is Japanese."""
    if text.isascii():
        return "en"
    if pattern("[\u3040-\u30ff]").search(text):
        return "ja"
    if has_cjk(text):
        return "ja" if document == "ja" and not pattern(chinese.NOT_IN_JAPANESE).search(text) else "zh"
    return "ko" if _HANGUL.search(text) else "en"


def is_foreign(text: str) -> bool:
    """Whether a sentence is in a language that has no table, so that its grammar can say nothing."""
    words = pattern(r"[^\W\d_]+").findall(plain(text))
    if len(words) < 3 or has_cjk(text):
        return False
    if 2 * sum(not word.isascii() for word in words) >= len(words):
        return True
    known = sum(word in english.NOT_VERBS or word in VERBS or word in NOUN_LIKE for word in words)
    return len(words) >= 5 and 6 * known < len(words) and text.rstrip().endswith(".")


def document_language(text: str) -> str:
    """The language to assume for text in Han characters alone."""
    if not has_cjk(text):
        return "en"
    kana, han = (len(pattern(letters).findall(text)) for letters in ("[\u3040-\u30ff]", "[\u4e00-\u9fff]"))
    return "ja" if 4 * kana > han else "zh"


def read(text: str, document: str = "en") -> Reading:
    return _read(plain(text), document)


@lru_cache(maxsize=4096)
def _read(words: str, document: str) -> Reading:
    words = pattern(_BESIDE).sub("", words[:600]).strip(" .:。")
    if not words:
        return _FRAGMENT
    language = language_of(words, document)
    if language in ("zh", "ja"):
        reading = _chinese(words) if language == "zh" else _japanese(words)
        if reading.force >= Force.LIKELY:
            return reading
        borrowed = _english(words)
        return borrowed if borrowed.force is Force.EXPLICIT else reading
    reading = _english(words)
    if reading.force >= Force.LIKELY and (has(Cue.FOR_HUMAN, words) or pattern(english.NO_OBLIGATION).search(words)):
        return _STATEMENT
    # The "should" of "which files should go" is no order, though one may stand before it.
    if "should" in words and (question := pattern(english.INDIRECT_QUESTION).search(words)):
        opening = _english(words[: question.start()])
        return reading if reading.force < Force.LIKELY else opening if opening.force >= Force.ORDER else _STATEMENT
    return reading


def _english(words: str) -> Reading:
    if words.endswith("?") and ":" not in words:
        return _FRAGMENT
    best = _main_clause(words)
    if best.force < Force.ORDER and (fronted := pattern(rf"(?:\w+,? )??{english.FRONTED}").match(words)):
        for pause in pattern(r"[,:] | ?(?:[—→]|->|=>) ?| then | - ").finditer(words, fronted.end()):
            reading = _main_clause(words[pause.end() :])
            if reading.force >= Force.LIKELY:
                return reading if reading.force > Force.ORDER else Reading(Force.ORDER, reading.negative, reading.verb)
    if best.force < Force.ORDER and (opening := pattern(english.UNMARKED_ORDER).match(words)):
        return _main_clause(words[opening.end() :])
    if best.force >= Force.ORDER or english.MODAL_HINTS.isdisjoint(pattern(r"[a-z]+").findall(words)):
        return best
    for source, negative in ((english.NEGATIVE_MODAL, True), (english.MODAL, False), (english.ADVICE, False)):
        modal = pattern(source).search(words)
        if modal and not pattern(english.REPORTED_ONLY).search(words, 0, modal.start()):
            verb = words[modal.end() :].split()[:1]
            return Reading(Force.ORDER if source is english.ADVICE else Force.EXPLICIT, negative, "".join(verb))
    return best


def _main_clause(words: str) -> Reading:
    tokens: list[str] = pattern(_WORD).findall(words[:200])
    start = 0
    while start < len(tokens) - 1 and (tokens[start] in (",", "—", "-") or _is_adverb(tokens[start])):
        start += 1
    insistent = "always" in tokens[:start]
    tokens = tokens[start:]
    if not tokens:
        return _FRAGMENT
    verb, rest = tokens[0], tokens[1:]
    opening = " ".join(tokens[:4])
    if pattern(english.NOT_A_BAN).match(opening):
        return Reading(Force.ORDER)
    if pattern(english.NEGATIVE_OPENING).match(opening):
        describes = verb == "never" and bool(rest) and rest[0].endswith("s") and _is_verb(rest[0][:-1])
        return _STATEMENT if describes else Reading(Force.EXPLICIT, True)
    finite = _has_own_verb(tokens)
    if verb == "no" and rest and rest[0] not in (",", "-", "—", "→"):
        return _STATEMENT if any(token in english.FINITE for token in rest) else Reading(Force.LIKELY, True)
    following = rest[0] if rest else ""
    takes_object = following in english.DETERMINERS or following[:1] in (CODE, QUOTE)
    if _is_verb(verb):
        if finite or following == "of":
            return _STATEMENT if finite else _FRAGMENT
        if verb not in NOUN_LIKE or takes_object or start or following in english.PARTICLES:
            return Reading(Force.EXPLICIT if insistent else Force.ORDER, verb=verb)
        if following in ("and", "or", ",", "/") and len(rest) > 2 and rest[1] in VERBS:
            return Reading(Force.ORDER, verb=verb)
        return Reading(Force.LIKELY, verb=verb)
    if following in ("the", "a", "an", "all", "every", "each", "your", "any") and _could_be_verb(verb):
        return Reading(Force.LIKELY if any(token in english.FINITE for token in rest) else Force.ORDER, verb=verb)
    if insistent and not verb.endswith("s"):
        return Reading(Force.EXPLICIT, verb=verb)
    third_person = verb.endswith("s") and (verb[:-1] in VERBS or verb[:-2] in VERBS or verb[:-3] + "y" in VERBS)
    return _STATEMENT if third_person or finite or any(token in english.FINITE for token in rest) else _FRAGMENT


def _is_adverb(word: str) -> bool:
    return word in english.OPENERS or (word.endswith("ly") and len(word) > 5 and word not in VERBS)


def _is_verb(word: str) -> bool:
    if word in VERBS or word in NOUN_LIKE:
        return True
    if "-" in word:
        head, _, tail = word.rpartition("-")
        return head in english.VERB_PREFIXES and (tail in VERBS or tail in NOUN_LIKE)
    return (len(word) > 5 and word.endswith(("ize", "ify", "yse"))) or (word[:2] in ("re", "un") and word[2:] in VERBS)


def _could_be_verb(word: str) -> bool:
    inflected = word.endswith(("ed", "ing", "ly")) or (word.endswith("s") and not word.endswith("ss"))
    return word.isascii() and word.isalpha() and len(word) > 2 and not inflected and word not in english.NOT_VERBS


def _has_own_verb(tokens: list[str]) -> bool:
    """Whether the opening words are the subject of a later verb: "Search results are cached"."""
    if tokens[0] in english.TAKES_CLAUSE:
        return False
    for index, token in enumerate(tokens[1:5], 1):
        if token in english.FINITE:
            return True
        if token in english.NOT_VERBS or not token[0].isalpha():
            return False
        if token.endswith("s") and token[:-1] in VERBS and tokens[index + 1 : index + 2] in (["the"], ["a"], ["an"]):
            return True
    return False


def _chinese(words: str) -> Reading:
    opening = find(Cue.OPENING_CONDITION, words)
    main = words[opening.end() :].lstrip("，,：: ") if opening else words
    main = main or words
    if words.endswith(("？", "?")):
        return _FRAGMENT
    ban, modal = pattern(chinese.NEGATIVE).search(main), pattern(chinese.MODAL).search(main)
    if ban and (not modal or ban.start() <= modal.start()):
        before = main[: ban.start()]
        if not (before and ban[0].startswith("，")) and "，" not in before:
            return Reading(Force.EXPLICIT, True)
    if modal or ban:
        return Reading(Force.EXPLICIT, bool(ban and not modal and _chinese(main[: ban.start()]).force < Force.LIKELY))
    if pattern(chinese.NOT_AN_ORDER).search(main):
        return _STATEMENT
    order = rf"{chinese.ADVERB}{{0,3}} ?(?:{chinese.COVERB}[^，]{{1,40}}?)?{chinese.VERB}(?!{chinese.NOUN_TAIL})"
    terse = len(words) <= 4 and CODE not in words  # as likely a title as an order
    parts = pattern("[，,：:]|——|→").split(main)
    for index, part in enumerate(parts):
        if pattern(order).match(part.strip()):
            return Reading(Force.ORDER if (index == 0 or opening) and not terse else Force.LIKELY)
    if pattern(rf"^不{chinese.VERB}").match(main):
        return Reading(Force.LIKELY, True)
    if pattern(rf"(?:{chinese.ADVERB}|[前后时]){chinese.VERB}").search(main):
        return Reading(Force.LIKELY)
    return _FRAGMENT


def _japanese(words: str) -> Reading:
    if pattern(japanese.NOT_AN_ORDER).search(words):
        return _STATEMENT
    if pattern(japanese.NEGATIVE).search(words):
        return Reading(Force.EXPLICIT, True)
    if pattern(japanese.REQUEST).search(words):
        return Reading(Force.EXPLICIT)
    if pattern(japanese.STATE).search(words):
        return _STATEMENT
    force = Force.LIKELY if words.endswith("ます") or pattern(japanese.TOPIC).search(words) else Force.ORDER
    if pattern(japanese.PLAIN_VERB).search(words):
        return _STATEMENT if pattern(japanese.SUBJECT).search(words) else Reading(force)
    if noun := pattern(rf"{japanese.VERBAL_NOUN}$").search(words):
        before = words[: noun.start()].rstrip()
        if before.endswith(("を", "に", "で", "て", "から", "へ", "は", "か", "ら", "、")):
            return Reading(force)
        return Reading(Force.LIKELY if "を" in before or before.endswith("の") else Force.FRAGMENT)
    return _FRAGMENT


@lru_cache(maxsize=512)
def opening_condition(clause: Span) -> str | None:
    """The condition that a clause starts with, which also governs what follows it in the paragraph."""
    words = clause.plain
    words = pattern(r"^(?:then|and|but|also|next|finally|first|now),? ").sub("", words)
    if not (match := find(Cue.OPENING_CONDITION, words)):
        return None
    if has_cjk(match[0]):
        tail = match[0][-2:].lower()
        at = clause.mask.lower().find(tail) if CODE not in tail and QUOTE not in tail else -1
        pause = pattern("[，,：:]").search(clause.mask)
        end = at + len(tail) if at >= 0 else pause.start() if pause else None
        return title_of(clause.cut(0, end).text)
    if (otherwise := find(Cue.OTHERWISE, words)) and otherwise[0] != "if not":
        return otherwise[0]
    pauses = list(pattern(r"[,:]\**\s|\s?(?:[—→]|->|=>)|\sthen\s|\s-\s").finditer(clause.mask))[:8]
    main = next((pause for pause in pauses if read(clause.text[pause.end() :]).force >= Force.LIKELY), None)
    main = main or next(iter(pauses), None)
    condition = title_of(clause.cut(0, main.start() if main else None).text)
    return None if has(Cue.ON_LOAD, plain(condition)) else condition


@lru_cache(maxsize=512)
def condition_of(clause: Span) -> str | None:
    """The words of every if, when or unless in a clause."""
    found = [opening] if (opening := opening_condition(clause)) else []
    if not has(Cue.CONDITION, clause.plain):
        return opening
    spoken = Span.of(clause.flat.replace("(", "\ue004").replace(")", "\ue005").replace("（", "\ue006"))
    mask, text = spoken.mask.lower(), clause.flat
    start = min(len(opening), len(mask)) if opening else 0
    if len(mask) != len(text):  # a few letters change length in lower case
        mask = spoken.mask
    while len(found) < 4 and (match := find(Cue.CONDITION, mask[start:])):
        begin, start = start + match.start(), start + match.end()
        if pattern(english.ASKS_WHETHER).search(mask[max(0, begin - 40) : start]):
            continue
        if _is_only_about_its_aside(mask, begin):
            continue
        if not has_cjk(match[0]):
            stop = pattern(rf"[;\ue005]| [—–-] |, (?:then|and|but)\b|[.:]\**$|: {CODE}+\.?$").search(mask, start)
            start = stop.start() if stop else len(mask)
        words = title_of(text[begin:start])
        if not any(words in earlier for earlier in found) and not has(Cue.ON_LOAD, plain(words).partition(",")[0]):
            found.append(words)
    return "; ".join(found) or None


def _is_only_about_its_aside(mask: str, at: int) -> bool:
    """In "Commit (use the template if there is one)" the commit has no condition; in "(skip if clean)" it has."""
    start = mask.rfind("\ue004", 0, at)
    if start < 0 or "\ue005" in mask[start:at] or (not mask.isascii() and has_cjk(mask)):
        return False
    aside = mask[start + 1 :].partition("\ue005")[0]
    if pattern(english.REMEDY).match(aside):
        return True
    # Two code spans may be two ways to do one thing.
    rival = CODE in aside and CODE in mask[:start]
    is_ban = pattern(english.NEGATIVE_OPENING).search(mask, 0, start) is not None
    return not rival and not is_ban and pattern(english.ONLY_SAYS_HOW).fullmatch(aside) is not None
