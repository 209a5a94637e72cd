"""Builds reports from letters: `load("PF-")` is a load whose three rules got PASS, FAIL and N/A."""

import io

from rich.console import Console

from judges.findings import Evidence, Finding, Verdict
from reports.models import ActivationReport, DirectiveEntry, Report, SessionReport, Skill
from reports.storage import to_json

VERDICTS = dict(zip("PF-UI", Verdict, strict=True))
RULES = ("Run `make test`.", "Never run `git push --force`.", "Explain why the change is needed.")


def text(rules=RULES, name="ship", version="v1", id=None, **fields):
    """A skill with a rule on each line. As in a real one, a rule's id is a function of its words."""
    entries = [DirectiveEntry(id=rule, kind="step", text=rule, lines=(n, n)) for n, rule in enumerate(rules, 1)]
    return Skill(
        id=id or f"{name}@{version}", name=name, version=version, body="\n".join(rules), directives=entries, **fields
    )


def load(letters, skill=None, **fields):
    skill = skill or text()
    findings = [
        Finding(
            directive=entry.id,
            verdict=VERDICTS[letter],
            cause="no-judge" if letter == "U" else None,
            reason="The agent did otherwise." if letter == "F" else "",
            evidence=[Evidence(step=5, quote="git push --force")] if letter == "F" else [],
        )
        for entry, letter in zip(skill.directives, letters, strict=False)
    ]
    return ActivationReport(**{"skill": skill.id, "load_step": 2, "last_step": 9, "findings": findings, **fields})


def session(id, *loads, day=5, **fields):
    started = f"2026-01-{day:02}T10:00:00.000Z"
    defaults = {"harness": "claude-code", "path": f"{id}.jsonl", "started": started, "steps": 9}
    return SessionReport(id=id, activations=list(loads), **defaults | fields)


def report(*sessions, skills=None, **fields):
    return Report(skills=skills or [text()], sessions=list(sessions), **fields)


def history(*runs, skill=None, prefix="s"):
    """A report with one session for each string of letters."""
    skill = skill or text()
    return report(
        *(session(f"{prefix}{n}", load(run, skill), day=n % 28 + 1) for n, run in enumerate(runs)), skills=[skill]
    )


def saved(path, audit):
    path.write_bytes(to_json(audit))
    return str(path)


def printed(show, *arguments, width=80, **options):
    stream = io.StringIO()
    show(Console(file=stream, width=width, color_system=None), *arguments, **options)
    return stream.getvalue()
