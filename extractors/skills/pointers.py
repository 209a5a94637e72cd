"""What a text says where it points to a side file: how plainly it sends the agent there, and for which work."""

from __future__ import annotations

import re
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from extractors.lazy import lazy_pattern
from extractors.skills.cues import cue
from extractors.skills.mentions import Mention
from extractors.skills.surroundings import Block, block_at, blocks_of, sentences_of

CONDITIONAL = "The skill points to this file only for some cases, and this may not be one of them."
SECTION = "The skill points to only one part of this file."
OVERRIDDEN = "The skill makes exceptions to this file."
LIMITED = "Elsewhere the skill seems to limit this file, perhaps to some of its parts."
LISTED = "The skill names this file without telling the agent to follow it."
BRIEF = "This file is a brief for a subagent, and may not bind the agent that read it."
CRITERIA = "This file holds criteria to judge something by, which may not bind the agent's own work."

# These stand for the file and for other code, whose own words must not be taken for cues.
_FILE, _CODE = "§", "¤"
_LINK = lazy_pattern(r"\[([^\[\]]{0,200})\]\(([^()]{0,300})\)")
_SPAN = lazy_pattern(r"`[^`]*`|[A-Za-z0-9_./~${}<>-]{1,300}+(?:#[\w-]+)?")
_LABEL = lazy_pattern(r"[:：→]|[—–]| -+>? ")
_NOT_LETTERS = lazy_pattern(r"[\W_]")
_LETTER = lazy_pattern(r"[^\W\d_]")


class Pointer(Struct, frozen=True):
    doubt: str = ""
    """Why the file may not bind this work."""
    guess: bool = False
    """It is only likely that the file binds the whole of the work."""
    procedure: bool = False
    """The agent is to follow the file as its procedure."""
    delegated: bool = False
    """The file is meant for subagents."""
    guidance: bool = False
    """It is called rules or instructions, wherever it is kept."""
    part: int = 0
    """The first line of the one step or section that the file belongs to, if any."""
    first: bool = False
    last: bool = False
    """No step comes before that one, or after it."""


@lru_cache(maxsize=1024)
def pointer_to(body: str, mentions: tuple[Mention, ...]) -> Pointer:
    """The plainest of a text's pointers to one file, unless another takes it back."""
    pointers = [_pointer(blocks_of(body), mention) for mention in mentions]
    best = min(pointers, key=lambda each: (each.doubt == LISTED, bool(each.doubt or each.part), each.guess))
    heeded = (CRITERIA, OVERRIDDEN, CONDITIONAL) if best.guess else (CRITERIA, OVERRIDDEN)
    doubt = next((each.doubt for each in pointers if each.doubt in heeded), best.doubt)
    delegated, guidance = any(each.delegated for each in pointers), any(each.guidance for each in pointers)
    return replace(best, doubt=doubt, delegated=delegated, guidance=guidance)


def led_on(outer: Pointer, inner: Pointer) -> Pointer:
    """A file that another one leads to inherits that one's limits."""
    return replace(
        inner,
        doubt=inner.doubt if inner.doubt == CRITERIA else outer.doubt or inner.doubt,
        guess=outer.guess or inner.guess,
        procedure=outer.procedure and inner.procedure,
        delegated=outer.delegated or inner.delegated,
        # The lines of two texts cannot be compared, so a step of the inner one counts as the earliest.
        part=outer.part or min(inner.part, 1),
        first=all(each.first or not each.part for each in (outer, inner)),
        last=all(each.last or not each.part for each in (outer, inner)),
    )


def _pointer(blocks: list[Block], mention: Mention) -> Pointer:
    block = block_at(blocks, mention.line)
    sentences = sentences_of(_masked(block.text, mention.written))
    index = next((index for index, each in enumerate(sentences) if _FILE in each), None)
    if index is None:
        return Pointer(LISTED)
    lead_ins = [_masked(each.text, _FILE) for each in block.above if each.kind != "heading"]
    headings = [each.text for each in block.above if each.kind == "heading"]
    sentence, following = sentences[index], " ".join(sentences[index + 1 :])
    is_entry = block.kind != "paragraph" and bool(lead_ins) and not _verb(sentence)
    order = f"{sentences_of(lead_ins[0])[-1].rstrip(':： ')} {sentence}" if is_entry else sentence
    said = Pointer(
        delegated=bool(cue("delegates").search(" ".join((*sentences[max(index - 1, 0) : index], order)))),
        guidance=bool(cue("guidance").search(f"{order} {_NOT_LETTERS.sub(' ', mention.path)}")),
    )
    if cue("criteria").search(order):
        return replace(said, doubt=CRITERIA)
    if cue("overrides").search(" ".join((order, *sentences[index + 1 : index + 4]))):
        return replace(said, doubt=OVERRIDDEN)
    if f"{_FILE}#" in sentence or cue("section").search(order):
        return replace(said, doubt=SECTION)
    context = " . ".join((*headings, *lead_ins, *sentences[:index], sentence))
    is_choice = block.kind == "row" or bool(re.search(r"[<{$]", mention.written) and "*" in mention.path)
    is_choice |= bool(cue("language").search(f"{order} {mention.path}"))
    is_choice |= bool(cue("choice").search(" . ".join((*lead_ins, sentence.partition(_FILE)[0]))))
    is_choice |= index > 0 and sentences[index - 1].endswith(("?", "？"))
    if is_choice or cue("condition").search(context) or cue("restricts").search(following[:80]):
        return replace(said, doubt=CONDITIONAL)
    if not (verb := _verb(order)) or block.kind == "code":
        return replace(said, doubt=LISTED)
    return _sent(said, order, verb, following, block, blocks)


