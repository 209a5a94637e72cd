"""The steps that read, may have read or changed the files in a skill's folder."""

from __future__ import annotations

import posixpath
from collections.abc import Iterable, Mapping
from itertools import takewhile

from msgspec import Struct

from extractors.events import Action, Call, CallKind, Outcome, Step, StepKind
from extractors.lazy import lazy_pattern
from extractors.shell.model import Command
from extractors.shell.paths import is_absolute, is_inside, relative, resolve
from extractors.skills.mentions import SIDE_FOLDERS, Mention, fits
from extractors.skills.model import Activation, bare_name
from extractors.skills.pages import SILENT, WHOLE_FILE

LOOK_BACK = 500
_SHOWS = WHOLE_FILE | {"head", "tail", "sed", "tac"}
_NEVER_FAILS = _SHOWS | {"cd", "pwd", "echo", "printf", "ls", "wc"}
"""As long as their files exist."""
_COUNTS = frozenset({"wc", "md5sum", "sha256sum", "shasum"})
_BLIND = SILENT | _COUNTS | {"ls", "stat", "file", "du", "tree", "find", "echo", "printf", "cp", "mv", "rm", "touch"}
_BY_TARGET = (CallKind.SHELL, CallKind.READ, CallKind.EDIT, CallKind.WRITE)
_CHANGES = (Action.WRITE, Action.DELETE, Action.MOVE)
_BRACES = lazy_pattern(r"(?<!\$)\{([^{}]*,[^{}]*)\}")
_PATH = lazy_pattern(r"[A-Za-z0-9_.~$/{}*-]{3,400}")
_ATTACHED = lazy_pattern(rf"@({_PATH.pattern})")
_VARIABLE = lazy_pattern(r"\$\{?\w+\}?")


class Look(Struct):
    """One step's read of a file, or of all that a pattern stands for."""

    step: Step
    path: str
    """Relative to the skill's folder."""
    paged: bool = False
    """A read tool or a pager was given the file."""
    sure: bool = False
    """And it ran, and found the file."""


class Folder:
    """What happened in one activation's folder. A recent read counts: the text is still in the agent's context."""

    def __init__(self, skill: Activation, named: Mapping[str, list[Mention]]) -> None:
        self.skill, self.named = skill, named
        self.name = bare_name(skill.name)
        self.own = {path for path, mentions in named.items() if "*" in path or any(each.certain for each in mentions)}
        self._names = {path.rpartition("/")[2] for path in named}
        self.looks: list[Look] = []
        self.changed: set[str] = set()
        before = skill.session.steps[max(skill.load_step - LOOK_BACK, 0) : skill.load_step]
        own = (step for step in reversed(before) if step.agent == skill.agent)
        recent = list(takewhile(lambda step: step.kind is not StepKind.COMPACTION, own))
        signs, directory = self._signs(), skill.directory if self.own else ""
        for step in (*skill.steps, *reversed(recent)):
            call = step.call
            if call is None:
                if step.kind is StepKind.PROMPT and "@" in step.text:
                    self._add(step, _ATTACHED.findall(step.text[:4000]), "")
                continue
            if call.kind not in _BY_TARGET and not self.own:
                continue
            text = call.target if call.kind in _BY_TARGET else _given(call)
            if (directory and call.cwd.startswith(directory)) or any(map(text.__contains__, signs)):
                self._visit(step, call, text)

    def place(self, path: str) -> str | None:
        """A path as seen from the skill's folder, if it lies there or the skill names it."""
        directory = self.skill.directory
        if directory and is_inside(path, directory):
            return path[len(directory) + 1 :]
        may_be_named = path.startswith("/") and posixpath.normpath(path).rpartition("/")[2] in self._names
        if directory and may_be_named and (beside := posixpath.relpath(path, directory)) in self.named:
            return beside
        # The same skill is often reached by another route, such as a link or a plugin's cache.
        route = "/" + relative(path, resolve(self.skill.session.cwd))
        for folder in (f"/skills/{self.name}/", f"/{self.name}/"):
            if (start := route.lower().find(folder)) >= 0:
                return route[start + len(folder) :]
        if directory and is_absolute(path):
            return None
        return next((name for name in self.named if name.startswith(SIDE_FOLDERS) and route.endswith(f"/{name}")), None)

    def files(self, path: str) -> list[str]:
        """The files that a path with braces or wildcards stands for, as far as the skill names them."""
        if "{" in path.replace("${", ""):
            return [file for each in _spelt_out(path) if not _BRACES.search(each) for file in self.files(each)][:100]
        if "*" not in path:
            return [path]
        pattern = self.place(path) or ""
        names = sorted(name for name in self.named if "*" not in name and fits(name, pattern))
        return [path.removesuffix(pattern) + name for name in names]

    def _signs(self) -> tuple[str, ...]:
        """Strings of which a call holds one, if it concerns the folder."""
        folders = {self.name, self.skill.directory.rpartition("/")[2]} - {""} if self.own else ()
        names = {path.rpartition("/")[2] for path in self.named if "*" not in path}
        places = {path.partition("/")[0] + "/" for path in self.named if path.startswith(SIDE_FOLDERS)}
        routes = (sign for name in folders for sign in (f"/{name}/", f"\\{name}\\", f"skills/{name}"))
        return (*routes, *places, *names)

    def _visit(self, step: Step, call: Call, text: str) -> None:
        if call.outcome is Outcome.DENIED:
            return
        if call.kind in (CallKind.EDIT, CallKind.WRITE, CallKind.SHELL):
            self.changed.update(self.place(each.path) or "" for each in call.effects if each.action in _CHANGES)
        if call.kind is CallKind.SHELL:
            self._visit_shell(step, call)
        elif call.outcome is Outcome.ERROR or call.kind in (CallKind.EDIT, CallKind.WRITE):
            return
        elif call.kind is CallKind.READ:
            paths = [effect.path for effect in call.effects if effect.action is Action.READ] or [call.target]
            self._add(step, paths, call.cwd, paged=call.outcome is Outcome.OK)
        elif call.kind is CallKind.SUBAGENT:
            after = self.skill.session.steps[step.number : step.number + LOOK_BACK]
            if not any(later.agent == call.subagent for later in after):
                self._add_loosely(step, text, call.cwd)
        elif call.kind in (CallKind.MCP, CallKind.OTHER) or "grep" in call.tool.lower():
            reads = call.outcome is Outcome.OK and "read" in call.tool.lower()
            self._add(step, text.split("\n")[:100], call.cwd, paged=reads)

    def _visit_shell(self, step: Step, call: Call) -> None:
        commands = [each for each in call.script.commands if not _is_blind(each)]
        for command in commands:
            given = (*command.args, *(each.target.value for each in command.redirects if each.operator == "<"))
            paths = [path for arg in given[:200] if not arg.startswith("-") for path in _spelt_out(arg)]
            found = (path for path in paths if not _was_refused(path, call))
            if call.outcome is not Outcome.ERROR or len(call.script.commands) > 1:
                paged, doubted = _shows(command), _may_have_missed(command, call)
                self._add(step, found, command.cwd or call.cwd, paged=paged, doubted=doubted)
        if call.script.unparsed or any(map(_hides_its_files, commands)):
            self._add_loosely(step, call.target, call.cwd)

    def _add(self, step: Step, paths: Iterable[str], cwd: str, *, paged: bool = False, doubted: bool = False) -> None:
        for path in paths:
            # Whatever a variable holds, the rest of the path may show the skill's folder.
            is_known = "$" not in path or ("$" not in (tail := path.partition(f"/skills/{self.name}/")[2]) and tail)
            place = self.place(resolve(path, cwd or self.skill.session.cwd)) if is_known else None
            if place is not None and "." in place.rpartition("/")[2]:
                self.looks.append(Look(step, place, paged, paged and not doubted))
            elif place is not None and step.call:
                self.looks.append(Look(step, posixpath.join(place, "**")))

    def _add_loosely(self, step: Step, text: str, cwd: str) -> None:
        """Any path in the text may have been read, and from a folder that is not known."""
        paths = [_VARIABLE.sub("*", path).rstrip(".") for path in _PATH.findall(text[:20_000])[:400]]
        self._add(step, paths, cwd)
        tails = {path.removeprefix("*/") for path in paths}
        self.looks += (Look(step, tail) for tail in tails if tail in self.own or tail.startswith(SIDE_FOLDERS))


