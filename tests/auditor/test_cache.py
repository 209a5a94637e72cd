import sqlite3
import zlib
from contextlib import closing, suppress

import pytest

from auditor import audit, cache, worker
from auditor.cache_folder import cache_folder
from auditor.cli.main import run
from tests.support.shipping import PUSH, broken, findings, history, start
from tests.support.transcripts import bash, write_transcript


@pytest.fixture
def folder(tmp_path, project, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1767225600")
    return history(tmp_path / "history")


@pytest.fixture
def reads(monkeypatch):
    """The id of each session that is read from now on."""
    seen, read_session = [], worker.read_session
    monkeypatch.setattr(worker, "read_session", lambda each: seen.append(each.id) or read_session(each))
    return seen


def database():
    return cache_folder() / cache.FILE_NAME


def test_an_unchanged_history_is_not_read_again(folder, reads):
    first = audit(folder)
    assert sorted(reads) == sorted(f"s{number}" for number in range(12))
    reads.clear()
    assert (audit(folder), reads) == (first, [])


def test_only_a_changed_file_is_read_again(folder, reads):
    audit(folder)
    reads.clear()
    write_transcript(folder / "s1.jsonl", broken(), start="2026-01-02T10:00:00")
    report = audit(folder)
    assert (reads, findings(report, 1)[PUSH].verdict) == (["s1"], "FAIL")
    assert report == audit(folder, cache=False)


def test_another_release_reads_everything_again(folder, reads, monkeypatch):
    audit(folder)
    monkeypatch.setattr(cache, "code_stamp", lambda: b"next")
    audit(folder)
    assert len(reads) == 24


def test_no_cache_writes_nothing(folder):
    audit(folder, cache=False)
    assert not cache_folder().exists()


def test_holds_only_redacted_text_and_is_private(tmp_path, project):
    token = "ghp_" + "a1B2" * 9
    audit(write_transcript(tmp_path / "s.jsonl", [*broken(), bash(f"git push https://{token}@x", token)]))
    held = b""
    with closing(sqlite3.connect(database())) as connection:
        for (data,) in connection.execute("SELECT data FROM entries"):
            with suppress(zlib.error):
                data = zlib.decompress(data)
            held += data
    assert b"[REDACTED:" in held
    assert b"ghp_" not in held
    assert database().stat().st_mode & 0o077 == 0


def overwrite(path):
    path.write_bytes(b"not a database" * 100)


def truncate(path):
    path.write_bytes(path.read_bytes()[:5000])


def alter_a_text(path):
    path.write_bytes(path.read_bytes().replace(b"friendly", b"fiendish"))


def change_the_table(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("ALTER TABLE entries DROP COLUMN checksum")


@pytest.mark.parametrize("damage", [overwrite, truncate, alter_a_text, change_the_table])
def test_a_damaged_cache_is_rebuilt_with_a_note(folder, reads, damage):
    first = audit(folder)
    damage(database())
    second = audit(folder)
    assert (second.sessions, second.skills) == (first.sessions, first.skills)
    assert second.notes == [f"the cache {database()} was damaged, so it is being rebuilt"]
    reads.clear()
    assert (audit(folder), reads) == (first, [])


def test_goes_on_where_the_cache_cannot_be_written(folder, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("ADHERE_CACHE_DIR", str(tmp_path / "file/cache"))
    report = audit(folder)
    assert report.summary.counts.failed == 4
    assert [note.split(" /")[0] for note in report.notes] == ["going on without the cache"]


def test_goes_on_while_another_run_holds_the_cache(folder, monkeypatch):
    first = audit(folder)
    monkeypatch.setattr(cache, "BUSY_SECONDS", 0)
    with closing(sqlite3.connect(database())) as other:
        other.execute("BEGIN EXCLUSIVE")
        report = audit(folder)
    assert report.sessions == first.sessions
    assert "database is locked" in report.notes[0]
    assert audit(folder) == first


def test_two_runs_at_once_agree(folder):
    runs = [start("audit", folder, "--format", "json") for _ in range(2)]
    first, second = (process.communicate() for process in runs)
    assert first == second
    assert (first[1], runs[0].returncode) == ("", 1)


def test_survives_a_kill_in_the_middle_of_a_write(folder, reads):
    first = audit(folder)
    with closing(sqlite3.connect(database())) as dying:
        dying.execute("PRAGMA cache_size = 1")
        dying.execute("UPDATE entries SET data = zeroblob(50000)")
        left_behind = {path: path.read_bytes() for path in cache_folder().glob("audits-*")}
    assert len(left_behind) == 2
    for path, data in left_behind.items():
        path.write_bytes(data)
    reads.clear()
    assert (audit(folder), reads) == (first, [])


def test_old_entries_are_dropped(folder):
    audit(folder)
    with closing(sqlite3.connect(database())) as connection:
        with connection:
            connection.execute("UPDATE entries SET written = 1")
        audit(folder / "s0.jsonl")
        assert connection.execute("SELECT count(*) FROM entries").fetchone() == (2,)


def test_clear_removes_only_what_is_ours(folder, capsys):
    audit(folder)
    (cache_folder() / "judge").mkdir()
    (cache_folder() / "judge/answer.json").write_text("{}")
    (cache_folder() / "notes.txt").touch()
    assert run(["cache", "clear"]) == 0
    assert capsys.readouterr().out.startswith("Removed ")
    assert [path.name for path in cache_folder().iterdir()] == ["notes.txt"]
