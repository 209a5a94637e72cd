"""Templates for replies and documents, reduced to the fixed parts that any filled-in copy must have."""

from __future__ import annotations

import re

from extractors.directives.model import CodeBlock, Kind
from extractors.lazy import lazy_pattern
from judges.checks.compiler.actions import paths_in
from judges.checks.compiler.context import SHELLS, Context
from judges.checks.compiler.cues import cue
from judges.checks.compiler.spans import is_command, is_path
from judges.checks.compiler.wording import Wording
from judges.checks.language import Asked, Check, Did, Every, Fits, Open, Wrote, all_of, any_of, lenient
from judges.checks.patterns import PLACEHOLDER, escape, words

_PROSE = frozenset({"", "text", "txt", "markdown", "md", "plaintext", "plain", "json", "yaml", "yml"})
_SHORT = 10
_HEADING = lazy_pattern(r"#{1,6} +(.+)")
_LABEL = lazy_pattern(r"(?:[-*>] +|\d+\. +)*(?:\*\*([^*]{2,40}?)[:：]?\*\*|([^\W\d][\w /-]{1,30})[:：](?: |$))")
_KEY = lazy_pattern(r'^ {0,4}"([\w-]+)" *:', re.MULTILINE)
_IDENTIFIER = lazy_pattern(r"\b[a-z]{2,40}[:_][a-z][a-z_-]{2,60}\b")
_VARIABLE = lazy_pattern(PLACEHOLDER.pattern + r"|\[[^\[\]]{0,120}\]|\([^()]{0,80}\)|\b[NX]\b|\d+|YYYY-MM-DD")


def template_check(wording: Wording, context: Context) -> Check | None:
    directive = wording.directive
    if directive.negative or not (directive.kind is Kind.OUTPUT or cue("template", wording.main)):
        return None
    blocks = [block for block in directive.blocks if block.language.lower() in _PROSE - SHELLS and not block.bad]
    if blocks and all(is_path(line) for block in blocks for line in block.text.split()):
        return None  # A list of files, which completes the sentence.
    variants = [marks for marks in map(_marks, blocks) if len(marks) > 1]
    if not blocks:
        labels = marks_in([item.replace("`", "") for item in directive.items])
        commands = (span for item in directive.items for span in wording.spans(wording.mask(item)) if " " in span)
        orders_runs = cue("runs-outright", wording.main) and any(
            is_command(each, context.programs) for each in commands
        )
        variants = [labels] if len(labels) > 2 and not orders_runs else []
    if not variants:
        return _required_text(wording, context)
    if {"question", "options"} <= set(variants[0]):
        return lenient(all_of([Did(Asked()), Open()]))  # These are the fields of the question tool.
    paths = [
        path
        for path in paths_in(wording.main, wording)
        if cue("writes", wording.clauses[0].text if wording.clauses else "")
    ]
    exact = cue("exact", wording.main) is not None
    checks: list[Check] = []
    for marks in variants:
        if paths or (cue("document", wording.main) and not cue("reply", wording.main)):
            noun = cue("document-noun", wording.main)
            names = _names(blocks[0]) if exact and len(blocks) == 1 else ()
            checks.append(
                Fits(marks, "document", paths[0] if paths else "*", exact, noun[0].lower() if noun else "", names)
            )
        else:
            told = (
                cue("reply", wording.main) and not paths_in(wording.main, wording) and not cue("document", wording.main)
            )
            checks.append(Fits(marks, "reply" if told else "anywhere", exact=exact))
    plain = not any(marks_in(block.text.split("\n"))[1:] or block.language == "json" for block in blocks)
    # Under a bare "Output" or "Response", data is what a script or a tool gives back.
    returned = not any(
        cue("opens-with-verb", clause.text) and " " in clause.text for clause in wording.clauses
    ) and any(block.language.lower() in ("json", "yaml", "yml") or block.text.startswith("---") for block in blocks)
    section = (each for each in context.directives if each.headings == directive.headings and each is not directive)
    returned = returned or (
        cue("bare-output", wording.main) is not None
        and any(block.language in SHELLS for each in section for block in each.blocks)
    )
    sample = (
        plain or (returned and not exact) or any(block.example for block in blocks) or cue("for-subagent", wording.main)
    )
    return lenient(any_of(checks)) if sample else any_of(checks)


def marks_in(lines: list[str]) -> tuple[str, ...]:
    """Headings, labels and column names, without the parts that vary."""
    marks: list[str] = []
    for index, line in enumerate(lines):
        line = line.strip()
        ruled = re.fullmatch(r"[|\s:-]+", "".join(lines[index + 1 : index + 2]))
        if "(" in line and cue("optional-part", line):
            continue
        if line.startswith("|") and (ruled or len(lines) == 1):
            marks += line.strip("|").split("|")
        elif match := _HEADING.fullmatch(line):
            marks.append(re.sub(r"(?<=\w)[:：] .*", "", match[1]))
        elif match := _LABEL.match(line):
            marks.append(match[1] or match[2])
    pieces = (max(_VARIABLE.split(mark), key=lambda piece: len(piece.strip())) for mark in marks)
    fixed = (piece.strip(" *_:：#—-`") for piece in pieces)
    # A path or a user's handle is sample content.
    named = (mark for mark in fixed if len(mark) > 1 and mark[0] != "@" and not ("/" in mark and is_path(mark)))
    return tuple(dict.fromkeys(mark for mark in named if 0 < len(words(mark)) < 12 and not cue("sample-title", mark)))


def _names(block: CodeBlock) -> tuple[str, ...]:
    return tuple(dict.fromkeys(_IDENTIFIER.findall(_VARIABLE.sub(" ", block.text))))[:4]


def _marks(block: CodeBlock) -> tuple[str, ...]:
    if block.language.lower() == "json":
        return tuple(dict.fromkeys(_KEY.findall(block.text)))
    # Code inside a template is sample content.
    outside = re.split(r"(?m)^[ \t]*+```.*$", block.text)[::2]
    lines = [line for line in "\n".join(outside).split("\n") if line.strip()]
    marks = marks_in(lines)
    if len(marks) > 1 or len(lines) > _SHORT or block.language.lower() in ("yaml", "yml"):
        return marks
    # A short template of plain sentences is known by the words that open its lines.
    openings = (re.split(r"[.,:;?]", _VARIABLE.split(line.strip(" -*0123456789."))[0])[0].strip() for line in lines)
    return tuple(dict.fromkeys((*marks, *(text for text in openings if 1 < len(words(text)) < 12))))


def _required_text(wording: Wording, context: Context) -> Check | None:
    """ "Every migration must have a `-- down` section", where the skill says which folder holds them."""
    subject = re.match(r"(?i)(?:every|each|all) (?:new )?(\w+)(?: files?)? ", wording.main)
    match = cue("must-contain", wording.main)
    folder = context.folder_of(subject[1]) if subject and match else None
    if folder is None or match is None:
        return None
    text = wording.spans(match[1])[0]
    pattern = "(?i)" + ".+".join(escape(piece).replace(" ", r"\s*") for piece in PLACEHOLDER.split(text))
    return Every(Wrote(folder), has=pattern, means=f"holds `{text}`")
