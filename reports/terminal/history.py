"""The report on many sessions: which rules fail, since when, and where."""

from __future__ import annotations

from collections import Counter

from reports.ids import short_ids
from reports.models import Report
from reports.rates import DirectiveRates, SkillRates, Summary, Tally, column_of, split, standout
from reports.rates.pairing import pair_reworded
from reports.terminal import words
from reports.terminal.failure import INDENT, badges, explain_badges, show_evidence
from reports.terminal.page import Page, Part
from reports.terminal.view import View

_FIGURES = ("Adherence", "PASS", "FAIL", "Checked")
_ALL_FIGURES = ("Adherence", "PASS", "FAIL", "N/A", "INDET", "UNRES")
_CIRCUMSTANCES = {
    "version": "in version {}",
    "model": "with {}",
    "harness": "in {}",
    "harness-version": "in {}",
    "compaction": "{} compaction",
}


def show_history(page: Page, report: Report, summary: Summary, view: View) -> None:
    _show_span(page, report, summary)
    page.gap()
    page.line(words.headline(summary.tally, many=True))
    page.line(words.counts(summary.tally))
    if not view.quiet:
        _show_skills(page, summary, view)
    _show_worst(page, report, summary, view)
    for skill in summary.skills:
        if view.by or (view.verbose and skill.directives):
            page.heading(words.title(skill), (words.count(len(skill.uses), "load"), "dim"))
            if view.verbose:
                _show_rules(page, skill)
            for by in view.by:
                _show_split(page, skill, by)
    if not view.quiet:
        _show_funnel(page, summary, view)


def _show_span(page: Page, report: Report, summary: Summary) -> None:
    sessions = report.audited
    days = sorted({words.day(use.time) for use in summary.uses if use.time})
    harnesses = Counter(session.harness for session in sessions)
    details = [
        " to ".join(dict.fromkeys([*days[:1], *days[-1:]])),
        ", ".join(f"{name} {number:,}" if len(harnesses) > 1 else name for name, number in harnesses.most_common()),
    ]
    lead = words.count(len(sessions), "session")
    if len(sessions) < len(report.sessions):
        lead = f"{len(sessions):,} of {len(report.sessions):,} sessions used a skill"
    page.line((lead, "bold"), *((f" · {detail}", "dim") for detail in details if detail))


def _figures(tally: Tally, *, every: bool = False) -> list[Part]:
    failed = (f"{tally.failed:,}", "bold red" if tally.failed else "dim")
    open_counts = (tally.not_applicable, tally.indeterminate, tally.unresolved)
    rest = [f"{number:,}" for number in open_counts] if every else [f"{tally.checked:,} of {tally.total:,}"]
    return [words.rate(tally), f"{tally.passed:,}", failed, *rest]


def _show_skills(page: Page, summary: Summary, view: View) -> None:
    skills = summary.skills[: view.at_most(12)]
    rows: list[list[Part]] = []
    for skill in skills:
        rows.append([(words.title(skill), "bold"), f"{len(skill.uses):,}", *_figures(skill.tally)])
        if len(skill.versions) > 1 and not all(version.tally.too_few for version in skill.versions):
            for version in skill.versions if view.verbose else skill.versions[-3:]:
                name = f"  {words.version(version.id)}, from {words.day(version.first_used) or '?'}"
                rows.append([(name, "dim"), f"{len(version.uses):,}", *_figures(version.tally)])
    page.gap()
    page.table(("Skill", "Loads", *_FIGURES), rows)
    if hidden := len(summary.skills) - len(skills):
        page.line((f"and {words.count(hidden, 'more skill')}", "dim"))


def _show_worst(page: Page, report: Report, summary: Summary, view: View) -> None:
    ranked = summary.ranked
    if not ranked:
        return
    page.heading("Most in need of fixing")
    names = short_ids(session.id for session in report.sessions)
    shown = ranked[: view.at_most(4)]
    examples = []
    for number, (skill, rule) in enumerate(shown, 1):
        missed = [case for case in rule.cases if column_of(case.finding) in ("failed", "prompted")]
        example = max(reversed(missed), key=lambda case: (not case.finding.prompted, not case.finding.badges))
        examples.append(example.finding)
        if number > 1:
            page.gap()
        gone = "" if rule.current else " (old version)"
        place = (words.place(rule.skill, rule.entry), "bold")
        page.line(place, gone, "  ", *_record(rule.tally), label=(f"{number}.".ljust(INDENT), "bold"))
        page.line(words.wording(example.finding.reason), *badges(example.finding), indent=INDENT, limit=view.at_most(2))
        show_evidence(page, rule, example, view, session=f"session {names[example.use.session.id]}")
        sessions = dict.fromkeys(names[case.use.session.id] for case in reversed(missed))
        also = [f"Sessions: {words.listing(sessions, view.at_most(3))}"] if len(sessions) > 1 else []
        for fact in (*_history(rule), *_successor(skill, rule), *also):
            page.line((fact, "dim"), indent=INDENT, limit=view.at_most(3))
    explain_badges(page, examples)
    if hidden := len(ranked) - len(shown):
        page.line((f"and {words.count(hidden, 'more broken rule')}", "dim"), indent=INDENT)


