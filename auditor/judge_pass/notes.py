"""What the judge's pass tells the user: an estimate before, a bar during, and warnings after."""

from __future__ import annotations

import contextlib
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field

from judges.findings import Verdict
from judges.llm.protocol import Request
from judges.llm.text import digest, tokens
from reports.models import Report

INDETERMINATE_SHARE = 0.2
ANSWER_TOKENS = 200


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


@dataclass(slots=True)
class Estimate:
    calls: int = 0
    directives: int = 0
    input_tokens: int = 0
    repeated_tokens: int = 0
    prefixes: set[str] = field(default_factory=set)

    def add(self, request: Request, directives: int) -> None:
        self.calls += 1
        self.directives += directives
        self.input_tokens += request.tokens
        prefix = digest(request.prefix)
        if request.prefix and prefix in self.prefixes:
            self.repeated_tokens += tokens(request.system) + tokens(request.prefix)
        self.prefixes.add(prefix)

    def notes(self, judge: str, *, waiting: int, recalled: int, max_calls: int) -> Iterator[str]:
        yield (
            f"Dry run: nothing was sent. {judge} would get {counted(self.calls, 'call')} about "
            f"{counted(self.directives, 'open directive')}; {counted(recalled, 'answer')} would come from the cache."
        )
        if self.calls:
            yield (
                f"That is about {self.input_tokens:,} input tokens, {self.repeated_tokens:,} of them a repeated prefix "
                f"that a provider can cache, and {max(self.directives, self.calls) * ANSWER_TOKENS:,} output tokens "
                "besides any reasoning. Each FAIL and each unusable answer takes one more call."
            )
        if waiting > self.directives:
            yield f"--max-calls {max_calls} would leave {counted(waiting - self.directives, 'directive')} unresolved."


def warnings(report: Report, faults: Mapping[str, Counter[str]]) -> Iterator[str]:
    for cause, messages in faults.items():
        why = ". Also: ".join(message for message, _ in messages.most_common(2))
        yield f"The judge left {counted(messages.total(), 'directive')} unresolved ({cause}): {why}."
    findings = [
        finding
        for session in report.sessions
        for activation in session.activations
        for finding in activation.findings
        if finding.same_as is None and not finding.set_aside
    ]
    judged = [finding.verdict for finding in findings if finding.judge and finding.verdict is not Verdict.UNRESOLVED]
    undecided = judged.count(Verdict.INDETERMINATE)
    if undecided > len(judged) * INDETERMINATE_SHARE:
        yield (
            f"The judge found {undecided} of {len(judged)} directives INDETERMINATE, more than a fifth. "
            "The model may be too weak for the job, or these rules may leave no trace in a transcript."
        )


@contextlib.contextmanager
def progress_bar(label: str, total: int, shown: bool) -> Iterator[Callable[[int], None]]:
    """A bar on a terminal's stderr; elsewhere, as in a CI log, a line for each tenth of the work."""
    if not shown or not total:
        yield lambda _: None
    elif sys.stderr.isatty():
        from rich.console import Console
        from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

        columns = (
            TextColumn(label, markup=False),
            BarColumn(),
            MofNCompleteColumn(),
            "directives",
            TimeElapsedColumn(),
        )
        with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
            task = bar.add_task("", total=total)
            yield lambda done: bar.advance(task, done)
    else:
        heard, stride = 0, max(total // 10, 10)

        def advance(done: int) -> None:
            nonlocal heard
            heard += done
            if heard // stride > (heard - done) // stride:
                print(f"{label}: {heard}/{total} directives", file=sys.stderr, flush=True)

        print(f"{label}: {counted(total, 'open directive')}", file=sys.stderr, flush=True)
        yield advance
