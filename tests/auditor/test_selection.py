import re
import subprocess
from datetime import UTC, datetime

import pytest

from auditor import AdhereError, audit
from auditor.cli.main import run
from auditor.notes import age
from auditor.project import Project
from auditor.selection import parse_time
from tests.support.shipping import broken, idle, kept, run_json, stored
from tests.support.transcripts import attachment

NOW = datetime(2026, 1, 15, 12, tzinfo=UTC)


@pytest.fixture
def store(home, project):
    stored(home, "aa11", broken(), project, "2026-01-01T10:00:00", model="claude-small")
    stored(home, "aa22", kept("lint"), project / "api", "2026-01-02T10:00:00")
    stored(home, "bb33", idle(), project, "2026-01-03T10:00:00")
    return stored(home, "cc44", kept(), f"{project}-other", "2026-01-04T10:00:00").parent


def ids(**options):
    return [session.id for session in audit(**options).sessions]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, ["aa22"]),
        ({"skill": "ship"}, ["aa11"]),
        ({"model": "SMALL"}, ["aa11"]),
        ({"all_sessions": True}, ["aa11", "aa22", "bb33"]),
        ({"all_projects": True}, ["aa11", "aa22", "bb33", "cc44"]),
        ({"project": "api"}, ["aa22"]),
        ({"session": "cc"}, ["cc44"]),
        ({"since": "2026-01-02T00:00Z"}, ["aa22", "bb33"]),
        ({"until": "2026-01-02T10:00Z"}, ["aa11"]),
        ({"harness": "claude", "all_sessions": True}, ["aa11", "aa22", "bb33"]),
        ({"harness": "codex"}, []),
    ],
)
def test_flags_choose_sessions(store, options, expected):
    assert ids(**options) == expected


def test_a_path_means_every_session_in_it(store):
    assert ids(paths=store) == ["aa11", "aa22", "bb33", "cc44"]


def test_a_subfolder_belongs_to_its_repository(store, project, monkeypatch):
    (project / "web").mkdir()
    monkeypatch.chdir(project / "web")
    assert ids() == ["aa22"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"session": "aa"}, "2 sessions have an id that begins with 'aa': aa11, aa22"),
        ({"session": "zz"}, "no session's id begins with 'zz'"),
        ({"harness": "co"}, "'co' is not a harness"),
        ({"since": "yesterday"}, "'yesterday' is not a time"),
        ({"since": "9" * 30 + "d"}, "is not a time"),
    ],
)
def test_a_bad_choice_is_explained(store, options, message):
    with pytest.raises(AdhereError, match=message):
        audit(**options)


def test_says_what_was_chosen_and_what_was_passed_over(store):
    chosen, passed = audit().notes
    assert chosen.startswith("Audited the latest session that loaded a skill. --session ID")
    assert passed.startswith("Passed over a newer session that loaded no skill (claude-code bb33, ")
    assert passed.endswith(" ago, “What time is it?”).")


def test_the_chosen_session_is_described_once(store, capsys):
    run(["audit"])
    shown = capsys.readouterr().out
    assert re.match(r"Session aa22 .* ago\n“Get it ready.”\n", shown)
    assert shown.count("Get it ready.") == 1


def test_the_latest_session_is_the_last_one_worked_in_not_the_last_one_copied(home, project, capsys):
    copied = stored(home, "aa11", kept(), project)
    stored(home, "bb22", kept(), project, "2026-01-06T10:00:00")
    copied.touch()
    assert [session.id for session in audit().sessions] == ["bb22"]
    assert [session["id"] for session in run_json(capsys, "timeline")[1]["sessions"]] == ["bb22"]


@pytest.mark.parametrize(("path", "advice"), [("SKILL.md", "`adhere directives`"), ("53f14bc9", "--session 53f14bc9")])
def test_a_skill_or_an_id_given_as_a_path_gets_the_right_command(project, path, advice):
    (project / "SKILL.md").write_text("Never run `git push`.")
    with pytest.raises(AdhereError, match=advice):
        audit(path)


def test_a_mistyped_project_is_pointed_out(project):
    assert "which is not a folder on this machine" in audit(project=project / "typo").notes[0]


def test_a_shared_report_quotes_no_prompt_in_its_notes(store, capsys):
    report = run_json(capsys, "audit", "--share")[1]
    assert report["notes"][1].endswith(" ago).")


def test_without_a_skill_says_what_was_on_offer(home, project):
    stored(home, "aa11", [attachment("skill_listing", content="- ship: Ships.", names=["ship"]), *idle()], project)
    first, offer, advice = audit().notes
    assert first.startswith("No skill was loaded in the session (claude-code aa11")
    assert offer == "On offer: ship."
    assert "adhere demo" in advice


def test_without_a_session_points_to_other_projects(home, project):
    stored(home, "aa11", kept(), "/elsewhere")
    assert audit().notes == [f"No session was found for {project}. Other projects have 1 session: add --all-projects."]


def test_a_store_may_hold_sessions_without_steps(home, project):
    stored(home, "aa11", kept(), project)
    stored(home, "bb22", [attachment("date_change")], project, "2026-01-06T10:00:00")
    report = audit(all_sessions=True)
    assert ([session.id for session in report.sessions], report.problems) == (["aa11"], [])


def test_says_when_a_window_reaches_past_what_is_kept(store):
    assert any("The oldest one found began on 2026-01-01" in note for note in audit(since="2020-01-01").notes)
    assert not any("reaches past" in note for note in audit(since="30d").notes)


def test_a_window_splits_the_loads_of_one_session(home, project):
    stored(home, "aa11", [*kept("early"), *kept("late")], project)
    cut = "2026-01-05T10:00:08Z"
    assert [[each.name for each in audit(**{side: cut}).skills] for side in ("until", "since")] == [["early"], ["late"]]


def test_worktrees_are_one_project(tmp_path):
    main, side = tmp_path / "main", tmp_path / "side"
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.com", "-C", main]
    main.mkdir()
    for arguments in (["init"], ["commit", "--allow-empty", "-m", "Start"], ["worktree", "add", side]):
        subprocess.run([*git, *arguments], check=True, capture_output=True)
    for folder in (main, side):
        held = [Project.around(folder).holds(str(cwd)) for cwd in (main, side / "src", f"{main}-2", tmp_path, "")]
        assert held == [True, True, False, False, False]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("36h", "2026-01-14T00:00"),
        ("2w", "2026-01-01T12:00"),
        ("1.5d", "2026-01-14T00:00"),
        ("2026-01-05T09:00+09:00", "2026-01-05T00:00"),
    ],
)
def test_reads_ages_and_dates(text, expected):
    assert parse_time(text, NOW) == datetime.fromisoformat(expected + "Z")


@pytest.mark.parametrize(
    ("time", "expected"),
    [("2026-01-15T11:59:30Z", "just now"), ("2026-01-15T11:00:00Z", "1 hour ago"), ("2026-01-12T11:00Z", "3 days ago")],
)
def test_words_an_age(time, expected):
    assert age(time, NOW) == expected
