"""A parsed command line."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(slots=True)
class Command:
    """One simple command, wherever it stands in the line."""

    program: str
    """The base name, after assignments and wrappers are stripped."""
    args: tuple[str, ...] = ()
    """Unquoted words, without git's global options. `$(cat <<EOF …)` and known variables become their text."""
    path: str = ""
    """The program as written."""
    text: str = ""
    """The source of this command."""
    index: int = 0
    wrappers: tuple[str, ...] = ()
    assignments: tuple[str, ...] = ()
    git_options: tuple[str, ...] = ()
    stdin: str | None = None
    """The text of a heredoc, here-string or piped `echo`."""
    dynamic: bool = False
    """A word holds an expansion whose value the record does not show."""
    cwd: str = ""


@dataclass(slots=True)
class Script:
    commands: tuple[Command, ...] = ()
    unparsed: bool = False
    """Some or all of the line could not be parsed, so `commands` may be incomplete."""
