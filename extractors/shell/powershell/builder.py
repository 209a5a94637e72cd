"""Builds the `Script` for PowerShell, in which brackets and pipelines share the line's variables and folder."""

from __future__ import annotations

from extractors.shell.builder import SHELLS, Builder
from extractors.shell.grammar import Shape
from extractors.shell.model import Block, BlockKind, Command, Pipeline, Word
from extractors.shell.powershell.cmdlets import may_write
from extractors.shell.powershell.program import Statement
from extractors.shell.powershell.scanner import Scanner
from extractors.shell.state import State
from extractors.shell.tokens import Program, Unit
from extractors.shell.words import ScanError
from extractors.shell.wrappers import names

_MOVES = names("set-location push-location pop-location")
_SETS_VARIABLES = names("set-variable sv new-variable nv clear-variable clv remove-variable rv")


class PowerShellBuilder(Builder):
    def __init__(self) -> None:
        super().__init__()
        self._states: list[State] = []

    def read(self, text: str, block: Block, state: State) -> None:
        """Raises `ScanError` for what is not PowerShell, and past a limit."""
        scanner = Scanner(text.replace("\r\n", "\n"))
        program, first = scanner.block(), len(self.commands)
        self.program(program, block, state)
        # A skill's own commands are read as bash, so one with a cmdlet or a backslash would not be found.
        self.unparsed |= not scanner.is_plain or "\\" in text
        if scanner.may_write or any(map(_changes_unnamed_files, self.commands[first:])):
            self.may_write += ("", *scanner.paths)

    def source(self, text: str, block: Block, state: State) -> None:
        depth, states = self.depth, len(self._states)
        self.spend(len(text))
        try:
            self.read(text, block, state)
        except ScanError:
            self.depth, self._states[states:] = depth, []
            self.give_up(block)

    def shell(self, command: Command, state: State) -> None:
        if command.program not in SHELLS:
            # A script block has been read where it stands.
            if not any(word.raw.startswith("{") for word in command.arg_words):
                super().shell(command, state)
            return
        with self.lend(Builder()) as bash:
            bash.shell(command, state)

    def fill(self, block: Block, shape: Shape, program: Program, state: State) -> None:
        self._states.append(state)
        super().fill(block, shape, program, state)
        self._states.pop()
        self._leak(state)

    def command(self, unit: Unit, pipeline: Pipeline, state: State) -> None:
        super().command(unit, pipeline, state)
        command = pipeline.stages[-1]
        if isinstance(unit, Statement) and isinstance(command, Command):
            pipeline.errexit = unit.stops
            if unit.cmdlet and unit.cmdlet != command.program:
                command.wrappers = (unit.cmdlet, *command.wrappers)
            if unit.body:
                self.program(unit.body, self.nested(BlockKind.SUBSTITUTION, command), state)
            if command.dynamic or command.stdin is not None:
                _forget_unknown_text(command)
            self._apply(command, state)
        self._leak(state)

    def _apply(self, command: Command, state: State) -> None:
        name = command.program.lower()
        if name in _MOVES:
            state.cwd = ""
        elif name in _SETS_VARIABLES:
            state.variables.clear()
        elif name in ("iex", "invoke-expression") and len(command.args) == 1 and not command.dynamic:
            # Unlike `eval`, it succeeds whatever became of its commands.
            self.source(command.args[0], self.nested(BlockKind.SUBSTITUTION, command), state)
        elif command.words and command.words[0].raw.startswith("$") and may_write(command.program):
            self.give_up()

    def _leak(self, state: State) -> None:
        """What bash would change in a subshell is no longer known outside it."""
        if self._states and self._states[-1] is not state:
            self._states[-1].forget_changes(state)


def _changes_unnamed_files(command: Command) -> bool:
    return command.program in ("tee", "rm", "cp", "mv", "touch") and (command.dynamic or "xargs" in command.wrappers)


def _forget_unknown_text(command: Command) -> None:
    """Text is often passed on in a variable, whose name must not be taken for a file's content or a message."""
    if command.program == "echo" and command.dynamic:
        command.program, command.args = "printf", ("%b", *command.args)
        command.words = (Word("printf", "printf"), Word("%b", "%b"), *command.words[1:])
    elif command.program in ("tee", "git", "gh"):
        feeder = command.pipeline.stages[command.stage - 1] if command.stage else None
        if (isinstance(feeder, Command) and feeder.dynamic) or any(each.target.pattern for each in command.redirects):
            command.stdin = None
