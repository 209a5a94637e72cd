"""A command reduced to its program, operands and flags, with one spelling for things that mean the same."""

from __future__ import annotations

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from extractors.directives.cues.table import words
from extractors.lazy import lazy_pattern
from extractors.shell.model import Command
from extractors.shell.wrappers import is_python
from judges.checks.commands import vocabulary
from judges.checks.commands.vocabulary import PACKAGE_RUNNERS

_SHELLS = words("bash sh zsh")
_INTERPRETERS = _SHELLS | words("python node ruby perl php bun tsx ts-node uv deno pwsh powershell")
_SCRIPT = lazy_pattern(r"\.(?:py|sh|bash|[cm]?[jt]s|rb|pl|ps1)$|(?:^|/)(?:artisan|gradlew|bin/[\w-]+)$")
_TAKES_CODE = words("--eval --check -command")
_OPTION_WITH_VALUE = lazy_pattern(
    r"-[eux]*o|-[WXrd]|--(?:require|import|loader|env-file|tsconfig)|(?i:-ExecutionPolicy)"
)
_OPERATION = lazy_pattern(r"query=\s*(mutation|query|\{\s)")
_MUTATION = lazy_pattern(r"\b([a-z]\w{0,60}) ?\(\s*input\b")
_WITH_OTHER_WORDS = {*vocabulary.SAME_VERB, "docker", "turbo", "make"}
_LONGEST_VALUE = 60


class Shape(Struct, frozen=True, cache_hash=True, gc=False):
    program: str
    operands: tuple[str, ...]
    flags: frozenset[str]
    fields: frozenset[str] = frozenset()
    """What `gh` is asked for: the fields after `--json`, or the operations of a GraphQL request."""
    values: frozenset[tuple[str, str]] = frozenset()
    """Flags with their values, where those are known to belong to them."""
    is_script: bool = False
    """A package runner was told to `run` it, so it is the project's script even if a subcommand has that name."""

    @property
    def verb(self) -> str:
        return self.operands[0] if self.operands else ""


def shape_of(command: Command) -> Shape:
    if command.program == "test" and command.wrappers and command.wrappers[-1].endswith(" run"):
        # In `pdm run test` it is the project's script, and not the shell's `test`.
        return _shape(command.wrappers[-1].split()[0], ("run", "test", *command.args))
    return _shape(command.program, command.args)


@lru_cache(maxsize=8192)
def _shape(program: str, args: tuple[str, ...]) -> Shape:
    program = "python" if is_python(program) else "pip" if program.startswith("pip3") else program
    program = vocabulary.RENAMED.get(program, program)
    if program in _INTERPRETERS and (script := _script_at(program, args)) is not None:
        return _shape(args[script].rsplit("/", 1)[-1], args[script + 1 :])
    if program == "docker-compose":
        program, args = "docker", ("compose", *args)
    if program == "git" and args[:1] == ("stage",):
        args = ("add", *args[1:])
    if len(args) > 1 and (second := vocabulary.SAME_SECOND_WORD.get(program)):
        args = (args[0], second.get(args[1], args[1]), *args[2:])
    if program == "gh" and (short := vocabulary.GH_FLAGS.get(" ".join(args[:2]))):
        args = tuple([short.get(arg, arg) for arg in args])
    shape = _sorted(program, args)
    if program == "git":
        return _usual_git(shape, args)
    if program == "gh":
        return _usual_gh(shape, args)
    return _usual_runner(shape, args) if program in PACKAGE_RUNNERS else _usual_words(shape)


def _script_at(interpreter: str, args: tuple[str, ...]) -> int | None:
    """The script comes after the interpreter's own flags, unless one of those makes it a file to edit or check."""
    for index, arg in enumerate(args):
        if arg[:1] == "-":
            letters = "cn" if interpreter in _SHELLS else "ceilnp" if interpreter in ("perl", "ruby", "php") else "ce"
            is_bundle = arg[1:].isalpha() and len(arg) < 5
            if arg.lower() in _TAKES_CODE or (is_bundle and any(letter in arg for letter in letters)):
                return None
        elif index and _OPTION_WITH_VALUE.fullmatch(args[index - 1]):
            continue
        elif arg != "run":
            return index if _SCRIPT.search(arg) else None
    return None


def operations_in(request: str) -> list[str]:
    """The mutations in a `query=` field, or "query" if it only reads. A variable or a file gives none."""
    match = _OPERATION.match(request)
    if match is None:
        return []
    return _MUTATION.findall(request) if match[1] == "mutation" else ["query"]


