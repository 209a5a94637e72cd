import json

import pytest
import zstandard

from extractors.errors import BadInputError
from extractors.transcripts import EmptySessionError, find_transcripts, may_hold_skill, records, summarize
from tests.support.transcripts import bash, prompt, read_path, say, skill, tool, transcript_rows, write_rows

ROWS = transcript_rows([prompt("Ship it, café."), skill("ship", "Run the tests."), bash("pytest", "OUT"), say("Done.")])
LINES = [json.dumps(row, ensure_ascii=False, separators=(",", ":")) for row in ROWS]
CLEAN = "\n".join(LINES) + "\n"

HARMLESS = {
    "bom": CLEAN.encode("utf-8-sig"),
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "cr": CLEAN.replace("\n", "\r").encode(),
    "utf-16": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 without a mark": CLEAN.encode("utf-16-be"),
    "utf-32": CLEAN.encode("utf-32"),
    "zstandard": zstandard.compress(CLEAN.encode()),
    "blank lines": ("\n \n" + CLEAN.replace("\n", "\n\n")).encode(),
    "spaced": "".join(json.dumps(row, sort_keys=True) + "\n" for row in ROWS).encode(),
    "pretty": "".join(json.dumps(row, indent=2) + "\n" for row in ROWS).encode(),
    "array": json.dumps(ROWS).encode(),
    "pretty array": json.dumps(ROWS, indent=1).encode(),
    "two on a line": CLEAN.replace("\n", "", 1).encode(),
    "no last newline": CLEAN.rstrip().encode(),
    "not a number": CLEAN.replace('"version"', '"cost":NaN,"version"').encode(),
}
SKIPPED = {
    "log lines": "\n".join(["Starting {debug}", LINES[0], '[info] config {"a":1}', "42", *LINES[1:]]),
    "half-written": CLEAN + LINES[1][:70],
    "half-written, then a log line": CLEAN + LINES[1][:70] + "\nKilled\n",
}


def read_bytes(folder, data):
    path = folder / "session.jsonl"
    path.write_bytes(data)
    return read_path(path)


@pytest.mark.parametrize("form", HARMLESS)
def test_another_spelling_gives_the_same_session(tmp_path, form):
    assert read_bytes(tmp_path, HARMLESS[form]) == read_bytes(tmp_path, CLEAN.encode())


@pytest.mark.parametrize("form", HARMLESS)
def test_shortcuts_read_every_spelling(tmp_path, form):
    (tmp_path / "session.jsonl").write_bytes(HARMLESS[form])
    (transcript,) = find_transcripts(tmp_path)
    summary = summarize(transcript)
    assert may_hold_skill(transcript)
    assert (summary.cwd, summary.started, summary.ended) == (
        "/home/dev/shop",
        ROWS[0]["timestamp"],
        ROWS[-1]["timestamp"],
    )


@pytest.mark.parametrize("form", SKIPPED)
def test_a_line_that_held_no_step_is_only_a_warning(tmp_path, form):
    session = read_bytes(tmp_path, SKIPPED[form].encode())
    assert session.steps == read_bytes(tmp_path, CLEAN.encode()).steps
    assert session.warnings
    assert not session.gaps


@pytest.mark.parametrize("damaged", [LINES[5][:90], "{", LINES[5][90:], "\0" * 200, '{"type":"user","message":7}'])
def test_a_record_lost_in_the_middle_is_a_gap(tmp_path, damaged):
    session = read_bytes(tmp_path, "\n".join([*LINES[:5], damaged, *LINES[6:]]).encode())
    assert session.gaps
    assert session.warnings == ["session.jsonl: line 6: damaged, so steps may be missing"]


@pytest.mark.parametrize(
    ("written", "read"),
    [(b"a\xffb", "a\ufffdb"), (b"a\\ud83db", "a\ufffdb"), ("a\u2028b".encode(), "a\u2028b"), (b"a\x1bb", "a\x1bb")],
)
def test_odd_characters_lose_no_record(tmp_path, written, read):
    session = read_bytes(tmp_path, CLEAN.encode().replace(b"OUT", written))
    assert session.steps[3].call.output == read
    assert not session.warnings


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\x89PNG\0\0\0\r", "binary"),
        (b"Dear diary\n", "not a transcript"),
        (b'{"name": "shop"}', "not a transcript"),
        (b'{"a": "cut', "no complete JSON record"),
        (b"[" * 50_000, "nested too deeply"),
        (CLEAN.encode() + b'{"a":' * 50_000, "nested too deeply"),
        (b"\x28\xb5\x2f\xfd" + b"broken" * 9, "cannot be read"),
    ],
    ids=range(8),
)
def test_an_unusable_file_gets_one_line_that_names_it(tmp_path, data, cause):
    with pytest.raises(BadInputError, match=rf"^\S*session\.jsonl: [^\n]*{cause}[^\n]*$"):
        read_bytes(tmp_path, data)


def test_a_tool_input_past_the_nesting_limit_is_refused(tmp_path):
    nested = json.loads("[" * 201 + "]" * 201)
    path = write_rows(tmp_path / "deep.jsonl", transcript_rows([tool("Odd", value=nested)]))
    with pytest.raises(BadInputError, match="limit is 200 levels"):
        read_path(path)


def test_a_record_past_the_size_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(records, "MAX_RECORD_BYTES", 1 << 20)
    with pytest.raises(BadInputError, match="line 6 is over the limit of 1 MiB"):
        read_bytes(tmp_path, CLEAN.replace("OUT", "x" * (1 << 20)).encode())


def test_a_transcript_without_steps_is_an_error(tmp_path):
    rows = [{"type": "queue-operation", "sessionId": "s"}, {"type": "novel"}]
    with pytest.raises(EmptySessionError, match="unknown record types: novel"):
        read_path(write_rows(tmp_path / "s.jsonl", rows))


def test_unknown_records_are_counted(tmp_path):
    session = read_path(write_rows(tmp_path / "s.jsonl", [*ROWS, {"type": "novel"}, {"type": "novel", "data": [1]}]))
    assert session.unknown_records == {"novel": 2}
    assert not session.gaps
