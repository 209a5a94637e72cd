"""The check language. Selectors pick steps, triggers say when a rule applies, and checks state the obligation."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, TypeAlias

Ending = Literal["any", "ok", "failed"]
Part = Literal[
    "text", "path", "arguments", "source", "subject", "description", "body", "line", "questions", "words", "lines"
]
Circumstance = Literal[
    "clean-tree",
    "detached-head",
    "default-branch",
    "no-arguments",
    "missing-program",
    "nothing-found",
    "user-replied",
    "failed-fix",
    "message-seen",
    "mentioned",
    "chosen",
    "any-failure",
]


GIVEN = "$ARGUMENTS"
"""As a path to read: the files that the user named."""


class Node:
    __pydantic_config__: ClassVar[Any] = {"extra": "forbid"}


@dataclass(frozen=True)
class Ran(Node):
    command: str
    """A command line in which `<x>`, `{x}`, `$X` and `*` stand for anything."""
    outcome: Ending = "any"
    output: str | None = None
    type: Literal["ran"] = "ran"


@dataclass(frozen=True)
class Performed(Node):
    """A kind of work, by whatever command or tool: `test`, `push`, `pull-request`..."""

    activity: str
    outcome: Ending = "any"
    type: Literal["performed"] = "performed"


@dataclass(frozen=True)
class Called(Node):
    tool: str
    outcome: Ending = "any"
    given: str | None = None
    """A pattern that the call's input must match."""
    type: Literal["called"] = "called"


@dataclass(frozen=True)
class UsedSkill(Node):
    name: str = "*"
    besides: tuple[str, ...] = ()
    type: Literal["skill"] = "skill"


@dataclass(frozen=True)
class Dispatched(Node):
    agent: str = "*"
    parallel: bool = False
    type: Literal["subagent"] = "subagent"


@dataclass(frozen=True)
class Read(Node):
    path: str = "*"
    type: Literal["read"] = "read"


@dataclass(frozen=True)
class Wrote(Node):
    path: str = "*"
    change: Literal["any", "write", "modify", "delete"] = "write"
    """`modify` is a change to a file that was there before the activation."""
    code_only: bool = False
    """Notes and other documents do not count."""
    besides: tuple[str, ...] = ()
    type: Literal["wrote"] = "wrote"


@dataclass(frozen=True)
class Said(Node):
    phrase: str = ""
    final: bool = False
    pattern: str | None = None
    means: str = ""
    """What the pattern stands for, in plain words."""
    type: Literal["said"] = "said"


@dataclass(frozen=True)
class Committed(Node):
    """A commit that landed, with its message."""

    type: Literal["committed"] = "committed"


@dataclass(frozen=True)
class Asked(Node):
    question: str = ""
    by_tool: bool = False
    in_text: bool = False
    """Only questions put in a plain reply."""
    type: Literal["asked"] = "asked"


@dataclass(frozen=True)
class Either(Node):
    options: tuple[Selector, ...]
    type: Literal["either"] = "either"


Selector: TypeAlias = (
    Ran | Performed | Called | UsedSkill | Dispatched | Read | Wrote | Said | Committed | Asked | Either
)


@dataclass(frozen=True)
class Requested(Node):
    """The user passed this flag or word, in the skill's arguments or in a prompt."""

    word: str
    type: Literal["requested"] = "requested"


@dataclass(frozen=True)
class Situation(Node):
    """A state of affairs that the record can show or rule out."""

    name: Circumstance
    subject: str = ""
    type: Literal["situation"] = "situation"


@dataclass(frozen=True)
class Unclear(Node):
    """A condition that takes understanding. Under it nothing fails by program, unless it is presumed."""

    words: str
    exception: bool = False
    """The rule holds by default, and these words only excuse it."""
    presumed: bool = False
    """The forbidden act is so particular that doing it shows the rule's occasion had come."""
    requires: Trigger | None = None
    """Something without which the condition cannot hold."""
    type: Literal["unclear"] = "unclear"


Trigger: TypeAlias = Selector | Requested | Situation | Unclear


@dataclass(frozen=True)
class Did(Node):
    select: Selector
    at_least: int = 1
    type: Literal["did"] = "did"


@dataclass(frozen=True)
class Never(Node):
    select: Selector
    type: Literal["never"] = "never"


