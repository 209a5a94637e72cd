"""Session ids, shortened for people."""

from __future__ import annotations

import re
from collections.abc import Iterable

SHORTEST = 8
NEVER_CUT = 16
# These open with a clock, which sessions that started close together share.
_CLOCK = re.compile(r"ses_[0-9a-f]{12}|[0-9a-f]{8}-[0-9a-f]{4}(?=-7)")


def short_ids(ids: Iterable[str]) -> dict[str, str]:
    """For each id, a beginning that `--session` takes, and that no other of these shares."""
    ordered = sorted(set(ids))
    short = {}
    for index, full in enumerate(ordered):
        neighbours = (*ordered[max(index - 1, 0) : index], *ordered[index + 1 : index + 2])
        clock = _CLOCK.match(full)
        length = (clock.end() if clock else SHORTEST) if len(full) > NEVER_CUT else len(full)
        while length < len(full) and (full[length - 1] in "-_" or any(n.startswith(full[:length]) for n in neighbours)):
            length += 1
        short[full] = full[:length]
    return short
