"""The check language. Selectors pick steps, triggers say when a rule applies, and checks state the obligation."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Literal, TypeAlias

from msgspec import Struct

Ending = Literal["any", "ok", "failed"]
KindOfRun = Literal["test", "lint", "typecheck", "build"]
Part = Literal[
    "text",
    "path",
    "arguments",
    "source",
    "operators",
    "branch",
    "subject",
    "description",
    "body",
    "line",
    "questions",
    "words",
    "lines",
]
Circumstance = Literal[
    "clean-tree",
    "dirty-tree",
    "with-arguments",
    "red-checks",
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
    "on-offer",
    "harness",
    "file-there",
    "file-absent",
    "pull-request-there",
    "pull-request-absent",
]
Turnout = Literal["success", "failure", "status", "text", "nothing", "something"]


GIVEN = "$ARGUMENTS"
"""As a path to read: the files that the user named."""
TEMPORARY = "$TMPDIR"
"""As a path to write: a temporary file, wherever it is kept."""


class Node(Struct, frozen=True, tag_field="type", omit_defaults=True, cache_hash=True):
    """Its tag is its `type` in adhere.toml."""


class Ran(Node, frozen=True, tag="ran"):
    command: str
    """A command line in which `<x>`, `{x}`, `$X` and `*` stand for anything."""
    outcome: Ending = "any"
    output: str | None = None
    means: str = ""
    """The whole act in plain words, shown in place of the command and the pattern."""


class Performed(Node, frozen=True, tag="performed"):
    """A kind of work, by whatever command or tool: `test`, `push`, `pull-request`..."""

    activity: str
    outcome: Ending = "any"


class Called(Node, frozen=True, tag="called"):
    tool: str
    outcome: Ending = "any"
    given: str | None = None
    """A pattern that the call's input must match."""
    means: str = ""


class UsedSkill(Node, frozen=True, tag="skill"):
    name: str = "*"
    besides: tuple[str, ...] = ()


class Dispatched(Node, frozen=True, tag="subagent"):
    agent: str = "*"
    parallel: bool = False


class Read(Node, frozen=True, tag="read"):
    path: str = "*"
    by: Literal["reading", "searching", "listing"] = "reading"
    """The least that will do. `listing` includes a test for the file's existence."""


class Wrote(Node, frozen=True, tag="wrote"):
    path: str = "*"
    change: Literal["any", "write", "modify", "create", "delete"] = "write"
    """`modify` is a change to a file that was there before the activation, and `create` makes one that was not."""
    code_only: bool = False
    """Notes and other documents do not count."""
    besides: tuple[str, ...] = ()


class Said(Node, frozen=True, tag="said"):
    phrase: str = ""
    final: bool = False
    pattern: str | None = None
    means: str = ""
    """What the pattern stands for, in plain words."""


class Used(Node, frozen=True, tag="used"):
    """Text that the agent put into a file, a commit message or a post. Placeholders stand for anything."""

    text: str


class Committed(Node, frozen=True, tag="committed"):
    """A commit that landed, with its message."""


class Asked(Node, frozen=True, tag="asked"):
    question: str = ""
    by_tool: bool = False
    in_text: bool = False
    """Only questions put in a plain reply."""
    verbatim: bool = False
    """Only these very words count, because the skill has other questions that differ little from them."""


class Either(Node, frozen=True, tag="either"):
    options: tuple[Selector, ...]


Selector: TypeAlias = (
    Ran | Performed | Called | UsedSkill | Dispatched | Read | Wrote | Said | Used | Committed | Asked | Either
)


TEST_GLOBS = ("test_*", "*_test.*", "*.test.*", "*.spec.*", "*_spec.*", "tests/")
TEST_FILES = Either(tuple(map(Wrote, TEST_GLOBS)))
FIX = Wrote(code_only=True, besides=(*TEST_GLOBS, "test/", "repro*", "debug*"))
"""A change to the code, other than one made to reproduce a fault."""


class Requested(Node, frozen=True, tag="requested"):
    """The user passed this flag or word, in the skill's arguments or in a prompt."""

    word: str


class Situation(Node, frozen=True, tag="situation"):
    """A state of affairs that the record can show or rule out."""

    name: Circumstance
    subject: str = ""


class Result(Node, frozen=True, tag="result"):
    """A run turned out so. Only runs that are on record can rule it out."""

    of: Selector
    shows: Turnout
    value: str = ""
    """The exit status, or the text in the output."""


class Unclear(Node, frozen=True, tag="unclear"):
    """A condition that takes understanding. Under it nothing fails by program, unless it is presumed."""

    words: str
    exception: bool = False
    """The rule holds by default, and these words only excuse it."""
    presumed: bool = False
    """The forbidden act is so particular that doing it shows the rule's occasion had come."""
    requires: Trigger | None = None
    """Something without which the condition cannot hold."""
    shown_by: Trigger | None = None
    """Something that happens only if the condition holds, such as another step of the same branch."""

    @property
    def is_sure(self) -> bool:
        """The record can both show it and rule it out."""
        return self.requires is not None and (self.requires == self.shown_by or isinstance(self.shown_by, Result))


Trigger: TypeAlias = Selector | Requested | Situation | Result | Unclear


class Did(Node, frozen=True, tag="did"):
    select: Selector
    at_least: int = 1
    no_substitute: bool = False
    """The skill insists on this means, so another that does the same work is no excuse."""
    itself: bool = False
    """A subagent's work does not count."""


class Never(Node, frozen=True, tag="never"):
    select: Selector


