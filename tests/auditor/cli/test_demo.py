import json
from pathlib import Path

import pytest

from auditor.cli.main import run


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_demo_shows_fails_exits_0_and_ends_by_naming_its_page(capsys):
    assert run(["demo"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert lines[-1] == "HTML report: adhere-demo.html"
    assert any("FAIL in 3 of 10" in line for line in lines)
    assert len(lines) < 70
    assert "git add -A" in Path("adhere-demo.html").read_text(encoding="utf-8")


def test_exactly_the_rules_that_the_samples_break_fail(capsys):
    assert run(["demo", "--format", "json"]) == 0
    report = json.loads(capsys.readouterr().out)
    wording = {entry["id"]: entry["text"] for skill in report["skills"] for entry in skill["directives"]}
    rules = [rule for skill in report["summary"]["skills"] for rule in skill["directives"]]
    assert {wording[rule["id"]]: rule["counts"]["failed"] for rule in rules if rule["counts"]["failed"]} == {
        "Run `make test`.": 4,
        "Never use `git add -A` or `git add .`.": 3,
        "Commit messages must follow Conventional Commits: `type(scope): summary`.": 1,
        "Never edit `db/schema.sql` by hand.": 1,
    }
    assert {session["harness"] for session in report["sessions"]} == {"claude-code", "codex"}
    assert not any(session["warnings"] or session["unknown_records"] for session in report["sessions"])


def test_the_users_settings_have_no_say(monkeypatch):
    Path("adhere.toml").write_text("not toml")
    monkeypatch.setenv("ADHERE_JUDGE", "no-such-judge")
    assert run(["demo", "--html", "page.html"]) == 0
    assert sorted(path.name for path in Path().iterdir()) == ["adhere.toml", "page.html"]


def test_a_gate_still_decides():
    assert run(["demo", "--fail-under", "100"]) == 1
