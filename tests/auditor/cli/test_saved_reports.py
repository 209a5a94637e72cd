import json
from pathlib import Path

import pytest

from auditor.cli.main import run
from tests.support.audits import RULES, history, saved


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    saved(tmp_path / "good.json", history(*["PPU"] * 5))
    saved(tmp_path / "bad.json", history(*["PFU"] * 5, prefix="n"))


@pytest.mark.parametrize("form", ["text", "json", "markdown", "junit", "sarif", "html"])
def test_every_format_shows_the_fail_and_exits_1(capsys, form):
    assert run(["report", "bad.json", "--format", form]) == 1
    assert "git push --force" in capsys.readouterr().out


def test_merged_json_carries_its_summary_and_gates(capsys):
    assert run(["report", "good.json", "bad.json", "bad.json", "--format", "json", "--fail-under", "75%"]) == 0
    out, err = capsys.readouterr()
    data = json.loads(out)
    assert (len(data["sessions"]), data["summary"]["counts"]["adherence"]) == (10, 0.75)
    assert data["gates"][0]["status"] == "passed"
    assert "--fail-under 75: passed" in err


def test_a_gate_with_nothing_to_judge_says_so(capsys):
    assert run(["report", "good.json", "--baseline", "bad.json", "--min-cases", "6"]) == 2
    assert "NO DATA  --baseline: no rule has 6" in capsys.readouterr().out


def test_review_marks_in_the_project_are_picked_up():
    assert run(["report", "bad.json", "--session", "n0"]) == 1
    mark = {"session": "n0", "agent": "main", "load_step": 2, "skill": "ship", "directive": RULES[1]}
    marks = {"version": 1, "marks": [mark | {"verdict": "FAIL", "status": "dismissed"}]}
    Path("adhere-reviews.json").write_text(json.dumps(marks))
    assert run(["report", "bad.json", "--session", "n0"]) == 0


def test_open_writes_a_page_and_hands_it_to_the_browser(monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    assert run(["report", "good.json", "--open"]) == 0
    page = Path("adhere-report.html").resolve()
    assert opened == [page.as_uri()]
    assert page.stat().st_size > 1000


def test_share_applies_to_every_output(tmp_path, capsys):
    audit = history("PPU")
    audit.sessions[0].first_prompt = "a private request"
    run(["report", saved(tmp_path / "one.json", audit), "--share", "--html", "page.html"])
    assert "private request" not in capsys.readouterr().out + Path("page.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("report missing.json", "missing.json: cannot read"),
        ("report good.json --baseline missing.json", "missing.json: cannot read"),
        ("report good.json --out good.json", "will not be overwritten"),
        ("report good.json --baseline bad.json --html bad.json", "will not be overwritten"),
        ("report good.json --out x --html x", "the same file"),
        ("report good.json --fail-under 0.9", "give 90 for 90%"),
        ("report good.json --fail-under nan", "not a percentage"),
        ("report good.json --session zzz", "begins with 'zzz'"),
        ("compare good.json bad.json --out bad.json", "will not be overwritten"),
    ],
)
def test_bad_input_gets_one_line_and_exit_3(capsys, arguments, message):
    assert run(arguments.split()) == 3
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line


@pytest.mark.parametrize(
    ("arguments", "code", "outcome"),
    [
        ("good.json bad.json", 1, "worse"),
        ("bad.json good.json", 0, "better"),
        ("good.json bad.json --min-cases 9", 2, "too-few"),
    ],
)
def test_compare(capsys, arguments, code, outcome):
    assert run(["compare", *arguments.split(), "--format", "json"]) == code
    data = json.loads(capsys.readouterr().out)
    assert (data["schema"], data["skills"][0]["directives"][1]["outcome"]) == (1, outcome)
