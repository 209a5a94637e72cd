"""How the programs that the shapes name read their arguments."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import takewhile

from extractors.shell.model import Command, Word
from extractors.shell.options import Options, read_options
from extractors.shell.wrappers import names

GREPS = names("grep egrep fgrep")
CUTTERS = names("head tail")

_GREP = names(
    "-e -f -m -A -B -C -d -D --regexp --file --max-count --after-context --before-context --context --include"
    " --exclude --exclude-dir --exclude-from --directories --devices --label --binary-files"
)
_RG = names(
    "-A -B -C -E -M -T -d -e -f -g -j -m -r -t --regexp --file --replace --glob --iglob --type --type-not --type-add"
    " --max-count --max-depth --max-columns --max-filesize --after-context --before-context --context --color --colors"
    " --encoding --engine --threads --sort --sortr --pre --pre-glob --ignore-file --context-separator --path-separator"
)
_VALUED = {
    **dict.fromkeys(GREPS, _GREP),
    **dict.fromkeys(CUTTERS, names("-n -c -s --lines --bytes --pid --sleep-interval")),
    "rg": _RG,
    "sed": names("-e -f -l --expression --file --line-length"),
    "ls": names("-I -w --ignore"),
    "diff": names("-I -U -x -L --exclude --label"),
    "du": names("-d -B -t --exclude --max-depth"),
    "stat": names("-c --format --printf"),
    "mkdir": names("-m --mode"),
    "touch": names("-d -t -r --date --reference"),
}
_SCRIPTED = GREPS | {"rg", "sed"}
_FIND_EXEMPT = names("-exec -execdir -delete -print0 -newer -mtime -mmin -size -perm -user -group")
_FIND_VALUED = names("-name -iname -path -ipath -wholename -regex -iregex -lname -printf")
_PGREP_VALUED = names("-u -U -g -G -P -s -t -d -F --signal --euid --uid --parent --delimiter")


def options_of(program: str, args: Sequence[str]) -> Options:
    return read_options(args, _VALUED.get(program, ()), ("-i",) if program == "sed" else ())


def named_files(program: str, words: Sequence[Word]) -> list[Word]:
    """The operands that are paths: not a search's pattern, sed's script or `-`."""
    if program == "find":
        starts = (word for word in words if word.value not in ("-H", "-L", "-P"))
        return list(takewhile(lambda word: not word.value.startswith(("-", "(", "!")), starts))
    options = options_of(program, [word.value for word in words])
    files = [words[index] for index in options.operands if words[index].raw not in ("''", '""') or program != "sed"]
    if program in _SCRIPTED and not options.has("-e", "-f", "--regexp", "--expression", "--file", "--files"):
        del files[:1]
    return [word for word in files if word.value != "-"]


def files_read(command: Command) -> list[Word]:
    redirected = [redirect.target for redirect in command.redirects if redirect.operator == "<"]
    return named_files(command.program, command.arg_words) or redirected


def replace_spelling(args: Sequence[str]) -> str | None:
    """How rg was given its replace flag: `-r`, `--replace`, or a bundle such as `-rn`."""
    if not options_of("rg", args).has("-r", "--replace"):
        return None
    remaining = iter(args)
    for arg in remaining:
        options = options_of("rg", (arg, "value"))
        if options.has("--replace"):
            return "--replace"
        if options.has("-r"):
            attached = arg.partition("r")[2]
            return arg if attached.isalnum() else arg.removesuffix(attached)
        if not options.operands:
            next(remaining, None)
    return None


def find_is_exempt(args: Sequence[str]) -> bool:
    return any(
        arg in _FIND_EXEMPT and before not in _FIND_VALUED for before, arg in zip(("", *args), args, strict=False)
    )


def matches_full_command_line(args: Sequence[str]) -> bool:
    """Whether pgrep or pkill was given `-f`. A signal, as in `-STOP`, is no bundle of flags."""
    flags = [arg for arg in args if not (len(arg) > 3 and arg[0] == "-" and arg.isupper())]
    return read_options(flags, _PGREP_VALUED).has("-f", "--full")


def python_runs_inline(args: Sequence[str]) -> bool:
    remaining = iter(args)
    for arg in remaining:
        if arg in ("-", "--") or not arg.startswith("-"):
            break
        letter = "" if arg[1] == "-" else next((letter for letter in arg if letter in "cmWX"), "")
        if letter in ("c", "m"):
            return letter == "c"
        if letter and arg.index(letter) == len(arg) - 1:
            next(remaining, None)
    return False


def expands(word: Word, text: str) -> bool:
    """Whether `text` is part of an expansion in this word, and not just quoted in it."""
    return word.pattern is not None and word.value.count(text) > word.pattern.count(text)
