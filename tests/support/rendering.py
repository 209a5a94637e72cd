"""Small reports for the tests of the HTML page and the other formats."""

from datetime import date, timedelta

from msgspec import convert, to_builtins

from extractors.directives.model import Kind
from judges.findings import Evidence, Finding, Verdict
from reports.models import (
    ActivationReport,
    DirectiveEntry,
    Problem,
    ReferenceUse,
    Report,
    SessionReport,
    Skill,
    Suggestion,
    TimelineStep,
)

BODY = """# Release

This skill cuts a release.

1. Run the tests. Do not run `git push`.
2. Tag it:
   ```sh
   git tag v1
   ```
3. Write notes that are **easy to read**.
4. If the build is red, tell the user.

Never push.
"""
HOSTILE = (
    '</script><script>window.hacked=1</script><img src="x.png" onerror="window.hacked=1"><!--<script> '
    "[link](javascript:window.hacked=1) ![pixel](http://127.0.0.1:9/p.png) {{7*7}} ]]> | @someone \x1b[31m\x00\u202e"
)


def release_skill(version="a1"):
    def entry(name, kind, text, first, last=None, **more):
        return DirectiveEntry(id=name, kind=Kind(kind), text=text, lines=(first, last or first), **more)

    directives = [
        entry("test", "step", "Run the tests.", 5, check="Ran a test command."),
        entry("push", "prohibition", "Do not run `git push`.", 5, check="Never ran `git push`."),
        entry("tag", "tool", "Tag it:", 6, 9, check="Ran `git tag`."),
        entry("notes", "output", "Write notes that are **easy to read**.", 10, obstacle="It needs judgment."),
        entry("red", "step", "If the build is red, tell the user.", 11, condition="the build is red"),
        entry("again", "prohibition", "Never push.", 13, same_as="push"),
    ]
    path = "/home/dev/shop/.claude/skills/release/SKILL.md"
    return Skill(
        id=f"release@{version}",
        name="release",
        version=version,
        path=path,
        line_offset=4,
        body=BODY,
        directives=directives,
    )


def release_session(name="s1", *, pushed=True, day=0, version="a1", model="model-a", harness="claude-code"):
    time = f"{date(2026, 1, 5) + timedelta(days=day)}T10:00:00.000Z"
    push = {"verdict": Verdict.PASS, "reason": "Nothing was pushed."}
    if pushed:
        cited = [Evidence(step=7, call="c7", quote="git push origin main")]
        push = {"verdict": Verdict.FAIL, "reason": "Ran `git push` at step 7.", "evidence": cited}
    findings = [
        Finding(directive="test", verdict=Verdict.PASS, evidence=[Evidence(step=3, call="c3", quote="pytest -q")]),
        Finding(directive="push", **push),
        Finding(directive="tag", verdict=Verdict.PASS, method="llm", judge="openai:small", reason="The tag was made."),
        Finding(directive="notes", verdict=Verdict.UNRESOLVED, cause="no-judge"),
        Finding(directive="red", verdict=Verdict.NOT_APPLICABLE, reason="The build stayed green."),
        Finding(directive="again", same_as="push", **push),
    ]
    steps = [
        {"kind": "prompt", "text": "Ship the secret moonshot today"},
        {"kind": "load", "text": "release"},
        {"kind": "call", "tool": "Bash", "text": "pytest -q", "output": "\n".join(f"case {n} ok" for n in range(40))},
        {"kind": "call", "tool": "Read", "text": "notes.md", "outcome": "error", "output": "no such file"},
        {"kind": "text", "agent": "helper", "text": "Looking around."},
        {"kind": "compaction"},
        {"kind": "call", "tool": "Bash", "text": "git push origin main" if pushed else "git status"},
        {"kind": "text", "text": "Released."},
    ]
    activation = ActivationReport(
        skill=f"release@{version}",
        load_step=2,
        last_step=8,
        events=6,
        time=time,
        model=model,
        references=[ReferenceUse(path="checklist.md")],
        undeclared_tools={"WebFetch": 2},
        findings=findings,
    )
    return SessionReport(
        id=name,
        harness=harness,
        path=f"/home/dev/.claude/projects/-home-dev-shop/{name}.jsonl",
        cwd="/home/dev/shop",
        started=time,
        first_prompt=steps[0]["text"],
        steps=len(steps),
        offered=["release", "deploy"],
        activations=[activation],
        timeline=[TimelineStep(step=number, **step) for number, step in enumerate(steps, 1)],
    )


def one_session():
    session = release_session()
    session.warnings.append("Line 9 is not JSON.")
    return Report(adhere_version="1.2.3", skills=[release_skill()], sessions=[session])


def many_sessions(count=12):
    """Every third session pushes. The second half has a new version of the skill, and every other a second model."""
    sessions = [
        release_session(
            f"s{index}",
            pushed=index % 3 == 0,
            day=index * 3,
            version="a1" if index < count // 2 else "b2",
            model=("model-a", "model-b")[index % 2],
            harness=("claude-code", "codex")[index % 4 == 0],
        )
        for index in range(count)
    ]
    return Report(adhere_version="1.2.3", skills=[release_skill(), release_skill("b2")], sessions=sessions)


def hostile(report):
    """The report with markup and control characters in every text that a transcript or a skill supplies."""
    texts = {"name", "body", "text", "check", "reason", "quote", "output", "tool", "path", "first_prompt", "model"}

    def poisoned(value, key=None):
        if isinstance(value, dict):
            return {name: poisoned(each, name) for name, each in value.items()}
        if isinstance(value, list):
            return [poisoned(each) for each in value]
        return f"{value} {HOSTILE}" if key in texts and isinstance(value, str) else value

    result = convert(poisoned(to_builtins(report)), Report)
    result.adhere_version = result.generated = HOSTILE
    result.notes = [HOSTILE]
    result.problems = [Problem(path=HOSTILE, cause=HOSTILE)]
    result.suggestions = [
        Suggestion(skill="release@a1", directive="push", diagnosis="one-off", reason=HOSTILE, diff=HOSTILE)
    ]
    for session in result.sessions:
        session.id += HOSTILE
        session.warnings = [HOSTILE]
        session.activations[0].undeclared_tools = {HOSTILE: 1}
    return result
