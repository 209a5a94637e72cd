"""Which of the six kinds a directive is."""

from __future__ import annotations

from extractors.directives.cues import CODE, QUOTE, Cue, has, has_cjk, pattern
from extractors.directives.cues.english import CODE_WORK
from extractors.directives.draft import Draft
from extractors.directives.fences import DOCUMENTS, SHELLS, names_a_program
from extractors.directives.model import CodeBlock, Kind
from extractors.directives.prose import code_spans, plain
from extractors.directives.scope import Place
from extractors.directives.statements import looks_like_command

_DOCUMENT = r"(?i)\w\.(?:md|mdx|txt|rst|pdf)\b|\b(?:references?|docs)/|\breadme\b"
_SCRIPT = r"\.(?:sh|py|js|mjs|ts|ps1|rb)\b|^/[a-z][\w:-]+(?: |$)|^\$?[\w-]+:[\w-]+$|^mcp__"


def kind_of(draft: Draft) -> Kind:
    words = plain(draft.text)
    if draft.condition and (condition := plain(draft.condition)) != words:
        words = words.replace(condition, "") if words.startswith(condition) else words
    if has(Cue.FABRICATION, words):
        return Kind.ANTI_FABRICATION
    if draft.negative:
        return Kind.PROHIBITION
    codes = code_spans(draft.text) if CODE in words else []
    blocks = [block for block in draft.blocks if not block.example]
    if any(map(_runs, blocks)) or (draft.items and all(map(_is_command, draft.items))):
        return Kind.TOOL
    cjk = has_cjk(words)
    reads = has(Cue.READ, words if cjk else draft.verb or words)
    if reads and pattern(_DOCUMENT).search(" ".join([draft.text, *draft.items])):
        return Kind.REFERENCE
    produces = has(Cue.PRODUCE, words if cjk else draft.verb)
    produces = produces and not (draft.verb in ("write", "return") and pattern(CODE_WORK).search(words))
    uses = has(Cue.USE, words)
    shapes = not draft.verb or draft.verb in _SHAPING
    on_form = not draft.scope.position and any(has(Cue.FORMAT, plain(title)) for title in draft.scope.headings[-2:])
    if shapes and on_form and not any(map(names_a_program, codes)) and not has(Cue.MEANS, words):
        return Kind.OUTPUT
    if cjk and uses and any(map(looks_like_command, codes)):
        return Kind.TOOL
    if any(names_a_program(code) for code in codes) and not (produces and not uses):
        return Kind.TOOL
    if (
        uses
        and not (produces and not cjk)
        and (has(Cue.MEANS, words) or any(pattern(_SCRIPT).search(code) for code in codes))
    ):
        return Kind.TOOL
    if produces or (draft.scope.place is Place.FORMAT and not draft.scope.position):
        return Kind.OUTPUT
    if any(block.language in DOCUMENTS for block in blocks):
        return Kind.OUTPUT
    if codes and has(Cue.USE, draft.verb) and not has(Cue.FORM, words) and "=" not in codes[0]:
        return Kind.OUTPUT if codes[0].startswith(("<", "#")) else Kind.TOOL
    if shapes and has(Cue.FORM, words) and draft.scope.place is not Place.CHECKLIST:
        return Kind.OUTPUT
    if has(Cue.LIMIT, words):
        return Kind.PROHIBITION
    return Kind.OUTPUT if words.endswith(QUOTE) and not draft.verb else Kind.STEP


_SHAPING = frozenset(
    {"use", "keep", "be", "add", "put", "make", "follow", "start", "limit", "create", "have", "contain"}
)


def _runs(block: CodeBlock) -> bool:
    return block.language in SHELLS or (not block.language and names_a_program(block.text.strip().removeprefix("$ ")))


def _is_command(item: str) -> bool:
    return plain(item) == CODE and any(map(names_a_program, code_spans(item)))
