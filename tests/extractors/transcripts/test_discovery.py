import os
import pickle

from extractors.transcripts import (
    find_transcripts,
    link_copies,
    may_hold_skill,
    offered_skills,
    read_session,
    stored_transcripts,
)
from tests.support.transcripts import attachment, bash, prompt, say, transcript_rows, write_rows, write_transcript

WORK = [prompt("Fix it."), bash("pytest"), say("Fixed.")]


def test_a_folder_is_searched_through_hidden_folders_past_unrelated_files(tmp_path):
    write_transcript(tmp_path / ".claude/projects/shop/one.jsonl", WORK)
    write_transcript(tmp_path / "saved/two.log", WORK)
    (tmp_path / "history.jsonl").write_text('{"display": "hi", "sessionId": "one"}\n')
    (tmp_path / "empty.jsonl").touch()
    (tmp_path / "deep.json").write_text('{"uuid":' * 9000)
    warnings = []
    assert sorted(transcript.id for transcript in find_transcripts(tmp_path, warnings)) == ["one", "two"]
    assert [warning.split(": ")[0] for warning in warnings] == [f"{tmp_path}/deep.json", f"{tmp_path}/empty.jsonl"]


def test_files_that_name_one_session_get_distinct_ids(tmp_path):
    for name in ("a", "b"):
        write_transcript(tmp_path / f"{name}.jsonl", WORK, session_id="same")
    assert len({read_session(transcript).id for transcript in find_transcripts(tmp_path)}) == 2


def test_the_store_follows_its_environment_variable(home, tmp_path, monkeypatch):
    write_transcript(home / ".claude/projects/shop/usual.jsonl", WORK)
    write_transcript(tmp_path / "projects/shop/moved.jsonl", WORK)
    assert [transcript.id for transcript in stored_transcripts()] == ["usual"]
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(tmp_path))
    assert [transcript.id for transcript in stored_transcripts()] == ["moved"]


def test_a_fork_inherits_the_steps_that_it_copied_whichever_file_is_newer(tmp_path):
    rows = transcript_rows([*WORK, prompt("And the docs."), say("Done.")])
    write_rows(tmp_path / "fork.jsonl", [row | {"sessionId": "fork"} for row in rows])
    write_rows(tmp_path / "origin.jsonl", [row | {"sessionId": "origin"} for row in rows[:4]])
    write_transcript(tmp_path / "other.jsonl", WORK)
    os.utime(tmp_path / "fork.jsonl", (1, 1))
    sent = pickle.loads(pickle.dumps(link_copies(find_transcripts(tmp_path))))
    inherited = {each.id: [step.inherited for step in read_session(each).steps] for each in sent}
    assert inherited == {"origin": [False] * 3, "fork": [True, True, True, False, False], "other": [False] * 3}


def test_a_session_without_a_skill_is_told_from_its_bytes(tmp_path):
    listing = attachment("skill_listing", content="- ship: Release it.\n- team:review: Look at it.\n- bare")
    (transcript,) = find_transcripts(write_transcript(tmp_path / "s.jsonl", [listing, *WORK]))
    assert not may_hold_skill(transcript)
    assert offered_skills(transcript) == read_session(transcript).offered == ["ship", "team:review", "bare"]
