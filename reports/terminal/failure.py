"""One FAIL: the skill's line beside the step that broke it."""

from __future__ import annotations

from rich.text import Text

from judges.findings import Evidence, Finding
from reports.models import DirectiveEntry, Skill
from reports.rates import Case, DirectiveRates
from reports.terminal.page import Page, Part, text_of
from reports.terminal.view import View
from reports.terminal.words import place, wording

INDENT = 6

BADGES = {
    "tool-noise": "a denial, an outage or a missing tool got in the way",
    "skill-issue": "the skill contradicts itself, or names what does not exist",
    "confirm": "rests on a model or a guess, so read the evidence",
    "after-compaction": "the text was no longer in the agent's context",
}


def badges(finding: Finding) -> list[Part]:
    marks: list[str] = [*finding.badges]
    if finding.method == "llm":
        marks.insert(0, "llm")
    if finding.review:
        marks.append(finding.review.status)
    return [(f" [{mark}]", "yellow") for mark in marks]


def explain_badges(page: Page, findings: list[Finding]) -> None:
    page.gap()
    for badge, meaning in BADGES.items():
        if any(badge in finding.badges for finding in findings):
            page.line((meaning, "dim"), label=(f"[{badge}] ", "yellow"), indent=INDENT)


def show_evidence(page: Page, rule: DirectiveRates, case: Case, view: View, session: str = "") -> None:
    use, finding = case
    entry = next((entry for entry in use.skill.directives if entry.id == finding.directive), rule.entry)
    steps = {step.step: step for step in use.session.timeline}
    right: list[Text] = []
    if finding.searched:
        first, last = finding.searched
        stretch = f"steps {first}–{last}" if first < last else f"step {last}"
        right.append(text_of((f"not found in {stretch}", "red")))
    for cited in finding.evidence[: view.at_most(2)]:
        step = steps.get(cited.step)
        details = [f"step {cited.step}"]
        if step and step.agent != "main":
            details.append("subagent")
        if step and step.tool and not cited.note:
            details.append(step.tool)
        if step and step.outcome in ("error", "denied"):
            details.append(step.outcome)
        right.append(text_of((" · ".join(details) + (f": {cited.note}" if cited.note else ""), "dim")))
        right += _quote(cited, step.text if step else "", view, offending=not finding.searched)
    if session and right:
        right.insert(0, text_of((session, "dim")))
    left = [wording(entry.text), *_completion(use.skill, entry, finding, view)]
    if view.verbose and entry.check:
        left.append(text_of((f"Check: {entry.check}", "dim")))
    if view.verbose:
        left.append(text_of((f"Directive {entry.id}", "dim")))
    page.beside(left, right, INDENT, view.at_most(5))


def show_failure(page: Page, rule: DirectiveRates, case: Case, view: View) -> None:
    use, finding = case
    entry = next((entry for entry in use.skill.directives if entry.id == finding.directive), rule.entry)
    page.gap()
    page.line((place(use.skill, entry), "bold"), *badges(finding), label=("FAIL".ljust(INDENT), "bold red"))
    if finding.reason:
        page.line(wording(finding.reason), indent=INDENT, limit=view.at_most(4))
    show_evidence(page, rule, case, view)


def _completion(skill: Skill, entry: DirectiveEntry, finding: Finding, view: View) -> list[Text]:
    """The code block or list that a sentence such as "Then run:" leads to."""
    if not entry.text.rstrip("* ").endswith((":", "：")):
        return []
    following = [line.strip() for line in skill.body.split("\n")[entry.lines[0] : entry.lines[1]]]
    lines = [line for line in following if line and not line.startswith(("```", "~~~")) and line not in entry.text]
    named = [line for line in lines if any(code in line for code in finding.reason.split("`")[1::2])]
    return [text_of((line, "cyan")) for line in (lines if view.verbose else _first(named or lines, 2))]


def _first(lines: list[str], most: int | None) -> list[str]:
    return lines if most is None or len(lines) <= most else [*lines[: most - 1], lines[most - 1] + " …"]


def _quote(cited: Evidence, fallback: str, view: View, *, offending: bool) -> list[Text]:
    lines = [line for line in (cited.quote or fallback).splitlines() if line.strip()]
    if not offending and not view.verbose:
        # The step at which the agent moved on is context, not the fault.
        joined = " ".join(lines)
        return [text_of(joined if len(joined) <= 64 else joined[:63] + "…")] if lines else []
    return [text_of((line, "red" if offending else "")) for line in _first(lines, view.at_most(3))]
