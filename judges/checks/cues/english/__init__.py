"""English cues."""

from judges.checks.cues.english import anchors, circumstances, everyday, forms, narration, orders, plans

CUES = orders.CUES | narration.CUES | forms.CUES | circumstances.CUES | anchors.CUES | everyday.CUES | plans.CUES
