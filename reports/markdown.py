"""GitHub-flavoured Markdown, short enough for a comment on a pull request."""

from __future__ import annotations

import re
from collections.abc import Iterable

from judges.findings import Verdict
from reports.explanation import file_lines, full_name, one_line, rulings
from reports.models import Report
from reports.rates import Case, DirectiveRates, SkillRates, Summary, Tally, column_of, summarize
from reports.remedies import remedies

# GitHub refuses a comment of more than 65,536 characters.
_FAILURES_LENGTH = 30_000
_LIST_LENGTH = 6_000
_TEXT_LENGTH = 400
_CASES_SHOWN = 3

_COUNTS = {
    "failed": "FAIL",
    "passed": "PASS",
    "prompted": "done only when prompted",
    "not_applicable": "N/A",
    "indeterminate": "INDETERMINATE",
    "unresolved": "UNRESOLVED",
    "waived": "waived",
    "dismissed": "dismissed",
}
_CODE_SPAN = re.compile(r"`([^`]+)`")
_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#!$]")
# GitHub makes links of addresses, @names and issue numbers, however they are escaped.
_AUTOLINKED = re.compile(r"://|www\.|@|#\d|GH-\d", re.IGNORECASE)


def render(report: Report) -> str:
    summary = summarize(report)
    many = len(report.sessions) > 1
    blocks = [
        *_headline(summary, len(report.sessions)),
        *_section("Gates", (f"- **{each.status}** {_code(each.gate)}: {_text(each.reason)}" for each in report.gates)),
        *_skill_table(summary, many),
        *_section("Failures", (_failure(*pair, many) for pair in summary.ranked), _FAILURES_LENGTH),
        *_section("Set aside", _set_aside(summary)),
        *_section("Notes", _notes(report, summary)),
    ]
    return "\n\n".join(blocks) + "\n"


def _code(text: str) -> str:
    text = one_line(text)[:_TEXT_LENGTH]
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    return f"{fence} {text} {fence}" if "`" in text else f"`{text or ' '}`"


def _text(text: str) -> str:
    """One line in which only code spans keep their meaning."""
    line = one_line(text)
    line = line if len(line) <= _TEXT_LENGTH else f"{line[:_TEXT_LENGTH]}…"
    pieces: list[tuple[bool, str]] = []
    for index, part in enumerate(_CODE_SPAN.split(line)):
        words = [part] if index % 2 else re.split("( )", part.replace("**", ""))
        for word in filter(None, words):
            is_code = bool(index % 2 or _AUTOLINKED.search(word))
            if is_code and pieces and pieces[-1][0]:
                # Two spans side by side would run their backticks together.
                word = pieces.pop()[1] + word
            pieces.append((is_code, word))
    return "".join(_code(word) if is_code else _escaped(word) for is_code, word in pieces)


def _escaped(word: str) -> str:
    # An escaped backtick beside a code span would still lengthen its fence.
    return _MARKUP.sub(lambda match: "&#96;" if match[0] == "`" else f"\\{match[0]}", word)


def _percent(share: float) -> str:
    """Only all is 100%, and only none is 0%."""
    return f"{min(max(round(share * 100), share > 0), 99 + (share >= 1))}%"


def _adherence(tally: Tally, many: bool) -> str:
    if tally.adherence is None or tally.interval is None:
        return "–"
    kept = f"{tally.passed:,} of {tally.judged:,} kept"
    if not many:
        return f"{_percent(tally.adherence)} ({kept})"
    if tally.too_few:
        return f"too few to rate ({kept})"
    low, high = tally.interval
    return f"{_percent(tally.adherence)} ({kept}; 95% interval {_percent(low)[:-1]}–{_percent(high)})"


def _headline(summary: Summary, sessions: int) -> list[str]:
    tally = summary.tally
    if not summary.uses:
        return ["## adhere: nothing to judge", "No skill was loaded."]
    failures = f"{tally.failed or 'no'} failure{'' if tally.failed == 1 else 's'}"
    adherence = f"Adherence {_adherence(tally, sessions > 1)}" if tally.judged else "No PASS or FAIL"
    counts = " · ".join(f"{getattr(tally, name):,} {label}" for name, label in _COUNTS.items() if getattr(tally, name))
    return [
        f"## adhere: {failures} in {sessions:,} session{'' if sessions == 1 else 's'}",
        f"**{adherence}**, with {tally.checked:,} of {tally.total:,} checked.",
        *([counts] if counts else []),
    ]


