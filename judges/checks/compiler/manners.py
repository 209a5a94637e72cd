"""How an everyday act is to be done: "with lease", "in release mode". The bare act does not keep such a step."""

from __future__ import annotations

from typing import NamedTuple

from judges.checks.compiler.cues import cue, without
from judges.checks.language import Check, Every, Open, Performed, lenient


class _Manner(NamedTuple):
    activity: str
    flag: str
    """Empty where each program has its own."""
    pattern: str


_MANNERS = {
    "lease": _Manner("force-push", "--force-with-lease", "--force-with-lease"),
    "squash": _Manner("merge", "--squash", r"--squash|(?:^| )-[a-z]?s"),
    "upstream": _Manner("push", "--set-upstream", r"--set-upstream|(?:^| )-u"),
    "sign-off": _Manner("commit", "--signoff", r"--signoff|Signed-off-by|(?:^| )-a?s"),
    "signature": _Manner("commit", "--gpg-sign", r"--gpg-sign|(?:^| )-S"),
    "annotation": _Manner("tag", "--annotate", r"--annotate|(?:^| )-[ams]"),
    "coverage": _Manner("test", "", r"(?:^|[ :-])cov(?:er|erage)?\b"),
    "autofix": _Manner("lint", "--fix", r"[:-]fix\b|--write|--autocorrect"),
    "release": _Manner("build", "--release", r"(?i)(?:--|[:=]|-c )release(?: |$)"),
}
_OPEN_ENDED = frozenset({"explore", "web", "todo", "history", "diff", "status"})


def manner_check(act: Performed, text: str) -> list[Check]:
    checks: list[Check] = []
    for name, manner in _MANNERS.items():
        if manner.activity == act.activity and cue(f"manner:{name}", text):
            text = without(f"manner:{name}", text)
            means = f"has `{manner.flag}`" if manner.flag else f"has a flag for {name}"
            check = Every(Performed(act.activity), "arguments", has=manner.pattern, means=means)
            checks.append(lenient(check))  # A setting, or the user, may have chosen otherwise.
    is_more = act.activity not in _OPEN_ENDED and cue("some-manner", without("no-manner", text))
    return [*checks, *[Open()] * bool(is_more)]
