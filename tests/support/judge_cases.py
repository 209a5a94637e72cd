"""Cases for the judge, built by hand so that they do not move with the splitter or the matchers."""

from auditor.judging import JudgeSettings, judge_report
from extractors.directives.model import Kind
from extractors.events import Call, CallKind, Load, Outcome, Session, Step, StepKind
from extractors.skills.model import Activation
from judges.findings import Finding, Verdict
from reports.models import ActivationReport, DirectiveEntry, Report, SessionReport, Skill

RULE = "Explain the cause of the bug before you fix it."


def prompt(text, **fields):
    return Step(StepKind.PROMPT, text, **fields)


def say(text, **fields):
    return Step(StepKind.TEXT, text, **fields)


def shell(command, output="", outcome=Outcome.OK):
    return Step(StepKind.CALL, call=Call("", "Bash", CallKind.SHELL, {"command": command}, command, outcome, output))


def activation_of(steps=None, rules=(RULE,), *, earlier=None, session_id="s1", **fields):
    """By default: 1 the prompt, 2 the load, 3 a fix, 4 the tests, 5 the closing words."""
    if steps is None:
        steps = [shell("sed -i 's/<=/</' pager.py"), shell("pytest -q", "3 passed"), say(f"Fixed it in {session_id}.")]
    body = "# Fixing\n\n" + "\n".join(f"- {rule}" for rule in rules)
    before = [*(earlier or [prompt("Fix the paging bug.")]), Step(StepKind.LOAD, load=Load("fixing", body, "tool"))]
    session = Session(session_id, "test", f"{session_id}.jsonl", steps=[*before, *steps])
    for number, step in enumerate(session.steps, 1):
        step.number = number
        if step.call:
            step.call.id = f"call-{number}"
    last = len(session.steps)
    return Activation("fixing", body, session, load_step=len(before), steps=list(steps), sure_until=last, **fields)


def report_of(*activations, kind=Kind.STEP):
    """Each activation in a session of its own, with every directive open. Directives are d1, d2 and so on."""
    body = activations[0].body
    rules = [(number, line[2:]) for number, line in enumerate(body.split("\n"), 1) if line.startswith("- ")]
    entries = [
        DirectiveEntry(id=f"d{n}", kind=kind, text=text, lines=(at, at)) for n, (at, text) in enumerate(rules, 1)
    ]
    report = Report(skills=[Skill(id="fixing@1", name="fixing", body=body, directives=entries)])
    for activation in activations:
        findings = [Finding(directive=entry.id, verdict=Verdict.UNRESOLVED, cause="no-judge") for entry in entries]
        reported = ActivationReport(skill="fixing@1", load_step=activation.load_step, findings=findings)
        session = activation.session
        report.sessions.append(SessionReport(id=session.id, harness="test", path=session.path, activations=[reported]))
    return report


def judged(*activations, report=None, cache_dir=None, **settings):
    activations = activations or (activation_of(),)
    by_id = {activation.session.id: activation for activation in activations}
    chosen = settings.pop("settings", None) or JudgeSettings(**settings)
    return judge_report(report or report_of(*activations), chosen, lambda s: [by_id[s.id]], cache_dir=cache_dir)


def findings_of(report, session=0):
    return report.sessions[session].activations[0].findings


def outcomes(report, session=0):
    """Each finding's verdict, or its cause if it is UNRESOLVED."""
    return [finding.cause or finding.verdict.value for finding in findings_of(report, session)]


def ruling(applied="yes", kept="yes", cite=((4, "pytest -q"),), **fields):
    evidence = [{"step": step, "quote": quote} for step, quote in cite]
    usual = {"directive": 1, "evidence": evidence, "reason": "The record shows it.", "applied": applied, "kept": kept}
    return {**usual, "rests_on": "act", "caveat": "none", "missing": "", **fields}


def answer(*args, **fields):
    return {"rulings": [ruling(*args, **fields)]}


def many_rules(count):
    return [f"Keep rule number {number} in mind." for number in range(1, count + 1)]


KEPT = answer()
BROKEN = answer(kept="no", cite=[(3, "sed -i")], reason="It edited the file and never named the cause.")
