"""English cues."""

from judges.checks.cues.english import circumstances, forms, narration, orders

CUES = orders.CUES | narration.CUES | forms.CUES | circumstances.CUES
