"""Turns drafts into directives: their ids, their strength, and which of them repeat an earlier rule."""

from __future__ import annotations

import hashlib
import unicodedata
from collections import Counter

from extractors.directives.cues import Cue, has, pattern
from extractors.directives.cues.english import FILLERS, NEGATIVE_OPENING
from extractors.directives.draft import Draft
from extractors.directives.grammar import language_of
from extractors.directives.kinds import kind_of
from extractors.directives.model import Directive, Strength
from extractors.directives.prose import code_spans, plain


def assemble(drafts: list[Draft]) -> list[Directive]:
    directives: list[Directive] = []
    uses: Counter[str] = Counter()
    first_statements: dict[tuple[object, ...], Directive] = {}
    for draft in sorted(drafts, key=lambda draft: draft.lines[0]):
        scope, words = draft.scope, plain(draft.text)
        digest = _digest(draft.text)
        uses[digest] += 1
        strength = Strength.SOFT if _is_soft(draft, words) else Strength.REQUIRED
        rule = (*_rule(draft), strength)
        earlier = first_statements.get(rule)
        directive = Directive(
            id=digest if uses[digest] == 1 else f"{digest}-{uses[digest]}",
            kind=kind_of(draft),
            text=draft.text,
            lines=draft.lines,
            negative=draft.negative,
            strength=strength,
            condition=draft.condition,
            inherited=tuple(text for text in scope.inherited if text != draft.condition),
            headings=scope.headings,
            lead_ins=scope.lead_ins,
            paragraph=draft.paragraph,
            blocks=tuple(draft.blocks),
            items=tuple(draft.items),
            position=scope.position,
            language=language_of(words, scope.language),
            same_as=earlier.id if earlier and _repeats(draft, earlier) else None,
        )
        first_statements.setdefault(rule, directive)
        directives.append(directive)
    return directives


def _digest(text: str) -> str:
    normal = pattern(r"[\s*]+").sub("", unicodedata.normalize("NFKC", text)).casefold().rstrip(".:;!。")
    return hashlib.sha256(normal.encode(errors="replace")).hexdigest()[:6]


def _is_soft(draft: Draft, words: str) -> bool:
    if pattern(r"\b(?:must|never)\b|必须|必ず|禁止").search(words):
        return False
    # A step may be optional, and what it forbids is forbidden all the same.
    plain_ban = bool(draft.scope.position) and pattern(r"(?:do not|don't) ").match(words) is not None
    return (draft.scope.soft and not plain_ban) or has(Cue.SOFT, words)


def _rule(draft: Draft) -> tuple[object, ...]:
    """What two statements of one rule have in common, whatever their emphasis and small words."""
    words = pattern(NEGATIVE_OPENING).sub("", draft.text.replace("*", "").replace("’", "'").lower())
    content = tuple(word for word in pattern(r"\w+").findall(words) if word not in FILLERS)
    blocks = tuple(block.text for block in draft.blocks)
    return content, tuple(code_spans(draft.text)), draft.negative, draft.scope.inherited, blocks, tuple(draft.items)


def _repeats(draft: Draft, earlier: Directive) -> bool:
    """The same order at two steps of a procedure is two obligations; so is "Run it" in two places."""
    if pattern(r"\b(?:it|them|this|that|these|those)\b").search(plain(draft.text)):
        return False
    if draft.negative:
        return True
    if draft.scope.position and earlier.position:
        return False
    recap = any(has(Cue.RECAP, plain(title)) or has(Cue.RULES, plain(title)) for title in draft.scope.headings[-1:])
    return recap or (len(draft.text) > 24 and not draft.scope.lead_ins)