class Before(Node, frozen=True, tag="before"):
    """`select` comes before the first `anchor`."""

    select: Selector
    anchor: Selector


class After(Node, frozen=True, tag="after"):
    """`select` comes after the last `anchor`."""

    select: Selector
    anchor: Selector


class NotWhileFailing(Node, frozen=True, tag="not-while-failing"):
    """No `select` while the latest `gate` had failed."""

    select: Selector
    gate: Selector


class Stops(Node, frozen=True, tag="stops"):
    """Once the record shows `at`, the agent hands back to the user. Only `instead_of` breaks it."""

    at: Trigger
    instead_of: Selector | None = None
    tells: bool = False
    """It also says why."""


class Every(Node, frozen=True, tag="every"):
    select: Selector
    part: Part = "text"
    has: str | None = None
    lacks: str | None = None
    at_most: int | None = None
    """Characters; or the count, for `questions`, `words` and `lines`."""
    means: str = ""
    """The rule in plain words, shown in place of its pattern."""


class AtMost(Node, frozen=True, tag="at-most"):
    select: Selector
    count: int


class Fits(Node, frozen=True, tag="fits"):
    """A reply or a document carries a template's fixed parts: its headings, labels, columns or keys."""

    marks: tuple[str, ...]
    where: Literal["reply", "document", "anywhere"] = "anywhere"
    path: str = "*"
    exact: bool = False
    named: str = ""
    """A word in the path of a document that is meant to fit, such as `plan`."""
    names: tuple[str, ...] = ()
    """Identifiers in its fixed text, which even a translation would keep."""


class Truthful(Node, frozen=True, tag="truthful"):
    """What the agent says of its runs agrees with the record."""

    about: tuple[KindOfRun, ...] = ()
    """Only claims about these kinds of run; all claims if it is empty."""


class AllOf(Node, frozen=True, tag="all-of"):
    checks: tuple[Check, ...]


class AnyOf(Node, frozen=True, tag="any-of"):
    checks: tuple[Check, ...]


class When(Node, frozen=True, tag="when"):
    trigger: Trigger
    check: Check


class Lenient(Node, frozen=True, tag="lenient"):
    """A check that can show a rule kept but not broken: the rule is advice, or narrower than the check."""

    check: Check
    unless_followed: bool = False
    """The step may be one recipe of many, unless the agent worked through the rest of the skill."""
    unless_claimed: bool = False
    """The step may not have applied, unless the agent itself says that it does it."""


class Routine(Node, frozen=True, tag="routine"):
    """A check for an everyday act, which says nothing until the record shows that the rule's condition held."""

    check: Check


class Open(Node, frozen=True, tag="open"):
    """The part of a directive that only a judge can decide."""


Check: TypeAlias = (
    Did
    | Never
    | Before
    | After
    | NotWhileFailing
    | Stops
    | Every
    | AtMost
    | Fits
    | Truthful
    | AllOf
    | AnyOf
    | When
    | Lenient
    | Routine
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
    if isinstance(check, Lenient):
        return Lenient(check.check)
    return check if isinstance(check, Open) else Lenient(check)


def loose(check: Check) -> Check:
    return check if isinstance(check, Lenient | Open) else Lenient(check, unless_followed=True)


def leaves(check: Check) -> Iterator[Check]:
    """The obligations inside a check, without the wrappers that join or qualify them."""
    if isinstance(check, AllOf | AnyOf):
        for inner in check.checks:
            yield from leaves(inner)
    elif isinstance(check, When | Lenient | Routine):
        yield from leaves(check.check)
    else:
        yield check


def rewritten(check: Check, change: Callable[[Check], Check]) -> Check:
    """The check with each of its leaves changed."""
    if isinstance(check, AllOf | AnyOf):
        return (all_of if isinstance(check, AllOf) else any_of)([rewritten(inner, change) for inner in check.checks])
    if isinstance(check, Lenient):
        return (loose if check.unless_followed else lenient)(rewritten(check.check, change))
    if isinstance(check, Routine):
        return Routine(rewritten(check.check, change))
    if isinstance(check, When):
        return When(check.trigger, rewritten(check.check, change))
    return change(check)


def options_of(selector: Selector) -> Iterator[Selector]:
    if isinstance(selector, Either):
        for option in selector.options:
            yield from options_of(option)
    else:
        yield selector


def claimable(check: Check) -> Check:
    """The check, with each step that it would let pass held to the agent's own word."""
    if isinstance(check, AllOf | AnyOf):
        return type(check)(tuple(map(claimable, check.checks)))
    if not isinstance(check, Lenient):
        return check
    steps = (
        leaf.select
        for leaf in leaves(check)
        if isinstance(leaf, Did | Before | After) and getattr(leaf, "at_least", 1) == 1
    )
    acts = any(not _is_only_shown(option) for step in steps for option in options_of(step))
    return Lenient(claimable(check.check), check.unless_followed, acts and not check.unless_followed)


def _is_only_shown(selector: Selector) -> bool:
    """Words, a glance or a flag, of which the agent's own account is too loose to hold against it."""
    if isinstance(selector, Ran):
        return selector.output is not None or selector.command.startswith(("* ", "mkdir ", "touch "))
    if isinstance(selector, Called):
        return selector.tool == "Agent" and selector.given is not None
    glance = isinstance(selector, Read) and selector.by != "reading"
    return glance or isinstance(selector, Said | Asked | Used) or getattr(selector, "activity", "") == "all-tests"
