"""Walks a scanned line in the order bash would, expanding words and building the `Script`."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from extractors.lazy import lazy_pattern
from extractors.limits import MAX_COMMAND_LENGTH
from extractors.shell.flat import Simple, simple_commands
from extractors.shell.grammar import CompoundShape, PipelineShape, Shape, shape_of
from extractors.shell.model import Block, BlockKind, Command, Compound, Pipeline, Redirect, Script, Word
from extractors.shell.output import printed_by
from extractors.shell.paths import home_of, resolve
from extractors.shell.scanner import Scanner
from extractors.shell.state import DECLARATIONS, STATEFUL, State
from extractors.shell.tokens import Expansion, Program, RawWord, Token, Unit, source_of
from extractors.shell.words import MAX_DEPTH, ScanError
from extractors.shell.wrappers import ASSIGNMENT, names, split_git_options, unwrap

MAX_COMMANDS = 2_000
MAX_UNROLLED = 64
SHELLS = names("bash sh zsh dash ksh")
_SHELLS_AND_GUESTS = SHELLS | names("pwsh powershell PowerShell Powershell cmd CMD wsl")

_BRACES = lazy_pattern(r"([^{}]*+)\{([^{},]*+,[^{}]*+)\}([^{}]*+)")
_GLOB = lazy_pattern(r"[*?\[]|\{[^{]*\.\.")

Owner = Command | Compound


def parse(text: str, cwd: str = "", guests: bool = False) -> Script:
    """Parse a bash command line that starts in `cwd`. Never raises: trouble sets `unparsed`.

    With `guests`, what it hands to PowerShell, `cmd` or `wsl` is read too. That suits a line that ran, but not a
    skill's, which would then ask for each cmdlet's counterpart.
    """
    if len(text) > MAX_COMMAND_LENGTH:
        return Script(unparsed=True)
    builder = Builder(guests)
    root = Block()
    try:
        builder.source(text, root, State(*_start(cwd)))
    except ScanError:
        builder.unparsed = True
    return Script(tuple(builder.commands), builder.unparsed, root, tuple(builder.blocks), builder.may_write)


def starting_state(cwd: str) -> State:
    return State(*_start(cwd))


@lru_cache(maxsize=64)
def _start(cwd: str) -> tuple[str, str]:
    """The folder in which a line starts, and the home folder."""
    return resolve(cwd), home_of(resolve(cwd))


class Builder:
    may_write: tuple[str, ...] = ()

    def __init__(self, guests: bool = True) -> None:
        self.runs_code = _SHELLS_AND_GUESTS if guests else SHELLS
        self.commands: list[Command] = []
        self.blocks: list[Block] = []
        self.unparsed = False
        self.depth = 0
        self.expanded = 0

    def source(self, text: str, block: Block, state: State) -> None:
        if not self.depth and (commands := simple_commands(text)):
            self.flat(commands, block, state)
            return
        program = Program()
        try:
            Scanner(text).scan(program)
        except ScanError:
            self.rescue(program, block, state)
        else:
            self.program(program, block, state)

    def flat(self, commands: list[Simple], block: Block, state: State) -> None:
        """What `fill` does, for commands that have nothing to expand."""
        self.depth += 1
        self.blocks.append(block)
        pipelines, previous = block.pipelines, ""
        for source, words, redirects, operator in commands:
            if previous != "|":
                pipeline = Pipeline(block, len(pipelines), previous, "", state.errexit, state.pipefail, False, [])
                pipelines.append(pipeline)
            stage = len(pipeline.stages)
            command = Command("", text=source, cwd=state.cwd, redirects=redirects, pipeline=pipeline, stage=stage)
            pipeline.stages.append(command)
            pipeline.after, previous = operator, operator
            if stage:
                command.stdin = _stdin(command)
            if stage or operator == "|":
                self.record(command, words, state.copy())
            elif pipeline.before == "||":
                self.record(command, words, own := state.copy())
                state.forget_changes(own)
            else:
                self.record(command, words, state)

    def program(self, program: Program, block: Block, state: State) -> None:
        shape = shape_of(tuple(program.skeleton)) if len(program.skeleton) <= 4 * MAX_COMMANDS else None
        if shape is None:
            self.rescue(program, block, state)
        else:
            self.fill(block, shape, program, state)

    def rescue(self, program: Program, block: Block, state: State) -> None:
        self.unparsed = True
        block.kind = BlockKind.BROKEN
        shape = tuple(PipelineShape((index,), ";") for index, symbol in enumerate(program.skeleton) if symbol == "c")
        self.fill(block, shape, program, state)

    def nested(self, kind: BlockKind, owner: Owner) -> Block:
        block = Block(kind, owner)
        owner.blocks += (block,)
        return block

    def fill(self, block: Block, shape: Shape, program: Program, state: State) -> None:
        self.depth += 1
        if self.depth > 2 * MAX_DEPTH or len(self.blocks) > 2 * MAX_COMMANDS:
            raise ScanError
        self.blocks.append(block)
        before = ""
        for position, (stages, after) in enumerate(shape):
            first = stages[0]
            negated = program.units[first if isinstance(first, int) else first.first].negated
            pipeline = Pipeline(block, position, before, after, state.errexit, state.pipefail, negated, [])
            block.pipelines.append(pipeline)
            forked = len(stages) > 1 or after == "&"
            for stage in stages:
                own = state.copy() if forked or before == "||" else state
                if isinstance(stage, int):
                    self.command(program.units[stage], pipeline, own)
                else:
                    self.compound(stage, program, pipeline, own)
                if before == "||" and not forked:
                    state.forget_changes(own)
            before = after
        self.depth -= 1

    def compound(self, shape: CompoundShape, program: Program, pipeline: Pipeline, state: State) -> None:
        compound = Compound(shape.kind, pipeline, len(pipeline.stages), cwd=state.cwd)
        pipeline.stages.append(compound)
        compound.redirects = self.redirects(program.units[shape.last], compound, state)
        header = [word for token in program.units[shape.first].words for word in self.words(token, compound, state)]
        values: list[Word | None] = [None]
        if shape.kind == "function":
            compound.name = header[0].value
        elif shape.kind == "for" and header:
            state.variables.pop(header[0].value, None)
            listed = header[2:]
            if 0 < len(listed) <= MAX_UNROLLED and not any(word.pattern for word in listed):
                compound.unrolled = not any(_GLOB.search(word.value) for word in listed)
                values = [*listed]
        for kind, body in shape.blocks:
            for value in values:
                if value:
                    state.variables[header[0].value] = Word("", value.value)
                shares = kind in (BlockKind.GROUP, BlockKind.CONDITION) or compound.unrolled
                own = state if shares else state.copy()
                self.fill(self.nested(kind, compound), body, program, own)
                if not shares and kind is not BlockKind.SUBSHELL:
                    state.forget_changes(own)

    def command(self, unit: Unit, pipeline: Pipeline, state: State) -> None:
        if len(self.commands) >= MAX_COMMANDS:
            raise ScanError
        self.spend(len(unit.words))
        command = Command("", text=unit.source, cwd=state.cwd, pipeline=pipeline, stage=len(pipeline.stages))
        pipeline.stages.append(command)
        words: list[Word] = []
        assigned: list[Word] = []
        for token in unit.words:
            if isinstance(token, str) and "{" not in token and (words or "=" not in token):
                words.append(Word(token, token))
            elif (not words or words[0].value in DECLARATIONS) and ASSIGNMENT.match(source_of(token)):
                (words or assigned).append(self.word(token, command, state))
            else:
                words.extend(self.words(token, command, state))
        if assigned:
            command.assignments = tuple(word.value for word in assigned)
        if unit.redirects:
            command.redirects = self.redirects(unit, command, state)
        if unit.redirects or command.stage:
            command.stdin = _stdin(command)
        command.dynamic = _is_dynamic(words)
        self.record(command, words, state)
        if not words:
            for word in assigned:
                state.assign(word)

    def record(self, command: Command, words: list[Word], state: State) -> None:
        command.index = len(self.commands)
        self.commands.append(command)
        if not words:
            return
        values = [word.value for word in words]
        start, program, command.wrappers = unwrap(values)
        command.program, command.path = program, values[start]
        command.words, command.args = tuple(words), tuple(values[start + 1 :])
        if program == "git":
            command.git_options, command.args = split_git_options(command.args)
        elif program in STATEFUL:
            state.apply(command)
        elif program in self.runs_code:
            self.shell(command, state)
        elif program == "eval":
            self.source(" ".join(command.args), self.nested(BlockKind.EVAL, command), state)
        elif program == "find":
            self.find_exec(command, state)

    def shell(self, command: Command, state: State) -> None:
        if command.program not in SHELLS:
            from extractors.shell.guests import read_guest

            read_guest(self, command, state)
        elif (index := inline_script_index(command.args)) is not None:
            fresh = State(state.cwd, state.home)
            fresh.set_options(command.args[:index])
            self.source(command.args[index], self.nested(BlockKind.SHELL, command), fresh)

    @contextmanager
    def lend(self, guest: Builder) -> Iterator[Builder]:
        """Lets another language's builder add to this line, within the same limits."""
        guest.commands, guest.blocks = self.commands, self.blocks
        guest.depth, guest.expanded = self.depth, self.expanded
        try:
            yield guest
        finally:
            self.expanded = guest.expanded
            self.unparsed |= guest.unparsed
            self.may_write += guest.may_write

    def give_up(self, block: Block | None = None) -> None:
        """Some code could not be read, and may have done anything. It is not left as an empty `block`."""
        self.unparsed = True
        self.may_write += ("",)
        if block and block.owner and not block.pipelines:
            block.owner.blocks = block.owner.blocks[:-1]

    def find_exec(self, command: Command, state: State) -> None:
        words: list[Word] | None = None
        for word in command.arg_words:
            if words is None:
                words = [] if word.value in ("-exec", "-execdir", "-ok") else None
            elif word.value not in (";", "+"):
                words.append(Word(word.raw, "{}", "*") if word.value == "{}" else word)
            else:
                block = self.nested(BlockKind.EXEC, command)
                self.blocks.append(block)
                block.pipelines.append(pipeline := Pipeline(block))
                inner = Command("", text=" ".join(word.raw for word in words), cwd=state.cwd, pipeline=pipeline)
                pipeline.stages.append(inner)
                inner.dynamic = _is_dynamic(words)
                self.record(inner, words, state.copy())
                words = None

    def redirects(self, unit: Unit, owner: Owner, state: State) -> tuple[Redirect, ...]:
        return tuple([Redirect(r.operator, self.word(r.target, owner, state), r.descriptor) for r in unit.redirects])

    def words(self, token: Token, owner: Owner, state: State) -> list[Word]:
        """The words that one written word becomes."""
        if isinstance(token, str):
            if "{" in token and (braces := _BRACES.fullmatch(token)):
                choices = braces[2].split(",")
                self.spend(len(choices) * (len(braces[1]) + len(braces[3])))
                return [Word(token, braces[1] + choice + braces[3]) for choice in choices]
            return [Word(token, token)]
        word = self.word(token, owner, state)
        only = token.parts[0]
        if len(token.parts) == 1 and isinstance(only, Expansion) and not only.quoted and word.pattern is None:
            return [Word(word.raw, piece) for piece in word.value.split()]
        return [word]

    def word(self, token: Token, owner: Owner, state: State) -> Word:
        if not isinstance(token, RawWord):
            return Word(token, token)
        if len(token.parts) == 1 and isinstance(only := token.parts[0], str):
            return Word(token.source, only)
        values: list[str] = []
        patterns: list[str] = []
        dynamic = False
        for part in token.parts:
            if isinstance(part, str):
                values.append(part)
                patterns.append(part)
            else:
                known = self.expand(part, owner, state) or Word("", part.source, "*")
                self.spend(len(known.value) + len(known.pattern or ""))
                values.append(known.value or (part.source if known.pattern else ""))
                patterns.append(known.pattern or known.value)
                dynamic |= known.pattern is not None
        return Word(token.source, "".join(values), "".join(patterns) if dynamic else None)

    def spend(self, characters: int) -> None:
        self.expanded += characters
        if self.expanded > 2 * MAX_COMMAND_LENGTH:
            raise ScanError

    def expand(self, expansion: Expansion, owner: Owner, state: State) -> Word | None:
        if expansion.variable:
            return state.lookup(expansion.variable)
        source, first = expansion.source, len(self.commands)
        kind = BlockKind.PROCESS if source[0] in "<>" else BlockKind.SUBSTITUTION
        for program in expansion.programs:
            inner = state.copy()
            inner.errexit = False
            self.program(program, self.nested(kind, owner), inner)
        if kind is BlockKind.PROCESS:
            return Word("", source, "/dev/fd/*")
        if len(self.commands) == first + 1 and source.startswith(("$(", "`")) and not source.startswith("$(("):
            return _substituted(self.commands[first])
        return None


