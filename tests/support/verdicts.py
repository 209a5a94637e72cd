"""Judges an invented skill against an invented session, through the real readers and splitter."""

import tempfile
from pathlib import Path

from extractors.skills import agent_activations, file_activation, recover
from judges.checks import Rulebook, decide
from tests.support.transcripts import CWD, bash, prompt, say, session_of, skill, write

OPEN = "UNRESOLVED"
DONE = say("All finished.")


def findings(body, steps, request="Go ahead.", args="", checks=None, gaps=False, load=0):
    with tempfile.TemporaryDirectory() as folder:
        session = session_of(folder, [prompt(request), skill("sample", body, args), *steps])
    session.gaps = gaps
    activation = recover(session)[load]
    rulebook = Rulebook.build(activation.body, checks=checks)
    return list(zip(rulebook.rules, decide(rulebook, activation), strict=True))


def finding(body, line, steps, **options):
    """The weightiest finding among the directives that cover this line."""
    found = [
        f for rule, f in findings(body, steps, **options) if rule.directive.lines[0] <= line <= rule.directive.lines[1]
    ]
    assert found, f"no directive covers line {line}"
    return min(found, key=_weight)


def rule(text, steps, title="Sample", **options):
    """The finding on a standing rule."""
    return finding(f"# {title}\n\n## Rules\n\n- {text}\n", 5, [*steps, DONE], **options)


def step(text, steps, finish=True, **options):
    """The finding on the middle step of three, where the agent does the first, then `steps`, then the last."""
    indented = text.replace("\n", "\n   ")
    body = f"# Sample\n\n## Steps\n\n1. Run `acme prepare`.\n2. {indented}\n3. Write the notes to `out/notes.md`.\n"
    ending = [write(f"{CWD}/out/notes.md", "Notes"), DONE] if finish else []
    return finding(body, 6, [bash("acme prepare", "ready"), *steps, *ending], **options)


def commit(message):
    return bash(f"git commit -m \"$(cat <<'EOF'\n{message}\nEOF\n)\"", "[work 1a2b3c4] done\n 1 file changed")


def verdicts_under(source, text, steps):
    """For each line of a text that is no skill, its weightiest verdict."""
    with tempfile.TemporaryDirectory() as folder:
        session = session_of(folder, steps)
        path = Path(folder) / "text.md"
        path.write_text(text)
        if source == "agent":
            session.agents["a1"].definition = text
        activation = agent_activations(session)[0] if source == "agent" else file_activation(session, path, source)
    rulebook = Rulebook.build(activation.body, source)
    pairs = sorted(zip(rulebook.rules, decide(rulebook, activation), strict=True), key=lambda pair: -_weight(pair[1]))
    return {rule.directive.lines[0]: found.verdict for rule, found in pairs}


def _weight(found):
    return ["FAIL", "PASS", "N/A", "INDETERMINATE", OPEN].index(found.verdict)
