"""Finding the real program behind `sudo`, `timeout`, `uv run` and the like."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from extractors.lazy import lazy_pattern


def names(text: str) -> frozenset[str]:
    return frozenset(text.split())


_UV = names(
    "--with --with-requirements --with-editable --from --python -p --project --directory --package --extra --group"
    " --only-group --no-group --env-file --index --index-url -w --config-file --cache-dir"
)
_NPX = names("-p --package -w --workspace --prefix --filter -F -C --dir --cwd")

# Each wrapper, with those of its options that take a value.
_WRAPPERS: dict[str, frozenset[str]] = {
    "env": names("-u --unset -C --chdir"),
    "sudo": names("-u --user -g --group -h --host -p --prompt -C -D --chdir -r -t -U"),
    "doas": names("-u"),
    "timeout": names("-k --kill-after -s --signal"),
    "gtimeout": names("-k --kill-after -s --signal"),
    "time": names("-f --format -o --output"),
    "nice": names("-n --adjustment"),
    "stdbuf": names("-i -o -e"),
    "xargs": names("-I -J -n -P -L -d -E -s -a --max-args --max-procs --delimiter --arg-file"),
    "exec": names("-a"),
    **dict.fromkeys(("nohup", "setsid", "command", "builtin", "noglob", "cross-env"), frozenset()),
    **dict.fromkeys(("uvx", "uv run"), _UV),
    **dict.fromkeys(("npx", "bunx", "pnpx", "npm exec", "pnpm exec", "pnpm dlx", "yarn exec", "yarn dlx"), _NPX),
    **dict.fromkeys(("bun x", "poetry run", "pipenv run", "pdm run", "pipx run", "bundle exec"), frozenset()),
}
_FIRST_WORDS = frozenset(name.split()[0] for name in _WRAPPERS)
_FETCHERS = names("uvx npx bunx pnpx") | {"pnpm dlx", "yarn dlx", "bun x", "npm exec"}
_GIT_VALUED = names("-C -c --git-dir --work-tree --namespace --config-env")
_PYTHON = lazy_pattern(r"(?:python|pypy)[0-9.]*|py")
ASSIGNMENT = lazy_pattern(r"([A-Za-z_][A-Za-z0-9_]*)(\[[^\]]*\])?(\+?)=")


@lru_cache(maxsize=1024)
def is_python(program: str) -> bool:
    return program.startswith("py") and _PYTHON.fullmatch(program) is not None


@lru_cache(maxsize=1024)
def base_name(path: str) -> str:
    name = path.rpartition("/")[2].rpartition("\\")[2]
    return name[:-4] if name.endswith((".exe", ".cmd", ".bat")) else name


def unwrap(words: Sequence[str]) -> tuple[int, str, tuple[str, ...]]:
    """The index of the real program among `words`, its base name, and the wrappers before it."""
    index, program = 0, base_name(words[0])
    wrappers: list[str] = []
    while program in _FIRST_WORDS or is_python(program):
        wrapper, inner = _wrapped(program, words, index + 1)
        if inner >= len(words):
            break
        wrappers.append(wrapper)
        index, program = inner, base_name(words[inner])
        if wrapper in _FETCHERS:
            program = program.partition("@")[0].partition("==")[0] or program
    return index, program, tuple(wrappers)


def _wrapped(program: str, words: Sequence[str], index: int) -> tuple[str, int]:
    """The wrapper's name and the index of what it runs, which is past the end if it runs nothing."""
    nothing = program, len(words)
    if is_python(program):
        while index < len(words) and words[index] not in ("-m", "-c", "-") and words[index].startswith("-"):
            index += 2 if words[index] in ("-W", "-X") else 1
        return ("python -m", index + 1) if index < len(words) and words[index] == "-m" else nothing
    if program not in _WRAPPERS:
        index = skip_options(words, index, _UV if program == "uv" else _NPX)
        if index >= len(words) or (program := f"{program} {words[index]}") not in _WRAPPERS:
            return nothing
        index += 1
    inner = skip_options(words, index, _WRAPPERS[program])
    if program == "command" and any(flag in ("-v", "-V", "-pv") for flag in words[index:inner]):
        return nothing
    if program in ("env", "sudo", "cross-env", "time"):
        while inner < len(words) and ASSIGNMENT.match(words[inner]):
            inner += 1
    return program, inner + program.endswith("timeout")


def skip_options(words: Sequence[str], index: int, valued: frozenset[str]) -> int:
    while index < len(words) and words[index].startswith("-"):
        index += 2 if words[index] in valued else 1
        if words[min(index, len(words)) - 1] == "--":
            break
    return min(index, len(words))


def split_git_options(args: tuple[str, ...]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """git's global options, and the rest. `git --version` keeps its argument."""
    if not args or args[0][:1] != "-":
        return (), args
    verb = skip_options(args, 0, _GIT_VALUED)
    return (args[:verb], args[verb:]) if verb < len(args) else ((), args)