def _sorted(program: str, args: tuple[str, ...]) -> Shape:
    grouped = bool(args) and (program == "git" or (program, args[0]) == ("docker", "compose"))
    key = f"{program} {args[0]}" if grouped else program
    takes_value, same = vocabulary.TAKES_VALUE.get(key, ()), vocabulary.SAME_FLAG.get(key, {})
    own_until = vocabulary.OWN_FLAGS_UNTIL.get(key)
    operands: list[str] = []
    flags: set[str] = set()
    values: dict[str, str] = {}
    awaiting = ""
    for index, word in enumerate(args):
        if awaiting:
            values[awaiting], awaiting = word, ""
        elif word == "--":
            same = {}  # What follows is for another program.
        elif word[:1] != "-" or word == "-":
            operands.append(word)
            if len(operands) == own_until:
                takes_value, same = (), vocabulary.SAME_LATER_FLAG
        elif word.startswith("--") or program not in vocabulary.BUNDLING:
            name, _, value = word.partition("=")
            name = same.get(name, name)
            if name == "--version" and (value or "".join(args[index + 1 : index + 2])[:1] not in ("", "-")):
                name = "--at-version"  # It names a version, and does not ask for the program's own.
            flags.add(f"{name}=false" if value == "false" else name)
            values[name], awaiting = value, name if word in takes_value else ""
        else:
            for end, letter in enumerate(word[1:], 2):
                if not letter.isalpha():
                    break
                flags.add(name := same.get(f"-{letter}", f"-{letter}"))
                if letter == "u" and key == "git commit":
                    break  # The rest is its mode, as in `-uno`.
                if f"-{letter}" in takes_value:
                    values[name], awaiting = word[end:], "" if word[end:] else name
                    break
    free = () if program == "mvn" else vocabulary.FREE_TEXT
    kept = (pair for pair in values.items() if pair[0] not in free and 0 < len(pair[1]) < _LONGEST_VALUE)
    return Shape(program, tuple(operands), frozenset(flags), values=frozenset(kept))


def _usual_words(shape: Shape) -> Shape:
    program, operands = shape.program, shape.operands
    if program not in _WITH_OTHER_WORDS or not operands:
        return shape
    if program == "cargo" and shape.verb.startswith("+"):
        shape, operands = replace(shape, values=shape.values | {("--toolchain", shape.verb)}), operands[1:]
    if operands and (verb := vocabulary.SAME_VERB.get(program, {}).get(operands[0])):
        operands = (verb, *operands[1:])
    if program == "docker" and (verb := vocabulary.DOCKER_VERBS.get(" ".join(operands[:2]))):
        operands = (verb, *operands[2:])
    if program in ("turbo", "composer") and operands[0] in ("run", "run-script") and operands[1:]:
        shape, operands = replace(shape, is_script=program == "composer"), operands[1:]
    if program == "make":
        operands = tuple(sorted(operands, key=lambda word: "=" in word))  # Settings may stand before the target.
    return replace(shape, operands=operands)


def _usual_runner(shape: Shape, args: tuple[str, ...]) -> Shape:
    if shape.program == "yarn" and shape.verb == "workspace" and shape.operands[2:]:
        workspace = {("--workspace", shape.operands[1])}
        shape = replace(shape, operands=shape.operands[2:], values=shape.values | workspace)
    if shape.verb in ("run", "run-script") and shape.operands[1:]:
        return replace(shape, operands=shape.operands[1:], is_script=True)
    if shape.verb in vocabulary.BINARIES and shape.program != "npm" and shape.verb in args[:3]:
        inner = _shape(shape.verb, args[args.index(shape.verb) + 1 :])
        return replace(inner, values=inner.values | {pair for pair in shape.values if pair[0] in vocabulary.NARROWING})
    return _usual_words(shape)


def _usual_gh(shape: Shape, args: tuple[str, ...]) -> Shape:
    fields = args[args.index("--json") + 1].split(",") if "--json" in args[:-1] else []
    flags = shape.flags | {"--comments"} if "comments" in fields else shape.flags
    if args[:2] == ("api", "graphql"):
        fields = [name for arg in args if arg.startswith("query=") for name in operations_in(arg)]
    return replace(shape, flags=flags, fields=frozenset(fields)) if fields else shape


def _usual_git(shape: Shape, args: tuple[str, ...]) -> Shape:
    verb, rest, flags = shape.verb, shape.operands[1:], shape.flags
    if verb == "switch":
        creates = flags & {"-c", "-C", "--create"}
        return Shape("git", ("checkout", *rest), flags - creates | {"-b"} if creates else flags)
    if rest == ("HEAD",) and (verb, *flags) in {("rev-parse", "--abbrev-ref"), ("symbolic-ref", "--short")}:
        return Shape("git", ("branch",), frozenset({"--show-current"}))
    if verb == "push" and any(word.startswith("+") for word in rest):
        return replace(shape, flags=flags | {"--force"})
    if verb == "push" and rest[1:] and all(word.startswith(":") for word in rest[1:]):
        return replace(shape, flags=flags | {"--delete"})
    if verb == "checkout" and "--" in args:
        return replace(shape, flags=flags | {"--"})
    if verb == "branch" and {"-d", "-f"} <= flags:
        return replace(shape, flags=flags | {"-D"})
    if verb == "stash" and vocabulary.STASH_VERBS.isdisjoint(rest[:1]):
        return replace(shape, operands=("stash", *(args[args.index("--") + 1 :] if "--" in args else ())))
    return shape
