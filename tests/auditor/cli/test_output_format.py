import pytest

from auditor.cli.main import run
from tests.support.shipping import kept
from tests.support.transcripts import write_transcript


@pytest.mark.parametrize(
    ("command", "start"),
    [
        ("audit --out a.json", "{"),
        ("audit --out a.HTML", "<!doctype html>"),
        ("audit --out a.md", "## adhere"),
        ("audit --out a.xml", "<?xml"),
        ("audit --out a.txt", "Session "),
        ("audit --format text --out a.json", "Session "),
        ("timeline --out a.json", "{"),
        ("timeline --out a.html", "run "),
    ],
)
def test_the_extension_of_out_names_the_format_unless_a_flag_does(project, command, start):
    write_transcript(project / "run.jsonl", kept())
    assert run([*command.split(), "run.jsonl"]) == 0
    assert (project / command.split()[-1]).read_text(encoding="utf-8").startswith(start)
