"""From steps and verdicts to what is shown. All redaction and shortening happens here."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import asdict

from extractors.events import CallKind, Session, Step, StepKind
from extractors.redaction import excerpt
from extractors.shell.paths import relative, resolve
from judges.claims.model import ClaimResult
from judges.claims.paths import CHANGES
from judges.claims.record import Event, events_in
from judges.forensics.causes import Causes, Link
from judges.forensics.files import FileHistory
from judges.forensics.filters import has_failed, subject_of
from reports.forensics.model import (
    ClaimView,
    EffectView,
    EvidenceView,
    FileView,
    Heading,
    LinkView,
    SessionRow,
    StepView,
    Timeline,
    WhyView,
)

MAX_TEXT = 2000
MAX_OUTPUT = 400
MAX_NAME = 1000
MATCHES_SHOWN = 3


def _name(text: str) -> str:
    return excerpt(text, MAX_NAME)


def _optional(text: str | None) -> str | None:
    return _name(text) if text else None


def _basis(inferred: bool) -> str:
    return "inferred" if inferred else "recorded"


class Views:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.root = resolve(session.cwd)

    def heading(self) -> Heading:
        session = self.session
        return Heading(
            id=_name(session.id),
            harness=session.harness,
            path=_name(session.path),
            cwd=_name(session.cwd),
            started=_optional(session.started),
            ended=_optional(session.ended),
            warnings=[_name(warning) for warning in session.warnings],
        )

    def timeline(self) -> Timeline:
        return Timeline(**asdict(self.heading()), total_steps=len(self.session.steps))

    def path(self, path: str) -> str:
        return "." if path and path == self.root else _name(relative(path, self.root))

    def subject(self, step: Step, limit: int) -> str:
        text = subject_of(step)
        if step.call and step.call.kind in (CallKind.READ, CallKind.WRITE, CallKind.EDIT):
            text = relative(resolve(text), self.root)
        return excerpt(text, limit)

    def effect(self, event: Event) -> EffectView:
        effect = event.effect
        basis = _basis(effect.rule is not None)
        return EffectView(event.step.number, effect.action.value, self.path(effect.path), basis, effect.rule)

    def step(self, step: Step) -> StepView:
        view = StepView(
            step=step.number,
            kind=step.kind.value,
            agent=_name(step.agent),
            time=_optional(step.time),
            text=self.subject(step, MAX_TEXT),
        )
        if call := step.call:
            view.call, view.tool, view.status = _name(call.id), _name(call.tool), call.outcome.value
            view.exit_code, view.output = call.exit_code, excerpt(call.output, MAX_OUTPUT)
            view.effects = [self.effect(event) for event in events_in([step], lambda _: True)]
        return view

    def file(self, history: FileHistory) -> FileView:
        return FileView(self.path(history.path), history.changed, history.silent, [*map(self.effect, history.events)])

    def why(self, step: Step, causes: Causes) -> WhyView:
        recorded, inferred = [*map(self.link, causes.recorded)], [*map(self.link, causes.inferred)]
        return WhyView(self.step(step), recorded, inferred, [*map(self.effect, causes.later)])

    def link(self, link: Link) -> LinkView:
        call = link.step.call
        quote = self.subject(link.step, MAX_OUTPUT)
        if call and link.rule == "call->result":
            quote = f"{call.outcome}: {excerpt(call.output, MAX_OUTPUT) or 'no output'}"
        elif call:
            quote = f"{_name(call.tool)} {quote}"
        return LinkView(link.rule, link.step.number, self.path(link.path), quote)

    def row(self, agent: str, steps: Sequence[Step], matches: Sequence[Step], next_command: str) -> SessionRow:
        heading = self.heading()
        if times := [step.time for step in steps if step.time]:
            heading.started, heading.ended = _name(times[0]), _name(times[-1])
        written = dict.fromkeys(event.effect.path for event in events_in(steps, lambda e: e.action in CHANGES))
        return SessionRow(
            **asdict(heading),
            agent=_name(agent),
            calls=sum(step.call is not None for step in steps),
            failures=sum(map(has_failed, steps)),
            first_prompt=excerpt(next((step.text for step in steps if step.kind is StepKind.PROMPT), ""), MAX_OUTPUT),
            files_written=[self.path(path) for path in written],
            matching_steps=[step.number for step in matches],
            matches=[self.step(step) for step in matches[:MATCHES_SHOWN]],
            next=_name(next_command),
        )

    def claim(self, result: ClaimResult, quote: str | None = None) -> ClaimView:
        evidence = [
            EvidenceView(item.step, _name(item.call), _basis(item.inferred), item.quote, item.note)
            for item in result.evidence
        ]
        claim = _name(str(result.claim))
        return ClaimView(_name(self.session.id), claim, result.verdict.value, result.reason, evidence, _optional(quote))
