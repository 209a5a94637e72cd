import json
import pickle
import subprocess
import sys

from pydantic import BaseModel

from auditor import Finding, Report, audit
from auditor.cli.main import run
from tests.support.shipping import broken
from tests.support.transcripts import write_transcript


def test_the_library_returns_what_the_command_prints_as_pydantic_models(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1767225600")
    monkeypatch.chdir(tmp_path)
    path = write_transcript(tmp_path / "run.jsonl", broken())
    report = audit(path, cache=False)
    run(["audit", str(path), "--no-cache", "--format", "json"])
    printed = capsys.readouterr().out
    finding = report.audited[0].activations[0].findings[0]
    assert isinstance(report, BaseModel) and isinstance(finding, Finding) and finding.set_aside is False
    assert json.loads(report.model_dump_json()) == json.loads(printed)
    assert Report.model_validate_json(printed) == report == pickle.loads(pickle.dumps(report))


def test_an_audit_from_the_command_line_does_not_load_pydantic(tmp_path):
    path = write_transcript(tmp_path / "run.jsonl", broken())
    script = "import sys; from auditor.cli.main import run; print(run(sys.argv[1:]), 'pydantic' in sys.modules)"
    command = [sys.executable, "-c", script, "audit", path, "--no-cache"]
    done = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path, check=True)
    assert done.stdout.splitlines()[-1] == "1 False"
