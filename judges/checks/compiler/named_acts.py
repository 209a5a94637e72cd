"""A verb such as "deploy" names no command, but the skill may have one of its own by that name."""

from __future__ import annotations

import re

from judges.checks.commands.activities import REHEARSALS
from judges.checks.commands.pattern import CommandPattern
from judges.checks.compiler.context import Context
from judges.checks.compiler.cues import cue
from judges.checks.compiler.scripts import ran, written
from judges.checks.language import Selector, either

_VERBS = ("deploy", "publish", "migrate", "apply")
_MOST = 3


def commands_for(text: str, context: Context) -> Selector | None:
    """The commands whose script or subcommand is the verb itself: `./deploy.sh`, `cargo publish`."""
    verb = next((verb for verb in _VERBS if cue(f"act:{verb}", text)), None)
    if verb is None:
        return None
    lines = dict.fromkeys((*re.findall(r"`([^`\n]{3,120})`", context.body), *map(written, context.shown)))
    found = [run for line in lines if verb in line and _does(verb, line) and (run := ran(line))]
    return either([*found]) if 0 < len(found) <= _MOST else None


def _does(verb: str, line: str) -> bool:
    pattern = CommandPattern.of(line)
    if pattern is None or pattern.flags & (REHEARSALS | {"--check", "--plan"}) or pattern.program == "git":
        return False
    return pattern.words[-1:] == (verb,) or (re.fullmatch(rf"{verb}\.(?:sh|py)", pattern.program) is not None)
