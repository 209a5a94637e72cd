"""A command reduced to its program, operands and flags, with one spelling for things that mean the same."""

from __future__ import annotations

from functools import lru_cache

from msgspec import Struct

from extractors.lazy import lazy_pattern
from extractors.shell.model import Command

PACKAGE_RUNNERS = frozenset({"npm", "pnpm", "yarn", "bun"})
_INTERPRETERS = frozenset(
    {"python", "node", "bash", "sh", "zsh", "ruby", "perl", "bun", "tsx", "ts-node", "uv", "deno", "pwsh", "powershell"}
)
_SCRIPT = lazy_pattern(r"\.(?:py|sh|bash|[cm]?[jt]s|rb|pl|ps1)$")
_OPERATION = lazy_pattern(r"query=\s*(mutation|query|\{\s)")
_MUTATION = lazy_pattern(r"\b([a-z]\w{0,60}) ?\(\s*input\b")
_RENAMED = {"python3": "python", "pip3": "pip", "py.test": "pytest", "gradlew": "gradle", "mvnw": "mvn"}
_BUNDLING = frozenset({"git", "rm", "ls", "sed", "grep", "rg", "cp", "mv", "curl", "tar", "docker", "chmod", "perl"})

_TAKES_VALUE = {
    "git commit": {"-m", "--message", "-F", "--file", "-C", "-c", "--author", "--date", "--trailer", "-t"},
    "git merge": {"-m", "-s", "-X"},
    "git tag": {"-m", "-F"},
    "git stash": {"-m", "--message"},
    "git log": {"-n", "-S", "-G", "--grep", "--author", "--since", "--until"},
    "gh": {
        *("-R", "--repo", "-X", "--method", "-f", "-F", "--field", "--raw-field", "-H", "--header", "-q", "--jq"),
        *("--json", "-t", "--title", "-b", "--body", "--body-file", "--input", "--template"),
    },
    "curl": {"-X", "-H", "-d", "-o", "-u", "-w", "--data", "--header", "--request", "--output"},
    "docker compose": {"-f", "--file", "--env-file", "-p", "--project-name", "--profile", "--project-directory"},
    "make": {"-C", "-f"},
    "kubectl": {"-n", "--namespace", "--context"},
    "npm": {"--prefix", "--workspace", "-w"},
    "pnpm": {"--filter", "-F", "-C", "--dir"},
    "yarn": {"--cwd"},
    "bun": {"--filter", "--cwd"},
}
_SAME_FLAG = {
    "git add": {"--all": "-A", "--patch": "-p", "--force": "-f", "--update": "-u", "--interactive": "-i"},
    "git push": {"-f": "--force", "-d": "--delete", "--set-upstream": "-u", "-n": "--dry-run"},
    "git commit": {"-n": "--no-verify", "--all": "-a", "--message": "-m", "--signoff": "-s", "--file": "-F"},
    "git fetch": {"-p": "--prune", "-t": "--tags"},
    "npm": {"-w": "--workspace"},
    "pnpm": {"-F": "--filter", "-r": "--recursive"},
    "git diff": {"--cached": "--staged"},
    "git branch": {"--delete": "-d", "--remotes": "-r", "--all": "-a"},
    "git rebase": {"--interactive": "-i"},
    "git clean": {"--force": "-f", "-n": "--dry-run"},
    "git checkout": {"-B": "-b", "--force": "-f"},
    "rm": {"--recursive": "-r", "-R": "-r", "--force": "-f"},
    "sed": {"--in-place": "-i"},
    "gh": {
        "-b": "--body",
        "-t": "--title",
        "-R": "--repo",
        "-q": "--jq",
        "-L": "--limit",
        "--field": "-F",
        "--raw-field": "-f",
    },
}


class Shape(Struct, frozen=True, cache_hash=True, gc=False):
    program: str
    operands: tuple[str, ...]
    flags: frozenset[str]
    fields: frozenset[str] = frozenset()
    """What `gh` is asked for: the fields after `--json`, or the operations of a GraphQL request."""

    @property
    def verb(self) -> str:
        return self.operands[0] if self.operands else ""


