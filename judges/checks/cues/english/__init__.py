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
    routes,
    talk,
    work,
)

_TABLES = (grammar, orders, work, narration, forms, circumstances, talk, anchors, everyday, plans, limits, routes)
CUES: dict[str, str] = {name: source for table in _TABLES for name, source in table.CUES.items()}
