"""What a line's exit status shows about one command in it.

The line is run in the abstract, with every command free to succeed or fail. The runs that end with the recorded status
are kept, and whatever became of the command in all of them is proven.
"""

from __future__ import annotations

import re
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from extractors.shell.model import Block, BlockKind, Command, Compound, Pipeline, Script
from extractors.shell.wrappers import names


class Fate(StrEnum):
    SKIPPED = "skipped"
    SUCCEEDED = "succeeded"
    FAILED = "failed"


class Probe(NamedTuple):
    """A status that the line printed: `command` echoed `expression`, and it was zero or not."""

    command: Command
    expression: str
    zero: bool


class _State(NamedTuple):
    ok: bool = True
    fate: Fate = Fate.SKIPPED
    leaving: str = ""
    """`exit`, `return`, `break` or `continue`, while commands are being passed over."""
    first_ok: bool | None = None
    """`${PIPESTATUS[0]}`."""
    saved: tuple[str, bool] | None = None
    """The latest `name=$?`."""
    probed: bool = False


States = set[_State]

MAX_FOLLOWED = 200
"""In a line with more commands than this, control flow is not followed."""
STATUS_EXPRESSION = r"\$\?|\$\{PIPESTATUS\[0\]\}|\$\{?pipestatus\[1\]\}?|\$\{?[A-Za-z_]\w*\}?"
_INFALLIBLE = names("true : set export local declare unset shopt trap")
_PRINTERS = names("echo printf")
_CHANGES_FOLDER = names("cd pushd popd")
_JUMPS = names("exit return break continue")
_FORKED = (BlockKind.SUBSHELL, BlockKind.SUBSTITUTION, BlockKind.PROCESS, BlockKind.SHELL, BlockKind.EXEC)
_ALWAYS_ENTERED = (*_FORKED, BlockKind.SCRIPT, BlockKind.GROUP, BlockKind.LOOP)
_DIVERTS = _JUMPS | {"false"}


def fates(
    script: Script,
    target: Command,
    exited_zero: bool | None,
    *,
    fallible: frozenset[str] = frozenset(),
    probe: Probe | None = None,
) -> frozenset[Fate]:
    """Everything that could have become of `target`. `cd` and `echo` are taken to succeed unless in `fallible`."""
    if len(script.commands) > MAX_FOLLOWED:
        return frozenset(Fate)
    ends = _Run(script, target, fallible, probe).block(script.root, {_State()}, guarded=False)
    possible = (end for end in ends if exited_zero in (None, end.ok) and (probe is None or end.probed))
    return frozenset(end.fate for end in possible) or frozenset(Fate)


def runs_if_all_succeed(script: Script, target: Command) -> bool:
    """Whether `target` is plainly reached when nothing fails, and the line then exits with zero."""
    pipeline: Pipeline | None = target.pipeline
    while pipeline is not None:
        if pipeline.before == "||" or pipeline.block.kind not in _ALWAYS_ENTERED:
            return False
        owner = pipeline.block.owner
        pipeline = owner.pipeline if owner else None
    for command in script.commands:
        if command.program in _DIVERTS or "exec" in command.wrappers:
            return False
    return not any(pipeline.negated for block in script.blocks for pipeline in block.pipelines)


@lru_cache(maxsize=1024)
def _ended(state: _State, ok: bool) -> _State:
    return state if state.leaving else state._replace(ok=ok)


def _with_status(states: States, *statuses: bool) -> States:
    return {_ended(state, ok) for state in states for ok in statuses}


def _resumed(states: States, *jumps: str) -> States:
    return {state._replace(leaving="") if state.leaving in jumps else state for state in states}


def _value(expression: str, state: _State) -> bool | None:
    """Whether a status expression is zero; None if that is not known."""
    if expression == "$?":
        return state.ok
    if expression.isdigit():
        return not expression.strip("0")
    if not re.fullmatch(STATUS_EXPRESSION, expression):
        return None
    if "[" in expression:
        return state.first_ok
    return state.saved[1] if state.saved and state.saved[0] == expression.strip("${}") else None


