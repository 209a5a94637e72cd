"""Steps built directly, with no transcript."""

from extractors.events import Action, Call, CallKind, FileEffect, Outcome, Step, StepKind

ROOT = "/home/dev/shop"
_TOOLS = {
    "Read": (CallKind.READ, Action.READ),
    "Edit": (CallKind.EDIT, Action.WRITE),
    "Write": (CallKind.WRITE, Action.WRITE),
}


def shell(command, exit=0, output="", outcome=None):
    outcome = outcome or (Outcome.NO_RESULT if exit is None else Outcome.ERROR if exit else Outcome.OK)
    return Call("id", "Bash", CallKind.SHELL, {}, command, outcome, output, exit, cwd=ROOT)


def file_call(tool, path, ok=True):
    kind, action = _TOOLS[tool]
    path = f"{ROOT}/{path}"
    outcome = Outcome.OK if ok else Outcome.ERROR
    return Call("id", tool, kind, target=path, outcome=outcome, cwd=ROOT, recorded=[FileEffect(action, path)])


def numbered(*items):
    """Calls and steps, as steps numbered from 1."""
    steps = [item if isinstance(item, Step) else Step(StepKind.CALL, call=item) for item in items]
    for number, step in enumerate(steps, 1):
        step.number = number
    return steps
