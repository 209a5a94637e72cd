"""A short seeded run of mutated transcripts, commands and skills through whole commands."""

import json
import random
from pathlib import Path

import pytest

import auditor
from auditor.cli.main import run
from tests.support import transcripts as build
from tests.support.openings import CODEX, COPILOT, GEMINI, PI, opencode
from tests.support.records import write_rows

PACKAGE = Path(auditor.__file__).parent
SAMPLES = [min((PACKAGE / "samples" / harness).iterdir()) for harness in ("claude-code", "codex")]
GIVEN = {"command": "pytest | tail"}
SEEDS = [
    *([json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()] for path in SAMPLES),
    CODEX,
    [*GEMINI, {"id": "m2", "type": "gemini", "toolCalls": [{"id": "c", "name": "run_shell_command", "args": GIVEN}]}],
    [*COPILOT, {"type": "tool.execution_start", "data": {"toolCallId": "c", "toolName": "bash", "arguments": GIVEN}}],
    [*PI, {"type": "message", "message": {"role": "assistant", "content": [{"type": "toolCall", "arguments": GIVEN}]}}],
    [opencode({"type": "tool", "tool": "bash", "state": {"status": "completed", "input": GIVEN, "metadata": {}}})],
]
SKILL = """# Ship

1. Run `git status` first.
2. If the tests fail, stop. Otherwise ask the user before `git commit`.
3. 必须先读取 `docs/a.md`。

- Never run `git push --force` or edit `uv.lock`.
- Keep the commit subject under 50 characters, and never say "great".

| When | Do |
|---|---|
| Linting | Run `ruff check` |

Output in this format:

```
## Summary
**Status:** <status>
```
"""
LINES = [
    "git status && pytest -q 2>&1 | tail -5",
    "git commit -m \"$(cat <<'EOF'\nfix: a\nEOF\n)\"",
    'for f in a b; do sed -i "s/a/b/" "$f.py" > /dev/null; done',
    "if [[ -f x ]]; then (cd src; bash -c 'git push --force'); fi",
    "find . -name '*.py' -exec rm {} + ; case $1 in a) ls;; esac",
]
PIECES = [*"`\n\"'(){}<>|;\\\0\r\u2028\ue000\ue100§²İ*#[]=。", "```", "$(", "<<EOF\n", "- ", "1. ", "9" * 5000]
VALUES = [None, True, -1, 1.5, 10**30, "", "main", "\ud800", "0001-01-01T00:00:00+14:00", [], [None], [{}], {}]
FORMATS = ["text", "json", "markdown", "junit", "sarif", "html"]


@pytest.fixture(autouse=True)
def _faults_are_raised(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ADHERE_DEBUG", "1")


def mutated(text, chance, changes):
    for _ in range(changes):
        at = chance.randrange(len(text) + 1)
        text = text[:at] + chance.choice(PIECES) + text[at + chance.choice([0, 0, 1, 5]) :]
    return text


def slots(node):
    for key, value in node.items() if isinstance(node, dict) else enumerate(node) if isinstance(node, list) else ():
        yield node, key
        yield from slots(value)


def exit_codes(rows, chance):
    path = str(write_rows(Path("s.jsonl"), rows))
    commands = [f"audit --no-cache -v --format {chance.choice(FORMATS)}", "timeline --files", "bash"]
    return {run([*command.split(), path]) for command in (*commands, "claims --summary --claim passed:pytest")}


@pytest.mark.parametrize("seed", range(len(SEEDS)))
def test_a_mutated_transcript_is_read_or_refused_in_one_line(capsys, seed):
    chance, read = random.Random(seed), 0
    for _ in range(12):
        rows = json.loads(json.dumps(SEEDS[seed]))
        for node, key in chance.sample(places := list(slots(rows)), len(places) // 25 + 1):
            is_text = isinstance(node[key], str) and chance.random() < 0.5
            node[key] = mutated(node[key], chance, 2) if is_text else chance.choice(VALUES)
        refused = 3 in exit_codes(rows, chance)
        assert not refused or "s.jsonl" in "".join(capsys.readouterr())
        read += not refused
    assert read


@pytest.mark.parametrize("seed", range(20))
def test_a_mutated_skill_and_commands_are_audited(seed):
    chance = random.Random(seed)
    calls = [build.bash(mutated(line, chance, chance.randrange(4))) for line in LINES * 3]
    steps = [build.prompt("Go."), build.skill("ship", mutated(SKILL, chance, 8)), *calls, build.say("The tests pass.")]
    assert 3 not in exit_codes(build.transcript_rows(steps), chance)
