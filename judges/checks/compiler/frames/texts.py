"""Frames for rules about text: what code, a file, a reply or a commit message must hold or must not."""

from __future__ import annotations

import re

from extractors.lazy import lazy_pattern
from judges.checks.compiler.bans import lacking_code
from judges.checks.compiler.frames.tokens import Sentence
from judges.checks.language import Check, Committed, Did, Every, Fits, Never, Part, Said, Wrote, all_of, either, lenient
from judges.checks.patterns import PLACEHOLDER, escape, literal_pattern, words

_DISTINCTIVE = lazy_pattern(r"^(?!#+ [A-Z])(?:.*[#@!(*=])|\w\.\w|^:\w|[a-z][A-Z]|^(?:TODO|FIXME|XXX|TBD|debugger)$")
_SAMPLE = lazy_pattern(r"\d{2}|\bN\b|\.\.\.")


def code(sentence: Sentence, is_step: bool) -> Check | None:
    symbols, kinds = sentence.symbols, sentence.texts("K")
    if "X" not in symbols or len(kinds) > 1 or not sentence.holds_only("XZKIW!&|^"):
        return None
    if "!" not in symbols:
        return _in_new_files(sentence) if kinds and "|" not in symbols else None
    # Any second span that is not listed with the first may be the way to keep the ban, or the place where it holds.
    if symbols.count("!") > 1 or "^" in symbols or not re.fullmatch(r"[^X]*X(?:[&|]X)*[^X]*", symbols):
        return None
    banned = sentence.texts("X")
    is_about_code = bool(kinds) or "Z" in symbols or "W" in symbols or "Y" in sentence.tone
    is_about_code = is_about_code or (symbols[0] == "!" and "R" not in sentence.tone)
    if not is_about_code or not all(_DISTINCTIVE.search(text) and not PLACEHOLDER.search(text) for text in banned):
        return None
    check = lacking_code(banned, Wrote(kinds[0]) if kinds else Wrote(code_only=True))
    # `==` is a part of `===`, and `isNaN` of `Number.isNaN`.
    is_piece = any(not words(text) or (text.isalpha() and not text.isupper()) for text in banned)
    return lenient(check) if is_piece else check


def _in_new_files(sentence: Sentence) -> Check | None:
    """An empty or a temporary file is seldom meant, so this never fails."""
    if "q" not in sentence.tone or not set(sentence.symbols) & set("I^"):
        return None
    files, texts = Wrote(sentence.texts("K")[0], "create"), sentence.texts("X")
    return lenient(all_of([Every(files, has=literal_pattern(text), means=f"holds `{text}`") for text in texts]))


def parts(sentence: Sentence, is_step: bool) -> Check | None:
    """The sections, columns or keys of a reply or a file."""
    symbols, paths = sentence.symbols, sentence.texts("/")
    marks = tuple(dict.fromkeys(text.strip("#: ") for text in sentence.texts('X"')))
    if "H" not in symbols or not marks or len(paths) > 1 or not sentence.holds_only('HOIW/X"&$^'):
        return None
    if any(PLACEHOLDER.search(mark) or not 0 < len(words(mark)) < 8 for mark in marks) or not set(symbols) & set("O/$"):
        return None
    if paths and not set(symbols) & set("WI"):
        return None  # The parts may be taken from the file.
    if not paths:
        check = Fits(marks, "reply", exact=True)
        return check if "q" in sentence.tone and "O" in symbols and len(marks) > 1 else lenient(check)
    check = Fits(marks, "document", paths[0], exact=True)
    # A folder holds files of other kinds too, and a file that the agent does not write may have the parts already.
    return lenient(check) if paths[0].endswith("/") or "W" not in symbols else all_of([Did(Wrote(paths[0])), check])


def reply(sentence: Sentence, is_step: bool) -> Check | None:
    symbols, phrases = sentence.symbols, sentence.texts('X"')
    if not phrases or not set(symbols) & set("OS") or not sentence.holds_only('OSI^$X"|!W'):
        return None
    if not all(len("".join(words(PLACEHOLDER.sub("", phrase)))) > 2 for phrase in phrases):
        return None
    if "X" in symbols and not set(symbols) & set("SI^$") and not re.fullmatch(r"OX(?:\|X)+", symbols):
        return None
    opening = r"^\W*" * ("^" in symbols)
    pattern = "|".join(f"(?i:{opening}{literal_pattern(phrase)})" for phrase in phrases)
    means = " or ".join(f"“{phrase}”" for phrase in phrases) + " at the start of a line" * ("^" in symbols)
    if "!" in symbols:
        if symbols.count("!") > 1 or "$" in symbols or re.search('[X"].*!.*[X"]', symbols):
            return None
        # A single word may be meant in one sense only.
        is_firm = not opening and "X" not in symbols and all(len(words(phrase)) > 1 for phrase in phrases)
        ban = Never(Said(pattern=pattern, means=means) if opening else either([Said(phrase) for phrase in phrases]))
        return ban if is_firm else lenient(ban)
    if (len(phrases) > 1 and "|" not in symbols) or any(_SAMPLE.search(phrase) for phrase in phrases):
        return None
    # The agent may put it in its own words, or in the user's language.
    return lenient(Did(Said(final="O" in symbols, pattern=pattern, means=means)))


def message(sentence: Sentence, is_step: bool) -> Check | None:
    symbols, texts = sentence.symbols, sentence.texts('X"')
    if not set(symbols) & set("DJ") or not texts or not sentence.holds_only('DJI^X"|!'):
        return None
    if any(PLACEHOLDER.search(text) or _SAMPLE.search(text) or "type" in text for text in texts):
        return None
    listed, pattern = " or ".join(f"`{text}`" for text in texts), "|".join(map(literal_pattern, texts))
    if "!" in symbols:
        part: Part = "subject" if "J" in symbols else "text"
        return None if "^" in symbols else Every(Committed(), part, lacks=pattern, means=f"is without {listed}")
    if "^" in symbols:
        starts = "|".join(escape(text.rstrip(": ")) for text in texts)
        check = Every(Committed(), "subject", has=f"^(?:{starts})", means=f"starts with {listed}")
        # Without a "must", it may describe the commits that the agent is to look for.
        return check if "q" in sentence.tone else lenient(check)
    return None
