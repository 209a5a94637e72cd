"""What a selector is, and the words in which people would speak of it."""

from __future__ import annotations

from functools import lru_cache

from judges.checks.commands.activities import ANY_GATE, GATES
from judges.checks.commands.pattern import CommandPattern
from judges.checks.commands.vocabulary import PACKAGE_RUNNERS
from judges.checks.cues import cue
from judges.checks.language import (
    Asked,
    Called,
    Committed,
    Dispatched,
    Performed,
    Ran,
    Read,
    Selector,
    UsedSkill,
    Wrote,
    options_of,
)
from judges.checks.patterns import longest_literal, lower, path_glob

_OUTCOMES = frozenset({"commit", "push", "merge", "pull-request", "issue", "comment", "install", "tag", "new-branch"})
_LAUNCHERS = PACKAGE_RUNNERS | {"bash", "node", "php", "ruby"}
_MANIFESTS = ("package.json", "pyproject.toml", "Cargo.toml", "go.mod", "Gemfile", "requirements.txt")


@lru_cache(maxsize=4096)
def names_of(selector: Selector) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """How people would refer to it: literal words, and the names of cues."""
    literal: list[str] = []
    topics: list[str] = []
    for option in options_of(selector):
        if isinstance(option, Ran) and (pattern := CommandPattern.of(option.command)):
            literal += [*pattern.flags, " ".join(pattern.words)] if pattern.words else [pattern.program]
            literal += [] if pattern.program in ("git", "gh") else _other_words(pattern)
            topics += pattern.activities
        elif isinstance(option, Performed):
            topics.append(option.activity)
        elif isinstance(option, Read | Wrote):
            literal.append(longest_literal(path_glob(option.path)).rsplit(".", 1)[0].strip("-_"))
            literal += ["dependenc"] * option.path.endswith(_MANIFESTS)
        elif isinstance(option, UsedSkill):
            literal.append(option.name.rsplit(":", 1)[-1])
        elif isinstance(option, Called):
            literal.append(option.tool)
        else:
            topics += {Dispatched: ["subagent"], Asked: ["question"], Committed: ["commit"]}.get(type(option), [])
    return tuple(word.lower() for word in literal if len(word) > 2), tuple(topics)


def _other_words(pattern: CommandPattern) -> list[str]:
    """People use the skill's words for a command, and name the tool that a runner runs."""
    is_behind_runner = not PACKAGE_RUNNERS.isdisjoint(pattern.renamed)
    own = [word for word in pattern.renamed if word not in _LAUNCHERS and not word.startswith("python")]
    return [*own, *[pattern.program] * is_behind_runner]


def mentions(selector: Selector, text: str, *, strictly: bool = False) -> bool:
    """Unless `strictly`, to speak of a pull request is to speak of the commit and the push that it takes."""
    literal, topics = names_of(selector)
    if strictly and topics in (("push",), ("commit",)):
        return cue(f"strictly:{topics[0]}", text) is not None
    lowered = lower(text) if literal else ""
    return any(word in lowered for word in literal) or any(cue(f"about:{topic}", text) for topic in topics)


def is_a_check(selector: Selector) -> bool:
    return not (GATES | {ANY_GATE}).isdisjoint(names_of(selector)[1])


def is_outcome(selector: Selector) -> bool:
    """Users ask for outcomes, such as a push, in any words; they rarely choose the means, such as a flag."""
    for option in options_of(selector):
        if isinstance(option, Wrote | Dispatched | UsedSkill):
            return True
        if isinstance(option, Performed) and option.activity in _OUTCOMES | {"test", "build", "web", "explore"}:
            return True
        pattern = CommandPattern.of(option.command) if isinstance(option, Ran) else None
        if pattern is not None and not pattern.flags and "stage" not in pattern.activities and pattern.words:
            return True
    return False
