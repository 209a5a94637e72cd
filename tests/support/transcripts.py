"""Writes a Claude Code transcript from a list of steps.

    path = write_transcript(tmp_path / "session.jsonl", [prompt("Ship it."), skill("ship", BODY), bash("git push")])

The nth call has the id `toolu_n`, counting from 1.
"""

import json
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import count
from pathlib import Path

from extractors.transcripts import find_transcripts, read_session

CWD = "/home/dev/shop"
REJECTED = "The user doesn't want to proceed with this tool use. The tool use was rejected."


@dataclass
class Tool:
    name: str
    input: dict
    output: str | None = ""
    """None leaves the call without a result."""
    error: bool = False
    fields: dict = field(default_factory=dict)
    body: str | None = None
    steps: list | None = None


def row(kind, content, **fields):
    return {"type": kind, "message": {"role": kind, "content": content}, **fields}


def prompt(text):
    return row("user", text)


def say(text):
    return row("assistant", [{"type": "text", "text": text}])


def attachment(kind, **fields):
    return {"type": "attachment", "attachment": {"type": kind, **fields}}


def tool(name, output="", error=False, **given):
    return Tool(name, given, output, error)


def bash(command, output="", exit=0, denied=False):
    if denied:
        return Tool("Bash", {"command": command}, REJECTED, True, {"toolDenialKind": "user-rejected"})
    return Tool("Bash", {"command": command}, f"Exit code {exit}\n{output}" if exit else output, bool(exit))


def read(path, text="", **given):
    lines = enumerate(text.split("\n"), given.get("offset", 1))
    return Tool("Read", {"file_path": path, **given}, "\n".join(f"{number}\t{line}" for number, line in lines))


def write(path, text=""):
    return Tool("Write", {"file_path": path, "content": text}, f"File created successfully at: {path}")


def edit(path, old="a", new="b"):
    return Tool("Edit", {"file_path": path, "old_string": old, "new_string": new}, f"The file {path} has been updated.")


def ask(question, answer):
    fields = {"toolUseResult": {"answers": {question: answer}}}
    return Tool("AskUserQuestion", {"questions": [{"question": question}]}, "User has answered.", fields=fields)


def delivered(name, body, args=""):
    ending = f"\n\nARGUMENTS: {args}" if args else ""
    return f"Base directory for this skill: {CWD}/.claude/skills/{name}\n\n{body}{ending}"


def skill(name, body, args=""):
    """A skill that the model loads."""
    given = {"skill": name} | ({"args": args} if args else {})
    return Tool("Skill", given, f"Launching skill: {name}", body=delivered(name, body, args))


def slash(name, body, args=""):
    """A skill that the user loads with `/name`."""
    typed = f"<command-message>{name}</command-message>\n<command-name>/{name}</command-name>"
    typed += f"\n<command-args>{args}</command-args>" if args else ""
    return [prompt(typed), row("user", delivered(name, body, args), isMeta=True)]


def subagent(agent_type, task, steps, report="Done."):
    return Tool(
        "Agent", {"subagent_type": agent_type, "prompt": task}, report, steps=[prompt(task), *steps, say(report)]
    )


def compaction(summary="The work so far.", restored=()):
    rows = [{"type": "system", "subtype": "compact_boundary"}, row("user", summary, isCompactSummary=True)]
    return [*rows, attachment("invoked_skills", skills=[{"name": name, "content": "..."} for name in restored])]


def _expand(steps, calls, agent=None):
    mark = {"isSidechain": True, "agentId": agent} if agent else {"isSidechain": False}
    for step in steps:
        if isinstance(step, list):
            yield from _expand(step, calls, agent)
        elif isinstance(step, dict):
            yield mark | step
        else:
            number = next(calls)
            call = f"toolu_{number}"
            yield mark | row("assistant", [{"type": "tool_use", "id": call, "name": step.name, "input": step.input}])
            fields = step.fields
            if step.steps is not None:
                yield from _expand(step.steps, calls, f"a{number}")
                fields = {"toolUseResult": {"agentId": f"a{number}"}}
            if step.output is not None:
                result = {"type": "tool_result", "tool_use_id": call, "content": step.output, "is_error": step.error}
                yield mark | row("user", [result], **fields)
            if step.body is not None:
                yield mark | row("user", step.body, isMeta=True, sourceToolUseID=call)


def transcript_rows(steps, session_id="session", cwd=CWD, start="2026-01-05T10:00:00", model="claude-test"):
    rows = []
    for number, fields in enumerate(_expand(steps, count(1))):
        time = datetime.fromisoformat(start) + timedelta(seconds=number)
        common = {
            "parentUuid": rows[-1]["uuid"] if rows else None,
            "uuid": f"{session_id}-{number}",
            "sessionId": session_id,
            "timestamp": f"{time:%Y-%m-%dT%H:%M:%S}.000Z",
            "cwd": str(cwd),
            "version": "2.1.358",
        }
        rows.append(common | fields)
        if fields["type"] == "assistant":
            rows[-1]["message"] = {"id": f"msg_{number}", "model": model} | fields["message"]
    return rows


def write_rows(path, rows):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    lines = (json.dumps(row, separators=(",", ":"), ensure_ascii=False) + "\n" for row in rows)
    path.write_bytes("".join(lines).encode())
    return path


def write_transcript(path, steps, **options):
    """The session's id is the file's stem unless `session_id` is given. Options are those of `transcript_rows`."""
    return write_rows(path, transcript_rows(steps, **{"session_id": Path(path).stem, **options}))


def read_path(path):
    (transcript,) = find_transcripts(path)
    return read_session(transcript)


def session_of(folder, steps, **options):
    """These steps, written under `folder` and read back."""
    return read_path(write_transcript(Path(folder) / "session.jsonl", steps, **options))
