"""What others did or laid down: the user's own commands, a hook's work, instruction files, the harness's tools."""

from __future__ import annotations

from extractors.events import CallKind, Step
from extractors.lazy import lazy_pattern
from extractors.shell import parse
from extractors.shell.model import Command
from extractors.transcripts.conventions import conventions_of
from judges.checks.commands.activities import GATES, activities_of
from judges.checks.commands.fitting import fit_of
from judges.checks.commands.pattern import CommandPattern
from judges.checks.commands.shape import Shape, shape_of
from judges.checks.cues import cue
from judges.checks.language import Performed, Ran, Selector, options_of
from judges.checks.matchers.record import Record

_LOOKERS = frozenset({"cat", "sed", "head", "tail", "nl", "grep", "rg", "find", "ls"})
_MOST_COMMANDS = 50
_HOOK_OUTPUT = 4000
_ANNOUNCED = lazy_pattern(r"(?m)^(?:[>$✔✓] )?([A-Za-z][\w-]+)(?=[ .]|$)")


def ran_by_user(selector: Selector, record: Record) -> bool:
    """Whether the user ran it in the harness's shell, since the last change before the load."""
    if not (typed := record.activation.session.user_commands):
        return False
    since = max((step.number for step, _ in record.earlier.may_write), default=0)
    lines = [line for after, line in typed if since <= (after.number if after else 0) <= record.steps[-1].number]
    shapes = [shape_of(command) for line in lines[-_MOST_COMMANDS:] for command in parse(line, "").commands]
    for option in options_of(selector) if shapes else ():
        pattern = CommandPattern.of(option.command) if isinstance(option, Ran) else None
        if pattern and any(fit_of(pattern, shape) for shape in shapes):
            return True
        if isinstance(option, Performed) and any(option.activity in activities_of(shape) for shape in shapes):
            return True
    return False


def ran_by_hook(selector: Selector, record: Record) -> Step | None:
    """A commit or a push whose output names the check, with its result."""
    for option in options_of(selector):
        pattern = CommandPattern.of(option.command) if isinstance(option, Ran) else None
        gates = GATES & (pattern.activities if pattern else {getattr(option, "activity", "")})
        ships = (pair for pair in record.shell if "git commit" in pair[1].target or "git push" in pair[1].target)
        for step, call in ships if gates else ():
            if pattern and pattern.words and cue("names-hook", call.output[:200]) and pattern.words[-1] in call.output:
                return step
            if any(_names_a_tool(gate, call.output[:_HOOK_OUTPUT]) for gate in gates):
                return step
            results = (line for line in call.output[:_HOOK_OUTPUT].split("\n") if cue("hook-result", line))
            for line in results:
                if (pattern and pattern.program in line) or any(cue(f"about:{gate}", line) for gate in gates):
                    return step
    return None


def _names_a_tool(gate: str, output: str) -> bool:
    """A hook prints the name of each program that it runs at the start of a line."""
    names = (match[1] for match in _ANNOUNCED.finditer(output))
    return any(gate in activities_of(Shape(name.lower(), (), frozenset())) for name in names)


def banned_by_project(selector: Selector, record: Record) -> bool:
    """An instruction file forbids the very command that the skill asks for."""
    spans = [f"`{option.command}`" for option in options_of(selector) if isinstance(option, Ran)]
    lines = _lines_of_others(record) if spans else ()
    return any(cue("forbids-span", line.partition(span)[0]) for line in lines for span in spans if span in line)


def asked_by_project(command: str, record: Record) -> bool:
    """Another instruction file tells the agent to use the program that this one forbids."""
    if record.activation.source != "instructions":
        return False
    span = f"`{command.split(maxsplit=1)[0]}"
    befores = (line.partition(span)[0] for line in _lines_of_others(record) if span in line)
    return any(cue("prescribes-span", before) and not cue("forbids-span", before) for before in befores)


def lacks_named_tools(record: Record) -> bool:
    return not conventions_of(record.activation.session.harness).has_named_tools


def had_no_other_way_to_look(command: Command, record: Record) -> bool:
    """A ban on `cat` or `grep` counts on a tool for reading or searching."""
    if not lacks_named_tools(record) or command.program not in _LOOKERS or " -i" in command.text[:8]:
        return False
    return not any(call.kind in (CallKind.READ, CallKind.SEARCH) for _, call in record.calls) and bool(
        cue("names-looking-tool", record.activation.body)
    )


def _lines_of_others(record: Record) -> list[str]:
    documents = record.activation.session.instructions
    own = record.activation.body[:200]
    return [line for document in documents if own not in document.text for line in document.text.split("\n")]
