import pytest

from auditor import audit
from auditor.cli.main import run
from tests.support.shipping import BODY, PUSH, TESTS, TONE, broken, findings, run_json
from tests.support.transcripts import write_transcript

TEXT = f"---\nname: ship\n---\n{BODY}\n"


@pytest.fixture
def file(project):
    path = project / ".claude/skills/ship/SKILL.md"
    path.parent.mkdir(parents=True)
    path.write_text(TEXT)
    return path


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")])
def test_lines_count_from_the_top_of_the_file(file, capsys, encoding, newline):
    file.write_text(TEXT, encoding=encoding, newline=newline)
    code, result = run_json(capsys, "directives", file)
    (skill,) = result["skills"]
    assert (code, skill["name"]) == (0, "ship")
    rows = [(each["text"], each["lines"], each["check"] is not None) for each in skill["directives"]]
    assert rows == [(TESTS, [6, 6], True), (TONE, [7, 7], False), (PUSH, [9, 9], True)]


def test_a_folder_means_every_skill_under_it(file, project, capsys):
    assert run(["directives", str(project)]) == 0
    assert "3 directives: 2 checked by program" in capsys.readouterr().out


@pytest.mark.parametrize(("data", "cause"), [(b"", "the file is empty"), (b"\x89PNG\0\0\0\1", "a binary file")])
def test_a_bad_file_does_not_hide_the_others(file, project, capsys, data, cause):
    (project / "bad.md").write_bytes(data)
    assert run(["directives", "bad.md", str(file)]) == 3
    out, err = capsys.readouterr()
    assert "git push" in out
    assert err.startswith(f"adhere: bad.md: {cause}")


def test_a_text_without_directives_exits_2(file, capsys):
    file.write_text("# Notes\n")
    assert run_json(capsys, "directives", file)[0] == 2


def test_honours_adhere_toml(file, project, capsys):
    check = '{ type = "did", select = { type = "ran", command = "vale docs" } }'
    entries = f'[[directive]]\ntext = "tone"\ncheck = {check}\n[[directive]]\ntext = "push"\nwaive = "A bot does."'
    (project / "adhere.toml").write_text(entries)
    _, tone, push = run_json(capsys, "directives", file)[1]["skills"][0]["directives"]
    assert "vale docs" in tone["check"]
    assert push["waived"] == "A bot does."


def test_the_toml_that_it_prints_is_a_config_that_audits_alike(file, project, tmp_path):
    transcript = write_transcript(tmp_path / "s.jsonl", broken())
    before = {text: each.verdict for text, each in findings(audit(transcript)).items()}
    assert run(["directives", str(file), "--format", "toml", "--out", "adhere.toml"]) == 0
    report = audit(transcript)
    assert (project / "adhere.toml").read_text().count("\n[[directive]]") == 2
    assert ({text: each.verdict for text, each in findings(report).items()}, report.notes) == (before, [])


def test_only_narrows_by_phrase_or_id(file, capsys):
    (entry,) = run_json(capsys, "directives", file, "--only", "GIT PUSH")[1]["skills"][0]["directives"]
    assert entry["text"] == PUSH
    assert run_json(capsys, "directives", file, "--only", entry["id"])[1]["skills"][0]["directives"] == [entry]
    assert run_json(capsys, "directives", file, "--only", "deploy") == (2, {"schema": 1, "skills": []})
