"""The report on one session: its FAILs, then each skill in the order of loading."""

from __future__ import annotations

from reports.ids import short_ids
from reports.models import SessionReport
from reports.rates import Case, DirectiveRates, SkillRates, Summary, Use, column_of
from reports.terminal import words
from reports.terminal.failure import INDENT, badges, explain_badges, show_failure
from reports.terminal.page import Page, Part, text_of
from reports.terminal.view import View

_LOADS = {
    "tool": "loaded by the agent",
    "command": "loaded by a slash command",
    "fork": "run in a fork",
    "preload": "preloaded",
    "hook": "injected by a hook",
    "message": "loaded by a mention",
    "read": "read as a file",
    "record": "taken from the record",
    "disk": "taken from the file on disk",
}
_PROMPTED = {"user": "done only after the user asked", "nudge": "done only after a nudge"}
_LABELS = {"indeterminate": "INDET", "unresolved": "UNRES", "waived": "waive", "dismissed": "dism."}


def show_session(page: Page, session: SessionReport, summary: Summary, view: View) -> None:
    _show_identity(page, session)
    page.gap()
    page.line(words.headline(summary.tally, many=False))
    page.line(words.counts(summary.tally))
    order = {use: index for index, use in enumerate(summary.uses)}
    skills = sorted(summary.skills, key=lambda skill: min(order[use] for use in skill.uses))
    _show_failures(page, skills, view)
    if not view.quiet:
        for skill in skills:
            _show_skill(page, skill, view, alone=len(skills) == 1)


def _show_identity(page: Page, session: SessionReport) -> None:
    details = [
        " ".join(filter(None, (session.harness, session.harness_version))),
        next(iter(session.models), ""),
        words.age(session.ended or session.started),
    ]
    name = short_ids([session.id])[session.id]
    page.line((f"Session {name}", "bold"), *((f" · {detail}", "dim") for detail in details if detail))
    if session.first_prompt:
        page.line(f"“{session.first_prompt.strip()}”", limit=1)


def _cases(rule: DirectiveRates, column: str) -> list[Case]:
    return [case for case in rule.cases if column_of(case.finding) == column]


def _show_failures(page: Page, skills: list[SkillRates], view: View) -> None:
    broken = [(rule, _cases(rule, "failed")) for skill in skills for rule in skill.directives if rule.tally.failed]
    shown = []
    # A FAIL with no badge is the agent's own and beyond doubt, so it comes first.
    for rule, cases in sorted(broken, key=lambda pair: all(case.finding.badges for case in pair[1])):
        cases.sort(key=lambda case: bool(case.finding.badges))
        for case in cases[: view.at_most(1)]:
            show_failure(page, rule, case, view)
            shown.append(case.finding)
        if len(cases) > 1 and not view.verbose:
            loads = words.listing((str(case.use.activation.load_step) for case in cases[1:]), 8)
            plural = "s" * (len(cases) > 2)
            page.line((f"Broken again after the load{plural} at step{plural} {loads}.", "dim"), indent=INDENT)
    explain_badges(page, shown)


def _show_skill(page: Page, skill: SkillRates, view: View, *, alone: bool) -> None:
    page.heading(words.title(skill), (_loading(skill.uses), "dim"))
    if not skill.directives:
        page.line("No directive was found in it." if skill.latest.body else "The record lacks its text.")
    elif not alone:
        page.line(words.headline(skill.tally, many=False))
    folded = () if view.verbose else ("unresolved", "not_applicable")
    for column in words.COLUMNS:
        rules = [rule for rule in skill.directives if getattr(rule.tally, column)]
        if column not in (*folded, "failed"):
            _show_rules(page, rules, column, view)
        elif column == "not_applicable" and rules:
            lines = list(dict.fromkeys(str(words.line_of(rule.skill, rule.entry)) for rule in rules))
            text = f"line{'s' * (len(lines) > 1)} {words.listing(lines, 12)}"
            page.line((text, "dim"), label=("N/A".ljust(INDENT), "dim"))
    for fact in _facts(skill, view):
        page.line((fact, "dim"))


