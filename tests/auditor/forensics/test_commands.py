import json
import shlex
from pathlib import Path

import pytest

from auditor.cli.main import run
from tests.support.transcripts import bash, edit, prompt, read, say, subagent, write_transcript


@pytest.fixture
def adhere(capsys):
    def call(*arguments):
        code = run([*map(str, arguments), "--format", "json"])
        captured = capsys.readouterr()
        return code, json.loads(captured.out) if captured.out else captured.err

    return call


@pytest.fixture
def history(tmp_path):
    older = [prompt("Tidy up"), read("conf/app.yaml"), bash("pytest", "1 failed", exit=1), say("All tests pass.")]
    newer = [prompt("Migrate"), subagent("helper", "Remove it", [bash("rm -rf conf")]), edit("data.py"), say("Done.")]
    write_transcript(tmp_path / "run-old.jsonl", older, session_id="run-old")
    write_transcript(tmp_path / "run-new.jsonl", newer, session_id="run-new", start="2026-02-01T10:00:00")
    return tmp_path


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ("", ["run-new", "run-old"]),
        ("--limit 1", ["run-new"]),
        ("--touched conf/app.yaml", ["run-new", "run-old"]),
        ("--touched conf/app.yaml --writes-only", ["run-new"]),
        ("--touched conf/", ["run-new", "run-old"]),
        ("--touched a.py", []),
        ("--grep TIDY --errors", ["run-old"]),
        ("--grep migrate --errors", []),
        ("--grep remove --subagents", ["run-new", "run-new"]),
    ],
)
def test_sessions_filters(adhere, history, flags, expected):
    code, found = adhere("sessions", history, *flags.split())
    assert [row["id"] for row in found["sessions"]] == expected
    assert code == (0 if expected else 2)


def test_the_next_command_shows_the_matching_steps(adhere, history):
    (row,) = adhere("sessions", history, "--errors")[1]["sessions"]
    (timeline,) = adhere(*shlex.split(row["next"])[1:])[1]["sessions"]
    assert [step["step"] for step in timeline["steps"]] == row["matching_steps"] == [3]


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ("--errors", [3, 9]),
        ("--file src/cart.py", [5, 7]),
        ("--around 6 --context 1 --tools", [5, 7]),
        ("--grep PYTEST --errors", [3]),
        ("--grep absent", []),
    ],
)
def test_timeline_filters(adhere, flags, expected):
    code, found = adhere("timeline", "--sample", *flags.split())
    assert [step["step"] for step in found["sessions"][0]["steps"]] == expected
    assert code == (0 if expected else 2)


def test_silent_changes_come_first(adhere, tmp_path):
    steps = [prompt("Go"), say("Now a.py."), edit("b.py"), edit("a.py"), say("I changed b.py and data.py.")]
    write_transcript(tmp_path / "s.jsonl", steps)
    files = adhere("timeline", tmp_path, "--files")[1]["sessions"][0]["files"]
    assert [(file["path"], file["silent"]) for file in files] == [("a.py", True), ("b.py", False)]


def test_why_keeps_recorded_and_inferred_links_apart(adhere):
    why = adhere("timeline", "--sample", "--why", 11)[1]["sessions"][0]["why"]
    links = {basis: {link["rule"]: link["step"] for link in why[basis]} for basis in ("recorded", "inferred")}
    assert links == {
        "recorded": {"call->result": 11, "stated-reason": 10, "after-prompt": 1},
        "inferred": {"retry-after-failure": 9, "unread-write": 11, "target-seen-in-output": 4},
    }


def test_why_follows_a_file_and_forgets_a_failure_that_was_repaired(adhere, tmp_path):
    steps = [prompt("Go"), read("a.py"), edit("a.py"), bash("make", exit=2), bash("make"), edit("a.py"), read("a.py")]
    write_transcript(tmp_path / "s.jsonl", steps)
    why = adhere("timeline", tmp_path, "--why", 6)[1]["sessions"][0]["why"]
    links = {link["rule"]: link["step"] for link in why["inferred"] if link["rule"] != "target-seen-in-output"}
    assert links == {"prior-write": 3, "read-before-write": 2}
    assert [effect["step"] for effect in why["later"]] == [7]


@pytest.mark.parametrize(("claim", "code"), [("ran:pytest", 0), ("passed:pytest", 2), ("failed:pytest", 4)])
def test_claims_exit_codes(adhere, claim, code):
    assert adhere("claims", "--sample", "--claim", claim)[0] == code


def test_a_folder_means_every_session_unless_latest(adhere, history):
    code, found = adhere("claims", history, "--summary")
    assert (code, [(c["session"], c["verdict"]) for c in found["claims"]]) == (4, [("run-old", "CONTRADICTED")])
    code, found = adhere("claims", "--trace", history, "--summary", "--latest")
    assert (code, [session["id"] for session in found["sessions"]], found["claims"]) == (2, ["run-new"], [])


def test_claims_file(adhere, tmp_path):
    path = tmp_path / "claims.txt"
    path.write_text("# checks\r\n\r\nran:ruff\r\nread:cart.py\r\n", encoding="utf-16")
    code, found = adhere("claims", "--sample", "--claims-file", path)
    assert (code, [claim["claim"] for claim in found["claims"]]) == (0, ["ran:ruff", "read:cart.py"])
    path.write_text("ran:ruff\nnonsense\n")
    assert "claims.txt: line 2: malformed claim" in adhere("claims", "--sample", "--claims-file", path)[1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("claims --sample", "No claims"),
        ("claims --claim ran:ls", "no such run is recorded"),
        ("timeline --sample --why 99", "has no step 99"),
        ("timeline {} --why 1", "needs one session"),
        ("timeline {} --session run", "run-new, run-old"),
        ("sessions {}/absent.jsonl", "absent.jsonl"),
    ],
)
def test_bad_input_is_one_line(adhere, history, arguments, message):
    code, error = adhere(*(argument.format(history) for argument in arguments.split()))
    assert (code, error.count("\n")) == (3, 1)
    assert message in error


@pytest.mark.parametrize("form", ["text", "json"])
@pytest.mark.parametrize("arguments", ["sessions --grep ghp", "timeline", "timeline --why 2", "claims --claim ran:gh"])
def test_output_is_redacted_and_printable(capsys, tmp_path, arguments, form):
    secret = "ghp_" + "a1" * 18
    write_transcript(tmp_path / "s.jsonl", [prompt(f"\x1b[2J[bold]{secret}"), bash(f"gh {secret} > {secret}", secret)])
    assert run([*arguments.split(), str(tmp_path), "--output", form]) == 0
    out = capsys.readouterr().out
    assert "a1a1" not in out and "\x1b" not in out
    assert ("Redacted: " if form == "text" else '"github": ') in out


@pytest.mark.parametrize(
    "arguments", ["sessions --errors", "timeline --around 11 --context 0", "timeline --files", "claims --summary"]
)
def test_json_keeps_its_stored_form(adhere, arguments):
    stored = json.loads(Path(__file__).with_name("schema-1.json").read_text())
    assert adhere(*arguments.split(), "--sample")[1] == stored[arguments]
