"""The matcher for templates: does a reply or a document carry the template's fixed parts?"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from extractors.events import CallKind
from extractors.lazy import lazy_pattern
from judges.checks.commands.likeness import Fit
from judges.checks.cues import cue, is_foreign
from judges.checks.language import Fits, Wrote
from judges.checks.matchers.record import Record
from judges.checks.matchers.ruling import Hit, Ruling, State
from judges.checks.matchers.selection import select
from judges.checks.matchers.speech import posts
from judges.checks.patterns import has_phrase, is_cjk, lower, needed_words, path_glob, spaced, words

# Each branch opens with one fixed character, which lets `re` skip quickly over the rest of the text.
_STRUCTURE = lazy_pattern(
    r"\n[ \t>]*(?:#{1,6} [^\n]*|\|[^\n]*|(?:[-*] |\d+\. )?(?:\*\*[^*\n]{1,80}\*\*|[^\n:：]{1,48}[:：])|[A-Z ]{4,60}$)"
    r"|\"[\w-]{1,60}\" ?:|\*\*[^*\n]{1,60}\*\*",
    re.MULTILINE,
)
_MOSTLY = 0.75
_MOST_LEFT_OUT = 2
_HARDLY = 0.25


def fits(check: Fits, record: Record) -> Ruling:
    if check.path not in record.texts:
        record.texts[check.path] = list(_candidates(check, record))
    candidates = record.texts[check.path]
    heads, labels, needs = _wording(check.marks)
    best: Hit | None = None
    present: list[str] = []
    loosely = 0
    for hit in candidates:
        if len(present) == len(check.marks):
            break
        text = hit.text or ""
        lowered = lower(text)
        holds = lowered.__contains__
        if sum(map(holds, heads)) <= max(len(present) - 1, len(heads) * _HARDLY):
            continue
        if sum(all(map(holds, needed)) for needed in needs) <= len(present):
            continue
        if (structure := record.structures.get(text)) is None:
            structure = record.structures[text] = spaced(" § ".join(_STRUCTURE.findall("\n" + text)))
        marks = [
            mark for mark in check.marks if labels[mark] in structure or (mark.count(" ") and has_phrase(mark, text))
        ]
        loosely = max(loosely, sum(mark.lower() in lowered or mark in marks for mark in check.marks))
        if len(marks) > len(present):
            best, present = hit, marks
    absent = [mark for mark in check.marks if mark not in present]
    share = len(present) / len(check.marks)
    if best is not None and (not absent or (share >= _MOSTLY and len(absent) <= _MOST_LEFT_OUT and not check.exact)):
        if best.fit is Fit.COUSIN and any(hit.fit is not Fit.COUSIN and hit.text for hit in candidates):
            return Ruling(State.OPEN, "The template was filled in, but in a file of another name.", [best])
        note = f" It leaves out {_listed(absent)}." if absent else ""
        return Ruling(State.KEPT, f"It has the template's {_listed(present)}.{note}", [best], [best])
    return _misfit(check, record, candidates, best, absent, loosely)


@lru_cache(maxsize=1024)
def _wording(marks: tuple[str, ...]) -> tuple[list[str], dict[str, str], list[tuple[str, ...]]]:
    """For each mark: its first word, its words as a label, and the words without which a text cannot hold it."""
    return (
        [words(mark)[0] if words(mark) else mark for mark in marks],
        {mark: spaced(mark) for mark in marks},
        list(map(needed_words, marks)),
    )


def _misfit(
    check: Fits, record: Record, candidates: list[Hit], best: Hit | None, absent: list[str], loosely: int
) -> Ruling:
    count = len(check.marks)
    cjk = any(map(is_cjk, check.marks))
    translated = any(is_cjk(hit.text or "") != cjk or is_foreign((hit.text or "")[:600]) for hit in candidates[-3:])
    if translated and check.names:
        translated = any(name in (hit.text or "") for hit in candidates for name in check.names)
    if best is not None and check.exact and count - len(absent) >= count / 2 and loosely < count and not translated:
        if _may_be_settled(absent, best, candidates, record):
            return Ruling(State.OPEN, f"It lacks {_listed(absent)}, unless that was added, reworded or waived.", [best])
        return Ruling(State.BROKEN, f"It follows the template but lacks {_listed(absent)}.", [best], guess=True)
    if _may_be_its_table(check, record):
        return Ruling(State.OPEN, "The agent had nothing to report, or gave a table with other headings.")
    if any(cue("wants-no-report", sentence) for sentence in record.reservations):
        return Ruling(State.OPEN, "The template was not used, and the user may have waived it.")
    too_few = count < 3 and not (check.exact and count > 1 and not any(_holds_any(check, hit) for hit in candidates))
    if loosely > count * _HARDLY or too_few or translated or record.activation.session.gaps or record.unrecorded:
        return Ruling(
            State.OPEN, f"Nothing has all the template's parts; missing: {_listed(absent)}.", [best] if best else []
        )
    reason = f"Nothing that the agent wrote has the template's {_listed(absent)}"
    documents = [hit for hit in candidates if hit.path.endswith(".md") and hit.note is None]
    if check.where == "document":
        documents = [hit for hit in documents if check.path != "*" or (check.named and check.named in hit.path.lower())]
        if documents:
            return Ruling(State.MISSING, reason, documents[-1:], due=True, guess=True)
        return Ruling(State.MISSING, reason, firm=check.path != "*" and not candidates)
    return Ruling(State.MISSING, reason, guess=True, firm=check.where == "reply")


def _may_be_settled(absent: list[str], best: Hit, candidates: list[Hit], record: Record) -> bool:
    """Each missing part has a heading much like it there or in a later edit, or is one that the user spoke against."""
    texts = (hit.text or "" for hit in candidates if hit is best or (best.path and hit.path == best.path))
    headings = (line for text in texts for line in text.split("\n") if line.startswith(("#", "**")))
    if any(cue("says-none", line) for line in (best.text or "").split("\n")):
        return True  # The parts of an entry go with the entries.
    found = lower(" ".join((*headings, *record.reservations)))
    return all(word[:5] in found for mark in absent for word in words(mark))


def _holds_any(check: Fits, hit: Hit) -> bool:
    return any(head[:5] in lower(hit.text or "") for head in _wording(check.marks)[0])


def _may_be_its_table(check: Fits, record: Record) -> bool:
    last = record.turn_ends[-1].text if record.turn_ends and check.where != "document" else ""
    rulers = (line for line in last.split("\n") if line.startswith("|") and not line.strip("|-: "))
    is_as_wide = any(line.strip(" |").count("|") + 1 == len(check.marks) for line in rulers)
    return is_as_wide or cue("finds-nothing", last[:80]) is not None


def _candidates(check: Fits, record: Record) -> Iterator[Hit]:
    if check.path == "*":
        for step, text in posts(record):
            yield Hit(step, text, text)
        for step, call in record.calls:
            if call.kind in (CallKind.ASK, CallKind.SUBAGENT, CallKind.MCP):
                text = "\n".join(value if isinstance(value, str) else repr(value) for value in call.input.values())
                yield Hit(step, text, text)
    if check.path != "*":
        written = select(Wrote(check.path), record)
        # A draft that was written over is not the document.
        final = {hit.path: hit.order for hit in written.exact if hit.note is None and hit.text is not None}
        yield from (hit for hit in written.exact if hit.order >= final.get(hit.path, hit.order))
        # A file like it may have been moved over it since, or be the one that a pattern stands for.
        last = min(final.values(), default=(0, 0)) if "*" not in path_glob(check.path) else (0, 0)
        yield from (hit for hit in written.near if hit.fit is not Fit.COUSIN or hit.order > last)
        return
    for step, call in record.calls:
        if call.kind in (CallKind.WRITE, CallKind.EDIT) or (call.kind is CallKind.SHELL and "<<" in call.target):
            for effect in call.effects:
                if effect.text and not effect.path.endswith((".py", ".ts", ".tsx", ".js", ".go", ".rs")):
                    yield Hit(
                        step,
                        f"{call.tool} {effect.path}",
                        effect.text,
                        effect.path,
                        note=None if effect.whole else "edit",
                    )
    yield from _drafts(record)
    for step in record.replies:
        yield Hit(step, step.text, step.text)


def _drafts(record: Record) -> Iterator[Hit]:
    """Documents that the agent drafted before the load and has edited since, each as of its last edit."""
    edits = {
        effect.path: step
        for step, call in record.may_write
        if call.kind is not CallKind.SHELL
        for effect in call.effects
        if effect.path.endswith(".md") and not effect.whole
    }
    for path, step in edits.items():
        changes = [effect for _, call in record.earlier.may_write for effect in call.effects if effect.path == path]
        if changes and changes[-1].whole and changes[-1].text:
            yield Hit(step, f"edited {path}", changes[-1].text, path)


def _listed(marks: list[str]) -> str:
    return ", ".join(f"“{mark}”" for mark in marks[:5]) + (f" and {len(marks) - 5} more" if len(marks) > 5 else "")
