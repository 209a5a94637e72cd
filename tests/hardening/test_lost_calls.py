"""In every harness, a call that was not read leaves a gap, so that no verdict rests on its absence."""

import pytest

from extractors.transcripts.common.fields import integer, utc_time
from tests.support.openings import CODEX, COPILOT, GEMINI, PI, TIME, codex, opencode, pi
from tests.support.records import read_one, write_rows

LOST = "the record lacks the calls behind 1 tool result"
UNREAD = "a record of an unknown type holds a tool call, which was not read"


@pytest.mark.parametrize(
    ("rows", "warning"),
    [
        ([*CODEX, codex({"type": "function_call_output", "call_id": "c1", "output": "ok"})], LOST),
        ([*CODEX, codex({"type": "future_call", "call_id": "c1"})], UNREAD),
        ([*GEMINI, {"id": "m2", "type": "future", "toolCalls": [{"id": "c1"}]}], UNREAD),
        ([*COPILOT, {"type": "tool.execution_complete", "data": {"toolCallId": "c1"}}], LOST),
        ([*COPILOT, {"type": "future.start", "data": {"toolCallId": "c1"}}], UNREAD),
        ([*PI, pi({"role": "toolResult", "toolCallId": "c1", "content": "ok"})], LOST),
        ([opencode({"type": "future", "callID": "c1"})], UNREAD),
    ],
)
def test_a_call_that_was_not_read_is_a_gap(tmp_path, rows, warning):
    session = read_one(write_rows(tmp_path / "s.jsonl", rows))
    assert (session.gaps, session.warnings) == (True, [warning])


def test_an_unknown_record_without_a_call_is_no_gap(tmp_path):
    session = read_one(write_rows(tmp_path / "s.jsonl", [*CODEX, codex({"type": "future_note"})]))
    assert (session.gaps, session.unknown_records) == (False, {"response_item/future_note": 1})


@pytest.mark.parametrize(("value", "number"), [(1.0, 1), ("-2", -2), (1.5, None), (True, None), ("²", None)])
def test_a_whole_number_is_read_however_it_is_spelled(value, number):
    assert integer(value) == number


@pytest.mark.parametrize("epoch", [1767607200, 1767607200000])
def test_an_epoch_time_may_be_in_seconds(epoch):
    assert utc_time(epoch) == TIME
