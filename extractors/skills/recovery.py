"""Every skill that a session loaded, with the text that was delivered."""

from __future__ import annotations

import re
from collections.abc import Mapping

from extractors.events import MAIN, Call, CallKind, Load, Outcome, Session, Step, StepKind
from extractors.shell.paths import resolve
from extractors.skills.bodies import split_arguments, split_front_matter
from extractors.skills.model import Activation, FailedLoad, bare_name
from extractors.skills.pages import is_skill_file, pages_of
from extractors.skills.reads import folder_name, is_installed, loads_by_reading, mentions_skill_file
from extractors.skills.scope import scoped

FROM_FILE = "The record lacks this text, so it comes from the file given, which may differ from what the agent saw."


def recover(session: Session, supplied: Mapping[str, str] | None = None) -> list[Activation]:
    """The session's skill activations in load order. `supplied` maps a name to a body that the record may lack."""
    activations = _delivered(session)
    activations += loads_by_reading(session, activations)
    for name, body in (supplied or {}).items():
        _supply(session, activations, name, body)
    activations.sort(key=lambda activation: activation.load_step)
    return scoped(session, activations)


def failed_loads(session: Session) -> list[FailedLoad]:
    """Attempts that delivered nothing: a failed or denied skill call, or a failed read of an installed skill."""
    failed = []
    for step in session.steps:
        if (call := step.call) and call.outcome in (Outcome.ERROR, Outcome.DENIED):
            name = call.target if call.kind is CallKind.SKILL else _unread_skill(call, session.cwd)
            if name and not call.subagent:
                reason = call.output.strip().partition("\n")[0] or call.outcome.value
                failed.append(FailedLoad(name, step.number, step.agent, reason))
    return failed


def _unread_skill(call: Call, cwd: str) -> str | None:
    if not mentions_skill_file(call.target) or pages_of(call):
        return None
    paths = [call.target] if call.kind is CallKind.READ else []
    if call.kind is CallKind.SHELL and len(commands := call.script.commands) == 1:
        paths = list(commands[0].args) if commands[0].program in ("cat", "sed", "head", "nl") else []
    resolved = (resolve(path, call.cwd) for path in paths)
    return next((folder_name(path) for path in resolved if is_skill_file(path) and is_installed(path, cwd)), None)


def _delivered(session: Session) -> list[Activation]:
    loads = [step.load for step in session.steps if step.load]
    answered = {load.call for load in loads}
    unlinked = {bare_name(load.name) for load in loads if load.call is None and load.how == "tool"}
    activations: list[Activation] = []
    latest: dict[tuple[str, str], Activation] = {}
    for step in session.steps:
        load = step.load
        if (call := step.call) and call.kind is CallKind.SKILL and call.outcome is Outcome.OK:
            is_answered = call.id in answered or bare_name(call.target) in unlinked
            if call.target and not is_answered:
                load = Load(call.target, "", "tool", arguments=str(call.input.get("args") or ""))
        if load is None:
            continue
        activation = _activation(session, step, load)
        earlier = latest.get((step.agent, bare_name(load.name)))
        if earlier and load.how == "hook" and earlier.body == activation.body:
            continue  # Put back after a compaction or a resume.
        if earlier and not activation.body:
            _reuse(earlier, activation)
        latest[step.agent, bare_name(load.name)] = activation
        activations.append(activation)
    return activations


def _activation(session: Session, step: Step, load: Load) -> Activation:
    matter, body = split_front_matter(load.body)
    body, appended = split_arguments(body, load.arguments)
    return Activation(
        name=load.name,
        body=body,
        session=session,
        how=load.how,
        agent=step.agent,
        load_step=step.number,
        directory=load.directory,
        arguments=load.arguments or appended or "",
        arguments_inline=bool(load.arguments) and appended is None,
        allowed_tools=load.allowed_tools or matter.allowed_tools,
        partial=load.partial,
    )


def _reuse(earlier: Activation, repeat: Activation) -> None:
    repeat.body, repeat.partial = earlier.body, earlier.partial
    repeat.directory = repeat.directory or earlier.directory
    repeat.allowed_tools = repeat.allowed_tools or earlier.allowed_tools
    repeat.arguments_inline = earlier.arguments_inline
    if earlier.arguments_inline:
        repeat.arguments = earlier.arguments


def _supply(session: Session, activations: list[Activation], name: str, body: str) -> None:
    named = [activation for activation in activations if bare_name(activation.name) == bare_name(name)]
    if not named:
        named = [Activation(name, "", session, how="command", load_step=step) for step in _invocations(session, name)]
        activations += named
    for activation in named:
        if not activation.body:
            activation.body = body
            activation.notes.append(FROM_FILE)


def _invocations(session: Session, name: str) -> list[int]:
    """The prompts that name a skill whose load went unrecorded; the start, for a record that keeps no prompts."""
    prompts = [step for step in session.steps if step.kind is StepKind.PROMPT and step.agent == MAIN]
    if not prompts:
        return [0]
    invoked = re.compile(rf"(?:^/|\$)(?:[\w-]+:)?{re.escape(bare_name(name))}(?![\w-])", re.IGNORECASE)
    return [step.number for step in prompts if invoked.search(step.text)]
