"""Directives in tables, where one cell often gives the condition for another."""

from __future__ import annotations

from extractors.directives.cues import Cue, has
from extractors.directives.draft import Draft
from extractors.directives.grammar import Force
from extractors.directives.outline import Node
from extractors.directives.prose import BAD_MARKS, Span, plain, title_of
from extractors.directives.scope import Place, Scope, step_number
from extractors.directives.statements import looks_like_command, read_passage

_ABOUT_A_STEP = {"command", "purpose", "description", "what it does"}


def row_text(row: Node) -> str:
    return " | ".join(row.cells)


def table_drafts(table: Node, scope: Scope) -> list[Draft]:
    if not table.children or scope.silent:
        return []
    header, *rows = table.children
    if any(has(Cue.EXCUSE_COLUMN, plain(cell)) for cell in header.cells):
        return []
    scope = scope._replace(
        negative=False, demanded=False, place=Place.PROSE if scope.place is Place.PITFALLS else scope.place
    )
    return [draft for row in rows for draft in _row_drafts(header.cells, row, scope)]


def _row_drafts(header: list[str], row: Node, scope: Scope) -> list[Draft]:
    key = row.cells[0]
    number = (int(key),) if key.isdecimal() and len(key) < 3 else step_number(key)[0]
    if number and not scope.catalogued:
        scope = scope._replace(position=scope.position + number)
    cases = [
        title_of(cell)
        for index, (title, cell) in enumerate(zip(header, row.cells, strict=False))
        if has(Cue.CASE_COLUMN, plain(title))
        or (index == 0 and not number and not _holds_rules(title) and not has(Cue.PITFALL, plain(title)))
    ]
    # Any other column may say for whom, or when, a row is meant.
    lists_steps = plain(header[0]) == "step" and set(map(plain, header[1:])) <= _ABOUT_A_STEP
    drafts: list[Draft] = []
    for index, (title, cell) in enumerate(zip(header, row.cells, strict=False)):
        name = plain(title)
        if has(Cue.EXAMPLE, name) or has(Cue.BACKGROUND, name) or has(Cue.CASE_COLUMN, name):
            continue
        banned = has(Cue.BAN, name) or any(mark in title for mark in BAD_MARKS)
        is_step = (
            bool(number) and lists_steps and not scope.catalogued and name == "command" and looks_like_command(cell[1:])
        )
        if banned or is_step or has(Cue.DEMAND, name):
            threshold = Force.FRAGMENT
        elif has(Cue.ACTION_COLUMN, name) and not scope.catalogued and (index > 0 or _holds_rules(title)):
            threshold = Force.FRAGMENT if scope.place is Place.RULES or has(Cue.RULES, name) else Force.LIKELY
        else:
            threshold = Force.EXPLICIT
        inner = scope._replace(negative=banned, lead_ins=(*scope.lead_ins, title_of(title)))
        inner = inner.given(*(case for case in cases if case != title_of(cell)))
        drafts += read_passage(Span.of(cell, row.first), inner, threshold).drafts
    for draft in drafts:
        draft.paragraph = row_text(row)
    return drafts


def _holds_rules(title: str) -> bool:
    name = plain(title)
    return has(Cue.RULES, name) or has(Cue.BAN, name) or has(Cue.DEMAND, name)