def _masked(text: str, written: str) -> str:
    def mask(match: re.Match[str]) -> str:
        code = match[0]
        before, found, after = code.partition(written)
        if found and not before[-1:].isalnum() and not after[:1].isalnum():
            return _FILE + "#" * (f"{written}#" in code) + "." * code.endswith(".")
        return _CODE + "." * code.endswith(".") if code.startswith("`") or "/" in code or ".md" in code else code

    plain = _LINK.sub(lambda link: f"`{link[1].replace('`', '')} {link[2]}`", text.replace(_FILE, "section "))
    return _SPAN.sub(mask, plain).replace("*", "").strip()


def _verb(sentence: str) -> re.Match[str] | None:
    """The word that sends the agent to the file. English has it before the file, and Japanese after."""
    verbs = (*cue("obeys").finditer(sentence), *cue("reads").finditer(sentence), *cue("consult").finditer(sentence))
    place = sentence.find(_FILE)
    fitting = (verb for verb in verbs if verb.start() < place or not verb[0].isascii())
    return min(fitting, key=lambda verb: verb.start(), default=None)


def _sent(said: Pointer, order: str, verb: re.Match[str], following: str, block: Block, blocks: list[Block]) -> Pointer:
    """A sentence that does send the agent to the file may still limit it by what stands around its verb."""
    lead, after = order[: min(verb.start(), order.find(_FILE))], order.partition(_FILE)[2]
    purpose = cue("purpose").search(after)
    is_labelled = bool(_LABEL.search(lead) and _has_words(_LABEL.split(lead)[0])) and not block.numbered
    is_narrow = purpose and not cue("generality").search(after[purpose.end() :][:60])
    if cue("opens_case").match(lead) or ((is_labelled or is_narrow) and not said.delegated):
        return replace(said, doubt=CONDITIONAL)
    if not said.delegated and (doubt := _qualified(order[verb.end() : order.find(_FILE)], after)):
        return replace(said, doubt=doubt)
    obeys = bool(cue("obeys").search(order) or cue("obeys").match(following))
    is_task = _has_words(lead) and not cue("timing").match(lead)
    is_timed = bool(cue("timing").search(cue("filler").sub("", order)))
    in_sequence = bool(cue("sequel").search(f"{after} {following}"))
    names_steps = bool(cue("procedure").search(order))
    is_firm = obeys or bool(cue("reads").search(order) and (names_steps or not (purpose or following)))
    said = replace(
        said,
        guess=not is_firm or is_timed or (block.kind == "item" and bool(_LABEL.search(after))),
        procedure=(obeys and not said.guidance) or (is_firm and names_steps),
    )
    # A step that only has the file read prepares for the steps after it.
    prepares = not (obeys or is_task or following or purpose)
    if part := _part(block, blocks, prepares):
        steps = [each.line for each in blocks if each.numbered]
        first, last = (part.numbered and part.line == edge for edge in (steps[:1] + steps[-1:] or (0, 0)))
        return said if first and last else replace(said, part=part.line, first=first, last=last)
    if (is_task and not said.delegated) or (obeys and in_sequence):
        return replace(said, part=block.line)
    return said


def _qualified(between: str, after: str) -> str:
    """Limits are worded in too many ways to list, so any word that is not known to be harmless counts as one."""
    ends = (
        _LABEL.search(after),
        cue("purpose").search(after),
        cue("timing").search(after),
        cue("sequel").search(after),
    )
    clause = after[: min((end.start() for end in ends if end), default=len(after))]
    for text, doubt in ((between, SECTION), (clause, CONDITIONAL)):
        rest = text
        for name in ("obeys", "reads", "consult", "filler", "guidance", "procedure", "entire", "generality"):
            rest = cue(name).sub(" ", rest)
        if _LETTER.search(rest):
            return doubt
    return ""


def _has_words(lead: str) -> bool:
    return bool(_LETTER.search(cue("filler").sub("", lead)))


def _part(block: Block, blocks: list[Block], prepares: bool) -> Block | None:
    """The step or section that a pointer stands in, unless that covers all the work."""
    for each in (block, *block.above):
        if each.kind != "heading":
            is_own = each is block or bool(cue("reads").match(each.text.lstrip("*")))
            if each.numbered and not (prepares and is_own):
                return each
        elif not _covers_all(each, blocks):
            return each
    return None


def _covers_all(heading: Block, blocks: list[Block]) -> bool:
    if cue("whole_work").fullmatch(cue("numbered").sub("", heading.text, 1).strip(" :：.-—")):
        return True
    return heading.depth == 1 and sum(each.kind == "heading" and each.depth == 1 for each in blocks) == 1
