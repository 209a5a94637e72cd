"""Command lines that show many files without naming each: globs, braces, `find -exec` and `xargs`."""

from __future__ import annotations

from fnmatch import fnmatchcase

from extractors.events import Call, Step
from extractors.lazy import lazy_pattern
from extractors.regex import Regex

_SHOWS_MANY = Regex(
    r"\b(?:cat|head|tail|sed|awk|bat|nl|less|more|jq|yq)\b[^|;&\n]*(?:\*|\{[^\s{}]*,)|-exec\b|\bxargs\b|\bfor \w+ in\b"
)
_FANS_OUT = lazy_pattern(r"-exec\b|\bxargs\b|\bdo (?:cat|sed|head|nl) [^;\n]{0,200}\$")
_WILD_WORD = lazy_pattern(r"(?<![^\s'\";|&<>()])[^\s'\";|&<>()]*(?:\*|\{[^\s{}]*,)[^\s'\";|&<>()]*")
_BRACES = lazy_pattern(r"\{([^{}]*)\}")
_MOST_CHARACTERS = 2000
_MOST_WORDS = 64


def sweeps(shell: list[tuple[Step, Call]]) -> list[tuple[Step, Call]]:
    return [(step, call) for step, call in shell if _SHOWS_MANY.search(in_posix_too(call)[:_MOST_CHARACTERS])]


def in_posix_too(call: Call) -> str:
    """The command line and, for PowerShell, the POSIX commands that it counts as."""
    if not call.translated:
        return call.target
    return "\n".join((call.target, *(" ".join(word.value for word in each.words) for each in call.script.commands)))


def may_cover(line: str, glob: str) -> bool:
    """Whether the line may have shown a file that fits `glob`."""
    line = line[:_MOST_CHARACTERS]
    *folders, name = glob.split("/")
    if _FANS_OUT.search(line) and any(len(folder) > 2 and folder in line for folder in folders):
        return True
    for word in (each for written in _WILD_WORD.findall(line) for each in expanded(written)):
        parent, _, last = word.rpartition("/")
        parent = parent.rpartition("/")[2]
        same_place = parent in ("", ".") or "*" in glob + parent or "$" in parent or parent in folders
        if same_place and (fnmatchcase(name, last) or fnmatchcase(last, name)):
            return True
    return False


def expanded(word: str) -> list[str]:
    words = [word]
    while len(words) < _MOST_WORDS and (match := _BRACES.search(words[0])):
        first = words.pop(0)
        words += [first[: match.start()] + option + first[match.end() :] for option in match[1].split(",")]
    return words
