"""Japanese cues. The verb and its negation come last. A name that is missing here has only its English cue."""

from judges.checks.cues.japanese import (
    anchors,
    circumstances,
    everyday,
    forms,
    grammar,
    limits,
    narration,
    orders,
    results,
    routes,
)

CUES = (
    grammar.CUES
    | orders.CUES
    | narration.CUES
    | forms.CUES
    | circumstances.CUES
    | anchors.CUES
    | everyday.CUES
    | limits.CUES
    | results.CUES
    | routes.CUES
)
