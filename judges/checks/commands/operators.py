"""How a shell line joins its commands, as text that a pattern can be held against: one operator a line."""

from __future__ import annotations

from extractors.shell.model import BlockKind, Command, Script


def operators_in(script: Script, source: str) -> str | None:
    """None where the line could not be parsed, or its `;` cannot be told from a line break."""
    lines = [line for command in script.commands for line in operators_around(command).split("\n") if line]
    # The parser takes a line break for a `;`.
    if script.unparsed or (";" in lines and ";" in source and "\n" in source.strip()):
        return None
    return "\n".join(line for line in lines if line != ";" or ";" in source)


def operators_around(command: Command) -> str:
    """Those that join this command to others; a pipe is followed by the program that it feeds."""
    pipeline = command.pipeline
    fed = pipeline.stages[command.stage + 1 :]
    lines = [f"| {stage.program}" if isinstance(stage, Command) else "|" for stage in fed]
    if pipeline.block.kind is BlockKind.SUBSTITUTION:
        lines.append("$()")
    if pipeline.after != ";" or (
        pipeline.block.kind is BlockKind.SCRIPT and pipeline is not pipeline.block.pipelines[-1]
    ):
        lines.append(pipeline.after)
    return "\n".join(filter(None, lines))
