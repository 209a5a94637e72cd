"""The forensic results as lines for a terminal. Only the dispensable end of a line is ever cut to fit."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from itertools import groupby

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from extractors.events import MAIN
from extractors.redaction import count_redactions
from reports.forensics.model import (
    Claims,
    EffectView,
    FileView,
    Heading,
    LinkView,
    SessionList,
    SessionRow,
    StepView,
    Timeline,
    Timelines,
    WhyView,
)

EFFECTS_SHOWN = 8
_SPEAKERS = {"prompt": ("user", "bold cyan"), "text": ("agent", "green"), "load": ("skill", "magenta")}
_MEANINGS = {
    "call->result": "its result",
    "stated-reason": "said in the same message: the agent's claim, not the cause",
    "after-prompt": "the latest prompt: order only",
    "prior-write": "the latest earlier change to {path}",
    "read-before-write": "the latest earlier read of {path}",
    "unread-write": "{path} was written with no earlier read",
    "retry-after-failure": "a failure just before, not since repeated with success",
    "target-seen-in-output": "the latest earlier result that names {path}",
}


def render(result: SessionList | Timelines | Claims, width: int) -> Text:
    page = _Page(max(width, 60))
    if isinstance(result, SessionList):
        lines = list(page.sessions(result))
    elif isinstance(result, Timelines):
        lines = [line for timeline in result.sessions for line in (Text(), *page.timeline(timeline))][1:]
    else:
        lines = list(page.claims(result))
    text = Text("\n").join(lines)
    if counts := count_redactions(text.plain):
        text.append("\n\nRedacted: " + ", ".join(f"{count} {label}" for label, count in sorted(counts.items())), "dim")
    return text


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def _local(time: str | None, form: str) -> str:
    try:
        return datetime.fromisoformat(time or "").astimezone().strftime(form)
    except (ValueError, OverflowError, OSError):
        return ""


def _period(heading: Heading) -> str:
    start, end = _local(heading.started, "%Y-%m-%d %H:%M"), _local(heading.ended, "%Y-%m-%d %H:%M")
    if start == end:
        return start or "no time recorded"
    return f"{start} to {end[11:] if end[:10] == start[:10] else end}"


def _title(heading: Heading) -> Text:
    return Text.assemble((heading.id, "bold"), f"  {heading.harness}  {_period(heading)}  ", (heading.cwd, "dim"))


def _status(step: StepView) -> tuple[str, str]:
    if step.status is None:
        return "", ""
    if step.status == "error":
        return (f"  exit {step.exit_code}" if step.exit_code else "  error"), "bold red"
    return f"  {step.status}", "dim" if step.status == "ok" else "yellow"


def _basis(effect: EffectView) -> str:
    return f"inferred: {effect.rule}" if effect.rule else "recorded"


def _verdict_style(verdict: str) -> str:
    return "green" if verdict.startswith("SUPPORTED") else "red" if verdict.startswith("CONTRADICTED") else "yellow"


class _Page:
    def __init__(self, width: int) -> None:
        self.width = width

    def fitted(self, lead: Text, text: str, tail: tuple[str, str] = ("", ""), style: str = "") -> Text:
        room = max(self.width - lead.cell_len - len(tail[0]), 20)
        if cell_len(text[: room + 1]) > room:
            text = set_cell_size(text[:room], room - 1).rstrip()
            marker = text.rfind("[")
            if marker >= 0 and "]" not in text[marker:] and "[REDACTED:".startswith(text[marker:][:10]):
                text = text[:marker]
            text += "…"
        return Text.assemble(lead, (text, style), tail)

    def field(self, name: str, text: str) -> Text:
        return self.fitted(Text(f"  {name:<8}", "dim"), text)

    def sessions(self, found: SessionList) -> Iterator[Text]:
        for row in found.sessions:
            yield from self.session(row)
            yield Text()
        if not found.total:
            yield Text("No such run is recorded.")
        elif len(found.sessions) < found.total:
            yield Text(f"The newest {len(found.sessions)} of {found.total} runs. --limit N shows more.")
        else:
            yield Text(_count(found.total, "run") + ".")

    def session(self, row: SessionRow) -> Iterator[Text]:
        yield _title(row)
        if row.agent != MAIN:
            yield self.field("agent", row.agent)
        yield self.field("prompt", row.first_prompt or "none recorded")
        yield self.field("calls", f"{row.calls}, {row.failures} failed" if row.failures else str(row.calls))
        if row.files_written:
            yield self.field("wrote", f"{_count(len(row.files_written), 'file')}: {', '.join(row.files_written)}")
        if row.matching_steps:
            numbers = ", ".join(map(str, row.matching_steps))
            yield self.field("matches", f"{_count(len(row.matching_steps), 'step')}: {numbers}")
        for step in row.matches:
            yield self.step_line(step, indent=8)
        yield Text.assemble(("  next    ", "dim"), (row.next, "cyan"))

    def step_line(self, step: StepView, indent: int = 0, clock: str = "") -> Text:
        name, style = _SPEAKERS.get(step.kind, (step.tool or step.kind, "blue"))
        name = name if len(name) <= 24 else "…" + name[-23:]
        if step.agent != MAIN:
            name = "↳ " + ("task" if step.kind == "prompt" else name)
        lead = Text.assemble(" " * indent, (f"{step.step:>4}", "bold"), (f"  {clock}", "dim"), (f"{name:<7} ", style))
        return self.fitted(lead, step.text, _status(step))

    def step(self, step: StepView) -> Iterator[Text]:
        clock = _local(step.time, "%H:%M:%S  ")
        yield self.step_line(step, clock=clock)
        margin = Text(" " * (14 + len(clock)))
        if step.status in ("error", "denied") and step.output:
            yield self.fitted(margin, step.output, style="red")
        # An edit's own line already says what it changed.
        changes = [e for e in step.effects if e.action != "read" and (e.rule or e.path != step.text)]
        for effect in changes[:EFFECTS_SHOWN]:
            what = f"{effect.action} {effect.path}".rstrip()
            yield Text.assemble(margin, (what, "yellow"), (f"  ({_basis(effect)})", "dim"))
        if len(changes) > EFFECTS_SHOWN:
            yield Text.assemble(margin, (f"and {len(changes) - EFFECTS_SHOWN} more: --files lists them", "dim"))

    def timeline(self, timeline: Timeline) -> Iterator[Text]:
        yield _title(timeline)
        yield Text()
        if timeline.why:
            yield from self.why(timeline.why)
        elif timeline.files is not None:
            yield from self.files(timeline.files)
        elif timeline.steps:
            for step in timeline.steps:
                yield from self.step(step)
            shown = f"{len(timeline.steps)} of " if len(timeline.steps) < timeline.total_steps else ""
            yield Text(f"\n{shown}{_count(timeline.total_steps, 'step')}. --why N shows what led to one.", "dim")
        else:
            yield Text(f"None of its {_count(timeline.total_steps, 'step')} matches.")

    def files(self, files: list[FileView]) -> Iterator[Text]:
        if not files:
            yield Text("No matching step touched a file.")
            return
        column = min(max(cell_len(file.path or "(not named)") for file in files), self.width // 2)
        for file in files:
            mark = ("SILENT   ", "bold red") if file.silent else ("changed  " if file.changed else " " * 9, "yellow")
            events = "; ".join(
                f"{action} {', '.join(dict.fromkeys(str(event.step) for event in group))}"
                + (f" (inferred: {rule})" if rule else "")
                for (action, rule), group in groupby(file.events, lambda event: (event.action, event.rule))
            )
            path = file.path or "(not named)"
            yield Text.assemble(mark, path, " " * (max(column - cell_len(path), 0) + 2), (events, "dim"))
        silent = sum(file.silent for file in files)
        yield Text(f"\n{_count(sum(file.changed for file in files), 'file')} changed, {silent} of them silently.")
        if silent:
            yield Text("SILENT: the agent's text never names the file after its first change.", "dim")

    def why(self, why: WhyView) -> Iterator[Text]:
        yield from self.step(why.step)
        for title, links in (("Recorded by the harness", why.recorded), ("Inferred by a rule", why.inferred)):
            yield Text(f"\n{title}", "bold")
            yield from (line for link in links for line in self.link(link))
            if not links:
                yield Text("  nothing", "dim")
        if why.later:
            yield Text("\nLater, to the same files", "bold")
        for effect in why.later:
            yield Text.assemble(
                f"  step {effect.step:<4} {effect.action} {effect.path}  ", (f"({_basis(effect)})", "dim")
            )

    def link(self, link: LinkView) -> Iterator[Text]:
        meaning = _MEANINGS[link.rule].format(path=link.path)
        yield Text.assemble(f"  step {link.step:<4} ", (link.rule, "cyan"), (f"  {meaning}", "dim"))
        if link.rule != "unread-write":
            yield self.fitted(Text(" " * 12), link.quote)

    def claims(self, result: Claims) -> Iterator[Text]:
        for heading in result.sessions:
            claims = [claim for claim in result.claims if claim.session == heading.id]
            if claims or len(result.sessions) == 1:
                yield _title(heading)
                yield Text()
            for claim in claims:
                yield Text.assemble((claim.verdict, f"bold {_verdict_style(claim.verdict)}"), "  ", claim.claim)
                if claim.quote:
                    yield self.fitted(Text("  said: ", "dim"), claim.quote)
                yield Text(f"  {claim.reason}")
                for item in claim.evidence:
                    lead = Text(f"  step {item.step:<4} ", "dim")
                    if item.quote:
                        yield self.fitted(lead, item.quote)
                        lead = Text(" " * lead.cell_len)
                    yield Text.assemble(lead, (f"{item.basis}: {item.note}", "dim"))
                yield Text()
        verdicts = Counter(claim.verdict for claim in result.claims)
        among = f" in {_count(len(result.sessions), 'run')}" if len(result.sessions) > 1 else ""
        if verdicts:
            tally = ", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common())
            yield Text(f"{_count(len(result.claims), 'claim')}{among}: {tally}.")
        else:
            yield Text(f"No claim that can be checked was found{among or ' in the closing message'}.")
