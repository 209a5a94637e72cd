"""Which commands can fail without the call failing."""

from __future__ import annotations

from collections.abc import Iterator

from extractors.shell.model import Block, BlockKind, Command, Compound, Pipeline
from extractors.shell.wrappers import names
from judges.habits.arguments import expands
from judges.habits.gates import Gates

Stage = Command | Compound

_FEEDERS = names("echo printf cat yes")
_SWALLOWERS = names("true : echo printf")
_BODIES = frozenset({BlockKind.SUBSHELL, BlockKind.GROUP, BlockKind.BRANCH, BlockKind.LOOP, BlockKind.SHELL})


def masked_in(block: Block, gates: Gates) -> Iterator[tuple[Command, bool]]:
    """Each command whose failure this block's own operators hide, and whether it is a gate."""
    pipelines = block.pipelines
    unswallowed = 0
    for position, pipeline in enumerate(pipelines):
        following = pipelines[position + 1] if position + 1 < len(pipelines) else None
        hidden: list[Stage] = []
        if len(pipeline.stages) > 1 and not pipeline.pipefail and not _reads_pipestatus(following):
            hidden += (s for s in pipeline.stages[:-1] if isinstance(s, Compound) or s.program not in _FEEDERS)
        if pipeline.before not in ("&&", "||"):
            unswallowed = position
        elif pipeline.before == "||" and _swallows(pipeline.stages[0]):
            hidden += (stage for earlier in pipelines[unswallowed:position] for stage in earlier.stages)
            unswallowed = position
        for stage in hidden:
            for command in _commands(stage):
                yield command, gates.holds(command)
        if following and pipeline.after == ";" and not pipeline.errexit:
            for command in _last_commands(pipeline):
                if gates.holds(command) and not _reads_pipestatus(following) and not _passes_status_on(following):
                    yield command, True


def _commands(stage: Stage) -> Iterator[Command]:
    if isinstance(stage, Command):
        yield stage
    for block in stage.blocks:
        if block.kind in _BODIES:
            for pipeline in block.pipelines:
                for inner in pipeline.stages:
                    yield from _commands(inner)


def _last_commands(pipeline: Pipeline) -> Iterator[Command]:
    """The commands that this pipeline's status can come from."""
    for stage in pipeline.stages:
        if isinstance(stage, Command):
            yield stage
        for block in stage.blocks:
            if block.kind in _BODIES and block.pipelines:
                yield from _last_commands(block.pipelines[-1])


def _swallows(stage: Stage) -> bool:
    if isinstance(stage, Command):
        return stage.program in _SWALLOWERS
    return stage.kind in ("group", "subshell") and all(command.program in _SWALLOWERS for command in _commands(stage))


def _reads_pipestatus(pipeline: Pipeline | None) -> bool:
    if pipeline is None:
        return False
    stage = pipeline.stages[0]
    if isinstance(stage, Compound):
        return any(_reads_pipestatus(block.pipelines[0]) for block in stage.blocks[:1] if block.pipelines)
    return "PIPESTATUS" in stage.text and (
        any(expands(word, "PIPESTATUS") for word in stage.words)
        or any("PIPESTATUS" in assignment for assignment in stage.assignments)
    )


def _passes_status_on(pipeline: Pipeline) -> bool:
    stage = pipeline.stages[0]
    return isinstance(stage, Command) and stage.program == "exit" and stage.args in ((), ("$?",))
