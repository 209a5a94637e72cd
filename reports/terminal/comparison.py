"""Two reports, rule by rule."""

from __future__ import annotations

from collections import Counter

from rich.console import Console

from reports.compare import Change, Comparison, Outcome, Side, SkillComparison
from reports.terminal import words
from reports.terminal.page import Page, text_of

_INDENT = 10
_OUTCOMES: dict[Outcome, tuple[str, str, str]] = {
    "worse": ("WORSE", "bold red", "worse"),
    "better": ("BETTER", "bold green", "better"),
    "no-clear-change": ("unclear", "yellow", "with no clear change"),
    "too-few": ("too few", "dim", "with too few cases"),
    "not-comparable": ("unlike", "dim", "judged by different methods"),
    "added": ("added", "cyan", "added"),
    "removed": ("removed", "cyan", "removed"),
    "unchecked": ("no data", "dim", "never checked"),
}


def show_comparison(console: Console, comparison: Comparison, *, verbose: bool = False) -> None:
    page = Page(console)
    outcomes = Counter(change.outcome for skill in comparison.skills for change in skill.directives)
    if not outcomes:
        page.line(("Nothing to compare", "bold"), ": no skill with directives is in both reports.")
    else:
        figures = [f"{outcomes[outcome]} {look[2]}" for outcome, look in _OUTCOMES.items() if outcomes[outcome]]
        page.line((words.count(outcomes.total(), "rule"), "bold"), f": {', '.join(figures)}.")
    folded: dict[str, list[str]] = {}
    for skill in comparison.skills:
        if not (skill.old_loads and skill.new_loads):
            folded.setdefault(f"Only in the {'old' if skill.old_loads else 'new'} report", []).append(
                words.title(skill)
            )
        elif verbose or any(map(_is_news, skill.directives)):
            _show_skill(page, skill, verbose)
        else:
            folded.setdefault("No difference seen", []).append(words.title(skill))
    page.gap()
    for label, names in folded.items():
        page.line(words.listing(names, None if verbose else 8), label=(f"{label}: ", "dim"))
    if outcomes:
        method = (
            f"Better and worse need {words.count(comparison.min_cases, 'case')} a side, and Fisher's exact test at "
            "the 5% level, corrected for the number of rules. Ranges are 95% intervals."
        )
        page.line((method, "dim"))
    page.show()


def _show_skill(page: Page, skill: SkillComparison, verbose: bool) -> None:
    old, new = (words.version(version or "") for version in (skill.old_version, skill.new_version))
    versions = "same version" if skill.old_version == skill.new_version else f"version {old} → {new}"
    page.heading(words.title(skill), (f"{versions} · {skill.old_loads:,} → {skill.new_loads:,} loads", "dim"))
    order = list(_OUTCOMES)
    shown = [change for change in skill.directives if verbose or _is_news(change)]
    for change in sorted(shown, key=lambda change: (order.index(change.outcome), -abs(change.difference or 0))):
        _show_change(page, change)
    if hidden := len(skill.directives) - len(shown):
        page.line(
            (f"{words.count(hidden, 'other rule')}: same wording, and no difference seen (-v shows them).", "dim")
        )
    for note in skill.notes:
        page.line((note, "dim"))


def _is_news(change: Change) -> bool:
    failing = change.new is not None and change.new.counts.failed > 0
    return bool(change.reworded or change.difference or failing or change.outcome in ("added", "removed"))


def _show_change(page: Page, change: Change) -> None:
    word, style, _ = _OUTCOMES[change.outcome]
    side = change.new or change.old
    assert side is not None
    figures = " → ".join(_kept(each) for each in (change.old, change.new) if each)
    if change.difference is not None and change.interval:
        low, high = (f"{round(end * 100):+d}" for end in change.interval)
        figures += f" · {round(change.difference * 100):+d} points ({low} to {high})"
    if change.basis not in (None, "program"):
        figures += f" · by {change.basis}"
    if change.outcome == "not-comparable":
        figures += " · not by the same method and judge"
    if change.outcome == "unchecked":
        figures = ""
    page.line((f"line {side.line}  ", "bold"), figures, label=(word.ljust(_INDENT), style))
    if change.reworded and change.old:
        page.line(words.wording(change.old.text), label=("was ", "dim"), indent=_INDENT, limit=3)
    label = text_of(("now " if change.reworded else "", "dim"))
    page.line(words.wording(side.text), label=label, indent=_INDENT, limit=3)


def _kept(side: Side) -> str:
    return f"{side.counts.passed:,} of {side.counts.judged:,} kept" if side.counts.judged else "no cases"
