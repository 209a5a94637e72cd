"""The text that a command carries: a commit message, or the body of a pull request, issue or comment."""

from __future__ import annotations

import re
from collections.abc import Callable

from extractors.lazy import lazy_pattern
from extractors.shell.model import Command

_UNEXPANDED = lazy_pattern(r"\$\(|\$\{?[A-Za-z_]|`")
_SIGNS = lazy_pattern(r"-[aqnv]*s[aqnvm]*|--signoff")
FileText = Callable[[str], str | None]


def commit_message(command: Command, file_text: FileText) -> str | None:
    """The message of a `git commit`, or None where the record does not show all of it."""
    paragraphs = _values(command.args, "--message", "m")
    for name in _values(command.args, "--file", "F"):
        text = command.stdin if name in ("-", "/dev/stdin") else file_text(name)
        if text is None:
            return None
        paragraphs.append(text)
    if not paragraphs or (command.dynamic and any(_UNEXPANDED.search(text) for text in paragraphs)):
        return None
    trailers = _values(command.args, "--trailer", None)
    if any(map(_SIGNS.fullmatch, command.args)):
        trailers.append("Signed-off-by: the committer")
    return "\n\n".join(text.strip() for text in (*paragraphs, "\n".join(trailers)) if text.strip())


def titled_text(command: Command, file_text: FileText) -> str | None:
    """A pull request's or an issue's title and body, laid out like a commit message."""
    titles = _values(command.args, "--title", "t")
    if not titles or (command.dynamic and _UNEXPANDED.search(titles[0])):
        return None
    return f"{titles[0]}\n\n{posted_text(command, file_text)}".strip()


def posted_text(command: Command, file_text: FileText) -> str:
    """What a `gh` or `glab` command publishes."""
    texts = _values(command.args, "--body", "b") + _values(command.args, "--description", None)
    texts += [word[5:] for word in command.args if word.startswith("body=")]
    for name in _values(command.args, "--body-file", None):
        texts.append((command.stdin if name == "-" else file_text(name)) or "")
    return "\n\n".join(texts)


def _values(args: tuple[str, ...], long: str, letter: str | None) -> list[str]:
    short = re.compile(rf"-[aqsnv]*{letter}(.*)", re.DOTALL) if letter else None
    values: list[str] = []
    words = iter(args)
    for word in words:
        if word.startswith(long + "="):
            values.append(word[len(long) + 1 :])
        elif word == long:
            values.append(next(words, ""))
        elif short and (match := short.fullmatch(word)):
            values.append(match[1] or next(words, ""))
    return values
