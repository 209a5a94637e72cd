"""What `claude -p --output-format stream-json` prints, alone and beside the stored session."""

from extractors.transcripts import find_transcripts, read_session
from tests.support.transcripts import prompt, say, write_rows, write_transcript

ID = "5a5a5a5a-1234-4000-8000-000000000000"
STREAM = [
    {"type": "system", "subtype": "init", "session_id": ID, "skills": ["ship"]},
    {"type": "assistant", "session_id": ID, "message": {"content": [{"type": "text", "text": "Shipped."}]}},
]


def test_a_stream_beside_its_stored_session_is_not_a_second_run(tmp_path):
    write_rows(tmp_path / "out.jsonl", STREAM)
    assert [each.id for each in find_transcripts(tmp_path)] == [ID]
    write_transcript(tmp_path / f"{ID}.jsonl", [prompt("/ship"), say("Shipped.")], session_id=ID)
    assert [each.path for each in find_transcripts(tmp_path)] == [str(tmp_path / f"{ID}.jsonl")]


def test_a_stream_without_a_load_says_what_it_cannot_show(tmp_path):
    write_rows(tmp_path / "out.jsonl", STREAM)
    [warning] = read_session(find_transcripts(tmp_path)[0]).warnings
    assert "skills named with /" in warning
    assert "--skill-file" in warning