def _show_rules(page: Page, rules: list[DirectiveRates], column: str, view: View) -> None:
    word, style = words.COLUMNS[column]
    label = _LABELS.get(column, word).ljust(INDENT)
    most = view.at_most(12 if column == "passed" else 5)
    shown = rules if most is None or len(rules) <= most + 1 else rules[:most]
    for rule in shown:
        cases = _cases(rule, column)
        finding = cases[0].finding
        lead = text_of((label, style), (f"{words.line_of(rule.skill, rule.entry):>3}  ", "dim"))
        marks: list[Part] = [(f"×{len(cases)} ", "dim")] if len(cases) > 1 else []
        if finding.method == "llm":
            marks.append(("[llm] ", "yellow"))
        page.line(*marks, words.wording(rule.entry.text), label=lead, limit=view.at_most(1))
        if detail := _detail(cases[0], rule, column, view):
            extra = badges(finding) if finding.review and view.verbose else []
            page.line((detail, "dim"), *extra, indent=lead.cell_len, limit=view.at_most(2))
    if len(shown) < len(rules):
        page.line((f"and {len(rules) - len(shown)} more", "dim"), indent=INDENT + 5)


def _detail(case: Case, rule: DirectiveRates, column: str, view: View) -> str:
    finding = case.finding
    if finding.review and finding.set_aside:
        return f"{finding.verdict}, {finding.review.status}" + f": {finding.review.note}" * bool(finding.review.note)
    reason = finding.reason
    if column == "prompted" and finding.prompted:
        reason = _PROMPTED[finding.prompted]
    elif column == "unresolved":
        reason = f"{finding.cause}: {reason or rule.entry.obstacle or 'no program can check it'}"
    elif column != "indeterminate" and not view.verbose:
        return ""
    steps = list(dict.fromkeys(str(cited.step) for cited in finding.evidence))
    return reason + (f" (step{'s' * (len(steps) > 1)} {words.listing(steps, 6)})" if steps else "")


def _loading(uses: list[Use]) -> str:
    if len(uses) > 1:
        return f"{len(uses)} loads, at steps {words.listing((str(use.activation.load_step) for use in uses), 4)}"
    load = uses[0].activation
    how = _LOADS.get(load.how, "loaded")
    if load.agent != "main":
        how = f"in the {load.agent_type} subagent" if load.agent_type else "in a subagent"
    if load.last_step <= load.load_step:
        return f"{how}, at step {load.load_step}"
    return f"{how}, steps {max(load.load_step, 1)}–{load.last_step}"


def _facts(skill: SkillRates, view: View) -> list[str]:
    loads = [use.activation for use in skill.uses]
    facts = [note for load in loads for note in load.notes]
    said = " ".join(facts).casefold()
    if any(load.partial for load in loads) and "part" not in said:
        facts.append("Only part of it reached the agent, and only that part is judged.")
    if any(load.drifted for load in loads):
        facts.append("The text that was loaded differs from the file on disk today.")
    if "compact" not in said and skill.source != "reference":
        facts += [f"The context was compacted at step {load.compacted_at}." for load in loads if load.compacted_at]
    references = {
        "References read": [each.path for each in skill.references if each.read],
        "References that may have been read": [
            each.path for each in skill.references if not (each.read or each.unread)
        ],
        "References not read": [each.path for each in skill.references if each.unread],
    }
    # First, since notes may speak of these files.
    facts[:0] = [f"{label}: {words.listing(paths, view.at_most(5))}" for label, paths in references.items() if paths]
    if view.verbose and (tools := sorted({tool for load in loads for tool in load.undeclared_tools})):
        facts.append(f"Tools used that it does not declare: {', '.join(tools)}")
    return list(dict.fromkeys(facts))
