"""A verb such as "deploy" names no command, but the skill may have one of its own by that name."""

from __future__ import annotations

import re

from extractors.directives.cues.table import words
from judges.checks.commands.activities import REHEARSALS, TASK_RUNNERS
from judges.checks.commands.pattern import CommandPattern
from judges.checks.compiler.context import Context
from judges.checks.compiler.cues import cue
from judges.checks.compiler.scripts import ran, written
from judges.checks.language import Selector, either

_VERBS = ("deploy", "publish", "migrate", "apply")
# For other programs the same word may mean a trial: `yalc publish`, `kubectl apply` for a preview.
_SHIPPERS = TASK_RUNNERS | words("terraform tofu fly flyctl wrangler vercel netlify firebase cdk sam serverless")
_MOST = 3


def commands_for(text: str, context: Context) -> Selector | None:
    """The commands whose script or subcommand is the verb itself: `./deploy.sh`, `cargo publish`."""
    verb = next((verb for verb in _VERBS if cue(f"act:{verb}", text)), None)
    if verb is None:
        return None
    lines = dict.fromkeys((*re.findall(r"`([^`\n]{3,120})`", context.body), *map(written, context.shown)))
    found = [run for line in lines if verb in line and _does(verb, line) and (run := ran(line))]
    return either([*found]) if 0 < len(found) <= _MOST else None


def is_shipping(line: str) -> bool:
    pattern = CommandPattern.of(line)
    sends = pattern is not None and not pattern.activities.isdisjoint(
        {"commit", "push", "pull-request", "tag", "merge"}
    )
    return sends or any(verb in line and _does(verb, line) for verb in _VERBS)


def _does(verb: str, line: str) -> bool:
    pattern = CommandPattern.of(line)
    if pattern is None or pattern.flags & (REHEARSALS | {"--check", "--plan"}):
        return False
    return (pattern.words == (verb,) and pattern.program in _SHIPPERS) or (
        re.fullmatch(rf"{verb}\.(?:sh|py)", pattern.program) is not None
    )
