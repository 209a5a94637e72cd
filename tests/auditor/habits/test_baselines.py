import json
from datetime import date
from pathlib import Path

import pytest

from tests.support.transcripts import attachment, bash, prompt, write_transcript

STORED = Path(__file__).with_name("stored")


def history(folder, chains, calls=60, rules="Be brief."):
    instructions = attachment("instructions", files=[{"path": "/home/dev/shop/CLAUDE.md", "content": rules}])
    steps = [bash("a; b" if number < chains else "a") for number in range(calls)]
    write_transcript(f"{folder}/s.jsonl", [instructions, prompt("Go."), *steps])
    return folder


def test_a_rule_change_is_measured(adhere_bash):
    assert adhere_bash(history("old", 30), "--save-baseline", "b.json", "--note", "first try").code == 0
    Path("e.json").write_text('{"chain": "down", "cat": "zero"}')
    flags = ("--compare", "b.json", "--expectations", "e.json")
    better = adhere_bash(history("new", 6, rules="One command a call."), *flags)
    assert better.code == 0
    assert "chain down 30 50% 6 10% -40.0 -53.4 to -24.1 OK" in better.lines
    for line in (
        "2/2 met",
        "Note: first try",
        "Instruction files changed since the baseline: /home/dev/shop/CLAUDE.md.",
    ):
        assert line in better.lines
    worse = adhere_bash(history("worse", 31), *flags, "--since", "2020-01-01")
    assert worse.code == 1
    assert "1/2 met" in worse.lines
    assert "The windows differ" in worse.out
    assert "have not changed" in worse.out
    assert adhere_bash("worse/s.jsonl", *flags).code == 1
    assert adhere_bash("worse", "--compare", "b.json").code == 0
    assert adhere_bash(history("few", 49, calls=49), *flags).code == 0


def test_the_stored_examples_still_load(adhere_bash):
    flags = ("--compare", STORED / "baseline-1.json", "--expectations", STORED / "expectations-1.json")
    (comparison,) = adhere_bash(history("new", 6), *flags, "--format", "json").data["comparison"]
    assert (comparison["calls_before"], comparison["met"], comparison["judged"]) == (60, 14, 14)
    assert comparison["shapes"]["chain"]["points"] == -40


def test_a_baseline_has_the_fields_of_the_stored_example(adhere_bash):
    adhere_bash(history("old", 30), "--save-baseline", "b.json", "--note", "Before the rule on chains.")
    saved, stored = (json.loads(path.read_text()) for path in (Path("b.json"), STORED / "baseline-1.json"))
    assert saved == stored | {"date": saved["date"], "version": saved["version"]}


def test_only_force_replaces_a_baseline(adhere_bash, home):
    assert adhere_bash(history("old", 30), "--save-baseline").code == 0
    (path,) = (home / ".local/state/adhere").iterdir()
    assert date.fromisoformat(path.stem)
    kept = path.read_text()
    for flag in ("--save-baseline", "--json", "--out"):
        assert adhere_bash(history("new", 6), flag, path).code == 3
    assert adhere_bash("new", "--model", "none", "--force", "--save-baseline", path).code == 2
    assert path.read_text() == kept
    assert "-40.0" in adhere_bash("new", "--compare", path.stem, "--force", "--save-baseline", path).out
    assert json.loads(path.read_text())["models"][0]["counts"]["chain"] == 6


def test_one_session_is_no_baseline(adhere_bash):
    assert adhere_bash(history("old", 30), "--session", "s", "--save-baseline", "b.json").code == 3
    assert not Path("b.json").exists()


def test_the_example_works_as_the_default_file(adhere_bash, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    assert "No expectations file" in adhere_bash(history("old", 30)).out
    adhere_bash("--expectations", "example", "--out", "config/adhere/expectations.json")
    assert "expectations.json: 7/7 met" in " ".join(adhere_bash("old").lines)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_saved_on_windows_load(adhere_bash, encoding):
    Path("e.json").write_text('{"Chain": "ZERO "}\r\n', encoding=encoding)
    assert adhere_bash(history("old", 30), "--expectations", "e.json").code == 1


@pytest.mark.parametrize(
    ("flag", "text", "cause"),
    [
        ("--expectations", '{"chian": "down"}', "did you mean 'chain'?"),
        ("--expectations", '{"chain": "up"}', "write down, not-up or zero"),
        ("--expectations", '{"schema": 2}', "schema 2"),
        ("--expectations", "[]", "JSON object"),
        ("--expectations", "", "empty"),
        ("--compare", '{"chain": "down"}', "not a baseline"),
        ("--compare", '{"schema": 1,', "not valid JSON at line 1"),
        ("--compare", "[" * 100_000, "nested too deeply"),
        ("--compare", '{"schema": 2, "kind": "adhere-bash-baseline"}', "upgrade"),
        ("--compare", '{"schema": "1", "kind": "adhere-bash-baseline"}', "must be a number"),
        ("--compare", (STORED / "baseline-1.json").read_text().replace('"calls": 60', '"calls": 6'), "more hits"),
        ("--compare", (STORED / "baseline-1.json").read_text().replace('"calls": 60', '"calls": -1'), "calls"),
    ],
    ids=range(12),
)
def test_a_bad_file_gets_one_line(adhere_bash, flag, text, cause):
    Path("bad.json").write_text(text)
    ran = adhere_bash(history("old", 1, calls=1), flag, "bad.json")
    assert (ran.code, ran.out, ran.err.count("\n")) == (3, "", 1)
    assert "bad.json: " in ran.err
    assert cause in ran.err
