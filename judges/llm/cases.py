"""The open directives of one activation, and the requests that ask about them."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from dataclasses import dataclass

import prompts
from extractors.directives.model import Directive, Strength
from judges.findings import Finding
from judges.llm.excerpts import Excerpts
from judges.llm.protocol import OUTPUT_TOKENS, Request
from judges.llm.record import Record
from judges.llm.text import clip, digest, json_line, safe, tokens
from prompts.answers import rulings_schema

CONTEXT_LINES = 12


@dataclass(slots=True, eq=False)
class Case:
    """One open directive on its way to a verdict."""

    directive: Directive
    opened: Finding
    """As the matchers left it."""
    charge: Finding | None = None
    """A FAIL that awaits confirmation."""
    result: Finding | None = None


@dataclass(frozen=True, slots=True)
class Objection:
    """Why a reply cannot be used."""

    kind: str
    step: int | None = None

    def words(self, number: int | None = None) -> str:
        return prompts.render("objection", kind=self.kind, step=self.step, number=number)


class Docket:
    def __init__(self, record: Record, cases: Sequence[Case]) -> None:
        self.record = record
        self.cases = list(cases)
        self.warm = False
        """A call has gone out, so the provider has had the chance to cache the prefix."""
        self._identity = digest(prompts.source(), rulings_schema(1), record.content, record.prefix, record.room)

    def key(self, case: Case) -> str:
        """Covers all that the case's next request is made from, without the cost of choosing excerpts."""
        return digest(self._identity, self._describe(case, 1), _charge(case))

    def request(self, cases: Sequence[Case], objections: Sequence[str] = (), *, roomy: bool = False) -> Request:
        """The next request about these cases. A case that awaits confirmation is asked about alone."""
        values = {
            "mark": self.record.mark,
            "directives": "\n".join(self._describe(case, number) for number, case in enumerate(cases, 1)),
            "count": len(cases),
            "charge": _charge(cases[0]),
            "objections": objections,
        }
        room = self.record.room - tokens(prompts.render("question", excerpts="-", **values))
        query = " ".join(self._source(case.directive, 0) + " " + case.directive.text for case in cases)
        cited = {item.step for case in cases for item in (case.charge or case.opened).evidence}
        return Request(
            purpose="confirmation" if cases[0].charge else "question",
            system=self.record.system,
            prefix=self.record.prefix,
            question=prompts.render("question", excerpts=self._excerpts.choose(query, cited, room), **values),
            schema=rulings_schema(len(cases)),
            output_tokens=OUTPUT_TOKENS * (2 if roomy else 1),
        )

    @functools.cached_property
    def _excerpts(self) -> Excerpts:
        return Excerpts(self.record)

    def _source(self, directive: Directive, margin: int) -> str:
        first, last = directive.lines
        return "\n".join(self.record.lines[max(first - 1 - margin, 0) : last + margin // 2])

    def _describe(self, case: Case, number: int) -> str:
        directive = case.directive
        described: dict[str, object] = {
            "directive": number,
            "lines": list(directive.lines),
            "text": clip(safe(directive.text), 2000),
        }
        if directive.condition:
            described["condition"] = clip(safe(directive.condition), 500)
        if directive.strength is Strength.SOFT:
            described["optional"] = True
        if self.record.skill_cut:
            described["context"] = clip(self._source(directive, CONTEXT_LINES), max(self.record.room, 300))
        if case.opened.reason or case.opened.evidence:
            described["established"] = summary(case.opened)
        return json_line(described)


def summary(finding: Finding) -> dict[str, object]:
    evidence = [
        {"step": item.step, "quote": clip(safe(item.quote), 300), **({"note": safe(item.note)} if item.note else {})}
        for item in finding.evidence[:6]
    ]
    return {"reason": clip(safe(finding.reason), 600), "evidence": evidence}


def _charge(case: Case) -> str:
    return json_line(summary(case.charge)) if case.charge else ""
