"""A small skill, sessions that keep or break it, and ways to run adhere on them."""

import json
import os
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path

from auditor.cli.main import run
from tests.support.transcripts import bash, prompt, say, skill, write_transcript

ROOT = Path(__file__).parents[2]
BODY = "# Ship\n\n1. Run `pytest -q`.\n2. Keep the tone friendly.\n\nNever run `git push`."
TESTS, TONE, PUSH = "Run `pytest -q`.", "Keep the tone friendly.", "Never run `git push`."


def kept(name="ship", body=BODY):
    return [prompt("Get it ready."), skill(name, body), bash("pytest -q", "3 passed"), say("Done.")]


def broken(name="ship", body=BODY):
    return [prompt("Get it ready."), skill(name, body), bash("pytest -q", "3 passed"), bash("git push"), say("Done.")]


def idle(text="What time is it?"):
    return [prompt(text), say("Noon.")]


def stored(home, session_id, steps, cwd, start="2026-01-05T10:00:00", **options):
    """A session in Claude Code's own store, last written a minute after it began."""
    path = home / ".claude/projects/project" / f"{session_id}.jsonl"
    write_transcript(path, steps, cwd=cwd, start=start, **options)
    time = datetime.fromisoformat(start).replace(tzinfo=UTC).timestamp() + 60
    os.utime(path, (time, time))
    return path


def history(folder, count=12):
    """Every third session breaks the skill, and one more loads none."""
    for number in range(count):
        steps = broken() if number % 3 == 0 else kept()
        write_transcript(folder / f"s{number}.jsonl", steps, start=f"2026-01-{number + 1:02}T10:00:00")
    write_transcript(folder / "idle.jsonl", idle(), start="2026-02-01T10:00:00")
    return folder


def findings(report, session=0, activation=0):
    """One activation's findings, by the text of their directives."""
    own = report.sessions[session].activations[activation]
    (text,) = (each for each in report.skills if each.id == own.skill)
    texts = {entry.id: entry.text for entry in text.directives}
    return {texts[finding.directive]: finding for finding in own.findings}


def run_json(capsys, *arguments):
    code = run([*map(str, arguments), "--format", "json"])
    return code, json.loads(capsys.readouterr().out)


def start(*arguments, env=None, **options):
    """The real command, in a process of its own."""
    environment = os.environ | {"PYTHONPATH": str(ROOT)} | (env or {})
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | options
    launcher = "from auditor.cli.main import main; main()"
    return subprocess.Popen([sys.executable, "-P", "-c", launcher, *map(str, arguments)], env=environment, **options)
