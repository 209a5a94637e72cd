import io
import json
from pathlib import Path

import pytest

from auditor.cli.main import run

EVENTS = json.loads((Path(__file__).parent / "recorded" / "events.json").read_text())


@pytest.fixture
def event(project):
    """An event that Claude Code really sent, aimed at this test's files."""

    def build(kind, transcript, **fields):
        return EVENTS[kind] | {"transcript_path": str(transcript), "cwd": str(project)} | fields

    return build


@pytest.fixture
def hook(project, monkeypatch, capsys):
    """Runs a hook, checks that it ended as a hook must, and gives its reply."""

    def call(arguments, event):
        data = event if isinstance(event, bytes) else json.dumps(event).encode()
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))
        code = run(["hook", *arguments.split()])
        out, err = capsys.readouterr()
        assert (code, err) == (0, "")
        return json.loads(out) if out else None

    return call


@pytest.fixture
def state(tmp_path, monkeypatch):
    monkeypatch.setenv("ADHERE_STATE_DIR", str(tmp_path / "state"))
    return tmp_path / "state"


@pytest.fixture
def log(state):
    return lambda: (state / "hooks.log").read_text() if (state / "hooks.log").exists() else ""
