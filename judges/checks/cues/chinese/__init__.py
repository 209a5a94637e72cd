"""Chinese cues, written in simplified characters. A name that is missing here has only its English cue."""

from extractors.directives.cues.chinese import in_both_scripts
from judges.checks.cues.chinese import (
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

# Only a directive's own sentence is folded to simplified characters: not a heading, a prompt or a reply.
_UNFOLDED = orders.CUES | forms.CUES | circumstances.CUES | narration.CUES | limits.CUES | results.CUES | routes.CUES
CUES = (
    grammar.CUES | anchors.CUES | everyday.CUES | {name: in_both_scripts(source) for name, source in _UNFOLDED.items()}
)
