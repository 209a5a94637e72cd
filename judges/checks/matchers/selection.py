"""Picks the steps that a selector names."""

from __future__ import annotations

from judges.checks.language import (
    Asked,
    Called,
    Committed,
    Dispatched,
    Either,
    Performed,
    Ran,
    Read,
    Said,
    Selector,
    Used,
    UsedSkill,
    Wrote,
)
from judges.checks.matchers import calls, commands, literals, reads, speech, writes
from judges.checks.matchers.record import Record
from judges.checks.matchers.ruling import Hit, Matches


def select(selector: Selector, record: Record, *, strict: bool = False) -> Matches:
    """`strict` is the reading for bans: only the very thing counts, and a failed attempt is still one."""
    key = (selector, strict)
    if key not in record.selected:
        record.selected[key] = _select(selector, record, strict)
    return record.selected[key]


def _select(selector: Selector, record: Record, strict: bool) -> Matches:
    match selector:
        case Ran():
            return commands.ran(selector, record, strict)
        case Performed():
            return commands.performed(selector, record, strict)
        case Committed():
            return commands.committed(record)
        case Read():
            return reads.read(selector, record, strict)
        case Wrote():
            return writes.wrote(selector, record, strict)
        case Called():
            return calls.called(selector, record, strict)
        case UsedSkill():
            return calls.used_skill(selector, record, strict)
        case Dispatched():
            return calls.dispatched(selector, record, strict)
        case Said():
            return speech.said(selector, record, strict)
        case Used():
            return literals.used(selector, record)
        case Asked():
            return speech.asked(selector, record, strict)
        case Either():
            found = [select(option, record, strict=strict) for option in selector.options]
            return Matches(
                _merged([m.exact for m in found]), _merged([m.near for m in found]), _merged([m.blocked for m in found])
            )


def _merged(lists: list[list[Hit]]) -> list[Hit]:
    by_order = {hit.order: hit for hits in reversed(lists) for hit in hits}
    return [by_order[order] for order in sorted(by_order)]