def _is_dynamic(words: list[Word]) -> bool:
    return any(word.pattern is not None for word in words)


def _substituted(command: Command) -> Word | None:
    """The value of a substitution that holds this one command."""
    if command.program == "pwd" and command.cwd:
        return Word("", command.cwd)
    if command.program == "mktemp":
        return Word("", "", "/tmp/*")
    text = printed_by(command)
    if text is None or command.dynamic or any(redirect.takes_stdout for redirect in command.redirects):
        return None
    text = text.rstrip("\n")
    patterns = [redirect.target.pattern for redirect in command.redirects if redirect.target.pattern]
    return Word("", text, patterns[-1].rstrip("\n") if patterns else None)


def _stdin(command: Command) -> str | None:
    for redirect in reversed(command.redirects):
        if redirect.operator[0] == "<" and redirect.descriptor in ("", "0"):
            text = redirect.target.value
            return text if redirect.is_heredoc else text + "\n" if redirect.operator == "<<<" else None
    feeder = command.pipeline.stages[command.stage - 1] if command.stage else None
    if not isinstance(feeder, Command) or (printed := printed_by(feeder)) is None:
        return None
    return None if any(redirect.takes_stdout for redirect in feeder.redirects) else printed


def inline_script_index(args: tuple[str, ...]) -> int | None:
    """Which of a shell's arguments is the string for its own `-c`, if it has one."""
    inline = skip = False
    for index, arg in enumerate(args):
        if skip:
            skip = False
        elif arg[:1] not in ("-", "+"):
            return index if inline else None
        elif not arg.startswith("--"):
            inline |= "c" in arg
            skip = arg[-1] in "oO"
    return None
