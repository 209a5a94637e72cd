"""The JSON of schema 1 may gain fields, but keeps every field of its stored example, with the same type.

Formats that adhere reads back have stored examples beside their readers' tests.
"""

import json
import subprocess
from pathlib import Path

import pytest

from auditor.cli.main import run
from tests.support.shipping import BODY
from tests.support.transcripts import bash, prompt, say, skill, write, write_transcript

STORED = json.loads(Path(__file__).with_name("outputs-1.json").read_text(encoding="utf-8"))


def fields(value, path=""):
    if isinstance(value, dict):
        return {field for key, item in value.items() for field in fields(item, f"{path}.{key}")}
    if isinstance(value, list):
        return {field for item in value for field in fields(item, f"{path}[]")}
    return set() if value is None else {(path, "number" if type(value) in (int, float) else type(value).__name__)}


def prepare(project):
    subprocess.run(["git", "init", "-q"], check=True)
    (project / "SKILL.md").write_text(BODY)
    (project / "a.py").write_text("print(1)\n")
    calls = [write(f"{project}/a.py", "print(1)\n"), bash("pytest -q | tail"), bash("git push")]
    write_transcript("s.jsonl", [prompt("Go."), skill("ship", BODY), *calls, say("Done.")], cwd=project)
    run(["audit", "s.jsonl", "--format", "json", "--out", "r.json"])
    run(["trace", "backfill", "s.jsonl"])


@pytest.mark.parametrize("command", STORED)
def test_json_keeps_the_fields_of_its_stored_example(tmp_path, monkeypatch, capsys, command):
    monkeypatch.chdir(tmp_path)
    prepare(tmp_path)
    capsys.readouterr()
    run([*command.split(), "--format", "json"])
    printed = json.loads(capsys.readouterr().out)
    assert printed["schema"] == 1
    assert not fields(STORED[command]) - fields(printed)