def _fitting(items: Iterable[str], length: int) -> list[str]:
    everything = list(items)
    for index, item in enumerate(everything):
        length -= len(item) + 1
        if length < 0:
            return [*everything[:index], f"\n{len(everything) - index:,} more are in the HTML and JSON reports."]
    return everything


def _section(title: str, items: Iterable[str], length: int = _LIST_LENGTH) -> list[str]:
    shown = _fitting(items, length)
    return [f"### {title}", "\n".join(shown)] if shown else []


def _skill_table(summary: Summary, many: bool) -> list[str]:
    def row(skill: SkillRates) -> str:
        name = _text(full_name(skill).replace("|", "¦")) + ("" if skill.source == "skill" else f" ({skill.source})")
        tally = skill.tally
        checked = f"{tally.checked:,} of {tally.total:,}"
        return f"| {name} | {len(skill.uses):,} | {tally.failed:,} | {_adherence(tally, many)} | {checked} |"

    head = ["| Skill | Loads | Fails | Adherence | Checked |", "|---|--:|--:|---|--:|"]
    return ["\n".join([*head, *_fitting(map(row, summary.skills), _LIST_LENGTH)])] if summary.skills else []


def _failure(skill: SkillRates, rule: DirectiveRates, many: bool) -> str:
    missed = [case for case in reversed(rule.cases) if column_of(case.finding) in ("failed", "prompted")]
    loads = rule.tally.judged + rule.tally.prompted
    rate = f" (missed in {len(missed):,} of {loads:,} loads)" if loads > 1 else ""
    line = file_lines(rule.skill, rule.entry)[0]
    lines = [f"- **{_text(full_name(skill))}, line {line}**{rate}: {_text(rule.entry.text)}"]
    for case in missed[:_CASES_SHOWN]:
        lines += _case(case, many)
    return "\n".join(lines)


def _case(case: Case, many: bool) -> list[str]:
    finding = case.finding
    verdict = "FAIL" if finding.verdict is Verdict.FAIL else "Done only when prompted"
    place = f" in {_code(case.use.session.id)}" if many else ""
    labels = ", ".join([finding.method, *finding.badges, *([finding.review.status] if finding.review else [])])
    lines = [f"  - {verdict}{place} ({labels}): {_text(finding.reason)}"]
    for evidence in finding.evidence[:_CASES_SHOWN]:
        note = f", {_text(evidence.note)}" if evidence.note else ""
        lines.append(f"    - Step {evidence.step}{note}" + (f": {_code(evidence.quote)}" if evidence.quote else ""))
    if finding.searched:
        lines.append(f"    - Searched steps {finding.searched[0]} to {finding.searched[1]}")
    return lines


def _set_aside(summary: Summary) -> Iterable[str]:
    lines = (
        f"- {finding.review.status.capitalize()} in {_text(full_name(use.skill))}: {_text(directive.text)}"
        + (f" ({_text(finding.review.note)})" if finding.review.note else "")
        for use in summary.uses
        for directive, finding in rulings(use)
        if finding.review and finding.set_aside
    )
    return dict.fromkeys(lines)


def _notes(report: Report, summary: Summary) -> Iterable[str]:
    advice = remedies(report)
    for cause, number in summary.causes.most_common():
        yield f"- {number:,} UNRESOLVED ({cause}). {advice[cause].why} Use {_code(advice[cause].flags)}."
    yield from (f"- Note: {_text(note)}" for note in report.notes)
    yield from (f"- Could not audit {_code(each.path)}: {_text(each.cause)}" for each in report.problems)
    for session in report.sessions:
        yield from (f"- Warning in {_code(session.id)}: {_text(warning)}" for warning in session.warnings)
    for each in report.suggestions:
        yield f"- Suggestion for {_text(each.skill)} ({each.diagnosis}): {_text(each.reason)}"
