"""Inline Markdown, cut into sentences and labels without ever cutting a code span, link or quotation."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from extractors.directives.cues import CODE, QUOTE, has_cjk, pattern
from extractors.directives.cues.english import NOT_VERBS, OPENERS
from extractors.directives.cues.english_verbs import VERBS

HIDDEN = "\ue002"
ASIDE = "\ue003"
BAD_MARKS = "❌✗✘🚫⛔✖👎"
GOOD_MARKS = "✅✓✔☑👍"

_CODE_SPAN = r"(?<!`)(`{1,3})(?!`)(?s:.{1,600}?)(?<!`)\1(?!`)"
_UNSPOKEN = r"(?<=\])\([^()\s]{1,400}\)|https?://[^\s)>]*[^\s)>.,;:]|</?[A-Za-z][\w-]{0,40}>(?=\s*$)|^<[\w-]{1,40}>|<!--.{0,400}?-->"
_QUOTATION = r'"[^"]{1,400}"|“[^“”]{1,400}”|「[^「」]{1,400}」|『[^『』]{1,400}』'
_ASIDE = r"\([^()]{1,400}\)|（[^（）]{1,400}）"
_RUNS = f"{CODE}+|{QUOTE}+"
_SENTENCE_END = (
    r"[.!?](?<!\be\.g\.)(?<!\bi\.e\.)(?<!\bvs\.)(?<!\bcf\.)(?<!\.\.)[*_]{0,3}\s+(?![\sa-z])|[。！？][*_]{0,3}\s*"
    rf"|\s(?=[{BAD_MARKS}{GOOD_MARKS}] ?\S(?s:.){{8}}|(?:MUST|NEVER|IMPORTANT|NOTE|Examples?):)"
    r"|\n[ \t]*(?=\*\*[^*\n]{1,60}(?:[:：]\*\*|\*\*[:：]))"
)
ARROWS = ("→", "->", "=>")
_LABEL = (
    r"(?:\*\*|__)(?P<bold>[^*]{1,120}?)(?:[:：]\s*(?:\*\*|__)|(?:\*\*|__)(?:\s*"
    + ASIDE
    + r"+)?\s*(?:[:：]|[—–→]+|-+ |\.\.\. |=>|->))\s*"
    r"|(?P<bare>[^:：,，。;]{1,70}?)(?::(?=\s|\*|[^\x00-\x7f])|：|\s?(?:→|->|=>)\s?)\s*"
)
_DECORATION = r"^(?:\[[ xX]\]|\[![A-Za-z]+\]|[^\w\ue000\ue001*\[(（<$/@.#~{\"'-])+"


class Span(NamedTuple):
    """A stretch of a paragraph. `mask` is as long as `text`, with what must not be cut blanked out."""

    text: str
    mask: str
    line: int

    @classmethod
    def of(cls, text: str, line: int = 0) -> Span:
        mask = _spoken(text)
        for _ in range(2):  # an aside may hold another
            if "(" in mask or "（" in mask:
                mask = _masked(mask, _ASIDE, ASIDE)
        return cls(text, mask, line)

    def cut(self, start: int, end: int | None = None) -> Span:
        part = self.text[start:end]
        start += len(part) - len(part.lstrip())
        end = start + len(part.strip())
        return Span(self.text[start:end], self.mask[start:end], self.line + self.text.count("\n", 0, start))

    @property
    def lines(self) -> tuple[int, int]:
        return self.line, self.line + self.text.count("\n")

    @property
    def plain(self) -> str:
        return plain(self.text)

    @property
    def flat(self) -> str:
        return one_line(self.text)


def _masked(text: str, source: str, filler: str) -> str:
    return pattern(source).sub(lambda match: filler * len(match[0]), text)


@lru_cache(maxsize=512)
def _spoken(text: str) -> str:
    if "`" in text:
        text = _masked(text, _CODE_SPAN, CODE)
    if "](" in text or "://" in text or "<" in text:
        text = _masked(text, _UNSPOKEN, HIDDEN)
    return _masked(text, _QUOTATION, QUOTE) if '"' in text or not text.isascii() else text


@lru_cache(maxsize=2048)
def plain(text: str) -> str:
    """What cues are matched against: lower case, no markup, one placeholder for each code span or quotation."""
    text = _spoken(text).replace("*", "")
    if not text.isascii():
        text = pattern(_RUNS).sub(lambda run: run[0][0], text.replace(HIDDEN, ""))
    if "_" in text:
        text = pattern(r"(?<!\w)_+|(?<!_)_+(?!\w)").sub("", text)
    if not text[:1].isalnum():
        text = pattern(_DECORATION).sub("", text.lstrip())
    text = text.replace("[", "").replace("]", "").replace("’", "'")
    return " ".join(text.lower().split()).rstrip(".:：。!！;；,， ")


def one_line(text: str) -> str:
    if "\n" not in text:
        return text.strip()
    if has_cjk(text):
        text = pattern(r"(?<=[\u3000-\u9fff\uff00-\uffef])\n[ \t]*(?=[\u3000-\u9fff\uff00-\uffef])").sub("", text)
    return " ".join(line.strip() for line in text.strip().split("\n"))


def tidy(text: str) -> str:
    """One line, without the check box or the half of an emphasis that a cut left behind."""
    text = pattern(r"^(?:\[[ xX]\]|\[![A-Za-z]+\])\s*").sub("", one_line(text))
    mask = _spoken(text)
    if mask.count("**") % 2:
        at = mask.rfind("**") if mask.rstrip(".:").endswith("**") else mask.find("**")
        text = text[:at] + text[at + 2 :]
    return text.strip(" ,;，；")


def code_spans(text: str) -> list[str]:
    return [match[0].strip("`").strip() for match in pattern(_CODE_SPAN).finditer(text)] if "`" in text else []


def ends_with_colon(text: str) -> bool:
    return text.rstrip("*_ \n").endswith((":", "："))


def is_bold(text: str) -> bool:
    return pattern(r"[^\w*`]{0,4}\*\*[^*]+\*\*\s*(?:\([^()]*\))?[:：]?").fullmatch(text) is not None


@lru_cache(maxsize=512)
def sentences(paragraph: Span) -> tuple[Span, ...]:
    text, mask = paragraph.text, paragraph.mask
    ends = {match.end() for match in pattern(_SENTENCE_END).finditer(mask) if not _is_number(paragraph, match)}
    if QUOTE in mask:
        quoted = pattern(rf"{QUOTE}\s+(?=[A-Z])").finditer(mask)
        ends.update(match.end() for match in quoted if text[match.start() - 1] in ".!?")
    if "\n" in mask:
        ends.update(_unpunctuated_ends(paragraph))
    # Markdown has no lettered lists, so their items reach us as lines of one paragraph.
    letters = list(pattern(r"\n[ \t]*[a-z][.)] +").finditer(mask)) if "\n" in mask else []
    letters = letters if letters and letters[0][0].strip()[0] == "a" else []
    ends.update(at for match in letters for at in match.span())
    if not ends:
        return (paragraph,)
    markers = {match.start() for match in letters}
    bounds = (pair for pair in pairwise([0, *sorted(ends), len(text)]) if pair[0] not in markers)
    return tuple(
        span
        for start, end in bounds
        if (span := paragraph.cut(start, end)).text and len(span.text.strip(".)")) > (1 if letters else 0)
    )


def _is_number(paragraph: Span, match: re.Match[str]) -> bool:
    return (
        match.start() < 14
        and pattern(r"(?i)\W*(?:step )?\d+[a-z]?").fullmatch(paragraph.mask, 0, match.start()) is not None
    )


def _unpunctuated_ends(paragraph: Span) -> Iterator[int]:
    """Line breaks that end a statement, as opposed to those that only wrap it."""
    mask = paragraph.mask
    for match in pattern(r"\n[ \t]*").finditer(mask):
        before, after = mask[max(0, match.start() - 24) : match.start()].rstrip(), mask[match.end() : match.end() + 24]
        if not before or before[-1] in ",，、:：" or ends_with_colon(before):
            continue
        if has_cjk(before[-1]):
            if pattern(r"(?:こと|する|ください|ます|ない)$").search(before) or pattern(r"[^\s，、]{1,10}[:：]").match(
                after
            ):
                yield match.end()
        elif (word := pattern(r"\**([A-Z][A-Za-z']+)\b").match(after)) and before.split()[-1].lower() not in NOT_VERBS:
            opener = word[1].lower()
            opens = opener in VERBS or opener in OPENERS or opener in ("if", "when", "never", "don't")
            if opens and word[1][1:].islower():
                yield match.end()


@lru_cache(maxsize=512)
def labelled(sentence: Span) -> tuple[Span, Span] | None:
    """The two sides of "Label: text", "**Label** — text" or "case → action"."""
    match = pattern(r"(?:\[[ xX]\] )?[^\w*`\ue000-\ue003]{0,4}(?:" + _LABEL + ")").match(sentence.mask)
    if not match:
        return None
    label, rest = sentence.cut(0, match.end()), sentence.cut(match.end())
    return (label, rest) if rest.text.strip("*_ ") else None


def title_of(text: str) -> str:
    """A label or heading without its markup and its closing punctuation."""
    return pattern(r"(?:[\s:：—–→-]|=>|->|\.\.\.){1,8}$").sub("", tidy(text).replace("**", "")).strip()