def _record(tally: Tally) -> list[Part]:
    parts: list[Part] = []
    if tally.failed:
        parts.append((f"FAIL in {tally.failed:,} of {tally.judged:,}", "bold red"))
        parts += [(" · too few for a rate", "dim")] if tally.too_few else [" · kept ", words.rate(tally)]
    if tally.prompted:
        parts.append((f"{' · ' * bool(parts)}{tally.prompted:,} done only when prompted", "yellow"))
    return parts


def _history(rule: DirectiveRates) -> list[str]:
    """Since when it fails, and where it fails most."""
    judged = [case for case in rule.cases if column_of(case.finding) in ("passed", "failed")]
    failures = [index for index, case in enumerate(judged) if column_of(case.finding) == "failed"]
    facts = []
    if failures and (first := words.day(judged[failures[0]].use.time)):
        last = words.day(judged[failures[-1]].use.time)
        fact = f"Broken on {first}" if first == last else f"Broken from {first} to {last}"
        kept = {"before": failures[0], "since": len(judged) - 1 - failures[-1]}
        streaks = [f"{words.times(number)} {when}" for when, number in kept.items() if number]
        facts.append(fact + (f"; kept {' and '.join(streaks)}." if streaks else "."))
    if found := standout(rule):
        by, worse, rest = found
        where = _CIRCUMSTANCES[by].format(words.version(worse.label) if by == "version" else worse.label)
        facts.append(
            f"Worse {where}: kept {worse.tally.passed:,} of {worse.tally.judged:,}, "
            f"against {rest.passed:,} of {rest.judged:,} otherwise."
        )
    return facts


def _successor(skill: SkillRates, rule: DirectiveRates) -> list[str]:
    """What became of a rule that the newest version no longer holds."""
    if rule.current:
        return []
    for new_id, old_id in pair_reworded(rule.skill.directives, skill.latest.directives).items():
        if old_id == rule.entry.id:
            new = skill.by_id[new_id]
            record = f" Kept {new.tally.passed:,} of {new.tally.judged:,} since." if new.tally.judged else ""
            return [f"Reworded as “{new.entry.text}”{record}"]
    return ["The newest version no longer holds it."]


def _show_rules(page: Page, skill: SkillRates) -> None:
    rows = [
        [
            (str(words.line_of(rule.skill, rule.entry)) if rule.current else "gone", "dim"),
            words.wording(rule.entry.text),
            *_figures(rule.tally, every=True),
        ]
        for rule in skill.directives
    ]
    page.table(("Line", "Directive", *_ALL_FIGURES), rows, left=2)
    page.gap()


def _show_split(page: Page, skill: SkillRates, by: str) -> None:
    rows = [
        [words.version(part.label) if by == "version" else part.label, f"{len(part.uses):,}", *_figures(part.tally)]
        for part in split(skill, by)
    ]
    page.table(("Week of" if by == "week" else by.replace("-", " ").capitalize(), "Loads", *_FIGURES), rows)
    page.gap()


def _show_funnel(page: Page, summary: Summary, view: View) -> None:
    page.heading("From offered to followed", ("in sessions; followed means no miss was seen", "dim"))
    tried = [row for row in summary.funnel if row.loaded or row.failed_loads]
    rows: list[list[Part]] = [
        [row.name, f"{row.offered:,}" if row.offered else ("–", "dim"), f"{row.loaded:,}", f"{row.followed:,}"]
        for row in tried[: view.at_most(6)]
    ]
    if rows:
        page.table(("Skill", "Offered", "Loaded", "Followed"), rows)
    if len(rows) < len(tried):
        page.line((f"and {words.count(len(tried) - len(rows), 'more skill')}", "dim"))
    facts = {
        "Offered, never loaded": [row.name for row in summary.funnel if row.offered and not row.loaded],
        "Failed to load": [f"{row.name} ({row.failed_loads:,})" for row in tried if row.failed_loads],
        "Loaded in part": [f"{row.name} ({row.partial:,})" for row in tried if row.partial],
        "Differs from the file on disk": [f"{row.name} ({row.drifted:,})" for row in tried if row.drifted],
        "References never read": [
            f"{reference.path} ({skill.name})"
            for skill in summary.skills
            for reference in skill.references
            if reference.unread
        ],
    }
    for label, items in facts.items():
        if items:
            page.line((f"{label}: ", "dim"), words.listing(items, view.at_most(4)))
