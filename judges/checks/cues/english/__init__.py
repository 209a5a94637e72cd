"""English cues."""

from judges.checks.cues.english import (
    anchors,
    circumstances,
    everyday,
    forms,
    grammar,
    limits,
    narration,
    orders,
    plans,
    results,
    routes,
    talk,
    work,
)

_SENTENCES = (grammar, orders, forms, circumstances, anchors, everyday, plans, limits, results, routes)
_TABLES = (*_SENTENCES, work, narration, talk)
CUES: dict[str, str] = {name: source for table in _TABLES for name, source in table.CUES.items()}