def _given(call: Call) -> str:
    values = (each for value in call.input.values() for each in (value if isinstance(value, list) else (value,)))
    return "\n".join(value for value in values if isinstance(value, str))


def _spelt_out(path: str) -> list[str]:
    braces = _BRACES.search(path) if "{" in path else None
    if braces is None:
        return [path] if "{" not in path.replace("${", "") else []
    return [path[: braces.start()] + word + path[braces.end() :] for word in braces[1].split(",")[:100]]


def _is_blind(command: Command) -> bool:
    """It shows nothing of the files that it is given."""
    if command.program in _BLIND or (command.program == "rg" and "--files" in command.args):
        return True
    if command.program == "git" and command.args[:1] in (("add",), ("status",), ("ls-files",)):
        return True
    last = command.pipeline.stages[-1]
    return isinstance(last, Command) and last.program in _COUNTS


def _was_refused(path: str, call: Call) -> bool:
    return any(f"{path.rpartition('/')[2]}: {why}" in call.output for why in ("No such file", "Permission denied"))


def _shows(command: Command) -> bool:
    stages = command.pipeline.stages
    if any(block.kind == "substitution" for block in command.enclosing()) or "-i" in command.args:
        return False
    pagers = all(isinstance(stage, Command) and stage.program.lower() in _SHOWS for stage in stages)
    return pagers and not any(redirect.takes_stdout for redirect in stages[-1].redirects)


def _may_have_missed(command: Command, call: Call) -> bool:
    """The pager may not have run, or found no file and not said so. Only its text in the output then shows a read."""
    pipeline = command.pipeline
    if call.outcome not in (Outcome.OK, Outcome.ERROR) or not call.output.strip():
        return True
    if "||" in (pipeline.before, pipeline.after) or any(block.kind == "branch" for block in command.enclosing()):
        return True
    if any(each.descriptor == "2" and each.writes_file for each in command.redirects):
        return True
    if call.outcome is Outcome.OK and all(each.after in ("&&", "") for each in pipeline.block.pipelines):
        return False
    chain = takewhile(lambda each: each.after == "&&", reversed(pipeline.block.pipelines[: pipeline.position]))
    gates = [stage.program if isinstance(stage, Command) else "(" for each in chain for stage in each.stages]
    has_failed = bool(gates) and "No such file" in call.output
    return has_failed or not _NEVER_FAILS.issuperset(gates)


def _hides_its_files(command: Command) -> bool:
    is_handed = "xargs" in command.wrappers or any(block.kind == "exec" for block in command.enclosing())
    runs_code = command.program.startswith(("python", "node")) and (
        command.stdin is not None or not {"-c", "-e"}.isdisjoint(command.args)
    )
    return command.dynamic or is_handed or runs_code or command.program == "xargs"
