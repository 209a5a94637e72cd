"""What common programs do to the files that they name."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from extractors.events import Action
from extractors.lazy import lazy_pattern
from extractors.shell.model import Command, Word
from extractors.shell.options import Options, read_options
from extractors.shell.rewriters import rewritten_by
from extractors.shell.wrappers import is_python, names

ANY_FILE = Word("", "", "*")


class Touch(NamedTuple):
    action: Action
    word: Word
    rule: str
    whole: bool = False


Rule = Callable[[Command], Iterator[Touch]]

_GREP_VALUED = names(
    "-e --regexp -f --file -A -B -C -m --max-count --include --exclude --exclude-dir --context --after-context"
    " --before-context"
)
_RG_VALUED = _GREP_VALUED | names(
    "-g --glob --iglob -t --type -T --type-not -r --replace -j -M -E -d --max-depth --color --sort --max-columns"
)
_READERS = {
    **dict.fromkeys(("cat", "less", "more", "wc", "tac"), names("")),
    "nl": names("-b -w -s -v -n"),
    "bat": names("-l -r --line-range --language --style"),
    **dict.fromkeys(("head", "tail"), names("-n -c --lines --bytes")),
}
_COPY_VALUED = {
    "cp": names("-t --target-directory -S"),
    "mv": names("-t --target-directory -S"),
    "install": names("-t --target-directory -m --mode -o --owner -g --group"),
    "rsync": names("-e --rsh --exclude --include --exclude-from --filter -f --files-from"),
    "ln": names("-t --target-directory"),
}
_INTERPRETERS = names("node ruby perl php deno bun tsx bash sh zsh")
_CODE_WRITES = lazy_pattern(
    r"""(?<!stdout\.)(?<!stderr\.)write|appendFile|unlink|rename|remove|rmtree|rmSync|shutil|copyFile|\.dump\(|\.save"""
    r"""|\.to_[a-z]+\(|\.replace\(|inplace|subprocess|system\(|execSync|file_put|["'][wax][bt+]?["']\s*[,)]"""
)
_QUOTED_PATH = lazy_pattern(r"""["'`]([\w~./@+-]{2,300}+)["'`]""")
_FILE_NAME = lazy_pattern(r"\.[A-Za-z]\w{0,11}$|/\w|^[A-Z][a-z]+file$")
_BARE_PATH = lazy_pattern(r"[\w~./@+-]{2,300}+")


def touches(command: Command) -> Iterator[Touch]:
    """The effects of the program itself; redirects are not its doing."""
    if rule := _RULES.get(command.program):
        yield from rule(command)
    elif command.program in _INTERPRETERS or is_python(command.program):
        yield from _inline_code(command)
    rewritten = rewritten_by(command)
    if rewritten is not None:
        yield from (Touch(Action.POSSIBLE_WRITE, word, "formatter") for word in rewritten or [ANY_FILE])


def _operands(command: Command, options: Options) -> list[Word]:
    words = command.arg_words
    found = [words[index] for index in options.operands]
    if "xargs" not in command.wrappers:
        return found
    return [word for word in found if "{}" not in word.value] + [ANY_FILE]


def _each(action: Action, valued: str = "") -> Rule:
    valued_options = names(valued)

    def rule(command: Command) -> Iterator[Touch]:
        for word in _operands(command, read_options(command.args, valued_options)):
            yield Touch(action, word, command.program)

    return rule


def _read(command: Command) -> Iterator[Touch]:
    for word in _operands(command, read_options(command.args, _READERS[command.program])):
        yield Touch(Action.READ, word, command.program)


def _search(command: Command) -> Iterator[Touch]:
    options = read_options(command.args, _RG_VALUED if command.program == "rg" else _GREP_VALUED)
    if not options.has("--files"):
        for word in _operands(command, options)[0 if options.has("-e", "--regexp", "-f", "--file") else 1 :]:
            yield Touch(Action.READ, word, command.program)


def _sed(command: Command) -> Iterator[Touch]:
    options = read_options(command.args, ("-e", "--expression", "-f", "--file", "-l"), attached=("-i",))
    operands = _operands(command, options)
    # BSD sed takes the backup suffix as a word of its own.
    if options.value("-i") == "" and operands and operands[0].raw and operands[0].value in ("", ".bak", ".orig"):
        del operands[0]
    in_place = options.has("-i", "--in-place")
    for word in operands[0 if options.has("-e", "--expression", "-f", "--file") else 1 :]:
        yield Touch(Action.WRITE, word, "sed-in-place") if in_place else Touch(Action.READ, word, "sed")


def _awk(command: Command) -> Iterator[Touch]:
    options = read_options(command.args, ("-F", "-v", "-f", "-i"))
    action = Action.WRITE if options.value("-i") == "inplace" else Action.READ
    for word in _operands(command, options)[0 if options.has("-f") else 1 :]:
        if "=" not in word.value:
            yield Touch(action, word, "awk")


def _perl(command: Command) -> Iterator[Touch]:
    options = read_options(command.args, ("-e", "-E", "-I"), attached=("-i", "-M", "-m", "-F"))
    if not options.has("-i"):
        yield from _inline_code(command)
        return
    for word in _operands(command, options)[0 if options.has("-e", "-E") else 1 :]:
        yield Touch(Action.WRITE, word, "perl-in-place")


def _tee(command: Command) -> Iterator[Touch]:
    options = read_options(command.args)
    for word in _operands(command, options):
        yield Touch(Action.WRITE, word, "tee", whole=not options.has("-a", "--append"))


def _copy(command: Command) -> Iterator[Touch]:
    options = read_options(command.args, _COPY_VALUED[command.program])
    if command.program == "install" and options.has("-d"):
        yield from (Touch(Action.MKDIR, word, "install") for word in _operands(command, options))
    elif not (command.program == "rsync" and options.has("-n", "--dry-run")):
        yield from _transfer(_operands(command, options), options, command.program)


def _transfer(sources: list[Word], options: Options, rule: str) -> Iterator[Touch]:
    if folder := options.value("-t", "--target-directory") if rule != "rsync" else None:
        destination = Word("", folder + "/", "*" if "$" in folder else None)
    elif len(sources) > 1:
        destination = sources.pop()
    else:
        return
    into = len(sources) > 1 or destination.value.endswith("/") or destination.value in (".", "..", "~")
    for source in sources:
        if rule.endswith("mv"):
            yield Touch(Action.MOVE, source, rule)
        if rule == "rsync" and ":" in destination.value[2:]:
            continue
        if not into or (rule == "rsync" and source.value.endswith("/")):
            yield Touch(Action.WRITE, destination, rule)
            continue
        name = (source.pattern or source.value).rstrip("/").rpartition("/")[2]
        path = f"{(destination.pattern or destination.value).rstrip('/')}/{name}"
        yield Touch(Action.WRITE, Word("", path, path if source.pattern or destination.pattern else None), rule)


def _download(command: Command) -> Iterator[Touch]:
    flags = ("-o", "--output") if command.program != "wget" else ("-O", "--output-document")
    for flag, word in zip(command.args, command.arg_words[1:], strict=False):
        if flag in flags:
            yield Touch(Action.WRITE, word, command.program)


def _find(command: Command) -> Iterator[Touch]:
    if "-delete" in command.args:
        start = command.arg_words[0] if not command.args[0].startswith("-") else Word("", ".")
        name = next((b for a, b in zip(command.args, command.args[1:], strict=False) if a == "-name"), None)
        if name and "-o" not in command.args and "!" not in command.args and "-not" not in command.args:
            path = f"{start.pattern or start.value}/**/{name}"
            start = Word("", path, path)
        yield Touch(Action.POSSIBLE_WRITE, start, "find-delete")


def _patch(command: Command) -> Iterator[Touch]:
    if "--dry-run" not in command.args:
        yield Touch(Action.POSSIBLE_WRITE, ANY_FILE, command.program)


def _git(command: Command) -> Iterator[Touch]:
    verb = command.args[0] if command.args else ""
    if verb not in _GIT_CHANGES:
        return
    options = read_options(command.args, ("-s", "--source", "-b", "-B", "-c", "-m", "-e", "--exclude"))
    operands, rule = _operands(command, options)[1:], f"git-{verb}"
    if options.has("--dry-run", "--help") or (verb in ("rm", "mv", "clean") and options.has("-n")):
        return
    if verb == "mv":
        yield from _transfer(operands, options, rule)
    elif verb == "rm":
        yield from (Touch(Action.DELETE, word, rule) for word in operands if not options.has("--cached"))
    elif verb == "restore":
        if options.has("--worktree", "-W") or not options.has("--staged", "-S"):
            yield from _restored(operands, rule)
    elif verb == "checkout" and "--" in command.args:
        yield from _restored(list(command.arg_words[command.args.index("--") + 1 :]), rule)
    elif _git_may_write(verb, options, [word.value for word in operands]):
        yield Touch(Action.POSSIBLE_WRITE, ANY_FILE, rule)


def _restored(paths: list[Word], rule: str) -> Iterator[Touch]:
    for word in paths:
        # Restoring a folder rewrites only those of its files that had changed.
        is_folder = word.value == "." or word.value.endswith("/")
        yield Touch(Action.POSSIBLE_WRITE if is_folder else Action.WRITE, word, rule)


def _git_may_write(verb: str, options: Options, operands: list[str]) -> bool:
    if verb == "reset":
        return options.has("--hard", "--merge", "--keep")
    if verb == "clean":
        return options.has("-f", "--force")
    if verb == "stash":
        return not operands or operands[0] not in ("list", "show", "drop", "clear", "create")
    if verb == "apply":
        return not options.has("--check", "--stat", "--numstat", "--cached")
    # A new branch at the current commit leaves the files alone.
    return bool(operands) or verb not in ("checkout", "switch")


def _inline_code(command: Command) -> Iterator[Touch]:
    if command.program in ("bash", "sh", "zsh"):
        paths = _BARE_PATH.findall(command.stdin or "")
    else:
        options = read_options(command.args, ("-c", "-e", "-E", "--eval", "-r", "-p"))
        code = options.value("-c", "-e", "-E", "--eval", "-r", "-p")
        if code is None and (not options.operands or command.args[options.operands[0]] == "-"):
            code = command.stdin
        if not code or not _CODE_WRITES.search(code):
            return
        paths = _QUOTED_PATH.findall(code) + [command.args[index] for index in options.operands]
    for path in dict.fromkeys(paths):
        if _FILE_NAME.search(path):
            yield Touch(Action.POSSIBLE_WRITE, Word("", path), "inline-code")


_GIT_CHANGES = names("mv rm restore checkout switch reset clean stash apply am pull merge rebase cherry-pick revert")
_RULES: dict[str, Rule] = {
    **dict.fromkeys(_READERS, _read),
    **dict.fromkeys(("grep", "egrep", "fgrep", "rg"), _search),
    **dict.fromkeys(_COPY_VALUED, _copy),
    **dict.fromkeys(("rm", "unlink", "rmdir", "trash"), _each(Action.DELETE)),
    **dict.fromkeys(("sed", "gsed"), _sed),
    **dict.fromkeys(("awk", "gawk"), _awk),
    **dict.fromkeys(("curl", "wget", "sort"), _download),
    **dict.fromkeys(("patch", "apply_patch"), _patch),
    "shred": _each(Action.DELETE, "-n -s"),
    "touch": _each(Action.WRITE, "-d -r -t --date --reference"),
    "truncate": _each(Action.WRITE, "-s --size -r --reference"),
    "mkdir": _each(Action.MKDIR, "-m --mode"),
    "perl": _perl,
    "tee": _tee,
    "find": _find,
    "git": _git,
}
