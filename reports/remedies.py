"""What to do about an UNRESOLVED finding."""

from __future__ import annotations

import shlex
from pathlib import PureWindowsPath
from typing import NamedTuple

from reports.models import Report, SessionReport


class Remedy(NamedTuple):
    why: str
    flags: str
    """What to add to `adhere audit`."""


def remedies(report: Report) -> dict[str, Remedy]:
    """The remedy for each cause, with the judge that this report used."""
    judge = report.judge.judge if report.judge else "claude"
    same = f"--judge {shlex.quote(judge)}"
    other = f"--judge {'codex' if judge.startswith(('claude', 'anthropic')) else 'claude'}"
    budget = max(1000, 2 * report.judge.calls if report.judge else 0)
    return {
        "no-judge": Remedy("No program could decide, and no model was asked.", same),
        "budget": Remedy("The judge's calls ran out. Answers so far are cached.", f"{same} --max-calls {budget}"),
        "timeout": Remedy("The judge took too long.", f"{same} --timeout 600"),
        "rate-limit": Remedy("The judge was rate-limited.", f"{same} --concurrency 1"),
        "auth": Remedy("The judge refused the key or login. Renew it, and run again.", same),
        "connection": Remedy("The judge could not be reached. Run again when it can.", same),
        "refusal": Remedy("The judge declined to answer. Try another.", other),
        "bad-answer": Remedy("The judge's answer did not match the record. Run again.", same),
    }


def rerun_command(session: SessionReport) -> str:
    """The command that audits just this session again."""
    path = f"./{session.path}" if session.path.startswith("-") else session.path
    named = session.id in PureWindowsPath(path).name
    return shlex.join(["adhere", "audit", path, *([] if named else [f"--session={session.id}"])])
