"""A parsed command line.

`Script.commands` lists every simple command. The same commands hang in a tree that says how they are joined:
a `Block` holds pipelines, a `Pipeline` holds stages, and a stage (a `Command` or a `Compound`) holds blocks.
"""

from __future__ import annotations

from collections.abc import Iterator
from enum import StrEnum

from msgspec import Struct, field


class BlockKind(StrEnum):
    SCRIPT = "script"
    SUBSHELL = "subshell"
    GROUP = "group"
    CONDITION = "condition"
    """The test of an `if`, `elif`, `while` or `until`."""
    BRANCH = "branch"
    """A `then`, an `else` or an arm of a `case`."""
    LOOP = "loop"
    """A loop's body. A `for` over literal words has one such block for each word."""
    FUNCTION = "function"
    SUBSTITUTION = "substitution"
    """`$(…)` or backticks."""
    PROCESS = "process"
    """`<(…)` or `>(…)`."""
    SHELL = "shell"
    """The code given to `bash -c`, `pwsh -Command`, `cmd /c` or `wsl`."""
    EVAL = "eval"
    EXEC = "exec"
    """The command given to `find -exec`."""
    BROKEN = "broken"
    """Commands rescued from a syntax error. How they are joined is not known."""


class Word(Struct, gc=False):
    raw: str
    """As written, quotes included."""
    value: str
    """Unquoted. An expansion of unknown value stays as written."""
    pattern: str | None = None
    """For a word that holds an expansion of unknown value, the word with `*` in its place."""


class Redirect(Struct, gc=False):
    operator: str
    """`>`, `>>`, `>|`, `&>`, `&>>`, `>&`, `<`, `<&`, `<>`, `<<`, `<<-` or `<<<`."""
    target: Word
    """The file or descriptor; for a heredoc or here-string, its text."""
    descriptor: str = ""
    """The `2` of `2>`."""

    @property
    def is_heredoc(self) -> bool:
        return self.operator in ("<<", "<<-")

    @property
    def writes_file(self) -> bool:
        """Output goes to a path (perhaps `/dev/null`), not to another descriptor."""
        if self.operator == ">&":
            return not self.target.value.rstrip("-").isdigit() and self.target.value != "-"
        return ">" in self.operator

    @property
    def takes_stdout(self) -> bool:
        return self.operator[0] != "<" and self.descriptor in ("", "1")


class Block(Struct, eq=False):
    """A list of pipelines."""

    kind: BlockKind = BlockKind.SCRIPT
    owner: Command | Compound | None = None
    pipelines: list[Pipeline] = field(default_factory=list)


class Pipeline(Struct, eq=False):
    """One or more stages joined by `|` or `|&`."""

    block: Block = field(default_factory=Block)
    position: int = 0
    """Its index in `block.pipelines`."""
    before: str = ""
    """What joins it to the previous pipeline: `&&`, `||`, `;` (also for a newline) or `&`. Empty for the first."""
    after: str = ""
    """What joins it to the next. Empty for the last, unless that ends in `&`."""
    errexit: bool = False
    pipefail: bool = False
    negated: bool = False
    stages: list[Command | Compound] = field(default_factory=list)


class Compound(Struct, eq=False):
    kind: str
    """`subshell`, `group`, `if`, `while` (also for `until`), `for`, `case` or `function`."""
    pipeline: Pipeline
    stage: int = 0
    blocks: tuple[Block, ...] = ()
    redirects: tuple[Redirect, ...] = ()
    name: str = ""
    """A function's name."""
    unrolled: bool = False
    """A `for` over literal words, so each of its bodies is reached."""
    cwd: str = ""


class Command(Struct, eq=False):
    """One simple command, wherever it stands in the line."""

    program: str
    """The base name, after assignments and wrappers are stripped. Empty for a bare assignment or redirect."""
    args: tuple[str, ...] = ()
    """Unquoted words, without git's global options. `$(cat <<EOF …)` and known variables become their text."""
    path: str = ""
    """The program as written."""
    text: str = ""
    """The source of this command."""
    index: int = 0
    wrappers: tuple[str, ...] = ()
    """Outermost first, such as `sudo`, `timeout`, `uv run`, `python -m`."""
    assignments: tuple[str, ...] = ()
    """The leading `NAME=value` words. Those given to `env` are only in `words`."""
    git_options: tuple[str, ...] = ()
    stdin: str | None = None
    """The text of a heredoc, here-string or piped `echo`."""
    dynamic: bool = False
    """A word holds an expansion whose value the record does not show."""
    cwd: str = ""
    """Where it runs, following `cd`. Empty when that is not known."""
    words: tuple[Word, ...] = ()
    """Every word after the assignments, wrappers included."""
    redirects: tuple[Redirect, ...] = ()
    blocks: tuple[Block, ...] = ()
    """Its substitutions, and the code that it was given to run."""
    pipeline: Pipeline = field(default_factory=Pipeline)
    stage: int = 0
    """Its index in `pipeline.stages`."""

    @property
    def arg_words(self) -> tuple[Word, ...]:
        """The words behind `args`, one for one."""
        return self.words[len(self.words) - len(self.args) :]

    def enclosing(self) -> Iterator[Block]:
        """The blocks around this command, innermost first."""
        block = self.pipeline.block
        yield block
        while block.owner is not None:
            block = block.owner.pipeline.block
            yield block


class Script(Struct, eq=False):
    commands: tuple[Command, ...] = ()
    """In the order they start, so a substitution comes before the command that holds it."""
    unparsed: bool = False
    """Some or all of the line could not be parsed, so `commands` may be incomplete."""
    root: Block = field(default_factory=Block)
    blocks: tuple[Block, ...] = ()
    """Every block, the root first."""
    may_write: tuple[str, ...] = ()
    """The paths that PowerShell or `cmd` code of unknown effect may have changed. An empty one stands for any."""
