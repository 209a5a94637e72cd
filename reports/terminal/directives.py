"""A skill's directives, and how each would be checked."""

from __future__ import annotations

from collections.abc import Sequence

from rich.console import Console

from extractors.directives.model import Strength
from reports.models import DirectiveEntry, Skill
from reports.terminal import words
from reports.terminal.page import Page, text_of

_MARGIN = 6
_LABEL = 9


def show_directives(console: Console, skills: Sequence[Skill]) -> None:
    page = Page(console)
    for skill in skills:
        page.heading(skill.name, *([(skill.path, "dim")] if skill.path else []))
        hinted: set[str] = set()
        for entry in skill.directives:
            _show_directive(page, skill, entry, hinted)
        page.gap()
        page.line(*_totals(skill))
    page.show()


def _show_directive(page: Page, skill: Skill, entry: DirectiveEntry, hinted: set[str]) -> None:
    def fact(label: str, style: str, text: str) -> None:
        page.line(words.wording(text), label=(label.ljust(_LABEL), style), indent=_MARGIN)

    page.gap()
    page.line(words.wording(entry.text), label=(f"{words.line_of(skill, entry):>4}  ", "bold"))
    traits = [str(entry.kind), f"id {entry.id}"]
    if entry.strength is Strength.SOFT:
        traits.insert(1, "soft, so never a FAIL by program")
    if first := entry.same_as and next((each for each in skill.directives if each.id == entry.same_as), None):
        traits.insert(-1, f"repeats line {words.line_of(skill, first)}")
    page.line(text_of((" · ".join(traits), "dim")), indent=_MARGIN)
    if entry.condition:
        fact("when", "dim", entry.condition)
    if entry.check:
        fact("in part" if entry.partial else "program", "yellow" if entry.partial else "green", entry.check)
    if not entry.check or (entry.partial and entry.obstacle):
        fact("judge", "magenta", entry.obstacle or "No program can check it.")
    if entry.waived is not None:
        fact("waived", "yellow", entry.waived)
    # The same advice under every other line would bury the rest.
    if entry.hint and entry.hint not in hinted:
        hinted.add(entry.hint)
        fact("hint", "dim", entry.hint)


def _totals(skill: Skill) -> list[str | tuple[str, str]]:
    if not skill.directives:
        return ["No directive was found: nothing in it tells the agent to do, or not to do, anything."]
    whole = sum(bool(entry.check) and not entry.partial for entry in skill.directives)
    partial = sum(bool(entry.check) and entry.partial for entry in skill.directives)
    judged = len(skill.directives) - whole - partial
    figures = [f"{whole} checked by program"]
    if partial:
        figures.append(f"{partial} in part (a program can fail them, not pass them)")
    if judged:
        figures.append(f"{judged} left to a judge")
    return [(words.count(len(skill.directives), "directive"), "bold"), ": " + ", ".join(figures) + "."]
