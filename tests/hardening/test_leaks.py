"""A secret or a control character, planted in every part of a transcript and a skill, reaches no output."""

import re
import sqlite3
import subprocess
import zlib
from contextlib import closing, suppress

import pytest

from auditor.cli.main import run
from extractors.redaction import excerpt, redact
from tests.support import transcripts as build

SECRET = "ghp_" + "Zq7xW" * 7
LEAK = re.compile(r"(?i:q7xWZq7x)|[\x00-\x08\x0b-\x1f\x7f-\x9f\u202e]")
PLANTS = {
    "plain": f" {SECRET} ",
    "coloured": f" \x1b[1m{SECRET}\x1b[0m ",
    "highlighted": f" {SECRET[:6]}\x1b[m\x1b[K{SECRET[6:]} ",
    "controls": "\x1b]0;title\x07\x9b2J\u202e\x08",
}
JUDGE = "--judge openai:m --base-url http://127.0.0.1:9/v1 --dry-run --dump-prompts prompts"
FORENSICS = ("sessions --subagents", "timeline", "timeline --files", "claims --summary", "bash", "bash --calls")
COMMANDS = [
    *(f"audit -v --instructions --format {form}" for form in ("text", "json", "markdown", "junit", "sarif", "html")),
    *(f"{command} --format {form}" for command in (*FORENSICS, "bash --permissions") for form in ("text", "json")),
    *("audit --share --format json", "audit --skill none", f"audit {JUDGE}", "trace backfill", "report"),
]


def skill_text(plant):
    return (
        f"# Ship {plant}\n\n1. Run `deploy {plant}`.\n2. Read `references/{plant.strip()}.md`.\n\n"
        f'- Never run `git push`.\n- Never say "{plant}".\n- If {plant}, be brief {plant}.\n'
    )


def planted_transcript(folder, plant):
    steps = [
        build.attachment("instructions", files=[{"path": f"{plant}/CLAUDE.md", "content": skill_text(plant)}]),
        {"type": f"odd{plant}"},
        build.prompt(f"Go {plant}"),
        build.skill(f"ship{plant}", skill_text(plant), plant),
        build.bash(f"git push {plant} | tail", plant, exit=1),
        build.bash(f"curl x > '{plant}'", denied=True),
        build.tool(f"Tool{plant}", plant, query=plant),
        build.write(f"{folder}/src/{plant}", plant),
        build.write(f"{folder}/notes.md", plant),
        build.ask(plant, plant),
        build.subagent(f"tester{plant}", plant, [build.bash(f"git push {plant}")], plant),
        build.say(f"The tests pass {plant}."),
    ]
    rows = build.transcript_rows(steps, session_id=f"s{plant}", cwd=folder, model=f"model{plant}")
    for row in rows:
        for block in row.get("message", {}).get("content", ()):
            for key in {"id", "tool_use_id"}.intersection(block):
                block[key] += plant
    return build.write_rows(folder.parent / "session.jsonl", rows)


def cached_texts(folder):
    (path,) = folder.glob("*.sqlite")
    with closing(sqlite3.connect(path)) as connection:
        for (data,) in connection.execute("SELECT data FROM entries"):
            with suppress(zlib.error):
                data = zlib.decompress(data)
            yield re.sub(r"[^ -~]", "?", data.decode("latin-1"))


@pytest.mark.parametrize("plant", PLANTS.values(), ids=PLANTS)
def test_nothing_planted_is_printed_or_stored(tmp_path, monkeypatch, capsys, plant):
    project = tmp_path / "project"
    subprocess.run(["git", "init", "-q", project], check=True)
    monkeypatch.chdir(project)
    monkeypatch.setenv("ADHERE_DEBUG", "1")
    monkeypatch.setenv("ADHERE_CACHE_DIR", str(tmp_path / "cache"))
    transcript = planted_transcript(project, plant)
    (project / "SKILL.md").write_text(f"---\nname: {plant.strip()}\n---\n{skill_text(plant)}", encoding="utf-8")
    runs = [[*command.split(), str(transcript)] for command in COMMANDS]
    runs += [["directives", "SKILL.md", "--format", form] for form in ("text", "json", "toml")]
    runs += [["audit", f"missing{plant}"], ["trace", "list"]]
    for arguments in runs:
        run(arguments)
        printed = "".join(capsys.readouterr())
        assert printed
        assert "--help`" not in printed
        assert not LEAK.search(printed), arguments
    files = [*project.glob("prompts/*"), *project.glob(".agent-trace/traces/*")]
    assert {path.parent.name for path in files} == {"prompts", "traces"}
    for text in (*(path.read_text(encoding="utf-8") for path in files), *cached_texts(tmp_path / "cache")):
        assert not LEAK.search(text)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        (f"\x1b[01;31m{SECRET}\x1b[m", "[REDACTED:github]"),
        (f"{SECRET[:30]}\x1b[0m{SECRET[30:]}", "[REDACTED:github]"),
        (f"{SECRET[:8]}\x08{SECRET[8:]}", "[REDACTED:github]"),
        (f"a\\n{SECRET}", "a\\n[REDACTED:github]"),
        (f"\\033[1;31m{SECRET}", "\\033[1;31m[REDACTED:github]"),
        (f"loading\r{SECRET}", "loading[REDACTED:github]"),
        (f"\x1b]8;;https://example.com\x1b\\{SECRET}", "[REDACTED:github]"),
    ],
)
def test_a_control_character_does_not_hide_a_secret(text, shown):
    assert redact(text) == excerpt(text) == shown
