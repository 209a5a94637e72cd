"""Settings for a process that is wholly adhere's. A program that only imports adhere keeps its own."""

from __future__ import annotations

import enum
import sys

_HEAP_BLOCK = 16 << 20


def tune_process() -> None:
    # Python 3.12 dropped this fallback, whose mere presence makes each use of an enum's member four times slower.
    if sys.version_info < (3, 12) and "__getattr__" in vars(enum.EnumType):
        delattr(enum.EnumType, "__getattr__")
    # Once it has freed a block this large, glibc stops handing the heap back to the system after every transcript.
    bytes(_HEAP_BLOCK)