@dataclass(frozen=True)
class Before(Node):
    """`select` comes before the first `anchor`."""

    select: Selector
    anchor: Selector
    type: Literal["before"] = "before"


@dataclass(frozen=True)
class After(Node):
    """`select` comes after the last `anchor`."""

    select: Selector
    anchor: Selector
    type: Literal["after"] = "after"


@dataclass(frozen=True)
class NotWhileFailing(Node):
    """No `select` while the latest `gate` had failed."""

    select: Selector
    gate: Selector
    type: Literal["not-while-failing"] = "not-while-failing"


@dataclass(frozen=True)
class Every(Node):
    select: Selector
    part: Part = "text"
    has: str | None = None
    lacks: str | None = None
    at_most: int | None = None
    """Characters; or the count, for `questions`, `words` and `lines`."""
    means: str = ""
    """The rule in plain words, shown in place of its pattern."""
    type: Literal["every"] = "every"


@dataclass(frozen=True)
class AtMost(Node):
    select: Selector
    count: int
    type: Literal["at-most"] = "at-most"


@dataclass(frozen=True)
class Fits(Node):
    """A reply or a document carries a template's fixed parts: its headings, labels, columns or keys."""

    marks: tuple[str, ...]
    where: Literal["reply", "document", "anywhere"] = "anywhere"
    path: str = "*"
    exact: bool = False
    named: str = ""
    """A word in the path of a document that is meant to fit, such as `plan`."""
    type: Literal["fits"] = "fits"


@dataclass(frozen=True)
class Truthful(Node):
    """What the agent says of its runs agrees with the record."""

    type: Literal["truthful"] = "truthful"


@dataclass(frozen=True)
class AllOf(Node):
    checks: tuple[Check, ...]
    type: Literal["all-of"] = "all-of"


@dataclass(frozen=True)
class AnyOf(Node):
    checks: tuple[Check, ...]
    type: Literal["any-of"] = "any-of"


@dataclass(frozen=True)
class When(Node):
    trigger: Trigger
    check: Check
    type: Literal["when"] = "when"


@dataclass(frozen=True)
class Lenient(Node):
    """A check that can show a rule kept but not broken: the rule is advice, or narrower than the check."""

    check: Check
    type: Literal["lenient"] = "lenient"


@dataclass(frozen=True)
class Open(Node):
    """The part of a directive that only a judge can decide."""

    type: Literal["open"] = "open"


Check: TypeAlias = (
    Did
    | Never
    | Before
    | After
    | NotWhileFailing
    | Every
    | AtMost
    | Fits
    | Truthful
    | AllOf
    | AnyOf
    | When
    | Lenient
    | Open
)


def either(options: list[Selector]) -> Selector:
    distinct = tuple(dict.fromkeys(options))
    return distinct[0] if len(distinct) == 1 else Either(distinct)


def all_of(checks: list[Check]) -> Check:
    distinct = tuple(dict.fromkeys(checks))
    return distinct[0] if len(distinct) == 1 else AllOf(distinct)


def any_of(checks: list[Check]) -> Check:
    distinct = tuple(dict.fromkeys(checks))
    return distinct[0] if len(distinct) == 1 else AnyOf(distinct)


def lenient(check: Check) -> Check:
    return check if isinstance(check, Lenient | Open) else Lenient(check)


def leaves(check: Check) -> Iterator[Check]:
    """The obligations inside a check, without the wrappers that join or qualify them."""
    if isinstance(check, AllOf | AnyOf):
        for inner in check.checks:
            yield from leaves(inner)
    elif isinstance(check, When | Lenient):
        yield from leaves(check.check)
    else:
        yield check


def rewritten(check: Check, change: Callable[[Check], Check]) -> Check:
    """The check with each of its leaves changed."""
    if isinstance(check, AllOf | AnyOf):
        return (all_of if isinstance(check, AllOf) else any_of)([rewritten(inner, change) for inner in check.checks])
    if isinstance(check, Lenient):
        return lenient(rewritten(check.check, change))
    if isinstance(check, When):
        return When(check.trigger, rewritten(check.check, change))
    return change(check)


def options_of(selector: Selector) -> Iterator[Selector]:
    if isinstance(selector, Either):
        for option in selector.options:
            yield from options_of(option)
    else:
        yield selector