class _Run:
    def __init__(self, script: Script, target: Command, fallible: frozenset[str], probe: Probe | None) -> None:
        self.script = script
        self.target = target
        self.infallible = (_INFALLIBLE | _PRINTERS | _CHANGES_FOLDER) - fallible
        self.probe = probe
        self.tracks_stages = any("pipestatus" in command.text.lower() for command in script.commands)

    def block(self, block: Block, states: States, guarded: bool) -> States:
        """`guarded` is true where `set -e` does not apply."""
        guarded = guarded or block.kind is BlockKind.CONDITION
        before_list = states
        for pipeline in block.pipelines:
            joined = pipeline.before in ("&&", "||")
            if not joined:
                before_list = states
            running = {s for s in states if not s.leaving and (not joined or s.ok == (pipeline.before == "&&"))}
            tested = guarded or pipeline.negated or pipeline.after in ("&&", "||")
            after = self.pipeline(pipeline, running, tested)
            if pipeline.errexit and not tested and pipeline.after != "&":
                after = {s if s.ok or s.leaving else s._replace(leaving="exit") for s in after}
            states = after | (states - running)
            if block.kind is BlockKind.BROKEN:
                states = _with_status(states | running, True, False)
            if pipeline.after == "&":
                left = {s for s in before_list if s.leaving}
                states = left | {s._replace(ok=True, leaving="") for s in states - left}
        return _resumed(states, *_JUMPS) if block.kind in _FORKED else states

    def pipeline(self, pipeline: Pipeline, states: States, guarded: bool) -> States:
        if len(pipeline.stages) == 1:
            states = self.stage(pipeline.stages[0], states, guarded)
            if self.tracks_stages:
                # After an `if` or a loop, PIPESTATUS belongs to whichever command ran last inside it.
                simple = isinstance(pipeline.stages[0], Command)
                states = {state._replace(first_ok=state.ok if simple else None) for state in states}
        else:
            states = self.piped(pipeline, states, guarded)
        return {s if s.leaving else s._replace(ok=not s.ok) for s in states} if pipeline.negated else states

    def piped(self, pipeline: Pipeline, states: States, guarded: bool) -> States:
        # Two groups, by whether an earlier stage failed, so that each stage is run a bounded number of times.
        clean, failed = states, set[_State]()
        for position, stage in enumerate(pipeline.stages):
            if isinstance(stage, Compound) or stage.blocks:
                clean, failed = clean | failed, set()
                after = _resumed(self.stage(stage, clean, guarded), *_JUMPS)
                failed = after if position and pipeline.pipefail else set()
            else:
                after = _resumed(self.stage(stage, clean, guarded), *_JUMPS)
                failed = _resumed(self.stage(stage, failed, guarded), *_JUMPS)
            if position == 0 and self.tracks_stages:
                after = {state._replace(first_ok=state.ok) for state in after}
            clean = {state for state in after if state.ok or not pipeline.pipefail}
            failed = failed | (after - clean)
        return clean | _with_status(failed, False)

    def stage(self, stage: Command | Compound, states: States, guarded: bool) -> States:
        if not states:
            return states
        if isinstance(stage, Compound):
            return self.compound(stage, states, guarded)
        states = self.command(stage, states, guarded)
        if stage is self.target:
            states = {s._replace(fate=Fate.SUCCEEDED if s.ok else Fate.FAILED) for s in states}
        return states

    def command(self, command: Command, states: States, guarded: bool) -> States:
        program = command.program
        if self.probe and command is self.probe.command:
            _, expression, zero = self.probe
            states = {s._replace(probed=True) for s in states if _value(expression, s) in (None, zero)}
        delegated = False
        for block in command.blocks:
            after = self.block(block, states, guarded and block.kind is BlockKind.EVAL)
            states = states | after if block.kind is BlockKind.EXEC else after
            delegated = block.kind in (BlockKind.SHELL, BlockKind.EVAL) or not program
        if program in _JUMPS:
            return self.jump(command, states)
        if delegated and "xargs" not in command.wrappers:
            return states
        if not program and len(command.assignments) == 1:
            name, _, expression = command.assignments[0].partition("=")
            states = {self.saving(name, expression, state) for state in states}
        if program == "false":
            return _with_status(states, False)
        if not program or program in self.infallible:
            return _with_status(states, True)
        states = _with_status(states, True, False)
        return {state._replace(leaving="exit") for state in states} if "exec" in command.wrappers else states

    def saving(self, name: str, expression: str, state: _State) -> _State:
        value = _value(expression, state)
        if value is not None and (expression[0] == "$" or not state.saved or state.saved[0] == name):
            return state._replace(saved=(name, value))
        return state._replace(saved=None) if state.saved and state.saved[0] == name else state

    def jump(self, command: Command, states: States) -> States:
        expression = command.args[0] if command.args else "$?"
        after = set()
        for state in states:
            value = True if command.program in ("break", "continue") else _value(expression, state)
            after |= {state._replace(ok=ok, leaving=command.program) for ok in (True, False) if value in (None, ok)}
        return after

    def compound(self, compound: Compound, states: States, guarded: bool) -> States:
        finished: States = set()
        if compound.kind == "function" and not any(compound.name in c.text for c in self.script.commands):
            return _with_status(states, True)
        previous = None
        for block in compound.blocks:
            if block.kind is BlockKind.FUNCTION:
                return _with_status(states | _resumed(self.block(block, states, guarded), "return"), True)
            if block.kind is BlockKind.LOOP:
                after = _resumed(self.block(block, states, guarded), "continue")
                states = after if compound.unrolled else _with_status(states | after, True, False)
            elif block.kind is not BlockKind.BRANCH:
                states = self.block(block, states, guarded)
            elif compound.kind == "case":
                finished |= self.block(block, states, guarded)
            else:
                taken = {s for s in states if s.ok or previous is not BlockKind.CONDITION}
                finished |= self.block(block, taken, guarded)
                states = states - taken
            previous = block.kind
        if compound.kind in ("if", "case"):
            return finished | _with_status(states, True)
        return _resumed(states, "break") if compound.kind in ("for", "while") else states
