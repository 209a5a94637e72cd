"""Writes rows as a transcript file and reads them back through the public entry points."""

import json

from extractors.transcripts import find_transcripts, link_copies, read_session


def write_rows(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


def read_all(path):
    return {handle.id: read_session(handle) for handle in link_copies(find_transcripts(path))}


def read_one(path):
    (session,) = read_all(path).values()
    return session


def calls(session):
    return [step.call for step in session.steps if step.call]


def loads(session):
    return [step.load for step in session.steps if step.load]


def outline(session):
    """Each step as its kind and its text, call target or skill name."""
    return [
        (step.kind, step.call.target if step.call else step.load.name if step.load else step.text)
        for step in session.steps
    ]


def results(session):
    return [(call.target, call.outcome, call.exit_code) for call in calls(session)]
