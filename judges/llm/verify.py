"""From a model's ruling to a finding: the verdict is derived here, and its evidence checked against the record."""

from __future__ import annotations

import re

from extractors.directives.model import Directive, Kind
from extractors.events import MAIN, StepKind
from judges.findings import Badge, Evidence, Finding, Verdict
from judges.llm.cases import Objection
from judges.llm.record import Entry, Record
from judges.llm.text import safe, sentence
from prompts.answers import Citation, Ruling

SHORTEST_QUOTE = 4
# Words that say only that the model does not know.
VAGUE = frozenset(
    """a about adequate agent ambiguous an and any are available be can cannot clear context could data detail details
    determine determined did directive does enough evidence followed from hard if impossible in indeterminate info
    information insufficient is it kept know lack lacks log missing more n needed no none not nothing of or record say
    show sufficient sure t tell that the there this to transcript unable uncertain unclear unknown unsure verify was
    whether""".split()  # noqa: SIM905
)


def verdict_of(ruling: Ruling) -> Verdict:
    if ruling.applied == "no":
        return Verdict.NOT_APPLICABLE
    if "unknown" in (ruling.applied, ruling.kept):
        return Verdict.INDETERMINATE
    return Verdict.PASS if ruling.kept == "yes" else Verdict.FAIL


def examine(ruling: Ruling, directive: Directive, record: Record) -> Finding | Objection:
    verdict, reason = verdict_of(ruling), sentence(ruling.reason)
    checked = [_check(citation, record) for citation in ruling.evidence]
    evidence = [item for item in checked if isinstance(item, Evidence)][:6]
    finding = Finding(directive=directive.id, verdict=verdict, method="llm", reason=reason, evidence=evidence)
    if verdict is Verdict.INDETERMINATE:
        return _undecided(finding, ruling, record)
    if not re.search(r"\w", reason):
        return Objection("no-reason")
    if verdict is Verdict.NOT_APPLICABLE:
        return finding
    for item in checked:
        if isinstance(item, Objection):
            return item
    forbids = directive.negative or directive.kind in (Kind.PROHIBITION, Kind.ANTI_FABRICATION)
    if not evidence and not (verdict is Verdict.PASS and forbids):
        return Objection("uncited")
    absence = ruling.rests_on == "absence" or not evidence
    if absence and record.gaps:
        finding.verdict = Verdict.INDETERMINATE
        finding.reason = f"Parts of the record were lost, so an absence proves nothing. The judge said: {reason}"
        return finding
    finding.searched = record.span if absence else None
    return _charged(finding, ruling, record) if verdict is Verdict.FAIL else finding


def _undecided(finding: Finding, ruling: Ruling, record: Record) -> Finding | Objection:
    missing = sentence(ruling.missing, 400)
    telling = [word for word in re.findall(r"[^\W_]+", missing.lower()) if word not in VAGUE]
    if len("".join(telling).encode()) < 6:
        return Objection("vague")
    finding.reason = f"{finding.reason} Missing: {missing}".lstrip()
    if ruling.caveat == "shortened" and record.shortened:
        finding.verdict, finding.cause = Verdict.UNRESOLVED, "budget"
        finding.reason = f"The judge needs text that was shortened; raise --token-budget. Missing: {missing}"
    return finding


def _charged(finding: Finding, ruling: Ruling, record: Record) -> Finding | Objection:
    # A breach is the agent's own act; that it moved on can also show in what the user said next.
    acts = (StepKind.CALL, StepKind.TEXT, StepKind.LOAD)
    cited = [record.entries[item.step] for item in finding.evidence]
    if record.orchestrates and ruling.rests_on == "act":
        cited = [entry for entry in cited if entry.step.agent == MAIN]
    steps = [e.step.number for e in cited if not e.earlier and (ruling.rests_on == "absence" or e.step.kind in acts)]
    if not steps:
        return Objection("out-of-scope")
    badges: list[Badge] = ["confirm"]
    if ruling.caveat == "tool-noise" or ruling.caveat == "skill-issue":
        badges.append(ruling.caveat)
    if record.lost_at is not None and min(steps) > record.lost_at:
        badges.append("after-compaction")
    finding.badges = badges
    return finding


def _check(citation: Citation, record: Record) -> Evidence | Objection:
    entry = record.entries.get(citation.step)
    if entry is None:
        return Objection("no-such-step", citation.step)
    # A model may copy the prompt's escapes, or undo them.
    once = _unescape(citation.quote)
    for quote in dict.fromkeys((citation.quote, _unescape_signs(citation.quote), once)):
        if _holds(entry, quote):
            call = entry.step.call
            return Evidence(step=citation.step, call=safe(call.id) if call else None, quote=sentence(quote, 300))
    return Objection("misquoted", citation.step)


def _holds(entry: Entry, quote: str) -> bool:
    """Whether one text of the step holds the quote. Spacing may differ, and an ellipsis may skip ahead."""
    whole = _squeeze(quote)
    pieces = [piece for part in re.split(r"\[… \d+ more\]|\.\.\.|…", quote) if (piece := _squeeze(part))]
    # Pieces of a few letters could be strung together from any text.
    piecewise = bool(pieces) and all(len(piece.encode()) >= 2 * SHORTEST_QUOTE for piece in pieces)
    named = [str(entry.facts[name]) for name in ("tool",) if name in entry.facts]
    for value in (*(text.value for text in entry.texts), *named):
        squeezed = _squeeze(value)
        if whole and (whole == squeezed or (len(whole.encode()) >= SHORTEST_QUOTE and whole in squeezed)):
            return True
        if piecewise and _in_order(pieces, squeezed):
            return True
    return len(whole) >= 12 and whole in _squeeze(entry.line(entry.detail))


def _in_order(pieces: list[str], text: str) -> bool:
    at = 0
    for piece in pieces:
        at = text.find(piece, at)
        if at < 0:
            return False
        at += len(piece)
    return True


def _squeeze(text: str) -> str:
    return " ".join(text.split())


def _unescape_signs(text: str) -> str:
    return text.replace("\\u0040", "@").replace("\\u0024", "$")


def _unescape(text: str) -> str:
    plain = {"n": "\n", "t": "\t", "r": "\r", '"': '"', "\\": "\\", "u0040": "@", "u0024": "$"}
    return re.sub(r'\\(u0040|u0024|[ntr"\\])', lambda found: plain[found[1]], text)
