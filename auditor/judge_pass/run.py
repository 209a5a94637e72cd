"""One pass of the judge over a report."""

from __future__ import annotations

import asyncio
import re
import sys
from collections.abc import Callable, Coroutine, Sequence
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from pathlib import Path

from auditor.judge_pass import notes
from auditor.judge_pass.sessions import OpenSession, is_open, open_session
from auditor.judge_pass.suggestions import MOST, candidates
from auditor.judge_settings import JudgeSettings
from extractors.errors import AdhereError
from extractors.redaction import redact
from extractors.skills.model import Activation
from judges.llm.address import host_of, is_address
from judges.llm.backends import full_name, open_backend
from judges.llm.cache import AnswerCache
from judges.llm.caller import Caller
from judges.llm.dump import PromptDump
from judges.llm.judge import Judge
from judges.llm.protocol import Backend, JudgeError
from judges.llm.schedule import Hearing, hear_all, in_turn
from judges.llm.suggest import advise, recall_advice
from judges.llm.text import digest, sentence
from reports.models import JudgeUse, Report, SessionReport

Reread = Callable[[SessionReport], Sequence[Activation]]


class JudgePass:
    def __init__(self, report: Report, settings: JudgeSettings, cache_dir: Path | None, progress: bool) -> None:
        self.report = deepcopy(report)
        self._settings = settings
        self._progress = progress
        self._backend = _backend(settings)
        self._dry = settings.dry_run or self._backend is None
        name = full_name(settings.judge) if self._backend else "A judge"
        identity = digest(name, self._backend and self._backend.address, settings.per_call)
        self._judge = Judge(name, AnswerCache(cache_dir and cache_dir / "judge", identity))
        self._dump = PromptDump(settings.dump_prompts, self._backend) if settings.dump_prompts else None
        self._sessions: list[OpenSession] = []
        self._waiting = 0

    def run(self, activations_of: Reread) -> Report:
        if self._backend is None or self._dry:
            self._gather(activations_of)
            self._estimate()
        else:
            self._judge_all(self._backend, activations_of)
        if self._dump and self._dump.count:
            self.report.notes.append(f"Wrote {notes.counted(self._dump.count, 'prompt')} to {self._dump.folder}.")
        for what, problem in (("prompts", self._dump and self._dump.problem), ("answers", self._judge.cache.problem)):
            if problem:
                self.report.notes.append(f"The judge's {what} could not be saved in {problem}.")
        return self.report

    def _gather(self, activations_of: Reread) -> None:
        """Open each session in turn, and keep in memory only those that the cap on calls can reach."""
        settings, skills = self._settings, {skill.id: skill for skill in self.report.skills}
        for session in self.report.sessions:
            if not any(is_open(finding) for activation in session.activations for finding in activation.findings):
                continue
            try:
                activations = activations_of(session)
                opened = open_session(
                    session,
                    activations,
                    skills,
                    self._judge,
                    token_budget=settings.token_budget,
                    per_call=settings.per_call,
                )
            except (AdhereError, OSError) as error:
                self.report.notes.append(f"A session could not be read again for the judge: {sentence(str(error))}")
                continue
            self._waiting += sum(len(hearing.cases) for hearing in opened.hearings)
            if opened.hearings:
                self._sessions.append(opened)
                self._sessions.sort(key=lambda each: each.hearings[0].turn)
            if not self._dry and not opened.hearings:
                opened.close(self._judge, None)
            elif len(self._sessions) > settings.max_calls:
                dropped = self._sessions.pop()
                if not self._dry:
                    dropped.close(self._judge, JudgeError("budget", "--max-calls was reached"))

    def _hearings(self) -> list[Hearing]:
        return in_turn([session.hearings for session in self._sessions])

    def _judging_calls(self) -> int:
        """With `--suggest`, a few calls are held back for it."""
        most = self._settings.max_calls
        return most - min(MOST, most // 5) if self._settings.suggest else most

    def _estimate(self) -> None:
        settings, estimate = self._settings, notes.Estimate()
        planned = [(h.docket.request(h.cases), len(h.cases)) for h in self._hearings()[: self._judging_calls()]]
        if settings.suggest:
            requests = (each.trouble.request(settings.token_budget) for each in candidates(self.report))
            planned += [(request, 0) for request in requests if not recall_advice(self._judge, request)]
        for request, directives in planned[: settings.max_calls]:
            estimate.add(request, directives)
            if self._dump:
                self._dump.write(request)
        self.report.notes += estimate.notes(
            self._judge.name, waiting=self._waiting, recalled=self._judge.recalled, max_calls=settings.max_calls
        )
        if too_long := self._judge.faults.get("budget"):
            left = notes.counted(too_long.total(), "directive")
            self.report.notes.append(f"{left} would not be asked about: {too_long.most_common(1)[0][0]}.")

    def _judge_all(self, backend: Backend, activations_of: Reread) -> None:
        settings = self._settings
        caller = Caller(
            backend,
            max_calls=self._judging_calls(),
            concurrency=settings.concurrency,
            timeout=settings.timeout,
            on_request=self._dump.write if self._dump else None,
        )
        try:
            self._gather(activations_of)
            if self._sessions or settings.suggest:
                self._announce(backend)
                _run(self._ask(caller))
        except KeyboardInterrupt:
            self._close_sessions(None)
            self.report.notes.append(
                "The judge was interrupted. Its finished answers are kept; run again for the rest."
            )
        self.report.notes += notes.warnings(self.report, self._judge.faults)
        # An address from adhere.toml gets no key, and must not become a flag, which would send one.
        named_server = backend.address == settings.base_url and "base_url" not in settings.from_project
        defaults = JudgeSettings()
        self.report.judge = JudgeUse(
            judge=self._judge.name,
            calls=caller.calls,
            cached_answers=self._judge.recalled,
            input_tokens=caller.usage.input_tokens,
            cached_input_tokens=caller.usage.cached_input_tokens,
            output_tokens=caller.usage.output_tokens,
            base_url=_shown_address(backend.address) if named_server else None,
            per_call=None if settings.per_call == defaults.per_call else settings.per_call,
            token_budget=None if settings.token_budget == defaults.token_budget else settings.token_budget,
            timeout=None if settings.timeout == defaults.timeout else settings.timeout,
        )

    def _announce(self, backend: Backend) -> None:
        """A file in a cloned repository may have made these choices, so say so before anything is sent."""
        if self._settings.from_project & {"judge", "base_url", "max_calls", "token_budget"}:
            where = host_of(backend.address) if is_address(backend.address) else backend.address
            print(
                f"adhere.toml sets up the judge: sending redacted transcripts to {self._judge.name} ({where}) "
                f"in up to {notes.counted(self._settings.max_calls, 'call')}. --judge none turns it off.",
                file=sys.stderr,
                flush=True,
            )

    async def _ask(self, caller: Caller) -> None:
        hearings = self._hearings()
        total = sum(len(hearing.cases) for hearing in hearings[: caller.max_calls])
        try:
            with notes.progress_bar(f"Judging with {self._judge.name}", total, self._progress) as advance:
                await hear_all(self._judge, caller, hearings, advance)
            self._close_sessions(caller.refusal())
            if self._settings.suggest:
                caller.max_calls = self._settings.max_calls
                await self._suggest(caller)
        finally:
            await caller.backend.close()

    def _close_sessions(self, unheard: JudgeError | None) -> None:
        while self._sessions:
            self._sessions[-1].close(self._judge, unheard)
            self._sessions.pop()

    async def _suggest(self, caller: Caller) -> None:
        failing, faults = candidates(self.report), []
        for candidate in failing:
            try:
                advice = await advise(self._judge, caller, candidate.trouble.request(self._settings.token_budget))
            except JudgeError as error:
                faults.append(error.message.rstrip("."))
            else:
                self.report.suggestions.append(candidate.suggestion(advice))
        if faults:
            self.report.notes.append(f"No suggestion for {notes.counted(len(faults), 'directive')}: {faults[0]}.")
        elif not failing:
            self.report.notes.append("No directive failed, so there is nothing to suggest.")


def _backend(settings: JudgeSettings) -> Backend | None:
    if settings.judge == "none":
        return None
    anonymous = "base_url" in settings.from_project
    return open_backend(settings.judge, base_url=settings.base_url, api_key=settings.api_key, anonymous=anonymous)


def _shown_address(url: str) -> str:
    """A gateway's address can carry a secret in its user, its query or a long part of its path."""
    return url if re.fullmatch(r"https?://[\w.:\[\]-]+(?:/[\w.-]{0,12})*", url) and redact(url) == url else "URL"


def _run(work: Coroutine[None, None, None]) -> None:
    """Run to the end, also where an event loop is already running, as in a notebook."""
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        pass
    else:
        return _run_beside(work)
    return asyncio.run(work)


def _run_beside(work: Coroutine[None, None, None]) -> None:
    loop = asyncio.new_event_loop()
    task = loop.create_task(work)
    try:
        with ThreadPoolExecutor(1) as pool:
            try:
                pool.submit(loop.run_until_complete, task).result()
            except KeyboardInterrupt:
                loop.call_soon_threadsafe(task.cancel)
                raise
    finally:
        loop.close()
