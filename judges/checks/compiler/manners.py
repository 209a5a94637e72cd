"""How an everyday act is to be done: "with lease", "in release mode". The bare act does not keep such a step."""

from __future__ import annotations

from typing import NamedTuple

from judges.checks.compiler.cues import cue, without
from judges.checks.compiler.leeway import stands_alone
from judges.checks.compiler.wording import Wording
from judges.checks.language import Check, Every, Open, Performed, lenient


class _Manner(NamedTuple):
    activity: str
    flag: str
    pattern: str
    has_no_setting: bool = False
    """No configuration can stand in for the flag, so its absence shows the rule broken."""


_MANNERS = {
    "lease": _Manner("force-push", "--force-with-lease", "--force-with-lease", has_no_setting=True),
    "squash": _Manner("merge", "--squash", r"squash|(?:^| )-[a-z]?s"),
    "upstream": _Manner("push", "--set-upstream", r"--set-upstream|(?:^| )-u"),
    "sign-off": _Manner("commit", "--signoff", r"--signoff|Signed-off-by|(?:^| )-a?s"),
    "signature": _Manner("commit", "--gpg-sign", r"--gpg-sign|(?:^| )-S"),
    "annotation": _Manner("tag", "--annotate", r"--annotate|(?:^| )-[ams]"),
    "coverage": _Manner("test", "--coverage", "cov"),
    "autofix": _Manner("lint", "--fix", "fix|--write|--autocorrect"),
    "release": _Manner("build", "--release", "(?i)release"),
}
_OPEN_ENDED = frozenset({"explore", "web", "todo", "history", "diff", "status"})


def manner_check(act: Performed, text: str, wording: Wording) -> list[Check]:
    checks: list[Check] = []
    for name, manner in _MANNERS.items():
        if manner.activity == act.activity and cue(f"manner:{name}", text):
            text = without(f"manner:{name}", text)
            check = Every(Performed(act.activity), "arguments", has=manner.pattern, means=f"has `{manner.flag}`")
            checks.append(check if manner.has_no_setting and stands_alone(wording) else lenient(check))
    is_more = act.activity not in _OPEN_ENDED and cue("some-manner", without("no-manner", text))
    return [*checks, *[Open()] * bool(is_more)]
