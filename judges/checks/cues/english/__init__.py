"""English cues."""

from judges.checks.cues.english import circumstances, forms, orders

CUES = orders.CUES | forms.CUES | circumstances.CUES
