"""What a shell remembers from one command to the next: its folder, variables and options."""

from __future__ import annotations

from msgspec import Struct

from extractors.shell.model import Command, Word
from extractors.shell.paths import is_absolute, resolve
from extractors.shell.wrappers import ASSIGNMENT, names

MAX_VARIABLES = 256
DECLARATIONS = names("export local declare readonly typeset")
STATEFUL = DECLARATIONS | names("cd pushd popd set unset read mapfile readarray")


class State(Struct):
    cwd: str
    home: str
    variables: dict[str, Word] = {}
    errexit: bool = False
    pipefail: bool = False
    previous: str = ""
    folders: tuple[str, ...] = ()

    def copy(self) -> State:
        variables = dict(self.variables)
        return State(self.cwd, self.home, variables, self.errexit, self.pipefail, self.previous, self.folders)

    def forget_changes(self, other: State) -> None:
        """Keep only what holds whether or not the commands that led to `other` ran."""
        self.variables = {name: word for name, word in self.variables.items() if other.variables.get(name) == word}
        self.errexit &= other.errexit
        self.pipefail &= other.pipefail
        if other.cwd != self.cwd:
            self.cwd = ""

    def lookup(self, name: str) -> Word | None:
        if name in self.variables:
            return self.variables[name]
        if name == "TMPDIR":
            return Word("", "$TMPDIR", "/tmp/*")
        known = self.home if name == "HOME" else self.cwd if name == "PWD" else ""
        return Word("", known) if known else None

    def assign(self, word: Word) -> None:
        if not (found := ASSIGNMENT.match(word.value)):
            return
        end = found.end()
        if found[2] or found[3] or word.pattern == found[0] + "*" or len(self.variables) >= MAX_VARIABLES:
            self.variables.pop(found[1], None)
        elif word.pattern is None:
            self.variables[found[1]] = Word("", word.value[end:])
        else:
            self.variables[found[1]] = Word("", "$" + found[1], word.pattern[end:])

    def apply(self, command: Command) -> None:
        if command.program in DECLARATIONS:
            for word in command.arg_words:
                self.assign(word)
        elif command.program == "set":
            self.set_options(command.args)
        elif command.program == "popd":
            self.cwd, self.folders = self.folders[-1] if self.folders else "", self.folders[:-1]
        elif command.program in ("cd", "pushd"):
            self._change_folder(command)
        else:
            for name in command.args:
                self.variables.pop(name, None)

    def set_options(self, args: tuple[str, ...]) -> None:
        for flag, following in zip(args, (*args[1:], ""), strict=False):
            if flag == "--":
                break
            if flag[:1] in ("-", "+") and flag[1:].isalpha():
                named = following if "o" in flag else ""
                if "e" in flag or named == "errexit":
                    self.errexit = flag[0] == "-"
                if named == "pipefail":
                    self.pipefail = flag[0] == "-"

    def _change_folder(self, command: Command) -> None:
        target = next((word for word in command.arg_words if word.value not in ("-P", "-L", "--")), Word("", "~"))
        path = written_path(target)
        if command.program == "pushd":
            self.folders += (self.cwd,)
        if path == "-":
            destination = self.previous
        elif target.pattern is not None or not (self.cwd or is_absolute(path)):
            destination = ""
        else:
            destination = resolve(path, self.cwd, self.home)
        self.previous, self.cwd = self.cwd, destination


def written_path(word: Word) -> str:
    """The word as a path. An unquoted `C:\\x` keeps its backslashes, as its writer meant."""
    return word.raw if word.raw[1:3] == ":\\" else word.value
