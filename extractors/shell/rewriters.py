"""Formatters and `--fix` runs, which may rewrite files without saying which."""

from __future__ import annotations

from extractors.shell.model import Command, Word
from extractors.shell.options import read_options
from extractors.shell.wrappers import names

_ALWAYS = names("black isort rustfmt autoflake pyupgrade stylua php-cs-fixer swiftformat")
_WITH_FLAG = {
    **dict.fromkeys(("gofmt", "gofumpt", "goimports", "shfmt", "prettier"), ("-w",)),
    **dict.fromkeys(("clang-format", "yapf", "autopep8", "yq"), ("-i", "--in-place", "--inplace")),
    **dict.fromkeys(("jest", "vitest"), ("-u", "--updateSnapshot", "--update")),
    "rubocop": ("-a", "-A", "--autocorrect", "--autocorrect-all"),
}
_WITH_VERB = names("ruff cargo go terraform tofu deno dotnet mix dart zig dprint taplo golangci-lint swift gleam")
_TASK_RUNNERS = names("npm pnpm yarn bun make just mise task turbo rake")
_FIX_FLAGS = names("--fix --fix-only --write --apply --apply-unsafe")
_DRY_FLAGS = names(
    "--check -check --check-only --diff --dry-run --verify-no-changes --check-formatted --help --version"
)
_VERBS = names("fmt format fix check lint run")
_VALUED = names("--config -c --select --ignore --extend-select --line-length --ext --max-warnings --exclude -p")
_NOT_REWRITERS = names("echo printf grep rg git gh sed awk cat")


def rewritten_by(command: Command) -> list[Word] | None:
    """The paths that it may rewrite: empty if it names none, None if it rewrites nothing."""
    program, args = command.program, command.args
    if program in _NOT_REWRITERS or not _DRY_FLAGS.isdisjoint(args):
        return None
    if program in _TASK_RUNNERS:
        tasks = [set(arg.replace("-", ":").split(":")) for arg in args if arg[:1] != "-"]
        fixes = any(task & {"fmt", "format", "fix"} and "check" not in task for task in tasks)
        return [] if fixes or not _FIX_FLAGS.isdisjoint(args) else None
    if not (
        program in _ALWAYS
        or not _FIX_FLAGS.isdisjoint(args)
        or (program in _WITH_FLAG and any(flag in args for flag in _WITH_FLAG[program]))
        or (program in _WITH_VERB and args[:1] in (("fmt",), ("format",), ("fix",)))
    ):
        return None
    operands = [command.arg_words[index] for index in read_options(args, _VALUED).operands]
    paths = [word for word in operands if word.value not in _VERBS]
    # `cargo clippy --fix` names a subcommand, and `./...` a whole module.
    named = all(("." in word.value or "/" in word.value) and "..." not in word.value for word in paths)
    return paths if named and "xargs" not in command.wrappers else []
