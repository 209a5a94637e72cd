"""Runs the `adhere` steps of the job in docs/ci.md on recorded headless output."""

import re
import shlex
from pathlib import Path

import pytest
import yaml

from auditor.cli.main import run
from reports.rates.statistics import fisher_drop

PAGE = (Path(__file__).parents[3] / "docs/ci.md").read_text(encoding="utf-8")
RECORDING = (Path(__file__).parent / "headless/claude-code.jsonl").read_text(encoding="utf-8")
STEPS = yaml.safe_load(PAGE.split("```yaml")[1].split("```")[0])["jobs"]["adherence"]["steps"]


@pytest.fixture(autouse=True)
def runner(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("runs").mkdir()
    Path("ci").mkdir()


def step(name):
    (command,) = (each["run"] for each in STEPS if each.get("name") == name)
    program, *arguments = shlex.split(command.partition("||")[0].replace("$GITHUB_STEP_SUMMARY", "summary.md"))
    assert program == "adhere"
    return run(arguments)


def record(label, *, without=None):
    """Five separate runs, each with ids of its own. The recorded one breaks the skill's ban on `sed -i`."""
    lines = RECORDING.splitlines()
    if without:
        call = next(index for index, line in enumerate(lines) if without in line and '"tool_use"' in line)
        del lines[call : call + 2]
    for number in range(5):
        text = re.sub(r'("(?:session_id|uuid|id|tool_use_id)":")', rf"\g<1>{label}{number}-", "\n".join(lines))
        Path(f"runs/{number}.jsonl").write_text(text + "\n", encoding="utf-8")


def test_the_job_passes_on_good_runs_and_catches_a_regression(capsys):
    record("old", without="sed -i")
    assert step("Audit") == 0
    Path("ci/baseline.json").write_bytes(Path("adhere.json").read_bytes())
    record("same", without="sed -i")
    assert (step("Audit"), step("Check for regressions")) == (0, 0)

    record("new")
    step("Audit")
    capsys.readouterr()
    assert step("Check for regressions") == 1
    assert "went from 5 of 5 kept to 0 of 5" in capsys.readouterr().out
    assert step("Summarise") == 1
    assert "sed -i" in Path("summary.md").read_text(encoding="utf-8")
    assert Path("adhere.html").is_file()


def test_the_job_fails_when_the_skill_never_loads(capsys):
    lines = RECORDING.splitlines()
    Path("runs/1.jsonl").write_text("\n".join(lines[:3] + lines[-1:]) + "\n", encoding="utf-8")
    assert step("Audit") == 1
    assert "--require-skill safe-migration: missed: on offer, but never loaded" in capsys.readouterr().err


@pytest.mark.parametrize(("runs", "kept", "words"), [(5, 1, "once"), (10, 6, "6 times"), (20, 15, "15 times")])
def test_the_documented_drops_are_the_smallest_that_fail(runs, kept, words):
    assert f"| {runs} | at most {words} |" in PAGE
    assert fisher_drop(runs, runs, kept, runs) < 0.05 <= fisher_drop(runs, runs, kept + 1, runs)
