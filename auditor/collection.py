"""Gets the audits of the chosen transcripts, from the cache or from workers, and applies the filters."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from auditor.batch import Failure, map_transcripts
from auditor.cache import Cache
from auditor.cache_folder import cache_folder
from auditor.compiled_store import CompiledStore
from auditor.discovery import Found, candidates, discover, latest_first
from auditor.packing import Packed
from auditor.request import Request
from extractors.transcripts import Transcript
from reports.models import ActivationReport, SessionReport, Skill

# Up to this many sessions, a report holds their whole timelines.
FEW_SESSIONS = 10
PASSED_OVER_KEPT = 20


class Entry(Struct):
    """One audited session."""

    transcript: Transcript
    session: SessionReport
    origins: dict[str, tuple[str, str]]
    """For each text, its version and its file."""
    instruction_files: list[str]
    undefined_agents: list[str]


class Collection(Struct):
    found: Found
    entries: list[Entry] = []
    """Oldest first."""
    passed_over: list[Entry] = []
    """Newer than the latest session that had something to audit; newest first."""
    skills: dict[str, Skill] = {}
    failures: list[Failure] = []
    whole: bool = False


def collect(request: Request, warn: Callable[[str], None]) -> Collection:
    selection = request.selection
    if request.scheduler:
        # A cluster's workers do not start in our folder.
        selection = replace(selection, paths=tuple(path.absolute() for path in selection.paths))
    found = (candidates if request.latest_only else discover)(selection)
    folder = cache_folder() if request.cache and request.scope.cacheable else None
    with Cache(folder, request.scope.fingerprint(), warn) as cache:
        collector = _Collector(request, cache, Collection(found, failures=list(found.failures)))
        result = collector.latest() if request.latest_only else collector.every()
    if request.scheduler:
        _name_as_given(result, request.selection.paths)
    return result


def _name_as_given(result: Collection, paths: Sequence[Path]) -> None:
    """Put back the user's spelling of each path, so that a cluster's report is the same as a local one."""

    def spelled(path: str) -> str:
        for given in paths:
            if Path(path).is_relative_to(given.absolute()):
                return str(given / Path(path).relative_to(given.absolute()))
        return path

    for entry in (*result.entries, *result.passed_over):
        entry.session.path = spelled(entry.session.path)
    result.failures = [Failure(spelled(failure.path), failure.cause) for failure in result.failures]


class _Collector:
    def __init__(self, request: Request, cache: Cache, result: Collection) -> None:
        self.request, self.cache, self.result = request, cache, result

    def latest(self) -> Collection:
        result = self.result
        result.whole = True
        for transcript in latest_first(result.found):
            skim = len(result.passed_over) >= PASSED_OVER_KEPT
            for entry in self._entries([transcript], whole=True, skim=skim):
                if self._has_work(entry):
                    result.entries = [entry]
                    return result
                result.passed_over.append(entry)
        result.entries, result.passed_over = result.passed_over[::-1], []
        return result

    def every(self) -> Collection:
        result = self.result
        few = len(result.found.transcripts) <= FEW_SESSIONS
        result.entries = self._entries(result.found.transcripts, whole=few, skim=not few)
        active = [entry.transcript for entry in result.entries if entry.session.activations]
        result.whole = len(active) <= FEW_SESSIONS
        if result.whole and not few:
            idle = [entry for entry in result.entries if not entry.session.activations]
            result.entries = idle + self._entries(active, whole=True, skim=False)
        result.entries.sort(key=lambda entry: (entry.session.started or "", entry.session.path, entry.session.id))
        return result

    def _has_work(self, entry: Entry) -> bool:
        sources = {self.result.skills[activation.skill].source for activation in entry.session.activations}
        scope = self.request.scope
        return "skill" in sources or bool(sources and (scope.beyond_skills or scope.skills))

    def _entries(self, transcripts: Sequence[Transcript], *, whole: bool, skim: bool) -> list[Entry]:
        entries = []
        for transcript, outcome in self._outcomes(transcripts, whole, skim):
            if isinstance(outcome, Failure):
                self.result.failures.append(outcome)
            elif outcome.empty is not None:
                # A harness leaves a transcript without steps whenever it is opened and closed.
                if self.request.selection.paths or self.request.selection.sessions or "unknown" in outcome.empty:
                    self.result.failures.append(Failure(transcript.path, outcome.empty))
            elif entry := self._entry(transcript, outcome):
                entries.append(entry)
        return entries

    def _outcomes(
        self, transcripts: Sequence[Transcript], whole: bool, skim: bool
    ) -> Iterator[tuple[Transcript, Packed | Failure]]:
        request = self.request
        skim = skim and not (request.scope.beyond_skills or request.selection.models)
        variant = f"whole={whole} skim={skim}"
        missing = []
        for transcript in transcripts:
            if (packed := self.cache.get(transcript, variant)) is None:
                missing.append(transcript)
            else:
                yield transcript, packed
        if not missing:
            return
        from auditor.worker import audit_transcript

        self.cache.disconnect()
        # A cluster's workers have no use for this machine's folders.
        store = CompiledStore(cache_folder()) if request.cache and not request.scheduler else None
        if store:
            store.prune()
        for transcript, outcome in map_transcripts(
            partial(audit_transcript, scope=request.scope, whole=whole, skim=skim, store=store),
            missing,
            workers=request.workers,
            scheduler=request.scheduler,
            progress="Auditing" if request.warn else None,
        ):
            if isinstance(outcome, Packed):
                self.cache.put(transcript, variant, outcome)
            yield transcript, outcome

    def _entry(self, transcript: Transcript, packed: Packed) -> Entry | None:
        session, selection = packed.report(), self.request.selection
        if selection.windowed and not selection.overlaps(session.started, session.ended):
            return None
        if not selection.has_model(session.models):
            return None
        for text_id in packed.texts.keys() - self.result.skills.keys():
            self.result.skills[text_id] = packed.skill(text_id)
        session.activations = [each for each in session.activations if self._is_selected(each)]
        return Entry(transcript, session, packed.origins, packed.instruction_files, packed.undefined_agents)

    def _is_selected(self, activation: ActivationReport) -> bool:
        selection = self.request.selection
        return selection.covers(activation.time) and (not activation.model or selection.has_model([activation.model]))
