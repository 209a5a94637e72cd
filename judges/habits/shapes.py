"""Decides the shapes of one parsed command line."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from extractors.shell.builder import inline_script_index
from extractors.shell.model import Block, BlockKind, Command, Compound, Redirect, Script, Word
from extractors.shell.options import read_options
from extractors.shell.wrappers import is_python, names
from judges.habits import arguments
from judges.habits.arguments import CUTTERS, GREPS, expands, options_of
from judges.habits.catalog import CD_THEN_ONE, CHAIN_LENGTHS, MASKED_GATE, MASKED_LISTING
from judges.habits.gates import Gates
from judges.habits.masking import masked_in
from judges.habits.places import Places

MARK_LENGTH = 40

_MUTATING = names("add commit push reset checkout rebase merge stash rm mv")
_GIT_RELOCATING = ("-C", "-c", "--git-dir", "--work-tree")
_VIEWERS = GREPS | CUTTERS | {"cat", "rg"}
_DETACHERS = names("nohup setsid")
_ECHO_FLAGS = names("-e -n -E -en -ne")
_DATA = (BlockKind.EVAL, BlockKind.EXEC)
_CAPTURED = (BlockKind.SUBSTITUTION, BlockKind.PROCESS)


class Setting(NamedTuple):
    """What surrounds a command."""

    fed: bool = False
    """It reads an earlier stage of a pipeline."""
    diverted: bool = False
    """Its output goes to a pipe, a file or a substitution, and not to the agent."""
    headed: bool = False
    """`head` comes later in its pipeline."""


_ALONE = Setting()


def shapes_of(script: Script, places: Places, gates: Gates) -> tuple[dict[str, str], tuple[tuple[str, str], ...]]:
    """The values of `ShellCall.shapes` and `ShellCall.parts`."""
    survey = _Survey(places, gates)
    survey.block(script.root, _ALONE)
    shapes, parts = survey.shapes, survey.parts
    if (length := max(_length(script.root), survey.longest)) > 1:
        shapes["chain"] = ""
        parts.append(("chain", CHAIN_LENGTHS[min(length, 5) - 2]))
        if length == 2 and _is_cd_then_one(script.root):
            parts.append(("chain", CD_THEN_ONE))
        if "git-mutating" in shapes:
            shapes["git-mutating-in-chain"] = shapes["git-mutating"]
    if "exit-masked" in shapes:
        parts.append(("exit-masked", MASKED_GATE if "gate-masked" in shapes else MASKED_LISTING))
    return shapes, tuple(parts)


class _Survey:
    """Walks the line in the order that it runs."""

    def __init__(self, places: Places, gates: Gates) -> None:
        self.places = places
        self.gates = gates
        self.shapes: dict[str, str] = {}
        self.parts: list[tuple[str, str]] = []
        self.longest = 0
        """The longest chain inside a substitution or a `bash -c`."""
        self.written: set[str] = set()
        self.has_run = False

    def add(self, shape: str, stage: Command | Compound) -> None:
        if shape not in self.shapes:
            self.shapes[shape] = stage.text[:MARK_LENGTH] if isinstance(stage, Command) else ""

    def block(self, block: Block, around: Setting) -> None:
        for command, is_gate in masked_in(block, self.gates):
            self.add("exit-masked", command)
            if is_gate:
                self.add("gate-masked", command)
        for pipeline in block.pipelines:
            stages = pipeline.stages
            if pipeline.after == "&":
                self.add("background", stages[0])
            if len(stages) == 1:
                self.stage(stages[0], around)
                continue
            head = max(i if isinstance(s, Command) and s.program == "head" else 0 for i, s in enumerate(stages))
            for index, stage in enumerate(stages):
                piped = index < len(stages) - 1
                self.stage(
                    stage, Setting(around.fed or index > 0, around.diverted or piped, around.headed or index < head)
                )

    def stage(self, stage: Command | Compound, setting: Setting) -> None:
        follows_another = self.has_run
        if stage.redirects and any(redirect.takes_stdout for redirect in stage.redirects):
            setting = Setting(setting.fed, True, setting.headed)
        for block in stage.blocks:
            self.inner(block, setting)
        if isinstance(stage, Command):
            self.has_run = follows_another
            self.command(stage, setting)
        self.has_run = True
        for redirect in stage.redirects:
            self.redirect(redirect, stage)

    def inner(self, block: Block, setting: Setting) -> None:
        if block.kind in _DATA:
            return
        if block.kind in _CAPTURED or block.kind is BlockKind.SHELL:
            self.longest = max(self.longest, _length(block))
        if block.kind in _CAPTURED:
            setting = Setting(diverted=True)
        elif setting.fed and block.kind not in (BlockKind.SUBSHELL, BlockKind.GROUP):
            # In `ls | while read f; do grep x "$f"; done` it is `read` that takes the pipe.
            setting = Setting(False, setting.diverted, setting.headed)
        self.block(block, setting)

    def redirect(self, redirect: Redirect, stage: Command | Compound) -> None:
        if redirect.is_heredoc:
            self.add("heredoc", stage)
        elif redirect.writes_file and not redirect.target.value.startswith("/dev/"):
            self.written.add(self.file(redirect.target, stage.cwd))

    def file(self, word: Word, cwd: str) -> str:
        # Two `$(mktemp)` have no value to compare, only the variables that hold them.
        return self.places.locate(word, cwd) or word.value.replace("{", "").replace("}", "")

    def command(self, command: Command, setting: Setting) -> None:
        program = command.program
        if command.assignments and program:
            self.add("env-prefix", command)
        if command.wrappers and not _DETACHERS.isdisjoint(command.wrappers):
            self.add("background", command)
        if rule := _RULES.get(program):
            rule(self, command, setting)
        elif is_python(program) and arguments.python_runs_inline(command.args):
            self.add("python-c", command)
        if self.written and program in _VIEWERS and self.views_written_file(command):
            self.add("redirect-then-filter", command)

    def views_written_file(self, command: Command) -> bool:
        captured = any(block.kind in _CAPTURED for block in command.enclosing())
        if captured or any(redirect.takes_stdout for redirect in command.redirects):
            return False
        return any(self.file(word, command.cwd) in self.written for word in arguments.files_read(command))

    def change_folder(self, command: Command, _: Setting) -> None:
        words = [word for word in command.arg_words if word.value not in ("-P", "-L", "-e", "--")]
        if not words and command.program == "cd":
            words = [Word("~", "~")]
        # `cd -` and `pushd +1` name a place in the shell's history.
        if words and not words[0].value.startswith(("-", "+")) and (path := self.places.locate(words[0], command.cwd)):
            self.add("cd-own-repo" if self.places.is_own(path) else "cd-other", command)

    def git(self, command: Command, _: Setting) -> None:
        args, options = command.args, command.git_options
        if "-C" in options:
            words = command.words[: len(command.words) - len(args)][-len(options) :]
            folder = command.cwd
            for flag, word in zip(options, words[1:], strict=False):
                if flag == "-C":
                    folder = self.places.locate(word, folder) or ""
            if folder and self.places.is_own(folder):
                self.add("git-C-own-repo", command)
        if not args or args[0] not in _MUTATING or args[:2] in (("stash", "list"), ("stash", "show")):
            return
        self.add("git-mutating", command)
        if any(option.startswith(_GIT_RELOCATING) for option in options):
            self.add("git-C-mutating", command)
        if args[0] == "add":
            given = read_options(args)
            if given.has("-A", "--all") or any(args[index] in (".", "./") for index in given.operands):
                self.add("git-add-all", command)

    def view(self, command: Command, setting: Setting) -> None:
        if setting.fed:
            if command.program != "cat":
                self.add("head-tail", command)
        elif not setting.diverted and arguments.files_read(command):
            follows = command.program == "tail" and options_of("tail", command.args).has("-f", "-F", "--follow")
            if not follows:
                self.add("cat", command)

    def sed(self, command: Command, _: Setting) -> None:
        options = options_of("sed", command.args)
        if options.has("-n", "--quiet", "--silent"):
            self.add("sed-n", command)
        if options.has("-i", "--in-place"):
            self.add("sed-i", command)

    def search(self, command: Command, setting: Setting) -> None:
        if not setting.fed:
            self.add("search", command)
            if setting.headed:
                self.add("search-head", command)

    def grep(self, command: Command, setting: Setting) -> None:
        self.search(command, setting)
        if options_of("grep", command.args).has("-r", "-R", "--recursive", "--dereference-recursive"):
            self.add("grep-r-not-rg", command)

    def find(self, command: Command, setting: Setting) -> None:
        self.search(command, setting)
        self.add("find-exempt" if arguments.find_is_exempt(command.args) else "find-not-fd", command)

    def rg(self, command: Command, setting: Setting) -> None:
        self.search(command, setting)
        if spelling := arguments.replace_spelling(command.args):
            self.add("rg-replace", command)
            if spelling not in ("-r", "--replace"):
                self.add("rg-replace-bundle", command)
            # A long one is a replacement text, which may be anything.
            part = ("rg-replace", spelling if len(spelling) <= 6 or spelling == "--replace" else "-rTEXT")
            if part not in self.parts:
                self.parts.append(part)

    def echo(self, command: Command, setting: Setting) -> None:
        if self.has_run and command.dynamic and any(expands(w, "$?") or expands(w, "${?}") for w in command.arg_words):
            self.add("echo-exit", command)
        if command.program == "echo" and not setting.diverted:
            text = next((arg for arg in command.args if arg not in _ECHO_FLAGS), "")
            if text.startswith(("===", "---")):
                self.add("label-echo", command)

    def shell(self, command: Command, _: Setting) -> None:
        if inline_script_index(command.args) is not None:
            self.add("bash-c", command)

    def pgrep(self, command: Command, _: Setting) -> None:
        if arguments.matches_full_command_line(command.args):
            self.add("pgrep-f", command)

    def detach(self, command: Command, _: Setting) -> None:
        self.add("background", command)


_RULES: dict[str, Callable[[_Survey, Command, Setting], None]] = {
    program: rule
    for programs, rule in (
        ("cd pushd", _Survey.change_folder),
        ("git", _Survey.git),
        ("cat head tail", _Survey.view),
        ("sed", _Survey.sed),
        ("grep egrep fgrep", _Survey.grep),
        ("find", _Survey.find),
        ("fd", _Survey.search),
        ("rg", _Survey.rg),
        ("echo printf", _Survey.echo),
        ("bash sh zsh", _Survey.shell),
        ("pgrep pkill", _Survey.pgrep),
        ("nohup setsid disown", _Survey.detach),
    )
    for program in programs.split()
}


def _length(block: Block) -> int:
    """How many commands are joined here, as written: a loop's body counts once, and so do the arms of a `case`."""
    length = 0
    for pipeline in block.pipelines:
        for stage in pipeline.stages:
            if isinstance(stage, Command):
                length += 1
            else:
                inner = [_length(each) for each in stage.blocks if each.kind not in _CAPTURED]
                length += max(sum(inner) if stage.kind in ("if", "while") else max(inner, default=0), 1)
    return length


def _is_cd_then_one(root: Block) -> bool:
    first = root.pipelines[0]
    stage = first.stages[0]
    if isinstance(stage, Compound):
        return len(root.pipelines) == 1 and stage.kind == "subshell" and any(map(_is_cd_then_one, stage.blocks[-1:]))
    return stage.program == "cd" and first.after == "&&"
