"""What to do about an UNRESOLVED finding."""

from __future__ import annotations

import re
import shlex
from pathlib import PureWindowsPath
from typing import NamedTuple

from reports.models import JudgeUse, Report, SessionReport

JUDGE_SETTINGS = ("base_url", "per_call", "token_budget", "timeout")
TOKEN_BUDGET = 40_000
LOWEST_TOKEN_BUDGET = 1000


class Remedy(NamedTuple):
    why: str
    flags: str
    """What to add to `adhere audit`."""


def remedies(report: Report) -> dict[str, Remedy]:
    """The remedy for each cause, with the judge and the settings that this report used."""
    use = report.judge or JudgeUse(judge="claude")
    same = _flags(use)
    other = f"--judge {'codex' if use.judge.startswith(('claude', 'anthropic')) else 'claude'}"
    if use.base_url:
        # Whoever runs a server of their own may not want transcripts to go anywhere else.
        other = _flags(use, judge=use.judge.partition(":")[0] + ":MODEL")
    longer = max(600, 2 * (use.timeout or 0))
    return {
        "no-judge": Remedy("No program could decide, and no model was asked.", same),
        "budget": _budget_remedy(report, use),
        "timeout": Remedy("The judge took too long.", _flags(use, timeout=longer)),
        "rate-limit": Remedy("The judge was rate-limited.", f"{same} --concurrency 1"),
        "auth": Remedy("The judge has no key or login that works. Give it one, and run again.", same),
        "connection": Remedy("The judge could not be reached or started. Mend that, and run again.", same),
        "refusal": Remedy("The judge declined to answer. Try another.", other),
        "bad-answer": Remedy("The judge's answer was malformed, cut off or not borne out. Run again.", same),
    }


def _flags(use: JudgeUse, **changes: object) -> str:
    """Without its address a rerun would go to the provider, and without the rest it would miss the cache."""
    # A merged report lists its judges, the newest last.
    settings = {"judge": use.judge.rpartition(", ")[2], **{name: getattr(use, name) for name in JUDGE_SETTINGS}}
    words = []
    for name, value in (settings | changes).items():
        if value is not None:
            words += ["--" + name.replace("_", "-"), f"{value:g}" if isinstance(value, float) else str(value)]
    return shlex.join(words)


def _budget_remedy(report: Report, use: JudgeUse) -> Remedy:
    """Three limits share this cause, and each finding's reason names the flag for the one that it met."""
    activations = (activation for session in report.sessions for activation in session.activations)
    findings = (finding for activation in activations for finding in activation.findings) if report.judge else ()
    reasons = {finding.reason for finding in findings if finding.cause == "budget"}
    said, tokens = "\n".join(reasons), use.token_budget or TOKEN_BUDGET
    why, changes = [], {}
    if "lower --token-budget" in said:
        why.append("The prompt was too long for the model.")
        changes["token_budget"] = max(tokens // 2, LOWEST_TOKEN_BUDGET)
    elif "--token-budget" in said:
        why.append("The record did not fit the token budget.")
        changes["token_budget"] = max([2 * tokens, *map(int, re.findall(r"--token-budget (\d{1,9})", said))])
    if "--max-calls" in said or not why:
        why.append("The judge's calls ran out.")
        changes["max_calls"] = max(1000, 2 * use.calls)
    if "token_budget" not in changes:
        why.append("Answers so far are cached.")
    return Remedy(" ".join(why), _flags(use, **changes))


def rerun_command(session: SessionReport) -> str:
    """The command that audits just this session again."""
    path = f"./{session.path}" if session.path.startswith("-") else session.path
    named = session.id in PureWindowsPath(path).name
    return shlex.join(["adhere", "audit", path, *([] if named else [f"--session={session.id}"])])