_GH_FLAGS = {
    "pr create": {
        "-B": "--base",
        "-d": "--draft",
        "-a": "--assignee",
        "-l": "--label",
        "-H": "--head",
        "-r": "--reviewer",
    },
    "pr list": {"-s": "--state", "-B": "--base", "-H": "--head", "-l": "--label"},
    "pr merge": {"-s": "--squash", "-d": "--delete-branch", "-m": "--merge", "-r": "--rebase"},
    "issue list": {"-s": "--state", "-l": "--label", "-S": "--search"},
    "run list": {"-w": "--workflow", "-b": "--branch", "-s": "--status", "-c": "--commit"},
}


def shape_of(command: Command) -> Shape:
    if command.program == "test" and command.wrappers and command.wrappers[-1].endswith(" run"):
        # In `pdm run test` it is the project's script, and not the shell's `test`.
        return _shape(command.wrappers[-1].split()[0], ("run", "test", *command.args))
    return _shape(_RENAMED.get(command.program, command.program), command.args)


@lru_cache(maxsize=8192)
def _shape(program: str, args: tuple[str, ...]) -> Shape:
    if program in _INTERPRETERS:
        script = next((i for i, arg in enumerate(args[:3]) if arg != "run" and not arg.startswith("-")), None)
        if script is not None and _SCRIPT.search(args[script]) and not {"-c", "-e", "-n"} & set(args[:script]):
            program, args = args[script].rsplit("/", 1)[-1], args[script + 1 :]
    if program == "docker-compose":
        program, args = "docker", ("compose", *args)
    if program == "git" and args[:1] == ("stage",):
        args = ("add", *args[1:])
    grouped = bool(args) and (program == "git" or (program, args[0]) == ("docker", "compose"))
    key = f"{program} {args[0]}" if grouped else program
    if program == "gh" and (short := _GH_FLAGS.get(" ".join(args[:2]))):
        args = tuple([short.get(arg, arg) for arg in args])
    operands, flags = _sort_words(args, key, program in _BUNDLING)
    if program in PACKAGE_RUNNERS and operands[:1] in (["run"], ["run-script"]) and len(operands) > 1:
        del operands[0]
    elif program in PACKAGE_RUNNERS and operands[:1] in (["i"], ["t"]):
        operands[0] = "install" if operands[0] == "i" else "test"
    if program == "mise" and operands[:1] == ["r"]:
        operands[0] = "run"
    fields = args[args.index("--json") + 1].split(",") if program == "gh" and "--json" in args[:-1] else ()
    if "comments" in fields:
        flags.add("--comments")
    if program == "gh" and args[:2] == ("api", "graphql"):
        fields = [name for arg in args if arg.startswith("query=") for name in operations_in(arg)]
    if key == "git checkout" and "--" in args:
        flags.add("--")
    shape = Shape(program, tuple(operands), frozenset(flags), frozenset(fields))
    return _usual_git(shape) if program == "git" else shape


def operations_in(request: str) -> list[str]:
    """The mutations in a `query=` field, or "query" if it only reads. None if a variable or a file holds its text."""
    match = _OPERATION.match(request)
    if match is None:
        return []
    return _MUTATION.findall(request) if match[1] == "mutation" else ["query"]


def _sort_words(args: tuple[str, ...], key: str, bundles: bool) -> tuple[list[str], set[str]]:
    takes_value, same = _TAKES_VALUE.get(key, ()), _SAME_FLAG.get(key, {})
    operands: list[str] = []
    flags: set[str] = set()
    is_value = False
    for word in args:
        if is_value or word == "--":
            is_value = False
        elif word[:1] != "-" or word == "-":
            operands.append(word)
        elif word.startswith("--") or not bundles:
            name = word.split("=", 1)[0]
            flags.add(same.get(name, name))
            is_value = word in takes_value
        else:
            for index, letter in enumerate(word[1:], 2):
                if not letter.isalpha():
                    break
                flags.add(same.get(f"-{letter}", f"-{letter}"))
                if f"-{letter}" in takes_value:
                    is_value = index == len(word)
                    break
    return operands, flags


def _usual_git(shape: Shape) -> Shape:
    verb, rest, flags = shape.verb, shape.operands[1:], shape.flags
    if verb == "switch":
        creates = flags & {"-c", "-C", "--create"}
        return Shape("git", ("checkout", *rest), flags - creates | {"-b"} if creates else flags)
    if rest == ("HEAD",) and (verb, *flags) in {("rev-parse", "--abbrev-ref"), ("symbolic-ref", "--short")}:
        return Shape("git", ("branch",), frozenset({"--show-current"}))
    if verb == "push" and any(word.startswith("+") for word in rest):
        return Shape("git", shape.operands, flags | {"--force"})
    return shape
