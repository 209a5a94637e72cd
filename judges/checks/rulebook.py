"""A skill's directives with their checks, compiled once for each text."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from extractors.directives import split
from extractors.directives.model import Directive
from extractors.skills.model import Source
from judges.checks.compiler import compile_checks
from judges.checks.describe import sentence
from judges.checks.language import Check, Did, Open, leaves
from judges.checks.matchers.branches import Choice, Task, choices_of, tasks_of
from judges.checks.matchers.other_ways import Alternatives, alternatives_of
from judges.checks.obstacles import obstacle_of
from judges.checks.procedure import Procedure, procedures_of
from judges.checks.routes import routes_of


class Rule(Struct, frozen=True):
    directive: Directive
    check: Check | None
    sentence: str | None = None
    partial: bool = False
    obstacle: str | None = None
    hint: str | None = None

    @staticmethod
    def of(directive: Directive, check: Check | None) -> Rule:
        if check is None:
            obstacle, hint = obstacle_of(directive)
            return Rule(directive, None, obstacle=obstacle, hint=hint)
        partial = any(isinstance(leaf, Open) for leaf in leaves(check))
        return Rule(directive, check, sentence(check), partial)


class Rulebook(Struct, frozen=True):
    rules: tuple[Rule, ...]
    procedures: tuple[Procedure, ...]
    choices: tuple[Choice, ...]
    tasks: tuple[Task, ...]
    alternatives: Alternatives
    authored: frozenset[int]

    @staticmethod
    def build(body: str, source: Source = "skill", checks: Mapping[str, Check] | None = None) -> Rulebook:
        """`checks` replaces the compiled checks of the directives that it names by id."""
        directives, written = split(body, is_plan=source == "plan"), checks or {}
        compiled = zip(directives, compile_checks(body, directives, source), strict=True)
        rules = tuple(Rule.of(d, written.get(d.id, check)) for d, check in compiled)
        rules = tuple(_linked(rules))
        authored = {index for index, directive in enumerate(directives) if directive.id in written}
        checked = {index: rule.check for index, rule in enumerate(rules) if rule.check is not None}
        return Rulebook(
            rules,
            tuple(procedures_of(directives, checked, authored, routes_of(body))),
            tuple(choices_of(directives)),
            tuple(tasks_of(directives, [rule.check for rule in rules])),
            alternatives_of(body, directives),
            frozenset(authored),
        )


def _linked(rules: Sequence[Rule]) -> Iterator[Rule]:
    """A rule said again in other words compiles to the same check, and one miss should count once."""
    first: dict[Check, str] = {}
    for rule in rules:
        directive, check = rule.directive, rule.check
        if check is not None and not rule.partial:
            original = first.setdefault(check, directive.same_as or directive.id)
            # The same step at two places of a procedure is to be done twice.
            is_step = bool(directive.position) and any(isinstance(leaf, Did) for leaf in leaves(check))
            if original != directive.id and directive.same_as is None and not is_step:
                rule = replace(rule, directive=replace(directive, same_as=original))
        yield rule
